//! What the ball and shadow shaders are told.

use bytemuck::{Pod, Zeroable};
use ferrule_physics::{Ball, Table, Vector};

use crate::model::narrow;
use crate::palette::linear;
use crate::{BallPose, BallStyle, Scene};

/// As many as can touch a ball on the cloth.
const NEIGHBOURS: usize = 6;
/// In radii. Further off, a ball's reflection in another is a speck.
const NEIGHBOURHOOD: f64 = 9.0;

/// Laid out as `Ball` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct BallInstance {
    centre: [f32; 3],
    unturn: [f32; 4],
    colour: [f32; 3],
    band: f32,
    cell: f32,
    disc: f32,
    spots: f32,
    ghost: f32,
    near: [Neighbour; NEIGHBOURS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Neighbour {
    offset: [f32; 3],
    colour: [u8; 3],
    presence: u8,
}

/// Farthest from `viewer` first, since their outlines blend; the ghost comes last, since all of it does.
pub fn instances(scene: &Scene, table: &Table, viewer: Vector) -> Vec<BallInstance> {
    let mut balls: Vec<_> = scene.balls.iter().collect();
    balls.sort_by(|a, b| (b.position - viewer).norm().total_cmp(&(a.position - viewer).norm()));
    let ghost = scene.ghost.map(|centre| BallInstance { centre: narrow(centre), ghost: 1.0, ..Zeroable::zeroed() });
    balls.into_iter().map(|pose| instance(pose, scene, table.ball_radius())).chain(ghost).collect()
}

fn instance(pose: &BallPose, scene: &Scene, radius: f64) -> BallInstance {
    let style = scene.ball_style;
    let colour_blind = style == BallStyle::ColourBlind;
    let number = pose.ball.number();
    // In radii. For the colour-blind, the three carom balls are spotted, striped and plain.
    let striped = number.is_some_and(|number| number > 8) || colour_blind && pose.ball == Ball::YELLOW;
    let spotted = pose.ball == Ball::CUE || !colour_blind && pose.ball == Ball::YELLOW;
    let disc = if colour_blind { 0.54 } else { 0.46 };
    BallInstance {
        centre: narrow(pose.position),
        unturn: narrow(pose.rotation.inverse().coords),
        colour: linear(style.colour(pose.ball)),
        band: if striped { disc + 0.12 } else { 2.0 },
        cell: number.map_or(0.0, f32::from),
        disc: number.map_or(0.0, |_| disc),
        spots: if spotted { 0.12 } else { 0.0 },
        ghost: 0.0,
        near: neighbours(pose, scene, radius),
    }
}

fn neighbours(pose: &BallPose, scene: &Scene, radius: f64) -> [Neighbour; NEIGHBOURS] {
    let others = scene.balls.iter().filter(|other| other.ball != pose.ball);
    let mut others: Vec<_> = others.map(|other| ((other.position - pose.position) / radius, other.ball)).collect();
    others.sort_by(|a, b| a.0.norm().total_cmp(&b.0.norm()));
    // Each fades out before a nearer ball takes its place, so that none pops.
    let horizon =
        others.get(NEIGHBOURS).map_or(NEIGHBOURHOOD, |first_left_out| first_left_out.0.norm().min(NEIGHBOURHOOD));
    let mut near = [Neighbour { offset: [0.0, 0.0, 100.0], ..Zeroable::zeroed() }; NEIGHBOURS];
    for (slot, (offset, ball)) in near.iter_mut().zip(others) {
        let colour = linear(scene.ball_style.colour(ball)).map(|channel| (255.0 * channel) as u8);
        *slot = Neighbour { offset: narrow(offset), colour, presence: (255.0 * (horizon - offset.norm())) as u8 };
    }
    near
}

/// Spheres, as centre and radius, whose shadows are those of the balls and the pins.
pub fn shadow_casters(scene: &Scene, table: &Table) -> Vec<[f32; 4]> {
    let balls = scene.balls.iter().map(|ball| (ball.position, table.ball_radius()));
    let pins = table.pins().into_iter().flat_map(|pins| {
        let parts = [(0.25, 0.5 * pins.belly_width), (0.55, 0.38 * pins.belly_width), (0.86, 0.5 * pins.head_width)];
        let on_axis =
            |pin: &crate::PinPose, share: f64| (pin.pose * nalgebra::Point3::new(0.0, 0.0, share * pins.height)).coords;
        scene.pins.iter().flat_map(move |pin| parts.map(|(share, radius)| (on_axis(pin, share), radius)))
    });
    // Higher than this, a shadow has spread to nothing.
    const HIGHEST: f64 = 0.5;
    let over_the_cloth = balls.chain(pins).filter(|(centre, _)| (0.0..HIGHEST).contains(&centre.z));
    over_the_cloth.map(|(centre, radius)| narrow(centre.push(radius))).collect()
}
