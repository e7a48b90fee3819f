//! A simulated player's hand. Like a person, it looks at the cue, makes one movement, and looks again; it has only
//! the stylus and its first button.

use ferrule_devices::sim::{self, Muscles, SimStylus};
use ferrule_haptics::arm::Movement;
use ferrule_haptics::scheme::{
    self, AIM_LEVER, CURSOR_SCALE, ELEVATION_LEVER, FASTEST_TRAVEL, FASTEST_WALK, SLACK, USABLE,
};
use ferrule_haptics::{Controls, CueState, Mode, Phase, Profile};
use ferrule_physics::{Spot, Stroke, turn_between};
use nalgebra::{Rotation2, Vector2, Vector3};

/// Near enough for a ball in hand, m: two counts of the stylus.
const PLACED: f64 = 0.00045;

/// Near enough for the bridge to do the rest, rad.
const ROUGHLY_AIMED: f64 = 0.04;

/// Near enough for the hand, m: within one count, which is 0.008° of aim or 0.002 of a ball's radius.
const SETTLED: f64 = 0.00006;

/// The walk round the ball slows so as to cover this many times what is left in a second.
const WALK_URGENCY: f64 = 8.0;

/// The tip moves by about this for a ball's radius, m. The next look makes up the difference.
const TIP_REACH: f64 = 0.035;

/// A step of the shot is taken as it is after this many movements.
const MOST_TRIES: u32 = 60;

/// A movement takes this long, s, and this much longer for each metre.
const PACE: (f64, f64) = (0.03, 2.2);

/// The hand holds still for this long before it presses, since the cue locks as it was a moment earlier, s.
const STEADYING: f64 = 0.05;

/// A press or a release of the button, s.
const CLICK: f64 = 0.02;

/// A ball that is not under the cursor comes only to a held button. After this many looks, the hand presses afresh.
const HOLD: u32 = 12;

/// The hand leans on the cursor's soft wall so as to cover what is left in this time, s.
const TRAVEL_TIME: f64 = 0.09;

/// The run-up is as far as the hand would go in this time at the stroke's speed, s.
const RUN_UP: f64 = 0.045;

/// What to play in one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The plan is given up when the cue's turn is a later one.
    pub turn: u64,
    /// Where to put the ball in hand first.
    pub place: Option<Spot>,
    pub stroke: Option<Stroke>,
}

/// The device, and the hand on it.
pub fn new() -> (SimStylus, SimHand) {
    let (stylus, muscles) = sim::new();
    (stylus, SimHand { muscles, profile: Profile::simulated(), plan: None, tries: 0, was_still: true })
}

pub struct SimHand {
    muscles: Muscles,
    profile: Profile,
    plan: Option<Plan>,
    tries: u32,
    was_still: bool,
}

impl SimHand {
    pub fn play(&mut self, plan: Plan) {
        (self.plan, self.tries) = (Some(plan), 0);
    }

    pub fn is_idle(&self) -> bool {
        self.plan.is_none() && self.muscles.is_still()
    }

    /// Call this about a hundred times a second. It returns the mode that the hand needs now.
    pub fn step(&mut self, state: &CueState, controls: &Controls) -> Option<Mode> {
        self.plan = self.plan.filter(|plan| plan.turn >= state.turn && (plan.place.is_some() || plan.stroke.is_some()));
        let mode = self.plan.map(|plan| if plan.place.is_some() { Mode::Positioning } else { Mode::Play });
        // `state` shows the end of a movement only if the movement had ended before the last step.
        let is_still = self.muscles.is_still();
        if !(std::mem::replace(&mut self.was_still, is_still) && is_still) {
            return mode;
        }
        match self.plan.filter(|plan| plan.turn == state.turn && mode == Some(state.mode)) {
            Some(Plan { place: Some(spot), .. }) => self.place(spot, state, controls),
            Some(Plan { stroke: Some(stroke), .. }) => self.shoot(&stroke, state, controls),
            _ => self.let_go(),
        }
        self.was_still = self.muscles.is_still();
        mode
    }

    fn place(&mut self, spot: Spot, state: &CueState, controls: &Controls) {
        let Some((_, centre)) = state.carried else {
            self.tries = (self.tries + 1) % HOLD;
            return self.click(self.tries > 0 && state.nearest.is_some());
        };
        let way = Rotation2::new(-controls.view_heading) * (spot - centre.xy());
        if (way.norm() > PLACED || state.lean.norm() > PLACED) && self.tries < MOST_TRIES {
            let plain = Vector3::new(-way.y, 0.0, -way.x) / CURSOR_SCALE;
            // The wall may be just ahead, so no step is longer than the lean that what is left calls for.
            let longest = FASTEST_TRAVEL.0 * (way.norm() / (FASTEST_TRAVEL.1 * TRAVEL_TIME)).min(1.0).sqrt();
            let longest = longest.max(state.lean.norm());
            return self.shift(plain.zip_map(&state.lean, against_wall).cap_magnitude(longest));
        }
        self.click(false);
        (self.plan, self.tries) = (self.plan.map(|plan| Plan { place: None, ..plan }), 0);
    }

