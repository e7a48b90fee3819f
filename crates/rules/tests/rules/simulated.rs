//! The rulings that turn on where a ball went, judged from real strokes.

use ferrule_physics::{Ball, Layout, Pin, Simulation, Spot, Stroke};
use ferrule_rules::{Call, Drill, Foul, Game, Group, Hand, Options, Ruling};

use crate::script::*;

const R: f64 = 0.028575;

fn rack(game: Game, balls: &[(&str, f64, f64)]) -> Rack {
    let layout: Layout = balls.iter().map(|&(name, x, y)| (ball(name), Spot::new(x, y))).collect();
    let mut rack = Rack::with(game, Options::default(), layout);
    rack.position = rack.position.with_group(Group::Solids);
    rack
}

fn strike(rack: &mut Rack, speed: f64, aim_degrees: f64) -> (Ruling, Simulation) {
    let mut simulation = Simulation::new(rack.table.clone());
    let stroke = Stroke { ball: rack.position.cue_ball(), ..Stroke::new(speed, aim_degrees.to_radians()) };
    simulation.play(rack.position.layout(), &stroke);
    (rack.position.judge(&rack.table, Call::Nothing, &simulation), simulation)
}

#[test]
fn a_cue_ball_from_the_kitchen_may_come_back_off_the_foot_rail() {
    // The 2 lies by the head cushion, so that it reaches a rail after either shot.
    let mut rack = rack(Game::EightBall, &[("cue", -0.8, 0.2), ("2", -1.2, 0.2), ("8", 0.0, -0.4)]);
    rack.position = rack.position.with_ball_in_hand(&rack.table, Hand::Kitchen);
    assert_eq!(strike(&mut rack.clone(), 2.0, 180.0).0.foul, Some(Foul::InsideKitchen(ball(2))));
    assert_eq!(strike(&mut rack, 3.0, 0.0).0.foul, None);
}

#[test]
fn nudging_a_ball_that_is_frozen_to_a_rail_is_a_foul_but_not_one_that_is_just_off_it() {
    let nudge = |gap: f64| {
        let mut rack = rack(Game::EightBall, &[("cue", 1.1, 0.0), ("2", 1.27 - R - gap, 0.0), ("8", 0.0, -0.4)]);
        strike(&mut rack, 0.2, 0.0).0.foul
    };
    assert_eq!((nudge(0.0), nudge(0.002)), (Some(Foul::NoRail), None));
}

#[test]
fn shooting_into_a_frozen_ball_is_a_hit_in_pool_and_a_foul_in_carom() {
    let pool = rack(Game::EightBall, &[("cue", 0.0, 0.0), ("2", 2.0 * R, 0.0), ("8", 0.0, -0.4)]);
    assert_eq!(strike(&mut pool.clone(), 1.5, 0.0).0.foul, None);
    assert_eq!(strike(&mut pool.clone(), 0.7, 180.0).0.foul, Some(Foul::NoContact));
    let carom = rack(Game::ThreeCushion, &[("cue", 0.0, 0.0), ("red", 0.0615, 0.0), ("yellow", 0.0, -0.4)]);
    assert_eq!(strike(&mut carom.clone(), 1.5, 0.0).0.foul, Some(Foul::IntoFrozen));
    assert_eq!(strike(&mut carom.clone(), 1.5, 180.0).0.foul, None);
}

#[test]
fn a_pin_whose_spot_a_ball_covers_stays_off_until_it_is_free() {
    let mut rack = rack(Game::FivePins, &[("cue", -0.5, 0.08), ("yellow", 0.0, 0.08), ("red", 0.7, -0.4)]);
    let (ruling, simulation) = strike(&mut rack, 0.7, 0.0);
    assert!(simulation.pin_pose(Pin::Left).is_none() && simulation.pin_pose(Pin::Right).is_some());
    assert_eq!((ruling.foul, ruling.points), (None, [0, 0]));
    assert!(strike(&mut rack, 0.1, 0.0).1.pin_pose(Pin::Left).is_some());
}

#[test]
fn there_are_twenty_drills_and_a_careless_stroke_passes_none() {
    assert_eq!(Drill::all().len(), 20);
    for drill in Drill::all() {
        let mut simulation = Simulation::new(drill.table.clone());
        simulation.play(drill.position().layout(), &Stroke { aim: drill.hint.aim + 0.5, speed: 0.4, ..drill.hint });
        let attempt = drill.judge(&simulation);
        assert!(!attempt.passed && attempt.score == 0, "{}: {}", drill.name, attempt.words);
    }
}

#[test]
fn the_stop_drill_is_not_passed_by_a_pot_that_rolls_on() {
    let drill = Drill::all().iter().find(|drill| drill.name == "stop").unwrap();
    let mut simulation = Simulation::new(drill.table.clone());
    simulation.play(&drill.balls, &Stroke { ball: Ball::CUE, height: 0.2, ..Stroke::new(1.1, 45_f64.to_radians()) });
    let words = drill.judge(&simulation).words;
    assert!(words.starts_with("The cue ball stopped") && words.ends_with("cm outside the circle."), "{words}");
}
