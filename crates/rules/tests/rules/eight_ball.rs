use ferrule_physics::{Ball, Layout, Spot};
use ferrule_rules::{Call, Choice, Foul, Game, Group, Hand, Options, Ruling, Sequel, Verdict};

use crate::script::*;

const CASUAL: Options = Options {
    race_to: None,
    called_shots: false,
    scratch_on_eight_loses: false,
    three_ball_break: false,
    equal_innings: false,
};
const WPA: Options = Options { called_shots: true, ..CASUAL };
const KITCHEN: Sequel = Sequel::InHand(B, Hand::Kitchen);
const FOUR_RAILS: &str = "hit 1, 2 rails, 3 rails, 4 rails, 5 rails";

fn open(options: Options) -> Rack {
    Rack::with(Game::EightBall, options, spread(1..=15))
}

fn on_solids(options: Options, layout: Layout) -> Rack {
    let mut rack = Rack::with(Game::EightBall, options, layout);
    rack.position = rack.position.with_group(Group::Solids);
    rack
}

fn solids() -> Rack {
    on_solids(CASUAL, spread(1..=15))
}

fn on_the_eight(script: &str) -> Ruling {
    on_solids(CASUAL, spread(8..=15)).call(calls(8), script)
}

fn broken(options: Options, script: &str) -> (Rack, Ruling) {
    let mut rack = Rack::new(Game::EightBall, options);
    let ruling = rack.play(&format!("1 to 0 0.3, 8 to 0 -0.3, {script}"));
    (rack, ruling)
}

fn from_the_kitchen() -> Rack {
    let mut rack = on_solids(CASUAL, spread([8, 9]).with(ball(2), Spot::new(-0.9, 0.3)));
    rack.position = rack.position.with_ball_in_hand(&rack.table, Hand::Kitchen);
    rack
}

#[track_caller]
fn assert_foul(ruling: Ruling, foul: Foul) {
    assert_eq!((ruling.foul, ruling.sequel), (Some(foul), IN_HAND));
}

#[test]
fn an_eight_on_the_break_is_spotted_and_the_breaker_goes_on() {
    let (rack, ruling) = broken(CASUAL, "hit 1, pot 8");
    assert_eq!(ruling.sequel, GOES_ON);
    assert!(rack.has(8) && ruling.spotted.contains(ball(8)));
}

#[test]
fn an_eight_and_a_scratch_on_the_break_give_the_kitchen() {
    let (rack, ruling) = broken(CASUAL, "hit 1, pot 8, pot cue");
    assert_eq!(ruling.sequel, KITCHEN);
    assert!(rack.has(8) && rack.has("cue"));
}

#[test]
fn the_break_never_assigns_groups() {
    for script in ["hit 1, pot 1, pot 2, pot 9", "hit 1, pot 9"] {
        let (rack, ruling) = broken(CASUAL, script);
        assert_eq!((ruling.sequel, rack.position.group(A)), (GOES_ON, None), "{script}");
    }
}

#[test]
fn three_balls_to_a_rail_twice_each_are_a_weak_break() {
    let script = "hit 1, 1 rails, 2 rails, 3 rails, 1 rails, 2 rails, 3 rails";
    let (rack, ruling) = broken(WPA, script);
    assert_eq!(ruling.sequel, Sequel::Chooses(B));
    assert_eq!(rack.choices(), [Choice::Accept, Choice::Break, Choice::HandBackBreak]);
    assert!(rack.position.must_choose() && rack.position.strikable().is_empty());
    for (choice, shooter, breaks) in
        [(Choice::Accept, B, false), (Choice::Break, B, true), (Choice::HandBackBreak, A, true)]
    {
        let mut rack = rack.clone();
        rack.choose(choice);
        assert_eq!((rack.position.shooter(), rack.position.is_opening()), (shooter, breaks), "{choice:?}");
    }
    assert_eq!(broken(CASUAL, script).1.sequel, PASS);
    assert_eq!(broken(WPA, FOUR_RAILS).1.sequel, PASS);
}

#[test]
fn wpa_rules_offer_choices_after_an_eight_or_a_foul_on_the_break() {
    for (script, chooser, choices) in [
        ("hit 1, pot 8", A, [Choice::Accept, Choice::Break]),
        ("hit 1, pot 8, pot cue", B, [Choice::TakeKitchen, Choice::Break]),
        ("hit 1, pot 2, 8 off", B, [Choice::Accept, Choice::TakeKitchen]),
    ] {
        let (rack, ruling) = broken(WPA, script);
        assert_eq!((ruling.sequel, rack.choices()), (Sequel::Chooses(chooser), &choices[..]), "{script}");
        assert!(rack.has(8), "{script}");
    }
    assert_eq!(broken(WPA, "hit 1, pot 2, pot cue").1.sequel, KITCHEN);
}

