//! Each driver through the built program, against its emulator. The games are ended by signals, so this is for Unix.

#![cfg(unix)]

use std::fs::{self, File};
use std::process::{Child, Stdio};

use ferrule_emulators::{Command, Event, Rig, Trouble, Vendor, on_each, wait_for};
use nalgebra::Vector3;
use serde_json::Value;

use crate::{Ferrule, ferrule};

const PRACTICE: [&str; 5] = ["play", "--headless", "--game", "practice", "--report"];

/// The first shot's push: 30 mm straight away from the player.
const PUSH: Vector3<f64> = Vector3::new(0.0, 0.0, -0.03);

/// In m/s. Across a stall of a busy machine a fast hand looks like a jump, after which the cue takes a new home.
const GENTLY: f64 = 0.04;

/// The telemetry's column that says whether the stylus is tracking.
const LIVE: usize = 8;

/// A game of practice, running.
struct Game {
    child: Child,
    ferrule: Ferrule,
    rig: Rig,
    /// How far standard error has been read.
    heard: usize,
}

impl Game {
    fn start(vendor: Vendor) -> Self {
        Self::start_after(vendor, [])
    }

    fn start_after(vendor: Vendor, first: impl IntoIterator<Item = Command>) -> Self {
        let rig = Rig::new(vendor);
        first.into_iter().for_each(|command| rig.send(command));
        // A player's Touch starts in its inkwell.
        let has_inkwell = matches!(vendor.device(), "openhaptics" | "touch-hid");
        if has_inkwell {
            rig.send(Command::Begin(Trouble::Docked));
        }
        let mut ferrule = ferrule(&[&PRACTICE[..], &["--device", vendor.device(), "--seconds", "120"]].concat());
        let home = ferrule.home.path();
        ferrule.command.envs(rig.environment()).arg("--telemetry").arg(home.join("telemetry.csv"));
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| File::create(home.join(name)).unwrap());
        let child = ferrule.command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap();
        let mut game = Self { child, ferrule, rig, heard: 0 };
        if has_inkwell {
            game.until_said("lift it out");
            game.rig.send(Command::End(Trouble::Docked));
        }
        game.until_said("playing with");
        game.rest();
        game
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.ferrule.home.path().join(name)).unwrap()
    }

    /// Waits for these words, after those that were waited for before.
    #[track_caller]
    fn until_said(&mut self, words: &str) {
        let what = format!("\"{words}\" on {:?}", self.rig.vendor);
        self.heard += wait_for(&what, || self.read("stderr")[self.heard..].find(words));
    }

    /// Lets half a second's exchanges pass.
    fn rest(&mut self) {
        let from = self.rig.felt_since(None).len();
        wait_for("more exchanges", || (self.rig.felt_since(None).len() > from + 500).then_some(()));
    }

    fn stroke(&mut self, from: Vector3<f64>) {
        self.rig.send(Command::Buttons(1));
        self.rest();
        self.rig.send(Command::Move { to: from + PUSH, speed: GENTLY });
        self.rest();
        self.rest();
    }

    /// Pushes without the button until the ball pushes back.
    #[track_caller]
    fn lean_on_the_ball(&mut self) {
        self.rig.send(Command::Move { to: PUSH, speed: GENTLY });
        wait_for(&format!("the ball's force on {:?}", self.rig.vendor), || (self.rig.felt().z > 0.3).then_some(()));
    }

    fn signal(&self, name: &str) {
        let sent =
            std::process::Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.child.id())]).status();
        assert!(sent.unwrap().success());
    }

    /// Ends the game by a signal, and returns its report.
    fn end(&mut self, signal: &str) -> Value {
        self.signal(signal);
        let status = wait_for("the exit", || self.child.try_wait().unwrap());
        assert_eq!(status.code(), Some(0), "{}", self.read("stderr"));
        serde_json::from_str(&self.read("stdout")).unwrap()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        println!("{:?} said: {}", self.rig.vendor, self.read("stderr"));
        if self.child.try_wait().unwrap().is_none() {
            self.child.kill().and_then(|()| self.child.wait()).unwrap();
        }
    }
}

