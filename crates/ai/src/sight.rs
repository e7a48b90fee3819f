//! Straight lines across a table: what is in the way, and where a cushion mirrors them.

use ferrule_physics::{Ball, BallSet, Layout, Spot, Table};

/// A path must miss a ball by this much (m) to count as clear.
const CLEARANCE: f64 = 0.001;

/// The balls of a layout, laid out for many quick questions.
pub(crate) struct Sight<'a> {
    pub table: &'a Table,
    pub balls: BallSet,
    x: [f64; Ball::COUNT],
    y: [f64; Ball::COUNT],
}

/// A cushion as a mirror for a ball's centre: an axis, and the coordinate on it.
#[derive(Clone, Copy)]
pub(crate) struct Mirror(usize, f64);

/// The way from one spot to another, straight or off one cushion.
pub(crate) struct Way {
    pub leaving: Spot,
    pub arriving: Spot,
    pub length: f64,
}

impl<'a> Sight<'a> {
    pub fn new(table: &'a Table, layout: &Layout) -> Self {
        let (mut x, mut y) = ([0.0; Ball::COUNT], [0.0; Ball::COUNT]);
        for (ball, spot) in layout.iter() {
            (x[ball.index()], y[ball.index()]) = (spot.x, spot.y);
        }
        Self { table, balls: layout.balls(), x, y }
    }

    pub fn at(&self, ball: Ball) -> Spot {
        Spot::new(self.x[ball.index()], self.y[ball.index()])
    }

    pub fn diameter(&self) -> f64 {
        2.0 * self.table.ball_radius()
    }

    /// Those of `among` that a ball would meet going from `from` to `to`.
    pub fn blockers(&self, from: Spot, to: Spot, among: BallSet) -> impl Iterator<Item = Ball> {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (per_length_squared, reach) = (1.0 / (dx * dx + dy * dy), self.diameter() + CLEARANCE);
        (among & self.balls).iter().filter(move |ball| {
            let (x, y) = (self.x[ball.index()] - from.x, self.y[ball.index()] - from.y);
            let along = ((x * dx + y * dy) * per_length_squared).min(1.0);
            let (x, y) = (x - along * dx, y - along * dy);
            along > 0.0 && x * x + y * y < reach * reach
        })
    }

    pub fn is_clear(&self, from: Spot, to: Spot, among: BallSet) -> bool {
        self.blockers(from, to, among).next().is_none()
    }

    /// Whether a ball from `from` can hit the middle or either half of `ball`.
    pub fn sees(&self, from: Spot, ball: Ball, among: BallSet) -> bool {
        let at = self.at(ball);
        let toward = (at - from).normalize() * self.diameter();
        [(1.0, 0.0), (0.6, 0.8), (0.6, -0.8)].iter().any(|&(back, aside)| {
            self.is_clear(from, at - toward * back + left_of(toward) * aside, among.without(ball))
        })
    }

    pub fn mirrors(&self) -> [Mirror; 4] {
        let reach = self.table.reach();
        [Mirror(0, -reach.x), Mirror(0, reach.x), Mirror(1, -reach.y), Mirror(1, reach.y)]
    }

    /// `None` if one of `among` is in the way, or the cushion has a pocket where the ball would meet it.
    pub fn way(&self, from: Spot, to: Spot, off: Option<Mirror>, among: BallSet) -> Option<Way> {
        let line = off.map_or(to, |mirror| mirror.reflect(to)) - from;
        let length = line.norm();
        let leaving = line / length;
        let Some(Mirror(axis, place)) = off else {
            return self.is_clear(from, to, among).then_some(Way { leaving, arriving: leaving, length });
        };
        let share = (place - from[axis]) / line[axis];
        let bounce = from + line * share;
        let on_cushion = self.table.holes().iter().all(|hole| (hole.mouth - bounce).norm() > 0.7 * hole.mouth_width);
        let clear = || self.is_clear(from, bounce, among) && self.is_clear(bounce, to, among);
        ((0.01..0.99).contains(&share) && on_cushion && clear()).then(|| Way {
            leaving,
            arriving: (to - bounce).normalize(),
            length,
        })
    }
}

impl Mirror {
    pub fn reflect(self, mut spot: Spot) -> Spot {
        spot[self.0] = 2.0 * self.1 - spot[self.0];
        spot
    }
}

/// `direction`, turned a quarter anticlockwise.
pub(crate) fn left_of(direction: Spot) -> Spot {
    Spot::new(-direction.y, direction.x)
}

pub(crate) fn heading(direction: Spot) -> f64 {
    libm::atan2(direction.y, direction.x)
}

pub(crate) fn turned(direction: Spot, angle: f64) -> Spot {
    let (sin, cos) = libm::sincos(angle);
    direction * cos + left_of(direction) * sin
}
