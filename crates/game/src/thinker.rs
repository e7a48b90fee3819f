//! Where searches run: on spare cores, below the three loops.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::priority::Priority;

#[derive(Clone)]
pub enum Thinker {
    Background(Arc<ThreadPool>),
    /// Answers before it returns, so that a game on a virtual clock is the same every time.
    Immediate,
}

/// An answer on its way. Dropping it stops the search.
pub struct Thought<T> {
    answer: mpsc::Receiver<T>,
    cancel: Arc<AtomicBool>,
}

impl Thinker {
    pub fn background() -> Result<Self, ThreadPoolBuildError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let pool = ThreadPoolBuilder::new()
            .num_threads(cores.min(2).max(cores - 1))
            .thread_name(|index| format!("thinker-{index}"))
            // The panic hook ends the game in good order; without a handler, the pool would abort it.
            .panic_handler(drop)
            .start_handler(|_| Priority::Background.take());
        Ok(Self::Background(Arc::new(pool.build()?)))
    }

    pub fn think<T: Send + 'static>(&self, search: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Thought<T> {
        let (sender, answer) = mpsc::sync_channel(1);
        let cancel = Arc::new(AtomicBool::new(false));
        let cancelled = Arc::clone(&cancel);
        // Nobody is listening if the thought was dropped.
        let job = move || drop(sender.send(search(&cancelled)));
        match self {
            Self::Background(pool) => pool.spawn(job),
            Self::Immediate => job(),
        }
        Thought { answer, cancel }
    }
}

impl<T> Thought<T> {
    pub fn take(&self) -> Option<T> {
        self.answer.try_recv().ok()
    }
}

impl<T> Drop for Thought<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
