//! `ferrule selfplay`: one level against another.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::Context;
use ferrule_ai::{Duel, Level};
use ferrule_rules::{Game, Outcome, Seat};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Args {
    /// eight-ball, nine-ball, five-pins, three-cushion or straight-rail
    #[arg(long, value_name = "G", value_parser = contested)]
    game: Game,
    /// The two levels, each from 1 to 5
    #[arg(long, value_name = "A,B", value_parser = levels)]
    levels: [Level; 2],
    /// How many games to play; the two take turns to start
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    games: u32,
    /// Scales how many shots each level simulates before it plays
    #[arg(long, value_name = "F", default_value = "1", value_parser = crate::numbers::effort, allow_negative_numbers = true)]
    effort: f64,
    /// The same seed gives the same games on any machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn contested(name: &str) -> anyhow::Result<Game> {
    let game: Game = name.parse()?;
    anyhow::ensure!(game.about().length.is_some(), "{game} has no opponent and no winner; choose another game");
    Ok(game)
}

fn levels(text: &str) -> anyhow::Result<[Level; 2]> {
    let (first, second) = text.split_once(',').context("give two levels with a comma between, such as 5,3")?;
    Ok([first.parse()?, second.parse()?])
}

#[derive(Default)]
struct Tally {
    wins: [u32; 2],
    shots: [u64; 2],
    thinking: [Duration; 2],
}

impl Tally {
    fn add(&mut self, other: Self) {
        for seat in Seat::BOTH {
            self.wins[seat] += other.wins[seat];
            self.shots[seat] += other.shots[seat];
            self.thinking[seat] += other.thinking[seat];
        }
    }
}

impl From<Duel> for Tally {
    fn from(Duel { outcome, shots, thinking, .. }: Duel) -> Self {
        Self {
            wins: Seat::BOTH.map(|seat| (outcome == Outcome::Won(seat)).into()),
            shots: shots.map(u64::from),
            thinking,
        }
    }
}

#[derive(Serialize)]
struct Report {
    games: u32,
    wins: [u32; 2],
    shots: u64,
    seconds_per_shot: [f64; 2],
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} to go")?;
    let progress = ProgressBar::new(args.games.into()).with_style(style);
    let (cores, next) = (rayon::current_num_threads(), AtomicU32::new(0));
    let workers = cores.min(args.games as usize);
    // Each game has threads of its own, so that a player's thinking time holds no other game's work.
    let work = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores / workers).build()?;
        let mut tally = Tally::default();
        while let Some(number) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < args.games) {
            let duel = pool.install(|| Duel::between(args.game, args.levels, args.effort, args.seed, number));
            let duel = duel.inspect_err(|_| next.store(args.games, Ordering::Relaxed));
            tally.add(duel.with_context(|| format!("game {}", number + 1))?.into());
            progress.inc(1);
        }
        anyhow::Ok(tally)
    };
    let mut total = Tally::default();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let mut tallies =
            workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        tallies.try_for_each(|tally| tally.map(|tally| total.add(tally)))
    })?;
    progress.finish_and_clear();

    let seconds_per_shot = Seat::BOTH.map(|seat| total.thinking[seat].as_secs_f64() / total.shots[seat].max(1) as f64);
    let report = Report { games: args.games, wins: total.wins, shots: total.shots.iter().sum(), seconds_per_shot };
    writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?;
    Ok(ExitCode::SUCCESS)
}
