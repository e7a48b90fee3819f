//! One frame on the library's thread.

use std::time::Duration;

use ferrule_haptics::{Buttons, Sample, Tick, Tracking};
use nalgebra::{Matrix4, Vector3};

use super::api::{self, ErrorInfo, Figures};
use super::watchdog::Watchdog;
use super::{MILLIMETRE, OpenHaptics};
use crate::model::turn_of;
use crate::{Fault, PERIOD, Ticker, clock};

/// Where the library puts a Touch whose three encoders all read zero, mm. A working one never rests there.
const ALL_ENCODERS_ZERO: Vector3<f64> = Vector3::new(0.0, -110.0, -35.0);

/// A fifth of a count, mm.
const SAME_PLACE: f64 = 0.01;

/// After a force error the amplifiers drop out; this long is left for the hand to settle.
const DROP_OUT: Duration = Duration::from_millis(100);

/// Warm motors rest at least this long, and until the warmest is under [`COOL`].
const REST: Duration = Duration::from_secs(2);

/// On the library's scale, from 0 (cold) to 1.
const COOL: f64 = 0.7;

/// The weight of each new interval in the measured period. The library does not always keep the rate that it names.
const PERIOD_SMOOTHING: f64 = 0.01;

pub(super) struct Frames<'a> {
    device: &'a OpenHaptics,
    watchdog: &'a Watchdog,
    ticker: Ticker,
    last: Option<Duration>,
    period: Duration,
    is_output_on: bool,
    /// Cured only by opening the device anew.
    fatal: Option<Fault>,
    /// Why the motors are off, and until when at the least.
    withheld: Option<(Fault, Duration)>,
}

impl<'a> Frames<'a> {
    pub fn new(device: &'a OpenHaptics, watchdog: &'a Watchdog, ticker: Ticker) -> Self {
        Self { device, watchdog, ticker, last: None, period: PERIOD, is_output_on: true, fatal: None, withheld: None }
    }

    /// `elsewhere` is an error that another thread took off the stack.
    pub fn run(&mut self, elsewhere: Option<ErrorInfo>) {
        let OpenHaptics { hd, handle, .. } = self.device;
        let tick = self.time(clock::now());
        let mut is_pushing = false;
        hd.frame(*handle, || {
            // Not the tick's time, since beginning the frame may have waited for the device.
            let reading = self.read(clock::now());
            // Errors are taken after the reads, so that no reading that failed reaches the servo. Those of the last
            // frame's end are among them.
            let passing = hd.errors().chain(elsewhere).filter_map(|error| self.judge(error, tick.now)).last();
            self.end_withholding(tick.now);
            if self.watchdog.has_bitten() {
                self.is_output_on = false;
                self.withheld.get_or_insert((Fault::Braked, tick.now));
            }
            self.set_output(
                self.fatal.is_none() && reading.is_ok() && !matches!(self.withheld, Some((Fault::Warm, _))),
            );
            let reading = self.fatal.or(passing).map_or(reading, Err);
            let force = self.ticker.tick(tick, reading, self.withheld.map(|(fault, _)| fault));
            is_pushing = force != Vector3::zeros();
            force
        });
        self.watchdog.feed(clock::now(), is_pushing);
    }

    /// Without a scheduler there is no frame to report its failure.
    pub fn report_if_unstarted(&mut self, error: ErrorInfo) {
        let now = clock::now();
        if self.last.is_none()
            && let Some(fault) = self.judge(error, now)
        {
            self.ticker.tick(Tick::on_time(now), Err(fault), None);
        }
    }

    fn time(&mut self, now: Duration) -> Tick {
        let interval = self.last.replace(now).map_or(self.period, |last| now - last);
        let late = interval.saturating_sub(self.period);
        // One long stall is lateness, not a new rate.
        let usual = interval.min(self.period * 2);
        self.period = self.period.mul_f64(1.0 - PERIOD_SMOOTHING) + usual.mul_f64(PERIOD_SMOOTHING);
        Tick { now, late }
    }

    fn read(&mut self, now: Duration) -> Result<Sample, Fault> {
        self.calibrate()?;
        let hd = &self.device.hd;
        let transform = Matrix4::from_column_slice(&hd.figures(Figures::Transform));
        let position: Vector3<f64> = transform.fixed_view::<3, 1>(0, 3).into();
        if (position - ALL_ENCODERS_ZERO).norm() < SAME_PLACE {
            return Err(Fault::Frozen);
        }
        let is_docked = self.device.has_inkwell && hd.is_in_inkwell();
        Ok(Sample {
            orientation: turn_of(transform.fixed_view::<3, 3>(0, 0).into()),
            buttons: Buttons::from_mask(hd.buttons()),
            tracking: if is_docked { Tracking::Docked } else { Tracking::Live },
            ..Sample::at(now, position * MILLIMETRE)
        })
    }

    /// An update moves the position, so its frame gives no reading, and the next frame judges it by asking again.
    fn calibrate(&mut self) -> Result<(), Fault> {
        let OpenHaptics { hd, calibration_style: style, .. } = *self.device;
        match hd.check_calibration() {
            api::CALIBRATION_OK => return Ok(()),
            // A reset takes the present pose for the right-angled one, so it is never done unasked.
            api::CALIBRATION_NEEDS_UPDATE if style > api::CALIBRATION_ENCODER_RESET => {
                self.set_output(false);
                hd.update_calibration(style);
            }
            _ => {}
        }
        Err(Fault::Uncalibrated(match style {
            api::CALIBRATION_INKWELL => "put it in its inkwell for a moment",
            api::CALIBRATION_AUTO => "move it slowly through its whole reach",
            _ => "hold its links at right angles and reset it with the maker's diagnostic tool",
        }))
    }

    /// Books an error, and returns it if it spoils this frame's reading.
    fn judge(&mut self, error: ErrorInfo, now: Duration) -> Option<Fault> {
        let broken = Fault::Driver { code: error.code, internal: error.internal };
        let (fault, time) = match error.code {
            // A complaint about a call. A successful calibration is known to raise one.
            ..api::WARM_MOTORS => return None,
            api::WARM_MOTORS => (Fault::Warm, REST),
            api::EXCEEDED_MAX_VELOCITY => (Fault::TooFast, DROP_OUT),
            api::EXCEEDED_MAX_FORCE | api::EXCEEDED_MAX_FORCE_IMPULSE | api::FORCE_ERROR => {
                (Fault::ForceRefused(error.code), DROP_OUT)
            }
            // The watchdog, after a late frame. The library recovers, and the supervisor reopens it if not.
            api::DEVICE_FAULT => return Some(broken),
            _ => return Some(*self.fatal.get_or_insert(broken)),
        };
        if fault == Fault::Warm || !matches!(self.withheld, Some((Fault::Warm, _))) {
            self.withheld = Some((fault, now + time));
        }
        None
    }

    fn end_withholding(&mut self, now: Duration) {
        let is_cool = || self.device.hd.figures(Figures::MotorTemperature).iter().all(|heat| *heat < COOL);
        self.withheld.take_if(|(fault, until)| now >= *until && (*fault != Fault::Warm || is_cool()));
    }

    fn set_output(&mut self, on: bool) {
        if std::mem::replace(&mut self.is_output_on, on) != on {
            self.device.hd.set_force_output(on);
        }
    }
}
