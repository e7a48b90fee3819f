//! Runs a stylus with no game on it: to watch it, and to test whether its motors work.

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ferrule_haptics::{Limiter, Profile, SafeForce, Sample, Servo, Tick};
use nalgebra::{Vector2, Vector3};

use crate::{Device, DeviceKind, DeviceSettings, Host, State, Supervisor};

/// Of the shake, Hz: above a hand's tremor (8 to 12), and slow enough to move a stylus that is held.
const FREQUENCY: f64 = 16.0;

/// The shake's force, N, unless the device holds less: enough to overcome a Falcon's friction.
const STRONGEST: f64 = 1.5;

/// The shake is measured once it has faded in, over a whole number of cycles, s.
const SETTLING: f64 = 0.25;
const MEASURING: f64 = 0.75;

/// A stylus that follows the shake by this much has working motors, m. It is about one count of a Touch.
const FOLLOWS: f64 = 50e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// With the amplitude of its answer, m.
    Moved(f64),
    /// Only after it was opened a second time.
    MovedOnceReopened(f64),
    Still,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Moved(by) => write!(out, "force works: the stylus moved {:.2} mm each way", by * 1e3),
            Self::MovedOnceReopened(by) => write!(
                out,
                "there was no force until the stylus was reopened, and then it moved {:.2} mm each way; if that \
                 happens in a match, choose Reconnect from the menu",
                by * 1e3
            ),
            Self::Still => write!(
                out,
                "no force: the stylus did not move, even once reopened; if it was not gripped hard or resting on \
                 something, check its power supply and its maker's diagnostic tool. The game plays without force"
            ),
        }
    }
}

/// A stylus that gives no force until [`Probe::test_force`] is called.
pub struct Probe {
    pub supervisor: Supervisor<Shake>,
    bench: Bench,
    is_testing: bool,
    has_reopened: bool,
}

impl Probe {
    pub fn new(kind: DeviceKind, settings: DeviceSettings) -> Self {
        let bench = Bench::default();
        Self { supervisor: Supervisor::new(kind, settings), bench, is_testing: false, has_reopened: false }
    }

    /// As [`Supervisor::poll`].
    pub fn poll(&mut self) -> Option<String> {
        self.supervisor.poll(&mut self.bench)
    }

    /// Shakes the stylus gently for a second, as soon as it is ready and out of its dock. Ask the player first.
    /// Call this between polls until it gives a verdict.
    pub fn test_force(&mut self) -> Option<Verdict> {
        let amplitude = self.bench.answers.as_mut().and_then(|answers| answers.pop().ok()).filter(|_| self.is_testing);
        let is_ready = matches!(self.supervisor.state(), State::Ready(_) | State::Unmoved);
        self.is_testing = amplitude.is_none() && is_ready;
        self.bench.is_wanted.store(self.is_testing, Ordering::Relaxed);
        match (amplitude? >= FOLLOWS, self.has_reopened) {
            (true, false) => amplitude.map(Verdict::Moved),
            (true, true) => amplitude.map(Verdict::MovedOnceReopened),
            (false, true) => Some(Verdict::Still),
            (false, false) => {
                self.has_reopened = true;
                self.supervisor.reconnect();
                None
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Bench {
    is_wanted: Arc<AtomicBool>,
    answers: Option<rtrb::Consumer<f64>>,
}

impl Host for Bench {
    type Servo = Shake;

    fn stand_in(&mut self, _: DeviceKind) -> Box<dyn Device> {
        Box::new(crate::mouse::new().0)
    }

    fn servo(&mut self, profile: &Profile, _: Option<Shake>) -> Shake {
        let (answer, answers) = rtrb::RingBuffer::new(1);
        self.answers = Some(answers);
        Shake {
            limiter: Limiter::new(profile),
            force: profile.continuous_force.min(STRONGEST),
            is_wanted: Arc::clone(&self.is_wanted),
            answer,
            run: None,
        }
    }
}

/// Shakes the stylus from side to side, and measures how much of its motion is at that frequency.
pub struct Shake {
    limiter: Limiter,
    force: f64,
    is_wanted: Arc<AtomicBool>,
    answer: rtrb::Producer<f64>,
    run: Option<Run>,
}

struct Run {
    began: f64,
    last: f64,
    /// The integral of the velocity against the shake's cosine and sine. A steady drift adds nothing to it.
    response: Vector2<f64>,
    is_over: bool,
}

impl Servo for Shake {
    fn tick(&mut self, tick: Tick, sample: &Sample) -> SafeForce {
        if !(self.is_wanted.load(Ordering::Relaxed) && sample.is_usable()) {
            self.run = None;
            return self.limiter.release(tick.now);
        }
        let (now, x) = (tick.now.as_secs_f64(), sample.position.x);
        let run = self.run.get_or_insert(Run { began: now, last: x, response: Vector2::zeros(), is_over: false });
        let time = now - run.began;
        let (sine, cosine) = (TAU * FREQUENCY * time).sin_cos();
        if time >= SETTLING + MEASURING {
            if !std::mem::replace(&mut run.is_over, true) {
                // The ring is full only while an earlier answer lies unread.
                let _ = self.answer.push(2.0 * run.response.norm() / (MEASURING * TAU * FREQUENCY));
            }
            return self.limiter.release(tick.now);
        }
        if time >= SETTLING {
            run.response += Vector2::new(cosine, sine) * (x - run.last);
        }
        run.last = x;
        self.limiter.limit(Vector3::x() * (self.force * sine), tick.now, sample)
    }
}
