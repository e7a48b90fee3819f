//! What a test and an emulator tell each other. Vectors are in SI units and the desk's frame: x to the player's
//! right, y up, z toward the player.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::marker::PhantomData;
use std::path::Path;

use nalgebra::Vector3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// The hand moves steadily to a place, measured from the middle of the workspace.
    Move {
        to: Vector3<f64>,
        speed: f64,
    },
    /// The hand and the stylus are at that place at once.
    Jump(Vector3<f64>),
    /// The hand holds the stylus lightly, not firmly.
    Loosen,
    /// The stylus is turned by this angle about this axis.
    Turn(Vector3<f64>),
    Buttons(u32),
    Begin(Trouble),
    End(Trouble),
    /// After so many more exchanges.
    Later(u32, Box<Command>),
    /// The next so many opens fail, each after so many milliseconds.
    RefuseOpens {
        count: u32,
        millis: u64,
    },
    /// OpenHaptics's name for the model, or DHD's number.
    Model(String),
    /// OpenHaptics opens a device by this name only.
    Name(String),
    /// OpenHaptics's scheduler runs at this rate.
    Rate(f64),
    /// OpenHaptics raises this error, with this internal code, once.
    Raise(u32, i32),
    /// A Force Dimension device puts its brakes on for this cause.
    Brake(i32),
    /// The player presses its force button.
    ForceButton,
}

/// A fault that lasts until it is ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trouble {
    Unplugged,
    /// No new readings, and no error.
    Stale,
    /// A position that is not a number, or a report of the wrong shape.
    Garbled,
    Uncalibrated,
    Docked,
    /// OpenHaptics's position for encoders that all read zero.
    Frozen,
    NoPower,
    Warm,
    /// Force is taken and ignored until the device is closed.
    DeadMotors,
    /// Force is always taken and ignored.
    BurntMotors,
    /// `hdEndFrame` does not return.
    Hang,
    /// The library's function of this name fails as if the cable had gone.
    Failing(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Opened,
    Closed,
    /// What the motors made of a force that the driver sent, or zero as they went off.
    Felt(Vector3<f64>),
    Obeyed(Command),
    /// The driver broke the interface's rules.
    Misuse(String),
}

/// A file of JSON lines that one side appends to and the other follows.
pub(crate) struct Lines<T> {
    file: File,
    unread: String,
    item: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Lines<T> {
    fn open(path: &Path) -> Self {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path).expect("the rig's folder");
        Self { file, unread: String::new(), item: PhantomData }
    }

    pub fn write(&self, item: &T) {
        let line = serde_json::to_string(item).expect("plain data") + "\n";
        (&self.file).write_all(line.as_bytes()).expect("room in the rig's folder");
    }

    /// The whole lines that have come since the last call.
    pub fn read(&mut self) -> Vec<T> {
        self.file.read_to_string(&mut self.unread).expect("the rig's own text");
        let whole: String = self.unread.drain(..self.unread.rfind('\n').map_or(0, |end| end + 1)).collect();
        whole.lines().map(|line| serde_json::from_str(line).expect("the rig's own JSON")).collect()
    }
}

pub(crate) fn lines(folder: &Path) -> (Lines<Command>, Lines<Event>) {
    (Lines::open(&folder.join("commands")), Lines::open(&folder.join("events")))
}
