//! Hints before a shot, and what was off after a miss.

use std::sync::Arc;

use ferrule_ai::Decision;
use ferrule_haptics::Mode;
use ferrule_physics::{Physics, turn_between};

use super::{Hold, Session};
use crate::Turn;
use crate::director::{Activity, Command};
use crate::thinker::Thought;

/// A cue turned this far from a hint is on another shot, for which the hint's call is not meant.
const ANOTHER_SHOT: f64 = 4f64.to_radians();

#[derive(Default)]
pub(super) struct Coach {
    /// With the turn that it is for.
    hint: Option<(u64, Thought<Option<Decision>>)>,
    /// The hint's aim, and whether the cue has come to it yet.
    shown: Option<(f64, bool)>,
    review: Option<Thought<Option<String>>>,
}

impl Coach {
    pub fn is_hinting(&self) -> bool {
        self.shown.is_some()
    }

    pub fn forget_hint(&mut self) {
        (self.hint, self.shown) = (None, None);
    }
}

impl Session {
    pub(super) fn ask_for_hint(&mut self) {
        if self.table.activity != Activity::Waiting {
            return self.say("A hint needs the balls still, and your turn.");
        }
        let (table, position, turn) = (Arc::clone(self.table()), *self.position(), self.table.turn);
        let drill = self.contest().drill;
        let thought = self.services.thinker.think(move |cancel| match drill {
            Some(drill) => ferrule_ai::drill_hint(drill).map(Decision::Shoot),
            None => ferrule_ai::hint(&table, &position, turn, cancel),
        });
        self.coach.hint = Some((turn, thought));
        self.say("Looking for a shot…");
    }

    pub(super) fn review(&mut self, turn: &Turn) {
        let by_a_person =
            self.table.contest.players[turn.ruling.shooter].computer.is_none() && self.hold != Hold::Simulated;
        if self.preferences.coach && by_a_person && turn.attempt.physics == Physics::Real {
            let (table, Turn { before, attempt, .. }) = (Arc::clone(self.table()), *turn);
            let (drill, scored) = (self.contest().drill, turn.ruling.scored());
            let review = move |_: &_| match drill {
                Some(drill) => ferrule_ai::drill_review(drill, &attempt.stroke),
                None if scored => None,
                None => ferrule_ai::review(&table, &before.position, attempt.call, &attempt.stroke),
            };
            self.coach.review = Some(self.services.thinker.think(review));
        }
    }

    pub(super) fn take_advice(&mut self) {
        if let Some(words) = self.coach.review.as_ref().and_then(Thought::take).flatten() {
            self.say(words);
        }
        if let Some((aim, was_reached)) = &mut self.coach.shown {
            let is_on_it = turn_between(*aim, self.cue.address.aim).abs() < ANOTHER_SHOT;
            *was_reached |= is_on_it;
            // A hand in a headset wanders while it looks for the line.
            if *was_reached && !is_on_it && self.hold != Hold::Hands {
                self.coach.shown = None;
                self.command(Command::Call(None));
            }
        }
        // A locked cue cannot be turned to it.
        let hint = self.coach.hint.as_ref().filter(|(turn, _)| *turn == self.table.turn && !self.is_committed());
        match hint.and_then(|(_, thought)| thought.take()) {
            None => {}
            Some(None) => self.say("There is no shot to suggest here."),
            Some(Some(Decision::Choose(choice))) => self.say(format!("Hint: “{}.”", choice.label())),
            Some(Some(Decision::Shoot(plan))) => {
                if let Some(spot) = plan.place {
                    self.command(Command::Place(plan.intended.ball, spot));
                }
                self.command(Command::Call(Some(plan.call)));
                self.set_mode(Mode::Play);
                (self.coach.shown, self.pointing.spot) = (Some((plan.intended.aim, false)), None);
                self.line_up(plan.intended);
                let (speed, chance) = (plan.intended.speed, (100.0 * plan.chance).min(99.0));
                self.say(format!(
                    "Hint: this line at {speed:.1} m/s. A strong player scores with it about {chance:.0} % of the time."
                ));
            }
        }
    }
}
