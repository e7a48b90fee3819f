//! One wall of the room: panelling, lights, pictures and furniture.

use std::f64::consts::TAU;

use ferrule_physics::{Spot, Vector};

use super::Role;
use super::material::{Material, Paint};
use super::mesh::{Mesh, closed, fan, spaced};
use super::room::{CEILING, Light};
use crate::texture::Grain;

const DADO: f64 = 1.0;
const SCONCE_HEIGHT: f64 = 1.62;
/// How far out from a wall its panelling stands, and anything else that is as high as the table.
const PANELLING_DEPTH: f64 = 0.05;
const FURNITURE_DEPTH: f64 = 0.25;

/// Places on it are (to the right, up, out into the room), from the middle of its foot.
pub struct Wall {
    foot: Vector,
    inward: Vector,
    half_length: f64,
}

/// Left, bottom, right, top.
type Rectangle = [f64; 4];

impl Wall {
    /// The four walls of a room that reaches ± `half`.
    pub fn round(half: Spot) -> [Self; 4] {
        [-Spot::x(), -Spot::y(), Spot::x(), Spot::y()].map(|inward| Self {
            foot: -inward.component_mul(&half).push(0.0),
            inward: inward.push(0.0),
            half_length: inward.perp(&half).abs(),
        })
    }

    pub fn sconces(&self) -> [Vector; 2] {
        [-1.0, 1.0].map(|side| self.at(side * self.bay() / 2.0, SCONCE_HEIGHT, 0.14))
    }

    /// Its furniture and then itself, each hidden from an eye that is far enough back for it to be in the way.
    pub fn furnished(&self, light: &Light) -> [(Role, Mesh); 2] {
        let (mut mesh, mut furniture) = (Mesh::default(), Mesh::default());
        let (bay, at_an_end) = (self.bay(), self.inward.y == 0.0);
        self.sconces().into_iter().for_each(|centre| sconce(centre, light, &mut furniture));
        let hue = 2.0 * self.inward.x + self.inward.y + 2.0;
        self.picture(-bay, hue, light, &mut mesh);
        self.picture(bay, hue + 1.0, light, &mut mesh);
        if at_an_end {
            self.cue_rack(light, &mut furniture);
        } else {
            self.picture(0.0, hue + 2.0, light, &mut mesh);
            self.bench(light, &mut furniture);
        }
        self.panelling(light, &mut mesh);

        let paper = Material::plain(0.045, 0.062, 0.085, 0.0)
            .grained(Grain::Pebble, 0.35)
            .mapped(Vector::z() * 0.4, self.right() * 1.5);
        let heights = [DADO, 1.15, 1.28, 1.4, 1.51, 1.62, 1.73, 1.84, 1.97, 2.15, 2.4, 2.7, CEILING];
        // Columns crowd round the sconces, where the light changes fastest.
        let half: Vec<_> = [-0.5, -0.36, -0.24, -0.15, -0.09, -0.04, 0.0, 0.04, 0.09, 0.15, 0.24, 0.36, 0.5, 0.7]
            .map(|share| (0.5 + share) * bay)
            .into();
        let columns = || half.iter().skip(1).rev().map(|u| -u).chain(half.iter().copied());
        let row = |z| {
            [-self.half_length]
                .into_iter()
                .chain(columns())
                .chain([self.half_length])
                .map(|u| self.at(u, z, 0.0))
                .collect()
        };
        mesh.sheet(&heights.map(row), &light.on(paper));

        let role = |depth: f64| Role::Room { inward: self.inward, from: self.inward.dot(&self.foot) + depth };
        [(role(FURNITURE_DEPTH), furniture), (role(PANELLING_DEPTH), mesh)]
    }

    fn bay(&self) -> f64 {
        2.0 * self.half_length / 3.0
    }

    fn right(&self) -> Vector {
        Vector::z().cross(&self.inward)
    }

