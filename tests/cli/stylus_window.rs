//! A match in the real window with nothing but a stylus and its first button.

use std::thread::sleep;
use std::time::Duration;

use ferrule_emulators::{Command, Rig, Trouble, Vendor, wait_for};
use ferrule_game::store::Store;
use ferrule_physics::Ball;
use nalgebra::Vector3;

use crate::desktop::{Desktop, Owned, Screen, brass, is_down_the_cue};
use crate::ferrule;

/// About how far the pointer goes for a metre of the hand, across and up. It is corrected by looking.
const PIXELS_A_METRE: f64 = 12_000.0;

struct Hand {
    rig: Rig,
    at: Vector3<f64>,
}

impl Hand {
    /// Counted in exchanges with the driver, which a busy machine may delay.
    fn wait(&mut self, ticks: usize) {
        let from = self.rig.felt_since(None).len();
        wait_for("more exchanges", || (self.rig.felt_since(None).len() > from + ticks).then_some(()));
    }

    fn shift(&mut self, by: Vector3<f64>) {
        self.at += by;
        self.rig.send(Command::Move { to: self.at, speed: 0.15 });
        self.wait(600);
    }

    fn hold(&mut self, down: bool, ticks: usize) {
        self.rig.send(Command::Buttons(down.into()));
        self.wait(ticks);
    }

    /// From the middle of the workspace's depth, with the button down.
    fn drag(&mut self, moves: &[Vector3<f64>]) {
        self.shift(Vector3::new(0.0, 0.0, -self.at.z));
        self.hold(true, 800);
        moves.iter().for_each(|&by| self.shift(by));
        self.hold(false, 100);
    }

    /// Presses the menu item at this pixel.
    fn choose(&mut self, desktop: &Desktop, (x, y): (usize, usize)) {
        wait_for("the pointer reach the item", || {
            let (now_x, now_y) = desktop.wait_to_see("the pointer", pointer);
            let (right, up) = (x as f64 - now_x as f64, now_y as f64 - y as f64);
            self.shift(Vector3::new(right, up, 0.0) / PIXELS_A_METRE);
            (right.abs() < 40.0 && up.abs() < 8.0).then_some(())
        });
        self.hold(true, 500);
        self.rig.send(Command::Buttons(0));
    }
}

fn pointer(screen: &Screen) -> Option<(usize, usize)> {
    screen.find([0, 0, 1280, 720], 30, |colour| colour == [120, 220, 255])
}

#[test]
fn a_stylus_alone_starts_a_match_places_the_ball_breaks_survives_a_fault_and_quits() {
    let (desktop, rig) = (Desktop::start(), Rig::new(Vendor::OpenHaptics));
    let mut game = ferrule(&["play", "--device", "openhaptics"]);
    let mut child = Owned(game.command.envs(rig.environment()).env("DISPLAY", &desktop.display).spawn().unwrap());
    let mut hand = Hand { rig, at: Vector3::zeros() };

    let (x, y) = desktop.wait_to_see("the menu's first item", |screen| screen.find([0, 190, 480, 400], 8000, brass));
    hand.choose(&desktop, (x, y + 48));
    desktop.wait_to_see("the table from above", |screen| pointer(screen).is_none().then_some(()));
    hand.shift(-hand.at);
    // On a loaded machine the driver can miss its ticks, and the game then drops what the hand was doing.
    wait_for("the view down the cue", || {
        hand.drag(&[Vector3::new(-0.02, 0.0, -0.02)]);
        sleep(Duration::from_secs(3));
        is_down_the_cue(&desktop.screen())
    });
    let store = Store::at(game.home.path());
    wait_for("a stroke", || {
        hand.drag(&[Vector3::new(0.0, 0.0, 0.02), Vector3::new(0.0, 0.0, -0.05)]);
        sleep(Duration::from_secs(1));
        store.saved_matches().next()?.ok()
    });
    let judged = || Some(store.saved_matches().next()?.ok()?.contest).filter(|contest| !contest.turns.is_empty());
    let placed = wait_for("the break", judged).turns[0].before.position.layout().get(Ball::CUE).unwrap();
    assert!(placed.x < -0.635 && placed.y.abs() > 0.02, "{placed}");

    let menu = |screen: &Screen| screen.find([290, 60, 990, 400], 15_000, brass);
    hand.rig.send(Command::Begin(Trouble::Unplugged));
    desktop.wait_to_see("the offer of the mouse", menu);
    hand.rig.send(Command::End(Trouble::Unplugged));
    desktop.wait_to_see("the match go on", |screen| menu(screen).is_none().then_some(()));

    // A loaded machine can stretch a double tap into two single ones.
    wait_for("a double tap open the menu", || {
        [true, false, true, false].into_iter().for_each(|down| hand.hold(down, 40));
        sleep(Duration::from_secs(3));
        menu(&desktop.screen())
    });
    let (x, y) = desktop.wait_to_see("the pause menu", menu);
    hand.choose(&desktop, (x + 180, y + 356));
    assert!(wait_for("the exit", || child.0.try_wait().unwrap()).success());
}
