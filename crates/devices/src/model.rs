//! What drivers know of a model before it speaks: its profile, and how its axes lie on the desk.

use ferrule_haptics::Profile;
use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Model {
    Touch,
    Omni,
    TouchX,
    Premium,
    TouchHid,
    Omega,
    Delta,
    Falcon,
    Inverse3,
}

impl Model {
    pub fn profile(self) -> Profile {
        let text = match self {
            Self::Touch => include_str!("../../../devices/touch.toml"),
            Self::Omni => include_str!("../../../devices/omni.toml"),
            Self::TouchX => include_str!("../../../devices/touch-x.toml"),
            Self::Premium => include_str!("../../../devices/premium.toml"),
            Self::TouchHid => include_str!("../../../devices/touch-hid.toml"),
            Self::Omega => include_str!("../../../devices/omega.toml"),
            Self::Delta => include_str!("../../../devices/delta.toml"),
            Self::Falcon => include_str!("../../../devices/falcon.toml"),
            Self::Inverse3 => include_str!("../../../devices/inverse3.toml"),
        };
        Profile::from_toml(text).expect("the tests read every embedded profile")
    }
}

/// A vendor's axes. The rows are the player's right, up, and toward the player, in the vendor's terms.
pub(crate) struct Axes(pub Matrix3<f64>);

impl Axes {
    pub fn to_desk(&self, vector: Vector3<f64>) -> Vector3<f64> {
        self.0 * vector
    }

    pub fn to_vendor(&self, vector: Vector3<f64>) -> Vector3<f64> {
        self.0.tr_mul(&vector)
    }

    /// The same turn about the same physical axis. Every vendor's unturned stylus points away from the player.
    pub fn turn_to_desk(&self, turn: Quaternion<f64>) -> UnitQuaternion<f64> {
        UnitQuaternion::new_normalize(Quaternion::from_parts(turn.w, self.to_desk(turn.imag())))
    }
}

/// A vendor's rotation matrix, which rounding has left not quite orthogonal.
pub(crate) fn turn_of(matrix: Matrix3<f64>) -> UnitQuaternion<f64> {
    let turn = UnitQuaternion::from_rotation_matrix(&nalgebra::Rotation3::from_matrix_unchecked(matrix));
    UnitQuaternion::new_normalize(turn.into_inner())
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_profile_reads_and_is_no_stiffer_than_a_1_khz_loop_can_hold() {
        for profile in Model::VARIANTS.iter().map(|model| model.profile()) {
            assert!(profile.stiffness <= 1500.0 && profile.continuous_force <= profile.peak_force, "{profile:?}");
        }
    }
}
