//! What follows from the news of the other two loops: a new turn's mode and aim, rulings and refusals.

use std::time::Duration;

use ferrule_haptics::{Mode, Notice, Request};
use ferrule_physics::Stroke;

use super::{Hold, Session, Summons, mouse};
use crate::Guide;
use crate::director::News;

/// The set power at the start of a turn, and of a break, m/s.
pub(super) const USUAL_SPEED: f64 = 1.6;
const BREAK_SPEED: f64 = 7.0;

/// A key pressed this soon after the balls stop was meant to hurry them.
const LATE_HURRY: Duration = Duration::from_millis(380);

impl Session {
    pub(super) fn hear(&mut self, news: News) {
        match news {
            News::Started => {
                (self.ruling, self.paused, self.mode) = (None, false, Mode::Play);
                self.guide = Guide::new(self.table());
            }
            News::YourTurn { stroke } => self.take_turn(stroke),
            News::Placed if self.position().is_free() || self.hold == Hold::Simulated => {}
            News::Placed => {
                self.set_mode(Mode::Play);
                if !self.coach.is_hinting() {
                    self.aim_at_nearest_ball();
                }
            }
            News::Ruled { turn, words, is_fault } => {
                self.ruling = Some((words, is_fault));
                self.hurrying_until = self.hurrying_until.max(self.now + LATE_HURRY);
                self.review(&turn);
            }
            News::Said(words) => self.say(words),
        }
    }

    fn take_turn(&mut self, stroke: Option<Stroke>) {
        self.coach.forget_hint();
        self.pointing = mouse::Pointing::default();
        if self.hold == Hold::Simulated {
            return;
        }
        let position = *self.position();
        if position.in_hand().is_some() && !position.is_free() {
            self.set_mode(Mode::Positioning);
        } else if self.mode == Mode::Positioning && self.contest().movable().is_empty() {
            self.set_mode(Mode::Play);
        }
        match stroke {
            Some(stroke) => self.line_up(stroke),
            None => {
                let is_break = position.is_opening() && self.table().has_pockets();
                if is_break || self.set_speed == BREAK_SPEED {
                    self.set_speed = if is_break { BREAK_SPEED } else { USUAL_SPEED };
                }
                self.aim_at_nearest_ball();
            }
        }
    }

    pub(super) fn line_up(&mut self, stroke: Stroke) {
        self.set_speed = stroke.speed;
        self.request(Request::Address(stroke));
    }

    pub(super) fn notice(&mut self, notice: Notice) {
        self.buzz(notice);
        match notice {
            Notice::Refused(refusal) if self.hold != Hold::Simulated => self.say(format!("{refusal}.")),
            Notice::Struck(_) => {
                (self.ruling, self.message) = (None, None);
                self.learn(true);
            }
            Notice::Menu if self.hold == Hold::Stylus => self.summons.push(Summons::Menu),
            Notice::Button { down } if self.hold == Hold::Stylus => self.summons.push(Summons::Click { down }),
            _ => {}
        }
    }

    pub(super) fn learn(&mut self, has_struck: bool) {
        if let Some(lesson) = self.lesson {
            self.lesson = lesson.after(&self.cue, self.hold, has_struck);
            self.preferences.lesson = self.lesson.is_some();
        }
    }
}
