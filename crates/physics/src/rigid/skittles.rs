//! The pins as Rapier's bodies, knocked about by balls that keep to their exact paths.

use std::f64::consts::TAU;

use nalgebra::Isometry3;
use rapier3d_f64::math::{Pose, Vector as Point};
use rapier3d_f64::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};

use super::{furniture, isometry, point};
use crate::ball::bits;
use crate::solver::{Slot, Solver};
use crate::spec::Pins;
use crate::{Ball, Event, EventKind, Pin};

/// s.
pub(super) const LONGEST_STEP: f64 = 0.004;
/// s. At 100 m/s, the fastest launch, a ball then moves a third of a pin's head.
const SHORTEST_STEP: f64 = LONGEST_STEP / 256.0;
/// The most that anything beside a pin may close on it in one step, m: so that none is passed through at any speed.
const CLOSEST_TRAVEL: f64 = 0.001;
/// The most that a pin may fly in one step, m.
const FURTHEST_FLIGHT: f64 = 0.01;
/// Pins whose every part moves more slowly than this (m/s) for `CALM_TIME` (s) have stopped.
const CALM_SPEED: f64 = 0.01;
const CALM_TIME: f64 = 0.1;
/// Cosines of a pin's tilt. It cannot right itself from 20°, is down at 45°, and is off its base if it stops at 10°.
const TOPPLING: f64 = 0.94;
const FALLEN: f64 = 0.707;
const LEANING: f64 = 0.985;
/// Contacts this close in time (s) are one knock.
const ONE_KNOCK: f64 = 0.1;
/// Rapier finds no contact between faces in exactly one plane, and would let a pin sink and rock. So it starts this
/// far (m) up.
const LIFT: f64 = 1e-5;
/// Sides of the prism that stands for a pin's round body.
const FACETS: u8 = 12;
/// Estimates for hard plastic, as no measurements were found.
const RESTITUTION: f64 = 0.5;
const FRICTION_ON_CLOTH: f64 = 0.3;
const FRICTION_ON_BALL: f64 = 0.1;
/// Stands for the cloth's resistance to a rolling pin, 1/s.
const ROLLING_DRAG: f64 = 8.0;

/// What last set a pin moving.
#[derive(Clone, Copy)]
struct Knock {
    ball: Ball,
    via: Option<Pin>,
    time: f64,
    speed: f64,
    place: Point,
}

struct Skittle {
    pin: Pin,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    knock: Option<Knock>,
    /// Of its fastest part, before the step.
    speed: f64,
}

pub(super) struct Skittles {
    world: PhysicsWorld,
    pins: Vec<Skittle>,
    /// By slot.
    balls: Vec<(RigidBodyHandle, ColliderHandle)>,
    /// No part of a pin is further than this from its centre of mass.
    extent: f64,
    /// For how long no pin has moved.
    calm: f64,
}

impl Skittles {
    /// The pins of the mask `present`, on their spots.
    pub fn new(solver: &Solver, present: u32) -> Self {
        let spec = solver.table.pins().expect("pins are present only on a table that has them");
        let mut world = super::world(spec.height);
        let lesser = |part: ColliderBuilder, friction| {
            part.friction(friction).friction_combine_rule(CoefficientCombineRule::Min)
        };
        for part in furniture(&solver.table) {
            world.insert_collider(lesser(part, FRICTION_ON_CLOTH), None);
        }
        let ball = lesser(ColliderBuilder::ball(solver.table.ball_radius()), FRICTION_ON_BALL).restitution(RESTITUTION);
        let carrier = RigidBodyBuilder::kinematic_velocity_based().can_sleep(false);
        let balls = solver.slots().iter().map(|_| world.insert(carrier.clone(), ball.clone())).collect();
        let shape = shape(spec).mass(spec.mass).friction(FRICTION_ON_CLOTH).restitution(RESTITUTION);
        let stand = |pin| {
            let body = RigidBodyBuilder::dynamic().translation(point(spec.spot(pin).push(LIFT)));
            let (body, collider) = world.insert(body.angular_damping(ROLLING_DRAG), shape.clone());
            Skittle { pin, body, collider, knock: None, speed: 0.0 }
        };
        let pins = bits(present).map(|index| Pin::ALL[index]).map(stand).collect();
        Self { world, pins, balls, extent: 0.65 * spec.height, calm: CALM_TIME }
    }

    pub fn is_settled(&self) -> bool {
        self.calm >= CALM_TIME
    }

    pub fn pose(&self, pin: Pin) -> Option<Isometry3<f64>> {
        self.pins.iter().find(|skittle| skittle.pin == pin).map(|skittle| isometry(self.body(skittle).position()))
    }

    fn body(&self, skittle: &Skittle) -> &RigidBody {
        &self.world.bodies[skittle.body]
    }

