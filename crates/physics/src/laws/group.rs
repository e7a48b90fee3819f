//! Three or more balls that press on one another at once, as Hertz's elastic spheres [B.29].
//!
//! The contact lasts under a millisecond. It is stepped on a clock of its own, and only the velocities and spins are
//! kept, so that to the rest of the solver it is one more instant's impulse.

use std::f64::consts::PI;

use arrayvec::ArrayVec;

use super::{GRIP, Laws};
use crate::ball::bits;
use crate::{Kinematics, Table, Vector};

/// Steps in the time for which a lone pair would touch. Newton's cradle is then right to 0.001.
const STEPS_PER_CONTACT: f64 = 32.0;
/// Hertz: a pair touches for this many times its greatest overlap over its closing speed.
const CONTACT_TIME: f64 = 2.943;
/// No group lasts this long. One that did would be handed back to the solver as it stood.
const MOST_STEPS: usize = 40 * STEPS_PER_CONTACT as usize;
const MOST_BALLS: usize = 16;
/// An overlap smaller than this (m) is rounding, not a touch.
const FELT_OVERLAP: f64 = 1e-14;

#[derive(Debug, Clone)]
struct Contact {
    balls: [usize; 2],
    /// It is held fixed, as in a lone pair's impulse, so that a third ball's touch changes nothing abruptly.
    normal: Vector,
    /// Negative for a gap. A legal overlap at the start counts as none.
    overlap: f64,
    /// The second ball's part of their joint mass.
    share: f64,
    /// Stiffness over reduced mass.
    stiffness: f64,
    damping: f64,
    /// Set when they first touch.
    friction: Option<f64>,
}

/// Working space for a group, and what came of the last.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    stiffness: f64,
    /// Tsuji's damping for the balls' restitution, the same at any speed.
    damping: f64,
    /// The greatest overlap of two balls that close at 1 m/s.
    overlap: f64,
    /// The members, whose velocities and spins [`Group::resolve`] changes.
    pub balls: ArrayVec<Kinematics, MOST_BALLS>,
    masses: ArrayVec<f64, MOST_BALLS>,
    contacts: Vec<Contact>,
    pushes: Vec<(usize, f64, Vector)>,
    /// The pairs that touched, in order, each with the one that ran into the other first, and their closing speed.
    pub touches: Vec<([usize; 2], f64)>,
}

impl Group {
    pub fn new(table: &Table) -> Self {
        let balls = &table.spec().balls;
        let loss = libm::log(balls.restitution);
        let pairs = MOST_BALLS * (MOST_BALLS - 1) / 2;
        Self {
            stiffness: balls.stiffness,
            damping: -loss * (5.0 / (PI * PI + loss * loss)).sqrt(),
            overlap: libm::pow(0.625 * balls.mass / balls.stiffness, 0.4),
            balls: ArrayVec::new(),
            masses: ArrayVec::new(),
            contacts: Vec::with_capacity(pairs),
            pushes: Vec::with_capacity(pairs),
            touches: Vec::with_capacity(pairs),
        }
    }

    /// A ball this near (m) to a pair that closes at `speed` may be touched before they part.
    pub fn reach(&self, speed: f64) -> f64 {
        2.0 * self.overlap * libm::pow(speed, 0.8)
    }

    /// No less than [`Group::reach`], and quicker.
    #[inline]
    pub fn reach_at_most(&self, speed: f64) -> f64 {
        2.0 * self.overlap * (0.2 + 0.8 * speed)
    }

    pub fn clear(&mut self) {
        self.balls.clear();
        self.masses.clear();
        self.contacts.clear();
        self.touches.clear();
    }

