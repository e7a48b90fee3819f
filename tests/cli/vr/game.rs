//! `ferrule play --vr`, running, and all that can be seen of it from outside.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use ferrule_emulators::wait_for;
use ferrule_game::Match;
use ferrule_game::store::Store;
use ferrule_physics::Vector;

use crate::desktop::Owned;
use crate::{Ferrule, ferrule};

pub struct Game {
    process: Owned,
    ferrule: Ferrule,
    calls: Tail,
    telemetry: Tail,
    frames: usize,
    /// The strength of each buzz so far.
    buzzes: Vec<f64>,
    tick: Tick,
}

/// A row of the telemetry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub hand: Vector,
    pub is_live: bool,
    pub is_locked: bool,
}

/// With no display, Vulkan's validation on, and every OpenXR call written down.
pub fn prepare(arguments: &[&str], settings: &str) -> Ferrule {
    let mut ferrule = ferrule(&[&["play", "--vr", "--report"], arguments].concat());
    let home = ferrule.home.path();
    fs::write(home.join("settings.toml"), settings).unwrap();
    ferrule.command.arg("--telemetry").arg(home.join("telemetry")).envs([
        ("XR_RUNTIME_JSON", std::env::var_os("XR_RUNTIME_JSON").unwrap()),
        ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation".into()),
        ("VK_LOADER_DEBUG", "layer".into()),
        ("XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_api_dump".into()),
        ("XR_API_DUMP_FILE_NAME", home.join("calls").into()),
    ]);
    ferrule
}

impl Game {
    /// Returns once the game says that it is playing with `device`.
    pub fn start(mut ferrule: Ferrule, device: &str) -> Self {
        let create = |name| File::create(ferrule.home.path().join(name)).unwrap();
        let [stdout, stderr, ..] = ["stdout", "stderr", "calls", "telemetry"].map(create);
        let [calls, telemetry] = ["calls", "telemetry"].map(|name| Tail {
            file: BufReader::new(File::open(ferrule.home.path().join(name)).unwrap()),
            line: String::new(),
        });
        let process = Owned(ferrule.command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap());
        let mut game =
            Self { process, ferrule, calls, telemetry, frames: 0, buzzes: Vec::new(), tick: Tick::default() };
        wait_for(device, || game.read("stderr").contains(&format!("playing with the {device}")).then_some(()));
        game.pass_frames(10);
        game
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.ferrule.home.path().join(name)).unwrap()
    }

    pub fn store(&self) -> Store {
        Store::at(self.ferrule.home.path())
    }

    /// The match as it was last saved.
    pub fn saved(&self) -> Option<Match> {
        self.store().saved_matches().next()?.ok().map(|saved| saved.contest)
    }

    /// The game's own clock, by which a slow machine is given as long as it needs.
    pub fn pass_frames(&mut self, count: usize) {
        self.catch_up();
        for frame in self.frames..self.frames + count {
            wait_for("a frame", || (self.catch_up().frames > frame).then_some(()));
        }
    }

    pub fn buzzes(&mut self) -> &[f64] {
        &self.catch_up().buzzes
    }

    /// The newest.
    pub fn tick(&mut self) -> Tick {
        self.catch_up().tick
    }

    fn catch_up(&mut self) -> &Self {
        while let Some(line) = self.calls.next_line() {
            self.frames += usize::from(line == "XrResult xrEndFrame");
            if let Some((_, strength)) = line.split_once("amplitude = ") {
                self.buzzes.push(strength.parse().unwrap());
            }
        }
        while let Some(line) = self.telemetry.next_line() {
            let cells: Vec<f64> = line.split(',').filter_map(|cell| cell.parse().ok()).collect();
            if let [_, x, y, z, _, _, _, _, live, locked, ..] = cells[..] {
                self.tick = Tick { hand: Vector::new(x, y, z), is_live: live == 1.0, is_locked: locked == 1.0 };
            }
        }
        self
    }

    /// Asks it to quit, and returns its report.
    pub fn quit(&mut self) -> serde_json::Value {
        self.process.signal("TERM");
        self.report()
    }

    pub fn report(&mut self) -> serde_json::Value {
        assert_eq!(self.status(), Some(0));
        serde_json::from_str(self.read("stdout").lines().last().unwrap()).unwrap()
    }

    /// Waits for it to end, and checks that Vulkan's validation was there and found nothing.
    pub fn status(&mut self) -> Option<i32> {
        let status = wait_for("the end", || self.process.0.try_wait().unwrap());
        let output = self.read("stdout") + &self.read("stderr");
        assert!(output.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""));
        assert!(!output.contains("Validation Error"));
        status.code()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        println!("{}{}", self.read("stdout"), self.read("stderr"));
    }
}

/// A file that is still being written.
struct Tail {
    file: BufReader<File>,
    line: String,
}

impl Tail {
    fn next_line(&mut self) -> Option<String> {
        self.file.read_line(&mut self.line).unwrap();
        self.line.ends_with('\n').then(|| std::mem::take(&mut self.line).trim().into())
    }
}
