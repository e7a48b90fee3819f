//! Three-cushion and straight rail, by the UMB's rules.

use ferrule_physics::{Ball, BallSet, Spot, Table};
use rand_pcg::Pcg64Mcg;

use super::{Case, Referee};
use crate::shot::{TIE, touching_balls};
use crate::{
    About, Choice, Foul, HouseRule, Length, Outcome, Position, Ruling, Scoring, Seat, Unit, Verdict, spots, the,
};

/// From the opponent's ball to the shooter's in the opening position, m (UMB 23).
const OPENING_OFFSET: f64 = 0.1825;

/// The two games differ in what a point is, and in how balls are put back.
pub(crate) struct Carom {
    about: &'static About,
    /// How many cushions a point needs.
    cushions: usize,
    /// Whether corner zones apply, and a ball off or frozen brings back the opening position.
    free_game: bool,
}

pub(crate) const THREE_CUSHION: Carom = Carom {
    about: &About {
        title: "Three-cushion",
        table: "carom",
        rules: include_str!("../../../../assets/rules/three-cushion.txt"),
        house_rules: &[HouseRule::EqualInnings],
        length: Some(Length { unit: Unit::Points, default: 15, usual: &[5, 10, 15, 25, 40, 50] }),
        scoring: Some(Scoring::Caroms),
    },
    cushions: 3,
    free_game: false,
};

pub(crate) const STRAIGHT_RAIL: Carom = Carom {
    about: &About {
        title: "Straight rail",
        table: "carom",
        rules: include_str!("../../../../assets/rules/straight-rail.txt"),
        house_rules: &[HouseRule::EqualInnings],
        length: Some(Length { unit: Unit::Points, default: 50, usual: &[10, 25, 50, 100, 200] }),
        scoring: Some(Scoring::Caroms),
    },
    cushions: 0,
    free_game: true,
};

/// The starter keeps the white ball, and the other player the yellow.
pub(super) fn ball_of(position: &Position, seat: Seat) -> Ball {
    if seat == position.breaker { Ball::CUE } else { Ball::YELLOW }
}

pub(super) fn status(position: &Position, seat: Seat) -> String {
    if ball_of(position, seat) == Ball::CUE { "White ball".into() } else { "Yellow ball".into() }
}

pub(super) fn has_won(position: &Position, seat: Seat) -> bool {
    position.options.target(position.game).is_some_and(|target| position.points[seat] >= target)
}

/// Lays out the opening position for whoever is to shoot.
pub(super) fn open(position: &mut Position, table: &Table) {
    let [own, other] = [position.shooter, position.shooter.other()].map(|seat| ball_of(position, seat));
    let head = spots::head_spot(table);
    let offset = Spot::y() * OPENING_OFFSET.min(table.reach().y);
    position.layout = [(Ball::RED, spots::foot_spot(table)), (other, head), (own, head - offset)].into_iter().collect();
    position.opening = true;
}

