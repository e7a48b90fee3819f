//! Writes the sound of a break, as 48 kHz stereo 32-bit floats, and says how long the mixing took.
//!
//! `cargo run -p ferrule-audio --example record -- break.f32`, then `ffplay -f f32le -ar 48k -ch_layout stereo break.f32`

#[path = "../tests/audio/rack.rs"]
mod rack;

use std::time::{Duration, Instant};

use ferrule_audio::Mixer;
use ferrule_physics::Ball;

const RATE: u32 = 48_000;
const BLOCK: usize = 480;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file for the samples")?;
    let simulation = rack::the_break();
    let (mut mixer, mut sounds) = Mixer::new(RATE);
    let mut events = simulation.events().iter().peekable();
    let (mut bytes, mut total, mut longest) = (Vec::new(), Duration::ZERO, Duration::ZERO);
    let (mut now, step) = (Duration::ZERO, Duration::from_secs(BLOCK as u64) / RATE);
    while now.as_secs_f64() < simulation.duration() + 1.0 {
        while let Some(event) = events.next_if(|event| event.time <= now.as_secs_f64()) {
            sounds.play(event, Duration::from_secs_f64(event.time));
        }
        let in_play = Ball::all().filter(|&ball| simulation.path(ball).any(|leg| leg.end > now.as_secs_f64()));
        sounds.roll(in_play.filter_map(|ball| simulation.at(ball, now.as_secs_f64())));

        let (mut block, start) = ([[0.0; 2]; BLOCK], Instant::now());
        mixer.synchronise(now);
        mixer.fill(&mut block);
        (total, longest) = (total + start.elapsed(), longest.max(start.elapsed()));
        bytes.extend(block.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
        now += step;
    }
    println!("{now:.1?} of sound in {total:.1?}; the longest {step:?} took {longest:.2?}");
    Ok(std::fs::write(path, bytes)?)
}
