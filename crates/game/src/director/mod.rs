//! Runs a match: whose turn it is, the shot, the ruling, the save.

mod computer;
mod messages;
mod practice;
mod replay;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ferrule_ai::Decision;
use ferrule_haptics::{Action, TableView};
use ferrule_physics::{Ball, BallSet, Event, Physics, Spot, Stroke};
use ferrule_rules::{Call, Choice};
pub use messages::{Activity, Command, Edit, News, Snapshot};

use crate::playback::Playback;
use crate::store::{Scribe, Store};
use crate::thinker::{Thinker, Thought};
use crate::{Attempt, Match, Turn};

/// The slowest and fastest that practice and replays run.
pub const TIME_SCALES: [f64; 8] = [0.05, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 4.0];
/// A hurried shot runs this much faster than a real one.
const HURRY: f64 = 25.0;
/// Seconds to read the result of a rack before the next is set up.
const BETWEEN_RACKS: f64 = 3.5;

/// What the director leans on, outside the loops.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub scribe: Scribe,
    pub thinker: Thinker,
    /// Scales how many shots the computer tries.
    pub effort: f64,
}

pub(crate) struct Director {
    services: Services,
    contest: Arc<Match>,
    save_path: PathBuf,
    playback: Playback,
    activity: Activity,
    thought: Option<Thought<Option<Decision>>>,
    replay: Option<usize>,
    history: practice::History,
    call: Option<Call>,
    physics: Physics,
    time_scale: f64,
    paused: bool,
    hurried: bool,
    input: String,
    /// On the loops' clock: this step, and the last stroke.
    pub now: Duration,
    struck_at: Duration,
    turn: u64,
    strokes: u32,
    pub news: Vec<News>,
}

impl Director {
    pub fn new(contest: Arc<Match>, services: Services) -> Self {
        let mut director = Self {
            save_path: PathBuf::new(),
            playback: Playback::new(contest.table()),
            contest: Arc::clone(&contest),
            services,
            activity: Activity::Waiting,
            thought: None,
            replay: None,
            history: practice::History::default(),
            call: None,
            physics: Physics::Real,
            time_scale: 1.0,
            paused: false,
            hurried: false,
            input: String::new(),
            now: Duration::ZERO,
            struck_at: Duration::ZERO,
            turn: 0,
            strokes: 0,
            news: Vec::new(),
        };
        director.start(contest, None);
        director
    }

    pub fn obey(&mut self, command: Command) {
        let waiting = self.activity == Activity::Waiting;
        match command {
            Command::Start { contest, resumed } => self.start(contest, resumed),
            Command::Choose(choice) if waiting => self.choose(choice),
            Command::Place(ball, spot) if waiting => self.place(ball, spot),
            Command::Call(call) if waiting => self.call = call,
            Command::Stalemate if waiting && self.contest.is_stalemate() => {
                let contest = Arc::make_mut(&mut self.contest);
                contest.race.position.stalemate(contest.venue.table());
                self.save();
                self.settle(None);
            }
            Command::Hurry if matches!(self.activity, Activity::Resting(_)) => self.activity = Activity::Resting(0.0),
            Command::Hurry => self.hurried = self.activity == Activity::Rolling && self.physics == Physics::Real,
            Command::Pause(paused) => self.paused = paused,
            Command::Input(name) => self.input = name,
            Command::TimeScale(scale) => self.time_scale = scale,
            Command::Replay(turn) => self.show_replay(turn),
            Command::Practice(edit) => self.edit(edit),
            Command::Choose(_) | Command::Place(..) | Command::Call(_) | Command::Stalemate => {}
        }
    }

