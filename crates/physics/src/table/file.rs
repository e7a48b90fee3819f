//! Reading a table file, and refusing a table that could not be built.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Table;
use super::spec::TableSpec;

pub(super) const BUILT_IN: [&str; Table::NAMES.len()] = [
    include_str!("../../../../assets/tables/pool-7ft.toml"),
    include_str!("../../../../assets/tables/pool-8ft.toml"),
    include_str!("../../../../assets/tables/pool-9ft.toml"),
    include_str!("../../../../assets/tables/carom.toml"),
    include_str!("../../../../assets/tables/five-pins.toml"),
];

/// Why there is no such table.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// No built-in table has this name.
    #[error("unknown table `{0}`; the tables are {names}", names = Table::NAMES.join(", "))]
    Unknown(String),
    /// The file is wrong.
    #[error("line {line}: {problem}")]
    Invalid {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
}

/// Ranges wide enough for any cue sport, and narrow enough to catch inches, millimetres and grams. `*` is any key.
const RANGES: &[(&str, f64, f64, &str)] = &[
    ("bed.length", 0.5, 5.0, " m"),
    ("bed.width", 0.3, 3.0, " m"),
    ("bed.nose_height", 0.01, 0.1, " m"),
    ("bed.cushion_width", 0.02, 0.1, " m"),
    ("bed.rail_height", 0.01, 0.1, " m"),
    ("bed.rail_width", 0.05, 0.4, " m"),
    ("bed.height", 0.3, 1.5, " m"),
    ("balls.radius", 0.01, 0.05, " m"),
    ("balls.mass", 0.02, 1.0, " kg"),
    ("balls.masses.*", 0.02, 1.0, " kg"),
    ("balls.restitution", 0.5, 1.0, ""),
    ("balls.stiffness", 1e8, 1e10, " N/m^1.5"),
    ("balls.friction", 0.0, 0.5, ""),
    ("balls.friction_decay", 0.0, 10.0, " s/m"),
    ("balls.friction_floor", 0.0, 0.5, ""),
    ("cloth.sliding", 0.05, 0.6, ""),
    ("cloth.rolling", 0.001, 0.05, ""),
    ("cloth.rolling_drag", 0.0, 0.01, " s²/m²"),
    ("cloth.spin_drag", 0.0, 1.0, " /s"),
    ("cloth.spin_decay", 1.0, 100.0, " rad/s²"),
    ("cloth.restitution", 0.0, 0.9, ""),
    ("cushion.restitution", 0.5, 1.0, ""),
    ("cushion.restitution_per_speed", 0.0, 0.2, " s/m"),
    ("cushion.friction", 0.0, 0.6, ""),
    ("cushion.restitution_per_slip", 0.0, 0.3, ""),
    ("cushion.friction_fall", 0.0, 0.6, ""),
    ("cushion.grip_along", 0.0, 2.0, ""),
    ("cushion.grip_up", 0.0, 2.0, ""),
    ("cushion.roll_loss", 0.0, 1.0, ""),
    ("cue.mass", 0.1, 2.0, " kg"),
    ("cue.restitution", 0.3, 1.0, ""),
    ("cue.end_mass_ratio", 5.0, 1e9, ""),
    ("pockets.*.mouth", 0.03, 0.25, " m"),
    ("pockets.corner.facing_angle", 135.0, 150.0, "°"),
    ("pockets.side.facing_angle", 90.0, 120.0, "°"),
    ("pockets.*.shelf", 0.0, 0.1, " m"),
    ("pockets.*.hole_radius", 0.02, 0.15, " m"),
    ("pins.spacing", 0.02, 0.12, " m"),
    ("pins.height", 0.01, 0.06, " m"),
    ("pins.head_width", 0.002, 0.02, " m"),
    ("pins.belly_width", 0.002, 0.02, " m"),
    ("pins.base_width", 0.002, 0.02, " m"),
    ("pins.mass", 0.0001, 0.02, " kg"),
];

/// A fault, and the byte of the file at which it lies.
type Fault = (usize, String);

pub(super) fn read(name: &str, text: &str) -> Result<Table, TableError> {
    build(name, text).map_err(|(byte, problem)| {
        let line = 1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count();
        TableError::Invalid { line, problem }
    })
}

fn build(name: &str, text: &str) -> Result<Table, Fault> {
    let mut file = DeTable::parse(text).map_err(fault)?;
    let own = file.get_ref().clone();
    inherit(file.get_mut())?;
    let table = Table::new(name, TableSpec::deserialize(Deserializer::from(file)).map_err(fault)?);
    for &(path, least, most, unit) in RANGES {
        for (key, value) in find(&own, path) {
            let number = f64::deserialize(toml::de::ValueDeserializer::from(value.clone())).map_err(fault)?;
            if !(least..=most).contains(&number) {
                return Err((value.span().start, format!("{key} is {number}, but must be {least} to {most}{unit}")));
            }
        }
    }
    match table.impossibility() {
        None => Ok(table),
        Some((paths, problem)) => {
            let blamed = paths.iter().flat_map(|path| find(&own, path)).next();
            Err((blamed.map_or(0, |(_, value)| value.span().start), problem))
        }
    }
}

fn fault(error: toml::de::Error) -> Fault {
    (error.span().map_or(0, |span| span.start), error.message().to_owned())
}

