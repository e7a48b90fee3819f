//! What must hold whoever made the stylus.

use std::sync::atomic::Ordering;

use ferrule_devices::{Fault, State};
use ferrule_emulators::{Command, Event, Trouble, Vendor, on_each, wait_for};
use ferrule_haptics::{Buttons, Tracking};
use nalgebra::{UnitQuaternion, Vector3};

use crate::session::Session;

#[test]
fn motion_turns_buttons_and_force_arrive_in_si_units_and_the_desk_s_axes() {
    on_each(Vendor::ALL, |&vendor| {
        // Reaching this state has already shown the force's unit and axes.
        let mut session = Session::pushing(vendor);
        let start = session.until_sample("a reading", |_| true).position;
        let to = Vector3::new(0.03, 0.02, -0.01);
        session.rig.send(Command::Move { to, speed: 0.3 });
        // Friction may stop the hand 0.33 mm short along each axis, both here and at the start.
        session.until_sample("the move", |sample| (sample.position - start - to).amax() < 0.0015);

        if session.supervisor.profile().unwrap().wrist {
            let turn = Vector3::new(0.3, -0.5, 0.1);
            session.rig.send(Command::Turn(turn));
            session.until_sample("the turn", |sample| sample.orientation.angle_to(&UnitQuaternion::new(turn)) < 1e-6);
            for (mask, first, second) in [(1, true, false), (2, false, true)] {
                session.rig.send(Command::Buttons(mask));
                session.until_sample("a button", |sample| sample.buttons == Buttons { first, second });
            }
        } else {
            assert_eq!(vendor.device(), "touch-hid");
        }
    });
}

#[test]
fn dropping_the_supervisor_leaves_no_force_and_closes_the_device() {
    on_each(Vendor::ALL, |&vendor| {
        let Session { supervisor, mut rig, .. } = Session::pushing(vendor);
        drop(supervisor);
        if vendor.device() == "touch-hid" {
            let zeros = |felt: Vec<Vector3<f64>>| felt.iter().rev().take_while(|force| force.norm() == 0.0).count();
            wait_for("fifty zeros", || (zeros(rig.felt_since(None)) >= 50).then_some(()));
        } else {
            wait_for("the closing", || (rig.count(&Event::Closed) == 1).then_some(()));
        }
        assert_eq!(rig.felt(), Vector3::zeros());
    });
}

#[test]
fn a_panic_in_the_servo_zeroes_the_force_and_is_reported() {
    on_each(Vendor::ALL, |&vendor| {
        let mut session = Session::pushing(vendor);
        session.game.record.panics.store(true, Ordering::Relaxed);
        session.until_fault(Fault::Panicked);
        session.until("no force", |session| (session.rig.felt() == Vector3::zeros()).then_some(()));
    });
}

/// The trouble takes the force off and pauses the match; when it ends, 50 mm away, force fades back in.
fn check_trouble(vendor: Vendor, trouble: Trouble, is_expected: impl Fn(Fault) -> bool) {
    let mut session = Session::pushing(vendor);
    let (begin, end) = (Command::Begin(trouble.clone()), Command::End(trouble.clone()));
    session.rig.send(begin.clone());
    session.until_state(|state| matches!(state, State::Fault(fault) if is_expected(*fault)));
    assert!(session.supervisor.pauses());
    session
        .until("the emulator's word", |session| (session.rig.count(&Event::Obeyed(begin.clone())) == 1).then_some(()));
    session.until("no force", |session| (session.rig.felt() == Vector3::zeros()).then_some(()));
    session.check_released(&begin);

    session.rig.send(Command::Jump(Vector3::new(0.05, 0.0, 0.0)));
    session.rig.send(end.clone());
    session.until_pushing();
    session.check_faded_in(&end);
    assert!(!session.supervisor.pauses());
    let samples = session.samples();
    assert!(samples.iter().all(|sample| sample.tracking != Tracking::Live || sample.is_usable()));
    assert!(samples.iter().all(|sample| !sample.buttons.first), "{vendor:?} made up a press during {trouble:?}");
}

fn is_lost(fault: Fault) -> bool {
    matches!(fault, Fault::Unplugged | Fault::Driver { code: 0x302, internal: -28 })
}

