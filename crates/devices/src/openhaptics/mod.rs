//! The Touch, the Touch X and the Phantoms, through the OpenHaptics HD library, which owns the servo thread.

mod api;
mod frame;
mod watchdog;

use std::ffi::CString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use ferrule_haptics::{Profile, Workspace};
use nalgebra::Vector3;

use self::api::{ErrorInfo, Figures, Handle, Hd};
use self::frame::Frames;
use self::watchdog::{LOOK_EVERY, Watchdog};
use crate::{Device, DeviceError, DeviceSettings, Model, PERIOD, Ticker, clock, usb};

const MILLIMETRE: f64 = 0.001;

/// The names that the maker's set-up tools give, the newer first.
const USUAL_NAMES: [&str; 2] = ["Default Device", "Default PHANToM"];

/// The share of the library's limit on a step in force that is used, since reaching it drops the amplifiers out.
const STEP_MARGIN: f64 = 0.9;

/// How long the library's thread is given to send a last force of zero.
const LAST_TICK: Duration = Duration::from_millis(250);

pub(crate) struct OpenHaptics {
    hd: Hd,
    handle: Handle,
    profile: Profile,
    has_inkwell: bool,
    calibration_style: u32,
}

impl OpenHaptics {
    pub fn open(settings: &DeviceSettings) -> Result<Self, DeviceError> {
        let hd = Hd::load(settings)?;
        let handle = init(&hd, settings.openhaptics_name.as_deref())?;
        let name = hd.model();
        let model = model(&name);
        let styles = hd.calibration_styles();
        let preferred = [api::CALIBRATION_AUTO, api::CALIBRATION_INKWELL, api::CALIBRATION_ENCODER_RESET];
        let device = Self {
            hd,
            handle,
            profile: ask_profile(&hd, model.unwrap_or(Model::Touch), name),
            // On a model without an inkwell, its switch may read as docked for ever.
            has_inkwell: styles & api::CALIBRATION_INKWELL != 0 || matches!(model, Some(Model::Touch | Model::Omni)),
            calibration_style: preferred.into_iter().find(|style| styles & style != 0).unwrap_or(0),
        };
        // A figure that the library refused has kept the profile's value.
        hd.errors().for_each(drop);
        Ok(device)
    }
}

impl Device for OpenHaptics {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn run(self: Box<Self>, ticker: Ticker) {
        let stop = ticker.stop_flag();
        let is_at_rest = AtomicBool::new(false);
        let refusal = Mutex::new(None);
        let watchdog = Watchdog::default();
        let frames = Mutex::new(Frames::new(&self, &watchdog, ticker));
        self.hd.make_current(self.handle);
        self.hd.set_force_output(true);

        // Neither lock is ever waited for. They let this thread speak for a scheduler that never started.
        let tick = || {
            let is_last = stop.load(Ordering::Relaxed);
            if let Ok(mut frames) = frames.try_lock() {
                frames.run(refusal.try_lock().ok().and_then(|mut refusal| refusal.take()));
                is_at_rest.store(is_last, Ordering::Relaxed);
            }
        };
        self.hd.schedule(tick, |error| {
            if let Some(error) = error {
                // All threads share one error stack, so this may as well be an error of the first frames.
                refusal.lock().into_iter().for_each(|mut refusal| *refusal = Some(error));
                frames.try_lock().into_iter().for_each(|mut frames| frames.report_if_unstarted(error));
            }
            let watch = || {
                thread::sleep(LOOK_EVERY);
                watchdog.look(clock::now(), || self.hd.set_force_output(false));
            };
            while !stop.load(Ordering::Relaxed) {
                watch();
            }
            let asked = Instant::now();
            while !is_at_rest.load(Ordering::Relaxed) && asked.elapsed() < LAST_TICK {
                watch();
            }
        });
    }
}

impl Drop for OpenHaptics {
    fn drop(&mut self) {
        self.hd.close(self.handle);
    }
}

fn init(hd: &Hd, chosen: Option<&str>) -> Result<Handle, DeviceError> {
    let names = chosen.map_or_else(|| vec![None, Some(USUAL_NAMES[0]), Some(USUAL_NAMES[1])], |name| vec![Some(name)]);
    let mut errors = Vec::new();
    for name in names {
        match hd.init(name.and_then(|name| CString::new(name).ok()).as_deref()) {
            Ok(handle) => return Ok(handle),
            Err(error) => errors.push(error),
        }
    }
    let is_there = |error: &&ErrorInfo| matches!(error.code, api::DEVICE_ALREADY_INITIATED | api::COMM_ERROR);
    let error = errors.iter().find(is_there).unwrap_or(&errors[0]);
    let tried = chosen.map_or_else(|| USUAL_NAMES.join("\" or \""), String::from);
    let folder = match env::var("GTDD_HOME") {
        Ok(folder) => format!(", whose settings are in {folder}"),
        Err(_) if cfg!(unix) => ", whose settings are in ~/.3dsystems unless GTDD_HOME is set".into(),
        Err(_) => String::new(),
    };
    let cause =
        format!("OpenHaptics could not open \"{tried}\" (error {:#x}, internal code {})", error.code, error.internal);
    let remedy = format!(
        "check the cable and power, pair it with the maker's set-up tool{folder}, and give its name there as \
         `openhaptics-name` ({})",
        usb::permission_advice(&[("2988", None)])
    );
    Err(if is_there(&error) { DeviceError::Refused { cause, remedy } } else { DeviceError::NotFound { cause, remedy } })
}

fn model(name: &str) -> Option<Model> {
    let name = name.to_lowercase().replace(' ', "");
    let words = [
        ("touchx", Model::TouchX),
        ("desktop", Model::TouchX),
        ("premium", Model::Premium),
        ("omni", Model::Omni),
        ("touch", Model::Touch),
    ];
    words.into_iter().find(|(word, _)| name.contains(word)).map(|(_, model)| model)
}

/// The device's own answers replace the workspace and lower the limits. One that makes no sense is ignored.
fn ask_profile(hd: &Hd, model: Model, name: String) -> Profile {
    let mut profile = model.profile();
    let lower = |limit: &mut f64, answer: f64| *limit = if answer > 0.0 { limit.min(answer) } else { *limit };
    lower(&mut profile.peak_force, hd.figures(Figures::PeakForce)[0]);
    lower(&mut profile.continuous_force, hd.figures(Figures::ContinuousForce)[0]);
    lower(&mut profile.stiffness, hd.figures(Figures::Stiffness)[0] / MILLIMETRE);
    lower(&mut profile.damping, hd.figures(Figures::Damping)[0] / MILLIMETRE);
    lower(&mut profile.force_rate, hd.force_step() * STEP_MARGIN / PERIOD.as_secs_f64());
    if !name.is_empty() {
        profile.name = name;
    }
    let corners = hd.figures(Figures::UsableWorkspace);
    let corner = |from: usize| Vector3::from_column_slice(&corners[from..from + 3]) * MILLIMETRE;
    let measured = Profile { workspace: Workspace { min: corner(0), max: corner(3) }, ..profile.clone() };
    if measured.check().is_ok() { measured } else { profile }
}
