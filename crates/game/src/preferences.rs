//! How the player likes the controls to behave.

use std::ops::RangeInclusive;

use ferrule_haptics::Shooting;
use serde::{Deserialize, Serialize};

use crate::guide::GuideLevel;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Preferences {
    pub shooting: Shooting,
    /// Of aiming and looking with the mouse.
    pub sensitivity: Percent<10, 400>,
    /// The shot's speed for a given speed of the hand.
    pub power: Percent<20, 300>,
    /// Of a stylus's forces.
    pub strength: Percent<0, 100>,
    pub left_handed: bool,
    /// One press begins a hold, and the next ends it.
    pub holds_toggle: bool,
    pub guide: GuideLevel,
    /// After a miss, say what was off.
    pub coach: bool,
    /// Teach the controls in the next match begun from the menu.
    pub lesson: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            shooting: Shooting::Motion,
            sensitivity: Percent(100),
            power: Percent(100),
            strength: Percent(100),
            left_handed: false,
            holds_toggle: false,
            guide: GuideLevel::Line,
            coach: true,
            lesson: true,
        }
    }
}

/// A whole number of per cent, within limits that a settings file is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percent<const LEAST: u16, const MOST: u16>(u16);

impl<const LEAST: u16, const MOST: u16> Percent<LEAST, MOST> {
    pub const RANGE: RangeInclusive<u16> = LEAST..=MOST;

    pub fn clamped(percent: u16) -> Self {
        Self(percent.clamp(LEAST, MOST))
    }

    pub fn get(self) -> u16 {
        self.0
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<f64> for Percent<LEAST, MOST> {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        let valid = Some(percent as u16).filter(|&whole| f64::from(whole) == percent && Self::RANGE.contains(&whole));
        valid.map(Self).ok_or_else(|| format!("{percent} is not a whole number of per cent from {LEAST} to {MOST}"))
    }
}
