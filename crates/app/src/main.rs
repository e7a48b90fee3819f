//! The `ferrule` program: its command line, and the wiring of each command.

mod selfplay;
mod simulate;
mod suggest;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Billiards that you can feel. With no command, it plays.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run shots through the physics: JSON in, one line of JSON out for each
    Simulate(simulate::Args),
    /// Find a good stroke for each layout, with its chance: JSON in, one line of JSON out for each
    Suggest(suggest::Args),
    /// Play one level of the computer against another, and print the score as JSON
    Selfplay(selfplay::Args),
}

fn main() -> ExitCode {
    let outcome = run(Cli::parse().command);
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("ferrule: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Simulate(args) => simulate::run(args),
        Command::Suggest(args) => suggest::run(args),
        Command::Selfplay(args) => selfplay::run(args),
    }
}

/// A reader such as `head` that has seen enough is not a failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|io| io.kind() == io::ErrorKind::BrokenPipe)
}
