//! The scenes that the examples draw.

use ferrule_physics::{Ball, Layout, Spot, Table, Vector};
use ferrule_render::{CuePose, Scene};
use strum::VariantArray;

/// The start of a game, with the cue addressed to the cue ball; and that ball's centre and the aim.
pub fn opening(table: &Table) -> (Scene, Vector, f64) {
    let (radius, foot) = (table.ball_radius(), Spot::x() * table.length() / 4.0);
    let cue_ball = Spot::new(-foot.x - 0.05, -0.16);
    let mut layout = Layout::new().with(Ball::CUE, cue_ball);
    if table.has_pockets() {
        let places = (0..5).flat_map(|row| {
            (0..=row).map(move |place| Spot::new(3f64.sqrt() * f64::from(row), f64::from(2 * place - row)))
        });
        for (number, place) in [1, 10, 3, 6, 8, 13, 9, 4, 15, 2, 11, 7, 14, 12, 5].into_iter().zip(places) {
            layout.set(Ball::numbered(number), foot + place * radius);
        }
    } else {
        layout = layout.with(Ball::RED, foot).with(Ball::YELLOW, Spot::new(0.12, 0.14));
    }
    let way = (foot - cue_ball).normalize();
    let direction = way.push(-0.09).normalize();
    let cue = CuePose { tip: cue_ball.push(radius) - direction * 0.06, direction, length: CuePose::USUAL_LENGTH };
    (Scene { cue: Some(cue), ..Scene::of(table, &layout) }, cue_ball.push(radius), way.y.atan2(way.x))
}

pub fn named<T: VariantArray + ToString + Copy>(name: Option<String>) -> Option<T> {
    T::VARIANTS.iter().copied().find(|variant| Some(variant.to_string()) == name)
}
