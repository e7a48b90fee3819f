//! Positioning mode: a cursor that the nearest ball draws in, and that carries it.

mod room;

use ferrule_physics::{Ball, BallSet, Spot, Vector};
use nalgebra::{UnitQuaternion, Vector3};
use room::Room;

use crate::moment::{Moment, Outcome};
use crate::scheme::{CURSOR_SCALE, FASTEST_TRAVEL};
use crate::slide::Caught;
use crate::watch::Button;
use crate::{Action, Input, Notice, Refusal, Request};

/// Within this share of a stylus's workspace, to each side of its centre, the cursor goes with the hand. Beyond it
/// is a soft wall, and pushing on that sends the cursor travelling.
const BUBBLE: f64 = 0.3;

/// Of that wall, N/m.
const WALL_STIFFNESS: f64 = 60.0;

/// The strongest pull of a ball, N: twice a stylus's friction, and easy to overcome.
const PULL: f64 = 0.45;

/// A ball pulls from this far, m.
const PULL_RANGE: f64 = 0.4;

/// Between two balls, the pull changes over from one to the other within this distance, m.
const WATERSHED: f64 = 0.04;

/// A cursor within this many radii of a ball is on it.
const ON_THE_BALL: f64 = 2.0;

/// A ball that is let go lower than this above the cloth is set down and not dropped, m.
const SET_DOWN: f64 = 0.01;

#[derive(Debug, Default)]
pub(crate) struct Positioning {
    /// Where the hand would have the cursor, in the table's frame.
    target: Vector,
    /// A stylus at the last tick, and the lowest and highest corners of its bubble.
    hand: Option<(Vector3<f64>, [Vector3<f64>; 2])>,
    carried: Option<(Ball, Vector)>,
    caught: Caught,
    /// The balls that could be carried at the last tick.
    movable: BallSet,
    spot_request: Option<Spot>,
    lift_request: f64,
    cancel_request: bool,
}

impl Positioning {
    pub fn request(&mut self, request: Request) {
        match request {
            Request::CursorTo(spot) => self.spot_request = Some(spot),
            Request::Lift(height) => self.lift_request += height,
            Request::Cancel => self.cancel_request = self.carried.is_some(),
            _ => {}
        }
    }

    /// Leaves a carried ball where it was found, and says whether there was one.
    pub fn interrupt(&mut self) -> bool {
        (self.hand, self.cancel_request) = (None, false);
        self.carried.take().is_some()
    }

    pub fn tick(&mut self, moment: &Moment, button: &mut Button, outcome: &mut Outcome) {
        let is_given_up =
            self.cancel_request || self.carried.is_some_and(|(ball, _)| !moment.view.movable.contains(ball));
        if is_given_up {
            self.interrupt();
            button.spend();
            outcome.is_anchored_anew = true;
        }
        self.move_target(moment, outcome);
        let cursor = Room::for_cursor(moment).clamp(self.target);
        let nearest = nearest_two(cursor.xy(), moment);
        let nearest_ball = nearest[0].map(|(ball, _)| ball).or(moment.view.movable.iter().next());

        match (self.carried, nearest_ball) {
            (None, None) => outcome.refuse_press(Refusal::NothingToCarry, button, moment),
            (None, Some(ball)) if button.is_held() => self.pick_up(ball, cursor, moment, button, outcome),
            _ => {}
        }
        let stretch = match self.carried {
            Some((ball, centre)) => self.carry(ball, centre, moment, button, outcome),
            None => {
                let (shown, pull) = attraction(cursor, nearest, moment);
                outcome.guide -= to_device(pull, moment) / moment.profile.stiffness;
                (outcome.state.cursor, outcome.state.nearest) = (Some(shown), nearest_ball);
                self.target - cursor
            }
        };
        if moment.is(Input::Stylus) {
            // Nothing holds the hand down: only the ball stays on the cloth.
            outcome.contact = to_device(stretch.xy().push(stretch.z.min(0.0)), moment) / CURSOR_SCALE;
        }
    }

    fn move_target(&mut self, moment: &Moment, outcome: &mut Outcome) {
        let (hand, room) = (moment.sample.position, self.room(moment));
        let (spot, lift) = (self.spot_request.take(), std::mem::take(&mut self.lift_request));
        if moment.is(Input::Hands) && spot.is_none() {
            self.target = hand;
            return;
        }
        if std::mem::replace(&mut self.movable, moment.view.movable) != self.movable && self.carried.is_none() {
            let first = self.movable.iter().find_map(|ball| moment.layout.get(ball));
            (self.target, outcome.is_anchored_anew) = (room.clamp(first.unwrap_or(self.target.xy()).push(0.0)), true);
        }
        if self.hand.is_none() {
            self.target = room.clamp(self.target);
        }

        if moment.is(Input::Stylus) {
            self.follow_stylus(&room, moment, outcome);
        }
        if spot.is_some() || lift != 0.0 {
            let wanted = spot.unwrap_or(self.target.xy()).push(self.target.z + lift);
            (self.target, outcome.is_anchored_anew) = (room.clamp(wanted), true);
        }
    }

