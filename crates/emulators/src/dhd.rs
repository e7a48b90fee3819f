//! The functions of Force Dimension's library. Its x is toward the player, y right and z up.

#![allow(unsafe_code, non_snake_case)]

use std::ffi::c_char;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use nalgebra::{Rotation3, Vector3};

use crate::bench::Bench;
use crate::{Command, Trouble};

/// Not 0, so that a driver that passes the index for the id is caught.
const ID: c_char = 3;

const FALCON: i32 = 60;
const OMEGA_7: i32 = 35;
const ERROR_COM: i32 = 2;
const ERROR_NOT_AVAILABLE: i32 = 6;
const OFF_BY_WATCHDOG: i32 = 3;
const OFF_BY_SOFTWARE: i32 = 4;

struct Dhd {
    bench: Bench,
    system: i32,
    is_open: bool,
    is_expert: bool,
    /// Once the cable has gone, only opening the device anew brings it back.
    is_cut_off: bool,
    /// Why force is off, while it is.
    brake: Option<i32>,
    is_gripper_a_button: bool,
    most_force: Option<f64>,
    watchdog: Option<Duration>,
    fed: Instant,
    position: Vector3<f64>,
    error: i32,
}

fn dhd() -> MutexGuard<'static, Dhd> {
    static DHD: LazyLock<Mutex<Dhd>> = LazyLock::new(|| {
        Mutex::new(Dhd {
            bench: Bench::for_library(),
            system: OMEGA_7,
            is_open: false,
            is_expert: false,
            is_cut_off: false,
            brake: Some(OFF_BY_SOFTWARE),
            is_gripper_a_button: false,
            most_force: None,
            watchdog: None,
            fed: Instant::now(),
            position: Vector3::zeros(),
            error: 0,
        })
    });
    let mut dhd = DHD.lock().expect("a panic in here has ended the process");
    dhd.bench.catch_up();
    for command in std::mem::take(&mut dhd.bench.inbox) {
        match command {
            Command::Model(system) => dhd.system = system.parse().expect("a number"),
            Command::Brake(cause) => dhd.put_brakes_on(cause),
            Command::ForceButton => (dhd.brake, dhd.fed) = (None, Instant::now()),
            other => dhd.bench.misuse(format!("DHD has no {other:?}")),
        }
    }
    if dhd.brake.is_none() && dhd.watchdog.is_some_and(|time| dhd.fed.elapsed() > time) {
        dhd.put_brakes_on(OFF_BY_WATCHDOG);
    }
    dhd
}

impl Dhd {
    fn put_brakes_on(&mut self, cause: i32) {
        self.brake = Some(cause);
        self.bench.go_limp();
    }

    fn fail(&mut self, error: i32) -> i32 {
        self.error = error;
        -1
    }
}

fn to_vendor(desk: Vector3<f64>) -> Vector3<f64> {
    Vector3::new(desk.z, desk.x, desk.y)
}

/// A call on the open device, which fails once its cable has gone.
fn call(function: &str, id: c_char, work: impl FnOnce(&mut Dhd) -> i32) -> i32 {
    let mut dhd = dhd();
    if !dhd.is_open || id != ID {
        dhd.bench.misuse(format!("{function} on device {id}, which is not open"));
    }
    dhd.is_cut_off |= dhd.bench.has(&Trouble::Unplugged);
    if dhd.is_cut_off {
        dhd.bench.go_limp();
    }
    if dhd.is_cut_off || dhd.bench.has(&Trouble::Failing(function.into())) {
        dhd.fail(ERROR_COM)
    } else {
        work(&mut dhd)
    }
}

#[unsafe(no_mangle)]
extern "system" fn dhdGetDeviceCount() -> i32 {
    (!dhd().bench.has(&Trouble::Unplugged)).into()
}

#[unsafe(no_mangle)]
extern "system" fn dhdOpenID(index: c_char) -> i32 {
    let mut dhd = dhd();
    if dhd.is_open || index != 0 {
        dhd.bench.misuse(format!("opening device {index}, which is open or not there"));
    }
    if !dhd.bench.admits() {
        return dhd.fail(ERROR_COM);
    }
    (dhd.is_open, dhd.is_cut_off, dhd.is_gripper_a_button) = (true, false, false);
    (dhd.most_force, dhd.watchdog) = (None, None);
    dhd.bench.opened();
    ID.into()
}

