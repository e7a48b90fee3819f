//! The 1€ filter of Casiez, Roussel and Vogel (2012): a low pass that opens as the hand speeds up.

use std::f64::consts::TAU;

use nalgebra::Vector3;

/// The cut-off for a hand at rest, Hz: far below tremor, which is at 8 to 12 Hz.
const AT_REST: f64 = 1.0;

/// The cut-off's rise with speed, Hz per m/s. However fast the hand, the lag stays under 1/(2π × this) = 2.7 mm.
const OPENING: f64 = 60.0;

/// The cut-off of the speed's own filter, Hz.
const SPEED_CUTOFF: f64 = 1.0;

/// The last reading, the smoothed place and the smoothed velocity.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Smoothed(Option<(Vector3<f64>, Vector3<f64>, Vector3<f64>)>);

impl Smoothed {
    /// Takes a reading `elapsed` seconds after the last. No reading starts the filter afresh.
    pub fn follow(&mut self, reading: Option<Vector3<f64>>, elapsed: f64) -> Option<Vector3<f64>> {
        let share = |cutoff: f64| 1.0 - (-TAU * cutoff * elapsed).exp();
        self.0 = reading.map(|reading| match self.0 {
            Some((last, place, velocity)) if elapsed > 0.0 => {
                let velocity = velocity.lerp(&((reading - last) / elapsed), share(SPEED_CUTOFF));
                (reading, place.lerp(&reading, share(AT_REST + OPENING * velocity.norm())), velocity)
            }
            Some(unchanged) => unchanged,
            None => (reading, reading, Vector3::zeros()),
        });
        self.0.map(|(_, place, _)| place)
    }
}
