//! What surfaces are made of.

use ferrule_physics::Vector;

use super::mesh::{Vertex, narrow};
use crate::texture::Grain;

/// Repeats of the cloth's texture in a metre.
const WEAVE: f64 = 2.6;

/// Decides how a mesh looks at each point.
pub trait Paint {
    fn vertex(&self, position: Vector, normal: Vector) -> Vertex;
}

impl<F: Fn(Vector, Vector) -> Vertex> Paint for F {
    fn vertex(&self, position: Vector, normal: Vector) -> Vertex {
        self(position, normal)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Linear.
    pub colour: Vector,
    grain: Grain,
    contrast: f32,
    /// The texture's two coordinates, each as its change per metre.
    mapping: [Vector; 2],
    gloss: f32,
    metal: f32,
}

impl Material {
    /// White, to be tinted as the player chooses.
    pub const CLOTH: Self = Self::plain(1.0, 1.0, 1.0, 0.0)
        .grained(Grain::Nap, 0.55)
        .mapped(Vector::new(WEAVE, 0.0, 0.0), Vector::new(0.0, WEAVE, 0.0));
    pub const ROSEWOOD: Self = Self::plain(0.12, 0.028, 0.011, 0.97).grained(Grain::Wood, 2.1);
    pub const MAPLE: Self = Self::plain(0.6, 0.38, 0.175, 0.96).grained(Grain::Wood, 0.85);
    pub const EBONY: Self = Self::plain(0.012, 0.010, 0.010, 1.0);
    pub const IVORY: Self = Self::plain(0.88, 0.85, 0.76, 0.95);
    pub const LEATHER: Self = Self::plain(0.022, 0.012, 0.008, 0.3)
        .grained(Grain::Pebble, 1.2)
        .mapped(Vector::new(5.0, 0.0, 3.5), Vector::new(0.0, 5.0, 3.5));
    pub const BRASS: Self = Self { metal: 1.0, ..Self::plain(0.72, 0.47, 0.17, 0.75) };
    pub const NICKEL: Self = Self { metal: 1.0, ..Self::plain(0.21, 0.2, 0.19, 0.88) }
        .grained(Grain::Pebble, 0.2)
        .mapped(Vector::new(7.0, 0.0, 5.0), Vector::new(0.0, 7.0, 5.0));
    pub const STEEL: Self = Self { metal: 1.0, ..Self::plain(0.62, 0.62, 0.62, 0.85) };

    pub const fn plain(red: f64, green: f64, blue: f64, gloss: f32) -> Self {
        let (colour, mapping) = (Vector::new(red, green, blue), [Vector::new(0.0, 0.0, 0.0); 2]);
        Self { colour, grain: Grain::Pebble, contrast: 0.0, mapping, gloss, metal: 0.0 }
    }

    pub const fn grained(self, grain: Grain, contrast: f32) -> Self {
        Self { grain, contrast, ..self }
    }

    pub const fn mapped(self, along: Vector, across: Vector) -> Self {
        Self { mapping: [along, across], ..self }
    }

    /// Wood whose grain runs `along`, at its natural size.
    pub fn sawn(self, along: Vector, across: Vector) -> Self {
        self.mapped(along * 0.8, across * 5.5)
    }

    /// Cloth whose threads run `along` and `across`.
    pub fn woven(self, along: Vector, across: Vector) -> Self {
        self.mapped(along * WEAVE, across * WEAVE)
    }

    pub const fn coloured(self, red: f64, green: f64, blue: f64) -> Self {
        Self { colour: Vector::new(red, green, blue), ..self }
    }

    /// With only a share of the light reaching it.
    pub fn shaded(self, share: f64) -> Self {
        Self { colour: self.colour * share, gloss: self.gloss * share as f32, ..self }
    }

    /// Under a light that never changes: its colour is then radiance.
    pub fn baked(self, light: Vector) -> Self {
        Self { colour: self.colour.component_mul(&light), ..self }
    }
}

impl Paint for Material {
    fn vertex(&self, position: Vector, normal: Vector) -> Vertex {
        let mut grain = [0.0; 4];
        grain[self.grain as usize] = self.contrast;
        Vertex {
            position: narrow(position),
            normal: narrow(normal),
            colour: narrow(self.colour),
            uv: self.mapping.map(|axis| axis.dot(&position) as f32),
            grain,
            finish: [self.gloss, self.metal],
        }
    }
}
