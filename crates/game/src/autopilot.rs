//! Gives the simulated hand its shots, so that it can play every human seat.

use std::sync::Arc;
use std::time::Duration;

use ferrule_ai::{Decision, Level};
use ferrule_haptics::{Controls, CueState, Mode};

use crate::director::{Activity, Command, Director, Snapshot};
use crate::sim_hand::{Plan, SimHand};
use crate::thinker::Thought;

/// It must strike within five seconds, lining up included, on a busy machine.
const EFFORT: f64 = 0.02;
/// Before a rematch, and before a second try at a plan that came to nothing.
const PATIENCE: Duration = Duration::from_secs(3);
/// A hand that a fault or a key has put out of its stride begins again after this long.
const LONGEST_TRY: Duration = Duration::from_secs(8);

pub(crate) struct Autopilot {
    hand: SimHand,
    /// The turn that the thought, or the hand's plan, is for.
    turn: u64,
    thought: Option<Thought<Option<Decision>>>,
    /// When the hand got its plan, or the turn began.
    since: Duration,
}

impl Autopilot {
    pub fn new(hand: SimHand) -> Self {
        Self { hand, turn: 0, thought: None, since: Duration::ZERO }
    }

    /// Returns the mode that the hand needs.
    pub fn step(&mut self, director: &mut Director, table: &Snapshot, cue: &CueState) -> Option<Mode> {
        let is_new = std::mem::replace(&mut self.turn, table.turn) != table.turn;
        if is_new || self.thought.is_some() || table.rate == 0.0 {
            self.since = table.taken;
        }
        let has_waited = table.taken - self.since > if self.hand.is_idle() { PATIENCE } else { LONGEST_TRY };
        match table.activity {
            Activity::Waiting if is_new || has_waited => {
                self.thought = Some(director.think(Level::BEST, EFFORT));
            }
            Activity::Waiting => self.follow_decision(director),
            Activity::Over if has_waited => {
                if let Ok(contest) = table.contest.rematch() {
                    director.obey(Command::Start { contest: Arc::new(contest), resumed: None });
                }
            }
            _ => self.thought = None,
        }
        self.hand.step(cue, &Controls::default())
    }

    fn follow_decision(&mut self, director: &mut Director) {
        let Some(decision) = self.thought.as_ref().and_then(Thought::take) else { return };
        self.thought = None;
        match decision {
            Some(Decision::Choose(choice)) => director.obey(Command::Choose(choice)),
            Some(Decision::Shoot(plan)) => {
                director.obey(Command::Call(Some(plan.call)));
                self.hand.play(Plan { turn: self.turn, place: plan.place, stroke: Some(plan.intended) });
            }
            None => {}
        }
    }
}
