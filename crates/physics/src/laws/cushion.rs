//! A ball against a cushion, in one closed-form impulse.
//!
//! The nose bears down on the ball from above its centre, as in [Han]. The rubber gives in shear, so a ball that grips
//! it springs back along it; one that cannot grip slides against Coulomb's friction. The slate takes the
//! downward part of the blow, and its friction acts meanwhile, as in [M10].

use super::{GRIP, Laws, SPIN_GAIN};
use crate::{Kinematics, Vector};

/// Restitution is not followed below this, as no measurement reaches such speeds.
const LEAST_RESTITUTION: f64 = 0.6;
/// The cloth's friction opposes the slip that a ball has this far through the impact. Fitted to the tracked match.
const CLOTH_MOMENT: f64 = 0.125;
/// A ball in the air is pinned to the slate too if the nose can drive it there in this time (s), half of a contact.
const PINNING_TIME: f64 = 1.5e-3;
/// A ball that only nudges the cushion with heavy topspin barely dents it, and loses less of its roll.
const EASING: f64 = 0.1;
/// Keeps a ball with no slip from dividing by zero, and changes nothing else.
const TINY: f64 = 1e-100;

/// A ball's velocity and its spin times its radius: out of the cushion, along it, and up it.
#[derive(Clone, Copy)]
struct Local {
    velocity: Vector,
    spin: Vector,
}

impl Local {
    #[inline]
    fn energy(&self) -> f64 {
        self.velocity.norm_squared() + self.spin.norm_squared() * (1.0 / SPIN_GAIN)
    }
}

impl Laws {
    /// `normal` is level for a ball whose centre is below the nose, and otherwise points from the nose to the centre.
    #[inline]
    pub fn rebound(&self, ball: &mut Kinematics, normal: Vector) {
        let height = ball.position.z - self.radius;
        let along = Vector::new(-normal.y, normal.x, 0.0);
        let (along, up) =
            if normal.z == 0.0 { (along, Vector::z()) } else { (along.normalize(), normal.cross(&along).normalize()) };
        let local = |vector: Vector| Vector::new(vector.dot(&normal), vector.dot(&along), vector.dot(&up));
        let world = |vector: Vector| normal * vector.x + along * vector.y + up * vector.z;
        let before = Local { velocity: local(ball.velocity), spin: local(ball.spin) * self.radius };
        if before.velocity.x >= 0.0 {
            return;
        }
        let mut after =
            if height > 0.0 { self.off_nose_in_air(&before, height) } else { self.off_nose(&before, self.nose, 1.0) };
        // The constants are fitted one by one, so nothing else promises this for every spin and every table file.
        if after.energy() > before.energy() {
            let scale = (before.energy() / after.energy()).sqrt();
            after = Local { velocity: after.velocity * scale, spin: after.spin * scale };
        }
        (ball.velocity, ball.spin) = (world(after.velocity), world(after.spin) * self.per_radius);
    }

    #[inline(never)]
    fn off_nose_in_air(&self, ball: &Local, height: f64) -> Local {
        let sine = (self.nose.0 - height * self.per_radius).max(0.0);
        let falling = -2.0 * sine * ball.velocity.x - ball.velocity.z;
        let pinned = if falling > 0.0 && sine > 0.0 { (1.0 - height / (falling * PINNING_TIME)).max(0.0) } else { 0.0 };
        self.off_nose(ball, (sine, (1.0 - sine * sine).sqrt()), pinned)
    }

    /// The nose bears down at the angle of `sine` and `cosine`; the slate takes the part `pinned` of what follows.
    #[inline(always)]
    fn off_nose(&self, ball: &Local, (sine, cosine): (f64, f64), pinned: f64) -> Local {
        let (rubber, Local { velocity, spin }, free) = (&self.rubber, ball, 1.0 - pinned);
        let closing = -velocity.x;
        // How the ball's surface slips along the nose, and up it.
        let slip_along = velocity.y - cosine * spin.z - sine * spin.x;
        let slip_up = spin.y - sine * closing + cosine * velocity.z;

        let glancing = slip_along.abs() / (closing + slip_along.abs() + slip_up.abs());
        let loss = rubber.restitution_per_speed * closing + rubber.restitution_per_slip * glancing;
        let blow = (1.0 + (rubber.restitution - loss).max(LEAST_RESTITUTION)) * closing * (1.0 - free * sine * sine);
        let friction = rubber.friction - rubber.friction_fall * closing / (1.0 + closing);

        // The impulse that gripping would take, eased onto the most that friction can give.
        let grip_along = -slip_along * (rubber.grip_along * GRIP);
        let grip_up = -slip_up * (rubber.grip_up / (SPIN_GAIN + free));
        let grip = (grip_along * grip_along + grip_up * grip_up).sqrt();
        let (needed, offered) = (cosine * grip + friction * sine * grip_up, friction * blow);
        let fourth = |value: f64| (value * value) * (value * value);
        let held = offered / (fourth(needed) + fourth(offered) + TINY).sqrt().sqrt();
        let (rub_along, rub_up) = (grip_along * held, grip_up * held);
        let turn = Vector::new(-sine * rub_along, rub_up, -cosine * rub_along) * SPIN_GAIN;

        let sinking = (sine * blow - rub_up) * (1.0 / cosine) - velocity.z;
        let pressed = pinned * sinking.max(0.0);
        let cloth_out = velocity.x - spin.y + CLOTH_MOMENT * (blow - turn.y);
        let cloth_along = velocity.y + spin.x + CLOTH_MOMENT * (rub_along + turn.x);
        let cloth_slip = (cloth_out * cloth_out + cloth_along * cloth_along).sqrt() + TINY;
        let drag = (self.cloth.sliding * pressed / cloth_slip).min(GRIP);

        let spin = spin + turn + Vector::new(-cloth_along, cloth_out, 0.0) * (drag * SPIN_GAIN);
        Local {
            velocity: Vector::new(velocity.x + blow, velocity.y + rub_along - drag * cloth_along, -sinking * free),
            spin: Vector::new(
                spin.x,
                spin.y * (1.0 - rubber.roll_loss * (blow / (blow + EASING * slip_up.abs()))),
                spin.z,
            ),
        }
    }
}
