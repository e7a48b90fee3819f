//! Fitting a table's constants to many shots at once, each with a stroke of its own.

use ferrule_physics::spec::TableSpec;
use ferrule_physics::{Simulation, Table};
use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use crate::strokes::{Guess, NUDGE};
use crate::tracks::Tracked;

/// A constant's key in the table file, a change in it that matters, and where it is kept.
type Constant = (&'static str, f64, fn(&mut TableSpec) -> &mut f64);

pub const FITTED: [Constant; 16] = [
    ("balls.restitution", 0.03, |table| &mut table.balls.restitution),
    ("balls.friction", 0.03, |table| &mut table.balls.friction),
    ("balls.friction_decay", 0.3, |table| &mut table.balls.friction_decay),
    ("cloth.sliding", 0.03, |table| &mut table.cloth.sliding),
    ("cloth.rolling", 0.002, |table| &mut table.cloth.rolling),
    ("cloth.rolling_drag", 0.001, |table| &mut table.cloth.rolling_drag),
    ("cloth.spin_decay", 1.0, |table| &mut table.cloth.spin_decay),
    ("cloth.spin_drag", 0.02, |table| &mut table.cloth.spin_drag),
    ("cushion.restitution", 0.03, |table| &mut table.cushion.restitution),
    ("cushion.restitution_per_speed", 0.03, |table| &mut table.cushion.restitution_per_speed),
    ("cushion.restitution_per_slip", 0.03, |table| &mut table.cushion.restitution_per_slip),
    ("cushion.friction", 0.03, |table| &mut table.cushion.friction),
    ("cushion.friction_fall", 0.03, |table| &mut table.cushion.friction_fall),
    ("cushion.grip_along", 0.1, |table| &mut table.cushion.grip_along),
    ("cushion.grip_up", 0.1, |table| &mut table.cushion.grip_up),
    ("cushion.roll_loss", 0.1, |table| &mut table.cushion.roll_loss),
];
const COUNT: usize = FITTED.len();

/// No shot counts for more than one that is followed this closely (m), which is about what the tracking allows.
const BEST_FIT: f64 = 0.008;
/// Gauss–Newton steps. Every few, each stroke is searched for afresh, in case it has settled on the wrong kiss.
const STEPS: usize = 120;
const STEPS_PER_SEARCH: usize = 6;
const DAMPING: f64 = 0.3;
/// The most that one shot may weigh in a step, so that a graze, whose slopes are huge, cannot steer it.
const MOST_LEVERAGE: f64 = 1000.0 * COUNT as f64;

pub fn simulation(table: &TableSpec) -> Simulation {
    Simulation::new(Table::new("trial", table.clone()).into())
}

fn shifted(table: &TableSpec, shift: &DVector<f64>) -> TableSpec {
    let mut table = table.clone();
    for ((_, unit, place), shift) in FITTED.iter().zip(shift) {
        *place(&mut table) = (*place(&mut table) + unit * shift).max(0.0);
    }
    table
}

/// The constants that best explain `shots`, starting from `table`'s.
pub fn fit(table: &TableSpec, shots: &[Tracked], rng: &mut impl RngExt) -> TableSpec {
    let mut strokes = vec![Guess::zeros(); shots.len()];
    let (mut shift, mut mean) = (DVector::zeros(COUNT), DVector::zeros(COUNT));
    for step in 0..STEPS {
        let trial = shifted(table, &shift);
        let (played, starts) = (&mut simulation(&trial), if step % STEPS_PER_SEARCH == 0 { 4 } else { 0 });
        for (shot, stroke) in shots.iter().zip(&mut strokes) {
            *stroke = shot.search(played, *stroke, starts, rng);
        }
        shift += improve(&trial, shots, &mut strokes);
        // Hits come and go as the constants change, so the steps never quite settle; their mean does.
        if step >= STEPS / 2 {
            mean += &shift / (STEPS / 2) as f64;
        }
    }
    shifted(table, &mean)
}

/// One step for the constants, allowing for how each stroke can make up for them. The strokes take their share of it.
fn improve(table: &TableSpec, shots: &[Tracked], strokes: &mut [Guess]) -> DVector<f64> {
    let nudge = |constant| DVector::from_fn(COUNT, |row, _| if row == constant { NUDGE } else { 0.0 });
    let mut nudged: Vec<Simulation> =
        (0..COUNT).map(|constant| simulation(&shifted(table, &nudge(constant)))).collect();
    let (mut curvature, mut gradient) = (DMatrix::identity(COUNT, COUNT) * DAMPING, DVector::zeros(COUNT));
    let (played, mut follows) = (&mut simulation(table), Vec::new());
    for (shot, stroke) in shots.iter().zip(&*strokes) {
        let here = shot.residuals(played, stroke, f64::INFINITY);
        let by_stroke = shot.slopes(played, stroke, f64::INFINITY, &here);
        let slope = |nudged| (shot.residuals(nudged, stroke, f64::INFINITY) - &here) / NUDGE;
        let by_constant = DMatrix::from_columns(&nudged.iter_mut().map(slope).collect::<Vec<_>>());
        let follow =
            solve(by_stroke.tr_mul(&by_stroke) + DMatrix::identity(5, 5) * 1e-5, &by_stroke.tr_mul(&by_constant));
        let left = by_constant - by_stroke * &follow;
        let weight = 1.0 / (here.norm_squared() + BEST_FIT * BEST_FIT + left.norm_squared() / MOST_LEVERAGE);
        curvature += left.tr_mul(&left) * weight;
        gradient += left.tr_mul(&here) * weight;
        follows.push(follow);
    }
    let step = -solve(curvature, &DMatrix::from_columns(&[gradient])).column(0);
    for (stroke, follow) in strokes.iter_mut().zip(follows) {
        *stroke -= follow * &step;
    }
    step
}

fn solve(damped: DMatrix<f64>, right: &DMatrix<f64>) -> DMatrix<f64> {
    damped.lu().solve(right).expect("a damped curvature is never singular")
}
