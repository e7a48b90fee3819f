//! The two dialects of Haply's service.

use ferrule_devices::{DeviceKind, DeviceSettings};
use ferrule_emulators::{Command, Rig, Trouble, Vendor};

use crate::session::{Session, settings};

/// This also shows that an emulator fails a test whose driver breaks its rules.
#[test]
#[should_panic(expected = "broke the rules")]
fn an_older_service_whose_version_cannot_be_asked_is_spoken_to_as_a_current_one() {
    let rig = Rig::new(Vendor::OlderHaply);
    let settings = DeviceSettings { haply_http_address: None, ..settings(&rig) };
    let mut session = Session::on(DeviceKind::Haply, settings, rig);
    session.until("a command", |session| (session.rig.events().len() > 1).then_some(()));
}

/// The service keeps the last force for as long as the socket is open.
#[test]
fn a_message_that_cannot_be_read_is_answered_with_a_zero() {
    let mut session = Session::pushing(Vendor::Haply);
    session.rig.send(Command::Begin(Trouble::Failing("encoding".into())));
    session.until("a zero", |session| (session.rig.felt().norm() == 0.0).then_some(()));
    assert_eq!(session.rig.count(&ferrule_emulators::Event::Opened), 1, "the zero came by the same socket");
}
