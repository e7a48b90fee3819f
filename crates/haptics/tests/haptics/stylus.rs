//! Aim, bridge, lock and stroke on a stylus.

use ferrule_haptics::arm::Grip;
use ferrule_haptics::{Buttons, Mode, Notice, Phase, Profile, Refusal, Request, Sample};
use ferrule_physics::{BallSet, Stroke, Vector};
use nalgebra::{UnitQuaternion, Vector3};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use strum::VariantArray;

use crate::rig::strokes::{Swing, aim_with_tremor, root_mean_square, stylus_stroke};
use crate::rig::{Rig, WARM_UP, desk, lone_ball};
use crate::{assert_near, largest_step, strongest, styluses};

#[test]
fn from_any_home_on_any_stylus_the_button_and_a_push_of_30_mm_strike_once() {
    for profile in styluses() {
        for home in [desk(0.0, 0.0, 0.0), desk(-70.0, 50.0, -30.0), desk(10.0, -65.0, 88.0)] {
            let mut rig = Rig::new(&profile, &lone_ball());
            rig.read(home, true);
            rig.glide(home + desk(0.0, 0.0, 30.0), 0.1, true);
            rig.glide(home, 0.5, true);
            rig.glide(home + desk(0.0, 0.0, 30.0), 0.1, true);
            let [stroke] = rig.strokes()[..] else { panic!("{} at {home:?}: {:?}", profile.name, rig.strokes()) };
            assert_near(stroke.speed, 8.0 * 0.3, 0.001);
            assert_eq!(stroke, Stroke::new(stroke.speed, 0.0));
        }
    }
}

#[test]
fn a_shot_has_the_hands_speed_within_two_per_cent_at_any_rate_of_ticks() {
    let random = &mut Pcg64::seed_from_u64(1);
    for (grip, rate) in [(Grip::LIGHT, 1000.0), (Grip::FIRM, 1024.0), (Grip::FIRM, 500.0)] {
        for (speed, swing) in [0.1, 0.22, 0.5, 1.0, 2.0].into_iter().zip(Swing::VARIANTS.iter().cycle()) {
            let (shots, truth) = stylus_stroke(speed, *swing, grip, rate, random);
            assert_eq!(shots.len(), 1);
            assert_near(shots[0], truth, 0.02 * truth);
        }
    }
}

#[test]
fn the_bridge_holds_the_aim_against_tremor() {
    let random = &mut Pcg64::seed_from_u64(2);
    let errors: Vec<_> = (0..20).map(|_| aim_with_tremor(Grip::LIGHT, random).to_degrees()).collect();
    assert!(root_mean_square(&errors) < 0.08, "{errors:?}");
}

#[test]
fn inside_the_walls_the_hand_places_the_tip_and_past_them_it_walks_round_the_ball() {
    let mut rig = Rig::stylus(&lone_ball());
    let forces = rig.glide(desk(12.0, -8.5, 0.0), 0.1, false);
    let address = rig.cue.state().address;
    assert_eq!((strongest(&forces), address.aim), (0.0, 0.0));
    // The tip's centre is 35 mm from the ball's, and the first 1.5 mm are slack.
    assert_near(address.side, 0.3, 0.001);
    assert_near(address.height, -0.2, 0.001);

    rig.glide(desk(36.0, 0.0, 0.0), 0.01, false);
    rig.wait(1.0, false);
    assert_near(rig.cue.state().address.aim.to_degrees(), 79.0, 1.0);
    assert_near(rig.force.x, -0.006 * 90.0, 0.001);
}

#[test]
fn the_wrist_turns_the_cue_until_the_bridge_is_pinned() {
    let mut rig = Rig::stylus(&lone_ball());
    let turn = |rig: &mut Rig, left: f64, down: f64| {
        let orientation = UnitQuaternion::new(Vector3::new(-down, left, 0.0));
        rig.tick(&Sample { orientation, ..Sample::at(rig.now, Vector3::zeros()) });
        rig.cue.state().address
    };
    let address = turn(&mut rig, 0.2, 0.5);
    assert_near(address.aim, 0.06, 1e-9);
    assert_near(address.elevation, 0.15, 1e-9);
    rig.controls.bridge = true;
    assert_eq!(turn(&mut rig, 0.4, 0.1), address);
}

#[test]
fn a_tap_pins_and_frees_the_bridge_without_moving_the_cue() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.glide(desk(9.0, 5.0, 4.0), 0.1, false);
    for phase in [Phase::Bridged, Phase::Aiming] {
        let before = rig.cue.state().pose.unwrap();
        rig.tap();
        rig.wait(0.5, false);
        let after = rig.cue.state().pose.unwrap();
        assert_eq!(rig.cue.state().phase, phase);
        assert!((after.tip - before.tip).norm() + (after.axis - before.axis).norm() < 1e-9);
        rig.glide(rig.hand() + desk(4.0, 3.0, 0.0), 0.1, false);
    }
    assert_eq!((rig.strokes().len(), rig.noticed(Notice::Menu)), (0, 0));
}

