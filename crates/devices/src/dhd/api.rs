//! The part of Force Dimension's library that Ferrule calls. Types and values follow `dhdc.h` of version 3.17.5.

#![allow(unsafe_code)]

use std::env;
use std::ffi::c_char;
use std::path::PathBuf;

use nalgebra::{Matrix3, Vector3};

use crate::library::{Wanted, functions, text};
use crate::{DeviceError, DeviceSettings};

functions!(Library {
    fn dhdGetDeviceCount() -> i32;
    fn dhdOpenID(c_char) -> i32;
    fn dhdClose(c_char) -> i32;
    fn dhdStop(c_char) -> i32;
    fn dhdGetSystemType(c_char) -> i32;
    fn dhdHasWrist(c_char) -> bool;
    fn dhdGetStatus(*mut i32, c_char) -> i32;
    fn dhdGetPosition(*mut f64, *mut f64, *mut f64, c_char) -> i32;
    fn dhdGetOrientationFrame(*mut f64, c_char) -> i32;
    fn dhdGetButtonMask(c_char) -> u32;
    fn dhdEnableForce(u8, c_char) -> i32;
    fn dhdSetForce(f64, f64, f64, c_char) -> i32;
    fn dhdErrorGetLast() -> i32;
    fn dhdErrorGetLastStr() -> *const c_char;
} optional {
    fn dhdGetSystemName(c_char) -> *const c_char;
    fn dhdSetMaxForce(f64, c_char) -> i32;
    fn dhdEmulateButton(u8, c_char) -> i32;
    fn dhdEnableExpertMode() -> i32;
    fn dhdDisableExpertMode() -> i32;
    fn dhdSetWatchdog(u8, c_char) -> i32;
});

/// One of `dhd_errors`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ErrorCode(pub i32);

impl ErrorCode {
    pub const COM: Self = Self(2);
    pub const NO_DEVICE_FOUND: Self = Self(5);
}

/// What a read returns when it repeats the last one's data.
const TIMEGUARD: i32 = 1;
const ON: u8 = 1;

/// What `dhdGetStatus` says.
pub(super) struct Status {
    pub has_power: bool,
    pub is_connected: bool,
    pub awaits_calibration: bool,
    pub gives_force: bool,
    /// Why force was last turned off.
    pub cause: i32,
}

pub(super) const FORCE_OFF_BUTTON: i32 = 1;
pub(super) const FORCE_OFF_VELOCITY: i32 = 2;
pub(super) const FORCE_OFF_USB: i32 = 5;
pub(super) const FORCE_OFF_DEADMAN: i32 = 6;

impl Library {
    pub fn load(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        // The robotics library, DRD, contains the haptics one.
        let names: &[&str] = if cfg!(windows) {
            &["drd64.dll", "dhd64.dll"]
        } else if cfg!(target_os = "macos") {
            &["libdrd.dylib", "libdhd.dylib"]
        } else {
            &["libdrd.so", "libdrd.so.3", "libdhd.so", "libdhd.so.3"]
        };
        let installed = env::var_os("ProgramFiles").map(|root| PathBuf::from(root).join("Force Dimension").read_dir());
        let installed = installed.into_iter().flatten().flatten().flatten().map(|entry| entry.path());
        let kits = env::var_os("FDSDK").map(PathBuf::from).into_iter().chain(installed);
        let linux = format!("lib/release/lin-{}-gcc", env::consts::ARCH);
        let folders = kits.flat_map(|kit| [kit.join("bin"), kit.join(&linux)]).collect();
        let wanted = Wanted { title: "Force Dimension's library", names, folders, setting: "dhd-library" };
        wanted.load(settings.dhd_library.as_deref(), settings.search, Self::bind)
    }

    pub fn device_count(&self) -> i32 {
        // SAFETY: it takes nothing.
        unsafe { (self.dhdGetDeviceCount)() }
    }

    pub fn open(self, index: i32) -> Result<Connection, ErrorCode> {
        // SAFETY: it takes a number.
        let id = self.check(unsafe { (self.dhdOpenID)(index as c_char) })?;
        Ok(Connection { library: self, id: id as c_char })
    }

    /// This thread's last error, in the library's words.
    pub fn last_error(&self) -> String {
        // SAFETY: the result is null or a static C string.
        unsafe { text((self.dhdErrorGetLastStr)()) }
    }

