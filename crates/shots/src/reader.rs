//! Reading shots from a stream, a batch at a time, as soon as each is whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ferrule_physics::Table;

use crate::frame::{extent, skip_blank, whole_shots};
use crate::parse::{self, Fault};
use crate::{Shot, ShotError, Tables};

/// Bytes. A full rack, indented, is under 2,000.
const LONGEST_SHOT: usize = 1 << 20;
/// Bytes asked for at once: enough to hide the cost of asking, and few enough to share a short file among threads.
const BATCH: usize = 32 << 10;

/// Shots from the file at `path`, or from standard input.
pub fn open(path: Option<&Path>) -> io::Result<Reader<Box<dyn Read + Send>>> {
    let Some(path) = path.filter(|&path| path != "-") else { return Ok(Reader::new(Box::new(io::stdin()))) };
    let opened = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
    Ok(Reader::new(Box::new(opened.map_err(named)?)))
}

/// Cuts a stream into batches of whole shots. It never waits for more input while it holds a whole one.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    /// The start of a shot whose end is still to come, and its line.
    held: Vec<u8>,
    line: usize,
    /// Whether the rest of an overlong shot is being passed over.
    skipping: bool,
    ended: bool,
}

/// The text of some whole shots, which any thread can read.
#[derive(Debug, Default)]
pub struct Batch {
    text: Vec<u8>,
    /// How much of `text` has been read, and the line reached.
    taken: usize,
    line: usize,
    overlong: bool,
}

impl<R: Read> Reader<R> {
    /// `source` needs no buffer.
    pub fn new(source: R) -> Self {
        Self { source, held: Vec::new(), line: 1, skipping: false, ended: false }
    }

    /// Every shot in turn. The outer error is the stream's, and ends it; the inner is one shot's.
    pub fn shots(
        mut self,
        default_table: Option<Arc<Table>>,
    ) -> impl Iterator<Item = io::Result<Result<Shot, ShotError>>> {
        let (mut tables, mut batch) = (Tables::new(default_table), Batch::default());
        std::iter::from_fn(move || {
            loop {
                if let Some(shot) = batch.next_shot(&mut tables) {
                    return Some(Ok(shot));
                }
                match self.fill(&mut batch) {
                    Ok(true) => {}
                    Ok(false) => return None,
                    Err(error) => return Some(Err(error)),
                }
            }
        })
    }

    /// Puts the next shots in `batch`, and says whether there were any more.
    pub fn fill(&mut self, batch: &mut Batch) -> io::Result<bool> {
        let text = &mut batch.text;
        text.clear();
        text.append(&mut self.held);
        let mut whole = 0;
        while whole == 0 && !self.ended && text.len() <= LONGEST_SHOT {
            self.read_into(text).inspect_err(|_| self.ended = true)?;
            if self.skipping {
                let next = memchr::memmem::find(text, b"\n{");
                let passed = next.unwrap_or(text.len() - usize::from(text.ends_with(b"\n")));
                self.line += lines(&text[..passed]);
                text.drain(..passed);
                self.skipping = next.is_none();
            }
            whole = if self.ended {
                text.len()
            } else if self.skipping {
                0
            } else {
                whole_shots(text)
            };
        }
        batch.overlong = whole == 0 && text.len() > LONGEST_SHOT;
        self.skipping = batch.overlong;
        if !batch.overlong {
            self.held.extend(text.drain(whole..));
        }
        (batch.taken, batch.line) = (0, self.line);
        self.line += lines(text);
        Ok(!text.is_empty())
    }

    fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        let held = text.len();
        text.resize(held + BATCH, 0);
        let read = loop {
            match self.source.read(&mut text[held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        text.truncate(held + read.as_ref().unwrap_or(&0));
        self.ended = read? == 0;
        if self.line == 1 && matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the shots are in UTF-16; save them as UTF-8"));
        }
        Ok(())
    }
}

fn lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

impl Batch {
    /// The next shot, checked against its table, or why it cannot be had.
    pub fn next_shot(&mut self, tables: &mut Tables) -> Option<Result<Shot, ShotError>> {
        let unread = &self.text[self.taken..];
        let rest = skip_blank(unread);
        let blank = &unread[..unread.len() - rest.len()];
        let line = self.line + blank.iter().filter(|&&byte| byte == b'\n').count();
        let is_object = rest.first()? == &b'{' && !self.overlong;
        let (shot, length) = match is_object.then(|| parse::shot(rest, tables, line)) {
            Some(Ok((shot, length))) => (Ok(shot), length),
            _ => {
                let length = extent(rest).filter(|_| !self.overlong).unwrap_or(rest.len());
                (Err(self.diagnose(rest[..length].trim_ascii_end(), tables, line)), length)
            }
        };
        (self.line, self.taken) = (line + lines(&rest[..length]), self.taken + blank.len() + length);
        Some(shot)
    }

    /// What is wrong with `text` when it is read alone, so that it cannot run on into the next shot.
    #[cold]
    fn diagnose(&self, text: &[u8], tables: &mut Tables, line: usize) -> ShotError {
        let whole = |problem: &str| Fault(None, problem.to_owned());
        let Fault(at, problem) = match text[0] {
            _ if self.overlong => whole("a shot may be at most 1 MiB long"),
            b'[' => whole("shots go one after another, not in a list; drop the outer [ ] and the commas between them"),
            b',' => whole("shots go one after another, with no commas between them"),
            b'{' if let Err(fault) = parse::shot(text, tables, line) => *fault,
            _ => whole("a shot is a JSON object, which begins with {"),
        };
        let line = line + lines(&text[..at.unwrap_or(0).min(text.len())]);
        ShotError { id: parse::salvage_id(text), line, problem }
    }
}
