//! A table's constants, as its file gives them: SI units, and angles in degrees.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Ball;

/// The whole of a table file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each section is described by its type")]
pub struct TableSpec {
    pub bed: Bed,
    pub balls: Balls,
    pub cloth: Cloth,
    pub cushion: Rubber,
    pub cue: Cue,
    pub pockets: Option<Pockets>,
    pub pins: Option<Pins>,
}

/// The table's sizes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bed {
    /// Between the noses of the head and foot cushions.
    pub length: f64,
    /// Between the noses of the long cushions.
    pub width: f64,
    /// Of the cushions' noses above the cloth.
    pub nose_height: f64,
    /// From a nose back to the wood.
    pub cushion_width: f64,
    /// Of the wood's top above the cloth.
    pub rail_height: f64,
    /// From a nose to the table's outer edge.
    pub rail_width: f64,
    /// Of the cloth above the floor.
    pub height: f64,
}

/// Which balls a table takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Set {
    /// `cue` and `1` to `15`.
    Pool,
    /// `cue`, `yellow` and `red`.
    Carom,
}

/// The balls, and how they meet one another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Balls {
    /// Their names.
    pub set: Set,
    /// The same for all.
    pub radius: f64,
    /// Of each ball not in `masses`.
    pub mass: f64,
    /// Of balls that differ, such as a bar table's cue ball.
    #[serde(default)]
    pub masses: BTreeMap<Ball, f64>,
    /// Parting speed over closing speed.
    pub restitution: f64,
    /// Force over overlap^1.5.
    pub stiffness: f64,
    /// At a slip speed s, friction is `friction_floor + friction × exp(−friction_decay × s)`.
    pub friction: f64,
    /// s/m.
    pub friction_decay: f64,
    /// What is left at a very fast slip.
    pub friction_floor: f64,
}

/// The cloth and the slate under it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cloth {
    /// Friction of a slipping ball.
    pub sliding: f64,
    /// A ball rolling at v slows at g × (`rolling + rolling_drag × v²`).
    pub rolling: f64,
    /// s²/m².
    pub rolling_drag: f64,
    /// Spin ω about the vertical dies at `spin_decay + spin_drag × ω`, rad/s², except while the ball slides.
    pub spin_decay: f64,
    /// 1/s.
    pub spin_drag: f64,
    /// Of a bounce.
    pub restitution: f64,
}

/// The cushions' rubber.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubber {
    /// Of a slow ball that meets it square on.
    pub restitution: f64,
    /// What restitution loses for each m/s of closing speed.
    pub restitution_per_speed: f64,
    /// What it would lose if slip along the nose were all of the contact's motion.
    pub restitution_per_slip: f64,
    /// At a closing speed of v m/s, friction is `friction − friction_fall × v/(1 + v)`.
    pub friction: f64,
    /// What friction loses at a very high speed.
    pub friction_fall: f64,
    /// The part of a ball's slip along the nose that gripping removes; over 1, the rubber throws it back.
    pub grip_along: f64,
    /// The same for slip up the nose.
    pub grip_up: f64,
    /// The part of its topspin that a ball loses by rolling in the dent that it makes.
    pub roll_loss: f64,
}

/// The cue.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// Of the whole cue.
    pub mass: f64,
    /// Of the tip.
    pub restitution: f64,
    /// A ball's mass over that of the shaft's end. The higher it is, the less the squirt.
    pub end_mass_ratio: f64,
}

/// The two kinds of pocket.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pockets {
    /// Four of these.
    pub corner: Opening,
    /// Two of these.
    pub side: Opening,
}

/// The shape of a pocket.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// From point to point.
    pub mouth: f64,
    /// Between a facing and its nose line, through the rubber.
    pub facing_angle: f64,
    /// From the middle of the mouth to the hole's edge.
    pub shelf: f64,
    /// Of the hole in the slate.
    pub hole_radius: f64,
}

/// The five pins.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    /// From the red pin to each white.
    pub spacing: f64,
    /// Of a standing pin.
    pub height: f64,
    /// Across the head.
    pub head_width: f64,
    /// Across the widest part.
    pub belly_width: f64,
    /// Across the foot.
    pub base_width: f64,
    /// Of one pin.
    pub mass: f64,
}
