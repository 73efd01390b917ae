//! A disk for tests, which works on real files until a chosen step and fails there.

use std::fs::Metadata;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::disk::{Access, Disk, FileDraft, Lock, RealDisk, Source};

/// What every failure that is made here says.
pub(crate) const FAILURE: &str = "the disk is full";

#[derive(Clone, Debug)]
pub(crate) struct FailingDisk {
    failing: std::ops::Range<usize>,
    steps: Arc<AtomicUsize>,
}

impl FailingDisk {
    /// Only step `step` fails, counting from 0.
    pub fn once_at(step: usize) -> FailingDisk {
        FailingDisk { failing: step..step + 1, steps: Arc::default() }
    }

    /// Step `step` fails and so does every later one, as if the process had died there.
    pub fn from(step: usize) -> FailingDisk {
        FailingDisk { failing: step..usize::MAX, steps: Arc::default() }
    }

    /// Runs `attempt` with a disk that fails at each step in turn, in both ways, and lastly at none.
    pub fn at_every_step(mut attempt: impl FnMut(&FailingDisk)) {
        for step in 0.. {
            let disks = [FailingDisk::once_at(step), FailingDisk::from(step)];
            disks.iter().for_each(&mut attempt);
            if !disks[0].has_failed() {
                assert!(step > 0, "nothing went through the disk");
                return;
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        self.steps.load(Ordering::Relaxed) > self.failing.start
    }

    fn step(&self) -> io::Result<()> {
        if self.failing.contains(&self.steps.fetch_add(1, Ordering::Relaxed)) {
            return Err(io::Error::new(io::ErrorKind::StorageFull, FAILURE));
        }
        Ok(())
    }
}

impl Disk for FailingDisk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        self.step().and_then(|()| RealDisk.metadata(path))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        self.step()?;
        Ok(Box::new(Failing(self.clone(), RealDisk.open(path)?)))
    }

    fn draft(&self, path: &Path, access: Access) -> io::Result<Box<dyn FileDraft>> {
        self.step()?;
        Ok(Box::new(Failing(self.clone(), RealDisk.draft(path, access)?)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.step().and_then(|()| RealDisk.remove(path))
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.step().and_then(|()| RealDisk.make_folder(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.step().and_then(|()| RealDisk.list(folder))
    }

    fn try_lock_file(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.step().and_then(|()| RealDisk.try_lock_file(path))
    }

    fn try_lock_folder(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.step().and_then(|()| RealDisk.try_lock_folder(path))
    }
}

struct Failing<T>(FailingDisk, T);

impl Read for Failing<Box<dyn Source>> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.step().and_then(|()| self.1.read(buffer))
    }
}

impl Seek for Failing<Box<dyn Source>> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.step().and_then(|()| self.1.seek(to))
    }
}

impl Write for Failing<Box<dyn FileDraft>> {
    /// Takes a little at a time, so that a failure can fall in the middle of the text.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.step().and_then(|()| self.1.write(&bytes[..bytes.len().min(100)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

impl FileDraft for Failing<Box<dyn FileDraft>> {
    fn sync(&mut self) -> io::Result<()> {
        self.0.step().and_then(|()| self.1.sync())
    }

    /// Two steps: the rename, and the sync of the folder after it.
    fn commit(self: Box<Self>) -> io::Result<()> {
        let Failing(disk, draft) = *self;
        disk.step()?;
        draft.commit()?;
        disk.step()
    }

    fn set_aside(self: Box<Self>) -> io::Result<PathBuf> {
        self.0.step().and_then(|()| self.1.set_aside())
    }
}
