//! How well a loop keeps time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use ferrule_haptics::Tick;
use serde::Serialize;

/// A loop's record. The loop writes it without locking or allocating, and any thread may read it.
#[derive(Debug, Default)]
pub struct Timing {
    intervals: AtomicU64,
    interval_nanos: AtomicU64,
    missed: AtomicU64,
    late: Histogram,
    work: Histogram,
    real_time: AtomicBool,
}

/// The run report's account of a loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TimingReport {
    pub rate_hz: f64,
    /// Ticks that began a whole period late or more. Those skipped for it show in the rate.
    pub missed: u64,
    pub late_p99_us: u64,
    pub tick_p99_us: u64,
    /// Whether the system granted real-time priority. A vendor's own thread is not asked.
    pub real_time: bool,
}

impl Timing {
    /// Books a tick that took `work`. `previous` is when the tick before it began, if there was one.
    pub fn record(&self, tick: Tick, previous: Option<Duration>, period: Duration, work: Duration) {
        if let Some(previous) = previous {
            self.intervals.fetch_add(1, Relaxed);
            self.interval_nanos.fetch_add(tick.now.saturating_sub(previous).as_nanos() as u64, Relaxed);
        }
        self.missed.fetch_add(u64::from(tick.late >= period), Relaxed);
        self.late.add(tick.late);
        self.work.add(work);
    }

    pub fn set_real_time(&self, granted: bool) {
        self.real_time.store(granted, Relaxed);
    }

    pub fn report(&self) -> TimingReport {
        let rate = self.intervals.load(Relaxed) as f64 * 1e9 / self.interval_nanos.load(Relaxed).max(1) as f64;
        TimingReport {
            rate_hz: (rate * 10.0).round() / 10.0,
            missed: self.missed.load(Relaxed),
            late_p99_us: self.late.p99_micros(),
            tick_p99_us: self.work.p99_micros(),
            real_time: self.real_time.load(Relaxed),
        }
    }
}

/// Buckets in each doubling of the time: exact to 128 µs, and within 2 % above.
const STEPS: u64 = 64;

/// Enough doublings to reach 8 s.
const BUCKETS: usize = 18 * STEPS as usize;

#[derive(Debug)]
struct Histogram([AtomicU64; BUCKETS]);

impl Default for Histogram {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; BUCKETS])
    }
}

impl Histogram {
    fn add(&self, time: Duration) {
        let micros = time.as_nanos().div_ceil(1000) as u64;
        let doublings = (micros / STEPS).max(1).ilog2();
        let bucket = u64::from(doublings) * STEPS + (micros >> doublings);
        self.0[(bucket as usize).min(BUCKETS - 1)].fetch_add(1, Relaxed);
    }

    /// Rounded up to the top of its bucket.
    fn p99_micros(&self) -> u64 {
        let counts = || self.0.iter().map(|count| count.load(Relaxed));
        let wanted = (counts().sum::<u64>() * 99).div_ceil(100);
        let mut seen = 0;
        let below = counts().take_while(|count| {
            seen += count;
            seen < wanted
        });
        let bucket = below.count() as u64;
        let doublings = (bucket / STEPS).saturating_sub(1);
        ((bucket - doublings * STEPS + 1) << doublings) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_99th_percentile_is_exact_when_small_and_never_flatters() {
        for micros in [0, 1, 63, 64, 127, 128, 129, 1000, 54_321, 5_000_000] {
            let histogram = Histogram::default();
            (0..98).for_each(|_| histogram.add(Duration::ZERO));
            histogram.add(Duration::from_micros(micros));
            histogram.add(Duration::from_secs(3600));
            let found = histogram.p99_micros();
            assert!((micros..=micros + micros / 64).contains(&found), "{micros} µs came back as {found}");
            assert!(micros >= 128 || found == micros);
        }
    }

    #[test]
    fn a_tick_three_periods_late_is_missed_and_those_skipped_lower_the_rate() {
        let (timing, millis) = (Timing::default(), Duration::from_millis);
        let mut previous = None;
        for (now, late) in [(0, 0), (1, 0), (5, 3), (6, 0)] {
            let tick = Tick { now: millis(now), late: millis(late) };
            timing.record(tick, previous.replace(tick.now), millis(1), Duration::ZERO);
        }
        assert_eq!((timing.report().missed, timing.report().rate_hz), (1, 500.0));
    }
}