    /// What the cue did. Anything done in an earlier turn came too late.
    pub fn act(&mut self, action: Action) {
        let (Action::Strike { turn, .. } | Action::SetDown { turn, .. }) = action;
        if turn != self.turn || self.activity != Activity::Waiting {
            return;
        }
        match action {
            Action::Strike { stroke, .. } if self.contest.position().strikable().contains(stroke.ball) => {
                let call =
                    self.call.unwrap_or_else(|| self.contest.position().obvious_call(self.contest.table(), stroke.aim));
                self.strike(call, stroke);
            }
            Action::Strike { .. } => self.turn += 1,
            Action::SetDown { ball, centre, raised: true, .. } => self.drop_ball(ball, centre),
            Action::SetDown { ball, centre, .. } => self.place(ball, centre.xy()),
        }
    }

    /// Moves on by `seconds` of real time. `tell` gets each event, with how many real seconds ahead it lies.
    pub fn step(&mut self, seconds: f64, mut tell: impl FnMut(f64, &Event)) {
        if self.paused {
            return;
        }
        let (rate, hurried) = (self.rate(), self.hurried);
        self.playback.advance(seconds * rate, |ahead, event| {
            if !hurried {
                tell(ahead / rate, event);
            }
        });
        match self.activity {
            Activity::Waiting | Activity::Over => {}
            Activity::Thinking => self.take_decision(),
            Activity::LiningUp { stroke, call, progress } => self.line_up(stroke, call, progress, seconds),
            Activity::Rolling if !self.playback.is_done() => self.try_to_stop(),
            Activity::Rolling if self.replay.is_some() => self.end_replayed_shot(),
            Activity::Rolling => self.judge(),
            Activity::Resting(left) if left > seconds => self.activity = Activity::Resting(left - seconds),
            Activity::Resting(_) if self.replay.is_some() => self.show_next_replayed_shot(),
            Activity::Resting(_) => self.set_up_again(),
        }
    }

    /// The next rack, or the next try at a drill.
    fn set_up_again(&mut self) {
        let contest = Arc::make_mut(&mut self.contest);
        match contest.drill {
            Some(drill) => (contest.race, contest.rolling) = (drill.position().into(), None),
            None => contest.race.next_rack(contest.venue.table()),
        }
        let last_try = contest.drill.and(contest.turns.last()).map(|turn| turn.attempt.stroke);
        self.settle(last_try);
    }

    fn rate(&self) -> f64 {
        match (self.paused, self.hurried) {
            (true, _) => 0.0,
            (_, true) => HURRY,
            _ if self.replay.is_some() || self.contest.position().is_free() => self.time_scale,
            _ => 1.0,
        }
    }

    fn start(&mut self, contest: Arc<Match>, resumed: Option<PathBuf>) {
        self.playback = Playback::new(contest.table());
        self.save_path = self.services.store.new_match_path();
        if let Some(old) = resumed {
            let new = self.save_path.clone();
            self.services.scribe.write(move |store| store.claim_match(&old, &new));
        }
        (self.contest, self.history) = (contest, practice::History::default());
        (self.physics, self.time_scale, self.replay) = (Physics::Real, 1.0, None);
        self.news.push(News::Started);
        match self.contest.rolling {
            Some(attempt) => self.strike(attempt.call, attempt.stroke),
            None => self.settle(self.contest.suggested),
        }
    }

    /// Lays out the match's position, and hands the table to whoever is next.
    fn settle(&mut self, stroke: Option<Stroke>) {
        let position = *self.contest.position();
        self.playback.lay_out(position.layout(), Physics::Real);
        self.begin(if self.contest.is_over() {
            Activity::Over
        } else if position.outcome().is_some() {
            Activity::Resting(BETWEEN_RACKS)
        } else if self.contest.shooter().computer.is_some() {
            Activity::Thinking
        } else {
            Activity::Waiting
        });
        match (self.activity, self.contest.shooter().computer) {
            (Activity::Thinking, Some(level)) => self.thought = Some(self.think(level, self.services.effort)),
            (Activity::Waiting, _) => self.news.push(News::YourTurn { stroke }),
            _ => {}
        }
    }

    fn begin(&mut self, activity: Activity) {
        (self.activity, self.thought, self.call, self.hurried) = (activity, None, None, false);
        self.history.stopping = false;
        self.turn += 1;
    }

