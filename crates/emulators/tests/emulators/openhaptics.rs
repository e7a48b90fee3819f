//! What owners of the Touch and the Phantoms have met.

use ferrule_devices::{DeviceKind, DeviceSettings, Fault, State};
use ferrule_emulators::{Command, Event, Rig, Trouble, Vendor::OpenHaptics, on_each};
use ferrule_haptics::Tracking;
use nalgebra::Vector3;

use crate::session::{Session, settings};

#[test]
fn the_device_s_own_answers_lower_the_profile() {
    let mut session = Session::new(OpenHaptics, [Command::Model("PHANTOM Premium 1.5".into())]);
    // This model has no inkwell, and its switch reads as docked.
    session.until_pushing();
    let profile = session.supervisor.profile().unwrap();
    assert_eq!(profile.name, "PHANTOM Premium 1.5");
    let limits = [profile.peak_force, profile.continuous_force, profile.stiffness, profile.damping, profile.force_rate];
    assert_eq!(limits, [3.3, 0.88, 500.0, 3.0, 1800.0]);
    assert!((profile.workspace.size() - Vector3::new(0.16, 0.12, 0.07)).norm() < 1e-12);
}

#[test]
fn a_call_that_hangs_is_reported_and_the_game_goes_on_with_the_mouse() {
    let mut session = Session::pushing(OpenHaptics);
    session.rig.send(Command::Begin(Trouble::Hang));
    session.until_fault(Fault::Hung);
    assert_eq!(session.rig.felt(), Vector3::zeros(), "the emulator has no watchdog of its own");
    session.supervisor.switch(DeviceKind::Mouse);
    session.until_state(|state| *state == State::Ready("mouse".into()));
    session.ticks(10);
    assert_eq!(session.game.servos_returned, 1);

    let Session { supervisor, mut rig, .. } = session;
    drop(supervisor);
    assert_eq!(rig.count(&Event::Closed), 0, "the library is still hanging");
    rig.send(Command::End(Trouble::Hang));
    ferrule_emulators::wait_for("the closing", || (rig.count(&Event::Closed) == 1).then_some(()));
}

#[test]
fn a_stroke_has_the_same_speed_whatever_rate_the_library_keeps() {
    on_each(&[1024.0, 500.0], |&rate| {
        let from = Command::Jump(Vector3::new(-0.08, 0.0, 0.0));
        let mut session = Session::new(OpenHaptics, [Command::Rate(rate), from]);
        session.until_pushing();
        session.rig.send(Command::Move { to: Vector3::new(0.08, 0.0, 0.0), speed: 0.2 });
        session.until_sample("the stroke's end", |sample| sample.position.x > 0.075);
        let steady: Vec<_> =
            session.samples().into_iter().filter(|sample| (-0.03..0.07).contains(&sample.position.x)).collect();
        let pairs = steady.iter().zip(&steady[steady.len() / 2..]);
        let mut speeds: Vec<_> =
            pairs.map(|(a, b)| (b.position.x - a.position.x) / (b.time - a.time).as_secs_f64()).collect();
        speeds.sort_by(f64::total_cmp);
        let speed = speeds[speeds.len() / 2];
        assert!((speed / 0.2 - 1.0).abs() < 0.005, "{speed} m/s at {rate} Hz");
    });
}

#[test]
fn an_arm_that_turns_but_never_moves_gets_no_force_and_advice() {
    let mut session = Session::new(OpenHaptics, [Command::Begin(Trouble::Frozen)]);
    session.until_fault(Fault::Frozen);
    session.rig.send(Command::Turn(Vector3::new(0.0, 0.4, 0.0)));
    assert!(session.ticks(100).iter().all(|sample| sample.tracking == Tracking::Lost));
    assert!(session.rig.felt_since(None).iter().all(|force| force.norm() == 0.0));
}

#[test]
fn the_older_default_name_is_tried_and_any_other_can_be_set() {
    Session::new(OpenHaptics, [Command::Name("Default PHANToM".into())]).until_pushing();

    let rig = Rig::new(OpenHaptics);
    rig.send(Command::Name("Left Device".into()));
    let named = DeviceSettings { openhaptics_name: Some("Left Device".into()), ..settings(&rig) };
    Session::on(DeviceKind::Openhaptics, named, rig).until_pushing();
}

#[test]
fn a_communication_error_from_the_first_tick_on_is_said_once() {
    on_each(&["hdBeginFrame", "hdEndFrame", "hdStartScheduler"], |call| {
        let trouble = Trouble::Failing(call.to_string());
        let mut session = Session::new(OpenHaptics, [Command::Begin(trouble.clone())]);
        session.until("three tries", |session| (session.rig.count(&Event::Closed) >= 3).then_some(()));
        assert_eq!(session.messages.len(), 2, "{:?}", session.messages);
        assert!(session.messages[1].contains("error 0x302 (internal code -28)"), "{:?}", session.messages);
        session.rig.send(Command::End(trouble));
        session.until_pushing();
    });
}

#[test]
fn a_force_error_drops_the_force_and_fades_it_back_while_tracking_goes_on() {
    let errors = [0x201, 0x202, 0x204].map(|code| (code, Fault::ForceRefused(code), true));
    on_each(&[&errors[..], &[(0x203, Fault::TooFast, false)]].concat(), |&(code, fault, pauses)| {
        let mut session = Session::pushing(OpenHaptics);
        let raise = Command::Raise(code, 0);
        // The report lasts 0.4 s, which a test that is starved of time can miss.
        session.until("the report", |session| {
            session.rig.send(raise.clone());
            (*session.supervisor.state() == State::Fault(fault)).then_some(())
        });
        assert_eq!(session.supervisor.pauses(), pauses);
        session.until_pushing();
        assert_eq!(session.rig.felt_since(Some(&raise))[0], Vector3::zeros());
        session.check_faded_in(&raise);
        assert!(session.samples().iter().all(|sample| sample.tracking == Tracking::Live));
    });
}

#[test]
fn warm_motors_rest_until_they_are_cool_and_the_stylus_still_plays() {
    let mut session = Session::pushing(OpenHaptics);
    let warm = Command::Begin(Trouble::Warm);
    session.rig.send(warm.clone());
    session.until_fault(Fault::Warm);
    assert!(!session.supervisor.pauses());
    // Longer than the shortest rest.
    assert!(session.ticks(2200).iter().all(|sample| sample.tracking == Tracking::Live));
    session.check_released(&warm);
    session.rig.send(Command::End(Trouble::Warm));
    session.until_pushing();
    session.check_faded_in(&warm);
}

#[test]
fn a_tripped_watchdog_clears_without_reopening() {
    let mut session = Session::pushing(OpenHaptics);
    let raise = Command::Raise(0x300, 0);
    session.rig.send(raise.clone());
    session.until("a zero", |session| session.rig.felt_since(Some(&raise)).contains(&Vector3::zeros()).then_some(()));
    session.until_pushing();
    assert_eq!(session.rig.count(&Event::Opened), 1);
}
