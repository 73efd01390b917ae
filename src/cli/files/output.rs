//! Where a subcommand's result goes: the file that the user named, or standard output.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::failure::Failure;
use crate::storage::{Destination, FileError, descriptor_of};
use crate::text::printable_lines;

/// A subcommand's `OUT`. Make it before any input is read, so that whatever is saved to the file while the command
/// runs is noticed, and then `write` the result, which may be text or binary.
pub(in crate::cli) struct OutputFile {
    path: PathBuf,
    /// None for standard output.
    destination: Option<Destination>,
    is_in_place: bool,
}

impl OutputFile {
    /// For a result that must not replace any of `inputs`, such as a picture of them. `-` is standard output.
    pub fn new(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<OutputFile, Failure> {
        let output = OutputFile::maybe_in_place(path, inputs)?;
        if output.is_in_place {
            return Err(output.refusal("The games come from this file: choose another name"));
        }
        Ok(output)
    }

    /// For games that may be written back to their file. If it `is_in_place`, the caller sees to it that none is lost.
    pub fn maybe_in_place(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<OutputFile, Failure> {
        let (destination, file) = if is_standard_output(path) {
            (None, Handle::stdout().ok())
        } else {
            let destination = Destination::new(path).map_err(|error| Failure::refused(FileError::io(path, &error)))?;
            (Some(destination), ordinary_file(path))
        };
        let is_in_place = file.is_some_and(|file| inputs.iter().any(|input| is_read_from(input.as_ref(), &file)));
        let output = OutputFile { path: path.to_owned(), destination, is_in_place };
        // Adding to a file while it is read would never end.
        if is_in_place && !matches!(output.destination, Some(Destination::File(_))) {
            return Err(Failure::refused("The output is redirected to the file that is read: choose another name"));
        }
        Ok(output)
    }

    pub fn is_in_place(&self) -> bool {
        self.is_in_place
    }

    pub fn is_standard_output(&self) -> bool {
        self.destination.is_none()
    }

    /// `OUT: message`.
    pub fn refusal(&self, message: impl Into<String>) -> Failure {
        Failure::refused(FileError::new(&self.path, message))
    }

    /// A file is replaced only if `fill` succeeds, and only if nothing else has changed it. In that last case the
    /// result is kept beside it, and the failure says where.
    pub fn write<T>(self, fill: impl FnOnce(&mut dyn Write) -> Result<T, Failure>) -> Result<T, Failure> {
        let Some(destination) = self.destination else {
            let mut out = Output::new();
            let value = fill(&mut out)?;
            out.flush()?;
            return Ok(value);
        };
        destination.write(fill).map_err(|failure| match failure {
            Failure::Output(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Failure::refused(FileError::io(&self.path, &error))
            }
            other => other,
        })
    }
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || descriptor_of(path) == Some(1)
}

/// Opening a pipe would wait for a writer.
fn ordinary_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn is_read_from(input: &Path, file: &Handle) -> bool {
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { ordinary_file(input) };
    input.as_ref() == Some(file) && file.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Standard output, for games. A pipe or a file gets the text as it is, and a terminal gets it without control codes.
/// Each write must hold whole characters, as those of `write!` do. It is buffered, so flush it.
pub(in crate::cli) struct Output {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

impl Output {
    pub fn new() -> Output {
        Output { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_terminal: io::stdout().is_terminal() }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let shown = self.is_terminal.then(|| printable_lines(&String::from_utf8_lossy(bytes)));
        self.out.write_all(shown.as_ref().map_or(bytes, String::as_bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
