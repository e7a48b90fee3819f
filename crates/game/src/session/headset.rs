//! A player in a headset: their hands as the cue or its bridge, what those hands feel, and where a shot is played from.

use std::time::Duration;

use ferrule_devices::hands::{self, HandsFeed};
use ferrule_haptics::scheme::FASTEST_STROKE;
use ferrule_haptics::{Buttons, Controls, Mode, Notice, Phase, Request, Sample, Tracking};
use ferrule_physics::{Spot, Stroke, Vector};
use nalgebra::{Isometry3, UnitQuaternion, Vector2};

use super::{Hold, Session};
use crate::director::Activity;
use crate::{Action, Fit};

/// A hand behind the back is often out of the cameras' sight for a moment. Only this long pauses the match.
const OUT_OF_SIGHT: Duration = Duration::from_secs(1);

/// A stick pushed fully trims the aim by this much, rad/s, and the tip by this many ball radii a second.
const TRIM: (f64, f64) = (2f64.to_radians(), 0.6);

/// A stick at rest may read as much as this.
const STICK_SLACK: f64 = 0.15;

/// Beside a stylus or a mouse, a controller is a bridge only at these heights above the cloth, m.
const BRIDGE_HEIGHTS: std::ops::Range<f64> = -0.1..0.25;

/// How far the head is ahead of the cue hand, standing and seated, m.
const LEAN: (f64, f64) = (0.3, 0.05);

/// What the player's body did in one frame, in the table's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grasp {
    /// On the runtime's clock.
    pub time: Duration,
    /// The headset is worn and tracked, and the game has its focus.
    pub is_attended: bool,
    /// The way that the player faces.
    pub heading: f64,
    /// While it is tracked. It points along its own −z.
    pub cue_hand: Option<Isometry3<f64>>,
    pub bridge_hand: Option<Vector>,
    /// The table has moved in the room since the last frame.
    pub has_moved: bool,
    pub cue_trigger: bool,
    pub cue_grip: bool,
    pub bridge_trigger: bool,
    /// The cue hand's: right and forward.
    pub stick: Vector2<f64>,
}

/// A controller's buzz. Strengths run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buzz {
    pub cue_hand: f64,
    pub bridge_hand: f64,
    pub length: Duration,
}

/// Where a menu or a key has asked to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    BehindTheBall,
    Recentre,
}

#[derive(Default)]
pub struct Wearer {
    pub fit: Fit,
    pub errand: Option<Errand>,
    pub buzzes: Vec<Buzz>,
    feed: Option<HandsFeed>,
    grasp: Grasp,
    /// When the cue hand was last seen, on the game's clock.
    seen: Duration,
    /// By a controller beside a stylus or a mouse.
    is_pinned: bool,
    /// The shot that the game or a hint last lined up, which hands cannot be made to take.
    suggested: Stroke,
    /// The turn in which the player last went behind the ball.
    went_behind: Option<u64>,
}

impl Session {
    /// A back end that takes this session's tracked hands from now on.
    pub fn attach_hands(&mut self) -> hands::Hands {
        let (device, feed) = hands::new();
        self.hold = Hold::Hands;
        let wearer = self.wearer.get_or_insert_default();
        (wearer.feed, wearer.seen) = (Some(feed), self.now);
        device
    }

    /// Call this once a frame, before [`Session::step`].
    pub fn grasp(&mut self, grasp: Grasp) {
        let Some(wearer) = &mut self.wearer else { return };
        let before = std::mem::replace(&mut wearer.grasp, grasp);
        if grasp.cue_hand.is_some() {
            wearer.seen = self.now;
        }
        if self.hold != Hold::Hands {
            wearer.is_pinned ^= grasp.bridge_trigger && !before.bridge_trigger && !self.in_menu;
            return;
        }
        let bridge = grasp.bridge_hand.filter(|_| !wearer.fit.one_handed);
        // Only a fresh squeeze pins, or a tight grip would whenever the other hand went out of sight.
        let squeezes = bridge.is_none() && grasp.cue_grip && !before.cue_grip;
        let pins = squeezes || grasp.bridge_trigger && !wearer.fit.one_handed;
        let hand = grasp.cue_hand.filter(|_| grasp.is_attended && !grasp.has_moved);
        let sample = hand.map_or(Sample { time: grasp.time, ..Sample::default() }, |hand| Sample {
            time: grasp.time,
            position: hand.translation.vector,
            orientation: hand.rotation * UnitQuaternion::from_axis_angle(&Vector::x_axis(), wearer.fit.grip_angle()),
            buttons: Buttons { first: grasp.cue_trigger, second: pins },
            bridge,
            tracking: Tracking::Live,
        });
        wearer.feed.iter_mut().for_each(|feed| feed.send(sample));
        if self.cue.phase == Phase::Bridged && grasp.stick.norm() > STICK_SLACK {
            // Squared, so that a light push is a very fine one.
            let by = grasp.stick * grasp.stick.norm() * grasp.time.saturating_sub(before.time).as_secs_f64();
            self.request(if by.x.abs() > by.y.abs() {
                Request::Turn(-by.x * TRIM.0)
            } else {
                Request::MoveTip { side: 0.0, height: by.y * TRIM.1 }
            });
        }
    }

