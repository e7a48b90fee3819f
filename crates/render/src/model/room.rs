//! The room round the table. Nothing in it moves, so its light is worked out once, at each vertex.

use ferrule_physics::{Spot, Table, Vector};

use super::Role;
use super::lamps::Lamps;
use super::material::{Material, Paint};
use super::mesh::{Mesh, closed, spaced};
use super::wall::Wall;
use crate::texture::Grain;

pub const CEILING: f64 = 3.0;
/// From the noses to the walls: a cue's length, a stride, and a bench.
const CLEARANCE: f64 = 2.5;

/// The floor, the ceiling and four furnished walls. Heights are from the floor.
pub fn room(table: &Table) -> Vec<(Role, Mesh)> {
    let half = (Spot::new(table.length(), table.width()) / 2.0).add_scalar(CLEARANCE);
    let walls = Wall::round(half);
    let bed = &table.spec().bed;
    let light = Light {
        sconces: walls.iter().flat_map(Wall::sconces).collect(),
        lamps: Lamps::over(table).centres().map(|centre| centre + Vector::z() * bed.height),
        table: table.outer_edge().push(bed.height),
    };
    let mut meshes: Vec<_> = walls.iter().flat_map(|wall| wall.furnished(&light)).collect();
    meshes.push((Role::Room { inward: Vector::z(), from: 0.0 }, floor(half, &light)));

    let mut ceiling = Mesh::default();
    let plaster = Material::plain(0.3, 0.27, 0.23, 0.0).grained(Grain::Pebble, 0.2).mapped(Vector::x(), Vector::y());
    ceiling.seamless(&level(Spot::new(-half.x, half.y), CEILING, 0.5), &light.on(plaster));
    meshes.push((Role::Room { inward: -Vector::z(), from: -CEILING }, ceiling));
    meshes
}

/// A bordered rug, and boards from there to the walls.
fn floor(half: Spot, light: &Light) -> Mesh {
    let mut mesh = Mesh::default();
    let wool = |red, green, blue| {
        Material::plain(red, green, blue, 0.0).grained(Grain::Pebble, 1.0).mapped(Vector::x() * 1.3, Vector::y() * 1.3)
    };
    let (field, gold) = (wool(0.045, 0.05, 0.07), wool(0.2, 0.12, 0.05));
    let rug = half.add_scalar(-1.45);
    mesh.seamless(&level(rug, 0.0, 0.17), &light.on(field));

    let ring = |grown: f64| {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, y)| rug.add_scalar(grown).component_mul(&Spot::new(x, y)));
        closed((0..4).flat_map(|side| {
            spaced(0.0, 1.0, 12).take(12).map(move |t| corners[side].lerp(&corners[(side + 1) % 4], t).push(0.0))
        }))
    };
    // The first band lies a little under the field, whose edge has other vertices and would leave pinholes.
    let mut inner = ring(-0.01).iter().map(|point| point - Vector::z() * 0.001).collect();
    for (material, reach) in [(gold, 0.03), (wool(0.075, 0.018, 0.016), 0.22), (gold, 0.245), (field, 0.3)] {
        mesh.sheet(&[ring(reach), inner], &light.on(material));
        inner = ring(reach);
    }
    let boards =
        Material::plain(0.1, 0.056, 0.03, 0.0).grained(Grain::Boards, 1.5).mapped(Vector::x() / 2.4, Vector::y() / 0.9);
    mesh.seamless(&[1.5, 1.2, 0.75, 0.3].map(ring), &light.on(boards));
    mesh
}

/// A level grid out to ± `half`; it faces down if one of those is negative.
fn level(half: Spot, z: f64, pitch: f64) -> Vec<Vec<Vector>> {
    let across = |half: f64| spaced(-half, half, (2.0 * half.abs() / pitch).ceil() as usize);
    across(half.y).map(|y| across(half.x).map(|x| Vector::new(x, y, z)).collect()).collect()
}

pub struct Light {
    sconces: Vec<Vector>,
    lamps: [Vector; 3],
    /// The far corner of the table's top, which shades the floor.
    table: Vector,
}

impl Light {
    pub fn on(&self, material: Material) -> impl Paint {
        move |at: Vector, normal: Vector| material.baked(self.at(at, normal)).vertex(at, normal)
    }

    fn at(&self, point: Vector, normal: Vector) -> Vector {
        // A shade lets most of its light out above and below.
        let sconce = |centre: &Vector| {
            let (way, distance) = ((centre - point).normalize(), (centre - point).norm());
            (0.25 + 0.75 * way.dot(&normal)).max(0.0) * (0.3 + 1.3 * way.z.powi(4)) / (distance * distance + 0.09)
        };
        let lamp = |centre: &Vector| {
            let (way, distance) = ((centre - point).normalize(), (centre - point).norm());
            let at_table = point.lerp(centre, (self.table.z - point.z) / (centre.z - point.z));
            let seen = if point.z < self.table.z { self.clear_of_table(at_table, 0.2) } else { 1.0 };
            seen * way.dot(&normal).max(0.0) * way.z.max(0.0) / (distance * distance)
        };
        let open = if point.z < self.table.z { 0.2 + 0.8 * self.clear_of_table(point, 0.7) } else { 1.0 };
        let from_walls = Vector::new(1.0, 0.68, 0.38) * 0.55 * self.sconces.iter().map(sconce).sum::<f64>();
        let from_lamps = Vector::new(1.0, 0.97, 0.91) * 1.22 * self.lamps.iter().map(lamp).sum::<f64>();
        (Vector::new(0.085, 0.08, 0.08) + from_walls) * open + from_lamps
    }

    /// From 0 well under the table to 1 at `blur` outside it.
    fn clear_of_table(&self, point: Vector, blur: f64) -> f64 {
        let outside = point.xy().abs() - self.table.xy();
        let distance = outside.sup(&Spot::zeros()).norm() + outside.max().min(0.0);
        let share = (0.5 + 0.5 * distance / blur).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}
