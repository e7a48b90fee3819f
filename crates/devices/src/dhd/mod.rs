//! Force Dimension's devices and the Novint Falcon, through Force Dimension's library.

mod api;

use std::time::Duration;

use ferrule_haptics::{Buttons, FORCE_CEILING, Profile, Sample};
use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use self::api::{Connection, ErrorCode, Library};
use crate::model::{Axes, turn_of};
use crate::{DeviceError, DeviceSettings, Fault, Model, Polled, clock, usb};

/// The library's x is toward the player, y right and z up.
const AXES: Axes = Axes(Matrix3::new(0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0));

/// The longest that the firmware allows, 32 ms, so that a busy computer seldom trips it.
const WATCHDOG: u8 = 255;

/// Asking for the status may cost a USB exchange of its own, so it is not done in every tick.
const STATUS_INTERVAL: Duration = Duration::from_millis(5);

/// The brakes stay on this long before force is enabled again, so that the hand has slowed.
const BRAKING: Duration = Duration::from_millis(100);

/// The `DHD_DEVICE_` numbers of the omega.7, the sigma.7 and the lambda.7, each for the right and the left hand.
const WITH_GRIPPER: [i32; 6] = [35, 37, 104, 105, 108, 109];

pub(crate) struct Dhd {
    connection: Connection,
    profile: Profile,
    last: Option<Sample>,
    next_status: Duration,
    /// What the last status meant: a fault that stops play, or why the motors are off.
    condition: Result<Option<Fault>, Fault>,
    has_been_enabled: bool,
    braked_since: Option<Duration>,
    failed_write: Option<ErrorCode>,
}

impl Dhd {
    pub fn open(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let library = Library::load(settings)?;
        let advice = || usb::permission_advice(&[("1451", None), ("0403", Some("cb48"))]);
        let count = library.device_count();
        if count <= 0 {
            let cause = "Force Dimension's library sees no device".into();
            return Err(DeviceError::NotFound { cause, remedy: format!("check the cable and power ({})", advice()) });
        }
        let connection = (0..count).find_map(|index| library.open(index).ok()).ok_or_else(|| DeviceError::Refused {
            cause: format!("Force Dimension's library could not open the device ({})", library.last_error()),
            remedy: format!("replug it, and close other programs that use it ({})", advice()),
        })?;

        let system = connection.system_type();
        let mut profile = model(system).profile();
        profile.name = connection.name().unwrap_or(profile.name);
        profile.wrist = connection.has_wrist();
        if WITH_GRIPPER.contains(&system) {
            connection.use_gripper_as_button();
        }
        Ok(Self {
            connection,
            profile,
            last: None,
            next_status: Duration::ZERO,
            condition: Ok(None),
            has_been_enabled: false,
            braked_since: None,
            failed_write: None,
        })
    }

    /// Reads the status, and turns force on unless the player has turned it off.
    fn mind_force(&mut self, now: Duration) -> Result<Option<Fault>, Fault> {
        let status = self.connection.status()?;
        if status.awaits_calibration {
            return Err(Fault::Uncalibrated(
                "seat its calibration pole in the pit, or draw a Falcon's grip right out and push it right in",
            ));
        }
        let braked = match status.cause {
            _ if status.gives_force && self.has_been_enabled => None,
            _ if !status.gives_force && !status.is_connected => return Err(Fault::Unplugged),
            _ if !status.gives_force && !status.has_power => return Err(Fault::NoPower),
            // Until now the cause is a leftover from whatever used the device last.
            _ if !self.has_been_enabled => {
                self.connection.arm_guards(self.profile.peak_force.min(FORCE_CEILING), WATCHDOG);
                self.connection.enable_force()?;
                self.has_been_enabled = true;
                None
            }
            api::FORCE_OFF_BUTTON | api::FORCE_OFF_DEADMAN => return Ok(Some(Fault::SwitchedOff)),
            api::FORCE_OFF_USB => return Err(Fault::Unplugged),
            api::FORCE_OFF_VELOCITY => Some(Fault::TooFast),
            _ => Some(Fault::Braked),
        };
        self.braked_since = braked.and(self.braked_since.or(Some(now)));
        if self.braked_since.take_if(|since| now - *since >= BRAKING).is_some() {
            self.connection.enable_force()?;
        }
        Ok(braked)
    }
}

impl Polled for Dhd {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn read(&mut self, now: Duration) -> Result<Sample, Fault> {
        if let Some(code) = self.failed_write.take() {
            return Err(code.into());
        }
        if now >= self.next_status {
            self.next_status = now + STATUS_INTERVAL;
            self.condition = self.mind_force(now);
        }
        self.condition?;

        let (position, is_repeat) = self.connection.position()?;
        let position = AXES.to_desk(position);
        // Not the tick's time, since the status may have taken a while.
        let repeated = self.last.filter(|last| is_repeat && last.position == position);
        let time = repeated.map_or_else(clock::now, |last| last.time);
        let orientation = if self.profile.wrist {
            AXES.turn_to_desk(*turn_of(self.connection.orientation()?))
        } else {
            UnitQuaternion::identity()
        };
        let buttons = Buttons::from_mask(self.connection.buttons());
        Ok(*self.last.insert(Sample { orientation, buttons, ..Sample::at(time, position) }))
    }

    /// A zero is sent too: it feeds the watchdog, and the library adds its gravity compensation to it.
    fn write(&mut self, force: Vector3<f64>) {
        if self.has_been_enabled {
            self.failed_write = self.connection.set_force(AXES.to_vendor(force)).err();
        }
        if self.failed_write.is_some() {
            // The force before it would stay on.
            self.connection.stop();
        }
    }

    fn withholding(&self) -> Option<Fault> {
        self.condition.ok().flatten()
    }
}

impl From<ErrorCode> for Fault {
    fn from(code: ErrorCode) -> Self {
        match code {
            ErrorCode::COM | ErrorCode::NO_DEVICE_FOUND => Self::Unplugged,
            ErrorCode(code) => Self::Driver { code: code.cast_unsigned(), internal: 0 },
        }
    }
}

/// From a `DHD_DEVICE_` number. An unknown one gets the smallest workspace and the lowest limits.
fn model(system: i32) -> Model {
    match system {
        33..=37 | 104 | 105 | 108 | 109 | 131 | 132 | 203 | 206 => Model::Omega,
        63 => Model::Delta,
        _ => Model::Falcon,
    }
}
