//! The hand's speed at contact, from a parabola through its timed readings.

use std::time::Duration;

use nalgebra::{Matrix3, Vector3};

use crate::history::History;
use crate::{Input, Profile};

/// The longest window, s. At 1 kHz it fits in the history.
const LONGEST_WINDOW: f64 = 0.15;

/// Weighs the two errors of a fit against each other; see [`Track::window`]. The theory's value is 240, for a speed
/// that is a sine at its peak. A little less favours a hand whose stroke is less smooth.
const BALANCE: f64 = 120.0;

/// A hand that stays within its reading's noise for this long has stopped, and a new stroke begins from there.
const PAUSE: Duration = Duration::from_millis(50);

/// Motion of less than this many standard deviations may be noise.
const NOISE_BAND: f64 = 4.0;

/// The slope at contact is believed only within this factor of the mean speed before it. An even acceleration from
/// rest gives 2.
const PLAUSIBLE: f64 = 3.0;

/// A hand's readings along the line of a stroke, from zero at the lock.
#[derive(Debug)]
pub(super) struct Track {
    readings: History<f64, 160>,
    /// Standard deviations of a reading's place, m, and of its time, s.
    noise: f64,
    jitter: f64,
    rate: f64,
    /// Where the present forward motion began, and the furthest that it has come.
    start: (Duration, f64),
    furthest: f64,
    /// The reading that the hand has stayed near since.
    lingering: (Duration, f64),
}

impl Track {
    pub fn new(profile: &Profile, time: Duration) -> Self {
        // Rounding to a step has a standard deviation of the step over √12. A mouse's times are rounded too.
        let rounding = 12.0_f64.sqrt().recip();
        let (noise, jitter) = match profile.input {
            Input::Stylus => (profile.resolution * rounding, 0.0),
            Input::Mouse => (profile.resolution * rounding, rounding / profile.rate),
            Input::Hands => (profile.resolution, 0.0),
        };
        let mut readings = History::default();
        readings.push(time, 0.0);
        Self { readings, noise, jitter, rate: profile.rate, start: (time, 0.0), furthest: 0.0, lingering: (time, 0.0) }
    }

    pub fn push(&mut self, time: Duration, along: f64) {
        if self.readings.newest_first().next().is_some_and(|(newest, _)| time <= newest) {
            return;
        }
        self.readings.push(time, along);
        let band = NOISE_BAND * self.noise;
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

        let window = self.window(rough, run_up);
        let readings = stroke.enumerate().take_while(|(index, (age, _))| *index < 3 || *age <= window);
        let (mut normal, mut moments, mut count) = (Matrix3::zeros(), Vector3::zeros(), 0);
        for (_, (age, behind)) in readings {
            let powers = Vector3::new(1.0, age / window, (age / window).powi(2));
            normal += powers * powers.transpose();
            moments += powers * behind;
            count += 1;
        }
        let Some(fit) = normal.cholesky().filter(|_| count >= 3).map(|normal| normal.solve(&moments)) else {
            return rough;
        };
        // With an even acceleration a, v² falls by 2a for each metre back along the way.
        let (speed, acceleration) = (fit.y / window, -2.0 * fit.z / (window * window));
        let at_contact = (speed * speed - 2.0 * acceleration * (here - contact - fit.x)).max(0.0).sqrt();
        at_contact.max(rough / PLAUSIBLE).min(rough * PLAUSIBLE)
    }

    /// Over a window W, noise σ at r readings a second spoils the slope by 14σ/(W^1.5 √r), and a stroke that gained
    /// its speed v over a run-up A is not a parabola, by v³W²/(20A²). This is the W with the least sum of squares.
    fn window(&self, speed: f64, run_up: f64) -> f64 {
        let noise = self.noise + self.jitter * speed;
        let best = (BALANCE * noise * run_up * run_up / (speed.powi(3) * self.rate.sqrt())).powf(2.0 / 7.0);
        best.min(LONGEST_WINDOW).max(self.rate.recip())
    }
}
