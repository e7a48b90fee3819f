//! Random shots, many of them awkward, each checked along its whole length by means that the solver does not use.

use std::f64::consts::{FRAC_PI_2, TAU};

use ferrule_physics::{BallSet, GRAVITY, Motion, Phase, PinMode, State, Stroke, TOUCHING};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

/// A graze that is 1 µm deep lasts for 0.5 mm of travel or more, so samples this far apart (m) cannot miss one.
const SAMPLE_TRAVEL: f64 = 2e-4;
/// Only a ball nearly at rest in the air is parted from another without paying for it: 2 mm/s at each of three contacts, J.
const PARTING_ENERGY: f64 = 2e-6;

pub struct Case {
    pub table: usize,
    pub layout: Layout,
    pub stroke: Stroke,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let index = rng.random_range(0..Table::NAMES.len());
        let table = Table::named(Table::NAMES[index]).unwrap();
        let (mut layout, style) = (Layout::new(), rng.random_range(0..6));
        for ball in table.balls().iter().take(rng.random_range(1..=20)) {
            let spot = (0..20)
                .find_map(|_| Some(place(rng, &table, &layout, style)).filter(|&spot| table.fits(&layout, ball, spot)));
            layout.set(ball, spot.unwrap_or_default());
            if table.check(&layout).is_err() {
                layout.remove(ball);
            }
        }
        let balls: Vec<_> = layout.iter().collect();
        let [(ball, from), (_, target)] = [(); 2].map(|()| balls[rng.random_range(0..balls.len())]);
        let aim = match rng.random_range(0..4) {
            0 => rng.random_range(0.0..TAU),
            1 => f64::from(rng.random_range(0..24)) * TAU / 24.0,
            2 => libm::atan2(target.y - from.y, target.x - from.x),
            _ => libm::atan2(target.y - from.y, target.x - from.x) + rng.random_range(-0.1..0.1),
        };
        let mut sometimes =
            |range: std::ops::Range<f64>| if rng.random_bool(0.6) { rng.random_range(range) } else { 0.0 };
        let (elevation, side, height) = (sometimes(0.0..FRAC_PI_2), sometimes(-0.55..0.55), sometimes(-0.55..0.55));
        let speed = if rng.random() { rng.random_range(0.01..15.0) } else { 0.01 * libm::pow(1500.0, rng.random()) };
        Self { table: index, layout, stroke: Stroke { ball, speed, aim, elevation, side, height } }
    }
}

/// Anywhere, on a rail, in a corner or the jaws, or against another ball, by `style` or at random.
fn place(rng: &mut Pcg64Mcg, table: &Table, layout: &Layout, style: u8) -> Spot {
    let (reach, radius) = (table.reach(), table.ball_radius());
    let anywhere = Spot::new(rng.random_range(-reach.x..reach.x), rng.random_range(-reach.y..reach.y));
    let others: Vec<Spot> = layout.iter().map(|(_, spot)| spot).collect();
    let turn = |angle: f64| Spot::new(libm::cos(angle), libm::sin(angle));
    let gap =
        [0.0, 0.0, -0.5 * TOUCHING, 1e-5, 1e-3][rng.random_range(0..5)] * if rng.random() { 1.0 } else { rng.random() };
    match if style < 5 && rng.random_bool(0.85) { style } else { rng.random_range(0..5) } {
        1 if rng.random() => Spot::new(anywhere.x, (reach.y - gap).copysign(anywhere.y)),
        1 => Spot::new((reach.x - gap).copysign(anywhere.x), anywhere.y),
        2 => {
            let block = table.blocks()[rng.random_range(0..2)];
            let near = block.corners[rng.random_range(1..3)]
                + turn(rng.random_range(0.0..TAU)) * rng.random_range(radius..4.0 * radius);
            let touch = block.nearest(near);
            if rng.random() { near } else { touch + (near - touch).normalize() * (radius + gap) }
        }
        kind @ (3 | 4) if !others.is_empty() => {
            let angle =
                if kind == 3 { f64::from(rng.random_range(0..6)) * TAU / 6.0 } else { rng.random_range(0.0..TAU) };
            others[rng.random_range(0..others.len())] + turn(angle) * (2.0 * radius + if kind == 3 { 0.0 } else { gap })
        }
        _ => anywhere,
    }
}

