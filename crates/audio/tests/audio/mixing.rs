//! When, where and how loudly sounds are heard.

use ferrule_physics::Kinematics;
use nalgebra::Isometry3;

use super::*;

/// Plays `events` as a game would: all that have happened, once a frame.
fn in_frames(events: &[Event], frame: f64) -> Vec<f64> {
    let mut recorder = Recorder::new(RATE);
    let mut events = events.iter().peekable();
    while recorder.now() < 1.0 {
        let now = recorder.record_until(recorder.now() + frame - 1e-9).now();
        while let Some(event) = events.next_if(|event| event.time <= now) {
            recorder.play(event);
        }
    }
    recorder.ear(0)
}

#[test]
fn clicks_keep_their_spacing_to_a_sample_at_any_frame_rate() {
    let times = [0.1001, 0.1032, 0.1179, 0.1403, 0.2004];
    let events = times.map(|time| Event { time, ..event(CLICK, 0.5) });
    for frame in [0.005, 0.015, 0.035, 0.05] {
        // The game's first sound shows the mixer how late its news comes.
        let warm_up = Event { time: 0.0, ..event(CLICK, 0.0) };
        let all: Vec<_> = [warm_up].into_iter().chain(events).collect();
        // Nothing is limited at this level, so one more event adds only its own sound.
        let onsets: Vec<_> = (1..all.len())
            .map(|count| {
                let [without, with] = [count, count + 1].map(|count| in_frames(&all[..count], frame));
                onset(&with.iter().zip(without).map(|(with, without)| with - without).collect::<Vec<_>>()) as f64
            })
            .collect();
        let lags: Vec<_> = onsets.iter().zip(times).map(|(onset, time)| onset - time * f64::from(RATE)).collect();
        assert!(lags.iter().all(|lag| (lag - lags[0]).abs() <= 1.0), "with {frame} s frames: {lags:?}");
        assert!(lags[0] / f64::from(RATE) < (1.25 * frame).max(0.028) + 1e-4, "with {frame} s frames: {lags:?}");
    }
}

#[test]
fn a_break_crackles_and_stays_under_the_ceiling() {
    let samples = in_frames(rack::the_break().events(), 0.035);
    assert!((0.8..=f64::from(Mixer::CEILING)).contains(&peak(&samples)), "{}", peak(&samples));
    let envelope: Vec<_> = samples.chunks(96).map(peak).collect();
    let blows = envelope.windows(2).filter(|pair| pair[1] > 0.03 && pair[1] > 1.5 * pair[0]).count();
    assert!(blows >= 8, "only {blows} separate blows in the first second");
}

#[test]
fn a_sound_is_louder_and_sooner_in_the_nearer_ear_and_fainter_far_away() {
    let hear = |position, listener| {
        let mut recorder = Recorder::new(RATE);
        recorder.sounds.listen(listener);
        recorder.play(&Event { position, ..event(CLICK, 1.0) });
        [0, 1].map(|ear| recorder.record_until(0.2).ear(ear))
    };
    let turned_round = Isometry3::rotation(Vector::z() * std::f64::consts::PI);
    for (listener, near_ear) in [(Isometry3::identity(), 1), (turned_round, 0)] {
        let ears = hear(Vector::x(), listener);
        let (near, far) = (&ears[near_ear], &ears[1 - near_ear]);
        assert!(peak(near) > 2.5 * peak(far));
        // 0.65 ms.
        assert!((30..=32).contains(&(onset(far) - onset(near))));
    }
    let [close, distant] = [0.5, 2.5].map(|distance| peak(&hear(Vector::y() * distance, Isometry3::identity())[0]));
    assert!(close > 2.0 * distant);
    let from_the_top_view = peak(&hear(Vector::zeros(), Isometry3::translation(0.0, 0.0, 7.0))[0]);
    assert!(from_the_top_view > distant);
}

#[test]
fn half_volume_is_a_quarter_of_the_height_and_none_is_silence() {
    let at_volume = |volume| {
        let mut recorder = Recorder::new(RATE);
        recorder.sounds.set_volume(volume);
        recorder.play(&event(CLICK, 9.0));
        peak(&recorder.record_until(0.1).ear(0))
    };
    assert!((at_volume(0.5) / at_volume(1.0) - 0.25).abs() < 1e-6);
    assert_eq!([0.0, -1.0, f64::NAN, 7.0].map(at_volume), [0.0, 0.0, 0.0, at_volume(1.0)]);
}

#[test]
fn a_stale_event_is_dropped() {
    let mut recorder = Recorder::new(RATE);
    recorder.record_until(0.5).play(&event(CLICK, 1.0));
    assert_eq!(peak(&recorder.record_until(1.0).ear(0)), 0.0);
}

#[test]
fn a_flood_of_events_or_nonsense_allocates_nothing_and_stays_under_the_ceiling() {
    let (mut mixer, mut sounds) = Mixer::new(RATE);
    let mut events = rack::the_break().events().to_vec();
    for wild in [f64::NAN, f64::INFINITY, -1.0, 1e300] {
        events.extend([event(CLICK, wild), Event { position: Vector::repeat(wild), ..event(CLICK, 1.0) }]);
    }
    let mut block = [[0.0; 2]; BLOCK];
    let allocations = allocation_counter::measure(|| {
        for step in 0..20 {
            let now = Duration::from_millis(5 * step);
            events.iter().for_each(|event| sounds.play(event, now));
            sounds.roll(events.iter().map(|event| Kinematics {
                position: event.position,
                velocity: Vector::new(event.speed, 0.0, 0.0),
                spin: Vector::zeros(),
            }));
            mixer.synchronise(now);
            mixer.fill(&mut block);
            assert!(block.as_flattened().iter().all(|sample| sample.abs() <= Mixer::CEILING));
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(block.as_flattened().iter().any(|sample| sample.abs() > 0.1));
}
