//! The predicted paths, from the solver that will play the shot.

use std::sync::Arc;

use ferrule_physics::{Ball, EventKind, Layout, Phase, Physics, PinMode, Simulation, Stroke, Table, Vector};
use serde::{Deserialize, Serialize};

/// Of a shot that has no end, s.
const IDEAL_HORIZON: f64 = 4.0;
/// With [`GuideLevel::Line`], how far each ball's way from the first contact is shown, m.
const STUB: f64 = 0.16;
/// Seconds between the points of a curve.
const CURVE_STEP: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum GuideLevel {
    None,
    /// To the first contact, and a little way on.
    Line,
    /// On to the next thing that each of those two balls meets.
    Rebounds,
    #[strum(to_string = "Whole paths")]
    Paths,
}

impl GuideLevel {
    pub fn next(self) -> Self {
        match self {
            Self::None => Self::Line,
            Self::Line => Self::Rebounds,
            Self::Rebounds => Self::Paths,
            Self::Paths => Self::None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    pub paths: Vec<(Ball, Vec<Vector>)>,
    /// The first ball met, and the struck ball's centre at that instant.
    pub contact: Option<(Ball, Vector)>,
}

pub(crate) struct Guide {
    simulation: Simulation,
    asked: Option<(Layout, Stroke, Physics, GuideLevel)>,
    pub prediction: Prediction,
}

impl Guide {
    pub fn new(table: &Arc<Table>) -> Self {
        let mut simulation = Simulation::new(Arc::clone(table));
        simulation.set_pin_mode(PinMode::Touches);
        Self { simulation, asked: None, prediction: Prediction::default() }
    }

    /// Simulates only if the shot differs from the last one asked for.
    pub fn update(&mut self, shot: Option<(Layout, Stroke, Physics, GuideLevel)>) {
        if std::mem::replace(&mut self.asked, shot) != shot {
            self.prediction = match shot {
                None | Some((.., GuideLevel::None)) => Prediction::default(),
                Some((layout, stroke, physics, level)) => self.predict(&layout, &stroke, physics, level),
            };
        }
    }

    fn predict(&mut self, layout: &Layout, stroke: &Stroke, physics: Physics, level: GuideLevel) -> Prediction {
        self.simulation.start(layout, physics);
        self.simulation.strike(stroke);
        match physics {
            Physics::Real => self.simulation.finish(),
            Physics::Ideal => self.simulation.advance_to(IDEAL_HORIZON),
        };
        let end = self.simulation.time();
        let (first, met) = self.next_meeting(stroke.ball, -1.0).unwrap_or((end, None));
        let until = |ball| match level {
            GuideLevel::Paths => Some(end),
            _ if ball != stroke.ball && Some(ball) != met => None,
            GuideLevel::Rebounds => Some(self.next_meeting(ball, first + 1e-3).map_or(end, |(time, _)| time)),
            _ => {
                let speed = self.simulation.at(ball, first + 1e-3).map_or(0.0, |state| state.velocity.norm());
                let next = self.next_meeting(ball, first + 1e-3).map_or(end, |(time, _)| time);
                Some(next.min(first + STUB / speed.max(0.3)))
            }
        };
        let paths = layout.balls().iter().filter_map(|ball| Some((ball, self.points(ball, until(ball)?))));
        Prediction {
            paths: paths.filter(|(_, points)| points.len() > 1).collect(),
            contact: met.zip(self.simulation.at(stroke.ball, first).map(|state| state.position)),
        }
    }

    /// When `ball` next meets something, and the other ball if it is one.
    fn next_meeting(&self, ball: Ball, after: f64) -> Option<(f64, Option<Ball>)> {
        self.simulation.events().iter().filter(|event| event.time > after).find_map(|event| match event.kind {
            EventKind::Ball { ball: one, other } if one == ball => Some((event.time, Some(other))),
            EventKind::Ball { ball: one, other } if other == ball => Some((event.time, Some(one))),
            EventKind::Cushion { ball: one, .. } | EventKind::Pocket { ball: one, .. } if one == ball => {
                Some((event.time, None))
            }
            _ => None,
        })
    }

    fn points(&self, ball: Ball, until: f64) -> Vec<Vector> {
        let mut points = Vec::new();
        for leg in self.simulation.path(ball).filter(|leg| leg.phase != Phase::Resting && leg.start < until) {
            let length = leg.end.min(until) - leg.start;
            let steps = if leg.phase == Phase::Rolling { 1.0 } else { (length / CURVE_STEP).ceil().max(1.0) };
            let first = usize::from(!points.is_empty());
            points
                .extend((first..=steps as usize).map(|step| leg.position_at(leg.start + length * step as f64 / steps)));
        }
        points
    }
}
