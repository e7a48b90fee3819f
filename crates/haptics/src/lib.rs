//! One servo tick: the cue's proxy, its forces and their limits.
//!
//! Nothing here knows a clock, a thread or a vendor: time and readings come in as data.

pub mod arm;
mod controls;
mod coupling;
mod cue;
mod history;
mod moment;
mod play;
mod positioning;
mod profile;
mod safety;
mod sample;
mod slide;
mod smoothing;
mod state;
mod transient;
mod view;
mod watch;

pub use controls::{Controls, Mode, Request, Shooting};
pub use cue::Cue;
pub use play::scheme;
pub use profile::{Input, Profile, ProfileError, Workspace};
pub use safety::{FORCE_CEILING, Limiter, STALE_AFTER, SafeForce};
pub use sample::{Buttons, Sample, Servo, Tick, Tracking};
pub use state::{Action, CueState, Event, Notice, Phase, Refusal};
pub use view::{Impact, TableView};
