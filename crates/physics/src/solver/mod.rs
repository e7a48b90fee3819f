//! The exact solver: each ball follows a closed-form leg until its next event, and only what an event touches is redone.
//!
//! Each moving ball keeps one plan: the first of its leg's limit and its meetings with other balls. When a ball's leg
//! changes, it is planned afresh, and so is any ball whose plan was to meet it. Nothing depends on when the clock is
//! read, so ticks of any length give the same bits.

mod impacts;
mod rails;
mod sweeps;
mod touch;

use std::sync::Arc;

use rails::{Limit, Rails};
use sweeps::Sweeps;

use crate::ball::bits;
use crate::laws::{Group, Laws};
use crate::{Ball, Event, EventKind, Kinematics, Layout, Motion, Phase, Physics, Pin, Pocket, Table, Vector};

/// Room for this many legs of a ball is kept between shots: more than any real one has, and far less than an endless one.
const KEPT_LEGS: usize = 1 << 14;
/// The most balls on any table. They take slots in order of where they start, so that their names cannot matter.
const SLOTS: usize = 16;
/// Legs and impacts allowed after one stroke. A real shot needs under 1 % of this, and an ideal hour under half.
pub const EVENT_BUDGET: u32 = 2_000_000;

/// How a ball left play.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Exit {
    Pocket(Pocket),
    Off,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Slot {
    pub ball: Ball,
    /// The present leg; or the last, cut short, of a ball that has left play.
    pub leg: Motion,
    /// The legs before it, each cut short where the next began.
    pub past: Vec<Motion>,
    pub exit: Option<Exit>,
    mass: f64,
    limit: Limit,
    /// When `limit` is reached; never, for a ball at rest.
    limit_time: f64,
    /// The ball that its plan is to meet before then.
    partner: Option<u8>,
    run: impacts::Run,
}

