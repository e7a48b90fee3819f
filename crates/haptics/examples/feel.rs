//! Measures the cue on the simulated Touch and on scripted tracked hands.
//!
//! `cargo run -p ferrule-haptics --example feel [stiffness|drag|speed|aim|hands|frames|work|chaos]`

#[path = "../tests/haptics/rig/mod.rs"]
mod rig;

use std::time::Instant;

use ferrule_haptics::arm::{Grip, Mechanics, Movement};
use ferrule_haptics::{Mode, Profile, Request};
use ferrule_physics::{Ball, BallSet, Spot};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rig::stability::{Surface, cue_is_stable, reference_is_stable};
use rig::strokes::{Swing, TrackedStroke, aim_with_tremor, root_mean_square, stylus_stroke};
use rig::{Held, Rig, chaos, desk, racked};
use strum::VariantArray;

const GRIPS: [(&str, Grip); 2] = [("light", Grip::LIGHT), ("firm", Grip::FIRM)];

type Measure = fn(&mut Pcg64);

fn main() {
    let measures: [(&str, Measure); 8] = [
        ("stiffness", stiffness),
        ("drag", drag),
        ("speed", speed),
        ("aim", aim),
        ("hands", hands),
        ("frames", frame_rates),
        ("work", work),
        ("chaos", safety),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (name, measure) in measures {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            measure(&mut Pcg64::seed_from_u64(1));
        }
    }
}

fn stiffness(_: &mut Pcg64) {
    println!("Stiffest stable contact with the hand released, N/mm, in steps of 0.1 up to the first failure");
    let highest = |is_stable: &dyn Fn(f64) -> bool| {
        f64::from((3..=60).take_while(|tenths| is_stable(f64::from(*tenths) * 100.0)).last().unwrap_or(0)) / 10.0
    };
    let slippery = Mechanics { friction: 0.05, ..Mechanics::TOUCH };
    for (arm, mechanics) in
        [("rigid", Mechanics::TOUCH), ("flexible", Mechanics::FLEXIBLE_TOUCH), ("low friction", slippery)]
    {
        let reference = highest(&|stiffness| reference_is_stable(stiffness, mechanics, Grip::RELEASED));
        println!("  {arm} arm: a plain wall with a 15 ms window {reference:.1}");
        for surface in Surface::VARIANTS {
            let profile = |stiffness| Profile { stiffness, ..Profile::simulated() };
            let cue = highest(&|stiffness| cue_is_stable(&profile(stiffness), mechanics, Grip::RELEASED, *surface));
            println!("    {surface:?} {cue:.1}, {:.1} times", cue / reference);
        }
    }
}

fn drag(_: &mut Pcg64) {
    println!("Strongest force in free motion at up to 0.2 m/s, N");
    for (name, grip) in GRIPS {
        let mut held = Held::new(Rig::new(&Profile::simulated(), &racked()), Mechanics::TOUCH, grip);
        let (mut from, mut strongest) = (desk(0.0, 0.0, 0.0), 0.0_f64);
        for to in [desk(25.0, 0.0, -5.0), desk(-25.0, 20.0, -30.0), desk(0.0, -15.0, -30.0), desk(0.0, 0.0, 5.0)] {
            // A movement of least jerk peaks at 15/8 of its mean speed.
            let movement = Movement::reach(to, (to - from).norm() * 1.875 / 0.2, false);
            held.make_watching(movement, |held| strongest = strongest.max(held.rig.force.norm()));
            from = to;
        }
        println!("  {name} grip: {strongest:.3}");
    }
}

fn speed(random: &mut Pcg64) {
    println!("Shot speed against the hand's, 0.1 to 2 m/s, 10,000 strokes in all");
    for ((name, grip), swing) in
        GRIPS.into_iter().flat_map(|grip| Swing::VARIANTS.iter().map(move |swing| (grip, *swing)))
    {
        let (mut errors, mut miscounted) = (Vec::new(), 0);
        for _ in 0..1250 {
            match stylus_stroke(0.1 * 20.0_f64.powf(random.random()), swing, grip, 1000.0, random) {
                (shots, truth) if shots.len() == 1 => errors.push(100.0 * (shots[0] / truth - 1.0)),
                _ => miscounted += 1,
            }
        }
        let worst = errors.iter().fold(0.0_f64, |worst, error| worst.max(error.abs()));
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        let (rms, over) = (root_mean_square(&errors), errors.iter().filter(|error| error.abs() > 2.0).count());
        println!(
            "  {name} grip, {swing:?}: mean {mean:+.2} %, RMS {rms:.2} %, worst {worst:.2} %, \
             {over} over 2 %; {miscounted} missed or doubled"
        );
    }
}

