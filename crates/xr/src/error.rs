//! What can go wrong, each in one sentence with its remedy.

use openxr::sys::Result as Code;

const GET_THE_LOADER: &str = if cfg!(windows) {
    "put openxr_loader.dll, from Khronos's OpenXR SDK, beside ferrule.exe"
} else {
    "install it (on Debian, libopenxr-loader1) and a runtime such as SteamVR, Monado or WiVRn"
};

#[derive(Debug, thiserror::Error)]
pub enum XrError {
    #[error("the OpenXR loader, which a headset needs, was not found; {GET_THE_LOADER}")]
    NoLoader,

    #[error(
        "no OpenXR runtime is running; start SteamVR, Meta Link, Monado or WiVRn, and make it the active OpenXR runtime"
    )]
    NoRuntime,

    #[error("{runtime} has found no headset; connect it, switch it on, and try again")]
    NoHeadset { runtime: String },

    #[error("{runtime} cannot draw with Vulkan here ({reason}); update it and the graphics driver")]
    NoVulkan { runtime: String, reason: String },

    #[error("the OpenXR runtime has stopped; start it again, and choose Resume in Ferrule's first menu")]
    Lost,

    #[error("the OpenXR runtime refused a call ({0}); restart it, and choose Resume in Ferrule's first menu")]
    Refused(Code),
}

impl From<Code> for XrError {
    fn from(code: Code) -> Self {
        match code {
            Code::ERROR_INSTANCE_LOST | Code::ERROR_SESSION_LOST => Self::Lost,
            code => Self::Refused(code),
        }
    }
}
