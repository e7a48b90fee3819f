//! Where a carried ball may be.

use ferrule_physics::cue::{Solids, Touched, solids};
use ferrule_physics::{Ball, Spot, Vector};

use crate::moment::Moment;
use crate::slide::{Contact, Contacts, Step, slide};

/// A ball is raised no higher than this, m.
const CEILING: f64 = 0.5;

/// A carried ball is held this far off what it touches, m, so that rounding never makes an overlap.
const SKIN: f64 = 2e-5;

/// A ball moves no further in a tick, m, since a contact's plane is true only nearby.
const LONGEST_STEP: f64 = 0.03;

/// Places tried round a spot that is taken. They reach 0.2 m, which is more than across a rack.
const PLACES_TRIED: u16 = 400;

/// The turn from each of those to the next, which spreads them evenly, rad.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// A box for the centre, less what stands in it.
pub(super) struct Room {
    low: Vector,
    high: Vector,
    radius: f64,
    others: Solids,
}

impl Room {
    /// The whole table, through which the cursor passes freely.
    pub fn for_cursor(moment: &Moment) -> Self {
        let (reach, radius) = (moment.view.table.reach(), moment.view.table.ball_radius());
        Self { low: (-reach).push(radius), high: reach.push(CEILING), radius, others: Solids::new() }
    }

    pub fn for_ball(ball: Ball, moment: &Moment) -> Self {
        let (view, table) = (moment.view, Self::for_cursor(moment));
        let [low, high] =
            view.area.map_or([table.low, table.high], |area| area.map(|spot| table.clamp(spot.push(0.0))));
        let mut others = solids(&view.table, moment.layout, view.pins);
        others.retain(|solid| matches!(solid.touched, Touched::Pin | Touched::Ball(_)));
        others.retain(|solid| solid.touched != Touched::Ball(ball));
        Self { low, high: high.xy().push(if view.may_drop { CEILING } else { table.radius }), others, ..table }
    }

    pub fn clamp(&self, centre: Vector) -> Vector {
        centre.inf(&self.high).sup(&self.low)
    }

    pub fn is_free(&self, centre: Vector) -> bool {
        self.others.iter().all(|solid| solid.gap_from_ball(centre, self.radius).0 >= 0.0)
    }

    pub fn free_place_near(&self, centre: Vector) -> Option<Vector> {
        let spiral = (0..PLACES_TRIED).map(f64::from).map(|count| {
            let (sin, cos) = (count * GOLDEN_ANGLE).sin_cos();
            self.clamp(centre + (Spot::new(cos, sin) * count.sqrt() * self.radius / 3.0).push(0.0))
        });
        spiral.into_iter().find(|place| self.is_free(*place))
    }

    /// The ball's next place on the way to `goal`, sliding round whatever is in the way.
    pub fn step_toward(&self, from: Vector, goal: Vector) -> Vector {
        let mut step = Step { shift: (goal - from).cap_magnitude(LONGEST_STEP), ..Step::default() };
        let walls = (0..3).flat_map(|axis| {
            let normal = Vector::ith(axis, 1.0);
            [((from - self.low)[axis], normal), ((self.high - from)[axis], -normal)]
        });
        let others = self.others.iter().map(|solid| solid.gap_from_ball(from, self.radius + SKIN));
        let near = walls.chain(others).filter(|(gap, _)| *gap <= LONGEST_STEP);
        let mut contacts = Contacts::new();
        contacts.extend(near.take(contacts.capacity()).map(|(gap, normal)| Contact::new(gap, normal, 0.0, 0.0)));
        if !slide(&mut step, Vector::z(), &mut contacts) && (goal - from).norm() <= LONGEST_STEP {
            return goal;
        }
        let centre = self.clamp(from + step.shift);
        if self.is_free(centre) || !self.is_free(from) { centre } else { from }
    }
}
