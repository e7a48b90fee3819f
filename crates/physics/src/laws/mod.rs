//! What forces do to balls. Nothing here knows when, or in what order, things meet.
//!
//! Impulses are per unit of a ball's mass, and bracketed sources are listed in `docs/physics.md`.

mod cloth;
mod cushion;
mod group;
mod pair;
mod tip;

pub(crate) use group::Group;

use crate::spec::{Cloth, Rubber};
use crate::{Kinematics, Physics, Spot, Table};

/// Mass × radius² over a solid ball's moment of inertia.
const SPIN_GAIN: f64 = 2.5;
/// The impulse at a ball's surface that removes one unit of slip there: 1/(1 + `SPIN_GAIN`).
const GRIP: f64 = 2.0 / 7.0;

/// A table's constants, in the form that the solver uses.
#[derive(Debug, Clone)]
pub(crate) struct Laws {
    pub ideal: bool,
    pub radius: f64,
    per_radius: f64,
    reach: Spot,
    cloth: Cloth,
    rubber: Rubber,
    /// The sine and cosine of the angle at which the nose bears down on a ball on the cloth.
    nose: (f64, f64),
    restitution: f64,
    friction: pair::Friction,
}

impl Laws {
    pub fn new(table: &Table, physics: Physics) -> Self {
        let (spec, radius, ideal) = (table.spec(), table.ball_radius(), physics == Physics::Ideal);
        let sine = spec.bed.nose_height / radius - 1.0;
        Self {
            ideal,
            radius,
            per_radius: 1.0 / radius,
            reach: table.reach(),
            cloth: spec.cloth,
            rubber: spec.cushion,
            nose: (sine, (1.0 - sine * sine).sqrt()),
            restitution: if ideal { 1.0 } else { spec.balls.restitution },
            friction: if ideal { pair::Friction::default() } else { pair::Friction::of(&spec.balls) },
        }
    }

    /// Twice a ball's kinetic energy per unit of its mass.
    pub fn energy(&self, ball: &Kinematics) -> f64 {
        ball.velocity.norm_squared() + ball.spin.norm_squared() * (self.radius * self.radius / SPIN_GAIN)
    }
}
