//! Ways to pot a ball, by geometry alone. They say which strokes are worth simulating.

use ferrule_physics::{Ball, BallSet, Hole, Pocket, Spot};
use ferrule_rules::Position;
use rand::RngExt;

use super::pockets::Window;
use crate::Random;
use crate::mind::Mind;
use crate::sight::{Mirror, Sight, heading, turned};

/// The cosine of the thinnest cut that is tried, about 80°.
const THINNEST: f64 = 0.17;
/// What a cushion leaves of a shot's margin, since the rebound varies with speed and spin.
const CUSHION_MARGIN: f64 = 0.6;
/// Throw varies from stroke to stroke by about this, radians.
const THROW_SPREAD: f64 = 0.004;
/// With a direct pot this likely, nothing fancier is looked for.
const GOOD_ENOUGH: f64 = 0.9;
/// Places tried for a ball in hand: behind each pot, and at random.
const PLACES_BEHIND: usize = 6;
const PLACES_AT_RANDOM: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Route {
    /// Where the cue ball lies, or is to be placed.
    pub from: Spot,
    /// By the ghost ball, in radians.
    pub aim: f64,
    /// The ball that is hit first.
    pub first: Ball,
    /// A rough chance of the pot.
    pub chance: f64,
    /// Of the cue ball.
    pub need: Need,
}

/// A ball must leave along a line, so that in the end `ball` drops in `pocket`.
#[derive(Clone, Copy)]
pub(crate) struct Need {
    pub direction: Spot,
    /// Radians either way. It is negative when turning this ball left turns the potted one right.
    pub margin: f64,
    /// How far the ball would have to roll if nothing stopped it, m.
    pub run: f64,
    pub ball: Ball,
    pub pocket: Pocket,
    pub window: Window,
    /// How many cushions the potted ball meets.
    pub banks: usize,
}

impl Need {
    /// What a ball at `from` must do to send one that lies `at` on its way.
    pub fn passed_to(&self, sight: &Sight, from: Spot, at: Spot, off: Option<Mirror>, among: BallSet) -> Option<Self> {
        let ghost = at - self.direction * sight.diameter();
        if off.is_none() && (ghost - from).dot(&self.direction) <= 0.0 || !is_playable(sight, ghost) {
            return None;
        }
        let way = sight.way(from, ghost, off, among)?;
        let cut = way.arriving.dot(&self.direction);
        let lever = -sight.diameter() * cut / way.length.max(sight.diameter());
        let (margin, run) = (self.margin * lever, way.length + 2.0 * self.run / (cut * cut));
        let (margin, run) = if off.is_some() { (-margin * CUSHION_MARGIN, 2.0 * run) } else { (margin, run) };
        (cut > THINNEST).then_some(Self { direction: way.leaving, margin, run, ..*self })
    }
}

/// Whether a ball could be at `spot`, as far as the cushions go.
fn is_playable(sight: &Sight, spot: Spot) -> bool {
    // A ghost ball just inside a cushion stands for a ball that is cut along it.
    const LEEWAY: f64 = 0.004;
    let beyond = spot.abs() - sight.table.reach();
    beyond.max() < LEEWAY || sight.table.holes().iter().any(|hole| (hole.mouth - spot).norm() < hole.mouth_width / 2.0)
}