#[test]
fn on_an_open_table_a_stripe_may_pot_a_solid_and_take_the_solids() {
    let mut rack = open(CASUAL);
    assert_eq!(rack.play("hit 9, pot 2").sequel, GOES_ON);
    assert_eq!([A, B].map(|seat| rack.position.group(seat)), [Some(Group::Solids), Some(Group::Stripes)]);
}

#[test]
fn potting_one_of_each_leaves_the_table_open() {
    let mut rack = open(CASUAL);
    assert_eq!((rack.play("hit 2, pot 2, pot 9").sequel, rack.position.group(A)), (GOES_ON, None));
}

#[test]
fn a_ball_potted_with_a_scratch_stays_down_and_assigns_nothing() {
    let mut rack = open(CASUAL);
    assert_foul(rack.play("hit 2, pot 2, pot cue"), Foul::Scratch);
    assert!(!rack.has(2) && rack.position.group(A).is_none() && rack.position.down().contains(ball(2)));
}

#[test]
fn the_eight_may_not_be_hit_first_on_an_open_table() {
    assert_foul(open(CASUAL).play("hit 8, rail"), Foul::WrongBallFirst(ball(8)));
}

#[test]
fn a_group_that_is_gone_may_be_claimed_to_play_the_eight() {
    let rack = Rack::with(Game::EightBall, CASUAL, spread(8..=15));
    assert_eq!(rack.clone().call(calls(8), "hit 8, pot 8").sequel, A_WINS);
    assert_eq!(rack.clone().call(calls(8), "hit 9, pot 8").sequel, B_WINS);
}

#[test]
fn the_called_ball_decides_the_group() {
    let mut rack = open(WPA);
    assert_eq!(rack.call(calls(9), "hit 9, pot 2, pot 9").sequel, GOES_ON);
    assert_eq!(rack.position.group(A), Some(Group::Stripes));
}

#[test]
fn a_ball_in_an_uncalled_pocket_stays_down_and_ends_the_turn() {
    let mut rack = on_solids(WPA, spread(1..=15));
    let ruling = rack.call(calls(2), "hit 2, pot 2 side-left");
    assert_eq!((ruling.verdict, ruling.sequel, rack.has(2)), (Verdict::NotAsCalled, PASS, false));
}

#[test]
fn a_safety_ends_the_turn_even_if_a_ball_falls() {
    assert_eq!(on_solids(WPA, spread(1..=15)).call(Call::Safety, "hit 2, pot 2").sequel, PASS);
}

#[test]
fn potting_only_an_opponents_ball_is_legal_without_a_rail() {
    assert_eq!(solids().play("hit 2, pot 9").sequel, PASS);
}

#[test]
fn an_own_ball_keeps_the_turn_though_an_opponents_fell_first() {
    assert_eq!(solids().play("hit 2, pot 9, pot 2").sequel, GOES_ON);
}

#[test]
fn hitting_no_ball_is_a_foul() {
    assert_foul(solids().play("rail"), Foul::NoContact);
}

#[test]
fn a_rail_before_the_contact_does_not_count() {
    assert_foul(solids().play("rail, hit 2"), Foul::NoRail);
}

#[test]
fn a_split_hit_goes_to_the_shooter() {
    assert_eq!(solids().play("hit 9, and hit 2, rail").sequel, PASS);
    assert_foul(solids().play("hit 9, hit 2, rail"), Foul::WrongBallFirst(ball(9)));
}

#[test]
fn a_ball_frozen_to_a_rail_must_leave_it_and_return() {
    let rack = on_solids(CASUAL, spread([8]).with(ball(2), Spot::new(1.27 - 0.028575, 0.0)));
    assert_foul(rack.clone().play("hit 2, 2 rails, 2 to 1 0"), Foul::NoRail);
    assert_eq!(rack.clone().play("hit 2, 2 rails, 2 to 1.2 0, 2 rails").sequel, PASS);
    assert_eq!(rack.clone().play("hit 2, 2 rails jaw").sequel, PASS);
}

#[test]
fn shooting_away_from_a_frozen_ball_is_no_hit() {
    let mut rack = on_solids(CASUAL, spread([8]).with(ball(2), Spot::new(-0.8 + 0.05715, -0.2)));
    assert_foul(rack.play("rail"), Foul::NoContact);
}

