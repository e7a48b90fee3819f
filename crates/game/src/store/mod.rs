//! Everything that the game keeps on the player's machine.

mod file;
mod layouts;
mod matches;
mod records;
mod scribe;
mod settings;

use std::path::{Path, PathBuf};

pub use file::StoreError;
pub(crate) use file::read as read_text;
pub use matches::SavedMatch;
pub use records::{Answers, Records, Statistics};
pub use scribe::Scribe;

/// The folders for settings and for saves. Neither need exist, or be writable, for the game to run.
#[derive(Clone, Debug)]
pub struct Store {
    settings: PathBuf,
    saves: PathBuf,
}

impl Store {
    /// In `FERRULE_HOME`, or else the platform's folders.
    pub fn for_user() -> Self {
        if let Some(home) = std::env::var_os("FERRULE_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        match directories::ProjectDirs::from("", "", "Ferrule") {
            Some(folders) => Self { settings: folders.config_dir().into(), saves: folders.data_dir().into() },
            None => Self::at(Path::new(".ferrule")),
        }
    }

    pub fn at(home: &Path) -> Self {
        Self { settings: home.into(), saves: home.into() }
    }

    pub fn saves_folder(&self) -> &Path {
        &self.saves
    }
}

/// A file name that sorts by age, and that no other copy of the game is using.
fn fresh_name() -> String {
    format!("{}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S-%6f"), std::process::id())
}

/// The folder's JSON files, the last written first.
fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"))
        .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
        .collect();
    files.sort_unstable();
    files.into_iter().rev().map(|(_, path)| path).collect()
}
