//! Sounds rendered to a buffer, and judged by their envelopes and spectra.

#[cfg(target_os = "linux")]
mod device;
mod mixing;
mod rack;
mod timbre;

use std::time::Duration;

use ferrule_audio::{Mixer, Sounds};
use ferrule_physics::{Ball, Event, EventKind, Vector};

const RATE: u32 = 48_000;
/// 5 ms.
const BLOCK: usize = 240;
const CLICK: EventKind = EventKind::Ball { ball: Ball::CUE, other: Ball::RED };

/// A mixer on a clock that only moves as it is recorded. The listener is a metre above the table's centre.
struct Recorder {
    mixer: Mixer,
    sounds: Sounds,
    rate: u32,
    frames: Vec<[f32; 2]>,
}

impl Recorder {
    fn new(rate: u32) -> Self {
        let (mixer, sounds) = Mixer::new(rate);
        Self { mixer, sounds, rate, frames: Vec::new() }
    }

    fn now(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }

    fn play(&mut self, event: &Event) {
        self.sounds.play(event, Duration::from_secs_f64(event.time));
    }

    fn record_until(&mut self, time: f64) -> &mut Self {
        while self.now() < time {
            let mut block = [[0.0; 2]; BLOCK];
            self.mixer.synchronise(Duration::from_secs_f64(self.now()));
            self.mixer.fill(&mut block);
            self.frames.extend(block);
        }
        self
    }

    fn ear(&self, ear: usize) -> Vec<f64> {
        self.frames.iter().map(|frame| f64::from(frame[ear])).collect()
    }
}

fn event(kind: EventKind, speed: f64) -> Event {
    Event { time: 0.0, kind, position: Vector::zeros(), speed }
}

/// The left ear, for a second and a half.
fn alone(event: Event) -> Vec<f64> {
    let mut recorder = Recorder::new(RATE);
    recorder.play(&event);
    recorder.record_until(1.5).ear(0)
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn energy(samples: &[f64]) -> f64 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// The index of the first sample that is not silence.
fn onset(samples: &[f64]) -> usize {
    samples.iter().position(|&sample| sample != 0.0).expect("a sound")
}

/// The frequency that half the energy of the first 50 ms lies below, in hertz.
fn median_frequency(samples: &[f64], rate: u32) -> f64 {
    let window = &samples[onset(samples)..][..rate as usize / 20];
    let power = |bin: u32| {
        let turn = std::f64::consts::TAU * 20.0 * f64::from(bin) / f64::from(rate);
        let sum = |wave: fn(f64) -> f64| {
            (0..).zip(window).map(|(index, sample)| sample * wave(turn * f64::from(index))).sum::<f64>()
        };
        sum(f64::sin).powi(2) + sum(f64::cos).powi(2)
    };
    let powers: Vec<_> = (0..500).map(power).collect();
    20.0 * share_reached(&powers, 0.5) as f64
}

/// How many of `parts` it takes to make up `share` of their sum.
fn share_reached(parts: &[f64], share: f64) -> usize {
    let mut left = share * parts.iter().sum::<f64>();
    parts
        .iter()
        .take_while(|&part| {
            left -= part;
            left > 0.0
        })
        .count()
}
