//! What an unarmed cue feels.

use ferrule_haptics::arm::{Grip, Mechanics};
use ferrule_haptics::{Mode, Profile, Request, TableView};
use ferrule_physics::cue::{Pose, least_elevation, solids};
use ferrule_physics::{Ball, BallSet, Layout, Spot, Stroke, Table, Vector};
use strum::VariantArray;

use crate::rig::stability::{Surface, cue_is_stable, reference_is_stable};
use crate::rig::{Rig, desk, lone_ball, racked};
use crate::{assert_near, largest_step, strongest, styluses};

fn deepest_overlap(rig: &Rig, layout: &Layout, pose: &Pose) -> f64 {
    let solids = solids(&rig.view.table, layout, [true; 5]);
    solids.iter().flat_map(|solid| solid.touches(pose, 0.0)).map(|touch| -touch.gap).fold(0.0, f64::max)
}

#[test]
fn the_force_and_the_pose_answer_in_the_tick_that_enters_the_ball() {
    let mut rig = Rig::stylus(&lone_ball());
    assert_eq!(strongest(&rig.glide(desk(0.0, 0.0, 9.9), 0.05, false)), 0.0);
    assert!(rig.read(desk(0.0, 0.0, 11.0), false).z >= 0.6);
    assert_near(rig.cue.state().pose.unwrap().front().x, 0.5 - 0.028575, 1e-9);
    rig.wait(0.05, false);
    assert_near(rig.force.z, 600.0 * 0.001, 1e-6);
}

#[test]
fn an_unarmed_push_of_30_mm_meets_a_solid_ball_that_never_pulls() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.glide(desk(0.0, 0.0, 30.0), 0.1, false);
    assert!(rig.wait(0.3, false).iter().all(|force| force.z > 3.2));
    assert!(rig.glide(desk(0.0, 0.0, 0.0), 0.03, false).iter().all(|force| force.z >= 0.0));
    assert!(rig.strokes().is_empty());
}

#[test]
fn a_chalked_tip_grips_within_the_miscue_limit_and_slips_beyond_it() {
    let slip = |side| {
        let mut rig = Rig::stylus(&lone_ball());
        rig.cue.request(Request::MoveTip { side, height: 0.0 });
        rig.glide(desk(0.0, 0.0, 25.0), 0.5, false);
        -rig.cue.state().pose.unwrap().tip.y - side * 0.035075
    };
    assert!(slip(0.45).abs() < 1e-4, "{}", slip(0.45));
    assert!(slip(0.58) > 5e-4, "{}", slip(0.58));
}

#[test]
fn the_cloth_drags_on_a_tip_that_is_drawn_over_it() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.glide(desk(0.0, -25.0, 0.0), 0.1, false);
    rig.glide(desk(0.0, -25.0, -20.0), 0.5, false);
    // The butt is wider than the tip, so the cue slopes a little, and the tip is 65 mm back up that slope.
    let slope = rig.cue.state().address.elevation;
    assert_near(rig.force.y, 600.0 * (0.025 - 0.0015 - (0.028575 - 0.0065) - 0.065 * slope), 0.01);
    assert_near(rig.force.z, -0.58 * rig.force.y, 0.01);
}

#[test]
fn the_cue_enters_no_ball_rail_pin_or_cloth_wherever_the_hand_goes() {
    let by_the_pins = Layout::new().with(Ball::CUE, Spot::new(-0.02, 0.035));
    let on_the_rail = Layout::new().with(Ball::CUE, Spot::new(0.3, 0.6064));
    let in_the_pack = racked().with(Ball::CUE, Spot::new(0.892, 0.0));
    for (table, layout) in [("five-pins", by_the_pins), ("pool-9ft", on_the_rail), ("pool-9ft", in_the_pack)] {
        let mut rig = Rig::new(&Profile::simulated(), &layout);
        rig.view =
            TableView { strikable: BallSet::of(Ball::CUE), ..TableView::still(Table::named(table).unwrap(), &layout) };
        let mut felt = 0;
        for time in (0..20_000).map(|tick| f64::from(tick) / 1000.0) {
            rig.read(
                desk(
                    24.0 * (1.3 * time).sin() + 12.0 * (0.2 * time).sin(),
                    35.0 * (2.1 * time).sin(),
                    35.0 * (3.4 * time).sin(),
                ),
                false,
            );
            let overlap = deepest_overlap(&rig, &layout, &rig.cue.state().pose.unwrap());
            assert!(overlap < 0.0003, "{overlap} m on {table} after {time} s");
            felt += u32::from(rig.force.norm() > 1.0);
        }
        assert!(felt > 500);
    }
}

#[test]
fn the_butt_is_lifted_by_the_least_that_clears_a_rail_or_a_ball() {
    let table = Table::named("pool-9ft").unwrap();
    let stroke = Stroke::new(1.0, 0.0);
    assert_eq!(least_elevation(&table, &lone_ball(), &stroke), 0.0);

    // The axis passes through the cue ball's centre, and a ball's radius, the shaft's and 0.5 mm from the other's.
    let behind = lone_ball().with(Ball::numbered(1), Spot::new(0.3, 0.0));
    assert_near(least_elevation(&table, &behind, &stroke), (0.035575_f64 / 0.2).asin(), 2e-4);

    // Here the cushion's nose is 0.1 m behind that centre, and 7.7 mm above it.
    let near_the_rail = Layout::new().with(Ball::CUE, Spot::new(-1.17, 0.0));
    let over_the_nose = (0.007715_f64 / 0.1).atan() + (0.007 / 0.1_f64.hypot(0.007715)).asin();
    assert_near(least_elevation(&table, &near_the_rail, &stroke), over_the_nose, 2e-4);
    assert_eq!(least_elevation(&table, &near_the_rail, &Stroke { elevation: 0.5, ..stroke }), 0.5);
}