    fn shoot(&mut self, stroke: &Stroke, state: &CueState, controls: &Controls) {
        let turn = turn_between(state.address.aim, stroke.aim);
        let (offset, [left, right]) = (state.from_home, state.walls);
        let inside = offset.x.max(left).min(right);
        let to_centre = self.profile.workspace.centre() - state.sample.position;
        let must_walk = match state.phase {
            Phase::Bridged => !(left..=right).contains(&(inside + turn * AIM_LEVER)),
            _ => turn.abs() > ROUGHLY_AIMED,
        };
        let wanted = match state.phase {
            Phase::Locked => return self.strike(stroke.speed, state, controls),
            Phase::Waiting | Phase::FollowingThrough => return self.let_go(),
            _ if self.muscles.last().button => return self.let_go(),
            // Carrying a ball, or a fault, may have left the hand at the side. Home comes along to the middle.
            _ if self.tries == 0 && right - left < 2.0 * scheme::wall(&self.profile) => return self.shift(to_centre),
            _ if must_walk => {
                let excess = FASTEST_WALK.0 * (turn.abs() * WALK_URGENCY / FASTEST_WALK.1).min(1.0).sqrt();
                Vector2::new(if turn > 0.0 { right + excess } else { left - excess }, offset.y)
            }
            Phase::Aiming => {
                let tip = Vector2::new(stroke.side - state.address.side, stroke.height - state.address.height);
                Vector2::new(inside, offset.y).zip_map(&(tip * TIP_REACH), through_slack)
            }
            Phase::Bridged => {
                Vector2::new(inside + turn * AIM_LEVER, through_slack(0.0, stroke.elevation * ELEVATION_LEVER))
            }
        };
        // Home comes back with the hand, until there is room for a stroke.
        let shift = (wanted - offset.xy()).push(to_centre.z.max(0.0));
        if must_walk || shift.amax() > SETTLED && self.tries < MOST_TRIES {
            return self.shift(shift);
        }
        self.tries = 0;
        self.muscles.make(Movement::reach(self.muscles.last().to, STEADYING, false));
        self.click(true);
        if state.phase == Phase::Aiming {
            self.click(false);
        }
    }

    fn strike(&mut self, speed: f64, state: &CueState, controls: &Controls) {
        let (here, workspace) = (self.muscles.last().to, self.profile.workspace);
        let speed = speed.max(scheme::SLOWEST_STROKE) / (scheme::gain(self.profile.input) * controls.power);
        let room = workspace.centre().z + workspace.size().z * USABLE - here.z;
        let draw = (speed * RUN_UP - state.gap).min(room).max(0.0);
        let from = here + Vector3::z() * draw;
        self.muscles.make(Movement::reach(from, 2.0 * (PACE.0 + draw * PACE.1), true));
        for movement in Movement::stroke(from, state.gap + draw, speed) {
            self.muscles.make(movement);
        }
        self.click(false);
        self.muscles.make(Movement::reach(workspace.centre(), 10.0 * PACE.0, false));
    }

    fn shift(&mut self, by: Vector3<f64>) {
        let (last, workspace) = (*self.muscles.last(), self.profile.workspace);
        let reach = workspace.size() * USABLE;
        let to = (last.to + by).sup(&(workspace.centre() - reach)).inf(&(workspace.centre() + reach));
        self.muscles.make(Movement::reach(to, PACE.0 + (to - last.to).norm() * PACE.1, last.button));
        self.tries += 1;
    }

    fn click(&mut self, down: bool) {
        self.muscles.make(Movement::reach(self.muscles.last().to, CLICK, down));
    }

    fn let_go(&mut self) {
        if self.muscles.last().button {
            self.click(false);
        }
    }
}

/// Where the hand must be to add `more` to what it does from `offset`, given the slack about home.
fn through_slack(offset: f64, more: f64) -> f64 {
    let effect = offset - offset.clamp(-SLACK, SLACK) + more;
    if effect.abs() < SETTLED { offset.clamp(-SLACK / 2.0, SLACK / 2.0) } else { effect + SLACK.copysign(effect) }
}

/// The movement that does the work of `plain` for a hand that is `lean` into the cursor's wall, along one axis.
fn against_wall(plain: f64, lean: f64) -> f64 {
    let beyond = lean + plain;
    if beyond * lean <= 0.0 {
        return plain;
    }
    // The new lean l moves the cursor both by itself and by travel: l + travel × l² = beyond.
    let travel = FASTEST_TRAVEL.1 / FASTEST_TRAVEL.0.powi(2) * TRAVEL_TIME / CURSOR_SCALE;
    let wanted = 2.0 * beyond / (1.0 + (1.0 + 4.0 * travel * beyond.abs()).sqrt());
    wanted.clamp(-FASTEST_TRAVEL.0, FASTEST_TRAVEL.0) - lean
}
