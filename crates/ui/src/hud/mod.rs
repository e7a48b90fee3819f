//! What is always on show at the table: the score, the mode, the messages, the cue's gauges and the prompts.

mod gauges;
mod score;

use egui::{Align2, Area, Color32, Frame, Id, Margin, RichText, Ui, Vec2, vec2};
use ferrule_game::{Activity, Session};
use ferrule_physics::Physics;
use ferrule_render::Eye;
use ferrule_rules::Call;

use crate::settings::Picture;
use crate::theme::{self, ALARM, BRASS, TEXT, WELL};
use crate::widgets;

const MARGIN: f32 = 10.0;
/// What the score takes at the top of the picture, and the prompts are allowed at the bottom, in points.
const BAND: f32 = 86.0;

/// The share of the height of a picture this many points tall that is left for the table.
pub fn clear_height(points: f32) -> f64 {
    (1.0 - 2.0 * BAND / points).max(0.5).into()
}

/// `eye` is where the table is seen from, if it is seen in the same picture.
pub fn show(ui: &mut Ui, session: &Session, picture: &Picture, eye: Option<&Eye>) {
    let width = ui.max_rect().width();
    if let Some(eye) = eye.filter(|_| picture.numbers) {
        numbers(ui, session, eye);
    }
    // With no room beside the score, the mode stands over the prompts.
    let is_crowded = width < 1150.0 && !session.position().is_free();
    let (corner, down) = if is_crowded { (Align2::LEFT_BOTTOM, -5.0 * MARGIN) } else { (Align2::LEFT_TOP, MARGIN) };
    pinned(ui, "mode", corner, vec2(MARGIN, down), |ui| mode(ui, session));
    // A menu covers the rest, and none of the prompts' keys work in it.
    if session.in_menu {
        return;
    }
    pinned(ui, "score", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| score::show(ui, session, picture.balls));
    let prompts = pinned(ui, "prompts", Align2::CENTER_BOTTOM, vec2(0.0, -MARGIN), |ui| prompts(ui, session, width));
    let above = -(prompts + 2.0 * MARGIN);
    pinned(ui, "messages", Align2::CENTER_BOTTOM, vec2(0.0, above), |ui| {
        messages(ui, session, (width - 480.0).max(260.0))
    });
    if gauges::are_wanted(session) {
        pinned(ui, "gauges", Align2::RIGHT_BOTTOM, vec2(-MARGIN, above), |ui| gauges::show(ui, session));
    }
}

/// Returns the height.
fn pinned(ui: &Ui, name: &str, corner: Align2, offset: Vec2, contents: impl FnOnce(&mut Ui)) -> f32 {
    let area = Area::new(Id::unique(name)).anchor(corner, offset).interactable(false).fade_in(false);
    area.order(egui::Order::Background).show(ui.ctx(), contents).response.rect.height()
}

fn mode(ui: &mut Ui, session: &Session) {
    let table = session.snapshot();
    theme::glass().show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(format!("{} mode", session.mode())).color(BRASS).size(19.0));
        ui.label(widgets::faint(
            table.contest.drill.map_or(session.position().game().about().title, |drill| &drill.title),
        ));
        let notes = [
            table.replay.map(|turn| format!("Replay: shot {} of {}", turn + 1, table.contest.turns.len())),
            (table.physics == Physics::Ideal).then(|| "Ideal physics".into()),
            (table.time_scale != 1.0 && table.is_timed_freely()).then(|| format!("Time × {}", table.time_scale)),
            session.is_paused().then(|| "Paused".into()),
        ];
        for note in notes.into_iter().flatten() {
            ui.label(RichText::new(note).size(theme::SMALL));
        }
    });
}

