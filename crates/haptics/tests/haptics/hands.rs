//! The cue in tracked hands.

use ferrule_haptics::{Action, Buttons, Event, Mode, Notice, Phase, Profile, Refusal, Request, Sample, Tracking};
use ferrule_physics::cue::Pose;
use ferrule_physics::{Ball, BallSet, Layout, Spot, Vector};
use nalgebra::UnitQuaternion;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use strum::VariantArray;

use crate::assert_near;
use crate::rig::strokes::{Swing, TrackedStroke, root_mean_square};
use crate::rig::{Rig, lone_ball};

/// Level behind the lone ball, with the tip 50 mm from it.
fn addressed() -> Sample {
    let tip = Vector::new(0.5 - 0.035075 - 0.05, 0.0, 0.028575);
    let orientation = UnitQuaternion::rotation_between(&-Vector::z(), &Vector::x()).unwrap();
    Sample {
        orientation,
        bridge: Some(tip - Vector::x() * 0.25),
        ..Sample::at(Default::default(), tip - Vector::x() * 1.15)
    }
}

struct Player {
    rig: Rig,
    hands: Sample,
}

impl Player {
    fn new(layout: &Layout, hands: Sample) -> Self {
        let mut player = Self { rig: Rig::new(&Profile::hands(), layout), hands };
        player.frames(10, |_| {});
        player
    }

    /// Frames of 11 ms, each after a `change` of the hands.
    fn frames(&mut self, count: u32, mut change: impl FnMut(&mut Sample)) -> Pose {
        for _ in 0..count {
            change(&mut self.hands);
            self.hands.time = self.rig.now;
            (0..11).for_each(|_| _ = self.rig.tick(&self.hands));
        }
        self.rig.cue.state().pose.unwrap_or(Pose { tip: Vector::zeros(), axis: Vector::zeros() })
    }

    fn squeeze_front_trigger(&mut self) -> Pose {
        self.frames(2, |hands| hands.buttons.second = true);
        self.frames(2, |hands| hands.buttons.second = false)
    }

    /// At 2 m/s.
    fn push(&mut self, first: bool) {
        self.frames(2, |hands| hands.buttons.first = first);
        self.frames(6, |hands| hands.position.x += 0.022);
    }
}

fn distance(a: Pose, b: Pose) -> f64 {
    (a.tip - b.tip).norm() + (a.axis - b.axis).norm()
}

#[test]
fn a_noisy_stroke_at_any_speed_and_frame_rate_strikes_once_with_its_speed_and_aim() {
    let random = &mut Pcg64::seed_from_u64(1);
    for (rate, speed) in [72.0, 90.0, 120.0].into_iter().flat_map(|rate| [0.3, 1.0, 1.7, 4.0, 8.0].map(|at| (rate, at)))
    {
        let (mut speeds, mut aims) = (Vec::new(), Vec::new());
        for swing in Swing::VARIANTS.iter().copied().cycle().take(32) {
            let stroke = TrackedStroke { speed, swing, aim: -0.4, rate, unevenness: 0.0, noise: 0.0005, stall: 0.0 };
            let [shot] = stroke.play(random)[..] else { panic!("{stroke:?} did not strike once") };
            speeds.push(shot.speed - speed);
            aims.push((shot.aim - stroke.aim).to_degrees());
        }
        assert!(root_mean_square(&speeds) < (0.03 * speed).max(0.05), "{speed} m/s at {rate} Hz: {speeds:?}");
        assert!(root_mean_square(&aims) < 0.15, "{speed} m/s at {rate} Hz: {aims:?}");
    }
}

#[test]
fn one_motion_has_one_speed_at_any_frame_rate_with_uneven_frames_and_a_stall() {
    let random = &mut Pcg64::seed_from_u64(2);
    for (rate, speed) in [45.0, 90.0, 144.0].into_iter().flat_map(|rate| [0.2, 1.0, 3.0, 6.0].map(|at| (rate, at))) {
        // At 45 Hz a hard stroke is over in four frames, too few to show a swing that levels off or brakes at the
        // ball. The benchmark measures by how much those miss.
        let swings = if rate < 50.0 && speed > 2.0 { &Swing::VARIANTS[..2] } else { Swing::VARIANTS };
        for swing in swings.iter().copied().cycle().take(12) {
            let stroke = TrackedStroke { speed, swing, aim: 0.0, rate, unevenness: 0.3, noise: 0.0, stall: 0.1 };
            let measured = stroke.play(random)[0].speed;
            assert!((measured / speed - 1.0).abs() < 0.02, "{stroke:?} gave {measured}");
        }
    }
}

#[test]
fn the_line_is_steady_under_a_millimetre_of_jitter_and_follows_a_real_move_at_once() {
    let (random, mut player) = (&mut Pcg64::seed_from_u64(3), Player::new(&lone_ball(), addressed()));
    let mut jitter = |place: Vector| place.map(|x| x + 0.001 * random.sample::<f64, _>(StandardNormal));
    let mut aim = || {
        player.frames(1, |hands| {
            (hands.position, hands.bridge) = (jitter(addressed().position), addressed().bridge.map(&mut jitter))
        });
        player.rig.cue.state().address.aim.to_degrees()
    };
    // Unsmoothed, it would be √2 mm in 0.9 m: 0.09°.
    assert!(root_mean_square(&(0..300).map(|_| aim()).collect::<Vec<_>>()) < 0.035);

    player.hands = addressed();
    let pose = player.frames(10, |hands| hands.position.x -= 0.005);
    assert_near(pose.tip.x, player.hands.position.x + 1.15, 0.008);
}