/// Per unit of mass, with height and spin.
pub fn energy(ball: &Kinematics, radius: f64) -> f64 {
    0.5 * ball.velocity.norm_squared()
        + 0.2 * radius * radius * ball.spin.norm_squared()
        + GRAVITY * (ball.position.z - radius)
}

fn total_energy(shot: &Simulation, balls: BallSet, time: f64) -> f64 {
    let table = shot.table();
    balls.iter().map(|ball| table.ball_mass(ball) * energy(&shot.at(ball, time).unwrap(), table.ball_radius())).sum()
}

/// The least of `gap` from `start` to `end`, given that it changes no faster than `speed`.
fn least(start: f64, end: f64, speed: f64, gap: impl Fn(f64) -> f64) -> f64 {
    let (mut time, mut least) = (start, gap(end));
    while time < end {
        let here = gap(time);
        least = least.min(here);
        time += here.max(SAMPLE_TRAVEL) / speed;
    }
    least
}

/// `first` is the energy that the balls began with, and `lent` the most that it may ever rise by, J.
fn check(shot: &Simulation, balls: BallSet, first: f64, lent: f64) -> Result<(), String> {
    let (table, radius) = (shot.table(), shot.table().ball_radius());
    let ensure = |holds: bool, fault: &dyn Fn() -> String| if holds { Ok(()) } else { Err(fault()) };
    ensure(!shot.gave_up() && shot.is_still(), &|| "it did not end".into())?;
    table.check(&shot.layout()).map_err(|error| error.to_string())?;
    let mut paths: Vec<(Ball, Vec<Motion>)> = balls.iter().map(|ball| (ball, shot.path(ball).collect())).collect();
    for (ball, path) in &mut paths {
        if shot.state(*ball) == Some(State::Still) {
            path.last_mut().unwrap().end = shot.duration();
        }
    }

    for (index, (ball, path)) in paths.iter().enumerate() {
        for leg in path.iter().filter(|leg| leg.phase != Phase::Resting) {
            let speed = leg.velocity.norm().max(leg.at(leg.end).velocity.norm());
            let gap = least(leg.start, leg.end, speed, |time| clearance(table, leg.position_at(time)));
            ensure(gap >= -TOUCHING, &|| format!("{ball} is {} m into the table on {leg:?}", -gap))?;
        }
        for (other, other_path) in &paths[..index] {
            let (mut mine, mut theirs) = (&path[..], &other_path[..]);
            while let ([a, ..], [b, ..]) = (mine, theirs) {
                let (start, end) = (a.start.max(b.start), a.end.min(b.end));
                let speed = |time| (a.at(time).velocity - b.at(time).velocity).norm();
                let apart = |time| (a.position_at(time) - b.position_at(time)).norm() - 2.0 * radius;
                let gap = least(start, end, speed(start).max(speed(end)), apart);
                ensure(gap >= -TOUCHING, &|| format!("{ball} and {other} overlap by {} m after {start} s", -gap))?;
                (mine, theirs) = if a.end <= b.end { (&mine[1..], theirs) } else { (mine, &theirs[1..]) };
            }
        }
    }

    let mut times: Vec<f64> = paths.iter().flat_map(|(_, path)| path.iter().map(|leg| leg.start)).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    let mut lowest = first;
    for time in times {
        let now = total_energy(shot, balls, time);
        ensure(now <= lowest + lent + 1e-12 * first, &|| format!("energy rose from {lowest} to {now} at {time} s"))?;
        lowest = lowest.min(now);
    }
    Ok(())
}

