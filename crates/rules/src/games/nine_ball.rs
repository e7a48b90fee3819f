//! Nine-ball, by the WPA's section 5.

use ferrule_physics::{Ball, BallSet, Spot, Table};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::{Case, Question, Referee, pool};
use crate::{About, Call, Choice, Foul, Hand, HouseRule, Outcome, Position, Ruling, Scoring, Seat, Verdict, spots};

const NINE: Ball = Ball::numbered(9);
const OBJECT_BALLS: BallSet = BallSet::numbered(1, 9);

pub(crate) struct NineBall;

impl Referee for NineBall {
    fn about(&self) -> &'static About {
        &About {
            title: "Nine-ball",
            table: "pool-9ft",
            rules: include_str!("../../../../assets/rules/nine-ball.txt"),
            house_rules: &[HouseRule::ThreeBallBreak],
            length: Some(pool::RACKS),
            scoring: Some(Scoring::Pots),
        }
    }

    fn deciding_ball(&self) -> Option<Ball> {
        Some(NINE)
    }

    fn balls(&self) -> (BallSet, BallSet) {
        (BallSet::of(Ball::CUE), OBJECT_BALLS.with(Ball::CUE))
    }

    /// WPA 5.2: a diamond with the 1 in front and the 9 in the middle, on the foot spot.
    fn set_up(&self, position: &mut Position, table: &Table, random: &mut Pcg64Mcg) {
        let mut balls: Vec<Ball> = OBJECT_BALLS.without(NINE).iter().collect();
        balls[1..].shuffle(random);
        balls.insert(4, NINE);
        pool::set_up(position, table, spots::rack(table, &balls, &[1, 2, 3, 2, 1], 2, random));
    }

    fn judge(&self, case: &Case, after: &mut Position, ruling: &mut Ruling) {
        let Case { before, table, .. } = case;
        let shooter = before.shooter;
        let pushed = case.call == Call::PushOut && before.memory.may_push_out;
        ruling.foul = if pushed { pool::lost_ball(case) } else { pool::foul(case, before.targets()) };
        if before.opening && matches!(ruling.foul, None | Some(Foul::NoRail)) && pool::is_weak_break(case) {
            ruling.foul = Some(Foul::WeakBreak);
        }
        let fouls = if ruling.foul.is_some() { before.memory.fouls[shooter].saturating_add(1) } else { 0 };
        after.memory.fouls[shooter] = fouls;
        after.memory.may_push_out = before.opening && fouls == 0;
        ruling.verdict = match fouls {
            1 => Verdict::Fouled,
            2 => Verdict::SecondFoul,
            3.. => Verdict::ThirdFoul,
            0 if pushed => Verdict::PushOut,
            0 if before.opening && before.options.three_ball_break && past_the_string(case) < 3 => {
                Verdict::FewPastTheString
            }
            0 if ruling.potted.is_empty() => Verdict::NothingPotted,
            0 => Verdict::Potted,
        };
        let nine_gone = (before.layout.balls() - after.layout.balls()).contains(NINE);
        if ruling.scored() {
            after.outcome = nine_gone.then_some(Outcome::Won(shooter));
            return;
        }
        if nine_gone {
            spots::spot(table, &mut after.layout, NINE);
            ruling.spotted.insert(NINE);
        }
        after.shooter = shooter.other();
        match ruling.verdict {
            Verdict::ThirdFoul => after.outcome = Some(Outcome::Won(shooter.other())),
            Verdict::Fouled | Verdict::SecondFoul => after.give_in_hand(table, Hand::Anywhere),
            Verdict::PushOut => after.question = Some(Question::PushOut),
            Verdict::FewPastTheString => after.question = Some(Question::FewPastTheString),
            _ => {}
        }
    }

    fn targets(&self, position: &Position) -> BallSet {
        (position.layout.balls() & OBJECT_BALLS).iter().take(1).collect()
    }

    fn status(&self, position: &Position, seat: Seat) -> String {
        match position.memory.fouls[seat] {
            0 => "No fouls".into(),
            1 => "On one foul".into(),
            2 => "On two fouls: one more loses".into(),
            _ => "Three fouls in a row".into(),
        }
    }

    fn task(&self, position: &Position) -> String {
        let lowest = position.targets().iter().next().unwrap_or(NINE);
        match (position.opening, position.memory.may_push_out) {
            (true, _) => "break".into(),
            (_, true) => format!("hit the {lowest} first, or push out"),
            _ => format!("hit the {lowest} first"),
        }
    }

    fn choose(&self, position: &mut Position, table: &Table, choice: Choice) {
        // Whoever accepts a weak break may not push out, but a breaker who is handed it back may.
        position.memory.may_push_out &= choice == Choice::HandBack;
        pool::choose(position, table, choice);
    }

    fn other_calls(&self, position: &Position) -> &'static [Call] {
        if position.memory.may_push_out { &[Call::Nothing, Call::PushOut] } else { &[Call::Nothing] }
    }
}

/// How many object balls fell or crossed the head string (WPA Regulation 16).
fn past_the_string(Case { table, shot, before, .. }: &Case) -> usize {
    let crossed = |&ball: &Ball| shot.paths.farthest(ball, -Spot::x(), 0.0..f64::MAX) > -spots::head_string(table);
    let balls = before.layout.balls() & OBJECT_BALLS;
    (balls.iter().filter(crossed).collect::<BallSet>() | shot.potted() & balls).len()
}
