//! Five-pins: what falls, and to what.

use ferrule_physics::{Pin, PinMode};

use super::*;

/// A ball meets a pin's head this far from its axis: √((30.75 + 3)² − (30.75 − 22)²) mm.
const REACH: f64 = 0.032596;

fn rolled(from: [f64; 2], velocity: [f64; 2], mode: PinMode, until: f64) -> Simulation {
    let mut shot = set_out("five-pins", &layout(&[from]), Physics::Real);
    shot.set_pin_mode(mode);
    roll(&mut shot, velocity);
    shot.advance_to(until);
    shot
}

fn falls(shot: &Simulation) -> Vec<(Pin, Ball, Option<Pin>)> {
    let fall =
        |event: &Event| if let EventKind::Pin { pin, ball, via } = event.kind { Some((pin, ball, via)) } else { None };
    shot.events().iter().filter_map(fall).collect()
}

#[test]
fn a_ball_through_the_middle_fells_the_row_at_any_speed() {
    for speed in [0.25, 1.0, 5.0, 15.0, 100.0] {
        for mode in [PinMode::Bodies, PinMode::Touches] {
            let shot = rolled([-0.2, 0.002], [speed, 0.0], mode, 0.5 / speed + 0.5);
            let down: Vec<Pin> = shot.pins_down().collect();
            assert!([Pin::Head, Pin::Red, Pin::Foot].iter().all(|pin| down.contains(pin)), "{down:?} at {speed} m/s");
            assert_eq!(falls(&shot)[0], (Pin::Head, CUE, None));
            assert_eq!(falls(&shot).len(), down.len());
        }
    }
}

#[test]
fn a_fast_ball_that_clips_a_pin_fells_it_and_one_that_just_misses_does_not() {
    for speed in [1.0, 4.0, 15.0] {
        let down = |clearance| rolled([-0.3, 0.066 + REACH + clearance], [speed, 0.0], PinMode::Bodies, 2.0 / speed);
        assert!(falls(&down(-0.002)).contains(&(Pin::Left, CUE, None)), "at {speed} m/s");
        assert_eq!(falls(&down(0.0002)), [], "at {speed} m/s");
    }
}

#[test]
fn a_pin_fells_another_that_the_ball_never_reaches() {
    // The ball passes wide of the left pin, which flies off along the line between their centres.
    let mut by_pins = 0;
    for step in 0..20 {
        let overlap = 0.004 + 0.0005 * f64::from(step);
        let (across, along) = (1.0 - overlap / REACH, (1.0 - (1.0 - overlap / REACH).powi(2)).sqrt());
        let (way, contact) = (Spot::new(across, -along), Spot::new(0.0, 0.066 + REACH));
        let shot = rolled((contact - way * 0.2).into(), (way * 1.2).into(), PinMode::Bodies, 1.0);
        by_pins += usize::from(falls(&shot).contains(&(Pin::Red, CUE, Some(Pin::Left))));
    }
    assert!(by_pins >= 3, "{by_pins} of 20");
}

#[test]
fn a_pin_that_is_only_nudged_stays_up() {
    let shot = rolled([-0.066 - REACH - 0.001, 0.0], [0.012, 0.0], PinMode::Bodies, 5.0);
    let kinds: Vec<_> = contacts(&shot).iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [EventKind::PinTouch { pin: Pin::Head, ball: CUE }]);
    assert!(shot.is_still() && (shot.pin_pose(Pin::Head).unwrap().rotation * Vector::z()).z > 0.98);
}

#[test]
fn fallen_pins_come_to_rest_on_the_cloth_and_the_rest_stay_on_their_spots() {
    let mut shot = rolled([-0.3, 0.09], [0.35, 0.0], PinMode::Bodies, 0.0);
    shot.finish();
    assert_eq!(shot.pins_down().collect::<Vec<_>>(), [Pin::Left]);
    let fallen = shot.pin_pose(Pin::Left).unwrap();
    assert!((fallen.rotation * Vector::z()).z < 0.5 && (0.002..0.006).contains(&fallen.translation.z), "{fallen}");
    assert_near(
        (shot.pin_pose(Pin::Right).unwrap().translation.vector - Vector::new(0.0, -0.066, 0.0)).norm(),
        0.0,
        1e-4,
    );
}

#[test]
fn a_pin_whose_spot_is_covered_stays_off() {
    let shot = rolled([0.08, 0.0], [0.3, 0.0], PinMode::Bodies, 1.0);
    assert!(shot.pin_pose(Pin::Foot).is_none() && shot.pin_pose(Pin::Red).is_some());
    assert_eq!(contacts(&shot), []);
}

#[test]
fn a_ball_can_jump_the_pins() {
    let mut shot = set_out("five-pins", &layout(&[[-0.3, 0.0]]), Physics::Real);
    shot.launch(CUE, Vector::new(2.0, 0.0, 1.5), Vector::zeros());
    shot.advance_to(0.5);
    assert_eq!(contacts(&shot), []);
}
