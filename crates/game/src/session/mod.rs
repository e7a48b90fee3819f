//! The game as the graphics loop sees it: input in; the table, the cue, the camera and the messages out.

mod actions;
mod coach;
mod hand_prompts;
mod headset;
mod mouse;
mod prompts;
mod stylus;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ferrule_devices::mouse::MouseFeed;
use ferrule_haptics::{Controls, CueState, Mode, Notice, Phase, Request};
use ferrule_physics::{Spot, Stroke, Table};
use ferrule_rules::{Call, Position};
pub use headset::{Buzz, Errand, Grasp, Wearer};
use nalgebra::Isometry3;
pub use prompts::Prompt;

use crate::camera::{Camera, Subject};
use crate::director::{Activity, Command, News, Services, Snapshot};
use crate::guide::{Guide, GuideLevel, Question};
use crate::haptic_loop::GraphicsLink;
use crate::physics_loop::{Ear, TableLink};
use crate::{Action, Keymap, Lesson, Match, Preferences};

/// A passing message stays for this long, and longer for each of its characters.
const READING: (Duration, Duration) = (Duration::from_secs(2), Duration::from_millis(50));
/// The set power at the start of a turn, and of a break, m/s.
const USUAL_SPEED: f64 = 1.6;
const BREAK_SPEED: f64 = 7.0;

/// What the player's hand is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Mouse,
    Stylus,
    /// A headset's controllers.
    Hands,
    /// A simulated hand plays, and the player watches.
    Simulated,
}

/// What the game asks of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summons {
    Menu,
    Help,
    FullScreen,
    /// A stylus's button, for its pointer.
    Click {
        down: bool,
    },
}

pub struct Session {
    pub preferences: Preferences,
    pub keys: Keymap,
    pub camera: Camera,
    pub lesson: Option<Lesson>,
    /// The cue's speed for a shot at the set power, m/s.
    pub set_speed: f64,
    /// A menu has the input, and the match waits.
    pub in_menu: bool,
    /// The table is only a backdrop to the first menu.
    pub on_display: bool,
    /// Of a headset, if the game is played in one.
    pub wearer: Option<Wearer>,
    /// A device's fault holds the match up.
    pub(crate) halted: bool,
    pub(crate) hold: Hold,
    pub(crate) mouse: Option<MouseFeed>,
    services: Services,
    table_link: TableLink,
    cue_link: GraphicsLink,
    table: Snapshot,
    cue: CueState,
    mode: Mode,
    held: BTreeSet<Action>,
    pointing: mouse::Pointing,
    focused: bool,
    paused: bool,
    told_to_pause: bool,
    guide: Guide,
    coach: coach::Coach,
    /// The last ruling, and whether it was a foul.
    ruling: Option<(String, bool)>,
    message: Option<(String, Duration)>,
    summons: Vec<Summons>,
    now: Duration,
}

impl Session {
    pub(crate) fn new(mut table_link: TableLink, cue_link: GraphicsLink, services: Services, hold: Hold) -> Self {
        let table = table_link.snapshots.read().0.clone();
        Self {
            preferences: Preferences::default(),
            keys: Keymap::default(),
            camera: Camera::new(table.contest.table()),
            lesson: None,
            set_speed: USUAL_SPEED,
            in_menu: false,
            on_display: false,
            wearer: None,
            halted: false,
            hold,
            mouse: None,
            services,
            table_link,
            cue_link,
            guide: Guide::new(table.contest.table()),
            table,
            cue: CueState::default(),
            mode: Mode::Play,
            held: BTreeSet::new(),
            pointing: mouse::Pointing::default(),
            focused: true,
            paused: false,
            told_to_pause: false,
            coach: coach::Coach::default(),
            ruling: None,
            message: None,
            summons: Vec::new(),
            now: Duration::ZERO,
        }
    }

