//! The geometry of points of view.

use ferrule_physics::Simulation;
use ferrule_render::{Fov, Path};

use super::*;

#[test]
fn the_top_view_holds_the_whole_table_and_little_else_at_any_window_shape() {
    for table in Table::NAMES.map(named) {
        let bed = table.spec().bed;
        let corner = (Spot::new(bed.length, bed.width) / 2.0).add_scalar(bed.rail_width).push(bed.rail_height);
        for aspect in [0.1, 0.5, 0.99, 1.0, 4.0 / 3.0, 16.0 / 9.0, 32.0 / 9.0, 10.0] {
            let from_middle = Eye::top(&table, aspect).project(corner).unwrap().add_scalar(-0.5).amax();
            assert!((0.45..0.5).contains(&from_middle), "{} at {aspect}: {from_middle}", table.name());
        }
    }
}

#[test]
fn the_top_view_has_the_foot_to_the_right_and_the_left_cushion_at_the_top() {
    let place = Eye::top(&named("pool-9ft"), ASPECT).project(Vector::new(1.0, 0.5, 0.0)).unwrap();
    assert!(place.x > 0.5 && place.y < 0.5, "{place:?}");
}

#[test]
fn each_angle_of_a_lopsided_field_of_view_is_an_edge_of_the_picture() {
    let fov = Fov { left: -0.9, right: 0.6, up: 0.7, down: -0.8 };
    let eye = Eye::facing(Vector::zeros(), 0.0, 0.0, fov);
    let top_left = eye.project(Vector::new(1.0, 0.9_f64.tan(), 0.7_f64.tan())).unwrap();
    let bottom_right = eye.project(Vector::new(1.0, -0.6_f64.tan(), -0.8_f64.tan())).unwrap();
    assert!(top_left.norm() < 1e-12 && bottom_right.add_scalar(-1.0).norm() < 1e-12, "{top_left:?} {bottom_right:?}");
    assert_eq!(eye.project(-Vector::x()), None);
}

#[test]
fn picking_undoes_projecting_and_finds_nothing_in_the_sky() {
    let eye = Eye::down_the_cue(Vector::new(-0.6, 0.2, 0.03), 0.4, 0.3, 0.9, ASPECT).pair(0.06, 1.0)[0];
    let point = Vector::new(0.5, 0.4, 0.03);
    assert!((eye.pick(eye.project(point).unwrap(), point.z).unwrap() - point.xy()).norm() < 1e-12);
    assert_eq!(eye.pick(Spot::new(0.5, 0.0), 0.0), None);
}

#[test]
fn a_path_follows_a_masse_to_within_a_millimetre() {
    let table = named("carom");
    let stroke =
        ferrule_physics::Stroke { ball: Ball::CUE, speed: 3.0, aim: 0.0, elevation: 0.9, side: 0.4, height: -0.2 };
    let mut simulation = Simulation::new(table);
    simulation.play(&Layout::new().with(Ball::CUE, Spot::zeros()).with(RED_BALL, Spot::new(-1.3, 0.65)), &stroke);
    let paths = Path::all(&simulation);
    assert_eq!(paths.iter().map(|path| path.ball).collect::<Vec<_>>(), [Ball::CUE], "only the cue ball moved");
    for step in 0..=500 {
        let spot = simulation.at(Ball::CUE, simulation.duration() * f64::from(step) / 500.0).unwrap().position.xy();
        let from_line = |pair: &[Vector]| {
            let (from, along) = (pair[0].xy(), (pair[1] - pair[0]).xy());
            (from + along * ((spot - from).dot(&along) / along.norm_squared()).clamp(0.0, 1.0) - spot).norm()
        };
        let gap = paths[0].points.windows(2).map(from_line).fold(f64::INFINITY, f64::min);
        assert!(gap < 0.001, "{gap} m at step {step}");
    }
}
