//! The marks on a table, racking, and putting balls back.

use ferrule_physics::{Ball, Layout, Spot, Table};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::terms::Area;

/// A spotted ball stays this far from the cue ball (m), so that it is never left frozen to it.
const CLEAR_OF_CUE_BALL: f64 = 1e-3;
/// The widest gap between racked balls (m). Balls are never all frozen, and their gaps decide how a break spreads.
const WIDEST_RACK_GAP: f64 = 1e-4;

/// The x of the head string. The kitchen lies below it.
pub(crate) fn head_string(table: &Table) -> f64 {
    -table.length() / 4.0
}

pub(crate) fn in_kitchen(table: &Table, layout: &Layout, ball: Ball) -> bool {
    layout.get(ball).is_some_and(|spot| spot.x < head_string(table))
}

pub(crate) fn head_spot(table: &Table) -> Spot {
    Spot::new(head_string(table), 0.0)
}

pub(crate) fn foot_spot(table: &Table) -> Spot {
    -head_spot(table)
}

/// Racks `balls` in rows of the given lengths from the front, with the middle of row `anchor` on the foot spot.
pub(crate) fn rack(table: &Table, balls: &[Ball], rows: &[usize], anchor: usize, random: &mut Pcg64Mcg) -> Layout {
    // Every ball strays within its own share of the gap, so no two can overlap.
    let pitch = 2.0 * table.ball_radius() + WIDEST_RACK_GAP / 2.0;
    let stray = WIDEST_RACK_GAP / 4.0 * std::f64::consts::FRAC_1_SQRT_2;
    let places = rows.iter().enumerate().flat_map(|(row, &length)| {
        let x = (row as f64 - anchor as f64) * 0.75_f64.sqrt();
        (0..length).map(move |place| Spot::new(x, place as f64 - (length - 1) as f64 / 2.0))
    });
    let place = |(&ball, place): (&Ball, Spot)| {
        let stray = Spot::from_fn(|_, _| random.random_range(-stray..stray));
        (ball, foot_spot(table) + place * pitch + stray)
    };
    balls.iter().zip(places).map(place).collect()
}

/// Spots a pool ball (WPA 1.5): on the long string, as near the foot spot as it fits, behind it if there is room.
pub(crate) fn spot(table: &Table, layout: &mut Layout, ball: Ball) {
    layout.remove(ball);
    let foot = foot_spot(table).x;
    let blocked = |(other, at): (Ball, Spot)| {
        let apart = 2.0 * table.ball_radius() + if other == Ball::CUE { CLEAR_OF_CUE_BALL } else { 0.0 };
        let half = (apart * apart - at.y * at.y).max(0.0).sqrt();
        (at.x - half, at.x + half)
    };
    let spans: Vec<_> = layout.iter().map(blocked).collect();
    let blocker = |x: f64| spans.iter().find(|&&(from, to)| from < x && x < to);
    let mut x = foot;
    while let Some(&(_, to)) = blocker(x) {
        x = to;
    }
    if x > table.reach().x {
        x = foot;
        while let Some(&(from, _)) = blocker(x) {
            x = from;
        }
    }
    layout.set(ball, Spot::new(x, 0.0));
}

/// Sets `ball` on the first of `spots` that is free, or else as near the first as it fits.
pub(crate) fn put(table: &Table, layout: &mut Layout, ball: Ball, spots: &[Spot]) {
    match spots.iter().find(|&&spot| table.fits(layout, ball, spot)) {
        Some(&spot) => layout.set(ball, spot),
        None => put_near(table, layout, ball, spots[0], &crate::Hand::Anywhere.area(table)),
    }
}

/// Sets `ball` in `area`, at `wanted` or in the nearest ring round it that has room.
pub(crate) fn put_near(table: &Table, layout: &mut Layout, ball: Ball, wanted: Spot, area: &Area) {
    let step = table.ball_radius();
    let rings = (0..(table.length() / step) as i32).flat_map(|ring| {
        let square =
            (-ring..=ring).flat_map(move |along| [(along, -ring), (along, ring), (-ring, along), (ring, along)]);
        square.map(|(x, y)| Spot::new(x.into(), y.into()))
    });
    let free = rings.map(|offset| area.clamp(wanted + offset * step)).find(|&spot| table.fits(layout, ball, spot));
    layout.set(ball, free.unwrap_or(wanted));
}
