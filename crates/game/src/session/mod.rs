//! The game as the graphics loop sees it: input in; the table, the cue, the camera and the messages out.

mod actions;
mod coach;
mod hand_prompts;
mod headset;
mod mouse;
mod news;
mod prompts;
mod showing;
mod stylus;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use ferrule_devices::mouse::MouseFeed;
use ferrule_haptics::{Controls, CueState, Mode, Request};
use ferrule_physics::{Spot, Stroke};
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
    /// Until then, the key that both hurries and strikes does not strike.
    hurrying_until: Duration,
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
            set_speed: news::USUAL_SPEED,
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
            hurrying_until: Duration::ZERO,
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
            _ if self.table.activity == Activity::Waiting && self.position().must_choose() => Subject::Plan,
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
        self.cue_link.cut_off.store(false, Ordering::Release);
    }

    /// For another thread to call when the focus goes, since this one may be stuck in a frame. The force is then off
    /// until the next [`Session::set_focus`].
    pub fn force_cutter(&self) -> impl Fn() + Send + use<> {
        let (cut_off, is_a_person) = (Arc::clone(&self.cue_link.cut_off), self.hold != Hold::Simulated);
        move || cut_off.store(is_a_person, Ordering::Release)
    }

    pub fn take_summons(&mut self) -> Vec<Summons> {
        std::mem::take(&mut self.summons)
    }

    /// `pose` is an eye's, in the table's frame, and `volume` runs from 0 to 1.
    pub fn listen(&mut self, pose: Isometry3<f64>, volume: f64) {
        self.table_link.ear.write(Ear { pose, volume });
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
