//! Random motion, controls and faults, under which the force must stay safe.

use std::time::Duration;

use ferrule_haptics::{Action, Event, FORCE_CEILING, Impact, Input, Mode, Profile, Request, Sample, Tracking};
use ferrule_physics::{BallSet, Spot, Stroke};
use nalgebra::{UnitQuaternion, Vector3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Rig, TICK, racked};

/// What happened, to show that the run was not an idle one.
#[derive(Debug, Default)]
pub struct Tally {
    pub strongest: f64,
    pub faults: u32,
    /// From the start of a fault to the last force, s.
    pub slowest_release: f64,
    pub strokes: u32,
    pub placements: u32,
}

/// Panics at the first force, stroke or placement that breaks a promise.
pub fn run(profile: &Profile, ticks: u32, seed: u64) -> Tally {
    let random = &mut Pcg64::seed_from_u64(seed);
    let mut rig = Rig::new(profile, &racked());
    (rig.view.strikable, rig.view.movable) = (BallSet::POOL, BallSet::POOL);
    let reach = if profile.input == Input::Hands { 1.0 } else { 0.05 };
    let (mut hand, mut velocity) = (Sample::at(rig.now, Vector3::zeros()), Vector3::zeros());
    let (mut tally, mut fault) = (Tally::default(), None);
    for _ in 0..ticks {
        velocity += (vector(random) * 200.0 - hand.position / reach * 8.0 - velocity * 10.0) * TICK;
        hand.position += velocity * TICK;
        hand.orientation = UnitQuaternion::new(vector(random) * 0.01) * hand.orientation;
        hand.time = rig.now;
        if random.random_bool(0.02) {
            meddle(&mut rig, &mut hand, random);
        }
        if fault.is_none() && random.random_bool(0.0007) {
            (fault, tally.faults) = (Some((rig.now, spoil(hand, random))), tally.faults + 1);
        }

        let (before, age) = (rig.force, fault.map(|(since, _)| (rig.now - since).as_secs_f64()));
        let force = rig.tick(&fault.map_or(hand, |(_, spoilt)| spoilt));
        assert!(force.norm() <= profile.peak_force.min(FORCE_CEILING), "{force:?} N");
        assert!(force.norm() == 0.0 || (force - before).norm() <= profile.force_rate * TICK + 1e-9, "a step in force");
        assert!(rig.cue.state().pose.is_none_or(|pose| (pose.tip + pose.axis).norm().is_finite()));
        tally.strongest = tally.strongest.max(force.norm());
        if let Some(age) = age {
            tally.slowest_release = tally.slowest_release.max(if force.norm() > 0.0 { age + TICK } else { 0.0 });
            fault = fault.filter(|_| age < 0.05);
        }
        check_actions(&mut rig, &mut tally);
    }
    tally
}

fn check_actions(rig: &mut Rig, tally: &mut Tally) {
    for event in std::mem::take(&mut rig.events) {
        match event {
            Event::Action(Action::Strike { stroke, .. }) => {
                let is_playable =
                    stroke.speed > 0.0 && stroke.elevation >= 0.0 && stroke.side.hypot(stroke.height) < 1.0;
                assert!(is_playable && stroke.aim.is_finite(), "{stroke:?}");
                tally.strokes += 1;
                rig.view.turn += 1;
            }
            Event::Action(Action::SetDown { ball, centre, .. }) => {
                let mut layout = racked();
                layout.raise(ball, centre);
                rig.view.table.check(&layout).unwrap();
                tally.placements += 1;
            }
            Event::Notice(_) => {}
        }
    }
}

fn vector(random: &mut Pcg64) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.random_range(-1.0..1.0))
}

/// Mostly a sensible number.
fn number(random: &mut Pcg64) -> f64 {
    let wild = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1e300, 0.0];
    wild.get(random.random_range(0..40)).copied().unwrap_or_else(|| random.random_range(-1.0..3.0))
}

fn meddle(rig: &mut Rig, hand: &mut Sample, random: &mut Pcg64) {
    let [a, b, c] = [(); 3].map(|()| number(random));
    let controls = &mut rig.controls;
    match random.random_range(0..40) {
        0 => controls.mode = [Mode::Camera, Mode::Positioning, Mode::Play, Mode::Play][random.random_range(0..4)],
        1 => controls.active = random.random_bool(0.9),
        2 => (controls.power, controls.view_heading, controls.grip_to_tip) = (a, b, c),
        3 => (controls.strength, controls.bridge, rig.view.may_drop) = (a + 1.0, b > 2.0, c > 1.0),
        4 => hand.position = vector(random) * 0.05,
        5 => hand.bridge = (a > 1.0).then(|| vector(random) * b).filter(|bridge| bridge.sum().is_finite()),
        6 => hand.buttons.second ^= true,
        7 => rig.cue.feel(Impact { at: rig.now, speed: a }, rig.now),
        8 => rig.now += Duration::from_millis(random.random_range(0..30)),
        9 => rig.cue.request(Request::Address(Stroke {
            ball: rig.view.movable.iter().nth(random.random_range(0..16)).unwrap(),
            elevation: b,
            side: c,
            ..Stroke::new(0.0, a)
        })),
        10 => rig.cue.request(Request::Turn(a)),
        11 => rig.cue.request(Request::MoveTip { side: a, height: b }),
        12 => rig.cue.request(Request::CursorTo(Spot::new(a, b - 1.0))),
        13 => rig.cue.request(
            [Request::Strike(a), Request::Raise(a), Request::Lift(a), Request::Cancel][random.random_range(0..4)],
        ),
        14..20 => hand.buttons.first ^= true,
        _ => {}
    }
}

/// A reading during a fault. One that is left as it was is stale.
fn spoil(hand: Sample, random: &mut Pcg64) -> Sample {
    match random.random_range(0..5) {
        0 => Sample { tracking: Tracking::Lost, ..hand },
        1 => Sample { tracking: Tracking::Docked, ..hand },
        2 => Sample { position: Vector3::new(0.0, f64::NAN, 0.0), ..hand },
        3 => Sample { position: Vector3::repeat(f64::MAX), ..hand },
        _ => hand,
    }
}
