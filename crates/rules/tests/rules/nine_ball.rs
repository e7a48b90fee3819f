use ferrule_physics::Spot;
use ferrule_rules::{Call, Choice, Foul, Game, Options, Sequel};

use crate::script::*;

fn racked() -> Rack {
    Rack::new(Game::NineBall, Options::default())
}

fn mid_rack() -> Rack {
    Rack::with(Game::NineBall, Options::default(), spread(1..=9))
}

fn after_the_break() -> Rack {
    let mut rack = racked();
    rack.play("hit 1, pot 5");
    rack
}

fn on_two_fouls() -> Rack {
    let mut rack = mid_rack();
    for _ in 0..2 {
        rack.play("rail");
        rack.play("hit 1, rail");
    }
    rack
}

#[test]
fn the_nine_on_the_break_wins() {
    assert_eq!(racked().play("hit 1, pot 9").sequel, A_WINS);
}

#[test]
fn a_break_that_hits_another_ball_first_is_a_foul_with_no_push_out() {
    let mut rack = racked();
    assert_eq!(rack.play("hit 2, pot 5").sequel, IN_HAND);
    assert_eq!(rack.position.other_calls(), [Call::Nothing]);
    assert_eq!(rack.call(Call::PushOut, "").foul, Some(Foul::NoContact));
}

#[test]
fn the_cue_ball_is_not_one_of_the_four_to_a_rail() {
    let three = "hit 1, 1 rails, 2 rails, 3 rails, rail";
    let ruling = racked().play(three);
    assert_eq!((ruling.foul, ruling.sequel), (Some(Foul::WeakBreak), IN_HAND));
    assert_eq!(racked().play(&format!("{three}, 4 rails")).sequel, PASS);
}

#[test]
fn the_nine_off_the_lowest_ball_wins() {
    assert_eq!(mid_rack().play("hit 1, pot 9").sequel, A_WINS);
}

#[test]
fn any_ball_off_the_lowest_keeps_the_turn() {
    assert_eq!(mid_rack().play("hit 1, pot 7").sequel, GOES_ON);
}

#[test]
fn the_lowest_ball_potted_off_another_is_a_foul_and_stays_down() {
    let mut rack = mid_rack();
    assert_eq!((rack.play("hit 2, pot 1").sequel, rack.has(1)), (IN_HAND, false));
}

#[test]
fn the_nine_with_a_scratch_is_spotted() {
    let mut rack = mid_rack();
    assert_eq!(rack.play("hit 1, pot 9, pot cue").sequel, IN_HAND);
    rack.assert_at(9, 0.635, 0.0);
}

#[test]
fn of_balls_off_the_table_only_the_nine_is_spotted() {
    let mut rack = mid_rack();
    assert_eq!((rack.play("hit 1, 5 off, 9 off").sequel, rack.has(5), rack.has(9)), (IN_HAND, false, true));
}

#[test]
fn a_spotted_ball_touches_the_ball_in_its_way_but_not_the_cue_ball() {
    let mut rack = mid_rack();
    rack.play("hit 1, 5 to 0.635 0.03, 9 off");
    rack.assert_at(9, 0.6836, 0.0);
    rack.play("hit 1, 9 off, 5 to 0 0, cue to 0.635 0");
    rack.assert_at(9, 0.635 + 0.05715 + 0.001, 0.0);
}

#[test]
fn with_the_string_full_behind_it_a_ball_is_spotted_in_front_of_the_spot() {
    let line = (1..=7).map(|number| (ball(number), Spot::new(0.535 + 0.1 * f64::from(number), 0.0)));
    let layout = spread([9]).iter().chain(line).collect();
    let mut rack = Rack::with(Game::NineBall, Options::default(), layout);
    rack.play("hit 1, 9 off");
    rack.assert_at(9, 0.635 - 0.05715, 0.0);
}

#[test]
fn after_a_push_out_the_opponent_picks_who_shoots() {
    let mut rack = after_the_break();
    let ruling = rack.call(Call::PushOut, "");
    assert_eq!((ruling.foul, ruling.sequel), (None, Sequel::Chooses(B)));
    assert_eq!(rack.choices(), [Choice::Accept, Choice::HandBack]);
    rack.choose(Choice::HandBack);
    assert_eq!((rack.position.shooter(), rack.position.other_calls()), (A, &[Call::Nothing][..]));
}

#[test]
fn the_nine_on_a_push_out_is_spotted() {
    let mut rack = after_the_break();
    assert_eq!((rack.call(Call::PushOut, "pot 9").sequel, rack.has(9)), (Sequel::Chooses(B), true));
}

#[test]
fn a_scratch_on_a_push_out_is_a_foul() {
    assert_eq!(after_the_break().call(Call::PushOut, "pot cue").sequel, IN_HAND);
}

#[test]
fn a_third_foul_in_a_row_loses_after_a_warning() {
    let mut rack = on_two_fouls();
    assert_eq!(rack.position.status(A), "On two fouls: one more loses");
    assert_eq!(rack.play("").sequel, B_WINS);
}

#[test]
fn a_legal_shot_clears_the_fouls() {
    let mut rack = on_two_fouls();
    assert_eq!((rack.play("hit 1, rail").sequel, &*rack.position.status(A)), (PASS, "No fouls"));
}

#[test]
fn by_the_three_ball_rule_a_soft_break_may_be_handed_back() {
    let racked = Rack::new(Game::NineBall, Options { three_ball_break: true, ..Options::default() });
    assert_eq!(racked.clone().play("hit 1, pot 5, 2 to -0.7 0.3, 2 to 0 0.3, 3 to -1 0.3").sequel, GOES_ON);
    let mut rack = racked;
    assert_eq!((rack.play("hit 1, pot 9, 2 to -0.7 0.3").sequel, rack.has(9)), (Sequel::Chooses(B), true));
    for (choice, may_push_out) in [(Choice::Accept, false), (Choice::HandBack, true)] {
        let mut rack = rack.clone();
        rack.choose(choice);
        assert_eq!(rack.position.other_calls().contains(&Call::PushOut), may_push_out, "{choice:?}");
    }
}
