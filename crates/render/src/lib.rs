//! Draws a billiards scene for one or more eyes. Every shape and texture is made here, by code.

mod anaglyph;
mod balls;
mod buffer;
mod eye;
pub mod flat;
mod frame;
mod gpu;
mod guides;
mod markings;
mod marks;
mod model;
mod palette;
mod picture;
mod pipelines;
mod quality;
mod renderer;
mod scene;
mod stage;
mod texture;

pub use buffer::upload;
pub use eye::{Eye, Fov};
pub use gpu::{Gpu, GpuError};
pub use picture::Picture;
pub use quality::Quality;
pub use renderer::{Renderer, Stereo};
pub use scene::{Area, BallPose, BallStyle, Cloth, CuePose, Panel, Path, PinPose, Pointer, Ring, RingKind, Scene};
pub use texture::{bind_smooth, describe};
