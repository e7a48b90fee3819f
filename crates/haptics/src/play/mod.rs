//! Play mode: aim, bridge, lock, stroke.

mod desk;
mod groove;
mod hands;
mod proxy;
pub mod scheme;
mod speed;

use std::time::Duration;

use desk::Desk;
use ferrule_physics::cue::{Pose, Touched};
use ferrule_physics::{Ball, Stroke};
use groove::Groove;
use hands::Hands;
use proxy::Proxy;

use crate::history::History;
use crate::moment::{Moment, Outcome};
use crate::transient::Transient;
use crate::watch::Button;
use crate::{Action, Input, Notice, Phase, Refusal, Request};

/// The line is locked as it was this long before the button went down, since pressing it jerks the hand.
const BEFORE_THE_JERK: Duration = Duration::from_millis(50);

/// An unarmed tip that meets the ball faster than this was meant as a stroke, m/s.
const MEANT_AS_A_STROKE: f64 = 0.25;

/// The shot that the cue points at.
#[derive(Clone, Copy, Debug)]
struct Line {
    /// With the elevation that the player chose, which may not clear the table.
    address: Stroke,
    /// From the tip to contact, m.
    gap: f64,
    refusal: Option<Refusal>,
}

#[derive(Debug, Default)]
pub(crate) struct Play {
    desk: Desk,
    hands: Hands,
    proxy: Proxy,
    /// From the lock to the end of the follow-through.
    groove: Option<Groove>,
    lines: History<Line, 64>,
    /// The turn and the speed of the last stroke.
    struck: Option<(u64, f64)>,
    strike_request: Option<f64>,
    cancel_request: bool,
    was_bridged: bool,
}

impl Play {
    pub fn request(&mut self, request: Request) {
        match request {
            Request::Strike(speed) => self.strike_request = Some(speed),
            Request::Cancel => (self.strike_request, self.cancel_request) = (None, true),
            Request::CursorTo(_) | Request::Lift(_) => {}
            _ if self.is_armed() => {}
            _ => {
                self.desk.request(request);
                self.hands.request(request);
                self.lines.clear();
            }
        }
    }

    /// Says whether a stroke had been asked for.
    pub fn drop_strike_request(&mut self) -> bool {
        self.strike_request.take().is_some()
    }

    /// Disarms, and takes a new home at the next tick. Says whether the tip was armed.
    pub fn interrupt(&mut self) -> bool {
        let was_armed = self.is_armed();
        self.desk.leave_home();
        (self.hands, self.proxy, self.groove) = (Hands::default(), Proxy::default(), None);
        self.cancel_request = false;
        self.lines.clear();
        was_armed
    }

    /// Shows the shot that was lined up, while the device is doing something else.
    pub fn rest(&mut self, moment: &Moment, outcome: &mut Outcome) {
        if let Some(ball) = self.ball_to_strike(moment).filter(|_| !moment.is(Input::Hands)) {
            let (address, pose) = self.desk.at_rest(moment, ball);
            self.show(address, Some(pose), outcome);
            outcome.state.on_ball = true;
        }
    }

    pub fn tick(&mut self, moment: &Moment, button: &mut Button, outcome: &mut Outcome) {
        if std::mem::take(&mut self.cancel_request) && self.is_armed() {
            button.spend();
            self.unlock(outcome);
        }
        if self.groove.is_some() {
            self.stroke(moment, button, outcome);
        }
        if self.groove.is_none() {
            let line = self.aim(moment, button, outcome);
            self.try_to_lock(line, moment, button, outcome);
        }
    }

    pub fn is_following_through(&self) -> bool {
        self.groove.is_some() && !self.is_armed()
    }

    fn is_armed(&self) -> bool {
        self.groove.as_ref().is_some_and(Groove::is_armed)
    }

    fn has_struck(&self, moment: &Moment) -> bool {
        self.struck.is_some_and(|(turn, _)| turn == moment.view.turn)
    }

    fn ball_to_strike(&self, moment: &Moment) -> Option<Ball> {
        let allowed = moment.view.strikable & moment.layout.balls();
        let chosen = self.desk.ball().filter(|ball| allowed.contains(*ball));
        chosen.or(allowed.iter().next()).filter(|_| !self.has_struck(moment))
    }

    fn show(&self, address: Stroke, pose: Option<Pose>, outcome: &mut Outcome) {
        outcome.state.address = Stroke { speed: self.struck.map_or(0.0, |(_, speed)| speed), ..address };
        outcome.state.pose = pose;
    }

