//! The settings file, which people also edit by hand.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Store, StoreError, file};

impl Store {
    pub fn settings_path(&self) -> PathBuf {
        self.settings.join("settings.toml")
    }

    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, StoreError> {
        let path = self.settings_path();
        let text = file::read(&path)?.unwrap_or_default();
        toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            StoreError::invalid(&path, format!("line {line}: {}", error.message()))
        })
    }

    /// Writes only what differs from `old`, so comments and changes made elsewhere stay. A file that does not load
    /// is left alone.
    pub fn change_settings<T: Serialize + DeserializeOwned>(&self, old: &T, new: &T) -> Result<(), StoreError> {
        let path = self.settings_path();
        let _guard = file::lock(&path)?;
        self.settings::<T>()?;
        let parse = |text: String| text.parse::<DocumentMut>().map_err(|error| StoreError::invalid(&path, error));
        let document_of =
            |settings: &T| parse(toml::to_string(settings).map_err(|error| StoreError::invalid(&path, error))?);
        let (old, new) = (document_of(old)?, document_of(new)?);
        // A new file lists every setting, so that there is something to edit.
        let mut document = file::read(&path)?.map_or_else(|| Ok(new.clone()), parse)?;
        apply_changes(document.as_table_mut(), old.as_table(), new.as_table());
        file::replace(&path, document.to_string().as_bytes())
    }
}

fn apply_changes(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, item) in new.iter() {
        let before = old.get(key);
        if let (Some(old), Some(new)) = (before.and_then(Item::as_table_like), item.as_table_like()) {
            if let Some(section) = file.entry(key).or_insert_with(toml_edit::table).as_table_like_mut() {
                apply_changes(section, old, new);
            }
        } else if before.map(Item::to_string) != Some(item.to_string()) {
            let slot = file.entry(key).or_insert(Item::None);
            let comment = slot.as_value().map(|value| value.decor().clone());
            *slot = item.clone();
            if let (Some(value), Some(comment)) = (slot.as_value_mut(), comment) {
                *value.decor_mut() = comment;
            }
        }
    }
}
