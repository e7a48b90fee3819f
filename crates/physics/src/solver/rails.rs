//! The next thing that a ball meets of the table itself: a cushion, a hole, a rail's top or a pin.

use arrayvec::ArrayVec;
use wide::f64x4;

use super::touch::{Arc, CLOSING, SLOP, falling_root};
use crate::ball::bits;
use crate::{Block, Cushion, GRAVITY, Hole, Motion, Phase, Pin, Pocket, Spot, TOUCHING, Table, Vector};

/// What ends a leg, other balls aside.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) enum Limit {
    /// It runs its course.
    #[default]
    Course,
    /// The straight nose of a cushion, met from the cloth.
    Nose(Cushion),
    /// Any part of the table's block of this index.
    Block(u8),
    Hole(Pocket),
    Off,
    Pin(Pin),
}

/// A table's shape, arranged for the search.
#[derive(Debug, Clone)]
pub(super) struct Rails {
    radius: f64,
    reach: Spot,
    /// By cushion, the least and greatest distance from its middle at which its nose is straight.
    straight: [(f64, f64); 4],
    nose_height: f64,
    rail_height: f64,
    outer_edge: Spot,
    /// Each block, and the box within which a ball's centre can touch it.
    blocks: ArrayVec<(Block, Bounds), 6>,
    holes: ArrayVec<(Hole, Bounds), 6>,
}

#[derive(Debug, Clone, Copy)]
struct Bounds {
    low: Spot,
    high: Spot,
}

impl Bounds {
    fn around(spots: &[Spot], margin: f64) -> Self {
        let (low, high) = spots.iter().fold((spots[0], spots[0]), |(low, high), spot| (low.inf(spot), high.sup(spot)));
        Self { low: low.add_scalar(-margin), high: high.add_scalar(margin) }
    }

    /// A parabola keeps within the triangle of its ends and the meeting of their tangents.
    #[inline]
    fn of(arc: &Arc, duration: f64) -> Self {
        let (start, lead) = (arc.position.xy(), arc.velocity.xy() * (0.5 * duration));
        let (middle, end) = (start + lead, start + lead * 2.0 + arc.acceleration.xy() * (0.5 * duration * duration));
        let lesser = |a: Spot, b: Spot| a.zip_map(&b, |a, b| if a < b { a } else { b });
        let greater = |a: Spot, b: Spot| a.zip_map(&b, |a, b| if a > b { a } else { b });
        Self { low: lesser(lesser(start, middle), end), high: greater(greater(start, middle), end) }
    }

    /// A ball that has just left a cushion may be past its `reach` by rounding.
    #[inline]
    fn is_within(&self, reach: Spot) -> bool {
        let reach = reach.add_scalar(SLOP);
        (-self.low.x <= reach.x) & (self.high.x <= reach.x) & (-self.low.y <= reach.y) & (self.high.y <= reach.y)
    }

    fn meets(&self, other: &Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }
}

/// The earliest limit found so far.
struct First(f64, Limit);

impl First {
    fn offer(&mut self, time: Option<f64>, limit: Limit) {
        if let Some(time) = time.filter(|&time| time < self.0) {
            *self = Self(time, limit);
        }
    }
}

impl Rails {
    pub fn new(table: &Table) -> Self {
        let (bed, radius) = (&table.spec().bed, table.ball_radius());
        let straight = Cushion::ALL.map(|cushion| {
            let ends = || table.blocks().iter().filter(move |block| block.cushion == cushion);
            let along = ends().flat_map(|block| [1, 2].map(|end| block.corners[end].perp(&block.normal).abs()));
            let (least, most) = along.fold((f64::INFINITY, 0.0_f64), |(least, most), at| (least.min(at), most.max(at)));
            (if ends().count() > 1 { least } else { 0.0 }, most)
        });
        Self {
            radius,
            reach: table.reach(),
            straight,
            nose_height: bed.nose_height,
            rail_height: bed.rail_height,
            outer_edge: table.outer_edge(),
            blocks: table.blocks().iter().map(|block| (*block, Bounds::around(&block.corners, radius))).collect(),
            holes: table.holes().iter().map(|hole| (*hole, Bounds::around(&[hole.centre], hole.radius))).collect(),
        }
    }

