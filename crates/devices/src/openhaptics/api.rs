//! The part of the HD library that Ferrule calls. Types and values follow `hdDefines.h`, `hdDevice.h` and
//! `hdScheduler.h` of OpenHaptics 3.0.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_ulong, c_void};
use std::path::PathBuf;
use std::{env, ptr};

use nalgebra::Vector3;

use crate::library::{Wanted, functions};
use crate::{DeviceError, DeviceSettings};

functions!(Hd {
    fn hdInitDevice(*const c_char) -> u32;
    fn hdMakeCurrentDevice(u32);
    fn hdDisableDevice(u32);
    fn hdBeginFrame(u32);
    fn hdEndFrame(u32);
    fn hdGetError() -> ErrorInfo;
    fn hdEnable(u32);
    fn hdDisable(u32);
    fn hdGetString(u32) -> *const c_char;
    fn hdGetBooleanv(u32, *mut u8);
    fn hdGetIntegerv(u32, *mut i32);
    fn hdGetDoublev(u32, *mut f64);
    fn hdSetDoublev(u32, *const f64);
    fn hdCheckCalibration() -> u32;
    fn hdUpdateCalibration(u32);
    fn hdScheduleAsynchronous(Callback, *mut c_void, u16) -> c_ulong;
    fn hdUnschedule(c_ulong);
    fn hdStartScheduler();
    fn hdStopScheduler();
} optional {
    fn hdGetFloatv(u32, *mut f32);
});

type Callback = unsafe extern "system" fn(*mut c_void) -> u32;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct ErrorInfo {
    pub code: u32,
    pub internal: i32,
    device: u32,
}

pub(super) const WARM_MOTORS: u32 = 0x200;
pub(super) const EXCEEDED_MAX_FORCE: u32 = 0x201;
pub(super) const EXCEEDED_MAX_FORCE_IMPULSE: u32 = 0x202;
pub(super) const EXCEEDED_MAX_VELOCITY: u32 = 0x203;
pub(super) const FORCE_ERROR: u32 = 0x204;
pub(super) const DEVICE_FAULT: u32 = 0x300;
pub(super) const DEVICE_ALREADY_INITIATED: u32 = 0x301;
pub(super) const COMM_ERROR: u32 = 0x302;

pub(super) const CALIBRATION_OK: u32 = 0x5000;
pub(super) const CALIBRATION_NEEDS_UPDATE: u32 = 0x5001;
pub(super) const CALIBRATION_ENCODER_RESET: u32 = 1;
pub(super) const CALIBRATION_AUTO: u32 = 2;
pub(super) const CALIBRATION_INKWELL: u32 = 4;

const CURRENT_BUTTONS: u32 = 0x2000;
const CURRENT_INKWELL_SWITCH: u32 = 0x2002;
const DEVICE_MODEL_TYPE: u32 = 0x2501;
const CALIBRATION_STYLE: u32 = 0x2555;
const CURRENT_FORCE: u32 = 0x2700;
const FORCE_OUTPUT: u32 = 0x4000;
const INVALID_HANDLE: u32 = u32::MAX;
const DEFAULT_SCHEDULER_PRIORITY: u16 = u16::MAX / 2;
const CALLBACK_CONTINUE: u32 = 1;

/// Errors taken off the stack at a time: a library that never stops giving them must not hold up a tick.
const MOST_ERRORS: usize = 16;

/// What can be read as doubles. Lengths are in millimetres.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Figures {
    /// 4 × 4, by columns.
    Transform = 0x2052,
    /// The least x, y and z, then the greatest.
    UsableWorkspace = 0x2551,
    Stiffness = 0x2602,
    PeakForce = 0x2603,
    ContinuousForce = 0x2604,
    /// Three or six, from 0 (cold) to 1.
    MotorTemperature = 0x2605,
    /// From one frame to the next, N.
    ForceStep = 0x2607,
    Damping = 0x2609,
}

/// A device that `hdInitDevice` gave.
#[derive(Clone, Copy)]
pub(super) struct Handle(u32);

impl Hd {
    pub fn load(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let names: &[&str] = if cfg!(windows) { &["hd.dll"] } else { &["libHD.so", "libHD.so.3.4", "libHD.so.3.0"] };
        let kit = env::var_os("OH_SDK_BASE").map(|base| PathBuf::from(base).join("lib/x64/Release"));
        let folders = kit.into_iter().collect();
        let wanted = Wanted { title: "OpenHaptics", names, folders, setting: "openhaptics-library" };
        wanted.load(settings.openhaptics_library.as_deref(), settings.search, Self::bind)
    }

    /// Opens the named device, or the default one, and makes it current.
    pub fn init(&self, name: Option<&CStr>) -> Result<Handle, ErrorInfo> {
        self.errors().for_each(drop);
        // SAFETY: the name is null or ends in a zero byte, and outlives the call.
        let handle = unsafe { (self.hdInitDevice)(name.map_or(ptr::null(), CStr::as_ptr)) };
        match (self.errors().last(), handle) {
            (error, INVALID_HANDLE) => Err(error.unwrap_or_default()),
            (None, _) => Ok(Handle(handle)),
            (Some(error), _) => {
                self.close(Handle(handle));
                Err(error)
            }
        }
    }

