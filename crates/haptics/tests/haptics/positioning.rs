//! The cursor, and carrying a ball.

use ferrule_haptics::arm::{Grip, Intent, Mechanics, Movement};
use ferrule_haptics::{Action, Event, Input, Mode, Profile, Request};
use ferrule_physics::{Ball, BallSet, Layout, Motion, Phase, Spot, Vector};

use crate::rig::{Held, Rig, WARM_UP, desk, lone_ball, racked};
use crate::{assert_near, largest_step};

fn with_ball_in_hand(profile: &Profile, layout: &Layout) -> Rig {
    let mut rig = Rig::new(profile, layout);
    (rig.controls.mode, rig.view.movable) = (Mode::Positioning, BallSet::of(Ball::CUE));
    rig.wait(WARM_UP, false);
    rig
}

fn set_down(rig: &Rig) -> Vec<(Ball, Vector, bool)> {
    let placement = |event: &Event| match *event {
        Event::Action(Action::SetDown { ball, centre, raised, .. }) => Some((ball, centre, raised)),
        _ => None,
    };
    rig.events.iter().filter_map(placement).collect()
}

#[test]
fn a_ball_draws_in_a_stylus_that_is_let_go_near_it() {
    let mut held = Held::new(with_ball_in_hand(&Profile::simulated(), &lone_ball()), Mechanics::TOUCH, Grip::FIRM);
    held.make(Movement::reach(desk(25.0, 0.0, 0.0), 0.3, false));
    (0..1500).for_each(|_| held.tick(&Intent::default(), false));
    assert!(held.arm.position().norm() < 0.004 && held.arm.velocity().norm() == 0.0);
    assert!((held.rig.cue.state().cursor.unwrap().xy() - Spot::new(0.5, 0.0)).norm() < 1e-9);
}

#[test]
fn the_cursor_follows_the_view_and_takes_the_nearest_movable_ball() {
    let layout = lone_ball().with(Ball::numbered(3), Spot::new(0.5, 0.09)).with(Ball::numbered(4), Spot::new(0.4, 0.0));
    let mut rig = with_ball_in_hand(&Profile::simulated(), &layout);
    (rig.view.movable, rig.controls.view_heading) = (layout.balls(), 90.0_f64.to_radians());
    rig.wait(0.01, false);
    rig.glide(desk(0.0, 0.0, 20.0), 0.2, false);
    rig.wait(0.01, true);
    rig.glide(desk(25.0, 0.0, 20.0), 0.2, true);
    rig.wait(0.01, false);
    let [(ball, centre, false)] = set_down(&rig)[..] else { panic!("{:?}", rig.events) };
    assert_eq!(ball, Ball::numbered(3));
    assert!((centre - Vector::new(0.6, 0.09, 0.028575)).norm() < 1e-9);
}

#[test]
fn pushing_on_the_soft_wall_takes_a_ball_to_each_corner_of_its_area() {
    let mut rig = with_ball_in_hand(&Profile::simulated(), &lone_ball());
    rig.view.area = Some([Spot::new(-9.0, -9.0), Spot::new(1.0, 9.0)]);
    let reach = rig.view.table.reach();
    for (hand, corner) in [(desk(60.0, 0.0, -33.0), -reach), (desk(-60.0, 0.0, 33.0), Spot::new(1.0, reach.y))] {
        rig.glide(hand, 0.3, true);
        rig.wait(1.5, true);
        assert!((rig.cue.state().carried.unwrap().1.xy() - corner).norm() < 1e-9);
    }
}

#[test]
fn a_carried_ball_never_overlaps_the_rack_that_it_is_dragged_through() {
    for profile in [Profile::simulated(), Profile::mouse()] {
        let layout = racked().with(Ball::CUE, Spot::new(0.56, 0.0));
        let mut rig = with_ball_in_hand(&profile, &layout);
        for time in (0..10_000).map(|tick| f64::from(tick) / 1000.0) {
            let hand = desk(45.0 * (2.3 * time).sin(), 0.0, 13.0 - 13.0 * (3.1 * time).cos());
            if profile.input == Input::Mouse {
                rig.cue.request(Request::CursorTo(Spot::new(0.56 - 12.0 * hand.z, 5.0 * hand.x)));
            }
            rig.read(hand, true);
            let (ball, centre) = rig.cue.state().carried.unwrap();
            rig.view.table.check(&layout.with(ball, centre.xy())).unwrap();
        }
    }
}

