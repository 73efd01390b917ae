//! Planning a change to some games of a file, and saying what it would do.

mod copies;
mod tags;
mod transfer;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

pub(crate) use self::versions::NewVersions;
use super::subset::Sieve;
use super::{Error, Hit, Index, NameRules, Subset, TagChange, games, grouped};
use crate::game::files::{Entry, Format};
use crate::storage::{Change, Disk, Fate, FileError, FilePlan};

/// How many games a preview names.
const NAMED_GAMES: usize = 4;

/// What a user wants done to the chosen games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Chore {
    Delete,
    Copy(PathBuf, Format),
    Move(PathBuf, Format),
    SetTag(TagChange),
    /// In all the games of the file, whichever are chosen.
    Rename {
        from: String,
        rules: NameRules,
        to: String,
    },
    MergeCopies,
    /// Writes a new file of all the games with their copies merged.
    WriteDistinct(PathBuf, Format),
}

/// A change that has been worked out, and not yet made.
pub(crate) struct Proposal {
    /// What it would do, or why there is nothing to do.
    pub preview: String,
    pub change: Option<Change>,
    /// The games that have copies, each group together.
    pub copies: Option<Subset>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => "The other game stays as it is.".into(),
        _ => format!("The other {} stay as they are.", games(count)),
    }
}

/// What a planner has to hand.
pub(crate) struct Keeper<'a> {
    pub index: &'a Index,
    pub disk: &'a dyn Disk,
    pub stop: &'a AtomicBool,
}

impl Keeper<'_> {
    /// `hits` are in the order in which they are listed.
    pub fn propose(&self, chore: &Chore, hits: &[Hit]) -> Result<Proposal, Error> {
        let (file, chosen) = (name_of(self.index.path()), games(hits.len()));
        match chore {
            Chore::Rename { from, rules, to } => self.rename(from, rules, to),
            _ if hits.is_empty() => Ok(Proposal::of_nothing("No game is chosen")),
            Chore::Delete => {
                let plan = self.editing(hits, |_| Fate::Remove)?;
                let preview =
                    format!("Delete {chosen} from {file}?\n{}{}", self.named(hits)?, others(plan.games_after));
                Ok(self.proposal(preview, format!("Deleted {chosen} from {file}"), vec![plan]))
            }
            Chore::Copy(to, format) => self.transfer(hits, to, *format, false),
            Chore::Move(to, format) => self.transfer(hits, to, *format, true),
            Chore::SetTag(change) => self.set_tag(hits, change),
            Chore::MergeCopies => self.merge_copies(hits),
            Chore::WriteDistinct(to, format) => self.write_distinct(hits, to, *format),
        }
    }

    fn proposal(&self, preview: String, title: String, files: Vec<FilePlan>) -> Proposal {
        Proposal { preview, change: Some(Change { title, listed: self.index.path().into(), files }), copies: None }
    }

    fn editing(&self, hits: &[Hit], mut fate_of: impl FnMut(&Entry) -> Fate) -> Result<FilePlan, FileError> {
        let chosen = Sieve::of(Some(hits.iter().map(|hit| hit.game)), self.index);
        let fate_of = |game, entry: &Entry| if chosen.has(game) { fate_of(entry) } else { Fate::Keep };
        FilePlan::editing(self.disk, self.index.path(), Some(self.index.edition().0), self.stop, fate_of)
    }

    /// A line for each of the first games.
    fn named(&self, hits: &[Hit]) -> Result<String, Error> {
        let mut lines = String::new();
        for game in self.index.rows(&hits[..hits.len().min(NAMED_GAMES)])? {
            lines += &format!("{}: {}\n", game.hit.number(), game.citation());
        }
        if hits.len() > NAMED_GAMES {
            lines += &format!("and {} more.\n", grouped(hits.len() - NAMED_GAMES));
        }
        Ok(lines)
    }
}

impl Proposal {
    fn of_nothing(reason: impl Into<String>) -> Proposal {
        Proposal { preview: reason.into(), change: None, copies: None }
    }
}