    pub fn make_current(&self, device: Handle) {
        // SAFETY: it takes a number, and reports a bad one on the error stack.
        unsafe { (self.hdMakeCurrentDevice)(device.0) }
    }

    pub fn close(&self, device: Handle) {
        // SAFETY: it takes a number, and reports a bad one on the error stack.
        unsafe { (self.hdDisableDevice)(device.0) }
    }

    /// Reads the device, runs `work`, and sends the force that it returns, N.
    pub fn frame(&self, device: Handle, work: impl FnOnce() -> Vector3<f64>) {
        // SAFETY: the frame calls take a number, and the force is the three doubles that its parameter wants.
        unsafe {
            (self.hdBeginFrame)(device.0);
            let force = work();
            (self.hdSetDoublev)(CURRENT_FORCE, force.as_ptr());
            (self.hdEndFrame)(device.0);
        }
    }

    /// Empties the error stack, newest first.
    pub fn errors(&self) -> impl Iterator<Item = ErrorInfo> {
        // SAFETY: it takes nothing, and returns a plain struct.
        (0..MOST_ERRORS).map(|_| unsafe { (self.hdGetError)() }).take_while(|error| error.code != 0)
    }

    pub fn set_force_output(&self, on: bool) {
        // SAFETY: both take a number.
        unsafe { if on { (self.hdEnable)(FORCE_OUTPUT) } else { (self.hdDisable)(FORCE_OUTPUT) } }
    }

    pub fn model(&self) -> String {
        // SAFETY: the result is null or a static C string.
        unsafe { crate::library::text((self.hdGetString)(DEVICE_MODEL_TYPE)) }
    }

    /// Those that the library does not write are zero.
    pub fn figures(&self, which: Figures) -> [f64; 16] {
        let mut figures = [0.0; 16];
        // SAFETY: the longest of `Figures` is the transform's sixteen.
        unsafe { (self.hdGetDoublev)(which as u32, figures.as_mut_ptr()) };
        figures
    }

    /// The API reference lists [`Figures::ForceStep`] as a float only, so a library may refuse it as a double.
    pub fn force_step(&self) -> f64 {
        match (self.figures(Figures::ForceStep)[0], self.hdGetFloatv) {
            (0.0, Some(get)) => {
                let mut step = 0.0;
                // SAFETY: this parameter is one float.
                unsafe { get(Figures::ForceStep as u32, &mut step) };
                step.into()
            }
            (step, _) => step,
        }
    }

    pub fn buttons(&self) -> u32 {
        self.mask(CURRENT_BUTTONS)
    }

    pub fn calibration_styles(&self) -> u32 {
        self.mask(CALIBRATION_STYLE)
    }

    fn mask(&self, parameter: u32) -> u32 {
        let mut mask = 0;
        // SAFETY: both callers' parameters are one integer.
        unsafe { (self.hdGetIntegerv)(parameter, &mut mask) };
        mask.cast_unsigned()
    }

    /// The switch reads 0 with the stylus in the inkwell.
    pub fn is_in_inkwell(&self) -> bool {
        let mut switch = 1;
        // SAFETY: this parameter is one byte.
        unsafe { (self.hdGetBooleanv)(CURRENT_INKWELL_SWITCH, &mut switch) };
        switch == 0
    }

    pub fn check_calibration(&self) -> u32 {
        // SAFETY: it takes nothing.
        unsafe { (self.hdCheckCalibration)() }
    }

    pub fn update_calibration(&self, style: u32) {
        // SAFETY: it takes a number.
        unsafe { (self.hdUpdateCalibration)(style) }
    }

    /// Has the library's thread call `tick` for as long as `meanwhile` runs. If the scheduler does not start,
    /// `meanwhile` is given the error.
    pub fn schedule<T: FnMut() + Send>(&self, tick: T, meanwhile: impl FnOnce(Option<ErrorInfo>)) {
        unsafe extern "system" fn call<T: FnMut()>(tick: *mut c_void) -> u32 {
            // SAFETY: this is the box made below, which only the scheduler's one thread uses until it has stopped.
            unsafe { (*tick.cast::<T>())() };
            CALLBACK_CONTINUE
        }
        let tick = Box::into_raw(Box::new(tick));
        // SAFETY: the box is freed only after the scheduler has stopped and has let go of the callback. If
        // `meanwhile` panics or the library hangs, it is never freed.
        unsafe {
            let scheduled = (self.hdScheduleAsynchronous)(call::<T>, tick.cast(), DEFAULT_SCHEDULER_PRIORITY);
            let refused = self.errors().last();
            (self.hdStartScheduler)();
            meanwhile(refused.or(self.errors().last()));
            (self.hdStopScheduler)();
            (self.hdUnschedule)(scheduled);
            drop(Box::from_raw(tick));
        }
    }
}
