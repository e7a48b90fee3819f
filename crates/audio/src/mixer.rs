//! The sound device's side: it turns messages into samples, and never allocates, locks or waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ferrule_physics::Event;
use rtrb::{Consumer, RingBuffer};

use crate::Sounds;
use crate::recipe::{Knock, knocks};
use crate::rolling::Rolling;
use crate::room::Room;
use crate::sounds::{Ear, Message};
use crate::voice::{Noise, Voice};

/// Two for each blow. Past this, the faintest give way.
const VOICES: usize = 192;
/// Several breaks' worth.
const MESSAGES: usize = 1024;

// Seconds.
/// Sounds are played at least this long after their events, which is a step of the physics and a frame at 60 Hz.
const LEAST_LAG: f64 = 0.028;
/// An event later than this is dropped, since it would no longer seem to belong to what is seen.
const MOST_LAG: f64 = 0.2;
/// The lag is only shortened after this long with no event, so that no run of sounds is squeezed.
const LAG_KEPT_FOR: f64 = 0.5;
/// Callbacks come unevenly; if one is further off than this, the stream has stalled.
const RESYNCHRONISE_PAST: f64 = 0.1;
/// The limiter lets go this fast, so that a break keeps its body and its echo after the first crack.
const RELEASE: f32 = 0.005;
const VOLUME_GLIDE: f32 = 0.04;

pub struct Mixer {
    messages: Consumer<Message>,
    wanted_gain: Arc<AtomicU32>,
    gain: Option<f32>,
    rate: f32,
    /// The clock's time of the next sample: counted in samples, and steered gently by the clock.
    time: f64,
    lag: f64,
    last_event: f64,
    voices: Vec<Voice>,
    variety: Noise,
    rolling: Rolling,
    room: Room,
    /// The limiter's memory of the loudest recent sample.
    peak: f32,
}

impl Mixer {
    /// No sample is ever larger: 1 dB under full scale, which leaves room for a resampler's overshoot.
    pub const CEILING: f32 = 0.89;

    /// A mixer for `rate` samples a second, and the handle that feeds it.
    pub fn new(rate: u32) -> (Self, Sounds) {
        let (producer, messages) = RingBuffer::new(MESSAGES);
        let wanted_gain = Arc::new(AtomicU32::new(1.0_f32.to_bits()));
        let sounds = Sounds::new(producer, Arc::clone(&wanted_gain));
        let mixer = Self {
            messages,
            wanted_gain,
            gain: None,
            rate: rate as f32,
            time: f64::NEG_INFINITY,
            lag: LEAST_LAG,
            last_event: 0.0,
            voices: Vec::with_capacity(VOICES),
            variety: Noise(0x2545_F491),
            rolling: Rolling::new(),
            room: Room::new(rate as f32),
            peak: 0.0,
        };
        (mixer, sounds)
    }

    /// Starts afresh for another device. It allocates.
    pub(crate) fn retune(&mut self, rate: u32) {
        self.rate = rate as f32;
        self.room = Room::new(self.rate);
        self.voices.clear();
    }

    /// Tells the mixer the clock's time, before each buffer that a device asks for.
    pub fn synchronise(&mut self, now: Duration) {
        /// The share of the error that is taken out each time: enough for drift, too little for jitter to be heard.
        const STEERING: f64 = 0.002;
        let error = now.as_secs_f64() - self.time;
        self.time = if error.abs() > RESYNCHRONISE_PAST { now.as_secs_f64() } else { self.time + STEERING * error };
    }

    /// The next samples, left and right.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        while let Ok(message) = self.messages.pop() {
            match message {
                Message::Event { event, at, ears } => self.start(&event, at, ears),
                Message::Rolling(rumble) => self.rolling.set(rumble),
            }
        }
        frames.fill([0.0; 2]);
        self.voices.iter_mut().for_each(|voice| voice.add_to(frames));
        self.voices.retain(|voice| !voice.is_done());
        self.rolling.add_to(frames, self.rate);
        self.room.add_to(frames);
        self.limit(frames);
        self.time += frames.len() as f64 / f64::from(self.rate);
    }

    fn start(&mut self, event: &Event, at: Option<Duration>, ears: [Ear; 2]) {
        /// No two blows are quite alike.
        const PITCH_SPREAD: f32 = 0.05;
        let Some(wait) = at.map_or(Some(0.0), |at| self.wait_for(at.as_secs_f64())) else { return };
        for knock in knocks(event) {
            let pitch = 1.0 + PITCH_SPREAD * self.variety.sample();
            for (side, ear) in ears.into_iter().enumerate() {
                let heard = Knock { loudness: knock.loudness * ear.gain, ..knock };
                self.add(Voice::new(
                    &heard,
                    side,
                    wait as f32 + knock.delay + ear.delay,
                    pitch,
                    self.variety,
                    self.rate,
                ));
            }
        }
    }

    /// Events come in batches, a frame apart. Playing each a fixed lag after its own time undoes that; if a batch is too
    /// late for the lag, the lag grows, with a margin for the next one.
    fn wait_for(&mut self, at: f64) -> Option<f64> {
        const MARGIN: f64 = 1.25;
        let lateness = self.time - at;
        if lateness.abs() > MOST_LAG {
            return None;
        }
        if self.time - self.last_event > LAG_KEPT_FOR {
            self.lag = (0.9 * self.lag).max(LEAST_LAG);
        }
        if lateness > self.lag {
            self.lag = MARGIN * lateness;
        }
        self.last_event = self.time;
        Some(self.lag - lateness)
    }

    fn add(&mut self, voice: Voice) {
        if self.voices.len() < VOICES {
            return self.voices.push(voice);
        }
        let faintest = self.voices.iter_mut().map(|old| (old.worth(), old)).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, old)) = faintest.filter(|(worth, _)| *worth < voice.worth()) {
            *old = voice;
        }
    }

    fn limit(&mut self, frames: &mut [[f32; 2]]) {
        let wanted = f32::from_bits(self.wanted_gain.load(Ordering::Relaxed));
        let gain = self.gain.get_or_insert(wanted);
        let [step, release] = [VOLUME_GLIDE, RELEASE].map(|seconds| 1.0 / (seconds * self.rate));
        for frame in frames {
            *gain += (wanted - *gain).clamp(-step, step);
            self.peak = (self.peak * (1.0 - release)).max(frame[0].abs()).max(frame[1].abs()).max(Self::CEILING);
            *frame = frame.map(|sample| sample / self.peak * Self::CEILING * *gain);
        }
    }
}
