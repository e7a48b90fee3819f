//! The cue's shape, and what it can touch.
//!
//! The queries are Rapier's for points, segments and boxes. None of them allocates, so a servo tick may call them.

mod solid;

pub use solid::{Solid, Solids, Touch, Touched, solids};

use crate::{Layout, Stroke, Table, Vector};

/// A 58-inch cue, m.
pub const LENGTH: f64 = 1.473;
/// The tip is a ball as wide as a 13 mm shaft, m.
pub const TIP_RADIUS: f64 = 0.0065;
/// At the far end of the butt, m.
const BUTT_RADIUS: f64 = 0.015;
/// The shaft keeps the tip's width this far back, m.
const STRAIGHT: f64 = 0.3;
/// The steepest that a cue is held: 85°.
pub const STEEPEST: f64 = 85.0 * std::f64::consts::PI / 180.0;

/// A lifted cue can be drawn back this far, m.
pub const BACKSWING: f64 = 0.21;
/// A lifted cue passes this far over what it clears, m.
const CLEARANCE: f64 = 0.0005;
/// The least elevation is found to this, rad: 0.01°, a tenth of what the best players hold.
const FINE: f64 = 1.75e-4;
/// The search's first step and its longest, rad. A longer step could jump over a gap between two balls.
const STEPS: (f64, f64) = (0.04, 0.2);

/// Where the cue is. It is the same all the way round, so its roll is left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    /// The centre of the tip's dome.
    pub tip: Vector,
    /// The unit vector from the butt toward the tip.
    pub axis: Vector,
}

impl Pose {
    /// The cue at the instant of `stroke`'s contact with a ball of `radius` at `centre`.
    pub fn at_contact(stroke: &Stroke, centre: Vector, radius: f64) -> Self {
        Self { tip: centre + stroke.contact() * (radius + TIP_RADIUS), axis: stroke.axes()[0] }
    }

    /// Slid forward along itself.
    #[must_use]
    pub fn advanced(self, distance: f64) -> Self {
        Self { tip: self.tip + self.axis * distance, ..self }
    }

    /// The tip's foremost point.
    pub fn front(&self) -> Vector {
        self.tip + self.axis * TIP_RADIUS
    }

    /// The point of the axis that is `distance` behind the tip's centre.
    pub fn behind(&self, distance: f64) -> Vector {
        self.tip - self.axis * distance
    }
}

/// The cue's radius at `distance` behind the tip's centre.
pub fn radius_at(distance: f64) -> f64 {
    TIP_RADIUS + (BUTT_RADIUS - TIP_RADIUS) * ((distance - STRAIGHT) / (LENGTH - STRAIGHT)).clamp(0.0, 1.0)
}

/// The least elevation, not below `stroke`'s own, at which the cue clears the rails, the pins and the other balls
/// throughout its swing. It is [`STEEPEST`] where nothing less will do.
pub fn least_elevation(table: &Table, layout: &Layout, stroke: &Stroke) -> f64 {
    let radius = table.ball_radius();
    let Some(centre) = layout.position(stroke.ball, radius) else { return stroke.elevation };
    let level = Pose::at_contact(&Stroke { elevation: 0.0, ..*stroke }, centre, radius);
    let (ahead, above) = ((level.tip - centre).dot(&level.axis), level.tip.z - centre.z);
    // The level cue, turned about the ball's centre.
    let pose_at = |elevation| {
        let (sin, cos) = libm::sincos(elevation);
        let (axis, up) = (level.axis * cos - Vector::z() * sin, level.axis * sin + Vector::z() * cos);
        Pose { tip: level.tip + (axis - level.axis) * ahead + (up - Vector::z()) * above, axis }
    };

    // At any elevation the cue stays in one upright plane, so only what lies near that plane can be in its way.
    let mut near = solids(table, layout, [true; 5]);
    near.retain(|solid| solid.touched != Touched::Ball(stroke.ball) && solid.is_near_plane_of(&level, 2.0 * radius));
    let is_clear = |elevation| {
        let pose = pose_at(elevation);
        // No elevation is chosen to keep a low tip off the cloth: the cloth stops the tip instead.
        let blocks = |touch: Touch| touch.touched != Touched::Cloth || touch.behind > 0.0;
        !near.iter().any(|solid| solid.touches_rod(&pose, LENGTH + BACKSWING, CLEARANCE).into_iter().any(blocks))
    };

    let (mut blocked, mut clear, mut step) = (stroke.elevation, stroke.elevation, STEPS.0);
    while clear < STEEPEST && !is_clear(clear) {
        (blocked, clear, step) = (clear, (clear + step).min(STEEPEST), (2.0 * step).min(STEPS.1));
    }
    while clear - blocked > FINE {
        let middle = (blocked + clear) / 2.0;
        *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
    }
    clear
}
