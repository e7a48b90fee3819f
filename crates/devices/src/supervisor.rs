//! Keeps the game supplied with a device: opens it, watches it, reopens it after a fault, and switches to another.

use std::sync::Arc;
use std::time::Duration;

use ferrule_haptics::{Profile, Servo, Tracking};

use crate::{
    Closing, Device, DeviceError, DeviceKind, DeviceSettings, Fault, Opening, ServoHandle, State, Status, Timing, clock,
};

/// Tries at the first opening. A Falcon often refuses its first two.
const FIRST_TRIES: u32 = 4;

/// Tries after a fault, over about two minutes.
const LATER_TRIES: u32 = 120;

/// The pause before a retry grows by this much with each, up to [`LONGEST_PAUSE`].
const PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A fault that lasts this long will not clear by itself.
const REOPEN_AFTER: Duration = Duration::from_millis(500);

/// A stylus is judged only after this many ticks, in which its first errors come.
const SETTLING_TICKS: u64 = 20;

/// After this many ticks without a fault, the count of retries starts again.
const RECOVERED_TICKS: u64 = 5000;

/// A stylus at rest is ready, but one that has never moved in this time may have dead encoders.
const UNMOVED_AFTER: Duration = Duration::from_secs(10);

/// What the supervisor needs of the game.
pub trait Host {
    type Servo: Servo + 'static;

    /// The back end for a kind that [`DeviceKind::is_stand_in`].
    fn stand_in(&mut self, kind: DeviceKind) -> Box<dyn Device>;

    /// The servo for a device that is about to start. `previous` ran on the device before, if there was one.
    fn servo(&mut self, profile: &Profile, previous: Option<Self::Servo>) -> Self::Servo;
}

/// None of its calls waits for a device. Dropping it zeroes the force and closes the device.
pub struct Supervisor<S> {
    settings: DeviceSettings,
    timing: Arc<Timing>,
    /// `auto` only until it has chosen.
    kind: DeviceKind,
    state: State,
    announced: Option<State>,
    running: Option<Running<S>>,
    idle_servo: Option<S>,
    opening: Option<(DeviceKind, Opening)>,
    closing: Vec<(DeviceKind, Closing)>,
    /// When the next try is due, if one is.
    due: Option<Duration>,
    tries: u32,
    /// The fault for which the device is being opened anew.
    outage: Option<Fault>,
}

struct Running<S> {
    handle: ServoHandle<S>,
    began: Duration,
    broken_since: Option<Duration>,
}

