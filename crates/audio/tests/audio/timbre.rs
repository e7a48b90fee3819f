//! What each thing sounds like.

use ferrule_physics::{Cushion, Kinematics, Pin, Pocket};

use super::*;

#[test]
fn each_event_has_its_own_register_and_length_and_ends_in_silence() {
    let ball = Ball::CUE;
    let cushion = |jaw| EventKind::Cushion { ball, cushion: Cushion::Foot, jaw };
    // The median frequency in hertz, and the milliseconds that hold nine tenths of the energy.
    let cases = [
        (CLICK, 2000.0..4500.0, 0.3..12.0),
        (EventKind::Strike { ball }, 500.0..1200.0, 5.0..40.0),
        (EventKind::Miscue { ball }, 1800.0..5000.0, 12.0..70.0),
        (cushion(false), 100.0..300.0, 15.0..80.0),
        (cushion(true), 180.0..500.0, 8.0..60.0),
        (EventKind::Bounce { ball }, 250.0..700.0, 5.0..50.0),
        (EventKind::Pocket { ball, pocket: Pocket::FootLeft }, 150.0..800.0, 100.0..400.0),
        (EventKind::OffTable { ball }, 100.0..500.0, 400.0..900.0),
        (EventKind::PinTouch { ball, pin: Pin::Red }, 4000.0..8000.0, 0.3..12.0),
        (EventKind::Pin { ball, pin: Pin::Red, via: None }, 3000.0..8000.0, 30.0..120.0),
    ];
    for (kind, register, length) in cases {
        let samples = alone(event(kind, 1.0));
        let hertz = median_frequency(&samples, RATE);
        let powers: Vec<_> = samples[onset(&samples)..].iter().map(|sample| sample * sample).collect();
        let milliseconds = 1000.0 * share_reached(&powers, 0.9) as f64 / f64::from(RATE);
        assert!(register.contains(&hertz) && length.contains(&milliseconds), "{kind:?}: {hertz} Hz, {milliseconds} ms");
        assert!((0.01..0.6).contains(&peak(&samples)), "{kind:?} peaks at {}", peak(&samples));
        assert!(peak(&samples[samples.len() - BLOCK..]) < 1e-5, "{kind:?} still sounds");
    }
}

#[test]
fn a_harder_click_is_louder_by_hertzs_law_and_brighter() {
    let [soft, hard] = [0.2, 2.0].map(|speed| alone(event(CLICK, speed)));
    let exponent = (peak(&hard) / peak(&soft)).log10();
    assert!((1.1..1.4).contains(&exponent), "height goes as speed to the power {exponent}");
    assert!(median_frequency(&hard, RATE) > 1.05 * median_frequency(&soft, RATE));
    assert_eq!(peak(&alone(event(CLICK, 0.002))), 0.0, "balls that lie together are silent");
}

#[test]
fn a_click_is_the_same_at_any_sample_rate() {
    let usual = alone(event(CLICK, 1.0));
    for rate in [22_050, 44_100, 96_000, 192_000] {
        let mut recorder = Recorder::new(rate);
        recorder.play(&event(CLICK, 1.0));
        let samples = recorder.record_until(1.5).ear(0);
        let pitch = median_frequency(&samples, rate) / median_frequency(&usual, RATE);
        let level = energy(&samples) / f64::from(rate) / (energy(&usual) / f64::from(RATE));
        assert!((0.9..1.1).contains(&pitch) && (0.6..1.6).contains(&level), "{rate}: pitch {pitch}, level {level}");
    }
}

#[test]
fn rolling_is_a_faint_rumble_that_follows_speed_and_stops_with_the_news_of_it() {
    let roll = |velocity: Vector| {
        let mut recorder = Recorder::new(RATE);
        for step in 1..=10 {
            recorder.sounds.roll([Kinematics { velocity, ..Kinematics::default() }]);
            recorder.record_until(0.05 * f64::from(step));
        }
        recorder.record_until(1.5).ear(0)
    };
    let [slow, fast] = [0.3, 2.0].map(|speed| roll(Vector::x() * speed));
    assert!(energy(&fast) > 8.0 * energy(&slow) && (0.005..0.06).contains(&peak(&fast)), "{}", peak(&fast));
    let [low, high] = [&slow, &fast].map(|samples| median_frequency(&samples[RATE as usize / 4..], RATE));
    assert!(60.0 < low && low < high && high < 800.0, "{low} Hz and {high} Hz");
    assert!(peak(&fast[fast.len() - BLOCK..]) < 1e-6);
    assert_eq!(peak(&roll(Vector::new(2.0, 0.0, 1.0))), 0.0, "a ball in the air is silent");
}
