//! The computer as an opponent and as an adviser.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ferrule_physics::{Spot, Stroke, Table};
use ferrule_rules::{Call, Choice, Position};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use crate::budget::{Budget, lots};
use crate::ideas::Idea;
use crate::level::Style;
use crate::mind::{Mind, Purpose, Workshop};
use crate::{Level, Noise, Random, stream};

/// The fewest simulated shots that any decision gets.
const LEAST_BUDGET: usize = 12;
/// Balls that are this close (m) count as packed.
const PACKED: f64 = 0.001;
/// The most fresh attempts behind a stated chance: its standard error is then at most 1.6 points.
const MOST_ATTEMPTS: usize = 1_000;
/// Shots that two cores simulate in a second, with some to spare. A slower machine simulates fewer.
const SHOTS_A_SECOND: f64 = 70_000.0;
/// On about one stroke in this many, a player's error is doubled, as a person's is when attention slips.
const LAPSE_EVERY: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// Make this choice, and ask again.
    Choose(Choice),
    Shoot(Plan),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// Where to set the ball down first, if it is in hand.
    pub place: Option<Spot>,
    pub call: Call,
    /// The stroke that is meant. Like `executed`, it clears the rails and the other balls.
    pub intended: Stroke,
    /// The same with the player's error; an adviser makes none.
    pub executed: Stroke,
    /// Of scoring without a foul, from 0 to 1.
    pub chance: f64,
    /// Whether the stroke is meant to score. If not, it is a safety, a push out or an escape.
    pub scores: bool,
}

/// An opponent. The same seed and the same positions give the same decisions.
pub struct Player {
    style: Style,
    random: Random,
    workshop: Option<Workshop>,
}

impl Player {
    /// `effort` scales how many shots the level simulates; 1 is what it uses in a match.
    pub fn new(level: Level, effort: f64, seed: u64) -> Self {
        let style = level.style();
        let budget = ((style.budget as f64 * effort) as usize).max(LEAST_BUDGET);
        Self { style: Style { budget, ..style }, random: stream(seed, 0), workshop: None }
    }

    /// `None` if `cancel` is set before it is done, or if there is nothing to play.
    pub fn decide(&mut self, table: &Arc<Table>, position: &Position, cancel: &AtomicBool) -> Option<Decision> {
        let mind = Mind::new(Workshop::for_table(&mut self.workshop, table), self.style, purpose(position), cancel);
        let random = &mut stream(self.random.next_u64(), 0);
        let mut plan = match mind.decide(position, random)? {
            Decision::Shoot(plan) => plan,
            choice => return Some(choice),
        };
        let mut noise = self.style.noise;
        if random.random_ratio(1, LAPSE_EVERY) {
            (noise.aim, noise.speed_share) = (2.0 * noise.aim, 2.0 * noise.speed_share);
        }
        let layout = plan.place.map_or(*position.layout(), |spot| position.layout().with(plan.intended.ball, spot));
        plan.executed = mind.raised(&layout, noise.play(table, &plan.intended, random));
        Some(Decision::Shoot(plan))
    }
}

/// What a good player would do here, with its chance under [`Noise::TOURNAMENT`].
pub fn hint(table: &Arc<Table>, position: &Position, seed: u64, cancel: &AtomicBool) -> Option<Decision> {
    let style = Adviser::style(Level::BEST.style().budget / 2);
    let mut workshop = None;
    let mind = Mind::new(Workshop::for_table(&mut workshop, table), style, purpose(position), cancel);
    mind.decide(position, &mut stream(seed, 0))
}

/// Finds strokes that score and carry on, for a player with [`Noise::TOURNAMENT`]. It never plays safe.
#[derive(Default)]
pub struct Adviser {
    workshop: Option<Workshop>,
}

impl Adviser {
    /// How many shots it simulates when it is given this long.
    pub fn shots_in(time: Duration) -> usize {
        (time.as_secs_f64() * SHOTS_A_SECOND) as usize
    }

