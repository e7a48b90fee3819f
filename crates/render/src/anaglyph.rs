//! Two eyes' pictures as one, for red and cyan glasses.

use crate::flat;

pub struct Anaglyph(wgpu::RenderPipeline);

impl Anaglyph {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let shader = wgpu::include_wgsl!("../../../shaders/anaglyph.wgsl");
        Self(flat::pipeline(device, shader, &[], &[], format.into()))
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
        let mut pass = flat::begin(encoder, &self.0, target, Default::default());
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
