//! Taking back the last change to a file, if the file is still exactly as that change left it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::following::{Followers, Relocation};
use super::identity;
use super::journal::{Header, Journal, RecordKey};
use super::patch::{self, Digest};
use crate::storage::{Access, Disk, FileError, Folders, Guard, Origin, if_present};

#[derive(Clone, Debug)]
pub(crate) struct LastChange {
    pub title: String,
    /// Of the files that can be put back, the one written last first; or if none can, of those that have changed.
    records: Vec<(RecordKey, Header)>,
    pub undo: Undo,
}

/// How much of a change can be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Undo {
    Whole,
    /// Moved games can go back, but the file that they went to has changed since, and keeps them too.
    LeavingCopiesIn(PathBuf),
    /// These files of a folder have changed since, and stay as they are. The others can be put back.
    AllBut(Vec<PathBuf>),
    /// This file has changed since. The games that were taken out of it may still be had, in a file of their own.
    Refused {
        path: PathBuf,
        has_games: bool,
    },
}

impl LastChange {
    /// The last that was made to `file`, to any file in that folder or from its list, or with none the last of all.
    pub fn find(disk: &dyn Disk, folders: &Folders, file: Option<&Path>) -> Result<Option<LastChange>, FileError> {
        let (journal, file) = (Journal::new(disk, folders), file.map(identity));
        let keys = journal.keys().map_err(|error| FileError::io(journal.folder(), &error))?;
        let is_meant = |path: &PathBuf| file.as_ref().is_none_or(|file| path.starts_with(file));
        for parts in keys.chunk_by(|a, b| a.0 == b.0) {
            let headers = Vec::from_iter(parts.iter().map(|&key| (key, journal.header(key))));
            let readable = || headers.iter().flat_map(|(_, header)| header);
            let is_written = readable().any(|header| is_meant(&header.path));
            if !is_written && !readable().any(|header| is_meant(&header.listed)) {
                continue;
            }
            let (mut records, mut changed) = (Vec::new(), Vec::new());
            for (key, header) in headers {
                let header = header.map_err(|error| FileError::io(&journal.path(key), &error))?;
                let now = if_present(disk.open(&header.path).and_then(Digest::of));
                match now.map_err(|error| FileError::io(&header.path, &error))? {
                    now if now == Some(header.after) => records.push((key, header)),
                    // The write never came about, or has been taken back in some other way.
                    now if now == header.before => {}
                    _ => changed.push((key, header)),
                }
            }
            let grown = changed.pop_if(|(_, header)| header.only_adds);
            // Moved games stay where they went unless all of them can go back.
            records.retain(|(_, header)| changed.is_empty() || !header.only_adds);
            let undo = match (grown, records.is_empty(), changed.is_empty()) {
                (None, true, true) => continue,
                (None, false, true) => Undo::Whole,
                (Some((_, header)), false, true) => Undo::LeavingCopiesIn(header.path),
                (_, false, false) => Undo::AllBut(changed.into_iter().map(|(_, header)| header.path).collect()),
                // Copies that cannot be taken back do not stand in the way of undoing what was done to their source.
                (Some((_, header)), true, true) if !is_meant(&header.path) => continue,
                (grown, true, _) => {
                    records.extend(changed.into_iter().chain(grown));
                    let has_games = records.iter().any(|(_, header)| header.has_whole_games);
                    Undo::Refused { path: records[0].1.path.clone(), has_games }
                }
            };
            return Ok(Some(LastChange { title: records[0].1.title.clone(), records, undo }));
        }
        Ok(None)
    }

    /// Returns where the games of `open` are afterwards, but for those that are gone.
    pub fn take_back(&self, disk: &dyn Disk, folders: &Folders, open: &[Origin]) -> Result<Vec<Relocation>, FileError> {
        let journal = Journal::new(disk, folders);
        let mut followers = Followers::find(disk, open, self.records.iter().map(|(_, header)| header.path.as_path()));
        for (key, header) in &self.records {
            let patches = restore(disk, &journal, *key, header).map_err(|error| FileError::io(&header.path, &error))?;
            followers.shift(&header.path, &patches);
        }
        let (id, last_part) = self.records[0].0;
        match self.undo {
            // The records of the other files still hold the games that those have lost.
            Undo::AllBut(_) => self.records.iter().for_each(|&(key, _)| journal.forget(key)),
            _ => (0..=last_part).for_each(|part| journal.forget((id, part))),
        }
        Ok(followers.relocate(disk))
    }

    /// Writes the games that the change removed to a new file beside their own, and returns its name.
    pub fn rescue_games(&self, disk: &dyn Disk, folders: &Folders) -> Result<PathBuf, FileError> {
        let (header, journal) = (&self.records[0].1, Journal::new(disk, folders));
        let rescue = || {
            let mut draft = disk.draft(&header.path, Access::Usual)?;
            for (key, _) in self.records.iter().rev().filter(|(_, header)| header.has_whole_games) {
                io::copy(&mut journal.patches(*key)?.1, &mut draft)?;
                // The last game of a file may have no line end.
                draft.write_all(b"\n\n")?;
            }
            draft.sync()?;
            draft.set_aside()
        };
        rescue().map_err(|error| FileError::io(&header.path, &error))
    }
}

fn restore(disk: &dyn Disk, journal: &Journal, key: RecordKey, header: &Header) -> io::Result<Vec<patch::Patch>> {
    let (guard, (patches, text)) = (Guard::new(disk, &header.path)?, journal.patches(key)?);
    if Digest::of(disk.open(&header.path)?)? != header.after {
        return Err(io::Error::other("the file has changed since, so nothing was undone"));
    }
    match header.before {
        None => guard.remove()?,
        Some(before) => {
            guard.replace(|out| match patch::rewrite(Some(disk.open(&header.path)?), &patches, text, out)? {
                rewritten if rewritten.after == before => Ok(()),
                _ => Err(io::Error::other("the record of the change is damaged, so nothing was undone")),
            })?
        }
    }
    Ok(patches)
}
