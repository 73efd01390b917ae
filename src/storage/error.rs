//! What went wrong with a file, as plain data.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::game::files::{Problem, ProblemKind};
use crate::text::{describe, printable};

/// It displays as `FILE:LINE: what is wrong`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct FileError {
    pub path: PathBuf,
    /// None if the fault is not in the file's text.
    pub line: Option<usize>,
    pub message: String,
}

impl FileError {
    pub fn new(path: &Path, message: impl Into<String>) -> FileError {
        FileError { path: path.to_owned(), line: None, message: message.into() }
    }

    pub fn io(path: &Path, error: &io::Error) -> FileError {
        FileError::new(path, describe(error))
    }

    pub fn of_problem(path: &Path, problem: Problem) -> FileError {
        match problem.kind {
            ProblemKind::Io => FileError::new(path, problem.message),
            _ => FileError::new(path, problem.message).on_line(problem.line),
        }
    }

    pub fn on_line(self, line: usize) -> FileError {
        FileError { line: Some(line), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        f.write_str(&printable(&format!("{}{line}: {}", self.path.display(), self.message)))
    }
}
