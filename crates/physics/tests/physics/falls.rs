//! Balls that have left play come to rest where they should.

use ferrule_physics::{Falls, State};
use nalgebra::UnitQuaternion;

use super::*;

fn fall(falls: &mut Falls, ball: Ball, shot: &Simulation) -> Vector {
    falls.add(ball, now(shot, CUE), UnitQuaternion::identity());
    (0..1500).for_each(|_| falls.step(0.01));
    assert!(falls.is_still());
    falls.pose(ball).unwrap().translation.vector
}

#[test]
fn a_potted_ball_settles_at_the_bottom_of_its_pocket() {
    let table = Table::named("pool-9ft").unwrap();
    let mut falls = Falls::new(table.clone());
    for hole in table.holes() {
        for (speed, wide) in [(0.18, 0.0), (1.0, 0.02), (12.0, -0.01)] {
            let start = hole.mouth - hole.axis * 0.1 + Spot::new(hole.axis.y, -hole.axis.x) * wide;
            let mut shot = pool(&[start.into()], Physics::Real);
            roll(&mut shot, (hole.axis * speed).into());
            shot.finish();
            assert_eq!(shot.state(CUE), Some(State::Pocketed(hole.pocket)));
            let rest = fall(&mut falls, CUE, &shot);
            assert!((rest.xy() - hole.centre).norm() < hole.radius - 0.9 * R, "{rest:?}");
            assert_near(rest.z, R - Falls::POCKET_DEPTH, 1e-3);
        }
    }
}

#[test]
fn a_pocket_never_overflows() {
    let mut shot = pool(&[[0.0, 0.4]], Physics::Real);
    roll(&mut shot, [0.0, 1.0]);
    shot.finish();
    let mut falls = Falls::new(shot.table().clone());
    for ball in Ball::all().take(8) {
        assert!(fall(&mut falls, ball, &shot).z < 0.0);
    }
    falls.clear();
    assert!(Ball::all().all(|ball| falls.pose(ball).is_none()));
}

#[test]
fn a_ball_off_the_table_comes_to_rest_on_the_floor() {
    let mut shot = pool(&[[0.9, 0.0]], Physics::Real);
    shot.launch(CUE, Vector::new(4.0, 0.0, 2.0), Vector::zeros());
    shot.finish();
    let rest = fall(&mut Falls::new(shot.table().clone()), CUE, &shot);
    assert_near(rest.z, R - shot.table().spec().bed.height, 1e-3);
}