/// Fills in what the file leaves out from the table that it is `based_on`.
fn inherit(file: &mut DeTable<'_>) -> Result<(), Fault> {
    let Some(based_on) = file.remove("based_on") else { return Ok(()) };
    let name = based_on.get_ref().as_str().unwrap_or_default();
    let index = Table::index_of(name).map_err(|error| (based_on.span().start, error.to_string()))?;
    let mut base = DeTable::parse(BUILT_IN[index]).map_err(fault)?.into_inner();
    inherit(&mut base)?;
    fill(file, base);
    Ok(())
}

fn fill<'a>(file: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, value) in base {
        match file.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut) {
            None => drop(file.insert(key, value)),
            Some(DeValue::Table(section)) => {
                if let DeValue::Table(inherited) = value.into_inner() {
                    fill(section, inherited);
                }
            }
            Some(_) => {}
        }
    }
}

/// The values at a dotted `path`, each with its own full path.
fn find<'a, 'i>(table: &'a DeTable<'i>, path: &str) -> Vec<(String, &'a Spanned<DeValue<'i>>)> {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let matching = table.iter().filter(|(key, _)| first == "*" || key.get_ref() == first);
    matching
        .flat_map(|(key, value)| match value.get_ref() {
            DeValue::Table(inner) if !rest.is_empty() => {
                find(inner, rest).into_iter().map(|(path, value)| (format!("{key}.{path}"), value)).collect()
            }
            _ => vec![(key.to_string(), value)],
        })
        .collect()
}

impl Table {
    /// How sizes that are each in range fail to fit together, and the keys that may be to blame.
    fn impossibility(&self) -> Option<(&'static [&'static str], String)> {
        let TableSpec { bed, balls, cushion, pockets, pins, .. } = self.spec();
        let radius = balls.radius;
        let wrong = |keys: &'static [&'static str], problem: &str| Some((keys, problem.to_owned()));
        if bed.width > bed.length {
            return wrong(&["bed.width", "bed.length"], "the bed is wider than it is long");
        }
        if !(radius..=1.6 * radius).contains(&bed.nose_height) {
            return wrong(&["bed.nose_height", "balls.radius"], "the nose must be 1 to 1.6 ball radii above the cloth");
        }
        if bed.rail_height < bed.nose_height {
            return wrong(&["bed.rail_height", "bed.nose_height"], "the rail is lower than the cushion's nose");
        }
        if bed.rail_width <= bed.cushion_width {
            return wrong(&["bed.rail_width", "bed.cushion_width"], "the rail must be wider than its cushion");
        }
        if cushion.friction_fall > cushion.friction {
            return wrong(
                &["cushion.friction_fall", "cushion.friction"],
                "the cushion's friction would fall below zero",
            );
        }
        if let Some(ball) = balls.masses.keys().find(|&&ball| !self.balls().contains(ball)) {
            return wrong(&["balls.masses.*"], &format!("ball {ball} has a mass, but is not in this table's set"));
        }
        if balls.masses.values().any(|mass| !(0.5..=2.0).contains(&(mass / balls.mass))) {
            return wrong(&["balls.masses.*"], "a ball's own mass must be half to twice that of the others");
        }
        if pins.is_some_and(|pins| pins.belly_width < pins.base_width.max(pins.head_width)) {
            return wrong(&["pins.belly_width", "pins.*"], "a pin's belly must be its widest part");
        }
        if pins.is_some_and(|pins| pins.spacing <= pins.belly_width) {
            return wrong(&["pins.spacing", "pins.*"], "the pins overlap");
        }
        let pockets = pockets.as_ref()?;
        if pockets.corner.mouth.min(pockets.side.mouth) < 2.4 * radius {
            return wrong(&["pockets.*.mouth", "balls.radius"], "a pocket's mouth must be 1.2 balls wide or more");
        }
        if self.blocks().iter().any(|block| {
            let along = block.corners[2] - block.corners[1];
            along.perp(&block.normal) < 4.0 * radius
        }) {
            return wrong(&["pockets.*.mouth", "bed.*"], "the pockets leave no room for a cushion between them");
        }
        let leaks = self.blocks().iter().any(|block| {
            let Some([first, second]) = block.pockets else { return false };
            let [back, point, other_point, other_back] = block.corners;
            [(first, back, point - back), (second, other_back, other_back - other_point)].iter().any(
                |(pocket, end, along)| {
                    let hole = &self.holes()[pocket.index()];
                    let ball = end + crate::Spot::new(-along.y, along.x).normalize() * radius;
                    (ball - hole.centre).norm() >= hole.radius
                },
            )
        });
        let reaches_the_cloth =
            |hole: &crate::Hole| (hole.centre.abs() - self.reach()).sup(&crate::Spot::zeros()).norm() < hole.radius;
        if self.holes().iter().any(reaches_the_cloth) {
            let keys = &["pockets.*.hole_radius", "pockets.*.shelf", "pockets.*.mouth", "balls.radius"];
            return wrong(keys, "a pocket's hole reaches into the open cloth; narrow its mouth or lengthen the shelf");
        }
        if leaks {
            let keys = &["pockets.*.hole_radius", "pockets.*.shelf", "pockets.*.*", "bed.cushion_width"];
            return wrong(keys, "a ball could roll past a pocket's hole; widen the hole or shorten the shelf");
        }
        None
    }
}