#[unsafe(no_mangle)]
extern "system" fn dhdStop(id: c_char) -> i32 {
    call("dhdStop", id, |dhd| {
        dhd.put_brakes_on(OFF_BY_SOFTWARE);
        0
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdClose(id: c_char) -> i32 {
    let result = call("dhdClose", id, |dhd| {
        if dhd.brake.is_none() || dhd.is_expert {
            dhd.bench.misuse("closing with force enabled, or in expert mode");
        }
        0
    });
    let mut dhd = dhd();
    (dhd.is_open, dhd.brake) = (false, dhd.brake.or(Some(OFF_BY_SOFTWARE)));
    dhd.bench.closed();
    result
}

#[unsafe(no_mangle)]
extern "system" fn dhdGetSystemType(id: c_char) -> i32 {
    call("dhdGetSystemType", id, |dhd| dhd.system)
}

#[unsafe(no_mangle)]
extern "system" fn dhdGetSystemName(_: c_char) -> *const c_char {
    if dhd().system == FALCON { c"Falcon" } else { c"omega.7" }.as_ptr()
}

#[unsafe(no_mangle)]
extern "system" fn dhdHasWrist(id: c_char) -> bool {
    call("dhdHasWrist", id, |dhd| (dhd.system != FALCON).into()) == 1
}

#[unsafe(no_mangle)]
unsafe extern "system" fn dhdGetStatus(out: *mut [i32; 17], id: c_char) -> i32 {
    call("dhdGetStatus", id, |dhd| {
        let has_power = !dhd.bench.has(&Trouble::NoPower);
        if !has_power {
            dhd.put_brakes_on(OFF_BY_SOFTWARE);
        }
        let mut status = [0; 17];
        let is_resetting = dhd.bench.has(&Trouble::Uncalibrated);
        let modes = [has_power, true, true, is_resetting, false, dhd.brake.is_none(), dhd.brake.is_some()];
        status[..7].copy_from_slice(&modes.map(i32::from));
        status[14] = dhd.brake.unwrap_or(0);
        // SAFETY: the interface asks for room for 17 entries.
        unsafe { out.write(status) };
        0
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn dhdGetPosition(x: *mut f64, y: *mut f64, z: *mut f64, id: c_char) -> i32 {
    call("dhdGetPosition", id, |dhd| {
        let is_repeat = dhd.bench.has(&Trouble::Stale);
        if !is_repeat {
            dhd.position =
                to_vendor(dhd.bench.position()) * if dhd.bench.has(&Trouble::Garbled) { f64::NAN } else { 1.0 };
        }
        // SAFETY: the interface asks for three places to write.
        unsafe { (*x, *y, *z) = (dhd.position.x, dhd.position.y, dhd.position.z) };
        is_repeat.into()
    })
}

#[unsafe(no_mangle)]
unsafe extern "system" fn dhdGetOrientationFrame(out: *mut [[f64; 3]; 3], id: c_char) -> i32 {
    call("dhdGetOrientationFrame", id, |dhd| {
        if dhd.system == FALCON {
            return dhd.fail(ERROR_NOT_AVAILABLE);
        }
        let turn = Rotation3::new(to_vendor(dhd.bench.turn.scaled_axis()));
        // SAFETY: the interface asks for room for three rows of three.
        unsafe { out.write([0, 1, 2].map(|row| [0, 1, 2].map(|column| turn[(row, column)]))) };
        // The position was read a moment ago, so this repeats that exchange.
        1
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdGetButtonMask(id: c_char) -> u32 {
    let has_buttons = |dhd: &Dhd| dhd.system == FALCON || dhd.is_gripper_a_button;
    call("dhdGetButtonMask", id, |dhd| if has_buttons(dhd) { dhd.bench.buttons.cast_signed() } else { 0 })
        .cast_unsigned()
}

#[unsafe(no_mangle)]
extern "system" fn dhdEmulateButton(on: u8, id: c_char) -> i32 {
    call("dhdEmulateButton", id, |dhd| {
        dhd.is_gripper_a_button = on == 1;
        if dhd.system == FALCON { dhd.fail(ERROR_NOT_AVAILABLE) } else { 0 }
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdSetMaxForce(force: f64, id: c_char) -> i32 {
    call("dhdSetMaxForce", id, |dhd| {
        dhd.most_force = Some(force).filter(|force| (0.0..=3.3).contains(force));
        0
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdEnableExpertMode() -> i32 {
    dhd().is_expert = true;
    0
}

#[unsafe(no_mangle)]
extern "system" fn dhdDisableExpertMode() -> i32 {
    dhd().is_expert = false;
    0
}

#[unsafe(no_mangle)]
extern "system" fn dhdSetWatchdog(steps: u8, id: c_char) -> i32 {
    call("dhdSetWatchdog", id, |dhd| {
        if !dhd.is_expert {
            dhd.bench.misuse("setting the watchdog outside expert mode");
        }
        if dhd.system == FALCON {
            return dhd.fail(ERROR_NOT_AVAILABLE);
        }
        dhd.watchdog = (steps > 0).then(|| Duration::from_micros(125) * steps.into());
        0
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdEnableForce(on: u8, id: c_char) -> i32 {
    call("dhdEnableForce", id, |dhd| {
        let is_guarded = dhd.most_force.is_some() && (dhd.watchdog.is_some() || dhd.system == FALCON);
        if on != 1 || !is_guarded || dhd.bench.has(&Trouble::Uncalibrated) {
            dhd.bench.misuse("enabling force before calibration, the limit or the watchdog");
        }
        (dhd.brake, dhd.fed) = (None, Instant::now());
        0
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdSetForce(x: f64, y: f64, z: f64, id: c_char) -> i32 {
    call("dhdSetForce", id, |dhd| {
        dhd.fed = Instant::now();
        dhd.bench.exchange(Vector3::new(y, z, x), dhd.brake.is_none());
        // "Motors saturated", which is no failure.
        if x.hypot(y).hypot(z) > 0.25 { 2 } else { 0 }
    })
}

#[unsafe(no_mangle)]
extern "system" fn dhdErrorGetLast() -> i32 {
    dhd().error
}

#[unsafe(no_mangle)]
extern "system" fn dhdErrorGetLastStr() -> *const c_char {
    if dhd().error == ERROR_COM { c"communication error" } else { c"no error" }.as_ptr()
}
