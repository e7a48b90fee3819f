//! `ferrule simulate`: the format, bad input, streaming, and faults reported against other simulators.

mod reports;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::ferrule;

const SHOT: &str = r#"{"id": "a", "table": "pool-9ft", "balls": {"cue": [-0.6, 0.1], "1": [0.3, 0]},
 "stroke": {"speed": 2.5, "aim": -6.3, "elevation": 0, "side": 0.2, "height": -0.3}}"#;

fn one_line() -> String {
    SHOT.replace('\n', "")
}

fn results(options: &[&str], input: impl AsRef<[u8]>, status: i32) -> Vec<Value> {
    let outcome = ferrule(&[&["simulate"], options].concat()).run(input);
    assert_eq!(outcome.status, Some(status), "{}{}", outcome.stdout, outcome.stderr);
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn result(options: &[&str], shot: &str) -> Value {
    results(options, shot, 0).remove(0)
}

#[test]
fn a_result_lists_the_events_and_every_ball() {
    let result = result(&[], SHOT);
    assert_eq!((&result["id"], &result["events"][0]["kind"]), (&json!("a"), &json!("ball")));
    assert_eq!(result["events"][0]["balls"], json!(["cue", "1"]));
    assert_eq!(result["balls"]["cue"]["state"], "still");
    assert_eq!(result["balls"]["cue"]["position"][2], 0.028575);
    assert_eq!(result["balls"]["1"]["velocity"], json!([0, 0, 0]));
    assert!(result.get("trace").is_none() && result.get("pins_down").is_none());
}

#[test]
fn a_trace_runs_to_the_first_sample_at_or_past_the_end() {
    let result = result(&["--trace", "0.25"], SHOT);
    let (trace, duration) = (result["trace"]["cue"].as_array().unwrap(), result["duration"].as_f64().unwrap());
    assert_eq!(trace.len(), (duration / 0.25).ceil() as usize + 1);
    assert_eq!(
        (&trace[0], trace.last().unwrap()),
        (&json!([-0.6, 0.1, 0.028575]), &result["balls"]["cue"]["position"])
    );
}

#[test]
fn five_pins_adds_the_pins_and_what_felled_them() {
    let shot = r#"{"table": "five-pins", "balls": {"cue": [-0.5, 0], "yellow": [-0.3, 0]}, "stroke": {"speed": 0.6, "aim": 0, "height": -0.2}}"#;
    let result = result(&[], shot);
    let first = result["events"].as_array().unwrap().iter().find(|event| event["kind"] == "pin").unwrap();
    assert_eq!((&first["pin"], &first["balls"]), (&json!("head"), &json!(["yellow"])));
    assert!(result["pins_down"].as_array().unwrap().contains(&json!("red")));
}

#[test]
fn how_a_file_was_saved_does_not_matter() {
    let clean = results(&[], format!("{0}\n{0}\n", one_line()), 0);
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(SHOT).unwrap()).unwrap();
    let braces_apart = pretty.replace(": {", ":\n{");
    for shot in [SHOT, &pretty, &braces_apart] {
        assert_eq!(results(&[], format!("\n\n{shot}{shot}"), 0), clean);
        assert_eq!(results(&[], format!("\u{feff}{shot}\n\t\n\u{feff}{shot}\n").replace('\n', "\r\n"), 0), clean);
    }
    assert!(results(&[], " \n", 0).is_empty());
}

