//! The player's body in the room: what their hands mean, and how they get about. Nothing else ever moves the view.

use std::time::Duration;

use ferrule_physics::{Spot, Table, Vector};
use ferrule_render::{Eye, Panel, Pointer, Scene};
use nalgebra::{Isometry3, Vector2};

use crate::reading::ray;
use crate::room::{self, Room, along, heading_of};
use crate::stick::{Flick, Stick};
use crate::{Controller, Reading, Side, panel};

const SNAP_TURN: f64 = 30f64.to_radians();

/// After a jump, the picture comes back from black in this time.
const FADE: Duration = Duration::from_millis(250);

/// The eyes above the floor where that is not measured, standing and seated, m.
const EYE_HEIGHT: (f64, f64) = (1.6, 1.25);

/// Recentring leaves the player this far from the head of the table, m.
const FROM_THE_TABLE: f64 = 0.45;

/// The score moves to face a player who has walked this far from where it was hung for them, m.
const SCORE_FOLLOWS_AFTER: f64 = 1.0;

/// A menu is hung anew for a player who has turned this far from it.
const MENU_IS_LOST: f64 = 100f64.to_radians();

/// A controller this near the tip, and this near the cue's axis, would hide the shot, and is not drawn, m.
const ON_THE_SHAFT: (f64, f64) = (0.5, 0.06);

/// Of a pointer that meets nothing, m.
const IDLE_POINTER: f64 = 0.4;

/// What the game and the settings say of this frame.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub table: &'a Table,
    /// Of the cloth above the floor, m.
    pub table_height: f64,
    pub seated: bool,
    pub cue_hand: Side,
    pub task: Task,
    /// The height over the width of what the panel shows.
    pub panel_shape: f64,
}

/// What the hands are busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Menu,
    /// Nothing but getting about.
    Looking,
    Playing,
    /// The cue hand's stick trims the aim.
    Trimming,
    /// A stroke or a carry, which no slip of a thumb may spoil.
    Committed,
}

/// What the player did in this frame, in the table's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gestures {
    /// Their `primary` and `menu` are true only in the frame of the press.
    pub cue_hand: Controller,
    pub bridge_hand: Controller,
    /// The table has moved in the room, so the hands' poses do not follow on from their last.
    pub has_moved: bool,
    pub asks_to_go_behind: bool,
    /// The place on the menu that is pointed at, from (0, 0) at its top left to (1, 1).
    pub pointed: Option<Vector2<f64>>,
    /// Whether the pointing hand's trigger is down.
    pub presses: bool,
}

#[derive(Default)]
pub struct Body {
    room: Room,
    /// The floor's height in the real room's frame, and whether it was found for a seated player.
    floor: Option<(f64, bool)>,
    /// The room as the last gestures were given in it.
    told: Room,
    last: Reading,
    head: Isometry3<f64>,
    sticks: [Stick; 2],
    jumped: Option<Duration>,
    /// The hand whose trigger was last pulled in this menu. One held from before it opened must choose nothing.
    chooser: Option<Side>,
    pointer: Option<Pointer>,
    /// In the real room's frame, so that it stays put while the table is adjusted.
    menu: Option<Panel>,
    /// Where the eyes were when the score was hung.
    reader: Option<Vector>,
}

impl Body {
    pub fn follow(&mut self, reading: &Reading, situation: &Situation) -> Gestures {
        let before = std::mem::replace(&mut self.last, *reading);
        let Some(head) = reading.head() else { return Gestures::default() };
        self.head = head;
        // Until the headset is on, the head is wherever it was left lying.
        let is_settled = self.floor.is_some_and(|(_, seated)| seated == situation.seated);
        if reading.was_recentred || !is_settled {
            self.recentre(situation);
            self.floor.take_if(|_| !reading.is_attended);
        }
        if let Some((floor, _)) = self.floor {
            self.room.cloth = floor + situation.table_height;
        }

        self.pointer = None;
        let mut gestures = Gestures::default();
        self.pull(&before, situation);
        for side in Side::BOTH {
            gestures.asks_to_go_behind |= self.work_stick(side, situation);
            if reading.controller(side).trigger && !before.controller(side).trigger {
                self.chooser = Some(side);
            }
        }
        if situation.task == Task::Menu {
            self.point(situation, &mut gestures);
        } else {
            (self.menu, self.chooser) = (None, None);
        }

        let to_table = self.room.to_table();
        let eyes = (to_table * head).translation.vector;
        self.reader = self.reader.filter(|from| (from - eyes).xy().norm() < SCORE_FOLLOWS_AFTER).or(Some(eyes));
        [gestures.cue_hand, gestures.bridge_hand] = [situation.cue_hand, situation.cue_hand.other()].map(|side| {
            let (now, was) = (*reading.controller(side), before.controller(side));
            let poses = now.poses.map(|poses| crate::Poses { grip: to_table * poses.grip, aim: to_table * poses.aim });
            Controller { poses, primary: now.primary && !was.primary, menu: now.menu && !was.menu, ..now }
        });
        gestures.asks_to_go_behind |= gestures.bridge_hand.primary && situation.task != Task::Menu;
        gestures.has_moved = std::mem::replace(&mut self.told, self.room) != self.room;
        gestures
    }

    /// To the head of the table, facing along it.
    pub fn recentre(&mut self, situation: &Situation) {
        let floor = match (situation.seated, self.last.knows_floor) {
            (false, true) => 0.0,
            (false, false) => self.head.translation.z - EYE_HEIGHT.0,
            (true, _) => self.head.translation.z - EYE_HEIGHT.1,
        };
        (self.floor, self.menu) = (Some((floor, situation.seated)), None);
        self.room.cloth = floor + situation.table_height;
        self.stand(Spot::new(-situation.table.outer_edge().x - FROM_THE_TABLE, 0.0), 0.0);
    }

