//! A quick estimate of the chance of clearing the table from where the balls lie.

use ferrule_physics::{Ball, BallSet, Spot};
use ferrule_rules::Position;

use super::routes::Need;
use crate::mind::Mind;
use crate::sight::{Sight, left_of};

/// With no direct pot, a bank, a kick or a combination still has about this chance.
const OUTSIDE_CHANCE: f64 = 0.15;
/// How far from a later ball the cue ball can expect to be left, m.
const USUAL_LEAVE: f64 = 0.36;
/// The cosines and sines of the cuts from which a later ball might be played.
const APPROACHES: [(f64, f64); 3] = [(1.0, 0.0), (0.85, 0.527), (0.85, -0.527)];

#[derive(Clone, Copy, Default)]
pub(crate) struct Prospects {
    /// Of the easiest next pot.
    pub pot: f64,
    pub run_out: f64,
}

impl Mind<'_> {
    /// The next pot, times the chance that each later ball gives in its turn. Taking a hard ball early, or knocking
    /// one out of a cluster, raises it, and that is what makes the search plan a whole run.
    pub fn prospects(&self, position: &Position) -> Prospects {
        let sight = Sight::new(self.table, position.layout());
        let (cue_ball, targets) = (position.cue_ball(), position.direct_targets(self.table));
        let others = sight.balls.without(cue_ball);
        let mut best = Prospects::default();
        for clearance in position.clearances(position.shooter()) {
            if clearance.is_empty() {
                return Prospects { pot: 1.0, run_out: 1.0 };
            }
            let (mut all_later, mut first, mut second) = (1.0, 0.0_f64, 0.0_f64);
            for ball in clearance.iter() {
                let (mut now, mut pot) = (0.0_f64, 0.0_f64);
                let (mut best_lane, mut next_lane) = (0.0_f64, 0.0_f64);
                for hole in self.table.holes() {
                    let Some(lane) = self.lane(&sight, ball, hole, None, others - clearance) else { continue };
                    let open = sight.is_clear(sight.at(ball), lane.window.middle, clearance.without(ball));
                    // The shooter's own balls are out of the way once potted, but fix the order.
                    let later = self.later(&sight, &lane, others - clearance) * if open { 1.0 } else { 0.9 };
                    (best_lane, next_lane) = (best_lane.max(later), next_lane.max(later.min(best_lane)));
                    if open && targets.contains(ball) {
                        let (chance, ease) = self.now(position, &sight, &lane, clearance.len() > 1);
                        (now, pot) = (now.max(chance * ease), pot.max(chance));
                    }
                }
                // The more shots remain, the likelier that one of them frees a ball with no pocket.
                let freed = 0.2 + 0.045 * clearance.len().min(8) as f64;
                let later = best_lane + (1.0 - best_lane) * (0.35 * next_lane + freed * (1.0 - best_lane)).min(0.8);
                all_later *= later;
                let gain = now / later;
                (first, second) = (first.max(gain), second.max(gain.min(first)));
                best.pot = best.pot.max(pot);
            }
            let start = first.max(OUTSIDE_CHANCE) + 0.1 * second;
            let spare = if clearance.len() == 1 { 1.0 } else { 1.0 / 1.1 };
            best.run_out = best.run_out.max((start * spare * all_later).min(1.0));
        }
        best
    }

    /// The chance of this pot from where the cue ball is, and how well the cue ball could then be moved on.
    fn now(&self, position: &Position, sight: &Sight, lane: &Need, more_to_come: bool) -> (f64, f64) {
        let (cue_ball, at) = (position.cue_ball(), sight.at(lane.ball));
        let among = sight.balls.without(cue_ball).without(lane.ball);
        let from = match position.in_hand() {
            Some(hand) => hand.area(self.table).clamp(at - lane.direction * USUAL_LEAVE / 2.0),
            None => sight.at(cue_ball),
        };
        let Some(need) = lane.passed_to(sight, from, at, None, among) else { return (0.0, 0.0) };
        let chance = self.chance_of(&need, lane) * self.cueing(sight, from, need.direction, among);
        if !more_to_come || position.in_hand().is_some() {
            return (chance, 1.0);
        }
        // A straight pot leaves the cue ball on one line, and a thin one sends it far and fast.
        let cut = need.direction.dot(&lane.direction);
        let (straight, thin) = (((cut - 0.97) / 0.03).max(0.0), ((0.75 - cut) / 0.6).max(0.0));
        (chance, chance.sqrt().sqrt() * (1.0 - 0.05 * straight - 0.2 * thin))
    }

    /// What is left of a pot's chance when a ball or a cushion close behind the cue ball makes the butt go up.
    fn cueing(&self, sight: &Sight, from: Spot, direction: Spot, among: BallSet) -> f64 {
        let behind = from - direction * 2.0 * sight.diameter();
        let under_cue = |ball: Ball| (sight.at(ball) - from).perp(&direction).abs() < 0.65 * sight.diameter();
        match () {
            () if sight.blockers(from, behind, among).any(under_cue) => 0.8,
            () if ((from - direction * sight.diameter()).abs() - self.table.reach()).max() > 0.0 => 0.94,
            () => 1.0,
        }
    }

    /// The chance of potting a ball along `lane` some shots from now. It is less when few places give that pot.
    fn later(&self, sight: &Sight, lane: &Need, among: BallSet) -> f64 {
        let ghost = sight.at(lane.ball) - lane.direction * sight.diameter();
        let mut room = 0;
        let mut fullest = 0.0_f64;
        for (cos, sin) in APPROACHES {
            let from = ghost - (lane.direction * cos + left_of(lane.direction) * sin) * (USUAL_LEAVE / 2.0);
            if (from.abs() - self.table.reach()).max() <= 0.0 && sight.is_clear(from, ghost, among) {
                (room, fullest) = (room + 1, fullest.max(cos));
            }
        }
        if room == 0 {
            return 0.0;
        }
        let need = Need { margin: lane.margin * sight.diameter() * fullest / USUAL_LEAVE, ..*lane };
        self.chance_of(&need, lane) * [0.0, 0.85, 0.95, 0.98][room]
    }
}
