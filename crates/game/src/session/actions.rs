//! What each action does.

use std::f64::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ferrule_haptics::{Mode, Phase, Request};
use ferrule_physics::Stroke;
use ferrule_rules::Game;
use nalgebra::Vector2;

use super::{Errand, Hold, Session, Summons, heading};
use crate::director::{Activity, Command, Edit, TIME_SCALES};
use crate::{Action, Key, Match};

const ZOOM_STEP: f64 = 1.12;
/// A press this soon after one that hurried the balls is more of the same, even if they have stopped meanwhile.
const NEXT_TAP: Duration = Duration::from_millis(900);

impl Session {
    /// A key or a mouse button went down or up, `at` that time.
    pub fn key(&mut self, key: &Key, down: bool, is_repeat: bool, at: Duration) {
        let Some(action) = self.keys.action(key).filter(|action| !is_repeat || action.repeats()) else { return };
        if key.is_mouse_button() && self.click(action, down) {
            return;
        }
        match (action.is_held(), down, self.preferences.holds_toggle) {
            (false, true, _) => self.perform(action),
            (true, true, true) => self.set_held(action, !self.held.contains(&action), at),
            (true, _, false) => self.set_held(action, down, at),
            (_, false, _) => {}
        }
    }

    fn set_held(&mut self, action: Action, down: bool, at: Duration) {
        let has_changed = if down { self.held.insert(action) } else { self.held.remove(&action) };
        if let (true, Action::Lock, Hold::Mouse, Some(mouse)) = (has_changed, action, self.hold, &mut self.mouse) {
            mouse.button(at, down);
        }
        self.send_controls();
    }

    /// Gives up whatever is in hand. Releasing alone could play a shot, or set a ball down.
    pub(super) fn let_go(&mut self) {
        self.pointing.press = None;
        if self.held.contains(&Action::Lock) {
            self.request(Request::Cancel);
            self.set_held(Action::Lock, false, self.now);
        }
        self.held.clear();
    }

    /// Does what a press of the action's key does. Menus call this too.
    pub fn perform(&mut self, action: Action) {
        let replay = self.table.replay;
        let last_turn = self.table.contest.turns.len().checked_sub(1);
        match action {
            Action::Lock | Action::Bridge | Action::Tip | Action::Elevation | Action::Power | Action::Pan => {}
            Action::Centre => self.request(Request::Centre),
            Action::Strike if matches!(self.table.activity, Activity::Rolling | Activity::Resting(_)) => {
                self.hurrying_until = self.now + NEXT_TAP;
                self.command(Command::Hurry);
            }
            Action::Strike if self.now < self.hurrying_until => self.hurrying_until = self.now + NEXT_TAP,
            Action::Strike if self.mode == Mode::Positioning => self.set_mode(Mode::Play),
            Action::Strike => self.request(Request::Strike(self.intended_speed())),
            Action::Left => self.nudge(-Vector2::x()),
            Action::Right => self.nudge(Vector2::x()),
            Action::Up => self.nudge(-Vector2::y()),
            Action::Down => self.nudge(Vector2::y()),
            Action::NextBall => self.aim_at_next_ball(),
            Action::Call => self.next_call(),
            Action::PlayMode => self.set_mode(Mode::Play),
            Action::CameraMode => self.set_mode(if self.mode == Mode::Camera { Mode::Play } else { Mode::Camera }),
            Action::PositioningMode if self.contest().movable().is_empty() => {
                self.say(format!("{}.", ferrule_haptics::Refusal::NothingToCarry));
            }
            Action::PositioningMode => self.set_mode(Mode::Positioning),
            Action::View if let Some(wearer) = &mut self.wearer => wearer.errand = Some(Errand::BehindTheBall),
            Action::View => {
                self.camera.set_view(self.camera.view.next());
                self.pointing.spot = None;
                let when = if self.mode == Mode::Positioning { " for the shot" } else { "" };
                self.say(format!("View{when}: {}", self.camera.view));
            }
            Action::ZoomIn => self.camera.zoom(1.0 / ZOOM_STEP),
            Action::ZoomOut => self.camera.zoom(ZOOM_STEP),
            Action::Guide => {
                self.preferences.guide = self.preferences.guide.next();
                self.say(format!("Guide: {}", self.preferences.guide));
            }
            Action::Hint => self.ask_for_hint(),
            Action::Stop => self.command(Command::Practice(Edit::Stop)),
            Action::Undo => self.command(Command::Practice(Edit::Undo)),
            Action::Redo => self.command(Command::Practice(Edit::Redo)),
            Action::Replay if replay.is_some() => self.command(Command::Replay(None)),
            Action::Replay if last_turn.is_none() => self.say("There is no shot to replay yet."),
            Action::Replay => self.command(Command::Replay(last_turn)),
            Action::Previous => self.command(Command::Replay(replay.map(|turn| turn.saturating_sub(1)))),
            Action::Next => self.command(Command::Replay(replay.map(|turn| turn + 1).min(last_turn))),
            Action::Pause => self.paused ^= true,
            Action::Slower => {
                self.set_time_scale(TIME_SCALES.into_iter().rfind(|&scale| scale < self.table.time_scale))
            }
            Action::Faster => self.set_time_scale(TIME_SCALES.into_iter().find(|&scale| scale > self.table.time_scale)),
            Action::SaveLayout => self.save_layout(),
            Action::OpenLayout => self.open_last_layout(),
            Action::Help => self.summons.push(Summons::Help),
            Action::FullScreen => self.summons.push(Summons::FullScreen),
            Action::Menu if self.is_committed() => self.let_go(),
            Action::Menu => self.summons.push(Summons::Menu),
        }
    }