#[test]
fn unplugging_pauses_until_the_stylus_is_back() {
    on_each(Vendor::ALL, |&vendor| check_trouble(vendor, Trouble::Unplugged, is_lost));
}

#[test]
fn any_call_of_the_tick_may_fail() {
    let hd = ["BeginFrame", "CheckCalibration", "GetDoublev", "GetBooleanv", "GetIntegerv", "SetDoublev", "EndFrame"];
    let dhd = ["GetStatus", "GetPosition", "GetOrientationFrame", "SetForce"];
    let hd = hd.map(|call| (Vendor::OpenHaptics, format!("hd{call}")));
    let dhd = dhd.map(|call| (Vendor::Dhd, format!("dhd{call}")));
    for calls in [&hd[..], &dhd, &[(Vendor::Haply, "service".into())]] {
        on_each(calls, |(vendor, call)| check_trouble(*vendor, Trouble::Failing(call.clone()), is_lost));
    }
}

#[test]
fn stale_data_takes_the_force_off() {
    on_each(Vendor::ALL, |&vendor| {
        check_trouble(vendor, Trouble::Stale, |fault| matches!(fault, Fault::Silent | Fault::Hung))
    });
}

#[test]
fn a_reading_that_is_not_a_number_never_reaches_the_servo() {
    on_each(Vendor::ALL, |&vendor| check_trouble(vendor, Trouble::Garbled, |fault| fault == Fault::Garbled));
}

#[test]
fn losing_calibration_or_power_pauses_and_says_so() {
    let vendors = [Vendor::OpenHaptics, Vendor::Dhd, Vendor::Haply];
    on_each(&vendors, |&vendor| {
        check_trouble(vendor, Trouble::Uncalibrated, |fault| matches!(fault, Fault::Uncalibrated(_)))
    });
    on_each(&vendors[1..], |&vendor| check_trouble(vendor, Trouble::NoPower, |fault| fault == Fault::NoPower));
}

#[test]
fn an_uncalibrated_arm_gives_no_force_until_it_is_calibrated() {
    on_each(Vendor::ALL, |&vendor| {
        let mut session = Session::new(vendor, [Command::Begin(Trouble::Uncalibrated)]);
        session.until_state(|state| matches!(state, State::Fault(Fault::Uncalibrated(_))));
        assert!(session.ticks(100).iter().all(|sample| sample.tracking == Tracking::Lost));
        assert!(session.rig.felt_since(None).iter().all(|force| force.norm() == 0.0));
        // The Touch is cured by its inkwell, whichever way it is driven.
        if matches!(vendor.device(), "dhd" | "haply") {
            session.rig.send(Command::End(Trouble::Uncalibrated));
        }
        session.until_pushing();
    });
}

#[test]
fn a_jump_in_position_is_not_passed_on_as_motion() {
    on_each(Vendor::ALL, |&vendor| {
        let mut session = Session::pushing(vendor);
        // If the machine stalls just then, a hand could have gone that far, so it is tried until it is seen.
        let mut side = 1.0;
        let jump = session.until("a jump", |session| {
            side = -side;
            let jump = Command::Jump(Vector3::new(0.05 * side, 0.0, 0.0));
            session.rig.send(jump.clone());
            session.ticks(50);
            (*session.supervisor.state() == State::Fault(Fault::Jumped)).then_some(jump)
        });
        session.until_pushing();
        assert!(session.rig.felt_since(Some(&jump)).contains(&Vector3::zeros()));
        assert_eq!(session.rig.count(&Event::Opened), 1);
    });
}

#[test]
fn a_docked_stylus_gets_no_force() {
    let vendors = Vendor::ALL.iter().filter(|vendor| matches!(vendor.device(), "openhaptics" | "touch-hid"));
    on_each(&vendors.collect::<Vec<_>>(), |&&vendor| {
        let mut session = Session::new(vendor, [Command::Begin(Trouble::Docked)]);
        session.until_state(|state| *state == State::Docked);
        assert!(session.ticks(100).iter().all(|sample| sample.tracking != Tracking::Live));
        assert!(session.rig.felt_since(None).iter().all(|force| force.norm() == 0.0));
        session.until_pushing();
    });
}
