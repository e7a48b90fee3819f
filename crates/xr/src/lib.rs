//! An OpenXR headset, its controllers, and the player's place in the room. It knows no rules.
//!
//! [`Headset`] speaks to the runtime and gives a [`Reading`] each frame. [`Body`] makes sense of it, and needs no runtime.

mod body;
mod controllers;
mod error;
#[expect(unsafe_code, reason = "OpenXR is handed Vulkan's handles")]
mod headset;
mod panel;
mod reading;
mod room;
#[expect(unsafe_code, reason = "the loader is a foreign library")]
mod runtime;
mod stick;
#[expect(unsafe_code, reason = "wgpu is handed the runtime's images")]
mod swapchain;
#[expect(unsafe_code, reason = "Vulkan is a foreign interface")]
mod vulkan;

pub use body::{Body, Gestures, Situation, Task};
pub use error::XrError;
pub use headset::Headset;
pub use reading::{Controller, Poses, Reading, Side};
pub use runtime::Runtime;
