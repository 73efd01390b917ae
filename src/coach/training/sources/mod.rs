//! Taking the next few exercises from a file: a lesson, reviewed games, exercises in PGN, or a puzzle table.
//! Reading stops once a batch is full, so the size of the file does not matter.

mod built_in;
mod filter;
mod pool;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use built_in::next_puzzle;
pub(crate) use filter::Filter;
pub(crate) use pool::PuzzlePool;

use super::exercise::read_rating;
use super::{Day, Exercise, Lesson, Progress};
use crate::coach::review::{Judgement, findings, is_reviewed};
use crate::coach::training::ExerciseKind;
use crate::game::Game;
use crate::game::files::puzzle_table::{PuzzleTable, SAMPLE_BYTES, Shape};
use crate::game::files::{Entry, Problem, Reader};
use crate::library::{PlayerMatch, WantedPlayer};
use crate::notation::pgn::Utf8Stream;
use crate::storage::{Disk, FileError, RealDisk, unpack};
use crate::text::{counted, excerpt};

pub(super) const BATCH: usize = 20;
/// A game of so many half-moves was played, and has something to learn from.
const SHORTEST_PLAYED: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Batch {
    Lesson(Lesson),
    /// There is nothing but played games with no review, whose drills come from a player's report.
    Unreviewed,
    Drills {
        exercises: Vec<Exercise>,
        /// The file may hold more that are new.
        has_more: bool,
        /// What was left out or assumed, to be told to the user.
        notes: Vec<String>,
    },
}

struct Gatherer<'a> {
    filter: &'a Filter,
    progress: &'a Progress,
    today: Day,
    stop: &'a AtomicBool,
    /// How many are wanted.
    count: usize,
    wanted: Vec<Exercise>,
    /// Offered only if nothing is new or due.
    done: Vec<Exercise>,
    keys: HashSet<String>,
    /// How many the filter kept out, and some of their themes.
    refused: usize,
    themes: BTreeSet<String>,
    broken: Option<(Problem, usize)>,
    /// The spellings that the file has of the filter's player.
    player: Option<PlayerMatch>,
    has_unreviewed: bool,
}

