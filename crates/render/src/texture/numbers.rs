//! The balls' numbers, as distances to their ink, which stay sharp at any size. Cell n of 4 × 4 holds number n.

use ab_glyph::{Font, FontRef, OutlineCurve, Point, point};

const CELL: usize = 64;
pub const SIZE: usize = 4 * CELL;

// Lengths are in radii of the white disc, which a cell just holds.
/// The font is light, so its strokes are thickened by this on each side.
const EMBOLDEN: f32 = 0.062;
const DIGIT_HEIGHT: f32 = 1.0;
/// From black to white in the texture, as the shader expects.
const RANGE: f32 = 1.0;

type Segment = [Point; 2];

pub fn texels() -> Vec<u8> {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid");
    let mut texels = vec![0; SIZE * SIZE];
    let place = |texel: usize| (2 * texel + 1) as f32 / CELL as f32 - 1.0;
    for number in 1..=15 {
        let outline = outline(&font, number);
        for y in 0..CELL {
            let row = &mut texels[(number / 4 * CELL + y) * SIZE + number % 4 * CELL..][..CELL];
            for (x, texel) in row.iter_mut().enumerate() {
                let inside = depth_inside(&outline, point(place(x), -place(y))) + EMBOLDEN;
                *texel = (255.0 * (0.5 + inside / RANGE)).round() as u8;
            }
        }
    }
    texels
}

/// Centred on the origin, with y up. 6 and 9 are underlined.
fn outline(font: &FontRef, number: usize) -> Vec<Segment> {
    let digit = |digit| font.outline(font.glyph_id(digit)).expect("the embedded font has digits");
    let underlined = number == 6 || number == 9;
    let height = DIGIT_HEIGHT * if number > 9 || underlined { 0.9 } else { 1.08 };
    let scale = height / digit('8').bounds.height().abs();
    let narrowed = scale * if number > 9 { 0.88 } else { 1.0 };
    let baseline = -height / 2.0 + if underlined { 0.11 } else { 0.0 };

    let mut segments = Vec::new();
    let mut pen = 0.0;
    for glyph in number.to_string().chars().map(digit) {
        let placed = |p: Point| point(pen + (p.x - glyph.bounds.min.x) * narrowed, baseline + p.y * scale);
        segments.extend(glyph.curves.iter().flat_map(flatten).map(|segment| segment.map(placed)));
        pen += glyph.bounds.width() * narrowed + 4.0 * EMBOLDEN;
    }
    let middle = (pen - 4.0 * EMBOLDEN) / 2.0;
    segments.iter_mut().flatten().for_each(|end| end.x -= middle);
    if underlined {
        segments.push([-0.27, 0.27].map(|x| point(x, baseline - 0.24)));
    }
    segments
}

fn flatten(curve: &OutlineCurve) -> Vec<Segment> {
    let (controls, steps) = match *curve {
        OutlineCurve::Line(a, b) => (vec![a, b], 1),
        OutlineCurve::Quad(a, b, c) => (vec![a, b, c], 2),
        OutlineCurve::Cubic(a, b, c, d) => (vec![a, b, c, d], 4),
    };
    let at = |step: u8| {
        let t = f32::from(step) / f32::from(steps);
        let mut points = controls.clone();
        while points.len() > 1 {
            points = points
                .windows(2)
                .map(|p| point(p[0].x * (1.0 - t) + p[1].x * t, p[0].y * (1.0 - t) + p[1].y * t))
                .collect();
        }
        points[0]
    };
    (0..steps).map(|step| [at(step), at(step + 1)]).collect()
}

/// The distance to the outline; negative outside it.
fn depth_inside(outline: &[Segment], p: Point) -> f32 {
    let (mut nearest, mut inside) = (f32::INFINITY, false);
    for [a, b] in outline {
        let (dx, dy, x, y) = (b.x - a.x, b.y - a.y, p.x - a.x, p.y - a.y);
        let share = ((x * dx + y * dy) / (dx * dx + dy * dy + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        nearest = nearest.min((x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy));
        inside ^= (a.y > p.y) != (b.y > p.y) && x < y * dx / dy;
    }
    if inside { nearest.sqrt() } else { -nearest.sqrt() }
}
