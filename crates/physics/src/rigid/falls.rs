//! Showing what becomes of a ball once the solver has called it potted or off.

use std::f64::consts::TAU;
use std::sync::Arc;

use nalgebra::{Isometry3, UnitQuaternion};
use rapier3d_f64::math::Pose;
use rapier3d_f64::prelude::{
    ColliderBuilder, Group, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::{furniture, isometry, point, rotation};
use crate::{Ball, Hole, Kinematics, Pocket, Spot, TOUCHING, Table, Vector};

/// s. A potted ball moves at most 8 mm in this time.
const STEP: f64 = 0.0025;
/// A pocket's liner takes all but this much (m/s) of a fast ball's speed.
const FASTEST_IN_POCKET: f64 = 3.0;
/// A ball on the very edge is helped in at this speed (m/s), since the solver has already ruled that it falls.
const SLOWEST_IN_POCKET: f64 = 0.1;
/// The flat boards that make up a pocket's round wall.
const STAVES: u8 = 24;
/// The most balls shown in one pocket. The oldest makes room, as if down a return.
const POCKET_HOLDS: usize = 3;
/// How fast a net or a carpet slows a ball's turning, 1/s.
const DRAG: f64 = 5.0;

/// Balls that drop into pockets or fall to the floor. Nothing in a shot's result depends on them.
pub struct Falls {
    table: Arc<Table>,
    world: PhysicsWorld,
    /// Oldest first.
    balls: Vec<(Ball, RigidBodyHandle, Option<Pocket>)>,
    /// Time not yet stepped.
    owed: f64,
}

/// Potted balls meet only the pockets and one another, and the rest only the furniture and one another.
fn meets_only(potted: bool) -> InteractionGroups {
    let group = if potted { Group::GROUP_1 } else { Group::GROUP_2 };
    InteractionGroups::all().with_memberships(group).with_filter(group)
}

impl Falls {
    /// How far below the cloth the bottom of a pocket is, m.
    pub const POCKET_DEPTH: f64 = 0.13;
    /// The least wood between a pocket and the table's outer edge, m. It flattens the back of a hole that would reach further.
    pub const WOOD_BEHIND: f64 = 0.042;

    /// No ball is falling.
    pub fn new(table: Arc<Table>) -> Self {
        let mut world = super::world(2.0 * table.ball_radius());
        world.integration_parameters.dt = STEP;
        for part in furniture(&table) {
            world.insert_collider(part.restitution(0.6).collision_groups(meets_only(false)), None);
        }
        for part in table.holes().iter().flat_map(|hole| cup(&table, hole)) {
            world.insert_collider(part.friction(0.0).collision_groups(meets_only(true)), None);
        }
        Self { table, world, balls: Vec::new(), owed: 0.0 }
    }

    /// Takes over a ball as it was when it left play, with its markings turned by `turn`.
    pub fn add(&mut self, ball: Ball, mut state: Kinematics, turn: UnitQuaternion<f64>) {
        self.remove(ball);
        let below_rail = state.position.z <= self.table.spec().bed.rail_height + TOUCHING;
        let over = |hole: &&Hole| below_rail && (state.position.xy() - hole.centre).norm() <= hole.radius + TOUCHING;
        let hole = self.table.holes().iter().find(over).copied();
        if let Some(hole) = hole {
            let inward = (hole.centre - state.position.xy()).try_normalize(0.0).unwrap_or(hole.axis).push(0.0);
            state.velocity = state.velocity.cap_magnitude(FASTEST_IN_POCKET);
            state.velocity += inward * (SLOWEST_IN_POCKET - state.velocity.dot(&inward)).max(0.0);
            state.spin = state.spin.cap_magnitude(FASTEST_IN_POCKET / self.table.ball_radius());
            let held: Vec<Ball> =
                self.balls.iter().filter(|held| held.2 == Some(hole.pocket)).map(|held| held.0).collect();
            if held.len() >= POCKET_HOLDS {
                self.remove(held[0]);
            }
        }
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(point(state.position), rotation(turn)))
            .linvel(point(state.velocity))
            .angvel(point(state.spin))
            .linear_damping(if hole.is_some() { DRAG } else { 0.0 })
            .angular_damping(DRAG);
        let shape = ColliderBuilder::ball(self.table.ball_radius()).mass(self.table.ball_mass(ball));
        let shape = shape.friction(0.2).restitution(0.2).collision_groups(meets_only(hole.is_some()));
        self.balls.push((ball, self.world.insert(body, shape).0, hole.map(|hole| hole.pocket)));
    }

    /// Moves on by `seconds`.
    pub fn step(&mut self, seconds: f64) {
        self.owed += seconds;
        while self.owed > STEP / 2.0 {
            self.owed -= STEP;
            if self.is_still() {
                self.owed = 0.0;
            } else {
                self.world.step();
            }
        }
    }

    /// Whether every ball has settled.
    pub fn is_still(&self) -> bool {
        self.balls.iter().all(|&(_, body, _)| self.world.bodies[body].is_sleeping())
    }

    /// The centre of `ball`, and how it is turned, if it is one of these.
    pub fn pose(&self, ball: Ball) -> Option<Isometry3<f64>> {
        self.balls.iter().find(|held| held.0 == ball).map(|&(_, body, _)| isometry(self.world.bodies[body].position()))
    }

    /// Takes `ball` away, as when it is put back on the table.
    pub fn remove(&mut self, ball: Ball) {
        for (_, body, _) in self.balls.extract_if(.., |held| held.0 == ball) {
            self.world.remove_body(body);
        }
    }

    /// Takes every ball away.
    pub fn clear(&mut self) {
        Ball::all().for_each(|ball| self.remove(ball));
    }
}

/// A pocket's bottom and wall. The wall stops at the cloth on the table's side, and rises past the rail on the other.
fn cup(table: &Table, hole: &Hole) -> impl Iterator<Item = ColliderBuilder> {
    let (wall, rail) = (2.0 * table.ball_radius(), table.spec().bed.rail_height);
    let staves = (0..STAVES).map(move |stave| {
        let angle = TAU * f64::from(stave) / f64::from(STAVES);
        let outward = Spot::new(libm::cos(angle), libm::sin(angle));
        let top = if outward.dot(&hole.axis) < -0.5 { 0.0 } else { rail + wall };
        let half_height = (top + Falls::POCKET_DEPTH) / 2.0;
        let centre = (hole.centre + outward * (hole.radius + wall / 2.0)).push(top - half_height);
        let board = ColliderBuilder::cuboid(wall / 2.0, 0.6 * TAU * hole.radius / f64::from(STAVES), half_height);
        board.translation(point(centre)).rotation(point(Vector::z() * angle))
    });
    let bottom = ColliderBuilder::cuboid(hole.radius + wall, hole.radius + wall, wall);
    let limit = table.outer_edge().add_scalar(-Falls::WOOD_BEHIND);
    let backs = (0..2).filter(|&axis| hole.axis[axis] != 0.0).map(move |axis| {
        let (mut centre, mut half) = (hole.centre, Spot::repeat(hole.radius));
        (centre[axis], half[axis]) = ((limit[axis] + wall).copysign(hole.axis[axis]), wall);
        ColliderBuilder::cuboid(half.x, half.y, Falls::POCKET_DEPTH).translation(point(centre.push(0.0)))
    });
    staves.chain(backs).chain([bottom.translation(point(hole.centre.push(-Falls::POCKET_DEPTH - wall)))])
}
