//! How much work a picture gets.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    /// For a processor with no graphics card: one sample a pixel, with edges smoothed by drawing over them.
    Low,
    /// Four samples a pixel, and sharp textures at a glancing angle.
    Medium,
    /// Also a second, finer grain on every surface, and textures that are sharper still.
    High,
}

impl Quality {
    /// The level that an adapter of this kind can be expected to hold at a display's rate.
    pub fn for_adapter(adapter: &wgpu::AdapterInfo) -> Self {
        match adapter.device_type {
            wgpu::DeviceType::Cpu => Self::Low,
            wgpu::DeviceType::DiscreteGpu => Self::High,
            wgpu::DeviceType::IntegratedGpu | wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => Self::Medium,
        }
    }
}
