//! Pictures of a table from every side and close up, for judging the look by eye.
//!
//! `cargo run -p ferrule-render --example gallery -- FOLDER [TABLE] [Low|Medium|High] [CLOTH]`

mod common;

use std::error::Error;
use std::fs::File;

use ferrule_physics::{Ball, Falls, Pocket, Spot, Table, Vector};
use ferrule_render::{
    Area, BallStyle, Cloth, Eye, Fov, Gpu, Path, Pointer, Quality, Renderer, Ring, RingKind, Scene, Stereo,
};
use nalgebra::Isometry3;

const SIZE: [u32; 3] = [1280, 720, 1];
const ASPECT: f64 = SIZE[0] as f64 / SIZE[1] as f64;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| std::env::args().nth(index);
    let folder = std::path::PathBuf::from(argument(1).ok_or("name a folder for the pictures")?);
    let table = Table::named(&argument(2).unwrap_or("pool-9ft".into()))?;
    let quality = common::named(argument(3)).unwrap_or(Quality::High);
    let (opening, cue_ball, aim) = common::opening(&table);
    let scene = Scene { cloth: common::named::<Cloth>(argument(4)).unwrap_or_default(), ..opening };
    let guided = with_guides(&scene, &table, cue_ball);

    let (x, y) = (table.length() / 2.0, table.width() / 2.0);
    let mut potted = scene.clone();
    potted.balls[1].position = table
        .holes()
        .iter()
        .find(|hole| hole.pocket == Pocket::FootLeft)
        .map_or(cue_ball, |hole| hole.centre.push(cue_ball.z - Falls::POCKET_DEPTH));
    let hand = Vector::new(-x - 0.25, -0.5, 0.55);
    let grip = Isometry3::face_towards(&hand.into(), &(2.0 * hand).into(), &Vector::z());
    let in_a_headset =
        Scene { controllers: vec![grip], pointer: Some(Pointer { from: hand, to: Vector::zeros() }), ..scene.clone() };
    let orbit = |target: [f64; 3], heading, pitch, distance| {
        Eye::orbit(target.into(), heading, pitch, distance, Fov::across(Fov::USUAL, ASPECT))
    };
    let views = [
        ("player", &scene, Eye::down_the_cue(cue_ball, aim, 0.3, 0.9, ASPECT)),
        ("top", &scene, Eye::top(&table, ASPECT)),
        ("standing", &scene, orbit([0.1, 0.0, -0.15], 2.5, 0.42, 3.1)),
        ("rack", &scene, orbit([x / 2.0 + 0.09, 0.0, 0.02], 0.45, 0.42, 0.42)),
        ("corner", &scene, orbit([x, y, 0.0], 0.6, 0.55, 0.5)),
        ("side", &scene, orbit([0.0, y + 0.03, 0.0], 0.8, 0.6, 0.5)),
        ("tip", &scene, orbit((cue_ball - Vector::x() * 0.04).into(), 1.1, 0.3, 0.22)),
        ("butt", &scene, orbit([-x - 0.35, -0.28, 0.1], 1.0, 0.4, 0.8)),
        ("centre", &scene, orbit([0.03, 0.03, 0.01], 0.5, 0.35, 0.33)),
        ("room", &scene, Eye::facing(Vector::new(-x - 1.3, -y - 1.2, 0.9), 0.6, 0.1, Fov::across(1.3, ASPECT))),
        ("potted", &potted, orbit([x, y, 0.0], 0.7, 1.0, 0.5)),
        ("headset", &in_a_headset, Eye::facing(Vector::new(-x - 0.6, -0.3, 0.85), 0.1, 0.2, Fov::across(1.5, ASPECT))),
        ("guides", &guided, orbit([0.0, 0.0, -0.1], 0.9, 0.75, 2.7)),
    ];

    let gpu = Gpu::headless()?;
    let target = gpu.target(SIZE, wgpu::TextureFormat::Rgba8Unorm);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.format(), &table, quality);
    std::fs::create_dir_all(&folder)?;
    for (name, scene, eye) in views {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.draw(&mut encoder, scene, &[eye], &target, Stereo::SideBySide);
        gpu.read(encoder, &target, 0)?.write_png(File::create(folder.join(name).with_extension("png"))?)?;
    }
    Ok(())
}

fn with_guides(scene: &Scene, table: &Table, cue_ball: Vector) -> Scene {
    let half = Spot::new(table.length(), table.width()) / 2.0;
    let ghost = Vector::new(half.x / 2.0 - 2.0 * cue_ball.z, 0.0, cue_ball.z);
    let kinds = [RingKind::Chosen, RingKind::Legal, RingKind::Refused];
    Scene {
        paths: vec![Path { ball: Ball::CUE, points: vec![cue_ball, ghost, Vector::new(0.4, 0.5, cue_ball.z)] }],
        ghost: Some(ghost),
        rings: kinds
            .into_iter()
            .zip([0.0, 0.15, 0.3])
            .map(|(kind, x)| Ring { centre: cue_ball.xy() + Spot::new(x, -x), kind })
            .collect(),
        called_pocket: Some(Pocket::FootLeft),
        cursor: Some(Vector::new(-0.2, 0.3, 0.06)),
        legal_area: Some(Area { min: -table.reach(), max: Spot::new(-half.x / 2.0, table.reach().y) }),
        ball_style: BallStyle::ColourBlind,
        ..scene.clone()
    }
}
