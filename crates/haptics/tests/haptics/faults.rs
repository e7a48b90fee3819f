//! No fault, pause or change of mode makes a stroke or a jolt.

use std::time::Duration;

use ferrule_haptics::{Buttons, Mode, Notice, Phase, Profile, Refusal, Request, Sample, Tracking};

use crate::rig::{Rig, desk, lone_ball};
use crate::{assert_near, largest_step, strongest};

fn leaning_on_the_ball() -> Rig {
    let mut rig = Rig::stylus(&lone_ball());
    rig.glide(desk(0.0, 0.0, 13.0), 0.1, false);
    rig.wait(0.05, false);
    assert_near(rig.force.z, 1.8, 0.001);
    rig
}

#[test]
fn a_fault_in_mid_stroke_and_a_return_50_mm_on_make_no_stroke_and_no_force() {
    for (tracking, ticks) in [(Tracking::Lost, 1), (Tracking::Lost, 500), (Tracking::Docked, 20), (Tracking::Live, 0)] {
        let mut rig = Rig::stylus(&lone_ball());
        rig.glide(desk(0.0, 0.0, -20.0), 0.1, true);
        rig.glide(desk(0.0, 0.0, -10.0), 0.02, true);
        for _ in 0..ticks {
            rig.tick(&Sample { tracking, buttons: Buttons::from_mask(1), ..Sample::at(rig.now, rig.hand()) });
        }
        rig.read(desk(0.0, 0.0, 40.0), true);
        assert_eq!(strongest(&rig.wait(0.4, true)), 0.0);
        rig.glide(desk(0.0, 0.0, 60.0), 0.2, true);
        assert_eq!((rig.strokes().len(), rig.noticed(Notice::Refused(Refusal::Interrupted))), (0, 1));

        rig.glide(desk(0.0, 0.0, 0.0), 0.2, false);
        rig.glide(desk(0.0, 0.0, 30.0), 0.1, true);
        assert_eq!(rig.strokes().len(), 1);
    }
}

#[test]
fn a_jump_as_long_as_the_run_up_is_not_a_stroke() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.wait(0.1, true);
    rig.read(desk(0.0, 0.0, 10.1), true);
    rig.wait(0.1, true);
    assert!(rig.strokes().is_empty());
}

#[test]
fn a_gentle_stroke_outlasts_a_gap_in_the_readings_and_a_leap_across_one_is_no_stroke() {
    for (millimetres, strokes) in [(15.0, 1), (50.0, 0)] {
        let mut rig = Rig::stylus(&lone_ball());
        rig.wait(0.1, true);
        let stale = rig.cue.state().sample;
        (0..50).for_each(|_| _ = rig.tick(&stale));
        rig.read(desk(0.0, 0.0, millimetres), true);
        assert_eq!(rig.strokes().len(), strokes);
    }
}

#[test]
fn stale_readings_end_the_force_within_10_ms() {
    let mut rig = leaning_on_the_ball();
    let stale = rig.cue.state().sample;
    let forces: Vec<_> = (0..10).map(|_| rig.tick(&stale)).collect();
    assert_eq!(forces[8].norm(), 0.0);
    assert!(largest_step(&rig.wait(0.3, false)) < 0.02);
    assert_near(rig.force.z, 1.8, 0.001);
}

#[test]
fn a_pause_ends_the_force_at_once_and_the_hand_is_at_home_afterwards() {
    let mut rig = leaning_on_the_ball();
    rig.controls.active = false;
    assert_eq!(strongest(&rig.wait(0.1, false)), 0.0);
    rig.controls.active = true;
    assert_eq!(strongest(&rig.wait(0.4, false)), 0.0);
}

#[test]
fn losing_focus_disarms_the_tip() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.wait(0.1, true);
    for active in [false, true] {
        rig.controls.active = active;
        rig.glide(rig.hand() + desk(0.0, 0.0, 15.0), 0.1, true);
    }
    assert!(rig.strokes().is_empty());
}

#[test]
fn a_change_of_mode_lets_the_force_die_away_and_camera_mode_has_none() {
    for mode in [Mode::Camera, Mode::Positioning] {
        let mut rig = leaning_on_the_ball();
        rig.controls.mode = mode;
        let forces = [vec![rig.force], rig.wait(0.07, false)].concat();
        assert!(largest_step(&forces) < 0.04);
        assert_eq!(strongest(&rig.glide(desk(30.0, 10.0, 20.0), 0.3, false)), 0.0);
    }
}

#[test]
fn a_stall_of_the_physics_is_not_felt_for_200_ms_and_a_longer_one_ends_the_force() {
    let mut rig = leaning_on_the_ball();
    rig.physics_runs = false;
    assert!(rig.wait(0.2, false).iter().all(|force| (force.z - 1.8).abs() < 0.001));
    rig.wait(0.06, false);
    assert_eq!(rig.force.norm(), 0.0);
}

#[test]
fn a_stylus_from_its_dock_is_at_home_where_it_comes_to_rest() {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    rig.tick(&Sample { tracking: Tracking::Docked, ..Sample::at(Duration::ZERO, desk(0.0, -65.0, 88.0)) });
    rig.read(desk(0.0, -65.0, 88.0), false);
    assert_eq!(strongest(&rig.glide(desk(5.0, -10.0, -8.0), 0.8, false)), 0.0);
    rig.wait(0.2, false);
    assert_eq!((rig.cue.state().phase, rig.cue.state().from_home.norm()), (Phase::Aiming, 0.0));
}

#[test]
fn a_home_with_no_room_to_play_in_goes_with_the_hand_to_the_middle() {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    rig.read(desk(75.0, -55.0, 30.0), false);
    assert_eq!(strongest(&rig.glide(desk(0.0, 0.0, 0.0), 0.5, false)), 0.0);
    assert_eq!(rig.cue.state().address.aim, 0.0);
    assert_near(rig.cue.state().from_home.norm(), 0.0, 1e-12);
}

#[test]
fn a_home_near_the_side_of_the_workspace_can_still_walk_that_way() {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    rig.read(desk(-50.0, 0.0, 0.0), false);
    rig.glide(desk(-72.0, 0.0, 0.0), 0.02, false);
    rig.wait(0.2, false);
    assert!(rig.cue.state().address.aim < -1.0);
}

#[test]
fn another_device_takes_over_the_shot_that_was_lined_up() {
    let mut rig = Rig::stylus(&lone_ball());
    rig.cue.request(Request::Aim(1.0));
    rig.wait(0.1, true);
    rig.cue.refit(&Profile::mouse());
    rig.read(desk(0.0, 0.0, 500.0), false);
    assert_eq!((rig.cue.state().phase, rig.cue.state().address.aim, rig.strokes().len()), (Phase::Aiming, 1.0, 0));
}