impl Referee for Carom {
    fn about(&self) -> &'static About {
        self.about
    }

    fn balls(&self) -> (BallSet, BallSet) {
        (BallSet::CAROM, BallSet::CAROM)
    }

    fn set_up(&self, position: &mut Position, table: &Table, _: &mut Pcg64Mcg) {
        open(position, table);
    }

    fn judge(&self, case: &Case, after: &mut Position, ruling: &mut Ruling) {
        let Case { before, table, shot, .. } = case;
        let shooter = before.shooter;
        let verdict = self.verdict(case);
        let stayed_in_corner = self.free_game && verdict == Verdict::Point && stayed_in_corner(case);
        ruling.foul = foul(case).or((stayed_in_corner && before.memory.cornered).then_some(Foul::StayedInCorner));
        if ruling.foul.is_none() {
            ruling.verdict = verdict;
        }
        after.memory.cornered = stayed_in_corner && ruling.scored();
        if ruling.scored() {
            ruling.points[shooter] = 1;
            after.points[shooter] += 1;
        } else {
            after.shooter = shooter.other();
        }

        let finished = has_won(after, shooter);
        let levels = finished && before.options.equal_innings && shooter == before.breaker;
        if before.memory.levelling && (finished || !ruling.scored()) {
            after.outcome = Some(if finished { Outcome::Drawn } else { Outcome::Won(shooter.other()) });
        } else if levels {
            (after.memory.levelling, after.shooter) = (true, shooter.other());
        } else if finished {
            after.outcome = Some(Outcome::Won(shooter));
        }

        let frozen = after.outcome.is_none() && !touching_balls(table, &after.layout, after.cue_ball()).is_empty();
        if levels || self.free_game && (frozen || !shot.off().is_empty()) {
            open(after, table);
            (after.memory.cornered, ruling.spotted) = (false, BallSet::CAROM);
        } else {
            ruling.spotted = shot.off();
            spot(after, table, ruling.spotted);
        }
    }

    fn targets(&self, position: &Position) -> BallSet {
        if position.opening { BallSet::of(Ball::RED) } else { BallSet::CAROM }
    }

    fn lines(&self, table: &Table) -> Vec<[Spot; 2]> {
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter().filter(|_| self.free_game);
        let corners = corners.map(|(x, y)| Spot::new(x * table.length(), y * table.width()) / 2.0);
        corners.map(|corner| [Spot::new(corner.x / 2.0, corner.y), Spot::new(corner.x, corner.y / 2.0)]).collect()
    }

    fn cushions(&self) -> usize {
        self.cushions
    }

    fn status(&self, position: &Position, seat: Seat) -> String {
        status(position, seat)
    }

    fn task(&self, position: &Position) -> String {
        let ball = the(position.cue_ball());
        match (position.opening, position.memory.cornered) {
            (true, _) => format!("open with {ball}, straight at the red"),
            (_, true) => format!("play {ball}, and drive a ball out of the corner"),
            _ => format!("play {ball}"),
        }
    }

    fn choose(&self, position: &mut Position, table: &Table, choice: Choice) {
        let own = position.cue_ball();
        if choice == Choice::SpotTouching {
            spot(position, table, touching_balls(table, &position.layout, own).with(own));
        } else if let Some(at) = position.layout.get(own) {
            position.layout.set(own, Spot::new(at.x, -at.y));
        }
    }

    fn offers(&self, position: &Position, table: &Table) -> &'static [Choice] {
        if position.opening {
            &[Choice::OtherSide]
        } else if touching_balls(table, &position.layout, position.cue_ball()).is_empty() {
            &[]
        } else {
            &[Choice::SpotTouching]
        }
    }

    fn cue_ball(&self, position: &Position) -> Ball {
        ball_of(position, position.shooter)
    }
}

impl Carom {
    fn verdict(&self, Case { table, before, shot, .. }: &Case) -> Verdict {
        let own = before.cue_ball();
        let Some((_, first)) = shot.contacts(own).next() else { return Verdict::MissedBoth };
        let Some((time, _)) = shot.contacts(own).find(|&(_, ball)| ball != first) else { return Verdict::MissedSecond };
        match shot.cushion_count(table, own, 0.0..time + TIE) {
            count if count < self.cushions => Verdict::FewCushions(count as u8),
            _ => Verdict::Point,
        }
    }
}

/// UMB 41.
fn foul(Case { table, before, shot, .. }: &Case) -> Option<Foul> {
    let own = before.cue_ball();
    let straight_to_red = || match shot.first_contact(own, BallSet::of(Ball::RED)) {
        Some((time, Ball::RED)) => shot.cushion_count(table, own, 0.0..time - TIE) == 0,
        _ => false,
    };
    let off = shot.off().iter().next().map(Foul::Off);
    off.or_else(|| (before.opening && !straight_to_red()).then_some(Foul::WrongOpening))
        .or_else(|| shot.played_into_frozen(table, &before.layout, own, true).then_some(Foul::IntoFrozen))
}

/// Whether both object balls began in one corner zone, and neither left it.
fn stayed_in_corner(Case { table, before, shot, .. }: &Case) -> bool {
    let Some(red) = before.layout.get(Ball::RED) else { return false };
    // The zone's edge joins points a quarter of the way along each cushion, where 4|x|/length + 4|y|/width is 3.
    let inward = -Spot::new(red.x.signum() / table.length(), red.y.signum() / table.width()) * 4.0;
    let object_balls = BallSet::CAROM.without(before.cue_ball());
    object_balls.iter().all(|ball| shot.paths.farthest(ball, inward, 0.0..f64::MAX) <= -3.0)
}

/// UMB 27.3: each ball goes to its own spot, or to the spot of the ball that is in the way.
fn spot(position: &mut Position, table: &Table, balls: BallSet) {
    let next = position.cue_ball();
    let home = |ball| match ball {
        Ball::RED => spots::foot_spot(table),
        _ if ball == next => spots::head_spot(table),
        _ => Spot::zeros(),
    };
    let layout = &mut position.layout;
    balls.iter().for_each(|ball| layout.remove(ball));
    for ball in balls.iter() {
        let blocker = |spot: Spot| layout.iter().find(|(_, at)| (at - spot).norm() < 2.0 * table.ball_radius());
        let homes = std::iter::successors(Some(home(ball)), |&spot| blocker(spot).map(|(other, _)| home(other)));
        let homes: Vec<Spot> = homes.take(BallSet::CAROM.len()).collect();
        spots::put(table, layout, ball, &homes);
    }
}
