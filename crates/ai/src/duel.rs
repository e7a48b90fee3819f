//! A whole game between two computer players.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ferrule_physics::{Simulation, Table};
use ferrule_rules::{Game, Options, Outcome, Position, Refusal, Seat};
use rand::Rng;

use crate::{Decision, Level, Player, stream};

/// Two beginners need a few thousand shots for a game of three-cushion. No game comes near this many decisions.
const MOST_DECISIONS: usize = 200_000;

#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub outcome: Outcome,
    /// By seat.
    pub shots: [u32; 2],
    pub thinking: [Duration; 2],
    pub longest_thought: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum Stuck {
    #[error("the computer found nothing to play")]
    NoShot,
    #[error("the referee refused the computer's move: {0}")]
    Refused(#[from] Refusal),
    #[error("the game had not ended after {MOST_DECISIONS} moves")]
    Endless,
}

impl Duel {
    /// Game `number` of a series, by the usual rules on the usual table. The seats take turns to start.
    pub fn between(game: Game, levels: [Level; 2], effort: f64, seed: u64, number: u32) -> Result<Self, Stuck> {
        let random = &mut stream(seed, number as usize);
        let table = Table::named(game.about().table).expect("every game's table is built in");
        let starter = Seat::BOTH[number as usize % 2];
        let position = Position::rack(game, Options::default(), &table, starter, random.next_u64());
        let players = levels.map(|level| Player::new(level, effort, random.next_u64()));
        Self::play(&table, position.expect("every game suits its own table"), players)
    }
    /// Plays a rack, or a game of points, from `position` to its end.
    pub fn play(table: &Arc<Table>, mut position: Position, mut players: [Player; 2]) -> Result<Self, Stuck> {
        let mut simulation = Simulation::new(Arc::clone(table));
        let (mut shots, mut thinking, mut longest_thought) = ([0; 2], [Duration::ZERO; 2], Duration::ZERO);
        for _ in 0..MOST_DECISIONS {
            if let Some(outcome) = position.outcome() {
                return Ok(Self { outcome, shots, thinking, longest_thought });
            }
            let (seat, start) = (position.shooter(), Instant::now());
            let decision = players[seat].decide(table, &position, &AtomicBool::new(false)).ok_or(Stuck::NoShot)?;
            thinking[seat] += start.elapsed();
            longest_thought = longest_thought.max(start.elapsed());
            match decision {
                Decision::Choose(choice) => position.choose(table, choice)?,
                Decision::Shoot(plan) => {
                    if let Some(spot) = plan.place {
                        position.place(table, plan.executed.ball, spot)?;
                    }
                    simulation.play(position.layout(), &plan.executed);
                    position.judge(table, plan.call, &simulation);
                    shots[seat] += 1;
                }
            }
        }
        Err(Stuck::Endless)
    }
}
