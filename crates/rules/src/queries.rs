//! What there is to know of a position.

use ferrule_physics::{Ball, BallSet, Layout, Table};

use crate::{Game, Group, Hand, Names, Options, Outcome, Position, Seat, Sequel, spots};

impl Position {
    pub fn game(&self) -> Game {
        self.game
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Who is to shoot or choose.
    pub fn shooter(&self) -> Seat {
        self.shooter
    }

    /// A table with no turns and no end, where any ball may be moved or struck.
    pub fn is_free(&self) -> bool {
        self.game.about().length.is_none()
    }

    /// The next shot is a break or an opening shot.
    pub fn is_opening(&self) -> bool {
        self.opening
    }

    /// The ball that the shooter strikes.
    pub fn cue_ball(&self) -> Ball {
        self.game.referee().cue_ball(self)
    }

    /// The balls that may be struck now: none while a choice is due or the rack is over.
    pub fn strikable(&self) -> BallSet {
        match self.sequel() {
            Sequel::FreePlay => self.layout.balls(),
            Sequel::Over(_) | Sequel::Chooses(_) => BallSet::EMPTY,
            Sequel::Shoots(_) | Sequel::InHand(..) => BallSet::of(self.cue_ball()),
        }
    }

    /// The balls that may be picked up and placed now.
    pub fn movable(&self) -> BallSet {
        if self.is_free() || self.in_hand().is_some() { self.strikable() } else { BallSet::EMPTY }
    }

    pub fn in_hand(&self) -> Option<Hand> {
        self.in_hand.filter(|_| self.outcome.is_none() && self.question.is_none())
    }

    /// The balls that may be hit first.
    pub fn targets(&self) -> BallSet {
        self.game.referee().targets(self) & self.layout.balls().without(self.cue_ball())
    }

    /// The targets that may be played straight at. From the kitchen, those inside it may not.
    pub fn direct_targets(&self, table: &Table) -> BallSet {
        let barred = |ball| self.in_hand == Some(Hand::Kitchen) && spots::in_kitchen(table, &self.layout, ball);
        self.targets().iter().filter(|&ball| !barred(ball)).collect()
    }

    /// On a table with pockets, the balls that `seat` has yet to pot. There are two such sets on an open table.
    pub fn clearances(&self, seat: Seat) -> impl Iterator<Item = BallSet> {
        let on_table = self.layout.balls().without(self.cue_ball());
        let sets = self.game.referee().clearances(self, seat).into_iter().filter(|balls| !balls.is_empty());
        sets.map(move |balls| balls & on_table)
    }

    /// How many cushions a carom needs.
    pub fn cushions_needed(&self) -> usize {
        self.game.referee().cushions()
    }

    /// Object balls that have left the table for good.
    pub fn down(&self) -> BallSet {
        self.racked.without(Ball::CUE) - self.layout.balls()
    }

    /// A seat's group, once it has one.
    pub fn group(&self, seat: Seat) -> Option<Group> {
        self.memory.solids.map(|solids| if solids == seat { Group::Solids } else { Group::Stripes })
    }

    /// In a game of points.
    pub fn points(&self) -> [u32; 2] {
        self.points
    }

    /// How many shots in a row have potted and scored nothing.
    pub fn barren_shots(&self) -> u32 {
        self.barren
    }

    /// Of this rack.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// A few words to stand under a player's name: "Solids, 3 left".
    pub fn status(&self, seat: Seat) -> String {
        self.game.referee().status(self, seat)
    }

    /// Who does what now: "Ann to play the stripes, with ball in hand anywhere on the table."
    pub fn prompt(&self, names: Names) -> String {
        let task = || format!("{} to {}", names[self.shooter], self.game.referee().task(self));
        match self.sequel() {
            Sequel::FreePlay => "Play any shot.".into(),
            Sequel::Over(outcome) => outcome.words(names),
            Sequel::Chooses(seat) => format!("{} to choose how play goes on.", names[seat]),
            Sequel::InHand(_, hand) => format!("{}, with ball in hand {}.", task(), hand.words()),
            Sequel::Shoots(_) => format!("{}.", task()),
        }
    }
}
