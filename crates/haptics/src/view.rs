//! What the cue knows of the table.

use std::sync::Arc;
use std::time::Duration;

use ferrule_physics::{Ball, BallSet, Layout, Motion, Spot, TOUCHING, Table};

/// Balls are followed this far past a snapshot, s: five physics steps. Any further, they might have met something.
const FORESIGHT: f64 = 0.05;

/// A snapshot of the table, of fixed size.
#[derive(Clone, Debug)]
pub struct TableView {
    pub table: Arc<Table>,
    /// When it was taken, on the clock that the loops share. An old snapshot gives no force.
    pub taken: Duration,
    /// The shot's own clock at that instant, s.
    pub time: f64,
    /// By [`Ball::index`]; none for a ball that is off the table.
    pub motions: [Option<Motion>; Ball::COUNT],
    /// Which pins stand, by their index.
    pub pins: [bool; 5],
    /// The balls that the player may strike now. The first is addressed unless another is asked for.
    pub strikable: BallSet,
    /// The balls that the player may carry now. They need not be on the table.
    pub movable: BallSet,
    /// The lowest and highest corners of where a carried ball's centre may go. None is the whole cloth.
    pub area: Option<[Spot; 2]>,
    /// Whether a carried ball may be raised and dropped.
    pub may_drop: bool,
    /// After a stroke, the cue waits until this changes. Any change gives up a stroke or a carry, and takes a new home.
    pub turn: u64,
}

impl TableView {
    /// Balls at rest, none of which may be struck or carried.
    pub fn still(table: Arc<Table>, layout: &Layout) -> Self {
        let mut motions = [None; Ball::COUNT];
        for ball in layout.balls().iter() {
            motions[ball.index()] = layout.position(ball, table.ball_radius()).map(Motion::resting);
        }
        Self {
            table,
            taken: Duration::ZERO,
            time: 0.0,
            motions,
            pins: [true; 5],
            strikable: BallSet::EMPTY,
            movable: BallSet::EMPTY,
            area: None,
            may_drop: false,
            turn: 0,
        }
    }

    /// Where the balls are at `now`.
    pub(crate) fn layout(&self, now: Duration) -> Layout {
        let time = self.time + now.saturating_sub(self.taken).as_secs_f64().min(FORESIGHT);
        let mut layout = Layout::new();
        for (ball, motion) in Ball::all().zip(&self.motions) {
            match motion.map(|motion| motion.position_at(time)) {
                Some(centre) if centre.z > self.table.ball_radius() + TOUCHING => layout.raise(ball, centre),
                Some(centre) => layout.set(ball, centre.xy()),
                None => {}
            }
        }
        layout
    }
}

/// A collision on the table, which the hand feels faintly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// On the clock that the loops share.
    pub at: Duration,
    /// How fast the two things closed, m/s.
    pub speed: f64,
}
