//! What players do with the balls, and what the table does in return.

use ferrule_physics::{Cushion, Pocket, State, Stroke};

use super::known::{cut, open_table};
use super::*;

fn kinds(shot: &Simulation) -> Vec<EventKind> {
    contacts(shot).iter().map(|event| event.kind).collect()
}

#[test]
fn a_miscue_is_reported_and_sends_the_ball_wide_and_slow() {
    let after = |side| {
        let mut shot = pool(&[[0.0, 0.0]], Physics::Real);
        shot.strike(&Stroke { side, ..Stroke::new(2.0, 0.0) });
        (kinds(&shot), now(&shot, CUE))
    };
    let ((clean, within), (_, just_past), (slipped, past)) = (after(0.5015), after(0.502), after(0.8));
    assert_eq!((clean, slipped), (vec![], vec![EventKind::Miscue { ball: CUE }]));
    assert!((within.velocity - just_past.velocity).norm() < 0.005, "the limit is no cliff");
    // The impulse is atan 0.58 from the radius at the contact, which is asin 0.8 from the cue; squirt adds 2.5°.
    assert_near(heading(&past), 53.13 - 30.11 + 2.5, 0.3);
    assert!(past.velocity.norm() < within.velocity.norm());
}

#[test]
fn a_jump_clears_a_ball_that_a_lower_one_hits_in_the_air() {
    let jump = |speed| {
        let mut shot = pool(&[[-0.5, 0.0], [-0.25, 0.0]], Physics::Real);
        shot.strike(&Stroke { elevation: 45_f64.to_radians(), ..Stroke::new(speed, 0.0) });
        shot.advance_to(0.3);
        contacts(&shot)
    };
    assert!(jump(3.0).is_empty());
    let hit = jump(1.8)[0];
    assert!(hit.kind == EventKind::Ball { ball: CUE, other: ONE } && hit.position.z > 1.5 * R, "{hit:?}");
}

#[test]
fn a_ball_rolled_at_any_pocket_drops_in_it() {
    for name in ["pool-7ft", "pool-8ft", "pool-9ft"] {
        for hole in Table::named(name).unwrap().holes() {
            for speed in [0.4, 2.0, 8.0] {
                let mut shot = set_out(name, &Layout::new().with(CUE, hole.mouth - hole.axis * 0.3), Physics::Real);
                roll(&mut shot, (hole.axis * speed).into());
                shot.finish();
                assert_eq!(kinds(&shot), [EventKind::Pocket { ball: CUE, pocket: hole.pocket }]);
            }
        }
    }
}

#[test]
fn a_corner_takes_a_slow_ball_off_its_facing_more_readily_than_a_fast_one() {
    let potted = |speed: f64| {
        let drops = |&step: &i32| {
            let mut shot = pool(&[[0.7, 0.5]], Physics::Real);
            let aim = (f64::from(step) / 10.0).to_radians();
            roll(&mut shot, [speed * aim.cos(), speed * aim.sin()]);
            shot.advance_to(1.5 / speed);
            shot.state(CUE) == Some(State::Pocketed(Pocket::FootLeft))
        };
        (50..180).filter(drops).count()
    };
    let (slow, fast) = (potted(0.8), potted(5.0));
    assert!(slow > fast && fast > 20, "{slow} slow and {fast} fast, in tenths of a degree");
}

#[test]
fn a_ball_can_rattle_from_jaw_to_jaw() {
    let mut shot = pool(&[[0.7, 0.5]], Physics::Real);
    shot.strike(&Stroke::new(3.0, 7_f64.to_radians()));
    shot.advance_to(0.3);
    let jaw = |cushion| EventKind::Cushion { ball: CUE, cushion, jaw: true };
    assert_eq!(kinds(&shot)[..2], [jaw(Cushion::Foot), jaw(Cushion::Left)]);
}

#[test]
fn a_frozen_combination_throws_the_second_ball() {
    // Alciatore measured 4.5° at a 30° cut, from a frozen pair of clean balls, at a speed that he does not give.
    let [first, second] = cut(30.0);
    let mut shot = pool(&[[-2.0 * R, 0.0], first, second], Physics::Real);
    shot.launch(CUE, Vector::x() * 1.3, Vector::zeros());
    shot.advance_to(1e-3);
    assert_near(30.0 - heading(&now(&shot, TWO)), 4.5, 1.2);
}

#[test]
fn a_heavy_cue_ball_runs_on_as_momentum_demands() {
    let mut shot = open_table(&cut(0.0), |table| table.balls.masses = [(CUE, 0.2)].into());
    shot.launch(CUE, Vector::x(), Vector::zeros());
    shot.advance_to(1e-8);
    assert_near(now(&shot, ONE).velocity.x, 1.94 * 0.2 / 0.37, 1e-6);
    assert_near(now(&shot, CUE).velocity.x, 1.0 - 1.94 * 0.17 / 0.37, 1e-6);
}

#[test]
fn topspin_against_a_cushion_is_one_contact() {
    let mut shot = pool(&[[1.27 - R, 0.0]], Physics::Real);
    shot.launch(CUE, Vector::zeros(), Vector::y() * 250.0);
    shot.finish();
    assert!(!shot.gave_up() && contacts(&shot).len() == 1, "{:?}", contacts(&shot));
}

#[test]
fn a_ball_dropped_dead_on_another_falls_off_it() {
    for height in [3.0 * R, 0.2] {
        let mut balls = layout(&[[0.0, 0.0]]);
        balls.raise(ONE, Vector::z() * height);
        let mut shot = set_out("pool-9ft", &balls, Physics::Real);
        shot.finish();
        assert!(!shot.gave_up() && now(&shot, ONE).position.z == R);
    }
}

#[test]
fn a_ball_that_comes_down_over_a_pocket_drops_and_one_over_a_rail_is_off() {
    for (x, expected) in [(0.0, State::Pocketed(Pocket::SideLeft)), (0.3, State::OffTable)] {
        let mut shot = pool(&[[x, 0.4]], Physics::Real);
        shot.launch(CUE, Vector::new(0.0, 0.8, 2.0), Vector::zeros());
        shot.finish();
        assert_eq!((shot.state(CUE), contacts(&shot).len()), (Some(expected), 1));
    }
}

#[test]
fn a_moving_ball_can_be_struck_again() {
    let mut shot = pool(&[[-1.0, 0.0]], Physics::Ideal);
    shot.strike(&Stroke::new(1.0, 0.0));
    shot.advance_to(0.5);
    shot.strike(&Stroke::new(1.0, 90_f64.to_radians()));
    assert_near(heading(&now(&shot, CUE)), 45.0, 1e-9);
    assert_near(shot.at(CUE, 0.25).unwrap().position.x, -1.0 + 0.25 * 1.316, 1e-3);
}
