//! A match as it is played and as it is saved: who, where, and every shot so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrule_ai::Level;
use ferrule_physics::{BallSet, Layout, Physics, Simulation, Stroke, Table, TableError};
use ferrule_rules::{Call, Choice, Drill, Game, Names, Options, Position, Race, Ruling, Seat, SetupError};
use ferrule_shots::TableFileError;
use serde::{Deserialize, Serialize};

use crate::store::{self, StoreError};

/// Three visits each with nothing potted.
const STALEMATE: u32 = 6;

/// A table, and what a save needs in order to build it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "TableSource", into = "TableSource")]
pub struct Venue {
    table: Arc<Table>,
    file: Option<Arc<str>>,
}

/// A table file is saved whole, so that the match opens after the file has gone.
#[derive(Serialize, Deserialize)]
struct TableSource {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error(transparent)]
    Table(#[from] TableFileError),
    #[error(transparent)]
    File(#[from] StoreError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("{}: {problem}", path.display())]
    Layout { path: PathBuf, problem: String },
}

impl Venue {
    /// By a built-in table's name, or the path of a table file.
    pub fn open(name: &str) -> Result<Self, MatchError> {
        let table = ferrule_shots::table(name)?;
        let file = if Table::NAMES.contains(&name) { None } else { store::read_text(Path::new(name))? };
        Ok(Self { table, file: file.map(Arc::from) })
    }

    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }
}

impl TryFrom<TableSource> for Venue {
    type Error = TableError;

    fn try_from(TableSource { name, file }: TableSource) -> Result<Self, TableError> {
        let table = file.as_ref().map_or_else(|| Table::named(&name), |text| Table::from_toml(&name, text))?;
        Ok(Self { table, file: file.map(Arc::from) })
    }
}

