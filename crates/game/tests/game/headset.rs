//! A player in a headset, with its controllers as the cue.

use ferrule_game::{Action, Activity, Grasp, Lesson};
use ferrule_haptics::Phase;
use ferrule_physics::{Ball, Spot, Vector};
use nalgebra::Vector2;

use crate::rig::{Rig, two_balls};

/// Sloping down to the cue ball of [`two_balls`].
const ALONG: Vector = Vector::new(0.99, 0.0, -0.14106736);

struct Player {
    rig: Rig,
    grasp: Grasp,
}

impl Player {
    /// With the tip about 0.1 m from the ball.
    fn new(contest: ferrule_game::Match) -> Self {
        let hand = Vector::new(-0.6, 0.0, 0.0286) - ALONG * 1.28;
        let (cue_hand, bridge_hand) = (Some(hand.into()), Some(hand + ALONG * 0.9));
        let grasp = Grasp { is_attended: true, cue_hand, bridge_hand, ..Grasp::default() };
        let mut player = Self { rig: Rig::with_hands(contest), grasp };
        player.frames(30, |_| {});
        player
    }

    /// Of 11 ms each.
    fn frames(&mut self, count: u32, mut change: impl FnMut(&mut Grasp)) {
        for _ in 0..count {
            change(&mut self.grasp);
            self.rig.session.grasp(Grasp { time: self.rig.now(), ..self.grasp });
            self.rig.run(11);
        }
    }

    /// At 1 m/s.
    fn push(&mut self, frames: u32) {
        self.frames(frames, |grasp| grasp.cue_hand.as_mut().unwrap().translation.vector += ALONG * 0.011);
    }

    fn lock(&mut self) {
        self.frames(10, |grasp| grasp.cue_trigger = true);
        assert_eq!(self.rig.session.cue().phase, Phase::Locked);
    }

    /// The strongest since the last look, in the cue hand and in the bridge hand.
    fn buzz(&mut self) -> (f64, f64) {
        let buzzes = self.rig.session.wearer.as_mut().unwrap().buzzes.drain(..);
        buzzes.fold((0.0, 0.0), |most, buzz| (buzz.cue_hand.max(most.0), buzz.bridge_hand.max(most.1)))
    }

    fn cue_ball(&self) -> f64 {
        let mut balls = self.rig.session.snapshot().bodies.balls(0.0);
        balls.find(|(ball, _)| *ball == Ball::CUE).unwrap().1.translation.x
    }
}

#[test]
fn both_hands_feel_an_unarmed_touch_and_feel_the_hit_more() {
    let (mut touching, mut striking) = (Player::new(two_balls()), Player::new(two_balls()));
    striking.lock();
    assert!(striking.buzz().0 > 0.0);
    let [touch, hit] = [&mut touching, &mut striking].map(|player| {
        player.push(14);
        player.buzz()
    });
    assert!(0.0 < touch.1 && touch.1 < hit.1 && touch.0 < hit.0, "{touch:?} and {hit:?}");
    assert_eq!(touching.rig.session.snapshot().strokes, 0);
    assert!((striking.rig.rolling().unwrap().speed - 1.0).abs() < 0.02);
}

#[test]
fn with_the_headset_off_or_the_cue_hand_long_unseen_the_balls_wait_and_the_player_is_told_why() {
    let faults: [fn(&mut Grasp); 2] = [|grasp| grasp.is_attended = false, |grasp| grasp.cue_hand = None];
    for (fault, words) in faults.into_iter().zip(["headset", "controller"]) {
        let mut player = Player::new(two_balls());
        player.lock();
        player.push(14);
        let present = player.grasp;
        player.frames(100, fault);
        let held_at = player.cue_ball();
        player.frames(50, fault);
        assert_eq!((player.cue_ball(), player.rig.session.snapshot().activity), (held_at, Activity::Rolling));
        assert!(player.rig.session.absence().unwrap().contains(words));
        player.frames(30, |grasp| *grasp = present);
        assert!(player.cue_ball() != held_at && player.rig.session.absence().is_none());
    }
}

