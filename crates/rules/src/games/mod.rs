//! One referee for each game. A new game is a file here and a line in [`Game`](crate::Game).

mod carom;
mod eight_ball;
mod five_pins;
mod nine_ball;
mod pool;
mod practice;

pub(crate) use carom::{STRAIGHT_RAIL, THREE_CUSHION};
pub(crate) use eight_ball::EightBall;
use ferrule_physics::{Ball, BallSet, Spot, Table};
pub(crate) use five_pins::FivePins;
pub(crate) use nine_ball::NineBall;
pub(crate) use practice::Practice;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::{About, Call, Choice, Position, Ruling, Seat, Shot};

pub(crate) trait Referee {
    fn about(&self) -> &'static About;

    /// The balls that must be on the table in the middle of a rack, and those that may be.
    fn balls(&self) -> (BallSet, BallSet);

    /// Lays out a new rack on an empty table.
    fn set_up(&self, position: &mut Position, table: &Table, random: &mut Pcg64Mcg);

    /// `after` comes with the balls as they stopped, the same shooter, and nothing in hand; `ruling` with no foul.
    fn judge(&self, case: &Case, after: &mut Position, ruling: &mut Ruling);

    /// The balls that may be hit first, whether or not they are on the table.
    fn targets(&self, position: &Position) -> BallSet;

    fn status(&self, position: &Position, seat: Seat) -> String;

    /// Completes "Ann to".
    fn task(&self, position: &Position) -> String;

    /// Carries out one of the choices on offer. A question that was pending is still there to be read.
    fn choose(&self, position: &mut Position, table: &Table, choice: Choice);

    /// Choices that the shooter may pass over.
    fn offers(&self, _: &Position, _: &Table) -> &'static [Choice] {
        &[]
    }

    /// The sets of balls, any one of which `seat` must pot to finish. The second is usually empty.
    fn clearances(&self, _: &Position, _: Seat) -> [BallSet; 2] {
        [BallSet::POOL, BallSet::EMPTY]
    }

    /// The ball without which a rack cannot be won, though a shot can still be played and judged.
    fn deciding_ball(&self) -> Option<Ball> {
        None
    }

    /// Lines that the game needs drawn on the cloth.
    fn lines(&self, _: &Table) -> Vec<[Spot; 2]> {
        Vec::new()
    }

    /// How many cushions a carom needs.
    fn cushions(&self) -> usize {
        0
    }

    fn cue_ball(&self, _: &Position) -> Ball {
        Ball::CUE
    }

    /// The balls whose pocket has to be called.
    fn callable(&self, _: &Position) -> BallSet {
        BallSet::EMPTY
    }

    /// The calls that name no ball. There is at least one, unless a ball is callable.
    fn other_calls(&self, _: &Position) -> &'static [Call] {
        &[Call::Nothing]
    }
}

/// A shot that is to be judged, against the position before it.
pub(crate) struct Case<'a> {
    pub table: &'a Table,
    pub before: &'a Position,
    pub call: Call,
    pub shot: Shot<'a>,
}

/// What referees remember from shot to shot, besides the balls and the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// Who has the solids.
    pub solids: Option<Seat>,
    /// Each seat's fouls in a row.
    pub fouls: [u8; 2],
    pub may_push_out: bool,
    /// The shooter may have the opponent's ball spotted.
    pub may_spot: bool,
    /// The free point in a corner zone has been taken.
    pub cornered: bool,
    /// The starter has finished, and this is the other player's last inning.
    pub levelling: bool,
}

/// Something that must be settled before the next stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Question {
    EightOnBreak,
    EightOnFoulBreak,
    WeakBreak,
    FoulBreak,
    FewPastTheString,
    PushOut,
}

impl Question {
    pub fn choices(self) -> &'static [Choice] {
        use Choice::{Accept, Break, HandBack, HandBackBreak, TakeKitchen};
        match self {
            Self::EightOnBreak => &[Accept, Break],
            Self::EightOnFoulBreak => &[TakeKitchen, Break],
            Self::WeakBreak => &[Accept, Break, HandBackBreak],
            Self::FoulBreak => &[Accept, TakeKitchen],
            Self::FewPastTheString | Self::PushOut => &[Accept, HandBack],
        }
    }
}