#[test]
fn pinning_and_freeing_the_bridge_do_not_move_the_cue_and_a_pinned_hand_may_rest() {
    for bridge in [addressed().bridge, None] {
        let mut player = Player::new(&lone_ball(), Sample { bridge, ..addressed() });
        let before = player.frames(1, |_| {});
        assert!(distance(player.squeeze_front_trigger(), before) < 1e-9);
        assert_eq!(player.rig.cue.state().phase, Phase::Bridged);
        let rested = player.frames(200, |hands| hands.bridge = bridge.map(|_| Vector::new(0.0, 0.4, 0.1)));
        assert!(distance(rested, before) < 1e-9);

        // The cue swings about a point that is 0.9 m ahead of the back hand.
        player.frames(1, |hands| hands.position.y -= 0.009);
        let swung = player.frames(300, |_| {});
        assert_near(player.rig.cue.state().address.aim, 0.01, 1e-5);
        assert!(distance(player.squeeze_front_trigger(), swung) < 1e-6);
        assert_eq!(player.rig.cue.state().phase, Phase::Aiming);
    }
}

#[test]
fn one_hand_plays_along_its_controller_and_the_stick_trims_the_line() {
    let mut player = Player::new(&lone_ball(), Sample { bridge: None, ..addressed() });
    player.squeeze_front_trigger();
    player.rig.cue.request(Request::Turn(0.001));
    player.rig.cue.request(Request::MoveTip { side: 0.0, height: 0.3 });
    player.push(true);
    let [stroke] = player.rig.strokes()[..] else { panic!("{:?}", player.rig.events) };
    assert_near(stroke.speed, 2.0, 0.001);
    assert_near(stroke.aim, 0.001, 1e-9);
    assert_near(stroke.height, 0.3, 0.01);
    assert_eq!((player.rig.noticed(Notice::Locked), player.rig.noticed(Notice::Struck(stroke))), (1, 1));
}

#[test]
fn an_unarmed_thrust_stops_at_the_ball_and_buzzes() {
    let mut player = Player::new(&lone_ball(), addressed());
    player.frames(1, |hands| hands.position.x += 0.09);
    let pose = player.frames(20, |_| {});
    assert_near(pose.front().x, 0.5 - 0.028575, 1e-6);
    assert!(
        player.rig.events.iter().any(|event| matches!(event, Event::Notice(Notice::Touched { speed }) if *speed > 0.1))
    );
    assert!(player.rig.strokes().is_empty());
}

#[test]
fn lost_tracking_disarms_and_the_jump_back_is_no_stroke() {
    for is_flagged in [true, false] {
        let mut player = Player::new(&lone_ball(), addressed());
        player.frames(5, |hands| hands.buttons = Buttons::from_mask(1));
        if is_flagged {
            player.frames(3, |hands| hands.tracking = Tracking::Lost);
        } else {
            (0..300).for_each(|_| _ = player.rig.tick(&player.hands));
        }
        player.frames(1, |hands| (hands.tracking, hands.position.x) = (Tracking::Live, hands.position.x + 0.045));
        player.push(true);
        assert_eq!((player.rig.strokes().len(), player.rig.noticed(Notice::Refused(Refusal::Interrupted))), (0, 1));
    }
}

#[test]
fn only_a_ball_that_may_be_struck_is() {
    let layout = Layout::new().with(Ball::CUE, Spot::new(0.8, 0.0)).with(Ball::numbered(5), Spot::new(0.5, 0.0));
    let mut player = Player::new(&layout, addressed());
    player.push(true);
    assert_eq!(player.rig.noticed(Notice::Refused(Refusal::WrongBall(Ball::numbered(5)))), 1);
    let mut player = Player::new(&layout, addressed());
    player.rig.view.strikable = BallSet::POOL;
    player.push(true);
    assert_eq!(player.rig.strokes()[0].ball, Ball::numbered(5));
}

#[test]
fn a_rail_lifts_the_butt_and_a_cue_taken_under_the_table_comes_free() {
    let layout = Layout::new().with(Ball::CUE, Spot::new(-0.5, 0.0));
    let above =
        Sample { position: Vector::new(-1.75, 0.0, 0.2), bridge: Some(Vector::new(-0.8, 0.0, 0.06)), ..addressed() };
    let mut player = Player::new(&layout, above);
    player.frames(20, |hands| hands.position.z -= 0.01);
    let pose = player.frames(100, |_| {});
    assert!(pose.behind(0.8).z > 0.04 && (pose.tip.z - 0.0725).abs() < 0.01, "{pose:?}");

    let lower = Vector::z() * -0.02;
    player.frames(25, |hands| {
        (hands.position, hands.bridge) = (hands.position + lower, hands.bridge.map(|at| at + lower))
    });
    assert!(player.frames(100, |_| {}).tip.z < -0.4);
}

#[test]
fn a_hand_picks_a_ball_up_and_sets_it_down_under_itself() {
    let mut player = Player::new(&lone_ball(), Sample::at(Default::default(), Vector::new(0.5, 0.01, 0.1)));
    (player.rig.controls.mode, player.rig.view.movable) = (Mode::Positioning, BallSet::of(Ball::CUE));
    player.frames(1, |_| {});
    player.frames(10, |hands| (hands.buttons.first, hands.position.x) = (true, hands.position.x - 0.05));
    player.frames(1, |hands| hands.buttons.first = false);
    assert_eq!(player.rig.noticed(Notice::PickedUp(Ball::CUE)), 1);
    let Some(Event::Action(Action::SetDown { centre, raised: false, .. })) = player.rig.events.last() else { panic!() };
    assert!((centre - Vector::new(0.0, 0.01, 0.028575)).norm() < 1e-9);
}