/// How far a ball's surface is from the cushions; negative if it is in one, under the cloth, or low and off the cloth.
fn clearance(table: &Table, centre: Vector) -> f64 {
    let (spot, radius, bed) = (centre.xy(), table.ball_radius(), table.spec().bed);
    let open = (table.reach() - spot.abs()).min();
    if centre.z < radius - 1e-9 {
        return centre.z - radius;
    } else if open > 0.0 {
        return open;
    }
    let above = (centre.z - bed.nose_height).max(0.0);
    if !table.is_over_cloth(spot)
        && table.holes().iter().all(|hole| (spot - hole.centre).norm() > hole.radius + TOUCHING)
    {
        return above - radius;
    }
    table
        .blocks()
        .iter()
        .map(|block| (spot - block.nearest(spot)).push(above).norm() - radius)
        .fold(f64::INFINITY, f64::min)
}

fn soak(seeds: std::ops::Range<u64>) {
    let mut simulations = Table::NAMES.map(|name| Simulation::new(Table::named(name).unwrap()));
    let (mut faults, mut most_legs) = (Vec::new(), (0, 0));
    for seed in seeds {
        let case = Case::new(seed);
        let shot = &mut simulations[case.table];
        shot.set_pin_mode(PinMode::Touches);
        shot.play(&case.layout, &case.stroke);
        most_legs = most_legs.max((case.layout.balls().iter().map(|ball| shot.path(ball).count()).sum(), seed));
        let ((velocity, spin), radius) = (shot.table().launched(&case.stroke), shot.table().ball_radius());
        let first = shot.table().ball_mass(case.stroke.ball)
            * energy(&Kinematics { position: Vector::z() * radius, velocity, spin }, radius);
        faults.extend(check(shot, case.layout.balls(), first, 0.0).err().map(|fault| format!("seed {seed}: {fault}")));
    }
    println!("most legs in a shot: {} (seed {})", most_legs.0, most_legs.1);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
}

#[test]
fn awkward_shots_end_with_no_overlap_escape_or_gain_of_energy() {
    soak(0..20_000);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_awkward_shots_end_with_no_overlap_escape_or_gain_of_energy() {
    soak(1_000_000..2_000_000);
}

#[test]
fn balls_dropped_on_one_another_and_launched_on_odd_tables_end_too() {
    let changes = [
        "",
        "[balls]\nrestitution = 1\nfriction = 0\n[cushion]\nrestitution = 1\nfriction = 0\nfriction_fall = 0\n[cloth]\nrestitution = 0.9",
        "[balls]\nrestitution = 0.5\nfriction_floor = 0.5\n[cushion]\nfriction = 0.6\ngrip_along = 2\ngrip_up = 2\n[cloth]\nrestitution = 0",
        "[balls.masses]\ncue = 0.33\n[bed]\nlength = 2.9\nwidth = 1.5\nnose_height = 0.031",
    ];
    let mut faults = Vec::new();
    for seed in 0..2000 {
        let (Case { table, mut layout, .. }, rng) = (Case::new(seed), &mut Pcg64Mcg::seed_from_u64(!seed));
        let change = changes[rng.random_range(0..changes.len())];
        let table = Table::from_toml("odd", &format!("based_on = \"{}\"\n{change}", Table::NAMES[table])).unwrap();
        let (balls, radius) = (layout.balls(), table.ball_radius());
        let mut random = |size: f64| {
            if rng.random() { Vector::from_fn(|_, _| rng.random_range(-size..size)) } else { Vector::zeros() }
        };
        for ((ball, _), (_, under)) in layout.clone().iter().zip(layout.clone().iter().skip(1)).step_by(5) {
            let mut raised = layout;
            raised.raise(ball, under.push(3.0 * radius) + random(radius) + Vector::z() * random(0.2).z.abs());
            layout = if table.check(&raised).is_ok() { raised } else { layout };
        }
        if table.check(&layout).is_err() {
            continue;
        }
        let mut shot = Simulation::new(table);
        shot.set_pin_mode(PinMode::Touches);
        shot.start(&layout, Physics::Real);
        balls.iter().step_by(3).for_each(|ball| shot.launch(ball, random(4.0), random(200.0)));
        let first = total_energy(&shot, balls, 0.0);
        shot.finish();
        faults.extend(
            check(&shot, balls, first, PARTING_ENERGY)
                .err()
                .map(|fault| format!("seed {seed} {:?}: {fault}", change.get(..24))),
        );
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
}
