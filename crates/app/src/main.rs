//! The `ferrule` program: its command line, and the wiring of each command.

mod doctor;
mod manual;
mod numbers;
mod play;
mod render;
mod selfplay;
mod simulate;
mod suggest;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Billiards that you can feel. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play, with a stylus, a headset or the mouse
    Play(play::Args),
    /// Run shots through the physics: JSON in, one line of JSON out for each
    Simulate(simulate::Args),
    /// Draw a layout, with the balls' paths if it has a stroke, as a PNG file
    Render(render::Args),
    /// Find a good stroke for each layout, with its chance: JSON in, one line of JSON out for each
    Suggest(suggest::Args),
    /// Play one level of the computer against another, and print the score as JSON
    Selfplay(selfplay::Args),
    /// Say what was found on this computer, and how to mend what was not
    Doctor(doctor::Args),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the manual pages
    Manual(manual::Manual),
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    quieten_mesa();
    quieten_openxr();
    let Cli { command, play } = Cli::parse();
    let outcome = run(command.unwrap_or(Command::Play(play)));
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        tell(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Render(args) => render::run(args),
        Command::Suggest(args) => suggest::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Manual(args) => manual::manual(args),
    }
}

/// A message on standard error. Unlike `eprintln!`, it does not panic when nobody is listening.
fn tell(words: impl Display) {
    writeln!(io::stderr(), "ferrule: {words}").ok();
}

/// A reader such as `head` that has seen enough is not a failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

/// Without a desktop session, the Vulkan layer that picks a desktop's adapter prints errors that mean nothing.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn quieten_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the environment is the layer's only switch, and no other thread exists yet to read it.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// With no runtime, OpenXR's loader would bury our one sentence under a page of its own.
#[allow(unsafe_code)]
fn quieten_openxr() {
    if std::env::var_os("XR_LOADER_DEBUG").is_none() {
        // SAFETY: the environment is the loader's only switch, and no other thread exists yet to read it.
        unsafe { std::env::set_var("XR_LOADER_DEBUG", "none") };
    }
}
