//! The few kinds of control that every menu is made of.

use std::fmt::Display;

use egui::{Align, Align2, Button, Color32, Layout, Pos2, Rect, Response, RichText, Sense, Slider, Stroke, Ui, vec2};
use ferrule_game::Percent;
use ferrule_physics::Ball;
use ferrule_render::BallStyle;

use crate::theme::{self, BRASS, FAINT, INK, TEXT};

const LABEL_WIDTH: f32 = 190.0;
const ROW_HEIGHT: f32 = 32.0;

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT).size(theme::SMALL)
}

/// A menu's item, as wide as the menu.
pub fn item(ui: &mut Ui, text: &str) -> bool {
    described_item(ui, text, "").clicked()
}

/// With a note at its right end.
pub fn described_item(ui: &mut Ui, text: &str, note: &str) -> Response {
    let button = Button::new(RichText::new(text).size(19.0)).right_text(RichText::new(note).color(BRASS)).truncate();
    ui.add(button.min_size(vec2(ui.available_width(), 36.0)))
}

/// The item that most players want. Enter presses it.
pub fn main_item(ui: &mut Ui, text: &str) -> bool {
    let button = Button::new(RichText::new(text).size(theme::LARGE).color(INK)).right_text("").fill(BRASS).truncate();
    default_press(ui.add(button.min_size(vec2(ui.available_width(), 44.0))))
}

/// Whether a button was pressed. The first to ask takes the keyboard, if nothing has it.
pub fn default_press(response: Response) -> bool {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response.clicked()
}

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(RichText::new(label).color(FAINT));
        });
        ui.horizontal_wrapped(contents).inner
    })
    .inner
}

/// A button for each value, with the present one lit. Says whether it changed.
pub fn options<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> bool {
    let mut changed = false;
    for (option, name) in options {
        if ui.add(Button::new(name.into()).selected(*value == option)).clicked() && *value != option {
            (*value, changed) = (option, true);
        }
    }
    changed
}

pub fn variants<T: Copy + PartialEq + Display + strum::VariantArray>(ui: &mut Ui, label: &str, value: &mut T) {
    row(ui, label, |ui| options(ui, value, T::VARIANTS.iter().map(|&variant| (variant, variant.to_string()))));
}

pub fn switch(ui: &mut Ui, label: &str, on: &mut bool) -> bool {
    row(ui, label, |ui| options(ui, on, [(false, "Off"), (true, "On")]))
}

pub fn percent<const LEAST: u16, const MOST: u16>(ui: &mut Ui, label: &str, value: &mut Percent<LEAST, MOST>) {
    let mut number = value.get();
    row(ui, label, |ui| {
        if ui.add(Slider::new(&mut number, Percent::<LEAST, MOST>::RANGE).show_value(false)).changed() {
            *value = Percent::clamped(number);
        }
        ui.label(format!("{} %", value.get()));
    });
}

/// A ball as the score shows it: its colour, its stripe and its number.
pub fn paint_ball(ui: &Ui, centre: Pos2, radius: f32, ball: Ball, style: BallStyle) {
    let [red, green, blue] = style.colour(ball);
    let colour = Color32::from_rgb(red, green, blue);
    let painter = ui.painter();
    if ball.number().is_some_and(|number| number > 8) {
        painter.circle_filled(centre, radius, TEXT);
        let band = Rect::from_center_size(centre, vec2(2.2, 1.25) * radius);
        painter.with_clip_rect(band).circle_filled(centre, radius, colour);
    } else {
        painter.circle(centre, radius, colour, Stroke::new(1.0, Color32::from_white_alpha(50)));
    }
    if let Some(number) = ball.number() {
        painter.circle_filled(centre, 0.62 * radius, Color32::WHITE);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            number,
            theme::font(if number < 10 { radius } else { 0.85 * radius }),
            Color32::BLACK,
        );
    }
}

/// In a row of widgets. One that is not `lit` is only a ghost of itself.
pub fn ball(ui: &mut Ui, radius: f32, ball: Ball, style: BallStyle, lit: bool, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(2.0, 2.0) * radius, sense);
    paint_ball(ui, rect.center(), radius, ball, style);
    if !lit {
        ui.painter().circle_filled(rect.center(), radius + 0.5, INK.gamma_multiply(0.78));
    }
    if sense.senses_click() && (response.hovered() || response.has_focus()) {
        ui.painter().circle_stroke(rect.center(), radius + 2.0, Stroke::new(1.5, BRASS));
    }
    response
}
