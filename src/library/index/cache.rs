//! The folder of indexes. One is written under a name of its own and renamed when whole, and a reader keeps the file
//! open, so any number of programs can share the folder with no lock.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::block::BlockBytes;
use super::checksum;
use super::directory::{Directory, MARKER};
use super::source::{SharedFile, Source};
use crate::storage::{Disk, RealDisk};

const INDEX: &str = "index";
const DRAFT: &str = "draft";

/// Where the index of one file is kept.
pub(super) struct Slot {
    folder: PathBuf,
    /// None for a pipe.
    path: Option<PathBuf>,
    capacity: u64,
}

impl Slot {
    pub fn new(folder: &Path, capacity: u64, source: &Source) -> Slot {
        let real = if source.is_named { fs::canonicalize(&source.path).ok() } else { None };
        // Files whose names collide take turns in the slot: the stamp tells them apart.
        let name = real.map(|real| format!("{:08x}.{INDEX}", checksum(real.as_os_str().as_encoded_bytes())));
        Slot { folder: folder.to_owned(), path: name.map(|name| folder.join(name)), capacity }
    }

    pub fn read(&self) -> Option<Directory> {
        let file = File::open(self.path.as_ref().filter(|path| path.is_file())?).ok()?;
        // The time of last use decides what goes when the folder is full.
        let _ = file.set_modified(SystemTime::now());
        Directory::read(&SharedFile(Arc::new(file)))
    }

    pub fn clear(&self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }

    pub fn draft(&self) -> IndexWriter {
        let create = || {
            RealDisk.make_folder(&self.folder)?;
            let (mut file, path) = create_private(&self.folder)?;
            // The lock tells other programs that the draft is not litter. Elsewhere it would bar their reading.
            if cfg!(unix) {
                let _ = file.try_lock();
            }
            file.write_all(MARKER).inspect_err(|_| _ = fs::remove_file(&path))?;
            io::Result::Ok((SharedFile(Arc::new(file)), path))
        };
        let (file, path) = create().ok().unzip();
        IndexWriter { file, path, length: MARKER.len() as u64 }
    }

    /// An index that is not kept still serves the program that made it.
    pub fn keep(&self, mut draft: IndexWriter, directory: &Directory) {
        if let (BlockBytes::File(..), Some(from), Some(to)) = (draft.add(directory.encode()), &draft.path, &self.path)
            && draft.length <= self.capacity
        {
            let _ = fs::rename(from, to);
        }
        self.trim();
    }

    /// Removes the drafts of programs that died, and then the indexes that were used longest ago.
    fn trim(&self) {
        let mut indexes = Vec::new();
        for path in RealDisk.list(&self.folder).unwrap_or_default() {
            let Ok((length, used)) = fs::metadata(&path).and_then(|file| Ok((file.len(), file.modified()?))) else {
                continue;
            };
            let is_abandoned = || {
                used.elapsed().is_ok_and(|age| age > Duration::from_secs(10))
                    && File::open(&path).is_ok_and(|file| file.try_lock().is_ok())
            };
            match path.extension().and_then(|extension| extension.to_str()) {
                Some(INDEX) => indexes.push((Some(&path) != self.path.as_ref(), Reverse(used), length, path)),
                Some(DRAFT) if is_abandoned() => _ = fs::remove_file(path),
                _ => {}
            }
        }
        indexes.sort();
        let mut room = self.capacity;
        for (_, _, length, path) in indexes {
            match room.checked_sub(length) {
                Some(left) => room = left,
                None => _ = fs::remove_file(path),
            }
        }
    }
}

/// It vanishes when it is closed, however the program ends.
pub(in crate::library) fn unnamed_file(folder: &Path) -> io::Result<File> {
    create_private(folder).and_then(|(file, path)| fs::remove_file(path).map(|()| file))
}

fn create_private(folder: &Path) -> io::Result<(File, PathBuf)> {
    let path = folder.join(format!("tabiya-{}-{:016x}.{DRAFT}", std::process::id(), fastrand::u64(..)));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok((options.read(true).write(true).create_new(true).open(&path)?, path))
}

/// An index that is being written. It needs no sync: its checksums would show what a crash had done.
pub(super) struct IndexWriter {
    /// None once a write has failed.
    file: Option<SharedFile>,
    path: Option<PathBuf>,
    length: u64,
}

impl IndexWriter {
    pub fn add(&mut self, bytes: Vec<u8>) -> BlockBytes {
        let start = self.length;
        self.length += bytes.len() as u64;
        self.file.take_if(|file| write_at(&file.0, &bytes, start).is_err());
        self.file.clone().map_or_else(|| BlockBytes::Memory(bytes.into()), |file| BlockBytes::File(file, start))
    }
}

#[cfg(unix)]
fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(windows)]
fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let length = std::os::windows::fs::FileExt::seek_write(file, bytes, offset)?;
    if length == bytes.len() { Ok(()) } else { Err(io::ErrorKind::WriteZero.into()) }
}

impl Drop for IndexWriter {
    fn drop(&mut self) {
        let _ = self.path.as_ref().map(fs::remove_file);
    }
}