fn messages(ui: &mut Ui, session: &Session, width: f32) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 5.0;
    let mut lines: Vec<(String, Color32)> = Vec::new();
    if let Some(lesson) = session.lesson.filter(|_| session.is_aiming()) {
        let words = lesson.words(session.hold(), session.preferences.shooting, &session.keys);
        lines.push((format!("{}. {words}", lesson.title()), BRASS));
    }
    lines.extend(session.absence().map(|words| (words.into(), ALARM)));
    lines.extend(session.message().map(|words| (words.into(), TEXT)));
    lines.extend(session.ruling().map(|(words, is_fault)| (words, if is_fault { ALARM } else { TEXT })));
    ui.vertical_centered(|ui| {
        for (words, colour) in lines {
            caption(ui, words, colour);
        }
    });
}

/// On glass that fits the words.
fn caption(ui: &mut Ui, words: String, colour: Color32) {
    let padding = vec2(24.0, 12.0);
    let text = ui.painter().layout(words, theme::font(theme::BODY), colour, ui.available_width() - padding.x);
    let (rect, _) = ui.allocate_exact_size(text.size() + padding, egui::Sense::hover());
    ui.painter().add(theme::glass().inner_margin(0).paint(rect));
    ui.painter().galley(rect.min + padding / 2.0, text, colour);
}

fn prompts(ui: &mut Ui, session: &Session, width: f32) {
    let mut prompts = session.prompts();
    let measure = |text: &str| ui.painter().layout_no_wrap(text.into(), theme::font(theme::SMALL), TEXT).size().x;
    // The last two lead to all the rest, so they are the last to go.
    while prompts.len() > 3
        && prompts.iter().map(|p| measure(&p.control) + measure(p.effect) + 30.0).sum::<f32>() > width - 50.0
    {
        prompts.remove(prompts.len() - 3);
    }
    theme::glass().inner_margin(Margin::symmetric(10, 5)).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            for prompt in prompts {
                let cap = Frame::NONE.fill(WELL).corner_radius(4).inner_margin(Margin::symmetric(6, 1));
                cap.show(ui, |ui| ui.label(RichText::new(prompt.control).size(theme::SMALL)));
                ui.label(widgets::faint(prompt.effect));
                ui.add_space(8.0);
            }
        });
    });
}

/// Who is to do what, in words.
fn task(session: &Session) -> Option<String> {
    let (contest, position) = (session.contest(), session.position());
    let call = Some(session.call()).filter(|&call| call != Call::Nothing).map_or(String::new(), |call| {
        format!(" {}: {call}.", if session.snapshot().call.is_some() { "Chosen call" } else { "Call" })
    });
    match (session.snapshot().activity, contest.drill) {
        (_, Some(drill)) => Some(drill.goal.clone()),
        _ if position.is_free() => None,
        (Activity::Thinking, _) => Some(format!("{} is thinking.", contest.shooter().name)),
        (Activity::Rolling, _) => Some(call.trim().to_owned()).filter(|call| !call.is_empty()),
        _ => Some(position.prompt(contest.names()) + &call),
    }
}

fn numbers(ui: &Ui, session: &Session, eye: &Eye) {
    let screen = ui.max_rect();
    let mut taken: Vec<egui::Rect> = Vec::new();
    let above = ferrule_physics::Vector::z() * session.table().ball_radius();
    for (ball, pose) in session.snapshot().bodies.balls(0.0).filter(|(_, pose)| pose.translation.z > 0.0) {
        if let Some(place) = eye.project(pose.translation.vector + above).filter(|_| ball != ferrule_physics::Ball::CUE)
        {
            let at = screen.lerp_inside(vec2(place.x as f32, place.y as f32)) - vec2(0.0, 19.0);
            let text = ui.painter().layout_no_wrap(ball.to_string(), theme::font(theme::SMALL), TEXT);
            let rect = Align2::CENTER_CENTER.anchor_size(at, text.size());
            // In a rack, a heap of numbers would be no number at all.
            if taken.iter().any(|other| rect.intersects(*other)) {
                continue;
            }
            taken.push(rect.expand2(vec2(4.0, 0.0)));
            ui.painter().rect_filled(rect.expand2(vec2(4.0, 0.0)), 5, theme::INK.gamma_multiply(0.8));
            ui.painter().galley(rect.min, text, TEXT);
        }
    }
}
