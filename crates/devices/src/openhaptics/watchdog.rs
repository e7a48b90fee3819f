//! Notices from our own thread that the library's has stalled with a force on.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

/// Between looks. With [`STALLED_AFTER`], force is off within 10 ms.
pub(super) const LOOK_EVERY: Duration = Duration::from_millis(2);

const STALLED_AFTER: Duration = Duration::from_millis(7);

#[derive(Default)]
pub(super) struct Watchdog {
    /// When the last frame sent a force, in microseconds; zero if it sent none.
    pushed: AtomicU64,
    has_bitten: AtomicBool,
}

impl Watchdog {
    pub fn feed(&self, now: Duration, is_pushing: bool) {
        self.pushed.store(if is_pushing { now.as_micros() as u64 } else { 0 }, Ordering::Relaxed);
    }

    /// Calls `cut_force` if a force has been left on.
    pub fn look(&self, now: Duration, cut_force: impl FnOnce()) {
        let is_stalled = |pushed| pushed != 0 && now > Duration::from_micros(pushed) + STALLED_AFTER;
        let bite =
            self.pushed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |pushed| is_stalled(pushed).then_some(0));
        if bite.is_ok() {
            cut_force();
            // Only now, so that the frame that turns force on again comes after the cut.
            self.has_bitten.store(true, Ordering::Release);
        }
    }

    /// Whether force was cut since this was last asked.
    pub fn has_bitten(&self) -> bool {
        self.has_bitten.swap(false, Ordering::Acquire)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_bites_once_within_10_ms_and_only_if_a_force_is_on() {
        for (is_pushing, expected) in [(true, vec![108]), (false, vec![])] {
            let (watchdog, mut bites) = (Watchdog::default(), Vec::new());
            watchdog.feed(Duration::from_millis(100), is_pushing);
            for now in (100..200).step_by(LOOK_EVERY.as_millis() as usize) {
                watchdog.look(Duration::from_millis(now), || bites.push(now));
            }
            assert_eq!((bites, watchdog.has_bitten(), watchdog.has_bitten()), (expected, is_pushing, false));
        }
    }
}
