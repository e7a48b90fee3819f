//! Coaching for the drills.

use std::sync::Arc;

use ferrule_physics::{Simulation, Stroke, cue};
use ferrule_rules::{Call, Drill};

use crate::coach::review_by;
use crate::noise::TRIALS;
use crate::{Noise, Plan, stream};

/// Where strokes are sought round the drill's own: far enough to make up for a change of cloth or cushion.
const NEARBY: Noise = Noise { aim: 0.008, elevation: 0.0, speed: 0.0, speed_share: 0.08, tip: 0.0015, strain: 0.0 };
const STROKES: usize = 1_000;
/// The strokes that pass are tried with errors, up to this many of them, this many times each.
const FINALISTS: usize = 40;
const TRIALS_EACH: usize = 24;
const ATTEMPTS: usize = 200;

/// A sound way to pass the drill, with its chance under [`Noise::TOURNAMENT`].
pub fn drill_hint(drill: &Drill) -> Option<Plan> {
    let (table, random) = (&drill.table, &mut stream(0, 0));
    let mut simulation = Simulation::new(Arc::clone(table));
    let mut score = |stroke: &Stroke| {
        simulation.play(&drill.balls, stroke);
        f64::from(drill.judge(&simulation).score)
    };
    let nearby = std::iter::repeat_with(|| NEARBY.play(table, &drill.hint, random));
    let strokes = [drill.hint].into_iter().chain(nearby).take(STROKES);
    let raised =
        strokes.map(|stroke| Stroke { elevation: cue::least_elevation(table, &drill.balls, &stroke), ..stroke });
    let passing: Vec<Stroke> =
        raised.filter(|stroke| !stroke.miscues() && score(stroke) > 0.0).take(FINALISTS).collect();
    let rated = passing.into_iter().map(|stroke| {
        let trials = TRIALS[..TRIALS_EACH].iter();
        (
            stroke,
            trials.map(|&(slip, weight)| weight * score(&Noise::TOURNAMENT.apply(table, &stroke, slip))).sum::<f64>(),
        )
    });
    let (stroke, _) = rated.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let passes = (0..ATTEMPTS).filter(|_| score(&Noise::TOURNAMENT.play(table, &stroke, random)) > 0.0).count();
    let chance = passes as f64 / ATTEMPTS as f64;
    Some(Plan { place: None, call: Call::Nothing, intended: stroke, executed: stroke, chance, scores: true })
}

/// What was off in a stroke that failed the drill. `None` if it passed, or no stroke near it would have.
pub fn drill_review(drill: &Drill, stroke: &Stroke) -> Option<String> {
    review_by(&drill.table, &drill.position(), stroke, |simulation| drill.judge(simulation).passed)
}
