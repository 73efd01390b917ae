//! Unsaved work that outlives the process.
//!
//! Each running copy writes `ID.json` and holds a lock on `ID.lock`, so a snapshot whose lock is free was abandoned.
//! Those locks are taken only under the folder's lock, which makes it safe to delete a lock file.

mod snapshot;
mod stored;
#[cfg(test)]
mod tests;
mod version_1;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub(crate) use snapshot::{DocumentSnapshot, EditSnapshot, SheetSnapshot, Snapshot, TabSnapshot, Typing};

use super::disk::Lock;
use super::{Access, Disk, FileError, Folders, if_present, lock_folder, replace_file};

/// This copy's recovery file. Dropping it leaves the last snapshot for the next start.
pub(crate) struct Recovery {
    disk: Arc<dyn Disk>,
    folder: PathBuf,
    own: Option<Slot>,
    /// Files whose work has joined this copy's. Each goes once a snapshot that holds that work has been written.
    absorbed: Vec<Slot>,
}

struct Slot {
    id: String,
    _lock: Lock,
}

/// The work that other copies left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abandoned {
    /// The snapshot that was taken, if one was asked for.
    pub snapshot: Option<Snapshot>,
    /// How many are still waiting.
    pub waiting: usize,
    /// For the user. A damaged or newer file is kept, and reported only the first time.
    pub problems: Vec<FileError>,
}

impl Recovery {
    /// Touches nothing on disk.
    pub fn new(disk: Arc<dyn Disk>, folders: &Folders) -> Recovery {
        Recovery { disk, folder: folders.state.join("recovery"), own: None, absorbed: Vec::new() }
    }

    pub fn write(&mut self, snapshot: &Snapshot) -> Result<(), FileError> {
        self.try_write(snapshot).map_err(|error| FileError::io(&self.folder, &error))?;
        self.remove_absorbed()
    }

    /// Forgets this copy's snapshot, once the work is saved or thrown away.
    pub fn clear(&mut self) -> Result<(), FileError> {
        self.absorbed.extend(self.own.take());
        self.remove_absorbed()
    }

    fn remove_absorbed(&mut self) -> Result<(), FileError> {
        while let Some(slot) = self.absorbed.last() {
            for path in ["json", "lock"].map(|extension| self.file(&slot.id, extension)) {
                if_present(self.disk.remove(&path)).map_err(|error| FileError::io(&path, &error))?;
            }
            self.absorbed.pop();
        }
        Ok(())
    }

    /// Makes the newest abandoned snapshot this copy's own. Its file stays as it is until the next write, so another
    /// crash loses nothing.
    pub fn take_newest(&mut self) -> Abandoned {
        self.survey(true)
    }

    pub fn count_waiting(&mut self) -> Abandoned {
        self.survey(false)
    }

    fn file(&self, id: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{id}.{extension}"))
    }

    fn try_write(&mut self, snapshot: &Snapshot) -> io::Result<()> {
        // The folder may have been cleaned away while this copy ran.
        if let Some(own) = &self.own
            && if_present(self.disk.metadata(&self.file(&own.id, "lock")))?.is_none()
        {
            self.own = None;
        }
        let own = self.own.take().map_or_else(|| self.new_slot(), Ok)?;
        let path = self.file(&own.id, "json");
        self.own = Some(own);
        replace_file(&*self.disk, &path, Access::Private, |out| snapshot.write(out))
    }

    fn new_slot(&self) -> io::Result<Slot> {
        self.disk.make_folder(&self.folder)?;
        let _folder = lock_folder(&*self.disk, &self.folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let id = format!("{}-{}", now.as_nanos(), std::process::id());
        self.claim(&id)?.ok_or_else(|| io::ErrorKind::ResourceBusy.into())
    }

    /// None if a running copy owns `id`.
    fn claim(&self, id: &str) -> io::Result<Option<Slot>> {
        Ok(self.disk.try_lock_file(&self.file(id, "lock"))?.map(|lock| Slot { id: id.into(), _lock: lock }))
    }

    fn survey(&mut self, takes_newest: bool) -> Abandoned {
        let mut found = Abandoned::default();
        if let Err(error) = self.try_survey(takes_newest, &mut found) {
            found.problems.push(FileError::io(&self.folder, &error));
        }
        found
    }

    fn try_survey(&mut self, takes_newest: bool, found: &mut Abandoned) -> io::Result<()> {
        let _folder = lock_folder(&*self.disk, &self.folder)?;
        let mut by_id = BTreeMap::<String, Vec<PathBuf>>::new();
        for path in if_present(self.disk.list(&self.folder))?.unwrap_or_default() {
            if let Some(id) = id_of(&path).filter(|&id| self.own.iter().chain(&self.absorbed).all(|own| own.id != id)) {
                by_id.entry(id.into()).or_default().push(path);
            }
        }
        let mut newest: Option<(SystemTime, Slot, Snapshot)> = None;
        for (id, files) in by_id {
            match self.examine(&id, &files, &mut found.problems) {
                Ok(Some(sound)) => {
                    found.waiting += 1;
                    newest = newest.filter(|best| best.0 > sound.0).or(Some(sound));
                }
                Ok(None) => {}
                Err(error) => found.problems.push(FileError::io(&self.file(&id, "json"), &error)),
            }
        }
        if takes_newest && let Some((_, slot, snapshot)) = newest {
            self.absorbed.extend(self.own.replace(slot));
            found.waiting -= 1;
            found.snapshot = Some(snapshot);
        }
        Ok(())
    }

    /// The snapshot of `id` and its time, if it is abandoned and sound. Sweeps up what a crash left beside it.
    fn examine(
        &self,
        id: &str,
        files: &[PathBuf],
        problems: &mut Vec<FileError>,
    ) -> io::Result<Option<(SystemTime, Slot, Snapshot)>> {
        let Some(slot) = self.claim(id)? else { return Ok(None) };
        let (path, mark) = (self.file(id, "json"), self.file(id, "reported"));
        for draft in files.iter().filter(|file| is_draft(file)) {
            if_present(self.disk.remove(draft))?;
        }
        let Some(bytes) = if_present(self.disk.read(&path))? else {
            if_present(self.disk.remove(&mark))?;
            if_present(self.disk.remove(&self.file(id, "lock")))?;
            return Ok(None);
        };
        match Snapshot::read(&bytes) {
            Ok(snapshot) => return Ok(Some((self.disk.metadata(&path)?.modified()?, slot, snapshot))),
            // The file keeps its name, so that a newer Tabiya can still find it.
            Err(why) if !files.contains(&mark) => {
                problems.push(FileError::new(&path, format!("This unsaved work was kept but not restored: {why}")));
                replace_file(&*self.disk, &mark, Access::Private, |_| io::Result::Ok(()))?;
            }
            Err(_) => {}
        }
        Ok(None)
    }
}

/// `ID` from `ID.json`, `ID.lock`, `ID.reported`, or a draft's `.ID.json.SUFFIX`. Other files are not Tabiya's.
fn id_of(path: &Path) -> Option<&str> {
    match path.file_name()?.to_str()?.split('.').collect::<Vec<_>>()[..] {
        [id, "json" | "lock" | "reported"] | ["", id, "json" | "reported", _] if !id.is_empty() => Some(id),
        _ => None,
    }
}

fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
