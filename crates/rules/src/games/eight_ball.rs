//! Eight-ball, the casual way or by the WPA's section 4.

use ferrule_physics::{Ball, BallSet, Layout, Table};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::{Case, Question, Referee, pool};
use crate::{
    About, Call, Choice, Foul, Group, Hand, HouseRule, Outcome, Position, Ruling, Scoring, Seat, Verdict, spots,
};

const EIGHT: Ball = Ball::numbered(8);
const OBJECT_BALLS: BallSet = BallSet::numbered(1, 15);

pub(crate) struct EightBall;

impl Referee for EightBall {
    fn about(&self) -> &'static About {
        &About {
            title: "Eight-ball",
            table: "pool-9ft",
            rules: include_str!("../../../../assets/rules/eight-ball.txt"),
            house_rules: &[HouseRule::CalledShots, HouseRule::ScratchOnEightLoses],
            length: Some(pool::RACKS),
            scoring: Some(Scoring::Pots),
        }
    }

    fn deciding_ball(&self) -> Option<Ball> {
        Some(EIGHT)
    }

    fn balls(&self) -> (BallSet, BallSet) {
        (BallSet::of(Ball::CUE), BallSet::POOL)
    }

    fn set_up(&self, position: &mut Position, table: &Table, random: &mut Pcg64Mcg) {
        pool::set_up(position, table, rack(table, random));
    }

    fn judge(&self, case: &Case, after: &mut Position, ruling: &mut Ruling) {
        if case.before.opening { judge_break(case, after, ruling) } else { judge_shot(case, after, ruling) }
    }

    fn targets(&self, position: &Position) -> BallSet {
        let eight = if is_on_eight(position) || position.opening { BallSet::of(EIGHT) } else { BallSet::EMPTY };
        own_balls(position) | eight
    }

    fn clearances(&self, position: &Position, seat: Seat) -> [BallSet; 2] {
        let clearance = |group: Group| group.balls().with(EIGHT);
        position.group(seat).map_or(Group::BOTH.map(clearance), |group| [clearance(group), BallSet::EMPTY])
    }

    fn status(&self, position: &Position, seat: Seat) -> String {
        let Some(group) = position.group(seat) else { return "Open table".into() };
        let name = crate::ruling::capital(&group.to_string());
        match (group.balls() & position.layout.balls()).len() {
            0 => format!("{name}, on the 8"),
            left => format!("{name}, {left} left"),
        }
    }

    fn task(&self, position: &Position) -> String {
        match position.group(position.shooter) {
            _ if position.opening => "break".into(),
            None => "play on an open table".into(),
            Some(_) if is_on_eight(position) => "play the 8".into(),
            Some(group) => format!("play the {group}"),
        }
    }

    fn choose(&self, position: &mut Position, table: &Table, choice: Choice) {
        pool::choose(position, table, choice);
    }

    fn offers(&self, position: &Position, table: &Table) -> &'static [Choice] {
        if pool::nearest_to_spot(position, table).is_some() { &[Choice::SpotNearest] } else { &[] }
    }

    fn callable(&self, position: &Position) -> BallSet {
        match (position.opening, position.options.called_shots) {
            (true, _) => BallSet::EMPTY,
            (_, true) => self.targets(position),
            (_, false) => self.targets(position) & BallSet::of(EIGHT),
        }
    }

    fn other_calls(&self, position: &Position) -> &'static [Call] {
        match (position.opening, position.options.called_shots) {
            (false, true) => &[Call::Safety],
            (false, false) if position.targets() == BallSet::of(EIGHT) => &[],
            _ => &[Call::Nothing],
        }
    }
}

/// WPA 4.2: the 8 in the middle of the third row, and a solid and a stripe at the back corners.
pub(super) fn rack(table: &Table, random: &mut Pcg64Mcg) -> Layout {
    const MIDDLE: usize = 4;
    const BACK_CORNERS: [usize; 2] = [10, 14];
    let mut balls: Vec<Ball> = OBJECT_BALLS.without(EIGHT).iter().collect();
    balls.insert(MIDDLE, EIGHT);
    loop {
        balls.remove(MIDDLE);
        balls.shuffle(random);
        balls.insert(MIDDLE, EIGHT);
        let [one, other] = BACK_CORNERS.map(|corner| group_of(balls[corner]));
        if one != other {
            return spots::rack(table, &balls, &[1, 2, 3, 4, 5], 0, random);
        }
    }
}

fn group_of(ball: Ball) -> Option<Group> {
    Group::BOTH.into_iter().find(|group| group.balls().contains(ball))
}

