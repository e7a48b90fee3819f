//! Where the menus and the score hang, and what a controller points at on them.

use ferrule_physics::{Table, Vector};
use ferrule_render::{Eye, Fov, Panel};
use nalgebra::{Isometry3, Vector2};

use crate::room::{along, heading_of};

/// A panel's width over its distance: 64°, which makes the usual text 1° tall, or 20 pixels of a Quest 2.
const SPREAD: f64 = 1.25;

/// Past arm's length, and near where a headset's lenses focus, m.
const MENU_DISTANCE: f64 = 1.3;

/// A menu's middle is this far below the eyes, where they rest, m.
const MENU_DROP: f64 = 0.15;

/// A panel's lower edge keeps this far above the cloth, and so clear of the rails and the balls, m.
const CLEARANCE: f64 = 0.07;

/// And its upper edge no more than this, which is below the lamps, m.
const HEADROOM: f64 = 1.2;

/// The score stands this far beyond the table, and is no wider than this, which keeps it inside the walls, m.
const SCORE: (f64, f64) = (0.1, 4.6);

/// In front of `head`. `shape` is its height over its width, and `cloth` the cloth's height in the head's frame.
pub(crate) fn menu(head: &Isometry3<f64>, cloth: f64, shape: f64) -> Panel {
    let (eyes, heading, width) = (head.translation.vector, heading_of(head), SPREAD * MENU_DISTANCE);
    let half = shape * width / 2.0;
    let height = (eyes.z - MENU_DROP).min(cloth + HEADROOM - half).max(cloth + CLEARANCE + half);
    upright((eyes.xy() + along(heading) * MENU_DISTANCE).push(height), heading, width, shape)
}

/// Across the table from a head at `eyes`, where it can hide no part of it. In the table's frame.
pub(crate) fn score(eyes: Vector, table: &Table, shape: f64) -> Panel {
    let heading = (-eyes.y).atan2(-eyes.x);
    let beyond = along(heading).abs().dot(&table.outer_edge()) + SCORE.0;
    let width = (SPREAD * (eyes.xy().norm() + beyond)).min(SCORE.1);
    upright((along(heading) * beyond).push(CLEARANCE + shape * width / 2.0), heading, width, shape)
}

/// For a reader who faces along `heading`.
fn upright(centre: Vector, heading: f64, width: f64, shape: f64) -> Panel {
    let reader = Eye::facing(centre, heading, 0.0, Fov::across(Fov::USUAL, 1.0));
    Panel { pose: reader.pose, width, height: shape * width }
}

/// Where a ray meets the panel's face: as a point, and from (0, 0) at its top left to (1, 1).
pub(crate) fn hit(panel: &Panel, (from, way): (Vector, Vector)) -> Option<(Vector, Vector2<f64>)> {
    let (start, slope) = (panel.pose.inverse_transform_point(&from.into()), panel.pose.inverse_transform_vector(&way));
    let reach = (start.z > 0.0 && slope.z < 0.0).then(|| -start.z / slope.z)?;
    let met = start + slope * reach;
    let place = Vector2::new(met.x / panel.width, -met.y / panel.height);
    (place.amax() <= 0.5).then(|| (from + way * reach, place.add_scalar(0.5)))
}
