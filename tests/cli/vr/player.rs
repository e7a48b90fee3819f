//! A scripted player, who stands where the game first puts them: 0.45 m from the head of a nine-foot table.

use std::time::{Duration, Instant};

use egui::{Pos2, RawInput, Rect, Shape, vec2};
use ferrule_devices::{DeviceKind, DeviceSettings};
use ferrule_emulators::wait_for;
use ferrule_game::store::Scribe;
use ferrule_game::{Attempt, Loops, Services, Thinker, Wiring};
use ferrule_physics::{Spot, Vector};
use ferrule_ui::{Interface, Settings};
use nalgebra::{Isometry3, UnitQuaternion};

use super::game::Game;
use super::monado::{Control, Monado};

pub const BALL_RADIUS: f64 = 0.028575;

/// A frame that takes over a quarter of a second drops a stroke or a carry, as it should. A loaded machine has some.
pub const TRIES: usize = 8;

/// The cue slopes down by this much, to clear the rail.
const ELEVATION: f64 = 8f64.to_radians();

/// From the tip to the ball before a stroke, m, and the hand's speed, m/s.
const DRAW: f64 = 0.2;
const SPEED: f64 = 1.0;

pub struct Player {
    pub monado: Monado,
    pub game: Game,
    pub cue_hand: usize,
    /// The middle of the cloth, in the stage's frame.
    pub table: Vector,
    pub grip_to_tip: f64,
    /// The cue hand, and the way that the cue points, in the table's frame.
    stance: (Vector, Vector),
}

/// From the table's axes to the stage's.
pub fn to_stage(vector: Vector) -> Vector {
    Vector::new(-vector.y, vector.z, -vector.x)
}

/// At `place`, and facing along `way`.
pub fn facing(place: Vector, way: Vector) -> Isometry3<f64> {
    Isometry3::from_parts(place.into(), UnitQuaternion::face_towards(&-way, &Vector::y()))
}

impl Player {
    pub fn new(monado: Monado, game: Game, cue_hand: usize) -> Self {
        let table = Vector::new(0.0, 0.76, -(1.27 + 0.15 + 0.45));
        Self { monado, game, cue_hand, table, grip_to_tip: 1.15, stance: Default::default() }
    }

    /// Holds it for long enough to be seen.
    pub fn set(&mut self, side: usize, control: Control, value: f64) {
        self.monado.set(side, control, value);
        self.game.pass_frames(4);
    }

    pub fn tap(&mut self, side: usize, control: Control) {
        self.set(side, control, 1.0);
        self.set(side, control, 0.0);
    }

    /// In the table's frame.
    pub fn put_hand(&mut self, side: usize, place: Vector, way: Vector) {
        self.monado.put_hand(side, facing(self.table + to_stage(place), to_stage(way)));
    }

    /// Points at an item of the first menu, and pulls the trigger.
    pub fn choose(&mut self, item: &str) {
        // The menu is 1.3 m ahead, 0.15 m below the eyes and 1.625 m wide.
        let from_middle = (self.place_of(item) - Pos2::new(640.0, 360.0)) * 1.625 / 1280.0;
        let item = Vector::new(from_middle.x.into(), 1.45 - f64::from(from_middle.y), -1.3);
        let hand = Vector::new(0.0, 1.2, -0.3);
        self.monado.put_hand(self.cue_hand, facing(hand, item - hand));
        self.game.pass_frames(4);
        self.tap(self.cue_hand, Control::Trigger);
        self.game.pass_frames(10);
    }

    /// Reads it off a second copy of the menu, with the same saves.
    fn place_of(&self, item: &str) -> Pos2 {
        let store = self.game.store();
        let services = Services {
            scribe: Scribe::start(store.clone()).unwrap().0,
            store,
            thinker: Thinker::Immediate,
            effort: 1.0,
        };
        let mut wiring = Wiring::new(super::nine_ball(Spot::zeros()), services, false);
        (wiring.session.on_display, wiring.session.wearer) = (true, Some(Default::default()));
        let mut loops = Loops::start(wiring, DeviceKind::Mouse, DeviceSettings::isolated(), None).unwrap();
        let mut interface = Interface::new(Settings::default(), &loops.session);
        // At the coarsest scale, as for these tests' small eyes, so that it is rounded alike.
        interface.fresh_context().set_pixels_per_point(interface.scale([1, 1]));
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let passes = (0..4).map(|_| {
            let mut output = interface.run(RawInput { screen_rect, ..RawInput::default() }, &mut loops, None);
            output.textures_delta.clear();
            output.shapes
        });
        let found = passes.collect::<Vec<_>>().pop().unwrap().into_iter().find_map(|clipped| match clipped.shape {
            Shape::Text(text) if text.galley.text() == item => Some(text.visual_bounding_rect().center()),
            _ => None,
        });
        found.expect("the item is in the menu")
    }