    /// Only a negative result is a failure.
    fn check(&self, result: i32) -> Result<i32, ErrorCode> {
        // SAFETY: it takes nothing.
        if result < 0 { Err(ErrorCode(unsafe { (self.dhdErrorGetLast)() })) } else { Ok(result) }
    }
}

/// An open device. Dropping it puts the brakes on and closes it.
pub(super) struct Connection {
    library: Library,
    id: c_char,
}

impl Connection {
    pub fn system_type(&self) -> i32 {
        // SAFETY: it takes a number.
        unsafe { (self.library.dhdGetSystemType)(self.id) }
    }

    pub fn name(&self) -> Option<String> {
        // SAFETY: it takes a number, and the result is null or a C string.
        self.library.dhdGetSystemName.map(|name| unsafe { text(name(self.id)) }).filter(|name| !name.is_empty())
    }

    pub fn has_wrist(&self) -> bool {
        // SAFETY: it takes a number.
        unsafe { (self.library.dhdHasWrist)(self.id) }
    }

    pub fn status(&self) -> Result<Status, ErrorCode> {
        let mut entries = [0; 32];
        // SAFETY: the library writes 17 entries; the rest is room for later versions.
        self.library.check(unsafe { (self.library.dhdGetStatus)(entries.as_mut_ptr(), self.id) })?;
        Ok(Status {
            has_power: entries[0] != 0,
            is_connected: entries[1] != 0,
            awaits_calibration: entries[3] != 0,
            gives_force: entries[5] != 0,
            cause: entries[14],
        })
    }

    /// In metres, and whether the library says that it repeats an earlier read.
    pub fn position(&self) -> Result<(Vector3<f64>, bool), ErrorCode> {
        let (mut x, mut y, mut z) = (0.0, 0.0, 0.0);
        // SAFETY: each pointer is to one double.
        let result = self.library.check(unsafe { (self.library.dhdGetPosition)(&mut x, &mut y, &mut z, self.id) })?;
        Ok((Vector3::new(x, y, z), result == TIMEGUARD))
    }

    pub fn orientation(&self) -> Result<Matrix3<f64>, ErrorCode> {
        let mut rows = [0.0; 9];
        // SAFETY: the library writes three rows of three doubles.
        self.library.check(unsafe { (self.library.dhdGetOrientationFrame)(rows.as_mut_ptr(), self.id) })?;
        Ok(Matrix3::from_row_slice(&rows))
    }

    /// Version 3.17 gives no buttons if the call fails. The header does not promise that, so nor does a −1.
    pub fn buttons(&self) -> u32 {
        // SAFETY: it takes a number.
        let mask = unsafe { (self.library.dhdGetButtonMask)(self.id) };
        if mask == u32::MAX { 0 } else { mask }
    }

    pub fn set_force(&self, force: Vector3<f64>) -> Result<(), ErrorCode> {
        // SAFETY: it takes numbers.
        self.library.check(unsafe { (self.library.dhdSetForce)(force.x, force.y, force.z, self.id) }).map(drop)
    }

    /// Turns force off and the brakes on. If even that fails, the watchdog is left.
    pub fn stop(&self) {
        // SAFETY: it takes a number.
        unsafe { (self.library.dhdStop)(self.id) };
    }

    pub fn enable_force(&self) -> Result<(), ErrorCode> {
        // SAFETY: it takes numbers.
        self.library.check(unsafe { (self.library.dhdEnableForce)(ON, self.id) }).map(drop)
    }

    /// Sets the library's own limit, N, and the firmware's watchdog, in steps of 125 µs. Both are a second line of
    /// defence that some models and versions lack, so a refusal is no failure.
    pub fn arm_guards(&self, most_force: f64, watchdog: u8) {
        let library = &self.library;
        // SAFETY: all take numbers or nothing.
        unsafe {
            if let Some(set_max_force) = library.dhdSetMaxForce {
                set_max_force(most_force, self.id);
            }
            if let (Some(enter), Some(set_watchdog), Some(leave)) =
                (library.dhdEnableExpertMode, library.dhdSetWatchdog, library.dhdDisableExpertMode)
            {
                enter();
                set_watchdog(watchdog, self.id);
                leave();
            }
        }
    }

    /// Makes closing the gripper the first button. Without it, the keyboard's lock key does that job.
    pub fn use_gripper_as_button(&self) {
        if let Some(emulate) = self.library.dhdEmulateButton {
            // SAFETY: it takes numbers.
            unsafe { emulate(ON, self.id) };
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.stop();
        // SAFETY: it takes a number.
        unsafe { (self.library.dhdClose)(self.id) };
    }
}
