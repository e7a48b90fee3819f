//! Event-based billiards physics: tables, balls, impacts and the stroke.

#![warn(missing_docs)]

mod ball;
pub mod cue;
mod event;
mod laws;
mod layout;
mod motion;
mod names;
mod rigid;
mod simulation;
mod solver;
mod stroke;
mod table;

pub use ball::{Ball, BallSet, UnknownBall};
pub use event::{Event, EventKind};
pub use layout::Layout;
pub use motion::{Kinematics, Motion, Phase};
pub use names::{Cushion, Pin, Pocket};
pub use rigid::{Falls, PinMode};
pub use simulation::{Simulation, State};
pub use solver::EVENT_BUDGET;
pub use stroke::{MISCUE_LIMIT, Physics, Stroke};
pub use table::{Block, Hole, LayoutError, Table, TableError, spec};

/// A point or direction in the table's frame: x toward the foot, y to the left, z up from the cloth.
pub type Vector = nalgebra::Vector3<f64>;
/// A point or direction seen from above.
pub type Spot = nalgebra::Vector2<f64>;

/// m/s².
pub const GRAVITY: f64 = 9.81;
/// Things this close, or this far into each other, are touching, m. Files give places to about this.
pub const TOUCHING: f64 = 1e-6;
