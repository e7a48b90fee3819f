//! Whole games.

use std::sync::atomic::AtomicBool;

use ferrule_ai::{Decision, Duel, Player};
use ferrule_physics::{Table, cue};
use ferrule_rules::{Game, Options, Outcome, Position, Seat};

use crate::{Scene, level};

const EVERY_HOUSE_RULE: Options = Options {
    race_to: Some(3),
    called_shots: true,
    scratch_on_eight_loses: true,
    three_ball_break: true,
    equal_innings: true,
};

fn contested() -> impl Iterator<Item = Game> {
    Game::ALL.iter().copied().filter(|game| game.about().length.is_some())
}

#[test]
fn every_level_finishes_every_game_under_every_house_rule() {
    for game in contested() {
        let tables = Table::NAMES.map(|name| Table::named(name).unwrap());
        for table in tables.iter().filter(|table| game.suits(table)) {
            for number in 1..=5 {
                let position = Position::rack(game, EVERY_HOUSE_RULE, table, Seat::First, number.into()).unwrap();
                let players = [1, 2].map(|seed| Player::new(level(number), 0.01, seed));
                let duel = Duel::play(table, position, players);
                assert!(duel.is_ok(), "{game} on {} at level {number}: {duel:?}", table.name());
            }
        }
    }
}

#[test]
fn the_best_level_beats_the_second_in_every_game() {
    for game in contested() {
        let duels = (0..4).map(|number| Duel::between(game, [level(5), level(2)], 0.02, 0, number).unwrap());
        assert!(duels.filter(|duel| duel.outcome == Outcome::Won(Seat::First)).count() >= 3, "{game}");
    }
}

#[test]
fn a_seed_gives_the_same_decision_on_any_number_of_threads() {
    let scene = Scene::new(Game::NineBall, &[("cue", -0.5, 0.1), ("1", 0.6, 0.3), ("2", -0.8, -0.4), ("9", 0.9, -0.2)]);
    let decide = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| scene.decide(5, 0.5, seed))
    };
    assert_eq!(decide(1, 7), decide(3, 7));
    assert_ne!(decide(1, 7), decide(1, 8));
}

#[test]
fn a_cancelled_search_gives_nothing() {
    let scene = Scene::new(Game::NineBall, &[("cue", -0.5, 0.1), ("9", 0.9, -0.2)]);
    assert_eq!(Player::new(level(5), 100.0, 0).decide(&scene.table, &scene.position, &AtomicBool::new(true)), None);
}

#[test]
fn in_practice_it_plays_on_every_table_and_its_cue_clears_the_rails_and_balls() {
    for name in Table::NAMES {
        let table = Table::named(name).unwrap();
        let position = Position::rack(Game::Practice, Options::default(), &table, Seat::First, 0).unwrap();
        let (mut scene, mut scored) = (Scene { table, position }, 0);
        for seed in 0..30 {
            match scene.decide(5, 0.02, seed) {
                Decision::Choose(choice) => scene.position.choose(&scene.table, choice).unwrap(),
                Decision::Shoot(plan) => {
                    for stroke in [plan.intended, plan.executed] {
                        assert_eq!(
                            cue::least_elevation(&scene.table, scene.position.layout(), &stroke),
                            stroke.elevation
                        );
                    }
                    assert_ne!(plan.intended, plan.executed, "even the best level errs");
                    scored += u32::from(scene.play(plan.call, &plan.executed).0.scored());
                }
            }
        }
        assert!(scored >= 18, "{scored} of 30 on {name}");
    }
}