    /// How long `leg` lasts, and what ends it. `pins` is the mask of those that are still to be touched.
    #[inline]
    pub fn limit(&self, table: &Table, leg: &Motion, pins: u32) -> (f64, Limit) {
        let arc = Arc { position: leg.position, velocity: leg.velocity, acceleration: leg.acceleration };
        let mut first = First(leg.end - leg.start, Limit::Course);
        if !Bounds::of(&arc, first.0).is_within(self.reach)
            && let (time, cushion) = self.leaves_open_cloth(&arc)
            && time < first.0
        {
            let travel = (arc.velocity + arc.acceleration * (0.5 * time)) * time;
            let along = if matches!(cushion, Cushion::Head | Cushion::Foot) { 1 } else { 0 };
            let (place, (least, most)) = ((arc.position[along] + travel[along]).abs(), self.straight[cushion.index()]);
            if leg.phase == Phase::Airborne {
                self.in_air(table, &arc, &mut first);
            } else if time >= 0.0 && least <= place && place <= most {
                first = First(time, Limit::Nose(cushion));
            } else {
                self.near_pocket(&arc, &mut first);
            }
        }
        if pins != 0 {
            self.among_pins(table, &arc, pins, &mut first);
        }
        (first.0, first.1)
    }

    /// When the ball first comes within a radius of a nose line, and of which: in the past, if it is beyond one already.
    #[inline]
    fn leaves_open_cloth(&self, arc: &Arc) -> (f64, Cushion) {
        let inward = |v: Vector| f64x4::from_array([v.x, -v.x, -v.y, v.y]);
        let gap = inward(arc.position) + f64x4::from_array([self.reach.x, self.reach.x, self.reach.y, self.reach.y]);
        if gap.simd_lt(f64x4::splat(-TOUCHING)).any() {
            return (-1.0, Cushion::Head);
        }
        // `falling_root`, for the four cushions at once.
        let (rate, bend) = (inward(arc.velocity), inward(arc.acceleration));
        let gap = gap.fast_max(rate.simd_ge(f64x4::splat(-CLOSING)) & f64x4::splat(SLOP));
        let square = rate * rate - bend * (gap + gap);
        let (root, closing) = (square.abs().sqrt(), rate.simd_lt(f64x4::ZERO));
        let times = closing.select(gap + gap, rate + root) / closing.select(root - rate, -bend);
        let real = square.simd_ge(f64x4::ZERO) & (closing | bend.simd_lt(f64x4::ZERO));
        let times = real.select(times, f64x4::splat(f64::INFINITY)).to_array();
        let sooner = |a: f64, b: f64| if a < b { a } else { b };
        let time = sooner(sooner(times[0], times[1]), sooner(times[2], times[3]));
        let which = f64x4::from_array(times).simd_eq(f64x4::splat(time)).to_bitmask().trailing_zeros();
        (time, Cushion::ALL[which as usize % 4])
    }

    fn near_pocket(&self, arc: &Arc, first: &mut First) {
        // An ideal ball's leg has no end, but it meets something before it has crossed the table.
        if first.0.is_infinite() {
            first.0 = 4.0 * self.outer_edge.norm() / arc.velocity.norm();
        }
        let path = Bounds::of(arc, first.0);
        for (hole, _) in self.holes.iter().filter(|(_, bounds)| bounds.meets(&path)) {
            let time = arc.first_touch(hole.radius, first.0, |at| (at.xy() - hole.centre).push(0.0));
            first.offer(time, Limit::Hole(hole.pocket));
        }
        self.against_blocks(arc, first);
    }

