//! Finding a graphics device.

use wgpu::{Adapter, Backends, Device, Features, Instance, InstanceDescriptor, Queue, Surface};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter works here (Vulkan, Metal, Direct3D 12 or OpenGL); run `ferrule doctor` to see what to install"
    )]
    NoAdapter,

    #[error("the graphics adapter {adapter} would not start ({reason}); run `ferrule doctor` to see what to install")]
    NoDevice { adapter: String, reason: String },

    #[error("the graphics device stopped before the picture was done ({reason}); run `ferrule doctor` to check it")]
    Lost { reason: String },

    #[error("{width}x{height} is too large for this graphics adapter, which draws at most {most} pixels a side")]
    TooLarge { width: u32, height: u32, most: u32 },
}

/// An open graphics device.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub instance: Instance,
    pub adapter: Adapter,
    pub device: Device,
    pub queue: Queue,
}

impl Gpu {
    /// What a headset's device should ask for, so that both eyes are drawn in one pass. A window has no need of it.
    pub const OPTIONAL_FEATURES: Features = Features::MULTIVIEW.union(Features::MULTISAMPLE_ARRAY);

    /// For pictures that go to no window.
    pub fn headless() -> Result<Self, GpuError> {
        first_that_works(|backends| {
            Self::open(instance(InstanceDescriptor::new_without_display_handle(), backends), None)
        })
    }

    /// For a window, which is both arguments' source: with winit, `event_loop.owned_display_handle()` and an
    /// `Arc<Window>`.
    pub fn for_window(
        display: impl wgpu::wgt::WgpuHasDisplayHandle + Clone,
        window: impl Into<wgpu::SurfaceTarget<'static>> + Clone,
    ) -> Result<(Self, Surface<'static>), GpuError> {
        first_that_works(|backends| {
            let instance = instance(InstanceDescriptor::new_with_display_handle(Box::new(display.clone())), backends);
            let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
            Ok((Self::open(instance, Some(&surface))?, surface))
        })
    }

    fn open(instance: Instance, compatible_surface: Option<&Surface>) -> Result<Self, GpuError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| GpuError::NoDevice { adapter: adapter.get_info().name, reason: error.to_string() })?;
        Ok(Self { instance, adapter, device, queue })
    }
}

/// wgpu's own variables, such as `WGPU_BACKEND` and `WGPU_VALIDATION`, have the last word.
fn instance(descriptor: InstanceDescriptor, backends: Backends) -> Instance {
    Instance::new(InstanceDescriptor { backends, flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env())
}

/// OpenGL is only loaded when the others fail, since loading it slows the start.
fn first_that_works<T>(attempt: impl Fn(Backends) -> Result<T, GpuError>) -> Result<T, GpuError> {
    attempt(Backends::PRIMARY).or_else(|first| attempt(Backends::SECONDARY).map_err(|_| first))
}
