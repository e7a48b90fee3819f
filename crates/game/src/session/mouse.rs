//! What moving, pointing and clicking do in each mode. The arrow keys do the same in steps.

use std::time::Duration;

use ferrule_haptics::scheme::{FASTEST_STROKE, SLOWEST_STROKE, speed_for_share};
use ferrule_haptics::{Mode, Request};
use ferrule_physics::{Ball, Spot, Stroke};
use nalgebra::{Rotation2, Vector2};

use super::{Hold, Session, heading};
use crate::director::{Activity, Command, Edit};
use crate::{Action, View};

/// For each count of the mouse, at the default sensitivity.
const AIM: f64 = 0.03f64.to_radians();
const LOOK: f64 = 0.15f64.to_radians();
const ELEVATION: f64 = 0.1f64.to_radians();
const EYE_HEIGHT: f64 = 0.03f64.to_radians();
const TIP_RADII: f64 = 0.003;
const CURSOR_METRES: f64 = 0.0015;
const PAN_SHARE: f64 = 0.001;
const POWER_RATIO: f64 = 1.004;

/// An arrow key's press, in counts: 0.2° of aim.
const KEY_COUNTS: f64 = 0.2 / 0.03;
/// With the bridge held.
const FINE: f64 = 0.1;
/// The share of full power that pointing just beside the ball gives. A table's length away gives all of it.
const LEAST_POINTED: f64 = 0.1;

/// The free pointer of the overhead view and of positioning.
#[derive(Default)]
pub(super) struct Pointing {
    /// Where it last moved to on the cloth.
    pub spot: Option<Spot>,
    pub press: Option<Press>,
}

#[derive(Clone, Copy)]
pub(super) enum Press {
    /// A click, which shoots at the pointer. In practice it may have begun on a ball.
    Click(Option<Ball>),
    /// The pointer has been drawn back from that ball, which will go the other way.
    Draw(Ball),
}

impl Session {
    /// Whether the pointer should be hidden and kept in the window, so that only its motion counts.
    pub fn captures_pointer(&self) -> bool {
        matches!(self.hold, Hold::Mouse | Hold::Simulated)
            && self.focused
            && !self.in_menu
            && !self.halted
            && !self.has_free_pointer()
            && (self.hold == Hold::Mouse || self.mode == Mode::Camera)
    }

    fn has_free_pointer(&self) -> bool {
        match self.mode {
            _ if self.wearer.is_some() => false,
            Mode::Camera => false,
            Mode::Positioning => self.held.iter().all(|&action| action == Action::Lock),
            Mode::Play => self.camera.view == View::Overhead && self.held.is_empty(),
        }
    }

    /// The mouse moved by these counts, to the right and down.
    pub fn moved(&mut self, counts: Vector2<f64>, at: Duration) {
        if !self.captures_pointer() {
            return;
        }
        match &mut self.mouse {
            Some(mouse) if self.mode == Mode::Play && self.held.contains(&Action::Lock) => {
                mouse.moved(at, counts.x, counts.y)
            }
            _ => self.steer(counts * self.preferences.sensitivity.share()),
        }
    }

    /// An arrow key.
    pub(super) fn nudge(&mut self, direction: Vector2<f64>) {
        self.pointing.spot = None;
        self.steer(direction * KEY_COUNTS);
    }

