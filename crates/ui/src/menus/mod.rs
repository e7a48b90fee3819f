//! The menus: a stack of screens that the player opens, under any question that the game must ask.

mod device;
mod headset;
mod help;
mod library;
mod options;
mod pause;
mod practice;
mod result;
mod setup;
mod title;

use egui::{Align2, Area, Id, RichText, ScrollArea, Ui, Vec2};
use ferrule_game::store::{Answers, Records, SavedMatch, StoreError};
use ferrule_game::{Action, Activity, Hold, Key, Keymap, Lesson, Loops, Match, MatchError, Session};

use crate::{Settings, theme, widgets};

pub enum Screen {
    Title(title::Title),
    Setup(setup::Setup),
    Pause,
    Help(help::Page),
    Options(options::Page),
    /// Waiting for the key to give to an action.
    Binding(Action),
    Device,
    Practice,
    Drills(Records),
    Matches(Vec<Result<SavedMatch, StoreError>>),
    Layouts(Vec<std::path::PathBuf>),
    Players(Records),
    Questionnaire(Answers),
}

impl Screen {
    pub fn title(session: &Session) -> Self {
        Self::Title(title::Title::new(session))
    }
}

/// Where a screen leads.
enum Next {
    Stay,
    Open(Screen),
    Back,
    /// To the table.
    Close,
    Quit,
}

#[derive(Default)]
pub struct Menus {
    stack: Vec<Screen>,
    /// The match, by its id, for which the questionnaire was last put.
    asked: Option<u64>,
    pub quit: bool,
}

impl Menus {
    pub fn open(&mut self, screen: Screen) {
        self.stack.push(screen);
    }

    /// Whether anything on show was put there by the game, not by the player.
    pub fn is_unbidden(&self) -> bool {
        self.stack.is_empty()
    }

    /// The first menu has nothing behind it, and a question cannot be closed, only covered.
    pub fn back(&mut self) {
        match self.stack[..] {
            [Screen::Title(_)] => {}
            [] => self.open(Screen::Pause),
            _ => drop(self.stack.pop()),
        }
    }

    pub fn toggle_help(&mut self) {
        match self.stack.last() {
            Some(Screen::Help(_)) => self.back(),
            _ => self.open(Screen::Help(help::Page::Controls)),
        }
    }

    /// Gives the key to the action that waits for one, if there is such an action.
    pub fn bind(&mut self, key: &Key, keys: &mut Keymap) -> bool {
        let Some(&Screen::Binding(action)) = self.stack.last() else { return false };
        if keys.action(key) != Some(Action::Menu) {
            keys.bind(action, key.clone());
        }
        self.back();
        true
    }

    /// Says whether anything is open.
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, loops: &mut Loops) -> bool {
        let has_fault = device::needs_attention(loops);
        let session = &mut loops.session;
        let (activity, is_human) = (session.snapshot().activity, session.hold() != Hold::Simulated);
        let id = session.contest().id;
        if activity == Activity::Over
            && is_human
            && settings.laboratory.questionnaire
            && self.asked.replace(id) != Some(id)
        {
            self.open(Screen::Questionnaire(Answers::default()));
        }
        let next = match self.stack.last_mut() {
            None if has_fault => device::fault(ui, loops),
            None if activity == Activity::Over && is_human => result::show(ui, session),
            None if activity == Activity::Waiting && is_human && session.position().must_choose() => {
                result::question(ui, session)
            }
            None => return false,
            Some(Screen::Title(title)) => title.show(ui, settings, session),
            Some(Screen::Setup(setup)) => setup.show(ui, settings, session),
            Some(Screen::Pause) => pause::show(ui, settings, session),
            Some(Screen::Help(page)) => help::show(ui, page, session),
            Some(Screen::Options(page)) => options::show(ui, page, settings, session),
            Some(Screen::Binding(action)) => options::binding(ui, *action, session),
            Some(Screen::Device) => device::show(ui, loops),
            Some(Screen::Practice) => practice::table(ui, settings, session),
            Some(Screen::Drills(records)) => practice::drills(ui, records, settings, session),
            Some(Screen::Matches(matches)) => library::matches(ui, matches, session),
            Some(Screen::Layouts(paths)) => library::layouts(ui, paths, session),
            Some(Screen::Players(records)) => library::players(ui, records),
            Some(Screen::Questionnaire(answers)) => result::questionnaire(ui, answers, loops),
        };
        match next {
            Next::Stay => return true,
            Next::Open(screen) => self.open(screen),
            Next::Back => self.back(),
            Next::Close => self.stack.clear(),
            Next::Quit => self.quit = true,
        }
        ui.ctx().request_repaint();
        true
    }
}

/// A menu in the middle of the picture. It scrolls if it must.
fn sheet(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> Next) -> Next {
    framed(ui, title, width, false, contents)
}

/// A [`sheet`] with a way back.
fn page(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> Next) -> Next {
    framed(ui, title, width, true, contents)
}

fn framed(ui: &Ui, title: &str, width: f32, has_back: bool, contents: impl FnOnce(&mut Ui) -> Next) -> Next {
    let room = ui.max_rect().size() - Vec2::new(80.0, 130.0);
    let area = Area::new(Id::unique(("menu", title))).anchor(Align2::CENTER_CENTER, Vec2::ZERO).fade_in(false);
    let body = |ui: &mut Ui| {
        ui.set_width(width.min(room.x));
        let heading = |ui: &mut Ui| ui.label(RichText::new(title).heading().color(theme::BRASS));
        let (_, back) = egui::Sides::new().height(36.0).show(ui, heading, |ui| has_back && ui.button("Back").clicked());
        let next = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, contents).inner;
        if back { Next::Back } else { next }
    };
    area.show(ui.ctx(), |ui| theme::sheet().show(ui, body).inner).inner
}

/// Goes to the table with a new match, or says why not.
fn begin(session: &mut Session, contest: Result<Match, MatchError>) -> Next {
    match contest {
        Ok(contest) => {
            session.lesson = session.preferences.lesson.then_some(Lesson::START);
            session.start(contest, None);
            Next::Close
        }
        Err(error) => {
            session.say(error.to_string());
            Next::Stay
        }
    }
}

/// The game's last message, for a screen that hides the table's.
fn message(ui: &mut Ui, session: &Session) {
    if let Some(words) = session.message() {
        ui.label(widgets::faint(words).color(theme::BRASS));
    }
}

impl Next {
    /// Takes `next` if the item is clicked.
    fn offer(&mut self, ui: &mut Ui, text: &str, next: impl FnOnce() -> Next) {
        if widgets::item(ui, text) {
            *self = next();
        }
    }

    fn offer_first(&mut self, ui: &mut Ui, text: &str, next: impl FnOnce() -> Next) {
        if widgets::main_item(ui, text) {
            *self = next();
        }
    }
}
