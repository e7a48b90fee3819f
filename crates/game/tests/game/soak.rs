//! Random keys, clicks, motion and device faults. `FERRULE_SOAK_MINUTES` makes each run longer.

use std::time::Duration;

use ferrule_game::{Action, Activity, Command, Edit};
use ferrule_haptics::{Request, Sample, Tracking};
use ferrule_physics::{Ball, Physics};
use ferrule_rules::Game;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use strum::IntoEnumIterator;

use crate::rig::{Rig, contest};

fn seconds() -> u64 {
    60 * std::env::var("FERRULE_SOAK_MINUTES").map_or(2, |minutes| minutes.parse().unwrap())
}

#[test]
fn a_stylus_goes_on_playing_after_any_run_of_faults_and_keys() {
    let faults: [fn(&mut Sample); 6] = [
        |_| (),
        |sample| sample.position.x = f64::NAN,
        |sample| sample.position.z -= 0.05,
        |sample| sample.time = Duration::ZERO,
        |sample| sample.tracking = Tracking::Lost,
        |sample| sample.tracking = Tracking::Docked,
    ];
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut rig = Rig::with_simulated_hand(contest(Game::NineBall, None, None, 1));
    while rig.now().as_secs() < 4 * seconds() {
        for _ in 0..40 {
            rig.fault = *faults.choose(&mut random).unwrap();
            fidget(&mut rig, &mut random);
        }
        rig.fault = faults[0];
        resume(&mut rig);
        let strokes = rig.session.snapshot().strokes;
        rig.run_until(60, |session| session.snapshot().strokes > strokes);
        rig.run(random.random_range(0..8000));
    }
}

#[test]
fn no_input_brings_a_panic_an_illegal_table_or_a_game_that_cannot_go_on() {
    for (seed, &game) in Game::ALL.iter().enumerate() {
        let mut random = Pcg64Mcg::seed_from_u64(seed as u64);
        let mut rig = Rig::with_mouse(contest(game, [None, Some(1)][seed % 2], None, seed as u64));
        while rig.now().as_secs() < seconds() {
            for _ in 0..200 {
                fidget(&mut rig, &mut random);
                assert_eq!(rig.session.table().check(&rig.layout()), Ok(()), "{game}");
            }
            can_play_a_shot(&mut rig);
        }
    }
}

fn fidget(rig: &mut Rig, random: &mut Pcg64Mcg) {
    let mut spread = |reach: f64| random.random_range(-reach..reach);
    let (x, y) = (spread(1.6), spread(0.9));
    match random.random_range(0..20) {
        0..3 => rig.slide(300.0 * x, 600.0 * y, 80),
        3..6 => rig.point(x, y),
        6 => rig.session.set_focus(random.random_bool(0.9)),
        7 => rig.session.command(Command::Practice(Edit::Toggle(Ball::numbered(random.random_range(1..=15))))),
        8 => rig
            .session
            .command(Command::Practice(Edit::Physics(*[Physics::Real, Physics::Ideal].choose(random).unwrap()))),
        9..12 => rig.key("MouseLeft", random.random()),
        _ => {
            // A hint is a long search, and has a test of its own.
            let actions: Vec<_> = Action::iter().filter(|&action| action != Action::Hint).collect();
            let key = rig.session.keys.keys(*actions.choose(random).unwrap()).choose(random).unwrap().clone();
            rig.session.key(&key, random.random(), false, rig.now());
        }
    }
    rig.run(random.random_range(0..200));
}

/// Only by what the screen would prompt: let go, go on, leave the replay, stop the balls.
fn resume(rig: &mut Rig) {
    rig.session.set_focus(false);
    rig.session.set_focus(true);
    if rig.session.is_paused() {
        rig.tap("P");
    }
    for command in [Command::Replay(None), Command::TimeScale(1.0), Command::Practice(Edit::Physics(Physics::Real))] {
        rig.session.command(command);
    }
    rig.run(100);
}

fn can_play_a_shot(rig: &mut Rig) {
    resume(rig);
    loop {
        rig.run_until(600, |session| matches!(session.snapshot().activity, Activity::Waiting | Activity::Over));
        let (contest, position) = (rig.session.contest().clone(), *rig.session.position());
        if contest.is_over() {
            rig.session.start(contest.rematch().unwrap(), None);
        } else if position.strikable().is_empty() {
            rig.session.command(Command::Choose(position.choices(contest.table())[0]));
        } else {
            break;
        }
        rig.run(100);
    }
    rig.tap("A");
    rig.run(500);
    let strokes = rig.session.snapshot().strokes;
    rig.session.request(Request::Strike(1.0));
    rig.run(100);
    assert_eq!(rig.session.snapshot().strokes, strokes + 1, "{:?}: {:?}", rig.session.message(), rig.session.cue());
}