    /// Call this once a frame, after that frame's input.
    pub fn step(&mut self, now: Duration) {
        let seconds = now.saturating_sub(std::mem::replace(&mut self.now, now)).as_secs_f64().min(0.25);
        let news: Vec<News> = std::iter::from_fn(|| self.table_link.news.pop().ok()).collect();
        let hand_mode;
        (self.table, hand_mode) = self.table_link.snapshots.read().clone();
        let before = std::mem::replace(&mut self.cue, *self.cue_link.state());
        news.into_iter().for_each(|news| self.hear(news));
        while let Some(notice) = self.cue_link.next_notice() {
            self.notice(notice);
        }
        self.mode = hand_mode.unwrap_or(self.mode);
        let is_held_up = self.in_menu || self.halted || self.absence().is_some();
        if is_held_up {
            self.let_go();
        }
        self.follow_stylus(&before);
        self.take_advice();
        self.learn(false);
        self.message.take_if(|(_, until)| now > *until);
        self.guide.update(self.shot_to_guide());
        if self.focused || !self.on_display {
            self.camera.follow(self.subject(), self.table.contest.table(), seconds);
        }

        let pause = self.paused || is_held_up;
        if std::mem::replace(&mut self.told_to_pause, pause) != pause {
            self.command(Command::Pause(pause));
        }
        self.table_link.commands.flush();
        self.send_controls();
    }

    fn send_controls(&mut self) {
        let chosen = match self.hold {
            // It has learnt its stroke at the default settings.
            Hold::Simulated => Controls::default(),
            _ => Controls {
                lock: self.hold != Hold::Mouse && self.held.contains(&Action::Lock),
                bridge: self.held.contains(&Action::Bridge),
                power: self.preferences.power.share(),
                shooting: self.preferences.shooting,
                set_speed: self.set_speed,
                strength: self.preferences.strength.share(),
                left_handed: self.preferences.left_handed,
                view_heading: self.view_heading(),
                ..Controls::default()
            },
        };
        let active = !self.told_to_pause && (self.focused || self.hold == Hold::Simulated);
        self.cue_link.set_controls(Controls { mode: self.mode, active, ..self.fit_controls(chosen) });
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Started => {
                (self.ruling, self.paused, self.mode) = (None, false, Mode::Play);
                self.guide = Guide::new(self.table());
            }
            News::YourTurn { stroke } => self.take_turn(stroke),
            News::Placed if self.position().is_free() || self.hold == Hold::Simulated => {}
            News::Placed => {
                self.set_mode(Mode::Play);
                if !self.coach.is_hinting() {
                    self.aim_at_nearest_ball();
                }
            }
            News::Ruled { turn, words, is_fault } => {
                self.ruling = Some((words, is_fault));
                self.review(&turn);
            }
            News::Said(words) => self.say(words),
        }
    }

    fn take_turn(&mut self, stroke: Option<Stroke>) {
        self.coach.forget_hint();
        self.pointing = mouse::Pointing::default();
        if self.hold == Hold::Simulated {
            return;
        }
        let position = *self.position();
        if position.in_hand().is_some() && !position.is_free() {
            self.set_mode(Mode::Positioning);
        } else if self.mode == Mode::Positioning && self.contest().movable().is_empty() {
            self.set_mode(Mode::Play);
        }
        match stroke {
            Some(stroke) => self.line_up(stroke),
            None => {
                let is_break = position.is_opening() && self.table().has_pockets();
                if is_break || self.set_speed == BREAK_SPEED {
                    self.set_speed = if is_break { BREAK_SPEED } else { USUAL_SPEED };
                }
                self.aim_at_nearest_ball();
            }
        }
    }

    fn line_up(&mut self, stroke: Stroke) {
        self.set_speed = stroke.speed;
        self.request(Request::Address(stroke));
    }

    fn notice(&mut self, notice: Notice) {
        self.buzz(notice);
        match notice {
            Notice::Refused(refusal) if self.hold != Hold::Simulated => self.say(format!("{refusal}.")),
            Notice::Struck(_) => {
                (self.ruling, self.message) = (None, None);
                self.learn(true);
            }
            Notice::Menu if self.hold == Hold::Stylus => self.summons.push(Summons::Menu),
            Notice::Button { down } if self.hold == Hold::Stylus => self.summons.push(Summons::Click { down }),
            _ => {}
        }
    }

    fn learn(&mut self, has_struck: bool) {
        if let Some(lesson) = self.lesson {
            self.lesson = lesson.after(&self.cue, self.hold, has_struck);
            self.preferences.lesson = self.lesson.is_some();
        }
    }

    fn shot_to_guide(&self) -> Option<Question> {
        let level = if self.coach.is_hinting() { GuideLevel::Paths } else { self.preferences.guide };
        let stroke = Stroke { speed: self.intended_speed(), ..self.cue.address };
        let aimed = (self.is_aiming() && self.cue.on_ball && !self.on_display).then_some(stroke);
        aimed.or(self.hint_to_find()).map(|stroke| (*self.position().layout(), stroke, self.table.physics, level))
    }

    fn subject(&self) -> Subject {
        let ball = self.position().layout().position(self.cue.address.ball, self.table().ball_radius());
        match (self.mode, ball) {
            _ if self.on_display => Subject::Display,
            (Mode::Camera, _) => Subject::Free,
            (Mode::Positioning, _) if self.table.activity == Activity::Waiting => Subject::Plan,
            (Mode::Play, Some(ball)) if self.table.activity == Activity::Waiting => {
                Subject::Aim { ball, heading: self.cue.address.aim, elevation: self.cue.address.elevation }
            }
            _ => Subject::Play,
        }
    }

    /// `resumed` is the file that the match was read from.
    pub fn start(&mut self, contest: Match, resumed: Option<PathBuf>) {
        self.on_display = false;
        self.command(Command::Start { contest: Arc::new(contest), resumed });
    }

    pub fn command(&mut self, command: Command) {
        self.table_link.commands.send(command);
    }

    pub fn request(&mut self, request: Request) {
        self.note_for_the_wearer(request);
        self.cue_link.request(request);
    }

    /// Shows a sentence for as long as it takes to read.
    pub fn say(&mut self, words: impl Display) {
        let words = sentence(words);
        let until = self.now + READING.0 + READING.1 * words.len() as u32;
        self.message = Some((words, until));
    }

    /// Without focus there is no force, and any stroke is given up.
    pub fn set_focus(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.let_go();
        }
        self.send_controls();
    }

    pub fn take_summons(&mut self) -> Vec<Summons> {
        std::mem::take(&mut self.summons)
    }

    /// `pose` is an eye's, in the table's frame, and `volume` runs from 0 to 1.
    pub fn listen(&mut self, pose: Isometry3<f64>, volume: f64) {
        self.table_link.ear.write(Ear { pose, volume });
    }
}

