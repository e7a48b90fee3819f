//! One Vulkan device for the runtime and for wgpu. The runtime makes it, from what wgpu would have asked for.

use std::error::Error;
use std::ffi::{CStr, c_char};

use ash::vk::{self, Handle};
use ferrule_render::Gpu;
use openxr::vulkan::SessionCreateInfo;
use wgpu::hal::api::Vulkan;
use wgpu::hal::{self, ExposedAdapter};

use crate::{Runtime, XrError};

/// wgpu chooses its SPIR-V by the device's version, which the instance must therefore allow.
const VERSION: u32 = vk::API_VERSION_1_3;

type Fallible<T> = Result<T, Box<dyn Error>>;

pub fn share(runtime: &Runtime) -> Result<(Gpu, SessionCreateInfo), XrError> {
    // A session is refused unless this has been asked. Its highest version is only the highest that was tested.
    runtime.instance.graphics_requirements::<openxr::Vulkan>(runtime.system)?;
    instance(runtime).and_then(|instance| device(runtime, instance)).map_err(|reason| runtime.no_vulkan(reason))
}

fn instance(runtime: &Runtime) -> Fallible<hal::vulkan::Instance> {
    // SAFETY: the library is the system's Vulkan loader.
    let entry = unsafe { ash::Entry::load() }?;
    let flags = wgpu::InstanceFlags::empty();
    let extensions = hal::vulkan::Instance::desired_extensions(&entry, VERSION, flags)?;
    let names = pointers(&extensions);
    let application = vk::ApplicationInfo::default().application_name(c"Ferrule").api_version(VERSION);
    let info = vk::InstanceCreateInfo::default().application_info(&application).enabled_extension_names(&names);
    // SAFETY: `info` outlives the call, and the instance is made from the entry, version, extensions and flags that
    // wgpu is then told of. wgpu alone destroys it.
    unsafe {
        let made = runtime.instance.create_vulkan_instance(runtime.system, finder(&entry), (&raw const info).cast())?;
        let handle = vk::Instance::from_raw(made.map_err(vk::Result::from_raw)? as u64);
        let raw = ash::Instance::load(entry.static_fn(), handle);
        let budget = wgpu::MemoryBudgetThresholds::default();
        Ok(hal::vulkan::Instance::from_raw(entry, raw, VERSION, 0, None, extensions, flags, budget, false, None)?)
    }
}

fn device(runtime: &Runtime, instance: hal::vulkan::Instance) -> Fallible<(Gpu, SessionCreateInfo)> {
    let (entry, raw) = (instance.shared_instance().entry(), instance.shared_instance().raw_instance());
    let instance_handle = raw.handle().as_raw() as _;
    // SAFETY: the instance is alive, and this runtime made it.
    let physical_device = unsafe { runtime.instance.vulkan_graphics_device(runtime.system, instance_handle) }?;
    let physical = vk::PhysicalDevice::from_raw(physical_device as u64);
    let exposed: ExposedAdapter<Vulkan> =
        instance.expose_adapter(physical).ok_or("the headset's adapter is too old")?;
    // SAFETY: the physical device belongs to the instance.
    let families = unsafe { raw.get_physical_device_queue_family_properties(physical) };
    let draws = |family: &vk::QueueFamilyProperties| family.queue_flags.contains(vk::QueueFlags::GRAPHICS);
    let family = families.iter().position(draws).ok_or("the headset's adapter has no graphics queue")? as u32;

    let (features, limits) = (exposed.features & Gpu::OPTIONAL_FEATURES, exposed.capabilities.limits.clone());
    let hints = wgpu::MemoryHints::MemoryUsage;
    let extensions = exposed.adapter.required_device_extensions(features);
    let mut enabled = exposed.adapter.physical_device_features(&extensions, features);
    let names = pointers(&extensions);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
    let info = enabled.add_to_device_create(info);

    // SAFETY: `info` outlives the call, and the device is made from the adapter, extensions, features and queue that
    // wgpu is then told of. wgpu alone destroys it, and each wgpu object is made from its own parent.
    unsafe {
        let info = (&raw const info).cast();
        let made = runtime.instance.create_vulkan_device(runtime.system, finder(entry), physical_device, info)?;
        let device_handle = made.map_err(vk::Result::from_raw)?;
        let raw = ash::Device::load(raw.fp_v1_0(), vk::Device::from_raw(device_handle as u64));
        let open = exposed.adapter.device_from_raw(raw, None, &extensions, features, &limits, &hints, family, 0)?;

        let instance = wgpu::Instance::from_hal::<Vulkan>(instance);
        let adapter = instance.create_adapter_from_hal(exposed);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: limits,
            memory_hints: hints,
            ..Default::default()
        };
        let (device, queue) = adapter.create_device_from_hal(open, &descriptor)?;
        let binding = SessionCreateInfo {
            instance: instance_handle,
            physical_device,
            device: device_handle,
            queue_family_index: family,
            queue_index: 0,
        };
        Ok((Gpu { instance, adapter, device, queue }, binding))
    }
}

fn pointers(names: &[&'static CStr]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

fn finder(entry: &ash::Entry) -> openxr::sys::platform::VkGetInstanceProcAddr {
    // SAFETY: both types are vkGetInstanceProcAddr's; the two crates only name a handle differently.
    unsafe { std::mem::transmute(entry.static_fn().get_instance_proc_addr) }
}
