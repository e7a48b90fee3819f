//! Sharing a decision's simulated shots among the stages of a search.

use std::time::{Duration, Instant};

/// Against a clock, work is handed out in lots of at most this share, so that a slow machine is noticed in time.
const LOT: f64 = 0.08;
/// Against a clock, the search aims to end this far into its time, since its stages differ in speed.
const MARGIN: f64 = 0.92;

/// The pace is not judged until this share of the time has gone, since the first moments are mostly overhead.
const SETTLING: f64 = 0.05;

/// It depends on the clock only when there is a time limit and the machine is too slow to keep it.
pub(crate) struct Budget {
    shots: usize,
    /// The share of the search, and the shots, that have been handed out.
    share_used: f64,
    shots_used: usize,
    clock: Option<(Instant, Duration)>,
}

impl Budget {
    pub fn new(shots: usize, limit: Option<Duration>) -> Self {
        Self { shots, share_used: 0.0, shots_used: 0, clock: limit.map(|limit| (Instant::now(), limit)) }
    }

    /// The whole search's shots, or as many as there will be time for at the pace so far.
    pub fn total(&self) -> usize {
        let known =
            |&(start, limit): &(Instant, Duration)| self.shots_used > 0 && start.elapsed() > limit.mul_f64(SETTLING);
        let Some((start, limit)) = self.clock.filter(known) else { return self.shots };
        let elapsed = start.elapsed().as_secs_f64();
        let time_for = (limit.as_secs_f64() * MARGIN - elapsed).max(0.0) * self.shots_used as f64 / elapsed;
        self.shots.min((time_for / (1.0 - self.share_used).max(LOT)) as usize)
    }

    /// The shots for the next `share` of the search.
    pub fn take(&mut self, share: f64) -> usize {
        // Rounding the running total, not each lot, keeps a small budget from being rounded away.
        let total = self.total() as f64;
        let up_to = |share: f64| (total * share).round() as usize;
        let shots = up_to(self.share_used + share) - up_to(self.share_used);
        self.share_used += share;
        self.shots_used += shots;
        shots
    }
}

/// Splits a share into lots. The first are small, as nothing may be known yet of the machine's pace.
pub(crate) fn lots(share: f64) -> impl Iterator<Item = f64> {
    let count = (share / LOT).ceil() as usize;
    [0.01 * share, 0.09 * share].into_iter().chain(std::iter::repeat_n(0.9 * share / count as f64, count))
}
