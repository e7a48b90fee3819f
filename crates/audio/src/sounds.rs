//! The game's side: it says what happened and where the listener is.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ferrule_physics::{Event, EventKind, Kinematics, Vector};
use nalgebra::Isometry3;
use rtrb::Producer;

use crate::rolling::Rumble;

pub enum Message {
    /// With no time, it is played as soon as may be.
    Event {
        event: Event,
        at: Option<Duration>,
        ears: [Ear; 2],
    },
    Rolling(Rumble),
}

/// How a place sounds to one ear.
#[derive(Clone, Copy)]
pub struct Ear {
    pub gain: f32,
    /// Seconds.
    pub delay: f32,
}

/// Never waits and never fails: a sound that cannot be played is dropped.
pub struct Sounds {
    messages: Producer<Message>,
    gain: Arc<AtomicU32>,
    listener: Isometry3<f64>,
}

impl Sounds {
    pub(crate) fn new(messages: Producer<Message>, gain: Arc<AtomicU32>) -> Self {
        Self { messages, gain, listener: Isometry3::translation(0.0, 0.0, 1.0) }
    }

    /// `at` is when the event happened, on the mixer's clock. Events keep their spacing however they are batched.
    pub fn play(&mut self, event: &Event, at: Duration) {
        // A pin's fall bears the time of the knock, but is only known once the pin is on its way down.
        let at = (!matches!(event.kind, EventKind::Pin { .. })).then_some(at);
        let ears = self.ears(event.position);
        self.messages.push(Message::Event { event: *event, at, ears }).ok();
    }

    /// The balls that move now. Call it at least five times a second while any do.
    pub fn roll(&mut self, balls: impl IntoIterator<Item = Kinematics>) {
        /// Of one ball at 1 m/s, a metre away.
        const LOUDNESS: f32 = 0.0024;
        let (mut power, mut fastest) = ([0.0; 2], 0.0_f32);
        for ball in balls.into_iter().filter(|ball| ball.velocity.z == 0.0 && ball.velocity.norm().is_finite()) {
            let speed = ball.velocity.norm() as f32;
            fastest = fastest.max(speed);
            for (power, ear) in power.iter_mut().zip(self.ears(ball.position)) {
                *power += (ear.gain * LOUDNESS * speed.min(4.0).powf(0.7)).powi(2);
            }
        }
        self.messages.push(Message::Rolling(Rumble { loudness: power.map(f32::sqrt), speed: fastest })).ok();
    }

    /// The head's pose in the table's frame, with its own x to the right.
    pub fn listen(&mut self, mut pose: Isometry3<f64>) {
        /// Metres from the table's centre. A camera further off, as in the top view, hears from here.
        const FARTHEST: f64 = 2.2;
        pose.translation.vector = pose.translation.vector.cap_magnitude(FARTHEST);
        self.listener = pose;
    }

    /// From 0 to 1. It is squared, so that a slider's steps sound even.
    pub fn set_volume(&mut self, volume: f64) {
        let gain = if volume > 0.0 { volume.min(1.0).powi(2) as f32 } else { 0.0 };
        self.gain.store(gain.to_bits(), Ordering::Relaxed);
    }

    fn ears(&self, source: Vector) -> [Ear; 2] {
        /// Seconds that sound takes to go round a head.
        const ROUND_THE_HEAD: f64 = 0.00065;
        /// How much of its power the far ear loses to the near one, for a sound straight to one side.
        const SHADOW: f64 = 0.85;
        let offset = self.listener.inverse_transform_point(&source.into()).coords;
        let Some(way) = offset.try_normalize(0.0).filter(|way| way.x.is_finite()) else {
            return [Ear { gain: 1.0, delay: 0.0 }; 2];
        };
        // Gentler than 1/distance, as in a small room; 1 at a metre.
        let nearness = 2.0 / (1.0 + offset.norm());
        [-way.x, way.x].map(|toward| Ear {
            gain: (nearness * (1.0 + SHADOW * toward).sqrt()) as f32,
            delay: (ROUND_THE_HEAD * (-toward).max(0.0)) as f32,
        })
    }
}
