//! Strokes that follow no route: at some part of a ball, off a cushion, or anywhere. Simulating many of them is how
//! caroms, pins, safeties and escapes are found.

use std::f64::consts::{PI, TAU};

use ferrule_physics::{Spot, Stroke};
use ferrule_rules::{Position, Scoring};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::Random;
use crate::mind::Mind;
use crate::sight::{Sight, heading};

impl Mind<'_> {
    /// A stroke with some spin that this player uses, and no speed or aim yet.
    pub fn any_spin(&self, position: &Position, random: &mut Random) -> Stroke {
        let (sin, cos) = libm::sincos(random.random_range(0.0..TAU));
        let out = random.random::<f64>().sqrt();
        let (side, height) = (self.style.side * out * cos, self.style.height * out * sin);
        Stroke { ball: position.cue_ball(), side, height, ..Stroke::default() }
    }

    /// A stroke from `from`, with the cue still level.
    pub fn knock(&self, position: &Position, from: Spot, random: &mut Random) -> Option<Stroke> {
        let (sight, cue_ball) = (Sight::new(self.table, position.layout()), position.cue_ball());
        let target = self.targets(position).iter().choose(random)?;
        let seen = position.direct_targets(self.table).contains(target)
            && sight.sees(from, target, sight.balls.without(cue_ball));
        let by_cushion = match (seen, self.style.knows_tactics) {
            (false, _) => 0.7,
            (true, true) => 0.15,
            (true, false) => 0.0,
        };
        let aim = match random.random::<f64>() / by_cushion {
            ..0.5 => random.random_range(-PI..PI),
            way => {
                let mirror = *sight.mirrors().choose(random)?;
                let line = if way < 1.0 { mirror.reflect(sight.at(target)) } else { sight.at(target) } - from;
                let fullness = random.random_range(-1.0..1.0);
                heading(line) + libm::asin((fullness * sight.diameter() / line.norm()).clamp(-1.0, 1.0))
            }
        };
        let (least, most) = match (self.scoring, position.cushions_needed()) {
            (Scoring::Pots, _) if self.style.nearest_only => (1.2, 3.5),
            (Scoring::Pots, _) => (0.45, 4.0),
            (Scoring::Caroms, 0) => (0.3, 3.0),
            (Scoring::Caroms, _) => (1.2, 4.5),
            (Scoring::Pins, _) => (0.7, 3.5),
        };
        let speed = least * libm::pow(most / least, random.random());
        Some(Stroke { speed, aim, ..self.any_spin(position, random) })
    }

    /// Near the front of the area and clear of the rails. A raised cue at that speed would jump the ball off the table.
    pub fn break_place(&self, position: &Position, random: &mut Random) -> Option<Spot> {
        let front = position.in_hand()?.area(self.table).max;
        Some(Spot::new(front.x - random.random_range(0.01..0.1), front.y * random.random_range(-0.8..0.8)))
    }

    /// A full, hard hit on the front ball of the rack.
    pub fn break_off(&self, position: &Position, from: Spot, random: &mut Random) -> Option<Stroke> {
        let targets = position.targets();
        let balls = position.layout().iter().filter(|&(ball, _)| targets.contains(ball));
        let (_, front) = balls.min_by(|a, b| (a.1 - from).norm().total_cmp(&(b.1 - from).norm()))?;
        let speed = self.style.hardest * random.random_range(0.8..1.0);
        let height = self.style.height * random.random_range(-0.4..0.1);
        Some(Stroke { ball: position.cue_ball(), height, ..Stroke::new(speed, heading(front - from)) })
    }
}
