//! The shaders, compiled for one kind of target.

use std::num::NonZeroU32;

use wgpu::{RenderPipeline, VertexAttribute, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::balls::BallInstance;
use crate::marks::MarkVertex;
use crate::model::{Role, Vertex};
use crate::stage::{Placement, StripVertex};
use crate::{Quality, texture};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const BOTH_EYES: Option<NonZeroU32> = NonZeroU32::new(0b11);

const ONE_VIEW: &str = "struct View { @builtin(instance_index) unused: u32 }
    fn eye_index(view: View) -> u32 { return 0u; }\n";
const MULTIVIEW: &str = "struct View { @builtin(view_index) index: u32 }
    fn eye_index(view: View) -> u32 { return view.index; }\n";
const SHADERS: &str = concat!(
    include_str!("../../../shaders/frame.wgsl"),
    include_str!("../../../shaders/light.wgsl"),
    include_str!("../../../shaders/surface.wgsl"),
    include_str!("../../../shaders/shadow.wgsl"),
    include_str!("../../../shaders/mark.wgsl"),
    include_str!("../../../shaders/ball.wgsl"),
    include_str!("../../../shaders/panel.wgsl"),
);

const STRIP_VERTEX: [VertexAttribute; 7] = vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4, 5 => Float32x2, 10 => Float32x3
];
const PLACEMENT: [VertexAttribute; 4] =
    vertex_attr_array![6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x3];
const MARK: [VertexAttribute; 5] =
    vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
const BALL: [VertexAttribute; 10] = vertex_attr_array![
    0 => Float32x3, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
    4 => Uint32x4, 5 => Uint32x4, 6 => Uint32x4, 7 => Uint32x4, 8 => Uint32x4, 9 => Uint32x4
];

/// What all of a renderer's pipelines have in common.
pub struct Workshop {
    pub device: wgpu::Device,
    pub format: wgpu::TextureFormat,
    pub quality: Quality,
    pub frame_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub panel_layout: wgpu::BindGroupLayout,
}

pub struct Pipelines {
    bed: Shading,
    cloth: Shading,
    solid: Shading,
    room: Shading,
    pub shadow: RenderPipeline,
    pub mark: RenderPipeline,
    pub ball: RenderPipeline,
    /// For a texture that is not sRGB, and for one that is.
    pub panel: [RenderPipeline; 2],
}

/// For one kind of mesh.
pub struct Shading {
    pub faces: RenderPipeline,
    pub edges: RenderPipeline,
}

impl Pipelines {
    pub fn shading(&self, role: Role) -> &Shading {
        match role {
            Role::Bed => &self.bed,
            Role::Cloth => &self.cloth,
            Role::Frame | Role::Cue | Role::Pin | Role::Controller => &self.solid,
            Role::Legs | Role::Lamps | Role::Room { .. } => &self.room,
        }
    }
}

/// How a pipeline's pixels join those already drawn.
#[derive(Clone, Copy, PartialEq)]
enum Coat {
    Opaque,
    /// Blended, and hiding nothing that is drawn later.
    Glaze,
    /// Blended, but hiding what is drawn behind it later; drawn as a triangle strip.
    Cutout,
}

impl Workshop {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let frame = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let frame_layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[frame] });
        let [texture_layout, panel_layout] = [2, 1].map(|textures| texture::layout(device, textures));
        Self { device: device.clone(), format, quality, frame_layout, texture_layout, panel_layout }
    }

    pub fn samples(&self) -> u32 {
        if self.quality == Quality::Low { 1 } else { 4 }
    }

    pub fn pipelines(&self, multiview: bool) -> Pipelines {
        let source = [if multiview { MULTIVIEW } else { ONE_VIEW }, SHADERS].concat();
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let build =
            |vertex: &str, fragment: &str, coat: Coat, buffers: &[Option<VertexBufferLayout>], panel_decodes: bool| {
                let groups = [&self.frame_layout, &self.texture_layout, &self.panel_layout].map(Some);
                let bind_group_layouts = &groups[..if fragment == "panel" { 3 } else { 2 }];
                let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts,
                    ..Default::default()
                });
                let constants = [
                    ("TARGET_ENCODES", f64::from(self.format.is_srgb())),
                    ("FINE_DETAIL", f64::from(self.quality == Quality::High)),
                    ("PANEL_DECODES", f64::from(panel_decodes)),
                ];
                let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
                let is_strip = coat == Coat::Cutout || fragment == "shadow";
                let blend = (coat != Coat::Opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label: Some(fragment),
                    layout: Some(&layout),
                    vertex: wgpu::VertexState {
                        module: &module,
                        entry_point: Some(&format!("{vertex}_vertex")),
                        compilation_options: options.clone(),
                        buffers,
                    },
                    primitive: wgpu::PrimitiveState {
                        topology: if is_strip {
                            wgpu::PrimitiveTopology::TriangleStrip
                        } else {
                            wgpu::PrimitiveTopology::TriangleList
                        },
                        cull_mode: (coat == Coat::Opaque).then_some(wgpu::Face::Back),
                        ..Default::default()
                    },
                    depth_stencil: Some(wgpu::DepthStencilState {
                        format: DEPTH_FORMAT,
                        depth_write_enabled: Some(coat != Coat::Glaze),
                        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                        stencil: Default::default(),
                        bias: Default::default(),
                    }),
                    multisample: wgpu::MultisampleState { count: self.samples(), ..Default::default() },
                    fragment: Some(wgpu::FragmentState {
                        module: &module,
                        entry_point: Some(&format!("{fragment}_fragment")),
                        compilation_options: options,
                        targets: &[Some(wgpu::ColorTargetState {
                            format: self.format,
                            blend,
                            write_mask: wgpu::ColorWrites::ALL,
                        })],
                    }),
                    multiview_mask: BOTH_EYES.filter(|_| multiview),
                    cache: None,
                })
            };
        let placements = items::<Placement>(VertexStepMode::Instance, &PLACEMENT);
        let mesh = [items::<Vertex>(VertexStepMode::Vertex, &STRIP_VERTEX[..6]), placements.clone()];
        let strips = [items::<StripVertex>(VertexStepMode::Vertex, &STRIP_VERTEX), placements];
        let spheres = [items::<[f32; 4]>(VertexStepMode::Instance, &const { vertex_attr_array![0 => Float32x4] })];
        let corners = [items::<[f32; 3]>(VertexStepMode::Vertex, &const { vertex_attr_array![0 => Float32x3] })];
        let shading = |vertex: &str, faces: &str, edges: &str| Shading {
            faces: build(vertex, faces, Coat::Opaque, &mesh, false),
            edges: build("edge", edges, Coat::Glaze, &strips, false),
        };
        let cloth = shading("surface", "cloth", "cloth_edge");
        Pipelines {
            bed: Shading { faces: build("bed", "bed", Coat::Opaque, &mesh, false), edges: cloth.edges.clone() },
            cloth,
            solid: shading("surface", "solid", "solid_edge"),
            room: shading("room", "room", "room_edge"),
            shadow: build("shadow", "shadow", Coat::Glaze, &spheres, false),
            mark: build("mark", "mark", Coat::Glaze, &[items::<MarkVertex>(VertexStepMode::Vertex, &MARK)], false),
            ball: build("ball", "ball", Coat::Cutout, &[items::<BallInstance>(VertexStepMode::Instance, &BALL)], false),
            panel: [false, true].map(|decodes| build("panel", "panel", Coat::Cutout, &corners, decodes)),
        }
    }
}

fn items<T>(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}