    /// Puts the player's head over a spot, facing along `heading`.
    pub fn stand(&mut self, spot: Spot, heading: f64) {
        self.room.stand(&self.head, spot, heading);
        self.jump();
    }

    /// Takes the player anticlockwise round the middle of the table, and `forward` metres the way that they face.
    pub fn stride(&mut self, round: f64, forward: f64, table: &Table) {
        self.room.turn(Spot::zeros(), round);
        let spot = self.head().translation.vector.xy() + along(self.heading()) * forward;
        self.room.step(&self.head, room::within_the_walls(spot, table));
        self.jump();
    }

    /// In the table's frame.
    pub fn head(&self) -> Isometry3<f64> {
        self.room.to_table() * self.head
    }

    /// The way that the player faces on the table, anticlockwise from +x.
    pub fn heading(&self) -> f64 {
        heading_of(&self.head())
    }

    /// Adds the panel, the pointer, the controllers and the fade, and returns the eyes that see it all.
    pub fn enter(&self, scene: &mut Scene, situation: &Situation) -> Option<[Eye; 2]> {
        let to_table = self.room.to_table();
        scene.table_height = Some(situation.table_height);
        scene.panel = match situation.task {
            Task::Menu => self.menu.map(|menu| Panel { pose: to_table * menu.pose, ..menu }),
            _ => self.reader.map(|eyes| panel::score(eyes, situation.table, situation.panel_shape)),
        };
        scene.pointer = self.pointer;
        let hides_the_tip = |grip: &Isometry3<f64>| {
            let from_tip = scene.cue.map(|cue| (cue.tip - grip.translation.vector, cue.direction));
            from_tip
                .is_some_and(|(way, along)| way.norm() < ON_THE_SHAFT.0 && way.cross(&along).norm() < ON_THE_SHAFT.1)
        };
        let grips = self.last.controllers.iter().filter_map(|hand| Some(to_table * hand.poses?.grip));
        scene.controllers = grips.filter(|grip| !hides_the_tip(grip)).collect();
        let since = self.jumped.map_or(FADE, |jumped| self.last.time.saturating_sub(jumped));
        scene.fade = (1.0 - since.div_duration_f64(FADE)).max(0.0);
        Some(self.last.eyes?.map(|eye| Eye { pose: to_table * eye.pose, ..eye }))
    }

    fn jump(&mut self) {
        (self.jumped, self.reader) = (Some(self.last.time), None);
    }

    /// A hand closes on a cue without meaning anything, so the cue hand only joins in with the other.
    fn pull(&mut self, before: &Reading, situation: &Situation) {
        let held = |side| {
            let spot = |hand: &Controller| hand.poses.filter(|_| hand.grip).map(|at| at.grip.translation.vector.xy());
            Some([spot(before.controller(side))?, spot(self.last.controller(side))?])
        };
        let (cue_hand, bridge_hand) = (held(situation.cue_hand), held(situation.cue_hand.other()));
        let cue_hand = cue_hand.filter(|_| bridge_hand.is_some() || situation.task == Task::Looking);
        if !matches!(situation.task, Task::Menu | Task::Committed) && !self.last.was_recentred {
            self.room.pull(&cue_hand.into_iter().chain(bridge_hand).collect::<Vec<_>>());
        }
    }

    /// Says whether the stick asks to go behind the cue ball.
    fn work_stick(&mut self, side: Side, situation: &Situation) -> bool {
        let (hand, head) = (self.last.controller(side), self.head().translation.vector.xy());
        let is_free = match situation.task {
            Task::Menu | Task::Committed => false,
            Task::Trimming => side != situation.cue_hand,
            Task::Looking | Task::Playing => true,
        };
        let aim = hand.poses.map(|poses| ray(&(self.room.to_table() * poses.aim)));
        let landing = aim.and_then(|aim| room::landing(aim, situation.table, situation.table_height));
        match (self.sticks[side as usize].follow(hand.stick, is_free), landing) {
            (Some(Flick::Sideways(right)), _) => {
                self.room.turn(head, -right * SNAP_TURN);
                self.jump();
            }
            (Some(Flick::HeldForward), _) => self.pointer = aim.map(|aim| pointer(aim, landing)),
            (Some(Flick::LetGo), Some(landing)) => {
                self.room.step(&self.head, landing.xy());
                self.jump();
            }
            (flick, _) => return flick == Some(Flick::Back),
        }
        false
    }

    /// The hand whose trigger was last pulled does the pointing.
    fn point(&mut self, situation: &Situation, gestures: &mut Gestures) {
        let is_findable = |menu: &Panel| (heading_of(&menu.pose) - heading_of(&self.head)).cos() > MENU_IS_LOST.cos();
        let hung = self
            .menu
            .filter(is_findable)
            .unwrap_or_else(|| panel::menu(&self.head, self.room.cloth, situation.panel_shape));
        self.menu = Some(hung);
        let first = self.chooser.unwrap_or(situation.cue_hand);
        let tracked = |side| Some((side, self.last.controller(side).poses?));
        let Some((side, poses)) = tracked(first).or(tracked(first.other())) else { return };
        let presses = self.chooser == Some(side) && self.last.controller(side).trigger;
        let to_table = self.room.to_table();
        let aim = ray(&(to_table * poses.aim));
        let (point, place) = panel::hit(&Panel { pose: to_table * hung.pose, ..hung }, aim).unzip();
        (self.pointer, gestures.pointed, gestures.presses) = (Some(pointer(aim, point)), place, presses);
    }
}

fn pointer((from, way): (Vector, Vector), to: Option<Vector>) -> Pointer {
    Pointer { from, to: to.unwrap_or(from + way * IDLE_POINTER) }
}
