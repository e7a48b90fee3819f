//! The Touch's geometry and motors, as Nicola Gaiotto measured them on one unit
//! (github.com/nicola-gaiotto/haptic-teleoperation-touch-franka). Other units may differ.

use nalgebra::{Matrix3, Vector3};

const RADIANS_PER_COUNT: Vector3<f64> = Vector3::new(4.11199e-4, 4.08027e-4, 4.07487e-4);

/// Of each of the two links, m.
const LINK: f64 = 0.13335;

/// Where the shoulder is in the desk's frame, m.
const OFFSET: Vector3<f64> = Vector3::new(0.0, 0.02335, -0.16835);

/// Signed, since the first two motors turn against their encoders. Weighed on a kitchen scale, up to 0.4 N.
const COMMAND_PER_NEWTON_METRE: Vector3<f64> = Vector3::new(-6780.0, -6780.0, 6780.0);

/// No motor is ever commanded further than this from no current. It is that owner's caution, not a rating.
const PEAK_COMMAND: f64 = 600.0;

/// Nor is its root mean square over [`HEAT_TIME`] left above this.
const LASTING_COMMAND: f64 = 480.0;

/// In seconds.
const HEAT_TIME: f64 = 10.0;

/// The share of [`LASTING_COMMAND`] that warm motors are held to, and the share at which they count as cool again.
const WARM_SHARE: f64 = 0.9;
const COOL_SHARE: f64 = 0.85;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    angles: Vector3<f64>,
}

impl Pose {
    pub fn new(encoders: [i16; 3]) -> Self {
        Self { angles: Vector3::from(encoders.map(f64::from)).component_mul(&RADIANS_PER_COUNT) }
    }

    /// In the desk's frame, m.
    pub fn position(self) -> Vector3<f64> {
        let [turn, shoulder, elbow] = self.angles.into();
        let reach = LINK * (shoulder.cos() + elbow.sin());
        Vector3::new(-reach * turn.sin(), LINK * (shoulder.sin() - elbow.cos()), reach * turn.cos()) + OFFSET
    }

    /// The motor commands for a force in newtons: τ = JᵀF.
    pub fn commands(self, force: Vector3<f64>) -> Vector3<f64> {
        let [turn, shoulder, elbow] = self.angles.into();
        let outward = Vector3::new(-turn.sin(), 0.0, turn.cos());
        let jacobian = Matrix3::from_columns(&[
            outward.cross(&Vector3::y()) * (shoulder.cos() + elbow.sin()),
            Vector3::y() * shoulder.cos() - outward * shoulder.sin(),
            Vector3::y() * elbow.sin() + outward * elbow.cos(),
        ]) * LINK;
        jacobian.tr_mul(&force).component_mul(&COMMAND_PER_NEWTON_METRE)
    }
}

/// Keeps each motor within its limits, which a limit on force cannot do: the leverage changes with the pose.
#[derive(Debug, Default)]
pub(super) struct Motors {
    last: Vector3<f64>,
    mean_squares: Vector3<f64>,
    is_warm: bool,
}

impl Motors {
    /// Scales all three together, so that the force keeps its direction. `elapsed` is since the last call, s.
    pub fn limit(&mut self, commands: Vector3<f64>, elapsed: f64) -> [i16; 3] {
        let squares = self.last.component_mul(&self.last);
        self.mean_squares += (squares - self.mean_squares) * (elapsed / HEAT_TIME).min(1.0);
        self.is_warm = self.mean_squares.max().sqrt() > LASTING_COMMAND * if self.is_warm { COOL_SHARE } else { 1.0 };
        let most = if self.is_warm { LASTING_COMMAND * WARM_SHARE } else { PEAK_COMMAND };
        self.last = commands * (most / commands.amax()).min(1.0);
        self.last.map(|command| command.round() as i16).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_agree_with_what_openhaptics_gave_for_the_same_encoders() {
        for (encoders, millimetres) in
            [([0, 659, -910], [0.0, -65.51, -88.11]), ([88, 891, 37], [-4.58, -62.57, -41.79])]
        {
            let error = Pose::new(encoders).position() * 1000.0 - Vector3::from(millimetres);
            assert!(error.amax() < 0.01, "{encoders:?} is {error} mm out");
        }
    }

    #[test]
    fn half_a_newton_toward_the_player_is_the_published_command() {
        let commands = Pose::new([88, 891, 37]).commands(Vector3::z() * 0.5);
        assert_eq!(Motors::default().limit(commands, 0.0), [16, 161, 452]);
    }

    #[test]
    fn a_long_push_is_held_to_the_peak_and_then_to_what_the_motors_can_bear() {
        let mut motors = Motors::default();
        let mut push =
            |seconds: u32| (0..seconds * 500).map(|_| motors.limit([1200.0, -600.0, 0.0].into(), 0.002)).last();
        // 600² (1 − e^(−t / 10 s)) reaches 480² after 10.2 s.
        assert_eq!(push(10), Some([600, -300, 0]));
        assert_eq!(push(1), Some([432, -216, 0]));
        assert_eq!(push(120), Some([432, -216, 0]));
    }
}
