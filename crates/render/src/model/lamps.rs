//! The three lamps over the table.

use ferrule_physics::{Spot, Table, Vector};

use super::material::{Material, Paint};
use super::mesh::{Mesh, closed, fan};

/// A row along x, centred over the table.
#[derive(Clone, Copy, Debug)]
pub struct Lamps {
    pub spacing: f64,
    /// Of their glowing faces, which are their lowest points, above the cloth.
    pub height: f64,
    pub half_size: Spot,
}

impl Lamps {
    pub fn over(table: &Table) -> Self {
        // Higher than in a club, to clear the head of a player in a headset.
        let height = 1.25;
        Self { spacing: 0.4 * table.length(), height, half_size: Spot::new(0.095 * table.length(), 0.16) }
    }

    pub fn centres(&self) -> [Vector; 3] {
        [-1.0, 0.0, 1.0].map(|place| Vector::new(place * self.spacing, 0.0, self.height))
    }

    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        let lit = |material: Material| {
            move |at: Vector, normal: Vector| {
                let light = 0.22 + 0.12 * normal.x.abs() - 0.15 * normal.z;
                material.baked(Vector::new(1.0, 0.9, 0.8) * light).vertex(at, normal)
            }
        };
        for centre in self.centres() {
            let ring = |(grown, z): (f64, f64)| {
                let half = self.half_size.add_scalar(grown);
                closed(
                    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                        .map(|(x, y)| centre + Vector::new(x * half.x, y * half.y, z)),
                )
            };
            let face = ring((0.0, 0.0)).into_iter().rev().collect();
            let glow = |at: Vector, normal| {
                let light = if at == centre { 6.0 } else { 1.6 };
                Material::IVORY.baked(Vector::repeat(light)).vertex(at, normal)
            };
            mesh.sheet(&fan(face, centre), &glow);
            mesh.sheet(&[(0.0, 0.0), (0.012, 0.0), (0.012, 0.018)].map(ring), &lit(Material::BRASS));
            mesh.sheet(&[(0.012, 0.018), (-0.1, 0.15)].map(ring), &lit(Material::plain(0.02, 0.16, 0.07, 0.0)));
            mesh.lathe(centre, &[(0.007, 0.1), (0.007, 1.6)], 10, &lit(Material::BRASS));
        }
        mesh
    }
}
