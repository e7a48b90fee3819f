//! The hand's speed at contact, from a curve through its timed readings.
//!
//! The curve is a parabola, with a cubic term that is let in only as far as the readings can tell it from noise. A
//! parabola alone must choose between a short window, which a stylus's steps spoil, and a long one, over which a
//! swing is no parabola.

use std::time::Duration;

use nalgebra::{Matrix4, Vector4};

use crate::history::History;
use crate::{Input, Profile};

/// The longest window, s. At 1 kHz it fits in the history.
const LONGEST_WINDOW: f64 = 0.15;

/// A window whose readings do not lie on the curve is cut to this share, up to this many times.
const SHRINK: f64 = 0.7;
const WINDOWS_TRIED: usize = 4;

/// A hand that stays within its reading's noise for this long has stopped, and a new stroke begins from there.
const PAUSE: Duration = Duration::from_millis(50);

/// Motion of less than this many standard deviations may be noise.
const NOISE_BAND: f64 = 4.0;

/// The slope at contact is believed only within this factor of the mean speed before it. An even acceleration from
/// rest gives 2.
const PLAUSIBLE: f64 = 3.0;

/// What to expect of an input's readings. `jerk` and `balance` were chosen on the benchmark's four kinds of swing.
#[derive(Debug)]
struct Source {
    /// Standard deviations of a reading's place, m, and of its time, s.
    noise: f64,
    jitter: f64,
    rate: f64,
    /// A pendulum that gains the speed v over a run-up A has a jerk of v³/A² at contact. This is the share of that to
    /// expect: a stylus's short stroke may well be at a steady speed by then.
    jerk: f64,
    /// Sets the window's length; see [`Source::window`].
    balance: f64,
    /// The fewest readings that give a good speed. A mouse's times are too rough for more than a chord to be sure.
    fewest: usize,
}

impl Source {
    fn of(profile: &Profile) -> Self {
        // Rounding to a step has a standard deviation of the step over √12. A mouse's times are rounded too.
        let (rounding, rate) = (12.0_f64.sqrt().recip(), profile.rate);
        let hands = Self { noise: profile.resolution, jitter: 0.0, rate, jerk: 1.0, balance: 700.0, fewest: 4 };
        match profile.input {
            Input::Hands => hands,
            Input::Stylus => Self { noise: hands.noise * rounding, jerk: 0.35, balance: 1500.0, ..hands },
            Input::Mouse => Self { noise: hands.noise * rounding, jitter: rounding / rate, fewest: 2, ..hands },
        }
    }

    fn noise_at(&self, speed: f64) -> f64 {
        self.noise + self.jitter * speed
    }

    /// Over a window W, noise σ at r readings a second spoils the slope as σ/(W^1.5 √r), and the swing's own shape
    /// as v³W²/A². The sum of their squares is least at a W of this form.
    fn window(&self, speed: f64, run_up: f64) -> f64 {
        let best = self.balance * self.noise_at(speed) * run_up * run_up / (speed.powi(3) * self.rate.sqrt());
        best.powf(2.0 / 7.0).min(LONGEST_WINDOW).max(self.rate.recip())
    }
}

/// A hand's readings along the line of a stroke, from zero at the lock.
#[derive(Debug)]
pub(super) struct Track {
    source: Source,
    readings: History<f64, 160>,
    /// Where the present forward motion began, and the furthest that it has come.
    start: (Duration, f64),
    furthest: f64,
    /// The reading that the hand has stayed near since.
    lingering: (Duration, f64),
}

impl Track {
    pub fn new(profile: &Profile, time: Duration) -> Self {
        let mut readings = History::default();
        readings.push(time, 0.0);
        Self { source: Source::of(profile), readings, start: (time, 0.0), furthest: 0.0, lingering: (time, 0.0) }
    }

    pub fn push(&mut self, time: Duration, along: f64) {
        if self.readings.newest_first().next().is_some_and(|(newest, _)| time <= newest) {
            return;
        }
        self.readings.push(time, along);
        let band = NOISE_BAND * self.source.noise;
        if (along - self.lingering.1).abs() > band {
            self.lingering = (time, along);
        }
        if along <= self.start.1 || along < self.furthest - 2.0 * band || time.saturating_sub(self.lingering.0) >= PAUSE
        {
            (self.start, self.furthest) = ((time, along), along);
        }
        self.furthest = self.furthest.max(along);
    }

    /// The speed with which the hand passed `contact`, which the newest reading has reached.
    pub fn speed_at(&self, contact: f64) -> f64 {
        let Some((now, here)) = self.readings.newest_first().next() else { return 0.0 };
        // Each as its age, and how far behind the newest it is.
        let stroke = self.readings.newest_first().take_while(|(time, _)| *time >= self.start.0);
        let stroke = stroke.map(|(time, along)| (now.saturating_sub(time).as_secs_f64(), here - along));
        let run_up = here - self.start.1;
        let earlier = stroke.clone().skip(1);
        let Some(rough) = earlier.clone().find(|(_, behind)| *behind >= run_up / 4.0).or(earlier.last()) else {
            return 0.0;
        };
        let rough = (rough.1 / rough.0).max(0.0);

        // The hand set off at some unknown time after the first reading, so that is used only for want of others.
        let count = stroke.clone().count();
        let stroke = stroke.take(if count > self.source.fewest { count - 1 } else { count });
        let (mut window, mut speed) = (self.source.window(rough, run_up), rough);
        for _ in 0..WINDOWS_TRIED {
            let within = stroke.clone().enumerate().take_while(|(index, (age, _))| *index < 4 || *age <= window);
            let likely_cubic = self.source.jerk * (rough * window).powi(3) / (6.0 * run_up * run_up);
            let readings = within.map(|(_, (age, behind))| (age / window, behind));
            let Some((curve, is_within_noise)) = fit(readings, self.source.noise_at(rough), likely_cubic) else {
                break;
            };
            // Contact was less than one reading ago, so the curve's slope now tells when.
            let then = ((here - contact - curve.x) / curve.y).clamp(0.0, 1.0);
            speed = (curve.y + (2.0 * curve.z + 3.0 * curve.w * then) * then) / window;
            if is_within_noise {
                break;
            }
            window *= SHRINK;
        }
        speed.max(rough / PLAUSIBLE).min(rough * PLAUSIBLE)
    }
}

/// The coefficients of the curve through `points`, from the constant up, and whether noise explains what it misses.
fn fit(
    points: impl Iterator<Item = (f64, f64)> + Clone,
    noise: f64,
    likely_cubic: f64,
) -> Option<(Vector4<f64>, bool)> {
    let points = points.map(|(x, y)| (Vector4::new(1.0, x, x * x, x * x * x), y));
    let spare = points.clone().count().checked_sub(3)? as f64;
    let (mut normal, mut moments) = (Matrix4::zeros(), Vector4::zeros());
    for (powers, y) in points.clone() {
        normal += powers * powers.transpose();
        moments += powers * y;
    }
    normal.m44 += (noise / likely_cubic).powi(2);
    let curve = normal.cholesky()?.solve(&moments);
    let missed: f64 = points.map(|(powers, y)| ((y - curve.dot(&powers)) / noise).powi(2)).sum();
    // By chance that sum has a mean of `spare` and a variance of twice that. Three deviations are allowed.
    Some((curve, missed <= spare + 3.0 * (2.0 * spare).sqrt() + 1.0))
}
