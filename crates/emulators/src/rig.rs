//! A test's side of an emulator.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CString, OsString, c_char};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nalgebra::Vector3;
use serde_json::{Map, Value};
use tempfile::TempDir;

use crate::bench::{Bench, FOLDER_VARIABLE};
use crate::script::{Lines, lines};
use crate::{Command, Event, haply};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    OpenHaptics,
    Dhd,
    Haply,
    /// A service older than 3.5.
    OlderHaply,
    #[cfg(target_os = "linux")]
    TouchHid,
}

impl Vendor {
    pub const ALL: &[Self] = &[
        Self::OpenHaptics,
        Self::Dhd,
        Self::Haply,
        Self::OlderHaply,
        #[cfg(target_os = "linux")]
        Self::TouchHid,
    ];

    /// As `--device` takes it.
    pub fn device(self) -> &'static str {
        match self {
            Self::OpenHaptics => "openhaptics",
            Self::Dhd => "dhd",
            Self::Haply | Self::OlderHaply => "haply",
            #[cfg(target_os = "linux")]
            Self::TouchHid => "touch-hid",
        }
    }
}

/// One emulated stylus. Dropping it fails the test if the driver broke a rule.
pub struct Rig {
    pub vendor: Vendor,
    folder: TempDir,
    /// Device settings, by name, that lead to this emulator.
    settings: Vec<(&'static str, String)>,
    commands: Lines<Command>,
    unread: Lines<Event>,
    events: Vec<Event>,
    is_over: Arc<AtomicBool>,
}

impl Rig {
    pub fn new(vendor: Vendor) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let (commands, unread) = lines(folder.path());
        let is_over = Arc::default();
        let text = |path: &Path| path.to_str().expect("a temporary folder with a plain name").to_owned();
        // A copy under the vendor's name is a library of its own to the loader, with its own state.
        let install = |setting, unix, windows| {
            let name: &str = if cfg!(windows) { windows } else { unix };
            fs::copy(built_library(), folder.path().join(name)).expect("cargo builds the library beside the tests");
            vec![(setting, text(folder.path()))]
        };
        let settings = match vendor {
            Vendor::OpenHaptics => install("openhaptics-library", "libHD.so", "hd.dll"),
            Vendor::Dhd if cfg!(target_os = "macos") => install("dhd-library", "libdrd.dylib", ""),
            Vendor::Dhd => install("dhd-library", "libdrd.so", "drd64.dll"),
            Vendor::Haply | Vendor::OlderHaply => {
                let (socket, http) = haply::start(Bench::new(folder.path()), vendor == Vendor::OlderHaply, &is_over);
                let elsewhere = (http != socket).then(|| ("haply-http-address", http.to_string()));
                [("haply-address", format!("ws://{socket}/"))].into_iter().chain(elsewhere).collect()
            }
            #[cfg(target_os = "linux")]
            Vendor::TouchHid => {
                let node = folder.path().join("hidraw");
                crate::touch_hid::start(Bench::new(folder.path()), node.clone(), &is_over);
                vec![("touch-hid-path", text(&node))]
            }
        };
        Self { vendor, folder, settings, commands, unread, events: Vec::new(), is_over }
    }

    /// The vendor's library, if this rig has one.
    pub fn library(&self) -> Option<PathBuf> {
        let files = self.folder.path().read_dir().expect("the rig's folder").flatten().map(|entry| entry.path());
        files.into_iter().find(|file| [".so", ".dll", ".dylib"].iter().any(|end| file.to_string_lossy().contains(end)))
    }

    /// The device settings, as JSON, for a driver in this process. They reach this emulator and nothing else.
    #[allow(unsafe_code)]
    pub fn settings(&self) -> Value {
        let folder = CString::new(self.folder.path().to_string_lossy().as_bytes()).expect("a plain name");
        // SAFETY: this is our own library, which has this function. It stays loaded, to keep what it was told.
        unsafe {
            if let Some(library) = self.library().and_then(|path| libloading::Library::new(path).ok()) {
                let tell = library.get::<unsafe extern "C" fn(*const c_char)>(b"emulator_folder");
                tell.expect("our own function")(folder.as_ptr());
                std::mem::forget(library);
            }
        }
        let named = self.settings.iter().map(|(name, value)| (name.to_string(), value.as_str().into()));
        named.chain([("search".into(), false.into())]).collect::<Map<_, _>>().into()
    }

    /// The same for a driver in another process.
    pub fn environment(&self) -> Vec<(String, OsString)> {
        let named = self
            .settings
            .iter()
            .map(|(name, value)| (format!("FERRULE_{}", name.to_uppercase().replace('-', "_")), value.into()));
        let node = (self.vendor.device() == "touch-hid").then(|| ("LD_PRELOAD".into(), built_library().into()));
        let own = [(FOLDER_VARIABLE.into(), self.folder.path().into()), ("FERRULE_DEVICE_SEARCH".into(), "off".into())];
        named.chain(node).chain(own).collect()
    }

    /// The emulator obeys before it answers the driver's next call.
    pub fn send(&self, command: Command) {
        self.commands.write(&command);
    }

    /// Everything so far.
    pub fn events(&mut self) -> &[Event] {
        self.events.extend(self.unread.read());
        &self.events
    }

    pub fn count(&mut self, wanted: &Event) -> usize {
        self.events().iter().filter(|event| *event == wanted).count()
    }

    /// What the hand felt in each exchange since the emulator last obeyed `command`, or since the start.
    pub fn felt_since(&mut self, command: Option<&Command>) -> Vec<Vector3<f64>> {
        let events = self.events();
        let obeyed = command.cloned().map(Event::Obeyed);
        let from = obeyed.map_or(0, |obeyed| events.iter().rposition(|event| *event == obeyed).unwrap_or(events.len()));
        events[from..].iter().filter_map(felt).collect()
    }

    /// The force of the newest exchange.
    pub fn felt(&mut self) -> Vector3<f64> {
        self.events().iter().rev().find_map(felt).unwrap_or_default()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        let misuses: Vec<_> =
            self.events().iter().filter(|event| matches!(event, Event::Misuse(_))).take(5).cloned().collect();
        assert!(
            misuses.is_empty() || thread::panicking(),
            "the driver for {:?} broke the rules: {misuses:?}",
            self.vendor
        );
    }
}

fn felt(event: &Event) -> Option<Vector3<f64>> {
    if let Event::Felt(force) = event { Some(*force) } else { None }
}

/// Cargo puts it beside the running test.
fn built_library() -> PathBuf {
    env::current_exe()
        .expect("a test knows its path")
        .with_file_name(format!("{DLL_PREFIX}ferrule_emulators{DLL_SUFFIX}"))
}

/// Asks until there is an answer. The limit is far beyond what a busy machine needs: it only ends a failed test.
#[track_caller]
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(began.elapsed() < Duration::from_secs(40), "waited in vain for {what}");
        thread::sleep(Duration::from_millis(4));
    }
}

/// Runs a check on several emulators at once, since each mostly waits.
pub fn on_each<T: Sync>(cases: &[T], check: impl Fn(&T) + Sync) {
    thread::scope(|scope| cases.iter().for_each(|case| _ = scope.spawn(|| check(case))));
}
