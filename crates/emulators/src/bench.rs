//! What is behind every emulator: the arm, the hand on it, and the troubles that the test has asked for.

use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use ferrule_haptics::arm::{Arm, Grip, Intent, Mechanics};
use nalgebra::{Rotation3, Vector3};

use crate::script::{Lines, lines};
use crate::{Command, Event, Trouble};

/// Tells a library in another process where its rig is.
pub(crate) const FOLDER_VARIABLE: &str = "EMULATOR_FOLDER";

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Tells a library in the test's own process where its rig is.
///
/// # Safety
/// `folder` must be a C string.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
unsafe extern "C" fn emulator_folder(folder: *const c_char) {
    // SAFETY: the caller's.
    FOLDER.get_or_init(|| unsafe { CStr::from_ptr(folder) }.to_string_lossy().into_owned().into());
}

/// The hand's path is followed in steps of this length, s.
const HAND_STEP: f64 = 0.001;

/// No game asks for more, N. The margin is for a force that was written out in decimals.
const CEILING: f64 = 3.3 + 1e-5;

pub(crate) struct Bench {
    commands: Lines<Command>,
    events: Lines<Event>,
    postponed: Vec<(u32, Command)>,
    /// Commands that are particular to one vendor.
    pub inbox: Vec<Command>,
    troubles: Vec<Trouble>,
    refusals: (u32, Duration),
    arm: Arm,
    intent: Intent,
    goal: (Vector3<f64>, f64),
    stepped: Instant,
    felt: Vector3<f64>,
    pub turn: Rotation3<f64>,
    pub buttons: u32,
}

impl Bench {
    pub fn new(folder: &Path) -> Self {
        let ((commands, events), zero) = (lines(folder), Vector3::zeros());
        Self {
            commands,
            events,
            postponed: Vec::new(),
            inbox: Vec::new(),
            troubles: Vec::new(),
            refusals: (0, Duration::ZERO),
            arm: Arm::new(Mechanics::TOUCH, zero),
            intent: Intent::hold(Grip::FIRM, zero),
            goal: (zero, 0.0),
            stepped: Instant::now(),
            felt: zero,
            turn: Rotation3::identity(),
            buttons: 0,
        }
    }

    pub fn for_library() -> Self {
        Self::new(FOLDER.get_or_init(|| std::env::var_os(FOLDER_VARIABLE).expect("a rig loaded this library").into()))
    }

    pub fn has(&self, trouble: &Trouble) -> bool {
        self.troubles.contains(trouble)
    }

    pub fn end(&mut self, trouble: &Trouble) {
        self.troubles.retain(|other| other != trouble);
    }

    /// What the encoders read, from the middle of the workspace.
    pub fn position(&self) -> Vector3<f64> {
        self.arm.reading()
    }

    /// Brings the arm up to the present, and obeys the commands that have come.
    pub fn catch_up(&mut self) {
        let now = Instant::now();
        let mut left = (now - std::mem::replace(&mut self.stepped, now)).as_secs_f64();
        while left > 0.0 {
            let (step, (goal, speed)) = (left.min(HAND_STEP), self.goal);
            self.intent.velocity = ((goal - self.intent.position) / step).cap_magnitude(speed);
            if !self.has(&Trouble::Docked) {
                self.arm.step(self.felt, &self.intent, step);
            }
            self.intent.position += self.intent.velocity * step;
            left -= step;
        }
        self.commands.read().into_iter().for_each(|command| self.obey(command));
    }

    fn obey(&mut self, command: Command) {
        self.events.write(&Event::Obeyed(command.clone()));
        match command {
            Command::Move { to, speed } => self.goal = (to, speed),
            Command::Jump(to) => {
                self.arm.place(to, Vector3::zeros());
                (self.intent.position, self.goal) = (to, (to, 0.0));
            }
            Command::Loosen => self.intent.grip = Grip::LIGHT,
            Command::Turn(turn) => self.turn = Rotation3::new(turn),
            Command::Buttons(mask) => self.buttons = mask,
            Command::Begin(trouble) => self.troubles.push(trouble),
            Command::End(trouble) => self.end(&trouble),
            Command::Later(exchanges, command) => self.postponed.push((exchanges, *command)),
            Command::RefuseOpens { count, millis } => self.refusals = (count, Duration::from_millis(millis)),
            other => self.inbox.push(other),
        }
    }

    /// Whether an open may go ahead.
    pub fn admits(&mut self) -> bool {
        if self.refusals.0 > 0 {
            self.refusals.0 -= 1;
            std::thread::sleep(self.refusals.1);
            return false;
        }
        !self.has(&Trouble::Unplugged)
    }

    pub fn opened(&mut self) {
        self.events.write(&Event::Opened);
    }

    /// Takes the driver's force. `is_powered` is whether the emulated device passes it to the motors.
    pub fn exchange(&mut self, force: Vector3<f64>, is_powered: bool) {
        if force.norm().is_nan() || force.norm() > CEILING {
            return self.misuse(format!("a force of {:?} N", force.as_slice()));
        }
        let is_dead = self.has(&Trouble::DeadMotors) || self.has(&Trouble::BurntMotors);
        self.felt = if is_powered && !is_dead { force } else { Vector3::zeros() };
        self.events.write(&Event::Felt(self.felt));

        self.postponed.iter_mut().for_each(|(left, _)| *left = left.saturating_sub(1));
        let due: Vec<_> = self.postponed.extract_if(.., |(left, _)| *left == 0).collect();
        due.into_iter().for_each(|(_, command)| self.obey(command));
    }

    /// The device has turned its motors off by itself.
    pub fn go_limp(&mut self) {
        if std::mem::take(&mut self.felt) != Vector3::zeros() {
            self.events.write(&Event::Felt(self.felt));
        }
    }

    pub fn closed(&mut self) {
        if self.felt != Vector3::zeros() {
            self.misuse(format!("closed with a force of {:?} N on", self.felt.as_slice()));
        }
        self.go_limp();
        self.end(&Trouble::DeadMotors);
        self.events.write(&Event::Closed);
    }

    pub fn misuse(&self, what: impl Into<String>) {
        self.events.write(&Event::Misuse(what.into()));
    }
}
