//! How a headset's room and cue are fitted to the player.

use std::ops::RangeInclusive;

use ferrule_physics::cue;
use serde::{Deserialize, Serialize};

/// The hand grips the cue this far from its butt, m.
const BUTT_TO_GRIP: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fit {
    /// Of the cloth above the floor.
    pub table_height_cm: Within<40, 110>,
    pub cue_length_cm: Within<85, 145>,
    /// How far a cue in one hand points above its controller.
    pub grip_angle_degrees: Within<-60, 60>,
    /// The other hand is no bridge, even when it is tracked.
    pub one_handed: bool,
    pub seated: bool,
    /// The player has been told that the table bears no weight.
    pub warned: bool,
}

impl Default for Fit {
    fn default() -> Self {
        Self {
            table_height_cm: Within(76),
            cue_length_cm: Within(145),
            grip_angle_degrees: Within(0),
            one_handed: false,
            seated: false,
            warned: false,
        }
    }
}

/// In metres and radians.
impl Fit {
    pub fn table_height(&self) -> f64 {
        f64::from(self.table_height_cm.0) / 100.0
    }

    pub fn cue_length(&self) -> f64 {
        (f64::from(self.cue_length_cm.0) / 100.0).min(cue::LENGTH)
    }

    pub fn grip_to_tip(&self) -> f64 {
        self.cue_length() - BUTT_TO_GRIP
    }

    pub fn grip_angle(&self) -> f64 {
        f64::from(self.grip_angle_degrees.0).to_radians()
    }
}

/// A whole measure, within limits that a settings file is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LEAST: i64, const MOST: i64>(i32);

impl<const LEAST: i64, const MOST: i64> Within<LEAST, MOST> {
    pub const RANGE: RangeInclusive<i64> = LEAST..=MOST;

    pub fn get(self) -> i64 {
        self.0.into()
    }
}

impl<const LEAST: i64, const MOST: i64> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let valid = i32::try_from(number).ok().filter(|_| Self::RANGE.contains(&number));
        valid.map(Self).ok_or_else(|| format!("{number} is not from {LEAST} to {MOST}"))
    }
}
