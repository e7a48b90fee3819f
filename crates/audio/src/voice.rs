//! One blow as one ear hears it.

use std::f32::consts::TAU;

use crate::recipe::{Knock, Ring};

/// After this many of its time constants a ring is 70 dB down.
const LIFETIME: f32 = 8.0;

/// White noise from −1 to 1: Marsaglia's xorshift.
#[derive(Clone, Copy)]
pub struct Noise(pub u32);

impl Noise {
    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// A two-pole filter. Left alone, it gives a damped sine.
#[derive(Clone, Copy)]
struct Resonator {
    feedback: [f32; 2],
    past: [f32; 2],
}

impl Resonator {
    fn ringing(Ring { hertz, decay, height }: Ring, rate: f32) -> Self {
        let (turn, kept) = (TAU * hertz / rate, (-1.0 / (decay * rate)).exp());
        // A tone too high for this rate would fold back as a false one.
        let height = if hertz < 0.45 * rate { height } else { 0.0 };
        Self { feedback: [2.0 * kept * turn.cos(), -kept * kept], past: [0.0, -height * turn.sin() / kept] }
    }

    fn sample(&mut self, input: f32) -> f32 {
        let output = input + self.feedback[0] * self.past[0] + self.feedback[1] * self.past[1];
        self.past = [output, self.past[0]];
        output
    }
}

#[derive(Clone, Copy)]
pub struct Voice {
    pub ear: usize,
    /// Samples since it began; negative while it waits.
    age: i32,
    life: i32,
    loudness: f32,
    /// In samples.
    contact: f32,
    tones: [Resonator; 3],
    noise: Noise,
    band: Resonator,
    hiss: f32,
    hiss_kept: f32,
}

impl Voice {
    /// It starts `wait` seconds from now, with all its tones multiplied by `pitch`.
    pub fn new(knock: &Knock, ear: usize, wait: f32, pitch: f32, noise: Noise, rate: f32) -> Self {
        let longest = knock.tones.iter().map(|tone| tone.decay).fold(knock.noise.decay, f32::max);
        let centre = knock.noise.hertz.min(0.4 * rate);
        let band = Resonator::ringing(Ring { hertz: centre, decay: 0.6 / centre, height: 0.0 }, rate);
        // So that the band passes noise at the same level whatever its centre and the rate.
        let level = (TAU * centre / rate).sin() * (2.0 * (1.0 + band.feedback[1])).sqrt();
        Self {
            ear,
            age: -(wait * rate).round() as i32,
            life: (LIFETIME * longest * rate) as i32,
            loudness: knock.loudness,
            contact: (knock.contact / pitch * rate).max(3.0),
            tones: knock.tones.map(|tone| Resonator::ringing(Ring { hertz: tone.hertz * pitch, ..tone }, rate)),
            noise,
            band,
            hiss: knock.noise.height * level,
            hiss_kept: (-1.0 / (knock.noise.decay * rate)).exp(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.age >= self.life
    }

    /// Roughly how much would be lost if it were cut off.
    pub fn worth(&self) -> f32 {
        self.loudness * (-LIFETIME * self.age.max(0) as f32 / self.life as f32).exp()
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]]) {
        let waiting = self.age.min(0).unsigned_abs() as usize;
        let left = (self.life - self.age.max(0)) as usize;
        for (frame, age) in frames.iter_mut().skip(waiting).take(left).zip(self.age.max(0)..) {
            let phase = age as f32 / self.contact;
            let pulse = if phase < 1.0 { (TAU * phase).sin() } else { 0.0 };
            let tones: f32 = self.tones.iter_mut().map(|tone| tone.sample(0.0)).sum();
            let noise = self.band.sample(self.hiss * self.noise.sample());
            self.hiss *= self.hiss_kept;
            frame[self.ear] += self.loudness * (0.6 * pulse + 0.6 * tones + noise);
        }
        self.age += frames.len() as i32;
    }
}
