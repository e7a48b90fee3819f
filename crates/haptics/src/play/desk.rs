//! Lining up a shot from a desk: with a stylus's small workspace, or by requests alone.
//!
//! The cue hangs in a frame that is tied to the ball and turns with the aim, so every shot on the table is in reach.

use std::f64::consts::PI;

use ferrule_physics::cue::{Pose, STEEPEST, TIP_RADIUS, least_elevation};
use ferrule_physics::{Ball, Stroke, Table, Vector, turn_between};
use nalgebra::{Isometry3, UnitQuaternion, Vector2, Vector3};

use super::Line;
use super::scheme::{self, AIM_LEVER, ELEVATION_LEVER, FASTEST_WALK, GAP, SLACK, USABLE};
use crate::moment::{Moment, Outcome};
use crate::smoothing::Smoothed;
use crate::{Input, Refusal, Request};

/// The cue turns by this share of the wrist's turn, until the bridge is pinned. A stylus's angles are coarse.
const WRIST_SHARE: f64 = 0.3;

/// Of the side walls, N/m: soft enough to lean on while walking round the ball.
const WALL_STIFFNESS: f64 = 90.0;

/// With which a pinned bridge draws the hand back to where it was pinned, N/m.
const PIVOT_STIFFNESS: f64 = 20.0;

/// A home this near the middle of the workspace is never cramped, however small that is, m.
const CENTRAL: f64 = 0.005;

/// Requests move the tip no further from the centre than this, in ball radii: past the miscue limit, and just short of
/// the cloth.
const WIDEST_TIP: f64 = 0.6;

/// A tip that is further than this from the centre would only graze the ball, in ball radii.
pub(super) const GRAZE: f64 = 0.95;

/// A tracked hand is the bridge while it is this near the ball, m.
const BRIDGE_REACH: std::ops::Range<f64> = 0.08..0.8;

/// Where a stylus was when the cue had a known address.
#[derive(Clone, Copy, Debug)]
struct Home {
    address: Stroke,
    position: Vector3<f64>,
    orientation: UnitQuaternion<f64>,
    /// Whether it was taken too near the workspace's side, or its top or bottom.
    is_cramped: [bool; 2],
}

#[derive(Debug, Default)]
pub(super) struct Desk {
    /// What the player has lined up.
    address: Stroke,
    /// The elevation that it had once lifted clear.
    lifted: f64,
    chosen_ball: Option<Ball>,
    home: Option<Home>,
    /// The address was set from outside, so the hand's present place must come to stand for it.
    is_readdressed: bool,
    is_pinned: bool,
    is_bridged: bool,
    bridge_hand: Smoothed,
}

pub(super) struct Aim {
    pub line: Line,
    /// The line's address with the butt lifted clear.
    pub lifted: Stroke,
    /// From the desk's axes about the ball to the table's.
    pub frame: Isometry3<f64>,
    /// Where the hand would have the cue.
    pub target: Pose,
}

impl Desk {
    pub fn request(&mut self, request: Request) {
        let mut address = self.address;
        match request {
            Request::Turn(angle) => address.aim += angle,
            Request::Aim(heading) => address.aim = heading,
            Request::MoveTip { side, height } => {
                (address.side, address.height) = (address.side + side, address.height + height);
            }
            Request::Raise(angle) if angle > 0.0 => address.elevation = address.elevation.max(self.lifted) + angle,
            Request::Raise(angle) => address.elevation += angle,
            Request::Centre => address = Stroke::new(0.0, address.aim),
            Request::Address(wanted) => (address, self.chosen_ball) = (wanted, Some(wanted.ball)),
            _ => return,
        }
        self.take(with_tip_on_ball(address));
    }

    /// Makes `address` the one that the hand's present place stands for.
    pub fn take(&mut self, address: Stroke) {
        (self.address, self.is_readdressed) = (tidy(address), true);
    }

    /// For the next shot: the same aim, with the tip centred and the bridge free.
    pub fn start_afresh(&mut self) {
        *self = Self { address: Stroke::new(0.0, self.address.aim), ..Self::default() };
    }

    /// Wherever the hand is at the next tick is its new home.
    pub fn leave_home(&mut self) {
        (self.home, self.address) = (None, with_tip_on_ball(self.address));
    }

    pub fn ball(&self) -> Option<Ball> {
        self.chosen_ball
    }

    pub fn is_bridged(&self) -> bool {
        self.is_bridged
    }

    /// The address and the cue with the hand at home.
    pub fn at_rest(&mut self, moment: &Moment, ball: Ball) -> (Stroke, Pose) {
        self.address.ball = ball;
        let aim = self.place(moment, 0.0);
        (aim.lifted, aim.target)
    }

    pub fn steer(&mut self, moment: &Moment, ball: Ball, was_tapped: bool, outcome: &mut Outcome) -> Aim {
        self.is_pinned ^= was_tapped && moment.is(Input::Stylus);
        let is_bridged = self.is_pinned || moment.controls.bridge;
        self.is_readdressed |= std::mem::replace(&mut self.is_bridged, is_bridged) != is_bridged;
        let heading = self.heading_over_bridge_hand(moment, ball);
        let forward = if moment.is(Input::Stylus) { self.follow_stylus(moment, outcome) } else { 0.0 };
        self.address = tidy(Stroke { ball, aim: heading.unwrap_or(self.address.aim), ..self.address });
        self.place(moment, forward)
    }

