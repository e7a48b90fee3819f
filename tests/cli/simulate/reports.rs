//! Faults that users have reported against other simulators, each as a shot in `reports.jsonl`.
//! The right outcomes are model-labelled, from geometry or from a brute-force simulation.

use std::ops::RangeInclusive;

use ferrule_physics::{GRAVITY, Table, Vector};
use serde_json::{Value, json};

const INTERVAL: f64 = 0.001;

struct Report(Value);

fn vector(value: &Value) -> Vector {
    Vector::from_fn(|axis, _| value[axis].as_f64().unwrap_or_default())
}

/// Runs a shot, and checks what must hold for all of them.
fn report(id: &str) -> Report {
    let line =
        include_str!("reports.jsonl").lines().find(|line| line.starts_with(&format!(r#"{{"id":"{id}""#))).unwrap();
    let (shot, report): (Value, _) =
        (serde_json::from_str(line).unwrap(), Report(super::result(&["--trace", "0.001"], line)));
    assert_eq!(report.0, super::result(&["--trace", "0.001"], line));
    let table = Table::named(shot["table"].as_str().unwrap()).unwrap();
    let (radius, balls) = (table.ball_radius(), report.0["balls"].as_object().unwrap());
    assert!(shot.get("until").is_some() || balls.values().all(|ball| ball["state"] != "moving"));

    let traces: Vec<_> =
        balls.iter().filter(|(_, ball)| ball["state"] != "pocketed").map(|(name, _)| report.trace(name)).collect();
    for (index, trace) in traces.iter().enumerate() {
        let clear =
            |at: &Vector| table.blocks().iter().all(|block| (block.nearest(at.xy()) - at.xy()).norm() > radius - 1e-6);
        assert!(trace.iter().filter(|at| at.z == radius).all(clear));
        assert!(
            traces[..index]
                .iter()
                .all(|other| trace.iter().zip(other).all(|(a, b)| (a - b).norm() > 2.0 * radius - 1e-6))
        );
    }
    let moving = |ball: &Value| {
        0.5 * vector(&ball["velocity"]).norm_squared() + 0.2 * (radius * vector(&ball["spin"])).norm_squared()
    };
    if let Some(launched) = shot["launch"].as_object() {
        let end: f64 = balls.values().map(|ball| moving(ball) + GRAVITY * (vector(&ball["position"]).z - radius)).sum();
        assert!(end <= launched.values().map(moving).sum::<f64>() * (1.0 + 1e-9));
    }
    report
}

impl Report {
    fn kinds(&self) -> Vec<&str> {
        self.0["events"].as_array().unwrap().iter().map(|event| event["kind"].as_str().unwrap()).collect()
    }

    fn time(&self, event: usize) -> f64 {
        self.0["events"][event]["time"].as_f64().unwrap()
    }

    fn end(&self, ball: &str, what: &str) -> Vector {
        vector(&self.0["balls"][ball][what])
    }

    fn heading(&self, ball: &str) -> f64 {
        self.end(ball, "velocity").y.atan2(self.end(ball, "velocity").x).to_degrees()
    }

    fn trace(&self, ball: &str) -> Vec<Vector> {
        self.0["trace"][ball].as_array().unwrap().iter().map(vector).collect()
    }

    fn travel(&self, ball: &str) -> f64 {
        self.trace(ball).windows(2).map(|step| (step[1] - step[0]).norm()).sum()
    }
}

#[track_caller]
fn within(value: f64, range: RangeInclusive<f64>) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}

/// ekiefl/pooltool, report 217.
#[test]
fn a_ball_sent_into_a_corner_or_a_cushion_that_it_touches_comes_back() {
    let corner = report("1a");
    assert_eq!(corner.kinds(), ["cushion", "cushion"]);
    within(corner.time(0), 0.24..=0.29);
    within(corner.time(1) - corner.time(0), 0.0..=0.005);
    assert!(corner.end("cue", "velocity").xy().max() < 0.0);
    let frozen = report("1b");
    assert!(frozen.kinds()[0] == "cushion" && frozen.time(0) < 0.001);
    assert!(frozen.end("cue", "position").y < 0.5 && frozen.end("cue", "velocity").y < -0.5);
}

/// ekiefl/pooltool, report 154.
#[test]
fn a_ball_does_not_go_through_the_rack() {
    let shot = report("2");
    assert_eq!(shot.0["events"][0]["balls"], json!(["cue", "11"]));
    within(shot.time(0), 0.28..=0.32);
    assert!((1..=15).any(|ball| shot.travel(&ball.to_string()) > 0.05));
}

/// Terri00/vrc8ball, report 52.
#[test]
fn a_hard_combination_does_not_pass_through() {
    let shot = report("3");
    assert_eq!(shot.kinds(), ["ball", "ball"]);
    within(shot.time(0), 0.0447..=0.0457);
    within(shot.time(1), 0.0675..=0.0685);
    assert_eq!(shot.0["balls"]["cue"]["state"], "still");
    within(shot.end("2", "velocity").norm(), 5.79..=5.83);
    within(shot.heading("2"), 61.01..=61.05);
}

/// ekiefl/pooltool, change 257.
#[test]
fn a_row_of_touching_balls_stays_in_line_and_ends() {
    let shot = report("4");
    assert!(shot.0["duration"].as_f64().unwrap() < 15.0 && shot.kinds().len() <= 200);
    for ball in ["cue", "1", "2", "3", "4"] {
        assert!(shot.trace(ball).iter().all(|at| at.y.abs() < 1e-6) && shot.travel(ball) <= shot.travel("4"));
    }
    assert!(
        shot.0["events"].as_array().unwrap().iter().any(|event| event["cushion"] == "foot" && event["balls"][0] == "4")
    );
    within(shot.end("cue", "position").x, -0.058..=shot.end("1", "position").x);
}

/// ekiefl/pooltool, change 201.
#[test]
fn a_ball_rolls_along_a_cushion_that_it_touches() {
    let shot = report("5");
    assert!(shot.kinds().is_empty() && shot.trace("cue").iter().all(|at| (at.y + 0.606425).abs() < 1e-6));
    within(shot.end("cue", "position").x, 0.658..=0.660);
}

/// ekiefl/pooltool, report 375.
#[test]
fn a_draw_shot_turns_back_once() {
    let shot = report("6");
    assert_eq!(shot.kinds(), ["ball"]);
    let steps: Vec<f64> = shot.trace("cue").windows(2).map(|step| step[1].x - step[0].x).collect();
    assert!(steps.iter().all(|step| step.abs() <= 0.004));
    assert!(steps.iter().skip_while(|&&step| step > 0.0).all(|&step| step <= 0.0));
    assert!(shot.end("cue", "velocity").x < -0.1);
}

/// ekiefl/pooltool, report 39.
#[test]
fn a_cushion_takes_most_of_the_topspin() {
    let shot = report("7");
    assert_eq!(shot.kinds(), ["cushion"]);
    within(shot.time(0), 0.0205..=0.0215);
    let (velocity, spin) = (shot.end("cue", "velocity"), shot.end("cue", "spin"));
    within(velocity.x, -1.9..=-1.2);
    assert!(spin.y.abs() < 35.0 && Vector::new(velocity.y, spin.x, spin.z).amax() < 1e-6);
}

/// ekiefl/pooltool, report 107.
#[test]
fn right_side_throws_the_object_ball_left() {
    let shot = report("8");
    within(shot.heading("1"), 3.0..=7.0);
    assert!(shot.end("1", "spin").z < 0.0 && shot.end("cue", "velocity").y < 0.0);
}

/// tailuge/billiards, report 54.
#[test]
fn a_raised_cue_curves_the_ball() {
    let shot = report("9");
    within(shot.heading("cue"), -38.0..=-22.0);
    assert!(!shot.kinds().contains(&"miscue"));
}

/// thinkpixellab/agent8ball, report 27.
#[test]
fn a_slow_ball_drops_without_a_bounce_at_the_mouth() {
    let shot = report("10");
    assert_eq!(
        (&shot.0["events"][0]["pocket"], &shot.0["balls"]["cue"]["state"]),
        (&json!("foot-left"), &json!("pocketed"))
    );
    within(shot.time(0), 0.7..=1.2);
    let steps: Vec<Vector> = shot.trace("cue")[..700].windows(2).map(|step| (step[1] - step[0]) / INTERVAL).collect();
    assert!(steps.windows(2).all(|pair| pair[1].x < pair[0].x && (pair[1].x - pair[1].y).abs() < 1e-9));
}

/// VRCBilliards/vrcbce, report 205.
#[test]
fn a_ball_that_flies_over_the_rail_is_off() {
    let shot = report("11");
    assert_eq!((shot.kinds(), &shot.0["balls"]["cue"]["state"]), (vec!["off-table"], &json!("off-table")));
    assert!(shot.0["duration"].as_f64().unwrap() < 5.0);
}
