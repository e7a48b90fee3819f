//! Writes to the disk on its own thread, so that no loop waits for one.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use super::{Store, StoreError};
use crate::priority::Priority;

type Job = Box<dyn FnOnce(&Store) -> Result<(), StoreError> + Send>;

#[derive(Clone)]
pub struct Scribe {
    jobs: Sender<Job>,
}

impl Scribe {
    /// Failures arrive on the receiver.
    pub fn start(store: Store) -> io::Result<(Self, Receiver<StoreError>)> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (report, failures) = mpsc::channel();
        thread::Builder::new().name("scribe".into()).spawn(move || {
            Priority::Background.take();
            for failure in queue.into_iter().filter_map(|job| job(&store).err()) {
                tracing::warn!("{failure}");
                report.send(failure).ok();
            }
        })?;
        Ok((Self { jobs }, failures))
    }

    /// Jobs run in the order given.
    pub fn write(&self, job: impl FnOnce(&Store) -> Result<(), StoreError> + Send + 'static) {
        self.jobs.send(Box::new(job)).ok();
    }

    /// Waits until all that was given before is written.
    pub fn flush(&self) {
        let (done, finished) = mpsc::channel::<()>();
        self.write(move |_| {
            drop(done);
            Ok(())
        });
        finished.recv().ok();
    }
}
