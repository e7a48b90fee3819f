//! The first lesson: aim, spin and stroke, in the words of the input in hand. It never stops the player playing.

use ferrule_haptics::{CueState, Phase, Shooting};
use ferrule_physics::turn_between;

use crate::{Action, Hold, Keymap};

/// How far the player must turn the cue, and move the tip, for the step to count.
const ENOUGH_TURN: f64 = 0.07;
const ENOUGH_OFFSET: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    /// From this heading, once there is a cue to turn.
    Aim(Option<f64>),
    Spin,
    Stroke,
}

impl Lesson {
    pub const START: Self = Self::Aim(None);

    /// The lesson after what the cue now shows. A stroke at any step ends it.
    pub(crate) fn after(self, cue: &CueState, hold: Hold, has_struck: bool) -> Option<Self> {
        let address = cue.address;
        match self {
            _ if has_struck => None,
            _ if cue.phase == Phase::Waiting => Some(self),
            // A cue in the hands is never still, so only its being on the ball means anything.
            _ if hold == Hold::Hands && !cue.on_ball => Some(self),
            Self::Aim(_) if hold == Hold::Hands => Some(Self::Spin),
            Self::Spin if hold == Hold::Hands && cue.phase == Phase::Aiming => Some(self),
            _ if hold == Hold::Hands => Some(Self::Stroke),
            _ if cue.phase == Phase::Locked => Some(Self::Stroke),
            Self::Spin if address.side.hypot(address.height) > ENOUGH_OFFSET => Some(Self::Stroke),
            Self::Aim(None) => Some(Self::Aim(Some(address.aim))),
            Self::Aim(Some(from)) if turn_between(from, address.aim).abs() > ENOUGH_TURN => Some(Self::Spin),
            _ => Some(self),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Aim(_) => "Lesson 1 of 3: aim",
            Self::Spin => "Lesson 2 of 3: spin",
            Self::Stroke => "Lesson 3 of 3: stroke",
        }
    }

    pub fn words(self, hold: Hold, shooting: Shooting, keys: &Keymap) -> String {
        let key = |action| keys.label(action);
        let (lock, bridge, tip) = (key(Action::Lock), key(Action::Bridge), key(Action::Tip));
        match (self, hold, shooting) {
            (Self::Aim(_), Hold::Mouse, _) => {
                format!("Move the mouse left and right to turn the cue. Hold {bridge} to aim ten times more finely.")
            }
            (Self::Spin, Hold::Mouse, _) => {
                format!(
                    "Hold {tip} and move the mouse to place the tip. High makes the cue ball follow; low draws it back."
                )
            }
            (Self::Stroke, Hold::Mouse, Shooting::Motion) => {
                format!("Hold {lock}, draw the mouse back, and push it forward through the ball. Faster is harder.")
            }
            (Self::Stroke, Hold::Mouse, Shooting::Drag) => {
                format!("Hold {lock}, draw the mouse back, and let go. Further is harder.")
            }
            (Self::Stroke, Hold::Mouse, Shooting::SetPower) => {
                format!("Hold {} and move the mouse to set the power, then press {lock}.", key(Action::Power))
            }
            (Self::Aim(_), Hold::Hands, _) => {
                "Pull a stick back to stand behind the cue ball. The cue lies through your hands: point it at the ball."
                    .into()
            }
            (Self::Spin, Hold::Hands, _) => {
                "Pin the bridge, and move your cue hand a little to place the tip. High follows; low draws back.".into()
            }
            (Self::Stroke, Hold::Hands, _) => {
                "Hold your cue hand's trigger to lock the line, and push through the ball. Faster is harder.".into()
            }
            (Self::Aim(_), ..) => {
                "Lean the stylus sideways into the soft wall to walk round the ball. Tap the button to pin the bridge \
                 and trim the aim."
                    .into()
            }
            (Self::Spin, ..) => {
                "With the bridge free, move the stylus a little to place the tip. High follows; low draws back.".into()
            }
            (Self::Stroke, ..) => {
                "Hold the button to lock the line, and push through the ball. Faster is harder.".into()
            }
        }
    }
}
