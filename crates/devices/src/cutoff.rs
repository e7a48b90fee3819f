//! Takes the force off when the process is told to end or to stand still, whatever its other threads are doing.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{io, panic};

use signal_hook::consts::signal;

static LEAVING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static PANIC_IN_TICK: OnceLock<String> = OnceLock::new();
static SUSPENDING: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_IN_TICK: Cell<bool> = const { Cell::new(false) });

#[cfg(unix)]
const ENDING_SIGNALS: [i32; 9] = {
    use signal::*;
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ]
};
#[cfg(windows)]
const ENDING_SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

/// From now on, a signal to end or a panic on any thread zeroes every device's force in its next tick, and sets
/// [`is_leaving`]. The caller must watch that, and leave. Call this once, before a device is opened.
pub fn install() -> io::Result<()> {
    for signal in ENDING_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&LEAVING))?;
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        LEAVING.store(true, Ordering::Relaxed);
        if IS_IN_TICK.get() {
            // A backtrace, or a full pipe, would hold up the tick that has to send the zero.
            PANIC_IN_TICK.get_or_init(|| panic.to_string());
        } else {
            report(panic);
        }
    }));
    #[cfg(unix)]
    release_before_suspending()?;
    Ok(())
}

/// Whether the program has been told to end, or has panicked.
pub fn is_leaving() -> bool {
    LEAVING.load(Ordering::Relaxed)
}

/// Where and why a servo panicked. No earlier panic hook has heard of it, so it is the caller's to report.
pub fn panic_in_tick() -> Option<&'static str> {
    PANIC_IN_TICK.get().map(String::as_str)
}

/// Runs a servo's tick, and gives `None` if it panics.
pub(crate) fn guard<T>(tick: impl FnOnce() -> T) -> Option<T> {
    IS_IN_TICK.set(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(tick));
    IS_IN_TICK.set(false);
    outcome.ok()
}

pub(crate) fn is_holding() -> bool {
    is_leaving() || SUSPENDING.load(Ordering::Relaxed)
}

/// Ctrl+Z would otherwise stop the loop with its last force on.
#[cfg(unix)]
fn release_before_suspending() -> io::Result<()> {
    /// Many ticks, so that a zero reaches the device even on a busy machine.
    const LETTING_GO: std::time::Duration = std::time::Duration::from_millis(100);
    let mut signals = signal_hook::iterator::Signals::new([signal::SIGTSTP, signal::SIGTTIN, signal::SIGTTOU])?;
    std::thread::Builder::new().name("suspend".into()).spawn(move || {
        for signal in &mut signals {
            SUSPENDING.store(true, Ordering::Relaxed);
            std::thread::sleep(LETTING_GO);
            // If stopping fails, the game just goes on.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            SUSPENDING.store(false, Ordering::Relaxed);
        }
    })?;
    Ok(())
}