#[test]
fn a_lifted_cue_is_clear_through_its_swing_at_every_aim_and_a_tenth_of_a_degree_lower_it_is_not() {
    let layout = racked().with(Ball::CUE, Spot::new(1.0, 0.1));
    let rig = Rig::stylus(&layout);
    let overlap = |stroke: &Stroke| {
        let pose = Pose::at_contact(stroke, Vector::new(1.0, 0.1, 0.028575), 0.028575);
        let mut others = solids(&rig.view.table, &layout, [true; 5]).into_iter().skip(1);
        let swing = (0..=210).map(|millimetres| pose.advanced(-0.001 * f64::from(millimetres)));
        others.any(|solid| swing.clone().any(|pose| !solid.touches(&pose, 0.0005).is_empty()))
    };
    for degrees in 0..360 {
        let level = Stroke { side: 0.3, height: -0.3, ..Stroke::new(1.0, f64::from(degrees).to_radians()) };
        let elevation = least_elevation(&rig.view.table, &layout, &level);
        assert!(!overlap(&Stroke { elevation, ..level }), "at {degrees}°");
        assert!(overlap(&Stroke { elevation: elevation - 0.1_f64.to_radians(), ..level }), "at {degrees}°");
    }
}

#[test]
fn every_stylus_comes_to_rest_on_a_ball_and_with_a_ball_in_hand_in_every_grip() {
    for profile in styluses() {
        // A Touch's mechanics, which are lighter and so less stable than the others', with this device's timing.
        let mechanics = Mechanics { delay: profile.delay, ..Mechanics::TOUCH };
        let profile =
            Profile { workspace: Profile::simulated().workspace, peak_force: 3.3, continuous_force: 3.3, ..profile };
        for grip in [Grip::RELEASED, Grip::LIGHT, Grip::FIRM] {
            for surface in [Surface::TipOnBall, Surface::CarriedBallOnBall] {
                assert!(cue_is_stable(&profile, mechanics, grip, surface), "{}, {grip:?}, {surface:?}", profile.name);
            }
        }
    }
}

#[test]
fn a_released_cue_is_stable_at_three_times_the_stiffness_of_a_plain_wall_and_twice_on_a_flexible_arm() {
    for (mechanics, too_stiff, times) in [(Mechanics::TOUCH, 1100.0, 3.0), (Mechanics::FLEXIBLE_TOUCH, 1300.0, 2.0)] {
        assert!(reference_is_stable(too_stiff - 100.0, mechanics, Grip::RELEASED));
        assert!(!reference_is_stable(too_stiff, mechanics, Grip::RELEASED));
        let profile = Profile { stiffness: too_stiff * times, ..Profile::simulated() };
        for surface in Surface::VARIANTS {
            assert!(cue_is_stable(&profile, mechanics, Grip::RELEASED, *surface), "{surface:?} on {mechanics:?}");
        }
    }
}

#[test]
fn one_count_across_any_boundary_changes_the_force_by_no_more_than_the_spring_and_damper_give() {
    const COUNT: f64 = 0.055;
    // The second ball is met in the last few millimetres.
    let two_balls = lone_ball().with(Ball::numbered(1), Spot::new(0.52, -0.195));
    for (mode, button, tapped, way) in [
        (Mode::Play, false, false, desk(0.0, 0.0, COUNT)),
        (Mode::Play, false, false, desk(0.0, -COUNT, 0.0)),
        (Mode::Play, false, false, desk(COUNT, 0.0, 0.0)),
        (Mode::Play, false, true, desk(COUNT, 0.0, 0.0)),
        (Mode::Play, false, true, desk(0.0, -COUNT, 0.0)),
        (Mode::Play, true, false, desk(-COUNT, 0.0, 0.0)),
        (Mode::Positioning, false, false, desk(COUNT, 0.0, 0.0)),
        (Mode::Positioning, false, false, desk(0.0, 0.0, COUNT)),
        (Mode::Positioning, false, false, desk(0.0, -COUNT, 0.0)),
        (Mode::Positioning, true, false, desk(0.0, 0.0, -COUNT)),
        (Mode::Positioning, true, false, desk(COUNT, 0.0, 0.0)),
    ] {
        let mut rig = Rig::new(&Profile::simulated(), &two_balls);
        (rig.controls.mode, rig.view.movable) = (mode, BallSet::POOL & two_balls.balls());
        rig.view.area = Some([Spot::new(0.45, -1.0), Spot::new(2.0, 1.0)]);
        rig.wait(0.3, button);
        if tapped {
            rig.tap();
        }
        let forces: Vec<_> = (0..700)
            .flat_map(|_| [vec![rig.read(rig.hand() + way, button)], rig.wait(0.004, button)].concat())
            .collect();
        // A count is 0.033 N on the spring, and 0.07 N on the damper in the tick in which it comes. A soft
        // wall that acts at the same time adds up to 15 %.
        assert!(largest_step(&forces) < 0.103 * 1.15, "{} N in {mode} along {way:?}", largest_step(&forces));
        assert!(strongest(&forces) > 0.3, "nothing was met in {mode} along {way:?}");
    }
}

#[test]
fn a_cue_caught_behind_a_ball_comes_free_without_a_jolt_or_a_stroke() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.glide(desk(0.0, 0.0, 70.0), 0.3, false);
    let mut forces = rig.glide(desk(0.0, 38.0, 90.0), 0.2, false);
    forces.extend(rig.wait(0.3, false));
    assert_eq!(rig.force.norm(), 0.0);
    assert!(rig.cue.state().pose.unwrap().tip.x > 0.54);
    assert!(largest_step(&forces) < 0.3 && rig.strokes().is_empty(), "{}", largest_step(&forces));
}
