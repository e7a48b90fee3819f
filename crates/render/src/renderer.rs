//! Turns a scene and some eyes into passes over a target.

use std::sync::OnceLock;

use ferrule_physics::Table;
use wgpu::{CommandEncoder, Features, Texture, TextureFormat, TextureUsages, TextureView};

use crate::anaglyph::Anaglyph;
use crate::buffer::upload;
use crate::frame::{Frame, PanelTexture, Uniforms};
use crate::pipelines::{BOTH_EYES, DEPTH_FORMAT, Pipelines, Workshop};
use crate::stage::Stage;
use crate::{Eye, Quality, Scene, texture};

/// How the eyes share a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stereo {
    /// In equal columns, from the left. One eye so fills the target.
    #[default]
    SideBySide,
    /// Two eyes over one another, for glasses with red on the left and cyan on the right.
    Anaglyph,
    /// Each in its own layer of an array texture; two are drawn in one pass if the device has multiview.
    Layers,
}

pub struct Renderer {
    workshop: Workshop,
    textures: wgpu::BindGroup,
    table: Table,
    stage: Stage,
    panel: Option<PanelTexture>,
    /// Without multiview and with it; each is compiled when first needed.
    pipelines: [OnceLock<Pipelines>; 2],
    anaglyph: OnceLock<Anaglyph>,
    /// Depth and other working textures, the most recently used last.
    scratch: Vec<Texture>,
}

impl Renderer {
    /// `format` is that of the targets, or of the views to be made of them. It may be sRGB or not: the picture is
    /// the same.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
        table: &Table,
        quality: Quality,
    ) -> Self {
        let workshop = Workshop::new(device, format, quality);
        let (textures, stage) = std::thread::scope(|scope| {
            let textures = scope.spawn(|| texture::shared(device, queue, &workshop.texture_layout, quality));
            let stage = Stage::new(device, table, workshop.samples() == 1);
            (textures.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), stage)
        });
        let (pipelines, anaglyph) = Default::default();
        Self { workshop, textures, table: table.clone(), stage, panel: None, pipelines, anaglyph, scratch: Vec::new() }
    }

    /// Does nothing if the table is the same, so it may be called every frame.
    pub fn set_table(&mut self, table: &Table) {
        if table.spec() != self.table.spec() {
            self.table = table.clone();
            self.stage = Stage::new(&self.workshop.device, table, self.workshop.samples() == 1);
        }
    }

    /// What [`Scene::panel`] shows: a texture with premultiplied alpha, as egui draws it, sRGB or not.
    pub fn set_panel_texture(&mut self, texture: &Texture) {
        let Workshop { device, panel_layout, .. } = &self.workshop;
        self.panel = Some(PanelTexture {
            group: texture::bind_smooth(device, panel_layout, texture),
            is_srgb: texture.format().is_srgb(),
        });
    }

    /// Draws over the whole of `target`, which may be of any size.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        eyes: &[Eye],
        target: &Texture,
        stereo: Stereo,
    ) {
        let Workshop { format, .. } = self.workshop;
        let (width, height) = (target.width(), target.height());
        if stereo == Stereo::Anaglyph && eyes.len() == 2 {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let both = self.scratch(&texture::describe([2 * width, height, 1], format, usage));
            self.draw(encoder, scene, eyes, &both, Stereo::SideBySide);
            let device = &self.workshop.device;
            return self.anaglyph.get_or_init(|| Anaglyph::new(device, format)).join(
                device,
                encoder,
                &both,
                &view(target, format, 0, 1),
            );
        }

        let sample_count = self.workshop.samples();
        let needed = if sample_count > 1 { crate::Gpu::OPTIONAL_FEATURES } else { Features::MULTIVIEW };
        let multiview = stereo == Stereo::Layers && eyes.len() == 2 && self.workshop.device.features().contains(needed);
        let layers = if multiview { 2 } else { 1 };
        let mut attachment = |format| {
            let descriptor = texture::describe([width, height, layers], format, TextureUsages::RENDER_ATTACHMENT);
            view(&self.scratch(&wgpu::TextureDescriptor { sample_count, ..descriptor }), format, 0, layers)
        };
        let (depth, samples) = (attachment(DEPTH_FORMAT), (sample_count > 1).then(|| attachment(format)));

        let device = &self.workshop.device;
        let pipelines = self.pipelines[usize::from(multiview)].get_or_init(|| self.workshop.pipelines(multiview));
        let frame = Frame::new(device, &self.stage, self.panel.as_ref(), &self.table, scene, eyes);
        let eyes_a_pass = if stereo == Stereo::Layers { layers as usize } else { eyes.len().max(1) };
        for (eyes, layer) in eyes.chunks(eyes_a_pass).zip(0..) {
            let mut pass = begin(encoder, &view(target, format, layer, layers), samples.as_ref(), &depth, multiview);
            pass.set_bind_group(1, &self.textures, &[]);
            let columns = eyes.chunks(layers as usize);
            let column_width = width as f32 / columns.len() as f32;
            for (column, eyes) in columns.enumerate() {
                let uniforms =
                    upload(device, &[Uniforms::new(scene, &self.table, eyes, height)], wgpu::BufferUsages::UNIFORM);
                pass.set_bind_group(
                    0,
                    &texture::bind(device, &self.workshop.frame_layout, &[uniforms.as_entire_binding()]),
                    &[],
                );
                pass.set_viewport(column as f32 * column_width, 0.0, column_width, height as f32, 0.0, 1.0);
                let [left, right] = [column, column + 1].map(|edge| (edge as f32 * column_width).round() as u32);
                pass.set_scissor_rect(left, 0, right - left, height);
                frame.draw(&mut pass, pipelines);
            }
        }
    }

    fn scratch(&mut self, wanted: &wgpu::TextureDescriptor) -> Texture {
        /// Depth and samples for a headset and for a window.
        const KEPT: usize = 4;
        let fits = |texture: &Texture| {
            (texture.size(), texture.format(), texture.usage()) == (wanted.size, wanted.format, wanted.usage)
        };
        let texture = match self.scratch.iter().position(fits) {
            Some(index) => self.scratch.remove(index),
            None => self.workshop.device.create_texture(wanted),
        };
        self.scratch.drain(..self.scratch.len().saturating_sub(KEPT - 1));
        self.scratch.push(texture.clone());
        texture
    }
}

fn view(texture: &Texture, format: TextureFormat, base_array_layer: u32, layers: u32) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        format: Some(format),
        dimension: Some(if layers > 1 { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 }),
        base_array_layer,
        array_layer_count: Some(layers),
        ..Default::default()
    })
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    target: &TextureView,
    samples: Option<&TextureView>,
    depth: &TextureView,
    multiview: bool,
) -> wgpu::RenderPass<'a> {
    let store = if samples.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let colour = wgpu::RenderPassColorAttachment {
        view: samples.unwrap_or(target),
        depth_slice: None,
        resolve_target: samples.and(Some(target)),
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
    };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("scene"),
        color_attachments: &[Some(colour)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        multiview_mask: BOTH_EYES.filter(|_| multiview),
        ..Default::default()
    })
}
