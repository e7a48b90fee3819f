//! A shot, from the balls at rest to the balls at rest again.

use std::sync::Arc;

use nalgebra::Isometry3;

use crate::rigid::{PinMode, PinSet};
use crate::solver::{Exit, Solver};
use crate::{Ball, Event, EventKind, Kinematics, Layout, Motion, Phase, Physics, Pin, Pocket, Stroke, Table, Vector};

/// Where a ball stands in a shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// On the table, neither moving nor spinning.
    Still,
    /// On the table or above it, moving or spinning.
    Moving,
    /// Down this pocket.
    Pocketed(Pocket),
    /// On a rail or beyond it.
    OffTable,
}

/// Plays shots on one table. Keep it and use it again: once warm, it allocates nothing unless a pin falls.
///
/// However the clock is advanced, in small ticks or all at once, the results are the same to the bit.
pub struct Simulation {
    solver: Solver,
    pins: PinSet,
    time: f64,
}

impl Simulation {
    /// An empty table.
    pub fn new(table: Arc<Table>) -> Self {
        Self { solver: Solver::new(table), pins: PinSet::default(), time: 0.0 }
    }

    /// The table that it plays on.
    pub fn table(&self) -> &Arc<Table> {
        &self.solver.table
    }

    /// Sets out the balls, stands the pins on their free spots, and sets the clock to zero.
    ///
    /// The layout should pass [`Table::check`]; one that does not gives meaningless results.
    pub fn start(&mut self, layout: &Layout, physics: Physics) {
        self.time = 0.0;
        self.solver.start(layout, physics);
        self.pins.stand(&self.solver);
    }

    /// Strikes a ball now, whether or not it or others are moving. A ball that is not in play is left alone.
    pub fn strike(&mut self, stroke: &Stroke) {
        let (ball, time, ideal) = (stroke.ball, self.time, self.solver.is_ideal());
        self.solver.disturb(ball, time, |state, table, events| {
            let (velocity, spin) = if ideal {
                let along_aim = Stroke::new(0.0, stroke.aim).axes()[0];
                (along_aim * table.launched(stroke).0.norm(), Vector::zeros())
            } else if state.velocity == Vector::zeros() {
                table.launched(stroke)
            } else {
                let speed = (stroke.speed - state.velocity.dot(&stroke.axes()[0])).max(0.0);
                table.launched(&Stroke { speed, ..*stroke })
            };
            state.velocity += velocity;
            state.spin += spin;
            let event = |kind| Event { time, kind, position: state.position, speed: velocity.norm() };
            events.push(event(EventKind::Strike { ball }));
            if stroke.miscues() && !ideal {
                events.push(event(EventKind::Miscue { ball }));
            }
        });
    }

    /// Sets a ball's velocity (m/s) and spin (rad/s) now.
    pub fn launch(&mut self, ball: Ball, velocity: Vector, spin: Vector) {
        self.solver.disturb(ball, self.time, |state, _, _| (state.velocity, state.spin) = (velocity, spin));
    }

    /// Launches several balls, each with its velocity and spin, with the same result in whatever order they are listed.
    pub fn launch_together(&mut self, balls: &[(Ball, Vector, Vector)]) {
        for slot in 0..self.solver.slots().len() {
            let in_slot = self.solver.slots()[slot].ball;
            if let Some(&(ball, velocity, spin)) = balls.iter().find(|(ball, ..)| *ball == in_slot) {
                self.launch(ball, velocity, spin);
            }
        }
    }

    /// Moves the clock on to `time`, even past the end of the shot.
    pub fn advance_to(&mut self, time: f64) {
        self.time = self.time.max(time);
        self.pins.run(&mut self.solver, self.time);
    }

    /// Moves the clock on until everything is still. Ideal balls may never be: see [`Simulation::gave_up`].
    pub fn finish(&mut self) {
        self.pins.run(&mut self.solver, f64::MAX);
        let end = self.end();
        self.time = self.time.max(if end.is_finite() { end } else { self.solver.time });
    }

    /// A whole shot with real physics: [`Simulation::start`], [`Simulation::strike`] and [`Simulation::finish`].
    pub fn play(&mut self, layout: &Layout, stroke: &Stroke) {
        self.start(layout, Physics::Real);
        self.strike(stroke);
        self.finish();
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// When the last thing stopped, or the present time if something still moves.
    pub fn duration(&self) -> f64 {
        self.end().min(self.time)
    }

    /// Whether every ball and pin has stopped.
    pub fn is_still(&self) -> bool {
        self.end() <= self.time
    }

    /// When the last thing stops, if that is known yet, and otherwise infinity.
    fn end(&self) -> f64 {
        if !self.solver.is_settled() {
            return f64::INFINITY;
        }
        self.solver
            .slots()
            .iter()
            .fold(self.pins.end(&self.solver), |end, slot| if slot.leg.end > end { slot.leg.end } else { end })
    }

    /// Whether the balls were stopped where they stood, after [`EVENT_BUDGET`](crate::EVENT_BUDGET) events.
    pub fn gave_up(&self) -> bool {
        self.solver.gave_up()
    }

    /// What has happened so far. The list only grows, and is in order of time but for [`EventKind::Pin`], which joins
    /// it once the pin is seen to fall.
    pub fn events(&self) -> &[Event] {
        &self.solver.events
    }

    /// `None` for a ball that was not in the layout.
    pub fn state(&self, ball: Ball) -> Option<State> {
        self.solver.slot(ball).map(|slot| match slot.exit {
            Some(Exit::Pocket(pocket)) => State::Pocketed(pocket),
            Some(Exit::Off) => State::OffTable,
            None if slot.leg.phase == Phase::Resting && slot.leg.end <= self.time => State::Still,
            None => State::Moving,
        })
    }

    /// The present leg of a ball that is in play.
    pub fn motion(&self, ball: Ball) -> Option<Motion> {
        self.solver.slot(ball).filter(|slot| slot.exit.is_none()).map(|slot| slot.leg)
    }

    /// A ball at any time up to now. One that has left play stays as it was at that instant.
    pub fn at(&self, ball: Ball, time: f64) -> Option<Kinematics> {
        self.solver.slot(ball).map(|slot| slot.leg_at(time).at(time))
    }

    /// A ball's legs so far, each ending where the next begins.
    pub fn path(&self, ball: Ball) -> impl Iterator<Item = Motion> + '_ {
        self.solver
            .slot(ball)
            .into_iter()
            .flat_map(|slot| slot.past.iter().copied().chain([Motion { end: slot.leg.end.min(self.time), ..slot.leg }]))
    }

    /// Where the balls in play are now.
    pub fn layout(&self) -> Layout {
        let (mut layout, radius) = (Layout::new(), self.table().ball_radius());
        for slot in self.solver.slots().iter().filter(|slot| slot.exit.is_none()) {
            let centre = slot.leg.position_at(self.time);
            if centre.z > radius { layout.raise(slot.ball, centre) } else { layout.set(slot.ball, centre.xy()) }
        }
        layout
    }

    /// Chooses how pins are followed. Call it between shots.
    pub fn set_pin_mode(&mut self, mode: PinMode) {
        self.pins.mode = mode;
    }

    /// The pins that have fallen.
    pub fn pins_down(&self) -> impl Iterator<Item = Pin> + '_ {
        self.pins.down()
    }

    /// Where a pin is, with its origin at the centre of its base and z along it. `None` if the table has no pins, or a
    /// ball covered this one's spot at the start.
    pub fn pin_pose(&self, pin: Pin) -> Option<Isometry3<f64>> {
        self.pins.pose(self.table(), pin)
    }
}
