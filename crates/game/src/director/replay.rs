//! Shots already played, shown again. The match itself is not touched.

use ferrule_physics::Physics;

use super::{Activity, Director, News};

/// Seconds that a replayed shot's result stays on show.
const BETWEEN_SHOTS: f64 = 1.2;

impl Director {
    pub(super) fn show_replay(&mut self, turn: Option<usize>) {
        match (self.replay, turn, self.activity) {
            (None, None, _) => return,
            (None, _, Activity::Rolling) => return self.news.push(News::Said("Wait for the balls to stop.".into())),
            _ => {}
        }
        self.replay = turn.filter(|&turn| turn < self.contest.turns.len());
        let Some(turn) = self.replay.map(|turn| self.contest.turns[turn]) else { return self.settle(None) };
        self.playback.lay_out(turn.before.position.layout(), Physics::Real);
        self.begin(Activity::LiningUp { stroke: turn.attempt.stroke, call: turn.attempt.call, progress: 0.3 });
    }

    pub(super) fn strike_again(&mut self, turn: usize) {
        let turn = self.contest.turns[turn];
        self.playback.strike(turn.before.position.layout(), &turn.attempt.stroke, turn.attempt.physics);
        self.begin(Activity::Rolling);
    }

    /// Ends on the saved result, which an improved physics might not give.
    pub(super) fn end_replayed_shot(&mut self) {
        if let Some(turn) = self.replay {
            self.playback.lay_out(&self.contest.turns[turn].after, Physics::Real);
        }
        self.begin(Activity::Resting(BETWEEN_SHOTS));
    }

    /// The last shot comes round again until the player leaves.
    pub(super) fn show_next_replayed_shot(&mut self) {
        self.show_replay(self.replay.map(|turn| (turn + 1).min(self.contest.turns.len() - 1)));
    }
}
