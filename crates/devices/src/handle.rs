//! The game's hold on a running servo.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ferrule_haptics::{Profile, Servo};

use crate::{Device, Fault, PERIOD, Status, Ticker, Timing, clock};

/// A loop that has not ticked for this long is stuck in a vendor's call.
const HUNG_AFTER: Duration = Duration::from_secs(1);

/// Before the first tick, while a vendor's scheduler starts.
const NEVER_STARTED_AFTER: Duration = Duration::from_secs(10);

/// The longest that anyone waits for a vendor to close a device.
const CLOSING_TIME: Duration = Duration::from_secs(2);

/// Stays with the game while the servo runs elsewhere.
#[must_use = "dropping the handle zeroes the force and stops the servo"]
pub struct ServoHandle<S> {
    profile: Profile,
    seat: Arc<Mutex<Option<S>>>,
    status: triple_buffer::Output<Status>,
    closing: Closing,
}

impl<S: Servo + 'static> ServoHandle<S> {
    /// Calls `servo` at 1 kHz until the handle is dropped. `timing` may outlive the device, to cover a whole run.
    pub fn start(device: Box<dyn Device>, servo: S, timing: Arc<Timing>) -> Self {
        let profile = device.profile().clone();
        let seat = Arc::new(Mutex::new(Some(servo)));
        let stop = Arc::new(AtomicBool::new(false));
        let (ticker, status) = Ticker::new(&profile, seat.clone(), Arc::clone(&stop), timing);
        let thread = thread::Builder::new().name("haptic".into()).spawn(move || device.run(ticker));
        let closing = Closing { stop, thread: thread.expect("the system can start a thread"), began: None };
        Self { profile, seat, status, closing }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// What the newest tick saw, with a fault added if the ticks have stopped coming.
    pub fn status(&mut self) -> Status {
        let now = clock::now();
        let mut status = *self.status.read();
        let patience = if status.ticks == 0 { NEVER_STARTED_AFTER } else { HUNG_AFTER };
        if self.closing.is_done() {
            status.fault = Some(Fault::Panicked);
        } else if now.saturating_sub(status.at) > patience {
            status.fault = status.fault.filter(|fault| fault.wants_reopening()).or(Some(Fault::Hung));
        }
        status
    }

    /// Zeroes the force and gives the servo back at once, even if the vendor hangs. The device closes meanwhile.
    pub fn stop(mut self) -> (Option<S>, Closing) {
        self.closing.begin();
        let servo = self.seat.lock().ok().and_then(|mut seat| seat.take());
        (servo, self.closing)
    }
}

/// A device on its way to being closed. Dropping this waits for that, but not for ever.
pub struct Closing {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
    began: Option<Instant>,
}

impl Closing {
    /// Closes a device that never ran.
    pub(crate) fn unused(device: Box<dyn Device>) -> Self {
        Self { stop: Arc::default(), thread: thread::spawn(|| drop(device)), began: Some(Instant::now()) }
    }

    fn begin(&mut self) {
        self.began.get_or_insert_with(Instant::now);
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.began.is_some_and(|began| began.elapsed() >= CLOSING_TIME)
    }
}

impl Drop for Closing {
    fn drop(&mut self) {
        self.begin();
        while !self.is_done() && !self.is_overdue() {
            thread::sleep(PERIOD);
        }
    }
}
