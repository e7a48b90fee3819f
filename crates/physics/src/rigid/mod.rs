//! What really is a general rigid body, on Rapier: the pins, and balls that have left play.

mod falls;
mod pins;
mod skittles;

pub use falls::Falls;
use nalgebra::{Isometry3, Quaternion, UnitQuaternion};
pub use pins::PinMode;
pub(crate) use pins::PinSet;
use rapier3d_f64::dynamics::SpringCoefficients;
use rapier3d_f64::math::{Pose, Rotation, Vector as Point};
use rapier3d_f64::prelude::{ColliderBuilder, PhysicsWorld};

use crate::{GRAVITY, Table, Vector};

/// Of the slate and the floor, m: enough that nothing fast gets half way through.
const SLAB: f64 = 0.2;
/// From the table's centre to the floor's edge, m.
const ROOM: f64 = 1000.0;

pub(crate) fn point(vector: Vector) -> Point {
    Point::new(vector.x, vector.y, vector.z)
}

fn rotation(turn: UnitQuaternion<f64>) -> Rotation {
    Rotation::from_xyzw(turn.i, turn.j, turn.k, turn.w)
}

fn isometry(pose: &Pose) -> Isometry3<f64> {
    let (place, turn) = (pose.translation, pose.rotation);
    let turn = UnitQuaternion::new_unchecked(Quaternion::new(turn.w, turn.x, turn.y, turn.z));
    Isometry3::from_parts(Vector::new(place.x, place.y, place.z).into(), turn)
}

/// An empty world for things about `size` across. Rapier's defaults suit things of a metre, and would let ours sink.
fn world(size: f64) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Point::new(0.0, 0.0, -GRAVITY);
    let settings = &mut world.integration_parameters;
    settings.length_unit = size;
    settings.normalized_max_linear_velocity = f64::MAX;
    settings.contact_softness = SpringCoefficients::new(300.0, 5.0);
    settings.static_contact_softness = settings.contact_softness;
    world
}

/// The bed, the four rails and the floor, without pockets.
fn furniture(table: &Table) -> impl Iterator<Item = ColliderBuilder> {
    let bed = table.spec().bed;
    let (x, y, rail, high) = (bed.length / 2.0, bed.width / 2.0, bed.rail_width / 2.0, bed.rail_height);
    let boxes = [
        ([x + 2.0 * rail, y + 2.0 * rail, SLAB / 2.0], [0.0, 0.0, -SLAB / 2.0]),
        ([rail, y + 2.0 * rail, high], [x + rail, 0.0, 0.0]),
        ([rail, y + 2.0 * rail, high], [-x - rail, 0.0, 0.0]),
        ([x, rail, high], [0.0, y + rail, 0.0]),
        ([x, rail, high], [0.0, -y - rail, 0.0]),
        ([ROOM, ROOM, SLAB], [0.0, 0.0, -bed.height - SLAB]),
    ];
    boxes.into_iter().map(|([x, y, z], centre)| ColliderBuilder::cuboid(x, y, z).translation(centre.into()))
}
