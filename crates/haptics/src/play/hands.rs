//! Lining up a shot with tracked hands, at true scale.
//!
//! The back hand carries the cue, which points at the bridge: a pinned point, the front hand, or else straight along
//! the back hand's controller.

use std::time::Duration;

use ferrule_physics::cue::{Pose, STEEPEST, TIP_RADIUS};
use ferrule_physics::{Ball, Stroke, Vector};

use super::Line;
use super::desk::GRAZE;
use crate::moment::Moment;
use crate::smoothing::Smoothed;
use crate::{Refusal, Request};

/// Hands that are closer together than this give no direction, m.
const SHORTEST_SPAN: f64 = 0.15;

/// One hand drops its bridge this far behind the tip, m.
const BRIDGE_LENGTH: f64 = 0.25;

/// What is left of a change of bridge fades over this much of the hands' own motion, m, in which it goes unseen.
const FADE_DISTANCE: f64 = 0.15;

/// A request moves the tip by this much for a ball's radius, m.
const BALL_RADIUS: f64 = 0.035;

/// A tip that rests on a ball may be this far into it, m.
const RESTING: f64 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bridge {
    Pinned,
    FrontHand,
    None,
}

#[derive(Debug, Default)]
pub(super) struct Hands {
    back: Smoothed,
    front: Smoothed,
    /// A point along the back hand's controller.
    pointing: Smoothed,
    pin: Option<Vector>,
    /// The bridge hand's trigger pins and frees in turn.
    wants_pin: bool,
    /// Added to the cue's direction, so that a change of bridge does not move the cue.
    correction: Vector,
    /// The player's own nudges: a turn about the tip, and a shift of the whole cue.
    trim: (f64, Vector),
    last: Option<Last>,
}

#[derive(Clone, Copy, Debug)]
struct Last {
    time: Duration,
    bridge: Bridge,
    hands: [Vector; 2],
    axis: Vector,
    trigger: bool,
}

impl Hands {
    pub fn request(&mut self, request: Request) {
        let Some(last) = self.last else { return };
        let [_, right, up] = address_along(last.axis).axes();
        match request {
            Request::Turn(angle) => self.trim.0 += angle,
            Request::MoveTip { side, height } => {
                self.trim.1 = (self.trim.1 + (right * side + up * height) * BALL_RADIUS).cap_magnitude(BRIDGE_LENGTH);
            }
            Request::Centre => self.trim = Default::default(),
            _ => {}
        }
    }

    pub fn is_pinned(&self) -> bool {
        self.pin.is_some()
    }

    pub fn unpin(&mut self) {
        self.wants_pin = false;
    }

    /// Where the hands would have the cue.
    pub fn steer(&mut self, moment: &Moment) -> Pose {
        let (sample, length) = (moment.sample, moment.controls.grip_to_tip);
        let elapsed = self.last.map_or(0.0, |last| sample.time.saturating_sub(last.time).as_secs_f64());
        let back = self.back.follow(Some(sample.position), elapsed).unwrap_or(sample.position);
        let front = self.front.follow(sample.bridge, elapsed);
        let pointing = sample.orientation * -Vector::z() * length;
        let pointing = self.pointing.follow(Some(pointing), elapsed).unwrap_or(pointing);

        self.wants_pin ^= sample.buttons.second && self.last.is_some_and(|last| !last.trigger);
        self.pin = self.last.filter(|_| self.wants_pin || moment.controls.bridge).map(|last| {
            let span = front.map_or(0.0, |front| (front - back).norm());
            let span = if last.bridge == Bridge::FrontHand { span } else { length - BRIDGE_LENGTH };
            self.pin.unwrap_or(back + last.axis * span)
        });
        let toward = |point: Option<Vector>| (point? - back).try_normalize(SHORTEST_SPAN);
        let (bridge, toward) = match (toward(self.pin), toward(front)) {
            (Some(toward), _) => (Bridge::Pinned, toward),
            (None, Some(toward)) => (Bridge::FrontHand, toward),
            (None, None) => (Bridge::None, pointing.try_normalize(0.0).unwrap_or(Vector::x())),
        };

        let hands = [back, front.unwrap_or(back + pointing)];
        match self.last {
            Some(last) if last.bridge != bridge => self.correction = last.axis - toward,
            Some(last) if bridge != Bridge::Pinned => {
                let moved = (hands[0] - last.hands[0]).norm() + (hands[1] - last.hands[1]).norm();
                let left = (-moved / FADE_DISTANCE).exp();
                (self.correction, self.trim) = (self.correction * left, (self.trim.0 * left, self.trim.1 * left));
            }
            _ => {}
        }
        let axis = (toward + self.correction).try_normalize(0.0).unwrap_or(toward);
        self.last = Some(Last { time: sample.time, bridge, hands, axis, trigger: sample.buttons.second });
        let turn = nalgebra::UnitQuaternion::from_axis_angle(&Vector::z_axis(), self.trim.0);
        Pose { tip: back + axis * length + self.trim.1, axis: turn * axis }
    }
}

/// The shot on the first ball that `pose` points at. With none in line, it is the miss of `usual`.
pub(super) fn line_of(pose: &Pose, usual: Ball, moment: &Moment) -> Line {
    let radius = moment.view.table.ball_radius();
    let (address, reach) = (address_along(pose.axis), radius + TIP_RADIUS);
    let [along, right, up] = address.axes();
    let line_to = |ball| {
        let from_centre = (pose.tip - moment.layout.position(ball, radius).unwrap_or_default()) / reach;
        let (side, height) = (from_centre.dot(&right), from_centre.dot(&up));
        let gap = (-from_centre.dot(&along) - (1.0 - side * side - height * height).max(0.0).sqrt()) * reach;
        let refusal = if side * side + height * height > GRAZE * GRAZE || gap < -RESTING {
            Some(Refusal::OffTheBall)
        } else {
            (!moment.view.strikable.contains(ball)).then_some(Refusal::WrongBall(ball))
        };
        let elevation = address.elevation.clamp(0.0, STEEPEST);
        Line { address: Stroke { ball, side, height, elevation, ..address }, gap, refusal }
    };
    let in_line = moment.layout.balls().iter().map(line_to).filter(|line| line.refusal != Some(Refusal::OffTheBall));
    in_line.min_by(|a, b| a.gap.total_cmp(&b.gap)).unwrap_or_else(|| line_to(usual))
}

fn address_along(axis: Vector) -> Stroke {
    Stroke { elevation: (-axis.z).atan2(axis.xy().norm()), ..Stroke::new(0.0, axis.y.atan2(axis.x)) }
}
