//! The games, and the house rules that each may be played with.

use std::str::FromStr;

use ferrule_physics::{Ball, Spot, Table};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use crate::games::{self, Referee};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Game {
    #[default]
    EightBall,
    NineBall,
    FivePins,
    ThreeCushion,
    StraightRail,
    Practice,
}

/// What menus and the help say about a game.
#[derive(Debug)]
pub struct About {
    pub title: &'static str,
    /// The name of the table that it is played on, unless the players pick another.
    pub table: &'static str,
    /// Plain text, a paragraph to a line.
    pub rules: &'static str,
    pub house_rules: &'static [HouseRule],
    /// `None` for a game that has no opponent and no end.
    pub length: Option<Length>,
    /// `None` for a game that is played on any table.
    pub scoring: Option<Scoring>,
}

/// How long a race is.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub unit: Unit,
    pub default: u32,
    /// The lengths that people play, for a menu.
    pub usual: &'static [u32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Unit {
    Racks,
    Points,
}

/// What a player tries to do, which also settles what kind of table a game needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Pots,
    Caroms,
    Pins,
}

impl Scoring {
    pub fn on(table: &Table) -> Self {
        if table.has_pockets() {
            Self::Pots
        } else if table.pins().is_some() {
            Self::Pins
        } else {
            Self::Caroms
        }
    }
}

impl Game {
    pub const ALL: &[Game] = <Self as VariantArray>::VARIANTS;

    pub fn about(self) -> &'static About {
        self.referee().about()
    }

    /// Those that it needs drawn on the cloth, such as the edges of corner zones.
    pub fn lines(self, table: &Table) -> Vec<[Spot; 2]> {
        self.referee().lines(table)
    }

    /// The ball that a layout needs for a rack to be won from it.
    pub fn deciding_ball(self) -> Option<Ball> {
        self.referee().deciding_ball()
    }

    pub fn suits(self, table: &Table) -> bool {
        self.about().scoring.is_none_or(|scoring| scoring == Scoring::on(table))
    }

    pub(crate) fn referee(self) -> &'static dyn Referee {
        match self {
            Self::EightBall => &games::EightBall,
            Self::NineBall => &games::NineBall,
            Self::FivePins => &games::FivePins,
            Self::ThreeCushion => &games::THREE_CUSHION,
            Self::StraightRail => &games::STRAIGHT_RAIL,
            Self::Practice => &games::Practice,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no game called `{0}`; the games are {names}", names = <Game as VariantNames>::VARIANTS.join(", "))]
pub struct UnknownGame(String);

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        Self::ALL.iter().copied().find(|&game| <&str>::from(game) == name).ok_or_else(|| UnknownGame(name.into()))
    }
}

/// Every house rule is off by default. A game ignores those that are not in its [`About::house_rules`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Racks or points to win; `None` is the game's default.
    pub race_to: Option<u32>,
    pub called_shots: bool,
    pub scratch_on_eight_loses: bool,
    pub three_ball_break: bool,
    pub equal_innings: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseRule {
    CalledShots,
    ScratchOnEightLoses,
    ThreeBallBreak,
    EqualInnings,
}

impl HouseRule {
    pub fn label(self) -> &'static str {
        match self {
            Self::CalledShots => "WPA rules: call every shot",
            Self::ScratchOnEightLoses => "A scratch on the 8 loses (casual rules only)",
            Self::ThreeBallBreak => "Three balls must fall or pass the head string on the break",
            Self::EqualInnings => "Equal innings: the second player may draw level",
        }
    }
}

impl Options {
    pub fn switch(&mut self, rule: HouseRule) -> &mut bool {
        match rule {
            HouseRule::CalledShots => &mut self.called_shots,
            HouseRule::ScratchOnEightLoses => &mut self.scratch_on_eight_loses,
            HouseRule::ThreeBallBreak => &mut self.three_ball_break,
            HouseRule::EqualInnings => &mut self.equal_innings,
        }
    }

    pub fn is_on(mut self, rule: HouseRule) -> bool {
        *self.switch(rule)
    }

    /// The racks or points that win `game`, if it ends at all.
    pub fn target(&self, game: Game) -> Option<u32> {
        game.about().length.map(|length| self.race_to.unwrap_or(length.default).max(1))
    }
}
