//! The three loops, the modes and the match.

pub mod haptic_loop;
pub mod sim_hand;
pub mod telemetry;
