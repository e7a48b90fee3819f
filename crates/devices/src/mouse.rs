//! The mouse, as a device that moves in the desk's plane and gives no force.
//!
//! A busy system hands over mouse motion in bursts, with the time of each burst and not of each report. So motion is
//! gathered into readings, and the first after a rest is taken to have lasted a usual time.

use std::time::Duration;

use ferrule_haptics::{Buttons, Profile, Sample};
use nalgebra::Vector3;
use rtrb::{Consumer, Producer, RingBuffer};

use crate::{Fault, Polled};

/// Half a second of the fastest mice.
const RING: usize = 4096;

/// Motion within this time of its first report is one reading.
const GATHER: Duration = Duration::from_millis(4);

/// A mouse that has not moved for this long was at rest.
const AT_REST: Duration = Duration::from_millis(120);

/// Motion from rest is taken to have lasted this long, as a flick of a finger does.
const FLICK: Duration = Duration::from_millis(50);

/// An ordinary mouse reports this often, so its newest report may be this much older than the burst that brings it.
const POLL: Duration = Duration::from_millis(8);

/// The whole state, so that a report that was lost is made good by the next.
#[derive(Clone, Copy, Debug, Default)]
struct Report {
    time: Duration,
    /// Counts to the right and down the screen.
    counts: [f64; 2],
    button: bool,
}

/// The device, and the window's way to tell it what the mouse does.
pub fn new() -> (Mouse, MouseFeed) {
    let (producer, reports) = RingBuffer::new(RING);
    let sample = Sample::at(Duration::ZERO, Vector3::zeros());
    let mouse = Mouse { profile: Profile::mouse(), reports, gathered: None, heard: Duration::ZERO, sample };
    (mouse, MouseFeed { reports: producer, report: Report::default() })
}

/// Times are on the clock that the loops share.
pub struct MouseFeed {
    reports: Producer<Report>,
    report: Report,
}

impl MouseFeed {
    /// Raw counts, right and down the screen.
    pub fn moved(&mut self, time: Duration, right: f64, down: f64) {
        let counts = [self.report.counts[0] + right, self.report.counts[1] + down];
        if counts.iter().all(|count| count.is_finite()) {
            self.send(Report { time, counts, ..self.report });
        }
    }

    /// The button that locks and carries, or its key. It comes this way to keep its place among the motion.
    pub fn button(&mut self, time: Duration, down: bool) {
        self.send(Report { time, button: down, ..self.report });
    }

    fn send(&mut self, report: Report) {
        self.report = report;
        self.reports.push(report).ok();
    }
}

/// Reports that are not yet in a reading.
#[derive(Clone, Copy, Debug)]
struct Gathered {
    began: Duration,
    count: u32,
    last: Report,
}

pub struct Mouse {
    profile: Profile,
    reports: Consumer<Report>,
    gathered: Option<Gathered>,
    /// When the last reading's reports came.
    heard: Duration,
    sample: Sample,
}

impl Mouse {
    /// Says whether a report was left that cannot join the others.
    fn gather(&mut self) -> bool {
        while let Ok(&report) = self.reports.peek() {
            let (began, count) = self.gathered.map_or((report.time, 0), |so_far| (so_far.began, so_far.count));
            let is_edge = report.button != self.sample.buttons.first;
            if self.gathered.is_some() && (is_edge || report.time > began + GATHER) {
                return true;
            }
            self.reports.pop().ok();
            if is_edge {
                self.sample.buttons = Buttons { first: report.button, second: false };
                return true;
            }
            self.gathered = Some(Gathered { began, count: count + 1, last: report });
        }
        false
    }

    fn take(&mut self, Gathered { began, count, last }: Gathered) {
        // Several reports at the very start of a motion are a fast mouse's, whose newest is fresh.
        let is_from_rest = began > self.heard + AT_REST;
        let doubt = if count > 1 && (is_from_rest || began == self.heard) { Duration::ZERO } else { POLL };
        if is_from_rest {
            // First a reading of the rest itself; the motion follows in the next tick.
            (self.heard, self.sample.time) = (began, began.saturating_sub(FLICK + doubt));
            return;
        }
        // Counting an ordinary mouse's reports tells the time better than their burst does. A faster mouse's count
        // runs ahead of the burst, and a slow motion's falls behind, so the burst sets the bounds.
        let counted = self.sample.time + POLL * count;
        let earliest = last.time.saturating_sub(doubt);
        self.sample.time = counted.clamp(earliest, last.time).max(self.sample.time + GATHER);
        self.sample.position = Vector3::new(last.counts[0], 0.0, last.counts[1]) * self.profile.resolution;
        (self.gathered, self.heard) = (None, last.time);
    }
}

impl Polled for Mouse {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn read(&mut self, now: Duration) -> Result<Sample, Fault> {
        let is_complete = self.gather();
        if let Some(gathered) = self.gathered.filter(|gathered| is_complete || now >= gathered.began + GATHER) {
            self.take(gathered);
        }
        Ok(self.sample)
    }

    fn write(&mut self, _: Vector3<f64>) {}
}