/// What there is to show.
impl Session {
    pub fn snapshot(&self) -> &Snapshot {
        &self.table
    }

    pub fn contest(&self) -> &Arc<Match> {
        &self.table.contest
    }

    pub fn table(&self) -> &Arc<Table> {
        self.table.contest.table()
    }

    /// The position on show, which in a replay is not the match's.
    pub fn position(&self) -> &Position {
        &self.table.race().position
    }

    pub fn services(&self) -> &Services {
        &self.services
    }

    pub fn cue(&self) -> &CueState {
        &self.cue
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn hold(&self) -> Hold {
        self.hold
    }

    pub fn is_focused(&self) -> bool {
        self.focused
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether a person has a cue in hand and a ball to strike.
    pub fn is_aiming(&self) -> bool {
        self.table.activity == Activity::Waiting
            && self.cue.turn == self.table.turn
            && matches!(self.cue.phase, Phase::Aiming | Phase::Bridged | Phase::Locked)
    }

    /// The cue's speed if the player let go, clicked or struck at the set power now, m/s.
    pub fn intended_speed(&self) -> f64 {
        self.cue.release_speed.or(self.pointed_speed()).unwrap_or(self.set_speed)
    }

    /// The call that a stroke now would be judged by.
    pub fn call(&self) -> Call {
        match self.table.activity {
            Activity::Waiting => {
                self.table.call.unwrap_or_else(|| self.position().obvious_call(self.table(), self.cue.address.aim))
            }
            Activity::LiningUp { call, .. } => call,
            _ => self.table.contest.rolling.map_or(Call::Nothing, |attempt| attempt.call),
        }
    }

    pub fn guide(&self) -> &Guide {
        &self.guide
    }

    /// The last shot's ruling in words, and whether it was a foul.
    pub fn ruling(&self) -> Option<(String, bool)> {
        let Some(turn) = self.table.replay else { return self.ruling.clone() };
        let ruling = self.table.contest.turns[turn].ruling;
        matches!(self.table.activity, Activity::Resting(_))
            .then(|| (ruling.words(self.table.contest.names()), ruling.foul.is_some()))
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().map(|(words, _)| words.as_str())
    }

    fn addressed_spot(&self) -> Option<Spot> {
        self.position().layout().get(self.cue.address.ball)
    }
}

/// Errors are worded to follow "ferrule: ". On screen they stand alone.
pub fn sentence(words: impl Display) -> String {
    let mut words = words.to_string();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

fn heading(from: Spot, to: Spot) -> f64 {
    (to.y - from.y).atan2(to.x - from.x)
}
