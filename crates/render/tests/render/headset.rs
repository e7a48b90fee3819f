//! Two eyes, and what a headset adds to the room.

use ferrule_render::{Fov, Panel, Pointer};
use nalgebra::Isometry3;
use wgpu::util::DeviceExt;

use super::*;

const SEPARATION: f64 = 0.063;

fn viewer() -> Eye {
    Eye::orbit(Vector::z() * 0.03, 0.0, 1.0, 0.5, Fov::across(0.6, ASPECT))
}

/// A device as a headset would ask for it.
fn with_multiview() -> Gpu {
    let required_features = GPU.adapter.features() & Gpu::OPTIONAL_FEATURES;
    let descriptor =
        wgpu::DeviceDescriptor { required_features, required_limits: GPU.adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(GPU.adapter.request_device(&descriptor)).unwrap();
    Gpu { device, queue, ..GPU.clone() }
}

#[test]
fn layers_have_the_disparity_that_geometry_predicts_with_and_without_multiview() {
    let table = named("carom");
    let scene = one_ball(&table, RED_BALL, Spot::zeros());
    let focal_length = f64::from(SIZE[1]) / 2.0 / 0.3_f64.tan();
    // Mesa 22's software Vulkan resolves samples into the wrong layer, and loses part of the cloth under multiview.
    // Mesa 25's draws the same commands rightly.
    let faulty = GPU.adapter.get_info().driver_info.starts_with("Mesa 22.");
    for (multiview, quality) in
        [(false, Quality::Low), (false, Quality::High), (true, Quality::Low), (true, Quality::High)]
    {
        if faulty && quality != Quality::Low {
            continue;
        }
        let gpu = if multiview { with_multiview() } else { GPU.clone() };
        let mut studio = Studio::on(&gpu, &table, quality, TextureFormat::Rgba8UnormSrgb);
        for convergence in [f64::INFINITY, 0.5, 0.3] {
            let eyes = viewer().pair(SEPARATION, convergence);
            let layers = studio.pictures(&scene, &eyes, SIZE, Stereo::Layers);
            if !(faulty && multiview) {
                assert!(
                    difference(&layers[1], &studio.picture(&scene, eyes[1])) < 0.2,
                    "{quality}: the right eye differs"
                );
            }
            let disparity = find(&layers[0], is_red).0 - find(&layers[1], is_red).0;
            let expected = focal_length * SEPARATION * (1.0 / 0.5 - 1.0 / convergence);
            assert!((disparity - Spot::x() * expected).amax() < 1.5, "{quality}: {disparity:?}, not {expected}");
        }
    }
}

#[test]
fn side_by_side_and_anaglyph_hold_each_eyes_own_picture() {
    let table = named("carom");
    let mut studio = Studio::new(&table, Quality::Medium);
    let scene = one_ball(&table, Ball::CUE, Spot::zeros());
    let eyes = viewer().pair(SEPARATION, f64::INFINITY);
    let alone = eyes.map(|eye| studio.picture(&scene, eye));

    let both = studio.pictures(&scene, &eyes, [2 * SIZE[0], SIZE[1]], Stereo::SideBySide).remove(0);
    for (side, alone) in alone.iter().enumerate() {
        let pixels = both.pixels.chunks(SIZE[0] as usize).skip(side).step_by(2).flatten().copied().collect();
        assert!(difference(&Picture { pixels, ..*alone }, alone) < 0.5, "eye {side}");
    }

    let anaglyph = studio.pictures(&scene, &eyes, SIZE, Stereo::Anaglyph).remove(0);
    for (channel, alone) in [(0, &alone[0]), (2, &alone[1])] {
        let [joined, own] = [&anaglyph, alone].map(|picture| find(picture, |pixel| pixel[channel] > 170).0);
        assert!((joined.x - own.x).abs() < 2.0, "channel {channel} has the ball at {joined:?}, not {own:?}");
    }
}

#[test]
fn the_panel_shows_its_texture_upright_and_in_its_own_colours_in_every_format() {
    use TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};
    let quarters: [[u8; 4]; 4] = [[200, 30, 30, 255], [30, 200, 30, 255], [30, 30, 200, 255], [128, 128, 128, 255]];
    let texels: Vec<_> = (0..64 * 64).map(|index| quarters[index / 64 / 32 * 2 + index % 64 / 32]).collect();
    let panel = Panel { pose: viewer().pose * Isometry3::translation(0.0, 0.0, -0.3), width: 0.2, height: 0.1 };
    for target_format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let mut studio = Studio::on(&GPU, &named("carom"), Quality::Low, target_format);
        for format in [Rgba8Unorm, Rgba8UnormSrgb] {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: 64, height: 64, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            };
            let texture =
                GPU.device.create_texture_with_data(&GPU.queue, &descriptor, Default::default(), texels.as_flattened());
            studio.renderer.set_panel_texture(&texture);
            let picture = studio.picture(&Scene { panel: Some(panel), ..Scene::default() }, viewer());
            for ((x, y), wanted) in
                [(-0.05, 0.025), (0.05, 0.025), (-0.05, -0.025), (0.05, -0.025)].into_iter().zip(quarters)
            {
                let pixel = seen(&picture, &viewer(), (panel.pose * nalgebra::Point3::new(x, y, 0.0)).coords);
                assert!(
                    (0..3).all(|c| pixel[c].abs_diff(wanted[c]) <= 2),
                    "{format:?} on {target_format:?}: {pixel:?}, not {wanted:?}"
                );
            }
        }
    }
}

#[test]
fn a_controller_and_its_pointer_show_and_a_full_fade_hides_all() {
    let mut studio = Studio::new(&named("carom"), Quality::Low);
    let (from, to) = (Vector::new(-0.1, -0.1, 0.1), Vector::new(0.1, 0.1, 0.0));
    let scene = Scene { controllers: vec![from.into()], pointer: Some(Pointer { from, to }), ..Scene::default() };
    let picture = studio.picture(&scene, viewer());
    for point in [from, from.lerp(&to, 0.5), to] {
        assert!(!is_green(seen(&picture, &viewer(), point)), "only cloth at {point:?}");
    }
    assert!(studio.picture(&Scene { fade: 1.0, ..scene }, viewer()).pixels.iter().all(|&pixel| pixel == [0; 3]));
}

#[test]
fn the_room_has_no_gap_from_any_standing_place_at_any_table_height() {
    let mut studio = Studio::new(&named("pool-9ft"), Quality::Low);
    for (x, y, height) in [(-2.0, 0.0, 0.76), (2.9, 2.3, 0.5), (0.0, -3.0, 1.1), (3.6, 0.0, 0.76)] {
        let scene = Scene { table_height: Some(height), ..Scene::default() };
        for (heading, pitch) in [(0.0, 0.0), (1.6, 0.0), (3.1, 0.0), (4.7, 0.0), (0.0, -1.5), (0.0, 1.5)] {
            let eye = Eye::facing(Vector::new(x, y, 1.7 - height), heading, pitch, Fov::across(1.7, 1.0));
            let picture = studio.pictures(&scene, &[eye], [96, 96], Stereo::SideBySide).remove(0);
            // Only the depths of a pocket and the pictures' frames are as black as nothing at all.
            let black = picture.pixels.iter().filter(|&&pixel| pixel == [0; 3]).count();
            assert!(black < 10, "{black} black pixels from ({x}, {y}) toward ({heading}, {pitch})");
        }
    }
}
