//! A stylus in camera mode: with its button down, the hand holds the view.

use ferrule_haptics::{CueState, Mode};
use nalgebra::Vector2;

use super::{Hold, Session};
use crate::Action;

/// For each metre of the hand: a half turn in the width of a Touch's workspace.
const TURN: f64 = 20.0;
const PITCH: f64 = 10.0;
const ZOOM: f64 = 18.0;
const PAN: f64 = 6.0;

impl Session {
    pub(super) fn follow_stylus(&mut self, before: &CueState) {
        let grips =
            |cue: &CueState| cue.sample.is_usable() && (cue.sample.buttons.first || self.held.contains(&Action::Lock));
        if self.hold != Hold::Stylus || self.mode != Mode::Camera || self.in_menu || !grips(before) || !grips(&self.cue)
        {
            return;
        }
        let by = self.cue.sample.position - before.sample.position;
        if self.held.contains(&Action::Pan) {
            self.camera.pan(Vector2::new(-by.x, by.z) * PAN, self.table.contest.table());
        } else {
            self.camera.turn(by.x * TURN, by.y * PITCH);
            self.camera.zoom((by.z * ZOOM).exp());
        }
    }
}
