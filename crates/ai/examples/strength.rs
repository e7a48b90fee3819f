//! Measures the computer's play: `cargo run --release -p ferrule-ai --example strength -- --help`.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Parser, Subcommand};
use ferrule_ai::{Adviser, Duel, Level, Noise, Plan};
use ferrule_physics::{Simulation, Table};
use ferrule_rules::{Game, Options, Outcome, Position, Seat};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Attempts at each suggested stroke, to see how often it really scores.
const ATTEMPTS: usize = 200;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    measure: Measure,
    #[arg(long, global = true, default_value = "eight-ball")]
    game: Game,
    /// Games, racks or shots
    #[arg(long, global = true, default_value_t = 100)]
    count: u64,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// The adviser's budget, as the seconds that it would be given
    #[arg(long, global = true, default_value_t = 1.0)]
    seconds: f64,
}

#[derive(Subcommand)]
enum Measure {
    /// How often one level beats another
    Ladder { upper: Level, lower: Level, effort: f64 },
    /// How often the adviser clears a broken rack, under the tournament's noise
    RunOut,
    /// The adviser's points an inning, under the tournament's noise
    Innings,
}

type Fallible = Result<(), Box<dyn Error>>;

fn main() -> Fallible {
    let arguments = Arguments::parse();
    let table = Table::named(arguments.game.about().table)?;
    match arguments.measure {
        Measure::Ladder { upper, lower, effort } => ladder(&arguments, [upper, lower], effort),
        Measure::RunOut => run_out(&arguments, &table),
        Measure::Innings => innings(&arguments, &table),
    }
}

fn ladder(&Arguments { game, count, seed, .. }: &Arguments, levels: [Level; 2], effort: f64) -> Fallible {
    let duels = (0..count as u32).map(|number| Duel::between(game, levels, effort, seed, number));
    let duels = duels.collect::<Result<Vec<_>, _>>()?;
    let wins: Vec<_> = duels.iter().map(|duel| f64::from(duel.outcome == Outcome::Won(Seat::First))).collect();
    let shots: u32 = duels.iter().flat_map(|duel| duel.shots).sum();
    let thinking: Duration = duels.iter().flat_map(|duel| duel.thinking).sum();
    let longest = duels.iter().map(|duel| duel.longest_thought).max().unwrap_or_default();
    println!("{game}: level {} beats level {} in {} of {count} games", levels[0], levels[1], percent(&wins));
    println!("{} shots a game, {:.1?} a shot, {longest:.1?} at most", u64::from(shots) / count, thinking / shots);
    Ok(())
}

fn run_out(arguments: &Arguments, table: &Arc<Table>) -> Fallible {
    let mut trial = Trial::new(arguments, table);
    let options = Options { called_shots: true, ..Options::default() };
    let (mut played, mut expected) = (Vec::new(), Vec::new());
    for seed in arguments.seed..arguments.seed + arguments.count {
        let broken = trial.broken(arguments.game, seed)?;
        let mut position = Some(Position::from_layout(arguments.game, options, table, *broken.layout())?);
        let (mut cleared, mut chance) = (true, 1.0);
        // Going on from an attempt that scored, and multiplying the rates, gives the same mean with far less spread.
        while let Some(before) = position.filter(|position| position.outcome().is_none()) {
            let attempts = trial.attempts(&before)?;
            cleared &= attempts[0].0;
            chance *= rate(&attempts);
            position = attempts.into_iter().find(|attempt| attempt.0).map(|attempt| attempt.1);
        }
        played.push(f64::from(cleared));
        expected.push(chance);
    }
    println!("ran out {} of {} racks; by each shot's rate, {}", percent(&played), played.len(), percent(&expected));
    trial.report();
    Ok(())
}

fn innings(arguments: &Arguments, table: &Arc<Table>) -> Fallible {
    let mut trial = Trial::new(arguments, table);
    let options = Options { race_to: Some(u32::MAX), ..Options::default() };
    let mut position = Position::rack(arguments.game, options, table, Seat::First, arguments.seed)?;
    let mut misses = 0;
    for _ in 0..arguments.count {
        let scored;
        (scored, position) = trial.attempts(&position)?[0];
        misses += u64::from(!scored);
    }
    let (mean, error) = interval(&trial.rates.iter().map(|rates| rates.1).collect::<Vec<_>>());
    let [low, average, high] = [mean - error, mean, mean + error].map(|rate| rate / (1.0 - rate));
    let points = arguments.count - misses;
    println!(
        "{points} points in {misses} innings; by each shot's rate, {average:.1} an inning ({low:.1} to {high:.1})"
    );
    trial.report();
    Ok(())
}

