//! The same shot gives the same bits, however it is run.

use ferrule_physics::{PinMode, Stroke};

use super::soak::Case;
use super::*;

fn played(case: &Case, physics: Physics) -> Simulation {
    let mut shot = set_out(Table::NAMES[case.table], &case.layout, physics);
    shot.strike(&case.stroke);
    shot
}

#[test]
fn ticks_of_ten_milliseconds_give_the_bits_of_one_run() {
    for case in (0..300).map(Case::new) {
        let (mut whole, mut ticked) = (played(&case, Physics::Real), played(&case, Physics::Real));
        whole.finish();
        while !ticked.is_still() {
            ticked.advance_to(ticked.time() + 0.01);
        }
        assert_eq!((ticked.layout(), ticked.duration()), (whole.layout(), whole.duration()));
        assert_eq!(ticked.events(), whole.events());
    }
}

/// The sum was taken from a release build on x86-64 Linux. A change to the physics or its constants changes it;
/// a change of compiler, optimisation or platform must not.
#[test]
fn every_build_gives_the_same_bits() {
    let mut sum = 0_u64;
    for case in (0..300).map(Case::new) {
        let mut shot = played(&case, Physics::Real);
        shot.finish();
        let spots = shot.layout().iter().flat_map(|(_, spot)| [spot.x, spot.y]).collect::<Vec<_>>();
        let numbers = shot.events().iter().map(|event| event.time).chain(spots).chain([shot.duration()]);
        sum = numbers.fold(sum, |sum, number| sum.rotate_left(5).wrapping_add(number.to_bits()));
    }
    assert_eq!(sum, 3_589_252_739_418_646_549);
}

#[test]
fn the_names_of_the_balls_do_not_matter() {
    for case in (0..500).map(Case::new) {
        let mut first = played(&case, Physics::Real);
        let balls: Vec<Ball> = first.table().balls().iter().collect();
        let renamed = |ball| balls[balls.len() - 1 - balls.iter().position(|&known| known == ball).unwrap()];
        let rename = |layout: Layout| layout.iter().map(|(ball, spot)| (renamed(ball), spot)).collect::<Layout>();
        let stroke = Stroke { ball: renamed(case.stroke.ball), ..case.stroke };
        let mut second = played(&Case { layout: rename(case.layout), stroke, ..case }, Physics::Real);
        first.finish();
        second.finish();
        assert_eq!(rename(first.layout()), second.layout());
    }
}

#[test]
fn a_warm_simulation_gives_the_same_bits_and_allocates_nothing() {
    let cases: Vec<Case> = (0..300).map(Case::new).collect();
    let mut simulations = Table::NAMES.map(|name| Simulation::new(Table::named(name).unwrap()));
    simulations.iter_mut().for_each(|simulation| simulation.set_pin_mode(PinMode::Touches));
    let mut play = |case: &Case| {
        simulations[case.table].play(&case.layout, &case.stroke);
        simulations[case.table].layout()
    };
    let cold: Vec<Layout> = cases.iter().map(&mut play).collect();
    let warm = allocation_counter::measure(|| {
        cases.iter().zip(&cold).rev().for_each(|(case, cold)| assert_eq!(play(case), *cold))
    });
    assert_eq!(warm.count_total, 0);
}

#[test]
fn ideal_balls_keep_their_energy_for_an_hour() {
    let mut spec = Table::named("pool-9ft").unwrap().spec().clone();
    spec.pockets = None;
    let mut shot = Simulation::new(Table::new("no pockets", spec).into());
    let balls = layout(&known::tight_rack());
    shot.start(&balls, Physics::Ideal);
    shot.strike(&Stroke::new(3.0, 0.01));
    let total = |shot: &Simulation| balls.balls().iter().map(|ball| soak::energy(&now(shot, ball), R)).sum::<f64>();
    let first = total(&shot);
    shot.advance_to(3600.0);
    assert!(!shot.is_still());
    assert_near(total(&shot) / first, 1.0, 1e-9);
    shot.table().check(&shot.layout()).unwrap();
}

#[test]
fn an_ideal_ball_bounces_to_the_same_height_for_an_hour() {
    let mut balls = Layout::new();
    balls.raise(CUE, Vector::new(0.0, 0.0, 0.2));
    let mut shot = set_out("carom", &balls, Physics::Ideal);
    shot.advance_to(3600.0);
    assert_near(soak::energy(&now(&shot, CUE), 0.0) / (9.81 * 0.2), 1.0, 1e-9);
}
