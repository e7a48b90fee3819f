//! What can go wrong while a device runs.

/// A fault is plain data, so that the tick can pass it out without allocating. It displays as one sentence, with
/// the remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the connection to the stylus was lost; check its cable and power, or play on with the mouse")]
    Unplugged,

    #[error(
        "the stylus's driver reported error {code:#x} (internal code {internal}); check its cable and power, or play \
         on with the mouse"
    )]
    Driver { code: u32, internal: i32 },

    #[error("the stylus stopped sending its position; check its cable and power, or play on with the mouse")]
    Silent,

    #[error("the stylus's driver stopped answering; replug the stylus, or play on with the mouse")]
    Hung,

    #[error("the stylus sent a reading that makes no sense; if this goes on, check its cable and calibrate it")]
    Garbled,

    #[error("the stylus's position jumped; if this goes on, check its cable and calibrate it")]
    Jumped,

    #[error("the stylus is not calibrated; {0}")]
    Uncalibrated(&'static str),

    #[error(
        "the stylus reports no movement of its arm; calibrate it with its maker's tool, and if that does not help, \
         set the computer's locale to one that writes decimals with a point (LC_NUMERIC=C)"
    )]
    Frozen,

    #[error("the stylus's motors have no power; plug in its power supply")]
    NoPower,

    #[error("the stylus refused a force (error {0:#x}); hold it steady, and lower the strength if this goes on")]
    ForceRefused(u32),

    #[error("the stylus cut its force because it moved too fast; a higher power needs a slower hand")]
    TooFast,

    #[error("force was cut, most likely because the computer fell behind; close other programs if this goes on")]
    Braked,

    #[error("the stylus's motors are warm, so force is off until they cool; a lower strength keeps them cooler")]
    Warm,

    #[error("the stylus's force is switched off; use its force button, or reconnect it from the menu")]
    SwitchedOff,

    #[error("the haptic loop failed, which is a bug in Ferrule; force is off, so save the match and start again")]
    Panicked,
}

impl Fault {
    /// Whether the match should wait. Through the others the stylus still tracks, and plays without force.
    pub fn pauses(self) -> bool {
        !matches!(self, Self::TooFast | Self::Braked | Self::Warm | Self::SwitchedOff)
    }

    /// Whether opening the device anew may help, if the fault lasts.
    pub(crate) fn wants_reopening(self) -> bool {
        matches!(self, Self::Unplugged | Self::Driver { .. } | Self::Silent | Self::Hung | Self::Garbled)
    }
}
