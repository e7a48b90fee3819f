use ferrule_physics::{Ball, Spot};
use ferrule_rules::{Choice, Foul, Game, Hand, Options, Sequel};

use crate::script::*;

const HEAD_HALF: Sequel = Sequel::InHand(B, Hand::HeadHalf);
const FOOT_HALF: Sequel = Sequel::InHand(B, Hand::FootHalf);

fn start() -> Rack {
    Rack::new(Game::FivePins, Options::default())
}

#[track_caller]
fn check(script: &str, points: [u32; 2], sequel: Sequel) {
    let mut rack = start();
    let ruling = rack.play(script);
    assert_eq!((ruling.points, rack.position.points(), ruling.sequel), (points, points, sequel));
}

#[test]
fn a_bare_hit_scores_nothing_and_passes_the_turn() {
    check("hit yellow", [0, 0], PASS);
}

#[test]
fn white_pins_are_two_each_and_a_cushion_first_is_fine() {
    check("rail, hit yellow, yellow fells head, yellow fells left", [4, 0], PASS);
}

#[test]
fn the_red_pin_alone_is_ten() {
    check("hit yellow, yellow fells red", [10, 0], PASS);
}

#[test]
fn the_red_pin_felled_by_a_white_is_four() {
    check("hit yellow, yellow fells head, yellow fells red via head", [6, 0], PASS);
}

#[test]
fn all_five_pins_and_the_red_ball_are_sixteen() {
    let pins = ["head", "red", "foot", "left", "right"].map(|pin| format!("yellow fells {pin}")).join(", ");
    check(&format!("hit yellow, hit red, {pins}"), [16, 0], PASS);
}

#[test]
fn only_the_first_touch_on_the_red_ball_counts() {
    check("hit yellow, yellow hits red, hit red", [3, 0], PASS);
}

#[test]
fn pins_felled_by_the_red_ball_count() {
    check("hit yellow, yellow hits red, red fells foot", [5, 0], PASS);
}

#[test]
fn a_pin_felled_by_the_shooters_ball_gives_the_whole_shot_away() {
    check("hit yellow, hit red, yellow fells head, cue fells foot", [0, 8], PASS);
}

#[test]
fn a_pin_that_only_slides_is_not_down() {
    check("hit yellow, yellow touches head, cue touches foot", [0, 0], PASS);
}

#[test]
fn a_miss_gives_two_and_ball_in_hand() {
    check("rail", [0, 2], FOOT_HALF);
}

#[test]
fn a_pin_before_the_opponents_ball_is_a_foul() {
    check("cue fells head, hit yellow", [0, 4], FOOT_HALF);
    assert_eq!(start().play("cue touches head, hit yellow").foul, Some(Foul::PinFirst));
}

#[test]
fn the_red_ball_first_gives_four_and_the_pins() {
    check("hit red, hit yellow, red fells head", [0, 6], FOOT_HALF);
}

#[test]
fn a_ball_off_gives_two_and_the_pins() {
    check("hit yellow, yellow fells head, yellow off", [0, 4], FOOT_HALF);
}

#[test]
fn balls_that_left_the_table_go_back_to_their_spots() {
    let mut rack = start();
    assert_eq!(rack.play("hit yellow, yellow to 0.71 0, red off, cue off").sequel, FOOT_HALF);
    rack.assert_at("red", -0.71, 0.0);
    rack.assert_at("cue", -1.32, 0.0);
}

#[test]
fn a_ball_on_the_centre_line_gives_the_head_half() {
    let mut rack = start();
    assert_eq!(rack.play("cue to -0.01 0.4").sequel, HEAD_HALF);
    let mut fits = |x| rack.position.place(&rack.table, Ball::YELLOW, Spot::new(x, -0.4)).is_ok();
    assert!(fits(-0.04) && !fits(-0.02), "the whole ball must be inside");
}

#[test]
fn the_offenders_ball_may_be_put_on_the_end_spot() {
    let mut rack = start();
    rack.play("rail");
    rack.choose(Choice::SpotOpponent);
    rack.assert_at("cue", 1.32, 0.0);
    assert_eq!((rack.position.in_hand(), rack.choices()), (Some(Hand::HeadHalf), &[][..]));
}

#[test]
fn points_given_away_win_the_game() {
    let mut rack = start();
    for _ in 0..29 {
        rack.play("rail");
        rack.play("hit cue");
    }
    assert_eq!(rack.position.points(), [0, 58]);
    assert_eq!(rack.play("rail").sequel, B_WINS);
}
