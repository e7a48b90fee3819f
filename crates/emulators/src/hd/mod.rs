//! The functions of the OpenHaptics HD library, with a servo thread of its own.

#![allow(unsafe_code, non_snake_case)]

mod state;

use std::ffi::{CStr, c_char, c_ulong, c_void};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use self::state::{ErrorInfo, Hd, ILLEGAL_ORDER, INVALID_ENUM};
use crate::Trouble;

type Callback = unsafe extern "system" fn(*mut c_void) -> u32;

const FORCE_OUTPUT: u32 = 0x4000;

/// Not a small number, so that a driver that loses its width or its value is caught.
const CALLBACK_HANDLE: c_ulong = c_ulong::MAX - 6;

fn hd() -> MutexGuard<'static, Hd> {
    static HD: LazyLock<Mutex<Hd>> = LazyLock::new(Mutex::default);
    HD.lock().expect("a panic in here has ended the process")
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdInitDevice(name: *const c_char) -> u32 {
    // SAFETY: the interface asks for null or a C string.
    hd().init((!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy()).as_deref())
}

#[unsafe(no_mangle)]
extern "system" fn hdMakeCurrentDevice(device: u32) {
    hd().is_open(device);
}

#[unsafe(no_mangle)]
extern "system" fn hdDisableDevice(device: u32) {
    hd().disable(device);
}

#[unsafe(no_mangle)]
extern "system" fn hdBeginFrame(device: u32) {
    hd().begin_frame(device);
}

#[unsafe(no_mangle)]
extern "system" fn hdEndFrame(device: u32) {
    while hd().hangs() {
        thread::sleep(Duration::from_millis(10));
    }
    hd().end_frame(device);
}

#[unsafe(no_mangle)]
extern "system" fn hdGetError() -> ErrorInfo {
    hd().errors.pop().unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "system" fn hdEnable(switch: u32) {
    set(switch, true);
}

#[unsafe(no_mangle)]
extern "system" fn hdDisable(switch: u32) {
    set(switch, false);
}

/// The other switches are safety checks, which a game has no business touching.
fn set(switch: u32, on: bool) {
    if switch == FORCE_OUTPUT { hd().set_output(on) } else { hd().misuse(INVALID_ENUM, format!("switch {switch:#x}")) }
}

#[unsafe(no_mangle)]
extern "system" fn hdGetString(parameter: u32) -> *const c_char {
    let mut hd = hd();
    if parameter != 0x2501 {
        hd.misuse(INVALID_ENUM, format!("string {parameter:#x}"));
    }
    hd.model.as_ptr()
}

/// # Safety
/// `out` must have room for the parameter's values.
unsafe fn get<T: Copy>(out: *mut T, values: Vec<T>) {
    // SAFETY: the caller's.
    unsafe { out.copy_from(values.as_ptr(), values.len()) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdGetBooleanv(parameter: u32, out: *mut u8) {
    // SAFETY: the interface asks for room for the parameter's values.
    unsafe { get(out, hd().booleans(parameter)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdGetIntegerv(parameter: u32, out: *mut i32) {
    // SAFETY: the interface asks for room for the parameter's values.
    unsafe { get(out, hd().integers(parameter)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdGetFloatv(parameter: u32, out: *mut f32) {
    // SAFETY: the interface asks for room for the parameter's values.
    unsafe { get(out, hd().floats(parameter)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdGetDoublev(parameter: u32, out: *mut f64) {
    // SAFETY: the interface asks for room for the parameter's values.
    unsafe { get(out, hd().doubles(parameter)) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hdSetDoublev(parameter: u32, values: *const f64) {
    if parameter != 0x2700 {
        return hd().misuse(INVALID_ENUM, format!("setting {parameter:#x}"));
    }
    // SAFETY: the interface asks for a force's three values.
    hd().set_force(unsafe { values.cast::<[f64; 3]>().read() }.into());
}

#[unsafe(no_mangle)]
extern "system" fn hdCheckCalibration() -> u32 {
    hd().check_calibration()
}

#[unsafe(no_mangle)]
extern "system" fn hdUpdateCalibration(style: u32) {
    hd().update_calibration(style);
}

#[unsafe(no_mangle)]
extern "system" fn hdScheduleAsynchronous(callback: Callback, data: *mut c_void, _priority: u16) -> c_ulong {
    let mut hd = hd();
    if hd.callback.replace((callback, data.expose_provenance())).is_some() {
        hd.misuse(ILLEGAL_ORDER, "a callback was left scheduled");
    }
    CALLBACK_HANDLE
}

#[unsafe(no_mangle)]
extern "system" fn hdUnschedule(handle: c_ulong) {
    let mut hd = hd();
    if hd.callback.take().is_none() || handle != CALLBACK_HANDLE {
        hd.misuse(ILLEGAL_ORDER, "unscheduling what is not scheduled");
    }
}

#[unsafe(no_mangle)]
extern "system" fn hdStartScheduler() {
    let mut hd = hd();
    if hd.device.is_none() || hd.scheduler.is_some() {
        hd.misuse(ILLEGAL_ORDER, "starting the scheduler twice, or with no device");
    } else if !hd.fails("hdStartScheduler") {
        hd.is_stopping = false;
        hd.scheduler = Some(thread::spawn(serve));
    }
}

/// The callback is called right up to the moment that this returns.
#[unsafe(no_mangle)]
extern "system" fn hdStopScheduler() {
    let scheduler = hd().scheduler.take();
    hd().is_stopping = true;
    scheduler.into_iter().for_each(|scheduler| scheduler.join().expect("the scheduler does not panic"));
}

fn serve() {
    let mut deadline = Instant::now();
    loop {
        let (callback, is_last) = {
            let mut hd = hd();
            hd.begin_tick();
            deadline = (deadline + hd.period).max(Instant::now());
            (hd.callback.filter(|_| !hd.bench.has(&Trouble::Stale)), hd.is_stopping)
        };
        match callback {
            // SAFETY: the driver gave the two together, and must keep them good until the scheduler has stopped.
            Some((call, data)) if unsafe { call(std::ptr::with_exposed_provenance_mut(data)) } == 0 => {
                hd().callback = None;
            }
            _ => {}
        }
        if is_last {
            return;
        }
        thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }
}
