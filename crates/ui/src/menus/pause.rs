//! The menu at the table. It offers all that keys do, since a stylus has only its button.

use egui::Ui;
use ferrule_game::{Action, Activity, Command, Session};
use ferrule_haptics::Mode;

use super::setup::Setup;
use super::{Next, Screen, begin, help, library, options, sheet};
use crate::{Settings, widgets};

pub fn show(ui: &mut Ui, settings: &Settings, session: &mut Session) -> Next {
    sheet(ui, "Paused", 700.0, |ui| {
        let mut next = Next::Stay;
        next.offer_first(ui, "Back to the table", || Next::Close);
        ui.columns(2, |columns| {
            at_the_table(&mut columns[0], &mut next, session);
            elsewhere(&mut columns[1], &mut next, settings, session);
        });
        next
    })
}

fn at_the_table(ui: &mut Ui, next: &mut Next, session: &mut Session) {
    let (table, position) = (session.snapshot().clone(), *session.position());
    let waiting = table.activity == Activity::Waiting;
    let can_call = waiting && position.calls(session.table(), session.cue().address.aim).len() > 1;
    let (mode, replaying) = (session.mode(), table.replay.is_some());
    let actions = [
        (mode != Mode::Play, Action::PlayMode, "Play mode"),
        (mode != Mode::Camera, Action::CameraMode, "Camera mode"),
        (
            mode != Mode::Positioning && waiting && !table.contest.movable().is_empty(),
            Action::PositioningMode,
            "Place a ball",
        ),
        (true, Action::View, if session.wearer.is_some() { "Behind the cue ball" } else { "Next view" }),
        (can_call, Action::Call, "Change the call"),
        (waiting, Action::Hint, "Hint"),
        (table.activity == Activity::Rolling, Action::Strike, "Hurry the balls"),
        (
            !table.contest.turns.is_empty(),
            Action::Replay,
            if replaying { "Leave the replay" } else { "Replay the last shot" },
        ),
        (replaying, Action::Previous, "The shot before"),
        (replaying, Action::Slower, "Slower"),
        (replaying, Action::Faster, "Faster"),
        (true, Action::SaveLayout, if replaying { "Export this shot" } else { "Save this layout" }),
    ];
    for (_, action, text) in actions.into_iter().filter(|(is_offered, ..)| *is_offered) {
        if widgets::described_item(ui, text, &session.keys.label(action)).clicked() {
            session.perform(action);
            *next = Next::Close;
        }
    }
    let mut commands: Vec<_> =
        table.contest.choices().iter().map(|&choice| (choice.label(), Command::Choose(choice))).collect();
    if table.contest.is_stalemate() {
        commands.push(("Stalemate: break again", Command::Stalemate));
    }
    for (text, command) in commands.into_iter().filter(|_| waiting) {
        next.offer(ui, text, || {
            session.command(command);
            Next::Close
        });
    }
}

fn elsewhere(ui: &mut Ui, next: &mut Next, settings: &Settings, session: &mut Session) {
    if session.contest().is_sandbox() && session.snapshot().replay.is_none() {
        next.offer(ui, "Balls, physics and time", || Next::Open(Screen::Practice));
    } else {
        next.offer(ui, "Practise from here", || {
            let contest = session.contest().practice_from(*session.position().layout());
            begin(session, contest)
        });
    }
    next.offer(ui, "New match", || {
        Next::Open(Screen::Setup(Setup::new(session.position().game(), Some(settings.players.level))))
    });
    next.offer(ui, "Drills", || library::with_records(session, Screen::Drills));
    next.offer(ui, "Saved matches", || library::open_matches(session));
    next.offer(ui, "Players", || library::with_records(session, Screen::Players));
    next.offer(ui, "Settings", || Next::Open(Screen::Options(options::Page::Play)));
    next.offer(ui, "Rules and controls", || Next::Open(Screen::Help(help::Page::Rules(session.position().game()))));
    next.offer(ui, "Quit", || Next::Quit);
}
