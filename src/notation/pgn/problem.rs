//! Why a game was read only in part.

use std::io;

use serde::Serialize;

use crate::chess::{Position, Reason};
use crate::notation::{MalformedPosition, Refusal};
use crate::text::{describe, excerpt};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// In the file, from 1. It is 0 where no line is at fault.
    #[serde(skip_serializing_if = "is_zero")]
    pub line: usize,
    #[serde(skip)]
    pub refusal: Option<Box<Refusal>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProblemKind {
    IllegalMove,
    UnknownSquare,
    MalformedPosition,
    MalformedScript,
    Io,
}

fn is_zero(line: &usize) -> bool {
    *line == 0
}

impl Problem {
    pub fn malformed(line: usize, message: impl Into<String>) -> Problem {
        Problem { kind: ProblemKind::MalformedScript, message: message.into(), reason: None, line, refusal: None }
    }

    pub fn past_limit(line: usize, what: &str, limit: usize, unit: &str) -> Problem {
        Problem::malformed(line, format!("{what} is past the limit of {limit} {unit}"))
    }

    /// `format` follows "Tabiya's".
    pub fn too_new(line: usize, format: &str, version: u64, newest: u64) -> Problem {
        let found = format!("This file is in version {version} of Tabiya's {format}");
        Problem::malformed(
            line,
            format!("{found}, and this Tabiya reads up to version {newest}: it needs a newer Tabiya"),
        )
    }

    pub fn refused(line: usize, refusal: impl Into<Refusal>) -> Problem {
        let refusal = match refusal.into() {
            Refusal::MalformedScript(script) => script.on_line(line).into(),
            other => other,
        };
        let kind = match refusal {
            Refusal::IllegalMove(_) => ProblemKind::IllegalMove,
            Refusal::UnknownSquare(_) => ProblemKind::UnknownSquare,
            Refusal::MalformedPosition(_) => ProblemKind::MalformedPosition,
            Refusal::MalformedScript(_) => ProblemKind::MalformedScript,
        };
        Problem { kind, message: refusal.to_string(), reason: refusal.reason(), line, refusal: Some(Box::new(refusal)) }
    }

    /// Names the refused move, as in "3.Ke4: ...". A message that quotes its word already is left alone.
    pub fn of_move(mut self, position: &Position, word: &str) -> Problem {
        if self.kind != ProblemKind::MalformedScript {
            let (number, dots) = (position.move_number(), position.turn().pick(".", "..."));
            self.message = format!("{number}{dots}{}: {}", excerpt(word), self.message);
        }
        self
    }
}

impl From<MalformedPosition> for Problem {
    fn from(malformed: MalformedPosition) -> Problem {
        Problem::refused(malformed.line(), malformed)
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Problem {
        Problem { kind: ProblemKind::Io, ..Problem::malformed(0, describe(&error)) }
    }
}
