//! Styluses, and what stands in for one.

pub mod clock;
pub mod cutoff;
mod device;
mod dhd;
mod error;
mod fault;
mod handle;
mod haply;
mod library;
mod model;
mod open;
mod openhaptics;
mod settings;
mod state;
mod supervisor;
mod touch_hid;
mod usb;
mod ticker;
mod timing;

pub use clock::now;
pub use device::{Device, DeviceKind, PERIOD, Polled};
pub use fault::Fault;
pub use handle::{Closing, ServoHandle};
pub use ticker::{Status, Ticker};
pub use timing::{Timing, TimingReport};
pub use error::DeviceError;
pub use model::Model;
pub use open::{AUTOMATIC, Opened, Opening, find_touch_hid};
pub use settings::DeviceSettings;
pub use state::State;
pub use supervisor::{Host, Supervisor};
pub use usb::UDEV_RULES;
