//! The table, the balls and the guides, for one eye.

use std::f64::consts::FRAC_PI_2;

use ferrule_physics::Pocket;
use ferrule_render::{Area, BallPose, BallStyle, Cloth, CuePose, Fov, Path, Ring, RingKind};
use nalgebra::UnitQuaternion;
use strum::VariantArray;

use super::*;

/// Straight down on `spot`, showing `span` metres from top to bottom.
fn above(spot: Spot, span: f64) -> Eye {
    Eye::orbit(spot.push(0.0), FRAC_PI_2, FRAC_PI_2, 1.0, Fov::across(2.0 * (span / 2.0).atan(), ASPECT))
}

#[test]
fn a_ball_is_round_and_of_its_true_size_at_any_distance() {
    let table = named("carom");
    let (radius, fov) = (table.ball_radius(), Fov::across(0.2, ASPECT));
    // Too high to cast a shadow, so that it is all that differs from the bare table.
    let centre = Vector::z() * 0.6;
    let scene = Scene { balls: vec![BallPose::as_racked(RED_BALL, centre)], ..Scene::default() };
    for &quality in Quality::VARIANTS {
        let mut studio = Studio::new(&table, quality);
        for distance in [0.4, 1.0, 3.0] {
            let eye = Eye::orbit(centre, 0.0, FRAC_PI_2, distance, fov);
            let (centre, size) = find(&studio.change(&scene, eye), |pixel| pixel != [0; 3]);
            let expected = f64::from(SIZE[1]) * (radius / distance).asin().tan() / fov.up.tan();
            // A pixel at each side is partly covered.
            assert!(size.add_scalar(-expected).amax() <= 2.0, "{quality}: {size:?}, not {expected}");
            assert!((centre - Spot::new(240.0, 135.0)).amax() <= 1.0, "{quality}: at {centre:?}");
        }
    }
}

#[test]
fn solids_and_stripes_have_their_colours_and_a_number_of_their_own() {
    let table = named("pool-9ft");
    let mut studio = Studio::new(&table, Quality::Low);
    let (radius, eye) = (table.ball_radius(), above(Spot::zeros(), 0.06));
    let on_ball = |x: f64, y: f64| Vector::new(x, y, 1.0 + (1.0 - x * x - y * y).sqrt()) * radius;
    let hue = |pixel: [u8; 3]| Vector::from(pixel.map(f64::from)).normalize();
    let mut inks: Vec<Vec<bool>> = Vec::new();
    for ball in (1..=15).map(Ball::numbered) {
        let mut scene = one_ball(&table, ball, Spot::zeros());
        scene.balls[0].rotation = UnitQuaternion::identity();
        let picture = studio.picture(&scene, eye);

        let (band, cap) = (seen(&picture, &eye, on_ball(0.62, 0.3)), seen(&picture, &eye, on_ball(0.0, 0.72)));
        if ball == Ball::numbered(8) {
            assert!(brightness(band) < 50.0, "the 8 is {band:?}");
        } else {
            let colour = BallStyle::Classic.colour(ball);
            assert!(hue(band).angle(&hue(colour)) < 0.25, "the {ball} is {band:?}, not {colour:?}");
        }
        assert_eq!(cap.iter().all(|&channel| channel > 170), ball.number() > Some(8), "the {ball}'s cap is {cap:?}");

        let disc = (-14..=14)
            .flat_map(|x| (-14..=14).map(move |y| Spot::new(x.into(), y.into()) * 0.03))
            .filter(|spot| spot.norm() < 0.42);
        let ink: Vec<_> = disc.map(|spot| brightness(seen(&picture, &eye, on_ball(spot.x, spot.y))) < 150.0).collect();
        let share = ink.iter().filter(|&&dark| dark).count() as f64 / ink.len() as f64;
        assert!((0.08..0.45).contains(&share), "ink covers {share} of the {ball}'s disc");
        assert!(
            inks.iter().all(|other| other.iter().zip(&ink).filter(|(a, b)| a != b).count() > 20),
            "the {ball} looks like another"
        );
        inks.push(ink);
    }
}

