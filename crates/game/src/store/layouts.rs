//! Saved layouts, in the format that `simulate` and `render` read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrule_physics::{Layout, Stroke, Table};
use ferrule_shots::{Action, Shot};

use super::{Store, StoreError, file, fresh_name, newest_first};

impl Store {
    pub fn new_layout_path(&self) -> PathBuf {
        self.saves.join("layouts").join(fresh_name()).with_extension("json")
    }

    /// The newest first.
    pub fn saved_layouts(&self) -> Vec<PathBuf> {
        newest_first(&self.saves.join("layouts"))
    }

    pub fn save_layout(
        &self,
        path: &Path,
        table: &Arc<Table>,
        layout: &Layout,
        stroke: Option<Stroke>,
    ) -> Result<(), StoreError> {
        let shot =
            Shot { action: stroke.map_or(Action::None, Action::Stroke), ..Shot::new(Arc::clone(table), *layout) };
        file::replace(path, (shot.to_json() + "\n").as_bytes())
    }
}
