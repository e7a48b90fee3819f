//! What every part of a search shares: the table, the player's style, and simulations to try strokes on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use ferrule_physics::{BallSet, Layout, PinMode, Simulation, Spot, Stroke, Table, cue};
use ferrule_rules::{Position, Scoring};
use rand::RngExt;

use crate::Random;
use crate::level::Style;
use crate::pots::Pockets;
use crate::sight::heading;

/// No hand holds a cue flatter than this (radians), and no error then points it upward.
const FLATTEST: f64 = 0.5_f64.to_radians();
/// A stroke that needs the butt higher than this (radians) is left for when there is nothing else.
const STEEPEST: f64 = 60_f64.to_radians();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Beat an opponent, by a safety if need be.
    Win,
    /// Score, and go on scoring.
    Run,
}

/// What is learnt about a table once, and kept between decisions.
pub(crate) struct Workshop {
    pub table: Arc<Table>,
    pockets: Pockets,
    spare: Mutex<Vec<Simulation>>,
}

impl Workshop {
    /// The workshop in `slot`, which is made anew if it is for another table.
    pub fn for_table<'a>(slot: &'a mut Option<Self>, table: &Arc<Table>) -> &'a Self {
        slot.take_if(|workshop| workshop.table != *table);
        slot.get_or_insert_with(|| {
            let mut simulation = quick_simulation(table);
            let pockets = Pockets::measure(&mut simulation, table);
            Self { table: Arc::clone(table), pockets, spare: Mutex::new(vec![simulation]) }
        })
    }
}

/// A simulation for searches, in which a pin falls at a touch. Following pins as bodies takes a thousand times as
/// long, and changes whether a shot scores less than once in a hundred.
pub(crate) fn quick_simulation(table: &Arc<Table>) -> Simulation {
    let mut simulation = Simulation::new(Arc::clone(table));
    simulation.set_pin_mode(PinMode::Touches);
    simulation
}

#[derive(Clone, Copy)]
pub(crate) struct Mind<'a> {
    pub table: &'a Table,
    pub scoring: Scoring,
    pub pockets: &'a Pockets,
    pub style: Style,
    pub purpose: Purpose,
    /// The standard deviation of the cue ball's line, from errors of aim and of the tip, in radians.
    pub line_spread: f64,
    workshop: &'a Workshop,
    cancel: &'a AtomicBool,
}

impl<'a> Mind<'a> {
    pub fn new(workshop: &'a Workshop, style: Style, purpose: Purpose, cancel: &'a AtomicBool) -> Self {
        let table = &*workshop.table;
        let off_centre = Stroke { side: style.noise.tip / table.ball_radius(), ..Stroke::new(1.0, 0.0) };
        let line_spread = libm::hypot(style.noise.aim, heading(table.launched(&off_centre).0.xy()));
        let (scoring, pockets) = (Scoring::on(table), &workshop.pockets);
        Self { table, scoring, pockets, style, purpose, line_spread, workshop, cancel }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub fn simulate<T>(&self, work: impl FnOnce(&mut Simulation) -> T) -> T {
        let spare = || self.workshop.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut simulation = taken.unwrap_or_else(|| quick_simulation(&self.workshop.table));

        let result = work(&mut simulation);
        spare().push(simulation);
        result
    }

    /// `stroke` with the butt raised to clear the rails and balls, unless that is too steep to play well.
    pub fn cleared(&self, layout: &Layout, stroke: Stroke) -> Option<Stroke> {
        Some(self.raised(layout, Stroke { elevation: FLATTEST, ..stroke }))
            .filter(|stroke| stroke.elevation <= STEEPEST)
    }

    /// `stroke`, with the butt no lower than it must be.
    pub fn raised(&self, layout: &Layout, stroke: Stroke) -> Stroke {
        Stroke { elevation: cue::least_elevation(self.table, layout, &stroke), ..stroke }
    }

    /// The balls that this player thinks of hitting first.
    pub fn targets(&self, position: &Position) -> BallSet {
        let (layout, direct) = (position.layout(), position.direct_targets(self.table));
        let targets = if direct.is_empty() { position.targets() } else { direct };
        let Some(from) = layout.get(position.cue_ball()).filter(|_| self.style.nearest_only) else { return targets };
        let distances =
            layout.iter().filter(|&(ball, _)| targets.contains(ball)).map(|(ball, at)| (ball, (at - from).norm()));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(ball, _)| ball).into_iter().collect()
    }

    /// Somewhere that a ball in hand may go, if the first place that is tried is free.
    pub fn any_place(&self, position: &Position, random: &mut Random) -> Option<Spot> {
        let area = position.in_hand()?.area(self.table);
        let spot = area.min.zip_map(&area.max, |min, max| random.random_range(min..=max));
        self.table.fits(position.layout(), position.cue_ball(), spot).then_some(spot)
    }
}
