//! One frame's data, and the order in which it is drawn.

use bytemuck::{Pod, Zeroable};
use ferrule_physics::{Table, Vector};
use nalgebra::Point3;
use wgpu::{Buffer, BufferUsages, IndexFormat};

use crate::buffer::upload;
use crate::marks::Marks;
use crate::model::{Lamps, narrow};
use crate::palette::linear;
use crate::pipelines::Pipelines;
use crate::stage::{Cast, Stage};
use crate::{Eye, Panel, Scene, balls, guides, markings};

/// Laid out as `Frame` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Uniforms {
    eyes: [EyeUniforms; 2],
    cloth: [f32; 3],
    brightness: f32,
    sizes: [f32; 4],
    lamps: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct EyeUniforms {
    clip_from_table: [[f32; 4]; 4],
    position: [f32; 3],
    pixel: f32,
}

impl Uniforms {
    /// For one or two `eyes`, whose pictures are `height` pixels tall.
    pub fn new(scene: &Scene, table: &Table, eyes: &[Eye], height: u32) -> Self {
        let eye = |eye: &Eye| EyeUniforms {
            clip_from_table: eye.clip_from_table().cast().into(),
            position: narrow(eye.position()),
            pixel: (eye.fov.window().1.y / f64::from(height)) as f32,
        };
        let (bed, lamps) = (&table.spec().bed, Lamps::over(table));
        Self {
            eyes: [eye(&eyes[0]), eye(&eyes[eyes.len() - 1])],
            cloth: linear(scene.cloth.colour()),
            // Squared, so that a fade looks even.
            brightness: (1.0 - scene.fade.clamp(0.0, 1.0)).powi(2) as f32,
            sizes: [bed.length / 2.0, bed.width / 2.0, bed.rail_width, table.ball_radius()].map(|size| size as f32),
            lamps: [lamps.half_size.x, lamps.half_size.y, lamps.spacing, lamps.height].map(|size| size as f32),
        }
    }
}

/// The menus' texture.
pub struct PanelTexture {
    pub group: wgpu::BindGroup,
    pub is_srgb: bool,
}

/// A buffer of vertices or instances, and how many it holds.
struct Batch(Buffer, u32);

/// What all eyes draw.
pub struct Frame<'a> {
    cast: Cast<'a>,
    placements: Batch,
    strip_indices: Buffer,
    shadows: Batch,
    marks_on_table: Batch,
    balls: Batch,
    panel: Option<(Batch, &'a PanelTexture)>,
    marks_in_the_air: Batch,
}

impl<'a> Frame<'a> {
    pub fn new(
        device: &wgpu::Device,
        stage: &'a Stage,
        panel: Option<&'a PanelTexture>,
        table: &Table,
        scene: &Scene,
        eyes: &[Eye],
    ) -> Self {
        fn batch<T: Pod>(device: &wgpu::Device, items: &[T]) -> Batch {
            Batch(upload(device, items, BufferUsages::VERTEX), items.len() as u32)
        }
        let viewer = eyes.iter().map(Eye::position).sum::<Vector>() / eyes.len() as f64;
        let mut on_table = markings::fixed(table);
        scene.cue.iter().for_each(|cue| markings::cue_shadows(cue, table, &mut on_table));
        guides::on_table(scene, table, viewer, &mut on_table);
        let mut in_the_air = Marks::default();
        guides::in_the_air(scene, viewer, &mut in_the_air);
        let cast = stage.cast(scene, table, eyes);
        Self {
            placements: batch(device, &cast.placements),
            strip_indices: upload(device, &cast.strip_indices, BufferUsages::INDEX),
            cast,
            shadows: batch(device, &balls::shadow_casters(scene, table)),
            marks_on_table: batch(device, &on_table.0),
            balls: batch(device, &balls::instances(scene, table, viewer)),
            panel: scene.panel.map(|panel| batch(device, &corners(&panel))).zip(panel),
            marks_in_the_air: batch(device, &in_the_air.0),
        }
    }

    /// Opaque things first, then what blends over them.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines) {
        pass.set_vertex_buffer(1, self.placements.0.slice(..));
        for (showing, place) in self.cast.showings.iter().zip(0..) {
            pass.set_pipeline(&pipelines.shading(showing.part.role).faces);
            pass.set_vertex_buffer(0, showing.part.vertices.slice(..));
            pass.set_index_buffer(showing.part.triangles.slice(..), IndexFormat::Uint32);
            pass.draw_indexed(0..showing.part.index_count(), 0, place..place + 1);
        }
        self.marks_on_table.vertices(pass, &pipelines.mark);
        self.shadows.instances(pass, &pipelines.shadow, 4);
        self.balls.instances(pass, &pipelines.ball, 8);

        pass.set_index_buffer(self.strip_indices.slice(..), IndexFormat::Uint32);
        for (place, showing) in self.cast.showings.iter().enumerate().rev() {
            if let Some(strips) = &showing.part.strips {
                pass.set_pipeline(&pipelines.shading(showing.part.role).edges);
                pass.set_vertex_buffer(0, strips.slice(..));
                pass.draw_indexed(showing.strips.clone(), 0, place as u32..place as u32 + 1);
            }
        }
        if let Some((corners, texture)) = &self.panel {
            pass.set_bind_group(2, &texture.group, &[]);
            corners.vertices(pass, &pipelines.panel[usize::from(texture.is_srgb)]);
        }
        self.marks_in_the_air.vertices(pass, &pipelines.mark);
    }
}

impl Batch {
    fn vertices(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        self.bind(pass, pipeline);
        pass.draw(0..self.1, 0..1);
    }

    fn instances(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, corners: u32) {
        self.bind(pass, pipeline);
        pass.draw(0..corners, 0..self.1);
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.0.slice(..));
    }
}

/// In reading order.
fn corners(panel: &Panel) -> [[f32; 3]; 4] {
    let corner = |(x, y): (f64, f64)| narrow((panel.pose * Point3::new(x * panel.width, y * panel.height, 0.0)).coords);
    [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(corner)
}
