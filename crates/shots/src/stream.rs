//! Simulating a stream of shots on several threads, with the results in order and the memory bounded.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use ferrule_physics::Simulation;

use crate::{Batch, Reader, Tables};

/// Bytes of results that a thread gathers before it must write them, as long traces make it.
const MOST_GATHERED: usize = 1 << 20;
/// How many finished batches may wait for a slow one before them.
const MOST_WAITING: usize = 16;

/// Writes a result or an error for each of the reader's shots, and returns how many were errors.
pub fn simulate_all(
    reader: Reader<impl Read + Send>,
    output: impl Write + Send,
    trace: Option<f64>,
    threads: NonZeroUsize,
) -> io::Result<usize> {
    let queue = Queue { output, turn: 0, waiting: BTreeMap::new(), failure: None };
    let work = Work { input: Mutex::new((reader, 0)), queue: Mutex::new(queue), turned: Condvar::new(), trace };
    let errors = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads.get()).map(|_| scope.spawn(|| work.share())).collect();
        let own = work.share();
        let join = |helper: std::thread::ScopedJoinHandle<_>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        helpers.into_iter().map(join).try_fold(own?, |sum, errors: io::Result<usize>| Ok::<_, io::Error>(sum + errors?))
    });
    lock(&work.queue).failure.take().map_or(errors, Err)
}

struct Work<R, W> {
    /// With the number of the next batch.
    input: Mutex<(Reader<R>, u64)>,
    queue: Mutex<Queue<W>>,
    turned: Condvar,
    trace: Option<f64>,
}

struct Queue<W> {
    output: W,
    /// The batch whose results are written next.
    turn: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
    /// Once there is one, every thread stops.
    failure: Option<io::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the other threads if this one panics, as they would wait for its batch for ever.
struct PanicGuard<'a, R, W>(&'a Work<R, W>);

impl<R, W> Drop for PanicGuard<'_, R, W> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).failure = Some(io::Error::other("a thread panicked"));
            self.0.turned.notify_all();
        }
    }
}

impl<R: Read, W: Write> Work<R, W> {
    /// Takes batches until there are none, and returns how many of their shots were errors.
    fn share(&self) -> io::Result<usize> {
        let _guard = PanicGuard(self);
        let (mut batch, mut tables, mut results) = (Batch::default(), Tables::default(), Vec::new());
        let (mut simulation, mut errors) = (None, 0);
        while let Some(number) = self.take(&mut batch)? {
            while let Some(shot) = batch.next_shot(&mut tables) {
                let outcome = shot.as_ref().map_err(Clone::clone).and_then(|shot| {
                    let simulation = simulation.get_or_insert_with(|| Simulation::new(shot.table.clone()));
                    shot.simulate(simulation, self.trace, &mut results)
                });
                if let Err(error) = outcome {
                    errors += 1;
                    writeln!(results, "{}", error.to_json())?;
                }
                if results.len() > MOST_GATHERED && !self.hand_in(number, &mut results, false) {
                    return Ok(errors);
                }
            }
            if !self.hand_in(number, &mut results, true) {
                break;
            }
        }
        Ok(errors)
    }

    fn take(&self, batch: &mut Batch) -> io::Result<Option<u64>> {
        let (reader, next) = &mut *lock(&self.input);
        Ok(reader.fill(batch)?.then(|| std::mem::replace(next, *next + 1)))
    }

    /// Writes `results` in their turn, or leaves a finished batch for another thread to write. False means stop.
    fn hand_in(&self, number: u64, results: &mut Vec<u8>, finished: bool) -> bool {
        let must_wait = |queue: &mut Queue<W>| {
            queue.failure.is_none() && queue.turn != number && !(finished && queue.waiting.len() < MOST_WAITING)
        };
        let mut queue = self.turned.wait_while(lock(&self.queue), must_wait).unwrap_or_else(PoisonError::into_inner);
        if queue.turn != number {
            queue.waiting.insert(number, results.clone());
        } else if queue.failure.is_none() {
            queue.failure = queue.write(results, finished).err();
            self.turned.notify_all();
        }
        results.clear();
        queue.failure.is_none()
    }
}

impl<W: Write> Queue<W> {
    fn write(&mut self, results: &[u8], finished: bool) -> io::Result<()> {
        self.output.write_all(results)?;
        self.turn += u64::from(finished);
        while let Some(next) = self.waiting.remove(&self.turn) {
            self.output.write_all(&next)?;
            self.turn += 1;
        }
        self.output.flush()
    }
}
