//! The controls that work just now, for a cue held in a headset's controllers.

use ferrule_haptics::{Mode, Phase};

use super::{Prompt, Session};
use crate::director::Activity;

impl Session {
    pub(super) fn hand_prompts(&self) -> Vec<Prompt> {
        let (cue, other) = if self.preferences.left_handed { ("Left", "Right") } else { ("Right", "Left") };
        let button = |hand| if hand == "Left" { "X" } else { "A" };
        let (trigger, has_two) = (format!("{cue} trigger"), self.has_bridge_hand());
        let pin = if has_two { format!("{other} trigger") } else { format!("{cue} grip") };
        let behind = (if has_two { button(other) } else { "Stick back" }.to_string(), "Behind the ball");
        let about = || ("Stick".to_string(), "Teleport, turn");
        let mut prompts = match (self.table.activity, self.mode, self.cue.phase) {
            (_, Mode::Camera, _) => vec![("Grip".into(), "Pull the table"), about(), behind],
            (Activity::Waiting, Mode::Positioning, _) => vec![(trigger, "Carry and set down"), behind, about()],
            (Activity::Waiting, _, Phase::Locked) => {
                return prompts_of([("Push".into(), "Strike"), ("Let go".into(), "Cancel")]);
            }
            (Activity::Waiting, _, Phase::Bridged) => {
                vec![(trigger, "Lock"), (format!("{cue} stick"), "Trim"), (pin, "Free the bridge")]
            }
            (Activity::Waiting, ..) => vec![(trigger, "Lock"), (pin, "Pin the bridge"), behind, about()],
            _ => vec![about()],
        };
        prompts.extend(self.primary_action().map(|(_, effect)| (button(cue).into(), effect)));
        prompts.push(("B or Y".into(), "Menu"));
        prompts_of(prompts)
    }
}

fn prompts_of(pairs: impl IntoIterator<Item = (String, &'static str)>) -> Vec<Prompt> {
    pairs.into_iter().map(|(control, effect)| Prompt { control, effect }).collect()
}