    fn steer(&mut self, counts: Vector2<f64>) {
        let holds = |action| self.held.contains(&action);
        let by = if holds(Action::Bridge) { counts * FINE } else { counts };
        match self.mode {
            _ if holds(Action::Pan) => {
                self.camera.pan(Vector2::new(-by.x, by.y) * PAN_SHARE, self.table.contest.table())
            }
            Mode::Camera => self.camera.turn(-by.x * LOOK, by.y * LOOK),
            Mode::Positioning if holds(Action::Elevation) => self.request(Request::Lift(-by.y * CURSOR_METRES)),
            Mode::Positioning => {
                let from = self.pointing.spot.or(self.cue.cursor.map(|cursor| cursor.xy())).unwrap_or_default();
                let step = Rotation2::new(self.view_heading()) * Vector2::new(-by.y, -by.x) * CURSOR_METRES;
                self.pointing.spot = Some(from + step);
                self.request(Request::CursorTo(from + step));
            }
            Mode::Play if holds(Action::Tip) => {
                self.request(Request::MoveTip { side: by.x * TIP_RADII, height: -by.y * TIP_RADII });
            }
            Mode::Play if holds(Action::Elevation) => self.request(Request::Raise(-by.y * ELEVATION)),
            Mode::Play if holds(Action::Power) => {
                self.set_speed =
                    (self.intended_speed() * POWER_RATIO.powf(by.x - by.y)).clamp(SLOWEST_STROKE, FASTEST_STROKE);
                self.pointing.spot = None;
            }
            Mode::Play if self.table.activity == Activity::Waiting => {
                self.request(Request::Turn(-by.x * AIM));
                self.camera.turn(0.0, by.y * EYE_HEIGHT);
            }
            Mode::Play => self.camera.turn(-by.x * AIM, 0.0),
        }
    }

    /// The pointer moved to this spot of the cloth.
    pub fn pointed(&mut self, spot: Spot) {
        if self.hold != Hold::Mouse || self.in_menu || !self.focused || !self.has_free_pointer() {
            return;
        }
        self.pointing.spot = Some(spot);
        if self.mode == Mode::Positioning {
            return self.request(Request::CursorTo(spot));
        }
        if let Some(Press::Click(Some(ball))) = self.pointing.press
            && self.ball_under(spot) != Some(ball)
        {
            self.pointing.press = Some(Press::Draw(ball));
        }
        match (self.pointing.press, self.pointed_from()) {
            (Some(Press::Draw(ball)), Some(from)) => {
                self.request(Request::Address(Stroke {
                    ball,
                    aim: heading(spot, from),
                    elevation: 0.0,
                    ..self.cue.address
                }));
            }
            (_, Some(from)) => self.request(Request::Aim(heading(from, spot))),
            _ => {}
        }
    }

    /// A mouse button for `action` went down or up. Says whether that was a click on the table, and is dealt with.
    pub(super) fn click(&mut self, action: Action, down: bool) -> bool {
        let can_point = self.mode == Mode::Play && self.has_free_pointer() && self.is_aiming();
        match (action, down, self.pointing.press) {
            (Action::Lock, true, _) if self.table.activity == Activity::Rolling && self.position().is_free() => {
                if self.table.replay.is_none() {
                    self.command(Command::Practice(Edit::Stop));
                }
            }
            (Action::Lock, true, _) if can_point && self.hold == Hold::Mouse && self.pointing.spot.is_some() => {
                let ball = self.pointing.spot.and_then(|spot| self.ball_under(spot));
                self.pointing.press =
                    Some(Press::Click(ball.filter(|&ball| self.position().strikable().contains(ball))));
            }
            (Action::Lock, false, Some(_)) => {
                if let Some(speed) = self.pointed_speed() {
                    self.request(Request::Strike(speed));
                }
                self.pointing.press = None;
            }
            (Action::Bridge, true, Some(_)) => self.pointing.press = None,
            _ => return false,
        }
        true
    }

    /// None with the pointer on the ball itself, which is how such a shot is cancelled.
    pub(super) fn pointed_speed(&self) -> Option<f64> {
        let spot = self.pointing.spot.filter(|_| self.mode == Mode::Play && self.camera.view == View::Overhead)?;
        let beyond = (spot - self.pointed_from()?).norm() - self.table().ball_radius();
        let share = LEAST_POINTED + (1.0 - LEAST_POINTED) * beyond / self.table().length();
        (beyond > 0.0).then(|| speed_for_share(share))
    }

    fn pointed_from(&self) -> Option<Spot> {
        match self.pointing.press {
            Some(Press::Draw(ball)) => self.position().layout().get(ball),
            _ => self.addressed_spot(),
        }
    }

    fn ball_under(&self, spot: Spot) -> Option<Ball> {
        let radius = self.table().ball_radius();
        self.position().layout().iter().find(|(_, centre)| (centre - spot).norm() <= radius).map(|(ball, _)| ball)
    }
}
