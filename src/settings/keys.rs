//! Turns the list of keys into the settings types, their defaults, and what reads and writes each key.

use toml_edit::Value;

use super::Settings;
use crate::storage::Folders;

/// One key of one section.
pub(super) struct SettingKey {
    pub section: &'static str,
    pub name: &'static str,
    /// An error says what the value should be.
    pub read: fn(&mut Settings, &Value, &Folders) -> Result<(), String>,
    /// None for a key that is unset.
    pub write: fn(&Settings) -> Option<Value>,
}

macro_rules! settings {
    ($($section:ident: $Section:ident { $($key:ident: $Type:ty = $default:expr $(=> $range:expr)?,)* })*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Settings {
            pub values: crate::chess::PieceValues,
            pub keys: Vec<Binding>,
            pub engine_options: std::collections::BTreeMap<String, String>,
            $(pub $section: $Section,)*
        }

        $(
            #[derive(Clone, Debug, PartialEq, Eq)]
            pub(crate) struct $Section {
                $(pub $key: $Type,)*
            }

            // Which sections happen to have only zero defaults is no concern of the macro's.
            #[allow(clippy::derivable_impls)]
            impl Default for $Section {
                fn default() -> Self {
                    Self { $($key: $default,)* }
                }
            }
        )*

        const KEYS: &[keys::SettingKey] = &[$($(keys::SettingKey {
            section: stringify!($section),
            name: stringify!($key),
            read: |settings, given, folders| {
                let read = <$Type as value::Setting>::read(given, folders);
                $(let read = value::within(read, $range);)?
                read.map(|read| settings.$section.$key = read)
            },
            write: |settings| value::Setting::write(&settings.$section.$key),
        },)*)*];
    };
}

/// An enum whose variants are written as words.
macro_rules! choice {
    ($(#[$doc:meta])* $Name:ident { $($Variant:ident = $word:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $Name {
            $($Variant,)*
        }

        impl $Name {
            pub const ALL: &[$Name] = &[$($Name::$Variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($Name::$Variant => $word,)*
                }
            }
        }

        impl value::Setting for $Name {
            fn read(given: &toml_edit::Value, _: &crate::storage::Folders) -> Result<Self, String> {
                let word = given.as_str().unwrap_or_default().trim();
                let found = Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(word));
                found.ok_or_else(|| crate::text::join_words([$(concat!('"', $word, '"')),*], "or"))
            }

            fn write(&self) -> Option<toml_edit::Value> {
                Some(self.name().into())
            }
        }
    };
}

pub(super) use {choice, settings};
