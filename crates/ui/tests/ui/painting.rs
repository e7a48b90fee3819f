use egui::{Align2, Color32, Context, FontId, Pos2, RawInput, Rect, pos2, vec2};
use ferrule_render::{Gpu, Picture};
use ferrule_ui::{Painter, fresh_context};

const SIZE: [u32; 3] = [200, 100, 1];

/// One painter, which paints over black at two pixels a point.
struct Easel {
    gpu: Gpu,
    context: Context,
    painter: Painter,
    target: wgpu::Texture,
}

impl Easel {
    fn new(format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu::headless().unwrap();
        Self { context: fresh_context(), painter: Painter::new(&gpu, format), target: gpu.target(SIZE, format), gpu }
    }

    fn paint(&mut self, draw: impl Fn(&egui::Painter)) -> Picture {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(100.0, 50.0)));
        let mut input = RawInput { screen_rect, ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(2.0);
        let mut output = self.context.run_ui(input, |ui| draw(ui.painter()));
        self.painter.take_textures(&self.gpu, &mut output);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let black = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        self.painter.paint(&self.gpu, &mut encoder, &self.target, black, &self.context, output.shapes);
        self.gpu.read(encoder, &self.target, 0).unwrap()
    }

    fn write(&mut self, text: &str) -> Picture {
        self.paint(|painter| {
            painter.text(Pos2::ZERO, Align2::LEFT_TOP, text, FontId::proportional(30.0), Color32::WHITE);
        })
    }
}

#[test]
fn a_shape_keeps_its_colour_and_stops_at_its_clip_on_either_kind_of_target() {
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let picture = Easel::new(format).paint(|painter| {
            let clipped = painter.with_clip_rect(Rect::from_min_max(pos2(-20.0, 10.0), pos2(30.0, 500.0)));
            clipped.rect_filled(painter.clip_rect().expand(9.0), 0, Color32::from_rgb(200, 100, 60));
        });
        for [x, y] in [[0, 20], [59, 99]] {
            let seen = picture.pixel(x, y);
            assert!(seen.iter().zip([200, 100, 60]).all(|(seen, wanted)| seen.abs_diff(wanted) <= 4), "{seen:?}");
        }
        assert_eq!([picture.pixel(0, 19), picture.pixel(60, 99)], [[0; 3]; 2]);
    }
}

#[test]
fn letters_that_join_the_atlas_later_look_as_they_do_in_a_new_one() {
    let [mut used, mut new] = [Painter::FORMATS[0]; 2].map(Easel::new);
    used.write("abc");
    let picture = used.write("XYZ");
    assert!(picture.pixels.contains(&[255; 3]));
    assert!(picture == new.write("XYZ"));
}

/// It needs a font with Hebrew, such as DejaVu Sans. Without one, every letter is the same empty box.
#[test]
fn a_name_in_another_script_is_drawn_with_the_systems_fonts() {
    let mut easel = Easel::new(Painter::FORMATS[0]);
    assert!(easel.write("שי") != easel.write("דן"));
}
