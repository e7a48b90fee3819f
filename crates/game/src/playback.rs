//! The balls in real time: the exact solver, read off in steps, and Rapier for the balls that have left it.

use std::sync::Arc;

use ferrule_physics::{
    Ball, Event, EventKind, Falls, Kinematics, Layout, Motion, Physics, Pin, Simulation, Stroke, Table, Vector,
};
use nalgebra::{Isometry3, UnitQuaternion};

/// An endless shot is begun afresh this often, s, so that its record does not grow for ever.
const RENEWAL: f64 = 120.0;
/// A fall is shown for this long, s. By then the ball has settled, or is out of sight.
const FALL: f64 = 4.0;
/// A ball that has gone down is not hurried with the rest, as its solver needs short steps.
const LONGEST_FALL_STEP: f64 = 0.04;

pub(crate) struct Playback {
    simulation: Simulation,
    physics: Physics,
    falls: Falls,
    /// Seconds since a ball last left the table.
    since_fall: f64,
    rotations: [UnitQuaternion<f64>; Ball::COUNT],
    /// On the shot's clock. The solver is one step ahead, so that no reader follows a ball through another.
    time: f64,
    events_told: usize,
}

/// Everything on the table at one instant, and enough to carry it on to the next step.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    pub(crate) time: f64,
    pub(crate) motions: [Option<Motion>; Ball::COUNT],
    rotations: [UnitQuaternion<f64>; Ball::COUNT],
    fallen: [Option<Isometry3<f64>>; Ball::COUNT],
    /// By [`Pin::index`].
    pub pins: [Option<Isometry3<f64>>; 5],
}

impl Bodies {
    /// Each ball's centre, and its turn since the rack, `ahead` seconds on.
    pub fn balls(&self, ahead: f64) -> impl Iterator<Item = (Ball, Isometry3<f64>)> + '_ {
        Ball::all().filter_map(move |ball| {
            let in_play = self.motions[ball.index()].map(|motion| {
                let state = motion.at(self.time + ahead);
                Isometry3::from_parts(state.position.into(), turned(self.rotations[ball.index()], state.spin * ahead))
            });
            Some((ball, in_play.or(self.fallen[ball.index()])?))
        })
    }

    /// Each ball in play that is going somewhere.
    pub fn moving(&self) -> impl Iterator<Item = Kinematics> + '_ {
        self.motions.iter().flatten().map(|motion| motion.at(self.time)).filter(|ball| ball.velocity != Vector::zeros())
    }
}

fn turned(rotation: UnitQuaternion<f64>, by: Vector) -> UnitQuaternion<f64> {
    if by == Vector::zeros() {
        return rotation;
    }
    UnitQuaternion::new_normalize((UnitQuaternion::from_scaled_axis(by) * rotation).into_inner())
}

impl Playback {
    pub fn new(table: &Arc<Table>) -> Self {
        Self {
            simulation: Simulation::new(Arc::clone(table)),
            physics: Physics::Real,
            falls: Falls::new(Arc::clone(table)),
            since_fall: FALL,
            rotations: Default::default(),
            time: 0.0,
            events_told: 0,
        }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Puts the balls where `layout` has them. Any that is above the cloth begins to drop.
    pub fn lay_out(&mut self, layout: &Layout, physics: Physics) {
        self.simulation.start(layout, physics);
        (self.physics, self.time, self.events_told) = (physics, 0.0, 0);
        layout.balls().iter().for_each(|ball| self.falls.remove(ball));
    }

    pub fn strike(&mut self, layout: &Layout, stroke: &Stroke, physics: Physics) {
        self.lay_out(layout, physics);
        self.simulation.strike(stroke);
    }

    /// Moves on by `seconds` of the shot's clock. `tell` gets each new event, with how far ahead it lies.
    pub fn advance(&mut self, seconds: f64, mut tell: impl FnMut(f64, &Event)) {
        for ball in Ball::all() {
            if let Some(motion) = self.simulation.motion(ball) {
                let spin = motion.at(self.time + seconds / 2.0).spin;
                self.rotations[ball.index()] = turned(self.rotations[ball.index()], spin * seconds);
            }
        }
        self.time += seconds;
        self.simulation.advance_to(self.time + seconds);
        for event in &self.simulation.events()[self.events_told..] {
            if let EventKind::Pocket { ball, .. } | EventKind::OffTable { ball } = event.kind
                && let Some(state) = self.simulation.at(ball, event.time)
            {
                self.falls.add(ball, state, self.rotations[ball.index()]);
                self.since_fall = 0.0;
            }
            tell(event.time - self.time, event);
        }
        self.events_told = self.simulation.events().len();
        if self.since_fall < FALL && seconds > 0.0 {
            self.since_fall += seconds.min(LONGEST_FALL_STEP);
            self.falls.step(seconds.min(LONGEST_FALL_STEP));
        } else if self.since_fall >= FALL {
            self.falls.clear();
        }
        if self.physics == Physics::Ideal && self.time > RENEWAL {
            self.renew();
        }
    }

    fn renew(&mut self) {
        let now = self.simulation.time();
        let states: Vec<_> =
            Ball::all().filter_map(|ball| Some((ball, self.simulation.motion(ball)?.at(now)))).collect();
        self.lay_out(&self.simulation.layout(), self.physics);
        for (ball, state) in states {
            self.simulation.launch(ball, state.velocity, state.spin);
        }
    }

    /// Whether the balls have stopped, and the last one down has had a moment to drop.
    pub fn is_done(&self) -> bool {
        self.simulation.is_still() && self.since_fall > 0.5
    }

    pub fn bodies(&self) -> Bodies {
        let mut bodies = Bodies { time: self.time, rotations: self.rotations, ..Bodies::default() };
        for ball in Ball::all() {
            bodies.motions[ball.index()] = self.simulation.motion(ball);
            bodies.fallen[ball.index()] = self.falls.pose(ball);
        }
        bodies.pins = Pin::ALL.map(|pin| self.simulation.pin_pose(pin));
        bodies
    }
}
