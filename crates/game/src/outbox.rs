//! The sending end of a ring that loses nothing and never waits.

use std::collections::VecDeque;

use rtrb::{Consumer, Producer, RingBuffer};

/// Of every ring: more than a loop makes or misses in a second.
pub(crate) const RING: usize = 1024;

pub(crate) struct Outbox<T> {
    ring: Producer<T>,
    /// What found the ring full, oldest first.
    waiting: VecDeque<T>,
}

impl<T> Outbox<T> {
    pub fn new() -> (Self, Consumer<T>) {
        let (ring, consumer) = RingBuffer::new(RING);
        (Self { ring, waiting: VecDeque::new() }, consumer)
    }

    pub fn send(&mut self, message: T) {
        self.waiting.push_back(message);
        self.flush();
    }

    /// Call this on every step.
    pub fn flush(&mut self) {
        while let Some(message) = self.waiting.pop_front() {
            if let Err(rtrb::PushError::Full(message)) = self.ring.push(message) {
                self.waiting.push_front(message);
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_ring_loses_nothing_and_keeps_the_order() {
        let (mut outbox, mut inbox) = Outbox::new();
        (0..3 * RING).for_each(|message| outbox.send(message));
        let received = std::iter::from_fn(|| {
            outbox.flush();
            inbox.pop().ok()
        });
        assert!(received.eq(0..3 * RING));
    }
}