#[test]
fn what_suggest_adds_is_accepted() {
    let suggested = SHOT.replacen('{', r#"{"chance": 0.9, "call": {"ball": "1", "pocket": "foot-right"}, "#, 1);
    assert_eq!(result(&[], &suggested), result(&[], SHOT));
}

#[test]
fn a_bad_shot_is_named_with_its_line_and_the_others_still_run() {
    let (good, changed) = (one_line(), |from: &str, to: &str| one_line().replacen(from, to, 1));
    let cases = [
        (changed("[0.3, 0]", "[-0.54495, 0.1]"), "balls cue and 1 overlap by 2.1 mm"),
        (
            changed("pool-9ft", "pool"),
            "unknown table `pool`; the tables are pool-7ft, pool-8ft, pool-9ft, carom, five-pins",
        ),
        (changed("pool-9ft", "carom"), "no ball 1; its balls are cue, yellow, red"),
        (changed("pool-9ft", "none.toml"), "cannot read the table file none.toml"),
        (changed(r#""table": "pool-9ft","#, ""), "missing key `table`"),
        (changed(r#""1""#, r#""16""#), "unknown ball `16`"),
        (changed(r#""1""#, r#""cue""#), "repeated key `cue` in `balls`"),
        (changed("side", "aim"), "repeated key `aim`"),
        (changed("side", "sied"), "unknown key `sied`; use one of speed, aim"),
        (changed("stroke", "strike"), "unknown key `strike`"),
        (changed("2.5", r#""2.5""#), "stroke.speed must be a number, not text"),
        (changed("2.5", "2500"), "stroke.speed is 2500.0, but must be 0 to 50 m/s"),
        (changed("2.5", "1e999"), "stroke.speed is inf"),
        (changed("0.2", "20"), "stroke.side"),
        (changed("[0.3, 0]", "[300, 0]"), "off the cloth"),
        (changed("[0.3, 0]", "[0.3]"), "[x, y] or [x, y, z]"),
        (changed(r#""elevation": 0"#, r#""ball": "9""#), "ball 9, which is not in `balls`"),
        (changed(r#""table""#, r#""physics": "ideal", "table""#), "needs `until`"),
        (changed(r#""table""#, r#""physics": "exact", "table""#), "use one of real, ideal"),
        (changed(r#""table""#, r#""until": 1e9, "table""#), "`until` is"),
        (changed(r#""table""#, r#""launch": {}, "table""#), "not both"),
        (changed("}}", "}"), "cut short"),
        (changed("}}", ",}}"), "not valid JSON: trailing comma"),
        (good[..good.find("pool").unwrap()].to_owned(), "cut short"),
        (good[..good.find(r#" {"cue""#).unwrap()].to_owned(), "cut short"),
        (changed("pool-9ft", &"x".repeat(3 << 20)), "at most 1 MiB"),
    ];
    for (bad, expected) in cases {
        let lines = results(&[], format!("{good}\n\n{bad}\n{good}\n{{]\n"), 1);
        let error = lines[1]["error"].as_str().unwrap();
        assert!(error.starts_with("line 3: ") && error.contains(expected), "{error}");
        assert_eq!((lines.len(), &lines[1]["id"], &lines[2]), (4, &json!("a"), &lines[0]), "{expected}");
        assert!(lines[3]["error"].as_str().unwrap().starts_with("line 5: "));
    }
}

#[test]
fn a_trace_too_long_to_hold_is_refused() {
    assert!(results(&["--trace", "1e-7"], SHOT, 1)[0]["error"].as_str().unwrap().contains("longer interval"));
    assert!(results(&["--trace", "0"], SHOT, 2).is_empty());
}

#[test]
fn a_table_file_is_used_or_its_fault_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let on = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        json!({"table": path, "balls": {"cue": [0, 0]}, "launch": {"cue": {"velocity": [0.2, 0, 0], "spin": [0, 0.2 / 0.028575, 0]}}}).to_string()
    };
    let slow = result(&[], &on("slow.toml", "based_on = \"pool-8ft\"\n[cloth]\nrolling = 0.02\n"));
    assert!((slow["duration"].as_f64().unwrap() - 0.2 / (0.02 * 9.81)).abs() < 1e-9);
    let wrong = results(&[], on("wrong.toml", "based_on = \"pool-8ft\"\n[cloth]\nroling = 0.02\n"), 1);
    assert!(wrong[0]["error"].as_str().unwrap().contains("wrong.toml, line 3: unknown field `roling`"));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_in_order() {
    let shot = |index: u32| {
        one_line().replace(r#""a""#, &index.to_string()).replace("2.5", &(f64::from(index) / 300.0).to_string())
    };
    let input = (0..3000).map(shot).collect::<Vec<_>>().join("\n");
    let [one, four] =
        ["1", "4"].map(|threads| ferrule(&["simulate", "--threads", threads, "--trace", "0.2"]).run(&input).stdout);
    assert!(one == four && one.lines().count() == 3000);
    assert!(one.lines().enumerate().all(|(index, line)| line.starts_with(&format!(r#"{{"id":{index},"#))));
}

#[test]
fn a_lone_shot_on_an_open_pipe_is_answered_and_a_closed_pipe_ends_quietly() {
    let mut program = ferrule(&["simulate"]);
    let mut child =
        program.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for _ in 0..2 {
        input.write_all(SHOT.as_bytes()).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.starts_with(r#"{"id":"a","duration""#));
    }
    drop(output);
    while writeln!(input, "{SHOT}").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), vec![]));
}

#[test]
fn an_ideal_ball_ignores_an_upward_speed_that_is_only_rounding() {
    let shot = r#"{"table": "carom", "balls": {"cue": [0, 0]}, "launch": {"cue": {"velocity": [1, 0, 1e-17]}},
                   "physics": "ideal", "until": 1}"#;
    assert_eq!(result(&[], shot)["balls"]["cue"]["position"], json!([1.0, 0, 0.03075]));
}

#[test]
fn a_trace_whose_last_sample_cannot_be_reached_is_an_error() {
    let shot = r#"{"table": "carom", "balls": {"cue": [0, 0]}, "stroke": {"speed": 50, "aim": 45},
                   "physics": "ideal", "until": 1}"#;
    let error = results(&["--trace", "86400"], shot, 1).remove(0)["error"].to_string();
    assert!(error.contains("shorter interval"), "{error}");
}
