//! The player's body in the room, from readings made by hand. The session itself is tested through the program.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;
use std::time::Duration;

use ferrule_physics::{Spot, Table, Vector};
use ferrule_render::{Eye, Fov, Panel, Scene};
use ferrule_xr::{Body, Controller, Gestures, Poses, Reading, Side, Situation, Task};
use nalgebra::{Isometry3, Point3, Vector2};

const FOV: Fov = Fov { left: -0.8, right: 0.8, up: 0.8, down: -0.8 };

/// Where recentring puts the head, by a nine-foot table.
const START: Spot = Spot::new(-1.87, 0.0);

struct Player {
    body: Body,
    reading: Reading,
    table: Arc<Table>,
    task: Task,
    seated: bool,
}

/// Turned to `heading`, and `pitch` below the horizon.
fn pose(place: [f64; 3], heading: f64, pitch: f64) -> Isometry3<f64> {
    Eye::facing(place.into(), heading, pitch, FOV).pose
}

impl Player {
    /// Standing off the middle of their room, and not square to it.
    fn new() -> Self {
        let reading = Reading { is_attended: true, knows_floor: true, ..Reading::default() };
        let table = Table::named("pool-9ft").unwrap();
        let mut player = Self { body: Body::default(), reading, table, task: Task::Playing, seated: false };
        player.put_head(pose([1.0, 2.0, 1.7], FRAC_PI_2, 0.3));
        player
    }

    fn put_head(&mut self, pose: Isometry3<f64>) -> Gestures {
        self.reading.eyes = Some(Eye { pose, fov: FOV }.pair(0.063, f64::INFINITY));
        self.frame().0
    }

    fn hand(&mut self, side: Side, change: impl FnOnce(&mut Controller)) -> Gestures {
        change(&mut self.reading.controllers[side as usize]);
        self.frame().0
    }

    fn put_hand(&mut self, side: Side, pose: Isometry3<f64>) -> Gestures {
        self.hand(side, |hand| hand.poses = Some(Poses { grip: pose, aim: pose }))
    }

    fn push_stick(&mut self, side: Side, right: f64, forward: f64) -> Gestures {
        self.hand(side, |hand| hand.stick = Vector2::new(right, forward))
    }

    fn frame(&mut self) -> (Gestures, Scene) {
        self.reading.time += Duration::from_millis(11);
        let panel_shape = if self.task == Task::Menu { 0.5625 } else { 0.25 };
        let Self { task, seated, .. } = *self;
        let situation =
            Situation { table: &self.table, table_height: 0.76, seated, cue_hand: Side::Right, task, panel_shape };
        let (gestures, mut scene) = (self.body.follow(&self.reading, &situation), Scene::default());
        self.body.enter(&mut scene, &situation);
        (gestures, scene)
    }

    #[track_caller]
    fn assert_at(&self, place: Vector, heading: f64) {
        let (head, facing) = (self.body.head().translation.vector, self.body.heading());
        assert!((head - place).norm() < 1e-9 && (facing - heading).abs() < 1e-9, "at {head:?}, facing {facing}");
    }
}

fn corners(panel: &Panel) -> [Vector; 4] {
    let corner = |(x, y): (f64, f64)| panel.pose * Point3::new(x * panel.width, y * panel.height, 0.0);
    [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].map(|at| corner(at).coords)
}

#[test]
fn the_view_moves_only_as_the_head_does_whatever_the_game_is_doing() {
    let mut player = Player::new();
    for task in [Task::Menu, Task::Looking, Task::Trimming, Task::Committed, Task::Playing] {
        player.task = task;
        assert!(!player.frame().0.has_moved);
        player.assert_at(START.push(0.94), 0.0);
    }
    // Half a metre forward, a step to the left, and down over the cue.
    assert!(!player.put_head(pose([0.8, 2.5, 1.1], FRAC_PI_2 + 0.4, 1.5)).has_moved);
    player.assert_at(Vector::new(START.x + 0.5, 0.2, 0.34), 0.4);
}

