//! Carrying out an event that has fallen due.

use arrayvec::ArrayVec;

use super::rails::{Limit, Rails};
use super::{Exit, SLOTS, Solver};
use crate::ball::bits;
use crate::{Cushion, EventKind, Kinematics, Phase, Spot, Vector};

/// Topspin that presses a ball into another or a cushion makes ever smaller bounces, infinitely many in a finite time.
/// So a repeated impact parts them at this speed (m/s) or more, which opens a gap of about 1 µm.
const LEAST_PARTING: f64 = 0.002;
/// But at no more than this part of their own motion, from which the energy for it is then taken.
const PARTING_SHARE: f64 = 0.1;
/// Nearly at rest, for a ball that lies on others or on a nose, m/s.
const PERCHED: f64 = LEAST_PARTING / PARTING_SHARE;
/// Impacts that follow one another within this time (s) are a run.
const RUN_GAP: f64 = 0.1;
/// Within a run, a repeated impact slower than this (m/s) is the same contact going on, and is not reported.
const CHATTER: f64 = 0.05;
/// A ball that has had this many impacts without moving by `JAM_ROOM` is wedged, and is stopped. The heaviest topspin
/// against a cushion dies out in a third as many.
const JAM_IMPACTS: u32 = 4000;
/// m.
const JAM_ROOM: f64 = 1e-3;
/// A ball this near (rad) to dead on top of another would balance there for ever, so parting also nudges it aside.
const BALANCED: f64 = 1e-6;
/// A contact whose normal is this near to a nose's is on the nose.
const ON_NOSE: f64 = 1.0 - 1e-9;

/// The impacts that a ball has had in quick succession.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Run {
    /// A bit for each slot met, then one for each cushion.
    met: u32,
    last: f64,
    impacts: u32,
    counted_from: Spot,
}

impl Run {
    /// Notes an impact with the thing whose bit is `what`, and says whether it is a repeat.
    #[inline]
    fn note(&mut self, what: usize, time: f64) -> bool {
        let met = if time - self.last < RUN_GAP { self.met } else { 0 };
        (self.met, self.last) = (met | 1 << what, time);
        met >> what & 1 != 0
    }

    /// Counts a repeated impact at `spot`, and says whether the ball is wedged.
    fn jams(&mut self, spot: Spot) -> bool {
        if (spot - self.counted_from).norm_squared() > JAM_ROOM * JAM_ROOM {
            (self.counted_from, self.impacts) = (spot, 0);
        }
        self.impacts = (self.impacts + 1) % JAM_IMPACTS;
        self.impacts == 0
    }
}

impl Solver {
    #[inline]
    pub(super) fn reach_limit(&mut self, slot: usize) {
        let (ball, leg) = (self.slots[slot].ball, &self.slots[slot].leg);
        match self.slots[slot].limit {
            Limit::Course if leg.phase == Phase::Airborne => {
                let mut state = self.state(slot);
                state.position.z = self.laws.radius;
                if self.laws.ideal {
                    // From the energy, which the clock's rounding would wear away over many bounces.
                    let fallen = 2.0 * crate::GRAVITY * (leg.position.z - self.laws.radius);
                    state.velocity.z = -(leg.velocity.z * leg.velocity.z + fallen).max(0.0).sqrt();
                }
                self.record(EventKind::Bounce { ball }, state.position, -state.velocity.z);
                self.push(slot, state);
            }
            Limit::Course => self.begin(slot, &self.laws.next_leg(leg)),
            Limit::Nose(cushion) => self.meet_cushion(slot, cushion, Rails::normal(cushion).push(0.0), false),
            Limit::Block(index) => {
                let (block, centre) = (&self.table.blocks()[usize::from(index)], self.state(slot).position);
                let normal = self.rails.clear_of(index, centre).normalize();
                if block.covers(centre.xy()) {
                    return self.leave(slot, Exit::Off);
                }
                let jaw = block.pockets.is_some() && normal.xy().dot(&block.normal) < ON_NOSE * normal.xy().norm();
                self.meet_cushion(slot, block.cushion, normal, jaw);
            }
            Limit::Hole(pocket) => self.leave(slot, Exit::Pocket(pocket)),
            Limit::Off => self.leave(slot, Exit::Off),
            Limit::Pin(pin) => {
                let state = self.state(slot);
                if let Some(pins) = self.table.pins().filter(|_| self.untouched >> pin.index() & 1 != 0) {
                    self.record(EventKind::PinTouch { pin, ball }, pins.spot(pin).push(0.0), state.velocity.norm());
                    self.untouched &= !(1 << pin.index());
                }
                self.push(slot, state);
            }
        }
    }

