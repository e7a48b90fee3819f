//! Things that move: the cue, a pin and a controller.

use std::f64::consts::{FRAC_PI_2, TAU};

use ferrule_physics::cue::{LENGTH, radius_at};
use ferrule_physics::{Vector, spec};

use super::material::Material;
use super::mesh::{Mesh, spaced};

use crate::texture::Grain;

const CUE_SIDES: usize = 28;

/// Its tip is at the origin and it points along +z.
pub fn cue() -> Mesh {
    let sawn = |wood: Material| wood.sawn(Vector::z(), Vector::new(2.0, 1.5, 0.0));
    let (maple, rosewood) = (sawn(Material::MAPLE), sawn(Material::ROSEWOOD));
    let linen = Material::plain(0.035, 0.04, 0.05, 0.15)
        .grained(Grain::Pebble, 2.0)
        .mapped(Vector::z() * 6.0, Vector::new(2.0, 2.0, 0.0));
    let chalk =
        Material::plain(0.07, 0.24, 0.55, 0.0).grained(Grain::Pebble, 0.8).mapped(Vector::x() * 9.0, Vector::y() * 9.0);
    // Each part, and how far behind the tip it ends.
    let parts = [
        (Material::plain(0.13, 0.075, 0.04, 0.1), 0.007),
        (Material::EBONY, 0.008),
        (Material::IVORY, 0.026),
        (maple, 0.3),
        (maple, 0.722),
        (Material::EBONY, 0.735),
        (Material::STEEL, 0.757),
        (Material::EBONY, 0.765),
        (sawn(Material::MAPLE.coloured(0.66, 0.38, 0.15)), 1.04),
        (Material::STEEL, 1.044),
        (linen, 1.34),
        (Material::STEEL, 1.344),
        (rosewood, 1.44),
        (Material::IVORY, LENGTH - 0.008),
    ];
    let mut mesh = Mesh::default();
    let mut turn = |profile: &[(f64, f64)], paint: &Material| mesh.lathe(Vector::zeros(), profile, CUE_SIDES, paint);
    let at = |behind: f64| (radius_at(behind), -behind);

    let mut start = 0.0025;
    let dome = spaced(1.0, 0.0, 5).map(|share| (share * radius_at(start), -start * share * share));
    turn(&dome.collect::<Vec<_>>(), &chalk);
    for (material, end) in parts {
        turn(&[at(end), at(start)], &material);
        start = end;
    }
    turn(&[(0.0, -LENGTH), (0.01, -LENGTH), at(start)], &Material::LEATHER);

    // Four points spliced into the forearm, each in a dark veneer.
    for quarter in 0..4 {
        for (material, reach, half_angle, proud) in [(Material::EBONY, 0.8, 0.78, 1.012), (rosewood, 0.85, 0.6, 1.024)]
        {
            let row = |(behind, half_angle): (f64, f64)| {
                let angles =
                    spaced(-half_angle, half_angle, 7).map(|angle| angle + FRAC_PI_2 * (f64::from(quarter) + 0.5));
                angles
                    .map(|angle| {
                        Vector::new(angle.cos(), angle.sin(), 0.0) * radius_at(behind) * proud - Vector::z() * behind
                    })
                    .collect()
            };
            let taper = spaced(0.0, 1.0, 4).map(|share| (1.04 + (reach - 1.04) * share, half_angle * (1.0 - share)));
            mesh.sheet(&taper.map(row).collect::<Vec<_>>(), &material);
        }
    }
    mesh
}

/// White, to be tinted. The physics' profile, with its corners cut twice as a turner would round them.
pub fn pin(pins: &spec::Pins) -> Mesh {
    let rounded = |profile: Vec<(f64, f64)>| {
        let between = |pair: &[(f64, f64)], share: f64| {
            (pair[0].0 + (pair[1].0 - pair[0].0) * share, pair[0].1 + (pair[1].1 - pair[0].1) * share)
        };
        let cut = profile.windows(2).flat_map(|pair| [between(pair, 0.25), between(pair, 0.75)]);
        profile.first().copied().into_iter().chain(cut).chain(profile.last().copied()).collect::<Vec<_>>()
    };
    let mut profile = rounded(rounded(pins.profile().to_vec()));
    profile.insert(0, (0.0, 0.0));
    let mut mesh = Mesh::default();
    mesh.lathe(Vector::zeros(), &profile, 14, &Material::IVORY);
    mesh
}

/// A grip along z, with a ring at the end that the thumb is on, which OpenXR makes −z.
pub fn controller() -> Mesh {
    let mut mesh = Mesh::default();
    let grip = [
        (0.0, -0.05),
        (0.014, -0.048),
        (0.02, -0.04),
        (0.02, -0.025),
        (0.016, 0.0),
        (0.014, 0.04),
        (0.009, 0.05),
        (0.0, 0.053),
    ];
    mesh.lathe(Vector::zeros(), &grip, 16, &Material::plain(0.3, 0.31, 0.33, 0.6));
    let ring: Vec<_> =
        spaced(0.0, TAU, 10).map(|angle| (0.022 + 0.003 * angle.cos(), 0.004 * angle.sin() - 0.036)).collect();
    mesh.lathe(Vector::zeros(), &ring, 16, &Material::BRASS);
    mesh
}
