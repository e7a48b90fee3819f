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
    /// Also, balls shade and mirror all their neighbours, and surfaces have a second, finer grain.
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
