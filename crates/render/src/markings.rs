//! The marks that belong to the table: sights, spots, and the shadows of the cushions and the cue.

use std::f64::consts::FRAC_1_SQRT_2;

use ferrule_physics::{Pin, Spot, Table, Vector};

use crate::CuePose;
use crate::marks::{End, Ink, Marks};
use crate::model::{Lamps, flat_top};

/// Above the surface that it lies on, by more than the depth buffer's error.
pub const LIFT: f64 = 0.0002;
const BLACK: [u8; 3] = [0, 0, 0];

pub fn fixed(table: &Table) -> Marks {
    let mut marks = Marks::default();
    for block in table.blocks() {
        let [_, first, last, _] = block.corners.map(|corner| (corner - block.normal * 0.016).push(LIFT));
        let inset = (last - first).normalize() * if block.pockets.is_some() { 0.012 } else { -0.02 };
        marks.stroke(first + inset, last - inset, 0.02, Ink::new(BLACK, 0.45).soft(0.04));
        // From overhead, only its shadow tells a jaw from the shelf.
        for [back, point] in [[0, 1], [3, 2]].into_iter().filter(|_| block.pockets.is_some()) {
            let under = (last - first).normalize() * if back == 0 { 0.014 } else { -0.014 };
            let [back, point] = [back, point].map(|corner| block.corners[corner].push(LIFT) + under);
            marks.stroke(back, point.lerp(&back, 0.15), 0.012, Ink::new(BLACK, 0.55).soft(0.022));
        }
        // The seam where the cloth tucks in behind the rubber.
        let [first, .., last] = block.corners.map(|corner| corner.push(table.spec().bed.rail_height + 2.0 * LIFT));
        marks.stroke(first, last, 0.0007, Ink::new(BLACK, 0.55).soft(0.001));
    }
    sights(table, &mut marks);

    let quarter = Spot::x() * table.length() / 4.0;
    let spots = match table.pins() {
        Some(pins) => Pin::ALL.iter().map(|&pin| pins.spot(pin)).chain([quarter, -quarter]).collect(),
        None if table.has_pockets() => vec![quarter, -quarter],
        None => vec![quarter, Spot::zeros(), -quarter],
    };
    let chalk = |opacity| Ink::new([225, 232, 236], opacity);
    spots.into_iter().for_each(|spot| marks.circle(spot.push(LIFT), 0.004, chalk(0.45)));
    if table.has_pockets() {
        let end = |side: f64| (Spot::y() * side * table.width() / 2.0 - quarter).push(LIFT);
        marks.stroke(end(-1.0), end(1.0), 0.0007, chalk(0.13));
    }
    marks
}

/// Mother-of-pearl diamonds at each eighth of the length and each quarter of the width.
fn sights(table: &Table, marks: &mut Marks) {
    let (inner, outer) = flat_top(table);
    let half = Spot::new(table.length(), table.width()) / 2.0;
    let line = half.add_scalar(0.5 * (inner + outer) + 0.003);
    let along = (-3..=3)
        .filter(|&step| step != 0 || !table.has_pockets())
        .map(|step| Spot::new(f64::from(step) * half.x / 4.0, line.y));
    let across = (-1..=1).map(|step| Spot::new(line.x, f64::from(step) * half.y / 2.0));
    for (spot, outward) in along.map(|spot| (spot, Vector::y())).chain(across.map(|spot| (spot, Vector::x()))) {
        let sideways = 0.68 * Vector::z().cross(&outward);
        let axes = [outward + sideways, outward - sideways].map(|axis| axis * FRAC_1_SQRT_2);
        for spot in [spot, -spot] {
            let centre = spot.push(table.spec().bed.rail_height + LIFT);
            marks.shape(centre, axes, Spot::repeat(0.0075), 0.0005, Ink::new([204, 196, 178], 1.0));
        }
    }
}

/// One shadow from each lamp, on the cloth and again on the rail.
pub fn cue_shadows(cue: &CuePose, table: &Table, marks: &mut Marks) {
    /// A lamp's width as an angle, which is how fast a shadow blurs with height.
    const SPREAD: f64 = 0.3;
    /// Higher than this, the cue's shadow has spread to nothing.
    const HIGHEST: f64 = 0.45;
    let (inner, outer) = flat_top(table);
    let half = Spot::new(table.length(), table.width()) / 2.0;
    let lamps = Lamps::over(table).centres();
    let strength = |lamp: &Vector| (lamp - cue.tip).norm().powi(-4);
    let total: f64 = lamps.iter().map(strength).sum();

    for lamp in &lamps {
        for (level, zone) in [(0.0, (-1e3, inner)), (table.spec().bed.rail_height, (0.002, outer))] {
            let end = |share: f64| {
                let point = cue.tip - cue.direction * cue.length * share;
                let height = (point.z - level).clamp(0.0, HIGHEST);
                let spot = lamp.xy().lerp(&point.xy(), (lamp.z - level) / (lamp.z - level - height));
                let opacity = if share < 0.0 { 0.0 } else { 0.6 * strength(lamp) / total * (1.0 - height / HIGHEST) };
                let ink = Ink { zone, ..Ink::new(BLACK, opacity).soft(0.004 + SPREAD * height) };
                End {
                    at: spot.push(level + LIFT),
                    radius: ferrule_physics::cue::radius_at(share * CuePose::USUAL_LENGTH),
                    ink,
                }
            };
            // In short lengths, so that those that fall outside the zone cost nothing.
            const LENGTHS: u8 = 16;
            // The first starts ahead of the tip, and fades in.
            let share =
                |step: u8| if step == 0 { -0.008 } else { 0.01 + 0.99 * f64::from(step - 1) / f64::from(LENGTHS) };
            for step in 0..=LENGTHS {
                let ends = [step, step + 1].map(|step| end(share(step)));
                let [a, b] = ends.map(|end| (end.at.xy().abs() - half).max());
                let margin = ends[1].ink.softness + ends[1].radius;
                if a.min(b) < zone.1 + margin
                    && a.max(b) > zone.0 - margin
                    && ends.iter().any(|end| end.ink.opacity > 0.02)
                {
                    marks.line(ends, Vector::z());
                }
            }
        }
    }
}
