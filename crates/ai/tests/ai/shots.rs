//! Positions that call for one kind of shot.

use ferrule_ai::{Adviser, Decision, Noise, Plan};
use ferrule_physics::{Ball, Simulation};
use ferrule_rules::{Call, Choice, Game, Hand, Options, Outcome, Position, Seat, Shot};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::Scene;

const ONE: Ball = Ball::numbered(1);

fn first_hit(simulation: &Simulation) -> (f64, Ball) {
    Shot::from(simulation).contacts(Ball::CUE).next().unwrap()
}

fn advice(scene: &Scene) -> Plan {
    Adviser::default().suggest(&scene.table, &scene.position, 6_000, None, 0).unwrap()
}

#[test]
fn a_beginner_knocks_at_the_nearest_ball_though_another_hangs_in_a_pocket() {
    let scene = Scene::new(Game::EightBall, &[("cue", 0.6, 0.0), ("1", 0.3, 0.0), ("2", 1.2, 0.57), ("8", -1.0, -0.4)]);
    let hit = |level, seed| first_hit(&scene.clone().follow(&scene.plan(level, 1.0, seed)).1).1;
    assert!((0..5).all(|seed| hit(1, seed) == ONE));
    assert_eq!(hit(2, 0), Ball::numbered(2));
}

#[test]
fn the_best_level_plays_position_through_a_run_of_three() {
    let mut scene =
        Scene::new(Game::NineBall, &[("cue", 0.4, 0.1), ("1", 0.9, 0.4), ("2", -0.9, -0.5), ("9", 0.8, -0.55)]);
    for seed in 0..3 {
        let plan = scene.plan(5, 0.5, seed);
        assert!(plan.chance > 0.9 && scene.follow(&plan).0.scored(), "{plan:?}");
    }
    assert_eq!(scene.position.outcome(), Some(Outcome::Won(Seat::First)));
}

#[test]
fn it_kicks_at_a_hidden_ball() {
    let balls = [
        ("cue", 0.3, 0.3),
        ("9", 0.4, 0.33),
        ("10", 0.38, 0.39),
        ("11", 0.42, 0.27),
        ("1", 1.2, 0.57),
        ("8", 0.0, 0.0),
    ];
    let mut scene = Scene::new(Game::EightBall, &balls);
    let (ruling, simulation) = scene.follow(&advice(&scene));
    let cushions = Shot::from(&simulation).cushion_count(&scene.table, Ball::CUE, 0.0..first_hit(&simulation).0);
    assert!(ruling.scored() && cushions > 0);
}

#[test]
fn it_banks_a_ball_that_cannot_be_cut() {
    let balls = [("cue", 0.45, 0.1), ("1", 0.35, 0.52), ("9", 0.9, 0.58), ("10", -0.3, 0.57), ("8", -1.0, -0.3)];
    let mut scene = Scene::new(Game::EightBall, &balls);
    let (ruling, simulation) = scene.follow(&advice(&scene));
    assert!(ruling.scored() && Shot::from(&simulation).cushions().any(|(_, ball, _, jaw)| ball == ONE && !jaw));
}

#[test]
fn it_wins_by_a_combination_on_a_nine_that_hangs() {
    let balls = [("cue", 0.6, 0.0), ("1", 0.95, 0.33), ("2", -1.0, 0.0), ("3", -1.06, 0.0), ("9", 1.2, 0.565)];
    let mut scene = Scene::new(Game::NineBall, &balls);
    scene.follow(&scene.plan(5, 0.2, 0));
    assert_eq!(scene.position.outcome(), Some(Outcome::Won(Seat::First)));
}

#[test]
fn with_no_good_pot_it_plays_safe_and_leaves_the_opponent_little() {
    // Each side's last ball lies in the middle of an end rail, and whoever is left near theirs can cut it in.
    let mut scene = Scene::new(Game::EightBall, &[("cue", -0.6, 0.0), ("1", 1.235, 0.0), ("8", -1.15, 0.0)]);
    let plan = scene.plan(4, 1.0, 0);
    let ruling = scene.follow(&plan).0;
    assert!(!plan.scores && ruling.foul.is_none(), "{plan:?}");
    assert!(scene.plan(4, 1.0, 0).chance < 0.6);
}

