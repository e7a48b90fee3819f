//! The game in a headset, against Monado. `scripts/test` sets the rig up and runs those tests that need it.

mod game;
mod monado;
mod pictures;
mod player;

use std::f64::consts::FRAC_PI_4;
use std::process::Command;

use ferrule_emulators::Command::{Buttons, Move};
use ferrule_emulators::{Rig, Vendor, wait_for};
use ferrule_game::store::Store;
use ferrule_game::{Match, Venue};
use ferrule_physics::{Ball, Layout, Spot, Vector};
use ferrule_rules::{Hand, Options, Position, Race};
use game::{Game, prepare};
use monado::{Control, LEFT, RIGHT, in_the_rig};
use player::{Player, TRIES};

use crate::{Ferrule, ferrule};

/// For tests that never look: a tenth of the usual picture each way.
const BLURRED: u32 = 10;

/// Where the cue ball lies in [`at_the_table`].
const CUE_BALL: Spot = Spot::new(-0.6, 0.0);

/// For two people, with ball in hand and only the 9 left.
fn nine_ball(nine: Spot) -> Match {
    let (game, options) = (ferrule_rules::Game::NineBall, Options::default());
    let players = ["A", "B"].map(ferrule_game::Player::human);
    let mut contest = Match::new(game, options, Venue::open("pool-9ft").unwrap(), players, 1).unwrap();
    let layout = Layout::new().with(Ball::CUE, CUE_BALL).with(Ball::numbered(9), nine);
    let position = Position::from_layout(game, options, contest.table(), layout).unwrap();
    contest.race = Race::from(position.with_ball_in_hand(contest.table(), Hand::Anywhere));
    contest
}

