//! Whose turn it is, what each side is on, the score and the balls down.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use ferrule_game::Session;
use ferrule_physics::BallSet;
use ferrule_render::BallStyle;
use ferrule_rules::{Group, Seat};

use crate::theme::{self, BRASS, FAINT, TEXT};
use crate::widgets;

const SIDE: f32 = 320.0;
const MIDDLE: f32 = 110.0;
const HEIGHT: f32 = 54.0;
const BALL: f32 = 12.0;

pub fn show(ui: &mut Ui, session: &Session, style: BallStyle) {
    ui.set_width(2.0 * SIDE + MIDDLE);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.vertical_centered(|ui| {
        if !session.position().is_free() {
            board(ui, session, style);
        }
        if let Some(task) = super::task(session) {
            super::caption(ui, task, TEXT);
        }
    });
    // Those of a group stand under their owner's name.
    let position = session.position();
    let loose = if position.group(Seat::First).is_some() { BallSet::EMPTY } else { position.down() };
    if !loose.is_empty() {
        let width = 62.0 + 2.2 * BALL * loose.len() as f32;
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.8 * BALL), Sense::hover());
        let rect = Rect::from_center_size(row.center(), vec2(width, row.height()));
        ui.painter().add(theme::glass().inner_margin(0).paint(rect));
        ui.painter().text(
            rect.left_center() + vec2(10.0, 0.0),
            Align2::LEFT_CENTER,
            "Down",
            theme::font(theme::SMALL),
            FAINT,
        );
        for (index, ball) in loose.iter().enumerate() {
            widgets::paint_ball(
                ui,
                rect.left_center() + vec2(66.0 + 2.2 * BALL * index as f32, 0.0),
                BALL,
                ball,
                style,
            );
        }
    }
}

fn board(ui: &mut Ui, session: &Session, style: BallStyle) {
    let (rect, _) = ui.allocate_exact_size(vec2(2.0 * SIDE + MIDDLE, HEIGHT), Sense::hover());
    let (race, painter) = (session.snapshot().race(), ui.painter());
    painter.add(theme::glass().inner_margin(0).paint(rect));
    let [first, second] = race.score();
    painter.text(
        rect.center() - vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        format!("{first} : {second}"),
        theme::font(24.0),
        TEXT,
    );
    if let Some(target) = race.target() {
        painter.text(
            rect.center() + vec2(0.0, 14.0),
            Align2::CENTER_CENTER,
            format!("first to {target}"),
            theme::font(12.0),
            FAINT,
        );
    }
    for (seat, inward, align) in [(Seat::First, 1.0, Align2::LEFT_CENTER), (Seat::Second, -1.0, Align2::RIGHT_CENTER)] {
        let at = |x: f32, y: f32| pos2(rect.center().x - inward * (rect.width() / 2.0 - x), rect.top() + y);
        let is_up = race.position.shooter() == seat && race.position.outcome().is_none();
        if is_up {
            let arrow = [at(11.0, 9.0), at(11.0, 23.0), at(21.0, 16.0)];
            painter.add(egui::Shape::convex_polygon(arrow.into(), BRASS, Stroke::NONE));
        }
        let side = painter.with_clip_rect(Rect::from_two_pos(at(0.0, 0.0), at(SIDE, HEIGHT)));
        let colour = if is_up { BRASS } else { TEXT };
        let name = LayoutJob::simple_singleline(session.contest().names()[seat].into(), theme::font(19.0), colour);
        let name = side.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(SIDE - 28.0), ..name });
        side.galley(align.anchor_size(at(28.0, 16.0), name.size()).min, name, colour);
        side.text(at(28.0, 39.0), align, race.position.status(seat), theme::font(theme::SMALL), FAINT);
        if let Some(group) = race.position.group(seat) {
            let left = at(SIDE - 7.0 * 2.1 * BALL, 36.0).x.min(at(SIDE, 36.0).x) + BALL;
            group_row(ui, pos2(left, rect.top() + 39.0), group, race.position.down(), style);
        }
    }
}

/// The seven balls of a group, with those that are down dimmed and struck through.
fn group_row(ui: &Ui, first: Pos2, group: Group, down: BallSet, style: BallStyle) {
    for (index, ball) in group.balls().iter().enumerate() {
        let centre = first + vec2(2.1 * BALL * index as f32, 0.0);
        widgets::paint_ball(ui, centre, BALL - 0.5, ball, style);
        if down.contains(ball) {
            ui.painter().circle_filled(centre, BALL, theme::INK.gamma_multiply(0.75));
            ui.painter().line_segment([centre + vec2(-6.0, 6.0), centre + vec2(6.0, -6.0)], Stroke::new(1.5, FAINT));
        }
    }
}
