//! What eight-ball and nine-ball share: the standard fouls, the break, and the choices after it.

use ferrule_physics::{Ball, BallSet, Layout, Spot, Table};

use super::Case;
use crate::shot::{TIE, touches_cushion};
use crate::{Choice, Foul, Hand, Length, Position, Unit, spots};

pub(super) const RACKS: Length = Length { unit: Unit::Racks, default: 1, usual: &[1, 2, 3, 5, 7, 9] };

pub(super) fn set_up(position: &mut Position, table: &Table, rack: Layout) {
    (position.layout, position.opening) = (rack, true);
    position.give_in_hand(table, Hand::Kitchen);
}

/// The first foul that the shot made (WPA 3.1 to 3.3, 3.5, 3.11), if `targets` are what it could hit first.
pub(super) fn foul(case: &Case, targets: BallSet) -> Option<Foul> {
    let contact = match case.shot.first_contact(Ball::CUE, targets) {
        None => Some(Foul::NoContact),
        Some((_, ball)) if !targets.contains(ball) => Some(Foul::WrongBallFirst(ball)),
        Some((time, ball)) if stayed_in_kitchen(case, time, ball) => Some(Foul::InsideKitchen(ball)),
        Some((time, _)) => (!reached_rail(case, time)).then_some(Foul::NoRail),
    };
    lost_ball(case).or(contact)
}

/// The fouls that even a push out can make.
pub(super) fn lost_ball(case: &Case) -> Option<Foul> {
    let scratch = case.shot.potted().contains(Ball::CUE).then_some(Foul::Scratch);
    scratch.or_else(|| case.shot.off().iter().next().map(Foul::Off))
}

fn stayed_in_kitchen(case: &Case, contact: f64, ball: Ball) -> bool {
    !case.before.direct_targets(case.table).contains(ball)
        && case.shot.paths.farthest(Ball::CUE, Spot::x(), 0.0..contact) < spots::head_string(case.table)
}

/// WPA 2.7: a ball potted counts, and so does a jaw. A ball frozen to a cushion must leave it and come back.
fn reached_rail(Case { table, before, shot, .. }: &Case, contact: f64) -> bool {
    !shot.potted().is_empty()
        || shot.cushions().any(|(time, ball, cushion, jaw)| {
            let stuck = || touches_cushion(table, &before.layout, ball, cushion);
            time >= contact - TIE && (jaw || !stuck() || shot.left(table, ball, cushion, 0.0..time))
        })
}

/// A break must pot an object ball or send four to a rail. One that leaves the table has been to a rail.
pub(super) fn is_weak_break(Case { shot, .. }: &Case) -> bool {
    let railed = shot.cushions().map(|(_, ball, ..)| ball).collect::<BallSet>() | shot.off();
    shot.potted().without(Ball::CUE).is_empty() && railed.without(Ball::CUE).len() < 4
}

/// Gives the table to the other player, with the cue ball in hand.
pub(super) fn penalise(position: &mut Position, table: &Table, hand: Hand) {
    position.shooter = position.shooter.other();
    position.give_in_hand(table, hand);
}

/// WPA 1.6: from the kitchen, with every legal ball inside it, the one nearest the string may be spotted.
pub(super) fn nearest_to_spot(position: &Position, table: &Table) -> Option<Ball> {
    let (layout, targets) = (&position.layout, position.targets());

    let nearest = || layout.iter().filter(|&(ball, _)| targets.contains(ball)).max_by(|a, b| a.1.x.total_cmp(&b.1.x));
    position.direct_targets(table).is_empty().then(nearest)?.map(|(ball, _)| ball)
}

pub(super) fn choose(position: &mut Position, table: &Table, choice: Choice) {
    match choice {
        Choice::TakeKitchen => position.give_in_hand(table, Hand::Kitchen),
        Choice::Break => position.rack_again(table, position.shooter),
        Choice::HandBackBreak => position.rack_again(table, position.shooter.other()),
        Choice::HandBack => position.shooter = position.shooter.other(),
        Choice::SpotNearest => {
            if let Some(ball) = nearest_to_spot(position, table) {
                spots::spot(table, &mut position.layout, ball);
            }
        }
        _ => {}
    }
}