impl Slot {
    /// The leg that covers `time`.
    pub fn leg_at(&self, time: f64) -> &Motion {
        if time >= self.leg.start {
            return &self.leg;
        }
        let begun = self.past.partition_point(|leg| leg.start <= time);
        self.past.get(begun.saturating_sub(1)).unwrap_or(&self.leg)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Solver {
    pub table: Arc<Table>,
    laws: Laws,
    rails: Rails,
    group: Group,
    sweeps: Sweeps,
    slots: [Slot; SLOTS],
    slot_of: [Option<u8>; Ball::COUNT],
    count: usize,
    /// When each ball's plan falls due.
    due: [f64; SLOTS],
    /// Masks of slots: the balls in play, and those of them with a plan.
    in_play: u32,
    planned: u32,
    /// The mask of pins that stand untouched.
    pub untouched: u32,
    pub events: Vec<Event>,
    /// Of the last event.
    pub time: f64,
    budget: u32,
}

impl Solver {
    pub fn new(table: Arc<Table>) -> Self {
        Self {
            laws: Laws::new(&table, Physics::Real),
            rails: Rails::new(&table),
            group: Group::new(&table),
            table,
            sweeps: Sweeps::default(),
            slots: Default::default(),
            slot_of: [None; Ball::COUNT],
            count: 0,
            due: [f64::INFINITY; SLOTS],
            in_play: 0,
            planned: 0,
            untouched: 0,
            events: Vec::new(),
            time: 0.0,
            budget: EVENT_BUDGET,
        }
    }

    pub fn start(&mut self, layout: &Layout, physics: Physics) {
        if self.laws.ideal != (physics == Physics::Ideal) {
            self.laws = Laws::new(&self.table, physics);
        }
        let radius = self.laws.radius;
        let mut balls = arrayvec::ArrayVec::<(Ball, Vector), SLOTS>::new();
        balls.extend(layout.iter().take(SLOTS).map(|(ball, spot)| {
            (ball, spot.push(layout.height(ball).filter(|&z| z > radius + crate::TOUCHING).unwrap_or(radius)))
        }));

        self.events.clear();
        (self.time, self.budget, self.count, self.slot_of) = (0.0, EVENT_BUDGET, balls.len(), [None; Ball::COUNT]);
        (self.in_play, self.planned, self.due) = ((1 << balls.len()) - 1, 0, [f64::INFINITY; SLOTS]);
        balls
            .sort_unstable_by(|(_, a), (_, b)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
        self.sweeps.set_count(balls.len());
        let mut raised = 0;
        for (index, (slot, &(ball, position))) in self.slots.iter_mut().zip(&balls).enumerate() {
            slot.past.clear();
            slot.past.shrink_to(KEPT_LEGS);
            (slot.ball, slot.leg, slot.exit) = (ball, Motion::resting(position), None);
            (slot.mass, slot.limit_time, slot.partner) = (self.table.ball_mass(ball), f64::INFINITY, None);
            slot.run = impacts::Run::default();
            self.slot_of[ball.index()] = Some(index as u8);
            self.sweeps.set_still(index, position.xy());
            raised |= u32::from(position.z > radius) << index;
        }
        self.untouched = self.table.pins().map_or(0, |pins| {
            let free = |pin: Pin| balls.iter().all(|&(_, centre)| !pins.is_covered(pin, centre, radius));
            Pin::ALL.into_iter().filter(|&pin| free(pin)).map(|pin| 1 << pin.index()).sum()
        });
        bits(raised).for_each(|slot| self.push(slot, self.slots[slot].leg.at(0.0)));
        self.replan(raised);
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots[..self.count]
    }

    pub fn slot(&self, ball: Ball) -> Option<&Slot> {
        self.slot_of[ball.index()].map(|slot| &self.slots[usize::from(slot)])
    }

    pub fn is_ideal(&self) -> bool {
        self.laws.ideal
    }

    /// Whether no ball will leave its spot again.
    pub fn is_settled(&self) -> bool {
        self.planned == 0
    }

    pub fn gave_up(&self) -> bool {
        self.budget == 0
    }

    /// Changes a ball in play at `time`, which no event still to come may precede.
    pub fn disturb(&mut self, ball: Ball, time: f64, change: impl FnOnce(&mut Kinematics, &Table, &mut Vec<Event>)) {
        let Some(slot) = self.slot_of[ball.index()].map(usize::from).filter(|slot| self.in_play >> slot & 1 != 0)
        else {
            return;
        };
        (self.time, self.budget) = (time, EVENT_BUDGET);
        let mut state = self.state(slot);
        change(&mut state, &self.table, &mut self.events);
        self.push(slot, state);
        self.replan(1 << slot);
    }

    /// Takes every event up to `until`.
    pub fn run(&mut self, until: f64) {
        while self.planned != 0 {
            let (slot, time) = self.first_due();
            if time > until {
                return;
            }
            self.time = time;
            self.budget -= 1;
            if self.budget == 0 {
                return self.halt();
            }
            let changed = match self.slots[slot].partner {
                Some(partner) => self.meet_ball(slot, usize::from(partner) % SLOTS),
                None => {
                    self.reach_limit(slot);
                    1 << slot
                }
            };
            self.replan(changed);
        }
    }

    #[inline]
    fn first_due(&self) -> (usize, f64) {
        let first = (self.planned.trailing_zeros() as usize % SLOTS, f64::INFINITY);
        bits(self.planned).fold(first, |first, slot| {
            let due = self.due[slot % SLOTS];
            std::hint::select_unpredictable(due < first.1, (slot % SLOTS, due), first)
        })
    }

    fn halt(&mut self) {
        for slot in bits(self.in_play) {
            let resting = Motion::resting(self.state(slot).position);
            self.begin(slot, &Motion { start: self.time, end: self.time, ..resting });
        }
        self.planned = 0;
    }

    #[inline]
    fn state(&self, slot: usize) -> Kinematics {
        self.slots[slot].leg.at(self.time)
    }

    /// Starts a ball on whatever leg follows from the `state` that a blow has left it in.
    #[inline]
    fn push(&mut self, slot: usize, mut state: Kinematics) {
        self.laws.ground(&mut state);
        self.begin(slot, &self.laws.leg(&state, self.time));
    }

    fn begin(&mut self, index: usize, leg: &Motion) {
        let slot = &mut self.slots[index];
        if slot.leg.start < self.time {
            slot.past.push(Motion { end: self.time, ..slot.leg });
        }
        slot.leg = *leg;
        if leg.phase == Phase::Resting {
            slot.limit_time = f64::INFINITY;
            self.sweeps.set_still(index, leg.position.xy());
        } else {
            let duration;
            (duration, slot.limit) = self.rails.limit(&self.table, leg, self.untouched);
            slot.limit_time = if slot.limit == Limit::Course { leg.end } else { leg.start + duration };
            self.sweeps.set(index, leg, duration);
        }
    }

    fn leave(&mut self, slot: usize, exit: Exit) {
        let (ball, state) = (self.slots[slot].ball, self.state(slot));
        let kind = match exit {
            Exit::Pocket(pocket) => EventKind::Pocket { ball, pocket },
            Exit::Off => EventKind::OffTable { ball },
        };
        self.record(kind, state.position, state.velocity.norm());
        (self.slots[slot].exit, self.slots[slot].leg.end) = (Some(exit), self.time);
        self.in_play &= !(1 << slot);
    }

    #[inline]
    fn record(&mut self, kind: EventKind, position: Vector, speed: f64) {
        self.events.push(Event { time: self.time, kind, position, speed });
    }

    /// Plans the balls whose legs have `changed`, and those that were to meet them.
    #[inline]
    fn replan(&mut self, changed: u32) {
        let mut stale = changed;
        for slot in bits(self.planned & !changed) {
            let partner = self.slots[slot % SLOTS].partner;
            stale |= partner.map_or(0, |partner| changed >> partner & 1) << slot;
        }
        self.planned &= !stale;
        bits(stale & self.in_play).for_each(|slot| self.plan(slot % SLOTS));
    }

    fn plan(&mut self, slot: usize) {
        let (now, diameter) = (self.time, 2.0 * self.laws.radius);
        let own = &self.slots[slot];
        let (mut due, mut partner) = (own.limit_time, None);
        let near = self.sweeps.near_path(slot, diameter) & self.in_play & !(1 << slot);
        if near != 0 {
            let (position, velocity) = own.leg.course_at(now);
            for index in bits(near) {
                let other = &self.slots[index % SLOTS];
                let until = due.min(other.limit_time);
                if until == f64::INFINITY {
                    continue;
                }
                let (other_position, other_velocity) = other.leg.course_at(now);
                let arc = touch::Arc {
                    position: position - other_position,
                    velocity: velocity - other_velocity,
                    acceleration: own.leg.acceleration - other.leg.acceleration,
                };
                if arc.may_come_within(diameter, until - now)
                    && let Some(wait) = arc.first_touch(diameter, until - now, |between| between)
                {
                    (due, partner) = (now + wait, Some(index as u8));
                }
            }
        }
        (self.due[slot], self.slots[slot].partner) = (due, partner);
        self.planned |= u32::from(due < f64::INFINITY) << slot;
    }
}
