//! A free table.

use ferrule_physics::{Ball, BallSet, Table};
use rand_pcg::Pcg64Mcg;

use super::{Case, Referee, carom, eight_ball};
use crate::{About, Choice, Position, Ruling, Seat, Verdict, spots};

const EVERY_BALL: BallSet = BallSet::POOL.with(Ball::YELLOW).with(Ball::RED);

pub(crate) struct Practice;

impl Referee for Practice {
    fn about(&self) -> &'static About {
        &About {
            title: "Practice",
            table: "pool-9ft",
            rules: include_str!("../../../../assets/rules/practice.txt"),
            house_rules: &[],
            length: None,
            scoring: None,
        }
    }

    fn balls(&self) -> (BallSet, BallSet) {
        (BallSet::EMPTY, EVERY_BALL)
    }

    fn set_up(&self, position: &mut Position, table: &Table, random: &mut Pcg64Mcg) {
        if table.balls() == BallSet::POOL {
            position.layout = eight_ball::rack(table, random).with(Ball::CUE, spots::head_spot(table));
        } else {
            carom::open(position, table);
        }
        position.opening = table.has_pockets();
    }

    fn judge(&self, Case { table, before, shot, .. }: &Case, after: &mut Position, ruling: &mut Ruling) {
        let struck = shot.struck().unwrap_or(before.cue_ball());
        let gone = before.layout.balls() - shot.after.balls();
        ruling.spotted = if table.has_pockets() { gone & BallSet::of(Ball::CUE) } else { gone };
        let met = shot.contacts(struck).map(|(_, ball)| ball).collect::<BallSet>().len();
        ruling.verdict = match met {
            _ if gone.contains(struck) && struck == Ball::CUE => Verdict::CueBallLost,
            _ if table.has_pockets() && ruling.potted.is_empty() => Verdict::NothingPotted,
            _ if table.has_pockets() => Verdict::Potted,
            0 => Verdict::MissedBoth,
            1 => Verdict::MissedSecond,
            _ => Verdict::Carom,
        };
        for ball in ruling.spotted.iter() {
            spots::put(table, &mut after.layout, ball, &[spots::head_spot(table)]);
        }
    }

    fn targets(&self, _: &Position) -> BallSet {
        EVERY_BALL
    }

    fn status(&self, _: &Position, _: Seat) -> String {
        "Free play".into()
    }

    fn task(&self, _: &Position) -> String {
        "play any shot".into()
    }

    fn choose(&self, position: &mut Position, table: &Table, _: Choice) {
        position.rack_again(table, position.shooter);
    }

    fn offers(&self, position: &Position, _: &Table) -> &'static [Choice] {
        if position.layout.balls().len() < 2 { &[Choice::Rack] } else { &[] }
    }

    /// A layout need not have a white ball.
    fn cue_ball(&self, position: &Position) -> Ball {
        position.layout.balls().iter().next().unwrap_or(Ball::CUE)
    }
}
