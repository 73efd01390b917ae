//! What came of printing.

use std::collections::BTreeSet;
use std::io;

use super::MOST_EXERCISES;
use crate::coach::training::Filter;
use crate::library::PlayerMatch;
use crate::text::{counted, describe};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Printed {
    /// How many were taken from the input.
    pub games: usize,
    pub exercises: usize,
    /// How many exercises came with no moves.
    pub unanswered: usize,
    /// This stays 0 under a filter, which is meant to leave games out.
    pub games_without_exercise: usize,
    /// HTML has no pages.
    pub pages: Option<usize>,
    /// The characters that the PDF's font lacks.
    pub missing: BTreeSet<char>,
    /// The spellings that were taken for the player whose mistakes were asked for.
    pub player: Option<PlayerMatch>,
}

impl Printed {
    /// "3 games on 2 pages".
    pub fn summary(&self) -> String {
        let what = if self.exercises > 0 { counted(self.exercises, "exercise") } else { counted(self.games, "game") };
        match self.pages {
            Some(pages) => format!("{what} on {}", counted(pages, "page")),
            None => what,
        }
    }

    /// A sentence for the spellings taken of a name, and for each thing that the printout lacks.
    pub fn warnings(&self) -> Vec<String> {
        const MOST_NAMED: usize = 8;
        let mut warnings = Vec::from_iter(self.player.iter().map(ToString::to_string));
        if !self.missing.is_empty() {
            let named =
                self.missing.iter().take(MOST_NAMED).map(|&symbol| format!("{symbol} (U+{:04X})", symbol as u32));
            let mut list = Vec::from_iter(named).join(", ");
            if self.missing.len() > MOST_NAMED {
                list += &format!(" and {} more", self.missing.len() - MOST_NAMED);
            }
            warnings.push(format!("The font lacks {list}, printed as \u{fffd}; an .html file shows any character"));
        }
        if self.games_without_exercise > 0 {
            warnings.push(format!("Found no exercise in {}", counted(self.games_without_exercise, "game")));
        }
        if self.unanswered > 0 {
            warnings.push(format!("No answer is known to {}", counted(self.unanswered, "exercise")));
        }
        warnings
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PrintError {
    #[error("There are no games to print")]
    NoGames,
    #[error(
        "There are no exercises. They come from set positions, [#] in comments, and the mistakes of reviewed games"
    )]
    NoExercises,
    /// It holds the filter in words.
    #[error("No exercise has {0}")]
    AllFilteredOut(String),
    #[error("A sheet holds at most {MOST_EXERCISES} exercises; choose fewer")]
    TooManyExercises,
    #[error("Printing was cancelled")]
    Cancelled,
    #[error("{}", describe(.0))]
    Output(#[from] io::Error),
}

impl PrintError {
    pub(super) fn no_exercises(filter: &Filter) -> PrintError {
        if *filter == Filter::default() { PrintError::NoExercises } else { PrintError::AllFilteredOut(filter.words()) }
    }
}
