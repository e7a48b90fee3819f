//! A real shot with a great deal going on.

use ferrule_physics::{Ball, Layout, Simulation, Spot, Stroke, Table};

pub fn the_break() -> Simulation {
    let table = Table::named("pool-9ft").unwrap();
    let places = (0..5).flat_map(|row| {
        (0..=row).map(move |place| Spot::new(3_f64.sqrt() * f64::from(row), f64::from(2 * place - row)))
    });
    let rack =
        (1..=15).map(Ball::numbered).zip(places.map(|place| Spot::x() * 0.635 + place * 1.002 * table.ball_radius()));
    let layout = rack.collect::<Layout>().with(Ball::CUE, Spot::new(-0.635, 0.01));
    let mut simulation = Simulation::new(table);
    simulation
        .play(&layout, &Stroke { ball: Ball::CUE, speed: 8.0, aim: 0.0, elevation: 0.05, side: 0.0, height: 0.0 });
    simulation
}
