//! Four patterns that tile, one in each channel of a texture. Each averages a half.

use std::f32::consts::TAU;

pub const SIZE: usize = 512;

/// A channel of the texture.
#[derive(Clone, Copy, Debug)]
pub enum Grain {
    Nap,
    /// It runs along the first coordinate.
    Wood,
    /// Leather, wool and plaster, by its size.
    Pebble,
    Boards,
}

/// The texture and then each half-size copy of it, down to one texel.
pub fn texels() -> Vec<u8> {
    let wood = wood();
    let mut texels = vec![0; SIZE * SIZE * 4];
    for (channel, pattern) in [nap(), wood.clone(), pebble(), boards(&wood)].iter().enumerate() {
        let mean = pattern.iter().sum::<f32>() / pattern.len() as f32;
        for (texel, value) in texels.chunks_exact_mut(4).zip(pattern) {
            texel[channel] = (128.0 + 255.0 * (value - mean)) as u8;
        }
    }
    let (mut start, mut size) = (0, SIZE);
    while size > 1 {
        let end = texels.len();
        for (y, x) in (0..size).step_by(2).flat_map(|y| (0..size).step_by(2).map(move |x| (y, x))) {
            for channel in 0..4 {
                let at = |right: usize, down: usize| {
                    u16::from(texels[start + ((y + down) * size + x + right) * 4 + channel])
                };
                // Alternate rounding keeps the small copies as bright as the large.
                texels.push(((at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1) + 1 + (x / 2 % 2) as u16) / 4) as u8);
            }
        }
        (start, size) = (end, size / 2);
    }
    texels
}

/// Warp and weft, over the faint mottle of brushed wool.
fn nap() -> Vec<f32> {
    noise(
        1,
        &[
            (512, 512, 0.42),
            (256, 512, 0.2),
            (512, 256, 0.2),
            (128, 128, 0.17),
            (64, 64, 0.11),
            (16, 32, 0.07),
            (4, 8, 0.045),
        ],
    )
}

/// Growth rings cut nearly along their length, with streaks and pores.
fn wood() -> Vec<f32> {
    let wander = noise(2, &[(4, 4, 2.6), (8, 8, 0.9), (32, 32, 0.12)]);
    let streaks = noise(3, &[(2, 8, 0.3), (4, 32, 0.25), (8, 128, 0.25), (32, 256, 0.2), (128, 512, 0.16)]);
    let ring = |index: usize| {
        let phase = TAU * ((index / SIZE) as f32 * 14.0 / SIZE as f32 + 1.5 * wander[index]);
        0.075 * phase.sin() + 0.035 * (2.0 * phase).sin()
    };
    streaks.iter().enumerate().map(|(index, streak)| streak + ring(index)).collect()
}

fn pebble() -> Vec<f32> {
    noise(4, &[(256, 256, 0.45), (128, 128, 0.35), (32, 32, 0.12), (8, 8, 0.08)])
}

/// Eight rows of boards with staggered ends, each of its own tone.
fn boards(wood: &[f32]) -> Vec<f32> {
    const WIDTH: usize = SIZE / 8;
    const LENGTH: usize = SIZE / 2;
    let texel = |index: usize| {
        let y = index / SIZE;
        let x = (index + y / WIDTH * 167) % SIZE;
        let joint = if y.is_multiple_of(WIDTH) || x.is_multiple_of(LENGTH) { -0.4 } else { 0.0 };
        0.45 * wood[y * 3 % SIZE * SIZE + x] + 0.3 * random(5, x / LENGTH, y / WIDTH) + joint
    };
    (0..SIZE * SIZE).map(texel).collect()
}

/// A sum of smooth random lattices, each (cells across, cells down, amplitude).
fn noise(seed: u32, octaves: &[(usize, usize, f32)]) -> Vec<f32> {
    let mut sum = vec![0.0; SIZE * SIZE];
    for (&(across, down, amplitude), octave) in octaves.iter().zip(seed * 16..) {
        let blend = |cells: usize, texel: usize| {
            let share = (texel * cells % SIZE) as f32 / SIZE as f32;
            (texel * cells / SIZE, (texel * cells / SIZE + 1) % cells, share * share * (3.0 - 2.0 * share))
        };
        let columns: Vec<_> = (0..SIZE).map(|x| blend(across, x)).collect();
        let lattice_row = |y: usize| {
            let knots: Vec<_> = (0..across).map(|x| amplitude * random(octave, x, y)).collect();
            columns.iter().map(|&(left, right, share)| knots[left] + (knots[right] - knots[left]) * share).collect()
        };
        let lattice: Vec<Vec<f32>> = (0..down).map(lattice_row).collect();
        for (y, row) in sum.chunks_exact_mut(SIZE).enumerate() {
            let (above, below, share) = blend(down, y);
            for ((texel, above), below) in row.iter_mut().zip(&lattice[above]).zip(&lattice[below]) {
                *texel += above + (below - above) * share;
            }
        }
    }
    sum
}

/// From −½ to ½, and always the same for the same arguments.
fn random(seed: u32, x: usize, y: usize) -> f32 {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1);
    (stir(stir(stir(seed << 20 | (y as u32) << 10 | x as u32))) >> 8) as f32 / (1 << 24) as f32 - 0.5
}
