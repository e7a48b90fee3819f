use std::fs;

use ferrule_game::store::{Store, StoreError};
use ferrule_game::{Action, Percent};
use ferrule_ui::Settings;
use tempfile::TempDir;

fn home_with(text: &str) -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    fs::write(store.settings_path(), text).unwrap();
    (home, store)
}

fn read(text: &str) -> Result<Settings, StoreError> {
    home_with(text).1.settings()
}

#[test]
fn a_file_from_a_windows_editor_reads_as_the_clean_one() {
    let clean = "[sound]\nvolume = 20\n[keys]\ntip = [\"K\", \"MouseBack\"]\n";
    let settings = read(clean).unwrap();
    assert_eq!((settings.sound.volume.get(), settings.keys.label(Action::Tip)), (20, "K or Back button".into()));
    assert_eq!(read(&format!("\u{feff}{}", clean.replace('\n', "\r\n").to_lowercase())).unwrap(), settings);
}

#[test]
fn a_wrong_name_or_value_is_refused_with_its_line() {
    for (line, hint) in [
        ("[controls]\nstrength = 500", "0 to 100"),
        ("[controls]\nstrenght = 50", "strength"),
        ("[picture]\ncloth = \"pink\"", "green"),
        ("[keys]\ntip = [\"Hyper\"]", "ArrowLeft"),
        ("[players]\nlevel = 9", "levels are"),
    ] {
        let error = read(line).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(hint), "{error}");
    }
}

#[test]
fn a_change_keeps_comments_and_whatever_was_changed_by_hand_meanwhile() {
    let (_home, store) = home_with("# Mine\n[sound]\nvolume = 80 # the neighbours\n\n[players]\nfirst = \"Zoë\"\n");
    let (old, mut new) = (Settings::default(), Settings::default());
    (new.sound.volume, new.picture.numbers) = (Percent::clamped(10), true);
    store.change_settings(&old, &new).unwrap();
    let text = fs::read_to_string(store.settings_path()).unwrap();
    assert!(text.starts_with("# Mine\n[sound]\nvolume = 10 # the neighbours\n"), "{text}");
    new.players.first = "Zoë".into();
    assert_eq!(store.settings::<Settings>().unwrap(), new);
}

#[test]
fn a_file_that_does_not_load_is_not_written_over() {
    let (_home, store) = home_with("[sound\n");
    let mut new = Settings::default();
    new.picture.numbers = true;
    assert!(store.change_settings(&Settings::default(), &new).is_err());
    assert_eq!(fs::read_to_string(store.settings_path()).unwrap(), "[sound\n");
}
