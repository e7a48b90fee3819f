//! What happens during a shot.

use crate::{Ball, Cushion, Pin, Pocket, Vector};

/// Something that a referee, an ear or a hand would notice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Event {
    /// Seconds on the shot's clock.
    pub time: f64,
    /// What happened, and to which balls.
    pub kind: EventKind,
    /// The centre of the first ball named, or of the pin.
    pub position: Vector,
    /// How fast the two things closed, in m/s; for a stroke, a pot or a ball off, the ball's speed.
    pub speed: f64,
}

/// The kinds of [`Event`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "a field is named for what it holds")]
pub enum EventKind {
    /// The cue struck a ball.
    Strike { ball: Ball },
    /// The tip slipped. It follows the `Strike`.
    Miscue { ball: Ball },
    /// Two balls met; `ball` is the one that ran into `other`.
    Ball { ball: Ball, other: Ball },
    /// A ball met a cushion; `jaw` if at a pocket's point or facing.
    Cushion { ball: Ball, cushion: Cushion, jaw: bool },
    /// A ball came down on the cloth.
    Bounce { ball: Ball },
    /// A ball's centre passed over the edge of a hole.
    Pocket { ball: Ball, pocket: Pocket },
    /// A ball came down on a rail or beyond it.
    OffTable { ball: Ball },
    /// A ball was the first to reach a pin on its spot, whether or not the pin fell.
    PinTouch { pin: Pin, ball: Ball },
    /// A pin fell, at the time of the knock that felled it. `ball` knocked it, or set off the pin `via` that did.
    Pin { pin: Pin, ball: Ball, via: Option<Pin> },
}
