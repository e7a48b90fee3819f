//! The free table, drills and replays.

use ferrule_game::{Activity, Command, Edit, Match};
use ferrule_haptics::Request;
use ferrule_physics::{Ball, Physics, Spot};
use ferrule_rules::{Drill, Game};

use crate::rig::{Rig, contest, two_balls};

fn cue_ball(rig: &Rig) -> ferrule_physics::Vector {
    rig.session.snapshot().bodies.balls(0.0).next().unwrap().1.translation.vector
}

#[test]
fn space_or_a_click_stops_the_balls_and_space_again_puts_them_back() {
    for stop in ["Space", "MouseLeft"] {
        let mut rig = Rig::with_mouse(two_balls());
        let before = rig.layout();
        rig.tap("Enter");
        rig.run(150);
        rig.tap(stop);
        assert_eq!(rig.session.snapshot().activity, Activity::Waiting);
        assert!((-0.5..0.2).contains(&rig.layout().get(Ball::CUE).unwrap().x));
        rig.tap("Space");
        assert_eq!(rig.layout(), before);
    }
}

#[test]
fn undo_brings_back_the_stroke_too_and_the_same_stroke_gives_the_same_result() {
    let mut rig = Rig::with_mouse(contest(Game::Practice, None, None, 1));
    let before = rig.layout();
    rig.key("E", true);
    rig.slide(40.0, 40.0, 80);
    rig.key("E", false);
    rig.tap("Enter");
    rig.settle();
    let after = rig.layout();
    for (key, expected) in [("Z", before), ("Y", after), ("Z", before)] {
        rig.tap(key);
        assert_eq!(rig.layout(), expected, "after {key}");
    }
    rig.tap("Enter");
    rig.settle();
    assert_eq!(rig.layout(), after);
}

#[test]
fn a_raised_ball_drops_and_comes_to_rest_beneath() {
    let mut rig = Rig::with_mouse(two_balls());
    rig.tap("G");
    rig.point(-0.5, 0.1);
    rig.key("MouseLeft", true);
    rig.key("B", true);
    rig.slide(0.0, -120.0, 400);
    rig.key("B", false);
    rig.key("MouseLeft", false);
    assert!(cue_ball(&rig).z > 0.1);
    rig.settle();
    assert_eq!(cue_ball(&rig).z, rig.session.table().ball_radius());
    assert!((cue_ball(&rig).xy() - Spot::new(-0.5, 0.1)).norm() < 2e-3);
}

#[test]
fn with_ideal_physics_the_balls_keep_their_energy_for_as_long_as_they_are_left() {
    let mut rig =
        Rig::with_mouse(contest(Game::ThreeCushion, None, None, 1).practice_from(two_balls_on_carom()).unwrap());
    rig.session.command(Command::Practice(Edit::Physics(Physics::Ideal)));
    rig.session.command(Command::TimeScale(4.0));
    rig.tap("ArrowLeft");
    rig.tap("Enter");
    let energy =
        |rig: &Rig| rig.session.snapshot().bodies.moving().map(|ball| ball.velocity.norm_squared()).sum::<f64>();
    let at_first = energy(&rig);
    rig.run(70_000);
    assert!(at_first > 1.0 && (energy(&rig) / at_first - 1.0).abs() < 1e-9);
}

fn two_balls_on_carom() -> ferrule_physics::Layout {
    ferrule_physics::Layout::new().with(Ball::CUE, Spot::new(-0.6, 0.0)).with(Ball::RED, Spot::new(0.3, 0.1))
}

#[test]
fn time_runs_from_a_twentieth_to_four_times_real() {
    for (key, scale) in [("[", 0.05), ("]", 4.0)] {
        let mut rig = Rig::with_mouse(two_balls());
        (0..10).for_each(|_| rig.tap(key));
        assert_eq!(rig.session.snapshot().rate, scale);
    }
}

#[test]
fn any_ball_can_be_added_and_taken_away() {
    let mut rig = Rig::with_mouse(two_balls());
    let others = rig.session.table().balls() - rig.layout().balls();
    for (balls, count) in [(others, 16), (rig.session.table().balls(), 0)] {
        balls.iter().for_each(|ball| rig.session.command(Command::Practice(Edit::Toggle(ball))));
        rig.run(100);
        assert_eq!(rig.layout().balls().len(), count);
    }
}

#[test]
fn a_saved_layout_opens_to_the_bit() {
    let mut rig = Rig::with_mouse(contest(Game::Practice, None, None, 1));
    rig.tap("Enter");
    rig.settle();
    let saved = rig.layout();
    for key in ["F5", "Z", "F9"] {
        rig.tap(key);
    }
    assert_eq!(rig.layout(), saved);
}

#[test]
fn a_passed_drill_is_a_personal_best_and_is_set_up_again() {
    let drill = &Drill::all()[0];
    let mut rig = Rig::with_mouse(Match::of_drill(drill, "A"));
    rig.tap("G");
    assert!(rig.session.message().is_some(), "a drill's balls stay where they are");
    rig.tap("I");
    rig.run(200);
    rig.tap("Enter");
    rig.settle();
    assert_eq!(rig.layout(), drill.balls);
    assert!(rig.store().records().unwrap()["A"].drills[drill.name] >= 50);
}

#[test]
fn a_replay_leaves_the_match_as_it_was_and_exports_its_shot() {
    let mut rig = Rig::with_mouse(contest(Game::ThreeCushion, None, None, 1));
    rig.session.request(Request::Strike(2.0));
    rig.settle();
    let (race, turn) = (rig.session.contest().race, rig.session.contest().turns[0]);
    rig.tap("R");
    assert_eq!(rig.layout(), *turn.before.position.layout());
    rig.tap("F5");
    rig.run_until(60, |session| matches!(session.snapshot().activity, Activity::Resting(_)));
    assert_eq!(cue_ball(&rig).xy(), turn.after.get(Ball::CUE).unwrap());
    rig.tap("R");
    assert_eq!((rig.session.contest().race, rig.session.snapshot().activity), (race, Activity::Waiting));

    let path = &rig.store().saved_layouts()[0];
    let shot = ferrule_shots::open(Some(path)).unwrap().shots(None).next().unwrap().unwrap().unwrap();
    let mut simulation = ferrule_physics::Simulation::new(shot.table.clone());
    shot.play(&mut simulation).unwrap();
    assert!((simulation.layout().get(Ball::CUE).unwrap() - turn.after.get(Ball::CUE).unwrap()).norm() < 1e-6);
}
