//! The emulated OpenHaptics device, and the rules of the library's interface.

use std::ffi::CString;
use std::thread::JoinHandle;
use std::time::Duration;

use nalgebra::{Matrix4, Vector3};

use super::Callback;
use crate::bench::Bench;
use crate::{Command, Trouble};

pub const INVALID_ENUM: u32 = 0x100;
pub const ILLEGAL_ORDER: u32 = 0x102;
const INVALID_INPUT_TYPE: u32 = 0x103;
const BAD_HANDLE: u32 = 0x104;
const WARM_MOTORS: u32 = 0x200;
const DEVICE_FAULT: u32 = 0x300;
const ALREADY_OPEN: u32 = 0x301;
const COMM_ERROR: u32 = 0x302;
const ILLEGAL_BEGIN: u32 = 0x400;
const ILLEGAL_END: u32 = 0x401;
const FRAME_ERROR: u32 = 0x402;

const INKWELL_STYLE: i32 = 4;
const AUTO_STYLE: i32 = 2;

/// The most that force may grow from one frame to the next, N.
const FORCE_STEP: f32 = 2.0;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ErrorInfo {
    code: u32,
    internal: i32,
    device: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Frame {
    NotBegun,
    Open,
    Ended,
}

pub struct Hd {
    pub bench: Bench,
    pub errors: Vec<ErrorInfo>,
    pub model: CString,
    pub device: Option<u32>,
    pub callback: Option<(Callback, usize)>,
    pub scheduler: Option<JoinHandle<()>>,
    pub is_stopping: bool,
    pub period: Duration,
    name: Option<String>,
    opens: u32,
    frame: Frame,
    is_output_on: bool,
    /// Once the cable has gone, only opening the device anew brings it back.
    is_cut_off: bool,
    has_warned_of_heat: bool,
    force: Vector3<f64>,
    last_force: Vector3<f64>,
}

impl Default for Hd {
    fn default() -> Self {
        Self {
            bench: Bench::for_library(),
            errors: Vec::new(),
            model: c"Touch".into(),
            device: None,
            callback: None,
            scheduler: None,
            is_stopping: false,
            period: Duration::from_millis(1),
            name: None,
            opens: 0,
            frame: Frame::NotBegun,
            is_output_on: false,
            is_cut_off: false,
            has_warned_of_heat: false,
            force: Vector3::zeros(),
            last_force: Vector3::zeros(),
        }
    }
}

impl Hd {
    fn catch_up(&mut self) {
        self.bench.catch_up();
        for command in std::mem::take(&mut self.bench.inbox) {
            match command {
                Command::Model(model) => self.model = CString::new(model).expect("a plain name"),
                Command::Name(name) => self.name = Some(name),
                Command::Rate(rate) => self.period = Duration::from_secs_f64(1.0 / rate),
                Command::Raise(code, internal) => self.raise(code, internal),
                other => self.bench.misuse(format!("OpenHaptics has no {other:?}")),
            }
        }
    }

    fn raise(&mut self, code: u32, internal: i32) {
        self.errors.push(ErrorInfo { code, internal, device: self.device.unwrap_or(u32::MAX) });
    }

    pub fn misuse(&mut self, code: u32, what: impl Into<String>) {
        self.raise(code, 0);
        self.bench.misuse(what);
    }

    pub fn fails(&mut self, function: &str) -> bool {
        let fails = self.bench.has(&Trouble::Unplugged) || self.bench.has(&Trouble::Failing(function.into()));
        if fails && !std::mem::replace(&mut self.is_cut_off, true) {
            self.raise(COMM_ERROR, -28);
        }
        self.is_cut_off
    }

    pub fn hangs(&mut self) -> bool {
        let hangs = self.bench.has(&Trouble::Hang);
        if hangs {
            self.catch_up();
        }
        hangs
    }

    pub fn init(&mut self, name: Option<&str>) -> u32 {
        self.catch_up();
        let is_known =
            self.name.as_deref().map_or(name.is_none_or(|name| name == "Default Device"), |only| name == Some(only));
        if self.device.is_some() {
            self.misuse(ALREADY_OPEN, "opening a device that was never closed");
        } else if !is_known || !self.bench.admits() {
            self.raise(DEVICE_FAULT, 7);
        } else {
            (self.opens, self.is_cut_off, self.is_output_on) = (self.opens + 1, false, false);
            self.bench.opened();
            return *self.device.insert(self.opens);
        }
        u32::MAX
    }

    pub fn is_open(&mut self, device: u32) -> bool {
        if self.device != Some(device) {
            self.misuse(BAD_HANDLE, format!("device {device} is not open"));
        }
        self.device == Some(device)
    }

    pub fn disable(&mut self, device: u32) {
        if self.scheduler.is_some() || self.callback.is_some() {
            self.misuse(ILLEGAL_ORDER, "closing the device before the scheduler has let go of it");
        }
        if self.is_open(device) {
            self.device = None;
            self.bench.closed();
        }
    }

    pub fn begin_tick(&mut self) {
        self.catch_up();
        if std::mem::replace(&mut self.frame, Frame::NotBegun) == Frame::Open {
            self.misuse(ILLEGAL_BEGIN, "a frame was left open");
        }
        let is_warm = self.bench.has(&Trouble::Warm);
        if is_warm && !self.has_warned_of_heat {
            self.raise(WARM_MOTORS, 0);
        }
        self.has_warned_of_heat = is_warm;
    }

    pub fn begin_frame(&mut self, device: u32) {
        if self.is_open(device) && std::mem::replace(&mut self.frame, Frame::Open) != Frame::NotBegun {
            self.misuse(ILLEGAL_BEGIN, "two frames in one tick");
        }
        self.force = Vector3::zeros();
        self.fails("hdBeginFrame");
    }

    pub fn end_frame(&mut self, device: u32) {
        if self.is_open(device) && std::mem::replace(&mut self.frame, Frame::Ended) != Frame::Open {
            self.misuse(ILLEGAL_END, "ending a frame that was not begun");
        }
        let step = self.force - std::mem::replace(&mut self.last_force, self.force);
        if self.force != Vector3::zeros() && step.norm() > FORCE_STEP.into() {
            self.misuse(0x202, format!("a step of {} N in one frame", step.norm()));
        }
        let is_powered = !self.fails("hdEndFrame") && self.is_output_on;
        self.bench.exchange(self.force, is_powered);
    }

    /// Whether a call that belongs inside a frame succeeds.
    fn in_frame(&mut self, function: &str) -> bool {
        if self.frame != Frame::Open {
            self.misuse(FRAME_ERROR, format!("{function} outside a frame"));
        }
        !self.fails(function)
    }

    pub fn set_output(&mut self, on: bool) {
        self.is_output_on = on;
        if !on {
            self.bench.go_limp();
        }
    }

    pub fn set_force(&mut self, force: Vector3<f64>) {
        self.in_frame("hdSetDoublev");
        self.force = force;
    }

    /// The larger models have no inkwell, and calibrate as they move.
    fn style(&self) -> i32 {
        if self.model.to_string_lossy().contains("Premium") { AUTO_STYLE | 1 } else { INKWELL_STYLE | 1 }
    }

    pub fn check_calibration(&mut self) -> u32 {
        self.in_frame("hdCheckCalibration");
        match (self.bench.has(&Trouble::Uncalibrated), self.bench.has(&Trouble::Docked)) {
            (false, _) => 0x5000,
            (true, true) => 0x5001,
            (true, false) => 0x5002,
        }
    }

    /// It succeeds and yet raises an error, as a real Touch X was seen to.
    pub fn update_calibration(&mut self, style: u32) {
        if self.is_output_on || style.cast_signed() != self.style() & !1 {
            self.misuse(ILLEGAL_ORDER, format!("calibrating by style {style}, or with force on"));
        }
        self.bench.end(&Trouble::Uncalibrated);
        self.raise(ILLEGAL_ORDER, 1);
    }

    fn unknown<T>(&mut self, parameter: u32) -> Vec<T> {
        self.misuse(INVALID_ENUM, format!("reading {parameter:#x} as {}", std::any::type_name::<T>()));
        Vec::new()
    }

    pub fn booleans(&mut self, parameter: u32) -> Vec<u8> {
        let is_out = self.style() & INKWELL_STYLE != 0 && !self.bench.has(&Trouble::Docked);
        match parameter {
            0x2002 => self.in_frame("hdGetBooleanv").then_some(is_out.into()).into_iter().collect(),
            _ => self.unknown(parameter),
        }
    }

    pub fn integers(&mut self, parameter: u32) -> Vec<i32> {
        match parameter {
            // A failed read may leave anything behind.
            0x2000 => vec![if self.in_frame("hdGetIntegerv") { self.bench.buttons.cast_signed() } else { -1 }],
            0x2555 => vec![self.style()],
            _ => self.unknown(parameter),
        }
    }

    pub fn floats(&mut self, parameter: u32) -> Vec<f32> {
        if parameter == 0x2607 { vec![FORCE_STEP] } else { self.unknown(parameter) }
    }

    pub fn doubles(&mut self, parameter: u32) -> Vec<f64> {
        match parameter {
            0x2052 if self.in_frame("hdGetDoublev") => self.transform().as_slice().to_vec(),
            0x2052 => Matrix4::identity().as_slice().to_vec(),
            0x2551 => vec![-80.0, -60.0, -35.0, 80.0, 60.0, 35.0],
            0x2602 => vec![0.5],
            0x2603 => vec![3.3],
            0x2604 => vec![0.88],
            0x2605 => vec![0.2, if self.bench.has(&Trouble::Warm) { 1.0 } else { 0.3 }, 0.2, 0.0, 0.0, 0.0],
            0x2607 => {
                self.raise(INVALID_INPUT_TYPE, 0);
                Vec::new()
            }
            0x2609 => vec![0.003],
            _ => self.unknown(parameter),
        }
    }

    fn transform(&self) -> Matrix4<f64> {
        let millimetres = match &self.bench {
            bench if bench.has(&Trouble::Garbled) => Vector3::new(0.0, f64::NAN, 0.0),
            bench if bench.has(&Trouble::Frozen) => Vector3::new(0.0, -110.0, -35.0),
            bench => bench.position() * 1000.0,
        };
        self.bench.turn.to_homogeneous().append_translation(&millimetres)
    }
}