impl From<Venue> for TableSource {
    fn from(venue: Venue) -> Self {
        Self { name: venue.table.name().into(), file: venue.file.as_deref().map(String::from) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// `None` for a person.
    pub computer: Option<Level>,
}

impl Player {
    pub fn human(name: &str) -> Self {
        Self { name: name.into(), computer: None }
    }

    pub fn computer(level: Level) -> Self {
        Self { name: format!("Computer {}", level.number()), computer: Some(level) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub call: Call,
    pub stroke: Stroke,
    pub physics: Physics,
}

/// One shot. It keeps its own result, so that a save reads the same after the physics has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub before: Race,
    pub attempt: Attempt,
    pub ruling: Ruling,
    pub after: Layout,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    pub venue: Venue,
    pub players: [Player; 2],
    /// Tells apart matches with the same seed, in the record of shots.
    pub id: u64,
    pub seed: u64,
    /// Played by the simulated hand, and so nobody's to resume.
    pub simulated: bool,
    pub race: Race,
    pub turns: Vec<Turn>,
    /// A stroke whose balls have not yet stopped. It is played again when the match is resumed.
    pub rolling: Option<Attempt>,
    /// From a layout file, to be lined up for the first shot.
    #[serde(skip)]
    pub suggested: Option<Stroke>,
    /// Only matches are saved, and a drill is not one.
    #[serde(skip)]
    pub drill: Option<&'static Drill>,
}

impl Match {
    /// The first player breaks first.
    pub fn new(
        game: Game,
        options: Options,
        venue: Venue,
        players: [Player; 2],
        seed: u64,
    ) -> Result<Self, MatchError> {
        let race = Race::new(game, options, venue.table(), Seat::First, seed)?;
        Ok(Self::from_race(race, venue, players, seed))
    }

    fn from_race(race: Race, venue: Venue, players: [Player; 2], seed: u64) -> Self {
        // On a free table the first player has every shot.
        let players = if race.position.is_free() { [players[0].name.as_str(); 2].map(Player::human) } else { players };
        Self {
            venue,
            players,
            id: fresh_seed(),
            seed,
            simulated: false,
            race,
            turns: Vec::new(),
            rolling: None,
            suggested: None,
            drill: None,
        }
    }

    /// From the first shot in a file. `table` serves if the shot names none.
    pub fn from_layout_file(
        path: &Path,
        table: &Venue,
        game: Game,
        players: [Player; 2],
        seed: u64,
    ) -> Result<Self, MatchError> {
        let failed = |problem: String| MatchError::Layout { path: path.into(), problem };
        let reader = ferrule_shots::open(Some(path)).map_err(|error| failed(error.to_string()))?;
        let shot =
            reader.shots(Some(Arc::clone(table.table()))).next().ok_or_else(|| failed("it holds no layout".into()))?;
        let shot = shot.map_err(|error| failed(error.to_string()))?.map_err(|error| failed(error.to_string()))?;
        // Any ball above the cloth falls before play begins.
        let mut fall = Simulation::new(Arc::clone(&shot.table));
        fall.start(&shot.layout, Physics::Real);
        fall.finish();
        let position = Position::from_layout(game, Options::default(), &shot.table, fall.layout())?;
        if let Some(ball) = game.deciding_ball().filter(|&ball| !position.layout().balls().contains(ball)) {
            return Err(SetupError::Missing { game, ball }.into());
        }
        let suggested = if let ferrule_shots::Action::Stroke(stroke) = shot.action { Some(stroke) } else { None };
        Ok(Self { suggested, ..Self::from_race(position.into(), Venue::open(shot.table.name())?, players, seed) })
    }

    pub fn of_drill(drill: &'static Drill, player: &str) -> Self {
        let venue = Venue { table: Arc::clone(&drill.table), file: None };
        let players = [player; 2].map(Player::human);
        Self { drill: Some(drill), ..Self::from_race(drill.position().into(), venue, players, 0) }
    }

    /// The same players on the same table, with the other one to break.
    pub fn rematch(&self) -> Result<Self, MatchError> {
        let first = self.turns.first().map_or(self.position(), |turn| &turn.before.position);
        let seed = self.seed.wrapping_add(1);
        let race = Race::new(first.game(), first.options(), self.table(), first.shooter().other(), seed)?;
        Ok(Self { simulated: self.simulated, ..Self::from_race(race, self.venue.clone(), self.players.clone(), seed) })
    }

    /// A free table with the balls where they are in `layout`.
    pub fn practice_from(&self, layout: Layout) -> Result<Self, MatchError> {
        let position = Position::from_layout(Game::Practice, Options::default(), self.table(), layout)?;
        Ok(Self::from_race(position.into(), self.venue.clone(), self.players.clone(), self.seed))
    }

    pub fn table(&self) -> &Arc<Table> {
        self.venue.table()
    }

    pub fn position(&self) -> &Position {
        &self.race.position
    }

    pub fn names(&self) -> Names<'_> {
        self.players.each_ref().map(|player| player.name.as_str())
    }

    pub fn shooter(&self) -> &Player {
        &self.players[self.position().shooter()]
    }

    /// Whether the balls may be moved, added and taken away at will.
    pub fn is_sandbox(&self) -> bool {
        self.position().is_free() && self.drill.is_none()
    }

    /// Whether the rack has gone nowhere for long enough that the players may agree to break it again.
    pub fn is_stalemate(&self) -> bool {
        !self.position().is_free() && self.table().has_pockets() && self.position().barren_shots() >= STALEMATE
    }

    /// What the player at the table may decide now.
    pub fn choices(&self) -> &'static [Choice] {
        if self.drill.is_some() { &[] } else { self.position().choices(self.table()) }
    }

    pub fn movable(&self) -> BallSet {
        if self.drill.is_some() { BallSet::EMPTY } else { self.position().movable() }
    }

    /// When it began, in UTC.
    pub fn date(&self) -> String {
        let began = jiff::Timestamp::from_millisecond(self.id.cast_signed()).unwrap_or_default();
        began.strftime("%-d %b %Y").to_string()
    }

    pub fn is_over(&self) -> bool {
        self.race.outcome().is_some()
    }
}

/// For a match that was given no seed. It is short enough to pass through a spreadsheet unchanged.
pub fn fresh_seed() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}
