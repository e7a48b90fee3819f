//! The controls as they are now bound, and each game's rules.

use egui::{Grid, RichText, Ui};
use ferrule_game::{Action, Session};
use ferrule_rules::Game;
use strum::IntoEnumIterator;

use super::{Next, page};
use crate::{theme, widgets};

const STYLUS: &str = include_str!("../../../../assets/stylus.txt");
const HEADSET: &str = include_str!("../../../../assets/headset.txt");

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Controls,
    Stylus,
    Headset,
    Rules(Game),
}

pub fn show(ui: &mut Ui, open: &mut Page, session: &Session) -> Next {
    page(ui, "Help", 1060.0, |ui| {
        // As tall as its longest page, so that the tabs stay where they are.
        ui.set_min_height(ui.available_height() - 1.0);
        let games = Game::ALL.iter().map(|&game| (Page::Rules(game), game.about().title));
        let pages = [(Page::Controls, "Controls"), (Page::Stylus, "Stylus"), (Page::Headset, "Headset")]
            .into_iter()
            .chain(games);
        ui.horizontal_wrapped(|ui| widgets::options(ui, open, pages));
        match *open {
            Page::Controls => controls(ui, session),
            Page::Stylus => paragraphs(ui, STYLUS),
            Page::Headset => paragraphs(ui, HEADSET),
            Page::Rules(game) => rules(ui, game, session),
        }
        Next::Stay
    })
}

fn controls(ui: &mut Ui, session: &Session) {
    let mouse = [("Mouse", "Aim; orbit in camera mode; point when overhead"), ("Wheel", "Zoom")];
    let keys = Action::iter().map(|action| (session.keys.label(action), action.description()));
    let lines: Vec<_> = mouse.into_iter().map(|(key, effect)| (key.into(), effect)).chain(keys).collect();
    let count = if ui.available_width() > 1000.0 { 2 } else { 1 };
    ui.columns(count, |columns| {
        for (index, (ui, lines)) in columns.iter_mut().zip(lines.chunks(lines.len().div_ceil(count))).enumerate() {
            Grid::new(index).spacing([14.0, 6.0]).show(ui, |ui| {
                for (key, effect) in lines {
                    ui.label(RichText::new(key).color(theme::BRASS).size(15.0));
                    ui.label(RichText::new(*effect).size(15.0));
                    ui.end_row();
                }
            });
        }
    });
}

fn rules(ui: &mut Ui, game: Game, session: &Session) {
    let position = session.position();
    for &rule in game.about().house_rules.iter().filter(|_| game == position.game() && !session.on_display) {
        let state = if position.options().is_on(rule) { "In force" } else { "Not in force" };
        ui.label(RichText::new(format!("{state}: {}", rule.label())).color(theme::BRASS));
    }
    paragraphs(ui, game.about().rules);
}

fn paragraphs(ui: &mut Ui, text: &str) {
    for paragraph in text.lines().filter(|line| !line.is_empty()) {
        ui.label(paragraph);
    }
}