    /// Moves the unarmed cue, which feels the table and cannot change it.
    fn aim(&mut self, moment: &Moment, button: &Button, outcome: &mut Outcome) -> Line {
        let no_shot = Line { address: outcome.state.address, gap: 0.0, refusal: Some(Refusal::NoShot) };
        let ball = self.ball_to_strike(moment);
        let (line, shown, is_bridged) = if moment.is(Input::Hands) {
            let target = self.hands.steer(moment);
            let pose = self.proxy.follow(target, moment, outcome);
            outcome.contact = self.proxy.stretch(target);
            let line = ball.map_or(no_shot, |ball| hands::line_of(&pose, ball, moment));
            (line, (line.address, Some(pose)), self.hands.is_pinned())
        } else if let Some(ball) = ball {
            let aim = self.desk.steer(moment, ball, button.was_tapped(), outcome);
            self.proxy.carry(aim.frame);
            let pose = self.proxy.follow(aim.target, moment, outcome);
            outcome.contact = aim.frame.inverse_transform_vector(&self.proxy.stretch(aim.target));
            (aim.line, (aim.lifted, Some(pose)), self.desk.is_bridged())
        } else {
            self.desk.leave_home();
            (no_shot, (no_shot.address, None), false)
        };
        self.show(shown.0, shown.1, outcome);
        (outcome.state.on_ball, outcome.state.gap) = (line.refusal.is_none(), line.gap);
        outcome.state.phase = match (ball, is_bridged) {
            (None, _) => Phase::Waiting,
            (Some(_), false) => Phase::Aiming,
            (Some(_), true) => Phase::Bridged,
        };

        if is_bridged && !self.was_bridged {
            outcome.notice(Notice::Bridged);
        }
        self.was_bridged = is_bridged;
        if let Some((touched, speed)) = self.proxy.take_knock() {
            outcome.notice(Notice::Touched { speed });
            if Some(touched) == ball.map(Touched::Ball) && speed > MEANT_AS_A_STROKE {
                outcome.notice(Notice::Refused(Refusal::Unarmed));
            }
        }
        line
    }

    fn try_to_lock(&mut self, line: Line, moment: &Moment, button: &mut Button, outcome: &mut Outcome) {
        self.lines.push(moment.now, line);
        let asked = self.strike_request.take();
        if asked.is_none() && !button.is_held() {
            return;
        }
        let recent = self.lines.newest_first().take_while(|(at, _)| moment.now.saturating_sub(*at) <= BEFORE_THE_JERK);
        let earlier = recent.last().map(|(_, earlier)| earlier).filter(|earlier| earlier.refusal.is_none());
        let line = match (line.refusal, earlier) {
            (None | Some(Refusal::OffTheBall), Some(earlier)) if asked.is_none() => Line { gap: line.gap, ..earlier },
            (None, _) => line,
            (Some(refusal), _) if asked.is_some() => return outcome.notice(Notice::Refused(refusal)),
            (Some(refusal), _) => return outcome.refuse_press(refusal, button, moment),
        };
        self.desk.take(line.address);
        self.groove = Some(Groove::new(&line, moment));
        self.strike_request = asked;
        (outcome.contact, outcome.is_anchored_anew) = (Default::default(), true);
        outcome.notice(Notice::Locked);
        self.stroke(moment, button, outcome);
    }

    /// Moves the cue along its locked line.
    fn stroke(&mut self, moment: &Moment, button: &mut Button, outcome: &mut Outcome) {
        let Some(groove) = &mut self.groove else { return };
        if let Some(speed) = self.strike_request.take() {
            groove.deliver(speed);
        }
        let Some(progress) = groove.advance(moment, button.is_held(), outcome) else {
            return self.unlock(outcome);
        };
        let address = groove.address();
        if let Some(speed) = progress.hit {
            let (turn, stroke) = (moment.view.turn, Stroke { speed, ..address });
            outcome.act(Action::Strike { turn, stroke });
            outcome.notice(Notice::Struck(stroke));
            outcome.hit = Some(Transient::hit(&stroke, moment.now));
            button.spend();
            self.struck = Some((turn, speed));
            self.desk.start_afresh();
            self.hands.unpin();
        }
        self.proxy.place(progress.pose);
        self.show(address, Some(progress.pose), outcome);
        outcome.state.on_ball = self.is_armed();
        outcome.state.phase = if self.is_armed() { Phase::Locked } else { Phase::FollowingThrough };
    }

    fn unlock(&mut self, outcome: &mut Outcome) {
        self.groove = None;
        self.lines.clear();
        (outcome.guide, outcome.is_anchored_anew) = (Default::default(), true);
    }
}