    /// Takes the ball in hand up beside `spot`, and sets it down there. With the cue in hand, this does nothing.
    pub fn place(&mut self, spot: Spot) {
        let upward = Vector::new(0.2, 0.0, 1.0);
        self.put_hand(1 - self.cue_hand, spot.push(0.6), upward);
        for (beside, trigger) in [(0.1, 1.0), (0.05, 1.0), (0.0, 0.0)] {
            self.put_hand(self.cue_hand, spot.push(0.06) + Vector::y() * beside, upward);
            self.game.pass_frames(3);
            self.set(self.cue_hand, Control::Trigger, trigger);
        }
    }

    /// Lays the cue through both hands, at the middle of the ball on `spot`.
    pub fn address(&mut self, spot: Spot, aim: f64) {
        let way = Vector::new(aim.cos(), aim.sin(), -ELEVATION.tan()).normalize();
        let hand = spot.push(BALL_RADIUS) - way * (BALL_RADIUS + DRAW + self.grip_to_tip);
        self.stance = (hand, way);
        self.put_hand(1 - self.cue_hand, hand + way * (self.grip_to_tip - 0.1), Vector::x());
        self.put_hand(self.cue_hand, hand, way);
        // Out of sight and back, so that the cue starts here and is not still gliding from where it was.
        self.set(self.cue_hand, Control::Tracked, 0.0);
        self.set(self.cue_hand, Control::Tracked, 1.0);
    }

    /// Says whether the line is locked. If it is not, the trigger is let go and has done nothing.
    pub fn lock(&mut self) -> bool {
        self.set(self.cue_hand, Control::Trigger, 1.0);
        let is_locked = (0..20).any(|_| {
            self.game.pass_frames(1);
            self.game.tick().is_locked
        });
        if !is_locked {
            self.set(self.cue_hand, Control::Tracked, 0.0);
            self.monado.set(self.cue_hand, Control::Trigger, 0.0);
            self.set(self.cue_hand, Control::Tracked, 1.0);
        }
        is_locked
    }

    /// Moves the cue hand along the cue in real time, between these shares of the way to the ball.
    pub fn push(&mut self, from: f64, to: f64) {
        let ((hand, way), began) = (self.stance, Instant::now());
        let mut gone = from * DRAW;
        while gone < to * DRAW {
            gone = (from * DRAW + SPEED * began.elapsed().as_secs_f64()).min(to * DRAW);
            self.put_hand(self.cue_hand, hand + way * gone, way);
            std::thread::sleep(Duration::from_millis(2));
        }
        self.game.pass_frames(3);
    }

    /// The whole of a stroke. Says whether the tip struck, which is a strong buzz.
    pub fn try_stroke(&mut self, spot: Spot, aim: f64) -> bool {
        self.address(spot, aim);
        let before = self.game.buzzes().len();
        if self.lock() {
            self.push(0.0, 2.5);
            self.set(self.cue_hand, Control::Trigger, 0.0);
        }
        self.game.buzzes()[before..].iter().any(|&strength| strength >= 0.5) && self.has_shot_soon()
    }

    fn has_shot_soon(&mut self) -> bool {
        (0..100).any(|_| {
            self.game.pass_frames(1);
            self.first_shot().is_some()
        })
    }

    /// As it was saved.
    pub fn first_shot(&self) -> Option<Attempt> {
        let saved = self.game.saved()?;
        saved.turns.first().map(|turn| turn.attempt).or(saved.rolling)
    }

    /// Waits until the game has the cue hand here, in the table's frame.
    #[track_caller]
    pub fn expect_hand(&mut self, place: Vector) {
        let is_there = |tick: super::game::Tick| tick.is_live && (tick.hand - place).norm() < 0.001;
        wait_for(&format!("the hand at {place:?}"), || is_there(self.game.tick()).then_some(()));
    }
}
