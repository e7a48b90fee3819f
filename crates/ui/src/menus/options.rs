//! The settings.

use egui::{RichText, Ui};
use ferrule_game::{Action, Hold, Keymap, Lesson, Session};
use ferrule_render::Quality;
use strum::{IntoEnumIterator, VariantArray};

use super::{Next, Screen, headset, message, page, sheet};
use crate::widgets::{self, options, percent, row, switch, variants};
use crate::{Settings, theme};

#[derive(Clone, Copy, PartialEq, strum::Display, VariantArray)]
pub enum Page {
    Play,
    #[strum(to_string = "Picture and sound")]
    Picture,
    Headset,
    Keys,
}

pub fn show(ui: &mut Ui, open: &mut Page, settings: &mut Settings, session: &mut Session) -> Next {
    page(ui, "Settings", 900.0, |ui| {
        // As tall as its longest page, so that the tabs stay where they are.
        ui.set_min_height(ui.available_height() - 1.0);
        let mut next = Next::Stay;
        ui.horizontal_wrapped(|ui| {
            options(ui, open, Page::VARIANTS.iter().map(|&page| (page, page.to_string())));
            if ui.button("Stylus and calibration").clicked() {
                next = Next::Open(Screen::Device);
            }
        });
        ui.separator();
        match open {
            Page::Play => play(ui, settings, session),
            Page::Picture => picture(ui, settings),
            Page::Headset => headset::show(ui, &mut settings.headset, session),
            Page::Keys => keys(ui, &mut session.keys, &mut next),
        }
        ui.label(widgets::faint(format!("Kept in {}", session.services().store.settings_path().display())));
        message(ui, session);
        next
    })
}

fn play(ui: &mut Ui, settings: &mut Settings, session: &mut Session) {
    let preferences = &mut session.preferences;
    variants(ui, "Mouse stroke", &mut preferences.shooting);
    percent(ui, "Stroke power", &mut preferences.power);
    percent(ui, "Mouse sensitivity", &mut preferences.sensitivity);
    percent(ui, "Stylus strength", &mut preferences.strength);
    row(ui, "Cue hand", |ui| options(ui, &mut preferences.left_handed, [(true, "Left"), (false, "Right")]));
    row(ui, "Held keys", |ui| options(ui, &mut preferences.holds_toggle, [(false, "Hold"), (true, "Toggle")]));
    variants(ui, "Guide", &mut preferences.guide);
    switch(ui, "Coach after a miss", &mut preferences.coach);
    if switch(ui, "Lesson", &mut preferences.lesson) {
        session.lesson = preferences.lesson.then_some(Lesson::START);
    }
    switch(ui, "Always questionnaire", &mut settings.laboratory.questionnaire);
}

fn picture(ui: &mut Ui, settings: &mut Settings) {
    let picture = &mut settings.picture;
    let levels = Quality::VARIANTS.iter().map(|&level| (Some(level), level.to_string()));
    row(ui, "Quality", |ui| options(ui, &mut picture.quality, [(None, "Automatic".into())].into_iter().chain(levels)));
    switch(ui, "Full screen", &mut picture.full_screen);
    variants(ui, "Stereo", &mut picture.stereo);
    variants(ui, "Cloth", &mut picture.cloth);
    variants(ui, "Balls", &mut picture.balls);
    switch(ui, "Numbers over balls", &mut picture.numbers);
    switch(ui, "Rings on legal balls", &mut picture.rings);
    // Not a slider, which would move from under the pointer as the text grew.
    let sizes = [80, 100, 115, 130, 150].map(|size| (ferrule_game::Percent::clamped(size), format!("{size} %")));
    row(ui, "Text size", |ui| options(ui, &mut picture.text_size, sizes));
    percent(ui, "Volume", &mut settings.sound.volume);
}

fn keys(ui: &mut Ui, keys: &mut Keymap, next: &mut Next) {
    if ui.button("Restore the defaults").clicked() {
        *keys = Keymap::default();
    }
    for action in Action::iter() {
        if widgets::described_item(ui, action.description(), &keys.label(action)).clicked() {
            *next = Next::Open(Screen::Binding(action));
        }
        if let Some(other) = keys.clash(action) {
            ui.label(RichText::new(format!("Shares a key with “{}”", other.description())).color(theme::ALARM));
        }
    }
}

pub fn binding(ui: &mut Ui, action: Action, session: &Session) -> Next {
    sheet(ui, "Press a key or a button", 520.0, |ui| {
        ui.label(action.description());
        ui.label(widgets::faint(format!("{} leaves it as it is.", session.keys.label(Action::Menu))));
        // A mouse's click is itself an answer.
        if session.hold() != Hold::Mouse && ui.button("Cancel").clicked() { Next::Back } else { Next::Stay }
    })
}
