use serde_json::{Value, json};

use crate::{Outcome, ferrule};

const POOL: &str =
    r#"{"id": "a", "table": "pool-9ft", "balls": {"cue": [0.3, 0], "1": [0.9, 0.3], "9": [0.9, -0.3], "8": [-1, 0]}}"#;
const CAROM: &str = r#"{"balls": {"cue": [-0.7, -0.2], "yellow": [-0.7, 0.1], "red": [0.7, 0]}}"#;

fn suggest(arguments: &[&str], input: &str) -> Outcome {
    ferrule(&[&["suggest", "--seconds", "0.2"], arguments].concat()).run(input)
}

fn lines(outcome: &Outcome) -> Vec<Value> {
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn simulate_pots_the_ball_that_suggest_calls() {
    for (group, ball) in [("solids", "1"), ("stripes", "9")] {
        let suggested = suggest(&["--game", "eight-ball", "--group", group], POOL);
        let (shot, result) = (&lines(&suggested)[0], &lines(&ferrule(&["simulate"]).run(&suggested.stdout))[0]);
        assert_eq!((suggested.status, &shot["id"], &shot["call"]["ball"]), (Some(0), &json!("a"), &json!(ball)));
        assert!((0.0..=1.0).contains(&shot["chance"].as_f64().unwrap()));
        assert_eq!(result["balls"][ball]["pocket"], shot["call"]["pocket"]);
    }
}

#[test]
fn a_game_with_no_calls_gets_none_and_its_own_table_by_default() {
    for (game, table) in [("three-cushion", "carom"), ("straight-rail", "carom"), ("five-pins", "five-pins")] {
        let shot = &lines(&suggest(&["--game", game], CAROM))[0];
        assert!(shot["stroke"]["speed"].is_f64() && shot.get("call").is_none() && shot["table"] == table, "{shot}");
    }
}

#[test]
fn a_layout_that_does_not_suit_the_game_is_an_error_and_the_rest_still_run() {
    let input = [
        r#"{"balls": {"1": [0, 0]}}"#,
        r#"{"balls": {"cue": [0, 0]}}"#,
        &CAROM.replacen('{', r#"{"table": "carom", "#, 1),
        POOL,
    ];
    let outcome = suggest(&["--game", "nine-ball"], &input.join("\n"));
    let lines = lines(&outcome);
    assert_eq!(outcome.status, Some(1));
    assert_eq!(lines[0]["error"], "line 1: nine-ball needs the cue ball on the table");
    assert_eq!(lines[1]["error"], "line 2: there is no ball to play at");
    assert_eq!(
        lines[2]["error"],
        "line 3: nine-ball cannot be played on the table `carom`; it needs one like `pool-9ft`"
    );
    assert!(lines[3]["stroke"].is_object());
}

#[test]
fn wrong_usage_says_what_is_allowed() {
    for (arguments, remedy) in [
        (&["suggest", "--game", "snooker"][..], "eight-ball, nine-ball"),
        (&["suggest", "--game", "eight-ball", "--group", "reds"], "solids, stripes"),
        (&["suggest", "--game", "nine-ball", "--group", "solids"], "has no groups"),
        (&["suggest", "--game", "nine-ball", "--seconds", "-1"], "above 0"),
    ] {
        let outcome = ferrule(arguments).run("");
        assert!(outcome.status == Some(2) && outcome.stderr.contains(remedy), "{arguments:?}: {}", outcome.stderr);
    }
}
