//! `ferrule doctor`.

use ferrule_emulators::{Command, Event, Rig, Trouble, Vendor};
use nalgebra::Vector3;
use serde_json::Value;

use crate::{Outcome, ferrule};

fn doctor(rig: &Rig, arguments: &[&str], input: &str) -> Outcome {
    let mut ferrule = ferrule(&[&["doctor"], arguments].concat());
    ferrule.command.envs(rig.environment());
    ferrule.run(input)
}

fn stylus(rig: &Rig) -> Value {
    let report: Value = serde_json::from_str(&doctor(rig, &["--json"], "").stdout).unwrap();
    report["styluses"]
        .as_array()
        .unwrap()
        .iter()
        .find(|stylus| stylus["driver"] == rig.vendor.device())
        .unwrap()
        .clone()
}

#[test]
fn whatever_is_not_right_comes_with_a_remedy() {
    let outcome = ferrule(&["doctor", "--json"]).run("");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let styluses = report["styluses"].as_array().unwrap();
    assert!(styluses.len() == 4 && styluses.iter().all(|stylus| stylus["status"] == "missing"), "{report}");
    let others = report.as_object().unwrap().values().filter(|finding| finding.is_object());
    for finding in others.chain(styluses) {
        assert_eq!(finding["status"] == "ok", finding["remedy"].is_null(), "{finding}");
    }
    assert!(report["timer"]["rate_hz"].as_f64().unwrap() > 0.0);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_and_no_adapter_are_findings_not_failures() {
    let mut ferrule = ferrule(&["doctor"]);
    ferrule.command.env("WGPU_BACKEND", "metal");
    let outcome = ferrule.run("");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    for words in ["no graphics adapter works", "mesa-vulkan-drivers", "no display is set", "set DISPLAY"] {
        assert!(outcome.stdout.contains(words), "{}", outcome.stdout);
    }
}

#[test]
fn each_stylus_is_found_and_given_no_force() {
    for &vendor in Vendor::ALL {
        let mut rig = Rig::new(vendor);
        let stylus = stylus(&rig);
        assert_eq!(stylus["status"], "ok", "{stylus}");
        assert!(rig.felt_since(None).iter().all(|force| force.norm() == 0.0));
        assert_eq!(rig.count(&Event::Opened), usize::from(vendor.device() != "touch-hid"));
    }
}

#[test]
fn a_frozen_arm_draws_advice_on_calibration_and_locale() {
    let rig = Rig::new(Vendor::OpenHaptics);
    rig.send(Command::Begin(Trouble::Frozen));
    let stylus = stylus(&rig);
    let remedy = stylus["remedy"].as_str().unwrap();
    assert!(stylus["status"] == "warning" && remedy.contains("calibrate") && remedy.contains("locale"), "{stylus}");
}

#[test]
fn the_live_view_shows_position_buttons_and_timing() {
    let rig = Rig::new(Vendor::Dhd);
    rig.send(Command::Jump(Vector3::new(0.011, 0.022, -0.033)));
    rig.send(Command::Buttons(1));
    let outcome = doctor(&rig, &["--live", "--seconds", "2"], "");
    let last = outcome.stdout.lines().last().unwrap();
    assert!(last.starts_with("  11.0   22.0  -33.0 mm  [#-]  0.00 N") && last.contains(" Hz"), "{last}");
}

#[test]
fn the_force_test_runs_only_when_agreed_to() {
    let mut rig = Rig::new(Vendor::OpenHaptics);
    for answer in ["", "n\n"] {
        assert_eq!(doctor(&rig, &["--force-test"], answer).status, Some(1));
        assert_eq!(rig.events(), []);
    }
    let outcome = doctor(&rig, &["--force-test"], "Y\r\n");
    assert!(outcome.status == Some(0) && outcome.stdout.starts_with("force works"), "{}", outcome.stdout);

    let rig = Rig::new(Vendor::OpenHaptics);
    rig.send(Command::Begin(Trouble::BurntMotors));
    let outcome = doctor(&rig, &["--force-test"], "y\n");
    assert!(outcome.status == Some(1) && outcome.stdout.starts_with("no force"), "{}", outcome.stdout);
}
