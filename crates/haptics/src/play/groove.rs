//! The locked line: the armed tip runs along it, and every reading is checked against the place of contact, so no
//! stroke is too fast to be caught.

use std::time::Duration;

use ferrule_physics::cue::{BACKSWING, Pose, TIP_RADIUS, least_elevation};
use ferrule_physics::{Stroke, Vector};
use nalgebra::Vector3;

use super::Line;
use super::desk::above_the_cloth;
use super::scheme::{self, FASTEST_STROKE, GAP, SLOWEST_STROKE};
use super::speed::Track;
use crate::moment::{Moment, Outcome};
use crate::{Input, Shooting};

/// From a desk, a lock leaves the tip no further than this from the ball, m, so that a push of 30 mm always strikes.
const LONGEST_GAP: f64 = 0.025;

/// The cue can be drawn back this far from a desk, m. With drag and release, that is full power.
const LONGEST_DRAW: f64 = BACKSWING - GAP;

/// A drag that is let go with less draw than this is no shot, m.
const SHORTEST_DRAW: f64 = 0.003;

/// The cue stays on its line for this long after the hit, and goes this far past contact at most, m.
const FOLLOW_THROUGH: (Duration, f64) = (Duration::from_millis(350), 0.15);

/// The groove lets go of the hand once the hit has rung out, since the hand is then on its way elsewhere.
const HOLDS_AFTER_THE_HIT: Duration = Duration::from_millis(60);

/// Of the groove's walls, as a share of a contact's. Held from both sides, a stylus rings sooner than against one wall.
const WALL_STIFFNESS: f64 = 0.7;

/// A forearm swings in an arc. The groove leaves it this much room, on the side of the player's body, m.
const FOREARM_ARC: f64 = 0.001;

/// A hand that has no room for a stroke is drawn back with this stiffness, N/m, and at most this force, N.
const DRAW_BACK: (f64, f64) = (50.0, 0.4);

#[derive(Debug)]
pub(super) struct Groove {
    address: Stroke,
    /// The cue at contact, and the ball's centre then.
    at_contact: Pose,
    centre: Vector,
    /// Where the hand was at the lock, and the way that it strokes, in the device's frame.
    origin: Vector3<f64>,
    forward: Vector3<f64>,
    /// How far forward of `origin` the hand is at contact.
    contact: f64,
    track: Track,
    stage: Stage,
    holds_hand: bool,
    /// Of the tip past contact: negative until the hit.
    travel: f64,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    InHand,
    /// The cue goes to the ball by itself, at this speed.
    Delivering(f64),
    /// Since this time.
    FollowingThrough(Duration),
}

pub(super) struct Progress {
    pub pose: Pose,
    /// The cue's speed, in the tick in which it strikes.
    pub hit: Option<f64>,
}

impl Groove {
    pub fn new(line: &Line, moment: &Moment) -> Self {
        let (table, radius) = (&moment.view.table, moment.view.table.ball_radius());
        let address = above_the_cloth(line.address, table);
        let address = Stroke { elevation: least_elevation(table, moment.layout, &address), ..address };
        let centre = moment.layout.position(address.ball, radius).unwrap_or_default();
        let at_contact = Pose::at_contact(&address, centre, radius);
        let (forward, contact) = match moment.profile.input {
            Input::Hands => (line.address.axes()[0], line.gap.max(GAP)),
            Input::Stylus | Input::Mouse => (-Vector3::z(), line.gap.clamp(GAP, LONGEST_GAP)),
        };
        let (origin, track) = (moment.sample.position, Track::new(moment.profile, moment.sample.time));
        Self {
            address,
            at_contact,
            centre,
            origin,
            forward,
            contact,
            track,
            stage: Stage::InHand,
            holds_hand: moment.is(Input::Stylus),
            travel: -contact,
        }
    }

    pub fn address(&self) -> Stroke {
        self.address
    }

    pub fn is_armed(&self) -> bool {
        !matches!(self.stage, Stage::FollowingThrough(_))
    }

    /// Takes the stroke out of the hand, and plays it at `speed`.
    pub fn deliver(&mut self, speed: f64) {
        if self.is_armed() {
            self.stage = Stage::Delivering(speed.clamp(SLOWEST_STROKE, FASTEST_STROKE));
        }
    }