#[test]
fn a_ball_that_is_pushed_through_another_comes_free_beyond_it_without_a_jolt() {
    let mut rig = with_ball_in_hand(&Profile::simulated(), &lone_ball().with(Ball::numbered(1), Spot::new(0.5, -0.06)));
    rig.wait(0.01, true);
    let mut forces = rig.glide(desk(32.0, 0.0, 0.0), 0.3, true);
    forces.extend(rig.wait(0.3, true));
    assert_near(rig.cue.state().carried.unwrap().1.y, -0.128, 1e-9);
    assert!(rig.force.norm() == 0.0 && largest_step(&forces) < 0.3, "{}", largest_step(&forces));
}

#[test]
fn a_rolling_ball_is_felt_where_it_is_at_each_tick_of_one_snapshot() {
    let mut rig = with_ball_in_hand(&Profile::simulated(), &lone_ball());
    rig.wait(0.01, true);
    let (position, velocity) = (Vector::new(0.5, -0.05715, 0.028575), Vector::y() * 0.2);
    let rolling = Motion { phase: Phase::Rolling, end: 1.0, position, velocity, ..Motion::default() };
    (rig.view.motions[1], rig.physics_runs) = (Some(rolling), false);
    for ticks in 1..=20 {
        assert!(rig.wait(0.001, true)[0].x < 0.0);
        assert_near(rig.cue.state().carried.unwrap().1.y, 0.0002 * f64::from(ticks), 3e-5);
    }
}

#[test]
fn a_click_on_a_taken_spot_sets_the_ball_down_beside_it_even_from_off_the_table() {
    let mut layout = racked();
    layout.remove(Ball::CUE);
    let mut rig = with_ball_in_hand(&Profile::mouse(), &layout);
    rig.cue.request(Request::CursorTo(Spot::new(0.75, 0.0)));
    rig.wait(0.001, true);
    rig.wait(0.001, false);
    let [(ball, centre, false)] = set_down(&rig)[..] else { panic!("{:?}", rig.events) };
    rig.view.table.check(&layout.with(ball, centre.xy())).unwrap();
    assert!((centre.xy() - Spot::new(0.75, 0.0)).norm() < 0.2);
}

#[test]
fn a_ball_is_raised_and_dropped_only_where_that_is_allowed() {
    for (may_drop, height) in [(false, 0.028575), (true, 0.128575)] {
        let mut rig = with_ball_in_hand(&Profile::simulated(), &lone_ball());
        rig.view.may_drop = may_drop;
        rig.wait(0.01, true);
        rig.glide(desk(0.0, 25.0, 0.0), 0.3, true);
        rig.wait(0.01, false);
        assert_near(set_down(&rig)[0].1.z, height, 1e-9);
        assert_eq!(set_down(&rig)[0].2, may_drop);
    }
}

#[test]
fn a_far_ball_comes_to_a_held_button_and_not_to_a_double_tap() {
    let mut rig = with_ball_in_hand(&Profile::simulated(), &lone_ball());
    rig.glide(desk(40.0, 0.0, 0.0), 0.2, false);
    rig.tap();
    rig.tap();
    assert!(set_down(&rig).is_empty());
    rig.wait(0.3, true);
    assert_near(rig.cue.state().carried.unwrap().1.y, -0.16, 1e-9);
}

#[test]
fn a_cancelled_carry_sets_nothing_down() {
    let mut rig = with_ball_in_hand(&Profile::mouse(), &lone_ball());
    rig.wait(0.1, true);
    assert!(rig.cue.state().carried.is_some());
    rig.cue.request(Request::Cancel);
    rig.wait(0.1, true);
    assert_eq!(rig.cue.state().carried, None);
    rig.wait(0.1, false);
    assert!(set_down(&rig).is_empty());
}
