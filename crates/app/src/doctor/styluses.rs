//! Tries each stylus driver, with no force.

use std::thread;
use std::time::Duration;

use ferrule_devices::{DeviceError, DeviceKind, DeviceSettings, Probe, State, UDEV_RULES, find_touch_hid};

use super::{Finding, Health, Stylus};

pub const DRIVERS: [DeviceKind; 4] =
    [DeviceKind::Openhaptics, DeviceKind::TouchHid, DeviceKind::Dhd, DeviceKind::Haply];

pub const POLL: Duration = Duration::from_millis(10);

pub fn find(settings: &DeviceSettings) -> Vec<Stylus> {
    thread::scope(|scope| {
        let checks = DRIVERS.map(|driver| scope.spawn(move || Stylus { driver, finding: check(driver, settings) }));
        checks.into_iter().filter_map(|check| check.join().ok()).collect()
    })
}

fn check(driver: DeviceKind, settings: &DeviceSettings) -> Finding {
    if driver == DeviceKind::TouchHid {
        // It is only looked for: nothing of a partly known protocol is sent unasked.
        return find_touch_hid(settings).map_or_else(missing, |path| {
            Finding::ok(format!("a Touch is at {path}, for the experimental `--device touch-hid`"))
        });
    }
    let mut probe = Probe::new(driver, settings.clone());
    while matches!(probe.supervisor.state(), State::Opening { .. }) {
        thread::sleep(POLL);
        probe.poll();
    }
    match (probe.supervisor.state(), probe.supervisor.profile()) {
        (State::Unavailable(error), _) => missing(error.clone()),
        (State::Ready(_) | State::Docked, Some(profile)) => {
            Finding::ok(format!("{}, up to {} N and {} N/m", profile.name, profile.peak_force, profile.stiffness))
        }
        (state, _) => Finding::of(Health::Warning, state),
    }
}

fn missing(error: DeviceError) -> Finding {
    let mut finding = Finding::of(Health::Missing, error);
    if let Some(remedy) = finding.remedy.as_mut().filter(|remedy| remedy.contains("udev rules")) {
        // An installed program has no repository beside it.
        *remedy = format!("{remedy}\n\n{UDEV_RULES}");
    }
    finding
}
