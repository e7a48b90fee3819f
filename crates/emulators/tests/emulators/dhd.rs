//! What owners of Force Dimension's devices and the Falcon have met.

use ferrule_devices::Fault;
use ferrule_emulators::{Command, Trouble, Vendor::Dhd, on_each};
use ferrule_haptics::Tracking;
use nalgebra::{UnitQuaternion, Vector3};

use crate::session::Session;

#[test]
fn a_falcon_works_without_a_wrist_or_a_watchdog() {
    let mut session = Session::new(Dhd, [Command::Model("60".into()), Command::Buttons(1)]);
    session.until_pushing();
    let profile = session.supervisor.profile().unwrap();
    assert_eq!((profile.name.as_str(), profile.wrist), ("Falcon", false));
    let sample = session.until_sample("the button", |sample| sample.buttons.first);
    assert_eq!(sample.orientation, UnitQuaternion::identity());
}

#[test]
fn buttons_that_cannot_be_read_count_as_released() {
    let mut session = Session::new(Dhd, [Command::Buttons(1)]);
    session.until_sample("the button", |sample| sample.buttons.first);
    session.rig.send(Command::Begin(Trouble::Failing("dhdGetButtonMask".into())));
    session.until_sample("no button", |sample| !sample.buttons.first && !sample.buttons.second);
}

#[test]
fn force_fades_back_after_too_much_speed_or_the_watchdog() {
    on_each(&[2, 3], |&cause| {
        let mut session = Session::pushing(Dhd);
        let brake = Command::Brake(cause);
        session.rig.send(brake.clone());
        session.until("the brakes", |session| {
            session.rig.felt_since(Some(&brake)).contains(&Vector3::zeros()).then_some(())
        });
        session.until_pushing();
        session.check_faded_in(&brake);
        // The shot that tripped the speed check must still count.
        assert!(session.samples().iter().all(|sample| sample.tracking == Tracking::Live));
    });
}

#[test]
fn force_that_the_player_switched_off_stays_off_until_they_switch_it_on() {
    on_each(&[1, 6], |&cause| {
        let mut session = Session::pushing(Dhd);
        let brake = Command::Brake(cause);
        session.rig.send(brake.clone());
        session.until_fault(Fault::SwitchedOff);
        assert!(!session.supervisor.pauses());
        assert!(session.ticks(1000).iter().all(|sample| sample.tracking == Tracking::Live));
        session.check_released(&brake);
        session.rig.send(Command::ForceButton);
        session.until_pushing();
        session.check_faded_in(&brake);
    });
}

#[test]
fn a_cause_left_over_from_an_earlier_program_does_not_keep_force_off() {
    Session::new(Dhd, [Command::Brake(1)]).until_pushing();
}
