//! The clock that all loops share, and the pacing of a loop on it.

use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use ferrule_haptics::Tick;

/// The time since this was first asked, on any thread.
pub fn now() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

/// Wakes a loop at fixed deadlines, so that lateness never adds up. Ticks that were missed are skipped.
///
/// It only sleeps: spinning through the last tenth of each millisecond would cost a tenth of a core.
#[derive(Debug)]
pub struct Pacer {
    period: Duration,
    deadline: Duration,
}

impl Pacer {
    /// The first tick is due at once.
    pub fn new(period: Duration) -> Self {
        Self { period, deadline: now() }
    }

    pub fn wait(&mut self) -> Tick {
        thread::sleep(self.deadline.saturating_sub(now()));
        self.begin(now())
    }

    fn begin(&mut self, now: Duration) -> Tick {
        let late = now.saturating_sub(self.deadline);
        self.deadline += self.period * (1 + late.div_duration_f64(self.period) as u32);
        Tick { now, late }
    }
}

/// Asks that this thread run ahead of ordinary ones, and says whether the system agreed.
pub fn ask_for_real_time() -> bool {
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    // SAFETY: this request reads only its integer argument. Without it, an ordinary thread wakes 50 µs late by design.
    unsafe {
        libc::prctl(libc::PR_SET_TIMERSLACK, 1 as libc::c_ulong);
    }
    raise_priority().is_ok()
}

#[cfg(unix)]
fn raise_priority() -> Result<(), thread_priority::Error> {
    use thread_priority::{RealtimeThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    /// Under the kernel's interrupt threads (50), which the device's own data needs, and within macOS's range.
    const PRIORITY: u8 = 20;
    thread_priority::set_thread_priority_and_policy(
        thread_priority::thread_native_id(),
        ThreadPriority::Crossplatform(PRIORITY.try_into().expect("priorities run to 99")),
        ThreadSchedulePolicy::Realtime(RealtimeThreadSchedulePolicy::Fifo),
    )
}

#[cfg(windows)]
fn raise_priority() -> Result<(), thread_priority::Error> {
    thread_priority::set_winapi_thread_priority(
        thread_priority::thread_native_id(),
        thread_priority::WinAPIThreadPriority::TimeCritical,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_tick_moves_no_later_deadline_and_missed_ones_are_skipped() {
        let micros = Duration::from_micros;
        let mut pacer = Pacer { period: micros(1000), deadline: micros(0) };
        for (woken, late, next) in [(0, 0, 1000), (1300, 300, 2000), (5500, 3500, 6000), (6010, 10, 7000)] {
            assert_eq!(pacer.begin(micros(woken)).late, micros(late));
            assert_eq!(pacer.deadline, micros(next));
        }
    }
}
