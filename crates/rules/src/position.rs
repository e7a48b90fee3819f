//! The state of a rack of any game, and all that can be done to it.

use ferrule_physics::{Ball, BallSet, Layout, LayoutError, Spot, Table};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Options};
use crate::games::{Memory, Question};
use crate::ruling::{Ruling, Sequel, Verdict, the};
use crate::shot::Shot;
use crate::spots;
use crate::terms::{Call, Choice, Group, Hand, Outcome, Seat};

/// One rack, between shots. The ball to strike is always on the table, even when it is in hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub(crate) game: Game,
    pub(crate) options: Options,
    pub(crate) layout: Layout,
    pub(crate) shooter: Seat,
    pub(crate) breaker: Seat,
    /// The next shot is a break, or an opening shot.
    pub(crate) opening: bool,
    pub(crate) in_hand: Option<Hand>,
    pub(crate) question: Option<Question>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) points: [u32; 2],
    pub(crate) memory: Memory,
    /// Shots in a row that potted and scored nothing.
    pub(crate) barren: u32,
    /// The balls that the rack began with.
    pub(crate) racked: BallSet,
    /// Shuffles the next rack.
    seed: u64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("{game} cannot be played on the table `{table}`; it needs one like `{}`", game.about().table)]
    Table { game: Game, table: String },
    #[error("{game} needs {} on the table", the(*ball))]
    Missing { game: Game, ball: Ball },
    #[error("{game} is not played with {}", the(*ball))]
    Foreign { game: Game, ball: Ball },
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// Why a player may not do something just now.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{} is not in hand", the(*.0))]
    NotInHand(Ball),
    #[error("the ball must go {}", .0.words())]
    OutsideArea(Hand),
    #[error("\"{}\" is not on offer", .0.label())]
    NotOffered(Choice),
    #[error(transparent)]
    NoRoom(#[from] LayoutError),
}

impl Position {
    /// A new rack, which `seed` shuffles.
    pub fn rack(game: Game, options: Options, table: &Table, breaker: Seat, seed: u64) -> Result<Self, SetupError> {
        let mut position = Self::bare(game, options, table)?;
        position.seed = seed;
        position.rack_again(table, breaker);
        table.check(&position.layout)?;
        Ok(position)
    }

    /// The middle of a rack, with the first seat to strike the cue ball where it lies.
    pub fn from_layout(game: Game, options: Options, table: &Table, layout: Layout) -> Result<Self, SetupError> {
        let position = Self { layout, racked: layout.balls(), ..Self::bare(game, options, table)? };
        table.check(&layout)?;
        let (needed, allowed) = game.referee().balls();
        if let Some(ball) = (needed - layout.balls()).iter().next() {
            return Err(SetupError::Missing { game, ball });
        }
        match (layout.balls() - allowed).iter().next() {
            Some(ball) => Err(SetupError::Foreign { game, ball }),
            None => Ok(position),
        }
    }

    /// This position with the shooter on `group`, in a game that has groups.
    #[must_use]
    pub fn with_group(mut self, group: Group) -> Self {
        self.memory.solids = Some(if group == Group::Solids { self.shooter } else { self.shooter.other() });
        self
    }

    /// This position with the shooter's ball in hand.
    #[must_use]
    pub fn with_ball_in_hand(mut self, table: &Table, hand: Hand) -> Self {
        self.give_in_hand(table, hand);
        self
    }

    fn bare(game: Game, options: Options, table: &Table) -> Result<Self, SetupError> {
        if !game.suits(table) {
            return Err(SetupError::Table { game, table: table.name().into() });
        }
        Ok(Self::fresh(game, options, Seat::First))
    }

    fn fresh(game: Game, options: Options, breaker: Seat) -> Self {
        Self {
            game,
            options,
            layout: Layout::new(),
            shooter: breaker,
            breaker,
            opening: false,
            in_hand: None,
            question: None,
            outcome: None,
            points: [0; 2],
            memory: Memory::default(),
            barren: 0,
            racked: BallSet::EMPTY,
            seed: 0,
        }
    }

