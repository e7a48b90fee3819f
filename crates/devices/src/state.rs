//! How things stand with the device, in the player's words.

use std::fmt;

use crate::{DeviceError, Fault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// `attempt` counts from 1.
    Opening {
        attempt: u32,
    },
    /// With the device's name.
    Ready(String),
    /// `auto` found no stylus.
    MouseInstead(DeviceError),
    Docked,
    /// The stylus reads the same as when it was opened, long ago.
    Unmoved,
    /// It clears by itself, or the device is being opened anew.
    Fault(Fault),
    /// A fault outlasted every retry.
    GaveUp,
    /// The device that was asked for by name never opened.
    Unavailable(DeviceError),
}

impl State {
    /// Whether the match should wait.
    pub fn pauses(&self) -> bool {
        match self {
            Self::Ready(_) | Self::MouseInstead(_) | Self::Docked | Self::Unmoved => false,
            Self::Fault(fault) => fault.pauses(),
            Self::Opening { .. } | Self::GaveUp | Self::Unavailable(_) => true,
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Opening { attempt: 1 } => write!(out, "looking for a stylus"),
            Self::Opening { attempt } => write!(out, "the stylus did not open; trying again (try {attempt})"),
            Self::Ready(name) => write!(out, "playing with the {name}"),
            Self::MouseInstead(why) => write!(out, "playing with the mouse, since {why}"),
            Self::Docked => write!(out, "the stylus is in its inkwell; lift it out to play"),
            Self::Unmoved => write!(out, "the stylus has not moved yet; if you have moved it, replug it and reconnect"),
            Self::Fault(fault) => write!(out, "{fault}"),
            Self::GaveUp => write!(out, "the stylus has not come back; reconnect it from the menu, or use the mouse"),
            Self::Unavailable(error) => write!(out, "{error}"),
        }
    }
}
