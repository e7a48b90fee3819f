//! What a back end tells the servo, and the servo's side of the bargain.

use std::time::Duration;

use nalgebra::{UnitQuaternion, Vector3};

use crate::SafeForce;

/// The work of one tick.
pub trait Servo: Send {
    /// Must not allocate, lock, log or panic: it may run on a vendor's thread.
    ///
    /// A back end calls this on every tick, with or without news. It repeats its last sample when it has no newer
    /// one, and marks it [`Tracking::Lost`] during a fault.
    fn tick(&mut self, tick: Tick, sample: &Sample) -> SafeForce;
}

/// When a tick runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tick {
    /// On the clock that all three loops share.
    pub now: Duration,
    /// How long after its deadline the tick began.
    pub late: Duration,
}

impl Tick {
    /// A tick that began at its deadline, as every tick on a virtual clock does.
    pub fn on_time(now: Duration) -> Self {
        Self { now, late: Duration::ZERO }
    }
}

/// One reading of a device, in metres.
///
/// A stylus or a mouse reports in the desk's frame: x to the player's right, y up, z toward the player. Tracked
/// hands report in the table's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// When the source measured it, from any origin. A reading whose time stands still is stale.
    pub time: Duration,
    /// The stylus, or the hand that grips the cue.
    pub position: Vector3<f64>,
    /// The tip points along the local −z. The identity on a device without a wrist.
    pub orientation: UnitQuaternion<f64>,
    pub buttons: Buttons,
    /// The other hand, in the table's frame, if it is tracked.
    pub bridge: Option<Vector3<f64>>,
    pub tracking: Tracking,
}

impl Sample {
    /// A good reading with no turn of the wrist, no button and no other hand.
    pub fn at(time: Duration, position: Vector3<f64>) -> Self {
        Self { time, position, tracking: Tracking::Live, ..Self::default() }
    }

    /// Whether the reading is live and all its numbers are finite.
    pub fn is_usable(&self) -> bool {
        let mut numbers = self.position.iter().chain(&self.orientation.coords).chain(self.bridge.iter().flatten());
        self.tracking == Tracking::Live && numbers.all(|number| number.is_finite())
    }
}

/// Which buttons are down. Everything can be played with the first alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    /// A stylus's first button, or the trigger of the hand that grips the cue.
    pub first: bool,
    /// A stylus's second button, or the trigger of the bridge hand.
    pub second: bool,
}

impl Buttons {
    /// From a vendor's mask, in which bit 0 is the first button.
    pub fn from_mask(mask: u32) -> Self {
        Self { first: mask & 1 != 0, second: mask & 2 != 0 }
    }
}

/// Whether a reading tells where the hand is. Anything but `Live` gives no force and disarms the tip, and the cue
/// takes a new home when readings are live again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracking {
    Live,
    /// The stylus sits in its dock, where it cannot move.
    Docked,
    /// Unplugged, uncalibrated, out of the cameras' sight, or in any other fault.
    #[default]
    Lost,
}
