//! The first menu.

use egui::{Align2, Area, Id, RichText, ScrollArea, Ui, vec2};
use ferrule_game::store::SavedMatch;
use ferrule_game::{Session, fresh_seed};
use ferrule_rules::Game;

use super::setup::Setup;
use super::{Next, Screen, help, library, message, options};
use crate::{Settings, theme, widgets};

const TIPS: &str = include_str!("../../../../assets/tips.txt");

pub struct Title {
    /// The last match that did not end.
    unfinished: Option<Box<SavedMatch>>,
    /// Why the last match cannot be offered.
    trouble: Option<String>,
    tip: Option<usize>,
}

impl Title {
    pub fn new(session: &Session) -> Self {
        let mut matches = session.services().store.saved_matches().take(library::LISTED);
        let last = matches
            .find(|saved| !saved.as_ref().is_ok_and(|saved| saved.contest.simulated || saved.contest.is_over()))
            .transpose();
        let trouble = last.as_ref().err().map(ToString::to_string);
        Self { unfinished: last.ok().flatten().map(Box::new), trouble, tip: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, settings: &Settings, session: &mut Session) -> Next {
        let height = ui.max_rect().height() - 90.0;
        // In a headset it stands straight ahead, and the table is seen below it.
        let left = if session.wearer.is_some() { ui.max_rect().width() / 2.0 - 240.0 } else { 40.0 };
        let area = Area::new(Id::unique("title")).anchor(Align2::LEFT_CENTER, vec2(left, 0.0)).fade_in(false);
        let contents = |ui: &mut Ui| {
            ui.set_width(390.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| self.items(ui, settings, session))
                .inner
        };
        let next = area.show(ui.ctx(), |ui| theme::sheet().show(ui, contents).inner).inner;
        if let Some(tip) = self.tip.and_then(|tip| TIPS.lines().nth(tip)) {
            Area::new(Id::unique("tip")).anchor(Align2::RIGHT_BOTTOM, vec2(-40.0, -40.0)).fade_in(false).show(
                ui.ctx(),
                |ui| {
                    theme::sheet().show(ui, |ui| {
                        ui.set_width(380.0);
                        ui.label(RichText::new(tip).size(19.0));
                    });
                },
            );
        }
        next
    }

    fn items(&mut self, ui: &mut Ui, settings: &Settings, session: &mut Session) -> Next {
        ui.label(RichText::new("FERRULE").size(54.0).extra_letter_spacing(9.0).color(theme::BRASS));
        ui.label(widgets::faint("Billiards that you can feel").size(theme::BODY));
        ui.add_space(10.0);
        let mut next = Next::Stay;
        let (players, level) = (&settings.players, Some(settings.players.level));
        let offer = if self.unfinished.is_some() { Next::offer } else { Next::offer_first };
        if let Some(saved) = &self.unfinished {
            let game = saved.contest.position().game().about().title.to_lowercase();
            next.offer_first(ui, &format!("Resume {game}"), || library::resume(saved, session));
            ui.add(egui::Label::new(widgets::faint(library::summary(&saved.contest))).truncate());
        }
        offer(&mut next, ui, "Eight-ball against the computer", || {
            Setup::new(Game::EightBall, level).begin(players, session)
        });
        next.offer(ui, "Eight-ball for two", || Setup::new(Game::EightBall, None).begin(players, session));
        next.offer(ui, "All games and levels", || Next::Open(Screen::Setup(Setup::new(Game::EightBall, level))));
        next.offer(ui, "Practice", || Setup::new(Game::Practice, None).begin(players, session));
        next.offer(ui, "Drills", || library::with_records(session, Screen::Drills));
        ui.add_space(6.0);
        ui.columns(2, |columns| {
            next.offer(&mut columns[0], "Saved matches", || library::open_matches(session));
            next.offer(&mut columns[1], "Players", || library::with_records(session, Screen::Players));
            next.offer(&mut columns[0], "Settings", || Next::Open(Screen::Options(options::Page::Play)));
            next.offer(&mut columns[1], "Help", || Next::Open(Screen::Help(help::Page::Controls)));
            if widgets::item(&mut columns[0], "Random message") {
                let count = TIPS.lines().count();
                self.tip = Some((self.tip.map_or(0, |last| last + 1) + fresh_seed() as usize % (count - 1)) % count);
            }
            next.offer(&mut columns[1], "Quit", || Next::Quit);
        });
        if let Some(trouble) = &self.trouble {
            ui.label(widgets::faint(trouble).color(theme::ALARM));
        }
        message(ui, session);
        next
    }
}
