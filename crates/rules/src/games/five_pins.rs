//! Five-pins, the Italian game, after the FIBiS rules.

use ferrule_physics::{Ball, BallSet, EventKind, Pin, Spot, Table};
use rand_pcg::Pcg64Mcg;

use super::{Case, Referee, carom};
use crate::shot::TIE;
use crate::{About, Choice, Foul, Hand, Length, Outcome, Position, Ruling, Scoring, Seat, Unit, Verdict, spots, the};

/// From an end cushion to the spot in front of it, m.
const END_SPOT: f64 = 0.1;
const PENALTY: u32 = 2;

pub(crate) struct FivePins;

impl Referee for FivePins {
    fn about(&self) -> &'static About {
        &About {
            title: "Five-pins",
            table: "five-pins",
            rules: include_str!("../../../../assets/rules/five-pins.txt"),
            house_rules: &[],
            length: Some(Length { unit: Unit::Points, default: 60, usual: &[25, 50, 60] }),
            scoring: Some(Scoring::Pins),
        }
    }

    fn balls(&self) -> (BallSet, BallSet) {
        (BallSet::CAROM, BallSet::CAROM)
    }

    fn set_up(&self, position: &mut Position, table: &Table, _: &mut Pcg64Mcg) {
        position.layout = [(Ball::RED, spots::foot_spot(table)), (Ball::YELLOW, end_spot(table))].into_iter().collect();
        position.opening = true;
        // Off the long string, where the pins and the red hide the yellow.
        position.layout.set(Ball::CUE, spots::head_spot(table) - Spot::y() * table.width() / 4.0);
        position.give_in_hand(table, Hand::HeadHalf);
    }

    fn judge(&self, case: &Case, after: &mut Position, ruling: &mut Ruling) {
        let Case { before, table, shot, .. } = case;
        let (shooter, own, other) = (before.shooter, before.cue_ball(), opponents_ball(before));
        let felled_by_own = pins(case).any(|(_, ball)| ball == own);
        let own_pin = shot.events.iter().find_map(|event| match event.kind {
            EventKind::PinTouch { ball, .. } if ball == own => Some(event.time),
            _ => None,
        });
        let contact_foul = match shot.first_contact(own, BallSet::of(other)) {
            first if own_pin.is_some_and(|pin| first.is_none_or(|(time, _)| pin < time - TIE)) => Some(Foul::PinFirst),
            None => Some(Foul::NoContact),
            Some((_, Ball::RED)) => Some(Foul::WrongBallFirst(Ball::RED)),
            Some(_) => shot.played_into_frozen(table, &before.layout, own, false).then_some(Foul::IntoFrozen),
        };
        let fouls = [shot.off().iter().next().map(Foul::Off), contact_foul];
        ruling.foul = fouls.into_iter().flatten().next();
        let red_ball = match shot.first_contact(Ball::RED, BallSet::of(own)) {
            None => 0,
            Some(_) if ruling.foul.is_some() => 2,
            Some((_, ball)) if ball == own => 4,
            Some(_) => 3,
        };
        let points = red_ball + pin_points(case) + PENALTY * fouls.iter().flatten().count() as u32;
        let scorer = if ruling.foul.is_some() || felled_by_own { shooter.other() } else { shooter };
        ruling.verdict = match points {
            _ if ruling.foul.is_some() => Verdict::Fouled,
            _ if felled_by_own => Verdict::OwnBallFelled,
            0 => Verdict::NoPins,
            _ => Verdict::Pins,
        };
        ruling.points[scorer] = points;
        after.points[scorer] += points;
        after.outcome = carom::has_won(after, scorer).then_some(Outcome::Won(scorer));
        after.shooter = shooter.other();
        after.memory.may_spot = ruling.foul.is_some();
        if ruling.foul.is_some() {
            ruling.spotted = shot.off().without(other);
            put_back(after, table, ruling.spotted);
            give_opposite_half(after, table);
        }
    }

    fn targets(&self, position: &Position) -> BallSet {
        BallSet::of(opponents_ball(position))
    }

    fn status(&self, position: &Position, seat: Seat) -> String {
        carom::status(position, seat)
    }

    fn task(&self, position: &Position) -> String {
        format!("play {} at {}", the(position.cue_ball()), the(opponents_ball(position)))
    }

    fn choose(&self, position: &mut Position, table: &Table, _: Choice) {
        let (own, other, end) = (position.cue_ball(), opponents_ball(position), end_spot(table));
        position.layout.remove(own);
        spots::put(table, &mut position.layout, other, &[end, -end]);
        position.memory.may_spot = false;
        give_opposite_half(position, table);
    }

    fn offers(&self, position: &Position, _: &Table) -> &'static [Choice] {
        if position.memory.may_spot { &[Choice::SpotOpponent] } else { &[] }
    }

    fn cue_ball(&self, position: &Position) -> Ball {
        carom::ball_of(position, position.shooter)
    }
}

fn opponents_ball(position: &Position) -> Ball {
    carom::ball_of(position, position.shooter.other())
}

fn end_spot(table: &Table) -> Spot {
    Spot::new(table.length() / 2.0 - END_SPOT, 0.0)
}

/// Each pin that fell, and the ball that felled it or set off the pin that did.
fn pins<'a>(case: &'a Case) -> impl Iterator<Item = (Pin, Ball)> + 'a {
    case.shot.events.iter().filter_map(|event| match event.kind {
        EventKind::Pin { pin, ball, .. } => Some((pin, ball)),
        _ => None,
    })
}

fn pin_points(case: &Case) -> u32 {
    let whites = pins(case).filter(|&(pin, _)| pin != Pin::Red).count() as u32;
    match pins(case).any(|(pin, _)| pin == Pin::Red) {
        true if whites == 0 => 10,
        true => 4 + 2 * whites,
        false => 2 * whites,
    }
}

/// Article 18, with the offender's opponent now to shoot.
fn put_back(position: &mut Position, table: &Table, off: BallSet) {
    let (incoming, offender) = (position.cue_ball(), opponents_ball(position));
    let (layout, foot, end) = (&mut position.layout, spots::foot_spot(table), end_spot(table));
    if off.contains(Ball::RED) {
        spots::put(table, layout, Ball::RED, &[foot, -foot]);
    }
    if off.contains(offender) {
        let opposite = if layout.get(incoming).is_some_and(|at| at.x > 0.0) { -end } else { end };
        layout.remove(incoming);
        spots::put(table, layout, offender, &[opposite, -opposite]);
    }
}

/// Article 20: the half opposite the other ball, or the head half if that ball is on the centre line.
fn give_opposite_half(position: &mut Position, table: &Table) {
    let in_head_half = position.layout.get(opponents_ball(position)).is_some_and(|at| at.x <= -table.ball_radius());
    position.give_in_hand(table, if in_head_half { Hand::FootHalf } else { Hand::HeadHalf });
}
