//! What the director is told, and what it tells.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ferrule_physics::{Ball, Physics, Spot, Stroke};
use ferrule_rules::{Call, Choice};

use crate::playback::Bodies;
use crate::{Match, Turn};

#[derive(Clone, Debug)]
pub enum Command {
    /// `resumed` is the file that the match was read from.
    Start {
        contest: Arc<Match>,
        resumed: Option<PathBuf>,
    },
    Choose(Choice),
    /// Set a ball down where a hint wants it.
    Place(Ball, Spot),
    /// In place of the obvious call, for this turn; `None` goes back to it.
    Call(Option<Call>),
    /// Break the rack again, by agreement.
    Stalemate,
    /// Run the rest of the shot quickly.
    Hurry,
    Pause(bool),
    /// The name of the device in use, for the record of shots.
    Input(String),
    /// Seconds of the shot for each real one, in practice and replays.
    TimeScale(f64),
    /// Show this turn and those after it; with `None`, go back to the match.
    Replay(Option<usize>),
    Practice(Edit),
}

/// What only a free table allows.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Stop the balls; if they are still, put them back where the last shot began.
    Stop,
    Undo,
    Redo,
    /// Put a ball on the table, or take it off.
    Toggle(Ball),
    Physics(Physics),
}

#[derive(Clone, Debug)]
pub enum News {
    /// A new match is on the table.
    Started,
    /// The table is ready for a person. `stroke` is the one to line up again, after an undo.
    YourTurn {
        stroke: Option<Stroke>,
    },
    Placed,
    /// With the ruling in words, and whether the shot went wrong.
    Ruled {
        turn: Box<Turn>,
        words: String,
        is_fault: bool,
    },
    /// A sentence for the players.
    Said(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// For a person to shoot or choose.
    Waiting,
    Thinking,
    /// The computer, or a replay, lines up a stroke. `progress` reaches 1 at the hit.
    LiningUp {
        stroke: Stroke,
        call: Call,
        progress: f64,
    },
    Rolling,
    /// Between racks, or between the shots of a replay, for this many more seconds.
    Resting(f64),
    Over,
}

/// The table after a step of the physics loop.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub contest: Arc<Match>,
    pub activity: Activity,
    /// The turn on show, in a replay.
    pub replay: Option<usize>,
    /// The call, if the player has changed it from the obvious one.
    pub call: Option<Call>,
    pub physics: Physics,
    pub time_scale: f64,
    pub bodies: Bodies,
    pub taken: Duration,
    /// Seconds of the shot's clock for each real one, just now.
    pub rate: f64,
    /// Changes whenever what the cue may do does.
    pub turn: u64,
    pub strokes: u32,
}

impl Snapshot {
    /// How far to carry the bodies on for a picture at `now`. Past two steps they could have met something.
    pub fn ahead(&self, now: Duration) -> f64 {
        now.saturating_sub(self.taken).min(2 * crate::physics_loop::PERIOD).as_secs_f64() * self.rate
    }

    /// Whether [`Snapshot::time_scale`] applies.
    pub fn is_timed_freely(&self) -> bool {
        self.replay.is_some() || self.contest.position().is_free()
    }

    /// The position on show: the match's, or the one that a replayed shot began from.
    pub fn race(&self) -> &ferrule_rules::Race {
        self.replay.map_or(&self.contest.race, |turn| &self.contest.turns[turn].before)
    }
}