/// Straight to a shot of nine-ball, which is saved as practice is not.
fn at_the_table(arguments: &[&str], settings: &str) -> Ferrule {
    let mut ferrule = prepare(&[&["--game", "nine-ball"], arguments].concat(), settings);
    let path = ferrule.home.path().join("layout.json");
    std::fs::write(&path, r#"{"balls": {"cue": [-0.6, 0], "9": [1.1, 0.3]}}"#).unwrap();
    ferrule.command.arg("--layout").arg(path);
    ferrule
}

fn with_a_stylus() -> (Rig, Game) {
    let (stylus, mut ferrule) = (Rig::new(Vendor::Haply), at_the_table(&["--device", "haply"], ""));
    ferrule.command.envs(stylus.environment());
    (stylus, Game::start(ferrule, ""))
}

#[track_caller]
fn assert_aim(player: &Player, aim: f64) {
    let stroke = wait_for("the stroke to be saved", || player.first_shot()).stroke;
    assert!((stroke.aim - aim).abs() < 0.15f64.to_radians(), "{stroke:?} is not along {aim}");
    assert!(stroke.side.hypot(stroke.height) < 0.1, "{stroke:?} is off centre");
}

#[test]
fn with_no_runtime_it_fails_in_one_sentence_that_has_the_remedy() {
    let outcome = ferrule(&["play", "--vr", "--seconds", "1"]).run("");
    assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 1), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("OpenXR") && outcome.stderr.contains("SteamVR"), "{}", outcome.stderr);
    assert_eq!(ferrule(&["play", "--device", "controllers"]).run("").status, Some(2));
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn two_hands_choose_a_game_place_the_cue_ball_pot_the_nine_and_feel_the_hit() {
    in_the_rig(BLURRED, |monado| {
        let (nine, from) = (Spot::new(1.2, 0.565), Spot::new(1.0, 0.365));
        let ferrule = prepare(&[], "");
        let store = Store::at(ferrule.home.path());
        store.save_match(&store.new_match_path(), &nine_ball(nine)).unwrap();
        let mut player = Player::new(monado, Game::start(ferrule, "controllers"), RIGHT);
        player.choose("Resume nine-ball");
        assert!((0..TRIES).any(|_| {
            player.place(from);
            player.try_stroke(from, FRAC_PI_4)
        }));
        assert_aim(&player, FRAC_PI_4);

        let turn = wait_for("the ruling", || player.game.saved()?.turns.first().copied());
        assert!((turn.before.position.layout().get(Ball::CUE).unwrap() - from).norm() < 0.001, "{turn:?}");
        assert!(turn.ruling.potted.contains(Ball::numbered(9)), "{turn:?}");
        let report = player.game.quit();
        assert_eq!((&report["device"], &report["strokes"]), (&"controllers".into(), &1.into()));
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn a_left_hander_breaks_and_a_runtime_that_dies_loses_nothing_of_the_match() {
    in_the_rig(BLURRED, |monado| {
        let game = Game::start(prepare(&[], "[controls]\nleft-handed = true"), "controllers");
        let (mut player, from) = (Player::new(monado, game, LEFT), Spot::new(-0.8, 0.2));
        player.choose("Eight-ball for two");
        assert!((0..TRIES).any(|_| {
            player.place(from);
            player.try_stroke(from, -0.14)
        }));
        player.monado.stop();
        assert_eq!(player.game.status(), Some(1));
        assert!(player.game.read("stderr").contains("ferrule: the OpenXR runtime has stopped; start it again"));
        assert_aim(&player, -0.14);
        assert_eq!(player.game.saved().unwrap().position().game(), ferrule_rules::Game::EightBall);
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn tracking_lost_in_mid_stroke_disarms_and_the_jump_through_the_ball_is_no_stroke() {
    in_the_rig(BLURRED, |monado| {
        let mut player = Player::new(monado, Game::start(at_the_table(&[], ""), "controllers"), RIGHT);
        player.address(CUE_BALL, 0.0);
        assert!((0..TRIES).any(|_| player.lock()));
        player.push(0.0, 0.5);
        player.set(RIGHT, Control::Tracked, 0.0);
        wait_for("the loss", || Some(player.game.tick()).filter(|tick| !tick.is_live && !tick.is_locked));
        player.push(0.5, 1.5);
        player.set(RIGHT, Control::Tracked, 1.0);
        wait_for("the return", || player.game.tick().is_live.then_some(()));
        player.push(1.5, 2.0);
        player.set(RIGHT, Control::Trigger, 0.0);
        assert!(player.first_shot().is_none());

        assert!((0..TRIES).any(|_| player.try_stroke(CUE_BALL, 0.1)));
        assert_aim(&player, 0.1);
        assert_eq!(player.game.quit()["strokes"], 1);
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn a_seated_player_with_one_controller_and_a_short_cue_goes_behind_the_ball_and_plays() {
    in_the_rig(BLURRED, |mut monado| {
        monado.set(LEFT, Control::Tracked, 0.0);
        monado.put_head((Vector::y() * 1.1).into());
        let settings = "[headset]\nseated = true\ntable-height-cm = 70\ncue-length-cm = 100";
        let mut player = Player::new(monado, Game::start(at_the_table(&[], settings), "controllers"), RIGHT);
        // A seated player's eyes count as 1.25 m above the floor.
        (player.table.y, player.grip_to_tip) = (1.1 - 1.25 + 0.7, 0.7);
        let under_the_head = Vector::new(-1.87, 0.0, 0.2);
        player.put_hand(RIGHT, under_the_head, Vector::x());
        player.expect_hand(under_the_head);
        assert!((0..TRIES).any(|_| player.try_stroke(CUE_BALL, -0.2)));
        assert_aim(&player, -0.2);

        let ruled = wait_for("the ruling", || player.game.saved().filter(|saved| !saved.turns.is_empty()));
        let [cue, nine] = [Ball::CUE, Ball::numbered(9)].map(|ball| ruled.position().layout().get(ball).unwrap());
        player.put_hand(RIGHT, under_the_head, Vector::new(0.1, 0.0, 1.0));
        player.game.pass_frames(10);
        player.set(RIGHT, Control::StickForward, -1.0);
        player.expect_hand((cue - (nine - cue).normalize() * 0.65).push(0.2));
        player.game.quit();
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn the_controllers_pull_the_table_teleport_and_go_behind_the_ball() {
    in_the_rig(BLURRED, |monado| {
        let mut player = Player::new(monado, Game::start(at_the_table(&[], ""), "controllers"), RIGHT);
        let (under_the_head, upward) = (Vector::new(-1.87, 0.0, 0.5), Vector::new(0.1, 0.0, 1.0));
        player.put_hand(RIGHT, under_the_head, upward);
        player.put_hand(LEFT, Vector::new(-1.5, 0.0, 0.9), upward);
        player.set(LEFT, Control::Grip, 1.0);
        player.put_hand(LEFT, Vector::new(-1.8, 0.1, 0.9), upward);
        player.expect_hand(under_the_head + Vector::new(0.3, -0.1, 0.0));
        player.set(LEFT, Control::Grip, 0.0);

        // From (−1.57, −0.1), 1.26 m above the floor, and down at 45° to the right.
        player.put_hand(RIGHT, under_the_head, Vector::new(0.0, -1.0, -1.0));
        player.tap(RIGHT, Control::StickForward);
        player.expect_hand(Vector::new(-1.57, -1.36, 0.5));

        player.tap(LEFT, Control::A);
        player.expect_hand((CUE_BALL - (Spot::new(1.1, 0.3) - CUE_BALL).normalize() * 0.85).push(0.5));
        assert_eq!(player.game.quit()["strokes"], 0);
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn a_stylus_is_the_cue_over_a_controller_as_its_bridge() {
    in_the_rig(BLURRED, |monado| {
        let (mut stylus, game) = with_a_stylus();
        let mut player = Player::new(monado, game, RIGHT);
        player.put_hand(LEFT, (CUE_BALL - Spot::new(0.3, -0.1)).push(0.05), Vector::x());
        player.game.pass_frames(30);

        stylus.send(Buttons(1));
        wait_for("the lock", || player.game.tick().is_locked.then_some(()));
        stylus.send(Move { to: Vector::new(0.0, 0.0, -0.03), speed: 0.2 });
        assert_aim(&player, (-0.1f64).atan2(0.3));
        assert!(stylus.felt_since(None).iter().any(|force| force.z > 0.3), "the hit was not felt");
        wait_for("the bridge hand's buzz", || player.game.buzzes().last().copied());
        assert_eq!(player.game.quit()["device"], "haply");
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn the_force_is_off_while_another_program_has_the_headset() {
    in_the_rig(BLURRED, |_| {
        let (mut stylus, mut game) = with_a_stylus();
        let lean = |stylus: &mut Rig, depth: f64| {
            stylus.send(Move { to: Vector::z() * -depth, speed: 0.1 });
            wait_for("the ball's force", || (stylus.felt().z > 0.3).then_some(()));
        };
        lean(&mut stylus, 0.03);
        let mut other = Game::start(prepare(&[], ""), "controllers");
        wait_for("no force", || (stylus.felt().norm() == 0.0).then_some(()));
        other.quit();
        game.pass_frames(30);
        lean(&mut stylus, 0.06);
        assert_eq!(game.quit()["strokes"], 0);
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn the_mouse_plays_through_the_window_that_mirrors_the_headset() {
    in_the_rig(BLURRED, |monado| {
        let mut ferrule = at_the_table(&["--device", "mouse"], "");
        ferrule.command.env("DISPLAY", std::env::var_os("DISPLAY").unwrap());
        let mut player = Player::new(monado, Game::start(ferrule, "mouse"), RIGHT);
        // Below Monado's own window, the mirror shows the cloth.
        let is_cloth = |[red, green, blue]: [u8; 3]| green > 60 && green / 2 > red && green > blue;
        wait_for("the mirror", || is_cloth(monado::Screen::look().pixel(700, 650)).then_some(()));

        let xdotool = |words: &str| assert!(Command::new("xdotool").args(words.split(' ')).status().unwrap().success());
        xdotool("mousemove 1100 600 mousedown 1");
        wait_for("the lock", || player.game.tick().is_locked.then_some(()));
        wait_for("the stroke", || {
            xdotool("mousemove_relative -- 0 -40");
            player.first_shot()
        });
        assert_eq!(player.game.quit()["device"], "mouse");
    });
}

#[test]
#[ignore = "needs scripts/xr-rig"]
fn the_simulated_hand_plays_without_controllers_or_a_display_and_the_report_counts_frames() {
    in_the_rig(BLURRED, |mut monado| {
        [LEFT, RIGHT].into_iter().for_each(|side| monado.set(side, Control::Tracked, 0.0));
        // With four samples a pixel, as on a graphics card.
        let ferrule = prepare(&["--device", "sim", "--game", "nine-ball"], "[picture]\nquality = \"high\"");
        let mut game = Game::start(ferrule, "simulated");
        wait_for("the break", || game.saved());
        let report = game.quit();
        assert!(report["strokes"].as_u64() >= Some(1) && report["xr"]["frames"].as_u64() >= Some(10), "{report}");
        assert!(report["xr"]["runtime"].as_str().unwrap().starts_with("Monado"), "{report}");

        let mut doctor = crate::ferrule(&["doctor", "--json"]);
        doctor.command.env("XR_RUNTIME_JSON", std::env::var_os("XR_RUNTIME_JSON").unwrap());
        let findings: serde_json::Value = serde_json::from_str(&doctor.run("").stdout).unwrap();
        assert_eq!(findings["headset"]["status"], "ok", "{findings}");
    });
}
