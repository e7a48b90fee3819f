//! The free table: stopping the balls, undo and redo, adding balls and dropping them.

use std::sync::Arc;

use ferrule_physics::{Ball, Layout, Spot, Stroke, Vector};
use ferrule_rules::{Drill, Position, Race};

use super::{Activity, Director, Edit, News};
use crate::Turn;

/// Seconds for which a drill's balls stay where they stopped.
const BETWEEN_TRIES: f64 = 2.0;

/// The table before a change, and the stroke if that was the change.
#[derive(Clone, Copy)]
struct Moment {
    race: Race,
    stroke: Option<Stroke>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Moment>,
    undone: Vec<Moment>,
    /// The balls stop as soon as each has a clear place on the cloth.
    pub stopping: bool,
}

impl History {
    pub fn remember(&mut self, race: Race, stroke: Option<Stroke>) {
        if race.position.is_free() {
            self.done.push(Moment { race, stroke });
            self.undone.clear();
        }
    }
}

impl Director {
    pub(super) fn edit(&mut self, edit: Edit) {
        if !self.contest.position().is_free() || self.replay.is_some() {
            return self.news.push(News::Said("That is for the practice table only.".into()));
        }
        let rolling = self.activity == Activity::Rolling;
        match edit {
            Edit::Stop | Edit::Undo if self.contest.drill.is_some() => self.set_up_again(),
            _ if self.contest.drill.is_some() => {
                self.news.push(News::Said("A drill's table cannot be changed.".into()))
            }
            Edit::Stop if rolling => self.history.stopping = true,
            Edit::Stop if self.history.done.last().is_none_or(|last| last.stroke.is_none()) => {}
            Edit::Stop | Edit::Undo => self.travel(|history| (&mut history.done, &mut history.undone)),
            Edit::Redo => self.travel(|history| (&mut history.undone, &mut history.done)),
            Edit::Toggle(ball) => self.toggle(ball),
            Edit::Physics(physics) => (self.physics, self.history.stopping) = (physics, rolling),
        }
    }

    /// Scores a try at a drill, and leaves the balls on show for a while.
    pub(super) fn mark(&mut self, drill: &'static Drill, turn: Turn) {
        let result = drill.judge(self.playback.simulation());
        if result.passed {
            let player = self.contest.shooter().name.clone();
            self.services.scribe.write(move |store| store.record_drill(&player, drill.name, result.score.into()));
        }
        self.news.push(News::Ruled { turn: Box::new(turn), words: result.words, is_fault: !result.passed });
        Arc::make_mut(&mut self.contest).race = turn.before;
        self.begin(Activity::Resting(BETWEEN_TRIES));
    }

    /// Goes to the top of the first stack, and leaves the present on the second.
    fn travel(&mut self, stacks: fn(&mut History) -> (&mut Vec<Moment>, &mut Vec<Moment>)) {
        let (from, to) = stacks(&mut self.history);
        let Some(moment) = from.pop() else { return };
        let contest = Arc::make_mut(&mut self.contest);
        to.push(Moment { race: contest.race, ..moment });
        (contest.race, contest.rolling) = (moment.race, None);
        self.settle(moment.stroke);
    }

    pub(super) fn try_to_stop(&mut self) {
        if !self.history.stopping {
            return;
        }
        let mut layout = Layout::new();
        self.playback.simulation().layout().iter().for_each(|(ball, spot)| layout.set(ball, spot));
        if (self.contest.position().layout().balls() - layout.balls()).contains(Ball::CUE) {
            self.add(&mut layout, Ball::CUE);
        }
        if self.rearrange(layout).is_ok() {
            self.settle(None);
        }
    }

    fn toggle(&mut self, ball: Ball) {
        let before = self.contest.race;
        let mut layout = *before.position.layout();
        if layout.balls().contains(ball) {
            layout.remove(ball)
        } else {
            self.add(&mut layout, ball)
        }
        match self.rearrange(layout) {
            Ok(()) => {
                self.history.remember(before, None);
                self.settle(None);
            }
            Err(reason) => self.news.push(News::Said(reason)),
        }
    }

    /// On the first free spot of a grid that starts at the head string.
    fn add(&self, layout: &mut Layout, ball: Ball) {
        let table = self.contest.table();
        let pitch = 4.0 * table.ball_radius();
        let grid =
            (0..Ball::COUNT as i32).flat_map(|row| [0, 1, -1, 2, -2].map(|seat| Spot::new(row.into(), seat.into())));
        let mut spots = grid.map(|place| place * pitch - Spot::x() * table.length() / 4.0);
        if let Some(spot) = spots.find(|&spot| table.fits(layout, ball, spot)) {
            layout.set(ball, spot);
        }
    }

    /// The position stays as it was until the ball has come to rest, so that none ever holds a ball in the air.
    pub(super) fn drop_ball(&mut self, ball: Ball, centre: Vector) {
        let mut layout = *self.contest.position().layout();
        layout.raise(ball, centre);
        if let Err(reason) = self.contest.table().check(&layout) {
            return self.news.push(News::Said(reason.to_string()));
        }
        self.history.remember(self.contest.race, None);
        self.playback.lay_out(&layout, self.physics);
        self.begin(Activity::Rolling);
    }

    fn rearrange(&mut self, layout: Layout) -> Result<(), String> {
        let old = self.contest.position();
        let position = Position::from_layout(old.game(), old.options(), self.contest.table(), layout);
        let contest = Arc::make_mut(&mut self.contest);
        (contest.race, contest.rolling) = (position.map_err(|error| error.to_string())?.into(), None);
        Ok(())
    }
}
