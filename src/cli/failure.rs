//! How a subcommand ends when it does not succeed, and how messages reach standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::runtime::RunError;
use crate::text::printable;

pub(super) enum Failure {
    /// The input was refused, for the reason given.
    Refused(String),
    /// The answer is "no", or the reason has been printed already.
    Quiet,
    /// Writing the results failed.
    Output(io::Error),
}

impl Failure {
    pub fn refused(reason: impl Display) -> Failure {
        Failure::Refused(reason.to_string())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Failure::Output(error) => tell(format_args!("Cannot write the output: {error}")),
            Failure::Refused(reason) => tell(reason),
            Failure::Quiet => {}
        }
        ExitCode::FAILURE
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// Writes one line to standard error. Unlike `eprintln!`, it does not panic when nobody is listening.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Failure {
        match error {
            RunError::Terminal(error) if error.kind() == io::ErrorKind::BrokenPipe => error.into(),
            error => Failure::refused(error),
        }
    }
}
