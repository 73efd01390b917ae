//! The one idea of a player's name, for every part of the program that looks for a player.
//!
//! Make a `WantedPlayer` of what the user typed, give its `choose` the names in the file, and show the `PlayerMatch`:
//! no rule can know whether "Anand,V" is Viswanathan or Vignesh, so the user must see what was taken.

mod alike;
mod name;
mod wanted;
mod word;

use std::fmt;

pub(super) use self::alike::{alike, word_bits};
pub(crate) use self::wanted::{WantedPlayer, fullest_spellings};
pub(super) use self::word::umlaut_spellings;
use super::grouped;
use crate::text::printable;

/// What the user can change about the matching of names.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct NameRules {
    /// Take names only as they are written
    #[arg(long)]
    pub exact: bool,
    /// Leave out this spelling of a name, such as "Adams,M"; may be repeated
    #[arg(long, value_name = "SPELLING")]
    pub without: Vec<String>,
}

/// One way in which a file writes a player's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub name: String,
    /// In the whole file, whatever else the search asks for.
    pub games: usize,
    /// False if the user has left it out.
    pub is_taken: bool,
}

/// What a file has for one wanted name. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerMatch {
    wanted: String,
    /// The commonest first.
    pub spellings: Vec<Spelling>,
    /// Nobody has the name itself, and the spellings are of names that have its words or parts of them.
    pub is_loose: bool,
    /// Some names that were not taken, and that the user may have meant.
    similar: Vec<String>,
}

impl PlayerMatch {
    /// Whether a game's player, who may be unknown, is the wanted one.
    pub fn takes(&self, name: Option<&str>) -> bool {
        self.spellings.iter().any(|spelling| spelling.is_taken && Some(spelling.name.as_str()) == name.map(str::trim))
    }

    /// "Korchnoi,V (1,354); Korchnoi, Viktor (2). Not taken: Kortschnoj, Viktor".
    pub fn taken(&self) -> String {
        // A few letters can be part of thousands of names.
        const MOST: usize = 40;
        let mut taken = self.spellings.iter().filter(|spelling| spelling.is_taken);
        let with_games = |spelling: &Spelling| format!("{} ({})", printable(&spelling.name), grouped(spelling.games));
        let shown = taken.by_ref().take(MOST).map(with_games).collect::<Vec<_>>().join("; ");
        let taken = match taken.count() {
            _ if shown.is_empty() => "no spelling".into(),
            0 => shown,
            more => format!("{shown}; and {} more", grouped(more)),
        };
        if self.similar.is_empty() { taken } else { format!("{taken}. Not taken: {}", self.similar.join("; ")) }
    }
}

impl fmt::Display for PlayerMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.spellings.is_empty() {
            write!(f, "Taken for \"{}\": {}", self.wanted, self.taken())
        } else if self.similar.is_empty() {
            write!(f, "No player is called \"{}\"", self.wanted)
        } else {
            write!(f, "No player is called \"{}\". The file has {}", self.wanted, self.similar.join("; "))
        }
    }
}
