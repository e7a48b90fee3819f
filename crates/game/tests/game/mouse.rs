//! A person with a mouse and a keyboard.

use ferrule_game::{Activity, GuideLevel, Summons};
use ferrule_haptics::{Mode, Shooting};
use ferrule_physics::{Ball, Spot};
use ferrule_rules::{Game, Seat};

use crate::rig::{Rig, contest, two_balls};

fn speed_of(shooting: Shooting, counts: f64, millis: u64) -> Option<f64> {
    let mut rig = Rig::with_mouse(two_balls());
    rig.session.preferences.shooting = shooting;
    rig.key("MouseLeft", true);
    rig.slide(0.0, counts, millis);
    rig.key("MouseLeft", false);
    rig.rolling().map(|stroke| stroke.speed)
}

#[test]
fn a_faster_push_is_a_harder_shot_and_a_backswing_alone_is_none() {
    let [slow, fast] = [400, 200].map(|millis| speed_of(Shooting::Motion, -400.0, millis).unwrap());
    assert!(fast > 1.8 * slow, "{slow} and {fast}");
    assert_eq!(speed_of(Shooting::Motion, 200.0, 200), None);
}

#[test]
fn with_drag_and_release_the_distance_counts_and_the_speed_does_not() {
    let drag = |counts, millis| speed_of(Shooting::Drag, counts, millis);
    assert!((drag(200.0, 200).unwrap() / drag(200.0, 800).unwrap() - 1.0).abs() < 0.01);
    assert!(drag(300.0, 200) > drag(150.0, 200));
    assert_eq!(drag(0.0, 200), None);
}

#[test]
fn one_key_plays_the_set_power() {
    let mut rig = Rig::with_mouse(two_balls());
    let before = rig.session.set_speed;
    rig.key("X", true);
    rig.slide(0.0, -100.0, 200);
    rig.key("X", false);
    rig.tap("Enter");
    assert!(rig.session.set_speed > before);
    assert_eq!(rig.rolling().unwrap().speed, rig.session.set_speed);
}

#[test]
fn escape_or_losing_the_focus_cancels_a_drawn_shot() {
    for cancel in [(|rig| rig.tap("Escape")) as fn(&mut Rig), |rig| rig.session.set_focus(false)] {
        let mut rig = Rig::with_mouse(two_balls());
        rig.session.preferences.shooting = Shooting::Drag;
        rig.key("S", true);
        rig.slide(0.0, 200.0, 200);
        cancel(&mut rig);
        rig.key("S", false);
        rig.run(500);
        assert_eq!(rig.session.snapshot().strokes, 0);
        assert!(!rig.session.take_summons().contains(&Summons::Menu));
    }
}

#[test]
fn an_arrow_key_with_the_bridge_turns_the_aim_by_a_fiftieth_of_a_degree() {
    let mut rig = Rig::with_mouse(two_balls());
    rig.key("F", true);
    rig.tap("ArrowLeft");
    rig.tap("Enter");
    assert!((rig.rolling().unwrap().aim.to_degrees() - 0.02).abs() < 1e-6);
}

#[test]
fn the_tip_and_the_butt_go_into_the_stroke_and_are_reset_after_it() {
    let mut rig = Rig::with_mouse(two_balls());
    for (key, right, down) in [("E", 50.0, -100.0), ("B", 0.0, -200.0)] {
        rig.key(key, true);
        rig.slide(right, down, 200);
        rig.key(key, false);
    }
    rig.tap("Enter");
    let stroke = rig.rolling().unwrap();
    assert!((stroke.side - 0.15).abs() < 1e-6 && (stroke.height - 0.3).abs() < 1e-6, "{stroke:?}");
    assert!((20.0..25.0).contains(&stroke.elevation.to_degrees()), "{stroke:?}");
    rig.settle();
    assert_eq!((rig.session.cue().address.side, rig.session.cue().address.height), (0.0, 0.0));
}

#[test]
fn looking_around_never_changes_the_aim() {
    let mut rig = Rig::with_mouse(two_balls());
    let heading = rig.session.camera.orbit().heading;
    rig.tap("V");
    rig.slide(300.0, 80.0, 400);
    rig.run(1000);
    assert!((rig.session.camera.orbit().heading - heading).abs() > 0.2);
    for key in ["A", "O", "O", "O"] {
        rig.tap(key);
    }
    assert_eq!((rig.session.mode(), rig.session.cue().address.aim), (Mode::Play, 0.0));
}

fn overhead() -> Rig {
    let mut rig = Rig::with_mouse(two_balls());
    rig.tap("O");
    rig.tap("O");
    rig
}

#[test]
fn overhead_a_click_shoots_at_the_pointer_and_further_is_harder() {
    let [near, far] = [0.2, 0.5].map(|reach| {
        let mut rig = overhead();
        rig.point(-0.6 + reach, reach);
        rig.tap("MouseLeft");
        rig.rolling().unwrap()
    });
    assert!((near.aim.to_degrees() - 45.0).abs() < 1e-6 && far.speed > 1.5 * near.speed, "{near:?} {far:?}");
}