    /// None once the cue has left the groove.
    pub fn advance(&mut self, moment: &Moment, is_held: bool, outcome: &mut Outcome) -> Option<Progress> {
        let offset = moment.sample.position - self.origin;
        let along = offset.dot(&self.forward);
        let is_over = |since| moment.now.saturating_sub(since) > HOLDS_AFTER_THE_HIT;
        if matches!(self.stage, Stage::FollowingThrough(since) if is_over(since)) {
            outcome.is_anchored_anew |= std::mem::take(&mut self.holds_hand);
        }
        if self.holds_hand {
            outcome.guide = self.guide(offset, moment);
        }
        if self.is_armed() && !moment.view.strikable.contains(self.address.ball) {
            return None;
        }
        let hit = match self.stage {
            Stage::InHand => {
                let hit = self.follow_hand(along, moment, outcome);
                match outcome.state.release_speed {
                    _ if is_held => {}
                    Some(speed) => self.deliver(speed),
                    None => return None,
                }
                hit
            }
            Stage::Delivering(speed) => {
                self.travel += speed * moment.elapsed;
                self.contact = along - self.travel;
                (self.travel >= 0.0).then_some(speed)
            }
            Stage::FollowingThrough(since) if moment.now.saturating_sub(since) > FOLLOW_THROUGH.0 => return None,
            Stage::FollowingThrough(_) => {
                self.travel = (along - self.contact).min(self.room_ahead(moment));
                None
            }
        };
        if hit.is_some() {
            (self.stage, self.travel) = (Stage::FollowingThrough(moment.now), 0.0);
        }
        outcome.state.gap = -self.travel;
        Some(Progress { pose: self.at_contact.advanced(self.travel.min(self.room_ahead(moment))), hit })
    }

    fn follow_hand(&mut self, along: f64, moment: &Moment, outcome: &mut Outcome) -> Option<f64> {
        let controls = moment.controls;
        let shooting = if moment.is(Input::Mouse) { controls.shooting } else { Shooting::Motion };
        if moment.is_news {
            self.track.push(moment.sample.time, along);
        }
        if moment.is(Input::Mouse) {
            // A mouse has no place of its own, so motion past either end of the cue's run is forgotten.
            let nearest = if shooting == Shooting::Motion { f64::NEG_INFINITY } else { along + GAP };
            self.contact = self.contact.clamp(nearest, along + GAP + LONGEST_DRAW);
        }
        self.travel = along - self.contact;
        let draw = -self.travel - GAP;
        outcome.state.release_speed = match shooting {
            Shooting::Motion => None,
            Shooting::Drag => (draw > SHORTEST_DRAW).then(|| scheme::speed_for_share(draw / LONGEST_DRAW)),
            Shooting::SetPower => Some(controls.set_speed),
        };
        let gain = scheme::gain(moment.profile.input) * controls.power;
        (self.travel >= 0.0).then(|| (self.track.speed_at(self.contact) * gain).clamp(SLOWEST_STROKE, FASTEST_STROKE))
    }

    /// The groove's walls, and the pull on a hand that is too near the far stop. Contact comes back with that hand.
    fn guide(&mut self, offset: Vector3<f64>, moment: &Moment) -> Vector3<f64> {
        let room = if moment.controls.left_handed { (0.0, FOREARM_ARC) } else { (-FOREARM_ARC, 0.0) };
        let mut guide = Vector3::new(offset.x - offset.x.clamp(room.0, room.1), offset.y, 0.0) * WALL_STIFFNESS;
        let furthest = self.origin.z - scheme::deepest_home(moment.profile) + GAP;
        if self.contact > furthest && matches!(self.stage, Stage::InHand) {
            self.contact = (GAP - offset.z).clamp(furthest, self.contact);
            guide.z = -((self.contact - furthest) * DRAW_BACK.0).min(DRAW_BACK.1) / moment.profile.stiffness;
        }
        guide
    }

    /// How far past contact the tip may be: behind the ball that it struck, and above the cloth.
    fn room_ahead(&self, moment: &Moment) -> f64 {
        let Pose { tip, axis } = self.at_contact;
        let ball = moment.layout.position(self.address.ball, moment.view.table.ball_radius());
        let behind_ball = ball.map_or(f64::INFINITY, |now| (now - self.centre).dot(&axis));
        let above_cloth = if axis.z < 0.0 { (tip.z - TIP_RADIUS) / -axis.z } else { f64::INFINITY };
        behind_ball.min(above_cloth).clamp(0.0, FOLLOW_THROUGH.1)
    }
}
