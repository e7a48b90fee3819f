//! When a point under constant acceleration first comes within reach of a convex thing.
//!
//! A convex thing lies wholly behind the plane through its nearest point, so the time to reach that plane, a quadratic,
//! can never be too late. Stepping to it again and again closes on a hit as fast as Newton's method does, cannot skip
//! one, and needs no quartic.

use crate::{Spot, Vector};

/// Things that already touch must close by this much (m) before they meet, so that the rounding in a path along a
/// cushion or past a frozen ball is not a hit. It is thousands of times that rounding, and a millionth of `TOUCHING`.
pub(super) const SLOP: f64 = 1e-12;
/// But things that close faster than this (m/s) meet at once, or each of a wedged ball's hits would sink it further.
pub(super) const CLOSING: f64 = 1e-6;

/// A path from time zero.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub position: Vector,
    pub velocity: Vector,
    pub acceleration: Vector,
}

impl Arc {
    /// False only if, seen from above, the point stays further than `reach` from the origin for `duration`.
    ///
    /// It tries three directions, with no root, division or branch: across the path's chord, and toward each of its ends.
    #[inline]
    pub fn may_come_within(&self, reach: f64, duration: f64) -> bool {
        let (start, lead) = (self.position.xy(), self.velocity.xy() * (0.5 * duration));
        let bend = self.acceleration.xy() * (0.25 * duration * duration);
        // The path keeps within the triangle of its ends and the meeting of their tangents.
        let (middle, half_chord) = (start + lead, lead + bend);
        let end = start + half_chord * 2.0;
        let clear =
            |least: f64, axis: Spot| (least > 0.0) & (least * least > reach * reach * axis.norm_squared() + SLOP);
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        let beside = half_chord.perp(&start).abs() - 0.5 * half_chord.perp(&bend).abs();
        let behind = |axis: Spot| lesser(axis.dot(&middle), lesser(axis.dot(&start), axis.dot(&end)));
        !(clear(beside, half_chord) | clear(behind(start), start) | clear(behind(end), end))
    }

    /// The first time before `limit` at which `offset`, the vector to a point from the nearest part of the thing,
    /// shortens to `reach`.
    #[inline]
    pub fn first_touch(&self, reach: f64, limit: f64, offset: impl Fn(Vector) -> Vector) -> Option<f64> {
        let mut away = offset(self.position);
        let mut distance = away.norm();
        let target = reach.min(if away.dot(&self.velocity) < -CLOSING * distance { distance } else { distance - SLOP });
        let (mut time, mut velocity) = (0.0, self.velocity);
        loop {
            // All three are scaled by the distance, which saves a division and leaves the root alone.
            let (gap, rate, bend) = ((distance - target) * distance, away.dot(&velocity), away.dot(&self.acceleration));
            let next = time + falling_root(gap.max(0.0), rate, bend);
            if next >= limit || next.is_nan() {
                return None;
            }
            if next == time {
                return Some(time);
            }
            time = next;
            velocity = self.velocity + self.acceleration * time;
            away = offset(self.position + (self.velocity + self.acceleration * (0.5 * time)) * time);
            distance = away.norm();
            if distance - target < 0.5 * SLOP && away.dot(&velocity) <= 0.0 {
                return Some(time);
            }
        }
    }
}

/// When `gap + rate t + bend t²/2` falls through zero: infinite or not a number if it never does.
#[inline]
pub(super) fn falling_root(gap: f64, rate: f64, bend: f64) -> f64 {
    let root = (rate * rate - 2.0 * bend * gap).sqrt();
    if rate < 0.0 {
        2.0 * gap / (root - rate)
    } else if bend < 0.0 {
        (rate + root) / -bend
    } else {
        f64::INFINITY
    }
}
