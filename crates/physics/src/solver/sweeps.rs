//! The box that each ball sweeps before its next event, tested against all the others at once.
//!
//! This only rules pairs out, with room to spare, so its single precision never reaches a result.

use wide::f32x4;

use super::SLOTS;
use crate::{Motion, Spot};

const LANES: usize = 4;
/// Far more than single precision loses across a table, m.
const MARGIN: f32 = 1e-5;

/// The boxes of as many balls as one instruction takes.
#[derive(Debug, Clone, Copy, Default)]
struct Boxes {
    x: [f32; LANES],
    y: [f32; LANES],
    half_x: [f32; LANES],
    half_y: [f32; LANES],
}

/// One ball's box, and the lane within it that the ball keeps to.
#[derive(Debug, Clone, Copy, Default)]
struct Sweep {
    x: f32,
    y: f32,
    half_x: f32,
    half_y: f32,
    /// The lane runs through the box's centre across this normal, whose length also scales `half_lane`.
    normal: [f32; 2],
    half_lane: f32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sweeps {
    boxes: [Boxes; SLOTS / LANES],
    own: [Sweep; SLOTS],
    /// How many of `boxes` hold balls.
    used: usize,
}

impl Sweeps {
    pub fn set_count(&mut self, balls: usize) {
        self.used = balls.div_ceil(LANES);
    }

    #[inline]
    fn store(&mut self, slot: usize, sweep: Sweep) {
        let (boxes, lane) = (&mut self.boxes[slot % SLOTS / LANES], slot % LANES);
        (boxes.x[lane], boxes.y[lane], boxes.half_x[lane], boxes.half_y[lane]) =
            (sweep.x, sweep.y, sweep.half_x, sweep.half_y);
        self.own[slot % SLOTS] = sweep;
    }

    #[inline]
    pub fn set_still(&mut self, slot: usize, spot: Spot) {
        self.store(slot, Sweep { x: spot.x as f32, y: spot.y as f32, ..Sweep::default() });
    }

    /// Bounds the first `duration` seconds of `leg`: a parabola keeps within its chord's box, grown by its sag.
    #[inline]
    pub fn set(&mut self, slot: usize, leg: &Motion, duration: f64) {
        let half_chord = (leg.velocity.xy() + leg.acceleration.xy() * (0.5 * duration)) * (0.5 * duration);
        let sag = leg.acceleration.xy() * (-0.125 * duration * duration);
        let centre = leg.position.xy() + half_chord;
        // Along an axis the path is c s + h (1 − s²) for s from −1 to 1. That passes |c| only if it turns back, at |c| < 2|h|.
        let half = |chord: f64, sag: f64| {
            let turning = 0.5 * chord.abs() + sag.abs();
            (if turning > chord.abs() { turning } else { chord.abs() }) as f32
        };
        let sweep = Sweep {
            x: centre.x as f32,
            y: centre.y as f32,
            half_x: half(half_chord.x, sag.x),
            half_y: half(half_chord.y, sag.y),
            normal: [-half_chord.y as f32, half_chord.x as f32],
            half_lane: half_chord.perp(&sag).abs() as f32,
        };
        self.store(slot, sweep);
    }

    /// The balls that may come within `reach` of the one in `slot`, itself included.
    #[inline]
    pub fn near_path(&self, slot: usize, reach: f64) -> u32 {
        let (own, reach) = (&self.own[slot % SLOTS], reach as f32 + MARGIN);
        let [nx, ny] = own.normal;
        // No less than the normal's length, and at most 8 % more, with no root to wait for.
        let length = 0.4143 * (nx.abs() + ny.abs()) + 0.5858 * if nx.abs() > ny.abs() { nx.abs() } else { ny.abs() };
        let half_lane = own.half_lane + reach * length + MARGIN;
        self.test(|[x, y, half_x, half_y]| {
            let (dx, dy) = (x - own.x, y - own.y);
            dx.abs().simd_le(half_x + (own.half_x + reach))
                & dy.abs().simd_le(half_y + (own.half_y + reach))
                & (dx * nx + dy * ny).abs().simd_le(half_x * nx.abs() + half_y * ny.abs() + half_lane)
        })
    }

    /// The balls that may come within `reach` of `spot`.
    #[inline]
    pub fn near_spot(&self, spot: Spot, reach: f64) -> u32 {
        let reach = reach as f32 + MARGIN;
        self.test(|[x, y, half_x, half_y]| {
            (x - spot.x as f32).abs().simd_le(half_x + reach) & (y - spot.y as f32).abs().simd_le(half_y + reach)
        })
    }

    #[inline]
    fn test(&self, passes: impl Fn([f32x4; 4]) -> f32x4) -> u32 {
        self.boxes.iter().take(self.used).enumerate().fold(0, |mask, (index, boxes)| {
            mask | passes([boxes.x, boxes.y, boxes.half_x, boxes.half_y].map(f32x4::from_array)).to_bitmask()
                << (LANES * index)
        })
    }
}