#[test]
fn a_locked_cue_that_comes_back_beyond_the_ball_has_not_struck() {
    let breaks: [fn(&mut Grasp, bool); 2] = [|grasp, on| grasp.is_attended = !on, |grasp, on| grasp.has_moved = on];
    for set_break in breaks {
        let mut player = Player::new(two_balls());
        player.lock();
        set_break(&mut player.grasp, true);
        player.push(12);
        assert_eq!(player.rig.session.cue().force.norm(), 0.0);
        set_break(&mut player.grasp, false);
        player.push(12);
        assert_eq!(player.rig.session.snapshot().strokes, 0);
    }
}

#[test]
fn with_one_hand_the_grip_pins_the_bridge_and_the_stick_trims_the_aim() {
    let mut player = Player::new(two_balls());
    player.frames(5, |grasp| grasp.cue_grip = true);
    player.frames(5, |grasp| grasp.bridge_hand = None);
    assert_eq!(player.rig.session.cue().phase, Phase::Aiming);
    player.frames(5, |grasp| grasp.cue_grip = false);
    player.frames(5, |grasp| grasp.cue_grip = true);
    assert_eq!(player.rig.session.cue().phase, Phase::Bridged);
    let before = player.rig.session.cue().address.aim;
    player.frames(91, |grasp| grasp.stick = Vector2::x());
    player.frames(5, |grasp| grasp.stick = Vector2::zeros());
    assert!(((player.rig.session.cue().address.aim - before).to_degrees() + 2.0).abs() < 0.05);
}

#[test]
fn a_one_handed_cue_ignores_the_other_hand_and_points_above_its_controller_by_the_grip_angle() {
    let mut player = Player::new(two_balls());
    let fit = &mut player.rig.session.wearer.as_mut().unwrap().fit;
    (fit.one_handed, fit.grip_angle_degrees) = (true, 20.try_into().unwrap());
    player.frames(2, |grasp| grasp.cue_hand = None);
    // Level, along +y, and well above the table.
    let level = nalgebra::Isometry3::new(Vector::z(), Vector::x() * std::f64::consts::FRAC_PI_2);
    player.frames(10, |grasp| grasp.cue_hand = Some(level));
    let (sin, cos) = 20f64.to_radians().sin_cos();
    assert!((player.rig.session.cue().pose.unwrap().axis - Vector::new(0.0, cos, sin)).norm() < 1e-6);
}

#[test]
fn going_behind_the_ball_again_faces_the_next_one_unless_the_cue_has_a_line_of_its_own() {
    let layout = two_balls().position().layout().with(Ball::numbered(2), Spot::new(0.4, -0.5));
    let mut player = Player::new(two_balls().practice_from(layout).unwrap());
    for _ in 0..2 {
        let (spot, heading) = player.rig.session.go_behind_the_ball().unwrap();
        assert!((spot - Spot::new(-1.45, 0.0)).norm() < 1e-6 && heading.abs() < 1e-6);
    }
    player.frames(40, |grasp| grasp.bridge_hand = Some(Vector::new(-1.0, 0.0, 1.0)));
    for expected in [-(0.5f64.atan()), 0.0] {
        assert!((player.rig.session.go_behind_the_ball().unwrap().1 - expected).abs() < 1e-6);
    }
}

#[test]
fn a_hint_is_drawn_until_the_hands_have_found_its_line() {
    let mut player = Player::new(two_balls());
    player.frames(40, |grasp| grasp.bridge_hand = Some(Vector::new(-1.0, 0.0, 1.0)));
    assert!(player.rig.session.guide().contact().is_none());
    player.rig.session.perform(Action::Hint);
    player.frames(10, |_| {});
    assert_eq!(player.rig.session.guide().contact().unwrap().0, Ball::numbered(1));
}

#[test]
fn the_lesson_waits_for_the_cue_on_the_ball_then_the_bridge_then_the_stroke() {
    let mut player = Player::new(two_balls());
    let addressed = player.grasp;
    player.frames(40, |grasp| grasp.bridge_hand = Some(Vector::new(-1.0, 0.4, 0.3)));
    player.rig.session.lesson = Some(Lesson::START);
    player.frames(10, |_| {});
    assert_eq!(player.rig.session.lesson, Some(Lesson::START));
    player.frames(60, |grasp| *grasp = addressed);
    assert_eq!(player.rig.session.lesson, Some(Lesson::Spin));
    player.frames(5, |grasp| grasp.bridge_trigger = true);
    assert_eq!(player.rig.session.lesson, Some(Lesson::Stroke));
    player.lock();
    player.push(14);
    assert_eq!(player.rig.session.lesson, None);
}
