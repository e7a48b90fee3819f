//! The runtime's images, as wgpu textures with a layer for each eye.

use ash::vk::{self, Handle};
use ferrule_render::Gpu;
use openxr::{SwapchainUsageFlags, Vulkan};
use wgpu::{TextureFormat, TextureUsages, TextureUses, hal};

use crate::headset::STEREO;
use crate::{Runtime, XrError};

/// Only sRGB ones: a runtime takes any other to hold linear light, and eight bits of that show bands.
const FORMATS: [(vk::Format, TextureFormat); 2] = [
    (vk::Format::R8G8B8A8_SRGB, TextureFormat::Rgba8UnormSrgb),
    (vk::Format::B8G8R8A8_SRGB, TextureFormat::Bgra8UnormSrgb),
];

pub struct Swapchain {
    /// Dropped before the chain that owns their memory.
    pub images: Vec<wgpu::Texture>,
    pub chain: openxr::Swapchain<Vulkan>,
}

impl Swapchain {
    pub fn new(runtime: &Runtime, session: &openxr::Session<Vulkan>, gpu: &Gpu) -> Result<Self, XrError> {
        let offered = session.enumerate_swapchain_formats()?;
        let found = FORMATS.into_iter().find(|(format, _)| offered.contains(&(format.as_raw() as u32)));
        let (vulkan_format, format) = found.ok_or_else(|| runtime.no_vulkan("it offers no 8-bit sRGB image"))?;
        let views = runtime.instance.enumerate_view_configuration_views(runtime.system, STEREO)?;
        let (width, height) = views.iter().fold((1, 1), |(width, height), view| {
            (view.recommended_image_rect_width.max(width), view.recommended_image_rect_height.max(height))
        });
        let chain = session.create_swapchain(&openxr::SwapchainCreateInfo {
            create_flags: openxr::SwapchainCreateFlags::EMPTY,
            usage_flags: SwapchainUsageFlags::COLOR_ATTACHMENT | SwapchainUsageFlags::TRANSFER_SRC,
            format: vulkan_format.as_raw() as u32,
            sample_count: 1,
            width,
            height,
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        })?;

        let (size, dimension) =
            (wgpu::Extent3d { width, height, depth_or_array_layers: 2 }, wgpu::TextureDimension::D2);
        let below = hal::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension,
            format,
            usage: TextureUses::COLOR_TARGET | TextureUses::COPY_SRC,
            memory_flags: hal::MemoryFlags::empty(),
            view_formats: Vec::new(),
        };
        let above = wgpu::TextureDescriptor {
            label: Some("eyes"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        };
        // SAFETY: the runtime made the image on this device as described, and keeps it while the chain lasts. The
        // callback stops wgpu from destroying it.
        let wrap = |image| unsafe {
            let device = gpu.device.as_hal::<hal::api::Vulkan>().expect("the device was made with Vulkan");
            let (keep, memory) = (Box::new(|| ()), hal::vulkan::TextureMemory::External);
            let texture = device.texture_from_raw(vk::Image::from_raw(image), &below, Some(keep), memory);
            gpu.device.create_texture_from_hal::<hal::api::Vulkan>(texture, &above, TextureUses::UNINITIALIZED)
        };
        Ok(Self { images: chain.enumerate_images()?.into_iter().map(wrap).collect(), chain })
    }
}
