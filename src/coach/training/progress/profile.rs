//! Whose progress it is.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::text::printable;

const LONGEST_NAME: usize = 40;

/// The default is the user's own. Names that differ only in case, spaces and punctuation are one profile.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    name: String,
}

impl Profile {
    /// None for the user's own.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// Letters and digits alone, so that it is safe in a file's name. Empty for the user's own.
    pub fn slug(&self) -> String {
        self.name.to_lowercase().nfc().filter(|symbol| symbol.is_alphanumeric()).collect()
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        self.slug() == other.slug()
    }
}

impl FromStr for Profile {
    type Err = String;

    fn from_str(text: &str) -> Result<Profile, String> {
        let profile = Profile { name: printable(text.trim()).nfc().collect() };
        if profile.name.chars().count() > LONGEST_NAME {
            Err(format!("A profile's name has {LONGEST_NAME} characters at most"))
        } else if profile.slug().is_empty() {
            Err("A profile's name needs a letter or a digit".into())
        } else if profile.slug() == "you" {
            Ok(Profile::default())
        } else {
            Ok(profile)
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name().unwrap_or("You"))
    }
}
