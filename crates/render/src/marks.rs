//! Flat shapes with smooth edges, as the mark shader takes them.

use bytemuck::{Pod, Zeroable};
use ferrule_physics::{Spot, Vector};

use crate::model::narrow;
use crate::palette::Colour;

/// Room round a shape for its edge to fade in, in metres: over a pixel, from across the room.
const MARGIN: f64 = 0.008;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MarkVertex {
    position: [f32; 3],
    local: [f32; 2],
    shape: [f32; 4],
    colour: [f32; 4],
    style: [f32; 4],
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Colour,
    pub opacity: f64,
    /// The width over which the edge fades.
    pub softness: f64,
    /// Half the width of the outline; 0 fills the shape.
    pub outline: f64,
    pub dashed: bool,
    /// Between which distances beyond the noses it shows.
    pub zone: (f64, f64),
}

impl Ink {
    pub const fn new(colour: Colour, opacity: f64) -> Self {
        Self { colour, opacity, softness: 0.0, outline: 0.0, dashed: false, zone: (-1e3, 1e3) }
    }

    pub const fn soft(self, softness: f64) -> Self {
        Self { softness, ..self }
    }

    pub const fn outlined(self, width: f64) -> Self {
        Self { outline: width / 2.0, ..self }
    }

    fn reach(&self) -> f64 {
        self.outline + self.softness / 2.0 + MARGIN
    }
}

/// One end of a line, which may change in width and ink along its length.
#[derive(Clone, Copy)]
pub struct End {
    pub at: Vector,
    pub radius: f64,
    pub ink: Ink,
}

/// Triangles, drawn in order.
#[derive(Clone, Default)]
pub struct Marks(pub Vec<MarkVertex>);

impl Marks {
    /// A rounded box of ± `half` along two unit `axes`.
    pub fn shape(&mut self, centre: Vector, axes: [Vector; 2], half: Spot, rounding: f64, ink: Ink) {
        self.quad(|x, y| {
            let local = half.add_scalar(ink.reach()).component_mul(&Spot::new(x, y));
            vertex(centre + axes[0] * local.x + axes[1] * local.y, local, half, rounding, ink)
        });
    }

    /// A level circle.
    pub fn circle(&mut self, centre: Vector, radius: f64, ink: Ink) {
        self.shape(centre, [Vector::x(), Vector::y()], Spot::repeat(radius), radius, ink);
    }

    /// A level line with round ends.
    pub fn stroke(&mut self, from: Vector, to: Vector, radius: f64, ink: Ink) {
        let Some(along) = (to - from).try_normalize(0.0) else { return };
        let half = Spot::new((to - from).norm() / 2.0 + radius, radius);
        self.shape(from.lerp(&to, 0.5), [along, Vector::z().cross(&along)], half, radius, ink);
    }

    /// A line that faces along `facing`, cut square at its ends so that the next can carry on from it.
    pub fn line(&mut self, [from, to]: [End; 2], facing: Vector) {
        let Some(across) = facing.cross(&(to.at - from.at)).try_normalize(0.0) else { return };
        self.quad(|x, y| {
            let End { at, radius, ink } = if x < 0.0 { from } else { to };
            let offset = y * (radius + ink.reach());
            vertex(at + across * offset, Spot::new(0.0, offset), Spot::new(1e3, radius), 0.0, ink)
        });
    }

    fn quad(&mut self, corner: impl Fn(f64, f64) -> MarkVertex) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| corner(x, y));
        self.0.extend([0, 1, 2, 0, 2, 3].map(|index| corners[index]));
    }
}

fn vertex(position: Vector, local: Spot, half: Spot, rounding: f64, ink: Ink) -> MarkVertex {
    let [red, green, blue] = ink.colour.map(|channel| f32::from(channel) / 255.0);
    MarkVertex {
        position: narrow(position),
        local: narrow(local),
        shape: [half.x, half.y, rounding, ink.outline].map(|length| length as f32),
        colour: [red, green, blue, ink.opacity as f32],
        style: [ink.softness, f64::from(ink.dashed), ink.zone.0, ink.zone.1].map(|value| value as f32),
    }
}