#[test]
fn on_the_bridge_the_hand_trims_the_aim_and_raises_the_butt_against_a_pivot() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.tap();
    rig.glide(desk(8.0, 21.5, 0.0), 0.1, false);
    rig.wait(0.1, false);
    let address = rig.cue.state().address;
    assert_near(address.aim, 0.008 / 0.4, 1e-9);
    assert_near(address.elevation, 0.02 / 0.04, 1e-9);
    assert_eq!((address.side, address.height), (0.0, 0.0));
    assert_near(rig.force.x, -0.16, 0.001);
    rig.glide(desk(0.0, -3.5, 0.0), 0.1, false);
    rig.wait(0.1, false);
    assert_near(rig.force.y, 0.002 * 600.0, 0.001);
}

#[test]
fn the_lock_takes_the_line_from_before_the_press_and_holds_the_hand_in_a_groove() {
    for (left_handed, pushed_back) in [(false, -0.84), (true, -0.42)] {
        let mut rig = Rig::stylus(&lone_ball());
        rig.controls.left_handed = left_handed;
        rig.glide(desk(0.0, -4.0, 0.0), 0.03, false);
        rig.wait(0.1, true);
        assert_eq!(strongest(&rig.glide(desk(0.0, -4.0, -30.0), 0.15, true)), 0.0);
        rig.glide(desk(2.0, -4.0, -30.0), 0.1, true);
        rig.wait(0.1, true);
        assert_near(rig.force.x, pushed_back, 0.001);
        rig.glide(desk(2.0, -4.0, 20.0), 0.05, true);
        assert_eq!(rig.strokes(), [Stroke::new(rig.strokes()[0].speed, 0.0)]);
    }
}

#[test]
fn a_hand_at_the_far_stop_is_drawn_back_and_contact_comes_with_it() {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    rig.read(desk(0.0, 0.0, 30.0), true);
    rig.wait(WARM_UP, true);
    assert_near(rig.force.z, 0.4, 0.001);
    rig.glide(desk(0.0, 0.0, -20.0), 0.3, true);
    rig.glide(desk(0.0, 0.0, 9.9), 0.1, true);
    assert!(rig.strokes().is_empty());
    rig.read(desk(0.0, 0.0, 10.2), true);
    assert_eq!(rig.strokes().len(), 1);
}

/// The forces from the tick of contact on.
fn hit(hand_speed: f64, side: f64) -> Vec<Vector3<f64>> {
    let mut rig = Rig::stylus(&lone_ball());
    rig.cue.request(Request::MoveTip { side, height: 0.0 });
    rig.wait(0.1, true);
    while rig.strokes().is_empty() {
        assert_eq!(rig.force.norm(), 0.0);
        rig.glide(rig.hand() + desk(0.0, 0.0, hand_speed), 0.001, true);
    }
    // The game moves on as soon as it hears of the stroke.
    (rig.view.turn, rig.view.strikable) = (1, BallSet::EMPTY);
    [vec![rig.force], rig.wait(0.2, true)].concat()
}

#[test]
fn the_hit_comes_in_the_tick_of_contact_and_grows_with_speed() {
    let [touch, firm, smash] = [0.05, 0.3, 1.0].map(|speed| hit(speed, 0.0));
    assert!(touch[0].z > 0.5 && firm[0].z > 1.5 * touch[0].z && smash[0].z > 1.2 * firm[0].z);
    assert!(smash[5].z < -0.3, "it rings");
    assert_eq!(strongest(&smash[45..]), 0.0);
}

#[test]
fn side_softens_the_hit_and_a_miscue_is_a_long_rasp_across_the_cue() {
    let [centre, side, miscue] = [0.0, 0.4, 0.58].map(|side| hit(0.5, side));
    assert!(centre[0].x == 0.0 && side[0].x > 0.3 && side[0].z < 0.8 * centre[0].z);
    assert!(miscue[0].x > 0.5 && miscue[0].z == 0.0);
    assert!(strongest(&miscue[25..]) > 2.0 * strongest(&centre[25..]));
}

