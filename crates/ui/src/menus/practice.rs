//! The free table's balls, physics and time; and the drills.

use std::sync::Arc;

use egui::{Button, Sense, Ui};

use ferrule_game::store::Records;
use ferrule_game::{Action, Command, Edit, Match, Session, TIME_SCALES, Venue, fresh_seed};
use ferrule_haptics::Request;
use ferrule_physics::{Physics, Stroke, Table};
use ferrule_rules::{Drill, Game, Options};

use super::setup::table_title;
use super::{Next, Screen, begin, message, page};
use crate::Settings;
use crate::widgets::{self, options, row};

pub fn table(ui: &mut Ui, settings: &Settings, session: &mut Session) -> Next {
    page(ui, "Practice", 900.0, |ui| {
        let mut next = Next::Stay;
        next.offer_first(ui, "Back to the table", || Next::Close);
        row(ui, "Rack on", |ui| {
            let table = Arc::clone(session.table());
            let is_chosen =
                |&name: &&str| ui.add(Button::new(table_title(name)).selected(name == table.name())).clicked();
            for name in Table::NAMES.into_iter().filter(is_chosen) {
                let players = session.contest().players.clone();
                next = begin(
                    session,
                    Venue::open(name)
                        .and_then(|venue| Match::new(Game::Practice, Options::default(), venue, players, fresh_seed())),
                );
            }
        });
        let (present, style) = (session.position().layout().balls(), settings.picture.balls);
        row(ui, "On the table", |ui| {
            for ball in session.table().balls().iter() {
                if widgets::ball(ui, 16.0, ball, style, present.contains(ball), Sense::click()).clicked() {
                    session.command(Command::Practice(Edit::Toggle(ball)));
                }
            }
        });
        row(ui, "Cue at", |ui| {
            for ball in
                present.iter().filter(|&ball| widgets::ball(ui, 16.0, ball, style, true, Sense::click()).clicked())
            {
                session.request(Request::Address(Stroke { ball, ..session.cue().address }));
                next = Next::Close;
            }
        });
        let (mut physics, mut scale) = (session.snapshot().physics, session.snapshot().time_scale);
        if row(ui, "Physics", |ui| {
            options(ui, &mut physics, [(Physics::Real, "Real"), (Physics::Ideal, "Ideal: no friction, no loss")])
        }) {
            session.command(Command::Practice(Edit::Physics(physics)));
        }
        if row(ui, "Time", |ui| options(ui, &mut scale, TIME_SCALES.map(|scale| (scale, format!("× {scale}"))))) {
            session.command(Command::TimeScale(scale));
        }
        row(ui, "Layout", |ui| {
            for (text, action) in
                [("Undo", Action::Undo), ("Redo", Action::Redo), ("Stop", Action::Stop), ("Save", Action::SaveLayout)]
            {
                if ui.button(text).clicked() {
                    session.perform(action);
                }
            }
            if ui.button("Open").clicked() {
                session.services().scribe.flush();
                next = Next::Open(Screen::Layouts(session.services().store.saved_layouts()));
            }
        });
        message(ui, session);
        next
    })
}

pub fn drills(ui: &mut Ui, records: &Records, settings: &Settings, session: &mut Session) -> Next {
    let [player, _] = settings.players.seated(None);
    page(ui, "Drills", 860.0, |ui| {
        let mut next = Next::Stay;
        let drills = Drill::all();
        ui.columns(2, |columns| {
            for (index, drill) in drills.iter().enumerate() {
                let best = records.get(&player.name).and_then(|statistics| statistics.drills.get(drill.name));
                let note = best.map_or(String::new(), |best| format!("best {best}"));
                let column = &mut columns[2 * index / drills.len()];
                if widgets::described_item(column, &format!("{}. {}", index + 1, drill.title), &note).clicked() {
                    next = begin(session, Ok(Match::of_drill(drill, &player.name)));
                }
            }
        });
        next
    })
}
