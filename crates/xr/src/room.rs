//! Where the table stands in the player's real room. It is always level and at true scale.

use ferrule_physics::{Spot, Table, Vector};
use nalgebra::{Isometry2, Isometry3, Point2, UnitComplex};

/// The player keeps within this distance of the cushions, and so inside the walls, m.
const ROAMING: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// From the real floor's plan to the table's.
    plan: Isometry2<f64>,
    /// The cloth's height in the real room's frame.
    pub(crate) cloth: f64,
}

impl Room {
    /// From the real room's frame to the table's.
    pub fn to_table(self) -> Isometry3<f64> {
        Isometry3::new(self.plan.translation.vector.push(-self.cloth), Vector::z() * self.plan.rotation.angle())
    }

    /// Puts the player's `head` over a spot of the table, facing along `heading`.
    pub(crate) fn stand(&mut self, head: &Isometry3<f64>, spot: Spot, heading: f64) {
        self.plan.rotation = UnitComplex::new(heading - heading_of(head));
        self.step(head, spot);
    }

    /// The same, without turning.
    pub(crate) fn step(&mut self, head: &Isometry3<f64>, spot: Spot) {
        self.plan.translation.vector = spot - self.plan.rotation * head.translation.vector.xy();
    }

    /// Takes the player anticlockwise round a spot of the table.
    pub(crate) fn turn(&mut self, about: Spot, angle: f64) {
        self.plan.append_rotation_wrt_point_mut(&UnitComplex::new(angle), &Point2::from(about));
    }

    /// The table goes with the hands that hold it, each given as where it was and where it is. Two also turn it.
    pub(crate) fn pull(&mut self, hands: &[[Spot; 2]]) {
        let middle = |when: usize| hands.iter().map(|hand| hand[when]).sum::<Spot>() / hands.len() as f64;
        let turn = match hands {
            [] => return,
            [one, other] => UnitComplex::rotation_between(&(other[1] - one[1]), &(other[0] - one[0])),
            _ => UnitComplex::identity(),
        };
        self.plan *= Isometry2::from_parts((middle(0) - turn * middle(1)).into(), turn);
    }
}

/// The way that a head faces, anticlockwise from +x. It is taken from the ears, so it holds while looking down.
pub(crate) fn heading_of(head: &Isometry3<f64>) -> f64 {
    let right = head * Vector::x();
    right.x.atan2(-right.y)
}

pub(crate) fn along(heading: f64) -> Spot {
    Spot::new(heading.cos(), heading.sin())
}

pub(crate) fn within_the_walls(spot: Spot, table: &Table) -> Spot {
    let most = (Spot::new(table.length(), table.width()) / 2.0).add_scalar(ROAMING);
    spot.sup(&-most).inf(&most)
}

/// Where a ray, in the table's frame, comes down on the table, or else on a floor that is `height` below the cloth.
pub(crate) fn landing((from, way): (Vector, Vector), table: &Table, height: f64) -> Option<Vector> {
    let at = |level: f64| (way.z < 0.0 && from.z > level).then(|| from + way * (level - from.z) / way.z);
    let on_the_table = at(0.0).filter(|point| point.xy().abs() <= table.outer_edge());
    on_the_table.or_else(|| Some(within_the_walls(at(-height)?.xy(), table).push(-height)))
}
