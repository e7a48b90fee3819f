//! The spring and damper between the hand and what holds it.

use std::f64::consts::TAU;

use nalgebra::Vector3;

use crate::Profile;

/// The velocity's filter, Hz. It tames the encoder's steps with a lag of 1.3 ms, which leaves damping its effect.
const VELOCITY_CUTOFF: f64 = 120.0;

/// Damping beyond what makes up for the loop's lag, N·s/m.
const SPARE_DAMPING: f64 = 1.5;

/// Ticks that bunch up are taken to be this far apart, s, so that one count cannot look like a great speed.
const SHORTEST_TICK: f64 = 0.0005;

/// F = −kx − bv, where x is the hand's offset from the proxy and v is the rate at which x changes. Both are zero in
/// free motion, so the air has no drag.
#[derive(Debug)]
pub(crate) struct Coupling {
    stiffness: f64,
    damping: f64,
    offset: Vector3<f64>,
    velocity: Vector3<f64>,
}

impl Coupling {
    pub fn new(profile: &Profile) -> Self {
        // A spring that answers late by half a period and the delay acts as a negative damper of this size.
        let lag_damping = profile.stiffness * (0.5 / profile.rate + profile.delay);
        Self {
            stiffness: profile.stiffness,
            damping: (SPARE_DAMPING + lag_damping).min(profile.damping),
            offset: Vector3::zeros(),
            velocity: Vector3::zeros(),
        }
    }

    /// Takes `offset` as it is now, so that a proxy that was moved does not count as motion.
    pub fn restart(&mut self, offset: Vector3<f64>) {
        (self.offset, self.velocity) = (offset, Vector3::zeros());
    }

    /// The force of a guide, which holds the hand from both sides. The spring's own part is capped at `most`, so that
    /// the damper still acts when the hand leans hard.
    pub fn hold(&mut self, offset: Vector3<f64>, elapsed: f64, most: f64) -> Vector3<f64> {
        let elapsed = elapsed.max(SHORTEST_TICK);
        let share = 1.0 - (-TAU * VELOCITY_CUTOFF * elapsed).exp();
        self.velocity += ((offset - self.offset) / elapsed - self.velocity) * share;
        self.offset = offset;
        -(offset * self.stiffness).cap_magnitude(most) - self.velocity * self.damping
    }

    /// The force of a surface, which never pulls.
    pub fn push(&mut self, offset: Vector3<f64>, elapsed: f64, most: f64) -> Vector3<f64> {
        let force = self.hold(offset, elapsed, most);
        offset.try_normalize(0.0).map_or(Vector3::zeros(), |inward| force - inward * force.dot(&inward).max(0.0))
    }
}
