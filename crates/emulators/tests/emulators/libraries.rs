//! A vendor's library as installers really leave it.

use std::fs;

use ferrule_devices::{DeviceError, DeviceKind, DeviceSettings, Opening};
use ferrule_emulators::{Rig, Vendor};

use crate::session::{kind, settings};

fn failure(kind: DeviceKind, settings: &DeviceSettings) -> DeviceError {
    Opening::begin(kind, settings).wait().map(drop).unwrap_err()
}

/// Changes a name inside the library to another of the same length.
fn failure_with(vendor: Vendor, name: &str, changed: &str) -> DeviceError {
    let rig = Rig::new(vendor);
    let mut bytes = fs::read(rig.library().unwrap()).unwrap();
    let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(name.as_bytes())).collect();
    places.iter().for_each(|&at| bytes[at..][..name.len()].copy_from_slice(changed.as_bytes()));
    fs::write(rig.library().unwrap(), bytes).unwrap();
    failure(kind(&rig), &settings(&rig))
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_with_only_a_fully_numbered_name_loads() {
    for (vendor, name) in [(Vendor::OpenHaptics, "libHD.so.3.4.0"), (Vendor::Dhd, "libdhd.so.3.14.0")] {
        let rig = Rig::new(vendor);
        let library = rig.library().unwrap();
        fs::rename(&library, library.with_file_name(name)).unwrap();
        assert_eq!(Opening::begin(kind(&rig), &settings(&rig)).wait().unwrap().0, kind(&rig));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_dependency_is_named() {
    let error = failure_with(Vendor::OpenHaptics, "libgcc_s.so.1", "libabsnt.so.5");
    assert!(
        matches!(&error, DeviceError::LibraryUnloadable { reason, .. } if reason.contains("libabsnt.so.5")),
        "{error}"
    );
}

#[cfg(not(target_os = "macos"))]
#[test]
fn a_missing_function_is_named() {
    let error = failure_with(Vendor::Dhd, "dhdGetButtonMask", "dhdGetButtonMasq");
    assert!(matches!(error, DeviceError::SymbolAbsent { symbol: "dhdGetButtonMask", .. }), "{error}");
}

#[test]
fn an_absent_library_says_where_it_was_looked_for() {
    let rig = Rig::new(Vendor::Dhd);
    let absent = rig.library().unwrap().with_file_name("elsewhere");
    let error = failure(DeviceKind::Dhd, &DeviceSettings { dhd_library: Some(absent), ..DeviceSettings::isolated() });
    assert!(matches!(&error, DeviceError::LibraryAbsent { tried, .. } if tried.ends_with("elsewhere")), "{error}");
}
