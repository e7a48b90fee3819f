//! The built program, driven from outside.

#[cfg(target_os = "linux")]
mod desktop;
mod devices;
mod doctor;
#[cfg(target_os = "linux")]
mod manual;
mod play;
mod render;
mod selfplay;
mod simulate;
#[cfg(target_os = "linux")]
mod stylus_window;
mod suggest;
mod usage;
#[cfg(target_os = "linux")]
mod vr;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use tempfile::TempDir;

/// The program with a home of its own, so that no test sees another's settings or saves.
pub struct Ferrule {
    pub command: Command,
    pub home: TempDir,
}

pub fn ferrule(arguments: &[&str]) -> Ferrule {
    let home = TempDir::new().expect("a temporary folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferrule"));
    command.args(arguments).env("FERRULE_HOME", home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    // No test may reach a real stylus, library or service, not even through `auto`: only what it names itself.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("FERRULE_") && name != "FERRULE_HOME") {
            command.env_remove(name);
        }
    }
    command.env("FERRULE_DEVICE_SEARCH", "off").env("XR_RUNTIME_JSON", home.path().join("no-runtime.json"));
    Ferrule { command, home }
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ferrule {
    /// Runs to the end with `input` on standard input.
    pub fn run(&mut self, input: impl AsRef<[u8]>) -> Outcome {
        let path = self.home.path().join("stdin");
        std::fs::write(&path, input).expect("a writable home");
        let stdin = std::fs::File::open(path).expect("the file just written");
        let output = self.command.stdin(stdin).output().expect("the program starts");
        Outcome {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}
