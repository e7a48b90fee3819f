//! The allowed step nearest to a wanted one: the god-object method, with Coulomb friction.
//!
//! A proxy has no mass. Each contact is a plane that one of its points may not cross. Every solid is convex and so
//! lies wholly behind its plane, which is why a step of any length cannot pass through it.

use arrayvec::ArrayVec;
use ferrule_physics::Vector;

/// More than a cue touches when it is thrust into a rack.
pub(crate) type Contacts = ArrayVec<Contact, 24>;

/// Gauss-Seidel passes. One contact needs two; a tip wedged between balls needs them all.
const PASSES: usize = 24;

/// A pass that moves the proxy less than this has converged, m.
const CONVERGED: f64 = 1e-8;

/// A proxy that could simply be where the hand is, and has not got there in this time, is caught, s.
const PATIENCE: f64 = 0.1;

/// A motion of a rod. A point that is `lever` turning lengths behind its tip moves by `shift − lever × swing`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub shift: Vector,
    pub swing: Vector,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    gap: f64,
    normal: Vector,
    lever: f64,
    friction: f64,
    /// How far the contact has pushed the proxy so far, along the normal and across it.
    push: f64,
    drag: Vector,
}

impl Contact {
    pub fn new(gap: f64, normal: Vector, lever: f64, friction: f64) -> Self {
        Self { gap, normal, lever, friction, push: 0.0, drag: Vector::zeros() }
    }

    fn motion(&self, step: &Step) -> Vector {
        step.shift - step.swing * self.lever
    }

    fn apply(&self, push: Vector, axis: Vector, step: &mut Step) {
        step.shift += push;
        step.swing -= (push - axis * push.dot(&axis)) * self.lever;
    }

    /// How far the point moves along `direction` for a unit push along it.
    fn give(&self, direction: Vector, axis: Vector) -> f64 {
        1.0 + self.lever * self.lever * (1.0 - direction.dot(&axis).powi(2))
    }
}

/// Changes `step` by the least that `contacts` allow, and says whether any of them pushed.
pub(crate) fn slide(step: &mut Step, axis: Vector, contacts: &mut Contacts) -> bool {
    for _ in 0..PASSES {
        let mut change = 0.0_f64;
        for contact in contacts.iter_mut() {
            let normal = contact.normal;
            let overlap = -(contact.gap + contact.motion(step).dot(&normal));
            let push = (contact.push + overlap / contact.give(normal, axis)).max(0.0);
            contact.apply(normal * (push - contact.push), axis, step);

            let motion = contact.motion(step);
            let slip = motion - normal * motion.dot(&normal);
            let most_give = 1.0 + contact.lever * contact.lever;
            let drag = (contact.drag - slip / most_give).cap_magnitude(contact.friction * push);
            contact.apply(drag - contact.drag, axis, step);

            change = change.max((push - contact.push).abs()).max((drag - contact.drag).amax());
            (contact.push, contact.drag) = (push, drag);
        }
        if change < CONVERGED {
            break;
        }
    }
    contacts.iter().any(|contact| contact.push > 0.0)
}

/// Times how long a proxy has been kept from a hand that is itself in the clear.
#[derive(Debug, Default)]
pub(crate) struct Caught(f64);

impl Caught {
    /// Whether it is time to let the proxy go straight to the hand.
    pub fn comes_free(&mut self, is_caught: bool, elapsed: f64) -> bool {
        self.0 = if is_caught && self.0 < PATIENCE { self.0 + elapsed } else { 0.0 };
        self.0 >= PATIENCE
    }
}
