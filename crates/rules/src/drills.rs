//! Drills: one shot each, from a set layout, with a goal that is checked and scored.

use std::sync::{Arc, LazyLock};

use ferrule_physics::{Ball, BallSet, Cushion, Layout, Pocket, Spot, Stroke, Table};
use serde::{Deserialize, Deserializer};

use crate::ruling::capital;
use crate::{Game, Options, Position, Shot, the};

macro_rules! files {
    ($($name:literal,)+) => { [$(($name, include_str!(concat!("../../../assets/drills/", $name, ".toml")))),+] };
}

/// From the easiest to the hardest.
const FILES: &[(&str, &str)] = &files![
    "straight-pot",
    "lag",
    "stop",
    "follow",
    "draw",
    "half-ball-cut",
    "thin-cut",
    "along-the-rail",
    "tangent-line",
    "one-cushion-position",
    "two-cushion-position",
    "long-draw",
    "combination",
    "cross-side-bank",
    "cross-corner-bank",
    "kick",
    "safety",
    "jump",
    "masse",
    "three-cushions",
];

/// What a pass scores. Ending nearer the middle of the zone adds up to as much again.
const PASS_MARK: f64 = 50.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drill {
    /// That of its file. It never changes, so a personal best can be kept under it.
    #[serde(skip)]
    pub name: &'static str,
    pub title: String,
    pub goal: String,
    #[serde(deserialize_with = "named_table")]
    pub table: Arc<Table>,
    /// A stroke that passes, or is near one that does.
    #[serde(deserialize_with = "in_degrees")]
    pub hint: Stroke,
    pub zone: Zone,
    pub balls: Layout,
    pass: Conditions,
}

/// The circle in which the cue ball's centre should stop.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub centre: Spot,
    pub radius: f64,
    /// If not, it only adds to the score.
    pub required: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conditions {
    pot: Option<Pot>,
    /// The ball to hit first, if it is not the one to pot.
    first: Option<Ball>,
    /// A ball that the cue ball must hit after that.
    then: Option<Ball>,
    approach: Option<Approach>,
    /// Cushions that the cue ball must meet after the first ball, and before `then`.
    cushions: usize,
    /// Cushions that the first ball must meet, not counting jaws.
    banks: usize,
    /// A cushion that the cue ball must meet.
    reaches: Option<Cushion>,
    untouched: BallSet,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pot {
    ball: Ball,
    pocket: Pocket,
}

/// How the cue ball gets to the first ball.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Approach {
    /// With a ball in the way, this takes a jump.
    Straight,
    /// More than a ball's width to one side of the straight line.
    Curve,
    Cushion,
}

/// How one try at a drill went.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub passed: bool,
    /// 0 for a failure, and 50 to 100 for a pass.
    pub score: u8,
    pub words: String,
}

