//! A cue at a table on a virtual clock, and the trials that the tests and the benchmark share.

pub mod chaos;
pub mod stability;
pub mod strokes;

use std::time::Duration;

use ferrule_haptics::arm::{Arm, Grip, Hand, Intent, Mechanics, Movement};
use ferrule_haptics::{Action, Buttons, Controls, Cue, Event, Profile, Sample, TableView};
use ferrule_physics::{Ball, BallSet, Layout, Spot, Stroke, Table};
use nalgebra::Vector3;

pub const TICK: f64 = 0.001;

/// Long enough for the force to have faded in, s.
pub const WARM_UP: f64 = 0.3;

/// From the right, up and away from the player, in millimetres.
pub fn desk(right: f64, up: f64, away: f64) -> Vector3<f64> {
    Vector3::new(right, up, -away) / 1000.0
}

/// The cue ball alone, where a level cue along +x is clear of the rails.
pub fn lone_ball() -> Layout {
    Layout::new().with(Ball::CUE, Spot::new(0.5, 0.0))
}

/// A cue ball at the head of a table, and a rack of fifteen.
pub fn racked() -> Layout {
    let places = (0..5).flat_map(|row| (0..=row).map(move |place| (f64::from(row), f64::from(place))));
    let rack = places.map(|(row, place)| Spot::new(0.635 + row * 0.0496, (place - row / 2.0) * 0.0572));
    Ball::all().zip(std::iter::once(Spot::new(-0.635, 0.0)).chain(rack)).collect()
}

pub struct Rig {
    pub cue: Cue,
    pub view: TableView,
    pub controls: Controls,
    pub now: Duration,
    pub period: Duration,
    /// Whether the table's view is kept fresh.
    pub physics_runs: bool,
    pub events: Vec<Event>,
    pub force: Vector3<f64>,
}

impl Rig {
    pub fn new(profile: &Profile, layout: &Layout) -> Self {
        let table = Table::named("pool-9ft").unwrap();
        Self {
            cue: Cue::new(profile),
            view: TableView { strikable: BallSet::of(Ball::CUE), ..TableView::still(table, layout) },
            controls: Controls::default(),
            now: Duration::from_secs(1),
            period: Duration::from_secs_f64(TICK),
            physics_runs: true,
            events: Vec::new(),
            force: Vector3::zeros(),
        }
    }

    pub fn tick(&mut self, sample: &Sample) -> Vector3<f64> {
        if self.physics_runs {
            self.view.taken = self.now;
        }
        self.force = self.cue.tick(self.now, sample, &self.controls, &self.view).newtons();
        self.events.extend(self.cue.events());
        self.now += self.period;
        self.force
    }

    /// A tick with a fresh reading.
    pub fn read(&mut self, position: Vector3<f64>, first: bool) -> Vector3<f64> {
        self.tick(&Sample { buttons: Buttons { first, second: false }, ..Sample::at(self.now, position) })
    }

    pub fn strokes(&self) -> Vec<Stroke> {
        let stroke = |event: &Event| match event {
            Event::Action(Action::Strike { stroke, .. }) => Some(*stroke),
            _ => None,
        };
        self.events.iter().filter_map(stroke).collect()
    }
}

/// A rig with a simulated stylus and hand on it.
pub struct Held {
    pub rig: Rig,
    pub arm: Arm,
    pub hand: Hand,
}

impl Held {
    /// At rest at the origin, with the force faded in.
    pub fn new(rig: Rig, mechanics: Mechanics, grip: Grip) -> Self {
        let home = Vector3::zeros();
        let mut held = Self { rig, arm: Arm::new(mechanics, home), hand: Hand::new(grip, mechanics, home) };
        held.make(Movement::reach(home, WARM_UP, false));
        held
    }

    pub fn tick(&mut self, intent: &Intent, button: bool) {
        let force = self.rig.read(self.arm.reading(), button);
        self.arm.step(force, intent, self.rig.period.as_secs_f64());
    }

    pub fn make(&mut self, movement: Movement) {
        self.make_watching(movement, |_| {});
    }

    /// `watch` sees the stylus as it is read, before each tick.
    pub fn make_watching(&mut self, movement: Movement, mut watch: impl FnMut(&Self)) {
        self.hand.begin(movement);
        while !self.hand.is_done() {
            watch(self);
            let intent = self.hand.advance(self.rig.period.as_secs_f64());
            self.tick(&intent, movement.button);
        }
    }
}
