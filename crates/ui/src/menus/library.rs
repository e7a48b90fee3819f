//! What has been kept: matches, layouts and players' statistics.

use std::path::PathBuf;

use egui::{Grid, RichText, Ui};
use ferrule_game::store::{Records, SavedMatch, StoreError};
use ferrule_game::{Command, Match, Session};

use super::{Next, Screen, message, page};
use crate::{theme, widgets};

/// Of matches and of layouts. Older ones stay on the disk.
pub const LISTED: usize = 50;

pub fn summary(contest: &Match) -> String {
    let ([first, second], [score, other]) = (contest.names(), contest.race.score());
    format!("{first} v {second}, {score} : {other}")
}

pub fn resume(saved: &SavedMatch, session: &mut Session) -> Next {
    session.start(saved.contest.clone(), Some(saved.path.clone()));
    Next::Close
}

pub fn open_matches(session: &Session) -> Next {
    session.services().scribe.flush();
    Next::Open(Screen::Matches(session.services().store.saved_matches().take(LISTED).collect()))
}

pub fn with_records(session: &mut Session, screen: fn(Records) -> Screen) -> Next {
    session.services().scribe.flush();
    let records = session.services().store.records().inspect_err(|error| session.say(error.to_string()));
    Next::Open(screen(records.unwrap_or_default()))
}

pub fn matches(ui: &mut Ui, matches: &[Result<SavedMatch, StoreError>], session: &mut Session) -> Next {
    page(ui, "Saved matches", 860.0, |ui| {
        let mut next = Next::Stay;
        if matches.is_empty() {
            ui.label("None yet. A match is saved after every shot.");
        }
        for saved in matches {
            let saved = match saved {
                Ok(saved) => saved,
                Err(error) => {
                    ui.label(widgets::faint(error.to_string()).color(theme::ALARM));
                    continue;
                }
            };
            let contest = &saved.contest;
            let words = format!(
                "{}. {}: {}, {} shots",
                contest.date(),
                contest.position().game().about().title,
                summary(contest),
                contest.turns.len()
            );
            egui::Sides::new().height(34.0).show(
                ui,
                |ui| ui.label(words),
                |ui| {
                    // A shot that was cut short must be played out first.
                    if !contest.turns.is_empty() && contest.rolling.is_none() && ui.button("Replay").clicked() {
                        next = resume(saved, session);
                        session.command(Command::Replay(Some(0)));
                    }
                    if !contest.is_over() && ui.button("Resume").clicked() {
                        next = resume(saved, session);
                    }
                },
            );
        }
        next
    })
}

pub fn layouts(ui: &mut Ui, paths: &[PathBuf], session: &mut Session) -> Next {
    page(ui, "Saved layouts", 620.0, |ui| {
        let mut next = Next::Stay;
        if paths.is_empty() {
            ui.label("None yet.");
        }
        for path in paths.iter().take(LISTED) {
            next.offer(ui, &path.file_stem().unwrap_or_default().to_string_lossy(), || {
                session.open_layout(path);
                Next::Close
            });
        }
        message(ui, session);
        next
    })
}

pub fn players(ui: &mut Ui, records: &Records) -> Next {
    page(ui, "Players", 860.0, |ui| {
        if records.is_empty() {
            ui.label("Nobody has played yet.");
            return Next::Stay;
        }
        Grid::new("players").spacing([34.0, 10.0]).show(ui, |ui| {
            for heading in ["Name", "Won", "Shots", "Scoring", "Fouls", "Best run", "Drills passed"] {
                ui.label(RichText::new(heading).color(theme::BRASS));
            }
            ui.end_row();
            for (name, player) in records {
                let share = |count: u32| format!("{:.0} %", 100.0 * f64::from(count) / f64::from(player.shots.max(1)));
                let won = format!("{} of {}", player.wins, player.matches);
                let (run, drills) = (player.longest_run.to_string(), player.drills.len().to_string());
                for cell in [
                    name.clone(),
                    won,
                    player.shots.to_string(),
                    share(player.scored),
                    share(player.fouls),
                    run,
                    drills,
                ] {
                    ui.label(cell);
                }
                ui.end_row();
            }
        });
        Next::Stay
    })
}
