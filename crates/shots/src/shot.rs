//! A shot, and why one could not be run.

use std::sync::Arc;

use ferrule_physics::{Ball, EVENT_BUDGET, Layout, Physics, Pocket, Simulation, Stroke, Table, Vector};

use crate::write::{object, text};

/// Whatever JSON value a shot gave as its `id`, to be echoed as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Id(pub(crate) Box<str>);

impl Id {
    pub(crate) fn new(json: &str) -> Self {
        // A result is one line, and only a list or an object can have line breaks in it.
        Self(if json.starts_with(['[', '{']) { json.replace(['\n', '\r'], "").into() } else { json.into() })
    }
}

/// What sets the balls moving.
#[derive(Debug, Clone, PartialEq, Default)]
pub enum Action {
    /// Nothing but gravity: the shot is only a layout.
    #[default]
    None,
    /// The cue.
    Stroke(Stroke),
    /// Each ball's velocity and spin, given outright.
    Launch(Vec<(Ball, Vector, Vector)>),
}

/// The ball and pocket that a player names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Call {
    /// To be potted.
    pub ball: Ball,
    /// To take it.
    pub pocket: Pocket,
}

/// A layout on a table, and what is done to it.
#[derive(Debug, Clone)]
pub struct Shot {
    /// Echoed in the result.
    pub id: Option<Id>,
    /// Written as its name.
    pub table: Arc<Table>,
    /// It has passed [`Table::check`] if the shot was read.
    pub layout: Layout,
    /// The stroke or launch.
    pub action: Action,
    /// Real unless stated.
    pub physics: Physics,
    /// When to stop, even if balls still move.
    pub until: Option<f64>,
    /// Of success, as `suggest` states it.
    pub chance: Option<f64>,
    /// As `suggest` states it.
    pub call: Option<Call>,
    /// Where it began in its file, counted from 1.
    pub line: usize,
}

impl Shot {
    /// A layout alone.
    pub fn new(table: Arc<Table>, layout: Layout) -> Self {
        let (action, physics) = (Action::None, Physics::Real);
        Self { id: None, table, layout, action, physics, until: None, chance: None, call: None, line: 1 }
    }

    /// Plays it to its end or its `until`. `simulation` is moved to this shot's table if it is on another.
    pub fn play(&self, simulation: &mut Simulation) -> Result<(), ShotError> {
        if self.physics == Physics::Ideal && self.until.is_none() && !self.is_only_layout() {
            return Err(self.error("ideal balls never stop, so the shot needs `until`"));
        }
        if !Arc::ptr_eq(simulation.table(), &self.table) {
            *simulation = Simulation::new(Arc::clone(&self.table));
        }
        simulation.start(&self.layout, self.physics);
        match &self.action {
            Action::None => {}
            Action::Stroke(stroke) => simulation.strike(stroke),
            Action::Launch(balls) => simulation.launch_together(balls),
        }
        match self.until {
            Some(until) => simulation.advance_to(until),
            None => simulation.finish(),
        }
        if simulation.gave_up() {
            let time = simulation.duration();
            return Err(
                self.error(format!("over {EVENT_BUDGET} events in the first {time:.3} s; give an earlier `until`"))
            );
        }
        Ok(())
    }

    /// Whether nothing in it would set a ball moving.
    pub(crate) fn is_only_layout(&self) -> bool {
        self.action == Action::None && self.layout.balls().iter().all(|ball| self.layout.height(ball).is_none())
    }

    /// An error about this shot.
    pub fn error(&self, problem: impl ToString) -> ShotError {
        ShotError { id: self.id.clone(), line: self.line, problem: problem.to_string() }
    }
}

/// Why one shot could not be read or run. Those after it still can.
#[derive(Debug, Clone, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ShotError {
    /// The shot's own, if it could be made out.
    pub id: Option<Id>,
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: String,
}

impl ShotError {
    /// The line that stands in place of the shot's result, without its line break.
    pub fn to_json(&self) -> String {
        object([("id", self.id.as_ref().map(|id| id.0.to_string())), ("error", text(self.to_string()))])
    }
}