#[test]
fn a_ball_off_the_table_is_a_foul_and_stays_out() {
    let mut rack = solids();
    assert_foul(rack.play("hit 2, pot 2, 9 off"), Foul::Off(ball(9)));
    assert!(!rack.has(9));
}

#[test]
fn from_the_kitchen_the_cue_ball_must_cross_the_string_first() {
    assert_foul(from_the_kitchen().play("hit 2, rail"), Foul::InsideKitchen(ball(2)));
    assert_eq!(from_the_kitchen().play("cue to 1.24 0, rail, hit 2, rail").sequel, PASS);
}

#[test]
fn with_every_legal_ball_in_the_kitchen_the_nearest_may_be_spotted() {
    let mut rack = from_the_kitchen();
    assert!(!rack.position.must_choose());
    rack.choose(Choice::SpotNearest);
    rack.assert_at(2, 0.635, 0.0);
    assert_eq!(rack.choices(), []);
}

#[test]
fn a_ball_in_hand_goes_only_where_it_may() {
    let Rack { table, mut position } = from_the_kitchen();
    let mut refusal = |ball, x, y| position.place(&table, ball, Spot::new(x, y)).err().map(|why| why.to_string());
    assert_eq!(refusal(Ball::CUE, -0.635, 0.0).unwrap(), "the ball must go behind the head string");
    assert!(refusal(Ball::CUE, -0.9, 0.26).unwrap().contains("overlap"));
    assert!(refusal(Ball::CUE, f64::NAN, 0.0).is_some());
    assert_eq!(refusal(ball(2), -1.0, 0.0).unwrap(), "the 2 is not in hand");
    assert_eq!(refusal(Ball::CUE, -0.636, 0.0), None);
}

#[test]
fn an_early_eight_loses() {
    assert_eq!(solids().play("hit 2, pot 8").sequel, B_WINS);
}

#[test]
fn the_eight_with_the_last_of_a_group_loses() {
    assert_eq!(on_solids(CASUAL, spread(7..=15)).call(calls(8), "hit 7, pot 7, pot 8").sequel, B_WINS);
}

#[test]
fn the_eight_may_not_be_hit_first_to_pot_the_last_of_a_group() {
    assert_foul(on_solids(CASUAL, spread(7..=15)).play("hit 8, pot 7"), Foul::WrongBallFirst(ball(8)));
}

#[test]
fn a_legal_miss_on_the_eight_passes_the_turn() {
    assert_eq!(on_the_eight("hit 8, rail").sequel, PASS);
}

#[test]
fn the_eight_as_called_wins_whatever_else_falls() {
    assert_eq!(on_the_eight("hit 8, pot 8, pot 9").sequel, A_WINS);
}

#[test]
fn a_scratch_on_the_eight_loses_only_by_the_house_rule() {
    assert_foul(on_the_eight("hit 8, pot cue"), Foul::Scratch);
    let house = Options { scratch_on_eight_loses: true, ..CASUAL };
    assert_eq!(on_solids(house, spread(8..=15)).call(calls(8), "hit 8, pot cue").sequel, B_WINS);
    assert_foul(on_solids(house, spread(7..=15)).play("hit 7, pot 7, pot cue"), Foul::Scratch);
}

#[test]
fn the_eight_with_a_scratch_loses() {
    assert_eq!(on_the_eight("hit 8, pot 8, pot cue").sequel, B_WINS);
}

#[test]
fn the_eight_in_the_wrong_pocket_or_off_the_table_loses() {
    assert_eq!(on_the_eight("hit 8, pot 8 side-left").sequel, B_WINS);
    assert_eq!(on_the_eight("hit 8, 8 off").sequel, B_WINS);
}

#[test]
fn rulings_and_status_name_the_players() {
    let (mut rack, names) = (open(CASUAL), ["Ann", "Bob"]);
    assert_eq!(rack.position.prompt(names), "Ann to play on an open table.");
    assert_eq!(
        rack.play("hit 2, pot 2, pot 5").words(names),
        "Ann pots the 2 and the 5 and takes the solids. Ann goes on."
    );
    assert_eq!(rack.play("hit 9, rail").words(names), "Foul: Ann hit the 9 first. Bob has ball in hand.");
    assert_eq!(rack.position.prompt(names), "Bob to play the stripes, with ball in hand anywhere on the table.");
    assert_eq!([A, B].map(|seat| rack.position.status(seat)), ["Solids, 5 left", "Stripes, 7 left"]);
    assert_eq!(rack.play("hit 9, pot 8").words(names), "Bob potted the 8 too early. Ann wins the game.");
}
