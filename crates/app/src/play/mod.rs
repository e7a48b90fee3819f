//! `ferrule play`.

mod log;
mod stage;
mod vr;
mod window;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ferrule_ai::Level;
use ferrule_devices::{DeviceKind, State, cutoff, now};
use ferrule_game::store::{Scribe, Store, StoreError};
use ferrule_game::telemetry::Telemetry;
use ferrule_game::{Loops, Match, RunReport, Services, Thinker, Venue, Wiring, fresh_seed};
use ferrule_rules::{Game, Options};
use ferrule_shots::TableFileError;
use ferrule_ui::Settings;
use ferrule_xr::Headset;
use strum::VariantNames;

/// How often the graphics loop's work is done when there is nothing to draw on.
const HEADLESS_FRAME: Duration = Duration::from_millis(16);

#[derive(clap::Args)]
pub struct Args {
    /// Go straight to the table, past the menu
    #[arg(long, value_parser = PossibleValuesParser::new(Game::VARIANTS).try_map(|name| name.parse::<Game>()))]
    game: Option<Game>,

    /// pool-7ft, pool-8ft, pool-9ft, carom, five-pins, or the path of a table file [default: the game's own]
    #[arg(long, value_parser = known_table)]
    table: Option<String>,

    /// A second person, or the computer's level [default: human]
    #[arg(long, value_parser = ["human", "1", "2", "3", "4", "5"])]
    opponent: Option<String>,

    /// What to play with; auto takes a stylus if one is found, else the mouse
    #[arg(long, default_value = "auto", value_parser = PossibleValuesParser::new(DeviceKind::VARIANTS).try_map(|name| name.parse::<DeviceKind>()))]
    device: DeviceKind,

    /// Play in an OpenXR headset; with no stylus, its controllers are the cue
    #[arg(long, required_if_eq("device", "controllers"))]
    vr: bool,

    /// Start from the first shot in this file; the game is then practice unless another is named
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,

    /// Fixes the racks and the computer's play
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Scales how many shots the computer tries
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = crate::numbers::effort)]
    effort: f64,

    /// Quit after this long
    #[arg(long, value_name = "S", value_parser = crate::numbers::seconds)]
    seconds: Option<Duration>,

    /// No window and no sound; the haptic and physics loops run in real time as usual
    #[arg(long)]
    headless: bool,

    /// On leaving, print the run report as one line of JSON
    #[arg(long)]
    report: bool,

    /// Write one CSV row for each haptic tick
    #[arg(long, value_name = "FILE")]
    telemetry: Option<PathBuf>,
}

/// A name that is neither a table nor a path is wrong usage. A bad file is a failure, which comes later.
fn known_table(name: &str) -> Result<String, TableFileError> {
    match ferrule_shots::table(name) {
        Err(unknown @ TableFileError::Unknown(_)) => Err(unknown),
        _ => Ok(name.into()),
    }
}

/// The running game, as each kind of graphics loop sees it.
pub struct Running {
    pub loops: Loops,
    pub frames: u64,
    /// Of saving.
    failures: Receiver<StoreError>,
    ends_at: Option<Duration>,
    /// Until a device has worked, failing to open the one that was named is fatal.
    has_had_device: bool,
}

impl Running {
    /// The game's share of a frame. Says whether to go on.
    pub fn step(&mut self) -> anyhow::Result<bool> {
        if let Some(words) = self.loops.step() {
            tracing::info!("{words}");
            match self.loops.devices.state() {
                State::Unavailable(_) if !self.has_had_device => bail!(words),
                State::Opening { attempt: 1 } => {}
                state => {
                    let is_usual = matches!(state, State::MouseInstead(_)) && !self.has_had_device;
                    self.has_had_device |= !state.pauses();
                    crate::tell(&words);
                    if !state.pauses() && !is_usual {
                        self.loops.session.say(words);
                    }
                }
            }
        }
        if let Some(failure) = self.failures.try_iter().last() {
            self.complain(&failure);
        }
        Ok(!cutoff::is_leaving() && self.ends_at.is_none_or(|end| now() < end))
    }

    fn complain(&mut self, error: &StoreError) {
        crate::tell(error);
        self.loops.session.say(error);
    }
}

#[derive(serde::Serialize)]
struct Report {
    #[serde(flatten)]
    run: RunReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    xr: Option<vr::Report>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = Store::for_user();
    let log = log::start(&store);
    let outcome = play(&args, store).inspect_err(|error| tracing::error!("{error:#}"));
    let panic_in_tick = cutoff::panic_in_tick().inspect(|panic| tracing::error!("the haptic loop {panic}"));
    if log::has_panicked() || panic_in_tick.is_some() {
        bail!(
            "stopped by a fault in the program; the force is off, the match is saved, and the log is {}",
            log.display()
        );
    }
    outcome.map(|()| ExitCode::SUCCESS)
}