/// The adviser at work, and what has come of its strokes.
struct Trial {
    table: Arc<Table>,
    simulation: Simulation,
    adviser: Adviser,
    shots: usize,
    random: Pcg64Mcg,
    /// Each stroke's stated chance, and how often it scored.
    rates: Vec<(f64, f64)>,
    thinking: Duration,
}

impl Trial {
    fn new(arguments: &Arguments, table: &Arc<Table>) -> Self {
        Self {
            table: Arc::clone(table),
            simulation: Simulation::new(Arc::clone(table)),
            adviser: Adviser::default(),
            shots: Adviser::shots_in(Duration::from_secs_f64(arguments.seconds)),
            random: Pcg64Mcg::seed_from_u64(arguments.seed),
            rates: Vec::new(),
            thinking: Duration::ZERO,
        }
    }

    /// The table after the first break with no foul, whether or not a ball fell. Breaks get a small, fixed budget.
    fn broken(&mut self, game: Game, seed: u64) -> Result<Position, Box<dyn Error>> {
        let mut rack = Position::rack(game, Options::default(), &self.table, Seat::First, seed)?;
        let plan = self.adviser.suggest(&self.table, &rack, 500, None, seed).ok_or("no break")?;
        rack.place(&self.table, plan.intended.ball, plan.place.ok_or("the cue ball was not placed")?)?;
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        for _ in 0..ATTEMPTS {
            let mut broken = rack;
            self.simulation.play(rack.layout(), &Noise::TOURNAMENT.play(&self.table, &plan.intended, &mut random));
            if broken.judge(&self.table, plan.call, &self.simulation).foul.is_none() && broken.outcome().is_none() {
                return Ok(broken);
            }
        }
        Err("every break was a foul".into())
    }

    /// Whether each attempt at the suggested stroke scored, and what it left.
    fn attempts(&mut self, position: &Position) -> Result<Vec<(bool, Position)>, Box<dyn Error>> {
        let start = Instant::now();
        let plan = self.adviser.suggest(&self.table, position, self.shots, None, self.rates.len() as u64);
        self.thinking += start.elapsed();
        let Plan { call, intended, chance, place, .. } = plan.ok_or("no stroke")?;
        let mut position = *position;
        place.map_or(Ok(()), |spot| position.place(&self.table, intended.ball, spot))?;
        let attempt = |_| {
            let mut after = position;
            self.simulation.play(position.layout(), &Noise::TOURNAMENT.play(&self.table, &intended, &mut self.random));
            (after.judge(&self.table, call, &self.simulation).scored(), after)
        };
        let attempts: Vec<_> = (0..ATTEMPTS).map(attempt).collect();
        self.rates.push((chance, rate(&attempts)));
        Ok(attempts)
    }

    fn report(&self) {
        let gaps: Vec<f64> = self.rates.iter().map(|(stated, seen)| 100.0 * (stated - seen)).collect();
        let (count, worst) = (gaps.len(), gaps.iter().fold(0.0_f64, |worst, gap| worst.max(gap.abs())));
        let typical = gaps.iter().map(|gap| gap.abs()).sum::<f64>() / count as f64;
        println!("{count} strokes, {} shots and {:.1?} each", self.shots, self.thinking / count as u32);
        println!(
            "stated chance less the rate seen: {:+.1} points; {typical:.1} apart on average, {worst:.1} at most",
            interval(&gaps).0
        );
    }
}

fn rate(attempts: &[(bool, Position)]) -> f64 {
    attempts.iter().filter(|attempt| attempt.0).count() as f64 / attempts.len() as f64
}

/// The mean, and half the width of its 95 % confidence interval.
fn interval(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

fn percent(values: &[f64]) -> String {
    let (mean, error) = interval(values);
    format!("{:.1} ± {:.1} %", 100.0 * mean, 100.0 * error)
}
