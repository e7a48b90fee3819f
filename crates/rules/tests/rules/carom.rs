use ferrule_physics::{Ball, Layout, Spot};
use ferrule_rules::{Choice, Foul, Game, Options, Outcome, Ruling, Sequel, Verdict};

use crate::script::*;

fn layout([cue, yellow, red]: [[f64; 2]; 3]) -> Layout {
    [(Ball::CUE, cue), (Ball::YELLOW, yellow), (Ball::RED, red)]
        .into_iter()
        .map(|(ball, at)| (ball, Spot::from(at)))
        .collect()
}

const APART: [[f64; 2]; 3] = [[-0.5, 0.3], [0.2, -0.3], [0.9, 0.4]];
const CORNERED: [[f64; 2]; 3] = [[0.0, 0.0], [1.2, 0.6], [1.3, 0.55]];

fn three_cushion() -> Rack {
    Rack::with(Game::ThreeCushion, Options::default(), layout(APART))
}

fn straight_rail(balls: [[f64; 2]; 3]) -> Rack {
    Rack::with(Game::StraightRail, Options::default(), layout(balls))
}

/// R is the red, Y the yellow, W the white and c a cushion, always the same one.
fn told(path: &str) -> String {
    let step = |letter| match letter {
        'R' => "hit red",
        'Y' => "hit yellow",
        'W' => "hit cue",
        _ => "rail",
    };
    path.chars().map(step).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_point(ruling: Ruling) {
    assert_eq!((ruling.points, ruling.sequel), ([1, 0], GOES_ON));
}

#[track_caller]
fn assert_no_point(ruling: Ruling, foul: Option<Foul>) {
    assert_eq!((ruling.points, ruling.foul, ruling.sequel), ([0, 0], foul, PASS));
}

#[track_caller]
fn assert_opening(rack: &Rack, shooter: &str, other: &str) {
    rack.assert_at("red", 0.71, 0.0);
    rack.assert_at(other, -0.71, 0.0);
    rack.assert_at(shooter, -0.71, -0.1825);
    assert!(rack.position.is_opening() && rack.position.cue_ball() == ball(shooter));
}

#[test]
fn three_cushions_anywhere_before_the_second_ball_score() {
    for path in ["RcccY", "cccRY", "cYccR"] {
        assert_point(three_cushion().play(&told(path)));
    }
}

#[test]
fn one_ball_alone_is_a_miss() {
    assert_no_point(three_cushion().play(&told("Rccc")), None);
}

#[test]
fn only_the_first_meeting_with_the_second_ball_counts() {
    let ruling = three_cushion().play(&told("RccYcY"));
    assert_no_point(ruling, None);
    assert_eq!(ruling.verdict, Verdict::FewCushions(2));
}

#[test]
fn the_same_ball_twice_is_a_miss() {
    assert_no_point(three_cushion().play(&told("RcccR")), None);
}

#[test]
fn one_cushion_may_count_three_times_unless_the_ball_hugs_it() {
    assert_point(three_cushion().play(&told("RcRccY")));
    assert_no_point(three_cushion().play(&format!("hit red, cue to 1.389 0, {}", told("cccY"))), None);
}

#[test]
fn another_balls_cushions_do_not_count() {
    let script = "hit red, red rails, red rails left, red rails head, rail, rail, hit yellow";
    assert_no_point(three_cushion().play(script), None);
}

#[test]
fn a_ball_off_cancels_the_point_and_is_spotted() {
    let mut rack = three_cushion();
    assert_no_point(rack.play(&(told("RcccY") + ", red off")), Some(Foul::Off(Ball::RED)));
    rack.assert_at("red", 0.71, 0.0);
    rack.assert_at("yellow", 0.2, -0.3);
}

#[test]
fn the_offenders_ball_goes_to_the_centre_and_the_next_players_to_the_head_spot() {
    let mut rack = three_cushion();
    assert_no_point(rack.play("cue off, yellow off"), Some(Foul::Off(Ball::CUE)));
    rack.assert_at("cue", 0.0, 0.0);
    rack.assert_at("yellow", -0.71, 0.0);
}

#[test]
fn a_ball_whose_spot_is_taken_gets_the_takers() {
    let mut rack = three_cushion();
    rack.play("red off, yellow to 0.71 0");
    rack.assert_at("red", -0.71, 0.0);
}

#[test]
fn the_opening_shot_must_go_straight_to_the_red() {
    let opening = Rack::new(Game::ThreeCushion, Options::default());
    for path in ["YcccR", "cRccY"] {
        assert_no_point(opening.clone().play(&told(path)), Some(Foul::WrongOpening));
    }
    assert_point(opening.clone().play(&told("RcccY")));
}

#[test]
fn the_opening_may_be_played_from_either_side() {
    let mut rack = Rack::new(Game::ThreeCushion, Options::default());
    assert_opening(&rack, "cue", "yellow");
    rack.choose(Choice::OtherSide);
    rack.assert_at("cue", -0.71, 0.1825);
}

#[test]
fn playing_into_a_frozen_cushion_or_ball_is_a_foul() {
    for (cue, path) in [([1.42 - 0.03075, 0.0], "cRccY"), ([0.9 - 0.0615, 0.4], "RcccY")] {
        let mut rack = Rack::with(Game::ThreeCushion, Options::default(), layout([cue, APART[1], APART[2]]));
        assert_no_point(rack.play(&told(path)), Some(Foul::IntoFrozen));
    }
}

#[test]
fn frozen_balls_are_spotted_on_request() {
    let mut rack = three_cushion();
    assert_point(rack.play(&(told("RcccY") + ", cue to 0.2615 -0.3")));
    assert!(!rack.position.must_choose());
    rack.choose(Choice::SpotTouching);
    rack.assert_at("cue", -0.71, 0.0);
    rack.assert_at("yellow", 0.0, 0.0);
    rack.assert_at("red", 0.9, 0.4);
}

#[test]
fn the_second_player_strikes_the_yellow() {
    let mut rack = Rack::new(Game::ThreeCushion, Options::default());
    assert_no_point(rack.play(&told("Rcc")), None);
    assert_eq!(rack.position.strikable().iter().collect::<Vec<_>>(), [Ball::YELLOW]);
}

#[test]
fn with_equal_innings_the_second_player_may_draw_level() {
    let options = Options { race_to: Some(1), equal_innings: true, ..Options::default() };
    let mut rack = Rack::new(Game::ThreeCushion, options);
    assert_eq!(rack.play(&told("RcccY")).sequel, PASS);
    assert_opening(&rack, "yellow", "cue");
    assert_eq!(rack.clone().play(&told("RcccW")).sequel, Sequel::Over(Outcome::Drawn));
    assert_eq!(rack.play(&told("Rc")).sequel, A_WINS);
    let unequal = Options { equal_innings: false, ..options };
    assert_eq!(Rack::new(Game::ThreeCushion, unequal).play(&told("RcccY")).sequel, A_WINS);
}

#[test]
fn in_straight_rail_both_balls_score_with_no_cushion() {
    assert_point(straight_rail(APART).play(&told("YR")));
}

#[test]
fn one_object_ball_hitting_the_other_is_no_carom() {
    assert_no_point(straight_rail(APART).play("hit red, red hits yellow"), None);
}

#[test]
fn in_straight_rail_a_frozen_ball_brings_back_the_opening() {
    let mut rack = straight_rail(APART);
    assert_point(rack.play("hit yellow, hit red, cue to 0.8385 0.4"));
    assert_opening(&rack, "cue", "yellow");
}

#[test]
fn in_straight_rail_a_ball_off_gives_the_opponent_the_opening() {
    let mut rack = straight_rail(APART);
    assert_no_point(rack.play("hit red, hit yellow, yellow off"), Some(Foul::Off(Ball::YELLOW)));
    assert_opening(&rack, "yellow", "cue");
}

#[test]
fn a_second_point_inside_a_corner_is_a_foul() {
    let mut rack = straight_rail(CORNERED);
    assert_point(rack.play(&told("RY")));
    assert_no_point(rack.play(&told("RY")), Some(Foul::StayedInCorner));
}

#[test]
fn a_ball_that_leaves_the_corner_and_returns_restarts_the_count() {
    let mut rack = straight_rail(CORNERED);
    assert_point(rack.play(&told("RY")));
    assert_point(rack.play("hit red, hit yellow, red to 1.05 0.53, red to 1.3 0.55"));
    assert_point(rack.play(&told("RY")));
    assert_no_point(rack.play("hit red, hit yellow, red to 1.07 0.54"), Some(Foul::StayedInCorner));
}
