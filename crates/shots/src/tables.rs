//! Finding a table by its name or the path of its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ferrule_physics::{Table, TableError};

/// Bytes. The built-in files are under 2,000.
const LARGEST_FILE: u64 = 1 << 20;
/// Tables kept at once, so that input that names a new file on every line does not fill the memory.
const KEPT: usize = 64;

/// Why a table could not be had.
#[derive(Debug, thiserror::Error)]
pub enum TableFileError {
    /// It is neither a built-in name nor a path.
    #[error("{0}, or give the path of a table file")]
    Unknown(TableError),
    /// The file could not be read.
    #[error("cannot read the table file {0}: {1}")]
    Unreadable(String, io::Error),
    /// The file is wrong.
    #[error("table file {0}, {1}")]
    Invalid(String, TableError),
}

/// A built-in table by its name, or any other by the path of its file.
pub fn table(name: &str) -> Result<Arc<Table>, TableFileError> {
    Table::named(name).or_else(|unknown| {
        if !name.contains(['/', '\\', '.']) && !Path::new(name).is_file() {
            return Err(TableFileError::Unknown(unknown));
        }
        let text = read(name).map_err(|error| TableFileError::Unreadable(name.to_owned(), error))?;
        Table::from_toml(name, &text).map_err(|error| TableFileError::Invalid(name.to_owned(), error))
    })
}

fn read(path: &str) -> io::Result<String> {
    let about = std::fs::metadata(path)?;
    if !about.is_file() || about.len() > LARGEST_FILE {
        return Err(io::Error::other("it must be an ordinary file of at most 1 MiB"));
    }
    let mut text = String::new();
    File::open(path)?.read_to_string(&mut text)?;
    Ok(text)
}

/// The tables that one thread has met, so that each file is read once.
#[derive(Debug, Default)]
pub struct Tables {
    default: Option<Arc<Table>>,
    known: Vec<Arc<Table>>,
}

impl Tables {
    /// `default` serves the shots that name no table. Without it, they are errors.
    pub fn new(default: Option<Arc<Table>>) -> Self {
        Self { default, known: Vec::new() }
    }

    pub(crate) fn find(&mut self, name: Option<&str>) -> Result<Arc<Table>, String> {
        let Some(name) = name else {
            return self
                .default
                .clone()
                .ok_or_else(|| format!("missing key `table`; the tables are {}", Table::NAMES.join(", ")));
        };
        if let Some(known) = self.known.iter().find(|table| table.name() == name) {
            return Ok(Arc::clone(known));
        }
        // A copy, so that threads do not contend for one reference count.
        let table = Arc::new(Arc::unwrap_or_clone(table(name).map_err(|error| error.to_string())?));
        self.known.truncate(KEPT - 1);
        self.known.push(Arc::clone(&table));
        Ok(table)
    }
}
