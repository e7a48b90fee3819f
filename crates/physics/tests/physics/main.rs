//! The physics, through its public interface, against theory and measurement.

mod effects;
mod falls;
mod known;
mod pins;
mod sameness;
mod soak;
mod tables;

use ferrule_physics::{Ball, Event, EventKind, Kinematics, Layout, Physics, Simulation, Spot, Table, Vector};

/// A pool ball's radius.
const R: f64 = 0.028575;
const CUE: Ball = Ball::CUE;
const ONE: Ball = Ball::numbered(1);
const TWO: Ball = Ball::numbered(2);

/// The cue ball on the first spot, and numbered balls on the rest.
fn layout(spots: &[[f64; 2]]) -> Layout {
    Ball::all().zip(spots.iter().map(|&spot| Spot::from(spot))).collect()
}

fn set_out(table: &str, layout: &Layout, physics: Physics) -> Simulation {
    let mut simulation = Simulation::new(Table::named(table).unwrap());
    simulation.table().check(layout).unwrap();
    simulation.start(layout, physics);
    simulation
}

fn pool(spots: &[[f64; 2]], physics: Physics) -> Simulation {
    set_out("pool-9ft", &layout(spots), physics)
}

/// Sets the cue ball rolling.
fn roll(simulation: &mut Simulation, [x, y]: [f64; 2]) {
    let radius = simulation.table().ball_radius();
    simulation.launch(CUE, Vector::new(x, y, 0.0), Vector::new(-y, x, 0.0) / radius);
}

fn now(simulation: &Simulation, ball: Ball) -> Kinematics {
    simulation.at(ball, simulation.time()).unwrap()
}

/// In degrees.
fn heading(ball: &Kinematics) -> f64 {
    ball.velocity.y.atan2(ball.velocity.x).to_degrees()
}

/// The events that a referee sees.
fn contacts(simulation: &Simulation) -> Vec<Event> {
    let seen = |event: &Event| !matches!(event.kind, EventKind::Strike { .. } | EventKind::Bounce { .. });
    simulation.events().iter().copied().filter(seen).collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
