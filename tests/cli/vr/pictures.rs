//! What the headset shows, after the runtime's compositor.

use ferrule_emulators::wait_for;
use ferrule_physics::{Layout, Table, Vector};
use ferrule_render::{Eye, Fov, Gpu, Quality, Renderer, Scene, Stereo};
use nalgebra::{Isometry3, Vector2};

use super::game::Game;
use super::monado::{LEFT, RIGHT, Screen, in_the_rig};
use super::player::{BALL_RADIUS, Player, facing, to_stage};
use super::{CUE_BALL, at_the_table};

/// Like a real headset's, each sees further outward than inward, and further down than up.
const EYES: [([f64; 4], f64); 2] = [([-0.75, 0.55, 0.6, -0.8], -0.035), ([-0.55, 0.75, 0.6, -0.8], 0.035)];

/// An edge is found to the nearest pixel, and the ball's shading moves it by half of one.
const PIXELS: f64 = 1.5;

/// Monado projects whatever it is given onto its own display: 85° across a panel of 65 × 70 mm. A picture drawn with
/// other angles than it was said to have lands in the wrong place.
fn display() -> Fov {
    let right = 42.5f64.to_radians();
    let up = (right.tan() * 70.0 / 65.0).atan();
    Fov { left: -right, right, up, down: -up }
}

/// Where a pinhole camera puts a point of the stage, in one eye's pixels.
fn predicted(head: &Isometry3<f64>, eye: usize, point: Vector) -> Vector2<f64> {
    let (Fov { left, right, up, down }, beside) = (display(), EYES[eye].1);
    let [left, right, up, down] = [left, right, up, down].map(f64::tan);
    let seen = head.inverse_transform_point(&point.into()) - Vector::x() * beside;
    let (x, y) = (seen.x / -seen.z, seen.y / -seen.z);
    Vector2::new(Screen::EYE[0] as f64 * (x - left) / (right - left), Screen::EYE[1] as f64 * (up - y) / (up - down))
}

/// The middle of the cue ball, if it is within 40 pixels of `near`, and its width.
fn ball(screen: &Screen, eye: usize, near: Vector2<f64>) -> Option<(Vector2<f64>, f64)> {
    let around = |middle: f64| middle as usize - 40..middle as usize + 40;
    let pixels = around(near.y).flat_map(|y| around(near.x).map(move |x| (x, y)));
    // Its edge is where the red is half way from the cloth's to its own.
    let is_ball = |&(x, y): &(usize, usize)| screen.pixel(x + eye * Screen::EYE[0], y)[0] > 120;
    let found: Vec<_> = pixels.filter(is_ball).map(|(x, y)| Vector2::new(x as f64 + 0.5, y as f64 + 0.5)).collect();
    let (least, most) = found.iter().fold((f64::MAX, 0.0), |(least, most), at| (at.x.min(least), at.x.max(most)));
    (found.len() > 100).then(|| (found.iter().sum::<Vector2<f64>>() / found.len() as f64, most - least + 1.0))
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn each_eye_sees_the_ball_where_geometry_puts_it_at_true_size_and_in_the_windows_colours() {
    in_the_rig(50, |mut monado| {
        monado.set_eyes(EYES);
        let mut player = Player::new(monado, Game::start(at_the_table(&[], ""), "controllers"), RIGHT);
        player.put_hand(RIGHT, Vector::new(-2.5, 0.0, 0.0), Vector::x());
        player.put_hand(LEFT, Vector::new(-3.0, 0.0, 0.0), Vector::x());
        let (place, pitch) = ((CUE_BALL - Vector2::new(0.35, 0.05)).push(0.4), 0.8f64);
        let head = facing(player.table + to_stage(place), to_stage(Vector::new(pitch.cos(), 0.0, -pitch.sin())));
        player.monado.put_head(head);
        player.game.pass_frames(10);

        let centre = player.table + to_stage(CUE_BALL.push(BALL_RADIUS));
        let expected = [LEFT, RIGHT].map(|eye| predicted(&head, eye, centre));
        let (screen, [left, right]) = wait_for("the ball", || {
            let screen = Screen::look();
            let found = [ball(&screen, LEFT, expected[LEFT])?, ball(&screen, RIGHT, expected[RIGHT])?];
            Some((screen, found))
        });
        println!("seen {left:?} and {right:?}; predicted {expected:?}");
        assert!((left.0 - expected[LEFT]).norm() < PIXELS && (right.0 - expected[RIGHT]).norm() < PIXELS);
        assert!(((left.0 - right.0).x - (expected[LEFT] - expected[RIGHT]).x).abs() < PIXELS / 3.0);
        let edges = [-1.0, 1.0].map(|side| predicted(&head, LEFT, centre + Vector::x() * side * BALL_RADIUS).x);
        assert!((left.1 - (edges[1] - edges[0])).abs() < PIXELS);

        // Gamma applied twice, or never, would move the cloth's green by over 50.
        let (gpu, table) = (Gpu::headless().unwrap(), Table::named("pool-9ft").unwrap());
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let eye = Eye::facing(place - Vector::y() * EYES[LEFT].1, 0.0, pitch, display());
        let (target, mut encoder) =
            (gpu.target([480, 540, 1], format), gpu.device.create_command_encoder(&Default::default()));
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format, &table, Quality::Low);
        renderer.draw(&mut encoder, &Scene::of(&table, &Layout::new()), &[eye], &target, Stereo::SideBySide);
        let (window, headset) = (gpu.read(encoder, &target, 0).unwrap().pixel(150, 350), screen.pixel(150, 350));
        assert!((0..3).all(|channel| window[channel].abs_diff(headset[channel]) < 8), "{window:?} and {headset:?}");
        player.game.quit();
    });
}