    /// Simulates this many `shots`, or fewer if it could not otherwise keep to the time `limit`.
    /// `None` if there is no ball to hit.
    pub fn suggest(
        &mut self,
        table: &Arc<Table>,
        position: &Position,
        shots: usize,
        limit: Option<Duration>,
        seed: u64,
    ) -> Option<Plan> {
        let start = Instant::now();
        let (style, never) = (Self::style(shots.max(LEAST_BUDGET)), AtomicBool::new(false));
        let mind = Mind::new(Workshop::for_table(&mut self.workshop, table), style, Purpose::Run, &never);
        mind.plan(position, limit.map(|limit| limit.saturating_sub(start.elapsed())), &mut stream(seed, 0))
    }

    fn style(budget: usize) -> Style {
        Style { noise: Noise::TOURNAMENT, budget, on_chance: 0.2, ..Level::BEST.style() }
    }
}

fn purpose(position: &Position) -> Purpose {
    if position.is_free() { Purpose::Run } else { Purpose::Win }
}

impl Mind<'_> {
    fn decide(&self, position: &Position, random: &mut Random) -> Option<Decision> {
        let standing = |position: &Position| self.standing_of(position.shooter(), position);
        let options = self.after_choices(position);
        let options = options.map(|(choice, chosen)| (choice, self.standing_of(position.shooter(), &chosen)));
        let best = options.reduce(|best, next| if next.1 > best.1 { next } else { best });
        // A choice that may be passed over must gain something, or two of them could follow each other for ever.
        let forced = position.must_choose() || position.targets().is_empty();
        match best.filter(|&(_, chosen)| forced || chosen > standing(position) + 0.01) {
            Some((choice, _)) => Some(Decision::Choose(choice)),
            None => self.plan(position, None, random).map(Decision::Shoot),
        }
    }

    fn plan(&self, position: &Position, limit: Option<Duration>, random: &mut Random) -> Option<Plan> {
        if position.strikable().is_empty() {
            return None;
        }
        let shots = self.style.budget / self.cost_of_a_shot(position);
        let attempts = ((shots as f64 * self.style.on_chance) as usize).min(MOST_ATTEMPTS);
        let (start, searching) = (Instant::now(), 1.0 - attempts as f64 / shots.max(1) as f64);
        let ideas =
            self.search(position, &mut Budget::new(shots - attempts, limit.map(|all| all.mul_f64(searching))), random);
        let rest = Budget::new(attempts, limit.map(|all| all.saturating_sub(start.elapsed())));
        let idea = ideas.first()?;
        let aim = libm::remainder(idea.stroke.aim, std::f64::consts::TAU);
        let stroke = self.raised(idea.position.layout(), Stroke { aim, ..idea.stroke });
        let chance = self.chance(idea, &stroke, rest, random);
        let place = position.in_hand().and(idea.position.layout().get(stroke.ball));
        let scores = idea.scores || self.is_break(position);
        (!self.is_cancelled()).then_some(Plan {
            place,
            call: idea.call,
            intended: stroke,
            executed: stroke,
            chance,
            scores,
        })
    }

    /// How many ordinary shots one here counts as. Balls that all but touch are solved as a group, which is slow:
    /// the thirty pairs of a rack make a break cost about a hundred shots.
    fn cost_of_a_shot(&self, position: &Position) -> usize {
        let (balls, close) = (position.layout().iter(), 2.0 * self.table.ball_radius() + PACKED);
        let behind = |(index, (_, at)): (usize, (_, Spot))| {
            balls.clone().take(index).filter(|(_, other)| (other - at).norm() < close).count()
        };
        1 + balls.clone().enumerate().map(behind).sum::<usize>().pow(2) / 9
    }

    /// The best of many noisy estimates is too high, so the chance comes from fresh attempts.
    fn chance(&self, idea: &Idea, stroke: &Stroke, mut budget: Budget, random: &mut Random) -> f64 {
        let seed = random.next_u64();
        let scores = |&attempt: &usize| {
            let played = self.style.noise.play(self.table, stroke, &mut stream(seed, attempt));
            !self.is_cancelled() && self.play(&self.as_seen(&idea.position, attempt), idea.call, &played).0.scored()
        };
        let (mut attempts, mut scored) = (0, 0);
        for lot in lots(1.0) {
            let more = budget.take(lot).max(usize::from(attempts == 0));
            scored += (attempts..attempts + more).into_par_iter().filter(scores).count();
            attempts += more;
        }
        scored as f64 / attempts as f64
    }
}
