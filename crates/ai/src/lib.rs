//! The computer player and the coach. Both choose by simulating strokes and asking the referee what came of them.
//!
//! All the work runs in the caller's rayon pool, and is counted in simulated shots, so a seed gives the same answer
//! on any machine and any number of threads.

mod budget;
mod coach;
mod drills;
mod duel;
mod ideas;
mod knocks;
mod level;
mod mind;
mod noise;
mod player;
mod pots;
mod search;
mod sight;
mod worth;

pub use coach::review;
pub use drills::{drill_hint, drill_review};
pub use duel::{Duel, Stuck};
pub use level::{Level, UnknownLevel};
pub use noise::Noise;
pub use player::{Adviser, Decision, Plan, Player, hint};

type Random = rand_pcg::Pcg64Mcg;

/// The `index`th of many unrelated streams, so that work can be shared among threads in any order.
fn stream(seed: u64, index: usize) -> Random {
    use rand::{Rng, SeedableRng};
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64().wrapping_add(index as u64))
}