#[test]
fn the_table_is_placed_once_the_headset_is_on_and_again_when_the_player_recentres() {
    let mut player = Player { body: Body::default(), ..Player::new() };
    player.reading.is_attended = false;
    player.put_head(pose([3.0, 0.0, 0.7], PI, 0.0));
    player.reading.is_attended = true;
    player.put_head(pose([0.0, 0.0, 1.7], 0.0, 0.0));
    player.assert_at(START.push(0.94), 0.0);

    player.reading.was_recentred = true;
    assert!(player.put_head(pose([1.0, 1.0, 1.7], 2.0, 0.0)).has_moved);
    player.assert_at(START.push(0.94), 0.0);
}

#[test]
fn a_seated_player_and_one_with_no_known_floor_see_the_table_from_a_usual_height() {
    for (seated, knows_floor, eyes, over_the_cloth) in [(true, true, 0.9, 0.49), (false, false, 0.0, 0.84)] {
        let mut player = Player { body: Body::default(), seated, ..Player::new() };
        player.reading.knows_floor = knows_floor;
        player.put_head(pose([0.0, 0.0, eyes], 0.0, 0.0));
        player.assert_at(START.push(over_the_cloth), 0.0);
    }
}

#[test]
fn a_flick_turns_thirty_degrees_about_the_head_once_behind_a_fade() {
    let mut player = Player::new();
    assert!(player.push_stick(Side::Left, 1.0, 0.1).has_moved);
    assert!(player.frame().1.fade > 0.9);
    assert_eq!((0..30).map(|_| player.frame().1.fade).last(), Some(0.0));
    player.assert_at(START.push(0.94), -30f64.to_radians());
}

#[test]
fn a_stride_goes_round_the_middle_of_the_table_and_keeps_facing_it() {
    let mut player = Player::new();
    player.body.stride(FRAC_PI_2, 0.25, &player.table);
    player.assert_at(Vector::new(0.0, START.x + 0.25, 0.94), FRAC_PI_2);
}

#[test]
fn a_teleport_lands_where_it_points_but_not_past_the_walls_and_pointing_up_cancels() {
    // The hand is 1 m above the floor.
    for (pitch, x) in [(0.1, -3.27), (1.2, START.x - 1.0 / 1.2f64.tan()), (-0.3, START.x)] {
        let mut player = Player::new();
        player.put_hand(Side::Left, pose([1.0, 2.0, 1.0], -FRAC_PI_2, pitch));
        player.push_stick(Side::Left, 0.0, 1.0);
        assert!(player.frame().1.pointer.is_some());
        player.assert_at(START.push(0.94), 0.0);
        player.push_stick(Side::Left, 0.0, 0.0);
        player.assert_at(Vector::new(x, 0.0, 0.94), 0.0);
    }
}

#[test]
fn the_table_stays_in_two_hands_that_pull_and_turn_it() {
    let mut player = Player::new();
    let mut held = Vec::new();
    for [left, right] in [[[0.7, 2.4, 1.0], [1.3, 2.4, 1.0]], [[1.0, 2.0, 1.0], [1.0, 2.6, 1.0]]] {
        player.reading.controllers = [left, right].map(|place| {
            let at = pose(place, 0.0, 0.0);
            Controller { poses: Some(Poses { grip: at, aim: at }), grip: true, ..Controller::default() }
        });
        let gestures = player.frame().0;
        held.push([gestures.bridge_hand, gestures.cue_hand].map(|hand| hand.poses.unwrap().grip.translation.vector));
    }
    assert!((0..2).all(|hand| (held[0][hand] - held[1][hand]).norm() < 1e-9), "{held:?}");
    assert!((player.body.heading() + FRAC_PI_2).abs() < 1e-9);
}

