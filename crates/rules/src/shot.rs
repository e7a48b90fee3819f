//! A finished shot as a referee sees it.

use std::ops::Range;

use ferrule_physics::{Ball, BallSet, Cushion, Event, EventKind, Layout, Pocket, Simulation, Spot, TOUCHING, Table};

/// Events this close together (s) are a tie, which goes to the shooter (WPA 3.2, 3.3).
pub(crate) const TIE: f64 = 1e-6;
/// A ball has left a cushion once it is this far from it (m), so that hugging one is a single contact.
const CLEAR_OF_CUSHION: f64 = 1e-3;

/// Where the balls went between events. Every line that a rule speaks of is straight, so one question serves.
pub trait Paths {
    /// The most that the ball's centre, dotted with `direction`, came to during a span of the shot's clock.
    fn farthest(&self, ball: Ball, direction: Spot, during: Range<f64>) -> f64;
}

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    /// In order of time, but for fallen pins.
    pub events: &'a [Event],
    /// The balls at rest, without those that were potted or left the table.
    pub after: Layout,
    pub paths: &'a dyn Paths,
}

impl Paths for Simulation {
    fn farthest(&self, ball: Ball, direction: Spot, during: Range<f64>) -> f64 {
        let mut most = f64::NEG_INFINITY;
        for leg in self.path(ball) {
            let (from, to) = (leg.start.max(during.start), leg.end.min(during.end).min(self.time()));
            if from <= to {
                let braking = -leg.acceleration.xy().dot(&direction);
                let turn = if braking > 0.0 { leg.start + leg.velocity.xy().dot(&direction) / braking } else { from };
                let reach = [from, turn.clamp(from, to), to].map(|time| leg.position_at(time).xy().dot(&direction));
                most = reach.into_iter().fold(most, f64::max);
            }
        }
        most
    }
}

impl<'a> From<&'a Simulation> for Shot<'a> {
    fn from(simulation: &'a Simulation) -> Self {
        Self { events: simulation.events(), after: simulation.layout(), paths: simulation }
    }
}

impl Shot<'_> {
    /// Each ball that `ball` met, and when.
    pub fn contacts(&self, ball: Ball) -> impl Iterator<Item = (f64, Ball)> + Clone + '_ {
        self.events.iter().filter_map(move |event| match event.kind {
            EventKind::Ball { ball: one, other } if one == ball => Some((event.time, other)),
            EventKind::Ball { ball: one, other } if other == ball => Some((event.time, one)),
            _ => None,
        })
    }

    /// When `ball` first met `other`.
    pub fn meeting(&self, ball: Ball, other: Ball) -> Option<f64> {
        self.contacts(ball).find(|&(_, met)| met == other).map(|(time, _)| time)
    }

    /// The first ball that `ball` met, and when. Of several at once, it is one of `preferred` if there is one.
    pub fn first_contact(&self, ball: Ball, preferred: BallSet) -> Option<(f64, Ball)> {
        let first = self.contacts(ball).next()?;
        let mut tied = self.contacts(ball).take_while(|&(time, _)| time <= first.0 + TIE);
        Some(tied.find(|&(_, other)| preferred.contains(other)).unwrap_or(first))
    }

    /// Each cushion contact: when, which ball, which cushion, and whether on a jaw.
    pub fn cushions(&self) -> impl Iterator<Item = (f64, Ball, Cushion, bool)> + '_ {
        self.events.iter().filter_map(|event| match event.kind {
            EventKind::Cushion { ball, cushion, jaw } => Some((event.time, ball, cushion, jaw)),
            _ => None,
        })
    }

    /// The cushion contacts of `ball` during a span. The same cushion counts again only once the ball has left it.
    pub fn cushion_count(&self, table: &Table, ball: Ball, during: Range<f64>) -> usize {
        let mut last_met = [None; Cushion::ALL.len()];
        let own = self.cushions().filter(|&(time, other, ..)| other == ball && during.contains(&time));
        own.filter(|&(time, _, cushion, _)| {
            last_met[cushion.index()].replace(time).is_none_or(|last| self.left(table, ball, cushion, last..time))
        })
        .count()
    }

    /// Whether `ball` got clear of `cushion` during a span.
    pub(crate) fn left(&self, table: &Table, ball: Ball, cushion: Cushion, during: Range<f64>) -> bool {
        let (inward, touching) = cushion_line(table, cushion);
        self.paths.farthest(ball, inward, during) >= touching + CLEAR_OF_CUSHION
    }

    pub fn pots(&self) -> impl Iterator<Item = (Ball, Pocket)> + '_ {
        self.events.iter().filter_map(|event| match event.kind {
            EventKind::Pocket { ball, pocket } => Some((ball, pocket)),
            _ => None,
        })
    }

    pub fn potted(&self) -> BallSet {
        self.pots().map(|(ball, _)| ball).collect()
    }

    /// The balls that left the table.
    pub fn off(&self) -> BallSet {
        let off = |event: &Event| if let EventKind::OffTable { ball } = event.kind { Some(ball) } else { None };
        self.events.iter().filter_map(off).collect()
    }

    /// The ball that the cue struck first.
    pub fn struck(&self) -> Option<Ball> {
        self.events.iter().find_map(|event| if let EventKind::Strike { ball } = event.kind { Some(ball) } else { None })
    }

    /// Whether the first thing that `ball` did was to run into a ball or cushion that it lay frozen to.
    pub(crate) fn played_into_frozen(&self, table: &Table, before: &Layout, ball: Ball, cushions_too: bool) -> bool {
        /// A ball that was played away from something cannot curve back to it sooner than this (s).
        const AT_ONCE: f64 = 0.01;
        let start = self.events.iter().find(|event| matches!(event.kind, EventKind::Strike { .. }));
        let soon = start.map_or(0.0, |strike| strike.time) + AT_ONCE;
        let frozen = touching_balls(table, before, ball);
        self.contacts(ball).any(|(time, other)| time < soon && frozen.contains(other))
            || cushions_too
                && self.cushions().any(|(time, other, cushion, _)| {
                    time < soon && other == ball && touches_cushion(table, before, ball, cushion)
                })
    }
}

/// The direction from a cushion into the table, and the centre of a ball that touches it, dotted with that.
fn cushion_line(table: &Table, cushion: Cushion) -> (Spot, f64) {
    let reach = table.reach();
    match cushion {
        Cushion::Head => (Spot::x(), -reach.x),
        Cushion::Foot => (-Spot::x(), -reach.x),
        Cushion::Left => (-Spot::y(), -reach.y),
        Cushion::Right => (Spot::y(), -reach.y),
    }
}

pub(crate) fn touches_cushion(table: &Table, layout: &Layout, ball: Ball, cushion: Cushion) -> bool {
    let (inward, touching) = cushion_line(table, cushion);
    layout.get(ball).is_some_and(|spot| spot.dot(&inward) <= touching + TOUCHING)
}

/// The balls that are frozen to `ball`.
pub(crate) fn touching_balls(table: &Table, layout: &Layout, ball: Ball) -> BallSet {
    let Some(spot) = layout.get(ball) else { return BallSet::EMPTY };
    let within = 2.0 * table.ball_radius() + TOUCHING;
    let near = layout.iter().filter(|&(other, at)| other != ball && (at - spot).norm() <= within);
    near.map(|(other, _)| other).collect()
}
