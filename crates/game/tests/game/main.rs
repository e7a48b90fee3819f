//! The loops, on a virtual clock.

mod cue;
mod headset;
mod mouse;
mod practice;
mod rig;
mod saves;
mod soak;
mod whole_games;
