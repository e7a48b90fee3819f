//! A ball on the cloth or above it: sliding, rolling, spinning, flying and bouncing.

use super::{GRIP, Laws, SPIN_GAIN};
use crate::{GRAVITY, Kinematics, Motion, Phase, Spot, TOUCHING, Vector};

/// A hop lower than 0.5 mm, which this speed (m/s) gives, is lost in the cloth's nap.
const LEAST_HOP: f64 = 0.099;
/// A ball that moves and slips more slowly than this (m/s) would stop within 1 nm, so it is at rest.
const CREEP: f64 = 1e-5;
/// Where rolling resistance depends on speed, it is held at its mean for this far (m). That errs by about 1 mm a leg.
const ROLLING_LEG: f64 = 1.5;
/// Spin is followed this long (s) past its end, so that rounding leaves none.
const SPIN_OUT: f64 = 1e-9;

impl Laws {
    /// The leg that a ball begins after anything has pushed it.
    #[inline]
    pub fn leg(&self, ball: &Kinematics, time: f64) -> Motion {
        if ball.position.z > self.radius || ball.velocity.z > 0.0 {
            return self.flying(ball, time);
        }
        if self.ideal {
            return self.coasting(ball, time);
        }
        let slip = self.slip(ball);
        if slip.norm_squared() < CREEP * CREEP {
            return self.rolling(&Kinematics { velocity: ball.velocity - (slip * GRIP).push(0.0), ..*ball }, time);
        }
        let (slowing, slip_speed) = (self.cloth.sliding * GRAVITY, slip.norm());
        let acceleration = slip * (-slowing / slip_speed);
        let turning = acceleration * (SPIN_GAIN * self.per_radius);
        Motion {
            phase: Phase::Sliding,
            start: time,
            end: time + slip_speed * (GRIP / slowing),
            position: ball.position,
            velocity: ball.velocity,
            acceleration: acceleration.push(0.0),
            spin: ball.spin,
            // Friction over the whole contact points against the slip, and leaves no torque about the vertical.
            spin_rate: Vector::new(turning.y, -turning.x, 0.0),
        }
    }

    /// The leg that follows a sliding or rolling one that has run its course.
    #[inline]
    pub fn next_leg(&self, leg: &Motion) -> Motion {
        self.rolling(&leg.at(leg.end), leg.end)
    }

    #[inline]
    fn rolling(&self, ball: &Kinematics, time: f64) -> Motion {
        let speed = ball.velocity.xy().norm();
        if speed < CREEP {
            return self.resting(ball, time);
        }
        let (per_speed, mut slowing, mut longest) = (1.0 / speed, self.cloth.rolling * GRAVITY, f64::INFINITY);
        if self.cloth.rolling_drag > 0.0 {
            // The square of the speed falls evenly with distance, so its mean as far as the next cushion is simple.
            let to_cushion = |axis: usize| {
                (self.reach[axis].copysign(ball.velocity[axis]) - ball.position[axis]) / ball.velocity[axis]
            };
            let run = (to_cushion(0).abs().min(to_cushion(1).abs()) * speed).min(ROLLING_LEG);
            let (drag, square) = (self.cloth.rolling_drag * GRAVITY, speed * speed);
            slowing += drag * (square - (slowing + drag * square) * run).max(0.5 * square);
            longest = ROLLING_LEG * per_speed;
        }
        let to_rest = speed / slowing;
        let acceleration = ball.velocity.xy() * (-slowing * per_speed);
        let (spin, turning) = (ball.velocity.xy() * self.per_radius, acceleration * self.per_radius);
        Motion {
            phase: Phase::Rolling,
            start: time,
            end: time + if to_rest > 2.0 * longest { longest } else { to_rest },
            position: ball.position,
            velocity: ball.velocity,
            acceleration: acceleration.push(0.0),
            spin: Vector::new(-spin.y, spin.x, ball.spin.z),
            spin_rate: Vector::new(-turning.y, turning.x, self.spin_rate(ball)),
        }
    }

    fn resting(&self, ball: &Kinematics, time: f64) -> Motion {
        let spinning = if ball.spin.z == 0.0 { 0.0 } else { -ball.spin.z / self.spin_rate(ball) + SPIN_OUT };
        Motion {
            start: time,
            end: time + spinning,
            spin: Vector::new(0.0, 0.0, ball.spin.z),
            spin_rate: Vector::new(0.0, 0.0, self.spin_rate(ball)),
            ..Motion::resting(ball.position)
        }
    }

    fn flying(&self, ball: &Kinematics, time: f64) -> Motion {
        let rising = ball.velocity.z;
        let landing = (rising * rising + 2.0 * GRAVITY * (ball.position.z - self.radius).max(0.0)).sqrt();
        let Kinematics { position, velocity, spin } = *ball;
        let (acceleration, spin_rate) = (Vector::new(0.0, 0.0, -GRAVITY), Vector::zeros());
        let end = time + (rising + landing) / GRAVITY;
        Motion { phase: Phase::Airborne, start: time, end, position, velocity, acceleration, spin, spin_rate }
    }

    fn coasting(&self, ball: &Kinematics, time: f64) -> Motion {
        let Kinematics { position, velocity, spin } = *ball;
        let phase = if velocity.norm_squared() == 0.0 { Phase::Resting } else { Phase::Sliding };
        let end = if phase == Phase::Resting && spin == Vector::zeros() { time } else { f64::INFINITY };
        Motion { phase, start: time, end, velocity, spin, ..Motion::resting(position) }
    }

    #[inline]
    fn spin_rate(&self, ball: &Kinematics) -> f64 {
        let decay = self.cloth.spin_decay + self.cloth.spin_drag * ball.spin.z.abs();
        if ball.spin.z == 0.0 { 0.0 } else { decay.copysign(-ball.spin.z) }
    }

    /// The velocity of the ball's lowest point.
    #[inline]
    pub fn slip(&self, ball: &Kinematics) -> Spot {
        Spot::new(ball.velocity.x - self.radius * ball.spin.y, ball.velocity.y + self.radius * ball.spin.x)
    }

    /// Lets the slate answer a blow that drove a ball into it, and keeps down a ball that would barely leave it.
    #[inline]
    pub fn ground(&self, ball: &mut Kinematics) {
        let rising = ball.velocity.z;
        if ball.position.z > self.radius || rising == 0.0 {
            return;
        }
        if self.ideal {
            // A hop too low to count as leaving the cloth would be repeated without end.
            ball.velocity.z = if rising * rising < 2.0 * GRAVITY * TOUCHING { 0.0 } else { rising.abs() };
            return;
        }
        let rebound = if rising < 0.0 { -rising * self.cloth.restitution } else { rising };
        ball.velocity.z = if rebound < LEAST_HOP { 0.0 } else { rebound };
        if rising < 0.0 {
            self.rub_cloth(ball, ball.velocity.z - rising);
        }
    }

    /// The cloth's friction while a ball is pressed into it by the impulse `pressed`.
    #[inline]
    fn rub_cloth(&self, ball: &mut Kinematics, pressed: f64) {
        let slip = self.slip(ball);
        let impulse = slip * -(self.cloth.sliding * pressed / slip.norm()).min(GRIP);
        ball.velocity += impulse.push(0.0);
        ball.spin += Vector::new(impulse.y, -impulse.x, 0.0) * (SPIN_GAIN * self.per_radius);
    }
}
