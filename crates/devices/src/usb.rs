//! The permissions on a stylus's device nodes. Only Linux lists them, so elsewhere none is found.

use std::fs;
use std::path::{Path, PathBuf};

/// A USB vendor, and the one product of theirs that matters, if it is not all of them.
pub(crate) type UsbId = (&'static str, Option<&'static str>);

/// The rules that open these nodes to whoever is logged in.
pub const UDEV_RULES: &str = include_str!("../../../devices/70-ferrule.rules");

/// What to add to a vendor's bare refusal.
pub(crate) fn permission_advice(ids: &[UsbId]) -> String {
    let nodes = nodes(Path::new("/sys"), ids);
    match nodes.iter().find(|node| is_locked(node)) {
        Some(node) => {
            format!("no permission to open {}, so add the udev rules that `ferrule doctor` shows", node.display())
        }
        None if !nodes.is_empty() => "the permissions on its USB nodes are right".into(),
        None if cfg!(target_os = "linux") => "none is plugged in by USB, so permissions are not the cause".into(),
        None => "close any other program that uses it".into(),
    }
}

#[cfg(target_os = "linux")]
pub(crate) fn is_locked(node: &Path) -> bool {
    use rustix::fs::{Access, access};
    access(node, Access::READ_OK | Access::WRITE_OK) == Err(rustix::io::Errno::ACCESS)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_locked(_: &Path) -> bool {
    false
}

fn nodes(sys: &Path, ids: &[UsbId]) -> Vec<PathBuf> {
    let read = |folder: &Path, file| fs::read_to_string(folder.join(file)).ok();
    let node = |entry: fs::DirEntry| {
        let folder = entry.path().canonicalize().ok()?;
        let (usb, vendor) = folder.ancestors().find_map(|above| Some((above, read(above, "idVendor")?)))?;
        let product = read(usb, "idProduct")?;
        ids.iter().find(|id| id.0 == vendor.trim() && id.1.is_none_or(|wanted| wanted == product.trim()))?;
        let event = read(&folder, "uevent")?;
        Some(Path::new("/dev").join(event.lines().find_map(|line| line.strip_prefix("DEVNAME="))?))
    };
    let lists = ["bus/usb/devices", "class/hidraw", "class/tty"].map(|list| sys.join(list).read_dir());
    lists.into_iter().flatten().flatten().flatten().filter_map(node).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_stylus_s_nodes_are_found_through_its_usb_parent_and_other_devices_are_not() {
        let sys = tempfile::tempdir().unwrap();
        let add = |list: &str, folder: &str, files: &[(&str, &str)]| {
            let (list, folder) = (sys.path().join(list), sys.path().join("devices").join(folder));
            [&list, &folder].into_iter().for_each(|new| fs::create_dir_all(new).unwrap());
            files.iter().for_each(|(name, text)| fs::write(folder.join(name), format!("{text}\n")).unwrap());
            std::os::unix::fs::symlink(&folder, list.join(folder.file_name().unwrap())).unwrap();
        };
        let usb = |vendor, product, event| [("idVendor", vendor), ("idProduct", product), ("uevent", event)];
        add("bus/usb/devices", "3-1", &usb("2988", "0302", "MAJOR=189\nDEVNAME=bus/usb/003/007"));
        add("class/tty", "3-1/3-1:1.0/tty/ttyACM0", &[("uevent", "DEVNAME=ttyACM0")]);
        add("bus/usb/devices", "3-2", &usb("0403", "6001", "DEVNAME=bus/usb/003/008"));

        let found = nodes(sys.path(), &[("2988", None), ("0403", Some("cb48"))]);
        assert_eq!(found, ["/dev/bus/usb/003/007", "/dev/ttyACM0"].map(PathBuf::from));
    }
}
