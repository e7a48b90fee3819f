//! A headset's tracked hands, as a device. Their readings come from the graphics loop, once a frame.

use std::time::Duration;

use ferrule_haptics::{Profile, Sample};
use nalgebra::Vector3;
use rtrb::{Consumer, Producer, RingBuffer};

use crate::{Fault, Polled};

/// More than a second of any headset's frames.
const RING: usize = 256;

/// The device, and the headset's way to feed it.
pub fn new() -> (Hands, HandsFeed) {
    let (feed, samples) = RingBuffer::new(RING);
    (Hands { profile: Profile::hands(), samples, newest: Sample::default() }, HandsFeed(feed))
}

pub struct HandsFeed(Producer<Sample>);

impl HandsFeed {
    /// A reading in the table's frame, with the time for which the runtime located the hands.
    ///
    /// Send one that is [`ferrule_haptics::Tracking::Lost`] when the back hand is not tracked, and whenever the table
    /// is moved in the room, so that the jump is not taken for a stroke.
    pub fn send(&mut self, sample: Sample) {
        self.0.push(sample).ok();
    }
}

pub struct Hands {
    profile: Profile,
    samples: Consumer<Sample>,
    newest: Sample,
}

impl Polled for Hands {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    /// One reading a tick, so that a stroke's speed is fitted to them all.
    fn read(&mut self, _: Duration) -> Result<Sample, Fault> {
        self.newest = self.samples.pop().unwrap_or(self.newest);
        Ok(self.newest)
    }

    fn write(&mut self, _: Vector3<f64>) {}
}
