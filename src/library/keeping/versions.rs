//! Putting new versions of games, such as reviewed ones, in place of the old.

use std::collections::HashMap;

use std::sync::atomic::AtomicBool;

use super::{place_of, rewritten};
use crate::game::Content;
use crate::game::files::Entry;
use crate::library::{FoundGames, games};
use crate::storage::{Change, Disk, Fate, FileError, FilePlan, fnv64};

/// New versions of games. Each finds its place by the text that it was made from, so the file may change meanwhile.
#[derive(Default)]
pub(crate) struct NewVersions(HashMap<u64, String>);

impl NewVersions {
    pub fn has(&self, old: &Entry) -> bool {
        self.0.contains_key(&fnv64(old.bytes()))
    }

    pub fn add(&mut self, old: &Entry, new: &Content) -> Result<(), String> {
        self.0.insert(fnv64(old.bytes()), old.format().write_checked(new)?);
        Ok(())
    }

    /// `verb` says in the past tense what was done to the games. None if their files have none of them.
    pub fn change(&self, disk: &dyn Disk, found: &FoundGames, verb: &str) -> Result<Option<Change>, FileError> {
        let fate = |_, old: &Entry| self.0.get(&fnv64(old.bytes())).cloned().map_or(Fate::Keep, Fate::Replace);
        let plan = |path| FilePlan::editing(disk, path, None, &AtomicBool::new(false), fate);
        let mut files = found.files().into_iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        files.retain(|plan| !plan.is_empty());
        let title = format!("{verb} {} of {}", games(rewritten(&files)), place_of(found.path(), &files));
        Ok((!files.is_empty()).then(|| Change { title, listed: found.path().into(), files }))
    }
}