    /// Adds a ball, with a contact to each member that is within `reach` of it.
    pub fn add(&mut self, laws: &Laws, ball: Kinematics, mass: f64, reach: f64) {
        let diameter = 2.0 * laws.radius;
        for (member, (other, other_mass)) in self.balls.iter().zip(&self.masses).enumerate() {
            let apart = (ball.position - other.position).norm_squared();
            if apart < (diameter + reach) * (diameter + reach) {
                let share = mass / (mass + other_mass);
                let stiffness = self.stiffness / (other_mass * share);
                self.contacts.push(Contact {
                    balls: [member, self.balls.len()],
                    normal: (ball.position - other.position) / apart.sqrt(),
                    overlap: (diameter - apart.sqrt()).min(0.0),
                    share,
                    stiffness,
                    damping: if laws.ideal { 0.0 } else { self.damping * stiffness.sqrt() },
                    friction: None,
                });
            }
        }
        self.balls.push(ball);
        self.masses.push(mass);
    }

    /// Steps the group from the meeting of a pair at `speed`, whose [`Group::reach`] is `reach`, until no ball touches
    /// another.
    pub fn resolve(&mut self, laws: &Laws, speed: f64, reach: f64) {
        let step = CONTACT_TIME * 0.5 * reach / (speed * STEPS_PER_CONTACT);
        let before = self.balls.clone();
        for _ in 0..MOST_STEPS {
            self.find_pushes(laws, step);
            if self.pushes.is_empty() {
                break;
            }
            // Every force is found before any acts, or a symmetric rack would not break symmetrically.
            for &(contact, blow, rub) in &self.pushes {
                let Contact { balls, normal, share, .. } = self.contacts[contact];
                if let Ok(pair) = self.balls.get_disjoint_mut(balls) {
                    laws.exchange(pair, normal, share, blow, rub);
                }
            }
        }
        self.limit_energy(laws, &before);
    }

    fn find_pushes(&mut self, laws: &Laws, step: f64) {
        self.pushes.clear();
        for (index, contact) in self.contacts.iter_mut().enumerate() {
            let [first, second] = contact.balls;
            let (a, b) = (&self.balls[first], &self.balls[second]);
            let closing = (a.velocity - b.velocity).dot(&contact.normal);
            contact.overlap += closing * step;
            let Contact { normal, overlap, .. } = *contact;
            if overlap <= FELT_OVERLAP {
                continue;
            }
            let root = overlap.sqrt();
            let blow = (contact.stiffness * overlap * root + contact.damping * root.sqrt() * closing).max(0.0) * step;
            let slip = laws.slip_between(a, b, normal);
            let slip_speed = slip.norm();
            let friction = *contact.friction.get_or_insert_with(|| {
                let first_ran_in = (a.velocity + b.velocity).dot(&normal) >= 0.0;
                self.touches.push((if first_ran_in { [first, second] } else { [second, first] }, closing));
                laws.friction.at(slip_speed)
            });
            let rub = if friction > 0.0 { slip * (friction * blow / slip_speed).min(GRIP) } else { Vector::zeros() };
            self.pushes.push((index, blow, rub));
        }
    }

    /// Takes out the stepping's small error in energy: all of it for ideal balls, and any gain for real ones.
    fn limit_energy(&mut self, laws: &Laws, before: &[Kinematics]) {
        let touched = bits(self.touches.iter().fold(0, |mask, ([a, b], _)| mask | 1 << a | 1 << b));
        let mass: f64 = touched.clone().map(|member| self.masses[member]).sum();
        let drift = touched.clone().map(|member| before[member].velocity * self.masses[member]).sum::<Vector>() / mass;
        // Ideal balls keep whatever spin they have.
        let spin_counts = if laws.ideal { 0.0 } else { 1.0 };
        let about_centre =
            |ball: &Kinematics| Kinematics { velocity: ball.velocity - drift, spin: ball.spin * spin_counts, ..*ball };
        let energy = |balls: &[Kinematics]| {
            touched.clone().map(|member| self.masses[member] * laws.energy(&about_centre(&balls[member]))).sum::<f64>()
        };
        let (before, after) = (energy(before), energy(&self.balls));
        if after > before || laws.ideal && after > 0.0 {
            let scale = (before / after).sqrt();
            for member in touched {
                let ball = &mut self.balls[member];
                ball.velocity = drift + (ball.velocity - drift) * scale;
                ball.spin *= if laws.ideal { 1.0 } else { scale };
            }
        }
    }
}