fn aim(random: &mut Pcg64) {
    println!("Aim with the bridge and 0.1 mm RMS of tremor, 500 shots");
    for (name, grip) in GRIPS {
        let errors: Vec<_> = (0..500).map(|_| aim_with_tremor(grip, random).to_degrees()).collect();
        println!("  {name} grip: {:.3}° RMS", root_mean_square(&errors));
    }
}

fn hands(random: &mut Pcg64) {
    println!("Tracked hands with 0.5 mm of noise: RMS error in speed (m/s, %) and aim (°), 200 strokes each");
    for (rate, swing) in
        [72.0, 90.0, 120.0].into_iter().flat_map(|rate| Swing::VARIANTS.iter().map(move |swing| (rate, *swing)))
    {
        print!("  {rate:3} Hz {:12}", format!("{swing:?}"));
        for speed in [0.3, 1.0, 1.7, 3.0, 5.0, 8.0] {
            let stroke = TrackedStroke { speed, swing, aim: 0.2, rate, unevenness: 0.0, noise: 0.0005, stall: 0.0 };
            let shots: Vec<_> = (0..200).map(|_| stroke.play(random)[0]).collect();
            let [speeds, aims] = [0, 1].map(|part| {
                let errors = shots.iter().map(|shot| [shot.speed - speed, (shot.aim - stroke.aim).to_degrees()][part]);
                root_mean_square(&errors.collect::<Vec<_>>())
            });
            print!(" | {speed}: {speeds:.3} {:.1} {aims:.3}", 100.0 * speeds / speed);
        }
        println!();
    }
}

fn frame_rates(random: &mut Pcg64) {
    println!("Tracked hands with uneven frames and a stall of 100 ms: worst error in speed of 100 strokes, %");
    for rate in [45.0, 90.0, 144.0] {
        print!("  {rate:3} Hz");
        for speed in [0.2, 1.0, 3.0, 6.0, 8.0] {
            let errors = Swing::VARIANTS.iter().cycle().take(100).map(|&swing| {
                let stroke = TrackedStroke { speed, swing, aim: 0.0, rate, unevenness: 0.3, noise: 0.0, stall: 0.1 };
                100.0 * (stroke.play(random)[0].speed / speed - 1.0).abs()
            });
            print!(" | {speed} m/s: {:.1}", errors.fold(0.0, f64::max));
        }
        println!();
    }
}

fn work(random: &mut Pcg64) {
    println!("Work in one tick with 16 balls, µs");
    let behind_the_rack = racked().with(Ball::CUE, Spot::new(0.9, 0.03));
    for (name, layout, mode, button) in [
        ("aiming in the open", racked(), Mode::Play, false),
        ("aiming over the rack", behind_the_rack, Mode::Play, false),
        ("carrying a ball into the rack", behind_the_rack, Mode::Positioning, true),
    ] {
        let mut rig = Rig::new(&Profile::simulated(), &layout);
        (rig.controls.mode, rig.view.movable) = (mode, BallSet::of(Ball::CUE));
        let mut times: Vec<_> = (0..100_000)
            .map(|tick| {
                let wave = |rate: f64| (f64::from(tick) * rate / 1000.0).sin();
                if tick % 1000 == 0 {
                    rig.cue.request(Request::Aim(random.random_range(-0.6..0.6)));
                    rig.events.clear();
                }
                let hand = desk(25.0 * wave(3.1), 25.0 * wave(2.3), 30.0 * wave(5.3));
                let began = Instant::now();
                rig.read(hand, button);
                began.elapsed().as_secs_f64() * 1e6
            })
            .collect();
        times.sort_by(f64::total_cmp);
        println!("  {name}: median {:.1}, p99 {:.1}", times[times.len() / 2], times[times.len() * 99 / 100]);
    }
}

fn safety(_: &mut Pcg64) {
    println!("A million random ticks with faults: {:?}", chaos::run(&Profile::simulated(), 1_000_000, 1));
}
