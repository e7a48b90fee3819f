//! The small words of a game: seats, groups, calls, choices and ball in hand.

use std::fmt;
use std::ops::{Index, IndexMut};

use ferrule_physics::{Ball, BallSet, Pocket, Spot, Table};
use serde::{Deserialize, Serialize};

/// One of the two players. It indexes any `[T; 2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// The players' names by seat. Sentences speak of them in the third person.
pub type Names<'a> = [&'a str; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Group {
    Solids,
    Stripes,
}

impl Group {
    pub const BOTH: [Group; 2] = [Group::Solids, Group::Stripes];

    pub fn balls(self) -> BallSet {
        match self {
            Self::Solids => BallSet::numbered(1, 7),
            Self::Stripes => BallSet::numbered(9, 15),
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Solids => Self::Stripes,
            Self::Stripes => Self::Solids,
        }
    }
}

/// What the shooter declares before the stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Call {
    #[default]
    Nothing,
    Pot {
        ball: Ball,
        pocket: Pocket,
    },
    Safety,
    PushOut,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "No call"),
            Self::Pot { ball, pocket } => write!(f, "The {ball} in the {pocket} pocket"),
            Self::Safety => write!(f, "Safety"),
            Self::PushOut => write!(f, "Push out"),
        }
    }
}

/// Something that the player at the table may decide between shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Accept,
    TakeKitchen,
    Break,
    HandBackBreak,
    HandBack,
    SpotNearest,
    SpotTouching,
    SpotOpponent,
    OtherSide,
    Rack,
}

impl Choice {
    pub fn label(self) -> &'static str {
        match self {
            Self::Accept => "Play on",
            Self::TakeKitchen => "Take ball in hand behind the head string",
            Self::Break => "Rack again and break",
            Self::HandBackBreak => "Rack again, and have the opponent break",
            Self::HandBack => "Hand the shot back",
            Self::SpotNearest => "Spot the ball nearest the head string",
            Self::SpotTouching => "Spot the touching balls",
            Self::SpotOpponent => "Put the opponent's ball on its spot",
            Self::OtherSide => "Open from the other side",
            Self::Rack => "Rack the balls",
        }
    }
}

/// Where a ball in hand may be set down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    Anywhere,
    Kitchen,
    HeadHalf,
    FootHalf,
}

/// The head string is not part of the kitchen, so the area stops this far short of it (m).
const SHORT_OF_THE_LINE: f64 = 1e-6;

impl Hand {
    pub fn area(self, table: &Table) -> Area {
        let (radius, corner) = (table.ball_radius(), table.reach());
        let (from, to) = match self {
            Self::Anywhere => (-corner.x, corner.x),
            Self::Kitchen => (-corner.x, crate::spots::head_string(table) - SHORT_OF_THE_LINE),
            Self::HeadHalf => (-corner.x, -radius),
            Self::FootHalf => (radius, corner.x),
        };
        Area { min: Spot::new(from, -corner.y), max: Spot::new(to, corner.y) }
    }

    /// Completes "has ball in hand".
    pub fn words(self) -> &'static str {
        match self {
            Self::Anywhere => "anywhere on the table",
            Self::Kitchen => "behind the head string",
            Self::HeadHalf => "in the head half",
            Self::FootHalf => "in the foot half",
        }
    }
}

/// A rectangle that a ball's centre must lie in, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Spot,
    pub max: Spot,
}

impl Area {
    pub fn contains(&self, spot: Spot) -> bool {
        self.clamp(spot) == spot
    }

    pub fn clamp(&self, spot: Spot) -> Spot {
        spot.sup(&self.min).inf(&self.max)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won(Seat),
    Drawn,
}