    fn at(&self, right: f64, up: f64, out: f64) -> Vector {
        self.foot + self.right() * right + Vector::z() * up + self.inward * out
    }

    fn oak(&self) -> Material {
        Material::plain(0.066, 0.034, 0.019, 0.0)
            .grained(Grain::Wood, 1.1)
            .mapped(Vector::z() * 0.5, (self.right() + self.inward) * 1.6)
    }

    fn relief(&self, rectangle: Rectangle, rings: &[(f64, f64)], paint: &impl Paint, mesh: &mut Mesh) {
        mesh.sheet(&self.rings(rectangle, rings), paint);
    }

    /// The rows of a shape of rectangular rings, each (inset, out), from the outside in.
    fn rings(&self, [left, bottom, right, top]: Rectangle, rings: &[(f64, f64)]) -> Vec<Vec<Vector>> {
        let ring = |&(inset, out): &(f64, f64)| {
            let (x, y) = (inset.min((right - left) / 2.0), inset.min((top - bottom) / 2.0));
            closed(
                [(right - x, bottom + y), (right - x, top - y), (left + x, top - y), (left + x, bottom + y)]
                    .map(|(u, z)| self.at(u, z, out)),
            )
        };
        rings.iter().map(ring).collect()
    }

    /// A rounded box that stands out from the wall.
    fn block(&self, rectangle: Rectangle, depth: f64, rounding: f64, paint: &impl Paint, mesh: &mut Mesh) {
        let rings = [
            (0.0, 0.0),
            (0.0, depth - rounding),
            (0.3 * rounding, depth - 0.3 * rounding),
            (rounding, depth),
            (f64::INFINITY, depth),
        ];
        self.relief(rectangle, &rings, paint, mesh);
    }

    /// A profile of (up, out) run the length of the wall.
    fn moulding(&self, profile: &[(f64, f64)], paint: &impl Paint, mesh: &mut Mesh) {
        let row = |&(z, out): &(f64, f64)| {
            spaced(-self.half_length, self.half_length, 12).map(|u| self.at(u, z, out)).collect()
        };
        mesh.sheet(&profile.iter().map(row).collect::<Vec<_>>(), paint);
    }

    fn panelling(&self, light: &Light, mesh: &mut Mesh) {
        let rail = light.on(self.oak().mapped(self.right() * 0.5, Vector::z() * 1.6));
        self.moulding(&[(DADO - 0.05, 0.02), (DADO - 0.02, 0.05), (DADO, 0.05), (DADO + 0.012, 0.0)], &rail, mesh);
        self.moulding(&[(0.0, 0.04), (0.13, 0.04), (0.15, 0.02)], &rail, mesh);
        self.moulding(&[(CEILING - 0.14, 0.0), (CEILING - 0.13, 0.02), (CEILING, 0.12)], &rail, mesh);

        let edges: Vec<_> = spaced(-self.half_length, self.half_length, 12).collect();
        for pair in edges.windows(2) {
            let rectangle = [pair[0], 0.15, pair[1], DADO - 0.05];
            // The groove round a raised panel gets less light.
            let paint = |at: Vector, normal| {
                let out = (at - self.foot).dot(&self.inward);
                light.on(self.oak().shaded(0.35 + 0.65 * out / 0.02)).vertex(at, normal)
            };
            self.relief(
                rectangle,
                &[(0.0, 0.02), (0.055, 0.02), (0.065, 0.002), (0.1, 0.018), (f64::INFINITY, 0.018)],
                &paint,
                mesh,
            );
        }
    }

