//! Opening one game of a file.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use super::origin::text_of;
use super::{BaseOffer, ChessBase, Disk, FileError, Locator, Origin, RealDisk, files_in_folder, unpack};
use crate::game::Content;
use crate::game::files::{Entry, Format, Problem, ProblemKind, Reader};
use crate::notation::pgn::{WrittenMove, decode};
use crate::text::counted;

/// How far it is quick to read on, so as to count a file's games.
const COUNTED_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Opened {
    /// Up to the problem, if there is one.
    pub content: Content,
    pub origin: Option<Origin>,
    /// What was assumed, to be told to the user.
    pub notes: Vec<String>,
    pub problem: Option<Problem>,
    /// The whole main line as it was written, if one of its moves is the problem.
    pub written_moves: Vec<WrittenMove>,
}

struct LocatedGame {
    entry: Entry,
    number: usize,
    count: Option<usize>,
    /// Further on in the file.
    damage: Option<Problem>,
}

/// What a path that the user opens turns out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OpenedPath {
    Game(Box<Opened>),
    /// By its absolute path. Its files are listed as one.
    Folder(PathBuf),
    ChessBase(BaseOffer),
}

/// Like `open_game`, for a path that may also be a folder, or a file that has to be converted first.
pub(crate) fn open_path(path: &Path, number: usize) -> Result<OpenedPath, FileError> {
    if path.is_dir() {
        files_in_folder(path)?;
        // A path such as `..` has no name to show.
        let named = if path.file_name().is_some() { std::path::absolute(path) } else { path.canonicalize() };
        Ok(OpenedPath::Folder(named.map_err(|error| FileError::io(path, &error))?.components().collect()))
    } else if let Some(base) = ChessBase::at(path)? {
        Ok(OpenedPath::ChessBase(base.offer()?))
    } else {
        Ok(OpenedPath::Game(Box::new(open_game(path, number)?)))
    }
}

/// Games are counted from 1.
pub(crate) fn open_game(path: &Path, number: usize) -> Result<Opened, FileError> {
    let failed = |error| FileError::io(path, &error);
    find(path, RealDisk.open(path).and_then(unpack).map_err(failed)?, number)?.open(path)
}

/// A game that an index has led to. Its range is true of the file, though its lines may count from its own start.
pub(crate) struct Listed {
    pub entry: Entry,
    pub number: usize,
    pub line: usize,
    pub count: Option<usize>,
}

impl Listed {
    pub fn open(self, path: &Path) -> Result<Opened, FileError> {
        let Listed { entry, number, line, count } = self;
        let lines_before = line.saturating_sub(entry.line());
        let mut opened = LocatedGame { entry, number, count, damage: None }.open(path)?;
        opened.problem.iter_mut().for_each(|problem| problem.line += lines_before);
        Ok(opened)
    }
}

/// From bytes that are no file, and so give no origin. `name` stands for them in messages.
pub(crate) fn open_game_in(name: &str, bytes: &[u8], number: usize) -> Result<Opened, FileError> {
    let source = unpack(Cursor::new(bytes)).map_err(|error| FileError::io(Path::new(name), &error))?;
    Ok(find(Path::new(name), source, number)?.read(Path::new(name)))
}

impl LocatedGame {
    fn open(&self, path: &Path) -> Result<Opened, FileError> {
        let mut opened = self.read(path);
        // A table of puzzles is never written, so Save asks where the game is to go.
        if self.entry.format() == Format::Puzzles {
            return Ok(opened);
        }
        // An arrangement that is not a position is a problem, but all of its FEN has been read.
        let is_whole_fen = self.entry.format().is_positions() && matches!(opened.content, Content::Free(_));
        opened.origin = Some(Origin {
            path: std::path::absolute(path).map_err(|error| FileError::io(path, &error))?,
            format: self.entry.format(),
            locator: Locator::of(&self.entry, self.number),
            count: self.count,
            is_partial: opened.problem.is_some() && !is_whole_fen
                || self.entry.has_own_comments(&opened.content)
                || self.entry.has_unreadable_text(),
        });
        Ok(opened)
    }

