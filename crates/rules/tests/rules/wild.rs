//! Whatever is played, called or chosen, the referee leaves a position that can be played on.

use ferrule_physics::{PinMode, Simulation, Stroke, Table};
use ferrule_rules::{Game, Options, Race, Seat};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[test]
fn wild_strokes_never_leave_a_game_stuck() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (&game, name) in Game::ALL.iter().flat_map(|game| Table::NAMES.map(|name| (game, name))) {
        let table = Table::named(name).unwrap();
        let mut simulation = Simulation::new(table.clone());
        simulation.set_pin_mode(PinMode::Touches);
        for seed in (0..8).filter(|_| game.suits(&table)) {
            let mut options = Options::default();
            game.about().house_rules.iter().for_each(|&rule| *options.switch(rule) = random.random());
            let mut race =
                Race::new(game, Options { race_to: Some(5), ..options }, &table, Seat::BOTH[seed as usize % 2], seed)
                    .unwrap();
            for _ in 0..150 {
                race.next_rack(&table);
                if race.outcome().is_none() {
                    take_a_turn(&mut race, &table, &mut simulation, &mut random);
                }
            }
        }
    }
}

fn take_a_turn(race: &mut Race, table: &Table, simulation: &mut Simulation, random: &mut Pcg64Mcg) {
    let position = &mut race.position;
    assert_eq!(table.check(position.layout()), Ok(()), "{position:?}");
    assert!(position.layout().balls().contains(position.cue_ball()), "{position:?}");
    if let Some(hand) = position.in_hand() {
        assert!(hand.area(table).contains(position.layout().get(position.cue_ball()).unwrap()), "{position:?}");
    }
    let choice = position.choices(table).choose(random);
    if position.must_choose() || choice.is_some() && random.random() {
        return position.choose(table, *choice.unwrap()).unwrap();
    }
    let stroke = Stroke {
        ball: position.strikable().iter().choose(random).unwrap(),
        speed: random.random_range(0.0..8.0),
        aim: random.random_range(-3.2..3.2),
        elevation: random.random::<f64>().powi(4),
        side: random.random_range(-0.45..0.45),
        height: random.random_range(-0.45..0.45),
    };
    let call = *position.calls(table, stroke.aim).choose(random).unwrap();
    simulation.play(position.layout(), &stroke);
    let words = position.judge(table, call, &*simulation).words(["Ann", "Bob"]);
    assert!(words.ends_with('.') && !words.contains("  ") && !words.contains(" ."), "{words}");
    assert!(position.outcome().is_some() || position.is_free() || !position.targets().is_empty(), "{position:?}");
}
