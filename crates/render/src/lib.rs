//! Draws a billiards scene for one or more eyes. Every shape and texture is made here, by code.

mod eye;
mod gpu;
mod quality;
mod scene;

pub use eye::{Eye, Fov};
pub use gpu::{Gpu, GpuError};
pub use quality::Quality;
pub use scene::{Area, BallPose, BallStyle, Cloth, CuePose, Panel, Path, PinPose, Pointer, Ring, RingKind, Scene};