    fn read(&self, path: &Path) -> Opened {
        let mut read = self.entry.read();
        let (mut notes, problem) = (std::mem::take(&mut read.notes), read.problem.take());
        notes.extend(self.damage.clone().map(|damage| FileError::of_problem(path, damage).to_string()));
        Opened { written_moves: read.written_moves.clone(), content: read.into_content(), origin: None, notes, problem }
    }
}

impl Entry {
    /// Whether this is a script with `#` comments that saving its `content` would not write again.
    pub(crate) fn has_own_comments(&self, content: &Content) -> bool {
        let Entry::Script(_) = self else { return false };
        let (text, rewritten) = (decode(text_of(self)), Format::Txt.write(content));
        let has_comment = |line: &&str| line.split_whitespace().any(|word| word.starts_with('#'));
        text.split(['\n', '\r']).filter(has_comment).any(|line| !rewritten.contains(line))
    }
}

fn find(path: &Path, source: impl Read, wanted: usize) -> Result<LocatedGame, FileError> {
    let reader = Reader::new(source).map_err(|error| FileError::io(path, &error))?;
    let (mut count, mut found) = (0, None::<LocatedGame>);
    for entry in reader {
        let entry = match (entry, &mut found) {
            (Ok(entry), _) => entry,
            (Err(damage), Some(found)) if damage.kind != ProblemKind::Io => {
                found.damage = Some(damage);
                break;
            }
            (Err(problem), _) => return Err(FileError::of_problem(path, problem)),
        };
        count += 1;
        let is_far_past = |best: &mut LocatedGame| entry.range().start > best.entry.range().end + COUNTED_BYTES;
        if let Some(best) = found.take_if(is_far_past) {
            return Ok(best);
        }
        if count == wanted {
            found = Some(LocatedGame { entry, number: count, count: None, damage: None });
        }
    }
    found
        .map(|found| LocatedGame { count: Some(count), ..found })
        .ok_or_else(|| FileError::new(path, no_such_game(wanted, count)))
}

/// What to say when game `wanted` is asked of a file that has only `count`.
pub(crate) fn no_such_game(wanted: usize, count: usize) -> String {
    match count {
        0 => "The file has no games".into(),
        _ => format!("There is no game {wanted}: the file has {}", counted(count, "game")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::preview;
    use crate::storage::samples::{Sample, game};

    #[test]
    fn a_broken_game_opens_up_to_its_bad_move() {
        let opened = Sample::of("1. d4 *\n\n1. e4 e5\n2. Ke3 *").open(2);
        let (Content::Game(read), Content::Game(expected)) = (opened.content, game("e4 e5")) else { panic!() };
        assert_eq!(read.end_position(), expected.end_position());
        assert_eq!(opened.problem.map(|problem| problem.line), Some(4));
        assert_eq!(opened.origin.map(|origin| (origin.count, origin.is_partial)), Some((Some(2), true)));
    }

    #[test]
    fn what_cannot_be_opened_says_why() {
        let refusal = |file: Sample, number| open_game(&file.path, number).expect_err("no game").message;
        assert_eq!(refusal(Sample::of("1. e4 *"), 2), "There is no game 2: the file has 1 game");
        assert_eq!(refusal(Sample::of("\n"), 1), "The file has no games");
        assert!(refusal(Sample::of("{\"version\": 7, \"games\": []}"), 1).contains("version 7"));
        assert!(!refusal(Sample::missing(), 1).contains("os error"));
    }

    #[test]
    fn bytes_in_memory_open_with_no_origin() {
        let bytes = b"1. e4 *\n\n1. d4 *";
        let opened = open_game_in("Classics", bytes, 2);
        assert_eq!(opened, Ok(Opened { origin: None, ..Sample::of(bytes).open(2) }));
    }

    #[test]
    fn a_long_file_is_not_counted_on_opening() {
        let file = Sample::of(format!("1. e4 {{{}}} 1-0\n\n", "long ".repeat(100_000)).repeat(40));
        assert_eq!((file.origin(1).count, file.origin(38).count), (None, Some(40)));
        assert_eq!(preview(&file.path).map(|preview| (preview.count, preview.board.is_some())), Ok((None, true)));
    }
}
