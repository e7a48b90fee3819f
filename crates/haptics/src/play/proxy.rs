//! The cue itself: a rod that goes as near to the hand's pose as the table lets it.

use ferrule_physics::Vector;
use ferrule_physics::cue::{LENGTH, Pose, Solids, Touch, Touched, solids};
use nalgebra::Isometry3;

use crate::moment::{Moment, Outcome};
use crate::slide::{Caught, Contact, Contacts, Step, slide};

/// A turn of one radian counts as a shift of this far, m. It is short, so a rail lifts the butt and leaves the tip.
const TURNING_LENGTH: f64 = 0.25;

/// No point of the cue moves further in one step, m, since a contact's plane is true only nearby.
const LONGEST_STEP: f64 = 0.04;

/// Steps in a tick. They cover a cue's fastest motion between two frames of a headset.
const STEPS: usize = 4;

/// After a step shorter than this, another would change nothing that can be felt, m.
const SHORT_STEP: f64 = 0.001;

/// Surfaces rub across these gaps, m. An overlap is undone without friction, which could jam a wedged tip in it.
const RUBBING: std::ops::Range<f64> = -0.00002..0.0003;

/// Of a chalked tip, which therefore slips at the miscue limit, and of the polished shaft.
const TIP_FRICTION: f64 = 0.58;
const SHAFT_FRICTION: f64 = 0.2;

#[derive(Debug, Default)]
pub(super) struct Proxy {
    pose: Option<Pose>,
    frame: Option<Isometry3<f64>>,
    is_pressed: bool,
    caught: Caught,
    /// The hand's last pose that differed from the one before, how long ago that was, and its tip's speed.
    motion: Option<(Pose, f64, f64)>,
    knock: Option<(Touched, f64)>,
}

impl Proxy {
    pub fn place(&mut self, pose: Pose) {
        *self = Self { pose: Some(pose), ..Self::default() };
    }

    /// Takes the cue along with the frame in which the hand holds it.
    pub fn carry(&mut self, frame: Isometry3<f64>) {
        let moved = self.frame.replace(frame).map(|last| frame * last.inverse());
        let carried = |pose: Pose| {
            moved.map(|by| Pose { tip: by.transform_point(&pose.tip.into()).coords, axis: by * pose.axis })
        };
        self.pose = self.pose.and_then(carried);
        self.motion = self.motion.and_then(|(pose, age, speed)| Some((carried(pose)?, age, speed)));
    }

    /// How far the hand's tip is past the proxy's, in the table's frame.
    pub fn stretch(&self, target: Pose) -> Vector {
        self.pose.filter(|_| self.is_pressed).map_or(Vector::zeros(), |pose| target.tip - pose.tip)
    }

    /// What the cue has just run into, and how fast.
    pub fn take_knock(&mut self) -> Option<(Touched, f64)> {
        self.knock.take()
    }

    pub fn follow(&mut self, target: Pose, moment: &Moment, outcome: &mut Outcome) -> Pose {
        let solids = solids(&moment.view.table, moment.layout, moment.view.pins);
        let (mut pose, mut pressed_on) = (self.pose.unwrap_or(target), None);
        for _ in 0..STEPS {
            let from = pose;
            (pose, pressed_on) = step_toward(from, target, &solids);
            if pose == target || sweep(&difference(from, pose)) < SHORT_STEP {
                break;
            }
        }
        let is_caught = pressed_on.is_some() && touches(&solids, target, 0.0).next().is_none();
        if self.caught.comes_free(is_caught, moment.elapsed) {
            (pose, pressed_on, outcome.is_anchored_anew) = (target, None, true);
        }
        let speed = self.speed_of(target, moment.elapsed);
        self.knock = pressed_on.filter(|_| !self.is_pressed).map(|touched| (touched, speed));
        (self.pose, self.is_pressed) = (Some(pose), pressed_on.is_some());
        pose
    }

    /// Readings come less often than ticks, so the speed is taken between those that differ.
    fn speed_of(&mut self, target: Pose, elapsed: f64) -> f64 {
        const ROUNDING: f64 = 1e-9;
        let (last, age, speed) = self.motion.unwrap_or((target, 0.0, 0.0));
        let (distance, age) = ((target.tip - last.tip).norm(), age + elapsed);
        let motion = if distance > ROUNDING && age > 0.0 { (target, 0.0, distance / age) } else { (last, age, speed) };
        self.motion.insert(motion).2
    }
}

/// The next pose on the way to `target`, and the nearest thing that stops it from going further.
fn step_toward(from: Pose, target: Pose, solids: &Solids) -> (Pose, Option<Touched>) {
    let whole = difference(from, target);
    let share = (LONGEST_STEP / sweep(&whole)).min(1.0);
    let mut step = Step { shift: whole.shift * share, swing: whole.swing * share };

    let mut contacts = Contacts::new();
    let mut nearest: Option<Touch> = None;
    for touch in touches(solids, from, sweep(&step) + SHORT_STEP).take(contacts.capacity()) {
        let friction = match RUBBING.contains(&touch.gap) {
            true if touch.behind == 0.0 => TIP_FRICTION,
            true => SHAFT_FRICTION,
            false => 0.0,
        };
        contacts.push(Contact::new(touch.gap, touch.normal, touch.behind / TURNING_LENGTH, friction));
        nearest = nearest.filter(|nearest| nearest.gap <= touch.gap).or(Some(touch));
    }
    let is_pressed = slide(&mut step, from.axis, &mut contacts);
    if !is_pressed && share == 1.0 {
        return (target, None);
    }
    let pose = Pose { tip: from.tip + step.shift, axis: (from.axis + step.swing / TURNING_LENGTH).normalize() };
    (pose, nearest.filter(|_| is_pressed).map(|touch| touch.touched))
}

fn difference(from: Pose, to: Pose) -> Step {
    let across = to.axis - from.axis * to.axis.dot(&from.axis);
    // Past a right angle the part across shrinks again, though the way round grows.
    let turn = across.try_normalize(0.0).unwrap_or_default() * (to.axis - from.axis).norm();
    Step { shift: to.tip - from.tip, swing: turn * TURNING_LENGTH }
}

/// The furthest that any point of the cue moves in `step`.
fn sweep(step: &Step) -> f64 {
    step.shift.norm() + step.swing.norm() * LENGTH / TURNING_LENGTH
}

fn touches(solids: &Solids, pose: Pose, margin: f64) -> impl Iterator<Item = Touch> {
    solids.iter().flat_map(move |solid| solid.touches(&pose, margin))
}