impl<'a> Gatherer<'a> {
    fn new(filter: &'a Filter, progress: &'a Progress, today: Day, stop: &'a AtomicBool) -> Gatherer<'a> {
        let (wanted, done, keys, refused, themes, broken) = Default::default();
        Gatherer {
            filter,
            progress,
            today,
            stop,
            count: BATCH,
            wanted,
            done,
            keys,
            refused,
            themes,
            broken,
            player: None,
            has_unreviewed: false,
        }
    }

    fn has_room(&self) -> bool {
        self.wanted.len() < self.count && !self.stop.load(Relaxed)
    }

    fn admits(&mut self, themes: &str, rating: Option<u32>) -> bool {
        let is_admitted = self.filter.admits(themes, rating);
        self.refused += usize::from(!is_admitted);
        if !is_admitted && self.refused < 50 {
            self.themes.extend(themes.split_whitespace().take(10).map(excerpt));
        }
        is_admitted
    }

    fn admits_player(&self, name: Option<&str>) -> bool {
        self.player.as_ref().is_none_or(|player| player.takes(name))
    }

    /// Which spellings are the player's depends on all the names in the file, so here the whole file is read. Only
    /// the games that may be the player's are kept meanwhile.
    fn add_games_of(
        &mut self,
        wanted: &WantedPlayer,
        entries: impl Iterator<Item = Result<Entry, Problem>>,
    ) -> Result<(), Problem> {
        let (mut kept, mut names) = (Vec::new(), HashMap::<String, usize>::new());
        let stop = self.stop;
        for entry in entries.take_while(|_| !stop.load(Relaxed)) {
            let entry = entry?;
            if !may_be_reviewed(&entry) {
                if self.has_room() {
                    self.add_game(&entry);
                }
                continue;
            }
            if wanted.count_candidates(&entry.summarize(true).tags, &mut names) {
                kept.push(entry);
            } else {
                self.refused += 1;
            }
        }
        self.player = Some(wanted.choose(names, &self.filter.name_rules));
        for entry in &kept {
            if self.has_room() {
                self.add_game(entry);
            }
        }
        Ok(())
    }

    fn add(&mut self, exercise: Option<Exercise>) {
        let Some(exercise) = exercise.filter(|exercise| self.keys.insert(exercise.key())) else { return };
        if self.progress.wants(&exercise, self.today) {
            self.wanted.push(exercise);
        } else if self.done.len() < BATCH {
            self.done.push(exercise);
        }
    }

    fn skip(&mut self, problem: Problem) {
        self.broken.get_or_insert((problem, 0)).1 += 1;
    }

    fn add_game(&mut self, entry: &Entry) {
        let read = entry.read();
        let game = read.game;
        let exercises: Vec<Exercise> = match read.problem {
            Some(problem) => return self.skip(naming(&game, problem)),
            None if read.setup.is_some() => {
                return self
                    .skip(naming(&game, Problem::malformed(entry.line(), "It is a free board, with the rules off")));
            }
            None if is_reviewed(&game) => {
                let mut found = findings(&game);
                found.retain(|finding| finding.judgement >= Judgement::Mistake || self.filter.theme.is_some());
                let count = found.len();
                found.retain(|finding| self.admits_player(game.tags.player(finding.mover)));
                self.refused += count - found.len();
                found.iter().filter_map(|finding| Exercise::of_finding(&game, finding)).collect()
            }
            None if Exercise::is_meant_as_one(&game) => match Exercise::drill(game.clone()) {
                Ok(exercise) => vec![exercise],
                Err(why) => return self.skip(naming(&game, Problem::malformed(entry.line(), why))),
            },
            None => return self.has_unreviewed |= game.moves().nth(SHORTEST_PLAYED - 1).is_some(),
        };
        for exercise in exercises {
            if self.admits(exercise.themes(), exercise.rating()) {
                self.add(Some(exercise));
            }
        }
    }

    /// A row's moves are played only if it passes the filter, since a table may have millions of rows.
    fn add_puzzles(&mut self, mut table: PuzzleTable<impl Read>) -> Result<(), Problem> {
        while self.has_room() && table.advance()? {
            let cells = table.cells();
            if self.admits(&cells.themes, read_rating(&cells.rating)) {
                match cells.game(table.line()) {
                    Ok(game) => self.add(Exercise::new(game, ExerciseKind::Drill)),
                    Err(problem) => self.skip(problem),
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Batch, Problem> {
        if self.wanted.is_empty() && self.done.is_empty() {
            return if self.has_unreviewed && self.refused == 0 { Ok(Batch::Unreviewed) } else { Err(self.why_none()) };
        }
        let left_out = |(first, count): (Problem, usize)| {
            format!("Left out {}. Line {}: {first}", counted(count, "exercise"), first.line)
        };
        let mut notes = Vec::from_iter(self.player.iter().map(ToString::to_string).chain(self.broken.map(left_out)));
        notes.extend(self.wanted.is_empty().then(|| "Nothing here is new or due, so these come again".into()));
        let has_more = self.wanted.len() >= BATCH;
        Ok(Batch::Drills { exercises: if self.wanted.is_empty() { self.done } else { self.wanted }, has_more, notes })
    }

    fn why_none(self) -> Problem {
        let examples: Vec<String> = self.themes.into_iter().take(12).collect();
        let mut message = format!("No exercise has {}", self.filter.words());
        if self.filter.theme.is_some() && !examples.is_empty() {
            message += &format!(". Themes here include {}", examples.join(", "));
        }
        if let Some(player) = &self.player {
            message += &format!(". {player}");
        }
        match self.broken {
            _ if self.refused > 0 => Problem::malformed(0, message),
            Some((first, 1)) => first,
            Some((first, count)) => {
                Problem { message: format!("{first}. None of the {count} can be drilled"), ..first }
            }
            None => Problem::malformed(0, "No exercises, and no game with a mistake to drill"),
        }
    }
}

/// A chapter's name, or else the event's.
pub(super) fn title_of(game: &Game) -> Option<&str> {
    game.tags.known("ChapterName").or(game.tags.known("Event"))
}

/// Puts the game's title, if it has one, before what is wrong with it.
pub(super) fn naming(game: &Game, problem: Problem) -> Problem {
    let Some(title) = title_of(game) else { return problem };
    Problem { message: format!("In \"{}\": {problem}", excerpt(title)), ..problem }
}

/// A quick look that spares reading the moves of most games.
fn may_be_reviewed(entry: &Entry) -> bool {
    memchr::memmem::find(entry.bytes(), b"%review").is_some()
}

/// Gives the unpacked file to `take`, and names the file in whatever goes wrong.
pub(crate) fn read_file<T>(
    path: &Path,
    take: impl FnOnce(Box<dyn Read>) -> Result<T, Problem>,
) -> Result<T, FileError> {
    let source = RealDisk.open(path).and_then(unpack).map_err(|error| FileError::io(path, &error))?;
    take(source).map_err(|problem| match problem.line {
        0 => FileError::new(path, problem.message),
        _ => FileError::of_problem(path, problem),
    })
}

/// The text of `source` and, if it is a puzzle table, how that is laid out.
fn with_shape(source: impl Read) -> Result<(impl Read, Option<Shape>), Problem> {
    let (mut source, mut start) = (Utf8Stream::new(source)?, Vec::new());
    source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut start)?;
    let shape = Shape::of(&start);
    Ok((Cursor::new(start).chain(source), shape))
}

pub(crate) struct Puzzles {
    pub exercises: Vec<Exercise>,
    /// What was left out, to be told to the user.
    pub notes: Vec<String>,
}

/// The first `count` puzzles that pass the filter. Gives none if `source` is no table.
pub(crate) fn read_puzzle_table(source: impl Read, filter: &Filter, count: usize) -> Result<Option<Puzzles>, Problem> {
    let (source, Some(shape)) = with_shape(source)? else { return Ok(None) };
    let (progress, stop) = (Progress::default(), AtomicBool::new(false));
    let mut gatherer = Gatherer { count, ..Gatherer::new(filter, &progress, Day::default(), &stop) };
    gatherer.add_puzzles(PuzzleTable::new(source, shape))?;
    Ok(match gatherer.finish()? {
        Batch::Drills { exercises, notes, .. } => Some(Puzzles { exercises, notes }),
        Batch::Lesson(_) | Batch::Unreviewed => None,
    })
}

/// The first exercises of `source` that pass the filter and are new or due.
pub(crate) fn read_batch(
    source: impl Read,
    filter: &Filter,
    progress: &Progress,
    today: Day,
    stop: &AtomicBool,
) -> Result<Batch, Problem> {
    let mut gatherer = Gatherer::new(filter, progress, today, stop);
    let (source, shape) = with_shape(source)?;
    if let Some(shape) = shape {
        gatherer.add_puzzles(PuzzleTable::new(source, shape))?;
        return gatherer.finish();
    }
    let mut entries = Reader::new(source)?.peekable();
    if matches!(entries.peek(), Some(Ok(first)) if Lesson::title_in(&first.read().game).is_some()) {
        return Lesson::read(entries).map(Batch::Lesson);
    }
    if let Some(wanted) = filter.player.as_deref().and_then(WantedPlayer::new) {
        gatherer.add_games_of(&wanted, entries)?;
        return gatherer.finish();
    }
    while gatherer.has_room()
        && let Some(entry) = entries.next()
    {
        gatherer.add_game(&entry?);
    }
    gatherer.finish()
}
