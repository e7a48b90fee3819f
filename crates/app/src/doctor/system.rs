//! The checks of the computer itself.

use ferrule_devices::time_empty_loop;
use ferrule_render::{Gpu, GpuError};
use winit::event_loop::EventLoop;

use super::{Finding, Health, Timer};

/// Enough for a 99th percentile.
const TIMED_TICKS: u32 = 500;

/// Half a period, µs. A force later than that makes a stiff contact buzz.
const TOO_LATE: u64 = 500;

pub fn graphics() -> Finding {
    let remedy = if cfg!(target_os = "linux") {
        "install your graphics card's Vulkan driver (on Debian, libvulkan1 and mesa-vulkan-drivers, or nvidia-driver)"
    } else {
        "install the newest driver from your graphics card's maker"
    };
    match Gpu::headless().map(|gpu| gpu.adapter.get_info()) {
        Ok(info) if info.device_type == wgpu::DeviceType::Cpu => Finding::mend(
            Health::Warning,
            format!("{} ({}), which draws slowly, in software", info.name, info.backend),
            remedy,
        ),
        Ok(info) => Finding::ok(format!("{} ({})", info.name, info.backend)),
        Err(GpuError::NoAdapter) => Finding::mend(Health::Missing, "no graphics adapter works", remedy),
        // Its own remedy is to run this command.
        Err(error) => Finding { remedy: Some(remedy.into()), ..Finding::of(Health::Missing, error) },
    }
}

pub fn display() -> Finding {
    let named = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find_map(|variable| {
        std::env::var(variable).ok().filter(|value| !value.is_empty()).map(|value| format!(" ({variable}={value})"))
    });
    match (EventLoop::new(), named) {
        (Ok(_), named) => Finding::ok(format!("a window can be opened{}", named.unwrap_or_default())),
        (Err(_), None) => Finding::mend(
            Health::Missing,
            "no display is set",
            "run Ferrule from a desktop, or set DISPLAY or WAYLAND_DISPLAY (`render`, `simulate` and `play --headless` \
             need none)",
        ),
        (Err(_), Some(named)) => Finding::mend(
            Health::Missing,
            format!("the display cannot be reached{named}"),
            "check that it is running, and that its libraries are installed (on Debian, libx11-xcb1, libxcursor1, libxi6 and \
             libxkbcommon-x11-0, or libwayland-client0)",
        ),
    }
}

pub fn timer() -> Timer {
    let timing = time_empty_loop(TIMED_TICKS);
    let found = format!(
        "{} Hz, 99 % of ticks within {} µs, {} missed, {} real-time priority",
        timing.rate_hz,
        timing.late_p99_us,
        timing.missed,
        if timing.real_time { "with" } else { "without" }
    );
    let finding = if !timing.real_time && cfg!(target_os = "linux") {
        let remedy = "for a steadier stylus, put the line `YOUR_NAME - rtprio 20` in \
                      /etc/security/limits.d/ferrule.conf and log in again";
        Finding::mend(Health::Warning, found, remedy)
    } else if timing.late_p99_us > TOO_LATE {
        Finding::mend(
            Health::Warning,
            found,
            "close other programs, plug in a laptop, and choose a performance power plan",
        )
    } else {
        Finding::ok(found)
    };
    Timer { finding, timing }
}