#[test]
fn with_ball_in_hand_it_makes_a_hard_pot_easy() {
    let mut scene = Scene::new(Game::NineBall, &[("cue", 1.2, 0.0), ("9", 0.7, 0.5)]);
    scene.position = scene.position.with_ball_in_hand(&scene.table, Hand::Anywhere);
    let plan = scene.plan(4, 0.2, 0);
    assert!(plan.place.is_some() && plan.chance > 0.9 && scene.follow(&plan).0.scored(), "{plan:?}");
}

#[test]
fn from_the_kitchen_it_plays_down_the_table_or_has_a_ball_spotted() {
    let from_the_kitchen = |balls: &[_]| {
        let mut scene =
            Scene::new(Game::EightBall, &[&[("cue", -0.8, 0.0), ("1", -1.15, 0.5), ("8", 0.0, -0.3)], balls].concat());
        scene.position = scene.position.with_ball_in_hand(&scene.table, Hand::Kitchen);
        scene
    };
    assert_eq!(from_the_kitchen(&[]).decide(5, 0.1, 0), Decision::Choose(Choice::SpotNearest));
    for level in 1..=5 {
        let mut scene = from_the_kitchen(&[("2", 0.7, 0.2)]);
        assert_eq!(scene.follow(&scene.plan(level, 0.2, 0)).0.foul, None, "level {level}");
    }
}

#[test]
fn even_with_no_time_to_think_it_breaks_with_a_level_cue() {
    let mut scene = Scene::new(Game::EightBall, &[("cue", 0.0, 0.0)]);
    scene.position = Position::rack(Game::EightBall, Options::default(), &scene.table, Seat::First, 0).unwrap();
    assert!((0..40).all(|seed| scene.plan(5, 0.001, seed).intended.elevation < 5_f64.to_radians()));
}

#[test]
fn its_break_does_not_depend_on_gaps_that_nobody_can_see() {
    let plan = |seed| {
        let mut scene = Scene::new(Game::NineBall, &[("cue", 0.0, 0.0)]);
        scene.position = Position::rack(Game::NineBall, Options::default(), &scene.table, Seat::First, seed).unwrap();
        let plan = scene.plan(5, 0.1, 0);
        assert_eq!(scene.follow(&plan).0.foul, None);
        (plan.place, plan.intended, plan.chance)
    };
    assert_eq!(plan(1), plan(2));
}

#[test]
fn after_a_push_out_it_takes_an_easy_table_and_hands_back_a_hopeless_one() {
    let choice = |cue_y: f64| {
        let mut scene = Scene::new(Game::NineBall, &[("cue", 0.0, 0.0)]);
        scene.position = Position::rack(Game::NineBall, Options::default(), &scene.table, Seat::First, 0).unwrap();
        let (_, broken) = scene.follow(&scene.plan(5, 0.1, 0));
        let left = Scene::new(Game::NineBall, &[("cue", 0.0, cue_y), ("1", 0.0, 0.5), ("9", 0.0, 0.0)]);
        let push = Shot { events: &[], after: *left.position.layout(), paths: &broken };
        scene.position.judge(&scene.table, Call::PushOut, push);
        scene.decide(5, 0.1, 0)
    };
    assert_eq!([0.2, -0.07].map(choice), [Choice::Accept, Choice::HandBack].map(Decision::Choose));
}

#[test]
fn the_stated_chance_is_what_happens_under_the_tournaments_noise() {
    let scene = Scene::new(Game::EightBall, &[("cue", -1.0, -0.3), ("8", 0.3, 0.0)]);
    let (plan, mut random) = (advice(&scene), Pcg64Mcg::seed_from_u64(1));
    let scored = |_: &u32| {
        scene.clone().play(plan.call, &Noise::TOURNAMENT.play(&scene.table, &plan.intended, &mut random)).0.scored()
    };
    let seen = (0..1000).filter(scored).count() as f64 / 1000.0;
    assert!(matches!(plan.call, Call::Pot { .. }) && (0.2..0.9).contains(&seen), "{seen}");
    assert!((plan.chance - seen).abs() < 0.07, "{} against {seen}", plan.chance);
}
