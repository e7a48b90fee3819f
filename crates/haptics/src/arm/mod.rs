//! A simulated stylus with a hand on it, for the `sim` back end, the emulators and the benchmarks.
//!
//! Each axis is a mass with viscous and Coulomb friction, read through an encoder and driven through a delay and an
//! amplifier. The figures are those commonly given for a Touch; none was measured on one.

mod hand;

use std::collections::VecDeque;

pub use hand::{Hand, Movement};
use nalgebra::Vector3;

/// The integrator's step, s: a twentieth of a tick.
const STEP: f64 = 50e-6;

/// The longest time that one call simulates, s, so that a stalled caller does not stall again to catch up.
const LONGEST_CALL: f64 = 0.05;

/// A stylus's mechanics, in SI units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mechanics {
    /// All that moves, the part beyond a flexible link included.
    pub mass: f64,
    pub viscosity: f64,
    /// Coulomb friction, which also sticks.
    pub friction: f64,
    /// One count of the encoder.
    pub resolution: f64,
    pub force_limit: f64,
    /// From a command to the amplifier.
    pub delay: f64,
    /// The amplifier's time constant.
    pub lag: f64,
    pub link: Option<Link>,
}

/// A flexible link between the motor, where the encoder is, and the tip, where the hand is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub tip_mass: f64,
    pub stiffness: f64,
    pub damping: f64,
}

impl Mechanics {
    pub const TOUCH: Self = Self {
        mass: 0.045,
        viscosity: 0.2,
        friction: 0.2,
        resolution: 55e-6,
        force_limit: 3.3,
        delay: 0.001,
        lag: 0.0002,
        link: None,
    };

    pub const FLEXIBLE_TOUCH: Self =
        Self { link: Some(Link { tip_mass: 0.02, stiffness: 1500.0, damping: 0.5 }), ..Self::TOUCH };
}

/// A hand, as a mass tied to its intended path by a spring and a damper.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grip {
    pub mass: f64,
    pub damping: f64,
    pub stiffness: f64,
}

impl Grip {
    pub const RELEASED: Self = Self { mass: 0.0, damping: 0.0, stiffness: 0.0 };
    pub const LIGHT: Self = Self { mass: 0.05, damping: 1.5, stiffness: 150.0 };
    pub const FIRM: Self = Self { mass: 0.15, damping: 4.8, stiffness: 600.0 };
    /// With the wrist resting on the desk and the muscles tensed, as for fine work.
    pub const BRACED: Self = Self { mass: 0.15, damping: 20.0, stiffness: 1200.0 };
}

/// What the hand means to do, from this instant until the next call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub grip: Grip,
    pub position: Vector3<f64>,
    pub velocity: Vector3<f64>,
    /// A force that the hand adds, wherever the stylus is, N.
    pub push: Vector3<f64>,
}

impl Intent {
    /// Holding still at a place.
    pub fn hold(grip: Grip, position: Vector3<f64>) -> Self {
        Self { grip, position, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Body {
    position: Vector3<f64>,
    velocity: Vector3<f64>,
}

/// The stylus in motion. Stepping it does not allocate.
#[derive(Clone, Debug)]
pub struct Arm {
    mechanics: Mechanics,
    motor: Body,
    tip: Body,
    /// Commands on their way to the amplifier, one a step.
    commands: VecDeque<Vector3<f64>>,
    force: Vector3<f64>,
    /// Time asked for and not yet simulated, s.
    owed: f64,
}

impl Arm {
    pub fn new(mechanics: Mechanics, position: Vector3<f64>) -> Self {
        let delayed = (mechanics.delay / STEP).round() as usize;
        let mut commands = VecDeque::with_capacity(delayed + 1);
        commands.resize(delayed, Vector3::zeros());
        let body = Body { position, velocity: Vector3::zeros() };
        Self { mechanics, motor: body, tip: body, commands, force: Vector3::zeros(), owed: 0.0 }
    }

    /// Puts the stylus somewhere else at once, with a velocity.
    pub fn place(&mut self, position: Vector3<f64>, velocity: Vector3<f64>) {
        self.motor = Body { position, velocity };
        self.tip = self.motor;
    }

    /// What the encoders read.
    pub fn reading(&self) -> Vector3<f64> {
        let count = self.mechanics.resolution;
        self.motor.position.map(|coordinate| (coordinate / count).round() * count)
    }

    /// Where the hand truly is.
    pub fn position(&self) -> Vector3<f64> {
        self.tip.position
    }

    /// How fast the hand truly moves.
    pub fn velocity(&self) -> Vector3<f64> {
        self.tip.velocity
    }

    /// Lets `seconds` pass with the motors commanded to give `force`.
    pub fn step(&mut self, force: Vector3<f64>, intent: &Intent, seconds: f64) {
        let command = force.cap_magnitude(self.mechanics.force_limit);
        let response = 1.0 - (-STEP / self.mechanics.lag).exp();
        let mut intent = *intent;
        self.owed += seconds.clamp(0.0, LONGEST_CALL);
        while self.owed > STEP / 2.0 {
            self.owed -= STEP;
            self.commands.push_back(command);
            self.force += (self.commands.pop_front().unwrap_or(command) - self.force) * response;
            self.integrate(&intent);
            intent.position += intent.velocity * STEP;
        }
    }

    fn integrate(&mut self, intent: &Intent) {
        let Mechanics { mass, viscosity, friction, link, .. } = self.mechanics;
        let grip = intent.grip;
        let hand = intent.push
            + (intent.position - self.tip.position) * grip.stiffness
            + (intent.velocity - self.tip.velocity) * grip.damping;
        let (load, motor_mass) = match link {
            None => (hand, mass + grip.mass),
            Some(link) => {
                let pull = (self.tip.position - self.motor.position) * link.stiffness
                    + (self.tip.velocity - self.motor.velocity) * link.damping;
                self.tip.velocity += (hand - pull) * (STEP / (link.tip_mass + grip.mass));
                self.tip.position += self.tip.velocity * STEP;
                (pull, mass - link.tip_mass)
            }
        };
        let free = self.motor.velocity + (self.force + load - self.motor.velocity * viscosity) * (STEP / motor_mass);
        // Friction takes up to this much speed in a step, and never reverses the motion: that is sticking.
        let lost = friction * STEP / motor_mass;
        self.motor.velocity = free.map(|speed| speed - speed.clamp(-lost, lost));
        self.motor.position += self.motor.velocity * STEP;
        if link.is_none() {
            self.tip = self.motor;
        }
    }
}
