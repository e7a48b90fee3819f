//! The tip's place on the ball, the butt's elevation, the power, and the force that a stylus would give.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};
use ferrule_game::{Activity, Session};
use ferrule_haptics::scheme::FASTEST_STROKE;
use ferrule_haptics::{Mode, Phase};
use ferrule_physics::MISCUE_LIMIT;

use crate::theme::{self, ALARM, BRASS, FAINT, TEXT, WELL};

/// Narrow enough to stand beside the table in the overhead view.
const SIZE: Vec2 = vec2(138.0, 168.0);
const BALL: f32 = 35.0;
/// The end of the force's bar: the most that the game ever asks of a stylus, N.
const FULL_FORCE: f64 = ferrule_haptics::FORCE_CEILING;

pub fn are_wanted(session: &Session) -> bool {
    let table = session.snapshot();
    let is_a_persons = table.replay.is_none() && table.contest.shooter().computer.is_none();
    session.mode() == Mode::Play && is_a_persons && matches!(table.activity, Activity::Waiting | Activity::Rolling)
}

pub fn show(ui: &mut Ui, session: &Session) {
    let cue = session.cue();
    let played = session.contest().rolling.map(|attempt| attempt.stroke);
    let stroke = played.unwrap_or(cue.address);
    theme::glass().show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(SIZE, Sense::hover());
        let (painter, at) = (ui.painter(), |x, y| rect.min + vec2(x, y));
        let note = |at, align, text: String, colour| painter.text(at, align, text, theme::font(theme::SMALL), colour);

        let centre = at(BALL, BALL + 3.0);
        painter.circle_filled(centre, BALL, TEXT);
        painter.circle_stroke(centre, BALL * MISCUE_LIMIT as f32, Stroke::new(1.0, Color32::GRAY));
        for arm in [Vec2::X, Vec2::Y] {
            painter.line_segment([centre - arm * BALL, centre + arm * BALL], Stroke::new(1.0, Color32::LIGHT_GRAY));
        }
        let chalk = if stroke.miscues() { Color32::RED } else { Color32::from_rgb(30, 100, 200) };
        painter.circle_filled(centre + vec2(stroke.side as f32, -stroke.height as f32) * BALL, 5.5, chalk);

        let tip = at(82.0, 52.0);
        painter.line_segment([tip, tip + vec2(54.0, 0.0)], Stroke::new(1.0, WELL));
        painter.line_segment([tip, tip + Vec2::angled(-stroke.elevation as f32) * 50.0], Stroke::new(3.5, BRASS));
        note(at(80.0, 66.0), Align2::LEFT_CENTER, format!("Butt {:.0}°", stroke.elevation.to_degrees()), FAINT);

        let (state, colour) = match cue.phase {
            _ if stroke.miscues() => ("Miscue", ALARM),
            Phase::Locked => ("Locked", BRASS),
            Phase::Bridged => ("Bridged", BRASS),
            _ => ("", TEXT),
        };
        note(
            at(0.0, 88.0),
            Align2::LEFT_CENTER,
            format!("Aim {:.2}°", (stroke.aim.to_degrees() * 100.0).round() / 100.0 + 0.0),
            FAINT,
        );
        note(at(SIZE.x, 146.0), Align2::RIGHT_CENTER, state.into(), colour);

        let speed = played.map_or(session.intended_speed(), |stroke| stroke.speed);
        let share = |speed: f64| (speed / FASTEST_STROKE).sqrt();
        note(at(0.0, 109.0), Align2::LEFT_CENTER, format!("Power {speed:.2} m/s"), TEXT);
        bar(painter, at(0.0, 120.0), share(speed), BRASS);
        if played.is_none() && cue.address.speed > 0.0 {
            // Where the last stroke was.
            let x = at(SIZE.x * share(cue.address.speed).min(1.0) as f32, 0.0).x;
            painter.vline(x, rect.top() + 118.0..=rect.top() + 130.0, Stroke::new(2.0, TEXT));
        }
        let force = cue.peak_force;
        note(at(0.0, 146.0), Align2::LEFT_CENTER, format!("Force {force:.1} N"), FAINT);
        bar(painter, at(0.0, 157.0), force / FULL_FORCE, ALARM);
    });
}

fn bar(painter: &Painter, corner: Pos2, share: f64, colour: Color32) {
    painter.rect_filled(Rect::from_min_size(corner, vec2(SIZE.x, 8.0)), 4, WELL);
    painter.rect_filled(Rect::from_min_size(corner, vec2((SIZE.x * share.min(1.0) as f32).round(), 8.0)), 4, colour);
}
