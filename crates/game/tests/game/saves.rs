//! What is kept on the disk.

use std::fs;

use ferrule_game::store::{Answers, SavedMatch, Store};
use ferrule_game::{Match, Player, Venue};
use ferrule_haptics::Request;
use ferrule_rules::{Game, Options};
use tempfile::TempDir;

use crate::rig::{Rig, contest, two_balls};

fn newest(store: &Store) -> SavedMatch {
    store.saved_matches().next().unwrap().unwrap()
}

fn shoot(rig: &mut Rig) {
    rig.session.request(Request::Strike(1.5));
    rig.run(100);
}

#[test]
fn a_match_cut_short_while_the_balls_roll_resumes_and_finishes_that_shot() {
    let mut first = Rig::with_mouse(contest(Game::StraightRail, None, None, 1));
    shoot(&mut first);
    let saved = newest(first.store());
    first.settle();

    let mut second = Rig::with_mouse(two_balls());
    second.session.start(saved.contest, None);
    second.settle();
    assert_eq!(second.session.contest().turns, first.session.contest().turns);
    assert_eq!(
        newest(first.store()).contest.turns,
        first.session.contest().turns,
        "every number reads back to the bit"
    );
}

#[test]
fn two_copies_that_resume_one_match_each_keep_their_own_and_both_are_counted() {
    let mut original = Rig::with_mouse(contest(Game::StraightRail, None, None, 1));
    shoot(&mut original);
    original.settle();
    let saved = newest(original.store());
    std::thread::scope(|scope| {
        for shots in [2, 3] {
            let (saved, home) = (saved.clone(), original.home.path());
            scope.spawn(move || {
                let mut copy = Rig::sharing(home, two_balls());
                copy.session.start(saved.contest, Some(saved.path));
                for _ in 0..shots {
                    copy.settle();
                    shoot(&mut copy);
                }
                copy.settle();
                copy.store();
            });
        }
    });
    let mut lengths: Vec<_> =
        original.store().saved_matches().map(|saved| saved.unwrap().contest.turns.len()).collect();
    lengths.sort();
    assert_eq!(lengths, [3, 4]);
    assert_eq!(original.store().records().unwrap().values().map(|player| player.shots).sum::<u32>(), 6);
    assert_eq!(fs::read_to_string(original.home.path().join("shots.csv")).unwrap().lines().count(), 7);
}

#[test]
fn a_file_that_does_not_load_is_named_and_never_overwritten() {
    for (text, reason) in [("{\"format\": 1, \"cont", "line 1"), ("{\"format\": 99, \"content\": 0}", "newer Ferrule")]
    {
        let home = TempDir::new().unwrap();
        let path = home.path().join("players.json");
        fs::write(&path, text).unwrap();
        let error = Store::at(home.path()).record_drill("A", "lag", 60).unwrap_err().to_string();
        assert!(error.contains("players.json") && error.contains(reason), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_match_on_a_table_file_opens_after_the_file_has_gone() {
    let home = TempDir::new().unwrap();
    let (store, path) = (Store::at(home.path()), home.path().join("mine.toml"));
    fs::write(&path, include_str!("../../../../assets/tables/pool-7ft.toml")).unwrap();
    let venue = Venue::open(path.to_str().unwrap()).unwrap();
    let contest = Match::new(Game::EightBall, Options::default(), venue, ["A", "B"].map(Player::human), 1).unwrap();
    store.save_match(&store.new_match_path(), &contest).unwrap();
    fs::remove_file(path).unwrap();
    assert_eq!(newest(&store).contest.table().length(), 1.9812);
}

#[test]
fn a_players_words_stay_text_in_a_spreadsheet() {
    let home = TempDir::new().unwrap();
    let mut contest = contest(Game::EightBall, None, None, 1);
    contest.players[0].name = "=1+1".into();
    let answers = Answers { look: Some(4), comment: "-good, \"very\"\nindeed".into(), ..Answers::default() };
    Store::at(home.path()).record_answers(&contest, "mouse", &answers).unwrap();
    let row = csv::Reader::from_path(home.path().join("questionnaire.csv")).unwrap().records().next().unwrap().unwrap();
    assert!(row.iter().skip(3).eq(["'=1+1", "mouse", "", "4", "", "'-good, \"very\"\nindeed"]), "{row:?}");
}

#[test]
fn the_record_of_shots_outlasts_damaged_statistics_and_an_editor_that_drops_the_last_line_break() {
    let mut rig = Rig::with_mouse(contest(Game::StraightRail, None, None, 1));
    fs::write(rig.home.path().join("players.json"), "{").unwrap();
    fs::write(rig.home.path().join("shots.csv"), "an,old,row").unwrap();
    shoot(&mut rig);
    rig.settle();
    rig.store();
    let rows = fs::read_to_string(rig.home.path().join("shots.csv")).unwrap();
    assert!(rows.starts_with("an,old,row\n") && rows.lines().count() == 2, "{rows}");
}

#[test]
fn a_ball_above_the_cloth_in_a_layout_file_has_landed_before_play_begins() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("layout.json");
    fs::write(&path, r#"{"balls": {"cue": [-0.5, 0, 0.3], "8": [0.5, 0]}}"#).unwrap();
    let old = two_balls();
    let contest = Match::from_layout_file(&path, &old.venue, Game::EightBall, old.players, 1).unwrap();
    assert_eq!(contest.position().layout().height(ferrule_physics::Ball::CUE), None);
}
