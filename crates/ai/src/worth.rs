//! What the result of a shot is worth to the shooter.
//!
//! In a run, pool is valued by the chance of running out. Against an opponent it runs from −1, a loss, to 1, a win.
//! The other games are valued in points.

use ferrule_physics::{BallSet, Spot};
use ferrule_rules::{Outcome, Position, Ruling, Scoring, Seat};

use crate::mind::{Mind, Purpose};
use crate::sight::Sight;

/// In a run, any pot is worth this more than a miss, and a foul this much less, however hopeless the table.
const A_POT: f64 = 0.01;
/// The chance of winning from the break, in pool.
const BREAKER_WINS: f64 = 0.52;
/// Points that stand for winning a game of points.
const A_WIN: f64 = 12.0;

impl Mind<'_> {
    pub fn worth(&self, ruling: &Ruling, after: &Position) -> f64 {
        let me = ruling.shooter;
        let net = f64::from(ruling.points[me]) - f64::from(ruling.points[me.other()]);
        // Practice keeps no score, but a carom there is still the aim.
        let net = if after.is_free() && self.scoring != Scoring::Pots { f64::from(ruling.scored()) } else { net };
        match self.purpose {
            Purpose::Run if !ruling.scored() => {
                net.min(-A_POT * f64::from(ruling.foul.is_some() || after.outcome().is_some()))
            }
            Purpose::Run => net + A_POT + self.standing_of(me, after),
            Purpose::Win => net + self.standing_of(me, after),
        }
    }

    /// Roughly what a shot is worth when it goes wrong.
    pub fn worth_of_a_miss(&self) -> f64 {
        if self.purpose == Purpose::Run { 0.0 } else { -0.3 }
    }

    pub fn standing_of(&self, me: Seat, position: &Position) -> f64 {
        let sign = |seat: Seat| if seat == me { 1.0 } else { -1.0 };
        match position.outcome() {
            Some(Outcome::Drawn) => 0.0,
            Some(Outcome::Won(winner)) => sign(winner) * if self.scoring == Scoring::Pots { 1.0 } else { A_WIN },
            None if position.must_choose() => {
                let chooser = position.shooter();
                let standings = self.after_choices(position).map(|(_, chosen)| self.standing_of(chooser, &chosen));
                sign(chooser) * standings.fold(f64::MIN, f64::max)
            }
            None => sign(position.shooter()) * self.standing(position),
        }
    }

    pub fn after_choices(&self, position: &Position) -> impl Iterator<Item = (ferrule_rules::Choice, Position)> {
        position.choices(self.table).iter().filter_map(|&choice| {
            let mut chosen = *position;
            chosen.choose(self.table, choice).ok().map(|()| (choice, chosen))
        })
    }

    /// What it is worth to be the one at the table.
    fn standing(&self, position: &Position) -> f64 {
        match self.scoring {
            Scoring::Pots => self.pool_standing(position),
            Scoring::Caroms if self.style.plays_position => self.carom_standing(position),
            Scoring::Pins if self.style.plays_position => self.pins_standing(position),
            _ => 0.0,
        }
    }

    fn pool_standing(&self, position: &Position) -> f64 {
        let left = |seat| position.clearances(seat).map(BallSet::len).min().unwrap_or(0) as f64;
        let lead = left(position.shooter().other()) - left(position.shooter());
        let wins = match () {
            () if position.is_opening() => BREAKER_WINS,
            () if !self.style.plays_position => 0.6 + 0.03 * lead + 0.1 * f64::from(position.in_hand().is_some()),
            () => {
                let prospects = self.prospects(position);
                if self.purpose == Purpose::Run {
                    return prospects.run_out;
                }
                let hidden = prospects.pot == 0.0 && position.in_hand().is_none() && !self.sees_a_target(position);
                let otherwise = 0.38 + 0.02 * lead + 0.15 * prospects.pot - 0.1 * f64::from(hidden);
                prospects.run_out + (1.0 - prospects.run_out) * otherwise
            }
        };
        if self.purpose == Purpose::Run { wins } else { 2.0 * wins - 1.0 }
    }

    fn sees_a_target(&self, position: &Position) -> bool {
        let (sight, cue_ball) = (Sight::new(self.table, position.layout()), position.cue_ball());
        position.targets().iter().any(|ball| sight.sees(sight.at(cue_ball), ball, sight.balls.without(cue_ball)))
    }

    fn carom_standing(&self, position: &Position) -> f64 {
        let (sight, cue_ball) = (Sight::new(self.table, position.layout()), position.cue_ball());
        let mut others = sight.balls.without(cue_ball).iter().map(|ball| sight.at(ball));
        let (Some(one), Some(other)) = (others.next(), others.next()) else { return 0.0 };
        let nearest = (one - sight.at(cue_ball)).norm().min((other - sight.at(cue_ball)).norm());
        // A ball that is all but frozen bars half the table.
        let free = f64::from(nearest > sight.diameter() + 0.003);
        let near = |distance: f64, scale: f64| scale / (scale + distance);
        if position.cushions_needed() == 0 {
            return 0.5 + 3.0 * free * near((one - other).norm(), 0.5) * near(nearest, 0.8);
        }
        // A ball in a corner can be hit off either cushion too, and a near first ball can be hit exactly.
        let cornered = |at: Spot| near((self.table.reach() - at.abs()).norm(), 0.4);
        0.6 + free * (0.5 * near(nearest, 0.7) + 0.3 * cornered(one).max(cornered(other)))
    }

    fn pins_standing(&self, position: &Position) -> f64 {
        let (sight, own) = (Sight::new(self.table, position.layout()), position.cue_ball());
        let (Some(target), Some(pins)) = (position.targets().iter().next(), self.table.pins()) else { return 0.0 };
        let (from, line) = (sight.at(own), sight.at(target) - sight.at(own));
        let nearest_to_pins = from + line * (-from.dot(&line) / line.norm_squared()).clamp(0.0, 1.0);
        let behind_pins = nearest_to_pins.norm() < pins.spacing + self.table.ball_radius() / 2.0;
        match () {
            () if position.is_free() => 0.0,
            () if position.in_hand().is_some() => 5.0,
            () if behind_pins || !sight.sees(from, target, sight.balls.without(own)) => 1.0,
            () => 2.0 + 3.0 / (1.0 + line.norm()),
        }
    }
}