impl Drill {
    pub fn all() -> &'static [Drill] {
        static DRILLS: LazyLock<Vec<Drill>> = LazyLock::new(|| {
            let read = |&(name, text)| Drill { name, ..toml::from_str(text).expect("the built-in drills are tested") };
            FILES.iter().map(read).collect()
        });
        &DRILLS
    }

    /// A free table with the drill's balls on it.
    pub fn position(&self) -> Position {
        Position::from_layout(Game::Practice, Options::default(), &self.table, self.balls)
            .expect("the built-in drills are tested")
    }

    /// Judges a shot from the drill's layout, once the balls have stopped. `shot` is a `&Simulation`.
    pub fn judge<'a>(&self, shot: impl Into<Shot<'a>>) -> Attempt {
        match self.distance_from_the_mark(&shot.into()) {
            Ok(distance) => {
                let score = (PASS_MARK * (2.0 - (distance / self.zone.radius).min(1.0))).round() as u8;
                let words =
                    format!("Passed, {:.0} cm from the middle of the circle: {score} points.", 100.0 * distance);
                Attempt { passed: true, score, words }
            }
            Err(fault) => Attempt { passed: false, score: 0, words: capital(&fault) + "." },
        }
    }

    /// How far from the zone's centre the cue ball stopped, or the first thing that went wrong.
    fn distance_from_the_mark(&self, shot: &Shot) -> Result<f64, String> {
        let pass = &self.pass;
        require(shot.struck() == Some(Ball::CUE), || "strike the cue ball".into())?;
        for ball in pass.untouched.iter() {
            require(shot.contacts(ball).next().is_none(), || format!("{} was touched", the(ball)))?;
        }
        if let Some(first) = pass.first.or(pass.pot.map(|pot| pot.ball)) {
            self.check_contacts(shot, first)?;
        }
        if let Some(Pot { ball, pocket }) = pass.pot {
            let missed = || format!("{} missed the {pocket} pocket", the(ball));
            require(shot.pots().any(|pot| pot == (ball, pocket)), missed)?;
        }
        if let Some(wanted) = pass.reaches {
            let reached = shot.cushions().any(|(_, ball, cushion, _)| (ball, cushion) == (Ball::CUE, wanted));
            require(reached, || format!("the cue ball did not reach the {wanted} cushion"))?;
        }
        let at = shot.after.get(Ball::CUE).ok_or("the cue ball left the cloth")?;
        let distance = (at - self.zone.centre).norm();
        let outside = 100.0 * (distance - self.zone.radius);
        let short = || format!("the cue ball stopped {:.0} cm outside the circle", outside.ceil());
        require(outside <= 0.0 || !self.zone.required, short).map(|()| distance)
    }

    fn check_contacts(&self, shot: &Shot, first: Ball) -> Result<(), String> {
        let pass = &self.pass;
        let hit = shot.first_contact(Ball::CUE, BallSet::of(first)).filter(|&(_, ball)| ball == first);
        let (time, _) = hit.ok_or_else(|| format!("{} was not hit first", the(first)))?;
        match pass.approach.filter(|&wanted| wanted != self.approach(shot, first, time)) {
            Some(Approach::Curve) => return Err("curve round, and keep off the cushions".into()),
            Some(Approach::Cushion) => return Err("go off a cushion first".into()),
            Some(Approach::Straight) => return Err("go straight over, and keep off the cushions".into()),
            None => {}
        }
        let banks = shot.cushions().filter(|&(_, ball, _, jaw)| ball == first && !jaw).count();
        require(banks >= pass.banks, || format!("{} did not come off a cushion", the(first)))?;
        let end = match pass.then {
            Some(ball) => shot.meeting(Ball::CUE, ball).ok_or_else(|| format!("the cue ball missed {}", the(ball)))?,
            None => f64::MAX,
        };
        let cushions = shot.cushion_count(&self.table, Ball::CUE, time..end);
        require(cushions >= pass.cushions, || format!("the cue ball met {cushions} of {} cushions", pass.cushions))
    }

    fn approach(&self, shot: &Shot, first: Ball, contact: f64) -> Approach {
        let [from, to] = [Ball::CUE, first].map(|ball| self.balls.get(ball).unwrap_or_default());
        let left = Spot::new(from.y - to.y, to.x - from.x).normalize();
        let strayed = |side: Spot| shot.paths.farthest(Ball::CUE, side, 0.0..contact) - from.dot(&side);
        match () {
            () if shot.cushion_count(&self.table, Ball::CUE, 0.0..contact) > 0 => Approach::Cushion,
            () if strayed(left).max(strayed(-left)) > 2.0 * self.table.ball_radius() => Approach::Curve,
            () => Approach::Straight,
        }
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

fn named_table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Table>, D::Error> {
    Table::named(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn in_degrees<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stroke, D::Error> {
    let stroke = Stroke::deserialize(deserializer)?;
    Ok(Stroke { aim: stroke.aim.to_radians(), elevation: stroke.elevation.to_radians(), ..stroke })
}