    /// Takes one step from `time`, reports the pins that fall and adds them to `down`, and returns the step's length.
    pub fn step(&mut self, solver: &mut Solver, time: f64, down: &mut u32) -> f64 {
        let (mut step, mut ball_near) = (self.longest_for_pins(), false);
        for slot in solver.slots() {
            let from = centre(slot, time);
            let nearest = self.pins.iter().map(|pin| self.body(pin).center_of_mass().distance(from));
            let gap = nearest.fold(f64::INFINITY, f64::min) - solver.table.ball_radius() - self.extent;
            let travel = |step: f64| centre(slot, time + step).distance(from);
            let fastest = self.pins.iter().map(|pin| pin.speed).fold(0.0, f64::max);
            while step > SHORTEST_STEP && travel(step) + fastest * step > gap.max(CLOSEST_TRAVEL) {
                step /= 2.0;
            }
            ball_near |= travel(step) > gap.max(0.0);
        }
        if self.is_settled() && !ball_near {
            return step;
        }

        for (slot, &(body, _)) in solver.slots().iter().zip(&self.balls) {
            let (body, from) = (&mut self.world.bodies[body], centre(slot, time));
            body.set_translation(from, true);
            body.set_linvel((centre(slot, time + step) - from) / step, true);
            body.set_angvel(point(slot.leg_at(time).at(time).spin), true);
        }
        self.world.integration_parameters.dt = step;
        self.world.step();

        for index in 0..self.pins.len() {
            self.trace_knock(index, solver, time, *down);
        }
        for skittle in &mut self.pins {
            let body = &self.world.bodies[skittle.body];
            skittle.speed = body.linvel().length() + body.angvel().length() * self.extent;
        }
        self.report(solver, FALLEN, down);
        self.calm = if self.pins.iter().all(|pin| pin.speed < CALM_SPEED) { self.calm + step } else { 0.0 };
        if self.is_settled() {
            self.settle(solver, down);
        }
        step
    }

    /// Takes the pins to have stopped, so that one that leans on something is down.
    pub fn settle(&mut self, solver: &mut Solver, down: &mut u32) {
        self.calm = CALM_TIME;
        self.pins.iter_mut().for_each(|pin| pin.speed = 0.0);
        self.report(solver, LEANING, down);
    }

    fn longest_for_pins(&self) -> f64 {
        let mut step = LONGEST_STEP;
        for (index, pin) in self.pins.iter().enumerate() {
            step = step.min(FURTHEST_FLIGHT / pin.speed);
            for other in &self.pins[..index] {
                let gap =
                    self.body(pin).center_of_mass().distance(self.body(other).center_of_mass()) - 2.0 * self.extent;
                step = step.min(gap.max(CLOSEST_TRAVEL) / (pin.speed + other.speed));
            }
        }
        step.max(SHORTEST_STEP)
    }

    /// Notes the ball, or the faster pin, that pushed a pin in the last step, unless it was already falling.
    fn trace_knock(&mut self, index: usize, solver: &Solver, time: f64, down: u32) {
        let skittle = &self.pins[index];
        if skittle.knock.is_some() && uprightness(self.body(skittle)) < TOPPLING && down >> skittle.pin.index() & 1 == 0
        {
            return;
        }
        let place = self.body(skittle).translation();
        let pushed =
            |by| self.world.contact_pair(skittle.collider, by).is_some_and(|pair| pair.total_impulse_magnitude() > 0.0);
        let by_ball = solver.slots().iter().zip(&self.balls).filter(|(_, ball)| pushed(ball.1)).map(|(slot, ball)| {
            Knock { ball: slot.ball, via: None, time, speed: self.world.bodies[ball.0].linvel().length(), place }
        });
        let by_pin = self.pins.iter().filter(|other| other.speed > skittle.speed && pushed(other.collider));
        let by_pin = by_pin
            .filter_map(|other| Some(Knock { via: Some(other.pin), time, speed: other.speed, place, ..other.knock? }));
        let is_new =
            |knock: &Knock| skittle.knock.is_none_or(|last| last.ball != knock.ball || time > last.time + ONE_KNOCK);
        // A pin that rebounds from a ball at rest was not knocked by it.
        if let Some(knock) = by_ball.filter(|knock| knock.speed > 0.0).chain(by_pin).next().filter(is_new) {
            self.pins[index].knock = Some(knock);
        }
    }

    fn report(&self, solver: &mut Solver, least_upright: f64, down: &mut u32) {
        for skittle in &self.pins {
            let (pin, bit) = (skittle.pin, 1 << skittle.pin.index());
            let is_down = *down & bit == 0 && uprightness(self.body(skittle)) < least_upright;
            if let Some(Knock { ball, via, time, speed, place }) = skittle.knock.filter(|_| is_down) {
                *down |= bit;
                // The solver knows the instant of a first touch, and the bodies only its step.
                let touch = solver.events.iter().rfind(|event| event.kind == EventKind::PinTouch { pin, ball });
                let time =
                    touch.map(|touch| touch.time).filter(|touch| (touch - time).abs() < LONGEST_STEP).unwrap_or(time);
                let position = place.to_array().into();
                solver.events.push(Event { time, kind: EventKind::Pin { pin, ball, via }, position, speed });
            }
        }
    }
}

/// The cosine of a pin's tilt.
fn uprightness(body: &RigidBody) -> f64 {
    (*body.rotation() * Point::Z).z
}

fn centre(slot: &Slot, time: f64) -> Point {
    point(slot.leg_at(time).position_at(time))
}

/// A faceted body up to the neck, and a round head.
fn shape(pins: &Pins) -> ColliderBuilder {
    let (profile, head) = (pins.profile(), pins.head_width / 2.0);
    let ring = |&(radius, height): &(f64, f64)| {
        let angles = (0..FACETS).map(|facet| TAU * f64::from(facet) / f64::from(FACETS));
        angles.map(move |angle| Point::new(radius * libm::cos(angle), radius * libm::sin(angle), height))
    };
    let corners: Vec<Point> =
        profile.iter().filter(|(_, height)| *height < pins.height - 2.0 * head + head / 2.0).flat_map(ring).collect();
    let body = SharedShape::convex_hull(&corners).expect("rings at several heights have a hull");
    ColliderBuilder::compound(vec![
        (Pose::IDENTITY, body),
        (Pose::translation(0.0, 0.0, pins.height - head), SharedShape::ball(head)),
    ])
}
