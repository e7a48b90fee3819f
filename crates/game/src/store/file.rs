//! Reading and writing files so that no crash, full disk or second copy of the game leaves one damaged.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A match of ten thousand shots is a third of this.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("could not read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },

    #[error("could not write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },

    #[error("{} is left as it is, and not used: {reason}", path.display())]
    Invalid { path: PathBuf, reason: String },
}

impl StoreError {
    pub(super) fn invalid(path: &Path, reason: impl ToString) -> Self {
        Self::Invalid { path: path.into(), reason: reason.to_string() }
    }
}

/// The file's text, less any byte-order mark; `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<String>, StoreError> {
    let mut text = String::new();
    match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_string(&mut text)) {
        Ok(length) if length as u64 > LARGEST_FILE => {
            Err(StoreError::invalid(path, format!("it is over {} MB", LARGEST_FILE >> 20)))
        }
        Ok(_) => Ok(Some(text.trim_start_matches('\u{feff}').into())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(StoreError::Read { path: path.into(), cause }),
    }
}

/// Runs `write` once the file's folder exists.
fn writing<T>(path: &Path, write: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, StoreError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)
        .and_then(|()| write(folder))
        .map_err(|cause| StoreError::Write { path: path.into(), cause })
}

/// Afterwards the file is wholly the old one or wholly the new one.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    writing(path, |folder| {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    })
}

/// Keeps other copies of the game out of a read, change and write of `path`, until it is dropped.
pub(super) fn lock(path: &Path) -> Result<File, StoreError> {
    writing(path, |folder| {
        let guard = File::create(folder.join(".lock"))?;
        guard.lock()?;
        Ok(guard)
    })
}

/// Adds a row to a CSV file, whole or not at all. A new file gets its header first.
pub(super) fn append_row(path: &Path, row: &impl Serialize) -> Result<(), StoreError> {
    let _guard = lock(path)?;
    writing(path, |_| {
        let length = fs::metadata(path).map_or(0, |file| file.len());
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        // An editor may have saved the last row without its line break.
        let mut last = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let start = if last == [b'\n'] { Vec::new() } else { vec![b'\n'] };
        let mut rows = csv::WriterBuilder::new().has_headers(length == 0).from_writer(start);
        rows.serialize(row)?;
        let bytes = rows.into_inner().map_err(|error| error.into_error())?;
        // A full disk can take part of the row.
        file.write_all(&bytes).or_else(|cause| File::options().write(true).open(path)?.set_len(length).and(Err(cause)))
    })
}

/// A player's words for a CSV cell. A spreadsheet would run them if they began like a formula.
pub(super) fn as_text_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.into() }
}

/// The version of every JSON file that the game keeps.
const FORMAT: u32 = 1;

#[derive(Serialize, serde::Deserialize)]
struct Versioned<T> {
    format: u32,
    content: T,
}

pub(super) fn write_json(path: &Path, content: &impl Serialize) -> Result<(), StoreError> {
    let bytes = serde_json::to_vec(&Versioned { format: FORMAT, content });
    replace(path, &bytes.map_err(|cause| StoreError::Write { path: path.into(), cause: cause.into() })?)
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StoreError> {
    let Some(text) = read(path)? else { return Ok(None) };
    let invalid = |error| StoreError::invalid(path, error);
    let Versioned::<serde::de::IgnoredAny> { format, .. } = serde_json::from_str(&text).map_err(invalid)?;
    if format > FORMAT {
        return Err(StoreError::invalid(path, format!("its format, {format}, needs a newer Ferrule")));
    }
    serde_json::from_str(&text).map(|file: Versioned<T>| Some(file.content)).map_err(invalid)
}
