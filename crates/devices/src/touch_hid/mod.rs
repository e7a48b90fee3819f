//! A Touch (USB 2988:0304) driven directly over HID. The protocol is only partly known, so this keeps to what is:
//! position and a low force, with no buttons and no wrist.

mod arm;
mod reports;

use std::ffi::CString;
use std::path::Path;
use std::thread;
use std::time::Duration;

use ferrule_haptics::{Profile, STALE_AFTER, Sample, Tracking};
use hidapi::{HidApi, HidDevice};
use nalgebra::Vector3;

use self::arm::{Motors, Pose};
use self::reports::State;
use crate::{DeviceError, DeviceSettings, Fault, Model, PERIOD, Polled, clock, usb};

const VENDOR: u16 = 0x2988;
const PRODUCT: u16 = 0x0304;

/// The encoders with the stylus in its inkwell.
const INKWELL: [i16; 3] = [0, 659, -910];

/// Counts, about 1.5 mm: the play of a stylus in its inkwell.
const INKWELL_PLAY: u16 = 30;

/// Between commands, as the maker's library sends them.
const COMMAND_INTERVAL: Duration = Duration::from_millis(2);

/// Nobody knows whether the current stops when the commands do, so the last ones are many, and all zero.
const PARTING_ZEROS: usize = 50;

/// Reports read in one tick: as many as Linux queues.
const MOST_REPORTS: usize = 64;

pub(crate) struct TouchHid {
    device: HidDevice,
    profile: Profile,
    counter: u32,
    echo: Option<u32>,
    pose: Pose,
    newest: Result<Sample, Fault>,
    /// How the encoders are zeroed is not known, so they are trusted only once they have shown the inkwell's values.
    has_been_docked: bool,
    motors: Motors,
    sent: Duration,
    /// When reports were last read. A new echo was sent just after that.
    polled: Duration,
    is_pushing: bool,
    has_failed_write: bool,
}

impl TouchHid {
    pub fn open(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let path = Self::find(settings)?;
        let node = CString::new(path.as_str()).unwrap_or_default();
        let device = HidApi::new().and_then(|api| api.open_path(&node)).map_err(|error| DeviceError::Refused {
            cause: format!("the Touch at {path} did not open ({error})"),
            remedy: "replug it, and close other programs that use it".into(),
        })?;
        Ok(Self {
            device,
            profile: Model::TouchHid.profile(),
            counter: 0,
            echo: None,
            pose: Pose::default(),
            newest: Err(Fault::Silent),
            has_been_docked: false,
            motors: Motors::default(),
            sent: clock::now(),
            polled: clock::now(),
            is_pushing: false,
            has_failed_write: false,
        })
    }

    /// The path of a Touch that this user may open. Nothing is sent to it.
    pub fn find(settings: &DeviceSettings) -> Result<String, DeviceError> {
        let listed = || {
            let api = HidApi::new().ok()?;
            let touch = api.device_list().find(|info| (info.vendor_id(), info.product_id()) == (VENDOR, PRODUCT))?;
            Some(touch.path().to_string_lossy().into_owned())
        };
        let path = match &settings.touch_hid_path {
            Some(path) => path.clone(),
            None if settings.search => listed().ok_or_else(|| DeviceError::NotFound {
                cause: "no Touch (USB 2988:0304) is listed as a HID device".into(),
                remedy: "plug it in, or replug it if OpenHaptics has used it, which takes it off the list".into(),
            })?,
            None => return Err(DeviceError::SearchOff { setting: "touch-hid-path" }),
        };
        if usb::is_locked(Path::new(&path)) { Err(DeviceError::Permission { path: path.into() }) } else { Ok(path) }
    }

    /// A report whose echo stands still is no news, since the device is not hearing us: force goes off as it ages.
    fn take(&mut self, report: &[u8]) {
        let Some(State { echo, encoders }) = State::parse(report) else {
            self.newest = Err(Fault::Garbled);
            return;
        };
        if self.echo.replace(echo) == Some(echo) {
            return;
        }
        let is_docked = encoders.iter().zip(INKWELL).all(|(count, home)| count.abs_diff(home) <= INKWELL_PLAY);
        self.has_been_docked |= is_docked;
        self.pose = Pose::new(encoders);
        let tracking = if is_docked { Tracking::Docked } else { Tracking::Live };
        self.newest = if self.has_been_docked {
            Ok(Sample { tracking, ..Sample::at(self.polled, self.pose.position()) })
        } else {
            Err(Fault::Uncalibrated("put it in its inkwell, and if it is there already, switch it off and on"))
        };
    }

    fn send(&mut self, motors: [i16; 3]) {
        self.counter = self.counter.wrapping_add(1);
        self.has_failed_write = self.device.write(&reports::command(self.counter, motors)).is_err();
    }
}

impl Polled for TouchHid {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn read(&mut self, now: Duration) -> Result<Sample, Fault> {
        let mut report = [0; 64];
        for _ in 0..MOST_REPORTS {
            match self.device.read_timeout(&mut report, 0).map_err(|_| Fault::Unplugged)? {
                0 => break,
                // After a stall nobody knows when this was measured.
                _ if now.saturating_sub(self.polled) >= STALE_AFTER => {}
                length => self.take(&report[..length]),
            }
        }
        self.polled = now;
        if self.has_failed_write { Err(Fault::Unplugged) } else { self.newest }
    }

    /// Only the end of a force does not wait its turn.
    fn write(&mut self, force: Vector3<f64>) {
        let (now, is_pushing) = (clock::now(), force != Vector3::zeros());
        let elapsed = now - self.sent;
        if elapsed + PERIOD / 2 >= COMMAND_INTERVAL || (self.is_pushing && !is_pushing) {
            (self.sent, self.is_pushing) = (now, is_pushing);
            let motors = self.motors.limit(self.pose.commands(force), elapsed.as_secs_f64());
            self.send(motors);
        }
    }
}

impl Drop for TouchHid {
    fn drop(&mut self) {
        for _ in 0..PARTING_ZEROS {
            self.send([0; 3]);
            thread::sleep(COMMAND_INTERVAL);
        }
    }
}
