//! A repertoire: the lines of all the games of a file, joined wherever they reach the same position.

mod departures;
mod gaps;
mod rehearsal;
mod standing;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::HashMap;
use std::path::PathBuf;

pub(crate) use departures::{Departures, Deviation, SlipKeys};
pub(crate) use gaps::Gap;
pub(crate) use rehearsal::{Rehearsal, Syllabus};
use serde::{Deserialize, Serialize};
pub(crate) use standing::{Branch, RepertoireStanding};

use super::exercise::{card_key, is_marked_wrong};
use super::read_file;
use super::sources::naming;
use crate::chess::{Color, Move, Position};
use crate::game::files::{Entry, Problem, Reader};
use crate::game::{Game, Nag, NodeId};
use crate::storage::FileError;
use crate::text::{counted, printable};

/// Ten times a large repertoire. A file with more is a collection of games.
const MOST_MOVES: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RepertoireFile {
    #[serde(with = "crate::storage::stored_path")]
    pub path: PathBuf,

    pub color: Color,
}

pub(crate) struct Repertoire {
    pub file: RepertoireFile,
    chapters: Vec<Game>,
    spots: Vec<Spot>,
    links: Vec<RepertoireLink>,
    by_hash: HashMap<u64, usize>,
    /// The spots at which lines begin.
    roots: Vec<usize>,
    /// What was left out, to be told to the user.
    pub notes: Vec<String>,
}

/// A node of one of the chapters.
#[derive(Clone, Copy)]
struct Citation {
    chapter: usize,
    node: NodeId,
}

/// A position, however it is reached.
struct Spot {
    first: Citation,
    exits: Vec<usize>,
    entries: Vec<usize>,
}

/// A move from one spot to another.
struct RepertoireLink {
    from: usize,
    to: usize,
    mv: Move,
    /// Where it has a comment, if anywhere.
    source: Citation,
    /// How often the file has it.
    count: u32,
    is_own: bool,
    key: String,
}

/// A dubious move with no alternative is the gambit that the learner means to play.
fn is_warned_against(game: &Game, node: NodeId) -> bool {
    let has_better =
        || game.parent(node).is_some_and(|it| game.children(it).any(|other| !is_marked_wrong(game, other)));
    is_marked_wrong(game, node) && (game.notes(node).judgement() != Some(Nag::INACCURACY) || has_better())
}

impl Repertoire {
    pub fn open(file: &RepertoireFile) -> Result<Repertoire, FileError> {
        // The schedule names the file from any folder, and only once.
        let path = std::fs::canonicalize(&file.path).map_err(|error| FileError::io(&file.path, &error))?;
        read_file(&file.path, |source| Repertoire::read(Reader::new(source)?, RepertoireFile { path, ..*file }))
    }

    /// A study is seen from White's side unless its author turns it, so only Black's side tells anything.
    pub fn seems_meant_for_black(&self) -> bool {
        self.chapters.iter().all(|game| game.tag("Orientation").is_some_and(|side| side.eq_ignore_ascii_case("black")))
    }

    /// Where each chapter says that it came from. Lichess once wrote that into `Site`.
    pub fn chapter_links(&self) -> impl Iterator<Item = Option<&str>> {
        self.chapters.iter().map(|game| game.tag("ChapterURL").or(game.tag("Site")))
    }

    /// Puts it on the schedule.
    pub fn opened(&self) -> super::Record {
        super::Record::Opened(self.file.clone())
    }

    /// "caro.pgn, as Black".
    pub fn title(&self) -> String {
        format!(
            "{}, as {}",
            printable(&self.file.path.file_name().unwrap_or_default().to_string_lossy()),
            self.file.color
        )
    }

    /// A broken game counts up to its fault.
    fn read(
        entries: impl Iterator<Item = Result<Entry, Problem>>,
        file: RepertoireFile,
    ) -> Result<Repertoire, Problem> {
        let (chapters, spots, links, by_hash, roots, notes) = Default::default();
        let (mut all, mut broken, mut moves) =
            (Repertoire { file, chapters, spots, links, by_hash, roots, notes }, Vec::new(), 0);
        for entry in entries {
            let entry = entry?;
            let read = entry.read();
            broken.extend(read.problem.map(|problem| (all.chapters.len() + 1, naming(&read.game, problem))));
            moves += read.game.all_nodes().count();
            if moves > MOST_MOVES {
                return Err(Problem::past_limit(entry.line(), "The repertoire", MOST_MOVES, "moves"));
            }
            all.add(read.game);
        }
        all.find_roots();
        if !all.links.iter().any(|link| link.is_own) {
            let empty = || Problem::malformed(0, format!("It has no move for {}", all.file.color));
            return Err(broken.into_iter().next().map_or_else(empty, |first| first.1));
        }
        let count = counted(broken.len(), "broken game");
        all.notes.extend(broken.first().map(|(number, first)| {
            format!("Left out the rest of {count}. Game {number}, line {}: {first}", first.line)
        }));
        Ok(all)
    }

