//! A ball against a cushion's nose.

use super::{Laws, SPIN_GAIN};
use crate::{Kinematics, Spot, Vector};

/// Restitution is not followed below this, as no measurement reaches such speeds.
const LEAST_RESTITUTION: f64 = 0.6;
const STEP: f64 = 1.0 / 16.0;

impl Laws {
    /// A ball on the cloth. `normal` is level, and points into the table.
    pub fn rebound(&self, ball: &mut Kinematics, normal: Spot) {
        let (sine, cosine) = self.nose;
        self.press(ball, (normal * cosine).push(-sine), true);
    }

    /// A ball in the air. `normal` points from the nose to its centre.
    pub fn rebound_in_air(&self, ball: &mut Kinematics, normal: Vector) {
        self.press(ball, normal, false);
    }

    fn press(&self, ball: &mut Kinematics, normal: Vector, grounded: bool) {
        let closing = -ball.velocity.dot(&normal);
        let speed = if grounded { closing / self.nose.1 } else { closing };
        let e = (self.rubber.restitution - self.rubber.restitution_per_speed * speed).max(LEAST_RESTITUTION);
        let (mut depth, mut deepest, mut shear) = (0.0, 0.0_f64, Vector::zeros());
        loop {
            depth -= STEP * ball.velocity.dot(&normal);
            deepest = deepest.max(depth);
            let force = deepest - (deepest - depth) / (e * e);
            if force <= 0.0 {
                return;
            }
            let surface = ball.velocity - (ball.spin * self.radius).cross(&normal);
            shear -= (surface - normal * surface.dot(&normal)) * (STEP * self.rubber.shear_stiffness);
            shear *= (self.rubber.friction * force / shear.norm()).min(1.0);
            let impulse = (normal * force + shear) * STEP;
            ball.spin -= normal.cross(&impulse) * (SPIN_GAIN * self.per_radius);
            ball.velocity += impulse;
            if grounded {
                ball.velocity.z = 0.0;
                if impulse.z < 0.0 {
                    self.rub_cloth(ball, -impulse.z);
                }
            }
        }
    }
}
