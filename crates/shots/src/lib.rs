//! Shots and their results as JSON. `docs/shots.md` describes the format.
//!
//! ```
//! use ferrule_physics::Simulation;
//! use ferrule_shots::Reader;
//!
//! let text = r#"{"table": "carom", "balls": {"cue": [0, 0]}, "stroke": {"speed": 2, "aim": 30}}"#;
//! for shot in Reader::new(text.as_bytes()).shots(None) {
//!     let shot = shot??;
//!     let mut simulation = Simulation::new(shot.table.clone());
//!     shot.play(&mut simulation)?;
//!     assert!(simulation.is_still());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod frame;
mod outcome;
mod parse;
mod reader;
mod shot;
mod stream;
mod tables;
mod write;

pub use reader::{Batch, Reader, open};
pub use shot::{Action, Call, Id, Shot, ShotError};
pub use stream::simulate_all;
pub use tables::{TableFileError, Tables, table};
