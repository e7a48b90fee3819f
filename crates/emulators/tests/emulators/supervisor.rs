//! Finding a stylus, retrying, and switching.

use std::sync::Arc;

use ferrule_devices::{DeviceError, DeviceKind, DeviceSettings, Host, Opening, ServoHandle, State};
use ferrule_emulators::{Command, Event, Rig, Trouble, Vendor, on_each, wait_for};
use nalgebra::Vector3;

use crate::session::{Game, Session, kind, settings};

fn auto(vendor: Vendor, first: impl IntoIterator<Item = Command>) -> Session {
    let rig = Rig::new(vendor);
    first.into_iter().for_each(|command| rig.send(command));
    Session::on(DeviceKind::Auto, settings(&rig), rig)
}

#[test]
fn auto_finds_every_stylus_but_never_drives_a_touch_directly() {
    on_each(Vendor::ALL, |&vendor| {
        let mut session = auto(vendor, []);
        if vendor.device() == "touch-hid" {
            session.until_state(|state| matches!(state, State::MouseInstead(_)));
            assert_eq!(session.rig.events(), []);
        } else {
            session.until_pushing();
            assert_eq!(session.supervisor.kind().to_string(), vendor.device());
        }
    });
}

#[test]
fn auto_falls_back_to_the_mouse_and_says_why() {
    let cases = [
        (Vendor::OpenHaptics, "error 0x300, internal code 7"),
        (Vendor::Dhd, "sees no device"),
        (Vendor::Haply, "lists no Inverse3"),
    ];
    on_each(&cases, |&(vendor, why)| {
        let mut session = auto(vendor, [Command::Begin(Trouble::Unplugged)]);
        session.ticks(10);
        assert_eq!((session.supervisor.kind(), session.supervisor.pauses()), (DeviceKind::Mouse, false));
        let said = session.messages.last().unwrap();
        assert!(said.starts_with("playing with the mouse") && said.contains(why), "{said}");
    });
}

#[test]
fn settings_that_name_nothing_reach_nothing() {
    let Err(DeviceError::NoStylus(errors)) = Opening::begin(DeviceKind::Auto, &DeviceSettings::isolated()).wait()
    else {
        panic!("something was found");
    };
    assert!(errors.len() == 3 && errors.iter().all(|error| matches!(error, DeviceError::SearchOff { .. })));
}

#[test]
fn a_stylus_asked_for_by_name_is_given_up_after_four_tries() {
    let mut session = Session::new(Vendor::Dhd, [Command::RefuseOpens { count: 4, millis: 0 }]);
    let state = session.until_state(|state| matches!(state, State::Unavailable(_)));
    assert!(state.to_string().contains("communication error"), "{state}");
    session.supervisor.reconnect();
    session.until_pushing();
}

#[test]
fn two_slow_refusals_are_retried_with_progress_while_the_caller_goes_on() {
    let mut session = auto(Vendor::Dhd, [Command::RefuseOpens { count: 2, millis: 400 }]);
    let mut polls = 0;
    session.until("the second try", |session| {
        polls += 1;
        (*session.supervisor.state() == State::Opening { attempt: 2 }).then_some(())
    });
    assert!(polls > 1, "the first poll waited for the vendor");
    session.until_pushing();
    let again = |attempt| State::Opening { attempt }.to_string();
    assert_eq!(session.messages[..4], [again(1), again(2), again(3), "playing with the omega.7".into()]);
}

#[test]
fn a_still_stylus_is_ready_and_only_much_later_draws_advice() {
    let mut session = Session::new(Vendor::Dhd, [Command::Begin(Trouble::BurntMotors)]);
    session.until_state(|state| matches!(state, State::Ready(_)));
    session.until_state(|state| *state == State::Unmoved);
    assert!(!session.supervisor.pauses());
    session.rig.send(Command::Move { to: Vector3::x() * 0.01, speed: 0.1 });
    session.until_state(|state| matches!(state, State::Ready(_)));
}

#[test]
fn switching_to_the_mouse_and_back_closes_the_stylus_and_keeps_the_servo() {
    on_each(Vendor::ALL, |&vendor| {
        let mut session = Session::pushing(vendor);
        session.supervisor.switch(DeviceKind::Mouse);
        session.until("no force", |session| (session.rig.felt() == Vector3::zeros()).then_some(()));
        session.until_state(|state| *state == State::Ready("mouse".into()));
        session.supervisor.switch(kind(&session.rig));
        session.until_pushing();
        assert_eq!((session.rig.count(&Event::Opened), session.game.servos_returned), (2, 2));
    });
}

#[test]
fn a_stylus_that_opens_after_the_player_chose_the_mouse_is_closed_unused() {
    let mut session = Session::new(Vendor::OpenHaptics, []);
    session.until("one poll", |_| Some(()));
    session.supervisor.switch(DeviceKind::Mouse);
    session.until("the closing", |session| (session.rig.count(&Event::Closed) == 1).then_some(()));
    assert!(session.rig.felt_since(None).is_empty());
}

#[test]
fn a_library_s_device_opens_and_closes_a_hundred_times() {
    on_each(&[Vendor::OpenHaptics, Vendor::Dhd], |&vendor| {
        let (mut rig, mut game) = (Rig::new(vendor), Game::default());
        for _ in 0..100 {
            let (_, device) = Opening::begin(kind(&rig), &settings(&rig)).wait().unwrap();
            let servo = game.servo(device.profile(), None);
            let mut handle = ServoHandle::start(device, servo, Arc::default());
            wait_for("a tick", || (handle.status().ticks > 0).then_some(()));
            let (servo, closing) = handle.stop();
            assert!(servo.is_some());
            wait_for("the closing", || closing.is_done().then_some(()));
        }
        assert_eq!((rig.count(&Event::Opened), rig.count(&Event::Closed)), (100, 100));
    });
}
