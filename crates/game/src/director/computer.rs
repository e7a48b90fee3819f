//! The computer's visit to the table: it thinks, lines up in plain sight, and strikes.

use std::f64::consts::PI;
use std::sync::Arc;

use ferrule_ai::{Decision, Level};
use ferrule_physics::Stroke;
use ferrule_physics::cue::{Pose, least_elevation};
use ferrule_rules::Call;

use super::{Activity, Director, Snapshot};
use crate::thinker::Thought;

/// Seconds from the cue's appearing to the hit.
const LINING_UP: f64 = 2.2;
/// The shares of that time by which the cue is on its line, has had its practice swing, and is drawn right back.
const STAGES: [f64; 3] = [0.3, 0.62, 0.95];

impl Director {
    /// The seed depends only on the match and the shot, so a resumed match goes on as it would have.
    pub fn think(&self, level: Level, effort: f64) -> Thought<Option<Decision>> {
        let (table, position) = (Arc::clone(self.contest.table()), *self.contest.position());
        let seed = self.contest.seed.rotate_left(20) ^ self.contest.turns.len() as u64;
        self.services
            .thinker
            .think(move |cancel| ferrule_ai::Player::new(level, effort, seed).decide(&table, &position, cancel))
    }

    pub(super) fn take_decision(&mut self) {
        match self.thought.as_ref().and_then(Thought::take).flatten() {
            None => {}
            Some(Decision::Choose(choice)) => self.choose(choice),
            Some(Decision::Shoot(plan)) => {
                if let Some(spot) = plan.place {
                    self.place(plan.executed.ball, spot);
                }
                self.begin(Activity::LiningUp { stroke: plan.executed, call: plan.call, progress: 0.0 });
            }
        }
    }

    pub(super) fn line_up(&mut self, stroke: Stroke, call: Call, progress: f64, seconds: f64) {
        let progress = progress + seconds / LINING_UP;
        match self.replay {
            _ if progress < 1.0 => self.activity = Activity::LiningUp { stroke, call, progress },
            Some(turn) => self.strike_again(turn),
            None => self.strike(call, stroke),
        }
    }
}

impl Snapshot {
    /// The cue of the computer, or of a replay.
    pub fn demonstrated_cue(&self) -> Option<Pose> {
        let Activity::LiningUp { stroke, progress, .. } = self.activity else { return None };
        let (table, layout) = (self.contest.table(), self.race().position.layout());
        let through = |from: f64, to: f64| ((progress - from) / (to - from)).clamp(0.0, 1.0);
        let eased = |share: f64| (1.0 - (PI * share).cos()) / 2.0;

        let mut address = Stroke { aim: stroke.aim + 0.16 * (1.0 - eased(through(0.0, STAGES[0]))), ..stroke };
        address.elevation = least_elevation(table, layout, &address);
        let swing = 0.04 * eased(2.0 * through(STAGES[0], STAGES[1]));
        let backswing = (0.03 + 0.03 * stroke.speed).min(0.22) * eased(through(STAGES[1], STAGES[2]));
        let gap = (0.012 + swing + backswing) * (1.0 - through(STAGES[2], 1.0).powi(2));
        let centre = layout.position(stroke.ball, table.ball_radius())?;
        Some(Pose::at_contact(&address, centre, table.ball_radius()).advanced(-gap))
    }
}