impl Mind<'_> {
    /// What `ball` must do to drop in `hole`, if none of `among` is in the way.
    pub fn lane(&self, sight: &Sight, ball: Ball, hole: &Hole, off: Option<Mirror>, among: BallSet) -> Option<Need> {
        let at = sight.at(ball);
        let window = self.pockets.window(hole, off.map_or(at, |mirror| mirror.reflect(at)))?;
        let way = sight.way(at, window.middle, off, among.without(ball))?;
        let (margin, run) = ((window.half_width / way.length).min(0.5), way.length + 0.1);
        let (margin, run) = if off.is_some() { (-margin * CUSHION_MARGIN, 3.0 * run) } else { (margin, run) };
        let banks = usize::from(off.is_some());
        Some(Need { direction: way.leaving, margin, run, ball, pocket: hole.pocket, window, banks })
    }

    /// The chance that the cue ball does what it needs to, for an object ball that has `lane` to keep to.
    pub fn chance_of(&self, need: &Need, lane: &Need) -> f64 {
        // A shot that needs a long run needs a hard stroke, which pockets and hands forgive less.
        let spread = self.line_spread * (1.0 + need.run / 40.0);
        let (by_aim, by_throw) = (spread / need.margin, THROW_SPREAD / lane.margin);
        libm::erf((0.5 / (by_aim * by_aim + by_throw * by_throw)).sqrt())
    }

    /// The likeliest first.
    pub fn routes(&self, position: &Position, random: &mut Random) -> Vec<Route> {
        let sight = Sight::new(self.table, position.layout());
        let (targets, others) = (self.targets(position), sight.balls.without(position.cue_ball()));
        let lanes = |balls: BallSet, off: Option<Mirror>| {
            let pairs = balls.iter().flat_map(|ball| self.table.holes().iter().map(move |hole| (ball, hole)));
            pairs.filter_map(|(ball, hole)| self.lane(&sight, ball, hole, off, others)).collect::<Vec<_>>()
        };
        let mut routes = Vec::new();
        let mut add = |routes: &mut Vec<Route>, lane: &Need, first: Ball, kick: Option<Mirror>| {
            for from in self.places(position, sight.at(first), lane.direction, random) {
                let passed = lane.passed_to(&sight, from, sight.at(first), kick, others.without(first));
                routes.extend(passed.map(|need| Route {
                    from,
                    aim: heading(need.direction),
                    first,
                    chance: self.chance_of(&need, lane),
                    need,
                }));
            }
        };
        let direct = lanes(targets, None);
        direct.iter().for_each(|lane| add(&mut routes, lane, lane.ball, None));
        if self.style.knows_tactics {
            // A ball that keeps the turn may be potted off any ball that may be hit first.
            let pottable = position.clearances(position.shooter()).fold(BallSet::EMPTY, |all, balls| all | balls);
            for lane in lanes(pottable, None) {
                for first in targets.without(lane.ball).iter() {
                    let among = others.without(first).without(lane.ball);
                    if let Some(need) = lane.passed_to(&sight, sight.at(first), sight.at(lane.ball), None, among) {
                        add(&mut routes, &need, first, None);
                    }
                }
            }
            if routes.iter().all(|route| route.chance < GOOD_ENOUGH) {
                for mirror in sight.mirrors() {
                    lanes(targets, Some(mirror)).iter().for_each(|lane| add(&mut routes, lane, lane.ball, None));
                    direct.iter().for_each(|lane| add(&mut routes, lane, lane.ball, Some(mirror)));
                }
            }
        }
        routes.retain(|route| route.chance > 0.0);
        routes.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        routes
    }

    /// Where the cue ball lies or, if it is in hand, places from which to send a ball `at` along `direction`.
    fn places(&self, position: &Position, at: Spot, direction: Spot, random: &mut Random) -> Vec<Spot> {
        let mut places = Vec::from_iter(position.layout().get(position.cue_ball()));
        if let Some(hand) = position.in_hand() {
            let (area, ghost) = (hand.area(self.table), at - direction * 2.0 * self.table.ball_radius());
            for _ in 0..PLACES_BEHIND {
                let back = turned(direction, random.random_range(-0.6..0.6)) * random.random_range(0.12..0.35);
                places.push(area.clamp(ghost - back));
            }
            if !area.contains(ghost) {
                places.extend((0..PLACES_AT_RANDOM).filter_map(|_| self.any_place(position, random)));
            }
            places.retain(|&spot| self.table.fits(position.layout(), position.cue_ball(), spot));
        }
        places
    }
}