    pub(crate) fn rack_again(&mut self, table: &Table, breaker: Seat) {
        let mut random = Pcg64Mcg::seed_from_u64(self.seed);
        *self = Self { seed: random.next_u64(), ..Self::fresh(self.game, self.options, breaker) };
        self.game.referee().set_up(self, table, &mut random);
        self.racked = self.layout.balls();
    }

    /// The players agree that the rack is going nowhere: the same player breaks a new one.
    pub fn stalemate(&mut self, table: &Table) {
        self.rack_again(table, self.breaker);
    }

    /// Rules on a shot whose balls have stopped, and moves on to the position after it. `shot` is a `&Simulation`.
    pub fn judge<'a>(&mut self, table: &Table, call: Call, shot: impl Into<Shot<'a>>) -> Ruling {
        let (shot, before) = (shot.into(), *self);
        (self.layout, self.opening, self.in_hand, self.question) = (shot.after, false, None, None);
        let mut ruling = Ruling {
            shooter: before.shooter,
            foul: None,
            verdict: Verdict::Fouled,
            points: [0; 2],
            potted: shot.potted().without(Ball::CUE),
            spotted: BallSet::EMPTY,
            sequel: Sequel::FreePlay,
        };
        self.game.referee().judge(&crate::games::Case { table, before: &before, call, shot }, self, &mut ruling);
        let fruitful = !ruling.potted.is_empty() || ruling.points != [0; 2];
        self.barren = if fruitful { 0 } else { self.barren.saturating_add(1) };
        ruling.sequel = self.sequel();
        ruling
    }

    pub(crate) fn sequel(&self) -> Sequel {
        match (self.outcome, self.question, self.in_hand) {
            _ if self.is_free() => Sequel::FreePlay,
            (Some(outcome), ..) => Sequel::Over(outcome),
            (_, Some(_), _) => Sequel::Chooses(self.shooter),
            (.., Some(hand)) => Sequel::InHand(self.shooter, hand),
            _ => Sequel::Shoots(self.shooter),
        }
    }

    /// Sets down a ball that is [`Position::movable`]. It stays in hand until the stroke.
    pub fn place(&mut self, table: &Table, ball: Ball, spot: Spot) -> Result<(), Refusal> {
        if !self.movable().contains(ball) {
            return Err(Refusal::NotInHand(ball));
        }
        table.check_spot(&self.layout, ball, spot)?;
        if let Some(hand) = self.in_hand.filter(|&hand| hand != Hand::Anywhere && !hand.area(table).contains(spot)) {
            return Err(Refusal::OutsideArea(hand));
        }
        self.layout.set(ball, spot);
        // Moving any other ball, as practice allows, spoils the rack.
        self.opening &= ball == self.cue_ball();
        Ok(())
    }

    /// What the shooter may decide now. Unless [`Position::must_choose`], a stroke declines them all.
    pub fn choices(&self, table: &Table) -> &'static [Choice] {
        match (self.outcome, self.question) {
            (Some(_), _) => &[],
            (_, Some(question)) => question.choices(),
            _ => self.game.referee().offers(self, table),
        }
    }

    /// No stroke may be played until one of the choices is made.
    pub fn must_choose(&self) -> bool {
        self.question.is_some()
    }

    pub fn choose(&mut self, table: &Table, choice: Choice) -> Result<(), Refusal> {
        if !self.choices(table).contains(&choice) {
            return Err(Refusal::NotOffered(choice));
        }
        self.game.referee().choose(self, table, choice);
        self.question = None;
        Ok(())
    }

    /// Puts the shooter's ball in hand, leaving it where it is if it may stay there.
    pub(crate) fn give_in_hand(&mut self, table: &Table, hand: Hand) {
        let (ball, area) = (self.cue_ball(), hand.area(table));
        self.in_hand = Some(hand);
        if !self.layout.get(ball).is_some_and(|spot| area.contains(spot)) {
            let wanted = if hand == Hand::FootHalf { spots::foot_spot(table) } else { spots::head_spot(table) };
            spots::put_near(table, &mut self.layout, ball, wanted, &area);
        }
    }
}
