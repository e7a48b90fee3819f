//! Tables: their constants, their shape, and their files.

mod file;
mod fit;
mod outline;
pub mod spec;

use std::sync::{Arc, OnceLock};

pub use file::TableError;
pub use fit::LayoutError;
pub use outline::{Block, Hole};
use spec::{Pins, Set, TableSpec};

use crate::{Ball, BallSet, Spot};

/// A table with its balls and cue: the constants, and the shape that follows from them.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    name: String,
    spec: TableSpec,
    blocks: Vec<Block>,
    holes: Vec<Hole>,
}

impl Table {
    /// The built-in tables.
    pub const NAMES: [&str; 5] = ["pool-7ft", "pool-8ft", "pool-9ft", "carom", "five-pins"];

    /// One of [`Table::NAMES`].
    pub fn named(name: &str) -> Result<Arc<Self>, TableError> {
        static TABLES: [OnceLock<Arc<Table>>; Table::NAMES.len()] = [const { OnceLock::new() }; _];
        let index = Self::index_of(name)?;
        let read = || Self::from_toml(name, file::BUILT_IN[index]).expect("the built-in tables are tested");
        Ok(Arc::clone(TABLES[index].get_or_init(read)))
    }

    /// Reads the `text` of a table file; `name` is how shots will refer to it.
    pub fn from_toml(name: &str, text: &str) -> Result<Arc<Self>, TableError> {
        file::read(name, text).map(Arc::new)
    }

    /// A table of any constants, for fitting and experiments. Unlike a file's, they are not checked.
    pub fn new(name: &str, spec: TableSpec) -> Self {
        let blocks = outline::blocks(&spec.bed, spec.pockets.as_ref());
        let holes = spec.pockets.map(|pockets| outline::holes(&spec.bed, &pockets)).unwrap_or_default();
        Self { name: name.to_owned(), spec, blocks, holes }
    }

    fn index_of(name: &str) -> Result<usize, TableError> {
        Self::NAMES.iter().position(|&known| known == name).ok_or_else(|| TableError::Unknown(name.to_owned()))
    }

    /// A built-in name, or whatever the file's reader called it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All the constants.
    pub fn spec(&self) -> &TableSpec {
        &self.spec
    }

    /// Along x, between the noses.
    pub fn length(&self) -> f64 {
        self.spec.bed.length
    }

    /// Along y, between the noses.
    pub fn width(&self) -> f64 {
        self.spec.bed.width
    }

    /// The same for every ball.
    pub fn ball_radius(&self) -> f64 {
        self.spec.balls.radius
    }

    /// In kilograms.
    pub fn ball_mass(&self, ball: Ball) -> f64 {
        self.spec.balls.masses.get(&ball).copied().unwrap_or(self.spec.balls.mass)
    }

    /// The balls that may be put on it.
    pub fn balls(&self) -> BallSet {
        match self.spec.balls.set {
            Set::Pool => BallSet::POOL,
            Set::Carom => BallSet::CAROM,
        }
    }

    /// The x and y of a ball that touches the foot and left nose lines.
    pub fn reach(&self) -> Spot {
        (Spot::new(self.length(), self.width()) / 2.0).add_scalar(-self.ball_radius())
    }

    /// The corner of the rails' outer edge, at +x and +y.
    pub fn outer_edge(&self) -> Spot {
        (Spot::new(self.length(), self.width()) / 2.0).add_scalar(self.spec.bed.rail_width)
    }

    /// The lengths of cushion, anticlockwise: six with pockets, four without.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// None, or six in the order of [`Pocket::index`](crate::Pocket::index).
    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }

    /// Whether it has pockets.
    pub fn has_pockets(&self) -> bool {
        !self.holes.is_empty()
    }

    /// The pins' places and shape, if it has them.
    pub fn pins(&self) -> Option<&Pins> {
        self.spec.pins.as_ref()
    }

    /// The hole that `spot` is over.
    pub fn hole_under(&self, spot: Spot) -> Option<&Hole> {
        self.holes.iter().find(|hole| (spot - hole.centre).norm_squared() < hole.radius * hole.radius)
    }

    /// Whether `spot` is within the nose lines or between a pocket's facings.
    pub fn is_over_cloth(&self, spot: Spot) -> bool {
        let beyond = (spot.x.abs() - self.length() / 2.0).max(spot.y.abs() - self.width() / 2.0);
        let on_block = |block: &Block| block.covers(spot);
        let finite = spot.x.is_finite() && spot.y.is_finite();
        finite
            && (beyond <= 0.0
                || self.has_pockets() && beyond < self.spec.bed.cushion_width && !self.blocks.iter().any(on_block))
    }
}
