//! Shots that are under consideration: thinking of one, varying it, and trying it.

use ferrule_physics::{Simulation, Spot, Stroke};
use ferrule_rules::{Call, Position, Ruling, Scoring, Shot};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::Random;
use crate::mind::{Mind, Purpose};
use crate::noise::{MOST_TRIALS, TRIALS};
use crate::pots::Route;

/// The first guess at an idea's worth counts as this many trials.
const GUESS_WEIGHT: f64 = 2.0;
/// Until it has been tried with errors, a stroke that follows no route is trusted this far to do the same again.
const TRUST_IN_A_SCORE: f64 = 0.4;
const TRUST_IN_A_SAFETY: f64 = 0.8;

#[derive(Clone, Copy)]
pub(crate) struct Idea {
    /// With the cue ball placed.
    pub position: Position,
    pub call: Call,
    pub stroke: Stroke,
    /// The route, and how far left of the pocket's middle the ball is sent, in half widths.
    route: Option<(Route, f64)>,
    /// Whether it scores when it is played as meant.
    pub scores: bool,
    /// Whether it fouls when it is played as meant.
    pub fouls: bool,
    /// What looking further ahead added to its worth.
    pub foresight: f64,
    pub trials: usize,
    weight: f64,
    worth: f64,
    scored: f64,
}

impl Idea {
    pub fn worth(&self) -> f64 {
        self.worth / self.weight + self.foresight
    }

    pub fn chance(&self) -> f64 {
        self.scored / self.weight
    }
}

