//! Times the start and the frames of a full rack, at the quality chosen for this machine's adapter.
//!
//! `cargo run -p ferrule-render --example frame_time -- [Low|Medium|High] [headset]`

mod common;

use std::error::Error;
use std::time::{Duration, Instant};

use ferrule_physics::{Table, Vector};
use ferrule_render::{Eye, Fov, Gpu, Quality, Renderer, Stereo};

const FRAMES: usize = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let gpu = Gpu::headless()?;
    let quality = common::named(std::env::args().nth(1)).unwrap_or(Quality::for_adapter(&gpu.adapter.get_info()));
    let headset = std::env::args().any(|argument| argument == "headset");
    let size = if headset { [2064, 2208, 2] } else { [1280, 720, 1] };
    let aspect = f64::from(size[0]) / f64::from(size[1]);
    println!("{}, {quality}, {size:?}", gpu.adapter.get_info().name);

    let table = Table::named("pool-9ft")?;
    let (scene, cue_ball, aim) = common::opening(&table);
    let target = gpu.target(size, wgpu::TextureFormat::Bgra8Unorm);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.format(), &table, quality);
    let mut frame = |eye: &Eye| -> Result<[Duration; 2], wgpu::PollError> {
        let eyes = if headset { eye.pair(Eye::USUAL_SEPARATION, f64::INFINITY).to_vec() } else { vec![*eye] };
        let start = Instant::now();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.draw(&mut encoder, &scene, &eyes, &target, Stereo::Layers);
        let commands = encoder.finish();
        let recorded = start.elapsed();
        gpu.queue.submit([commands]);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok([recorded, start.elapsed()])
    };

    let fov = Fov::across(Fov::USUAL, aspect);
    let views = [
        ("down the cue", Eye::down_the_cue(cue_ball, aim, 0.3, 0.9, aspect)),
        ("top", Eye::top(&table, aspect)),
        ("standing", Eye::orbit(Vector::zeros(), 0.3, 0.5, 2.8, fov)),
        ("close to the rack", Eye::orbit(Vector::new(0.72, 0.0, 0.02), 0.45, 0.42, 0.42, fov)),
    ];
    frame(&views[0].1)?;
    println!("first frame after {:.0?}", start.elapsed());
    for (name, eye) in views {
        let times = (0..FRAMES).map(|_| frame(&eye)).collect::<Result<Vec<_>, _>>()?;
        let [recorded, drawn] = [0, 1].map(|part| {
            let mut times: Vec<_> = times.iter().map(|time| time[part]).collect();
            times.sort();
            times
        });
        let (median, best) = (drawn[FRAMES / 2], drawn[0]);
        println!(
            "{name}: median {median:.1?} a frame (best {best:.1?}), of which {:.2?} is ours",
            recorded[FRAMES / 2]
        );
    }
    Ok(())
}
