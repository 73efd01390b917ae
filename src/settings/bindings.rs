//! The `[keys]` section. Only the workbench knows its commands and keys, so here they are words with their line.

use toml_edit::Item;

use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub command: String,
    /// In place of the command's default keys.
    pub keys: Vec<String>,
    pub line: usize,
}

impl Binding {
    pub(super) fn read(command: &str, item: &Item, line: usize) -> Result<Binding, String> {
        let keys = match item.as_array() {
            Some(list) => list.iter().map(|key| key.as_str().map(String::from)).collect(),
            None => item.as_str().map(|key| vec![key.into()]),
        };
        let keys =
            keys.ok_or_else(|| format!("keys.{} should be a key in quotes, or a list of them", excerpt(command)))?;
        Ok(Binding { command: command.into(), keys, line })
    }
}