    fn against_blocks(&self, arc: &Arc, first: &mut First) {
        let path = Bounds::of(arc, first.0);
        for (index, _) in self.blocks.iter().enumerate().filter(|(_, (_, bounds))| bounds.meets(&path)) {
            let index = index as u8;
            first.offer(arc.first_touch(self.radius, first.0, |at| self.clear_of(index, at)), Limit::Block(index));
        }
    }

    /// The vector to `centre` from the nearest part of a block, taken as upright from the cloth to its nose.
    pub fn clear_of(&self, block: u8, centre: Vector) -> Vector {
        let (block, spot) = (&self.blocks[usize::from(block)].0, centre.xy());
        let above = (centre.z - self.nose_height).max(0.0);
        if above > 0.0 && block.covers(spot) { Vector::z() * above } else { (spot - block.nearest(spot)).push(above) }
    }

    fn in_air(&self, table: &Table, arc: &Arc, first: &mut First) {
        let (spot, heading) = (arc.position.xy(), arc.velocity.xy());
        let height = |time: f64| arc.position.z + (arc.velocity.z - 0.5 * GRAVITY * time) * time;
        let down_to =
            |level: f64| Some(falling_root(arc.position.z - level, arc.velocity.z, -GRAVITY)).filter(|&t| t >= 0.0);
        let over_rail = |time: f64| {
            let spot = spot + heading * time;
            !table.is_over_cloth(spot) && table.hole_under(spot).is_none()
        };
        let on_rail = self.rail_height + self.radius;

        for (hole, _) in &self.holes {
            // Seen from above, the flight is straight: it is over the hole between the roots of a quadratic.
            let (from, speed_squared) = (spot - hole.centre, heading.norm_squared());
            let (toward, outside) = (-from.dot(&heading), from.norm_squared() - hole.radius * hole.radius);
            let spread = (toward * toward - speed_squared * outside).sqrt();
            let (enters, leaves) = match speed_squared > 0.0 {
                true => (((toward - spread) / speed_squared).max(0.0), (toward + spread) / speed_squared),
                false => (0.0, -outside * f64::INFINITY),
            };
            if leaves > 0.0 {
                // Once its centre is below the rail's top, the pocket's back stops it.
                let drops = if height(enters) <= self.rail_height { Some(enters) } else { down_to(self.rail_height) };
                first.offer(drops.filter(|&time| time <= leaves), Limit::Hole(hole.pocket));
                let at_back =
                    (from + heading * leaves).dot(&hole.axis) > 0.0 || !table.is_over_cloth(spot + heading * leaves);
                first.offer(Some(leaves).filter(|&time| at_back && height(time) <= on_rail), Limit::Off);
            }
        }
        first.offer(down_to(on_rail).filter(|&time| over_rail(time)), Limit::Off);
        for axis in 0..2 {
            let to_edge = (self.outer_edge[axis].copysign(heading[axis]) - spot[axis]) / heading[axis];
            first.offer(Some(to_edge.max(0.0)), Limit::Off);
        }
        self.against_blocks(arc, first);
    }

    /// A ball is far bigger than a pin, so it touches the head first: the pin counts as a rod of that width.
    fn among_pins(&self, table: &Table, arc: &Arc, standing: u32, first: &mut First) {
        let Some(pins) = table.pins() else { return };
        let (head, path) = (pins.head_width / 2.0, Bounds::of(arc, first.0));
        if !Bounds::around(&[Spot::zeros()], pins.spacing + head + self.radius).meets(&path) {
            return;
        }
        for pin in bits(standing).map(|index| Pin::ALL[index]) {
            let time = arc.first_touch(self.radius + head, first.0, |centre| pins.clear_of(pin, centre));
            first.offer(time, Limit::Pin(pin));
        }
    }

    /// The normal of a straight nose.
    #[inline]
    pub fn normal(cushion: Cushion) -> Spot {
        const NORMALS: [[f64; 2]; 4] = [[1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];
        NORMALS[cushion.index()].into()
    }
}
