//! The two textures that everything shares, made when the renderer starts.

mod grain;
mod numbers;

use wgpu::util::DeviceExt;

pub use grain::Grain;

use crate::Quality;

pub fn layout(device: &wgpu::Device, textures: u32) -> wgpu::BindGroupLayout {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let pairs = [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)].into_iter().cycle();
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..2 * textures).zip(pairs).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// A group of `resources`, numbered in order.
pub fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A group of one texture and a sampler that blends its texels.
pub fn bind_smooth(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, texture: &wgpu::Texture) -> wgpu::BindGroup {
    let (view, sampler) = (texture.create_view(&Default::default()), device.create_sampler(&smooth_sampler()));
    bind(device, layout, &[wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)])
}

fn smooth_sampler() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}

pub fn describe(
    size: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// The grains and the numbers, for a [`layout`] of two.
pub fn shared(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
    quality: Quality,
) -> wgpu::BindGroup {
    let upload = |size: usize, format, mip_level_count, texels: &[u8]| {
        let descriptor = describe([size as u32, size as u32, 1], format, wgpu::TextureUsages::TEXTURE_BINDING);
        let descriptor = wgpu::TextureDescriptor { mip_level_count, ..descriptor };
        device.create_texture_with_data(queue, &descriptor, Default::default(), texels).create_view(&Default::default())
    };
    let grains = upload(grain::SIZE, wgpu::TextureFormat::Rgba8Unorm, grain::SIZE.ilog2() + 1, &grain::texels());
    let numbers = upload(numbers::SIZE, wgpu::TextureFormat::R8Unorm, 1, &numbers::texels());
    let (mipmap_filter, anisotropy_clamp) = match quality {
        Quality::Low => (wgpu::MipmapFilterMode::Nearest, 1),
        Quality::Medium => (wgpu::MipmapFilterMode::Linear, 4),
        Quality::High => (wgpu::MipmapFilterMode::Linear, 16),
    };
    let repeating = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mipmap_filter,
        anisotropy_clamp,
        ..smooth_sampler()
    });
    use wgpu::BindingResource::{Sampler, TextureView};
    let clamped = device.create_sampler(&smooth_sampler());
    bind(device, layout, &[TextureView(&grains), Sampler(&repeating), TextureView(&numbers), Sampler(&clamped)])
}
