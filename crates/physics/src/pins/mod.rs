//! The five pins, which follow the balls and never push back.

use nalgebra::Isometry3;

use crate::ball::bits;
use crate::solver::Solver;
use crate::{Event, EventKind, Pin, Table};

/// How a [`Simulation`](crate::Simulation) follows pins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum PinMode {
    /// As rigid bodies, which topple, slide and fell one another.
    #[default]
    Bodies,
    /// A pin is down once a ball touches it. This costs next to nothing, for ranking shots in a search.
    Touches,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct PinSet {
    mode: PinMode,
    /// Masks of pins.
    present: u32,
    down: u32,
    /// How many of the solver's events have been read.
    read: usize,
}

impl PinSet {
    pub fn set_mode(&mut self, mode: PinMode) {
        self.mode = mode;
    }

    pub fn stand(&mut self, solver: &Solver) {
        (self.present, self.down, self.read) = (solver.untouched, 0, 0);
    }

    pub fn follow(&mut self, solver: &mut Solver, _until: f64) {
        if self.present == solver.untouched {
            return;
        }
        while let Some(&event) = solver.events.get(self.read) {
            self.read += 1;
            if let EventKind::PinTouch { pin, ball } = event.kind {
                self.down |= 1 << pin.index();
                solver.events.push(Event { kind: EventKind::Pin { pin, ball, via: None }, ..event });
            }
        }
    }

    pub fn end(&self) -> f64 {
        0.0
    }

    pub fn down(&self) -> impl Iterator<Item = Pin> {
        bits(self.down).map(|index| Pin::ALL[index])
    }

    pub fn pose(&self, table: &Table, pin: Pin) -> Option<Isometry3<f64>> {
        let spot = table.pins().filter(|_| self.present >> pin.index() & 1 != 0)?.spot(pin);
        Some(Isometry3::translation(spot.x, spot.y, 0.0))
    }
}
