//! Puts a pass of the interface onto a texture.
//!
//! It stands in for `egui-wgpu`, whose shader has branches for five more texture reads. A software renderer runs every
//! branch at every pixel, so that a menu cost as much as the table behind it.

use std::collections::HashMap;

use egui::epaint::{ClippedShape, ImageData, ImageDelta, Primitive, Vertex};
use egui::{Context, FullOutput, Rect, TextureId, vec2};
use ferrule_render::{Gpu, bind_smooth, describe, flat, upload};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub struct Painter {
    pipeline: wgpu::RenderPipeline,
    textures: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
}

impl Painter {
    /// egui's colours are meant to be blended as they stand, which an sRGB format would not do.
    pub const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm];

    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let shader = wgpu::include_wgsl!("../../../shaders/interface.wgsl");
        let constants = [("TARGET_ENCODES", f64::from(format.is_srgb()))];
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { blend, ..format.into() };
        let pipeline = flat::pipeline(&gpu.device, shader, &constants, &[Some(vertices)], target);
        Self { pipeline, textures: HashMap::new() }
    }

    /// Call this after every pass, drawn or not: the font's atlas arrives in pieces.
    pub fn take_textures(&mut self, gpu: &Gpu, output: &mut FullOutput) {
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.change_texture(gpu, id, change));
        }
        for id in output.textures_delta.free.drain() {
            self.textures.remove(&id);
        }
    }

    fn change_texture(&mut self, Gpu { device, queue, .. }: &Gpu, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let size = [change.image.width() as u32, change.image.height() as u32, 1];
        let whole = describe(size, TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        if change.is_whole() {
            let texture = device.create_texture(&whole);
            let group = bind_smooth(device, &self.pipeline.get_bind_group_layout(0), &texture);
            self.textures.insert(id, (texture, group));
        }
        let [x, y] = change.pos.unwrap_or_default().map(|texels| texels as u32);
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let place = wgpu::TexelCopyTextureInfo { origin, ..self.textures[&id].0.as_image_copy() };
        let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size[0]), ..Default::default() };
        queue.write_texture(place, image.as_raw(), rows, whole.size);
    }

    /// `load` keeps the picture beneath, or clears a panel.
    pub fn paint(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        load: wgpu::LoadOp<wgpu::Color>,
        context: &Context,
        shapes: Vec<ClippedShape>,
    ) {
        let mut pass = flat::begin(encoder, &self.pipeline, &target.create_view(&Default::default()), load);
        let (scale, pixels) = (context.pixels_per_point(), vec2(target.width() as f32, target.height() as f32));
        for clipped in context.tessellate(shapes, scale) {
            let Primitive::Mesh(mut mesh) = clipped.primitive else { continue };
            let Rect { min, max } = clipped.clip_rect * scale;
            let [min, max] = [min, max].map(|corner| corner.to_vec2().round().clamp(egui::Vec2::ZERO, pixels));
            pass.set_scissor_rect(min.x as u32, min.y as u32, (max.x - min.x) as u32, (max.y - min.y) as u32);
            mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = (vertex.pos.to_vec2() * scale / pixels).to_pos2());
            pass.set_bind_group(0, &self.textures[&mesh.texture_id].1, &[]);
            pass.set_vertex_buffer(0, upload(&gpu.device, &mesh.vertices, BufferUsages::VERTEX).slice(..));
            let indices = upload(&gpu.device, &mesh.indices, BufferUsages::INDEX);
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
        }
    }
}
