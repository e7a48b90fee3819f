//! Joins the three loops, and runs two of them in real time. The third is whoever calls [`Loops::step`].

use std::io;
use std::sync::Arc;

use ferrule_devices::sim::SimStylus;
use ferrule_devices::{Device, DeviceKind, DeviceSettings, Host, Supervisor, TimingReport, mouse, now};
use ferrule_haptics::{Controls, Profile};
use serde::Serialize;

use crate::autopilot::Autopilot;
use crate::director::{Command, Director, Services};
use crate::haptic_loop::HapticLoop;
use crate::physics_loop::{PhysicsLoop, PhysicsThread};
use crate::sim_hand;
use crate::telemetry::Recorder;
use crate::{Hold, Match, Session};

/// The three loops, joined and not yet running. Tests step them on a virtual clock.
pub struct Wiring {
    pub haptic: HapticLoop,
    pub physics: PhysicsLoop,
    pub session: Session,
    /// If a simulated hand is to play.
    pub stylus: Option<SimStylus>,
}

impl Wiring {
    pub fn new(contest: Match, services: Services, simulated: bool) -> Self {
        let director = Director::new(Arc::new(Match { simulated, ..contest }), services.clone());
        let view = director.snapshot().for_the_cue();
        let (haptic, physics_link, graphics_link) =
            HapticLoop::new(Device::profile(&mouse::new().0), &view, Controls::default());
        let (stylus, hand) = simulated.then(sim_hand::new).unzip();
        let (physics, table_link) = PhysicsLoop::new(director, hand.map(Autopilot::new), physics_link);
        let session =
            Session::new(table_link, graphics_link, services, if simulated { Hold::Simulated } else { Hold::Mouse });
        Self { haptic, physics, session, stylus }
    }
}

impl Session {
    /// A mouse back end that takes this session's mouse input from now on.
    pub fn attach_mouse(&mut self) -> mouse::Mouse {
        let (device, feed) = mouse::new();
        self.mouse = Some(feed);
        device
    }
}

/// The running game. Dropping it zeroes the force, and then stops the loops.
pub struct Loops {
    pub devices: Supervisor<HapticLoop>,
    physics: PhysicsThread,
    pub session: Session,
    /// Until the first device takes them.
    haptic: Option<HapticLoop>,
    stylus: Option<SimStylus>,
}

#[derive(Debug, Serialize)]
pub struct RunReport {
    pub device: DeviceKind,
    pub strokes: u32,
    pub frames: u64,
    pub haptic: TimingReport,
    pub physics: TimingReport,
}

struct Bench<'a> {
    session: &'a mut Session,
    haptic: &'a mut Option<HapticLoop>,
    stylus: &'a mut Option<SimStylus>,
}

impl Host for Bench<'_> {
    type Servo = HapticLoop;

    fn stand_in(&mut self, kind: DeviceKind) -> Box<dyn Device> {
        match self.stylus.take_if(|_| kind == DeviceKind::Sim) {
            Some(stylus) => Box::new(stylus),
            None if kind == DeviceKind::Controllers => Box::new(self.session.attach_hands()),
            None => Box::new(self.session.attach_mouse()),
        }
    }

    fn servo(&mut self, profile: &Profile, previous: Option<HapticLoop>) -> HapticLoop {
        let mut servo = previous.or(self.haptic.take()).expect("a stopped device gives its servo back");
        servo.refit(profile);
        servo
    }
}

impl Loops {
    pub fn start(
        wiring: Wiring,
        device: DeviceKind,
        settings: DeviceSettings,
        recorder: Option<Recorder>,
    ) -> io::Result<Self> {
        let Wiring { mut haptic, physics, session, stylus } = wiring;
        if let Some(recorder) = recorder {
            haptic.record(recorder);
        }
        let (devices, physics) = (Supervisor::new(device, settings), physics.spawn()?);
        Ok(Self { devices, physics, session, haptic: Some(haptic), stylus })
    }

    /// The graphics loop's share of a frame. Returns the device's state in words, when it has changed.
    pub fn step(&mut self) -> Option<String> {
        let mut bench = Bench { session: &mut self.session, haptic: &mut self.haptic, stylus: &mut self.stylus };
        let change = self.devices.poll(&mut bench);
        self.session.halted = self.devices.pauses();
        self.session.hold = match self.devices.kind() {
            DeviceKind::Auto | DeviceKind::Mouse => Hold::Mouse,
            DeviceKind::Sim => Hold::Simulated,
            DeviceKind::Controllers => Hold::Hands,
            _ => Hold::Stylus,
        };
        if change.is_some() {
            self.session.command(Command::Input(self.devices.kind().to_string()));
        }
        self.session.step(now());
        change
    }

    /// Stops the loops, and waits until the match is on the disk.
    pub fn finish(self, frames: u64) -> RunReport {
        let report = RunReport {
            device: self.devices.kind(),
            strokes: self.session.snapshot().strokes,
            frames,
            haptic: self.devices.timing().report(),
            physics: self.physics.timing.report(),
        };
        let scribe = self.session.services().scribe.clone();
        drop(self);
        scribe.flush();
        report
    }
}
