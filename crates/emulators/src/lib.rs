//! Strict stand-ins for what each driver talks to, with a simulated arm and hand behind them.
//!
//! A test holds a [`Rig`]. The emulator may be in another process, so they share a folder: the rig appends
//! [`Command`]s to one file, and the emulator appends [`Event`]s to another. No emulator shares code with its
//! driver, so a wrong unit or axis cannot cancel out.

mod bench;
mod dhd;
mod haply;
mod hd;
mod rig;
mod script;
#[cfg(target_os = "linux")]
mod touch_hid;

pub use rig::{Rig, Vendor, on_each, wait_for};
pub use script::{Command, Event, Trouble};
