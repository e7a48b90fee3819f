use serde_json::{Value, json};

use crate::ferrule;

fn selfplay(threads: &str, seed: &str) -> Value {
    let arguments =
        ["selfplay", "--game", "nine-ball", "--levels", "1,4", "--games", "6", "--effort", "0.02", "--seed", seed];
    let mut ferrule = ferrule(&arguments);
    ferrule.command.env("RAYON_NUM_THREADS", threads);
    let outcome = ferrule.run("");
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (Some(0), 1), "{}", outcome.stderr);
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let [one, many, other] = [selfplay("1", "3"), selfplay("4", "3"), selfplay("1", "4")];
    assert_eq!((&one["wins"], &one["shots"]), (&many["wins"], &many["shots"]));
    assert_ne!(one["shots"], other["shots"]);
}

#[test]
fn the_report_lists_the_levels_in_the_order_given() {
    let report = selfplay("2", "1");
    let wins = [0, 1].map(|seat| report["wins"][seat].as_u64().unwrap());
    assert!(report["games"] == json!(6) && wins[0] + wins[1] == 6 && wins[1] > wins[0], "{report}");
    assert!([0, 1].iter().all(|&seat| report["seconds_per_shot"][seat].as_f64().unwrap() > 0.0));
}

#[test]
fn wrong_usage_says_what_is_allowed() {
    for ([game, levels, games, effort], remedy) in [
        (["practice", "1,2", "1", "1"], "no opponent"),
        (["nine-ball", "1,6", "1", "1"], "1, 2, 3, 4 and 5"),
        (["nine-ball", "3", "1", "1"], "such as 5,3"),
        (["nine-ball", "1,2", "0", "1"], "--games"),
        (["nine-ball", "1,2", "1", "nan"], "above 0"),
    ] {
        let outcome =
            ferrule(&["selfplay", "--game", game, "--levels", levels, "--games", games, "--effort", effort]).run("");
        assert!(outcome.status == Some(2) && outcome.stderr.contains(remedy), "{}", outcome.stderr);
    }
}
