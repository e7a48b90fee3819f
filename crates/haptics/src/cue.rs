//! One tick, from a reading to a safe force.

use std::time::Duration;

use nalgebra::{Vector2, Vector3};

use crate::coupling::Coupling;
use crate::moment::{Moment, Outcome};
use crate::play::Play;
use crate::positioning::Positioning;
use crate::transient::Transient;
use crate::watch::{Button, Change, Reading, Watch};
use crate::{
    Controls, CueState, Event, FORCE_CEILING, Impact, Input, Limiter, Mode, Notice, Profile, Refusal, Request,
    SafeForce, Sample, TableView, Workspace,
};

/// A view of the table that is this old means that the physics loop has stopped, and gives no force.
const VIEW_IS_STALE: Duration = Duration::from_millis(250);

/// A tick that comes later than this is treated as this long, s, so that a stall does not fling the aim or the cursor.
const LONGEST_TICK: f64 = 0.004;

/// A menu's pointer crosses the screen in this share of a stylus's workspace.
const POINTER_SPAN: f64 = 0.7;

/// The peak force sinks with this time constant, s: slowly enough for a few frames to show it.
const PEAK_HOLD: f64 = 0.15;

/// The cue, in all three modes and on every input.
#[derive(Debug)]
pub struct Cue {
    profile: Profile,
    /// The workspace as the device gave it. The profile's is the part of that in use.
    bounds: Workspace,
    limiter: Limiter,
    contact: Coupling,
    guide: Coupling,
    hit: Option<Transient>,
    echo: Option<Transient>,
    watch: Watch,
    button: Button,
    play: Play,
    positioning: Positioning,
    last_tick: Option<Duration>,
    /// The mode and the turn of the last tick, unless that tick was idle.
    engaged: Option<(Mode, u64)>,
    outcome: Outcome,
}

impl Cue {
    pub fn new(profile: &Profile) -> Self {
        Self {
            profile: profile.clone(),
            bounds: profile.workspace,
            limiter: Limiter::new(profile),
            contact: Coupling::new(profile),
            guide: Coupling::new(profile),
            hit: None,
            echo: None,
            watch: Watch::default(),
            button: Button::default(),
            play: Play::default(),
            positioning: Positioning::default(),
            last_tick: None,
            engaged: None,
            outcome: Outcome::default(),
        }
    }

    /// Changes to another device, keeping the shot that was lined up.
    pub fn refit(&mut self, profile: &Profile) {
        let mut old = std::mem::replace(self, Self::new(profile));
        old.play.interrupt();
        self.play = old.play;
        self.limiter.keep_heat_of(&old.limiter);
    }

    /// Takes effect in the next tick.
    pub fn request(&mut self, request: Request) {
        if request.is_finite() {
            self.play.request(request);
            self.positioning.request(request);
        }
    }

    /// Lets the hand feel a collision on the table from `now`.
    pub fn feel(&mut self, impact: Impact, now: Duration) {
        self.echo = Some(Transient::echo(impact.speed, now));
    }

    /// After the last tick.
    pub fn state(&self) -> &CueState {
        &self.outcome.state
    }

