//! What there is to show.

use std::sync::Arc;

use ferrule_haptics::{CueState, Mode, Phase};
use ferrule_physics::{Spot, Table};
use ferrule_rules::{Call, Position};

use super::{Hold, Session};
use crate::{Activity, Guide, Match, Services, Snapshot};

impl Session {
    pub fn snapshot(&self) -> &Snapshot {
        &self.table
    }

    pub fn contest(&self) -> &Arc<Match> {
        &self.table.contest
    }

    pub fn table(&self) -> &Arc<Table> {
        self.table.contest.table()
    }

    /// The position on show, which in a replay is not the match's.
    pub fn position(&self) -> &Position {
        &self.table.race().position
    }

    pub fn services(&self) -> &Services {
        &self.services
    }

    pub fn cue(&self) -> &CueState {
        &self.cue
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn hold(&self) -> Hold {
        self.hold
    }

    pub fn is_focused(&self) -> bool {
        self.focused
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether a person has a cue in hand and a ball to strike.
    pub fn is_aiming(&self) -> bool {
        self.table.activity == Activity::Waiting
            && self.cue.turn == self.table.turn
            && matches!(self.cue.phase, Phase::Aiming | Phase::Bridged | Phase::Locked)
    }

    /// The cue's speed if the player let go, clicked or struck at the set power now, m/s.
    pub fn intended_speed(&self) -> f64 {
        self.cue.release_speed.or(self.pointed_speed()).unwrap_or(self.set_speed)
    }

    /// The call that a stroke now would be judged by.
    pub fn call(&self) -> Call {
        match self.table.activity {
            Activity::Waiting if self.position().must_choose() => Call::Nothing,
            Activity::Waiting => {
                self.table.call.unwrap_or_else(|| self.position().obvious_call(self.table(), self.cue.address.aim))
            }
            Activity::LiningUp { call, .. } => call,
            _ => self.table.contest.rolling.map_or(Call::Nothing, |attempt| attempt.call),
        }
    }

    pub fn guide(&self) -> &Guide {
        &self.guide
    }

    /// The last shot's ruling in words, and whether it was a foul.
    pub fn ruling(&self) -> Option<(String, bool)> {
        let Some(turn) = self.table.replay else { return self.ruling.clone() };
        let ruling = self.table.contest.turns[turn].ruling;
        matches!(self.table.activity, Activity::Resting(_))
            .then(|| (ruling.words(self.table.contest.names()), ruling.foul.is_some()))
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_ref().map(|(words, _)| words.as_str())
    }

    pub(super) fn addressed_spot(&self) -> Option<Spot> {
        self.position().layout().get(self.cue.address.ball)
    }
}
