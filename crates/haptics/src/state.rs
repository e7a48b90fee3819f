//! What the cue tells the rest of the game.

use ferrule_physics::cue::Pose;
use ferrule_physics::{Ball, Stroke, Vector};
use nalgebra::{Vector2, Vector3};

use crate::{Mode, Sample};

/// The step of a shot that the player is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// There is no ball to strike, or the device is not the cue just now.
    #[default]
    Waiting,
    Aiming,
    /// The bridge is pinned, and small motions aim finely.
    Bridged,
    /// The line is fixed and the tip is armed.
    Locked,
    /// The tip has just struck.
    FollowingThrough,
}

/// The cue after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CueState {
    pub mode: Mode,
    pub phase: Phase,
    /// The [`crate::TableView::turn`] that this belongs to.
    pub turn: u64,
    /// The proxy, when there is a cue to draw.
    pub pose: Option<Pose>,
    /// The shot as it is lined up, with the butt lifted clear. Its speed is the last stroke's, or zero.
    pub address: Stroke,
    /// Whether the cue's line meets a ball that may be struck, so that `address` can be played.
    pub on_ball: bool,
    /// How far the tip is from contact, along the cue, m.
    pub gap: f64,
    /// The speed that letting go now would give, with a way of shooting that strikes on release, m/s.
    pub release_speed: Option<f64>,
    /// The force on the hand, in the device's frame, N. Without motors, it is the force that a stylus would give.
    pub force: Vector3<f64>,
    /// The size of that force, sinking slowly from each peak so that a screen can show a hit, N.
    pub peak_force: f64,
    /// In positioning mode.
    pub cursor: Option<Vector>,
    /// How far a stylus is into the soft wall that makes the cursor travel, m.
    pub lean: Vector3<f64>,
    /// The ball that the button would pick up.
    pub nearest: Option<Ball>,
    /// The ball being carried, and its centre.
    pub carried: Option<(Ball, Vector)>,
    /// The device's last usable reading.
    pub sample: Sample,
    /// A stylus's place in its workspace, as a pointer for menus: from 0 to 1, starting at the top left.
    pub pointer: Option<Vector2<f64>>,
    /// A stylus's offset from its home while it aims, m.
    pub from_home: Vector3<f64>,
    /// The least and greatest x of that offset between the soft walls, m.
    pub walls: [f64; 2],
}

impl CueState {
    /// Only what outlasts a tick.
    pub(crate) fn at_rest(&self) -> Self {
        Self { address: self.address, sample: self.sample, pointer: self.pointer, ..Self::default() }
    }
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// For the table.
    Action(Action),
    /// For the player.
    Notice(Notice),
}

/// What the cue does to the table. `turn` is the [`crate::TableView::turn`] in which it was done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Strike {
        turn: u64,
        stroke: Stroke,
    },
    /// The ball overlaps nothing and is within the legal area. `raised` if it is to fall from `centre`.
    SetDown {
        turn: u64,
        ball: Ball,
        centre: Vector,
        raised: bool,
    },
}

/// What the player should be shown, or should feel through a controller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Refused(Refusal),
    /// A stylus's first button went down or up, in any mode. With the pointer, this works a menu.
    Button {
        down: bool,
    },
    /// A stylus asks for the menu, by a double tap or by its second button.
    Menu,
    /// The cue met something, at this speed in m/s.
    Touched {
        speed: f64,
    },
    Bridged,
    Locked,
    PickedUp(Ball),
    Struck(Stroke),
}

/// Why a stroke or a placement did not happen, and what helps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no shot to play now: wait for your turn, and for the balls to stop")]
    NoShot,
    #[error("The cue strikes only in play mode")]
    NotPlaying,
    #[error("The tip would miss the ball: line it up, then lock")]
    OffTheBall,
    #[error("You may not strike ball {0}: aim at your own cue ball")]
    WrongBall(Ball),
    #[error("The tip is not armed: hold the button to lock the line, then push")]
    Unarmed,
    #[error("The stroke was dropped because the device lost your hand: let go, then lock again")]
    Interrupted,
    #[error("No ball may be moved now: that takes ball in hand")]
    NothingToCarry,
    #[error("There is no room for the ball there: choose a clear spot")]
    NoRoom,
}
