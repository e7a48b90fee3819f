//! The test of whether the motors really work.

use ferrule_devices::{Probe, State, Verdict};
use ferrule_emulators::{Command, Event, Rig, Trouble, Vendor, on_each, wait_for};
use nalgebra::Vector3;

use crate::session::{kind, settings};

fn probe(vendor: Vendor, first: impl IntoIterator<Item = Command>) -> (Probe, Rig) {
    let rig = Rig::new(vendor);
    first.into_iter().for_each(|command| rig.send(command));
    (Probe::new(kind(&rig), settings(&rig)), rig)
}

fn verdict(probe: &mut Probe) -> Verdict {
    wait_for("a verdict", || {
        probe.poll();
        probe.test_force()
    })
}

#[test]
fn working_motors_move_a_stylus_that_is_held_lightly_or_firmly() {
    on_each(&[None, Some(Command::Loosen)], |grip| {
        let (mut probe, mut rig) = probe(Vendor::OpenHaptics, grip.clone());
        let verdict = verdict(&mut probe);
        assert!(matches!(verdict, Verdict::Moved(by) if by < 0.002), "{verdict:?}");
        assert!(rig.felt_since(None).iter().all(|force| force.norm() <= 0.88));
    });
}

#[test]
fn motors_that_are_dead_until_the_second_open_pass_once_reopened() {
    let (mut probe, mut rig) = probe(Vendor::OpenHaptics, [Command::Begin(Trouble::DeadMotors)]);
    assert!(matches!(verdict(&mut probe), Verdict::MovedOnceReopened(_)));
    assert_eq!(rig.count(&Event::Opened), 2);
}

#[test]
fn a_drifting_hand_does_not_pass_for_working_motors() {
    let drift = Command::Move { to: Vector3::x() * 0.5, speed: 0.005 };
    let (mut probe, _rig) = probe(Vendor::Dhd, [Command::Begin(Trouble::BurntMotors), drift]);
    assert_eq!(verdict(&mut probe), Verdict::Still);
}

#[test]
fn a_docked_stylus_is_waited_for() {
    let (mut probe, mut rig) = probe(Vendor::OpenHaptics, [Command::Begin(Trouble::Docked)]);
    wait_for("longer than a test takes", || {
        probe.poll();
        assert_eq!(probe.test_force(), None);
        probe.supervisor.status().filter(|status| status.ticks > 1200 && *probe.supervisor.state() == State::Docked)
    });
    assert!(rig.felt_since(None).iter().all(|force| force.norm() == 0.0));
    rig.send(Command::End(Trouble::Docked));
    assert!(matches!(verdict(&mut probe), Verdict::Moved(_)));
}
