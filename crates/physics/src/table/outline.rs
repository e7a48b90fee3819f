//! The table seen from above: the one geometry that the solver, the cue and the picture share.

use std::f64::consts::FRAC_1_SQRT_2;

use super::spec::{Bed, Opening, Pins, Pockets};
use crate::{Cushion, Pin, Pocket, Spot, Vector};

/// One length of cushion: a convex block of four corners, listed with the cloth on their left.
///
/// The corners are the back of one end, the two ends of the nose, and the back of the other end. Beside a pocket the
/// ends are its facings, and the nose's ends its points; on a pocketless table they are mitres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Block {
    /// The side that it is on.
    pub cushion: Cushion,
    /// Back, nose, nose, back.
    pub corners: [Spot; 4],
    /// Level, from the nose into the table.
    pub normal: Spot,
    /// The pockets at its first and second ends.
    pub pockets: Option<[Pocket; 2]>,
}

impl Block {
    /// Whether it lies under `spot`.
    pub fn covers(&self, spot: Spot) -> bool {
        (0..3).all(|edge| (self.corners[edge + 1] - self.corners[edge]).perp(&(spot - self.corners[edge])) <= 0.0)
    }

    /// The point of its ends or nose that is nearest to `spot`.
    pub fn nearest(&self, spot: Spot) -> Spot {
        let on_edge = |edge: usize| {
            let (from, along) = (self.corners[edge], self.corners[edge + 1] - self.corners[edge]);
            from + along * ((spot - from).dot(&along) / along.norm_squared()).clamp(0.0, 1.0)
        };
        let closer = |a: Spot, b: Spot| if (a - spot).norm_squared() <= (b - spot).norm_squared() { a } else { b };
        closer(closer(on_edge(1), on_edge(0)), on_edge(2))
    }
}

/// A pocket's hole. A ball drops once its centre is inside the circle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hole {
    /// Its name.
    pub pocket: Pocket,
    /// Of the circle.
    pub centre: Spot,
    /// Of the circle.
    pub radius: f64,
    /// Midway between the two points.
    pub mouth: Spot,
    /// From point to point.
    pub mouth_width: f64,
    /// The unit vector from the mouth into the pocket.
    pub axis: Spot,
}

pub(super) fn holes(bed: &Bed, pockets: &Pockets) -> Vec<Hole> {
    let hole = |pocket| {
        let (x, y) = match pocket {
            Pocket::HeadLeft => (-1.0, 1.0),
            Pocket::HeadRight => (-1.0, -1.0),
            Pocket::SideLeft => (0.0, 1.0),
            Pocket::SideRight => (0.0, -1.0),
            Pocket::FootLeft => (1.0, 1.0),
            Pocket::FootRight => (1.0, -1.0),
        };
        let on_nose_lines = Spot::new(x * bed.length, y * bed.width) / 2.0;
        let (opening, axis, inset) = if x == 0.0 {
            (pockets.side, Spot::new(x, y), 0.0)
        } else {
            (pockets.corner, Spot::new(x, y) * FRAC_1_SQRT_2, pockets.corner.mouth / 2.0)
        };
        let mouth = on_nose_lines - axis * inset;
        let centre = mouth + axis * (opening.shelf + opening.hole_radius);
        Hole { pocket, centre, radius: opening.hole_radius, mouth, mouth_width: opening.mouth, axis }
    };
    Pocket::ALL.map(hole).into()
}

/// Anticlockwise round the table, from the head of the right cushion.
pub(super) fn blocks(bed: &Bed, pockets: Option<&Pockets>) -> Vec<Block> {
    use Pocket::{FootLeft, FootRight, HeadLeft, HeadRight, SideLeft, SideRight};
    let (long, short) = (bed.length / 2.0, bed.width / 2.0);
    let sides = [
        (Cushion::Right, Spot::y(), short, long, [HeadRight, FootRight], Some(SideRight)),
        (Cushion::Foot, -Spot::x(), long, short, [FootRight, FootLeft], None),
        (Cushion::Left, -Spot::y(), short, long, [FootLeft, HeadLeft], Some(SideLeft)),
        (Cushion::Head, Spot::x(), long, short, [HeadLeft, HeadRight], None),
    ];
    let mut blocks = Vec::new();
    for (cushion, normal, distance, half, [first, last], middle) in sides {
        let along = Spot::new(normal.y, -normal.x);
        // An end is its place along the nose, and how far its back overhangs that.
        let mut add = |from: (f64, f64), to: (f64, f64), pockets| {
            let at = |place: f64, depth: f64| along * place - normal * (distance + depth);
            let back = bed.cushion_width;
            let corners = [at(from.0 - from.1, back), at(from.0, 0.0), at(to.0, 0.0), at(to.0 + to.1, back)];
            blocks.push(Block { cushion, corners, normal, pockets });
        };
        let Some(pockets) = pockets else {
            add((-half, bed.cushion_width), (half, bed.cushion_width), None);
            continue;
        };
        let overhang = |opening: Opening| -bed.cushion_width / libm::tan(opening.facing_angle.to_radians());
        let (corner, corner_back) = (half - pockets.corner.mouth * FRAC_1_SQRT_2, overhang(pockets.corner));
        let (side, side_back) = (pockets.side.mouth / 2.0, overhang(pockets.side));
        if let Some(middle) = middle {
            add((-corner, corner_back), (-side, side_back), Some([first, middle]));
            add((side, side_back), (corner, corner_back), Some([middle, last]));
        } else {
            add((-corner, corner_back), (corner, corner_back), Some([first, last]));
        }
    }
    blocks
}

impl Pins {
    /// Where `pin` stands.
    pub fn spot(&self, pin: Pin) -> Spot {
        let way = match pin {
            Pin::Red => Spot::zeros(),
            Pin::Head => -Spot::x(),
            Pin::Foot => Spot::x(),
            Pin::Left => Spot::y(),
            Pin::Right => -Spot::y(),
        };
        way * self.spacing
    }

    /// The vector to `centre` from the nearest point of a standing pin's axis, up to the middle of its head.
    pub(crate) fn clear_of(&self, pin: Pin, centre: Vector) -> Vector {
        (centre.xy() - self.spot(pin)).push((centre.z - self.height + self.head_width / 2.0).max(0.0))
    }

    /// Whether a ball of `radius` at `centre` leaves no room for `pin` on its spot.
    pub fn is_covered(&self, pin: Pin, centre: Vector, radius: f64) -> bool {
        self.clear_of(pin, centre).norm() < radius + self.head_width / 2.0
    }

    /// The shape that is turned about the pin's axis, as (radius, height) from the base's rim to the tip.
    pub fn profile(&self) -> [(f64, f64); 9] {
        let (base, belly, head) = (self.base_width / 2.0, self.belly_width / 2.0, self.head_width / 2.0);
        [
            (base, 0.0),
            (0.93 * belly, 0.16),
            (belly, 0.32),
            (0.85 * belly, 0.5),
            (0.65 * head, 0.74),
            (0.9 * head, 0.81),
            (head, 0.88),
            (0.75 * head, 0.96),
            (0.0, 1.0),
        ]
        .map(|(radius, share)| (radius, share * self.height))
    }
}
