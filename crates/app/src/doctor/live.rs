//! The live view of a stylus, and the test of its motors.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;
use ferrule_devices::{DeviceSettings, Probe, State, Status, TimingReport, Verdict, cutoff};
use serde_json::json;

use super::Args;
use super::styluses::POLL;

/// Between two lines of the view: as fast as figures can be read.
const REFRESH: Duration = Duration::from_millis(100);

pub fn run(args: &Args, settings: DeviceSettings) -> anyhow::Result<ExitCode> {
    if args.force_test && !agrees()? {
        bail!("the force test was not run, since the answer was not yes");
    }
    cutoff::install()?;
    let mut view = View { is_json: args.json, is_terminal: io::stdout().is_terminal(), is_line_open: false };
    let mut probe = Probe::new(args.device, settings);
    let (began, mut shown) = (Instant::now(), Instant::now());
    let mut verdict = None;
    while !cutoff::is_leaving() && args.seconds.is_none_or(|seconds| began.elapsed().as_secs() < seconds.into()) {
        let message = probe.poll();
        if let State::Unavailable(error) | State::MouseInstead(error) = probe.supervisor.state() {
            bail!("{error}");
        }
        if let Some(message) = message {
            view.end_line()?;
            match probe.supervisor.state() {
                State::Ready(name) => crate::tell(format_args!("the {name} is ready")),
                _ => crate::tell(message),
            }
        }
        if args.force_test && verdict.is_none() {
            verdict = probe.test_force();
            verdict.map_or(Ok(()), |verdict| view.verdict(verdict))?;
        }
        if verdict.is_some() && !args.live {
            break;
        }
        if let Some(status) = probe.supervisor.status().filter(|_| args.live && shown.elapsed() >= REFRESH) {
            shown = Instant::now();
            view.status(&status, probe.supervisor.timing().report())?;
        }
        thread::sleep(POLL);
    }
    view.end_line()?;
    if let Some(panic) = cutoff::panic_in_tick() {
        bail!("the haptic loop {panic}");
    }
    match verdict {
        None if args.force_test => bail!("the force test did not finish: {}", probe.supervisor.state()),
        Some(Verdict::Still) => Ok(ExitCode::FAILURE),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn agrees() -> io::Result<bool> {
    eprint!("The stylus will shake for a second, with at most 1.5 N. Hold it lightly, in mid-air. Go on? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

/// On a terminal the view is one line, rewritten; elsewhere, a line each time.
struct View {
    is_json: bool,
    is_terminal: bool,
    is_line_open: bool,
}

impl View {
    fn status(&mut self, status: &Status, timing: TimingReport) -> io::Result<()> {
        let Status { sample, force, .. } = status;
        let buttons = [sample.buttons.first, sample.buttons.second];
        let mut out = io::stdout().lock();
        if self.is_json {
            let fault = status.fault.map(|fault| fault.to_string());
            let line = json!({"position": sample.position, "buttons": buttons, "force": force, "fault": fault, "haptic": timing});
            return writeln!(out, "{line}");
        }
        let ([x, y, z], [first, second]) =
            ((sample.position * 1000.0).into(), buttons.map(|down| if down { '#' } else { '-' }));
        let TimingReport { rate_hz, late_p99_us, missed, .. } = timing;
        self.is_line_open = self.is_terminal;
        write!(
            out,
            "{x:6.1} {y:6.1} {z:6.1} mm  [{first}{second}]  {:4.2} N  {rate_hz:4.0} Hz  late {late_p99_us:4} µs  missed {missed}{}",
            force.norm(),
            if self.is_terminal { '\r' } else { '\n' }
        )?;
        out.flush()
    }

    fn verdict(&mut self, verdict: Verdict) -> io::Result<()> {
        self.end_line()?;
        let words = verdict.to_string();
        let line =
            if self.is_json { json!({"force": verdict != Verdict::Still, "found": words}).to_string() } else { words };
        writeln!(io::stdout(), "{line}")
    }

    fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_line_open) { writeln!(io::stdout()) } else { Ok(()) }
    }
}