    fn follow_stylus(&mut self, room: &Room, moment: &Moment, outcome: &mut Outcome) {
        let (hand, workspace) = (moment.sample.position, &moment.profile.workspace);
        // A bubble that was not round the hand to begin with closes in behind it.
        let usual = [-BUBBLE, BUBBLE].map(|share| workspace.centre() + workspace.size() * share);
        let (last, [low, high]) = self.hand.unwrap_or((hand, [hand; 2]));
        let bubble = [low.sup(&hand).inf(&usual[0]), high.inf(&hand).sup(&usual[1])];
        self.hand = Some((hand, bubble));
        let mut excess = hand - hand.sup(&bubble[0]).inf(&bubble[1]);
        excess.y = 0.0;
        outcome.state.lean = excess;
        outcome.guide = excess * WALL_STIFFNESS / moment.profile.stiffness;

        self.target += to_table(hand - last, moment) * CURSOR_SCALE;
        // Travel stops at the edge of the room, rather than wind up a force there.
        let lean = (excess / FASTEST_TRAVEL.0).cap_magnitude(1.0);
        let travel = to_table(lean * lean.norm(), moment) * FASTEST_TRAVEL.1 * moment.elapsed;
        self.target += room.clamp(self.target + travel) - room.clamp(self.target);
    }

    fn room(&self, moment: &Moment) -> Room {
        self.carried.map_or_else(|| Room::for_cursor(moment), |(ball, _)| Room::for_ball(ball, moment))
    }

    /// A ball under the cursor is taken where it lies. One that is further off comes to the cursor.
    fn pick_up(&mut self, ball: Ball, cursor: Vector, moment: &Moment, button: &mut Button, outcome: &mut Outcome) {
        let radius = moment.view.table.ball_radius();
        let lying = moment.layout.get(ball).filter(|spot| (spot - cursor.xy()).norm() < ON_THE_BALL * radius);
        // A stylus's taps may be a call for the menu, which must not fetch a ball.
        if lying.is_none() && moment.is(Input::Stylus) && !button.is_insistent() {
            return;
        }
        match Room::for_ball(ball, moment).free_place_near(lying.unwrap_or(cursor.xy()).push(radius)) {
            Some(centre) => {
                (self.carried, self.target, outcome.is_anchored_anew) = (Some((ball, centre)), centre, true);
                outcome.notice(Notice::PickedUp(ball));
            }
            None => outcome.refuse_press(Refusal::NoRoom, button, moment),
        }
    }

    /// Moves the ball after the hand, sets it down if the button is up, and returns how far the hand is past it.
    fn carry(&mut self, ball: Ball, from: Vector, moment: &Moment, button: &Button, outcome: &mut Outcome) -> Vector {
        let room = Room::for_ball(ball, moment);
        let goal = room.clamp(self.target);
        let mut centre = room.step_toward(from, goal);
        let is_caught = centre != goal && room.is_free(goal);
        // Without motors there is nothing to feel by waiting.
        if self.caught.comes_free(is_caught, moment.elapsed) || is_caught && !moment.is(Input::Stylus) {
            (centre, outcome.is_anchored_anew) = (goal, true);
        }
        if button.is_held() {
            self.carried = Some((ball, centre));
            (outcome.state.cursor, outcome.state.carried) = (Some(centre), self.carried);
            return self.target - centre;
        }

        let radius = moment.view.table.ball_radius();
        let raised = centre.z > radius + SET_DOWN;
        match room.free_place_near(if raised { centre } else { centre.xy().push(radius) }) {
            Some(centre) => outcome.act(Action::SetDown { turn: moment.view.turn, ball, centre, raised }),
            None => outcome.notice(Notice::Refused(Refusal::NoRoom)),
        }
        (self.carried, self.target) = (None, centre.xy().push(radius));
        (outcome.state.cursor, outcome.is_anchored_anew) = (Some(self.target), true);
        Vector::zeros()
    }
}

/// The nearest two movable balls, each with the way to it.
fn nearest_two(cursor: Spot, moment: &Moment) -> [Option<(Ball, Spot)>; 2] {
    let mut nearest = [None; 2];
    for (ball, spot) in moment.layout.iter().filter(|(ball, _)| moment.view.movable.contains(*ball)) {
        let way = spot - cursor;
        let beats = |other: Option<(Ball, Spot)>| other.is_none_or(|(_, other)| way.norm() < other.norm());
        if beats(nearest[0]) {
            nearest = [Some((ball, way)), nearest[0]];
        } else if beats(nearest[1]) {
            nearest[1] = Some((ball, way));
        }
    }
    nearest
}

/// The cursor as it is drawn, and the pull on the hand in newtons. Both are continuous wherever the cursor goes.
fn attraction(cursor: Vector, nearest: [Option<(Ball, Spot)>; 2], moment: &Moment) -> (Vector, Vector) {
    let Some((_, way)) = nearest[0] else { return (cursor, Vector::zeros()) };
    let (distance, radius) = (way.norm(), moment.view.table.ball_radius());
    let clear_lead = nearest[1].map_or(1.0, |(_, next)| ((next.norm() - distance) / WATERSHED).min(1.0));
    let pull = (way / radius).cap_magnitude(1.0) * PULL * (1.0 - distance / PULL_RANGE).max(0.0);
    let drawn_in = way * (2.0 - distance / radius * 2.0 / ON_THE_BALL).clamp(0.0, 1.0);
    (cursor + drawn_in.push(0.0) * clear_lead, pull.push(0.0) * clear_lead)
}

/// From the desk's axes to the table's, with "away from the player" along the view.
fn desk_to_table(moment: &Moment) -> UnitQuaternion<f64> {
    let (sin, cos) = moment.controls.view_heading.sin_cos();
    UnitQuaternion::from_basis_unchecked(&[Vector::new(sin, -cos, 0.0), Vector::z(), Vector::new(-cos, -sin, 0.0)])
}

fn to_table(motion: Vector3<f64>, moment: &Moment) -> Vector {
    desk_to_table(moment) * motion
}

fn to_device(motion: Vector, moment: &Moment) -> Vector3<f64> {
    desk_to_table(moment).inverse_transform_vector(&motion)
}
