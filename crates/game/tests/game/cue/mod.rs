//! The haptic loop with the mouse and the simulated hand, on a virtual clock.

mod mouse;
mod sim;

use std::time::Duration;

use ferrule_devices::{PERIOD, Polled};
use ferrule_game::haptic_loop::{GraphicsLink, HapticLoop, PhysicsLink};
use ferrule_haptics::{Action, Controls, Servo, TableView, Tick};
use ferrule_physics::{Ball, BallSet, Layout, Spot, Table};

struct Bench<D> {
    device: D,
    haptic: HapticLoop,
    physics: PhysicsLink,
    graphics: GraphicsLink,
    view: TableView,
    controls: Controls,
    now: Duration,
    actions: Vec<Action>,
    /// Made by the device and the haptic loop.
    allocations: u64,
}

impl<D: Polled> Bench<D> {
    fn new(device: D) -> Self {
        let layout = Layout::new().with(Ball::CUE, Spot::new(0.5, 0.0)).with(Ball::numbered(1), Spot::new(0.2, 0.3));
        let view = TableView::still(Table::named("pool-9ft").unwrap(), &layout);
        let (view, controls) = (TableView { strikable: BallSet::of(Ball::CUE), ..view }, Controls::default());
        let (haptic, physics, graphics) = HapticLoop::new(device.profile(), &view, controls);
        let now = Duration::from_secs(1);
        Self { device, haptic, physics, graphics, view, controls, now, actions: Vec::new(), allocations: 0 }
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.physics.publish(TableView { taken: self.now, ..self.view.clone() });
            self.graphics.set_controls(self.controls);
            let counted = allocation_counter::measure(|| {
                let sample = self.device.read(self.now).unwrap();
                let force = self.haptic.tick(Tick::on_time(self.now), &sample);
                self.device.write(force.newtons());
            });
            self.allocations += counted.count_total;
            self.actions.extend(self.physics.next_action());
            self.now += PERIOD;
        }
    }

    fn speeds(&self) -> Vec<f64> {
        let speed =
            |action: &Action| if let Action::Strike { stroke, .. } = action { Some(stroke.speed) } else { None };
        self.actions.iter().filter_map(speed).collect()
    }
}