#[test]
fn neither_a_tight_cue_hand_nor_a_slip_of_the_thumb_in_a_stroke_moves_the_table() {
    let mut player = Player::new();
    player.hand(Side::Right, |hand| hand.grip = true);
    player.put_hand(Side::Right, pose([1.0, 2.0, 1.0], 0.0, 0.5));
    player.put_hand(Side::Right, pose([1.0, 2.3, 1.0], 0.0, 0.5));
    for task in [Task::Trimming, Task::Committed, Task::Menu] {
        for (right, forward) in [(1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            player.task = task;
            player.push_stick(Side::Right, right, forward);
            player.task = Task::Playing;
            assert!(!player.frame().0.asks_to_go_behind);
            player.push_stick(Side::Right, 0.0, 0.0);
        }
    }
    player.assert_at(START.push(0.94), 0.0);
}

#[test]
fn a_menu_hangs_where_it_opened_and_either_hand_points_at_it() {
    let mut player = Player { task: Task::Menu, ..Player::new() };
    let hung = player.frame().1.panel;
    player.put_head(pose([0.5, 2.0, 1.2], 0.0, 0.0));
    assert_eq!(player.frame().1.panel, hung);

    let middle = hung.unwrap().pose.translation.z + 0.76;
    let pointed = player.put_hand(Side::Right, pose([1.0, 2.0, middle], FRAC_PI_2, 0.0)).pointed.unwrap();
    assert!((pointed - Vector2::repeat(0.5)).norm() < 1e-9);
    player.put_hand(Side::Left, pose([1.0 - 1.625 / 4.0, 2.0, middle + 0.2], FRAC_PI_2, 0.0));
    let gestures = player.hand(Side::Left, |hand| hand.trigger = true);
    assert!(gestures.presses && (gestures.pointed.unwrap() - Vector2::new(0.25, 0.5 - 0.2 / 0.9140625)).norm() < 1e-9);
    assert_eq!(player.put_hand(Side::Left, pose([1.0, 2.0, middle], -FRAC_PI_2, 0.0)).pointed, None);

    player.put_head(pose([1.0, 2.0, 1.7], -FRAC_PI_2, 0.0));
    assert!(player.frame().0.pointed.is_some(), "the menu did not follow a player who turned their back on it");
}

#[test]
fn a_trigger_held_from_the_stroke_chooses_nothing_in_a_menu_that_then_opens() {
    let mut player = Player::new();
    player.put_hand(Side::Right, pose([1.0, 2.0, 1.4], FRAC_PI_2, 0.0));
    player.hand(Side::Right, |hand| hand.trigger = true);
    player.task = Task::Menu;
    let gestures = player.frame().0;
    assert!(gestures.pointed.is_some() && !gestures.presses);
}

#[test]
fn from_anywhere_the_score_faces_the_player_is_large_enough_to_read_and_is_beyond_the_table() {
    let mut player = Player::new();
    let spots = (-4..=4).flat_map(|x| (-3..=3).map(move |y| Spot::new(0.55 * f64::from(x), 0.55 * f64::from(y))));
    for spot in spots {
        player.body.stand(spot, 1.0);
        let panel = player.frame().1.panel.unwrap();
        let depth = |point: Vector| panel.pose.inverse_transform_point(&point.into()).z;
        let table =
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| Vector::new(1.42 * x, 0.785 * y, 0.0));
        assert!(table.into_iter().all(|corner| depth(corner) > 0.0), "from {spot:?}");
        // Text of 17 points, on a panel of 1280.
        let text = (17.0 / 1280.0 * panel.width / depth(spot.push(0.0))).to_degrees();
        assert!(text > 0.75, "{text}° from {spot:?}");
        let is_in_the_room = |corner: &Vector| corner.x.abs() < 3.77 && corner.y.abs() < 3.135 && corner.z > 0.0;
        assert!(corners(&panel).iter().all(is_in_the_room), "from {spot:?}");
    }
}
