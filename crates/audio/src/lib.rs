//! The sounds of a table, synthesised from timed events.
//!
//! The game holds [`Sounds`]. A [`Mixer`] turns what it is told into samples, for [`Speakers`] or for a buffer.

mod mixer;
mod recipe;
mod rolling;
mod room;
mod sounds;
mod speakers;
mod voice;

pub use mixer::Mixer;
pub use sounds::Sounds;
pub use speakers::{AudioError, Speakers, open, probe};

/// Zero for what is far too faint to hear. Left to decay, it would become subnormal, and slow to compute with.
fn flushed(sample: f32) -> f32 {
    if sample.abs() < 1e-12 { 0.0 } else { sample }
}
