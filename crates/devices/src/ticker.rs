//! The part of a tick that is the same on every device: vet the reading, call the servo, and tell other threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ferrule_haptics::{Input, Profile, SafeForce, Sample, Servo, Tick, Tracking};
use nalgebra::Vector3;

use crate::{Fault, PERIOD, Timing, clock, cutoff};

/// A stylus with no news for this long has stopped. Its force went long before, with its first stale reading.
const SILENT_AFTER: Duration = Duration::from_millis(250);

/// A device's first reading takes a few ticks to come, which is no fault.
const FIRST_READING_TICKS: u64 = 250;

/// A fault is reported for this long after it was last seen, so that a loose cable gives one message, not hundreds.
const FAULT_LINGERS: Duration = Duration::from_millis(300);

/// No hand moves a stylus this fast, m/s.
const FASTEST_HAND: f64 = 10.0;

/// Allowed on top of that, since a reading's time is only when it reached us, m.
const JUMP_ALLOWANCE: f64 = 0.01;

/// Force returns over this time once the device has stopped withholding it, s.
const FORCE_RETURNS: f64 = 0.25;

/// What the newest tick saw and did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    pub ticks: u64,
    /// When the newest tick began.
    pub at: Duration,
    pub sample: Sample,
    /// As sent to the device, N.
    pub force: Vector3<f64>,
    pub fault: Option<Fault>,
    /// Whether the position has ever changed.
    pub has_moved: bool,
}

/// Holds the servo between ticks, where its owner can take it back even while a vendor's call hangs.
pub(crate) trait Seat: Send + Sync {
    fn tick(&self, tick: Tick, sample: &Sample) -> Result<SafeForce, Fault>;
}

impl<S: Servo> Seat for Mutex<Option<S>> {
    fn tick(&self, tick: Tick, sample: &Sample) -> Result<SafeForce, Fault> {
        // This never waits, and fails only once the servo is being taken away.
        let Ok(mut seat) = self.try_lock() else { return Ok(SafeForce::ZERO) };
        let Some(servo) = seat.as_mut() else { return Ok(SafeForce::ZERO) };
        cutoff::guard(|| servo.tick(tick, sample)).ok_or(Fault::Panicked)
    }
}

/// A back end's side of a [`crate::ServoHandle`].
pub struct Ticker {
    seat: Arc<dyn Seat>,
    stop: Arc<AtomicBool>,
    timing: Arc<Timing>,
    status: Status,
    outbox: triple_buffer::Input<Status>,
    /// Only a stylus must keep talking and move without jumps: a mouse is silent at rest.
    is_stylus: bool,
    /// The last good reading, and when it first came.
    newest: Option<(Sample, Duration)>,
    fault_seen: Duration,
    /// The share of the servo's force that is sent.
    gain: f64,
}

impl Ticker {
    pub(crate) fn new(
        profile: &Profile,
        seat: Arc<dyn Seat>,
        stop: Arc<AtomicBool>,
        timing: Arc<Timing>,
    ) -> (Self, triple_buffer::Output<Status>) {
        let status = Status { at: clock::now(), ..Status::default() };
        let (outbox, inbox) = triple_buffer::triple_buffer(&status);
        let is_stylus = profile.input == Input::Stylus;
        (Self { seat, stop, timing, status, outbox, is_stylus, newest: None, fault_seen: status.at, gain: 1.0 }, inbox)
    }

    pub fn is_over(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub(crate) fn timing(&self) -> &Timing {
        &self.timing
    }

    /// The force to send for this reading, N. `withheld` says why the motors are off although the reading is good.
    pub fn tick(&mut self, tick: Tick, reading: Result<Sample, Fault>, withheld: Option<Fault>) -> Vector3<f64> {
        let began = clock::now();
        // Where the stylus turns up after a fault is no jump.
        self.newest = self.newest.filter(|_| reading.is_ok());
        let reading = reading.and_then(|sample| self.vet(sample, tick.now));
        let mut sample = reading.unwrap_or(Sample { tracking: Tracking::Lost, ..self.status.sample });
        if cutoff::is_holding() {
            sample.tracking = Tracking::Lost;
        }
        let answer = match self.status.fault {
            Some(Fault::Panicked) => Err(Fault::Panicked),
            _ => self.seat.tick(tick, &sample),
        };

        let fault = answer.err().or(reading.err()).or(withheld);
        let regained = tick.now.saturating_sub(self.status.at).min(PERIOD).as_secs_f64() / FORCE_RETURNS;
        self.gain = if withheld.is_some() { 0.0 } else { (self.gain + regained).min(1.0) };
        let force = match answer {
            Ok(force) if sample.tracking == Tracking::Live && !self.is_over() => force.newtons() * self.gain,
            _ => Vector3::zeros(),
        };

        let previous = (self.status.ticks > 0).then_some(self.status.at);
        let fault = self.linger(fault, tick.now);
        self.status = Status { ticks: self.status.ticks + 1, at: tick.now, sample, force, fault, ..self.status };
        self.outbox.write(self.status);
        self.timing.record(tick, previous, PERIOD, clock::now() - began);
        force
    }

    fn vet(&mut self, sample: Sample, now: Duration) -> Result<Sample, Fault> {
        if !self.is_stylus || sample.tracking == Tracking::Lost {
            return Ok(sample);
        }
        if !(Sample { tracking: Tracking::Live, ..sample }).is_usable() {
            return Err(Fault::Garbled);
        }
        let (last, came) = self.newest.unwrap_or((sample, now));
        let is_news = sample.time != last.time;
        self.newest = Some((sample, if is_news { now } else { came }));
        let waited = now.saturating_sub(came);
        if !is_news && waited > SILENT_AFTER {
            return Err(Fault::Silent);
        }
        let distance = (sample.position - last.position).norm();
        self.status.has_moved |= distance > 0.0;
        let elapsed = waited.max(sample.time.saturating_sub(last.time));
        // A dock is where the encoders are set right, and the cue takes a new home after it anyway.
        let is_in_hand = sample.tracking == Tracking::Live && last.tracking == Tracking::Live;
        if is_in_hand && distance > JUMP_ALLOWANCE + FASTEST_HAND * elapsed.as_secs_f64() {
            return Err(Fault::Jumped);
        }
        Ok(sample)
    }

    fn linger(&mut self, fault: Option<Fault>, now: Duration) -> Option<Fault> {
        let fault = fault.filter(|fault| *fault != Fault::Silent || self.status.ticks >= FIRST_READING_TICKS);
        if fault.is_some() {
            self.fault_seen = now;
        }
        fault.or(self.status.fault.filter(|_| now.saturating_sub(self.fault_seen) < FAULT_LINGERS))
    }
}
