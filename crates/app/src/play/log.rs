//! The log file, which is all that is left of a failure when the game was started from the desktop.

use std::fs::{self, File};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ferrule_game::store::Store;

/// Bytes. A longer log is begun afresh at the next start.
const LONGEST: u64 = 1 << 20;

static PANICKED: AtomicBool = AtomicBool::new(false);

/// Returns the log's path. A home that cannot be written to is no reason not to play.
pub fn start(store: &Store) -> PathBuf {
    let path = store.saves_folder().join("ferrule.log");
    if fs::metadata(&path).is_ok_and(|log| log.len() > LONGEST) {
        fs::remove_file(&path).ok();
    }
    let file =
        fs::create_dir_all(store.saves_folder()).and_then(|()| File::options().create(true).append(true).open(&path));
    if let Ok(file) = file {
        tracing_subscriber::fmt().with_writer(Mutex::new(file)).log_internal_errors(false).init();
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PANICKED.store(true, Ordering::Relaxed);
        tracing::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        report(panic);
    }));
    path
}

/// On any thread.
pub fn has_panicked() -> bool {
    PANICKED.load(Ordering::Relaxed)
}

/// Turns a panic into an error, so that the caller still closes the device and finishes saving.
pub fn surviving_panic(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow::anyhow!("the graphics loop panicked")))
}
