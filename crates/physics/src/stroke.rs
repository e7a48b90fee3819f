//! What the cue does to a ball.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::{Ball, Vector};

/// The tip slips when it is further than this from the ball's centre line, in ball radii:
/// μ/√(1 + μ²) for a chalked tip's μ of 0.58 (Alciatore, TP 2.1).
pub const MISCUE_LIMIT: f64 = 0.501_718_089_851_855;

/// One blow of the cue. It is stored as it is held, in radians, so that a saved stroke replays to the bit.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
pub struct Stroke {
    /// The ball struck.
    pub ball: Ball,
    /// Of the cue at contact, m/s.
    pub speed: f64,
    /// Heading, in radians anticlockwise from +x.
    pub aim: f64,
    /// Of the butt above level, in radians.
    pub elevation: f64,
    /// The contact point's offset to the right, in ball radii.
    pub side: f64,
    /// The contact point's offset upward, across the cue's axis, in ball radii.
    pub height: f64,
}

impl Stroke {
    /// A level stroke through the centre of the cue ball.
    pub fn new(speed: f64, aim: f64) -> Self {
        Self { speed, aim, ..Self::default() }
    }

    /// Unit vectors along the cue toward its tip, to its right, and up across it.
    pub fn axes(&self) -> [Vector; 3] {
        let (sin_aim, cos_aim) = libm::sincos(self.aim);
        let (sin_up, cos_up) = libm::sincos(self.elevation);
        [
            Vector::new(cos_up * cos_aim, cos_up * sin_aim, -sin_up),
            Vector::new(sin_aim, -cos_aim, 0.0),
            Vector::new(sin_up * cos_aim, sin_up * sin_aim, cos_up),
        ]
    }

    /// From the ball's centre to the contact point, in ball radii.
    pub fn contact(&self) -> Vector {
        let [along, right, up] = self.axes();
        right * self.side + up * self.height - along * (1.0 - self.offset_squared()).max(0.0).sqrt()
    }

    /// Whether the tip slips.
    pub fn miscues(&self) -> bool {
        self.offset_squared() > MISCUE_LIMIT * MISCUE_LIMIT
    }

    fn offset_squared(&self) -> f64 {
        self.side * self.side + self.height * self.height
    }
}

/// The shorter turn from one heading to another, in radians anticlockwise.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// Which laws hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Physics {
    /// Those of a real table.
    #[default]
    Real,
    /// No friction and no loss: balls move for ever, and a stroke gives no spin.
    Ideal,
}
