//! The games of a file, as a list and as a preview.

use std::io::{Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use super::{Disk, FileError, Locator, RealDisk, unpack};
use crate::chess::{ByColor, Color, Setup};
use crate::game::files::{Entry, Format, Problem, Reader};
use crate::game::{GameResult, Tags};
use crate::text::printable;

/// The first batch fills a screen at once, and the later ones grow so that a huge file sends few.
const FIRST_BATCH: usize = 64;
const LARGEST_BATCH: usize = 4096;
const PREVIEW_GAMES: usize = 12;
const PREVIEW_BYTES: u64 = 2 << 20;

/// One row of a list of games. The text is safe for a terminal, and empty where the tag is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameSummary {
    /// Holds the game's number.
    pub locator: Locator,
    pub line: usize,
    pub players: ByColor<String>,
    pub ratings: ByColor<Option<u16>>,
    pub event: String,
    pub date: String,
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
    fn of(entry: &Entry, number: usize) -> GameSummary {
        let tags = shown_tags(entry);
        let text = |name| tags.known(name).map(|value| printable(value).into_owned()).unwrap_or_default();
        let rating = |color: Color| tags.get(color.pick("WhiteElo", "BlackElo"))?.trim().parse().ok();
        GameSummary {
            locator: Locator::of(entry, number),
            line: entry.line(),
            players: ByColor::from_fn(|color| text(color.pick("White", "Black"))),
            ratings: ByColor::from_fn(|color| rating(color).filter(|&rating| rating > 0)),
            event: text("Event"),
            date: text("Date"),
            result: tags.result(),
        }
    }
}

/// A PGN game's moves are read only if its result can come from nowhere else.
fn shown_tags(entry: &Entry) -> Tags {
    const SHOWN: [&str; 7] = ["White", "Black", "WhiteElo", "BlackElo", "Event", "Date", "Result"];
    let mut tags = Tags::default();
    if let Entry::Pgn(game) = entry {
        let shown = game.tags().filter(|(name, _)| SHOWN.contains(&name.as_ref()));
        shown.for_each(|(name, value)| tags.push(name.into(), value.into()));
    }
    if tags.result() == GameResult::Unfinished { entry.summarize(true).tags } else { tags }
}

/// Gives `take` the games in order, a batch at a time, until it breaks. Returns how many it was given.
/// The games before a damaged part of the file are given before the error is returned.
pub(crate) fn list_games(
    path: &Path,
    take: impl FnMut(Vec<GameSummary>) -> ControlFlow<()>,
) -> Result<usize, FileError> {
    list(path, RealDisk.open(path).map_err(|error| FileError::io(path, &error))?, take)
}

/// All the games of bytes that are no file. `name` stands for them in messages.
pub(crate) fn list_games_in(name: &str, bytes: &[u8]) -> Result<Vec<GameSummary>, FileError> {
    let mut games = Vec::new();
    list(Path::new(name), Cursor::new(bytes), |batch| {
        games.extend(batch);
        ControlFlow::Continue(())
    })?;
    Ok(games)
}

fn list(
    path: &Path,
    source: impl Read + Seek,
    mut take: impl FnMut(Vec<GameSummary>) -> ControlFlow<()>,
) -> Result<usize, FileError> {
    let mut reader = unpack(source).and_then(Reader::new).map_err(|error| FileError::io(path, &error))?;
    let mut count = 0;
    loop {
        let (size, mut batch) = (count.clamp(FIRST_BATCH, LARGEST_BATCH), Vec::new());
        let outcome = reader.by_ref().take(size).try_for_each(|entry| {
            count += 1;
            entry.map(|entry| batch.push(GameSummary::of(&entry, count)))
        });
        let is_last = batch.len() < size;
        if batch.is_empty() || take(batch).is_break() || is_last {
            return outcome.map(|()| count).map_err(|problem| FileError::of_problem(path, problem));
        }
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
    let games = entries.iter().zip(1..=PREVIEW_GAMES).map(|(entry, number)| GameSummary::of(entry, number)).collect();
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
        let GameSummary { locator, line, players, ratings, event, result, .. } = &preview.games[1];
        assert_eq!((locator.number, *line, *result), (2, 8, GameResult::Win(Color::White)));
        assert_eq!([&players.white, &players.black, event], ["Réti", "", "Wien"]);
        assert_eq!((ratings.white, ratings.black), (Some(2600), None));
    }

    #[test]
    fn the_list_comes_in_batches_until_it_is_stopped() {
        let (file, mut sizes) = (Sample::of(GAME.repeat(300)), Vec::new());
        let listed = list_games(&file.path, |batch| {
            sizes.push(batch.len());
            ControlFlow::Continue(())
        });
        assert_eq!((listed, sizes), (Ok(300), vec![64, 64, 128, 44]));
        assert_eq!(list_games(&file.path, |_| ControlFlow::Break(())), Ok(64));
    }

    #[test]
    fn games_before_the_damage_are_listed() {
        let (file, mut given) = (Sample::of("{\"version\": 1, \"games\": [{}, {},\n{\"tags"), 0);
        let listed = list_games(&file.path, |batch| {
            given += batch.len();
            ControlFlow::Continue(())
        });
        assert_eq!((given, listed.map_err(|error| error.line)), (2, Err(Some(2))));
    }
}
