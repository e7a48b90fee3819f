//! The table and what is on it, as the cue feels them: balls, rods and boxes.

use arrayvec::ArrayVec;
use rapier3d_f64::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d_f64::parry::math::{Pose as Frame, Vector as Point};
use rapier3d_f64::parry::query::PointQuery;
use rapier3d_f64::parry::query::details::closest_points_segment_segment_with_locations;
use rapier3d_f64::parry::shape::Segment;

use super::{BUTT_RADIUS, LENGTH, Pose, TIP_RADIUS, radius_at};
use crate::rigid::point;
use crate::{Ball, Layout, Pin, Spot, Table, Vector};

/// How far the bed and the rails reach below the cloth, m.
const BODY_DEPTH: f64 = 0.2;
/// A shaft further than this under a rail's edge is beside the table or below it, and not sunk into the rail, m.
const DEEPEST: f64 = 0.03;

/// The balls, five pins, six cushions, four rails and the bed.
pub type Solids = ArrayVec<Solid, { Ball::COUNT + 16 }>;

/// What a solid is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Touched {
    Ball(Ball),
    Pin,
    Rail,
    Cloth,
}

/// One thing that the cue cannot enter.
#[derive(Debug, Clone, Copy)]
pub struct Solid {
    /// What it is.
    pub touched: Touched,
    bounds: Aabb,
    shape: Shape,
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    /// All within a radius of a segment. A ball's segment has no length.
    Round { core: Segment, radius: f64 },
    /// The whole of the bounds.
    Box,
}

/// Where the cue and a solid are nearest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Touch {
    /// The solid.
    pub touched: Touched,
    /// Between the surfaces; negative if they overlap.
    pub gap: f64,
    /// The unit vector out of the solid.
    pub normal: Vector,
    /// How far behind the tip's centre it is on the cue.
    pub behind: f64,
}

/// Everything that the cue can touch. `standing` is indexed by [`Pin::index`].
pub fn solids(table: &Table, layout: &Layout, standing: [bool; 5]) -> Solids {
    let (bed, radius) = (&table.spec().bed, table.ball_radius());
    let mut solids = Solids::new();
    for (ball, spot) in layout.iter() {
        let centre = spot.push(layout.height(ball).unwrap_or(radius));
        solids.push(Solid::round(Touched::Ball(ball), centre, centre, radius));
    }
    if let Some(pins) = table.pins() {
        let radius = pins.belly_width / 2.0;
        for spot in Pin::ALL.into_iter().filter(|pin| standing[pin.index()]).map(|pin| pins.spot(pin)) {
            solids.push(Solid::round(Touched::Pin, spot.push(0.0), spot.push(pins.height - radius), radius));
        }
    }
    for block in table.blocks() {
        let back = block.corners[2] - block.normal * bed.cushion_width;
        solids.push(Solid::slab(Touched::Rail, block.corners[1], back, bed.nose_height));
    }
    let noses = Spot::new(bed.length, bed.width) / 2.0;
    let (inner, outer) = (noses.add_scalar(bed.cushion_width), table.outer_edge());
    for sign in [-1.0, 1.0] {
        for corner in [Spot::new(inner.x, -outer.y), Spot::new(-outer.x, inner.y)] {
            solids.push(Solid::slab(Touched::Rail, corner * sign, outer * sign, bed.rail_height));
        }
    }
    solids.push(Solid::slab(Touched::Cloth, -outer, outer, 0.0));
    solids
}

impl Solid {
    fn round(touched: Touched, from: Vector, to: Vector, radius: f64) -> Self {
        let core = Segment::new(point(from), point(to));
        Self { touched, bounds: bounds(&core, radius), shape: Shape::Round { core, radius } }
    }

    fn slab(touched: Touched, corner: Spot, opposite: Spot, top: f64) -> Self {
        let (low, high) = (corner.inf(&opposite).push(-BODY_DEPTH), corner.sup(&opposite).push(top));
        Self { touched, bounds: Aabb::new(point(low), point(high)), shape: Shape::Box }
    }

    /// The places at which the cue is less than `margin` from this solid.
    pub fn touches(&self, pose: &Pose, margin: f64) -> ArrayVec<Touch, 4> {
        self.touches_rod(pose, LENGTH, margin)
    }

