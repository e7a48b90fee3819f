//! Results known from theory, and from Alciatore's technical proofs, with pool constants.

use std::sync::Arc;

use ferrule_physics::spec::TableSpec;
use ferrule_physics::{Motion, Phase, Stroke};

use super::*;

/// A pool table so big that nothing reaches a cushion, with `change` made to it.
pub fn open_table(spots: &[[f64; 2]], change: impl FnOnce(&mut TableSpec)) -> Simulation {
    let mut spec = Table::named("pool-9ft").unwrap().spec().clone();
    (spec.bed.length, spec.bed.width) = (400.0, 400.0);
    change(&mut spec);
    let mut simulation = Simulation::new(Arc::new(Table::new("open", spec)));
    simulation.start(&layout(spots), Physics::Real);
    simulation
}

/// The cue ball, about to meet ball 1 at `cut` degrees when sent along +x.
pub fn cut(cut: f64) -> [[f64; 2]; 2] {
    [[0.0, 0.0], [2.0 * R * cut.to_radians().cos() + 1e-9, 2.0 * R * cut.to_radians().sin()]]
}

/// Degrees by which ball 1 leaves to the right of the line of centres.
fn throw(angle: f64, speed: f64, side_spin: f64) -> f64 {
    let mut shot = pool(&cut(angle), Physics::Real);
    shot.launch(CUE, Vector::x() * speed, Vector::z() * side_spin);
    shot.advance_to(1e-6);
    angle - heading(&now(&shot, ONE))
}

pub fn final_roll(shot: &Simulation, ball: Ball) -> Motion {
    shot.path(ball).filter(|leg| leg.phase == Phase::Rolling).last().unwrap()
}

fn rolled_heading(shot: &Simulation, ball: Ball) -> f64 {
    heading(&final_roll(shot, ball).at(0.0))
}

fn struck(stroke: Stroke) -> Kinematics {
    let mut shot = pool(&[[0.0, 0.0]], Physics::Real);
    shot.strike(&stroke);
    now(&shot, CUE)
}

#[test]
fn a_ball_without_spin_rolls_at_five_sevenths_of_its_speed() {
    let mut shot = open_table(&[[0.0, 0.0]], |_| {});
    shot.launch(CUE, Vector::x() * 2.0, Vector::zeros());
    shot.finish();
    let roll = final_roll(&shot, CUE);
    assert_near(roll.velocity.x, 2.0 * 5.0 / 7.0, 1e-12);
    assert_near(roll.start, 0.2912, 5e-5);
    assert_near(roll.position.x, 0.4993, 5e-5);
}

#[test]
fn a_level_stroke_trades_speed_for_spin() {
    let at_height = |height| struck(Stroke { height, ..Stroke::new(1.0, 0.0) });
    assert_near(at_height(0.0).velocity.x, 1.316, 5e-4);
    assert_near(R * at_height(0.4).spin.y, at_height(0.4).velocity.x, 1e-12);
    assert_near(at_height(-0.5).velocity.x, 0.892, 5e-4);
    assert_near(R * at_height(-0.5).spin.y / at_height(-0.5).velocity.x, -1.25, 1e-12);
}

#[test]
fn a_stunned_ball_leaves_square_to_the_object_ball() {
    for (physics, expected, tolerance) in [(Physics::Ideal, 90.0, 1e-6), (Physics::Real, 83.0, 3.0)] {
        let mut shot = pool(&cut(30.0), physics);
        shot.launch(CUE, Vector::x() * 1.3, Vector::zeros());
        shot.advance_to(1e-3);
        assert_near(heading(&now(&shot, ONE)) - heading(&now(&shot, CUE)), expected, tolerance);
    }
}

#[test]
fn a_rolling_ball_is_deflected_by_about_thirty_degrees() {
    let deflection = |fullness: f64, perfect: bool| {
        let mut shot = open_table(&cut((1.0 - fullness).asin().to_degrees()), |table| {
            if perfect {
                (table.balls.restitution, table.balls.friction, table.balls.friction_floor) = (1.0, 0.0, 0.0);
            }
        });
        roll(&mut shot, [1.0, 0.0]);
        shot.finish();
        -rolled_heading(&shot, CUE)
    };
    assert_near(deflection(0.5, true), 33.67, 0.005);
    assert_near(deflection(0.25, true), 27.27, 0.005);
    assert_near(deflection(0.75, true), 27.63, 0.005);
    assert_near(deflection(0.5, false), 34.0, 2.0);
}

#[test]
fn a_rolling_ball_follows_through_a_full_hit() {
    let mut shot = open_table(&cut(0.0), |_| {});
    roll(&mut shot, [1.0, 0.0]);
    shot.finish();
    assert_near(final_roll(&shot, CUE).velocity.x, 0.26, 0.03);
    assert_near(final_roll(&shot, ONE).velocity.x, 0.65, 0.03);
}

#[test]
fn throw_on_a_thick_cut_does_not_depend_on_speed() {
    for speed in [0.5, 1.3, 3.0] {
        assert_near(throw(10.0, speed, 0.0), 1.49, 0.005);
    }
}

#[test]
fn slow_cuts_throw_most() {
    for (speed, measured) in [(0.45, 6.4), (1.34, 4.2), (3.13, 3.6)] {
        assert_near((1..80).map(|angle| throw(angle.into(), speed, 0.0)).fold(0.0, f64::max), measured, 1.2);
    }
}

