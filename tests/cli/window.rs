//! The real window, on software Vulkan, played with real mouse and key events.

use std::process::Stdio;

use ferrule_emulators::wait_for;
use ferrule_game::store::Store;
use ferrule_physics::Ball;
use ferrule_rules::Seat;

use crate::desktop::{Desktop, Owned, Screen, brass, is_down_the_cue, ivory};
use crate::ferrule;

#[test]
fn from_the_menu_a_ball_is_placed_a_shot_is_played_and_the_turn_passes() {
    let desktop = Desktop::start();
    let mut game = ferrule(&["play", "--report"]);
    let mut child = Owned(game.command.env("DISPLAY", &desktop.display).stdout(Stdio::piped()).spawn().unwrap());

    let (x, y) = desktop.wait_to_see("the menu's first item", |screen| screen.find([0, 190, 480, 400], 8000, brass));
    desktop.click((x, y + 48));

    // Overhead, the rack's apex and the head spot lie either side of the middle, a quarter of the table from it.
    let spot =
        desktop.wait_to_see("the cue ball on the head spot", |screen| screen.find([415, 348, 450, 372], 120, ivory));
    let pixels_a_metre = (640 - spot.0) as f64 / 0.635;
    desktop.click((spot.0 - 80, spot.1 - 60));
    desktop.wait_to_see("the view down the cue", is_down_the_cue);
    let turn_marks = [[265, 15, 290, 40], [990, 15, 1015, 40]];
    assert_eq!(turn_marks.map(|mark| desktop.screen().find(mark, 30, brass).is_some()), [true, false]);

    // Too gentle to pot anything.
    desktop.xdotool(&format!("keydown s sleep 0.5 {} keyup s", "mousemove_relative -- 0 -4 sleep 0.02 ".repeat(60)));
    let store = Store::at(game.home.path());
    let contest = wait_for("a saved shot", || {
        Some(store.saved_matches().next()?.ok()?.contest).filter(|it| !it.turns.is_empty())
    });
    let placed = contest.turns[0].before.position.layout().get(Ball::CUE).unwrap();
    assert!(
        (placed.x + 0.635 + 80.0 / pixels_a_metre).abs() < 0.02 && (placed.y - 60.0 / pixels_a_metre).abs() < 0.02,
        "{placed}"
    );
    assert_ne!(contest.turns[0].after.get(Ball::CUE), Some(placed));
    assert_eq!(contest.position().shooter(), Seat::Second);
    desktop.wait_to_see("the turn pass on the score", |screen| screen.find(turn_marks[1], 30, brass));

    desktop.xdotool("key Escape");
    desktop.wait_to_see("the pause menu", |screen| screen.find([290, 60, 990, 400], 15_000, brass));
    child.signal("TERM");
    let report: serde_json::Value = serde_json::from_reader(child.0.stdout.take().unwrap()).unwrap();
    assert_eq!((&report["device"], &report["strokes"]), (&"mouse".into(), &1.into()));
    assert!(report["frames"].as_u64() > Some(10) && child.0.wait().unwrap().success());
}

#[test]
fn the_first_shot_of_practice_is_the_button_and_a_push_at_any_window_size() {
    let desktop = Desktop::start();
    let mut game = ferrule(&["play", "--game", "practice"]);
    let _child = Owned(game.command.env("DISPLAY", &desktop.display).spawn().unwrap());
    desktop.wait_to_see("the view down the cue", is_down_the_cue);
    desktop.xdotool("search --name ^Ferrule$ windowsize 640 360");
    let half_size = |screen: &Screen| screen.find([295, 205, 345, 265], 375, ivory);
    desktop.wait_to_see("the picture at half the size", half_size);

    let push = "mousemove_relative -- 0 -20 sleep 0.01 ".repeat(12);
    desktop.xdotool(&format!("mousemove 320 300 sleep 0.3 mousedown 1 sleep 0.3 {push} mouseup 1"));
    wait_for("the cue ball leave", || half_size(&desktop.screen()).is_none().then_some(()));
}

#[test]
fn no_graphics_adapter_is_one_sentence_with_the_remedy() {
    let desktop = Desktop::start();
    let mut game = ferrule(&["play", "--device", "mouse"]);
    game.command.env("DISPLAY", &desktop.display).env("VK_DRIVER_FILES", "none.json").env("WGPU_BACKEND", "vulkan");
    let outcome = game.run("");
    assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 1), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("ferrule doctor"));
}
