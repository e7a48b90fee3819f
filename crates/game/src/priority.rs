//! Which threads go first. The haptic loop, which asks for real time, outranks them all.

use thread_priority::ThreadPriority;

/// Out of 99, where the graphics loop has the ordinary 50.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Priority {
    /// Not the very lowest, which would starve beside a software renderer.
    Background = 30,
    Physics = 80,
}

impl Priority {
    /// For the calling thread, where the system allows it.
    pub fn take(self) {
        let level = (self as u8).try_into().expect("priorities run to 99");
        if let Err(error) = ThreadPriority::Crossplatform(level).set_for_current() {
            tracing::info!("{self:?} priority was refused: {error}");
        }
    }
}
