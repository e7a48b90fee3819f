//! A simulated stylus, with mass and friction, in a simulated hand that makes the movements it is sent.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use ferrule_haptics::arm::{Arm, Grip, Hand, Mechanics, Movement};
use ferrule_haptics::{Buttons, Profile, Sample};
use nalgebra::Vector3;
use rtrb::{Consumer, Producer, RingBuffer};

use crate::{Fault, PERIOD, Polled};

/// More than the longest gesture takes.
const RING: usize = 16;

/// The stylus at rest in the middle of its workspace, and the way to move its hand.
pub fn new() -> (SimStylus, Muscles) {
    let profile = Profile::simulated();
    let rest = profile.workspace.centre();
    let (producer, movements) = RingBuffer::new(RING);
    let unfinished = Arc::new(AtomicUsize::new(0));
    let muscles =
        Muscles { movements: producer, unfinished: Arc::clone(&unfinished), last: Movement::reach(rest, 0.0, false) };
    let (arm, hand) = (Arm::new(Mechanics::TOUCH, rest), Hand::new(Grip::BRACED, Mechanics::TOUCH, rest));
    (SimStylus { profile, arm, hand, movements, unfinished, is_moving: false, time: Duration::ZERO }, muscles)
}

pub struct Muscles {
    movements: Producer<Movement>,
    unfinished: Arc<AtomicUsize>,
    last: Movement,
}

impl Muscles {
    /// Makes `movement` after those already asked for.
    pub fn make(&mut self, movement: Movement) {
        if !self.movements.is_full() {
            self.unfinished.fetch_add(1, Ordering::Relaxed);
            self.movements.push(movement).ok();
            self.last = movement;
        }
    }

    pub fn is_still(&self) -> bool {
        self.unfinished.load(Ordering::Acquire) == 0
    }

    /// The last movement that was asked for.
    pub fn last(&self) -> &Movement {
        &self.last
    }
}

/// Its own time passes by one period a tick, so it plays the same on a busy machine as on a virtual clock.
pub struct SimStylus {
    profile: Profile,
    arm: Arm,
    hand: Hand,
    movements: Consumer<Movement>,
    unfinished: Arc<AtomicUsize>,
    is_moving: bool,
    time: Duration,
}

impl Polled for SimStylus {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn read(&mut self, _: Duration) -> Result<Sample, Fault> {
        let buttons = Buttons { first: self.hand.button(), second: false };
        Ok(Sample { buttons, ..Sample::at(self.time, self.arm.reading()) })
    }

    fn write(&mut self, force: Vector3<f64>) {
        if self.hand.is_done() {
            self.unfinished.fetch_sub(usize::from(self.is_moving), Ordering::Release);
            self.is_moving = self.movements.pop().map(|movement| self.hand.begin(movement)).is_ok();
        }
        let seconds = PERIOD.as_secs_f64();
        self.arm.step(force, &self.hand.advance(seconds), seconds);
        self.time += PERIOD;
    }
}
