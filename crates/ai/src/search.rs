//! Choosing a shot: think of many, race them under the player's own errors, look ahead from the best, and refine.

use ferrule_rules::{Position, Scoring};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use crate::budget::{Budget, lots};
use crate::ideas::Idea;
use crate::mind::{Mind, Purpose};
use crate::pots::Route;
use crate::{Random, stream};

/// A pot costs about this many simulated shots to aim and try once.
const POT_COST: usize = 3;
/// With no pot this likely, safeties and shots that follow no route are considered too.
const SURE_ENOUGH: f64 = 0.7;
/// After this many shots in a row with nothing potted, nobody plays safe, so that every rack ends.
const PATIENCE: u32 = 12;
/// How many ideas come through a race, at most.
const FINALISTS: usize = 8;
/// The leaves that are searched for each finalist, and the fewest shots that make such a search worth anything.
const LEAVES: usize = 6;
const LEAST_FOR_A_LEAVE: usize = 60;
/// Searching a leave gives a noisy figure, so it corrects the quick estimate only by this share.
const TRUST_IN_FORESIGHT: f64 = 0.7;

impl Mind<'_> {
    /// The best few ideas for a position in which a stroke is due, best first.
    pub fn search(&self, position: &Position, budget: &mut Budget, random: &mut Random) -> Vec<Idea> {
        let deep = self.style.looks_ahead
            && !self.is_break(position)
            && budget.total() / 4 >= FINALISTS * LEAVES * LEAST_FOR_A_LEAVE;
        let scale = if deep { 0.75 } else { 1.0 };
        let mut best = self.first_ideas(position, budget, 0.65 * scale, random);
        if deep {
            self.look_ahead(&mut best, budget, 0.25, random);
        }
        for step in [1.0, 0.5] {
            let cost = if self.scoring == Scoring::Pots { POT_COST } else { 1 };
            let parents = &best[..best.len().min(3)];
            let variations = self.think(budget, 0.05 * scale, cost, random, |index, random| {
                self.variation(parents.get(index % parents.len().max(1))?, step, random)
            });
            best.extend(self.race(variations, budget, 0.09 * scale, 3));
            best = self.race(best, budget, 0.035 * scale, 4);
        }
        if best.is_empty() { Vec::from_iter(self.last_resort(position)) } else { best }
    }

    fn first_ideas(&self, position: &Position, budget: &mut Budget, share: f64, random: &mut Random) -> Vec<Idea> {
        let knock = |_, random: &mut Random| self.knock_idea(position, random);
        if self.scoring != Scoring::Pots || self.is_break(position) {
            let thinking = if self.is_break(position) { 0.15 } else { 0.65 };
            let ideas = self.think(budget, share * thinking, 1, random, knock);
            return self.race(ideas, budget, share * (1.0 - thinking), FINALISTS);
        }
        let routes = self.routes(position, random);
        let likeliest = routes.first().map_or(0.0, |route| route.chance);
        let on_pots = if routes.is_empty() { 0.0 } else { share * (0.3 + likeliest).min(1.0) };
        let pot = |index, random: &mut Random| self.pot_idea(position, pick(&routes, index, random)?, random);
        let mut best = Vec::new();
        if on_pots > 0.0 {
            let pots = self.think(budget, on_pots * 0.6, POT_COST, random, pot);
            best = self.race(pots, budget, on_pots * 0.4, FINALISTS);
        }
        if best.first().is_none_or(|idea| idea.chance() < SURE_ENOUGH) {
            let rest = (share - on_pots).max(0.1);
            let mut knocks = self.think(budget, rest * 0.6, 1, random, knock);
            let plays_safe = self.style.knows_tactics && position.barren_shots() < PATIENCE;
            if !(plays_safe && self.purpose == Purpose::Win) && best.iter().any(|idea| idea.scores) {
                knocks.retain(|idea| idea.scores && self.style.knows_tactics);
            }
            best.extend(self.race(knocks, budget, rest * 0.4, FINALISTS / 2));
            rank(&mut best, FINALISTS);
        }
        best
    }

    /// As many ideas as a `share` of the budget pays for, and at least one try.
    fn think(
        &self,
        budget: &mut Budget,
        share: f64,
        cost: usize,
        random: &mut Random,
        idea: impl Fn(usize, &mut Random) -> Option<Idea> + Sync,
    ) -> Vec<Idea> {
        let (seed, mut ideas, mut tried) = (random.next_u64(), Vec::new(), 0);
        for lot in lots(share) {
            let count = (budget.take(lot) / cost).max(usize::from(tried == 0));
            let indices = (tried..tried + count).into_par_iter().filter(|_| !self.is_cancelled());
            ideas.par_extend(indices.filter_map(|index| idea(index, &mut stream(seed, index))));
            tried += count;
            // No race has the trials to sort more than these.
            rank(&mut ideas, 1 + budget.total() / 16);
        }
        ideas
    }

    /// Successive halving: each round gives the ideas that are left more trials, and keeps the best third.
    fn race(&self, mut ideas: Vec<Idea>, budget: &mut Budget, share: f64, finalists: usize) -> Vec<Idea> {
        let rounds = 1 + (ideas.len() / finalists).max(1).ilog(3) as usize;
        for round in 0..rounds {
            let shots = budget.take(share / rounds as f64);
            let field = if round == 0 { ideas.len() } else { ideas.len().div_ceil(3) };
            rank(&mut ideas, field.min(shots / 2).max(finalists.min(shots / 2)).max(1));
            let had: usize = ideas.iter().map(|idea| idea.trials).sum();
            let trials = (had + shots) / ideas.len().max(1) / 2 * 2;
            ideas.par_iter_mut().for_each(|idea| self.try_out(idea, trials));
        }
        rank(&mut ideas, finalists);
        ideas
    }

    /// Searches a few of each idea's leaves, and notes how much better they prove than they looked.
    fn look_ahead(&self, ideas: &mut Vec<Idea>, budget: &mut Budget, share: f64, random: &mut Random) {
        let mut next = *self;
        next.style.looks_ahead = false;
        let mut surprises = vec![Vec::new(); ideas.len()];
        for trial in 0..LEAVES {
            let (shots, seed) = (budget.take(share / LEAVES as f64) / ideas.len().max(1), random.next_u64());
            ideas.par_iter().zip(&mut surprises).for_each(|(idea, surprises)| {
                let (ruling, after) = self.trial(idea, trial);
                if ruling.scored() && after.outcome().is_none() && shots >= LEAST_FOR_A_LEAVE / 2 {
                    let sign = if after.shooter() == ruling.shooter { 1.0 } else { -1.0 };
                    let reply = next.search(&after, &mut Budget::new(shots, None), &mut stream(seed, 0));
                    surprises.extend(
                        reply.first().map(|reply| sign * reply.worth() - self.standing_of(ruling.shooter, &after)),
                    );
                }
            });
        }
        // A search and an estimate differ everywhere by some amount, which says nothing about any one idea.
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len().max(1) as f64;
        let usual = mean(&surprises.concat());
        for (idea, surprises) in ideas.iter_mut().zip(surprises).filter(|(_, surprises)| !surprises.is_empty()) {
            idea.foresight = TRUST_IN_FORESIGHT * idea.chance() * (mean(&surprises) - usual);
        }
        rank(ideas, FINALISTS);
    }
}

/// Keeps the best `count`, best first. A foul on purpose is sometimes the best tactic, but it is poor manners.
fn rank(ideas: &mut Vec<Idea>, count: usize) {
    ideas.sort_by(|a, b| a.fouls.cmp(&b.fouls).then(b.worth().total_cmp(&a.worth())));
    ideas.truncate(count);
}

/// The likeliest route first, and then each in proportion to the cube of its chance.
fn pick<'a>(routes: &'a [Route], index: usize, random: &mut Random) -> Option<&'a Route> {
    let weight = |route: &Route| route.chance * route.chance * route.chance;
    let mut left = if index == 0 { 0.0 } else { random.random::<f64>() * routes.iter().map(weight).sum::<f64>() };
    routes.iter().find(|route| {
        left -= weight(route);
        left <= 0.0
    })
}
