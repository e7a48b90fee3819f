//! What the player asks of the cue by other means than the device.

use ferrule_physics::cue::LENGTH;
use ferrule_physics::{Spot, Stroke, Vector};
use serde::{Deserialize, Serialize};

use crate::scheme::{FASTEST_STROKE, SLOWEST_STROKE};

/// What the device does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub enum Mode {
    /// It moves the view, and gives no force.
    Camera,
    /// It is a cursor that carries balls.
    Positioning,
    /// It is the cue.
    #[default]
    Play,
}

/// How a mouse sets a shot's speed. A stylus or a hand always does it by its motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Shooting {
    /// Lock, and push through the ball. Letting go first cancels.
    #[default]
    Motion,
    /// Lock, draw back and let go. Letting go at the start cancels.
    #[strum(to_string = "Drag and release")]
    Drag,
    /// Lock and let go: the shot has [`Controls::set_speed`].
    #[strum(to_string = "Set power")]
    SetPower,
}

/// State of which only the newest value matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    pub mode: Mode,
    /// False in a menu, while paused and without focus: there is then no force, and the tip is disarmed.
    pub active: bool,
    /// A key that stands in for the device's first button is down.
    pub lock: bool,
    /// A key or a trigger that pins the bridge is down.
    pub bridge: bool,
    /// A tracked hand beside a stylus or a mouse, in the table's frame. The cue lies over it until it is pinned.
    pub bridge_hand: Option<Vector>,
    /// Multiplies the usual ratio of the shot's speed to the hand's.
    pub power: f64,
    pub shooting: Shooting,
    /// The cue's speed with [`Shooting::SetPower`], m/s.
    pub set_speed: f64,
    /// Scales every force, from 0 to 1.
    pub strength: f64,
    pub left_handed: bool,
    /// The heading of "up the screen" on the table, which the cursor follows, rad.
    pub view_heading: f64,
    /// From a tracked hand to the tip, m.
    pub grip_to_tip: f64,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            mode: Mode::Play,
            active: true,
            lock: false,
            bridge: false,
            bridge_hand: None,
            power: 1.0,
            shooting: Shooting::Motion,
            set_speed: 2.0,
            strength: 1.0,
            left_handed: false,
            view_heading: 0.0,
            grip_to_tip: 1.15,
        }
    }
}

impl Controls {
    /// With every number finite and within reason.
    pub(crate) fn made_safe(&self) -> Self {
        let within = |value: f64, least: f64, most: f64| if value.is_nan() { least } else { value.clamp(least, most) };
        Self {
            bridge_hand: self.bridge_hand.filter(|hand| hand.norm().is_finite()),
            power: within(self.power, 0.01, 100.0),
            set_speed: within(self.set_speed, SLOWEST_STROKE, FASTEST_STROKE),
            strength: within(self.strength, 0.0, 1.0),
            view_heading: if self.view_heading.is_finite() { self.view_heading } else { 0.0 },
            grip_to_tip: within(self.grip_to_tip, 0.5, LENGTH),
            ..*self
        }
    }
}

/// Something to do once. Angles are in radians. Those that move the cue are ignored while its line is locked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Turn the aim anticlockwise.
    Turn(f64),
    /// Aim along a heading.
    Aim(f64),
    /// Move the tip right and up on the ball, in ball radii.
    MoveTip { side: f64, height: f64 },
    /// Raise the butt.
    Raise(f64),
    /// Centre the tip and lower the butt.
    Centre,
    /// Take this ball, aim, elevation and tip. The speed is not used.
    Address(Stroke),
    /// Play the present address with the cue at this speed, m/s.
    Strike(f64),
    /// Give up the stroke, or put the carried ball back.
    Cancel,
    /// Put the cursor, and any ball that it carries, over this spot. This is how a mouse moves it.
    CursorTo(Spot),
    /// Lift the cursor, and any ball that may be dropped, m.
    Lift(f64),
}

impl Request {
    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Turn(x) | Self::Aim(x) | Self::Raise(x) | Self::Strike(x) | Self::Lift(x) => x.is_finite(),
            Self::MoveTip { side, height } => (side + height).is_finite(),
            Self::Address(to) => (to.aim + to.elevation + to.side + to.height).is_finite(),
            Self::CursorTo(spot) => spot.sum().is_finite(),
            Self::Centre | Self::Cancel => true,
        }
    }
}