    /// Why the match waits for the player in the headset, if it does.
    pub fn absence(&self) -> Option<&'static str> {
        let wearer = self.wearer.as_ref().filter(|_| self.hold != Hold::Simulated)?;
        if !wearer.grasp.is_attended {
            Some("Paused until the headset is on, tracked, and back in the game.")
        } else if self.hold == Hold::Hands && self.now.saturating_sub(wearer.seen) > OUT_OF_SIGHT {
            Some("Paused until your cue hand's controller is in sight. The settings can change hands.")
        } else if self.hold == Hold::Mouse && !self.is_focused() {
            Some("Paused until Ferrule's window has the mouse: click on it.")
        } else {
            None
        }
    }

    /// What the cue hand's A or X does just now. With `None`, it does as the other hand's.
    pub fn primary_action(&self) -> Option<(Action, &'static str)> {
        match (self.table.activity, self.mode) {
            _ if self.paused => Some((Action::Pause, "Go on")),
            _ if self.table.replay.is_some() => Some((Action::Replay, "Leave the replay")),
            (Activity::Rolling | Activity::Resting(_), _) => Some((Action::Strike, "Hurry")),
            (_, Mode::Camera | Mode::Positioning) => Some((Action::PlayMode, "Take the cue")),
            (Activity::Waiting, _) if !self.contest().movable().is_empty() => {
                Some((Action::PositioningMode, "Place a ball"))
            }
            _ => None,
        }
    }

    /// Where the player's head should be for the shot, and its heading. With the cue in their hands and off the
    /// ball, asking again in the same turn goes on to the next ball.
    pub fn go_behind_the_ball(&mut self) -> Option<(Spot, f64)> {
        let is_lined_up = self.hold != Hold::Hands || self.cue.on_ball && !self.coach.is_hinting();
        let (ball, turn) = (self.position().cue_ball(), self.table.turn);
        let wearer = self.wearer.as_mut()?;
        let is_again = wearer.went_behind.replace(turn) == Some(turn);
        let (suggested, fit) = (wearer.suggested, wearer.fit);
        let aim = if is_lined_up {
            self.cue.address.aim
        } else if is_again && !self.coach.is_hinting() {
            self.next_bearing(suggested.aim).unwrap_or(suggested.aim)
        } else {
            suggested.aim
        };
        self.wearer.as_mut()?.suggested.aim = aim;
        let behind = fit.grip_to_tip() - if fit.seated { LEAN.1 } else { LEAN.0 };
        Some((self.position().layout().get(ball)? - Spot::new(aim.cos(), aim.sin()) * behind, aim))
    }

    /// The heading of "forward" for a cursor.
    pub(super) fn view_heading(&self) -> f64 {
        self.wearer.as_ref().map_or(self.camera.orbit().heading, |wearer| wearer.grasp.heading)
    }

    pub(super) fn fit_controls(&self, controls: Controls) -> Controls {
        let Some(wearer) = self.wearer.as_ref().filter(|_| self.hold != Hold::Simulated) else { return controls };
        let is_a_bridge = |hand: &Vector| self.hold != Hold::Hands && BRIDGE_HEIGHTS.contains(&hand.z);
        Controls {
            bridge: controls.bridge || wearer.is_pinned && self.hold != Hold::Hands,
            bridge_hand: wearer.grasp.bridge_hand.filter(|hand| !wearer.fit.one_handed && is_a_bridge(hand)),
            grip_to_tip: wearer.fit.grip_to_tip(),
            ..controls
        }
    }

    /// The hinted stroke, for hands that have yet to find its line.
    pub(super) fn hint_to_find(&self) -> Option<Stroke> {
        let is_wanted = self.hold == Hold::Hands && self.coach.is_hinting() && self.is_aiming() && !self.cue.on_ball;
        self.wearer.as_ref().filter(|_| is_wanted).map(|wearer| wearer.suggested)
    }

    pub(super) fn note_for_the_wearer(&mut self, request: Request) {
        if let (Some(wearer), Request::Address(stroke)) = (&mut self.wearer, request) {
            wearer.suggested = stroke;
        }
    }

    pub(super) fn buzz(&mut self, notice: Notice) {
        let Some(wearer) = self.wearer.as_mut().filter(|_| self.hold != Hold::Simulated) else { return };
        // The softest must still be felt, and a hand tells soft from softer better than hard from harder.
        let felt = |speed: f64, least: f64| least + (1.0 - least) * (speed / FASTEST_STROKE).min(1.0).sqrt();
        let (cue_hand, bridge_hand, milliseconds) = match notice {
            Notice::Struck(stroke) => (felt(stroke.speed, 0.5), felt(stroke.speed, 0.5) / 2.0, 40),
            Notice::Touched { speed } => (felt(speed, 0.15), felt(speed, 0.15) / 2.0, 15),
            Notice::Locked | Notice::PickedUp(_) => (0.3, 0.0, 10),
            Notice::Bridged => (0.3, 0.3, 10),
            _ => return,
        };
        wearer.is_pinned &= !matches!(notice, Notice::Struck(_));
        wearer.buzzes.push(Buzz {
            cue_hand: if self.hold == Hold::Hands { cue_hand } else { 0.0 },
            bridge_hand: if wearer.fit.one_handed { 0.0 } else { bridge_hand },
            length: Duration::from_millis(milliseconds),
        });
    }

    /// Whether a second controller is at work as the bridge.
    pub(super) fn has_bridge_hand(&self) -> bool {
        self.wearer.as_ref().is_some_and(|wearer| !wearer.fit.one_handed && wearer.grasp.bridge_hand.is_some())
    }
}
