//! What a shooter may call, and what an aim plainly means.

use ferrule_physics::{Ball, Layout, Pocket, Spot, Stroke, Table};

use crate::position::Position;
use crate::terms::Call;

/// A ball that meets a cushion this near a pocket's mouth, in mouth widths, was meant for it and is not a bank.
const NEAR_THE_MOUTH: f64 = 2.0;
/// Combinations and banks are followed for this many contacts.
const CONTACTS: usize = 3;

impl Position {
    /// The call that goes with an aim, in radians. It is geometry only, and says nothing of whether the shot is good.
    pub fn obvious_call(&self, table: &Table, aim: f64) -> Call {
        self.calls(table, aim)[0]
    }

    /// Every call that is open to the shooter, the obvious one for `aim` first. One call alone means no choice.
    pub fn calls(&self, table: &Table, aim: f64) -> Vec<Call> {
        let referee = self.game.referee();
        let (callable, others) = (referee.callable(self) & self.layout.balls(), referee.other_calls(self));
        let Some(fallback) = callable.iter().next() else { return others.to_vec() };
        let chain = follow(table, &self.layout, self.cue_ball(), aim);
        let meant = chain.iter().rev().find(|run| callable.contains(run.ball));
        let calls_for = |ball: Ball| {
            let from = self.layout.get(ball).unwrap_or_default();
            let end = meant.filter(|run| run.ball == ball).map_or(from, |run| run.end);
            let distance = |pocket: &Pocket| (table.holes()[pocket.index()].mouth - end).norm();
            let mut pockets = Pocket::ALL;
            pockets.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            pockets.map(|pocket| Call::Pot { ball, pocket })
        };
        let first = meant.map_or(fallback, |run| run.ball);
        let (mut calls, rest) = (calls_for(first).to_vec(), callable.without(first).iter().flat_map(calls_for));
        // Where a call is optional, aiming at some other ball means no call.
        let at = if meant.is_none() && others.contains(&Call::Nothing) { 0 } else { calls.len() };
        calls.splice(at..at, others.iter().copied());
        calls.extend(rest);
        calls
    }

    /// The call to make for potting `ball` in `pocket`: that, or nothing where the rules ask for none.
    pub fn call_for(&self, ball: Ball, pocket: Pocket) -> Call {
        if self.game.referee().callable(self).contains(ball) { Call::Pot { ball, pocket } } else { Call::Nothing }
    }

    /// The calls that name no ball: a safety, a push out, or none at all.
    pub fn other_calls(&self) -> &'static [Call] {
        self.game.referee().other_calls(self)
    }
}

/// A ball that the shot sets moving, and where its line meets the edge of the table.
struct Run {
    ball: Ball,
    end: Spot,
}

/// Follows an aim from ball to ball by the ghost-ball rule, with cushions as mirrors.
fn follow(table: &Table, layout: &Layout, cue_ball: Ball, aim: f64) -> Vec<Run> {
    let Some(mut from) = layout.get(cue_ball) else { return Vec::new() };
    let (mut ball, mut heading, mut rest) = (cue_ball, Stroke::new(0.0, aim).axes()[0].xy(), *layout);
    let mut runs: Vec<Run> = Vec::new();
    let mut cushions = 0;
    rest.remove(ball);
    while runs.len() <= CONTACTS && cushions < 2 {
        let to_edge = table.reach().zip_zip_map(&from, &heading, |reach, at, way| (reach.copysign(way) - at) / way);
        let axis = usize::from(to_edge.y.abs() < to_edge.x.abs());
        let end = from + heading * to_edge[axis].max(0.0);
        if let Some(run) = runs.last_mut() {
            run.end = end;
        }
        let hits = rest.iter().filter_map(|(other, at)| Some((ghost(table, from, heading, at)?, other, at)));
        if let Some((distance, other, at)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
            (heading, from, ball) = ((at - from - heading * distance).normalize(), at, other);
            rest.remove(ball);
            runs.push(Run { ball, end: at });
            cushions = 0;
        } else if table.holes().iter().any(|hole| (hole.mouth - end).norm() < NEAR_THE_MOUTH * hole.mouth_width) {
            break;
        } else {
            (from, heading[axis]) = (end, -heading[axis]);
            cushions += 1;
        }
    }
    runs
}

/// How far a ball goes from `from` along `heading` before it meets one that lies `at`.
fn ghost(table: &Table, from: Spot, heading: Spot, at: Spot) -> Option<f64> {
    let (along, across) = ((at - from).dot(&heading), (at - from).perp(&heading));
    let inside = (2.0 * table.ball_radius()).powi(2) - across * across;
    (along > 0.0 && inside > 0.0).then(|| along - inside.sqrt())
}
