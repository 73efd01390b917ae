//! What Tabiya's own JSON files share: a version marker, and paths that need not be UTF-8.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::json_cause;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it is version {0}, from a newer Tabiya")]
    Newer(u64),
    #[error("it is damaged ({0})")]
    Damaged(String),
}

/// Reads an object whose `version` is at most `newest`.
pub(crate) fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u64) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Marker {
        version: u64,
    }
    let damaged = |error| Unreadable::Damaged(json_cause(&error));
    match serde_json::from_slice(bytes).map_err(damaged)? {
        Marker { version } if version > newest => Err(Unreadable::Newer(version)),
        _ => serde_json::from_slice(bytes).map_err(damaged),
    }
}

/// Text where it can be, and otherwise the system's own bytes.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum StoredPath {
    Text(String),
    Native(std::ffi::OsString),
}

impl From<PathBuf> for StoredPath {
    fn from(path: PathBuf) -> StoredPath {
        path.into_os_string().into_string().map_or_else(StoredPath::Native, StoredPath::Text)
    }
}

impl From<StoredPath> for PathBuf {
    fn from(path: StoredPath) -> PathBuf {
        match path {
            StoredPath::Text(text) => text.into(),
            StoredPath::Native(native) => native.into(),
        }
    }
}

/// For `#[serde(with)]`.
pub(crate) mod path {
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::StoredPath;

    pub fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPath::from(path.to_owned()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        StoredPath::deserialize(deserializer).map(PathBuf::from)
    }
}