/// The direct Touch driver knows no button, and with no window there is no key to stand in.
fn with_a_button() -> Vec<Vendor> {
    Vendor::ALL.iter().copied().filter(|vendor| vendor.device() != "touch-hid").collect()
}

#[test]
fn with_the_button_held_a_push_of_30_mm_is_the_first_shot() {
    on_each(&with_a_button(), |&vendor| {
        let mut game = Game::start(vendor);
        game.stroke(Vector3::zeros());
        let report = game.end("TERM");
        assert_eq!((&report["device"], &report["strokes"]), (&vendor.device().into(), &1.into()));
    });
}

#[test]
fn a_falcon_plays_the_first_shot_without_a_wrist() {
    let mut game = Game::start_after(Vendor::Dhd, [Command::Model("60".into())]);
    game.stroke(Vector3::zeros());
    assert_eq!(game.end("TERM")["strokes"], 1);
}

#[test]
fn without_the_button_the_ball_is_solid_and_the_telemetry_says_what_the_hand_felt() {
    on_each(Vendor::ALL, |&vendor| {
        let mut game = Game::start(vendor);
        game.lean_on_the_ball();
        game.rest();
        assert_eq!(game.end("INT")["strokes"], 0);

        let telemetry = game.read("telemetry.csv");
        assert!(telemetry.starts_with("time,x,y,z,fx,fy,fz"));
        let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect();
        let rows: Vec<Vec<f64>> = telemetry.lines().skip(1).map(numbers).collect();
        let part = |row: &Vec<f64>, from: usize| Vector3::from_column_slice(&row[from..from + 3]);
        let home = rows.iter().find(|row| row[LIVE] == 1.0).unwrap();
        for row in rows.iter().filter(|row| row[6] > 0.3) {
            let moved = part(row, 1) - part(home, 1);
            // A hand may overshoot its 30 mm a little.
            assert!((-0.04..-0.005).contains(&moved.z) && moved.xy().norm() < 0.002, "{vendor:?} moved by {moved}");
        }
        // Not every one: the direct driver limits each motor besides, and rounds it to a thousandth of a newton.
        let is_recorded = |felt: &Vector3<f64>| rows.iter().any(|row| (part(row, 4) - felt).norm() < 0.004);
        assert!(game.rig.felt_since(None).iter().filter(|felt| felt.z > 0.3).any(is_recorded), "{vendor:?}");
    });
}

#[test]
fn every_signal_to_end_leaves_the_force_at_zero() {
    for signal in ["INT", "TERM", "HUP", "USR1"] {
        on_each(Vendor::ALL, |&vendor| {
            let mut game = Game::start(vendor);
            game.lean_on_the_ball();
            game.end(signal);
            wait_for("a last force of zero", || (game.rig.felt() == Vector3::zeros()).then_some(()));
            if vendor.device() != "touch-hid" {
                wait_for("the closing", || {
                    (game.rig.count(&Event::Closed) == game.rig.count(&Event::Opened)).then_some(())
                });
            }
        });
    }
}

#[cfg(target_os = "linux")]
#[test]
fn suspending_the_program_takes_the_force_off_first() {
    // This service keeps the last force for ever, so no watchdog can do the program's work.
    let mut game = Game::start(Vendor::Haply);
    game.lean_on_the_ball();
    game.signal("TSTP");
    wait_for("no force", || (game.rig.felt() == Vector3::zeros()).then_some(()));
    let status = format!("/proc/{}/status", game.child.id());
    wait_for("the program to stop", || fs::read_to_string(&status).unwrap().contains("(stopped)").then_some(()));
    assert_eq!(game.rig.felt(), Vector3::zeros());
    game.signal("CONT");
    game.rest();
    assert_eq!(game.end("TERM")["strokes"], 0);
}

