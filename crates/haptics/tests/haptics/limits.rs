//! The last safety stage, and the profiles that set it.

use std::time::Duration;

use ferrule_haptics::{FORCE_CEILING, Limiter, Profile, Sample};
use nalgebra::Vector3;

use crate::rig::chaos;
use crate::{assert_near, largest_step, strongest, styluses};

fn forces(profile: &Profile, ticks: u64, wanted: impl Fn(u64) -> f64) -> Vec<Vector3<f64>> {
    let mut limiter = Limiter::new(profile);
    let limit = |tick| {
        let now = Duration::from_millis(tick);
        limiter.limit(Vector3::x() * wanted(tick), now, &Sample::at(now, Vector3::zeros())).newtons()
    };
    (0..ticks).map(limit).collect()
}

#[test]
fn a_force_fades_in_to_the_peak_and_sinks_to_what_the_motors_can_hold() {
    for profile in styluses() {
        let (forces, peak) = (forces(&profile, 90_000, |_| 50.0), profile.peak_force.min(FORCE_CEILING));
        assert!(forces[10].x < 0.05 * peak, "{}", profile.name);
        assert!((0.99 * peak..=peak).contains(&strongest(&forces)), "{}", profile.name);
        assert_near(forces[89_999].x, profile.continuous_force.min(peak), 0.01);
    }
}

#[test]
fn a_force_changes_no_faster_than_the_profile_allows() {
    let forces = forces(&Profile::simulated(), 600, |tick| if tick % 20 < 10 { 3.0 } else { -3.0 });
    assert_near(largest_step(&forces), 2.5, 1e-9);
}

#[test]
fn a_force_that_is_not_a_number_becomes_zero_and_the_next_fades_in() {
    for bad in [f64::NAN, f64::INFINITY, f64::MAX] {
        let forces = forces(&Profile::simulated(), 400, |tick| if tick == 300 { bad } else { 1.0 });
        assert_eq!((forces[299].x, forces[300].x), (1.0, 0.0));
        assert!(forces[310].x < 0.05);
    }
}

#[test]
fn random_motion_controls_and_faults_never_give_an_unsafe_force() {
    for (seed, profile) in styluses().iter().chain([&Profile::mouse(), &Profile::hands()]).enumerate() {
        let tally = chaos::run(profile, 40_000, seed as u64);
        assert!(tally.faults > 10 && tally.slowest_release < 0.01, "{}: {tally:?}", profile.name);
        assert_eq!(tally.strongest > 0.0, profile.peak_force > 0.0, "{}", profile.name);
    }
}

#[test]
fn a_bad_profile_is_refused_with_the_key_and_the_value() {
    let good = toml::to_string(&Profile::simulated()).unwrap();
    let refusal = |from, to| Profile::from_toml(&good.replace(from, to)).unwrap_err().to_string();
    assert!(refusal("peak_force = 3.3", "peak_force = nan").contains("peak_force as NaN"));
    assert!(refusal("stiffness = 600.0", "stiffness = -1").contains("stiffness as -1"));
    assert!(refusal("damping", "dumping").contains("dumping"));
}

#[test]
fn hot_motors_are_still_hot_when_the_device_has_been_opened_again() {
    let profile = Profile::simulated();
    let lean = |limiter: &mut Limiter, ticks: std::ops::Range<u64>| {
        let push = |now| limiter.limit(Vector3::x() * 50.0, now, &Sample::at(now, Vector3::zeros())).newtons().x;
        ticks.map(Duration::from_millis).map(push).fold(0.0, f64::max)
    };
    let (mut old, mut new) = (Limiter::new(&profile), Limiter::new(&profile));
    lean(&mut old, 0..30_000);
    new.keep_heat_of(&old);
    assert!(lean(&mut new, 30_100..31_000) < 0.5 * profile.peak_force);
}
