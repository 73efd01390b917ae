//! The file that an index is of, held open so that it stays the same file when it is saved over.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Error;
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
    pub(super) file: SharedFile,
    pub(super) stamp: FileStamp,
    /// False for a copy of a pipe, which no path leads back to.
    pub(super) is_named: bool,
    /// Where a file system keeps whole seconds, a file that was just written may change again under the same stamp.
    pub(super) is_settled: bool,
}

impl Source {
    pub fn open(path: &Path) -> Result<Source, Error> {
        let open = || match fs::metadata(path)? {
            metadata if metadata.is_file() => Source::of(path, File::open(path)?, true),
            metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ => Err(io::Error::other("not an ordinary file")),
        };
        open().map_err(|error| FileError::io(path, &error).into())
    }

    /// Copies a pipe to a private file that has no name, because the games are read more than once.
    pub fn of_stream(name: &Path, mut stream: impl Read) -> Result<Source, Error> {
        let mut copy = || {
            let mut file = super::unnamed_file(&std::env::temp_dir())?;
            io::copy(&mut stream, &mut file)?;
            Source::of(name, file, false)
        };
        copy().map_err(|error| FileError::io(name, &error).into())
    }

    fn of(path: &Path, file: File, is_named: bool) -> io::Result<Source> {
        let metadata = file.metadata()?;
        let stamp = FileStamp::of(&metadata);
        let is_new = metadata.modified()?.elapsed().is_ok_and(|age| age < Duration::from_secs(2));
        let is_settled = !is_new || !stamp.0[1].is_multiple_of(1_000_000_000);
        Ok(Source { path: path.to_owned(), file: SharedFile(Arc::new(file)), stamp, is_named, is_settled })
    }

    pub(super) fn length(&self) -> u64 {
        self.stamp.0[0]
    }

    /// Whether the path still leads to this file, and it is as it was.
    pub(super) fn is_current(&self) -> bool {
        !self.is_named || fs::metadata(&self.path).is_ok_and(|metadata| FileStamp::of(&metadata) == self.stamp)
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