/// The shooter's group, or both on an open table.
fn own_balls(position: &Position) -> BallSet {
    position.group(position.shooter).map_or(OBJECT_BALLS.without(EIGHT), Group::balls)
}

/// On an open table, a shooter may claim a group that is all gone (WPA 4.4).
fn is_on_eight(position: &Position) -> bool {
    let gone = |group: Group| (group.balls() & position.layout.balls()).is_empty();
    position.group(position.shooter).map_or_else(|| Group::BOTH.into_iter().any(gone), gone)
}

/// WPA 4.3. The casual rules make every choice for the players.
fn judge_break(case: &Case, after: &mut Position, ruling: &mut Ruling) {
    let eight_fell = ruling.potted.contains(EIGHT);
    let weak = pool::is_weak_break(case);
    ruling.foul = pool::foul(case, OBJECT_BALLS).filter(|&foul| foul != Foul::NoRail);
    ruling.verdict = match ruling.foul {
        _ if eight_fell => Verdict::EightOnBreak,
        Some(_) => Verdict::Fouled,
        None if weak => Verdict::WeakBreak,
        None if ruling.potted.is_empty() => Verdict::NothingPotted,
        None => Verdict::Potted,
    };
    if !after.layout.balls().contains(EIGHT) {
        spots::spot(case.table, &mut after.layout, EIGHT);
        ruling.spotted.insert(EIGHT);
    }
    let (fouled, cue_ball_up) = (ruling.foul.is_some(), after.layout.balls().contains(Ball::CUE));
    after.question = match () {
        () if !after.options.called_shots => None,
        () if eight_fell => Some(if fouled { Question::EightOnFoulBreak } else { Question::EightOnBreak }),
        () if weak => Some(Question::WeakBreak),
        () => (fouled && cue_ball_up).then_some(Question::FoulBreak),
    };
    if fouled && after.question != Some(Question::FoulBreak) {
        pool::penalise(after, case.table, Hand::Kitchen);
    } else if fouled || ruling.potted.is_empty() {
        after.shooter = after.shooter.other();
    }
}

fn judge_shot(case: &Case, after: &mut Position, ruling: &mut Ruling) {
    let Case { before, call, shot, table } = case;
    let (shooter, on_eight) = (before.shooter, is_on_eight(before));
    let calls_eight = matches!(call, Call::Pot { ball: EIGHT, .. });
    let playing_eight = on_eight && (calls_eight || before.group(shooter).is_some());
    ruling.foul = pool::foul(case, if playing_eight { BallSet::of(EIGHT) } else { before.targets() });
    let as_called = shot.pots().find(|&(ball, pocket)| *call == Call::Pot { ball, pocket }).map(|(ball, _)| ball);

    let house_rule = before.options.scratch_on_eight_loses && !before.options.called_shots;
    let loss = match () {
        () if shot.off().contains(EIGHT) => {
            ruling.foul = Some(Foul::Off(EIGHT));
            Some(Verdict::Fouled)
        }
        () if !ruling.potted.contains(EIGHT) => {
            (house_rule && playing_eight && !shot.after.balls().contains(Ball::CUE)).then_some(Verdict::ScratchOnEight)
        }
        () if !on_eight => Some(Verdict::EightEarly),
        () if ruling.foul.is_some() => Some(Verdict::EightWithFoul),
        () => (as_called != Some(EIGHT)).then_some(Verdict::EightNotAsCalled),
    };
    if let Some(verdict) = loss {
        (ruling.verdict, after.outcome) = (verdict, Some(Outcome::Won(shooter.other())));
    } else if ruling.potted.contains(EIGHT) {
        (ruling.verdict, after.outcome) = (Verdict::Potted, Some(Outcome::Won(shooter)));
    } else if ruling.foul.is_some() {
        pool::penalise(after, table, Hand::Anywhere);
    } else {
        let counted = if before.options.called_shots { as_called.into_iter().collect() } else { ruling.potted };
        let good = counted & own_balls(before);
        let taken = Group::BOTH.into_iter().find(|group| (good - group.balls()).is_empty());
        ruling.verdict = match taken.filter(|_| before.group(shooter).is_none()) {
            _ if *call == Call::Safety && before.options.called_shots => Verdict::Safety,
            _ if ruling.potted.is_empty() => Verdict::NothingPotted,
            _ if (ruling.potted & own_balls(before)).is_empty() => Verdict::OnlyOpponents,
            _ if good.is_empty() => Verdict::NotAsCalled,
            Some(group) => {
                *after = after.with_group(group);
                Verdict::TookGroup(group)
            }
            None => Verdict::Potted,
        };
        if !ruling.scored() {
            after.shooter = shooter.other();
        }
    }
}
