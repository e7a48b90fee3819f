//! What pictures must show, drawn on this machine's real adapter (in CI, Mesa's software Vulkan).

mod eyes;
mod headset;
mod table;

use std::sync::{Arc, LazyLock};

use ferrule_physics::{Ball, Layout, Spot, Table, Vector};
use ferrule_render::{Eye, Gpu, Picture, Quality, Renderer, Scene, Stereo};
use wgpu::TextureFormat;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));

const SIZE: [u32; 2] = [480, 270];
const ASPECT: f64 = SIZE[0] as f64 / SIZE[1] as f64;
/// Plain red, and so easy to find.
const RED_BALL: Ball = Ball::RED;

struct Studio {
    gpu: Gpu,
    renderer: Renderer,
    format: TextureFormat,
}

impl Studio {
    fn new(table: &Table, quality: Quality) -> Self {
        Self::on(&GPU, table, quality, TextureFormat::Rgba8Unorm)
    }

    fn on(gpu: &Gpu, table: &Table, quality: Quality, format: TextureFormat) -> Self {
        Self { gpu: gpu.clone(), renderer: Renderer::new(&gpu.device, &gpu.queue, format, table, quality), format }
    }

    fn picture(&mut self, scene: &Scene, eye: Eye) -> Picture {
        self.pictures(scene, &[eye], SIZE, Stereo::SideBySide).remove(0)
    }

    /// How each pixel differs from the bare table's.
    fn change(&mut self, scene: &Scene, eye: Eye) -> Picture {
        let (picture, bare) = (self.picture(scene, eye), self.picture(&Scene::default(), eye));
        let pairs = picture.pixels.iter().zip(&bare.pixels);
        Picture { pixels: pairs.map(|(a, b)| [0, 1, 2].map(|c| a[c].abs_diff(b[c]))).collect(), ..bare }
    }

    /// One for each layer of the target.
    fn pictures(&mut self, scene: &Scene, eyes: &[Eye], [width, height]: [u32; 2], stereo: Stereo) -> Vec<Picture> {
        let layers = if stereo == Stereo::Layers { eyes.len() as u32 } else { 1 };
        let target = self.gpu.target([width, height, layers], self.format);
        let encoder = || self.gpu.device.create_command_encoder(&Default::default());
        let mut drawing = encoder();
        self.renderer.draw(&mut drawing, scene, eyes, &target, stereo);
        self.gpu.queue.submit([drawing.finish()]);
        (0..layers).map(|layer| self.gpu.read(encoder(), &target, layer).unwrap()).collect()
    }
}

fn named(name: &str) -> Arc<Table> {
    Table::named(name).unwrap()
}

fn one_ball(table: &Table, ball: Ball, spot: Spot) -> Scene {
    Scene::of(table, &Layout::new().with(ball, spot))
}

/// The pixel in which `eye` sees `point`.
fn seen(picture: &Picture, eye: &Eye, point: Vector) -> [u8; 3] {
    let place = eye.project(point).unwrap();
    picture.pixel((place.x * f64::from(picture.width)) as u32, (place.y * f64::from(picture.height)) as u32)
}

fn brightness(pixel: [u8; 3]) -> f64 {
    pixel.into_iter().map(f64::from).sum::<f64>() / 3.0
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 60 && red / 2 > green
}

fn is_green([red, green, blue]: [u8; 3]) -> bool {
    green / 2 > red && green > blue
}

/// The centre and the size, in pixels, of the box round those that pass `test`.
fn find(picture: &Picture, test: impl Fn([u8; 3]) -> bool) -> (Spot, Spot) {
    let places = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
    let found = places.filter(|&(x, y)| test(picture.pixel(x, y))).map(|(x, y)| Spot::new(x.into(), y.into()));
    let boxes = found.map(|corner| (corner, corner.add_scalar(1.0)));
    let (low, high) = boxes.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))).expect("some such pixel");
    ((low + high) / 2.0, high - low)
}

/// The mean difference of two pictures' channels, in steps of 255.
fn difference(a: &Picture, b: &Picture) -> f64 {
    let (a, b) = (a.pixels.as_flattened(), b.pixels.as_flattened());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}
