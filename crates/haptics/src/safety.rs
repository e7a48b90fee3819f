//! The last stage, through which every force leaves.

use std::time::Duration;

use nalgebra::Vector3;

use crate::{Profile, Sample};

/// No device is asked for more than this, whatever it can give, N.
pub const FORCE_CEILING: f64 = 3.3;

/// A reading that has stood still this long is stale. A 500 Hz device may drop two reports, and force is still off
/// within 10 ms.
pub const STALE_AFTER: Duration = Duration::from_millis(8);

/// Force grows from nothing to full over this time, s: slow enough for a hand to answer.
const FADE_IN: f64 = 0.25;

/// A force that a change of mode has ended dies away over this time, s, so that a leaning hand does not fall.
const FADE_OUT: f64 = 0.06;

/// Time constant of the motors' heat, s. It allows a Touch its peak for about a second.
const HEAT_TIME: f64 = 15.0;

/// The share of the heat budget at which the limit starts to sink toward the continuous force.
const WARM: f64 = 0.7;

/// A force is held to this share of its limit, so that no rounding on its way to the device takes it over.
const ROUNDING_MARGIN: f64 = 0.9999;

/// A late tick earns no larger step in force than one of this length, s.
const LONGEST_STEP: f64 = 0.001;

/// A force that is finite and within the device's limits, in newtons and the frame of its samples. Only a
/// [`Limiter`] can make one that is not zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SafeForce(Vector3<f64>);

impl SafeForce {
    pub const ZERO: Self = Self(Vector3::new(0.0, 0.0, 0.0));

    pub fn newtons(self) -> Vector3<f64> {
        self.0
    }
}

/// Limits a force's size, heat and rate, and fades it in after every interruption.
#[derive(Clone, Debug)]
pub struct Limiter {
    peak: f64,
    continuous: f64,
    rate: f64,
    last: Vector3<f64>,
    last_tick: Option<Duration>,
    /// The newest reading's own time, and the tick at which it came.
    newest: Option<(Duration, Duration)>,
    /// The running mean of the force's square, N².
    heat: f64,
    /// Seconds since the fade began.
    faded: f64,
    /// A force that has ended, and the share of it that is still on.
    leaving: (Vector3<f64>, f64),
}

impl Limiter {
    pub fn new(profile: &Profile) -> Self {
        // `max` first, since it turns a figure that is not a number into zero.
        let within = |figure: f64, most: f64| f64::min(figure.max(0.0), most);
        let peak = within(profile.peak_force, FORCE_CEILING);
        Self {
            peak,
            continuous: within(profile.continuous_force, peak),
            rate: within(profile.force_rate, f64::MAX),
            last: Vector3::zeros(),
            last_tick: None,
            newest: None,
            heat: 0.0,
            faded: 0.0,
            leaving: (Vector3::zeros(), 0.0),
        }
    }

    /// Opening a device again does not cool its motors.
    pub fn keep_heat_of(&mut self, old: &Self) {
        (self.heat, self.last_tick) = (old.heat, old.last_tick);
    }

    /// The nearest force to `wanted` that is safe now. It is zero if the sample is unusable or stale.
    pub fn limit(&mut self, wanted: Vector3<f64>, now: Duration, sample: &Sample) -> SafeForce {
        let came = self.newest.filter(|(time, _)| *time == sample.time).map_or(now, |(_, came)| came);
        self.newest = Some((sample.time, came));
        if !sample.is_usable() || now.saturating_sub(came) >= STALE_AFTER || !wanted.norm().is_finite() {
            return self.release(now);
        }
        let step = self.pass_time(now).min(LONGEST_STEP);
        let allowed = self.allowed() * ROUNDING_MARGIN;
        self.faded += step;
        self.leaving.1 = (self.leaving.1 - step / FADE_OUT).max(0.0);

        let target = self.faded_in(wanted) + self.leaving.0 * self.leaving.1;
        self.last = (self.last + (target - self.last).cap_magnitude(self.rate * step)).cap_magnitude(allowed);
        SafeForce(self.last)
    }

    /// No force from this tick on; the next one fades in.
    pub fn release(&mut self, now: Duration) -> SafeForce {
        self.pass_time(now);
        self.last = Vector3::zeros();
        self.fade();
        SafeForce::ZERO
    }

    /// Lets the present force die away while the next fades in.
    pub fn fade(&mut self) {
        self.leaving = (self.last, 1.0);
        self.faded = 0.0;
    }

    /// Spreads the step from the present force to `next` over a short time.
    pub(crate) fn hand_over(&mut self, next: Vector3<f64>) {
        let step = self.last - self.faded_in(next);
        self.leaving = (if step.norm().is_finite() { step } else { self.last }, 1.0);
    }

    fn faded_in(&self, wanted: Vector3<f64>) -> Vector3<f64> {
        wanted.cap_magnitude(self.allowed()) * (self.faded / FADE_IN).min(1.0)
    }

    /// The largest force that the motors' heat allows now, N.
    pub fn allowed(&self) -> f64 {
        let budget = self.continuous * self.continuous;
        if self.heat >= budget {
            return self.continuous;
        }
        let cool = ((1.0 - self.heat / budget) / (1.0 - WARM)).min(1.0);
        self.continuous + (self.peak - self.continuous) * cool
    }

    /// Books the heat of the force that was on since the last tick, and returns that time.
    fn pass_time(&mut self, now: Duration) -> f64 {
        let elapsed = self.last_tick.replace(now).map_or(0.0, |last| now.saturating_sub(last).as_secs_f64());
        self.heat += (self.last.norm_squared() - self.heat) * (elapsed / HEAT_TIME).min(1.0);
        elapsed
    }
}