    /// `normal` is that of the block as the solver sees it: upright below the nose.
    #[inline]
    fn meet_cushion(&mut self, slot: usize, cushion: Cushion, normal: Vector, jaw: bool) {
        let mut state = self.state(slot);
        let closing = -state.velocity.dot(&normal);
        let repeat = self.slots[slot].run.note(SLOTS + cushion.index(), self.time);
        if !repeat || closing > CHATTER {
            self.record(EventKind::Cushion { ball: self.slots[slot].ball, cushion, jaw }, state.position, closing);
        }
        let before = state;
        if self.laws.ideal {
            state.velocity += normal * (2.0 * closing.max(0.0));
        } else {
            self.laws.rebound(&mut state, normal);
        }
        if repeat && !self.laws.ideal {
            state.velocity += normal * (self.least_parting(&before) - state.velocity.dot(&normal)).max(0.0);
            self.pay_for_parting([(slot, &mut state)]);
        }
        self.push_unless_jammed(slot, state, repeat);
    }

    /// Returns the mask of the balls that it changed.
    pub(super) fn meet_ball(&mut self, first: usize, second: usize) -> u32 {
        let (first, second) = (first.min(second), first.max(second));
        let (mut a, mut b) = (self.state(first), self.state(second));
        let normal = (b.position - a.position).normalize();
        let closing = (a.velocity - b.velocity).dot(&normal);
        if (self.laws.ideal || closing > 2.0 * LEAST_PARTING)
            && let Some(changed) = self.meet_as_group([first, second], [&a, &b], closing)
        {
            return changed;
        }

        let order = if (a.velocity + b.velocity).dot(&normal) >= 0.0 { [first, second] } else { [second, first] };
        let repeat = self.note_pair(order, if order[0] == first { a.position } else { b.position }, closing);
        let least = if repeat && !self.laws.ideal { self.least_parting(&a).max(self.least_parting(&b)) } else { 0.0 };
        let masses = (self.slots[first].mass, self.slots[second].mass);
        self.laws.collide([&mut a, &mut b], normal, masses.1 / (masses.0 + masses.1), least);
        if least > 0.0 {
            if normal.xy().norm_squared() < BALANCED * BALANCED {
                let upper = if normal.z > 0.0 { &mut b } else { &mut a };
                upper.velocity.x += PARTING_SHARE * least;
            }
            self.pay_for_parting([(first, &mut a), (second, &mut b)]);
        }
        self.push_unless_jammed(first, a, repeat);
        self.push_unless_jammed(second, b, repeat);
        1 << first | 1 << second
    }

    /// Resolves the pair together with every ball within reach, unless it turns out to touch none of them.
    #[inline]
    fn meet_as_group(&mut self, pair: [usize; 2], states: [&Kinematics; 2], closing: f64) -> Option<u32> {
        let span = 2.0 * self.laws.radius + self.group.reach_at_most(closing);
        let others = self.in_play & !(1 << pair[0] | 1 << pair[1]);
        let near = states.iter().any(|state| self.within(others, state.position, span) != 0);
        if near && closing > 0.0 { self.resolve_group(pair, closing) } else { None }
    }

    /// Those of the balls in `mask` whose centres are within `span` of `centre`.
    #[inline]
    fn within(&self, mask: u32, centre: Vector, span: f64) -> u32 {
        let is_within =
            |&slot: &usize| (self.slots[slot].leg.position_at(self.time) - centre).norm_squared() < span * span;
        bits(self.sweeps.near_spot(centre.xy(), span) & mask).filter(is_within).map(|slot| 1 << slot).sum()
    }

