//! A simulated hand's movements: smooth, and with the push that a practised hand knows they need.

use nalgebra::Vector3;

use super::{Grip, Intent, Mechanics};

/// Friction is pushed against in full from this speed up, m/s.
const SLIDING: f64 = 0.001;

/// A movement of least jerk, from wherever the last one ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Movement {
    pub to: Vector3<f64>,
    /// On arrival.
    pub velocity: Vector3<f64>,
    pub seconds: f64,
    /// Whether the first button is down throughout.
    pub button: bool,
}

impl Movement {
    /// Comes to rest at `to`.
    pub fn reach(to: Vector3<f64>, seconds: f64, button: bool) -> Self {
        Self { to, velocity: Vector3::zeros(), seconds, button }
    }

    /// A stroke straight away from the player, with the button down. It gains `speed` over most of `run_up`, holds it
    /// through the point of contact, and stops.
    pub fn stroke(from: Vector3<f64>, run_up: f64, speed: f64) -> [Self; 3] {
        const GAINING: f64 = 0.7;
        const THROUGH: f64 = 0.003;
        const STOPPING: f64 = 0.02;
        let (at, velocity) = (|distance: f64| from - Vector3::z() * distance, -Vector3::z() * speed);
        let steady = run_up * (1.0 - GAINING) + THROUGH;
        [
            Self { to: at(run_up * GAINING), velocity, seconds: 2.0 * run_up * GAINING / speed, button: true },
            Self { to: at(run_up + THROUGH), velocity, seconds: steady / speed, button: true },
            Self::reach(at(run_up + THROUGH + speed * STOPPING / 2.0), STOPPING, true),
        ]
    }
}

/// Turns movements into what the hand means to do at each instant.
#[derive(Clone, Debug)]
pub struct Hand {
    grip: Grip,
    mechanics: Mechanics,
    last: Movement,
    movement: Movement,
    /// Since the movement began, s.
    age: f64,
}

impl Hand {
    pub fn new(grip: Grip, mechanics: Mechanics, position: Vector3<f64>) -> Self {
        let movement = Movement::reach(position, 0.0, false);
        Self { grip, mechanics, last: movement, movement, age: 0.0 }
    }

    pub fn is_done(&self) -> bool {
        self.age >= self.movement.seconds
    }

    /// Begins `movement` at the instant when the last one ended, if the hand was still moving then.
    pub fn begin(&mut self, movement: Movement) {
        self.age = if self.movement.velocity == Vector3::zeros() { 0.0 } else { self.age - self.movement.seconds };
        self.last = std::mem::replace(&mut self.movement, movement);
    }

    pub fn button(&self) -> bool {
        self.movement.button
    }

    /// The intent for the next `seconds`.
    pub fn advance(&mut self, seconds: f64) -> Intent {
        let (position, next) = (self.position(self.age), self.position(self.age + seconds));
        let velocity = (next - position) / seconds;
        let speed_at = |age: f64| (self.position(age + seconds / 2.0) - self.position(age - seconds / 2.0)) / seconds;
        let acceleration = (speed_at(self.age + seconds) - speed_at(self.age)) / seconds;
        self.age += seconds;
        let push = acceleration * (self.mechanics.mass + self.grip.mass)
            + velocity * self.mechanics.viscosity
            + velocity.map(|speed| (speed / SLIDING).clamp(-1.0, 1.0)) * self.mechanics.friction;
        Intent { grip: self.grip, position, velocity, push }
    }

    /// The quintic with the two ends' places and velocities and no acceleration at either, and straight beyond them.
    fn position(&self, age: f64) -> Vector3<f64> {
        let (from, to, seconds) = (&self.last, &self.movement, self.movement.seconds);
        if age >= seconds {
            return to.to + to.velocity * (age - seconds);
        }
        let t = (age / seconds).max(0.0);
        let rise = t.powi(3) * (10.0 - 15.0 * t + 6.0 * t * t);
        let leaving = t.powi(3) * (-6.0 + 8.0 * t - 3.0 * t * t);
        let arriving = t.powi(3) * (-4.0 + 7.0 * t - 3.0 * t * t);
        from.to.lerp(&to.to, rise) + from.velocity * (age + leaving * seconds) + to.velocity * arriving * seconds
    }
}
