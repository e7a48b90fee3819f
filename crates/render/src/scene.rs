//! What to draw: plain data, in the table's frame (metres; origin at the centre of the cloth, z up).

use ferrule_physics::{Ball, Layout, Motion, Pin, Pocket, Simulation, Spot, Table, Vector, spec};
use nalgebra::{Isometry3, UnitQuaternion};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// Everything that can change from one frame to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub balls: Vec<BallPose>,
    pub pins: Vec<PinPose>,
    pub cue: Option<CuePose>,
    pub paths: Vec<Path>,
    /// The centre of a see-through ball: where the cue ball will be at its first contact.
    pub ghost: Option<Vector>,
    pub rings: Vec<Ring>,
    pub called_pocket: Option<Pocket>,
    /// The positioning cursor.
    pub cursor: Option<Vector>,
    /// Where a ball in hand may go.
    pub legal_area: Option<Area>,
    /// Chalked on the cloth.
    pub lines: Vec<[Spot; 2]>,
    /// The centre and radius of a circle in which a ball should stop.
    pub zone: Option<(Spot, f64)>,
    pub cloth: Cloth,
    pub ball_style: BallStyle,
    /// Of the cloth above the floor, if not the table's own. The cloth stays at z = 0; the floor moves.
    pub table_height: Option<f64>,
    pub panel: Option<Panel>,
    pub pointer: Option<Pointer>,
    /// Grip poses, as OpenXR defines them, but in the table's frame.
    pub controllers: Vec<Isometry3<f64>>,
    /// 0 shows the scene and 1 is black.
    pub fade: f64,
}

impl Scene {
    /// The balls of a layout, turned as [`BallPose::as_racked`] turns them, and each pin whose spot is free.
    pub fn of(table: &Table, layout: &Layout) -> Self {
        let pose = |ball| Some(BallPose::as_racked(ball, layout.position(ball, table.ball_radius())?));
        let balls: Vec<_> = Ball::all().filter_map(pose).collect();
        let standing = |pins: &spec::Pins| {
            let has_room =
                |&pin: &Pin| !balls.iter().any(|ball| pins.is_covered(pin, ball.position, table.ball_radius()));
            let pose = |pin| PinPose { pose: pins.spot(pin).push(0.0).into(), red: pin == Pin::Red };
            Pin::ALL.into_iter().filter(has_room).map(pose).collect()
        };
        let pins = table.pins().map(standing).unwrap_or_default();
        Self { balls, pins, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallPose {
    pub ball: Ball,
    pub position: Vector,
    /// Unturned, the number faces up and reads upright in the top view.
    pub rotation: UnitQuaternion<f64>,
}

impl BallPose {
    /// Turned as a hand might leave it: each ball differently, its number seen from above and from the head end.
    pub fn as_racked(ball: Ball, position: Vector) -> Self {
        let scatter = |step: f64| ((ball.index() as f64 + 1.0) * step).fract() - 0.5;
        let upright = UnitQuaternion::from_euler_angles(0.0, 0.0, -1.1 + 1.5 * scatter(0.618));
        let tipped = UnitQuaternion::from_euler_angles(0.7 * scatter(0.755), -0.6 + 0.5 * scatter(0.570), 0.0);
        Self { ball, position, rotation: tipped * upright }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PinPose {
    /// Of the centre of its base; unturned, it stands along +z.
    pub pose: Isometry3<f64>,
    /// The centre pin is red and the others are white.
    pub red: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CuePose {
    /// The foremost point of the tip.
    pub tip: Vector,
    /// Unit vector from the butt toward the tip.
    pub direction: Vector,
    pub length: f64,
}

impl CuePose {
    pub const USUAL_LENGTH: f64 = ferrule_physics::cue::LENGTH;
}

/// The way that a ball's centre goes. It is drawn on the cloth beneath, in the ball's colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub ball: Ball,
    pub points: Vec<Vector>,
}

impl Path {
    /// Where a path is cut short. A real shot's has a few hundred points; a frictionless one's need never end.
    pub const MOST_POINTS: usize = 2000;

    /// The path so far of each ball that has moved.
    pub fn all(simulation: &Simulation) -> Vec<Self> {
        Ball::all().filter_map(|ball| Self::until(simulation, ball, f64::INFINITY)).collect()
    }

    /// A ball's path up to `time` on the shot's clock, if it has moved by then.
    pub fn until(simulation: &Simulation, ball: Ball, time: f64) -> Option<Self> {
        /// The most that a curve strays from the lines drawn for it, m.
        const SAG: f64 = 0.0003;
        let samples = |leg: Motion| {
            let duration = (leg.end.min(time) - leg.start).max(0.0);
            let heading = leg.velocity.xy().try_normalize(0.0).unwrap_or_default();
            let (forward, sideways) = (leg.acceleration.xy().dot(&heading), leg.acceleration.xy().perp(&heading));
            let turns_back = leg.velocity.xy().norm() + forward * duration < -1e-6;
            let bend = if turns_back { leg.acceleration.xy().norm() } else { sideways.abs() };
            let steps = (duration * (bend / (8.0 * SAG)).sqrt()).ceil().clamp(1.0, 64.0);
            (0..=steps as u32).map(move |step| leg.position_at(leg.start + duration * f64::from(step) / steps))
        };
        let mut points: Vec<Vector> = Vec::new();
        for point in simulation.path(ball).take_while(|leg| leg.start < time).flat_map(samples) {
            if points.len() < Self::MOST_POINTS && points.last().is_none_or(|last| (point - last).xy().norm() > SAG) {
                points.push(point);
            }
        }
        (points.len() > 1).then_some(Self { ball, points })
    }
}

/// A ring on the cloth, a little wider than a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    pub centre: Spot,
    pub kind: RingKind,
}

/// Each kind has its own pattern as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RingKind {
    /// Thin and white: a ball that may be hit first.
    Legal,
    /// Bold and gold: the ball called, or in hand.
    Chosen,
    /// Dashed and red: the wrong ball, or no room here.
    Refused,
}

/// A rectangle of the cloth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Spot,
    pub max: Spot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Cloth {
    #[default]
    Green,
    Blue,
    Burgundy,
    Grey,
    Camel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum BallStyle {
    #[default]
    Classic,
    /// Colours that stay apart for colour-blind players, and larger numbers.
    #[strum(to_string = "Colour-blind")]
    ColourBlind,
}

/// A rectangle in the room that shows the texture given to `Renderer::set_panel_texture`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Of its centre: x to the reader's right, y up, z toward the reader.
    pub pose: Isometry3<f64>,
    pub width: f64,
    pub height: f64,
}

/// A ray from a controller, with a dot at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub from: Vector,
    pub to: Vector,
}
