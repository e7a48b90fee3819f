//! The controls that work just now.

use ferrule_haptics::{Mode, Phase, Shooting};
use ferrule_physics::Physics;

use super::{Hold, Session};
use crate::director::Activity;
use crate::{Action, View};

/// A control, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub control: String,
    pub effect: &'static str,
}

pub(super) fn named(control: &str, effect: &'static str) -> Prompt {
    Prompt { control: control.into(), effect }
}

impl Session {
    fn prompt(&self, action: Action, effect: &'static str) -> Prompt {
        named(&self.keys.label(action), effect)
    }

    /// The most useful first.
    pub fn prompts(&self) -> Vec<Prompt> {
        if self.hold == Hold::Hands {
            return self.hand_prompts();
        }
        let free = self.position().is_free();
        let mut prompts = match (self.table.activity, self.mode, self.hold) {
            _ if self.paused => vec![self.prompt(Action::Pause, "Go on")],
            (_, Mode::Camera, Hold::Stylus) => {
                vec![named("Hold button", "Orbit and zoom"), self.prompt(Action::Pan, "Pan")]
            }
            (_, Mode::Camera, _) => vec![
                named("Mouse", "Orbit"),
                self.prompt(Action::Pan, "Pan"),
                named("Wheel", "Zoom"),
                self.prompt(Action::PlayMode, "Back to the cue"),
            ],
            _ if self.table.replay.is_some() => vec![
                self.prompt(Action::Replay, "Leave"),
                self.prompt(Action::Previous, "Shot before"),
                self.prompt(Action::Next, "Shot after"),
                self.prompt(Action::Slower, "Slower"),
                self.prompt(Action::Faster, "Faster"),
                self.prompt(Action::CameraMode, "Camera"),
                self.prompt(Action::SaveLayout, "Export"),
            ],
            (Activity::Rolling, ..) if free => {
                let mut prompts = vec![self.prompt(Action::Stop, "Stop"), self.prompt(Action::Undo, "Undo")];
                prompts.extend((self.table.physics == Physics::Real).then(|| self.prompt(Action::Strike, "Hurry")));
                prompts.extend([self.prompt(Action::Slower, "Slower"), self.prompt(Action::Faster, "Faster")]);
                prompts
            }
            (Activity::Rolling, ..) => vec![self.prompt(Action::Strike, "Hurry"), self.prompt(Action::View, "View")],
            (Activity::Waiting, Mode::Positioning, Hold::Mouse) => {
                let mut prompts = vec![
                    self.prompt(Action::Lock, "Carry and set down"),
                    self.prompt(Action::PlayMode, "Play from here"),
                ];
                prompts.extend(free.then(|| self.prompt(Action::Elevation, "Raise, to drop")));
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
            _ => vec![self.prompt(Action::View, "View"), self.prompt(Action::CameraMode, "Camera")],
        };
        if self.wearer.is_some() && !self.is_committed() {
            prompts.retain(|prompt| *prompt != self.prompt(Action::View, "View"));
            prompts.insert(prompts.len().min(1), self.prompt(Action::View, "Behind the ball"));
        }
        if !self.is_committed() {
            prompts.push(self.prompt(Action::Help, "Help"));
            prompts.push(if self.hold == Hold::Stylus {
                named("Double tap", "Menu")
            } else {
                self.prompt(Action::Menu, "Menu")
            });
        }
        prompts
    }

    fn cueing_prompts(&self) -> Vec<Prompt> {
        let cancel = self.prompt(Action::Menu, "Cancel");
        match self.preferences.shooting {
            _ if self.pointing.press.is_some() => return vec![named("Let go", "Shoot"), cancel],
            _ if !self.is_committed() => {}
            Shooting::Motion => return vec![named("Push the mouse forward", "Strike"), named("Let go", "Cancel")],
            Shooting::Drag => return vec![named("Draw back and let go", "Strike"), cancel],
            Shooting::SetPower => return vec![named("Let go", "Strike"), cancel],
        }
        let mut prompts = match self.camera.view {
            View::Overhead => vec![named("Point and click", "Shoot; further is harder")],
            _ => vec![self.prompt(Action::Lock, "Stroke"), self.prompt(Action::Bridge, "Fine aim")],
        };
        let can_call = self.position().calls(self.table(), self.cue.address.aim).len() > 1;
        prompts.extend(can_call.then(|| self.prompt(Action::Call, "Change the call")));
        prompts.extend([
            self.prompt(Action::Tip, "Spin"),
            self.prompt(Action::Elevation, "Butt"),
            self.prompt(Action::Power, "Power"),
        ]);
        prompts.extend([self.prompt(Action::Strike, "Strike"), self.prompt(Action::View, "View")]);
        prompts.extend((!self.contest().movable().is_empty()).then(|| self.prompt(Action::PositioningMode, "Place")));
        prompts.push(self.prompt(Action::Hint, "Hint"));
        prompts.extend((!self.contest().turns.is_empty()).then(|| self.prompt(Action::Replay, "Replay")));
        prompts
    }
}