    /// Of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.outcome.events
    }

    /// Does not allocate, lock, log or panic.
    pub fn tick(&mut self, now: Duration, sample: &Sample, controls: &Controls, view: &TableView) -> SafeForce {
        let controls = &controls.made_safe();
        let since_last = self.last_tick.replace(now).map(|last| now.saturating_sub(last).as_secs_f64());
        let reading = self.watch.read(self.profile.input, now, sample, sample.buttons.first || controls.lock);
        if reading == Reading::New && self.profile.input == Input::Stylus {
            self.profile.workspace.keep_about(sample.position, &self.bounds);
        }
        let before = self.outcome.state;
        self.outcome = Outcome::default();
        self.outcome.state = CueState { mode: controls.mode, turn: view.turn, ..before.at_rest() };
        self.read_buttons(now, sample, controls, since_last.is_none());

        // The turn that a stroke ends lasts through its follow-through, so that the hit is felt to the end.
        let turn = self.engaged.filter(|_| self.play.is_following_through()).map_or(view.turn, |(_, turn)| turn);
        let engaged = (reading != Reading::Broken && controls.active).then_some((controls.mode, turn));
        if engaged != self.engaged || engaged.is_none() {
            self.change_to(engaged, reading);
        }
        let layout = &view.layout(now);
        let (elapsed, is_news) = (since_last.unwrap_or(0.0).min(LONGEST_TICK), reading == Reading::New);
        let moment = Moment { now, elapsed, sample, is_news, profile: &self.profile, controls, view, layout };
        match engaged {
            Some((Mode::Play, _)) => self.play.tick(&moment, &mut self.button, &mut self.outcome),
            Some((Mode::Positioning, _)) => self.positioning.tick(&moment, &mut self.button, &mut self.outcome),
            Some((Mode::Camera, _)) | None => self.play.rest(&moment, &mut self.outcome),
        }
        if engaged.is_some() && self.play.drop_strike_request() {
            self.outcome.notice(Notice::Refused(Refusal::NotPlaying));
        }

        if engaged.is_none() || now.saturating_sub(view.taken) > VIEW_IS_STALE {
            return self.limiter.release(now);
        }
        let wanted = self.render(now, since_last.unwrap_or(0.0), controls);
        let force = self.limiter.limit(wanted, now, sample);
        self.outcome.state.force =
            if self.has_motors() { force.newtons() } else { wanted.cap_magnitude(FORCE_CEILING) };
        self.outcome.state.peak_force =
            self.outcome.state.force.norm().max(before.peak_force * (-elapsed / PEAK_HOLD).exp());
        force
    }

    fn has_motors(&self) -> bool {
        self.profile.peak_force > 0.0
    }

    fn read_buttons(&mut self, now: Duration, sample: &Sample, controls: &Controls, is_first_tick: bool) {
        if !sample.is_usable() {
            self.button.change = None;
            return;
        }
        let last = std::mem::replace(&mut self.outcome.state.sample, *sample);
        self.button.update(now, sample.buttons.first || controls.lock, sample.position);
        // A click that worked a menu must not go on to lock the cue when the menu closes.
        if self.button.change == Some(Change::Pressed) && !controls.active && !is_first_tick {
            self.button.spend();
        }
        if self.profile.input != Input::Stylus {
            return;
        }
        let workspace = &self.profile.workspace;
        let across = (sample.position - workspace.centre()).component_div(&workspace.size()) / POINTER_SPAN;
        self.outcome.state.pointer = Some(Vector2::new(across.x, -across.y).map(|x| (0.5 + x).clamp(0.0, 1.0)));
        if let Some(change) = self.button.change {
            self.outcome.notice(Notice::Button { down: change == Change::Pressed });
        }
        if self.button.change == Some(Change::Released { taps: 2 }) || sample.buttons.second && !last.buttons.second {
            self.outcome.notice(Notice::Menu);
        }
    }

    /// Gives up whatever the hand was doing. A press that was at work must end before another can begin.
    fn change_to(&mut self, engaged: Option<(Mode, u64)>, reading: Reading) {
        let is_same_mode = engaged.map(|(mode, _)| mode) == self.engaged.map(|(mode, _)| mode);
        let (was_armed, was_carrying) = (self.play.interrupt(), self.positioning.interrupt());
        if was_armed || was_carrying || self.engaged.is_some() && !is_same_mode {
            self.button.spend();
        }
        if was_armed && reading == Reading::Broken {
            self.outcome.notice(Notice::Refused(Refusal::Interrupted));
        }
        if engaged.is_none() {
            self.play.drop_strike_request();
        }
        if engaged.is_some_and(|(mode, _)| mode != Mode::Positioning) {
            self.positioning = Positioning::default();
        }
        self.limiter.fade();
        self.contact.restart(Vector3::zeros());
        self.guide.restart(Vector3::zeros());
        (self.engaged, self.hit) = (engaged, None);
    }

    fn render(&mut self, now: Duration, elapsed: f64, controls: &Controls) -> Vector3<f64> {
        let Outcome { contact, guide, hit, is_anchored_anew, .. } = self.outcome;
        if controls.mode == Mode::Camera {
            return Vector3::zeros();
        }
        if is_anchored_anew {
            self.contact.restart(contact);
            self.guide.restart(guide);
        }
        self.hit = hit.or(self.hit);
        let most = if self.has_motors() { self.limiter.allowed() } else { FORCE_CEILING };
        let steady = self.contact.push(contact, elapsed, most) + self.guide.hold(guide, elapsed, most);
        if is_anchored_anew {
            self.limiter.hand_over(steady * controls.strength);
        }
        let bursts: Vector3<f64> = [self.hit, self.echo].iter().flatten().map(|burst| burst.force(now)).sum();
        (steady + bursts) * controls.strength
    }
}
