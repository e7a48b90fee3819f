//! A ball's path between two events, in closed form.

use crate::Vector;

/// What a ball is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Phase {
    /// On its spot, though it may still spin like a top.
    #[default]
    Resting,
    /// Rolling without slip.
    Rolling,
    /// Slipping on the cloth.
    Sliding,
    /// In the air.
    Airborne,
}

/// Where a ball is and how it moves, at one instant.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Kinematics {
    /// Of the centre, m.
    pub position: Vector,
    /// m/s.
    pub velocity: Vector,
    /// rad/s.
    pub spin: Vector,
}

/// One leg of a ball's path, with constant acceleration. Any thread can read it at any instant.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Motion {
    /// What the ball does throughout.
    pub phase: Phase,
    /// When the leg begins, in seconds on the shot's clock.
    pub start: f64,
    /// When it ends unless the ball meets something first. It may be infinite.
    pub end: f64,
    /// At `start`.
    pub position: Vector,
    /// At `start`.
    pub velocity: Vector,
    /// m/s².
    pub acceleration: Vector,
    /// At `start`.
    pub spin: Vector,
    /// rad/s². The z part stops acting once the spin about z is gone.
    pub spin_rate: Vector,
}

impl Motion {
    /// A ball that stays at `position`.
    pub fn resting(position: Vector) -> Self {
        Self { position, ..Self::default() }
    }

    /// The ball at `time`, which is clamped to the leg.
    #[inline]
    pub fn at(&self, time: f64) -> Kinematics {
        let t = self.elapsed(time);
        let mut spin = self.spin + self.spin_rate * t;
        if spin.z * self.spin.z < 0.0 {
            spin.z = 0.0;
        }
        Kinematics { position: self.position_at(time), velocity: self.velocity + self.acceleration * t, spin }
    }

    /// The position part of [`Motion::at`].
    #[inline]
    pub fn position_at(&self, time: f64) -> Vector {
        let t = self.elapsed(time);
        self.position + (self.velocity + self.acceleration * (0.5 * t)) * t
    }

    /// Position and velocity at a `time` that is known to be within the leg.
    #[inline]
    pub(crate) fn course_at(&self, time: f64) -> (Vector, Vector) {
        let t = time - self.start;
        (self.position + (self.velocity + self.acceleration * (0.5 * t)) * t, self.velocity + self.acceleration * t)
    }

    #[inline]
    fn elapsed(&self, time: f64) -> f64 {
        let time = if time < self.end { time } else { self.end };
        if time > self.start { time - self.start } else { 0.0 }
    }
}
