//! The stylus: what to do about a fault, and a live view for calibration.

use egui::{RichText, Ui};
use ferrule_devices::{DeviceKind, State};
use ferrule_game::{Hold, Loops};

use super::{Next, page, sheet};
use crate::theme;
use crate::widgets::{self, row};

/// The first look for a stylus is over too soon to be worth a screen.
pub fn needs_attention(loops: &Loops) -> bool {
    loops.devices.pauses() && *loops.devices.state() != State::Opening { attempt: 1 }
}

pub fn fault(ui: &mut Ui, loops: &mut Loops) -> Next {
    sheet(ui, "The match is paused", 560.0, |ui| {
        state(ui, loops);
        let mut next = Next::Stay;
        if widgets::main_item(ui, "Go on with the mouse") {
            loops.devices.switch(DeviceKind::Mouse);
        }
        if loops.session.wearer.is_some() && widgets::item(ui, "Go on with the controllers") {
            loops.devices.switch(DeviceKind::Controllers);
        }
        if widgets::item(ui, "Reconnect") {
            loops.devices.reconnect();
        }
        next.offer(ui, "Quit", || Next::Quit);
        next
    })
}

pub fn show(ui: &mut Ui, loops: &mut Loops) -> Next {
    page(ui, "Stylus and calibration", 760.0, |ui| {
        state(ui, loops);
        readings(ui, loops);
        if loops.session.hold() != Hold::Simulated {
            ui.horizontal_wrapped(|ui| {
                if loops.session.hold() == Hold::Stylus && ui.button("Reconnect").clicked() {
                    loops.devices.reconnect();
                }
                let hands = loops.session.wearer.is_some().then_some(("Use the controllers", DeviceKind::Controllers));
                let others = [("Look for a stylus", DeviceKind::Auto), ("Use the mouse", DeviceKind::Mouse)];
                for (text, kind) in others.into_iter().chain(hands) {
                    if ui.button(text).clicked() {
                        loops.devices.switch(kind);
                    }
                }
            });
        }
        ui.label(widgets::faint("There is no force while a menu is open. `ferrule doctor` has a force test."));
        Next::Stay
    })
}

fn state(ui: &mut Ui, loops: &Loops) {
    let colour = if loops.devices.pauses() { theme::ALARM } else { theme::TEXT };
    ui.label(RichText::new(ferrule_game::sentence(loops.devices.state())).color(colour));
}

fn readings(ui: &mut Ui, loops: &mut Loops) {
    let timing = loops.devices.timing().report();
    let Some(status) = loops.devices.status() else { return };
    let (sample, force) = (status.sample, status.force);
    let (position, (pitch, yaw, roll)) = (sample.position * 1000.0, sample.orientation.euler_angles());
    let button = |down| if down { "down" } else { "up" };
    let lines = [
        ("Position", format!("{:.1} right, {:.1} up, {:.1} toward you (mm)", position.x, position.y, position.z)),
        (
            "Orientation",
            format!("{:.0}°, {:.0}°, {:.0}° about those axes", pitch.to_degrees(), yaw.to_degrees(), roll.to_degrees()),
        ),
        ("Buttons", format!("first {}, second {}", button(sample.buttons.first), button(sample.buttons.second))),
        ("Force", format!("{:.2}, {:.2}, {:.2} N", force.x, force.y, force.z)),
        ("Loop", format!("{:.0} Hz, {} ticks missed", timing.rate_hz, timing.missed)),
        ("Slowest 1 %", format!("{} µs late, {} µs of work", timing.late_p99_us, timing.tick_p99_us)),
    ];
    for (label, reading) in lines {
        row(ui, label, |ui| ui.label(reading));
    }
}
