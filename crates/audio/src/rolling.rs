//! The rumble of balls on cloth.

use std::f32::consts::TAU;

use crate::voice::Noise;

/// Seconds over which it follows a change, to hide the steps between updates.
const GLIDE: f32 = 0.03;
/// Seconds without news after which it stops, as when the game has stalled.
const FORGOTTEN_AFTER: f32 = 0.25;

/// All the rolling balls together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rumble {
    /// In each ear.
    pub loudness: [f32; 2],
    /// Of the fastest, m/s.
    pub speed: f32,
}

pub struct Rolling {
    wanted: Rumble,
    /// Seconds since `wanted` came.
    age: f32,
    loudness: [f32; 2],
    noise: Noise,
    /// Two low-pass stages, and a slower third whose subtraction takes out what no loudspeaker can play.
    filters: [f32; 3],
}

impl Rolling {
    pub fn new() -> Self {
        Self { wanted: Rumble::default(), age: 0.0, loudness: [0.0; 2], noise: Noise(1), filters: [0.0; 3] }
    }

    pub fn set(&mut self, rumble: Rumble) {
        (self.wanted, self.age) = (rumble, 0.0);
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]], rate: f32) {
        let share = |hertz: f32| 1.0 - (-TAU * hertz / rate).exp();
        let (upper, lower) = (share(220.0 + 260.0 * self.wanted.speed.min(4.0)), share(70.0));
        for frame in frames {
            self.age += 1.0 / rate;
            let [first, second, slow] = &mut self.filters;
            *first += upper * (self.noise.sample() * 3.0 / upper.sqrt() - *first);
            *second += upper * (*first - *second);
            *slow += lower * (*second - *slow);
            for ((sample, loudness), wanted) in frame.iter_mut().zip(&mut self.loudness).zip(self.wanted.loudness) {
                let wanted = if self.age < FORGOTTEN_AFTER { wanted } else { 0.0 };
                *loudness = crate::flushed(*loudness + (wanted - *loudness) / (GLIDE * rate));
                *sample += *loudness * (*second - *slow);
            }
        }
    }
}
