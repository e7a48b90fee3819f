//! How wide each pocket is from each direction, found by rolling balls at it, so that it holds for any table.

use ferrule_physics::{Ball, Hole, Layout, Physics, Pocket, Simulation, Spot, State, Table, Vector};

use crate::sight::{left_of, turned};

/// Directions are kept by the sine of their angle to the pocket's axis, from 0 to 1 in this many steps.
const STEPS: usize = 20;
/// Balls are rolled from this far (m), at this speed (m/s), along lines this far apart (m).
const DISTANCE: f64 = 0.35;
const SPEED: f64 = 1.2;
const SPACING: f64 = 0.003;

/// For corner and side pockets: the middle of the lines that go in, to the left of the mouth's, and half their width.
pub(crate) struct Pockets([[(f64, f64); STEPS + 1]; 2]);

/// Where to send a ball.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub middle: Spot,
    pub half_width: f64,
}

impl Pockets {
    pub fn measure(simulation: &mut Simulation, table: &Table) -> Self {
        Self([Pocket::FootLeft, Pocket::SideLeft].map(|pocket| {
            std::array::from_fn(|step| match table.holes().get(pocket.index()) {
                Some(hole) => roll_at(simulation, table, hole, libm::asin(step as f64 / STEPS as f64)),
                None => (0.0, 0.0),
            })
        }))
    }

    pub fn window(&self, hole: &Hole, from: Spot) -> Option<Window> {
        let to_mouth = hole.mouth - from;
        let along = to_mouth.dot(&hole.axis);
        if along < hole.mouth_width / 4.0 && to_mouth.norm() < hole.mouth_width / 2.0 {
            // A ball between the jaws needs only to reach the hole.
            return Some(Window { middle: hole.centre, half_width: hole.radius / 2.0 });
        }
        let direction = to_mouth.normalize();
        let sine = hole.axis.perp(&direction);
        let place = (sine.abs() * STEPS as f64).min(STEPS as f64 - 0.001);
        let row = &self.0[usize::from(hole.axis.x == 0.0)];
        let (near, far, share) = (row[place as usize], row[place as usize + 1], place.fract());
        let (offset, half_width) = (near.0 + (far.0 - near.0) * share, near.1 + (far.1 - near.1) * share);
        let middle = hole.mouth + left_of(direction) * offset * sine.signum();
        (along > 0.0 && half_width > SPACING).then_some(Window { middle, half_width })
    }
}

/// The widest run of lines that drop, for a ball that comes `angle` anticlockwise of the pocket's axis.
fn roll_at(simulation: &mut Simulation, table: &Table, hole: &Hole, angle: f64) -> (f64, f64) {
    let reach = table.reach();
    let from = (hole.mouth - turned(hole.axis, angle) * DISTANCE).sup(&-reach).inf(&reach);
    let (layout, across) = (Layout::new().with(Ball::CUE, from), left_of((hole.mouth - from).normalize()));
    let lines = (0.6 * hole.mouth_width / SPACING) as i32;
    let (mut run, mut longest, mut last) = (0, 0, 0);
    for line in -lines..=lines {
        let velocity = (hole.mouth + across * (f64::from(line) * SPACING) - from).normalize().push(0.0) * SPEED;
        simulation.start(&layout, Physics::Real);
        simulation.launch(Ball::CUE, velocity, Vector::z().cross(&velocity) / table.ball_radius());
        simulation.advance_to(4.0 * DISTANCE / SPEED);
        run = if simulation.state(Ball::CUE) == Some(State::Pocketed(hole.pocket)) { run + 1 } else { 0 };
        if run > longest {
            (longest, last) = (run, line);
        }
    }
    ((f64::from(last) - f64::from(longest - 1) / 2.0) * SPACING, f64::from(longest) * SPACING / 2.0)
}
