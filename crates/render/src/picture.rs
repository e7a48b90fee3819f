//! Pictures in memory, for files and for tests.

use std::io::Write;

use ferrule_physics::Table;
use wgpu::{Texture, TextureUsages};

use crate::{Eye, Gpu, GpuError, Quality, Renderer, Scene, Stereo, texture};

/// sRGB, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 3]>,
}

impl Gpu {
    /// A texture of `[width, height, layers]` to draw into and then [`Gpu::read`].
    pub fn target(&self, size: [u32; 3], format: wgpu::TextureFormat) -> Texture {
        self.device.create_texture(&texture::describe(
            size,
            format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        ))
    }

    /// One picture of `[width, height]`, with the eyes side by side.
    pub fn photograph(
        &self,
        table: &Table,
        scene: &Scene,
        eyes: &[Eye],
        [width, height]: [u32; 2],
        quality: Quality,
    ) -> Result<Picture, GpuError> {
        let most = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(GpuError::TooLarge { width, height, most });
        }
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory]
            .map(|filter| self.device.push_error_scope(filter));
        let target = self.target([width, height, 1], wgpu::TextureFormat::Rgba8UnormSrgb);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        Renderer::new(&self.device, &self.queue, target.format(), table, quality).draw(
            &mut encoder,
            scene,
            eyes,
            &target,
            Stereo::SideBySide,
        );
        let picture = self.read(encoder, &target, 0);
        let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.first().map_or(picture, |error| Err(GpuError::Lost { reason: error.to_string() }))
    }

    /// Submits `encoder`, waits, and gives one layer of an 8-bit RGBA texture.
    pub fn read(&self, mut encoder: wgpu::CommandEncoder, texture: &Texture, layer: u32) -> Result<Picture, GpuError> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z: layer }, ..texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() },
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.queue.submit([encoder.finish()]);
        // A failure to map shows again below, as a range that cannot be had.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Lost { reason: error.to_string() })?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| GpuError::Lost { reason: error.to_string() })?;
        let rows = bytes.chunks_exact(stride as usize);
        let pixels =
            rows.flat_map(|row| row.chunks_exact(4).take(width as usize).map(|rgba| [rgba[0], rgba[1], rgba[2]]));
        Ok(Picture { width, height, pixels: pixels.collect() })
    }
}

impl Picture {
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn write_png(&self, writer: impl Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(writer, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