#[test]
fn markings_turn_with_the_ball() {
    let table = named("pool-9ft");
    let eye = above(Spot::zeros(), 0.06);
    let mut scene = one_ball(&table, Ball::numbered(3), Spot::zeros());
    // Rolled 0.8 rad toward +y, the number's disc is that far round from the top.
    scene.balls[0].rotation = UnitQuaternion::from_euler_angles(-0.8, 0.0, 0.0);
    let picture = Studio::new(&table, Quality::Low).picture(&scene, eye);
    let at = |angle: f64| seen(&picture, &eye, Vector::new(0.0, angle.sin(), 1.0 + angle.cos()) * table.ball_radius());
    assert!(brightness(at(0.42)) > 200.0 && is_red(at(-0.42)), "{:?} {:?}", at(0.42), at(-0.42));
}

#[test]
fn a_ball_and_the_cue_shade_the_cloth_beneath_them() {
    let table = named("carom");
    let mut studio = Studio::new(&table, Quality::Low);
    let eye = Eye::orbit(Vector::zeros(), FRAC_PI_2, 0.35, 0.6, Fov::across(0.4, ASPECT));
    let cue = CuePose { tip: Vector::new(-0.06, 0.0, 0.03), direction: Vector::x(), length: CuePose::USUAL_LENGTH };
    let bare = studio.picture(&Scene::default(), eye);
    let shaded = studio.picture(&Scene { cue: Some(cue), ..one_ball(&table, RED_BALL, Spot::zeros()) }, eye);
    let share = |x, y| [&shaded, &bare].map(|picture| brightness(seen(picture, &eye, Vector::new(x, y, 0.0))));
    for (x, y, expected) in [(0.0, -0.018, 0.0..0.55), (-0.14, 0.0, 0.4..0.85), (0.15, -0.05, 0.999..1.001)] {
        let [shaded, bare] = share(x, y);
        assert!(expected.contains(&(shaded / bare)), "at ({x}, {y}): {shaded} of {bare}");
    }
}

#[test]
fn holes_are_drawn_where_balls_drop() {
    let table = named("pool-9ft");
    let mut studio = Studio::new(&table, Quality::Low);
    for hole in table.holes() {
        let edge = hole.centre - hole.axis * hole.radius;
        let eye = above(edge, 0.15);
        let picture = studio.picture(&Scene::default(), eye);
        let [shelf, drop] = [-0.002, 0.002].map(|past| seen(&picture, &eye, (edge + hole.axis * past).push(0.0)));
        assert!(is_green(shelf) && brightness(drop) < 15.0, "{:?}: {shelf:?}, then {drop:?}", hole.pocket);
    }
}

#[test]
fn nothing_comes_between_the_eye_and_the_cloth() {
    let table = named("pool-9ft");
    let mut studio = Studio::new(&table, Quality::Low);
    let target = Vector::new(0.1, 0.0, 0.0);
    // Through the lamps, the ceiling, the walls and what hangs on them.
    for (pitch, distance) in
        [(FRAC_PI_2, 1.3), (FRAC_PI_2, 2.0), (0.95, 1.8), (1.2, 9.0), (0.2, 3.5), (0.2, 3.8), (0.2, 12.0)]
    {
        for heading in [0.0, 0.7, FRAC_PI_2, 2.0 * FRAC_PI_2, -FRAC_PI_2] {
            let eye = Eye::orbit(target, heading, pitch, distance, Fov::across(0.1 / distance, 1.0));
            let picture = studio.pictures(&Scene::default(), &[eye], [16, 16], Stereo::SideBySide).remove(0);
            let wanted = Cloth::default().colour();
            let is_cloth = |pixel: &[u8; 3]| (0..3).all(|channel| pixel[channel].abs_diff(wanted[channel]) < 35);
            assert!(
                picture.pixels.iter().all(is_cloth),
                "from {heading}, {pitch}, {distance}: {:?}",
                picture.pixel(8, 8)
            );
        }
    }
}

