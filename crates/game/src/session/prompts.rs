//! The controls that work just now.

use ferrule_haptics::{Mode, Phase, Shooting};

use super::{Hold, Session};
use crate::director::Activity;
use crate::{Action, View};

/// A control, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub control: String,
    pub effect: &'static str,
}

impl Session {
    /// The most useful first.
    pub fn prompts(&self) -> Vec<Prompt> {
        if self.hold == Hold::Hands {
            return self.hand_prompts();
        }
        let named = |control: &str, effect| Prompt { control: control.into(), effect };
        let key = |action, effect| named(&self.keys.label(action), effect);
        let free = self.position().is_free();
        let mut prompts = match (self.table.activity, self.mode, self.hold) {
            _ if self.paused => vec![key(Action::Pause, "Go on")],
            (_, Mode::Camera, Hold::Stylus) => vec![named("Hold button", "Orbit and zoom"), key(Action::Pan, "Pan")],
            (_, Mode::Camera, _) => vec![
                named("Mouse", "Orbit"),
                key(Action::Pan, "Pan"),
                named("Wheel", "Zoom"),
                key(Action::PlayMode, "Back to the cue"),
            ],
            _ if self.table.replay.is_some() => vec![
                key(Action::Replay, "Leave"),
                key(Action::Previous, "Shot before"),
                key(Action::Next, "Shot after"),
                key(Action::Slower, "Slower"),
                key(Action::Faster, "Faster"),
                key(Action::CameraMode, "Camera"),
                key(Action::SaveLayout, "Export"),
            ],
            (Activity::Rolling, ..) if free => {
                vec![
                    key(Action::Stop, "Stop"),
                    key(Action::Strike, "Hurry"),
                    key(Action::Undo, "Undo"),
                    key(Action::Slower, "Slower"),
                ]
            }
            (Activity::Rolling, ..) => vec![key(Action::Strike, "Hurry"), key(Action::View, "View")],
            (Activity::Waiting, Mode::Positioning, Hold::Mouse) => {
                let mut prompts =
                    vec![key(Action::Lock, "Carry and set down"), key(Action::PlayMode, "Play from here")];
                prompts.extend(free.then(|| key(Action::Elevation, "Raise, to drop")));
                prompts
            }
            (Activity::Waiting, Mode::Positioning, Hold::Stylus) => vec![named("Hold button", "Carry and set down")],
            (Activity::Waiting, Mode::Play, Hold::Stylus) => match self.cue.phase {
                Phase::Locked => vec![named("Push", "Strike"), named("Let go", "Cancel")],
                Phase::Bridged => {
                    vec![named("Sideways", "Trim"), named("Up", "Butt"), named("Tap", "Free"), named("Hold", "Lock")]
                }
                _ => vec![named("Lean sideways", "Aim"), named("Tap", "Bridge"), named("Hold", "Lock")],
            },
            (Activity::Waiting, Mode::Play, Hold::Mouse) => self.cueing_prompts(),
            _ => vec![key(Action::View, "View"), key(Action::CameraMode, "Camera")],
        };
        if !self.is_committed() {
            prompts.push(key(Action::Help, "Help"));
            prompts.push(if self.hold == Hold::Stylus {
                named("Double tap", "Menu")
            } else {
                key(Action::Menu, "Menu")
            });
        }
        prompts
    }

    fn cueing_prompts(&self) -> Vec<Prompt> {
        let named = |control: &str, effect| Prompt { control: control.into(), effect };
        let key = |action, effect| named(&self.keys.label(action), effect);
        let cancel = key(Action::Menu, "Cancel");
        match self.preferences.shooting {
            _ if self.pointing.press.is_some() => return vec![named("Let go", "Shoot"), cancel],
            _ if !self.is_committed() => {}
            Shooting::Motion => return vec![named("Push the mouse forward", "Strike"), named("Let go", "Cancel")],
            Shooting::Drag => return vec![named("Draw back and let go", "Strike"), cancel],
            Shooting::SetPower => return vec![named("Let go", "Strike"), cancel],
        }
        let mut prompts = match self.camera.view {
            View::Overhead => vec![named("Point and click", "Shoot; further is harder")],
            _ => vec![key(Action::Lock, "Stroke"), key(Action::Bridge, "Fine aim")],
        };
        prompts.extend([key(Action::Tip, "Spin"), key(Action::Elevation, "Butt"), key(Action::Power, "Power")]);
        prompts.extend([key(Action::Strike, "Strike"), key(Action::View, "View")]);
        prompts.extend((!self.contest().movable().is_empty()).then(|| key(Action::PositioningMode, "Place")));
        prompts
    }
}
