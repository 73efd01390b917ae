//! What an index is of: a file, held open so that it stays the same file when it is saved over, or a folder of them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Error;
use super::folder::GameFolder;
use crate::game::files::{Format, Reader};
use crate::notation::pgn::Splitter;
use crate::storage::{FileError, FileStamp, Packing, unpack};

/// A file that many threads read, each at its own place.
#[derive(Clone, Debug)]
pub(super) struct SharedFile(pub Arc<File>);

impl SharedFile {
    pub fn from(&self, offset: u64) -> FileReader {
        FileReader { file: self.clone(), offset }
    }

    pub fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.from(offset).read_exact(buffer)
    }
}

pub(super) struct FileReader {
    file: SharedFile,
    offset: u64,
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&*self.file.0, buffer, self.offset)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&*self.file.0, buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}

impl Seek for FileReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
            SeekFrom::End(step) => self.file.0.metadata()?.len().checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// As messages name it.
    pub(super) path: PathBuf,
    pub(super) stamp: FileStamp,
    /// False for a copy of a pipe, which no path leads back to.
    pub(super) is_named: bool,
    /// Where a file system keeps whole seconds, a file that was just written may change again under the same stamp.
    pub(super) is_settled: bool,
    pub(super) files: SourceFiles,
}

#[derive(Clone, Debug)]
pub(super) enum SourceFiles {
    One(Arc<SourceFile>),
    /// Its files are opened when they are needed, as there may be more than a program can hold open.
    Folder(Arc<GameFolder>),
}

impl Source {
    pub fn open(path: &Path) -> Result<Source, Error> {
        if !path.is_dir() {
            return Source::of_file(SourceFile::open(path)?, true);
        }
        let folder = GameFolder::list(path)?;
        let (stamp, is_settled) = (folder.stamp(), folder.files.iter().all(|file| file.key != 0));
        let files = SourceFiles::Folder(Arc::new(folder));
        Ok(Source { path: path.to_owned(), stamp, is_named: true, is_settled, files })
    }

    /// Copies a pipe to a private file that has no name, because the games are read more than once.
    pub fn of_stream(name: &Path, mut stream: impl Read) -> Result<Source, Error> {
        let mut copy = || {
            let mut file = super::unnamed_file(&std::env::temp_dir())?;
            io::copy(&mut stream, &mut file)?;
            SourceFile::of(name, file)
        };
        Source::of_file(copy().map_err(|error| FileError::io(name, &error))?, false)
    }

    fn of_file(file: SourceFile, is_named: bool) -> Result<Source, Error> {
        let is_settled = is_settled(&file.file.0.metadata().map_err(|error| file.failure(&error))?);
        let (path, stamp) = (file.path.clone(), file.stamp);
        Ok(Source { path, stamp, is_named, is_settled, files: SourceFiles::One(Arc::new(file)) })
    }

    /// In bytes, of all its files.
    pub(super) fn length(&self) -> u64 {
        self.stamp.0[0]
    }

    /// Whether the path still leads to this file or these files, and they are as they were.
    pub(super) fn is_current(&self) -> bool {
        match &self.files {
            SourceFiles::One(file) => !self.is_named || file.is_current(),
            SourceFiles::Folder(_) => GameFolder::list(&self.path).is_ok_and(|now| now.stamp() == self.stamp),
        }
    }

    /// Its `number`th file, from 0, if that is as it was indexed.
    pub(super) fn file(&self, number: usize) -> Result<Arc<SourceFile>, Error> {
        let (file, is_current) = match &self.files {
            SourceFiles::One(file) => (file.clone(), self.is_current()),
            SourceFiles::Folder(folder) => {
                let listed = folder.files.get(number).ok_or(Error::Damaged)?;
                let file = SourceFile::open(&listed.path)?;
                let is_current = file.stamp == listed.stamp;
                (Arc::new(file), is_current)
            }
        };
        if is_current { Ok(file) } else { Err(file.changed()) }
    }
}

/// Whether another change to the file would be sure to change its stamp.
pub(super) fn is_settled(metadata: &fs::Metadata) -> bool {
    let is_new = metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age < Duration::from_secs(2)));
    !is_new || !FileStamp::of(metadata).0[1].is_multiple_of(1_000_000_000)
}

#[derive(Debug)]
pub(super) struct SourceFile {
    pub path: PathBuf,
    pub file: SharedFile,
    stamp: FileStamp,
}

impl SourceFile {
    pub fn open(path: &Path) -> Result<SourceFile, FileError> {
        let open = || match fs::metadata(path)? {
            metadata if metadata.is_file() => SourceFile::of(path, File::open(path)?),
            _ => Err(io::Error::other("not an ordinary file")),
        };
        open().map_err(|error| FileError::io(path, &error))
    }

    fn of(path: &Path, file: File) -> io::Result<SourceFile> {
        let stamp = FileStamp::of(&file.metadata()?);
        Ok(SourceFile { path: path.to_owned(), file: SharedFile(Arc::new(file)), stamp })
    }

    pub fn changed(&self) -> Error {
        FileError::new(&self.path, "The file has changed since it was indexed").into()
    }

    pub(super) fn length(&self) -> u64 {
        self.stamp.0[0]
    }

    fn is_current(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|metadata| FileStamp::of(&metadata) == self.stamp)
    }

    pub(super) fn failure(&self, error: &io::Error) -> Error {
        FileError::io(&self.path, error).into()
    }

    /// Whether a game's range is where its bytes are: PGN that is neither compressed nor UTF-16.
    pub(super) fn is_plain_pgn(&self) -> io::Result<bool> {
        if Packing::of(&mut self.file.from(0))?.is_some() {
            return Ok(false);
        }
        let splitter = Splitter::new(self.file.from(0))?;
        Ok(splitter.utf16().is_none() && Format::detect(splitter.unread()) == Format::Pgn)
    }

    pub(super) fn entries(&self) -> io::Result<Reader<'static>> {
        Reader::new(unpack(self.file.from(0))?)
    }
}
