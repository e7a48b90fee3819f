//! The five levels: how well each strikes, what it thinks of, and for how long.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Noise;

/// From 1, who knocks at the nearest ball, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

#[derive(Debug, thiserror::Error)]
#[error("there is no level `{0}`; the levels are 1, 2, 3, 4 and 5")]
pub struct UnknownLevel(String);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub noise: Noise,
    /// Simulated shots for one decision, at an effort of 1.
    pub budget: usize,
    /// The share of them that goes to finding the chosen shot's chance.
    pub on_chance: f64,
    /// The furthest from the centre that it means to strike, across and up or down, in ball radii.
    pub side: f64,
    pub height: f64,
    /// Its break, in m/s of the cue.
    pub hardest: f64,
    pub nearest_only: bool,
    /// Whether it corrects its aim for throw, squirt and swerve. Beginners trust the ghost ball, and undercut.
    pub allows_for_throw: bool,
    /// Whether it cares where the balls stop.
    pub plays_position: bool,
    /// Whether it thinks of banks, kicks, combinations and safeties.
    pub knows_tactics: bool,
    /// Whether it tries the shots that would follow its best ideas.
    pub looks_ahead: bool,
}

const BEGINNER: Style = Style {
    noise: Noise::human(10.0),
    budget: 50,
    on_chance: 0.05,
    side: 0.0,
    height: 0.0,
    hardest: 4.5,
    nearest_only: true,
    allows_for_throw: false,
    plays_position: false,
    knows_tactics: false,
    looks_ahead: false,
};
const CASUAL: Style =
    Style { noise: Noise::human(5.0), budget: 1_000, height: 0.2, hardest: 5.5, nearest_only: false, ..BEGINNER };
const CLUB: Style = Style {
    noise: Noise::human(3.0),
    budget: 3_000,
    side: 0.2,
    height: 0.35,
    hardest: 6.5,
    allows_for_throw: true,
    plays_position: true,
    ..CASUAL
};
const STRONG: Style = Style {
    noise: Noise::human(1.7),
    budget: 8_000,
    side: 0.35,
    height: 0.42,
    hardest: 7.0,
    knows_tactics: true,
    ..CLUB
};
const CHAMPION: Style = Style {
    noise: Noise::human(0.7),
    budget: 30_000,
    side: 0.45,
    height: 0.45,
    hardest: 8.0,
    looks_ahead: true,
    ..STRONG
};

impl Level {
    pub const ALL: [Level; 5] = [Level(1), Level(2), Level(3), Level(4), Level(5)];
    pub const BEST: Level = Level(5);

    pub fn new(number: u8) -> Result<Self, UnknownLevel> {
        Self::ALL.into_iter().find(|level| level.0 == number).ok_or_else(|| UnknownLevel(number.to_string()))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn title(self) -> &'static str {
        ["Beginner", "Casual", "Club player", "Strong", "Champion"][usize::from(self.0 - 1)]
    }

    pub(crate) fn style(self) -> Style {
        [BEGINNER, CASUAL, CLUB, STRONG, CHAMPION][usize::from(self.0 - 1)]
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        text.trim().parse().map_err(|_| UnknownLevel(text.into())).and_then(Self::new)
    }
}

impl TryFrom<u8> for Level {
    type Error = UnknownLevel;

    fn try_from(number: u8) -> Result<Self, UnknownLevel> {
        Self::new(number)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
