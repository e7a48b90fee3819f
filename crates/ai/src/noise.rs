//! How the stroke that is played differs from the one that was meant.

use std::sync::LazyLock;

use ferrule_physics::{Stroke, Table};
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

/// No error makes a stroke softer than this, m/s.
const SOFTEST: f64 = 0.05;
/// No error takes the tip further from the centre than this, in ball radii, though it may well miscue.
const WIDEST_TIP: f64 = 0.65;
/// Above this speed (m/s), a person's aim begins to suffer.
const EASY_SPEED: f64 = 2.0;

/// Standard deviations of a stroke's errors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    /// Radians.
    pub aim: f64,
    /// Radians.
    pub elevation: f64,
    /// In m/s, at any speed.
    pub speed: f64,
    /// Added to `speed`, as a share of the stroke's own.
    pub speed_share: f64,
    /// In metres, each way.
    pub tip: f64,
    /// The share by which the error of aim grows for each m/s above an easy speed.
    pub strain: f64,
}

/// Errors in aim, speed, side, height and elevation, in standard deviations.
pub(crate) type Slip = [f64; 5];

impl Noise {
    /// That of the 2008 Computer Olympiad.
    pub const TOURNAMENT: Self = Self {
        aim: 0.125_f64.to_radians(),
        elevation: 0.1_f64.to_radians(),
        speed: 0.075,
        speed_share: 0.0,
        tip: 0.0005,
        strain: 0.0,
    };

    /// A person with `scale` times the tournament's error, who misjudges speed in proportion and hits hard shots worse.
    pub(crate) const fn human(scale: f64) -> Self {
        let Self { aim, elevation, tip, .. } = Self::TOURNAMENT;
        Self {
            aim: aim * scale,
            elevation: elevation * scale,
            speed: 0.005 * scale,
            speed_share: 0.01 + 0.02 * scale,
            tip: tip * scale,
            strain: 0.12,
        }
    }

    /// One attempt at `stroke`.
    pub fn play(&self, table: &Table, stroke: &Stroke, random: &mut impl Rng) -> Stroke {
        self.apply(table, stroke, std::array::from_fn(|_| random.sample(StandardNormal)))
    }

    pub(crate) fn apply(&self, table: &Table, stroke: &Stroke, [aim, speed, side, height, elevation]: Slip) -> Stroke {
        let tip = self.tip / table.ball_radius();
        let (side, height) = (stroke.side + side * tip, stroke.height + height * tip);
        let on_ball = (WIDEST_TIP / (side * side + height * height).sqrt()).min(1.0);
        Stroke {
            ball: stroke.ball,
            speed: (stroke.speed + speed * (self.speed + self.speed_share * stroke.speed)).max(SOFTEST),
            aim: stroke.aim + aim * self.aim * (1.0 + self.strain * (stroke.speed - EASY_SPEED).max(0.0)),
            elevation: (stroke.elevation + elevation * self.elevation).clamp(0.0, std::f64::consts::FRAC_PI_2),
            side: side * on_ball,
            height: height * on_ball,
        }
    }
}

/// The most slips that one stroke is tried with.
pub(crate) const MOST_TRIALS: usize = 256;

/// The slips that every stroke is tried with, in this order, each with its weight.
///
/// A Halton sequence covers the errors more evenly than chance would. Errors of aim are drawn wider than they occur
/// and weighted down to match, since a miss in thirty decides a run and thirty fair draws would seldom show it.
pub(crate) static TRIALS: LazyLock<[(Slip, f64); MOST_TRIALS]> = LazyLock::new(|| {
    // A logistic distribution of scale 0.57 is close to the standard normal.
    const BASES_AND_SCALES: [(usize, f64); 5] = [(2, 0.85), (3, 0.57), (5, 0.57), (7, 0.57), (11, 0.57)];
    std::array::from_fn(|trial| {
        // Trials come in opposite pairs, so that even two of them have no bias.
        let (index, sign) = (trial / 2 + 2, if trial % 2 == 0 { 1.0 } else { -1.0 });
        let shares = BASES_AND_SCALES.map(|(base, _)| radical_inverse(index * 13, base));
        let (aim_scale, aim_share) = (BASES_AND_SCALES[0].1, 0.5 + radical_inverse(index - 1, 2) / 2.0);
        let logistic = |share: f64, scale: f64| sign * scale * libm::log(share / (1.0 - share));
        let mut slip: Slip = std::array::from_fn(|axis| logistic(shares[axis], BASES_AND_SCALES[axis].1));
        slip[0] = logistic(aim_share, aim_scale);
        let normal = libm::exp(-slip[0] * slip[0] / 2.0) / std::f64::consts::TAU.sqrt();
        (slip, normal * aim_scale / (aim_share * (1.0 - aim_share)))
    })
});

/// The digits of `index` in `base`, mirrored about the point.
fn radical_inverse(index: usize, base: usize) -> f64 {
    if index == 0 { 0.0 } else { ((index % base) as f64 + radical_inverse(index / base, base)) / base as f64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weighted_trials_have_the_spread_of_a_standard_normal() {
        let total: f64 = TRIALS.iter().map(|(_, weight)| weight).sum();
        let mean =
            |of: &dyn Fn(&Slip) -> f64| TRIALS.iter().map(|(slip, weight)| of(slip) * weight).sum::<f64>() / total;
        for axis in 0..5 {
            assert!((mean(&|slip| slip[axis] * slip[axis]).sqrt() - 1.0).abs() < 0.08, "axis {axis}");
        }
        assert!((mean(&|slip| f64::from(slip[0].abs() > 1.96)) - 0.05).abs() < 0.005);
    }
}
