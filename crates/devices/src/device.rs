//! What every back end is.

use std::time::Duration;

use ferrule_haptics::{Profile, Sample};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use crate::clock::{Pacer, ask_for_real_time};
use crate::{Fault, Ticker, Timing, TimingReport};

/// Of the haptic loop.
pub const PERIOD: Duration = Duration::from_millis(1);

/// The names that `--device` takes.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum DeviceKind {
    /// A stylus if one is found, else the mouse.
    #[default]
    Auto,
    Mouse,
    Sim,
    Openhaptics,
    TouchHid,
    Dhd,
    Haply,
    /// A headset's tracked hands.
    Controllers,
}

impl DeviceKind {
    /// Whether the game itself supplies the back end.
    pub fn is_stand_in(self) -> bool {
        matches!(self, Self::Mouse | Self::Sim | Self::Controllers)
    }
}

/// An open stylus, or something that stands in for one. Dropping it closes it.
pub trait Device: Send {
    /// Workspace and force limits, which stay the same while the device is open.
    fn profile(&self) -> &Profile;

    /// Has [`Ticker::tick`] called at 1 kHz until [`Ticker::is_over`], and leaves the force at zero.
    /// [`crate::ServoHandle::start`] gives this call a thread of its own.
    fn run(self: Box<Self>, ticker: Ticker);
}

/// A device that has no servo thread of its own, and so runs on ours: each tick reads it and then writes to it.
pub trait Polled: Send {
    fn profile(&self) -> &Profile;

    /// The newest reading, which is the last one again, with its old time, when there is no news.
    fn read(&mut self, now: Duration) -> Result<Sample, Fault>;

    /// Sends a force in newtons, in the frame of the samples. The next `read` reports a failure.
    fn write(&mut self, force: Vector3<f64>);

    /// Why the motors are off although the readings are good.
    fn withholding(&self) -> Option<Fault> {
        None
    }
}

impl<T: Polled> Device for T {
    fn profile(&self) -> &Profile {
        Polled::profile(self)
    }

    fn run(mut self: Box<Self>, mut ticker: Ticker) {
        ticker.timing().set_real_time(ask_for_real_time());
        let mut pacer = Pacer::new(PERIOD);
        while !ticker.is_over() {
            let tick = pacer.wait();
            let reading = self.read(tick.now);
            let force = ticker.tick(tick, reading, self.withholding());
            self.write(force);
        }
        self.write(Vector3::zeros());
    }
}

/// Runs a loop that does nothing as the haptic one is run, to show what the machine itself allows.
pub fn time_empty_loop(ticks: u32) -> TimingReport {
    let timing = Timing::default();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            timing.set_real_time(ask_for_real_time());
            let (mut pacer, mut previous) = (Pacer::new(PERIOD), None);
            for _ in 0..ticks {
                let tick = pacer.wait();
                timing.record(tick, previous.replace(tick.now), PERIOD, Duration::ZERO);
            }
        });
    });
    timing.report()
}
