//! The cue, driven on a virtual clock by scripted and simulated hands.

mod contact;
mod faults;
mod hands;
mod limits;
mod positioning;
mod rig;
mod stylus;

use ferrule_haptics::{Event, Input, Notice, Profile};
use nalgebra::Vector3;
use rig::{Rig, TICK, WARM_UP};

/// Every stylus that has a profile.
fn styluses() -> Vec<Profile> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../devices")).unwrap();
    let files = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "toml"));
    let profiles = files.map(|path| Profile::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap());
    let styluses: Vec<_> = profiles.filter(|profile| profile.input == Input::Stylus).collect();
    assert!(styluses.len() > 5);
    styluses
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// Scripted motion, which no force can turn aside.
impl Rig {
    /// The simulated Touch, resting at the origin with its force faded in.
    fn stylus(layout: &ferrule_physics::Layout) -> Self {
        let mut rig = Self::new(&Profile::simulated(), layout);
        rig.wait(WARM_UP, false);
        rig
    }

    fn hand(&self) -> Vector3<f64> {
        self.cue.state().sample.position
    }

    /// In a straight line at an even speed. It returns the force of each tick.
    fn glide(&mut self, to: Vector3<f64>, seconds: f64, button: bool) -> Vec<Vector3<f64>> {
        let (from, ticks) = (self.hand(), (seconds / TICK).round() as u32);
        (1..=ticks).map(|tick| self.read(from.lerp(&to, f64::from(tick) / f64::from(ticks)), button)).collect()
    }

    fn wait(&mut self, seconds: f64, button: bool) -> Vec<Vector3<f64>> {
        self.glide(self.hand(), seconds, button)
    }

    fn tap(&mut self) {
        self.wait(0.06, false);
        self.wait(0.06, true);
        self.wait(0.06, false);
    }

    fn noticed(&self, notice: Notice) -> usize {
        self.events.iter().filter(|event| **event == Event::Notice(notice)).count()
    }
}

/// The largest change of force from one tick to the next.
fn largest_step(forces: &[Vector3<f64>]) -> f64 {
    forces.windows(2).map(|pair| (pair[1] - pair[0]).norm()).fold(0.0, f64::max)
}

fn strongest(forces: &[Vector3<f64>]) -> f64 {
    forces.iter().map(Vector3::norm).fold(0.0, f64::max)
}
