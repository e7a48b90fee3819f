//! Whether a stylus comes to rest against what it is pushed into.
//!
//! It meets the surface at 0.05 and 0.3 m/s, pushed by 0.5, 1 and 2 N, at two offsets of the encoder. It is stable if
//! in all twelve runs it moves by less than two counts from 1.5 to 2 s.

use std::collections::VecDeque;
use std::time::Duration;

use ferrule_haptics::arm::{Arm, Grip, Intent, Mechanics, Movement};
use ferrule_haptics::{Mode, Profile, Request};
use ferrule_physics::{Ball, BallSet, Spot, Stroke};
use nalgebra::Vector3;

use super::{Held, Rig, TICK, desk, lone_ball};

/// What the stylus is pushed into.
#[derive(Clone, Copy, Debug, strum::VariantArray)]
pub enum Surface {
    TipOnBall,
    TipOffCentre,
    TipOnCloth,
    ShaftOnBall,
    Groove,
    CarriedBallOnBall,
}

impl Surface {
    /// The way to just short of the surface, whether the button is down, and the direction of the push.
    fn set_up(self, rig: &mut Rig) -> (Vec<Vector3<f64>>, bool, Vector3<f64>) {
        let ahead = -Vector3::z();
        match self {
            Self::TipOnBall => (vec![desk(0.0, 0.0, 9.5)], false, ahead),
            Self::TipOffCentre => {
                rig.cue.request(Request::Address(Stroke { elevation: 0.3, ..Stroke::new(0.0, 0.7) }));
                (vec![desk(6.0, 6.0, 10.0)], false, ahead)
            }
            Self::TipOnCloth => (vec![desk(0.0, -23.0, -5.0)], false, -Vector3::y()),
            Self::ShaftOnBall => (vec![desk(0.0, 39.0, 0.0), desk(0.0, 37.2, 55.0)], false, -Vector3::y()),
            Self::Groove => (vec![Vector3::zeros()], true, Vector3::new(0.6, 0.8, 0.0)),
            Self::CarriedBallOnBall => {
                let layout = lone_ball().with(Ball::numbered(1), Spot::new(0.58, 0.0));
                rig.view = Rig::new(&Profile::simulated(), &layout).view;
                (rig.view.movable, rig.controls.mode) = (BallSet::of(Ball::CUE), Mode::Positioning);
                (vec![Vector3::zeros(), desk(0.0, 0.0, 5.2)], true, ahead)
            }
        }
    }
}

pub fn cue_is_stable(profile: &Profile, mechanics: Mechanics, grip: Grip, surface: Surface) -> bool {
    runs(mechanics).all(|(speed, push, offset)| {
        let mut rig = Rig::new(profile, &lone_ball());
        rig.period = Duration::from_secs_f64(1.0 / profile.rate);
        let (way, button, direction) = surface.set_up(&mut rig);
        let mut held = Held::new(rig, mechanics, Grip::BRACED);
        way.iter().for_each(|place| held.make(Movement::reach(*place, 0.15, button)));
        let start = way[way.len() - 1] + direction * offset;
        held.arm.place(start, direction * speed);
        let intent = Intent { push: direction * push, ..Intent::hold(grip, start) };
        let is_still = settles(mechanics, profile.rate, || {
            held.tick(&intent, button);
            held.arm.position()
        });
        // A stylus that has slipped off and is held by the hand alone has not shown anything.
        is_still && (grip != Grip::RELEASED || held.rig.force.dot(&direction) < 0.0)
    })
}

/// The same for a plain wall of −kx − bv, with b = 2 N·s/m and the velocity averaged over 15 ms, as CHAI3D takes it.
pub fn reference_is_stable(stiffness: f64, mechanics: Mechanics, grip: Grip) -> bool {
    const WINDOW: usize = 15;
    runs(mechanics).all(|(speed, push, offset)| {
        let start = Vector3::x() * (offset - 0.0005);
        let mut arm = Arm::new(mechanics, start);
        arm.place(start, Vector3::x() * speed);
        let mut readings: VecDeque<f64> = (0..WINDOW).map(|age| start.x - speed * TICK * (age + 1) as f64).collect();
        let intent = Intent { push: Vector3::x() * push, ..Intent::hold(grip, start) };
        settles(mechanics, 1.0 / TICK, || {
            let depth = arm.reading().x;
            let velocity = (depth - readings.pop_back().unwrap()) / (WINDOW as f64 * TICK);
            readings.push_front(depth);
            let force = if depth > 0.0 { (-stiffness * depth - 2.0 * velocity).min(0.0) } else { 0.0 };
            arm.step(Vector3::x() * force, &intent, TICK);
            arm.position()
        })
    })
}

fn runs(mechanics: Mechanics) -> impl Iterator<Item = (f64, f64, f64)> {
    let offsets = [0.0, mechanics.resolution / 2.0];
    let pushes = move |speed| [0.5, 1.0, 2.0].into_iter().flat_map(move |push| offsets.map(|at| (speed, push, at)));
    [0.05, 0.3].into_iter().flat_map(pushes)
}

fn settles(mechanics: Mechanics, rate: f64, mut tick: impl FnMut() -> Vector3<f64>) -> bool {
    let places: Vec<_> = (0..(2.0 * rate) as usize).map(|_| tick()).collect();
    let late = &places[(1.5 * rate) as usize..];
    let (low, high) = late.iter().fold((late[0], late[0]), |(low, high), place| (low.inf(place), high.sup(place)));
    (high - low).max() < 2.0 * mechanics.resolution
}