    /// The same for a cue whose butt goes on to `length`.
    pub(super) fn touches_rod(&self, pose: &Pose, length: f64, margin: f64) -> ArrayVec<Touch, 4> {
        let mut touches = ArrayVec::new();
        let cue = Segment::new(point(pose.tip), point(pose.behind(length)));
        if !self.bounds.intersects(&bounds(&cue, BUTT_RADIUS + margin)) {
            return touches;
        }
        let mut add = |on_cue: Point, (distance, normal): (f64, Point)| {
            let behind = on_cue.distance(cue.a);
            let gap = distance - radius_at(behind);
            if gap < margin {
                touches.push(Touch { touched: self.touched, gap, normal: vector(normal), behind });
            }
        };
        match self.shape {
            Shape::Round { core, radius } => {
                let (on_cue, on_core) = nearest(&cue, &core);
                let (distance, normal) = apart(on_cue, on_core);
                add(on_cue, (distance - radius, normal));
            }
            // A rod is nearest to a box at one of its own ends, or where it crosses an edge.
            Shape::Box => {
                let near = self.bounds.loosened(BUTT_RADIUS + margin);
                for end in [cue.a, cue.b].into_iter().filter(|end| near.contains_local_point(*end)) {
                    add(end, self.above_surface(end));
                }
                for edge in self.top_edges().into_iter().flatten() {
                    let (on_cue, on_edge) = nearest(&cue, &edge);
                    let (distance, normal) = apart(on_cue, on_edge);
                    let is_end = on_cue == cue.a || on_cue == cue.b;
                    match (is_end, normal.z < 0.0) {
                        (false, false) => add(on_cue, (distance, normal)),
                        (false, true) if distance < DEEPEST => add(on_cue, (-distance, -normal)),
                        _ => {}
                    }
                }
            }
        }
        touches
    }

    /// The gap from a ball of `radius` at `centre`, and the unit vector out of this solid.
    pub fn gap_from_ball(&self, centre: Vector, radius: f64) -> (f64, Vector) {
        let centre = point(centre);
        let (distance, normal) = match self.shape {
            Shape::Round { core, radius } => {
                let (distance, normal) = apart(centre, core.project_local_point(centre, true).point);
                (distance - radius, normal)
            }
            Shape::Box => self.above_surface(centre),
        };
        (distance - radius, vector(normal))
    }

    /// Whether a level cue could meet this solid by raising its butt, which brings its tip up to `ahead` forward.
    pub(super) fn is_near_plane_of(&self, level: &Pose, ahead: f64) -> bool {
        let (along, half) = (point(level.axis), self.bounds.half_extents());
        let (across, offset) = (along.cross(Point::Z), self.bounds.center() - point(level.tip));
        offset.dot(across).abs() < half.dot(across.abs()) + BUTT_RADIUS + TIP_RADIUS
            && offset.dot(along) < half.dot(along.abs()) + ahead + TIP_RADIUS
    }

    fn above_surface(&self, from: Point) -> (f64, Point) {
        let nearest = self.bounds.project_local_point(from, false);
        let (distance, normal) = apart(from, nearest.point);
        if nearest.is_inside && distance > 0.0 { (-distance, -normal) } else { (distance, normal) }
    }

    /// The two long edges of a rail's top. The bed's edges are under the rails.
    fn top_edges(&self) -> Option<[Segment; 2]> {
        let (low, high) = (self.bounds.mins.with_z(self.bounds.maxs.z), self.bounds.maxs);
        let size = high - low;
        let long = if size.x > size.y { Point::X * size.x } else { Point::Y * size.y };
        (self.touched == Touched::Rail).then(|| [Segment::new(low, low + long), Segment::new(high - long, high)])
    }
}

fn nearest(first: &Segment, second: &Segment) -> (Point, Point) {
    if second.a == second.b {
        return (first.project_local_point(second.a, true).point, second.a);
    }
    let (on_first, on_second) = closest_points_segment_segment_with_locations(&Frame::IDENTITY, first, second);
    (first.point_at(&on_first), second.point_at(&on_second))
}

/// The distance and direction from `from` to `to`. Two points in one place part upward.
fn apart(to: Point, from: Point) -> (f64, Point) {
    (to.distance(from), (to - from).normalize_or(Point::Z))
}

fn bounds(segment: &Segment, radius: f64) -> Aabb {
    Aabb::new(segment.a.min(segment.b) - radius, segment.a.max(segment.b) + radius)
}

fn vector(point: Point) -> Vector {
    Vector::new(point.x, point.y, point.z)
}
