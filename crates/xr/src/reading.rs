//! What the headset and the controllers say in one frame, as plain data.
//!
//! Poses are in the frame of the player's real room, with z up. A pose's own axes are OpenXR's: it faces along its −z.

use std::time::Duration;

use ferrule_physics::Vector;
use ferrule_render::Eye;
use nalgebra::{Isometry3, Vector2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// When the frame will be seen, on the runtime's clock. Every pose is for that time.
    pub time: Duration,
    /// From one frame to the next.
    pub period: Duration,
    /// Left and right, if the runtime knows or can guess where they are.
    pub eyes: Option<[Eye; 2]>,
    /// The headset is worn and tracked, and no other program has the player's attention.
    pub is_attended: bool,
    /// Whether z = 0 is the real floor.
    pub knows_floor: bool,
    /// The player has used the runtime's own way to recentre.
    pub was_recentred: bool,
    /// By [`Side`].
    pub controllers: [Controller; 2],
}

impl Reading {
    /// Midway between the eyes, which on some headsets are turned outward.
    pub fn head(&self) -> Option<Isometry3<f64>> {
        self.eyes.map(|[left, right]| left.pose.try_lerp_slerp(&right.pose, 0.5, f64::EPSILON).unwrap_or(left.pose))
    }

    pub fn controller(&self, side: Side) -> &Controller {
        &self.controllers[side as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Any make of controller. What it lacks reads as at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controller {
    /// Only while it is really tracked, since a guessed position ends in a jump.
    pub poses: Option<Poses>,
    pub trigger: bool,
    pub grip: bool,
    /// A or X, or the middle of a trackpad.
    pub primary: bool,
    /// B, Y or the menu button.
    pub menu: bool,
    /// Right and forward, each from −1 to 1.
    pub stick: Vector2<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poses {
    /// In the palm.
    pub grip: Isometry3<f64>,
    /// Facing the way that the controller points.
    pub aim: Isometry3<f64>,
}

/// Where a pose is, and the way that it faces.
pub(crate) fn ray(pose: &Isometry3<f64>) -> (Vector, Vector) {
    (pose.translation.vector, pose * -Vector::z())
}

/// From one of OpenXR's spaces, in which y is up and −z is ahead. Ahead becomes +x. `None` if it is not a pose.
pub(crate) fn from_openxr(pose: openxr::Posef) -> Option<Isometry3<f64>> {
    use nalgebra::{Quaternion, UnitQuaternion};
    let (turn, place) = (pose.orientation, pose.position);
    let turn = UnitQuaternion::try_new(Quaternion::new(turn.w, turn.x, turn.y, turn.z).cast::<f64>(), 0.5)?;
    let pose = Isometry3::from_parts(nalgebra::Vector3::new(place.x, place.y, place.z).cast().into(), turn);
    let upright = UnitQuaternion::from_basis_unchecked(&[-Vector::y(), Vector::z(), -Vector::x()]);
    (pose.translation.vector.sum() + turn.coords.sum()).is_finite().then(|| upright * pose)
}
