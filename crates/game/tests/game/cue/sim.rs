use std::f64::consts::PI;

use ferrule_devices::sim::SimStylus;
use ferrule_game::sim_hand::{self, Plan, SimHand};
use ferrule_game::telemetry::Telemetry;
use ferrule_haptics::{Action, Impact, Request};
use ferrule_physics::{Ball, BallSet, Spot, Stroke, turn_between};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::Bench;

/// Plays one plan, and returns what it did and how many seconds that took.
fn play(
    bench: &mut Bench<SimStylus>,
    hand: &mut SimHand,
    place: Option<Spot>,
    stroke: Option<Stroke>,
) -> (Action, f64) {
    bench.view.turn += 1;
    hand.play(Plan { turn: bench.view.turn, place, stroke });
    let (began, mut took) = (bench.now, None);
    // It goes on for half a second more, in which the balls would roll and the hand comes back.
    while took.is_none_or(|took| (bench.now - began - took).as_millis() < 500) {
        bench.controls.mode = hand.step(bench.physics.state(), &bench.controls).unwrap_or(bench.controls.mode);
        bench.run(10);
        took = took.or((!bench.actions.is_empty()).then_some(bench.now - began));
        assert!((bench.now - began).as_secs() < 10, "{place:?} {stroke:?}: {:?}", bench.physics.state());
    }
    assert_eq!(bench.actions.len(), 1);
    (bench.actions.remove(0), took.unwrap().as_secs_f64())
}

#[test]
fn the_simulated_hand_plays_any_stroke_quickly_and_better_than_a_champion() {
    let (random, (stylus, mut hand)) = (&mut Pcg64::seed_from_u64(1), sim_hand::new());
    let mut bench = Bench::new(stylus);
    for _ in 0..40 {
        let [side, height] = [(); 2].map(|()| random.random_range(-0.34..0.34) * f64::from(random.random_bool(0.7)));
        let (speed, aim) = (random.random_range(0.3..9.0), random.random_range(-PI..PI));
        let wanted = Stroke { elevation: random.random_range(0.2..0.7), side, height, ..Stroke::new(speed, aim) };
        let (Action::Strike { stroke, .. }, seconds) = play(&mut bench, &mut hand, None, Some(wanted)) else {
            panic!()
        };
        let turn = turn_between(wanted.aim, stroke.aim);
        let is_close = turn.abs().to_degrees() < 0.02
            && (stroke.speed / speed - 1.0).abs() < 0.025
            && (stroke.side - side).hypot(stroke.height - height) < 0.005
            && (stroke.elevation - wanted.elevation).abs().to_degrees() < 0.2;
        assert!(is_close && seconds < 2.5, "{wanted:?} was played as {stroke:?} in {seconds} s");
    }
}

#[test]
fn the_simulated_hand_places_a_ball_anywhere_within_half_a_millimetre() {
    let (random, (stylus, mut hand)) = (&mut Pcg64::seed_from_u64(2), sim_hand::new());
    let mut bench = Bench::new(stylus);
    bench.view.movable = BallSet::of(Ball::CUE);
    for _ in 0..100 {
        bench.controls.view_heading = random.random_range(-PI..PI);
        let spot = bench.view.table.reach().map(|reach| random.random_range(-1.2..1.2_f64).clamp(-1.0, 1.0) * reach);
        if (spot - Spot::new(0.2, 0.3)).norm() < 0.058 {
            continue; // Ball 1 is there.
        }
        let (Action::SetDown { centre, .. }, seconds) = play(&mut bench, &mut hand, Some(spot), None) else { panic!() };
        // That leaves time to line up a stroke, and still play within five seconds.
        assert!((centre.xy() - spot).norm() < 0.0005 && seconds < 3.0, "{spot:?} went to {centre:?} in {seconds} s");
    }
}

#[test]
fn a_whole_visit_allocates_nothing_in_the_haptic_tick_and_every_tick_is_in_the_telemetry() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (stylus, mut hand)) = (folder.path().join("ticks.csv"), sim_hand::new());
    let (mut bench, (telemetry, recorder)) = (Bench::new(stylus), Telemetry::create(&path).unwrap());
    bench.haptic.record(recorder);
    bench.view.movable = BallSet::of(Ball::CUE);
    let began = bench.now;
    bench.physics.feel(Impact { at: began, speed: 2.0 });
    bench.graphics.request(Request::Turn(0.1));
    play(&mut bench, &mut hand, Some(Spot::new(-0.1, 0.6)), None);
    play(&mut bench, &mut hand, None, Some(Stroke { height: -0.4, ..Stroke::new(3.0, -0.8) }));
    assert_eq!(bench.allocations, 0);

    telemetry.finish().unwrap();
    let mut file = csv::Reader::from_path(path).unwrap();
    assert!(file.headers().unwrap().iter().take(7).eq(["time", "x", "y", "z", "fx", "fy", "fz"]));
    let rows: Vec<Vec<f64>> = file.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len() as u128, (bench.now - began).as_millis());
    assert!(rows.iter().any(|row| row[6] > 1.0), "the hit pushes toward the player");
}

#[test]
fn telemetry_that_cannot_be_written_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = Telemetry::create(&folder.path().join("absent/ticks.csv")).err().unwrap();
    assert!(error.to_string().contains("ticks.csv"));
}
