//! A referee for each game: a position and a shot in, a ruling out.
//!
//! A [`Position`] is a plain value that holds all that a referee knows, so copying one is a save, an undo point or
//! a branch of a search. Callers never ask which game it is of.

mod calls;
mod drills;
mod game;
mod games;
mod position;
mod queries;
mod race;
mod ruling;
mod shot;
mod spots;
mod terms;

pub use drills::{Attempt, Drill, Zone};
pub use game::{About, Game, HouseRule, Length, Options, Scoring, Unit, UnknownGame};
pub use position::{Position, Refusal, SetupError};
pub use race::Race;
use ruling::the;
pub use ruling::{Foul, Ruling, Sequel, Verdict};
pub use shot::{Paths, Shot};
pub use terms::{Area, Call, Choice, Group, Hand, Names, Outcome, Seat};
