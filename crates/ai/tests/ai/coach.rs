use std::sync::atomic::AtomicBool;

use ferrule_ai::{Decision, drill_hint, drill_review, hint, review};
use ferrule_physics::{Simulation, Stroke, cue};
use ferrule_rules::{Call, Drill, Game};

use crate::Scene;

/// The 9 lies 0.4 m out on the corner's diagonal, and the cue ball has a cut of 30° to the left.
fn half_ball_cut() -> Scene {
    Scene::new(Game::NineBall, &[("cue", 0.35, 0.066), ("9", 0.87, 0.235)])
}

fn said(scene: &Scene, stroke: Stroke) -> String {
    review(&scene.table, &scene.position, Call::Nothing, &stroke).unwrap_or_default()
}

#[test]
fn a_hint_scores_and_needs_no_review() {
    let mut scene = half_ball_cut();
    let Some(Decision::Shoot(plan)) = hint(&scene.table, &scene.position, 0, &AtomicBool::new(false)) else { panic!() };
    assert_eq!(said(&scene, plan.intended), "");
    assert!(plan.chance > 0.9 && scene.follow(&plan).0.scored());
}

#[test]
fn a_cut_that_is_a_degree_off_is_called_thick_or_thin_by_about_that() {
    // The ghost ball is at 15°, and throw takes about 0.25° off that.
    for (off, fault) in [(1.0, "° thick: aim further right."), (-1.0, "° thin: aim further left.")] {
        let words = said(&half_ball_cut(), Stroke::new(1.5, f64::to_radians(14.75 + off)));
        let degrees: f64 = words.strip_suffix(fault).expect(&words).parse().unwrap();
        assert!((degrees - 1.0).abs() < 0.25, "{words}");
    }
}

#[test]
fn a_ball_that_stops_short_was_hit_too_softly() {
    let words = said(
        &Scene::new(Game::NineBall, &[("cue", 0.0, -0.3), ("9", 0.0, 0.0)]),
        Stroke::new(0.45, 90_f64.to_radians()),
    );
    assert!(words.ends_with("% too soft."), "{words}");
}

#[test]
fn a_miscue_is_named() {
    assert!(said(&half_ball_cut(), Stroke { side: 0.7, ..Stroke::new(1.5, 0.26) }).starts_with("A miscue"));
}

#[test]
fn a_draw_shot_that_was_stunned_needed_a_lower_tip() {
    let drill = Drill::all().iter().find(|drill| drill.name == "draw").unwrap();
    let words = drill_review(drill, &Stroke { height: -0.05, ..Stroke::new(2.5, 45_f64.to_radians()) }).unwrap();
    assert!(words.ends_with("mm lower, for more draw."), "{words}");
}

#[test]
fn every_drill_can_be_passed_with_a_stroke_that_a_cue_can_make() {
    for drill in Drill::all() {
        let plan = drill_hint(drill).unwrap_or_else(|| panic!("nothing near its hint passes `{}`", drill.name));
        let mut simulation = Simulation::new(drill.table.clone());
        simulation.play(&drill.balls, &plan.intended);
        let attempt = drill.judge(&simulation);
        assert!(attempt.passed && (50..=100).contains(&attempt.score), "{}: {}", drill.name, attempt.words);
        assert_eq!(cue::least_elevation(&drill.table, &drill.balls, &plan.intended), plan.intended.elevation);
        assert!(plan.chance > 0.25, "`{}` is a fluke, at {}", drill.name, plan.chance);
    }
}
