//! Planning a change to some games of a file, and saying what it would do.

mod copies;
mod tags;
mod transfer;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

pub(crate) use self::versions::NewVersions;

use super::{Error, Hit, Index, NameRules, Subset, TagChange, games, grouped};
use crate::game::files::{Entry, Format};
use crate::storage::{Change, Disk, Fate, FilePlan, FileStamp};

/// How many games a preview names.
const NAMED_GAMES: usize = 4;

/// What a user wants done to the chosen games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Chore {
    Delete,
    Copy(PathBuf, Format),
    Move(PathBuf, Format),
    SetTag(TagChange),
    /// In all the games of the file or folder, whichever are chosen.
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

/// "club.pgn", or for a folder "round-1.pgn" or "3 files of club".
fn place_of(listed: &Path, plans: &[FilePlan]) -> String {
    match plans {
        [plan] => name_of(&plan.path),
        _ => format!("{} files of {}", grouped(plans.len()), name_of(listed)),
    }
}

fn rewritten(plans: &[FilePlan]) -> usize {
    plans.iter().map(|plan| plan.rewritten).sum()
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
        match chore {
            Chore::Rename { from, rules, to } => self.rename(from, rules, to),
            _ if hits.is_empty() => Ok(Proposal::of_nothing("No game is chosen")),
            Chore::Delete => {
                let plans = self.editing(hits, |_| Fate::Remove)?;
                let what = format!("{} from {}", games(hits.len()), self.place(&plans));
                let preview = format!("Delete {what}?\n{}{}", self.named(hits)?, self.others(hits.len()));
                Ok(self.proposal(preview, format!("Deleted {what}"), plans))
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

    /// A plan for each file in which something would change.
    fn editing(&self, hits: &[Hit], mut fate_of: impl FnMut(&Entry) -> Fate) -> Result<Vec<FilePlan>, Error> {
        let files = self.index.by_file(hits.iter().copied());
        let stamp = |path| self.disk.metadata(path).map(|it| FileStamp::of(&it)).unwrap_or_default();
        let stamps = Vec::from_iter(files.iter().map(|file| stamp(file.0)));
        // Only now is it sure that the games have their numbers in the files as they were stamped.
        self.index.ensure_edition(self.index.edition())?;
        let mut plans = Vec::new();
        for ((path, chosen), seen) in files.into_iter().zip(stamps) {
            let mut chosen = chosen.into_iter().peekable();
            let fate_of = |game, entry: &Entry| chosen.next_if_eq(&game).map_or(Fate::Keep, |_| fate_of(entry));
            plans.push(FilePlan::editing(self.disk, path, Some(seen), self.stop, fate_of)?);
            plans.pop_if(|plan| plan.is_empty());
        }
        Ok(plans)
    }

    fn place(&self, plans: &[FilePlan]) -> String {
        place_of(self.index.path(), plans)
    }

    /// A sentence about the games that are not among the `changed`.
    fn others(&self, changed: usize) -> String {
        match self.index.games().saturating_sub(changed) {
            0 => String::new(),
            1 => "The other game stays as it is.".into(),
            count => format!("The other {} stay as they are.", games(count)),
        }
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
