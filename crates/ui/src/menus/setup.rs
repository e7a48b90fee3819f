//! Choosing a game, its table, its rules and the players.

use egui::{TextEdit, Ui};
use ferrule_ai::Level;
use ferrule_game::{Match, Session, Venue, fresh_seed};
use ferrule_physics::Table;
use ferrule_rules::{Game, Options};

use super::{Next, message, page};
use crate::settings::{Players, Settings};
use crate::widgets::{options, row};

/// Characters. A longer one would not fit the score.
const LONGEST_NAME: usize = 24;

pub struct Setup {
    game: Game,
    table: &'static str,
    /// The built-in tables that suit the game.
    tables: Vec<&'static str>,
    opponent: Option<Level>,
    options: Options,
}

/// "pool-9ft" as "Pool 9ft".
pub fn table_title(name: &str) -> String {
    ferrule_game::sentence(name.replace('-', " "))
}

impl Setup {
    pub fn new(game: Game, opponent: Option<Level>) -> Self {
        let tables = Table::NAMES.into_iter().filter(|name| Table::named(name).is_ok_and(|table| game.suits(&table)));
        Self { game, table: game.about().table, tables: tables.collect(), opponent, options: Options::default() }
    }

    pub(super) fn begin(&self, players: &Players, session: &mut Session) -> Next {
        // The table behind the first menu has the seed from the command line.
        let seed = if session.on_display { session.contest().seed } else { fresh_seed() };
        let on = |venue| Match::new(self.game, self.options, venue, players.seated(self.opponent), seed);
        super::begin(session, Venue::open(self.table).and_then(on))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, session: &mut Session) -> Next {
        page(ui, "New match", 900.0, |ui| {
            ui.set_min_height(340.0);
            let mut next = Next::Stay;
            next.offer_first(ui, "Start", || self.begin(&settings.players, session));
            if row(ui, "Game", |ui| {
                options(ui, &mut self.game, Game::ALL.iter().map(|&game| (game, game.about().title)))
            }) {
                *self = Self::new(self.game, self.opponent);
            }
            row(ui, "Table", |ui| {
                options(ui, &mut self.table, self.tables.iter().map(|&name| (name, table_title(name))))
            });
            let name =
                |ui: &mut Ui, name: &mut String| ui.add(TextEdit::singleline(name).char_limit(LONGEST_NAME).margin(6));
            row(ui, "Your name", |ui| name(ui, &mut settings.players.first));
            let about = self.game.about();
            let Some(length) = about.length else { return next };

            let levels = Level::ALL.map(|level| (Some(level), format!("{} {}", level.number(), level.title())));
            row(ui, "Opponent", |ui| {
                options(ui, &mut self.opponent, [(None, "A person".into())].into_iter().chain(levels))
            });
            match self.opponent {
                Some(level) => settings.players.level = level,
                None => drop(row(ui, "Their name", |ui| name(ui, &mut settings.players.second))),
            }
            let race_to = self.options.race_to.get_or_insert(length.default);
            row(ui, &format!("First to ({})", length.unit), |ui| {
                options(ui, race_to, length.usual.iter().map(|&n| (n, n.to_string())))
            });
            for (index, &rule) in about.house_rules.iter().enumerate() {
                row(ui, if index == 0 { "Rules" } else { "" }, |ui| {
                    options(ui, self.options.switch(rule), [(false, "Off"), (true, "On")]);
                    ui.label(rule.label());
                });
            }
            message(ui, session);
            next
        })
    }
}