    /// A framed print of three balls on a plain ground, whose colours go by `hue`.
    fn picture(&self, middle: f64, hue: f64, light: &Light, mesh: &mut Mesh) {
        const INKS: [[f64; 3]; 5] =
            [[0.3, 0.19, 0.05], [0.025, 0.045, 0.08], [0.2, 0.04, 0.025], [0.36, 0.32, 0.25], [0.03, 0.07, 0.05]];
        let ink = |step: usize| {
            let [red, green, blue] = INKS[(hue as usize + step) % INKS.len()];
            light.on(Material::plain(red, green, blue, 0.0))
        };
        let rectangle = [middle - 0.45, 1.24, middle + 0.45, 1.92];
        for (step, (right, up, radius)) in
            [(-0.14, -0.04, 0.13), (0.08, 0.07, 0.085), (0.2, -0.09, 0.055)].into_iter().enumerate()
        {
            let point = |angle: f64, radius: f64| {
                self.at(middle + right + radius * angle.cos(), 1.58 + up + radius * angle.sin(), 0.014)
            };
            mesh.sheet(
                &fan(spaced(0.0, TAU, 28).map(|angle| point(angle, radius)).collect(), point(0.0, 0.0)),
                &ink(step + 1),
            );
        }
        self.relief(rectangle, &[(0.11, 0.012), (f64::INFINITY, 0.012)], &ink(0), mesh);
        mesh.seamless(
            &self.rings(rectangle, &[(0.035, 0.012), (0.11, 0.012)]),
            &light.on(Material::IVORY.shaded(0.42)),
        );
        self.relief(
            rectangle,
            &[(0.0, 0.0), (0.0, 0.03), (0.028, 0.03), (0.035, 0.012)],
            &light.on(Material::EBONY),
            mesh,
        );
    }

    fn cue_rack(&self, light: &Light, mesh: &mut Mesh) {
        for place in spaced(-0.35, 0.35, 5) {
            let foot = self.at(place, 0.42, 0.09);
            mesh.lathe(foot, &[(0.015, 0.0), (0.012, 0.55)], 10, &light.on(Material::ROSEWOOD.shaded(0.6)));
            mesh.lathe(
                foot,
                &[(0.012, 0.55), (0.009, 1.0), (0.0065, 1.44)],
                10,
                &light.on(Material::MAPLE.shaded(0.6)),
            );
            mesh.lathe(foot, &[(0.0065, 1.44), (0.0065, 1.47)], 10, &light.on(Material::IVORY));
        }
        for height in [0.38, 1.5] {
            self.block([-0.46, height, 0.46, height + 0.045], 0.125, 0.01, &light.on(self.oak().shaded(1.4)), mesh);
        }
    }

    fn bench(&self, light: &Light, mesh: &mut Mesh) {
        let hide = Material::LEATHER.coloured(0.075, 0.017, 0.013).mapped(self.right(), Vector::z() + self.inward);
        for left in spaced(-1.2, 0.6, 3) {
            self.block([left, 0.32, left + 0.6, 0.46], 0.57, 0.05, &light.on(hide), mesh);
            self.block([left, 0.47, left + 0.6, 0.9], 0.16, 0.07, &light.on(hide), mesh);
        }
        self.block([-1.2, 0.0, 1.2, 0.32], 0.5, 0.01, &light.on(self.oak().shaded(0.5)), mesh);
    }
}

fn sconce(centre: Vector, light: &Light, mesh: &mut Mesh) {
    let glow = |at: Vector, normal| {
        let from_bulb = (at.z - centre.z + 0.02) / 0.07;
        Material::plain(1.0, 0.62, 0.27, 0.0)
            .baked(Vector::repeat(0.7 + 1.6 * (-from_bulb * from_bulb).exp()))
            .vertex(at, normal)
    };
    mesh.lathe(
        centre,
        &[(0.0, -0.08), (0.095, -0.08), (0.083, -0.025), (0.072, 0.03), (0.06, 0.085), (0.0, 0.085)],
        16,
        &glow,
    );
    let stem = [(0.0, -0.26), (0.018, -0.23), (0.008, -0.2), (0.008, -0.08)];
    mesh.lathe(centre, &stem, 10, &light.on(Material::BRASS.shaded(0.25)));
}
