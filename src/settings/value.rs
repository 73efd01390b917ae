//! The types that a key can have.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml_edit::Value;

use crate::engine::Level;
use crate::storage::Folders;

pub(super) trait Setting: Sized {
    /// An error completes the sentence "It should be ...".
    fn read(given: &Value, folders: &Folders) -> Result<Self, String>;
    fn write(&self) -> Option<Value>;
}

impl Setting for bool {
    fn read(given: &Value, _: &Folders) -> Result<bool, String> {
        given.as_bool().ok_or_else(|| "true or false".into())
    }

    fn write(&self) -> Option<Value> {
        Some((*self).into())
    }
}

impl Setting for String {
    fn read(given: &Value, _: &Folders) -> Result<String, String> {
        given.as_str().map(str::to_owned).ok_or_else(|| "text in quotes".into())
    }

    fn write(&self) -> Option<Value> {
        Some(self.into())
    }
}

/// `~` is the home folder, and a relative path starts at the settings file.
impl Setting for PathBuf {
    fn read(given: &Value, folders: &Folders) -> Result<PathBuf, String> {
        let path = given.as_str().ok_or("a path in quotes")?;
        Ok(folders.config.join(folders.expand(Path::new(path))))
    }

    fn write(&self) -> Option<Value> {
        Some(self.to_string_lossy().as_ref().into())
    }
}

/// Empty text unsets the key.
impl<T: Setting> Setting for Option<T> {
    fn read(given: &Value, folders: &Folders) -> Result<Option<T>, String> {
        if given.as_str().is_some_and(|text| text.trim().is_empty()) {
            return Ok(None);
        }
        T::read(given, folders).map(Some)
    }

    fn write(&self) -> Option<Value> {
        self.as_ref()?.write()
    }
}

macro_rules! whole_numbers {
    ($($Type:ty),*) => {$(
        impl Setting for $Type {
            fn read(given: &Value, _: &Folders) -> Result<$Type, String> {
                given.as_integer().and_then(|number| number.try_into().ok()).ok_or_else(|| "a whole number".into())
            }

            fn write(&self) -> Option<Value> {
                Some(i64::try_from(*self as u64).ok()?.into())
            }
        }
    )*};
}

whole_numbers!(u16, u64, usize);

impl Setting for Level {
    fn read(given: &Value, folders: &Folders) -> Result<Level, String> {
        u16::read(given, folders).ok().and_then(Level::new).ok_or_else(|| Level::CHOICES.into())
    }

    fn write(&self) -> Option<Value> {
        self.number().write()
    }
}

pub(super) fn within<T: PartialOrd + Display>(read: Result<T, String>, range: RangeInclusive<T>) -> Result<T, String> {
    let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
    read.ok().filter(|number| range.contains(number)).ok_or_else(wanted)
}