impl<S: Servo + 'static> Supervisor<S> {
    pub fn new(kind: DeviceKind, settings: DeviceSettings) -> Self {
        Self {
            settings,
            timing: Arc::default(),
            kind,
            state: State::Opening { attempt: 1 },
            announced: None,
            running: None,
            idle_servo: None,
            opening: None,
            closing: Vec::new(),
            due: Some(Duration::ZERO),
            tries: 0,
            outage: None,
        }
    }

    /// Does what is due, and returns the state as a sentence when it has changed. Call it many times a second.
    pub fn poll(&mut self, host: &mut impl Host<Servo = S>) -> Option<String> {
        let now = clock::now();
        self.closing.retain(|(_, closing)| !closing.is_done());
        self.collect(host, now);
        if self.due.is_some_and(|due| now >= due) {
            self.try_opening(host);
        }
        self.watch(now);
        (self.announced.as_ref() != Some(&self.state)).then(|| self.announced.insert(self.state.clone()).to_string())
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether the match should wait.
    pub fn pauses(&self) -> bool {
        self.state.pauses()
    }

    /// The device in use or being opened. `auto` becomes the kind that it chose.
    pub fn kind(&self) -> DeviceKind {
        self.kind
    }

    pub fn profile(&self) -> Option<&Profile> {
        self.running.as_ref().map(|running| running.handle.profile())
    }

    /// Position, buttons and force as of the newest tick, while a device runs.
    pub fn status(&mut self) -> Option<Status> {
        self.running.as_mut().map(|running| running.handle.status())
    }

    /// Of the haptic loop, over every device so far.
    pub fn timing(&self) -> &Arc<Timing> {
        &self.timing
    }

    /// Takes the force off and closes the device. The next polls open the other.
    pub fn switch(&mut self, kind: DeviceKind) {
        self.stop();
        (self.kind, self.state) = (kind, State::Opening { attempt: 1 });
        (self.due, self.tries, self.outage) = (Some(Duration::ZERO), 0, None);
    }

    /// Closes the device and opens it again, which is known to cure motors that are dead for no stated reason.
    pub fn reconnect(&mut self) {
        self.switch(self.kind);
    }

    fn stop(&mut self) {
        if let Some(running) = self.running.take() {
            let (servo, closing) = running.handle.stop();
            self.idle_servo = servo;
            self.closing.push((self.kind, closing));
        }
    }

    fn try_opening(&mut self, host: &mut impl Host<Servo = S>) {
        // A device that is still closing holds its vendor's library, or the game's channels.
        let is_held = |(kind, _): &(DeviceKind, Closing)| self.kind == *kind || self.kind == DeviceKind::Auto;
        if let Some((_, closing)) = self.closing.iter().find(|closing| is_held(closing)) {
            if closing.is_overdue() && self.outage.is_none() {
                self.state = State::Fault(Fault::Hung);
            }
        } else if self.kind.is_stand_in() {
            let device = host.stand_in(self.kind);
            self.state = State::Ready(device.profile().name.clone());
            self.start(device, host);
        } else if self.opening.is_none() {
            self.opening = Some((self.kind, Opening::begin(self.kind, &self.settings)));
            (self.due, self.tries) = (None, self.tries + 1);
        }
    }

    fn start(&mut self, device: Box<dyn Device>, host: &mut impl Host<Servo = S>) {
        let servo = host.servo(device.profile(), self.idle_servo.take());
        let handle = ServoHandle::start(device, servo, Arc::clone(&self.timing));
        (self.running, self.due) = (Some(Running { handle, began: clock::now(), broken_since: None }), None);
    }

    /// Takes the outcome of a try that has ended.
    fn collect(&mut self, host: &mut impl Host<Servo = S>, now: Duration) {
        let Some((asked, outcome)) = self.opening.as_ref().and_then(|(kind, opening)| Some((*kind, opening.poll()?)))
        else {
            return;
        };
        self.opening = None;
        match outcome {
            Ok((kind, device)) if asked != self.kind => self.closing.push((kind, Closing::unused(device))),
            Ok((kind, device)) => {
                self.kind = kind;
                self.start(device, host);
            }
            Err(_) if asked != self.kind => {}
            Err(_) if self.outage.is_some() => self.retry_after_fault(now),
            Err(error) if self.tries < FIRST_TRIES && is_worth_retrying(&error) => {
                self.state = State::Opening { attempt: self.tries + 1 };
                self.due = Some(now + PAUSE);
            }
            Err(error) if asked == DeviceKind::Auto => {
                (self.kind, self.state) = (DeviceKind::Mouse, State::MouseInstead(error));
                let mouse = host.stand_in(DeviceKind::Mouse);
                self.start(mouse, host);
            }
            Err(error) => self.state = State::Unavailable(error),
        }
    }

    fn retry_after_fault(&mut self, now: Duration) {
        self.due = (self.tries < LATER_TRIES).then(|| now + (PAUSE * self.tries).min(LONGEST_PAUSE));
        if self.due.is_none() {
            self.state = State::GaveUp;
        }
    }

    fn watch(&mut self, now: Duration) {
        let Some(running) = &mut self.running else { return };
        let status = running.handle.status();
        let profile = running.handle.profile();
        let broken = status.fault.filter(|fault| fault.wants_reopening());
        running.broken_since = broken.and(running.broken_since.or(Some(now)));
        let has_lasted = running.broken_since.is_some_and(|since| now - since >= REOPEN_AFTER);
        let is_real = !self.kind.is_stand_in();
        let awaits_reading = status.fault.is_none() && status.sample.tracking == Tracking::Lost;
        if is_real && (status.ticks < SETTLING_TICKS || awaits_reading) && !has_lasted {
            return;
        }
        // One outage is one message, however its symptoms change.
        self.outage = broken.and(self.outage.or(broken));
        self.state = match self.outage.or(status.fault) {
            Some(fault) => State::Fault(fault),
            None if matches!(self.state, State::MouseInstead(_)) => return,
            None if status.sample.tracking == Tracking::Docked => State::Docked,
            None if is_real && !status.has_moved && now - running.began > UNMOVED_AFTER => State::Unmoved,
            None => State::Ready(profile.name.clone()),
        };
        if status.fault.is_none() && status.ticks > RECOVERED_TICKS {
            self.tries = 0;
        }
        if has_lasted && is_real {
            self.stop();
            self.retry_after_fault(now);
        }
    }
}

/// `auto` retries only a device that is there, since most players have none and should not wait.
fn is_worth_retrying(error: &DeviceError) -> bool {
    match error {
        DeviceError::NoStylus(errors) => errors.iter().any(|error| matches!(error, DeviceError::Refused { .. })),
        _ => matches!(error, DeviceError::Refused { .. } | DeviceError::NotFound { .. }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::probe::Bench;

    #[test]
    fn retries_after_a_fault_come_to_an_end_in_about_two_minutes() {
        let mut supervisor = Supervisor::new(DeviceKind::Dhd, DeviceSettings::isolated());
        supervisor.outage = Some(Fault::Unplugged);
        let mut paused = Duration::ZERO;
        while supervisor.state != State::GaveUp {
            // The clock stands at zero, and each pause is booked, not waited out.
            let mut host = Bench::default();
            supervisor.collect(&mut host, Duration::ZERO);
            if let Some(pause) = supervisor.due {
                paused += pause;
                supervisor.try_opening(&mut host);
            }
            std::thread::yield_now();
        }
        assert!((100..140).contains(&paused.as_secs()), "{paused:?}");
        assert!(supervisor.due.is_none() && supervisor.pauses());
    }
}
