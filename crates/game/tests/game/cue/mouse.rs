use std::f64::consts::PI;

use ferrule_devices::mouse::{self, Mouse, MouseFeed};
use ferrule_haptics::{Action, Phase, Request, Shooting};

use super::Bench;

/// The cue's speed for one count a second: 0.2 mm, and the usual power of 2.
const SPEED_PER_COUNT: f64 = 0.0004;

struct Desk {
    bench: Bench<Mouse>,
    feed: MouseFeed,
}

impl Desk {
    fn new(shooting: Shooting) -> Self {
        let (mouse, feed) = mouse::new();
        let mut bench = Bench::new(mouse);
        bench.controls.shooting = shooting;
        bench.run(5);
        Self { bench, feed }
    }

    fn button(&mut self, down: bool) {
        self.feed.button(self.bench.now, down);
        self.bench.run(200);
    }

    /// Steps of `counts` up the screen, `interval` ticks apart.
    fn push(&mut self, steps: u32, counts: f64, interval: u32) {
        for _ in 0..steps {
            self.feed.moved(self.bench.now, 3.0, -counts);
            self.bench.run(interval);
        }
    }

    #[track_caller]
    fn assert_one_shot(&self, speed: f64, share: f64) {
        let speeds = self.bench.speeds();
        assert!(speeds.len() == 1 && (speeds[0] / speed - 1.0).abs() <= share, "{speeds:?}, and not {speed}");
        assert_eq!(self.bench.allocations, 0);
    }
}

#[test]
fn a_bare_push_up_the_screen_strikes_with_the_mouses_speed_whatever_its_steps() {
    for (counts, interval) in [(1.0, 1), (5.0, 1), (10.0, 10), (20.0, 16), (4.0, 30), (30.0, 50)] {
        let mut desk = Desk::new(Shooting::Motion);
        desk.button(true);
        desk.push(100, counts, interval);
        desk.assert_one_shot(counts * 1000.0 / f64::from(interval) * SPEED_PER_COUNT, 0.1);
    }
}

#[test]
fn a_whole_click_and_step_within_one_frame_is_a_moderate_shot() {
    for steps in [1, 10] {
        let mut desk = Desk::new(Shooting::Motion);
        desk.feed.button(desk.bench.now, true);
        desk.push(steps, 200.0 / f64::from(steps), 0);
        desk.button(false);
        desk.assert_one_shot(200.0 / 0.05 * SPEED_PER_COUNT, 1e-9);
    }
}

#[test]
fn a_swing_keeps_its_speed_when_reports_come_in_bursts_once_a_frame() {
    // The milliseconds between reports, and between frames.
    for (report, frame) in [(1, 1), (1, 7), (1, 17), (8, 17), (8, 33)] {
        for swing in [150, 170, 210, 290] {
            let mut desk = Desk::new(Shooting::Motion);
            desk.button(true);
            desk.push(50, -13.0, 4);
            // Fastest 700 counts on, which is at the ball.
            let place = |tick: u32| {
                (700.0 * (1.0 - (f64::from(tick - tick % report) * PI / f64::from(2 * swing)).cos())).round()
            };
            for end in (frame..2 * swing).step_by(frame as usize) {
                for tick in (end - frame + 1..=end).filter(|tick| tick % report == 0 && place(*tick) != place(tick - 1))
                {
                    desk.push(1, place(tick) - place(tick - 1), 0);
                }
                desk.bench.run(frame);
            }
            desk.assert_one_shot(700.0 * PI * 1000.0 / f64::from(2 * swing) * SPEED_PER_COUNT, 0.1);
        }
    }
}

#[test]
fn practice_swings_and_letting_go_play_nothing() {
    let mut desk = Desk::new(Shooting::Motion);
    desk.button(true);
    for counts in [-10.0, 11.0, -10.0, 10.0] {
        desk.push(40, counts, 5);
    }
    assert_eq!(desk.bench.graphics.state().phase, Phase::Locked);
    desk.button(false);
    desk.push(40, 10.0, 5);
    assert!(desk.bench.actions.is_empty());
}

#[test]
fn drag_and_release_strikes_by_the_distance_and_not_from_the_start() {
    let mut desk = Desk::new(Shooting::Drag);
    desk.button(true);
    desk.push(20, -10.0, 5);
    desk.push(40, 10.0, 5);
    desk.button(false);
    assert!(desk.bench.actions.is_empty());

    desk.button(true);
    desk.push(50, -10.0, 5);
    // Half the draw is a quarter of the top speed.
    assert!((desk.bench.graphics.state().release_speed.unwrap() - 3.0).abs() < 1e-9);
    desk.button(false);
    desk.assert_one_shot(3.0, 1e-9);
}

#[test]
fn cancel_gives_up_a_shot_in_every_way_of_shooting() {
    for shooting in [Shooting::Motion, Shooting::Drag, Shooting::SetPower] {
        let mut desk = Desk::new(shooting);
        desk.button(true);
        desk.push(20, -10.0, 5);
        desk.bench.graphics.request(Request::Cancel);
        desk.push(if shooting == Shooting::Motion { 50 } else { 1 }, 10.0, 5);
        desk.button(false);
        assert!(desk.bench.actions.is_empty(), "{shooting}");
    }
}

#[test]
fn a_click_plays_the_set_power() {
    let mut desk = Desk::new(Shooting::SetPower);
    desk.bench.controls.set_speed = 1.25;
    desk.button(true);
    desk.button(false);
    desk.assert_one_shot(1.25, 0.0);
}

#[test]
fn requests_line_up_a_shot_to_the_last_digit_and_play_it_once_a_turn() {
    let mut desk = Desk::new(Shooting::Motion);
    let turn = 0.02_f64.to_radians();
    let tip = Request::MoveTip { side: 0.25, height: -0.125 };
    for request in [Request::Aim(0.5), Request::Turn(turn), tip, Request::Raise(0.3), Request::Strike(2.0)] {
        desk.bench.graphics.request(request);
    }
    desk.bench.run(500);
    desk.bench.graphics.request(Request::Strike(2.0));
    desk.bench.run(50);
    let [Action::Strike { stroke, .. }] = desk.bench.actions[..] else { panic!("{:?}", desk.bench.actions) };
    assert_eq!((stroke.aim, stroke.side, stroke.height, stroke.elevation), (0.5 + turn, 0.25, -0.125, 0.3));

    desk.bench.view.turn += 1;
    desk.bench.run(1);
    let next = desk.bench.graphics.state().address;
    assert_eq!((next.aim, next.side, next.height, next.speed), (0.5 + turn, 0.0, 0.0, 2.0));
}
