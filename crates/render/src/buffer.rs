//! Data on the graphics device.

use wgpu::util::DeviceExt;

/// A new buffer each time, so that two pictures can be drawn in one submission. It is never empty, since an empty
/// buffer cannot be bound.
pub fn upload<T: bytemuck::Pod>(device: &wgpu::Device, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let padding = [T::zeroed()];
    let contents = bytemuck::cast_slice(if items.is_empty() { &padding } else { items });
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}
