//! Finding the OpenXR runtime and its headset.

use openxr::sys::Result as Code;
use openxr::{ApplicationInfo, Entry, ExtensionSet, FormFactor, Instance, SystemId};

use crate::XrError;

/// A runtime that has a headset.
pub struct Runtime {
    pub name: String,
    pub headset: String,
    pub(crate) instance: Instance,
    pub(crate) system: SystemId,
}

impl Runtime {
    /// Opens the loader only now, so that the program starts on a computer that has none.
    pub fn connect() -> Result<Self, XrError> {
        // SAFETY: the library of this name is Khronos's loader, which conforms to OpenXR.
        let entry = unsafe { Entry::load(&()) }.map_err(|_| XrError::NoLoader)?;
        let offered = entry.enumerate_extensions().map_err(|_| XrError::NoRuntime)?;
        let mut wanted = ExtensionSet::default();
        wanted.khr_vulkan_enable2 = offered.khr_vulkan_enable2;
        wanted.ext_user_presence = offered.ext_user_presence;
        let application = ApplicationInfo { application_name: "Ferrule", ..ApplicationInfo::default() };
        let instance = entry.create_instance(&application, &wanted, &[], &()).map_err(|_| XrError::NoRuntime)?;

        let name = instance.properties()?.runtime_name;
        let system = instance.system(FormFactor::HEAD_MOUNTED_DISPLAY).map_err(|code| match code {
            Code::ERROR_FORM_FACTOR_UNAVAILABLE | Code::ERROR_FORM_FACTOR_UNSUPPORTED => {
                XrError::NoHeadset { runtime: name.clone() }
            }
            code => code.into(),
        })?;
        let runtime = Self { name, headset: instance.system_properties(system)?.system_name, instance, system };
        if wanted.khr_vulkan_enable2 { Ok(runtime) } else { Err(runtime.no_vulkan("it lacks XR_KHR_vulkan_enable2")) }
    }

    pub(crate) fn no_vulkan(&self, reason: impl ToString) -> XrError {
        XrError::NoVulkan { runtime: self.name.clone(), reason: reason.to_string() }
    }
}
