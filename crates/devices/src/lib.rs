//! Styluses, and what stands in for one.

pub mod clock;
pub mod cutoff;
mod device;
mod fault;
mod handle;
mod ticker;
mod timing;

pub use clock::now;
pub use device::{Device, DeviceKind, PERIOD, Polled};
pub use fault::Fault;
pub use handle::{Closing, ServoHandle};
pub use ticker::{Status, Ticker};
pub use timing::{Timing, TimingReport};