#[test]
fn a_stylus_unplugged_in_mid_stroke_makes_no_shot_and_plays_again_from_where_it_returns() {
    on_each(&with_a_button(), |&vendor| {
        let mut game = Game::start(vendor);
        game.rig.send(Command::Buttons(1));
        game.rest();
        // Slowly, so that the cable goes before the ball is reached even if the machine stalls.
        game.rig.send(Command::Move { to: PUSH, speed: 0.01 });
        game.rig.send(Command::Later(20, Box::new(Command::Begin(Trouble::Unplugged))));
        game.until_said("check its cable");
        let elsewhere = Vector3::new(0.05, 0.0, 0.0);
        game.rig.send(Command::Jump(elsewhere));
        game.rig.send(Command::End(Trouble::Unplugged));
        game.until_said("playing with");
        game.rig.send(Command::Buttons(0));
        game.rest();
        assert!(game.rig.felt_since(Some(&Command::End(Trouble::Unplugged))).iter().all(|force| force.norm() < 0.2));

        game.stroke(elsewhere);
        assert_eq!(game.end("TERM")["strokes"], 1);
        assert_eq!(game.read("stderr").matches("check its cable").count(), 1);
    });
}

#[test]
fn a_library_that_hangs_is_reported_and_the_program_can_still_quit() {
    let mut game = Game::start(Vendor::OpenHaptics);
    game.stroke(Vector3::zeros());
    game.rig.send(Command::Begin(Trouble::Hang));
    game.until_said("stopped answering");
    assert_eq!(game.end("INT")["strokes"], 1);
}

#[test]
fn a_name_that_no_device_has_fails_when_asked_for_and_leaves_auto_with_the_mouse() {
    let rig = Rig::new(Vendor::OpenHaptics);
    rig.send(Command::Name("Left Device".into()));
    let play = |arguments: &[&str], settings: &str| {
        let mut ferrule = ferrule(&[&PRACTICE[..], arguments].concat());
        fs::write(ferrule.home.path().join("settings.toml"), settings).unwrap();
        ferrule.command.envs(rig.environment()).env("GTDD_HOME", "/opt/touch");
        ferrule.run("")
    };
    let asked = play(&["--device", "openhaptics"], "");
    assert_eq!(asked.status, Some(1));
    let auto = play(&["--seconds", "2"], "");
    assert!(auto.status == Some(0) && auto.stdout.contains(r#""device":"mouse""#), "{}", auto.stderr);
    for words in ["error 0x300", "internal code 7", "/opt/touch", "openhaptics-name"] {
        assert!(asked.stderr.contains(words) && auto.stderr.contains(words), "{}{}", asked.stderr, auto.stderr);
    }
    let named = play(&["--seconds", "2"], "[devices]\nopenhaptics-name = \"Left Device\"\n");
    assert!(named.stdout.contains(r#""device":"openhaptics""#), "{}", named.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_on_the_loader_s_path_is_found_by_its_usual_name() {
    // The emulator has the first name and the first folder that are tried, so a real library is never reached.
    on_each(&[Vendor::OpenHaptics, Vendor::Dhd], |&vendor| {
        let mut rig = Rig::new(vendor);
        let mut ferrule = ferrule(&["doctor", "--live", "--seconds", "2", "--device", vendor.device()]);
        ferrule.command.envs(rig.environment()).env("LD_LIBRARY_PATH", rig.library().unwrap().parent().unwrap());
        for setting in ["DEVICE_SEARCH", "OPENHAPTICS_LIBRARY", "DHD_LIBRARY"] {
            ferrule.command.env_remove(format!("FERRULE_{setting}"));
        }
        assert_eq!((ferrule.run("").status, rig.count(&Event::Opened)), (Some(0), 1));
    });
}
