//! Draws the force law as the cue really gives it.
//!
//! `cargo run -p ferrule-haptics --example plots > docs/images/cue-forces.svg`

#[path = "../tests/haptics/rig/mod.rs"]
#[allow(dead_code, reason = "the trials are for the tests and the benchmark")]
mod rig;

use std::error::Error;
use std::ops::Range;

use ferrule_haptics::{Profile, Request};
use nalgebra::Vector3;
use plotters::coord::Shift;
use plotters::prelude::*;
use rig::{Rig, TICK, WARM_UP, desk, lone_ball};

type Curve = (&'static str, Vec<(f64, f64)>);

const COLOURS: [RGBColor; 3] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115)];

fn main() -> Result<(), Box<dyn Error>> {
    let mut svg = String::new();
    {
        let sheet = SVGBackend::with_string(&mut svg, (960, 640)).into_drawing_area();
        sheet.fill(&WHITE)?;
        let panels = sheet.split_evenly((2, 2));
        let ahead = [("unarmed, on the ball", sweep(&[], desk(0.0, 0.0, 1.0), 20.0))];
        draw(&panels[0], ["Contact", "hand forward of home, mm"], (0.0..20.0, 0.0..4.8), &ahead)?;
        let sideways = [("aiming", &[][..]), ("bridged", &[true, false]), ("locked", &[true])];
        let sideways = sideways.map(|(name, clicks)| (name, sweep(clicks, desk(1.0, 0.0, 0.0), 42.0)));
        draw(&panels[1], ["Guides", "hand to the right of home, mm"], (0.0..42.0, 0.0..5.4), &sideways)?;
        let hits = [
            ("break, backward", hit(1.0, 0.0, 2)),
            ("touch, backward", hit(0.05, 0.0, 2)),
            ("miscue, sideways", hit(0.5, 0.58, 0)),
        ];
        draw(&panels[2], ["The hit", "after contact, ms"], (0.0..50.0, -1.0..3.0), &hits)?;
        draw(&panels[3], ["Heat", "leaning on the ball, s"], (0.0..6.0, 0.0..4.8), &[("the limit", lean())])?;
    }
    print!("{svg}");
    Ok(())
}

/// At home, with the button held down or up for each of `clicks` in turn.
fn ready(clicks: &[bool]) -> Rig {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    (0..(WARM_UP / TICK) as u32).for_each(|_| _ = rig.read(Vector3::zeros(), false));
    clicks.iter().flat_map(|down| [*down; 100]).for_each(|down| _ = rig.read(Vector3::zeros(), down));
    rig
}

/// The force against a hand that rests at each half millimetre along `way`.
fn sweep(clicks: &[bool], way: Vector3<f64>, millimetres: f64) -> Vec<(f64, f64)> {
    let (mut rig, down) = (ready(clicks), clicks.last() == Some(&true));
    let rest_at = |place: f64| {
        (0..8).for_each(|_| _ = rig.read(way * place, down));
        (place, -rig.force.dot(&way.normalize()))
    };
    (0..=(2.0 * millimetres) as u32).map(|halves| f64::from(halves) / 2.0).map(rest_at).collect()
}

fn hit(hand_speed: f64, side: f64, axis: usize) -> Vec<(f64, f64)> {
    let mut rig = ready(&[]);
    rig.cue.request(Request::MoveTip { side, height: 0.0 });
    let forces = (0..).map(|tick| rig.read(desk(0.0, 0.0, hand_speed * f64::from(tick)), true)[axis]);
    let forces = std::iter::once(0.0).chain(forces.skip_while(|force| *force == 0.0));
    (0..=50).map(f64::from).zip(forces).collect()
}

fn lean() -> Vec<(f64, f64)> {
    let mut rig = ready(&[]);
    let press = |tick| (f64::from(tick) * TICK, rig.read(desk(0.0, 0.0, f64::from(tick).min(20.0)), false).z);
    (0..6000).map(press).collect::<Vec<_>>().into_iter().step_by(40).collect()
}

fn draw(
    panel: &DrawingArea<SVGBackend, Shift>,
    [title, across]: [&str; 2],
    (x, y): (Range<f64>, Range<f64>),
    curves: &[Curve],
) -> Result<(), Box<dyn Error>> {
    let font = ("sans-serif", 16);
    let mut builder = ChartBuilder::on(panel);
    builder.caption(title, ("sans-serif", 20)).margin(14).x_label_area_size(42).y_label_area_size(50);
    let mut chart = builder.build_cartesian_2d(x, y)?;
    chart.configure_mesh().max_light_lines(0).x_labels(8).x_desc(across).y_desc("force, N").label_style(font).draw()?;
    for ((name, points), colour) in curves.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        let legend = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style);
        chart.draw_series(LineSeries::new(points.iter().copied(), style))?.label(*name).legend(legend);
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .background_style(WHITE)
        .label_font(font)
        .draw()?;
    Ok(())
}
