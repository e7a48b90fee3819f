//! The last few timed values.

use std::time::Duration;

/// A ring that forgets its oldest value, and never allocates.
#[derive(Debug)]
pub(crate) struct History<T, const N: usize> {
    values: [Option<(Duration, T)>; N],
    /// How many were pushed since it was last cleared.
    count: usize,
}

impl<T: Copy, const N: usize> Default for History<T, N> {
    fn default() -> Self {
        Self { values: [None; N], count: 0 }
    }
}

impl<T: Copy, const N: usize> History<T, N> {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn push(&mut self, time: Duration, value: T) {
        self.values[self.count % N] = Some((time, value));
        self.count += 1;
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (Duration, T)> + Clone {
        (self.count.saturating_sub(N)..self.count).rev().filter_map(|index| self.values[index % N])
    }
}
