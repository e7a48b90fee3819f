//! From the simulated hand, through the proxy and the solver, to the referee.

use ferrule_game::{Activity, Match};
use ferrule_physics::Simulation;
use ferrule_rules::Game;

use crate::rig::{Rig, contest};

fn played(contest: Match) -> Match {
    let mut rig = Rig::with_simulated_hand(contest);
    rig.run_until(3600, |session| session.contest().is_over());
    Match::clone(rig.session.contest())
}

#[test]
fn eight_ball_plays_to_its_end_with_the_same_result_each_time() {
    for (opponent, seed) in [(None, 1), (Some(3), 2)] {
        let [first, second] = [(); 2].map(|()| played(contest(Game::EightBall, opponent, None, seed)));
        assert_eq!(first.turns, second.turns);
        assert!(first.turns.iter().filter(|turn| turn.ruling.scored()).count() >= 4, "the hand pots balls");
    }
}

#[test]
fn every_other_game_plays_to_its_end() {
    for (game, race_to) in [(Game::NineBall, 2), (Game::FivePins, 15), (Game::ThreeCushion, 1), (Game::StraightRail, 4)]
    {
        let contest = played(contest(game, Some(2), Some(race_to), 3));
        assert!(contest.race.score().into_iter().max() >= Some(race_to), "{game}");
    }
}

#[test]
fn the_loop_at_100_hz_gives_the_same_bits_as_one_run_to_the_end() {
    for (game, race_to) in [(Game::EightBall, 1), (Game::FivePins, 15)] {
        let contest = played(contest(game, None, Some(race_to), 4));
        let mut simulation = Simulation::new(contest.table().clone());
        for turn in &contest.turns {
            simulation.play(turn.before.position.layout(), &turn.attempt.stroke);
            assert_eq!(simulation.layout(), turn.after);
        }
    }
}

#[test]
fn the_hand_strikes_within_five_seconds_of_the_balls_stopping() {
    let mut rig = Rig::with_simulated_hand(contest(Game::NineBall, None, Some(5), 5));
    for _ in 0..12 {
        rig.run_until(60, |session| session.snapshot().activity != Activity::Rolling);
        rig.run_until(if rig.session.position().outcome().is_some() { 9 } else { 4 }, |session| {
            session.snapshot().activity == Activity::Rolling
        });
    }
}

#[test]
fn a_stalled_window_holds_up_neither_the_shot_nor_the_computers_reply() {
    let mut rig = Rig::with_mouse(contest(Game::FivePins, Some(1), None, 6));
    rig.tap("A");
    rig.tap("Enter");
    rig.window_is_stalled = true;
    rig.run(90_000);
    let saved = rig.store().saved_matches().next().unwrap().unwrap();
    assert_eq!(saved.contest.turns.len(), 2);
}
