//! Whether balls can lie where they are put.

use super::Table;
use crate::{Ball, BallSet, Cushion, Layout, Pocket, Spot, TOUCHING, Vector};

/// No ceiling is higher, m.
const HIGHEST: f64 = 10.0;

/// Why a ball cannot be where a layout has it. Lengths are in metres.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum LayoutError {
    #[error("this table has no ball {ball}; its balls are {}", list(*valid))]
    Foreign { ball: Ball, valid: BallSet },
    #[error("balls {ball} and {other} overlap by {}", length(*depth))]
    Overlap { ball: Ball, other: Ball, depth: f64 },
    #[error("ball {ball} is {} into the {cushion} cushion", length(*depth))]
    InCushion { ball: Ball, cushion: Cushion, depth: f64 },
    #[error("ball {ball} is over the {pocket} pocket's hole")]
    InPocket { ball: Ball, pocket: Pocket },
    #[error("ball {ball} at ({x}, {y}) is off the cloth, which reaches ±{reach_x} m by ±{reach_y} m from its centre")]
    Outside { ball: Ball, x: f64, y: f64, reach_x: f64, reach_y: f64 },
    #[error("ball {ball} has z = {z}, but its centre must be from one radius ({radius} m) to {HIGHEST} m high")]
    Height { ball: Ball, z: f64, radius: f64 },
}

fn list(balls: BallSet) -> String {
    balls.iter().map(Ball::name).collect::<Vec<_>>().join(", ")
}

fn length(metres: f64) -> String {
    if metres < 1e-4 { format!("{:.1} µm", metres * 1e6) } else { format!("{:.1} mm", metres * 1e3) }
}

impl Table {
    /// Whether every ball is one of this table's, above its cloth, and clear of the cushions and the other balls.
    pub fn check(&self, layout: &Layout) -> Result<(), LayoutError> {
        let radius = self.ball_radius();
        let mut placed = arrayvec::ArrayVec::<(Ball, Vector), { Ball::COUNT }>::new();
        for (ball, spot) in layout.iter() {
            let position = spot.push(layout.height(ball).unwrap_or(radius));
            self.check_alone(ball, position)?;
            for &(other, centre) in &placed {
                self.check_pair((other, centre), (ball, position))?;
            }
            placed.push((ball, position));
        }
        Ok(())
    }

    /// Whether `ball` could be set down at `spot` among the other balls of `layout`.
    pub fn check_spot(&self, layout: &Layout, ball: Ball, spot: Spot) -> Result<(), LayoutError> {
        let radius = self.ball_radius();
        self.check_alone(ball, spot.push(radius))?;
        layout.iter().filter(|&(other, _)| other != ball).try_for_each(|(other, at)| {
            self.check_pair((ball, spot.push(radius)), (other, at.push(layout.height(other).unwrap_or(radius))))
        })
    }

    /// [`Table::check_spot`], without the reason.
    pub fn fits(&self, layout: &Layout, ball: Ball, spot: Spot) -> bool {
        self.check_spot(layout, ball, spot).is_ok()
    }

    #[inline]
    fn check_pair(&self, (ball, a): (Ball, Vector), (other, b): (Ball, Vector)) -> Result<(), LayoutError> {
        let diameter = 2.0 * self.ball_radius();
        let (apart, least) = ((a - b).norm_squared(), diameter - TOUCHING);
        if apart < least * least {
            Err(LayoutError::Overlap { ball, other, depth: diameter - apart.sqrt() })
        } else {
            Ok(())
        }
    }

    fn check_alone(&self, ball: Ball, position: Vector) -> Result<(), LayoutError> {
        let (radius, reach, spot) = (self.ball_radius(), self.reach(), position.xy());
        if !self.balls().contains(ball) {
            return Err(LayoutError::Foreign { ball, valid: self.balls() });
        }
        if !(radius - TOUCHING..=HIGHEST).contains(&position.z) {
            return Err(LayoutError::Height { ball, z: position.z, radius });
        }
        if spot.x.abs() <= reach.x && spot.y.abs() <= reach.y {
            return Ok(());
        }
        if let Some(hole) = self.hole_under(spot) {
            return Err(LayoutError::InPocket { ball, pocket: hole.pocket });
        }
        if !self.is_over_cloth(spot) {
            let (reach_x, reach_y) = (self.length() / 2.0, self.width() / 2.0);
            return Err(LayoutError::Outside { ball, x: spot.x, y: spot.y, reach_x, reach_y });
        }
        self.blocks().iter().try_for_each(|block| {
            let depth = radius - (block.nearest(spot) - spot).norm();
            if depth > TOUCHING { Err(LayoutError::InCushion { ball, cushion: block.cushion, depth }) } else { Ok(()) }
        })
    }
}
