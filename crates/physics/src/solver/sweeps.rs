//! The box that each ball sweeps before its next event, tested against all the others at once.
//!
//! This only rules pairs out, with room to spare, so its single precision never reaches a result.

use wide::f32x16;

use super::SLOTS;
use crate::{Motion, Spot};

/// Far more than single precision loses across a table, m.
const MARGIN: f32 = 1e-5;

#[derive(Debug, Clone, Default)]
pub(super) struct Sweeps {
    x: [f32; SLOTS],
    y: [f32; SLOTS],
    half_x: [f32; SLOTS],
    half_y: [f32; SLOTS],
    /// Each path keeps within the third number of the line through its box's centre with this normal.
    lanes: [[f32; 3]; SLOTS],
}

impl Sweeps {
    pub fn set_still(&mut self, slot: usize, spot: Spot) {
        (self.x[slot], self.y[slot]) = (spot.x as f32, spot.y as f32);
        (self.half_x[slot], self.half_y[slot], self.lanes[slot]) = (0.0, 0.0, [0.0; 3]);
    }

    /// Bounds the first `duration` seconds of `leg`: a parabola keeps within its chord's box, grown by its sag.
    #[inline]
    pub fn set(&mut self, slot: usize, leg: &Motion, duration: f64) {
        let half_chord = (leg.velocity.xy() + leg.acceleration.xy() * (0.5 * duration)) * (0.5 * duration);
        let sag = leg.acceleration.xy() * (-0.125 * duration * duration);
        let centre = leg.position.xy() + half_chord;
        // Along an axis, the path overshoots its chord only if it turns back.
        let half =
            |chord: f64, sag: f64| if chord.abs() >= 2.0 * sag.abs() { chord.abs() } else { chord.abs() + sag.abs() };
        (self.x[slot], self.y[slot]) = (centre.x as f32, centre.y as f32);
        (self.half_x[slot], self.half_y[slot]) = (half(half_chord.x, sag.x) as f32, half(half_chord.y, sag.y) as f32);
        self.lanes[slot] = [-half_chord.y as f32, half_chord.x as f32, half_chord.perp(&sag).abs() as f32];
    }

    /// The balls that may come within `reach` of the one in `slot`, itself included.
    #[inline]
    pub fn near_path(&self, slot: usize, reach: f64) -> u32 {
        let reach = reach as f32 + MARGIN;
        let (dx, dy) = (f32x16::from_array(self.x) - self.x[slot], f32x16::from_array(self.y) - self.y[slot]);
        let (half_x, half_y) = (f32x16::from_array(self.half_x), f32x16::from_array(self.half_y));
        let [nx, ny, width] = self.lanes[slot];
        let lane = half_x * nx.abs() + half_y * ny.abs() + (width + reach * (nx * nx + ny * ny).sqrt() + MARGIN);
        let near = dx.abs().simd_le(half_x + (self.half_x[slot] + reach))
            & dy.abs().simd_le(half_y + (self.half_y[slot] + reach))
            & (dx * nx + dy * ny).abs().simd_le(lane);
        near.to_bitmask()
    }

    /// The balls that may come within `reach` of `spot`.
    #[inline]
    pub fn near_spot(&self, spot: Spot, reach: f64) -> u32 {
        let reach = reach as f32 + MARGIN;
        let across = |centres, halves, place: f64| {
            (f32x16::from_array(centres) - place as f32).abs().simd_le(f32x16::from_array(halves) + reach)
        };
        (across(self.x, self.half_x, spot.x) & across(self.y, self.half_y, spot.y)).to_bitmask()
    }
}
