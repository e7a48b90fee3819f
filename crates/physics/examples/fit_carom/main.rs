//! Fits the carom table's constants to every other shot of a tracked match, and prints them as a table file.
//!
//! ```sh
//! cargo run --release -p ferrule-physics --example fit_carom -- DATA_FOLDER [--swap]
//! ```
//!
//! The shots left out are those that `scripts/bench/track_score.py --every 2` scores. With `--swap`, the halves
//! change places.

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
    let first_fitted = match std::env::args().nth(2).as_deref() {
        None => 1,
        Some("--swap") => 0,
        Some(other) => return Err(format!("unknown option {other}; the only one is --swap").into()),
    };
    let openings: Vec<Tracked> = shots.iter().skip(first_fitted).step_by(2).map(Tracked::opening).collect();
    let mut fitted = constants::fit(table.spec(), &openings, rng);
    println!("based_on = \"carom\"");
    for (key, _, place) in constants::FITTED {
        println!("{key} = {:.5}", place(&mut fitted));
    }

    let played = &mut constants::simulation(&fitted);
    for (half, first) in [("fitted", first_fitted), ("left out", 1 - first_fitted)] {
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
