//! The short echo of a panelled room with a rug: a feedback delay network.

/// Seconds for the echo to fall by 60 dB.
const REVERBERATION: f32 = 0.38;
/// Seconds. No two have a simple ratio, or the echo would have a pitch.
const DELAYS: [f32; 8] = [0.0071, 0.0103, 0.0137, 0.0173, 0.0211, 0.0257, 0.0293, 0.0359];
/// Above this, in hertz, each reflection loses more.
const DULL_ABOVE: f32 = 5500.0;
/// Of the echo against the direct sound.
const WET: f32 = 0.11;

struct Line {
    samples: Vec<f32>,
    cursor: usize,
    kept: f32,
    dulled: f32,
}

pub struct Room {
    lines: [Line; 8],
    brightness: f32,
}

impl Room {
    pub fn new(rate: f32) -> Self {
        let line = |delay: f32| Line {
            samples: vec![0.0; (delay * rate).ceil() as usize],
            cursor: 0,
            kept: 0.001_f32.powf(delay / REVERBERATION),
            dulled: 0.0,
        };
        Self { lines: DELAYS.map(line), brightness: 1.0 - (-std::f32::consts::TAU * DULL_ABOVE / rate).exp() }
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]]) {
        for frame in frames {
            let direct = (frame[0] + frame[1]) / 2.0;
            let mut sum = 0.0;
            for (index, line) in self.lines.iter_mut().enumerate() {
                line.dulled = crate::flushed(
                    line.dulled + self.brightness * (line.kept * line.samples[line.cursor] - line.dulled),
                );
                sum += line.dulled;
                frame[index % 2] += WET * line.dulled;
            }
            // A Householder reflection mixes the lines without adding energy.
            let shared = 2.0 * sum / DELAYS.len() as f32;
            for (index, line) in self.lines.iter_mut().enumerate() {
                line.samples[line.cursor] = line.dulled - shared + if index % 4 < 2 { direct } else { -direct };
                line.cursor = (line.cursor + 1) % line.samples.len();
            }
        }
    }
}
