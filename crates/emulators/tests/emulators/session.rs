//! A supervised driver on an emulator, with a servo that pushes steadily and keeps what it is told.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ferrule_devices::{Device, DeviceKind, DeviceSettings, Fault, Host, State, Supervisor};
use ferrule_emulators::{Command, Rig, Trouble, Vendor, wait_for};
use ferrule_haptics::{Limiter, Profile, SafeForce, Sample, Servo, Tick, Tracking};
use nalgebra::Vector3;

/// Different along each axis, so that no swap of axes goes unseen, and within every device's limits, N.
pub const PUSH: Vector3<f64> = Vector3::new(0.1, -0.2, 0.3);

#[derive(Default)]
pub struct Record {
    pub samples: Mutex<Vec<Sample>>,
    pub panics: AtomicBool,
}

pub struct Pusher {
    limiter: Limiter,
    record: Arc<Record>,
}

impl Servo for Pusher {
    fn tick(&mut self, tick: Tick, sample: &Sample) -> SafeForce {
        assert!(!self.record.panics.load(Ordering::Relaxed), "the test asked for this panic");
        self.record.samples.lock().unwrap().push(*sample);
        self.limiter.limit(PUSH, tick.now, sample)
    }
}

#[derive(Default)]
pub struct Game {
    pub record: Arc<Record>,
    pub servos_returned: usize,
}

impl Host for Game {
    type Servo = Pusher;

    fn stand_in(&mut self, _: DeviceKind) -> Box<dyn Device> {
        Box::new(ferrule_devices::mouse::new().0)
    }

    fn servo(&mut self, profile: &Profile, previous: Option<Pusher>) -> Pusher {
        self.servos_returned += usize::from(previous.is_some());
        Pusher { limiter: Limiter::new(profile), record: Arc::clone(&self.record) }
    }
}

pub struct Session {
    pub supervisor: Supervisor<Pusher>,
    pub game: Game,
    pub messages: Vec<String>,
    /// Last, so that it also judges the closing.
    pub rig: Rig,
}

pub fn settings(rig: &Rig) -> DeviceSettings {
    serde_json::from_value(rig.settings()).unwrap()
}

pub fn kind(rig: &Rig) -> DeviceKind {
    rig.vendor.device().parse().unwrap()
}

impl Session {
    /// The emulator obeys `first` before the driver opens it.
    pub fn new(vendor: Vendor, first: impl IntoIterator<Item = Command>) -> Self {
        let rig = Rig::new(vendor);
        first.into_iter().for_each(|command| rig.send(command));
        Self::on(kind(&rig), settings(&rig), rig)
    }

    pub fn on(kind: DeviceKind, settings: DeviceSettings, rig: Rig) -> Self {
        Self { supervisor: Supervisor::new(kind, settings), game: Game::default(), messages: Vec::new(), rig }
    }

    /// Open, calibrated, and with the whole push on the hand.
    pub fn pushing(vendor: Vendor) -> Self {
        let mut session = Self::new(vendor, []);
        session.until_pushing();
        session
    }

    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut answer: impl FnMut(&mut Self) -> Option<T>) -> T {
        wait_for(&format!("{what} on {:?}", self.rig.vendor), || {
            let message = self.supervisor.poll(&mut self.game);
            message.iter().for_each(|message| println!("{:?}: {message}", self.rig.vendor));
            self.messages.extend(message);
            answer(self)
        })
    }

    #[track_caller]
    pub fn until_state(&mut self, wanted: impl Fn(&State) -> bool) -> State {
        self.until("a state", |session| Some(session.supervisor.state().clone()).filter(&wanted))
    }

    #[track_caller]
    pub fn until_fault(&mut self, wanted: Fault) {
        self.until(&format!("{wanted:?}"), |session| {
            (*session.supervisor.state() == State::Fault(wanted)).then_some(())
        });
    }

    /// The player docks the stylus and lifts it out again if the game asks for that.
    #[track_caller]
    pub fn until_pushing(&mut self) {
        let mut is_docked = false;
        self.until("the push", |session| {
            match (session.supervisor.state(), is_docked) {
                (State::Fault(Fault::Uncalibrated(advice)), false) if advice.starts_with("put it in its inkwell") => {
                    session.rig.send(Command::Begin(Trouble::Docked));
                    is_docked = true;
                }
                (State::Docked, _) => session.rig.send(Command::End(Trouble::Docked)),
                _ => {}
            }
            let is_ready = matches!(session.supervisor.state(), State::Ready(_));
            // A Touch's motor commands are whole numbers, about a thousandth of a newton each.
            (is_ready && (session.rig.felt() - PUSH).norm() < 0.004).then_some(())
        });
    }

    /// Lets the servo run so many more ticks, and returns their samples.
    #[track_caller]
    pub fn ticks(&mut self, count: usize) -> Vec<Sample> {
        let from = self.samples().len();
        self.until("more ticks", |session| {
            session.game.record.samples.lock().unwrap().get(from..from + count).map(Vec::from)
        })
    }

    pub fn samples(&self) -> Vec<Sample> {
        self.game.record.samples.lock().unwrap().clone()
    }

    /// The newest live sample, once it is as wanted.
    #[track_caller]
    pub fn until_sample(&mut self, what: &str, wanted: impl Fn(&Sample) -> bool) -> Sample {
        self.until(what, |session| {
            Some(session.supervisor.status()?.sample)
                .filter(|sample| sample.tracking == Tracking::Live && wanted(sample))
        })
    }

    /// From `command` on, force was off within ten ticks, and has stayed off.
    #[track_caller]
    pub fn check_released(&mut self, command: &Command) {
        let ticks_per_exchange = (1000.0 / self.rate()) as usize;
        let felt = self.rig.felt_since(Some(command));
        let on_for = felt.iter().rposition(|force| *force != Vector3::zeros()).map_or(0, |last| last + 1);
        assert!(on_for * ticks_per_exchange <= 10, "{:?} pushed {on_for} times after {command:?}", self.rig.vendor);
    }

    /// From `command` on, force has grown no faster than its fade of a quarter of a second allows.
    #[track_caller]
    pub fn check_faded_in(&mut self, command: &Command) {
        let felt = self.rig.felt_since(Some(command));
        let step = felt.windows(2).map(|pair| pair[1].norm() - pair[0].norm()).fold(0.0, f64::max);
        assert!(step < PUSH.norm() / 20.0, "{:?} stepped by {step} N after {command:?}", self.rig.vendor);
    }

    fn rate(&self) -> f64 {
        if self.rig.vendor.device() == "touch-hid" { 500.0 } else { 1000.0 }
    }
}
