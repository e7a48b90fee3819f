//! Monado, a real OpenXR runtime, with a head and two controllers that go where they are told.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Mutex;

use nalgebra::{Isometry3, Vector3};

/// Offsets in the packet of Monado's remote driver, which holds its whole state.
const PACKET: usize = 376;
const EYES: [usize; 2] = [8, 56];
const HEAD: usize = 104;
const USES_EYES: usize = 132;
const CONTROLLERS: [usize; 2] = [136, 256];

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// Offsets in a controller's part of the packet. The first three are numbers, and the others bytes.
#[derive(Clone, Copy)]
pub enum Control {
    Trigger = 72,
    Grip = 80,
    StickForward = 88,
    Tracked = 105,
    A = 108,
}

pub struct Monado {
    socket: TcpStream,
    packet: [u8; PACKET],
}

/// Runs the calling test again inside `scripts/xr-rig`, with a runtime of its own. Each eye's picture has
/// `sharpness` per cent of 960 × 1080 pixels.
pub fn in_the_rig(sharpness: u32, test: impl FnOnce(Monado)) {
    // Drawing in software, two at once would starve each other.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if std::env::var_os("XR_RIG_PID").is_some() {
        return test(Monado::connect());
    }
    let _turn = ONE_AT_A_TIME.lock();
    let mut rig = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-rig"));
    rig.arg("run").arg(std::env::current_exe().unwrap()).args(["--ignored", "--exact"]);
    rig.arg(std::thread::current().name().expect("a test's thread has its name"));
    let output = rig.env("XRT_COMPOSITOR_SCALE_PERCENTAGE", sharpness.to_string()).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && stdout.contains(" 1 passed"), "{stdout}{stderr}");
}

impl Monado {
    fn connect() -> Self {
        let mut socket = TcpStream::connect("127.0.0.1:4242").unwrap();
        socket.set_nodelay(true).unwrap();
        let [mut defaults, mut present] = [[0; PACKET]; 2];
        socket.read_exact(&mut defaults).and_then(|()| socket.read_exact(&mut present)).unwrap();
        Self { socket, packet: defaults }
    }

    /// Poses are in OpenXR's stage space: y up from the floor, and −z ahead.
    pub fn put_head(&mut self, pose: Isometry3<f64>) {
        self.write_pose(HEAD, pose);
    }

    pub fn put_hand(&mut self, side: usize, pose: Isometry3<f64>) {
        self.write_pose(CONTROLLERS[side], pose);
    }

    /// Each eye's angles to the left, right, top and bottom, and its place to the right of the head.
    pub fn set_eyes(&mut self, eyes: [([f64; 4], f64); 2]) {
        self.packet[USES_EYES] = 1;
        for (at, (angles, right)) in EYES.into_iter().zip(eyes) {
            self.write(at, &angles);
            self.write_pose(at + 16, (Vector3::x() * right).into());
        }
    }

    pub fn set(&mut self, side: usize, control: Control, value: f64) {
        let at = CONTROLLERS[side] + control as usize;
        if matches!(control, Control::Tracked | Control::A) {
            self.packet[at] = value as u8;
            self.write(at, &[]);
        } else {
            self.write(at, &[value]);
        }
    }

    pub fn stop(&self) {
        assert!(Command::new("sh").args(["-c", "kill $XR_RIG_PID"]).status().unwrap().success());
    }

    fn write_pose(&mut self, at: usize, pose: Isometry3<f64>) {
        self.write(at, &[pose.rotation.coords.as_slice(), pose.translation.vector.as_slice()].concat());
    }

    fn write(&mut self, at: usize, numbers: &[f64]) {
        let bytes: Vec<u8> = numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()).collect();
        self.packet[at..at + bytes.len()].copy_from_slice(&bytes);
        self.socket.write_all(&self.packet).unwrap();
    }
}

/// The rig's X screen. Monado shows the two eyes side by side at its top left.
pub struct Screen(Vec<u8>);

impl Screen {
    pub const EYE: [usize; 2] = [480, 540];
    const SIZE: [usize; 2] = [1920, 1080];

    /// An XWD file ends with its pixels: blue, green, red and a spare byte.
    pub fn look() -> Self {
        let mut bytes = std::fs::read(std::env::var_os("XR_RIG_SCREEN").unwrap()).unwrap();
        Self(bytes.split_off(bytes.len() - 4 * Self::SIZE[0] * Self::SIZE[1]))
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        [2, 1, 0].map(|channel| self.0[4 * (y * Self::SIZE[0] + x) + channel])
    }
}
