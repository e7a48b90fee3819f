//! Whether readings follow on from one another, and what the button is doing.

use std::time::Duration;

use nalgebra::Vector3;

use crate::{Input, STALE_AFTER, Sample, Tracking};

/// Not even a mouse strays this far from its origin, m.
const FARTHEST: f64 = 1e6;

/// A stylus fresh from its dock is at rest once it has stayed within this distance, m, for this long.
const AT_REST: (f64, Duration) = (0.002, Duration::from_millis(150));

/// A press shorter than this, in which the hand strays less than this far, m, is a tap.
const TAP: (Duration, f64) = (Duration::from_millis(250), 0.004);

/// The longest time from one tap's end to the next's in a double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(400);

/// What a reading means for a motion in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    New,
    Repeated,
    /// Nothing after this may be joined to anything before it.
    Broken,
}

#[derive(Debug, Default)]
pub(crate) struct Watch {
    /// The newest reading, and the tick at which it came.
    newest: Option<(Sample, Duration)>,
    /// Where a stylus that has left its dock last paused, and since when.
    settling: Option<(Vector3<f64>, Duration)>,
}

impl Watch {
    pub fn read(&mut self, input: Input, now: Duration, sample: &Sample, pressed: bool) -> Reading {
        if sample.tracking == Tracking::Docked {
            self.settling = Some((Vector3::zeros(), now));
        }
        if !sample.is_usable() || sample.position.amax() > FARTHEST {
            self.newest = None;
            return Reading::Broken;
        }
        let reading = match self.newest {
            Some((last, came)) => follows(input, &last, sample, now.saturating_sub(came)),
            None => Reading::New,
        };
        let came = self.newest.filter(|(last, _)| last.time == sample.time).map_or(now, |(_, came)| came);
        self.newest = Some((*sample, came));
        self.settling = match self.settling {
            _ if pressed => None,
            Some((place, _)) if (sample.position - place).norm() > AT_REST.0 => Some((sample.position, now)),
            settling => settling.filter(|(_, since)| now.saturating_sub(*since) < AT_REST.1),
        };
        if self.settling.is_some() { Reading::Broken } else { reading }
    }
}

fn follows(input: Input, last: &Sample, sample: &Sample, waited: Duration) -> Reading {
    // The step in m and the speed in m/s that no hand exceeds, and the longest silence. A stylus's step is less than
    // the gap between an armed tip and the ball. A mouse is silent at rest, and has no place to jump from.
    let (step, speed, silence) = match input {
        // Across a gap in its readings, only a gentle motion is believed: any other would be a guess at a hard shot.
        Input::Stylus => (0.005, if waited < STALE_AFTER { 4.0 } else { 0.5 }, Duration::from_millis(100)),
        Input::Hands => (0.02, 15.0, Duration::from_millis(250)),
        Input::Mouse => (f64::INFINITY, 0.0, Duration::MAX),
    };
    let Some(elapsed) = sample.time.checked_sub(last.time) else { return Reading::Broken };
    if (sample.position - last.position).norm() > step + speed * elapsed.as_secs_f64() {
        Reading::Broken
    } else if !elapsed.is_zero() {
        Reading::New
    } else if waited > silence {
        Reading::Broken
    } else {
        Reading::Repeated
    }
}

/// The first button, or the key that stands in for it.
#[derive(Debug, Default)]
pub(crate) struct Button {
    /// When and where it went down.
    press: Option<(Duration, Vector3<f64>)>,
    /// This press is too long or has moved too far to be a tap.
    is_hold: bool,
    /// This press has done its work, and does nothing more until the next.
    is_spent: bool,
    last_tap: Option<Duration>,
    pub change: Option<Change>,
}

/// What the button did in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Pressed,
    /// `taps` is 0 after a hold, 1 after a tap and 2 after a double tap.
    Released {
        taps: u8,
    },
}

impl Button {
    pub fn update(&mut self, now: Duration, down: bool, position: Vector3<f64>) {
        self.change = None;
        match (self.press, down) {
            (None, true) => {
                (self.press, self.is_hold, self.is_spent) = (Some((now, position)), false, false);
                self.change = Some(Change::Pressed);
            }
            (Some((since, from)), true) => {
                self.is_hold |= now.saturating_sub(since) > TAP.0 || (position - from).norm() > TAP.1;
            }
            (Some(_), false) => {
                let is_second = self.last_tap.is_some_and(|last| now.saturating_sub(last) < DOUBLE_TAP);
                let taps = if self.is_hold || self.is_spent { 0 } else { 1 + u8::from(is_second) };
                (self.press, self.last_tap) = (None, (taps == 1).then_some(now));
                self.change = Some(Change::Released { taps });
            }
            (None, false) => {}
        }
    }

    /// Down, and not yet spent.
    pub fn is_held(&self) -> bool {
        self.press.is_some() && !self.is_spent
    }

    /// Held, and plainly not as a tap.
    pub fn is_insistent(&self) -> bool {
        self.is_held() && self.is_hold
    }

    pub fn was_tapped(&self) -> bool {
        matches!(self.change, Some(Change::Released { taps: 1.. }))
    }

    pub fn spend(&mut self) {
        self.is_spent = true;
    }
}
