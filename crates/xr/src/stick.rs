//! A thumbstick as four buttons, each of which acts once for a push.

use nalgebra::Vector2;

/// A push begins past the first of these shares of the stick's travel, and ends within the second.
const PUSH: (f64, f64) = (0.7, 0.3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flick {
    /// 1 to the right and −1 to the left.
    Sideways(f64),
    Back,
    HeldForward,
    /// From forward.
    LetGo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stick {
    #[default]
    Centred,
    Forward,
    /// This push has done its work, or began while the stick had other work.
    Spent,
}

impl Stick {
    pub fn follow(&mut self, at: Vector2<f64>, is_free: bool) -> Option<Flick> {
        let is_centred = at.norm() < PUSH.1;
        let flick;
        (*self, flick) = match *self {
            Self::Forward if is_free && is_centred => (Self::Centred, Some(Flick::LetGo)),
            _ if is_centred => (Self::Centred, None),
            _ if !is_free => (Self::Spent, None),
            Self::Forward => (Self::Forward, Some(Flick::HeldForward)),
            Self::Centred if at.norm() > PUSH.0 => match at {
                _ if at.x.abs() > at.y.abs() => (Self::Spent, Some(Flick::Sideways(at.x.signum()))),
                _ if at.y < 0.0 => (Self::Spent, Some(Flick::Back)),
                _ => (Self::Forward, Some(Flick::HeldForward)),
            },
            same => (same, None),
        };
        flick
    }
}
