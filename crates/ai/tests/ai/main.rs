//! The computer player and the coach, on the real solver and the real referees.

mod coach;
mod games;
mod shots;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ferrule_ai::{Decision, Level, Plan, Player};
use ferrule_physics::{Layout, Simulation, Spot, Stroke, Table};
use ferrule_rules::{Call, Game, Group, Options, Position, Ruling};

/// A position on its game's own table. In eight-ball the shooter has the solids.
#[derive(Clone)]
struct Scene {
    table: Arc<Table>,
    position: Position,
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

impl Scene {
    fn new(game: Game, balls: &[(&str, f64, f64)]) -> Self {
        let table = Table::named(game.about().table).unwrap();
        let layout: Layout = balls.iter().map(|&(name, x, y)| (name.parse().unwrap(), Spot::new(x, y))).collect();
        let position = Position::from_layout(game, Options::default(), &table, layout).unwrap();
        Self { table, position: position.with_group(Group::Solids) }
    }

    fn decide(&self, number: u8, effort: f64, seed: u64) -> Decision {
        Player::new(level(number), effort, seed).decide(&self.table, &self.position, &AtomicBool::new(false)).unwrap()
    }

    fn plan(&self, number: u8, effort: f64, seed: u64) -> Plan {
        let Decision::Shoot(plan) = self.decide(number, effort, seed) else { panic!("a stroke is due") };
        plan
    }

    fn play(&mut self, call: Call, stroke: &Stroke) -> (Ruling, Simulation) {
        let mut simulation = Simulation::new(self.table.clone());
        simulation.play(self.position.layout(), stroke);
        (self.position.judge(&self.table, call, &simulation), simulation)
    }

    /// Plays the plan with no error.
    fn follow(&mut self, plan: &Plan) -> (Ruling, Simulation) {
        if let Some(spot) = plan.place {
            self.position.place(&self.table, plan.intended.ball, spot).unwrap();
        }
        self.play(plan.call, &plan.intended)
    }
}