impl Mind<'_> {
    pub fn is_break(&self, position: &Position) -> bool {
        self.scoring == Scoring::Pots && position.is_opening()
    }

    pub fn pot_idea(&self, position: &Position, route: &Route, random: &mut Random) -> Option<Idea> {
        let stroke = Stroke { speed: self.speed_for(route, random), ..self.any_spin(position, random) };
        self.along(self.placed(position, route.from), *route, 0.0, stroke)
    }

    pub fn knock_idea(&self, position: &Position, random: &mut Random) -> Option<Idea> {
        let place =
            if self.is_break(position) { self.break_place(position, random) } else { self.any_place(position, random) };
        let from = place.or(position.layout().get(position.cue_ball()))?;
        let stroke = match self.is_break(position) {
            true => self.break_off(&self.as_seen(position, 0), from, random)?,
            false => self.knock(position, from, random)?,
        };
        let position = self.placed(position, from);
        Some(self.first_look(position, self.cleared(position.layout(), stroke)?, None))
    }

    /// A stroke straight at a legal ball, however steep, for when nothing else can be thought of.
    pub fn last_resort(&self, position: &Position) -> Option<Idea> {
        let (ball, layout) = (position.cue_ball(), position.layout());
        let line = layout.get(position.targets().iter().next()?)? - layout.get(ball)?;
        let stroke = Stroke { ball, ..Stroke::new(2.0, crate::sight::heading(line)) };
        Some(self.first_look(*position, self.raised(layout, stroke), None))
    }

    /// An idea near `parent`; a `step` of 1 is a change that a player would notice.
    pub fn variation(&self, parent: &Idea, step: f64, random: &mut Random) -> Option<Idea> {
        let mut change = |size: f64| step * size * random.sample::<f64, _>(StandardNormal);
        let (mut stroke, style) = (parent.stroke, &self.style);
        stroke.speed = (stroke.speed * libm::exp(change(0.1))).min(style.hardest);
        let tip = Spot::new(stroke.side + change(0.15 * style.side), stroke.height + change(0.2 * style.height));
        let out = libm::hypot(tip.x / style.side.max(1e-9), tip.y / style.height.max(1e-9));
        (stroke.side, stroke.height) = (tip.x / out.max(1.0), tip.y / out.max(1.0));
        let idea = match parent.route {
            Some((route, leftward)) => self.along(parent.position, route, leftward + change(0.15), stroke)?,
            None => {
                let stroke = self.cleared(parent.position.layout(), stroke)?;
                // The cue ball keeps its line, but for a small change, though the squirt is now different.
                let line = |stroke: &Stroke| crate::sight::heading(self.table.launched(stroke).0.xy());
                let aim = stroke.aim + line(&parent.stroke) - line(&stroke) + change(1.5 * self.line_spread);
                self.first_look(parent.position, Stroke { aim, ..stroke }, None)
            }
        };
        (idea.scores || !parent.scores).then_some(Idea { foresight: parent.foresight, ..idea })
    }

    fn placed(&self, position: &Position, from: Spot) -> Position {
        let mut placed = *position;
        if position.in_hand().is_some() && placed.place(self.table, position.cue_ball(), from).is_ok() {
            return placed;
        }
        *position
    }

    fn along(&self, position: Position, route: Route, leftward: f64, stroke: Stroke) -> Option<Idea> {
        let stroke = self.aim(position.layout(), &route, leftward, stroke)?;
        Some(self.first_look(position, stroke, Some((route, leftward))))
    }

    /// Plays the stroke with no error, and picks the call that suits what it does.
    fn first_look(&self, position: Position, stroke: Stroke, route: Option<(Route, f64)>) -> Idea {
        let seen = self.as_seen(&position, 0);
        let (call, ruling, worth) = self.simulate(|simulation| {
            simulation.play(seen.layout(), &stroke);
            let shot = Shot::from(&*simulation);
            let meant = route.map(|(route, _)| (route.need.ball, route.need.pocket));
            let pots = meant.into_iter().chain(shot.pots().filter(|_| meant.is_none()));
            let mut calls: Vec<Call> = pots.map(|(ball, pocket)| seen.call_for(ball, pocket)).collect();
            if meant.is_none() {
                calls.retain(|&call| call != Call::Nothing);
                calls.extend(seen.other_calls().iter().filter(|&&call| self.would_call(call)));
            }
            let judged = |call| {
                let (ruling, after) = self.judge(&seen, call, simulation);
                (call, ruling, self.worth(&ruling, &after))
            };
            let best = calls.into_iter().map(judged).reduce(|best, next| if next.2 > best.2 { next } else { best });
            best.unwrap_or_else(|| judged(seen.obvious_call(self.table, stroke.aim)))
        });
        let scores = ruling.scored();
        let trust = match route {
            Some((route, _)) => route.chance,
            None if scores => TRUST_IN_A_SCORE,
            None => TRUST_IN_A_SAFETY,
        };
        let guess = worth.min(trust * worth + (1.0 - trust) * self.worth_of_a_miss());
        let (worth, scored) = (guess * GUESS_WEIGHT, trust * f64::from(scores) * GUESS_WEIGHT);
        Idea {
            position,
            call,
            stroke,
            route,
            scores,
            fouls: ruling.foul.is_some(),
            foresight: 0.0,
            trials: 0,
            weight: GUESS_WEIGHT,
            worth,
            scored,
        }
    }

    fn would_call(&self, call: Call) -> bool {
        call == Call::Nothing || self.purpose == Purpose::Win && self.style.knows_tactics
    }

    /// Nobody can see the gaps in a rack, so each trial of a break is on a rack of its own.
    pub fn as_seen(&self, position: &Position, trial: usize) -> Position {
        let rack = || Position::rack(position.game(), position.options(), self.table, position.shooter(), trial as u64);
        let Some(Ok(mut imagined)) = self.is_break(position).then(rack) else { return *position };
        let cue_ball = position.cue_ball();
        let placed = position.layout().get(cue_ball).is_some_and(|at| imagined.place(self.table, cue_ball, at).is_ok());
        if placed { imagined } else { *position }
    }

    fn judge(&self, before: &Position, call: Call, simulation: &Simulation) -> (Ruling, Position) {
        let mut after = *before;
        (after.judge(self.table, call, simulation), after)
    }

    pub fn play(&self, position: &Position, call: Call, stroke: &Stroke) -> (Ruling, Position) {
        self.simulate(|simulation| {
            simulation.play(position.layout(), stroke);
            self.judge(position, call, simulation)
        })
    }

    /// What comes of the idea with the errors of one of the common trials.
    pub fn trial(&self, idea: &Idea, trial: usize) -> (Ruling, Position) {
        let stroke = self.style.noise.apply(self.table, &idea.stroke, TRIALS[trial].0);
        self.play(&self.as_seen(&idea.position, trial + 1), idea.call, &stroke)
    }

    /// Tries the idea until it has had this many `trials`.
    pub fn try_out(&self, idea: &mut Idea, trials: usize) {
        while idea.trials < trials.min(MOST_TRIALS) && !self.is_cancelled() {
            let ((ruling, after), weight) = (self.trial(idea, idea.trials), TRIALS[idea.trials].1);
            idea.trials += 1;
            idea.weight += weight;
            idea.worth += weight * self.worth(&ruling, &after);
            idea.scored += weight * f64::from(ruling.scored());
        }
    }
}