#[test]
fn a_slanting_edge_has_no_steps_at_any_quality() {
    let table = named("carom");
    let nose = Spot::new(0.0, table.width() / 2.0 + table.spec().bed.cushion_width);
    let eye = Eye::orbit(nose.push(table.spec().bed.rail_height), FRAC_PI_2 + 0.03, 1.0, 2.0, Fov::across(0.3, ASPECT));
    for &quality in Quality::VARIANTS {
        let picture = Studio::new(&table, quality).picture(&Scene { cloth: Cloth::Blue, ..Scene::default() }, eye);
        // Wood has next to no blue, so a column's sum of blue tells where it meets the cloth, to a fraction of a pixel.
        let blue = |x, y| f64::from(picture.pixel(x, y)[2]);
        let contrast = (200..280).map(|x| blue(x, 140) - blue(x, 130)).sum::<f64>() / 80.0;
        let places: Vec<_> = (200..280).map(|x| (132..138).map(|y| blue(x, y)).sum::<f64>() / contrast).collect();
        let step = places.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
        assert!((places[0] - places[79]).abs() > 1.5, "{quality}: the edge does not cross these rows");
        assert!(step < 0.55, "{quality}: a step of {step} pixels");
    }
}

#[test]
fn the_picture_is_the_same_whether_or_not_the_target_is_srgb() {
    let table = named("five-pins");
    let eye = Eye::down_the_cue(Vector::new(-0.3, 0.0, 0.03), 0.1, 0.3, 0.5, ASPECT);
    let scene = one_ball(&table, Ball::YELLOW, Spot::new(-0.3, 0.0));
    let [plain, srgb] = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb]
        .map(|format| Studio::on(&GPU, &table, Quality::Low, format).picture(&scene, eye));
    assert!(difference(&plain, &srgb) < 1.5, "{}", difference(&plain, &srgb));
}

#[test]
fn each_guide_shows_where_it_is_put() {
    let table = named("pool-9ft");
    let mut studio = Studio::new(&table, Quality::Low);
    let (radius, spot) = (table.ball_radius(), Spot::new(1.1, 0.5));
    let (centre, none) = (spot.push(radius), Scene::default);
    let ring = |kind| Scene { rings: vec![Ring { centre: spot, kind }], ..none() };
    let path = Path { ball: Ball::numbered(8), points: vec![centre - Vector::x() * 0.1, centre] };
    let guides = [
        ("path", Scene { paths: vec![path], ..none() }, spot - Spot::x() * 0.05),
        ("ghost", Scene { ghost: Some(centre), ..none() }, spot),
        ("legal ring", ring(RingKind::Legal), spot),
        ("chosen ring", ring(RingKind::Chosen), spot),
        ("refused ring", ring(RingKind::Refused), spot),
        ("cursor", Scene { cursor: Some(centre), ..none() }, spot),
        (
            "area",
            Scene { legal_area: Some(Area { min: spot.add_scalar(-0.1), max: spot }), ..none() },
            spot.add_scalar(-0.05),
        ),
        ("call", Scene { called_pocket: Some(Pocket::FootLeft), ..none() }, Spot::new(1.29, 0.655)),
    ];
    let eye = above(spot, 0.6);

    for (name, scene, middle) in guides {
        let (found, _) = find(&studio.change(&scene, eye), |pixel| pixel[0] > 25);
        let found = eye.pick(found.component_div(&Spot::new(SIZE[0].into(), SIZE[1].into())), 0.0).unwrap();
        assert!((found - middle).norm() < 0.015, "the {name} is at {found:?}");
    }
}
