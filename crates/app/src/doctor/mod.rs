//! `ferrule doctor`: what was found on this computer, and how to mend what was not.

mod headset;
mod live;
mod styluses;
mod system;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ferrule_devices::{DeviceKind, TimingReport};
use ferrule_game::store::Store;
use ferrule_ui::Settings;
use serde::Serialize;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("stylus").args(["live", "force_test"]).multiple(true))]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show a stylus's position, buttons, force and loop timing, until Ctrl+C
    #[arg(long)]
    live: bool,
    /// Ask, and then shake the stylus gently for a second to see whether its motors work
    #[arg(long)]
    force_test: bool,
    /// The stylus to show or test
    #[arg(long, requires = "stylus", default_value = "auto", value_parser = stylus_kinds())]
    device: DeviceKind,
    /// Stop showing or testing after this many seconds
    #[arg(long, requires = "stylus")]
    seconds: Option<u32>,
}

fn stylus_kinds() -> impl TypedValueParser<Value = DeviceKind> {
    let kinds = [DeviceKind::Auto].into_iter().chain(styluses::DRIVERS);
    PossibleValuesParser::new(kinds.map(<&str>::from)).try_map(|name| name.parse())
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = Store::for_user();
    let loaded = store.settings::<Settings>();
    let settings = loaded.as_ref().map(|settings| settings.devices.clone()).unwrap_or_default();
    if args.live || args.force_test {
        loaded?;
        return live::run(&args, settings);
    }
    // The timer goes first, while nothing else of ours is running.
    let timer = system::timer();
    let report = Report {
        settings: match loaded {
            Ok(_) => Finding::ok(store.settings_path().display().to_string()),
            Err(error) => {
                Finding::mend(Health::Warning, error.to_string(), "correct the file; until then the defaults apply")
            }
        },
        graphics: system::graphics(),
        display: system::display(),
        headset: headset::find(),
        styluses: styluses::find(&settings),
        sound: ferrule_audio::probe().map_or_else(|error| Finding::of(Health::Missing, error), Finding::ok),
        timer,
    };
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        report.print(&mut out)?;
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Report {
    settings: Finding,
    graphics: Finding,
    display: Finding,
    headset: Finding,
    styluses: Vec<Stylus>,
    sound: Finding,
    timer: Timer,
}

#[derive(Serialize)]
struct Stylus {
    driver: DeviceKind,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
struct Timer {
    #[serde(flatten)]
    finding: Finding,
    #[serde(flatten)]
    timing: TimingReport,
}

impl Report {
    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        self.settings.print(out, "settings")?;
        self.graphics.print(out, "graphics")?;
        self.display.print(out, "display")?;
        self.headset.print(out, "headset")?;
        for stylus in &self.styluses {
            stylus.finding.print(out, &format!("stylus: {}", stylus.driver))?;
        }
        self.sound.print(out, "sound")?;
        self.timer.finding.print(out, "timer")
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Health {
    Ok,
    /// It is there, and could work better.
    Warning,
    Missing,
}

#[derive(Serialize)]
struct Finding {
    status: Health,
    found: String,
    remedy: Option<String>,
}

impl Finding {
    fn ok(found: impl Into<String>) -> Self {
        Self { status: Health::Ok, found: found.into(), remedy: None }
    }

    fn mend(status: Health, found: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { status, found: found.into(), remedy: Some(remedy.into()) }
    }

    /// From an error that reads "cause; remedy".
    fn of(status: Health, error: impl ToString) -> Self {
        let words = error.to_string();
        let (found, remedy) = words.split_once("; ").map_or((&*words, None), |(cause, remedy)| (cause, Some(remedy)));
        Self { status, found: found.into(), remedy: remedy.map(String::from) }
    }

    fn print(&self, out: &mut impl Write, subject: &str) -> io::Result<()> {
        let status = match self.status {
            Health::Ok => "ok",
            Health::Warning => "warning",
            Health::Missing => "missing",
        };
        writeln!(out, "{subject:20} {status:8} {}", self.found)?;
        self.remedy.iter().try_for_each(|remedy| writeln!(out, "{:29} to mend: {remedy}", ""))
    }
}
