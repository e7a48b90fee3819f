//! A home folder as each released format left it. Never change a sample: add a folder for a new format.

use std::fs;
use std::path::{Path, PathBuf};

use ferrule_game::store::Store;
use ferrule_game::{Match, Player, Venue};
use ferrule_rules::Game;
use ferrule_ui::Settings;
use serde_json::Value;

fn homes() -> Vec<PathBuf> {
    let samples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")).unwrap();
    samples.map(|entry| entry.unwrap().path()).collect()
}

/// Whether every value that was stored is still there. A later version may add more.
fn keeps(opened: &Value, stored: &Value) -> bool {
    match (opened, stored) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| keeps(&opened[name], field)),
        (Value::Array(opened), Value::Array(stored)) => {
            opened.len() == stored.len() && opened.iter().zip(stored).all(|(opened, stored)| keeps(opened, stored))
        }
        _ => opened == stored,
    }
}

#[track_caller]
fn check_whole(opened: &impl serde::Serialize, path: &Path) {
    let stored: Value = serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    assert!(keeps(&serde_json::to_value(opened).unwrap(), &stored["content"]), "{}", path.display());
}

#[test]
fn every_sample_match_and_the_statistics_open_whole() {
    for home in homes() {
        let store = Store::at(&home);
        let matches: Vec<_> = store.saved_matches().map(Result::unwrap).collect();
        assert_eq!(matches.len(), 5, "a match of each game");
        matches.iter().for_each(|saved| check_whole(&saved.contest, &saved.path));
        check_whole(&store.records().unwrap(), &home.join("players.json"));
    }
}

#[test]
fn the_sample_settings_and_layout_open() {
    for home in homes() {
        let store = Store::at(&home);
        let settings: Settings = store.settings().unwrap();
        assert_eq!((settings.players.first.as_str(), settings.sound.volume.get()), ("Zoë", 35));
        let (venue, players) = (Venue::open("carom").unwrap(), ["A", "B"].map(Player::human));
        let contest = Match::from_layout_file(&store.saved_layouts()[0], &venue, Game::Practice, players, 0).unwrap();
        assert_eq!(contest.position().layout().balls().len(), 16);
    }
}

#[test]
fn the_manuals_settings_file_gives_the_defaults() {
    let page = include_str!("../../../../docs/files.md");
    let (_, text) = page.split_once("```toml").unwrap();
    let home = tempfile::TempDir::new().unwrap();
    let store = Store::at(home.path());
    fs::write(store.settings_path(), text.split_once("```").unwrap().0).unwrap();
    assert_eq!(store.settings::<Settings>().unwrap(), Settings::default());
}
