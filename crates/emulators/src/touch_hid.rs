//! A Touch's HID reports, byte for byte, behind something that passes for a hidraw node.
//!
//! The node is a file that names a loopback port. When `hidapi` asks it for its descriptor's size, [`ioctl`] swaps
//! it for a datagram socket, which like hidraw keeps each report whole. Making a true node would need root.

use std::ffi::{c_int, c_ulong, c_void};
use std::fs;
use std::net::UdpSocket;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use nalgebra::{Matrix3, Vector3};

use crate::Trouble;
use crate::bench::Bench;

const HIDIOCGRDESCSIZE: c_ulong = 0x8004_4801;
const INKWELL: [i16; 3] = [0, 659, -910];
const RADIANS_PER_COUNT: Vector3<f64> = Vector3::new(4.11199e-4, 4.08027e-4, 4.07487e-4);

/// How often commands are looked for while the driver is silent.
const IDLE: Duration = Duration::from_millis(5);

/// Stands in for the C library's function, in a test that links this crate or a program that preloads it.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(file: c_int, request: c_ulong, argument: *mut c_void) -> c_int {
    let socket = || {
        let socket = UdpSocket::bind("127.0.0.1:0").ok()?;
        socket.connect(fs::read_to_string(format!("/proc/self/fd/{file}")).ok()?).ok()?;
        socket.set_nonblocking(true).ok().map(|()| socket)
    };
    // SAFETY: `dup2` takes numbers, and every other request goes to the kernel as it came.
    unsafe {
        match request {
            HIDIOCGRDESCSIZE => socket().map_or(-1, |socket| libc::dup2(socket.as_raw_fd(), file).min(0)),
            _ => libc::syscall(libc::SYS_ioctl, file, request, argument) as c_int,
        }
    }
}

pub(crate) fn start(mut bench: Bench, node: PathBuf, is_over: &Arc<AtomicBool>) {
    let is_over = Arc::clone(is_over);
    let plug_in = move || {
        let socket = UdpSocket::bind("127.0.0.1:0").expect("a free port");
        socket.set_read_timeout(Some(IDLE)).expect("a time above zero");
        let draft = node.with_extension("new");
        let address = socket.local_addr().expect("a bound socket").to_string();
        fs::write(&draft, address).and_then(|()| fs::rename(&draft, &node)).map(|()| (socket, node.clone())).ok()
    };
    let mut plugged = plug_in();
    thread::spawn(move || {
        let mut touch = Touch::default();
        while !is_over.load(Ordering::Relaxed) {
            let mut command = [0; 64];
            match plugged.as_ref().map(|(socket, _)| (socket, socket.recv_from(&mut command))) {
                Some((socket, Ok((length, driver)))) => {
                    bench.catch_up();
                    let report = touch.answer(&mut bench, driver.port(), &command[..length]);
                    drop(socket.send_to(&report, driver));
                }
                Some(_) => bench.catch_up(),
                None => {
                    thread::sleep(IDLE);
                    bench.catch_up();
                }
            }
            if !bench.has(&Trouble::Unplugged) {
                plugged = plugged.or_else(&plug_in);
            } else if let Some((_, node)) = plugged.take() {
                drop(fs::remove_file(node));
                bench.go_limp();
            }
        }
    });
}

#[derive(Default)]
struct Touch {
    driver: u16,
    reports: u32,
    echo: u32,
    counter: u32,
}

impl Touch {
    fn answer(&mut self, bench: &mut Bench, driver: u16, command: &[u8]) -> Vec<u8> {
        if std::mem::replace(&mut self.driver, driver) != driver {
            self.counter = 0;
            bench.opened();
        }
        let angles = angles(bench.position());
        if let &[0x0A, a, b, c, d, e, f, g, h, i, j, 0x03] = command {
            let counter = u32::from_le_bytes([a, b, c, d]);
            let motors =
                Vector3::from([[e, f], [g, h], [i, j]].map(|motor| f64::from(u16::from_le_bytes(motor)) - 2048.0));
            if counter <= self.counter || motors.amax() > 600.0 {
                bench.misuse(format!(
                    "command {counter} after {}, with motors at {:?}",
                    self.counter,
                    motors.as_slice()
                ));
            }
            if !bench.has(&Trouble::Stale) {
                self.echo = self.counter;
            }
            self.counter = counter;
            bench.exchange(force(bench.position(), motors), true);
        } else {
            bench.misuse(format!("the report {command:02x?}"));
        }

        self.reports += 1;
        let counts = angles.component_div(&RADIANS_PER_COUNT).map(|count| count.round() as i16);
        let encoders = if bench.has(&Trouble::Docked) { INKWELL } else { counts.into() };
        let mut report = vec![0x0B];
        report.extend([self.reports, self.echo].into_iter().flat_map(u32::to_le_bytes));
        report.extend(encoders.into_iter().chain([2048, 2655, 2184]).chain([0; 7]).flat_map(i16::to_le_bytes));
        report.truncate(if bench.has(&Trouble::Garbled) { 20 } else { 35 });
        report
    }
}

/// The joints' angles for a place, by the law of cosines on two equal links.
fn angles(position: Vector3<f64>) -> Vector3<f64> {
    let from_shoulder = position - Vector3::new(0.0, 0.02335, -0.16835);
    let rise = from_shoulder.y.atan2(from_shoulder.xz().norm());
    let bend = (from_shoulder.norm() / (2.0 * 0.13335)).acos();
    Vector3::new((-from_shoulder.x).atan2(from_shoulder.z), rise + bend, rise - bend + std::f64::consts::FRAC_PI_2)
}

/// The force at the tip, by virtual work: F = (∂q/∂p)ᵀ τ, with the derivative taken numerically.
fn force(position: Vector3<f64>, motors: Vector3<f64>) -> Vector3<f64> {
    let slope = |axis: Vector3<f64>| (angles(position + axis * 1e-7) - angles(position)) / 1e-7;
    let torques = Vector3::new(-motors.x, -motors.y, motors.z) / 6780.0;
    Matrix3::from_columns(&[Vector3::x(), Vector3::y(), Vector3::z()].map(slope)).tr_mul(&torques)
}