#[test]
fn the_groove_lets_go_of_the_hand_just_after_the_hit() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.wait(0.1, true);
    rig.glide(desk(3.0, 0.0, 11.0), 0.02, true);
    rig.wait(0.05, true);
    assert!(rig.force.x < -1.0 && rig.strokes().len() == 1);
    assert!(largest_step(&rig.wait(0.08, false)) < 0.03);
    assert_eq!(strongest(&rig.glide(desk(-20.0, 10.0, 0.0), 0.2, false)), 0.0);
}

#[test]
fn strength_scales_the_force() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.controls.strength = 0.5;
    rig.glide(desk(0.0, 0.0, 12.0), 0.1, false);
    rig.wait(0.1, false);
    assert_near(rig.force.z, 0.5 * 600.0 * 0.002, 0.001);
}

#[test]
fn a_push_that_cannot_be_a_stroke_is_told_why_once() {
    let check = |refusal, prepare: fn(&mut Rig), button| {
        let mut rig = Rig::stylus(&lone_ball());
        prepare(&mut rig);
        rig.wait(0.1, false);
        rig.glide(rig.hand() + desk(0.0, 0.0, 30.0), 0.1, button);
        rig.wait(0.5, button);
        assert_eq!((rig.noticed(Notice::Refused(refusal)), rig.strokes().len()), (1, 0), "{refusal}");
    };
    check(Refusal::Unarmed, |_| {}, false);
    check(Refusal::NoShot, |rig| rig.view.strikable = BallSet::EMPTY, true);
    check(Refusal::OffTheBall, |rig| drop(rig.glide(desk(0.0, 40.0, 0.0), 0.1, false)), true);
    check(Refusal::NothingToCarry, |rig| rig.controls.mode = Mode::Positioning, true);
    check(
        Refusal::NotPlaying,
        |rig| {
            rig.controls.mode = Mode::Camera;
            rig.cue.request(Request::Strike(2.0));
        },
        true,
    );
}

#[test]
fn one_button_and_no_wrist_can_open_and_work_a_menu() {
    for mode in [Mode::Camera, Mode::Positioning, Mode::Play] {
        let mut rig = Rig::stylus(&lone_ball());
        rig.controls.mode = mode;
        rig.tap();
        rig.tap();
        assert_eq!(rig.noticed(Notice::Menu), 1);
    }
    let mut rig = Rig::stylus(&lone_ball());
    rig.controls.active = false;
    let forces = rig.glide(desk(28.0, 42.0, 20.0), 0.2, false);
    assert_eq!(strongest(&forces), 0.0);
    assert!((rig.cue.state().pointer.unwrap() - nalgebra::Vector2::new(0.75, 0.0)).norm() < 1e-9);
    rig.wait(0.05, true);
    assert_eq!(rig.noticed(Notice::Button { down: true }), 1);

    // The click that closes the menu does not go on to strike.
    rig.controls.active = true;
    rig.glide(desk(28.0, 42.0, 50.0), 0.2, true);
    assert!(rig.strokes().is_empty());
    rig.tick(&Sample { buttons: Buttons::from_mask(2), ..Sample::at(rig.now, rig.hand()) });
    assert_eq!(rig.noticed(Notice::Menu), 1);
}

#[test]
fn every_stylus_reaches_both_corners_of_a_menu_with_a_turn_of_the_wrist() {
    for profile in styluses() {
        // One whose reach is unknown is tried far from the middle of its bounds, and after a change of seat.
        let is_loose = profile.workspace.size().x > 0.5;
        let mut rig = Rig::new(&profile, &lone_ball());
        rig.read(if is_loose { desk(0.0, 150.0, -120.0) } else { profile.workspace.centre() }, false);
        let home = rig.hand() + if is_loose { desk(200.0, 0.0, 0.0) } else { Vector3::zeros() };
        let reach = if is_loose { Vector3::repeat(0.06) } else { profile.workspace.size() * 0.4 };
        for (sign, corner) in [(1.0, [1.0, 0.0]), (-1.0, [0.0, 1.0])] {
            rig.glide(home + reach.xy().push(0.0) * sign, 0.5, false);
            assert_eq!(rig.cue.state().pointer, Some(corner.into()), "{}", profile.name);
        }
    }
}

#[test]
fn a_tracked_hand_beside_a_stylus_is_the_bridge() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.controls.bridge_hand = Some(Vector::new(0.3, -0.2, 0.05));
    rig.wait(0.1, false);
    assert_near(rig.cue.state().address.aim.to_degrees(), 45.0, 1e-9);
    rig.controls.bridge = true;
    rig.wait(0.01, false);
    rig.controls.bridge_hand = Some(Vector::new(0.3, 0.1, 0.05));
    rig.glide(desk(4.0, 0.0, 0.0), 0.5, false);
    assert_near(rig.cue.state().address.aim, 45.0_f64.to_radians() + 0.01, 1e-9);
}