    /// Whether there is a shot or a carry to cancel.
    pub(super) fn is_committed(&self) -> bool {
        self.pointing.press.is_some()
            || (self.held.contains(&Action::Lock) && self.cue.phase != Phase::FollowingThrough)
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        if self.mode != mode {
            self.let_go();
            (self.mode, self.pointing.spot) = (mode, None);
            self.send_controls();
        }
    }

    fn set_time_scale(&mut self, scale: Option<f64>) {
        if !self.table.is_timed_freely() {
            self.say("Time can be changed only in practice and in replays.");
        } else if let Some(scale) = scale {
            self.command(Command::TimeScale(scale));
        }
    }

    fn next_call(&mut self) {
        let calls = self.position().calls(self.table(), self.cue.address.aim);
        let present = calls.iter().position(|&call| call == self.call());
        match calls.len() {
            0 | 1 => self.say("There is nothing to call on this shot."),
            count => {
                // The first is the obvious one, which follows the aim.
                let next = present.map_or(0, |index| (index + 1) % count);
                self.command(Command::Call((next > 0).then_some(calls[next])));
            }
        }
    }

    /// The heading of each legal ball from the cue ball, and its distance.
    fn bearings(&self) -> impl Iterator<Item = (f64, f64)> {
        let position = self.position();
        let targets = position.targets().iter().filter_map(|ball| position.layout().get(ball));
        let from = position.layout().get(position.cue_ball());
        targets.filter_map(move |to| Some((heading(from?, to), (to - from?).norm())))
    }

    pub(super) fn aim_at_nearest_ball(&mut self) {
        let nearest = self.bearings().min_by(|a, b| a.1.total_cmp(&b.1));
        let aim = nearest.map_or(self.cue.address.aim, |(aim, _)| aim);
        self.request(Request::Address(Stroke { ball: self.position().cue_ball(), aim, ..Stroke::default() }));
    }

    /// The heading of the first legal ball clockwise of `from`.
    pub(super) fn next_bearing(&self, from: f64) -> Option<f64> {
        let clockwise = |aim: f64| (from - aim - 1e-4).rem_euclid(TAU);
        self.bearings().map(|(aim, _)| aim).min_by(|&a, &b| clockwise(a).total_cmp(&clockwise(b)))
    }

    fn aim_at_next_ball(&mut self) {
        if let Some(aim) = self.next_bearing(self.cue.address.aim) {
            self.request(Request::Aim(aim));
        }
    }

    /// The position on show, with the replayed stroke if there is one, as a shot that `simulate` and `render` read.
    fn save_layout(&mut self) {
        let contest = Arc::clone(&self.table.contest);
        let stroke = self.table.replay.map(|turn| contest.turns[turn].attempt.stroke);
        let (path, layout) = (self.services.store.new_layout_path(), *self.position().layout());
        self.say(format!("Saved as {}", path.display()));
        self.services.scribe.write(move |store| store.save_layout(&path, contest.table(), &layout, stroke));
    }

    fn open_last_layout(&mut self) {
        self.services.scribe.flush();
        match self.services.store.saved_layouts().first() {
            Some(path) => self.open_layout(path),
            None => {
                self.say(format!("No layout has been saved yet: {} saves one.", self.keys.label(Action::SaveLayout)))
            }
        }
    }

    /// Practises from a layout file.
    pub fn open_layout(&mut self, path: &Path) {
        let old = self.contest();
        match Match::from_layout_file(path, &old.venue, Game::Practice, old.players.clone(), old.seed) {
            Ok(contest) => self.start(contest, None),
            Err(error) => self.say(error.to_string()),
        }
    }
}
