//! Opens a real stylus by its kind, away from the caller's thread: a vendor may take seconds, or never answer.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::dhd::Dhd;
use crate::haply::Haply;
use crate::openhaptics::OpenHaptics;
use crate::touch_hid::TouchHid;
use crate::{Device, DeviceError, DeviceKind, DeviceSettings};

/// What `auto` tries, in order. The direct Touch driver is too little known to be chosen unasked.
pub const AUTOMATIC: [DeviceKind; 3] = [DeviceKind::Openhaptics, DeviceKind::Dhd, DeviceKind::Haply];

/// A Falcon takes several seconds to load its firmware.
const PATIENCE: Duration = Duration::from_secs(20);

/// An open stylus, and the driver that found it.
pub type Opened = (DeviceKind, Box<dyn Device>);

/// One try at opening a stylus.
pub struct Opening {
    kind: DeviceKind,
    began: Instant,
    outcome: Receiver<Result<Opened, DeviceError>>,
}

impl Opening {
    /// The mouse and the simulated stylus are the game's to make, so for those this finds nothing.
    pub fn begin(kind: DeviceKind, settings: &DeviceSettings) -> Self {
        let settings = settings.clone().with_environment();
        let (sender, outcome) = mpsc::channel();
        // If nobody waits any longer, the device is dropped here, which closes it.
        thread::spawn(move || drop(sender.send(open(kind, &settings))));
        Self { kind, began: Instant::now(), outcome }
    }

    /// The outcome, once there is one.
    pub fn poll(&self) -> Option<Result<Opened, DeviceError>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) if self.began.elapsed() < PATIENCE => None,
            Err(_) => Some(Err(self.no_answer())),
        }
    }

    pub fn wait(self) -> Result<Opened, DeviceError> {
        self.outcome.recv_timeout(PATIENCE).unwrap_or_else(|_| Err(self.no_answer()))
    }

    fn no_answer(&self) -> DeviceError {
        DeviceError::NoAnswer { kind: self.kind, seconds: self.began.elapsed().as_secs() }
    }
}

/// Where a Touch that could be driven directly is, without sending it anything.
pub fn find_touch_hid(settings: &DeviceSettings) -> Result<String, DeviceError> {
    TouchHid::find(&settings.clone().with_environment())
}

fn open(kind: DeviceKind, settings: &DeviceSettings) -> Result<Opened, DeviceError> {
    let device: Box<dyn Device> = match kind {
        DeviceKind::Openhaptics => Box::new(OpenHaptics::open(settings)?),
        DeviceKind::TouchHid => Box::new(TouchHid::open(settings)?),
        DeviceKind::Dhd => Box::new(Dhd::open(settings)?),
        DeviceKind::Haply => Box::new(Haply::open(settings)?),
        DeviceKind::Mouse | DeviceKind::Sim | DeviceKind::Controllers => return Err(DeviceError::NoStylus(Vec::new())),
        DeviceKind::Auto => {
            let mut errors = Vec::new();
            let found = AUTOMATIC.into_iter().find_map(|kind| open(kind, settings).map_err(|no| errors.push(no)).ok());
            return found.ok_or(DeviceError::NoStylus(errors));
        }
    };
    Ok((kind, device))
}