    #[inline(never)]
    fn resolve_group(&mut self, pair: [usize; 2], closing: f64) -> Option<u32> {
        let reach = self.group.reach(closing);
        let mut members = ArrayVec::<usize, SLOTS>::from_iter(pair);
        let mut others = self.in_play & !(1 << pair[0] | 1 << pair[1]);
        self.group.clear();
        while let Some(&slot) = members.get(self.group.balls.len()) {
            let state = self.state(slot);
            self.group.add(&self.laws, state, self.slots[slot].mass, reach);
            let found = self.within(others, state.position, 2.0 * self.laws.radius + reach);
            members.extend(bits(found));
            others &= !found;
        }
        if members.len() == 2 {
            return None;
        }
        self.group.resolve(&self.laws, closing, reach);
        if self.group.touches.len() < 2 {
            return None;
        }
        let (mut changed, mut repeats) = (0, 0);
        for touch in 0..self.group.touches.len() {
            let (balls, speed) = self.group.touches[touch];
            let repeat =
                self.note_pair(balls.map(|member| members[member]), self.group.balls[balls[0]].position, speed);
            let both = 1 << members[balls[0]] | 1 << members[balls[1]];
            changed |= both;
            repeats |= if repeat { both } else { 0 };
        }
        for (member, &slot) in members.iter().enumerate().filter(|&(_, slot)| changed >> slot & 1 != 0) {
            self.push_unless_jammed(slot, self.group.balls[member], repeats >> slot & 1 != 0);
        }
        Some(changed)
    }

    /// Reports an impact between two balls unless it is chatter, and says whether it is a repeat.
    #[inline]
    fn note_pair(&mut self, [striker, struck]: [usize; 2], position: Vector, closing: f64) -> bool {
        let repeat = self.slots[striker].run.note(struck, self.time) & self.slots[struck].run.note(striker, self.time);
        if !repeat || closing > CHATTER {
            let (ball, other) = (self.slots[striker].ball, self.slots[struck].ball);
            self.record(EventKind::Ball { ball, other }, position, closing);
        }
        repeat
    }

    /// Slows balls that parting has left with more energy than they met with. One that is nearly at rest in the
    /// air is let off, since its weight presses it down even when it has no motion to pay with.
    fn pay_for_parting<const N: usize>(&self, mut balls: [(usize, &mut Kinematics); N]) {
        let energy = |slot: usize, ball: &Kinematics| self.slots[slot].mass * self.laws.energy(ball);
        let before: f64 = balls.iter().map(|&(slot, _)| energy(slot, &self.state(slot))).sum();
        let after: f64 = balls.iter().map(|(slot, ball)| energy(*slot, ball)).sum();
        let perched = |(slot, ball): &(usize, &mut Kinematics)| {
            ball.position.z > self.laws.radius && before < self.slots[*slot].mass * PERCHED * PERCHED
        };
        if after > before && !balls.iter().any(perched) {
            let scale = (before / after).sqrt();
            balls
                .iter_mut()
                .for_each(|(_, ball)| (ball.velocity, ball.spin) = (ball.velocity * scale, ball.spin * scale));
        }
    }

    fn least_parting(&self, ball: &Kinematics) -> f64 {
        if ball.position.z > self.laws.radius {
            return LEAST_PARTING;
        }
        LEAST_PARTING.min(PARTING_SHARE * (ball.velocity.norm() + self.laws.slip(ball).norm()))
    }

    #[inline]
    fn push_unless_jammed(&mut self, slot: usize, mut state: Kinematics, repeat: bool) {
        let on_cloth = state.position.z <= self.laws.radius;
        if repeat && on_cloth && !self.laws.ideal && self.slots[slot].run.jams(state.position.xy()) {
            state = Kinematics { position: state.position, ..Kinematics::default() };
        }
        self.push(slot, state);
    }
}
