//! Event-based billiards physics: tables, balls, impacts and the stroke.
//!
//! Balls follow closed-form paths between events, so a whole shot takes a few microseconds, and gives the same bits
//! however its clock is advanced. Units are SI and radians. `docs/physics.md` has the models and their sources.
//!
//! ```
//! use ferrule_physics::{Ball, EventKind, Layout, Pocket, Simulation, Spot, State, Stroke, Table};
//!
//! let table = Table::named("pool-9ft")?;
//! let nine = Ball::numbered(9);
//! let layout = Layout::new().with(Ball::CUE, Spot::new(0.0, -0.2)).with(nine, Spot::new(0.0, 0.3));
//! table.check(&layout)?;
//!
//! // Straight at the side pocket, with draw.
//! let mut shot = Simulation::new(table);
//! shot.play(&layout, &Stroke { height: -0.4, ..Stroke::new(2.0, 90_f64.to_radians()) });
//!
//! assert_eq!(shot.state(nine), Some(State::Pocketed(Pocket::SideLeft)));
//! let hit = shot.events().iter().find(|event| matches!(event.kind, EventKind::Ball { .. })).unwrap();
//! assert!(shot.at(Ball::CUE, hit.time + 0.5).unwrap().velocity.y < 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub use stroke::{MISCUE_LIMIT, Physics, Stroke, turn_between};
pub use table::{Block, Hole, LayoutError, Table, TableError, spec};

/// A point or direction in the table's frame: x toward the foot, y to the left, z up from the cloth.
pub type Vector = nalgebra::Vector3<f64>;
/// A point or direction seen from above.
pub type Spot = nalgebra::Vector2<f64>;

/// m/s².
pub const GRAVITY: f64 = 9.81;
/// Things this close, or this far into each other, are touching, m. Files give places to about this.
pub const TOUCHING: f64 = 1e-6;
