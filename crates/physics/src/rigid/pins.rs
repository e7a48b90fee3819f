//! The five pins in a shot. A pin is under 1 % of a ball's mass, so pins follow the balls and never push back.

use nalgebra::Isometry3;

use super::skittles::{LONGEST_STEP, Skittles};
use crate::ball::bits;
use crate::solver::Solver;
use crate::{Event, EventKind, Pin, Table};

/// Pins that still stir this long (s) after the last ball stopped are wedged, and are left as they are.
const LONGEST_STIR: f64 = 5.0;

/// How a [`Simulation`](crate::Simulation) follows pins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum PinMode {
    /// As rigid bodies, which topple, slide and fell one another.
    #[default]
    Bodies,
    /// A pin is down once a ball touches it. This costs next to nothing, for ranking shots in a search.
    Touches,
}

#[derive(Default)]
pub(crate) struct PinSet {
    pub mode: PinMode,
    /// Masks of pins.
    present: u32,
    down: u32,
    /// Made when a ball first comes near.
    bodies: Option<Box<Skittles>>,
    /// How far the bodies have been followed: a step behind the balls, so that they know where the balls go next.
    time: f64,
    /// When a pin last moved.
    stirred: f64,
    /// How many of the solver's events have been searched for touches.
    read: usize,
}

impl PinSet {
    pub fn stand(&mut self, solver: &Solver) {
        *self = Self { mode: self.mode, present: solver.untouched, ..Self::default() };
    }

    /// Runs the balls and the pins together up to `until`.
    #[inline]
    pub fn run(&mut self, solver: &mut Solver, until: f64) {
        if self.present != 0 {
            match self.mode {
                PinMode::Bodies => self.follow_bodies(solver, until),
                PinMode::Touches => self.follow_touches(solver, until),
            }
        }
        solver.run(until);
    }

    fn follow_touches(&mut self, solver: &mut Solver, until: f64) {
        solver.run(until);
        while let Some(&event) = solver.events.get(self.read) {
            self.read += 1;
            if let EventKind::PinTouch { pin, ball } = event.kind {
                self.down |= 1 << pin.index();
                solver.events.push(Event { kind: EventKind::Pin { pin, ball, via: None }, ..event });
            }
        }
    }

    /// The steps depend only on the shot's own clock, so ticks of any length give the same result.
    fn follow_bodies(&mut self, solver: &mut Solver, until: f64) {
        while self.time + LONGEST_STEP <= until && self.end(solver).is_infinite() {
            solver.run(self.time + LONGEST_STEP);
            if self.bodies.is_none() && solver.untouched != self.present {
                self.bodies = Some(Box::new(Skittles::new(solver, self.present)));
            }
            let Some(bodies) = &mut self.bodies else {
                self.time += LONGEST_STEP;
                continue;
            };
            self.time += bodies.step(solver, self.time, &mut self.down);
            if solver.is_settled() && self.time > solver.time + LONGEST_STIR {
                bodies.settle(solver, &mut self.down);
            } else if !bodies.is_settled() {
                self.stirred = self.time;
            }
        }
    }

    /// When the pins stopped for good, or infinity if that is not yet known.
    #[inline]
    pub fn end(&self, solver: &Solver) -> f64 {
        let caught_up = || solver.is_settled() && self.time >= solver.time;
        let settled = || self.bodies.as_ref().is_none_or(|bodies| bodies.is_settled());
        if self.present == 0 || self.mode == PinMode::Touches || caught_up() && settled() {
            self.stirred
        } else {
            f64::INFINITY
        }
    }

    pub fn down(&self) -> impl Iterator<Item = Pin> {
        bits(self.down).map(|index| Pin::ALL[index])
    }

    pub fn pose(&self, table: &Table, pin: Pin) -> Option<Isometry3<f64>> {
        let spot = table.pins().filter(|_| self.present >> pin.index() & 1 != 0)?.spot(pin);
        self.bodies.as_ref().map_or(Some(Isometry3::translation(spot.x, spot.y, 0.0)), |bodies| bodies.pose(pin))
    }
}
