//! After a miss: the least change of aim, speed or spin that would have made the shot.

use std::sync::Arc;

use ferrule_physics::{MISCUE_LIMIT, Simulation, Stroke, Table};
use ferrule_rules::{Call, Position, Shot};

use crate::mind::quick_simulation;
use crate::sight::heading;

/// Aim is tried this far each way, in steps of this size, radians.
const AIM_STEP: f64 = 0.05_f64.to_radians();
const AIM_STEPS: i32 = 100;
/// Each step of speed is this factor.
const SPEED_STEP: f64 = 1.04;
const SPEED_STEPS: i32 = 24;
/// In ball radii.
const TIP_STEP: f64 = 0.02;
const TIP_STEPS: i32 = 40;
/// A way to score that is under this many steps wide is a fluke.
const LEAST_WIDTH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Dial {
    Aim,
    Speed,
    Height,
    Side,
}

impl Dial {
    fn steps(self) -> i32 {
        match self {
            Self::Aim => AIM_STEPS,
            Self::Speed => SPEED_STEPS,
            Self::Height | Self::Side => TIP_STEPS,
        }
    }

    /// How unlikely it is that a player was off by this many steps. Aim is by far the commonest fault.
    fn surprise(self, steps: f64) -> f64 {
        match self {
            Self::Aim => steps.abs() / 20.0,
            Self::Speed => 0.5 + steps.abs() / 6.0,
            Self::Height => 1.0 + steps.abs() / 10.0,
            Self::Side => 1.5 + steps.abs() / 10.0,
        }
    }

    fn turn(self, stroke: &Stroke, steps: f64) -> Stroke {
        match self {
            Self::Aim => Stroke { aim: stroke.aim + steps * AIM_STEP, ..*stroke },
            Self::Speed => Stroke { speed: stroke.speed * libm::pow(SPEED_STEP, steps), ..*stroke },
            Self::Height => Stroke { height: stroke.height + steps * TIP_STEP, ..*stroke },
            Self::Side => Stroke { side: stroke.side + steps * TIP_STEP, ..*stroke },
        }
    }
}

/// What was off in a stroke that did not score, such as "0.3° thin: aim further left."
///
/// `None` if it scored, was not meant to, or no stroke near it would have.
pub fn review(table: &Arc<Table>, before: &Position, call: Call, stroke: &Stroke) -> Option<String> {
    if matches!(call, Call::Safety | Call::PushOut) || before.is_opening() && table.has_pockets() {
        return None;
    }
    review_by(table, before, stroke, |simulation| { *before }.judge(table, call, simulation).scored())
}

pub(crate) fn review_by(
    table: &Arc<Table>,
    before: &Position,
    stroke: &Stroke,
    good: impl Fn(&Simulation) -> bool,
) -> Option<String> {
    let mut simulation = Simulation::new(Arc::clone(table));
    simulation.play(before.layout(), stroke);
    if good(&simulation) {
        return None;
    }
    if stroke.miscues() {
        return Some(format!("A miscue: keep the tip within {:.0} % of the ball's radius.", 100.0 * MISCUE_LIMIT));
    }
    let mut simulation = quick_simulation(table);
    let mut works = |stroke: &Stroke| {
        !stroke.miscues() && {
            simulation.play(before.layout(), stroke);
            good(&simulation) && !(table.has_pockets() && kisses_twice(&simulation, stroke))
        }
    };
    let one_change = [Dial::Aim, Dial::Speed, Dial::Height, Dial::Side]
        .into_iter()
        .filter_map(|dial| Some((dial, nearest_window(dial, stroke, &mut works)?)))
        .min_by(|a, b| a.0.surprise(a.1).total_cmp(&b.0.surprise(b.1)));
    let changes = one_change.map(|change| vec![change]).or_else(|| {
        let others = [(Dial::Speed, 10.0), (Dial::Speed, -10.0), (Dial::Height, -14.0), (Dial::Height, 14.0)];
        others.into_iter().find_map(|(dial, steps)| {
            let aim = nearest_window(Dial::Aim, &dial.turn(stroke, steps), &mut works)?;
            Some(vec![(Dial::Aim, aim), (dial, steps)])
        })
    })?;

    let mended = changes.iter().fold(*stroke, |stroke, &(dial, steps)| dial.turn(&stroke, steps));
    simulation.play(before.layout(), &mended);
    let ball_to_the_left = side_of_first_ball(&simulation, before, stroke);
    let said = changes.into_iter().filter(|&(_, steps)| steps != 0.0);
    Some(said.map(|(dial, steps)| words(table, dial, steps, ball_to_the_left)).collect::<Vec<_>>().join(" "))
}

/// A pot by way of a second kiss is nothing that the player meant.
fn kisses_twice(simulation: &Simulation, stroke: &Stroke) -> bool {
    let shot = Shot::from(simulation);
    let mut met = shot.contacts(stroke.ball).map(|(_, ball)| ball);
    met.next().is_some_and(|first| met.any(|ball| ball == first))
}

/// How many steps away the middle of the nearest run of strokes that work is.
fn nearest_window(dial: Dial, stroke: &Stroke, works: &mut impl FnMut(&Stroke) -> bool) -> Option<f64> {
    let tried: Vec<_> =
        (-dial.steps()..=dial.steps()).map(f64::from).map(|step| (step, works(&dial.turn(stroke, step)))).collect();
    let runs = tried.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() >= LEAST_WIDTH);
    // Of a wide run, a place well inside the near edge is advice enough.
    let inside = |run: &[(f64, bool)]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let depth = ((last - first) / 2.0).min(f64::from(dial.steps()) / 5.0);
        0.0_f64.clamp(first + depth, (last - depth).max(first + depth))
    };
    runs.map(inside).min_by(|a, b| a.abs().total_cmp(&b.abs()))
}

/// Whether the ball that was hit first, with no cushion before it, lies to the left of the stroke's line.
fn side_of_first_ball(simulation: &Simulation, before: &Position, stroke: &Stroke) -> Option<bool> {
    let shot = Shot::from(simulation);
    let (time, ball) = shot.contacts(stroke.ball).next()?;
    let line = before.layout().get(ball)? - before.layout().get(stroke.ball)?;
    shot.cushions().all(|(at, ..)| at >= time).then(|| libm::sin(heading(line) - stroke.aim) > 0.0)
}

fn words(table: &Table, dial: Dial, steps: f64, ball_to_the_left: Option<bool>) -> String {
    let (more, millimetres) = (steps > 0.0, 1e3 * steps.abs() * TIP_STEP * table.ball_radius());
    let either = |if_more, if_less| if more { if_more } else { if_less };
    match dial {
        Dial::Aim => {
            let fault = ball_to_the_left.map_or("off", |left| if left == more { "thin" } else { "thick" });
            let degrees = (steps.abs() * AIM_STEP).to_degrees().max(0.1);
            format!("{degrees:.1}° {fault}: aim further {}.", either("left", "right"))
        }
        Dial::Speed => {
            let percent = 100.0 * (libm::pow(SPEED_STEP, -steps) - 1.0).abs();
            format!("{percent:.0} % too {}.", either("soft", "hard"))
        }
        Dial::Height => {
            format!("Strike {millimetres:.0} mm {}.", either("higher, for more follow", "lower, for more draw"))
        }
        Dial::Side => format!("Strike {millimetres:.0} mm further {} on the ball.", either("right", "left")),
    }
}
