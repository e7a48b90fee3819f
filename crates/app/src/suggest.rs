//! `ferrule suggest`: layouts in, each back with a stroke.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use ferrule_ai::Adviser;
use ferrule_physics::{Physics, Table};
use ferrule_rules::{Call, Game, Group, Options, Position};
use ferrule_shots::{Action, Shot, ShotError};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Args {
    /// Layouts as JSON, one or many; standard input if left out
    file: Option<PathBuf>,
    /// eight-ball, nine-ball, five-pins, three-cushion, straight-rail or practice
    #[arg(long, value_name = "G")]
    game: Game,
    /// In eight-ball, the shooter's group [default: an open table]
    #[arg(long, value_parser = PossibleValuesParser::new(["solids", "stripes"]).try_map(|name| name.parse::<Group>()))]
    group: Option<Group>,
    /// The most time to spend on each layout
    #[arg(long, value_name = "S", default_value = "1", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Duration,
    /// The same seed gives the same strokes, unless the machine is too slow to finish in time
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn seconds(text: &str) -> Result<Duration, String> {
    crate::numbers::seconds_up_to(600.0, text)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.group.is_some() && args.game != Game::EightBall {
        let problem = format!("--group is for eight-ball; {} has no groups\n", args.game);
        clap::Error::raw(ErrorKind::ArgumentConflict, problem).exit();
    }
    let shots = ferrule_shots::open(args.file.as_deref())?.shots(Some(Table::named(args.game.about().table)?));
    let progress =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{spinner} {pos} layouts in {elapsed}")?);
    let (mut adviser, mut errors) = (Adviser::default(), 0);
    for shot in shots {
        let line = match shot?.and_then(|shot| advise(&args, &mut adviser, shot)) {
            Ok(shot) => shot.to_json(),
            Err(error) => {
                errors += 1;
                error.to_json()
            }
        };
        progress.suspend(|| writeln!(io::stdout(), "{line}"))?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    match errors {
        0 => Ok(ExitCode::SUCCESS),
        1 => anyhow::bail!("1 layout got no stroke; its line says why"),
        _ => anyhow::bail!("{errors} layouts got no stroke; their lines say why"),
    }
}

fn advise(args: &Args, adviser: &mut Adviser, shot: Shot) -> Result<Shot, ShotError> {
    if shot.physics == Physics::Ideal {
        return Err(shot.error("strokes are suggested only for real physics; leave out `physics`"));
    }
    let options = Options { called_shots: true, ..Options::default() };
    let position =
        Position::from_layout(args.game, options, &shot.table, shot.layout).map_err(|why| shot.error(why))?;
    let position = args.group.map_or(position, |group| position.with_group(group));
    let plan = adviser.suggest(&shot.table, &position, Adviser::shots_in(args.seconds), Some(args.seconds), args.seed);
    let plan = plan.ok_or_else(|| shot.error("there is no ball to play at"))?;
    let call = match plan.call {
        Call::Pot { ball, pocket } => Some(ferrule_shots::Call { ball, pocket }),
        _ => None,
    };
    Ok(Shot { action: Action::Stroke(plan.intended), chance: Some(plan.chance), call, until: None, ..shot })
}
