//! What the referee asks, the end of a match, and the questionnaire after it.

use std::sync::Arc;

use egui::{Align2, Area, Id, RichText, TextEdit, Ui};
use ferrule_game::store::Answers;
use ferrule_game::{Command, Loops, Match, Session};
use ferrule_rules::Outcome;

use super::setup::Setup;
use super::{Next, Screen, begin, library, message, page, sheet};
use crate::theme;
use crate::widgets::{self, options, row};

/// Characters.
const LONGEST_COMMENT: usize = 2000;

fn last_ruling(ui: &mut Ui, session: &Session) {
    if let Some(turn) = session.contest().turns.last() {
        ui.label(turn.ruling.words(session.contest().names()));
    }
}

/// Along the bottom, since the answer depends on how the balls lie.
pub fn question(ui: &mut Ui, session: &mut Session) -> Next {
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.ctx().content_rect().width() - 60.0);
        last_ruling(ui, session);
        ui.horizontal_wrapped(|ui| {
            for &choice in session.position().choices(session.table()) {
                if widgets::default_press(ui.button(RichText::new(choice.label()).color(theme::BRASS))) {
                    session.command(Command::Choose(choice));
                }
            }
        });
    };
    let area = Area::new(Id::unique("question")).anchor(Align2::CENTER_BOTTOM, [0.0, -8.0]).fade_in(false);
    area.show(ui.ctx(), |ui| theme::sheet().inner_margin(10).show(ui, contents));
    Next::Stay
}

fn headline(contest: &Match) -> String {
    match contest.race.outcome() {
        Some(Outcome::Won(seat)) => format!("{} wins the match", contest.names()[seat]),
        _ => "The match is drawn".into(),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) -> Next {
    let contest = Arc::clone(session.contest());
    sheet(ui, &headline(&contest), 560.0, |ui| {
        ui.label(RichText::new(library::summary(&contest)).size(theme::LARGE));
        last_ruling(ui, session);
        let mut next = Next::Stay;
        next.offer_first(ui, "Play again", || begin(session, contest.rematch()));
        for (text, turn) in [("Replay the last shot", contest.turns.len().saturating_sub(1)), ("Replay the match", 0)] {
            if widgets::item(ui, text) {
                session.command(Command::Replay(Some(turn)));
            }
        }
        next.offer(ui, "New match", || {
            Next::Open(Screen::Setup(Setup::new(contest.position().game(), contest.players[1].computer)))
        });
        next.offer(ui, "Say how it felt", || Next::Open(Screen::Questionnaire(Answers::default())));
        next.offer(ui, "Quit", || Next::Quit);
        message(ui, session);
        next
    })
}

pub fn questionnaire(ui: &mut Ui, answers: &mut Answers, loops: &mut Loops) -> Next {
    page(ui, "How was that?", 620.0, |ui| {
        ui.label(RichText::new(headline(loops.session.contest())).size(theme::LARGE));
        ui.label("From 1, poor, to 5, excellent. Any answer may be left out.");
        for (label, answer) in
            [("Playability", &mut answers.playability), ("Look", &mut answers.look), ("Feel", &mut answers.feel)]
        {
            row(ui, label, |ui| options(ui, answer, (1..=5).map(|mark| (Some(mark), format!("  {mark}  ")))));
        }
        row(ui, "Comment", |ui| {
            ui.add(TextEdit::multiline(&mut answers.comment).char_limit(LONGEST_COMMENT).desired_rows(3))
        });
        let services = loops.session.services();
        ui.label(widgets::faint(format!(
            "Answers stay on this machine, in {}.",
            services.store.saves_folder().display()
        )));
        if !widgets::item(ui, "Save the answers") {
            return Next::Stay;
        }
        let (contest, input, answers) =
            (Arc::clone(loops.session.contest()), loops.devices.kind().to_string(), answers.clone());
        services.scribe.write(move |store| store.record_answers(&contest, &input, &answers));
        loops.session.say("Thank you: the answers are saved.");
        Next::Back
    })
}