#[test]
fn in_practice_drawing_back_from_any_ball_strikes_that_ball() {
    let mut rig = overhead();
    rig.point(0.3, 0.0);
    rig.key("MouseLeft", true);
    rig.point(0.3, -0.4);
    rig.key("MouseLeft", false);
    let stroke = rig.rolling().unwrap();
    assert_eq!(stroke.ball, Ball::numbered(1));
    assert!((stroke.aim.to_degrees() - 90.0).abs() < 1e-6);
}

#[test]
fn the_break_is_placed_in_the_kitchen_and_a_foul_gives_ball_in_hand_anywhere() {
    let mut rig = Rig::with_mouse(contest(Game::NineBall, None, None, 1));
    assert_eq!(rig.session.mode(), Mode::Positioning);
    rig.point(0.2, 0.3);
    rig.tap("MouseLeft");
    rig.run(300);
    let placed = rig.layout().get(Ball::CUE).unwrap();
    assert!(placed.x < -0.635 && (placed - Spot::new(-0.635, 0.3)).norm() < 2e-3, "{placed}");
    assert_eq!(rig.session.mode(), Mode::Play);

    rig.session.set_speed = 0.1;
    rig.tap("Enter");
    rig.settle();
    assert!(rig.session.ruling().is_some_and(|(words, is_foul)| is_foul && words.starts_with("Foul")));
    assert_eq!((rig.session.position().shooter(), rig.session.mode()), (Seat::Second, Mode::Positioning));

    let apex = rig.layout().get(Ball::numbered(1)).unwrap();
    rig.point(apex.x, apex.y);
    rig.tap("MouseLeft");
    rig.run(300);
    assert_eq!(rig.session.table().check(&rig.layout()), Ok(()));
    assert!((rig.layout().get(Ball::CUE).unwrap() - apex).norm() < 0.1);
}

#[test]
fn without_ball_in_hand_positioning_is_refused_with_the_reason() {
    let mut rig = Rig::with_mouse(contest(Game::ThreeCushion, None, None, 1));
    rig.tap("G");
    assert_eq!(rig.session.mode(), Mode::Play);
    assert!(rig.session.message().unwrap().contains("ball in hand"));
}

#[test]
fn the_guide_ends_where_the_shot_does() {
    let mut rig = Rig::with_mouse(two_balls());
    rig.session.preferences.guide = GuideLevel::Paths;
    rig.key("E", true);
    rig.slide(100.0, 0.0, 200);
    rig.key("E", false);
    let predicted = rig.session.guide().simulation().layout();
    assert_eq!(rig.session.guide().contact().map(|(ball, _)| ball), Some(Ball::numbered(1)));
    rig.tap("Enter");
    rig.settle();
    assert_eq!(rig.session.contest().turns[0].after, predicted);
}

#[test]
fn following_hints_with_the_keys_alone_wins_a_rack() {
    let mut rig = Rig::with_mouse(contest(Game::NineBall, None, Some(1), 7));
    for _ in 0..40 {
        for key in ["I", "Enter", "Enter"] {
            rig.tap(key);
            rig.run(200);
        }
        rig.run_until(60, |session| session.snapshot().activity != Activity::Rolling);
        if rig.session.contest().is_over() {
            return;
        }
        rig.run(1000);
    }
    panic!("no winner after {} shots", rig.session.contest().turns.len());
}

#[test]
fn taps_meant_to_hurry_the_balls_play_no_shot_however_long_they_go_on() {
    let mut rig = Rig::with_mouse(two_balls());
    rig.tap("Enter");
    rig.run(300);
    rig.run_until(60, |session| session.snapshot().activity == Activity::Waiting);
    for pause in [150, 400, 400, 400] {
        rig.run(pause);
        rig.tap("Enter");
    }
    assert_eq!(rig.rolling(), None);
    rig.run(1000);
    rig.tap("Enter");
    assert!(rig.rolling().is_some());
}

#[test]
fn a_hints_call_is_dropped_when_the_cue_turns_to_another_shot() {
    let mut rig = Rig::with_mouse(contest(Game::NineBall, None, None, 1));
    rig.tap("I");
    rig.run(300);
    assert!(rig.session.snapshot().call.is_some());
    rig.slide(600.0, 0.0, 200);
    assert_eq!(rig.session.snapshot().call, None);
}

#[test]
fn losing_the_focus_disarms_the_cue_even_while_the_window_is_stuck() {
    let mut rig = Rig::with_mouse(two_balls());
    rig.key("S", true);
    rig.window_is_stalled = true;
    rig.session.force_cutter()();
    rig.slide(0.0, -400.0, 200);
    rig.window_is_stalled = false;
    assert_eq!(rig.rolling(), None);
}
