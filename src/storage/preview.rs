//! A glance at a file, for the file dialog.

use std::io::Read;
use std::path::Path;

use super::{Disk, FileError, RealDisk, unpack};
use crate::chess::{ByColor, Setup};
use crate::game::GameResult;
use crate::game::files::{Entry, Format, Problem, Reader};
use crate::text::printable;

const PREVIEW_GAMES: usize = 12;
const PREVIEW_BYTES: u64 = 2 << 20;

/// The names are safe for a terminal, and empty where they are unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameSummary {
    pub players: ByColor<String>,
    pub result: GameResult,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Preview {
    pub format: Format,
    /// The first few.
    pub games: Vec<GameSummary>,
    /// None if the file is too long to count at a glance.
    pub count: Option<usize>,
    /// Where the first game ends, or breaks.
    pub board: Option<Setup>,
    /// What is wrong with the first game.
    pub problem: Option<Problem>,
}

impl GameSummary {
    fn of(entry: &Entry) -> GameSummary {
        let tags = entry.summarize(true).tags;
        let players = ByColor::from_fn(|color| printable(tags.player(color).unwrap_or_default()).into_owned());
        GameSummary { players, result: tags.result() }
    }
}

/// Reads only the start of a long file, so it is quick whatever the size.
pub(crate) fn preview(path: &Path) -> Result<Preview, FileError> {
    let failed = |error| FileError::io(path, &error);
    let mut start = Vec::new();
    RealDisk
        .open(path)
        .and_then(unpack)
        .and_then(|text| text.take(PREVIEW_BYTES + 1).read_to_end(&mut start))
        .map_err(failed)?;
    let is_cut = start.len() as u64 > PREVIEW_BYTES;
    let mut reader = Reader::new(start.as_slice()).map_err(failed)?;
    let format = reader.format();
    let mut entries = Vec::new();
    for entry in reader.by_ref().take(PREVIEW_GAMES + 1) {
        match entry {
            Ok(entry) => entries.push(entry),
            Err(problem) if entries.is_empty() && !is_cut => return Err(FileError::of_problem(path, problem)),
            Err(_) => {}
        }
    }
    let count = (!is_cut).then(|| entries.len() + reader.flatten().count());
    // The last entry of a long file may have been cut in two.
    let whole = entries.first().filter(|_| !is_cut || entries.len() > 1).map(|entry| entry.summarize(false));
    let games = entries.iter().take(PREVIEW_GAMES).map(GameSummary::of).collect();
    let (board, problem) = whole.map_or((None, None), |first| (Some(first.end), first.problem));
    Ok(Preview { format, games, count, board, problem })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::samples::Sample;

    const GAME: &str = "[White \"Ré\x1bti\"]\n[Black \"?\"]\n[WhiteElo \"2600\"]\n[Event \"Wien\"]\n\n1. Nf3 1-0\n\n";

    #[test]
    fn a_preview_shows_the_first_games_and_the_first_board() {
        let preview = preview(&Sample::of(GAME.repeat(30)).path).expect("a preview");
        assert_eq!((preview.games.len(), preview.count, preview.problem), (PREVIEW_GAMES, Some(30), None));
        assert!(preview.board.is_some_and(|board| board.to_string().contains("/5N2/")));
        let GameSummary { players, result } = &preview.games[1];
        assert_eq!((&*players.white, &*players.black, result.marker()), ("Réti", "", "1-0"));
    }
}
