//! The one way in which a user's file is replaced: in one step, in turn with other copies of Tabiya, and never over
//! a change that was made to it meanwhile.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::FileStamp;
use super::atomic::{fill_draft, lock_folder, resolve};
use super::disk::{Access, Disk, FileDraft, Lock, if_present};
use super::draft::{ensure_writable, folder_of};
use super::packed::Packing;

/// Remembers how a file stood when the work on its new text began.
pub(crate) struct Guard<'a> {
    disk: &'a dyn Disk,
    /// Absolute, and no symlink.
    file: PathBuf,
    /// None if there was no file.
    stamp: Option<FileStamp>,
    lock: Option<Lock>,
}

impl<'a> Guard<'a> {
    /// For long work. Others may save in the folder until the new text is ready.
    pub fn new(disk: &'a dyn Disk, path: &Path) -> io::Result<Guard<'a>> {
        Guard::of(disk, resolve(path)?, None)
    }

    /// For a quick change. Other copies of Tabiya wait until it is made.
    pub fn locked(disk: &'a dyn Disk, path: &Path) -> io::Result<Guard<'a>> {
        let file = resolve(path)?;
        let lock = lock_folder(disk, folder_of(&file))?;
        Guard::of(disk, file, Some(lock))
    }

    fn of(disk: &'a dyn Disk, file: PathBuf, lock: Option<Lock>) -> io::Result<Guard<'a>> {
        // An overlay file system copies a file when it is first opened for writing, which must not pass for a change.
        // A refusal comes again when the draft is made.
        if let Some(metadata) = if_present(disk.metadata(&file))? {
            let _ = ensure_writable(&file, &metadata);
        }
        Ok(Guard { disk, stamp: stamp_of(disk, &file)?, file, lock })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn exists(&self) -> bool {
        self.stamp.is_some()
    }

    pub(super) fn stamp(&self) -> Option<FileStamp> {
        self.stamp
    }

    /// Removes the file, unless it has changed.
    pub(super) fn remove(mut self) -> io::Result<()> {
        self.ensure_unchanged()?;
        self.disk.remove(&self.file)
    }

    /// By its name or its content. Such a file is never written: it may hold more than games.
    pub fn is_compressed(&self) -> io::Result<bool> {
        Ok(Packing::is_named(&self.file) || self.exists() && Packing::of(&mut self.disk.open(&self.file)?)?.is_some())
    }

    /// Puts what `fill` writes in the file's place. If the file has changed, the new text is dropped, so this is for
    /// a caller that still has it.
    pub fn replace<T, E: From<io::Error>>(mut self, fill: impl FnOnce(&mut dyn Write) -> Result<T, E>) -> Result<T, E> {
        let (value, draft) = fill_draft(self.disk, &self.file, Access::Usual, fill)?;
        self.ensure_unchanged()?;
        draft.commit()?;
        Ok(value)
    }

    /// `replace`, but new text that cannot take the file's place is kept beside it, and the error says where.
    pub fn replace_or_set_aside<T, E: From<io::Error>>(
        mut self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let (value, draft) = fill_draft(self.disk, &self.file, Access::Usual, fill)?;
        match self.ensure_unchanged() {
            Ok(()) => draft.commit()?,
            Err(cause) => return Err(set_aside(draft, &cause).into()),
        }
        Ok(value)
    }

    /// Takes the folder's lock, so that the answer stays true until the guard is dropped.
    fn ensure_unchanged(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(lock_folder(self.disk, folder_of(&self.file))?);
        }
        if stamp_of(self.disk, &self.file)? != self.stamp {
            return Err(io::Error::other("another program changed the file meanwhile, so it was left alone"));
        }
        Ok(())
    }
}

fn set_aside(draft: Box<dyn FileDraft>, cause: &io::Error) -> io::Error {
    let cause = crate::text::describe(cause);
    match draft.set_aside() {
        Ok(path) => io::Error::other(format!("{cause}. The result is in {}", path.display())),
        Err(error) => io::Error::other(format!("{cause}. The result could not be kept either: {error}")),
    }
}

/// There is none if there is no file.
fn stamp_of(disk: &dyn Disk, path: &Path) -> io::Result<Option<FileStamp>> {
    Ok(if_present(disk.metadata(path))?.map(|metadata| FileStamp::of(&metadata)))
}
