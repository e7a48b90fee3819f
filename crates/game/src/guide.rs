//! The predicted paths, from the solver that will play the shot.

use std::sync::Arc;

use ferrule_physics::{Ball, EventKind, Layout, Physics, PinMode, Simulation, Stroke, Table, Vector};
use serde::{Deserialize, Serialize};

/// Of a shot that has no end, s.
const IDEAL_HORIZON: f64 = 4.0;
/// With [`GuideLevel::Line`], how far each ball's way from the first contact is shown, m.
const STUB: f64 = 0.16;
/// Balls that meet have parted after this long, s.
const CONTACT: f64 = 1e-3;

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

/// A shot to predict, and how much of it to show.
pub(crate) type Question = (Layout, Stroke, Physics, GuideLevel);

pub struct Guide {
    simulation: Simulation,
    asked: Option<Question>,
    shown: Vec<(Ball, f64)>,
    contact: Option<(Ball, Vector)>,
}

impl Guide {
    pub(crate) fn new(table: &Arc<Table>) -> Self {
        let mut simulation = Simulation::new(Arc::clone(table));
        simulation.set_pin_mode(PinMode::Touches);
        Self { simulation, asked: None, shown: Vec::new(), contact: None }
    }

    /// The shot as it is lined up, played out.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The balls whose paths to show, each up to a time on the shot's clock.
    pub fn shown(&self) -> &[(Ball, f64)] {
        &self.shown
    }

    /// The first ball met, and the struck ball's centre at that instant.
    pub fn contact(&self) -> Option<(Ball, Vector)> {
        self.contact
    }

    /// Simulates only if the shot differs from the last one asked for.
    pub(crate) fn update(&mut self, shot: Option<Question>) {
        if std::mem::replace(&mut self.asked, shot) != shot {
            (self.shown, self.contact) = (Vec::new(), None);
            if let Some(shot) = shot.filter(|&(.., level)| level != GuideLevel::None) {
                self.predict(shot);
            }
        }
    }

    fn predict(&mut self, (layout, stroke, physics, level): Question) {
        self.simulation.start(&layout, physics);
        self.simulation.strike(&stroke);
        match physics {
            Physics::Real => self.simulation.finish(),
            Physics::Ideal => self.simulation.advance_to(IDEAL_HORIZON),
        };
        let end = self.simulation.time();
        let (first, met) = self.next_meeting(stroke.ball, -1.0).unwrap_or((end, None));
        let parted = first + CONTACT;
        let until = |ball| {
            let next = self.next_meeting(ball, parted).map_or(end, |(time, _)| time);
            let speed = self.simulation.at(ball, parted).map_or(0.0, |state| state.velocity.norm());
            match level {
                GuideLevel::Paths => Some(end),
                _ if ball != stroke.ball && Some(ball) != met => None,
                GuideLevel::Rebounds => Some(next),
                _ => Some(next.min(first + STUB / speed)),
            }
        };
        self.shown = layout.balls().iter().filter_map(|ball| Some((ball, until(ball)?))).collect();
        self.contact = met.zip(self.simulation.at(stroke.ball, first).map(|state| state.position));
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
}