#[test]
fn gearing_outside_spin_cancels_throw() {
    assert_near(throw(30.0, 1.0, 0.5 / R), 0.0, 1e-4);
}

#[test]
fn five_fourteenths_of_slight_side_spin_passes_over_reversed() {
    let mut shot = pool(&cut(0.0), Physics::Real);
    shot.launch(CUE, Vector::x(), Vector::z() * 3.0);
    shot.advance_to(1e-6);
    assert_near(now(&shot, ONE).spin.z / 3.0, -5.0 / 14.0, 1e-5);
}

#[test]
fn right_side_squirts_the_ball_to_the_left() {
    for (side, expected) in [(0.25, 1.37), (0.5, 2.49)] {
        assert_near(heading(&struck(Stroke { side, ..Stroke::new(2.0, 0.0) })), expected, 0.005);
    }
}

#[test]
fn a_masse_ends_on_the_heading_of_coriolis() {
    for (end_mass_ratio, expected) in [(1e9, -34.7), (22.0, -29.3)] {
        let mut shot = open_table(&[[0.0, 0.0]], |table| table.cue.end_mass_ratio = end_mass_ratio);
        shot.strike(&Stroke { elevation: 60_f64.to_radians(), side: 0.4, ..Stroke::new(1.5, 0.0) });
        shot.finish();
        assert_near(rolled_heading(&shot, CUE), expected, 0.05);
    }
}

#[test]
fn a_raised_cue_jumps_the_ball() {
    let mut shot = open_table(&[[0.0, 0.0]], |_| {});
    shot.strike(&Stroke { elevation: 45_f64.to_radians(), ..Stroke::new(3.0, 0.0) });
    let flight = shot.motion(CUE).unwrap();
    assert_near(flight.position_at(flight.end / 2.0).z - R, 0.143, 5e-4);
    assert_near(flight.position_at(flight.end).x, 0.68, 5e-3);
}

/// Each ball's velocity, over the cue ball's before it struck, just after an elastic hit.
fn elastic(spots: &[[f64; 2]], speed: f64) -> Vec<Vector> {
    let mut shot = pool(spots, Physics::Ideal);
    shot.launch(CUE, Vector::x() * speed, Vector::zeros());
    shot.advance_to(1e-4 / speed);
    Ball::all().take(spots.len()).map(|ball| now(&shot, ball).velocity / speed).collect()
}

#[test]
fn a_cradle_does_not_pass_on_quite_all_of_its_speed() {
    for expected in [&[-0.071, 0.076, 0.995][..], &[-0.071, -0.030, -0.015, 0.127, 0.989]] {
        let row: Vec<_> = (0..expected.len()).map(|place| [2.0 * R * place as f64, 0.0]).collect();
        for speed in [0.01, 1.0, 12.0] {
            elastic(&row, speed).iter().zip(expected).for_each(|(got, &expected)| assert_near(got.x, expected, 0.002));
        }
    }
}

#[test]
fn two_frozen_balls_hit_at_once_leave_alike() {
    let ahead = 3_f64.sqrt() * R;
    let after = elastic(&[[0.0, 0.0], [ahead, R], [ahead, -R]], 1.0);
    assert_near(after[0].x, -0.2, 5e-4);
    for (velocity, side) in [(after[1], 1.0), (after[2], -1.0)] {
        assert_near(velocity.norm(), 0.693, 5e-4);
        assert_near(velocity.y.atan2(velocity.x).to_degrees(), 30.0 * side, 0.2);
    }
}

/// The cue ball touching the apex of a rack with no gaps.
pub fn tight_rack() -> Vec<[f64; 2]> {
    let row = |row: i32| (0..=row).map(move |seat| [f64::from(row) * 3_f64.sqrt() * R, f64::from(2 * seat - row) * R]);
    [[-2.0 * R, 0.0]].into_iter().chain((0..5).flat_map(row)).collect()
}

#[test]
fn a_tight_rack_sends_its_back_corners_off_fastest() {
    let after = elastic(&tight_rack(), 10.0);
    assert_near(10.0 * after[0].x, -1.76, 0.1);
    assert_near(10.0 * after[11].norm(), 5.62, 0.1);
    for (left, right) in [(1, 1), (2, 3), (4, 6), (5, 5), (7, 10), (8, 9), (11, 15), (12, 14), (13, 13)] {
        assert_near(after[left].x, after[right].x, 1e-9);
        assert_near(after[left].y, -after[right].y, 1e-9);
    }
}

fn off_head_cushion(velocity: [f64; 2]) -> Kinematics {
    let mut shot = pool(&[[R - 1.27, 0.0]], Physics::Real);
    roll(&mut shot, velocity);
    shot.advance_to(1e-9);
    now(&shot, CUE)
}

#[test]
fn a_cushion_turns_roll_into_running_side() {
    let ball = off_head_cushion([-1.0, 1.0]);
    let got = [ball.velocity.x, ball.velocity.y, R * ball.spin.x, R * ball.spin.y, R * ball.spin.z];
    got.into_iter().zip([0.823, 0.666, -0.760, -0.195, 0.816]).for_each(|(got, known)| assert_near(got, known, 0.005));
}

#[test]
fn a_cushion_returns_less_of_a_fast_ball() {
    for (speed, expected, tolerance) in [(1.0, 0.825, 0.005), (3.0, 2.31, 0.01)] {
        let ball = off_head_cushion([-speed, 0.0]);
        assert_near(ball.velocity.x, expected, tolerance);
        assert_near(R * ball.spin.y / speed, 0.0, 0.2);
    }
}
