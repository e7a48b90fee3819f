//! Two balls that meet with no third near: one impulse, with friction [A.14].

use super::{GRIP, Laws, SPIN_GAIN};
use crate::spec::Balls;
use crate::{Kinematics, Vector};

/// Friction between balls, which falls as they slip faster.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Friction {
    floor: f64,
    extra: f64,
    decay: f64,
}

impl Friction {
    pub fn of(balls: &Balls) -> Self {
        Self { floor: balls.friction_floor, extra: balls.friction, decay: balls.friction_decay }
    }

    #[inline]
    pub fn at(&self, slip_speed: f64) -> f64 {
        self.floor + self.extra * libm::exp(-self.decay * slip_speed)
    }
}

impl Laws {
    /// `share` is the second ball's part of their joint mass. They part at `least_parting` (m/s) or more.
    #[inline]
    pub fn collide(&self, [a, b]: [&mut Kinematics; 2], normal: Vector, share: f64, least_parting: f64) {
        let closing = (a.velocity - b.velocity).dot(&normal);
        let blow = (closing + (self.restitution * closing).max(least_parting)).max(0.0);
        let slip = self.slip_between(a, b, normal);
        let slip_speed = slip.norm();
        let rub = slip * (self.friction.at(slip_speed) * blow / slip_speed).min(GRIP);
        self.exchange([a, b], normal, share, blow, rub);
    }

    /// How fast the first ball's surface moves over the second's.
    #[inline]
    pub(super) fn slip_between(&self, a: &Kinematics, b: &Kinematics, normal: Vector) -> Vector {
        let relative = a.velocity - b.velocity;
        relative - normal * relative.dot(&normal) + ((a.spin + b.spin) * self.radius).cross(&normal)
    }

    /// Applies impulses along and across the line of centres, given per unit of the pair's reduced mass.
    #[inline]
    pub(super) fn exchange(&self, [a, b]: [&mut Kinematics; 2], normal: Vector, share: f64, blow: f64, rub: Vector) {
        let impulse = normal * blow + rub;
        let twist = normal.cross(&rub) * (SPIN_GAIN * self.per_radius);
        a.velocity -= impulse * share;
        a.spin -= twist * share;
        b.velocity += impulse * (1.0 - share);
        b.spin -= twist * (1.0 - share);
    }
}
