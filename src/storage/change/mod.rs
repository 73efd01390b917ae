//! Changing many games of a file at once. A change is planned first, so that it can be told and refused. It is then
//! one guarded write for each file, which copies every other byte, and a record is kept by which it can be undone.

mod editing;
mod following;
mod journal;
mod patch;
mod plan;
mod retagging;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::HashSet;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

pub(crate) use self::editing::Fate;
use self::following::Followers;
pub(crate) use self::following::Relocation;
use self::journal::{Header, Journal};
use self::patch::Rewritten;
pub(crate) use self::plan::FilePlan;
pub(crate) use self::undo::{LastChange, Undo};
use super::draft::{folder_of, sweep_drafts};
use super::{Disk, FileError, Folders, Guard, Origin};

const CHANGED_SINCE: &str = "The file has changed since, so it was left alone. Ask again";

/// What is to be done to a file or to some of a folder's, and to the file that games are copied or moved to.
pub(crate) struct Change {
    /// A sentence in the past tense, by which the user will know it again.
    pub title: String,
    /// The file or folder whose games were chosen.
    pub listed: PathBuf,
    /// In the order of writing. A move adds before it removes, so that an interruption loses no game.
    pub files: Vec<FilePlan>,
}

impl Change {
    /// Whether every game keeps its number.
    pub fn keeps_numbers(&self) -> bool {
        self.files.iter().all(|plan| plan.games_before == plan.games_after)
    }

    /// Returns where the games of `open` are afterwards, but for those that are gone.
    pub fn make(&self, disk: &dyn Disk, folders: &Folders, open: &[Origin]) -> Result<Vec<Relocation>, FileError> {
        let guard = |plan: &FilePlan| match Guard::new(disk, &plan.path) {
            Ok(guard) if guard.stamp() == plan.stamp => Ok(guard),
            Ok(_) => Err(FileError::new(&plan.path, CHANGED_SINCE)),
            Err(error) => Err(FileError::io(&plan.path, &error)),
        };
        let guards = self.files.iter().map(guard).collect::<Result<Vec<_>, _>>()?;
        let journal = Journal::new(disk, folders);
        let written_in: HashSet<&Path> = guards.iter().map(|guard| folder_of(guard.file())).collect();
        written_in.into_iter().chain([journal.folder()]).for_each(sweep_drafts);
        let id = journal.next_id().map_err(|error| FileError::io(journal.folder(), &error))?;
        let mut followers = Followers::find(disk, open, self.files.iter().map(|plan| plan.path.as_path()));
        for (part, (plan, guard)) in self.files.iter().zip(guards).enumerate() {
            self.write(disk, plan, guard, &journal, (id, part)).map_err(|error| {
                let mut error = FileError::io(&plan.path, &error);
                error.message += match part {
                    0 => "",
                    _ if self.files[0].only_adds => ". Its games were copied, and are now in both files",
                    _ => ". The files before it were changed, and that can be undone",
                };
                error
            })?;
            followers.shift(&plan.path, &plan.patches);
        }
        journal.prune();
        Ok(followers.relocate(disk))
    }

    fn write(
        &self,
        disk: &dyn Disk,
        plan: &FilePlan,
        guard: Guard,
        journal: &Journal,
        key: (u64, usize),
    ) -> io::Result<()> {
        let (file, mut text) = (guard.file().to_owned(), plan.text.lock().unwrap_or_else(PoisonError::into_inner));
        let old = || plan.stamp.map(|_| disk.open(&file)).transpose();
        text.rewind()?;
        guard.replace(|out| {
            let Rewritten { before, after, games } = patch::rewrite(old()?, &plan.patches, &mut *text, out)?;
            if plan.games_after > 0 && games != Some(plan.games_after) {
                return Err(io::Error::other("its games would no longer be told apart, so it was left alone"));
            }
            // The record is on disk before the file is replaced. If that then fails, the record fits no file.
            let header = Header::new(self, plan, before, after);
            journal.write(key, &header, &plan.patches, old()?).map_err(|error| {
                io::Error::other(format!("it was left alone, as the change could not have been undone: {error}"))
            })
        })
    }
}

/// One name for a file, however it is reached and whether or not it is there.
fn identity(path: &Path) -> PathBuf {
    let of_missing =
        || Some(std::fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?.join(path.file_name()?));
    std::fs::canonicalize(path).ok().or_else(of_missing).unwrap_or_else(|| path.to_owned())
}
