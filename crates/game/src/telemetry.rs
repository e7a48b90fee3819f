//! A CSV file with one row a haptic tick, written by a thread of its own.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ferrule_haptics::{CueState, Phase, SafeForce, Sample, Tick};
use rtrb::{Consumer, Producer, RingBuffer};
use serde::Serialize;

/// Rows that can wait for the disk: half a minute's.
const BACKLOG: usize = 30_000;

/// How often the writer empties the ring, and so the most that a killed program loses.
const WRITE_EVERY: Duration = Duration::from_millis(50);

const HEADER: [&str; 11] = ["time", "x", "y", "z", "fx", "fy", "fz", "button", "live", "locked", "late_us"];

#[derive(Serialize)]
struct Row {
    time: f64,
    position: [f64; 3],
    force: [f64; 3],
    flags: [u8; 3],
    late_us: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum TelemetryError {
    #[error("cannot write the telemetry to {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },

    #[error("{rows} rows are missing from {}, because the disk fell behind; choose a faster one", path.display())]
    Dropped { path: PathBuf, rows: u64 },
}

#[derive(Default)]
struct Shared {
    dropped: AtomicU64,
    finished: AtomicBool,
}

/// The tick's end, which never waits.
pub struct Recorder {
    rows: Producer<Row>,
    shared: Arc<Shared>,
}

impl Recorder {
    pub(crate) fn record(&mut self, tick: Tick, sample: &Sample, force: SafeForce, state: &CueState) {
        let row = Row {
            time: tick.now.as_secs_f64(),
            position: state.sample.position.into(),
            force: force.newtons().into(),
            flags: [sample.buttons.first, sample.is_usable(), state.phase == Phase::Locked].map(u8::from),
            late_us: tick.late.as_micros() as u64,
        };
        if self.rows.push(row).is_err() {
            self.shared.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// The file, and the thread that writes it.
#[must_use = "`finish` writes the last rows and says whether all went well"]
pub struct Telemetry {
    path: PathBuf,
    shared: Arc<Shared>,
    writer: JoinHandle<io::Result<()>>,
}

impl Telemetry {
    pub fn create(path: &Path) -> Result<(Self, Recorder), TelemetryError> {
        let failed = |cause| TelemetryError::Write { path: path.to_owned(), cause };
        let file = File::create(path).map_err(failed)?;
        let (rows, waiting) = RingBuffer::new(BACKLOG);
        let shared = Arc::new(Shared::default());
        let for_writer = Arc::clone(&shared);
        let writer = thread::Builder::new().name("telemetry".into()).spawn(move || write(file, waiting, &for_writer));
        let telemetry = Self { path: path.to_owned(), shared: Arc::clone(&shared), writer: writer.map_err(failed)? };
        Ok((telemetry, Recorder { rows, shared }))
    }

    /// Writes what is waiting and closes the file. Stop the haptic loop first.
    pub fn finish(self) -> Result<(), TelemetryError> {
        let Self { path, shared, writer } = self;
        shared.finished.store(true, Ordering::Release);
        writer.thread().unpark();
        let written = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        match (written, shared.dropped.load(Ordering::Relaxed)) {
            (Err(cause), _) => Err(TelemetryError::Write { path, cause }),
            (Ok(()), 0) => Ok(()),
            (Ok(()), rows) => Err(TelemetryError::Dropped { path, rows }),
        }
    }
}

fn write(file: File, mut rows: Consumer<Row>, shared: &Shared) -> io::Result<()> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(file);
    csv.write_record(HEADER)?;
    loop {
        let finished = shared.finished.load(Ordering::Acquire);
        while let Ok(row) = rows.pop() {
            csv.serialize(row)?;
        }
        csv.flush()?;
        if finished {
            return Ok(());
        }
        thread::park_timeout(WRITE_EVERY);
    }
}