    fn heading_over_bridge_hand(&mut self, moment: &Moment, ball: Ball) -> Option<f64> {
        let hand = self.bridge_hand.follow(moment.sample.bridge.or(moment.controls.bridge_hand), moment.elapsed)?;
        let to_ball = moment.layout.get(ball)? - hand.xy();
        let heading =
            (!self.is_bridged && BRIDGE_REACH.contains(&to_ball.norm())).then(|| to_ball.y.atan2(to_ball.x))?;
        if let Some(home) = &mut self.home {
            (home.address.aim, home.orientation) = (heading, moment.sample.orientation);
        }
        Some(heading)
    }

    /// Sets the address and the guides from the stylus, and returns how far forward of home it is.
    fn follow_stylus(&mut self, moment: &Moment, outcome: &mut Outcome) -> f64 {
        let mut home = self.find_home(moment, outcome);
        let [left, right] = scheme::walls(moment.profile, home.position.x);
        let offset = moment.sample.position - home.position;
        let inside = offset.x.clamp(-left, right);
        home.address.aim += scheme::walk(offset.x - inside) * moment.elapsed;
        let mut guide = Vector3::x() * (offset.x - inside) * WALL_STIFFNESS / moment.profile.stiffness;

        self.address = home.address;
        if self.is_bridged {
            self.address.aim += inside / AIM_LEVER;
            self.address.elevation += past_slack(offset.y) / ELEVATION_LEVER;
            guide.x += inside * PIVOT_STIFFNESS / moment.profile.stiffness;
            // A cue that is lowered to level rests on the bridge.
            guide.y = self.address.elevation.min(0.0) * ELEVATION_LEVER;
        } else {
            let wrist = (moment.sample.orientation * home.orientation.inverse()).scaled_axis() * WRIST_SHARE;
            let reach = moment.view.table.ball_radius() + TIP_RADIUS;
            self.address.aim += wrist.y;
            self.address.elevation -= wrist.x;
            self.address.side += past_slack(inside) / reach;
            self.address.height += past_slack(offset.y) / reach;
        }
        (self.home, outcome.guide) = (Some(home), guide);
        (outcome.state.from_home, outcome.state.walls) = (offset, [-left, right]);
        -offset.z
    }

    fn find_home(&mut self, moment: &Moment, outcome: &mut Outcome) -> Home {
        let (hand, workspace) = (moment.sample.position, &moment.profile.workspace);
        let (centre, orientation) = (workspace.centre(), moment.sample.orientation);
        let room =
            (workspace.size().xy() * USABLE).add_scalar(-scheme::wall(moment.profile)) - Vector2::x() * FASTEST_WALK.0;
        let is_cramped = [0, 1].map(|axis| (hand - centre)[axis].abs() > room[axis].max(CENTRAL));
        let mut home = self.home.unwrap_or(Home { address: self.address, position: hand, orientation, is_cramped });
        if std::mem::take(&mut self.is_readdressed) {
            // Each pinning and freeing of the bridge moves home. Neither it nor the tip may drift out of reach that way.
            home = Home {
                address: with_tip_on_ball(self.address),
                position: hand.xy().push(home.position.z.min(hand.z + GAP)),
                orientation,
                is_cramped: is_cramped.map(|is| is && !self.is_bridged),
            };
            outcome.is_anchored_anew = true;
        }
        // The clutch: a home with no room to play in goes with the hand as that moves toward the room.
        let clutch = |from: f64, hand: f64, to: f64| hand.clamp(from.min(to), from.max(to));
        for (axis, is_cramped) in home.is_cramped.iter_mut().enumerate().filter(|(_, is_cramped)| **is_cramped) {
            home.position[axis] = clutch(home.position[axis], hand[axis], centre[axis]);
            *is_cramped = home.position[axis] != centre[axis];
        }
        home.position.z = clutch(home.position.z, hand.z, home.position.z.max(scheme::deepest_home(moment.profile)));
        home
    }

    fn place(&mut self, moment: &Moment, forward: f64) -> Aim {
        let (table, address) = (&moment.view.table, self.address);
        let reach = table.ball_radius() + TIP_RADIUS;
        let centre = moment.layout.position(address.ball, table.ball_radius()).unwrap_or_default();
        self.lifted = least_elevation(table, moment.layout, &above_the_cloth(address, table));
        let lifted = Stroke { elevation: self.lifted, ..address };

        let [along, right, up] = lifted.axes();
        let rotation = UnitQuaternion::from_basis_unchecked(&[right, up, -along]);
        let back = reach + GAP - forward;
        let tip: Vector = centre + (right * address.side + up * address.height) * reach - along * back;
        let offset = address.side.hypot(address.height);
        let gap = back - reach * (1.0 - offset * offset).max(0.0).sqrt();
        Aim {
            line: Line { address, gap, refusal: (offset > GRAZE).then_some(Refusal::OffTheBall) },
            lifted,
            frame: Isometry3::from_parts(centre.into(), rotation),
            target: Pose { tip, axis: along },
        }
    }
}

fn past_slack(distance: f64) -> f64 {
    distance - distance.clamp(-SLACK, SLACK)
}

/// With the tip no lower than a level cue's can be.
pub(super) fn above_the_cloth(address: Stroke, table: &Table) -> Stroke {
    let lowest = (TIP_RADIUS - table.ball_radius()) / (table.ball_radius() + TIP_RADIUS);
    Stroke { height: address.height.max(lowest), ..address }
}

fn with_tip_on_ball(address: Stroke) -> Stroke {
    let tip = Vector2::new(address.side, address.height).cap_magnitude(WIDEST_TIP);
    Stroke { side: tip.x, height: tip.y, ..address }
}

/// With the aim within half a turn of zero, and an elevation that a cue can have.
fn tidy(address: Stroke) -> Stroke {
    let aim = if address.aim.abs() <= PI { address.aim } else { turn_between(0.0, address.aim) };
    Stroke { aim, elevation: address.elevation.clamp(0.0, STEEPEST), ..address }
}
