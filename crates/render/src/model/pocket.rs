//! A pocket's opening in the rail, its leather collar, and the well beneath.

use std::f64::consts::PI;

use ferrule_physics::{Falls, Hole, Spot, Table, Vector};
use nalgebra::Rotation2;

use super::material::{Material, Paint};
use super::mesh::{Mesh, closed, spaced};

/// The radius over which the cloth rolls into a hole.
pub const LIP: f64 = 0.006;
/// Sides of the opening; even, so that the mitre of a corner falls on a point.
pub const OPENING_SIDES: usize = 24;
const COLLAR_WIDTH: f64 = Falls::WOOD_BEHIND / 2.0;
const WELL_DEPTH: f64 = Falls::POCKET_DEPTH;

pub struct Pocket {
    pub hole: Hole,
    /// The circle cut from the wood, which runs from one facing's back to the other's.
    centre: Spot,
    radius: f64,
    half_angle: f64,
}

impl Pocket {
    /// The pocket after each of the table's blocks.
    pub fn all(table: &Table) -> Vec<Self> {
        let after = |block: &ferrule_physics::Block| {
            let hole = *table.holes().iter().find(|hole| Some(hole.pocket) == block.pockets.map(|ends| ends[1]))?;
            Some(Self::new(table, hole, block.corners[3]))
        };
        table.blocks().iter().filter_map(after).collect()
    }

    fn new(table: &Table, hole: Hole, facing_back: Spot) -> Self {
        let from_mouth = facing_back - hole.mouth;
        let (chord_depth, half_chord) = (from_mouth.dot(&hole.axis), from_mouth.perp(&hole.axis).abs());
        // As deep as the hole, if that leaves wood behind the collar.
        let bed = &table.spec().bed;
        let room = (bed.rail_width - bed.cushion_width - Falls::WOOD_BEHIND) / hole.axis.amax();
        let hole_depth = (hole.centre - hole.mouth).norm() + hole.radius - chord_depth;
        let rise = hole_depth.min(room).min(1.5 * half_chord).max(0.2 * half_chord);
        let radius = (half_chord * half_chord + rise * rise) / (2.0 * rise);
        let centre = hole.mouth + hole.axis * (chord_depth + rise - radius);
        Self { hole, centre, radius, half_angle: half_chord.atan2(radius - rise) }
    }

    /// The opening, anticlockwise, widened by `out`.
    pub fn back(&self, out: f64, z: f64) -> Vec<Vector> {
        let point = |angle| (self.centre + Rotation2::new(angle) * self.hole.axis * (self.radius + out)).push(z);
        spaced(-self.half_angle, self.half_angle, OPENING_SIDES).map(point).collect()
    }

    /// The hole's edge on the side of play, anticlockwise, from under one cushion to under the other.
    pub fn front(&self, out: f64, z: f64) -> Vec<Vector> {
        const HALF_ANGLE: f64 = 1.15;
        let Hole { centre, axis, radius, .. } = self.hole;
        let point = |angle| (centre + Rotation2::new(angle) * axis * (radius + out)).push(z);
        spaced(PI - HALF_ANGLE, PI + HALF_ANGLE, 16).map(point).collect()
    }

    pub fn add_leather(&self, table: &Table, mesh: &mut Mesh) {
        let top = table.spec().bed.rail_height;
        let leather = |at: Vector, normal| {
            Material::LEATHER.shaded((22.0 * (at.z - top)).exp().clamp(0.06, 1.0)).vertex(at, normal)
        };

        let width = COLLAR_WIDTH.min(0.4 * (table.spec().bed.rail_width - table.spec().bed.cushion_width));
        let roll = [
            (1.0, 0.0002),
            (0.94, 0.0009),
            (0.86, 0.0022),
            (0.74, 0.003),
            (0.3, 0.003),
            (0.12, 0.002),
            (0.02, -0.0005),
            (0.0, -0.004),
        ];
        let mut rows: Vec<_> = roll.iter().map(|&(share, up)| self.collar(table, share * width, top + up)).collect();
        rows.extend([top / 2.0, 0.0].map(|z| self.collar(table, 0.0, z)));
        mesh.sheet(&rows, &leather);

        let rim = |z| closed([self.back(0.0, z), self.front(0.001, z.min(-LIP))].concat());
        let middle = self.centre.lerp(&self.hole.centre, 0.5).push(-WELL_DEPTH);
        let drawn_in = |z, share| rim(z).iter().map(|point| point.lerp(&middle, share)).collect();
        mesh.seamless(
            &[rim(0.0), rim(-0.04), rim(0.02 - WELL_DEPTH), drawn_in(-WELL_DEPTH, 0.2), drawn_in(-WELL_DEPTH, 1.0)],
            &leather,
        );
    }

    /// A row of the collar. Its ends lie along the cushions' backs, and there it sinks flush with them.
    fn collar(&self, table: &Table, out: f64, z: f64) -> Vec<Vector> {
        let bed = &table.spec().bed;
        let wood = (Spot::new(table.length(), table.width()) / 2.0).add_scalar(bed.cushion_width);
        let mut row = self.back(out, z);
        for end in [0, OPENING_SIDES] {
            let start = self.back(0.0, z)[end];
            let side = (start.xy().abs() - wood).imax();
            let away = (start[1 - side] - self.centre[1 - side]).signum();
            row[end] = start;
            row[end][1 - side] += away * out;
            row[end].z = z.min(bed.rail_height + 0.0002);
        }
        for point in &mut row {
            let beyond = point.xy().abs() - wood;
            let side = beyond.imax();
            point[side] -= point[side].signum() * beyond[side].min(0.0);
        }
        row
    }
}
