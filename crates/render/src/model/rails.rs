//! The table's woodwork: four mitred rails, the apron below them, and the legs.

use std::f64::consts::FRAC_PI_4;

use ferrule_physics::{Block, Spot, Table, Vector};
use nalgebra::Rotation2;

use super::material::{Material, Paint};
use super::mesh::{Mesh, closed, fan, spaced};
use super::pocket::{OPENING_SIDES, Pocket};

/// How far the apron hangs below the cloth.
pub const APRON_DEPTH: f64 = 0.2;
const HALF_OPENING: usize = OPENING_SIDES / 2;
/// Of a corner's points, how many go round its curve.
const CORNER_SIDES: usize = 8;

/// How far a pocket's casting runs along the rail, past the opening.
const CASTING_REACH: f64 = 0.045;

/// Between which distances from the noses the rail's top is level wood.
pub fn flat_top(table: &Table) -> (f64, f64) {
    let bed = &table.spec().bed;
    (bed.cushion_width, bed.rail_width - shoulder(table))
}

fn shoulder(table: &Table) -> f64 {
    let bed = &table.spec().bed;
    (0.22 * (bed.rail_width - bed.cushion_width)).min(0.03)
}

/// A cut across a rail, from the cushion or pocket to the outer edge.
struct Rib {
    inner: Spot,
    outer: Spot,
    outward: Spot,
}

pub fn rails(table: &Table) -> Mesh {
    let mut mesh = Mesh::default();
    let pockets = Pocket::all(table);
    let mut first = 0;
    for side in table.blocks().chunk_by(|a, b| a.cushion == b.cushion) {
        rail(table, &ribs(table, side, first, &pockets), -side[0].normal, &mut mesh);
        first += side.len();
    }
    mesh
}

/// From mitre to mitre along the `blocks` of one side, the first of which is the table's `first`.
fn ribs(table: &Table, blocks: &[Block], first: usize, pockets: &[Pocket]) -> Vec<Rib> {
    let bed = &table.spec().bed;
    let outward = -blocks[0].normal;
    let along = Spot::new(-outward.y, outward.x);
    let half = table.outer_edge();
    let rounding = 0.7 * (bed.rail_width - bed.cushion_width);
    let (reach, straight) = (half.dot(&outward.abs()), half.dot(&along.abs()) - rounding);
    let on_edge = |inner: Spot, place: f64| Rib { inner, outer: outward * reach + along * place, outward };

    let joint = |place: f64| on_edge(outward * (reach - bed.rail_width + bed.cushion_width) + along * place, place);

    // The inner points run from the mitre; `sign` is −1 at the rail's first end and 1 at its last.
    let corner = |inner: Vec<Spot>, sign: f64| {
        let end = (sign * inner[HALF_OPENING].dot(&along) - CASTING_REACH).min(straight - 0.01);
        let rib = move |(step, inner): (usize, Spot)| {
            let past_curve = (step as f64 - CORNER_SIDES as f64) / (HALF_OPENING - CORNER_SIDES) as f64;
            if past_curve > 0.0 {
                return on_edge(inner, sign * (straight + (end - straight) * past_curve));
            }
            let turned = Rotation2::new(sign * FRAC_PI_4 * (1.0 - step as f64 / CORNER_SIDES as f64)) * outward;
            Rib {
                inner,
                outer: outward * (reach - rounding) + along * sign * straight + turned * rounding,
                outward: turned,
            }
        };
        inner.into_iter().enumerate().map(rib).chain([joint(sign * end)])
    };
    // The wood stops just behind the leather.
    let opening = |after: usize, or: Spot| match pockets.get(after % table.blocks().len()) {
        Some(pocket) => {
            let mut points: Vec<_> = pocket.back(0.001, 0.0).iter().map(Vector::xy).collect();
            let exact = pocket.back(0.0, 0.0);
            [0, OPENING_SIDES].into_iter().for_each(|end| points[end] = exact[end].xy());
            points
        }
        None => vec![or; OPENING_SIDES + 1],
    };

    let last = blocks.len() - 1;
    let before = opening(first + table.blocks().len() - 1, blocks[0].corners[0]);
    let mut ribs: Vec<_> = corner(before[HALF_OPENING..].to_vec(), -1.0).collect();
    if last > 0 {
        let middle = opening(first, blocks[0].corners[3]);
        let spread = middle[OPENING_SIDES].dot(&along) + CASTING_REACH;
        ribs.push(joint(-spread));
        ribs.extend(
            middle.into_iter().zip(spaced(-spread, spread, OPENING_SIDES)).map(|(inner, place)| on_edge(inner, place)),
        );
        ribs.push(joint(spread));
    }
    let after = opening(first + last, blocks[last].corners[3]);
    ribs.extend(corner(after[..=HALF_OPENING].iter().rev().copied().collect(), 1.0).rev());
    ribs
}

