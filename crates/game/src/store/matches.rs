//! Saved matches: a file each, rewritten after every shot.

use std::path::{Path, PathBuf};

use super::{Store, StoreError, file, fresh_name, newest_first};
use crate::Match;

#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub path: PathBuf,
    pub contest: Match,
}

impl Store {
    /// Where a match may be saved without touching any other.
    pub fn new_match_path(&self) -> PathBuf {
        self.saves.join("matches").join(fresh_name()).with_extension("json")
    }

    /// The last played first. Each is read only when the iterator reaches it.
    pub fn saved_matches(&self) -> impl Iterator<Item = Result<SavedMatch, StoreError>> + use<> {
        newest_first(&self.saves.join("matches")).into_iter().filter_map(|path| SavedMatch::open(path).transpose())
    }

    /// Gives a resumed match a new name, so that two copies of the game that resume it each have their own.
    pub fn claim_match(&self, old: &Path, new: &Path) -> Result<(), StoreError> {
        match std::fs::rename(old, new) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                Err(StoreError::Write { path: new.into(), cause })
            }
            _ => Ok(()),
        }
    }

    pub fn save_match(&self, path: &Path, contest: &Match) -> Result<(), StoreError> {
        file::write_json(path, contest)
    }
}

impl SavedMatch {
    fn open(path: PathBuf) -> Result<Option<Self>, StoreError> {
        let Some(contest) = file::read_json::<Match>(&path)? else { return Ok(None) };
        contest.table().check(contest.position().layout()).map_err(|error| StoreError::invalid(&path, error))?;
        Ok(Some(Self { path, contest }))
    }
}
