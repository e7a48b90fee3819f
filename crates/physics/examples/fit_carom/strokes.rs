//! Finding the stroke that was played, which the tracking did not measure.

use ferrule_physics::{Physics, Simulation, Stroke};
use nalgebra::{DMatrix, DVector, Vector5};
use rand::RngExt;

use crate::tracks::Tracked;

/// Speed, aim, side, height and elevation, each in units of how far it is likely to be from the first guess.
pub type Guess = Vector5<f64>;

/// Misses far beyond this (m) count for little, as they come of a kiss that one table had and the other did not.
const WILD_MISS: f64 = 0.08;
/// For derivatives, in the units of whatever is being varied.
pub const NUDGE: f64 = 1e-5;
/// A stroke is fitted to ever more of the shot (s), so that it is right about the early hits before the late ones count.
const HORIZONS: [f64; 5] = [0.6, 1.2, 2.5, 5.0, f64::INFINITY];

impl Tracked {
    fn stroke(&self, guess: &Guess) -> Stroke {
        let offset = (guess.fixed_rows::<2>(2) * 0.2).cap_magnitude(0.49);
        Stroke {
            side: offset.x,
            height: offset.y,
            elevation: (4.0 + 3.0 * guess[4]).abs().min(30.0).to_radians(),
            ..Stroke::new(
                (self.speed / 1.2 * (0.2 * guess[0]).exp()).min(9.0),
                self.heading + (1.5 * guess[1]).to_radians(),
            )
        }
    }

    /// Each sample's miss in x and y up to `horizon`, shrunk beyond `wild`.
    fn misses(&self, simulation: &mut Simulation, guess: &Guess, horizon: f64, wild: f64) -> DVector<f64> {
        simulation.start(&self.layout, Physics::Real);
        simulation.strike(&self.stroke(guess));
        simulation.advance_to(horizon.min(60.0));
        let mut misses = Vec::with_capacity(2 * self.seen.len());
        for &(time, ball, spot) in self.seen.iter().take_while(|seen| seen.0 <= horizon) {
            let miss = simulation.at(ball, time).unwrap_or_default().position.xy() - spot;
            // The 3/8 power, so that a wild miss counts as its fourth root.
            let excess = (1.0 + miss.norm_squared() / (wild * wild)).sqrt().sqrt();
            misses.extend(&(miss / (excess * excess.sqrt())));
        }
        misses.into()
    }

    /// What the fit makes small.
    pub fn residuals(&self, simulation: &mut Simulation, guess: &Guess, horizon: f64) -> DVector<f64> {
        let misses = self.misses(simulation, guess, horizon, WILD_MISS);
        let samples = misses.len() as f64 / 2.0;
        misses / samples.sqrt()
    }

    /// The score: the RMS distance between simulated and tracked balls, m.
    pub fn error(&self, simulation: &mut Simulation, guess: &Guess) -> f64 {
        self.misses(simulation, guess, f64::INFINITY, f64::INFINITY).norm() / (self.seen.len() as f64).sqrt()
    }

    /// How the residuals change with each part of the stroke.
    pub fn slopes(
        &self,
        simulation: &mut Simulation,
        guess: &Guess,
        horizon: f64,
        here: &DVector<f64>,
    ) -> DMatrix<f64> {
        let slope = |part| (self.residuals(simulation, &(guess + Guess::ith(part, NUDGE)), horizon) - here) / NUDGE;
        DMatrix::from_columns(&[0, 1, 2, 3, 4].map(slope))
    }

    /// The nearest best stroke by Levenberg and Marquardt's method, and the size of its residuals.
    fn refine(&self, simulation: &mut Simulation, mut guess: Guess, horizon: f64) -> (Guess, f64) {
        let (mut here, mut damping) = (self.residuals(simulation, &guess, horizon), 1e-4);
        for _ in 0..12 {
            let slopes = self.slopes(simulation, &guess, horizon, &here);
            let (curvature, gradient, before) = (slopes.tr_mul(&slopes), slopes.tr_mul(&here), here.norm());
            for _ in 0..6 {
                let step = (&curvature + DMatrix::identity(5, 5) * damping).lu().solve(&gradient);
                let trial =
                    step.map_or(guess, |step| guess - Guess::from_column_slice(step.as_slice()).cap_magnitude(1.0));
                let there = self.residuals(simulation, &trial, horizon);
                if there.norm() < before {
                    (guess, here, damping) = (trial, there, damping / 5.0);
                    break;
                }
                damping *= 8.0;
            }
            if here.norm() > 0.998 * before {
                break;
            }
        }
        (guess, here.norm())
    }

    /// The best of `known` and of searches from several random strokes.
    pub fn search(&self, simulation: &mut Simulation, known: Guess, starts: usize, rng: &mut impl RngExt) -> Guess {
        let mut best = self.refine(simulation, known, f64::INFINITY);
        for start in 0..starts {
            let (centre, spread, first) = if start % 2 == 0 { (Guess::zeros(), 1.5, 0) } else { (best.0, 0.3, 2) };
            let random = centre
                + Guess::from_fn(|part, _| rng.random_range(-spread..spread) * if part == 1 { 0.3 } else { 1.0 });
            let found = HORIZONS[first..]
                .iter()
                .fold((random, 0.0), |(guess, _), &horizon| self.refine(simulation, guess, horizon));
            best = if found.1 < best.1 { found } else { best };
        }
        best.0
    }
}
