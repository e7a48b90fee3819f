//! Turning a route into a stroke. Squirt, swerve and throw spoil the ghost ball, so the aim is found by simulation.

use ferrule_physics::{EventKind, GRAVITY, Layout, Physics, Simulation, Stroke};
use rand::RngExt;

use super::Route;
use crate::Random;
use crate::mind::Mind;
use crate::sight::heading;

/// The most corrections that an aim gets.
const CORRECTIONS: usize = 4;
/// Once a ball would miss the middle by under this share of the pocket's half width, one more correction is enough.
const NEAR_ENOUGH: f64 = 0.8;
/// A ball is watched for this long (s) after it sets off, by when it has stopped curving.
const SETTLING: f64 = 0.25;

impl Mind<'_> {
    /// A speed that gets the ball to the pocket. Softer ones are likelier, as they are more often right.
    pub fn speed_for(&self, route: &Route, random: &mut Random) -> f64 {
        let least = 0.15 + (2.0 * self.table.spec().cloth.rolling * GRAVITY * route.need.run).sqrt();
        let most = (0.65 * self.style.hardest).max(1.3 * least);
        let share: f64 = random.random();
        (least * libm::pow(most / least, share * (0.5 + 0.5 * share))).min(self.style.hardest)
    }

    /// Aims `stroke` so that the ball passes `leftward` of the pocket's middle, in half widths.
    pub fn aim(&self, layout: &Layout, route: &Route, leftward: f64, stroke: Stroke) -> Option<Stroke> {
        let mut stroke = self.cleared(layout, Stroke { aim: route.aim, ..stroke })?;
        if !self.style.allows_for_throw {
            return Some(stroke);
        }
        stroke.aim = 2.0 * route.aim - heading(self.table.launched(&stroke).0.xy());
        let mut last: Option<(f64, f64)> = None;
        for _ in 0..CORRECTIONS {
            let error = self.simulate(|simulation| passes(simulation, layout, route, &stroke))? - leftward;
            let secant = last.map(|(aim, earlier)| (stroke.aim - aim) / (error - earlier));
            let per_half_width = secant.filter(|slope| (0.2..5.0).contains(&(slope / route.need.margin)));
            last = Some((stroke.aim, error));
            stroke.aim -= error * per_half_width.unwrap_or(route.need.margin);
            if error.abs() < NEAR_ENOUGH {
                return Some(stroke);
            }
        }
        None
    }
}

/// How far to the left of the pocket's middle the ball's line passes, in half widths, if the shot follows the route.
fn passes(simulation: &mut Simulation, layout: &Layout, route: &Route, stroke: &Stroke) -> Option<f64> {
    let need = &route.need;
    let meets = |kind: EventKind, of| match kind {
        EventKind::Ball { ball, other } => ball == of || other == of,
        EventKind::Cushion { ball, .. } | EventKind::Pocket { ball, .. } => ball == of,
        _ => false,
    };
    simulation.start(layout, Physics::Real);
    simulation.strike(stroke);
    let until = loop {
        simulation.advance_to(simulation.time() + SETTLING);
        let events = simulation.events();
        let first = events.iter().find(|event| matches!(event.kind, EventKind::Ball { .. }));
        if first.is_some_and(|event| !meets(event.kind, route.first)) {
            return None;
        }
        let mut own = events.iter().filter(|event| meets(event.kind, need.ball)).map(|event| event.time);
        match (own.nth(need.banks), own.next()) {
            (Some(_), Some(next)) => break next,
            (Some(start), None) if simulation.time() >= start + SETTLING / 2.0 => break start + SETTLING / 2.0,
            _ if simulation.is_still() => return None,
            _ => {}
        }
    };
    let ball = simulation.at(need.ball, until - 1e-6)?;
    let direction = ball.velocity.xy().try_normalize(1e-9)?;
    Some((need.window.middle - ball.position.xy()).perp(&direction) / need.window.half_width)
}
