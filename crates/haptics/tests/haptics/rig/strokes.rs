//! Strokes whose true speed and aim are known.

use std::f64::consts::{FRAC_PI_2, SQRT_2, TAU};
use std::time::Duration;

use ferrule_haptics::arm::{Grip, Intent, Mechanics, Movement};
use ferrule_haptics::{Buttons, Input, Phase, Profile, Sample, scheme};
use ferrule_physics::{Stroke, Vector};
use nalgebra::Vector3;
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use super::{Held, Rig, TICK, desk, lone_ball};

pub fn root_mean_square(values: &[f64]) -> f64 {
    (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt()
}

/// How a stroke gains its speed.
#[derive(Clone, Copy, Debug, strum::VariantArray)]
pub enum Swing {
    /// Like a pendulum that is fastest at contact.
    Pendulum,
    /// Evenly, right up to contact.
    Accelerating,
    /// Smoothly, over 70 % of the run-up, and then no more.
    Steady,
    /// With the least jerk, to a stop as far beyond the ball as it began before it.
    Reach,
}

impl Swing {
    /// The place, measured from contact, and the speed at `time` after the start of a run-up.
    pub fn at(self, time: f64, run_up: f64, speed: f64) -> (f64, f64) {
        let time = time.max(0.0);
        match self {
            Self::Pendulum => {
                let (sin, cos) = (time * speed / run_up).min(2.0 * FRAC_PI_2).sin_cos();
                (-run_up * cos, speed * sin)
            }
            Self::Accelerating => {
                let acceleration = speed * speed / (2.0 * run_up);
                (acceleration * time * time / 2.0 - run_up, acceleration * time)
            }
            Self::Steady => {
                let gaining = 1.4 * run_up / speed;
                let t = (time / gaining).min(1.0);
                let place = speed * (gaining * t.powi(3) * (1.0 - t / 2.0) + (time - gaining).max(0.0));
                (place - run_up, speed * t * t * (3.0 - 2.0 * t))
            }
            Self::Reach => {
                let t = (time * speed / (3.75 * run_up)).min(1.0);
                let share = t.powi(3) * (10.0 - 15.0 * t + 6.0 * t * t);
                (run_up * (2.0 * share - 1.0), speed * (4.0 * t * (1.0 - t)).powi(2))
            }
        }
    }
}

/// One stroke of the simulated Touch at about `speed`. It gives each shot's speed over the power, and the stylus's
/// true speed where it reached the ball.
pub fn stylus_stroke(speed: f64, swing: Swing, grip: Grip, rate: f64, random: &mut Pcg64) -> (Vec<f64>, f64) {
    let mut rig = Rig::new(&Profile::simulated(), &lone_ball());
    rig.controls.power = 1.0 / scheme::gain(Input::Stylus);
    rig.period = Duration::from_secs_f64(1.0 / rate);
    let mut held = Held::new(rig, Mechanics::TOUCH, grip);
    held.make(Movement::reach(Vector3::zeros(), 0.02, true));
    let contact = held.rig.cue.state().gap - held.arm.reading().z;
    let run_up = random.random_range(0.03..0.045);
    held.make(Movement::reach(Vector3::z() * (run_up - contact), 0.25, true));

    // The hand's feel for the stylus's mass is rough, so the stylus does not quite follow the swing.
    let mass = (grip.mass + Mechanics::TOUCH.mass) * random.random_range(0.9..1.1);
    let (mut time, mut truth) = (-random.random_range(0.0..TICK), None);
    while time < 3.0 * run_up / speed {
        let [(place, now), (_, next)] = [time, time + 1.0 / rate].map(|time| swing.at(time, run_up, speed));
        let push = mass * (next - now) * rate + Mechanics::TOUCH.friction + Mechanics::TOUCH.viscosity * now;
        let [position, velocity, push] = [contact + place, now, push].map(|along| -Vector3::z() * along);
        let before = (-held.arm.position().z, -held.arm.velocity().z);
        held.tick(&Intent { grip, position, velocity, push }, true);
        let after = (-held.arm.position().z, -held.arm.velocity().z);
        if truth.is_none() && after.0 >= contact {
            truth = Some(before.1 + (after.1 - before.1) * (contact - before.0) / (after.0 - before.0));
        }
        time += 1.0 / rate;
    }
    (held.rig.strokes().iter().map(|stroke| stroke.speed).collect(), truth.unwrap_or(f64::NAN))
}

/// The error in aim of a bridged shot by a hand with 0.1 mm RMS of tremor along each axis, rad.
pub fn aim_with_tremor(grip: Grip, random: &mut Pcg64) -> f64 {
    let mut held = Held::new(Rig::new(&Profile::simulated(), &lone_ball()), Mechanics::TOUCH, grip);
    held.make(Movement::reach(Vector3::zeros(), 0.05, true));
    held.make(Movement::reach(Vector3::zeros(), 0.05, false));
    held.make(Movement::reach(desk(random.random_range(-10.0..10.0), 0.0, 0.0), 0.5, false));
    let (mut rig, rest) = (held.rig, held.arm.position());
    rig.read(rest, false);
    let intended = rig.cue.state().address.aim;
    assert_eq!(rig.cue.state().phase, Phase::Bridged);

    // The tremor is the stylus's own, so that its friction cannot hide it.
    let waves = [(); 3].map(|()| (random.random_range(8.0..12.0) * TAU, random.random_range(0.0..TAU)));
    for time in (0..700).map(|tick| f64::from(tick) * TICK) {
        let tremor = Vector3::from(waves.map(|(rate, phase)| 1e-4 * SQRT_2 * (rate * time + phase).sin()));
        let place = rest + tremor - Vector3::z() * (time - 0.5).max(0.0) * 0.15;
        held.arm.place(place, Vector3::zeros());
        rig.read(held.arm.reading(), time > 0.4);
    }
    rig.strokes()[0].aim - intended
}

/// Two tracked hands that play the lone ball.
#[derive(Clone, Copy, Debug)]
pub struct TrackedStroke {
    pub speed: f64,
    pub swing: Swing,
    pub aim: f64,
    /// Frames a second, and the share by which each frame's length is uneven.
    pub rate: f64,
    pub unevenness: f64,
    /// The standard deviation of the tracking along each axis, m.
    pub noise: f64,
    /// How long no frame comes during the backswing, s.
    pub stall: f64,
}

impl TrackedStroke {
    /// The shots that it makes.
    pub fn play(&self, random: &mut Pcg64) -> Vec<Stroke> {
        const LOCK: f64 = 0.8;
        const BACKSWING: (f64, f64) = (0.9, 0.5);
        const ADDRESS: f64 = 0.03;
        let mut rig = Rig::new(&Profile::hands(), &lone_ball());
        let stroke = Stroke { elevation: 0.08, ..Stroke::new(self.speed, self.aim) };
        let centre = lone_ball().position(stroke.ball, rig.view.table.ball_radius()).unwrap();
        let contact = ferrule_physics::cue::Pose::at_contact(&stroke, centre, rig.view.table.ball_radius());
        // From 0.1 m for a touch to 0.4 m for a break.
        let run_up = 0.09 + 0.04 * self.speed;
        let place_at = |time: f64| match time - BACKSWING.0 - BACKSWING.1 {
            since if since > 0.0 => self.swing.at(since, run_up, self.speed).0,
            since => {
                let drawn = (1.0 + since / BACKSWING.1).max(0.0);
                -ADDRESS - (run_up - ADDRESS) * drawn * drawn * (3.0 - 2.0 * drawn)
            }
        };

        let (mut frame, mut sample) = (random.random_range(0.0..1.0 / self.rate), Sample::default());
        let stall = BACKSWING.0 + 0.2..BACKSWING.0 + 0.2 + self.stall;
        let end = BACKSWING.0 + BACKSWING.1 + 2.0 * run_up / self.speed + 0.05;
        for time in (0..(end / TICK) as u32).map(|tick| f64::from(tick) * TICK) {
            if frame <= time {
                let mut noisy = |place: Vector| place.map(|x| x + self.noise * random.sample::<f64, _>(StandardNormal));
                let back = noisy(contact.behind(rig.controls.grip_to_tip - place_at(frame)));
                let (bridge, buttons) =
                    (Some(noisy(contact.behind(0.3))), Buttons { first: frame > LOCK, second: false });
                if !stall.contains(&frame) {
                    sample = Sample { bridge, buttons, ..Sample::at(Duration::from_secs_f64(frame), back) };
                }
                frame += (1.0 + self.unevenness * random.random_range(-1.0..1.0)) / self.rate;
            }
            rig.tick(&sample);
        }
        rig.strokes()
    }
}
