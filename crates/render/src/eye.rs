//! Points of view, and the way between a picture and the table.

use ferrule_physics::{Spot, Table, Vector};
use nalgebra::{Isometry3, Matrix4, Point3, Translation3, Vector2};

/// Nothing nearer than this is drawn, in metres. There is no far limit.
const NEAR: f64 = 0.02;

/// A pose and a field of view, with OpenXR's conventions: the eye looks along its own −z, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// In the table's frame.
    pub pose: Isometry3<f64>,
    pub fov: Fov,
}

/// Angles from the line of sight, in radians. `left` and `down` are usually negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fov {
    pub left: f64,
    pub right: f64,
    pub up: f64,
    pub down: f64,
}

impl Fov {
    /// A natural angle for the shorter side of a window: 40°.
    pub const USUAL: f64 = 40.0 * std::f64::consts::PI / 180.0;

    /// Symmetric, with `angle` across the shorter side of a picture whose width over height is `aspect`.
    pub fn across(angle: f64, aspect: f64) -> Self {
        let half = (angle / 2.0).tan();
        let (right, up) = ((half * aspect.max(1.0)).atan(), (half / aspect.min(1.0)).atan());
        Self { left: -right, right, up, down: -up }
    }

    /// The picture's bottom left corner and its size, one metre ahead.
    pub(crate) fn window(&self) -> (Vector2<f64>, Vector2<f64>) {
        let corner = Vector2::new(self.left.tan(), self.down.tan());
        (corner, Vector2::new(self.right.tan(), self.up.tan()) - corner)
    }
}

impl Eye {
    /// The distance between an average adult's pupils, in metres.
    pub const USUAL_SEPARATION: f64 = 0.063;

    /// At `position`, level, turned to `heading` (anticlockwise from +x) and looking `pitch` below the horizon.
    pub fn facing(position: Vector, heading: f64, pitch: f64, fov: Fov) -> Self {
        use std::f64::consts::FRAC_PI_2;
        let rotation = nalgebra::UnitQuaternion::from_euler_angles(FRAC_PI_2 - pitch, 0.0, heading - FRAC_PI_2);
        Self { pose: Isometry3::from_parts(position.into(), rotation), fov }
    }

    /// Looking at `target` from `distance` away; `heading` and `pitch` as in [`Eye::facing`].
    pub fn orbit(target: Vector, heading: f64, pitch: f64, distance: f64, fov: Fov) -> Self {
        let eye = Self::facing(target, heading, pitch, fov);
        Self { pose: eye.pose * Translation3::new(0.0, 0.0, distance), fov }
    }

    /// The whole table from above: the foot to the right, or at the top of a picture that is taller than wide.
    pub fn top(table: &Table, aspect: f64) -> Self {
        /// High enough that a ball seems to lie over its own spot.
        const HEIGHT: f64 = 7.0;
        const MARGIN: f64 = 1.07;
        let half = table.outer_edge() * MARGIN;
        let (heading, across, along) =
            if aspect >= 1.0 { (std::f64::consts::FRAC_PI_2, half.x, half.y) } else { (0.0, half.y, half.x) };
        let up = along.max(across / aspect) / HEIGHT;
        let fov = Fov::across(2.0 * (up * aspect.min(1.0)).atan(), aspect);
        Self::orbit(Vector::zeros(), heading, std::f64::consts::FRAC_PI_2, HEIGHT, fov)
    }

    /// Over the cue, `distance` from the ball and `pitch` above it, with the ball below the middle of the picture so
    /// that the table beyond fills the rest. 0.9 m and 0.3 rad are a player's stance.
    pub fn down_the_cue(ball: Vector, aim: f64, pitch: f64, distance: f64, aspect: f64) -> Self {
        const BALL_BELOW_CENTRE: f64 = 0.1;
        let fov = Fov::across(Fov::USUAL, aspect);
        Self::facing(Self::orbit(ball, aim, pitch, distance, fov).position(), aim, pitch - BALL_BELOW_CENTRE, fov)
    }

    /// The left and right eyes of a viewer here. They look the same way, and their pictures coincide at the distance
    /// `convergence`, which so appears in the plane of the screen.
    pub fn pair(&self, separation: f64, convergence: f64) -> [Self; 2] {
        [-0.5, 0.5].map(|side| {
            let skew = |angle: f64| (angle.tan() - side * separation / convergence).atan();
            let fov = Fov { left: skew(self.fov.left), right: skew(self.fov.right), ..self.fov };
            Self { pose: self.pose * Translation3::new(side * separation, 0.0, 0.0), fov }
        })
    }

    pub fn position(&self) -> Vector {
        self.pose.translation.vector
    }

    /// Where a point appears, from (0, 0) at the picture's top left to (1, 1); `None` if it is behind the eye.
    pub fn project(&self, point: Vector) -> Option<Vector2<f64>> {
        let clip = self.clip_from_table() * point.push(1.0);
        (clip.w > NEAR).then(|| Vector2::new(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w) / 2.0)
    }

    /// The spot seen at a place in the picture, on the level plane at `height`; `None` past the horizon.
    pub fn pick(&self, place: Vector2<f64>, height: f64) -> Option<Spot> {
        let (corner, size) = self.fov.window();
        let ray = self.pose * Vector::new(corner.x + place.x * size.x, corner.y + (1.0 - place.y) * size.y, -1.0);
        let reach = (height - self.position().z) / ray.z;
        (reach.is_finite() && reach > 0.0).then(|| (self.position() + ray * reach).xy())
    }

    /// How far ahead a point lies, along the line of sight.
    pub fn depth(&self, point: Vector) -> f64 {
        -self.pose.inverse_transform_point(&Point3::from(point)).z
    }

    /// Depth runs from 1 at [`NEAR`] to 0 at infinity, which keeps a float's precision at every distance.
    pub(crate) fn clip_from_table(&self) -> Matrix4<f64> {
        let (corner, size) = self.fov.window();
        let skew = (2.0 * corner + size).component_div(&size);
        #[rustfmt::skip]
        let projection = Matrix4::new(
            2.0 / size.x, 0.0,          skew.x, 0.0,
            0.0,          2.0 / size.y, skew.y, 0.0,
            0.0,          0.0,          0.0,    NEAR,
            0.0,          0.0,          -1.0,   0.0,
        );
        projection * self.pose.inverse().to_homogeneous()
    }
}
