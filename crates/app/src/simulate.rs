//! `ferrule simulate`: shots in, results out.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// Shots as JSON, one or many; standard input if left out
    file: Option<PathBuf>,
    /// Also give every ball's position each DT seconds
    #[arg(long, value_name = "DT", value_parser = interval, allow_negative_numbers = true)]
    trace: Option<f64>,
    /// How many threads to use; the results are the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn interval(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-9..=86_400.0).contains(seconds));
    seconds.ok_or("give a number of seconds from 1e-9 to 86400, such as 0.01")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let threads = args.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let threads = threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let reader = ferrule_shots::open(args.file.as_deref())?;
    match ferrule_shots::simulate_all(reader, io::stdout(), args.trace, threads)? {
        0 => Ok(ExitCode::SUCCESS),
        1 => anyhow::bail!("1 shot could not be run; its result says why"),
        errors => anyhow::bail!("{errors} shots could not be run; their results say why"),
    }
}
