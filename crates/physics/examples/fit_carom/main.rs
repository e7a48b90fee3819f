//! Fits the carom table's constants to every other shot of a tracked match, and prints them.
//!
//! ```sh
//! cargo run --release -p ferrule-physics --example fit_carom -- DATA_FOLDER
//! ```
//!
//! The shots left out are those that `scripts/bench/track_score.py --every 2` scores.

mod constants;
mod strokes;
mod tracks;

use std::error::Error;
use std::path::PathBuf;

use ferrule_physics::Table;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use strokes::Guess;
use tracks::Tracked;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder of three_cushion_tracks.csv")?);
    let (table, rng) = (Table::named("carom")?, &mut Pcg64Mcg::seed_from_u64(1));
    let shots = tracks::read(&folder, &table)?;
    let openings: Vec<Tracked> = shots.iter().skip(1).step_by(2).map(Tracked::opening).collect();
    let mut fitted = constants::fit(table.spec(), &openings, rng);
    for (key, _, place) in constants::FITTED {
        println!("{key} = {:.5}", place(&mut fitted));
    }

    let played = &mut constants::simulation(&fitted);
    for (half, first) in [("fitted", 1), ("left out", 0)] {
        let error = |shot: &Tracked| {
            let stroke = shot.search(played, Guess::zeros(), 40, rng);
            100.0 * shot.error(played, &stroke)
        };
        let mut errors: Vec<f64> = shots.iter().skip(first).step_by(2).map(error).collect();
        errors.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| errors[quarter * errors.len() / 4]);
        println!("# {} shots {half}: median {median:.2} cm, quartiles {low:.2} and {high:.2}", errors.len());
    }
    Ok(())
}
