//! How far a hand moves for what it does: the figures that a player learns, and that a screen may draw.

use std::f64::consts::PI;

use crate::{Input, Profile};

/// From a resting tip to the ball, and the least run-up that a lock leaves, m.
pub const GAP: f64 = 0.01;

/// Room for the follow-through between contact and a stylus's far stop, m.
const FOLLOW_THROUGH: f64 = 0.025;

/// The hand moves this far from home before the tip leaves its place or the butt rises, m, so that a centre-ball
/// shot is easy to find.
pub const SLACK: f64 = 0.0015;

/// With the bridge pinned, sideways motion turns the aim as if at the end of a lever this long, m. One count of a
/// Touch is then 0.008°, and a tremor of 0.1 mm is 0.014°.
pub const AIM_LEVER: f64 = 0.4;

/// The same for height and elevation, m: 30 mm raises the butt by 43°.
pub const ELEVATION_LEVER: f64 = 0.04;

/// Pushing this far into a side wall walks round the ball at the top rate, m and rad/s.
pub const FASTEST_WALK: (f64, f64) = (0.012, 1.75 * PI);

/// The share of a workspace, to each side of its centre, that a hand reaches without meeting a stop.
pub const USABLE: f64 = 0.45;

/// A stylus moves the cursor this many times as far as itself.
pub const CURSOR_SCALE: f64 = 4.0;

/// Leaning this far into the cursor's wall gives the fastest travel, m and m/s. It grows as the square.
pub const FASTEST_TRAVEL: (f64, f64) = (0.012, 2.5);

/// The cue's least and greatest speeds, m/s. The best breaks are at about the greatest.
pub const SLOWEST_STROKE: f64 = 0.02;
pub const FASTEST_STROKE: f64 = 12.0;

/// The cue's speed for a share of full power, on a curve that gives the soft shots most of the room, m/s.
pub fn speed_for_share(share: f64) -> f64 {
    (FASTEST_STROKE * share.clamp(0.0, 1.0).powi(2)).max(SLOWEST_STROKE)
}

/// The cue's speed over the hand's, at the usual power. On a stylus, 1 m/s is a break.
pub fn gain(input: Input) -> f64 {
    match input {
        Input::Stylus => 8.0,
        Input::Mouse => 2.0,
        Input::Hands => 1.0,
    }
}

/// From home to each side wall, m: room for the tip to reach the ball's edge, if the workspace has it.
pub fn wall(profile: &Profile) -> f64 {
    (0.3 * profile.workspace.size().x).min(0.03)
}

/// How far each side wall is from a home at `x`, left and right, m. A wall comes nearer where the workspace would
/// otherwise leave no room to lean on it.
pub(crate) fn walls(profile: &Profile, x: f64) -> [f64; 2] {
    let off_centre = x - profile.workspace.centre().x;
    let room = USABLE * profile.workspace.size().x - FASTEST_WALK.0;
    [room + off_centre, room - off_centre].map(|room| room.min(wall(profile)).max(2.0 * SLACK))
}

/// The rate at which the aim turns when the hand is `excess` past a wall, rad/s. It starts gently.
pub fn walk(excess: f64) -> f64 {
    let share = (excess / FASTEST_WALK.0).clamp(-1.0, 1.0);
    FASTEST_WALK.1 * share * share.abs()
}

/// The least z of a stylus's home that leaves room for a stroke, m.
pub(crate) fn deepest_home(profile: &Profile) -> f64 {
    (profile.workspace.min.z + FOLLOW_THROUGH + GAP).min(profile.workspace.centre().z)
}