fn rail(table: &Table, ribs: &[Rib], outward: Spot, mesh: &mut Mesh) {
    let top = table.spec().bed.rail_height;
    let shoulder = shoulder(table);
    let row =
        |(inset, z): (f64, f64)| ribs.iter().map(|rib| (rib.outer - rib.outward * inset).push(z)).collect::<Vec<_>>();
    let wood = Material::ROSEWOOD.sawn(Vector::new(-outward.y, outward.x, 0.0), outward.push(-1.0));

    let foot = top - 0.055;
    let mut rows = vec![row((0.004, foot)), row((0.0, foot + 0.004))];
    let curve = spaced(0.0, 2.0 * FRAC_PI_4, 5);
    rows.extend(curve.map(|angle| row((shoulder * (1.0 - angle.cos()), top - 0.75 * shoulder * (1.0 - angle.sin())))));
    rows.push(ribs.iter().map(|rib| rib.inner.push(top)).collect());
    // Wood runs between the pockets, and a metal casting holds each of them.
    let half = Spot::new(table.length(), table.width()) / 2.0;
    let (inner, outer) = flat_top(table);
    // Tarnished, but for the shoulder, which hands keep bright.
    let nickel = |at: Vector, normal| {
        let out = (((at.xy().abs() - half).max() - inner) / (outer - inner)).min(1.0);
        Material::NICKEL.shaded(0.5 + 0.5 * out * out * (1.0 + (at.z - top) / (top - foot))).vertex(at, normal)
    };
    let last = ribs.len() - 1;
    let mut joints = vec![0, last];
    if table.has_pockets() {
        joints = vec![0, HALF_OPENING + 1, last - HALF_OPENING - 1, last];
        if last > 2 * OPENING_SIDES {
            joints.splice(2..2, [HALF_OPENING + 2, last - HALF_OPENING - 2]);
        }
    }
    for (index, ends) in joints.windows(2).enumerate() {
        let piece: Vec<_> = rows.iter().map(|row| row[ends[0]..=ends[1]].to_vec()).collect();
        if table.has_pockets() && index % 2 == 0 {
            mesh.sheet(&piece, &nickel);
        } else {
            mesh.sheet(&piece, &wood);
        }
    }

    mesh.sheet(&[(0.005, foot - 0.006), (0.004, foot)].map(row), &Material::BRASS);
    let apron = [(0.05, -APRON_DEPTH), (0.022, -APRON_DEPTH), (0.018, 0.012 - APRON_DEPTH), (0.005, foot - 0.006)];
    mesh.sheet(&apron.map(row), &wood.shaded(0.85));
}

pub fn legs(table: &Table) -> Mesh {
    let bed = &table.spec().bed;
    let mut mesh = Mesh::default();
    // As (radius, share of the way from the floor to the apron).
    let turned = [
        (0.062, 0.0),
        (0.068, 0.04),
        (0.052, 0.09),
        (0.05, 0.12),
        (0.064, 0.15),
        (0.054, 0.19),
        (0.072, 0.42),
        (0.094, 0.62),
        (0.1, 0.72),
        (0.092, 0.8),
        (0.07, 0.85),
        (0.098, 0.9),
        (0.104, 0.94),
        (0.104, 1.0),
    ];
    let profile = turned.map(|(radius, share)| (radius, share * (bed.height - APRON_DEPTH)));
    let wood = Material::ROSEWOOD.sawn(Vector::z(), Vector::new(1.0, 1.0, 0.0));
    // The table is between the legs and the lamps, so only the room lights them.
    let paint = |at: Vector, normal: Vector| {
        let outward = normal.xy().dot(&at.xy().normalize()).max(0.0);
        wood.baked(Vector::new(1.0, 0.85, 0.7) * (0.03 + 0.16 * outward.powi(3) + 0.06 * normal.z.abs()))
            .vertex(at, normal)
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, y)| Spot::new(x, y));
    let half = Spot::new(bed.length, bed.width) / 2.0;
    for corner in corners {
        mesh.lathe(corner.component_mul(&(half - Spot::new(0.16, 0.06))).push(-bed.height), &profile, 14, &paint);
    }
    let underside =
        corners.map(|corner| corner.component_mul(&half.add_scalar(bed.rail_width - 0.04)).push(0.001 - APRON_DEPTH));
    mesh.seamless(&fan(closed(underside), Vector::z() * (0.001 - APRON_DEPTH)), &wood.baked(Vector::repeat(0.02)));
    mesh
}
