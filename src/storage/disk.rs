//! The seam: every step of saving and of recovery goes through `Disk`, so that tests can fail each one.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::draft::RealDraft;

/// Who may read a file that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// As for the file that it replaces, or as for any new file.
    Usual,
    /// The user alone.
    Private,
}

pub(crate) trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// A temporary file beside its target. Dropped uncommitted, it vanishes.
pub(crate) trait FileDraft: Write {
    fn sync(&mut self) -> io::Result<()>;
    /// Renames it over the target.
    fn commit(self: Box<Self>) -> io::Result<()>;
    /// Keeps it beside the target, under a name that no file has, and returns that.
    fn set_aside(self: Box<Self>) -> io::Result<PathBuf>;
}

/// An exclusive OS lock, held until this is dropped or the process dies.
#[derive(Debug)]
pub(crate) struct Lock(Option<File>);

impl Drop for Lock {
    /// Closing is not enough while a child that is being started still shares the file.
    fn drop(&mut self) {
        if let Some(file) = &self.0 {
            let _ = file.unlock();
        }
    }
}

pub(crate) trait Disk: Send + Sync {
    /// Follows symlinks.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;
    fn draft(&self, path: &Path, access: Access) -> io::Result<Box<dyn FileDraft>>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// With its parents, for the user alone.
    fn make_folder(&self, path: &Path) -> io::Result<()>;
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    /// Locks a side file, making it if need be. None if it is held.
    fn try_lock_file(&self, path: &Path) -> io::Result<Option<Lock>>;
    /// Locks the folder itself, which leaves nothing in it. None if it is held.
    fn try_lock_folder(&self, path: &Path) -> io::Result<Option<Lock>>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RealDisk;

impl Disk for RealDisk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        fs::metadata(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        // Opening a pipe would wait for a writer, and a device may never end.
        match fs::metadata(path)? {
            metadata if metadata.is_file() => Ok(Box::new(File::open(path)?)),
            metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ => Err(io::Error::other("not an ordinary file")),
        }
    }

    fn draft(&self, path: &Path, access: Access) -> io::Result<Box<dyn FileDraft>> {
        Ok(Box::new(RealDraft::beside(path, access)?))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn try_lock_file(&self, path: &Path) -> io::Result<Option<Lock>> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        Ok(try_lock(options.write(true).create(true).truncate(false).open(path)?))
    }

    fn try_lock_folder(&self, path: &Path) -> io::Result<Option<Lock>> {
        Ok(File::open(path).map_or(Some(Lock(None)), try_lock))
    }
}

/// Where the system has no locks, it is better to go on without one than never to save.
fn try_lock(file: File) -> Option<Lock> {
    match file.try_lock() {
        Ok(()) => Some(Lock(Some(file))),
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Error(_)) => Some(Lock(None)),
    }
}

/// `Ok(None)` for a file that is not there.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
