//! What a device can do, as data.

use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// A device's workspace and limits, in SI units. A back end overwrites the figures that its device reports itself,
/// and then calls [`Profile::check`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub input: Input,
    /// Whether the device senses orientation.
    pub wrist: bool,
    pub workspace: Workspace,
    /// The smallest step in position, m.
    pub resolution: f64,
    /// New readings a second.
    pub rate: f64,
    /// From a reading to the force that answers it, s.
    pub delay: f64,
    /// N. Zero on a device that gives no force.
    pub peak_force: f64,
    /// What the motors can hold for ever, N.
    pub continuous_force: f64,
    /// The fastest change of force, N/s.
    pub force_rate: f64,
    /// Of a contact, N/m.
    pub stiffness: f64,
    /// The most that the device renders without buzzing, N·s/m.
    pub damping: f64,
}

/// How a device's motion becomes the cue's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// A small workspace on the desk, with force.
    Stylus,
    /// Motion without bounds in the desk's plane.
    #[default]
    Mouse,
    /// One or two tracked hands at the table, at true scale.
    Hands,
}

/// The box that a device can reach, in the frame of its samples, m.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workspace {
    pub min: Vector3<f64>,
    pub max: Vector3<f64>,
}

impl Workspace {
    pub fn centre(&self) -> Vector3<f64> {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> Vector3<f64> {
        self.max - self.min
    }

    /// Some profiles give only loose `bounds` on a reach that is unknown. Along such an axis this becomes a wrist's
    /// reach about `hand`, which the hand drags along whenever it gets to an edge.
    pub(crate) fn keep_about(&mut self, hand: Vector3<f64>, bounds: &Self) {
        const LOOSE: f64 = 0.35;
        const WRIST: f64 = 0.06;
        for axis in (0..3).filter(|axis| bounds.size()[*axis] > LOOSE) {
            let centre = if self.size()[axis] > LOOSE { hand[axis] } else { self.centre()[axis] };
            let centre = centre.clamp(hand[axis] - WRIST, hand[axis] + WRIST);
            (self.min[axis], self.max[axis]) = (centre - WRIST, centre + WRIST);
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("the device profile cannot be read: {0}")]
    Syntax(#[from] toml::de::Error),

    #[error("the profile of the {device} gives {key} as {value}; it must be {wanted}")]
    Range { device: String, key: &'static str, value: f64, wanted: &'static str },
}

impl Profile {
    pub fn from_toml(text: &str) -> Result<Self, ProfileError> {
        let profile: Self = toml::from_str(text)?;
        profile.check()?;
        Ok(profile)
    }

    /// The Touch that [`crate::arm`] simulates.
    pub fn simulated() -> Self {
        Self::embedded(include_str!("../../../devices/sim.toml"))
    }

    pub fn mouse() -> Self {
        Self::embedded(include_str!("../../../devices/mouse.toml"))
    }

    /// A headset's controllers.
    pub fn hands() -> Self {
        Self::embedded(include_str!("../../../devices/hands.toml"))
    }

    fn embedded(text: &str) -> Self {
        Self::from_toml(text).expect("the tests read every embedded profile")
    }

    /// Refuses figures that no device has.
    pub fn check(&self) -> Result<(), ProfileError> {
        let size = self.workspace.size();
        let positive = [
            ("the workspace's width", size.x),
            ("the workspace's height", size.y),
            ("the workspace's depth", size.z),
            ("resolution", self.resolution),
            ("rate", self.rate),
            ("force_rate", self.force_rate),
            ("stiffness", self.stiffness),
        ];
        let may_be_zero = [
            ("delay", self.delay),
            ("peak_force", self.peak_force),
            ("continuous_force", self.continuous_force),
            ("damping", self.damping),
        ];
        let refuse = |(key, value), wanted| Err(ProfileError::Range { device: self.name.clone(), key, value, wanted });
        if let Some(bad) = positive.into_iter().find(|(_, value)| !(value.is_finite() && *value > 0.0)) {
            return refuse(bad, "a number above zero");
        }
        if let Some(bad) = may_be_zero.into_iter().find(|(_, value)| !(value.is_finite() && *value >= 0.0)) {
            return refuse(bad, "zero or more");
        }
        Ok(())
    }
}