fn play(args: &Args, store: Store) -> anyhow::Result<()> {
    let (settings, complaint) = match store.settings::<Settings>() {
        Ok(settings) => (settings, None),
        Err(error) => (Settings::default(), Some(error)),
    };
    let contest = args.first_match(&settings)?;
    let mut headset = args.vr.then(Headset::open).transpose()?;
    let desktop = (!args.headless).then(window::Desktop::connect).transpose();
    // A headset can do without a window.
    let desktop = if args.vr { desktop.unwrap_or(None) } else { desktop? };
    let (telemetry, recorder) = args.telemetry.as_deref().map(Telemetry::create).transpose()?.unzip();
    cutoff::install().context("could not arrange to take the force off on a signal")?;

    let (services, failures) = services(store, args.effort)?;
    let mut wiring = Wiring::new(contest, services, args.device == DeviceKind::Sim);
    let (_speakers, sounds) = (!args.headless).then(|| ferrule_audio::open(now)).unzip();
    if let Some(sounds) = sounds {
        wiring.physics.sound_through(sounds);
    }
    let session = &mut wiring.session;
    (session.preferences, session.keys) = (settings.controls, settings.keys.clone());
    session.on_display = args.opens_on_the_menu();
    let loops = Loops::start(wiring, args.device, settings.devices.clone(), recorder)?;
    let ends_at = args.seconds.map(|seconds| now() + seconds);
    let mut running = Running { loops, frames: 0, failures, ends_at, has_had_device: false };
    if let Some(complaint) = complaint {
        running.complain(&complaint);
    }

    let outcome = log::surviving_panic(|| match (&mut headset, desktop) {
        (Some(headset), desktop) => vr::run(headset, desktop, &mut running, settings),
        (None, Some(desktop)) => desktop.run(&mut running, settings),
        (None, None) => run_headless(&mut running),
    });
    let report = Report { run: running.loops.finish(running.frames), xr: headset.as_ref().map(vr::Report::of) };
    running.failures.try_iter().for_each(crate::tell);
    let written = telemetry.map(Telemetry::finish).transpose();
    outcome?;
    if args.report {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?;
    }
    Ok(written.map(drop)?)
}

fn services(store: Store, effort: f64) -> anyhow::Result<(Services, Receiver<StoreError>)> {
    let (scribe, failures) = Scribe::start(store.clone())?;
    Ok((Services { store, scribe, thinker: Thinker::background()?, effort }, failures))
}

fn run_headless(running: &mut Running) -> anyhow::Result<()> {
    while running.step()? {
        running.loops.session.take_summons();
        std::thread::sleep(HEADLESS_FRAME);
    }
    Ok(())
}

impl Args {
    /// Whatever says what to play is taken at its word, and so is a run with nobody to work a menu.
    fn opens_on_the_menu(&self) -> bool {
        let is_chosen = self.game.is_some() || self.table.is_some() || self.opponent.is_some() || self.layout.is_some();
        !is_chosen && (self.vr || !self.headless) && self.device != DeviceKind::Sim
    }

    fn first_match(&self, settings: &Settings) -> anyhow::Result<Match> {
        let opponent = self.opponent.as_deref().and_then(|level| level.parse::<Level>().ok());
        let mut names = settings.players.clone();
        if self.device == DeviceKind::Sim {
            // Its shots are not to count in anyone's statistics.
            (names.first, names.second) = ("Simulated 1".into(), "Simulated 2".into());
        }
        let (players, seed) = (names.seated(opponent), self.seed.unwrap_or_else(fresh_seed));
        let venue = Venue::open(self.table.as_deref().unwrap_or(self.game.unwrap_or_default().about().table))?;
        Ok(match &self.layout {
            Some(path) => {
                let contest =
                    Match::from_layout_file(path, &venue, self.game.unwrap_or(Game::Practice), players, seed)?;
                let own = contest.table().name();
                if let Some(asked) = self.table.as_deref().filter(|&asked| asked != own) {
                    bail!("{} is a layout for the table {own}, not for {asked}; leave out --table", path.display());
                }
                contest
            }
            None => {
                let suited =
                    || Game::ALL.iter().copied().find(|game| game.suits(venue.table())).unwrap_or(Game::Practice);
                Match::new(self.game.unwrap_or_else(suited), Options::default(), venue, players, seed)?
            }
        })
    }
}
