//! `ferrule play` without a window.

use std::fs;

use serde_json::Value;

use crate::ferrule;

#[test]
fn the_simulated_hand_plays_and_the_report_is_the_last_line() {
    let outcome =
        ferrule(&["play", "--headless", "--device", "sim", "--game", "eight-ball", "--seconds", "10", "--report"])
            .run("");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let report: Value = serde_json::from_str(outcome.stdout.lines().last().unwrap()).unwrap();
    assert_eq!((&report["device"], &report["frames"]), (&"sim".into(), &0.into()));
    assert!(report["strokes"].as_u64() >= Some(1), "{report}");
    for field in ["/haptic/rate_hz", "/haptic/missed", "/haptic/late_p99_us", "/haptic/tick_p99_us", "/physics/rate_hz"]
    {
        assert!(report.pointer(field).is_some_and(Value::is_number), "{field} in {report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_one_sentence_with_the_remedy_and_a_line_in_the_log() {
    let mut game = ferrule(&[]);
    let outcome = game.run("");
    assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 1), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("--headless") && outcome.stderr.contains("ferrule doctor"));
    assert!(fs::read_to_string(game.home.path().join("ferrule.log")).unwrap().contains("no display"));
}

#[test]
fn a_wrong_name_is_refused_with_the_right_ones() {
    for (option, value, status, hint) in [
        ("--game", "snooker", 2, "three-cushion"),
        ("--device", "wand", 2, "openhaptics"),
        ("--opponent", "6", 2, "human"),
        ("--table", "pool-10ft", 2, "pool-9ft"),
        ("--seconds", "0", 2, "above 0"),
        ("--layout", "missing.json", 1, "missing.json"),
    ] {
        let outcome = ferrule(&["play", "--headless", option, value]).run("");
        assert_eq!(outcome.status, Some(status), "{option}");
        assert!(outcome.stderr.contains(hint), "{}", outcome.stderr);
    }
}

#[test]
fn a_home_that_cannot_be_written_to_does_not_stop_play() {
    let mut game = ferrule(&["play", "--headless", "--device", "sim", "--seconds", "8", "--report"]);
    let file = game.home.path().join("a file");
    fs::write(&file, "").unwrap();
    game.command.env("FERRULE_HOME", file.join("home"));
    let outcome = game.run("");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("could not write"), "{}", outcome.stderr);
}

#[test]
fn a_misspelt_setting_is_named_with_its_line_and_the_file_is_kept() {
    let mut game = ferrule(&["play", "--headless", "--seconds", "0.1"]);
    let (path, text) = (game.home.path().join("settings.toml"), "[sound]\nvolumn = 20\n");
    fs::write(&path, text).unwrap();
    let outcome = game.run("");
    assert!(outcome.stderr.contains("line 2") && outcome.stderr.contains("volumn"), "{}", outcome.stderr);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[cfg(target_os = "linux")]
#[test]
fn killed_while_the_balls_roll_it_has_saved_the_stroke() {
    let mut game = ferrule(&["play", "--headless", "--device", "sim", "--game", "nine-ball"]);
    let mut child = crate::desktop::Owned(game.command.spawn().unwrap());
    let store = ferrule_game::store::Store::at(game.home.path());
    let seen = ferrule_emulators::wait_for("a save", || store.saved_matches().next()).unwrap().contest;
    child.0.kill().unwrap();
    let kept = store.saved_matches().next().unwrap().unwrap().contest;
    let first_stroke =
        |contest: &ferrule_game::Match| contest.turns.first().map(|turn| turn.attempt).or(contest.rolling);
    assert!(first_stroke(&seen).is_some() && first_stroke(&seen) == first_stroke(&kept));
}
