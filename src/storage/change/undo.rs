//! Taking back the last change to a file, if the file is still exactly as that change left it.

use std::io;
use std::path::{Path, PathBuf};

use super::following::{Followers, Relocation};
use super::identity;
use super::journal::{Header, Journal, RecordKey};
use super::patch::{self, Digest};
use crate::storage::{Access, Disk, FileError, Folders, Guard, Origin, if_present};

#[derive(Clone, Debug)]
pub(crate) struct LastChange {
    pub title: String,
    /// The file that was written last comes first. There is always one.
    records: Vec<(RecordKey, Header)>,
    pub undo: Undo,
}

/// How much of a change can be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Undo {
    Whole,
    /// Moved games can go back, but the file that they went to has changed since, and keeps them too.
    LeavingCopiesIn(PathBuf),
    /// This file has changed since. The games that were taken out of it may still be had, in a file of their own.
    Refused {
        path: PathBuf,
        has_games: bool,
    },
}

impl LastChange {
    /// The last that was made to `file` or from its list, or with none the last of all.
    pub fn find(disk: &dyn Disk, folders: &Folders, file: Option<&Path>) -> Result<Option<LastChange>, FileError> {
        let (journal, file) = (Journal::new(disk, folders), file.map(identity));
        let keys = journal.keys().map_err(|error| FileError::io(journal.folder(), &error))?;
        let is_meant = |path: &PathBuf| file.as_ref().is_none_or(|file| file == path);
        for parts in keys.chunk_by(|a, b| a.0 == b.0) {
            let headers = Vec::from_iter(parts.iter().map(|&key| (key, journal.header(key))));
            let readable = || headers.iter().flat_map(|(_, header)| header);
            let is_written = readable().any(|header| is_meant(&header.path));
            if !is_written && !readable().any(|header| is_meant(&header.listed)) {
                continue;
            }
            let (mut records, mut changed) = (Vec::new(), None);
            for (key, header) in headers {
                let header = header.map_err(|error| FileError::io(&journal.path(key), &error))?;
                let now = if_present(disk.open(&header.path).and_then(Digest::of));
                match now.map_err(|error| FileError::io(&header.path, &error))? {
                    now if now == Some(header.after) => records.push((key, header)),
                    // The write never came about, or has been taken back in some other way.
                    now if now == header.before => {}
                    _ => {
                        changed = Some((key, header));
                        break;
                    }
                }
            }
            let undo = match changed {
                None if records.is_empty() => continue,
                None => Undo::Whole,
                Some((_, header)) if !records.is_empty() => Undo::LeavingCopiesIn(header.path),
                // Copies that cannot be taken back do not stand in the way of undoing what was done to their source.
                Some(((_, 0), header)) if !is_meant(&header.path) => continue,
                Some((key, header)) => {
                    let undo = Undo::Refused { path: header.path.clone(), has_games: header.has_whole_games };
                    records.push((key, header));
                    undo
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
        (0..=last_part).for_each(|part| journal.forget((id, part)));
        Ok(followers.relocate(disk))
    }

    /// Writes the games that the change removed to a new file beside their own, and returns its name.
    pub fn rescue_games(&self, disk: &dyn Disk, folders: &Folders) -> Result<PathBuf, FileError> {
        let (key, header) = &self.records[0];
        let rescue = || {
            let mut draft = disk.draft(&header.path, Access::Usual)?;
            io::copy(&mut Journal::new(disk, folders).patches(*key)?.1, &mut draft)?;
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
