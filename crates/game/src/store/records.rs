//! Players' statistics and personal bests, and the CSV files for a laboratory.

use std::collections::BTreeMap;
use std::time::Duration;

use ferrule_rules::{Game, Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::file::{self, as_text_cell};
use super::{Store, StoreError};
use crate::Match;

/// By player's name.
pub type Records = BTreeMap<String, Statistics>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    pub matches: u32,
    pub wins: u32,
    pub shots: u32,
    /// Shots that did what the game asks.
    pub scored: u32,
    pub fouls: u32,
    /// The most scoring shots in one visit.
    pub longest_run: u32,
    /// The best score in each drill passed, by the drill's name.
    pub drills: BTreeMap<String, u32>,
}

/// The questionnaire after a match. Ratings run from 1, poor, to 5, excellent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    pub playability: Option<u8>,
    pub look: Option<u8>,
    pub feel: Option<u8>,
    pub comment: String,
}

#[derive(Serialize)]
struct ShotRow<'a> {
    time: String,
    r#match: u64,
    shot: usize,
    game: Game,
    player: String,
    input: &'a str,
    speed_m_s: f64,
    aim_deg: f64,
    elevation_deg: f64,
    side: f64,
    height: f64,
    scored: bool,
    foul: bool,
    /// On the telemetry's clock.
    stroke_s: f64,
}

#[derive(Serialize)]
struct AnswerRow<'a> {
    time: String,
    r#match: u64,
    game: Game,
    player: String,
    input: &'a str,
    playability: Option<u8>,
    look: Option<u8>,
    feel: Option<u8>,
    comment: String,
}

impl Store {
    pub fn records(&self) -> Result<Records, StoreError> {
        file::read_json(&self.saves.join("players.json")).map(Option::unwrap_or_default)
    }

    fn change_records(&self, change: impl FnOnce(&mut Records)) -> Result<(), StoreError> {
        let path = self.saves.join("players.json");
        let _guard = file::lock(&path)?;
        let mut records = self.records()?;
        change(&mut records);
        file::write_json(&path, &records)
    }

    /// Books the match's last shot, and its result if that shot ended it. `input` names the device in use.
    pub fn record_shot(&self, contest: &Match, input: &str, struck_at: Duration) -> Result<(), StoreError> {
        let Some(turn) = contest.turns.last() else { return Ok(()) };
        let (seat, stroke) = (turn.ruling.shooter, turn.attempt.stroke);
        let shooter = &contest.players[seat];
        let row = ShotRow {
            time: now(),
            r#match: contest.id,
            shot: contest.turns.len(),
            game: contest.position().game(),
            player: as_text_cell(&shooter.name),
            input: if shooter.computer.is_some() { "computer" } else { input },
            speed_m_s: stroke.speed,
            aim_deg: stroke.aim.to_degrees(),
            elevation_deg: stroke.elevation.to_degrees(),
            side: stroke.side,
            height: stroke.height,
            scored: turn.ruling.scored(),
            foul: turn.ruling.foul.is_some(),
            stroke_s: struck_at.as_secs_f64(),
        };
        let run = contest.turns.iter().rev().take_while(|turn| turn.ruling.shooter == seat && turn.ruling.scored());
        let appended = file::append_row(&self.saves.join("shots.csv"), &row);
        self.change_records(|records| {
            let statistics = records.entry(shooter.name.clone()).or_default();
            statistics.shots += 1;
            statistics.scored += u32::from(row.scored);
            statistics.fouls += u32::from(row.foul);
            statistics.longest_run = statistics.longest_run.max(run.count() as u32);
            let Some(outcome) = contest.race.outcome() else { return };
            for seat in Seat::BOTH {
                let statistics = records.entry(contest.players[seat].name.clone()).or_default();
                statistics.matches += 1;
                statistics.wins += u32::from(outcome == Outcome::Won(seat));
            }
        })?;
        appended
    }

    pub fn record_drill(&self, player: &str, drill: &str, score: u32) -> Result<(), StoreError> {
        self.change_records(|records| {
            let best = records.entry(player.into()).or_default().drills.entry(drill.into()).or_default();
            *best = score.max(*best);
        })
    }

    pub fn record_answers(&self, contest: &Match, input: &str, answers: &Answers) -> Result<(), StoreError> {
        let row = AnswerRow {
            time: now(),
            r#match: contest.id,
            game: contest.position().game(),
            player: as_text_cell(&contest.players[0].name),
            input,
            playability: answers.playability,
            look: answers.look,
            feel: answers.feel,
            comment: as_text_cell(&answers.comment),
        };
        file::append_row(&self.saves.join("questionnaire.csv"), &row)
    }
}

fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