    fn add(&mut self, game: Game) {
        let chapter = self.chapters.len();
        let mut waiting = Vec::from_iter(game.next(NodeId::ROOT).map(|_| NodeId::ROOT));
        let has_words = |game: &Game, node| !game.notes(node).prose().is_empty();
        while let Some(node) = waiting.pop() {
            let (position, from) = (game.position(node), self.spot_for(&game, Citation { chapter, node }));
            let is_own = position.turn() == self.file.color;
            let is_meant = |&child: &NodeId| !(game.mv(child).is_null() || is_own && is_warned_against(&game, child));
            let children = Vec::from_iter(game.children(node).filter(is_meant));
            for &child in &children {
                let (mv, source) = (game.mv(child), Citation { chapter, node: child });
                if let Some(known) = self.spots[from].exits.iter().copied().find(|&link| self.links[link].mv == mv) {
                    let RepertoireLink { count, source: old, .. } = &mut self.links[known];
                    *count += 1;
                    if !has_words(self.chapters.get(old.chapter).unwrap_or(&game), old.node) && has_words(&game, child)
                    {
                        *old = source;
                    }
                } else {
                    let to = self.spot_for(&game, source);
                    self.spots[from].exits.push(self.links.len());
                    self.spots[to].entries.push(self.links.len());
                    self.links.push(RepertoireLink {
                        from,
                        to,
                        mv,
                        source,
                        count: 1,
                        is_own,
                        key: card_key(position, mv),
                    });
                }
            }
            waiting.extend(children.into_iter().rev());
        }
        self.chapters.push(game);
    }

    fn spot_for(&mut self, game: &Game, first: Citation) -> usize {
        *self.by_hash.entry(game.position(first.node).hash()).or_insert_with(|| {
            self.spots.push(Spot { first, exits: Vec::new(), entries: Vec::new() });
            self.spots.len() - 1
        })
    }

    /// A chapter that starts in the middle of another's line is part of that line.
    fn find_roots(&mut self) {
        let mut starts = Vec::from_iter(self.chapters.iter().filter_map(|game| self.spot_at(&game.start_position())));
        starts.sort_by_key(|&spot| !self.spots[spot].entries.is_empty());
        let mut is_reached = vec![false; self.spots.len()];
        for start in starts {
            let mut waiting = vec![start];
            self.roots.extend((!is_reached[start]).then_some(start));
            while let Some(spot) = waiting.pop() {
                if !std::mem::replace(&mut is_reached[spot], true) {
                    waiting.extend(self.spots[spot].exits.iter().map(|&link| self.links[link].to));
                }
            }
        }
    }

    /// The learner's moves in a position, or the replies that are provided for.
    pub fn moves_in(&self, position: &Position) -> impl Iterator<Item = Move> {
        let exits = self.spot_at(position).into_iter().flat_map(|spot| &self.spots[spot].exits);
        exits.map(|&link| self.links[link].mv)
    }

    fn spot_at(&self, position: &Position) -> Option<usize> {
        self.by_hash.get(&position.hash()).copied()
    }

    fn position(&self, spot: usize) -> &Position {
        let Citation { chapter, node } = self.spots[spot].first;
        self.chapters[chapter].position(node)
    }

    /// A move is one side's own in one repertoire and the opponent's in another, so a pause names the side.
    fn pause_key(&self, link: usize) -> String {
        format!("{} {}", self.file.color.adjective(), self.links[link].key)
    }

    /// The spots that open links lead to from `starts`, the nearest first, each with the link that first reaches it.
    fn spread(&self, starts: &[usize], is_open: impl Fn(usize) -> bool) -> Vec<(usize, Option<usize>)> {
        let (mut order, mut is_seen) =
            (Vec::from_iter(starts.iter().map(|&it| (it, None))), vec![false; self.spots.len()]);
        starts.iter().for_each(|&start| is_seen[start] = true);
        let mut next = 0;
        while let Some(&(spot, _)) = order.get(next) {
            for link in self.spots[spot].exits.iter().copied().filter(|&link| is_open(link)) {
                if !std::mem::replace(&mut is_seen[self.links[link].to], true) {
                    order.push((self.links[link].to, Some(link)));
                }
            }
            next += 1;
        }
        order
    }

    /// The start of the spot's first chapter, and that chapter's moves to it.
    fn way_to(&self, spot: usize) -> (Position, Vec<Move>) {
        let Citation { chapter, node } = self.spots[spot].first;
        (self.chapters[chapter].start_position(), self.chapters[chapter].moves_to(node))
    }
}