    fn choose(&mut self, choice: Choice) {
        let before = self.contest.race;
        let name = self.contest.shooter().name.clone();
        let contest = Arc::make_mut(&mut self.contest);
        match contest.race.position.choose(contest.venue.table(), choice) {
            Ok(()) => self.news.push(News::Said(format!("{name}: “{}.”", choice.label()))),
            Err(refusal) => return self.news.push(News::Said(refusal.to_string())),
        }
        self.history.remember(before, None);
        self.save();
        self.settle(None);
    }

    fn place(&mut self, ball: Ball, spot: Spot) {
        let before = self.contest.race;
        let contest = Arc::make_mut(&mut self.contest);
        match contest.race.position.place(contest.venue.table(), ball, spot) {
            Ok(()) => {
                self.history.remember(before, None);
                self.playback.lay_out(self.contest.position().layout(), Physics::Real);
                self.news.push(News::Placed);
            }
            Err(refusal) => self.news.push(News::Said(refusal.to_string())),
        }
    }

    fn strike(&mut self, call: Call, stroke: Stroke) {
        self.history.remember(self.contest.race, Some(stroke));
        self.playback.strike(self.contest.position().layout(), &stroke, self.physics);
        Arc::make_mut(&mut self.contest).rolling = Some(Attempt { call, stroke, physics: self.physics });
        (self.strokes, self.struck_at) = (self.strokes + 1, self.now);
        self.begin(Activity::Rolling);
        self.save();
    }

    fn judge(&mut self) {
        let contest = Arc::make_mut(&mut self.contest);
        let (before, attempt) = (contest.race, contest.rolling.take());
        let call = attempt.map_or(Call::Nothing, |attempt| attempt.call);
        let simulation = self.playback.simulation();
        let ruling = contest.race.position.judge(contest.venue.table(), call, simulation);
        if let Some(attempt) = attempt {
            let turn = Turn { before, attempt, ruling, after: simulation.layout() };
            contest.turns.push(turn);
            if let Some(drill) = contest.drill {
                return self.mark(drill, turn);
            }
            let words = ruling.words(contest.names());
            self.news.push(News::Ruled { turn: Box::new(turn), words, is_fault: ruling.foul.is_some() });
            self.save();
            if !before.position.is_free() {
                let (contest, input, struck_at) = (Arc::clone(&self.contest), self.input.clone(), self.struck_at);
                self.services.scribe.write(move |store| store.record_shot(&contest, &input, struck_at));
            }
        }
        self.settle(None);
    }

    fn save(&self) {
        if !self.contest.position().is_free() {
            let (contest, path) = (Arc::clone(&self.contest), self.save_path.clone());
            self.services.scribe.write(move |store| store.save_match(&path, &contest));
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            contest: Arc::clone(&self.contest),
            activity: self.activity,
            replay: self.replay,
            call: self.call,
            physics: self.physics,
            time_scale: self.time_scale,
            bodies: self.playback.bodies(),
            taken: self.now,
            rate: self.rate(),
            turn: self.turn,
            strokes: self.strokes,
        }
    }
}

impl Snapshot {
    /// What the cue needs of it.
    pub(crate) fn for_the_cue(&self) -> TableView {
        let (position, table) = (self.contest.position(), self.contest.table());
        let allowed = |balls| if self.activity == Activity::Waiting { balls } else { BallSet::EMPTY };
        TableView {
            table: Arc::clone(table),
            taken: self.taken,
            time: self.bodies.time,
            motions: self.bodies.motions,
            pins: self.bodies.pins.map(|pin| pin.is_some() && self.activity != Activity::Rolling),
            strikable: allowed(position.strikable()),
            movable: allowed(self.contest.movable()),
            area: position.in_hand().map(|hand| hand.area(table)).map(|area| [area.min, area.max]),
            may_drop: position.is_free(),
            turn: self.turn,
        }
    }
}
