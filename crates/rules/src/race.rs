//! A match: a race to a number of racks, or one game to a number of points.

use ferrule_physics::Table;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Options, Unit};
use crate::position::{Position, SetupError};
use crate::terms::{Outcome, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    /// The rack in play, or the one that has just ended.
    pub position: Position,
    /// Racks won before this one.
    earlier: [u32; 2],
    /// Breaks alternate, whoever a choice handed this rack's break to.
    due_to_break: Seat,
}

impl Race {
    /// `seed` shuffles every rack.
    pub fn new(game: Game, options: Options, table: &Table, breaker: Seat, seed: u64) -> Result<Self, SetupError> {
        Position::rack(game, options, table, breaker, seed).map(Self::from)
    }

    /// Racks or points, whichever the game is a race to.
    pub fn score(&self) -> [u32; 2] {
        if !self.counts_racks() {
            return self.position.points();
        }
        let mut racks = self.earlier;
        if let Some(Outcome::Won(winner)) = self.position.outcome() {
            racks[winner] += 1;
        }
        racks
    }

    pub fn target(&self) -> Option<u32> {
        self.position.options().target(self.position.game())
    }

    /// Of the whole race. While this is `None` and the position has an outcome, call [`Race::next_rack`].
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().filter(|_| !self.counts_racks() || self.score().into_iter().max() >= self.target())
    }

    /// Racks the balls for the other player's break. Does nothing unless a rack has ended and the race has not.
    pub fn next_rack(&mut self, table: &Table) {
        if self.position.outcome().is_some() && self.outcome().is_none() {
            self.earlier = self.score();
            self.due_to_break = self.due_to_break.other();
            self.position.rack_again(table, self.due_to_break);
        }
    }

    fn counts_racks(&self) -> bool {
        self.position.game().about().length.is_some_and(|length| length.unit == Unit::Racks)
    }
}

impl From<Position> for Race {
    fn from(position: Position) -> Self {
        Self { position, earlier: [0; 2], due_to_break: position.breaker }
    }
}
