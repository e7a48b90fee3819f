//! Puts a pass of the interface onto a texture.

use egui::epaint::ClippedShape;
use egui::{Context, FullOutput};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use ferrule_render::Gpu;

pub struct Painter {
    renderer: Renderer,
}

impl Painter {
    /// `format` should not be an sRGB one: egui blends in gamma space.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        Self { renderer: Renderer::new(&gpu.device, format, options) }
    }

    /// Call this after every pass, drawn or not: the font's atlas arrives in pieces.
    pub fn take_textures(&mut self, gpu: &Gpu, output: &mut FullOutput) {
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }

    /// `load` keeps the picture beneath, or clears a panel.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        load: wgpu::LoadOp<wgpu::Color>,
        context: &Context,
        shapes: Vec<ClippedShape>,
    ) {
        let pixels_per_point = context.pixels_per_point();
        let screen = ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        let meshes = context.tessellate(shapes, pixels_per_point);
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &meshes, &screen);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &meshes, &screen);
    }
}
