//! Short bursts of force, played without feedback, that make a soft spring feel like a hard blow.

use std::f64::consts::TAU;
use std::time::Duration;

use ferrule_physics::Stroke;
use nalgebra::Vector3;

use crate::FORCE_CEILING;

/// A burst starts this far into its wave, s, so that the very tick of contact has force.
const HEAD_START: f64 = 0.001;

/// A burst is over after this many of its time constants, when it is under 1 % of its height.
const LIFETIME: f64 = 5.0;

/// The hit of the softest touch, N: just over a stylus's friction.
const SOFTEST_HIT: f64 = 0.5;

/// The cue's speed at which a hit is half way from the softest to the ceiling, m/s.
const MIDDLING_HIT: f64 = 2.5;

/// The most that a collision out on the table is felt, N, and the closing speed that gives half of that, m/s.
const FAINT: (f64, f64) = (0.35, 2.0);

/// A decaying wave on top of a decaying shove, in the desk's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transient {
    start: Duration,
    /// N.
    wave: Vector3<f64>,
    shove: Vector3<f64>,
    /// Hz.
    pitch: f64,
    /// s.
    decay: f64,
}

impl Transient {
    /// A clean hit is a sharp knock straight back. Off centre it is softer, and throws the tip away from the ball's
    /// centre. A miscue is a longer, higher rasp across the cue, with next to nothing behind it.
    pub fn hit(stroke: &Stroke, now: Duration) -> Self {
        let height = SOFTEST_HIT + (FORCE_CEILING - SOFTEST_HIT) * stroke.speed / (stroke.speed + MIDDLING_HIT);
        let offset = Vector3::new(stroke.side, stroke.height, 0.0);
        if stroke.miscues() {
            let slip = offset.normalize() * height;
            return Self { start: now, wave: slip * 0.5, shove: slip * 0.2, pitch: 210.0, decay: 0.02 };
        }
        // The ball takes less of the blow by the same factor as it takes less of the speed.
        let knock = (offset + Vector3::z()).normalize() * height / (1.0 + 1.9 * offset.norm_squared());
        Self { start: now, wave: knock * 0.85, shove: knock * 0.4, pitch: 125.0, decay: 0.008 }
    }

    /// A collision on the table, felt through its frame.
    pub fn echo(speed: f64, now: Duration) -> Self {
        let speed = speed.max(0.0).min(f64::from(f32::MAX));
        let wave = Vector3::y() * FAINT.0 * speed / (speed + FAINT.1);
        Self { start: now, wave, shove: Vector3::zeros(), pitch: 160.0, decay: 0.004 }
    }

    pub fn force(&self, now: Duration) -> Vector3<f64> {
        let age = now.saturating_sub(self.start).as_secs_f64() + HEAD_START;
        if age > LIFETIME * self.decay {
            return Vector3::zeros();
        }
        (self.wave * (TAU * self.pitch * age).sin() + self.shove) * (-age / self.decay).exp()
    }
}
