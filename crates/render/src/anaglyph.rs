//! Two eyes' pictures as one, for red and cyan glasses.

pub struct Anaglyph(wgpu::RenderPipeline);

impl Anaglyph {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("../../../shaders/anaglyph.wgsl"));
        Self(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("anaglyph"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// `eyes` is twice as wide as the target.
    pub fn join(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        eyes: &wgpu::Texture,
        target: &wgpu::TextureView,
    ) {
        let view = eyes.create_view(&Default::default());
        let group = crate::texture::bind(
            device,
            &self.0.get_bind_group_layout(0),
            &[wgpu::BindingResource::TextureView(&view)],
        );
        let colour = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
