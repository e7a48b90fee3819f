//! Racking, races, calls, practice and saving.

use ferrule_physics::{Ball, BallSet, Layout, Pocket, Spot, Table};
use ferrule_rules::{Call, Choice, Game, Group, Options, Outcome, Position, Race, Sequel};

use crate::script::*;

#[test]
fn every_game_racks_on_every_table_that_suits_it_and_on_no_other() {
    let racked = |game: Game, name| Position::rack(game, Options::default(), &Table::named(name).unwrap(), A, 7);
    let tables = |game| Table::NAMES.into_iter().filter(|name| racked(game, name).is_ok()).collect::<Vec<_>>();
    assert_eq!(tables(Game::EightBall), ["pool-7ft", "pool-8ft", "pool-9ft"]);
    assert_eq!(tables(Game::NineBall), tables(Game::EightBall));
    assert_eq!(
        [Game::ThreeCushion, Game::StraightRail, Game::FivePins].map(tables),
        [["carom"], ["carom"], ["five-pins"]]
    );
    assert_eq!(tables(Game::Practice), Table::NAMES);
    assert_eq!(
        racked(Game::NineBall, "carom").unwrap_err().to_string(),
        "nine-ball cannot be played on the table `carom`; it needs one like `pool-9ft`"
    );
}

#[test]
fn an_eight_ball_rack_is_tight_and_has_a_solid_and_a_stripe_at_the_back() {
    let table = Table::named("pool-9ft").unwrap();
    let rack = |seed| *Position::rack(Game::EightBall, Options::default(), &table, A, seed).unwrap().layout();
    for layout in (0..50).map(rack) {
        let at = |x, y| layout.iter().find(|(_, spot)| (spot - Spot::new(x, y)).norm() < 5e-4).unwrap().0;
        assert_eq!(at(0.7340, 0.0), ball(8));
        let corners = BallSet::of(at(0.8330, 0.1143)).with(at(0.8330, -0.1143));
        assert_eq!((corners & Group::Solids.balls()).len(), 1);
        assert_ne!(at(0.635, 0.0), ball(8));
    }
    assert!(rack(1) == rack(1) && rack(1) != rack(2));
}

#[test]
fn a_nine_ball_rack_has_the_nine_on_the_spot_and_the_one_in_front() {
    let layout = *Rack::new(Game::NineBall, Options::default()).position.layout();
    for (number, x) in [(9, 0.635), (1, 0.5360)] {
        assert!((layout.get(ball(number)).unwrap() - Spot::new(x, 0.0)).norm() < 3e-4);
    }
}

#[test]
fn a_race_alternates_the_break_and_ends_at_its_target() {
    let mut rack = Rack::new(Game::NineBall, Options { race_to: Some(2), ..Options::default() });
    let mut race = Race::from(rack.position);
    for (breaker, score) in [(A, [1, 0]), (B, [1, 1]), (A, [2, 1])] {
        assert_eq!((race.position.shooter(), race.outcome()), (breaker, None));
        rack.position = race.position;
        rack.play("hit 1, pot 9");
        race.position = rack.position;
        assert_eq!(race.score(), score);
        race.next_rack(&rack.table);
        assert_eq!(race.score(), score);
    }
    assert_eq!(race.outcome(), Some(Outcome::Won(A)));
}

#[test]
fn a_stalemate_gives_the_same_breaker_a_new_rack() {
    let mut rack = Rack::new(Game::EightBall, Options::default());
    rack.play("hit 1, pot 2, pot cue");
    rack.position.stalemate(&rack.table);
    assert!(rack.position.is_opening() && rack.position.shooter() == A && rack.has(2));
}

#[test]
fn a_saved_race_reads_back_bit_for_bit() {
    for &game in Game::ALL {
        let mut rack = Rack::new(game, Options { called_shots: true, ..Options::default() });
        let ruling = rack.play("rail");
        let saved = (Race::from(rack.position), ruling);
        assert_eq!(serde_json::from_str::<(_, _)>(&serde_json::to_string(&saved).unwrap()).unwrap(), saved);
    }
}

#[test]
fn an_unknown_game_lists_the_known_ones() {
    assert_eq!("five-pins".parse::<Game>().unwrap(), Game::FivePins);
    let error = "snooker".parse::<Game>().unwrap_err().to_string();
    assert!(error.ends_with("eight-ball, nine-ball, five-pins, three-cushion, straight-rail, practice"), "{error}");
}

#[test]
fn in_practice_nothing_is_a_foul_and_the_cue_ball_comes_back() {
    let mut rack = Rack::with(Game::Practice, Options::default(), spread([8]));
    assert_eq!(rack.position.strikable(), rack.position.layout().balls());
    let ruling = rack.play("hit 8, pot 8, pot cue");
    assert_eq!((ruling.foul, ruling.sequel, ruling.scored(), rack.has(8)), (None, Sequel::FreePlay, false, false));
    rack.assert_at("cue", -0.635, 0.0);
    rack.choose(Choice::Rack);
    assert_eq!(rack.position.layout().balls(), BallSet::POOL);
}

#[test]
fn the_obvious_call_follows_a_pot_a_bank_and_a_combination() {
    let call = |balls: &[(u8, f64, f64)], aim_degrees: f64| {
        let layout: Layout = balls.iter().map(|&(number, x, y)| (ball(number), Spot::new(x, y))).collect();
        let options = Options { called_shots: true, ..Options::default() };
        let rack = Rack::with(Game::EightBall, options, layout.with(Ball::CUE, Spot::zeros()));
        rack.position.obvious_call(&rack.table, aim_degrees.to_radians())
    };
    let pot = |number, pocket| Call::Pot { ball: ball(number), pocket };
    assert_eq!(call(&[(1, -0.5, 0.0), (2, 0.6, 0.3)], 26.57), pot(2, Pocket::FootLeft));
    assert_eq!(call(&[(1, 0.2, 0.3)], 56.31), pot(1, Pocket::FootRight));
    assert_eq!(call(&[(1, 0.0, -0.2), (2, 0.0, -0.4)], -90.0), pot(2, Pocket::SideRight));
}

#[test]
fn the_casual_rules_ask_for_a_call_only_on_the_eight() {
    let calls = |layout| {
        let rack = Rack::with(Game::EightBall, Options::default(), layout);
        rack.position.with_group(Group::Solids).calls(&rack.table, 0.0)
    };
    assert_eq!(calls(spread(7..=9)), [Call::Nothing]);
    assert!(calls(spread(8..=9)).iter().all(|call| matches!(call, Call::Pot { .. })));
}
