//! Finding the games that are open in tabs again, once a change has moved or rewritten them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::editing::range_of;
use super::identity;
use super::patch::{Patch, shifted};
use crate::game::Content;
use crate::game::files::{Entry, Reader};
use crate::notation::pgn::decode;
use crate::storage::{Disk, Listed, Opened, Origin, TextStyle};
use crate::text::unix_lines;

/// A game as its file had it before a change, and as it is now.
pub(crate) struct Relocation {
    pub was_at: Origin,
    pub was: Content,
    pub now: Opened,
}

struct Follower {
    origin: Origin,
    entry: Entry,
    /// Which of the files it is in.
    file: usize,
    /// Where it starts by now. None once it has been removed from that file.
    start: Option<u64>,
    range: Range<u64>,
}

/// Nothing here fails: a game that is not followed is still looked for by its text when it is saved.
pub(super) struct Followers {
    files: Vec<PathBuf>,
    games: Vec<Follower>,
}

/// A file's games, each with its number from 1 and its bytes in the file.
fn games_of(disk: &dyn Disk, path: &Path) -> impl Iterator<Item = (usize, Range<u64>, Entry)> {
    let opened = TextStyle::of_file(disk, path).and_then(|style| Ok((style, Reader::new(disk.open(path)?)?)));
    opened.into_iter().flat_map(|(style, reader)| {
        reader.map_while(Result::ok).zip(1..).map(move |(entry, number)| (number, range_of(&entry, &style), entry))
    })
}

impl Followers {
    pub fn find<'a>(disk: &dyn Disk, open: &[Origin], files: impl Iterator<Item = &'a Path>) -> Followers {
        let (files, mut games) = (Vec::from_iter(files.map(Path::to_owned)), Vec::new());
        for (file, path) in files.iter().enumerate() {
            let wanted = Vec::from_iter(open.iter().filter(|origin| identity(&origin.path) == identity(path)));
            // Of identical games, each takes the one nearest to its number, as a save does.
            let mut best: Vec<Option<(usize, Follower)>> = wanted.iter().map(|_| None).collect();
            let mut all = games_of(disk, path);
            while best.iter().any(|best| !matches!(best, Some((0, _))))
                && let Some((number, range, entry)) = all.next()
            {
                for (&origin, best) in wanted.iter().zip(&mut best) {
                    let distance = number.abs_diff(origin.locator.number);
                    if best.as_ref().is_none_or(|best| distance < best.0) && origin.locator.fingerprint.fits(&entry) {
                        let (origin, entry, range) = (origin.clone(), entry.clone(), range.clone());
                        *best = Some((distance, Follower { origin, entry, file, start: Some(range.start), range }));
                    }
                }
            }
            games.extend(best.into_iter().flatten().map(|best| best.1));
        }
        Followers { files, games }
    }

    /// Notes that `patches` have been made to the file at `path`.
    pub fn shift(&mut self, path: &Path, patches: &[Patch]) {
        for game in self.games.iter_mut().filter(|game| self.files[game.file] == path) {
            game.start = shifted(patches, &game.range);
        }
    }

    /// A game that has left one file of a move is looked for in the other.
    pub fn relocate(self, disk: &dyn Disk) -> Vec<Relocation> {
        let text = |entry: &Entry| unix_lines(&decode(entry.bytes()));
        let mut relocations = Vec::new();
        for (file, path) in self.files.iter().enumerate() {
            let is_here = |game: &&Follower| (game.file == file) == game.start.is_some();
            let mut sought = Vec::from_iter(self.games.iter().filter(is_here).map(|it| (it, text(&it.entry), None)));
            if sought.is_empty() {
                continue;
            }
            let mut count = 0;
            for (number, range, entry) in games_of(disk, path) {
                count = number;
                for (game, own_text, found) in &mut sought {
                    let is_it = match game.start {
                        Some(start) => found.is_none() && range.end > start,
                        None => text(&entry) == *own_text,
                    };
                    if is_it {
                        *found = Some((number, entry.clone()));
                    }
                }
            }
            for (game, _, found) in sought {
                let Some((number, entry)) = found else { continue };
                let path = if game.file == file { &game.origin.path } else { path };
                let now = Listed { line: entry.line(), entry, number, count: Some(count) }.open(path);
                let (was_at, was) = (game.origin.clone(), game.entry.read().into_content());
                relocations.extend(now.ok().map(|now| Relocation { was_at, was, now }));
            }
        }
        relocations
    }
}
