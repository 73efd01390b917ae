//! Making one game of each group of copies: the best annotated stays, and takes in what only the others have.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::Copies;
use crate::chess::{Move, Position, Variant};
use crate::game::files::{Entry, Format, Reader};
use crate::game::{NodeId, Notes};
use crate::library::joining::{GameWriter, WrittenGames};
use crate::library::{Error, Index, Query};
use crate::notation::pgn::{Comment, Visitor};
use crate::storage::{Disk, Fate, FileError, FilePlan, fnv64};

/// How much text is weighed at a time, on all cores.
const BATCH_BYTES: usize = 2 << 20;

/// What becomes of the games that have copies. Any other game stays as it is.
#[derive(Default)]
pub(crate) struct Merger {
    /// Counted from 0, and sorted.
    dropped: Vec<u32>,
    /// The new text of those that take in notes or moves, in the format that they were read from.
    enriched: HashMap<u32, (Format, String)>,
    /// Groups that stay as they are, because writing them as one game would lose some of their text.
    pub left_alone: usize,
}

/// The greater is the better copy.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Letters of prose, and something for each symbol, command and move of a variation.
    notes: u32,
    plies: u32,
    /// The length of what its tags say.
    tags: u32,
}

impl Visitor for Merit {
    fn start(&mut self, _: &Position, _: Variant) {
        *self = Merit::default();
    }

    #[inline(always)]
    fn play(&mut self, _: Move, _: &Position, is_main_line: bool) {
        if is_main_line { self.plies += 1 } else { self.notes += 4 }
    }

    fn comment(&mut self, comment: Comment<'_>) {
        self.notes += 1 + Notes::prose_of(&comment.text()).len() as u32;
    }

    fn nag(&mut self, _: u8) {
        self.notes += 2;
    }
}

impl Merit {
    fn of(entry: &Entry) -> Merit {
        let said = |value: &str| value.bytes().filter(u8::is_ascii_alphanumeric).count() as u32;
        let mut merit = Merit::default();
        if let Entry::Pgn(game) = entry {
            game.walk(&mut merit);
            merit.notes += game.head_comment().len() as u32;
            return Merit { tags: game.tags().map(|tag| said(&tag.1)).sum(), ..merit };
        }
        let game = entry.read().game;
        let weight = |notes: &Notes| 4 + notes.comment.len() + notes.lead_in.len() + 2 * notes.nags.len();
        let (all, plies) = (game.subtree(NodeId::ROOT).map(|node| weight(game.notes(node))), game.moves().count());
        let notes = all.sum::<usize>() - 4 * (plies + 1);
        Merit { notes: notes as u32, plies: plies as u32, tags: game.tags.iter().map(|tag| said(tag.1)).sum() }
    }
}

impl Merger {
    pub fn dropped(&self) -> usize {
        self.dropped.len()
    }

    pub fn enriched(&self) -> usize {
        self.enriched.len()
    }

    /// `game` is counted from 0.
    fn fate_of(&self, game: usize) -> Fate {
        match self.enriched.get(&(game as u32)) {
            Some((_, text)) => Fate::Replace(text.clone()),
            None if self.dropped.binary_search(&(game as u32)).is_ok() => Fate::Remove,
            None => Fate::Keep,
        }
    }
}

impl Index {
    pub fn merger(&self, groups: &[Copies], stop: &AtomicBool) -> Result<Merger, Error> {
        let weighed = self.weigh(groups, stop)?;
        let of = |game: u32| weighed[weighed.partition_point(|it| it.0 < game)];
        // For each group that needs it, the game that stays and then those that have something to give it.
        let (mut merger, mut gifts) = (Merger::default(), Vec::new());
        for group in groups {
            let mut copies = Vec::from_iter(group.iter().map(|hit| of(hit.game)));
            copies.sort_by_key(|&(game, merit, _)| (Reverse(merit), game));
            let (_, best, best_text) = copies[0];
            copies.dedup_by(|later, earlier| {
                let adds_nothing = later.1.notes == 0 && later.1.plies <= best.plies && later.1.tags <= best.tags;
                let is_spare = adds_nothing || later.2 == best_text || later.2 == earlier.2;
                merger.dropped.extend(is_spare.then_some(later.0));
                is_spare
            });
            gifts.extend((copies.len() > 1).then(|| Vec::from_iter(copies.iter().map(|copy| copy.0))));
        }
        let group_of: HashMap<u32, &Vec<u32>> =
            gifts.iter().flat_map(|group| group.iter().map(move |&game| (game, group))).collect();
        let mut waiting = HashMap::new();
        self.read_games(group_of.keys().copied(), stop, |game, entry| {
            waiting.insert(game, entry);
            let group = group_of[&game];
            if group.iter().all(|game| waiting.contains_key(game)) {
                let entries = Vec::from_iter(group.iter().filter_map(|game| waiting.remove(game)));
                match merged(&entries) {
                    Ok(text) => {
                        merger.enriched.extend(text.map(|text| (group[0], text)));
                        merger.dropped.extend(&group[1..]);
                    }
                    Err(()) => merger.left_alone += 1,
                }
            }
        })?;
        merger.dropped.sort_unstable();
        Ok(merger)
    }

    /// Each game of `groups` with its merit and a hash of its text, in the file's order.
    fn weigh(&self, groups: &[Copies], stop: &AtomicBool) -> Result<Vec<(u32, Merit, u64)>, Error> {
        let (mut weighed, mut batch, mut bytes) = (Vec::new(), Vec::new(), 0);
        let weigh = |(game, entry): &(u32, Entry)| (*game, Merit::of(entry), fnv64(entry.bytes()));
        self.read_games(groups.iter().flatten().map(|hit| hit.game), stop, |game, entry| {
            bytes += entry.bytes().len();
            batch.push((game, entry));
            if bytes > BATCH_BYTES {
                weighed.par_extend(batch.par_iter().map(weigh));
                (bytes, _) = (0, batch.clear());
            }
        })?;
        weighed.par_extend(batch.par_iter().map(weigh));
        Ok(weighed)
    }

    pub fn plan_merger(&self, disk: &dyn Disk, merger: &Merger, stop: &AtomicBool) -> Result<FilePlan, FileError> {
        FilePlan::editing(disk, self.path(), Some(self.edition().0), stop, |game, _| merger.fate_of(game))
    }

    /// Writes a whole file of the games, with each group of copies as `merger` has it.
    pub fn write_merged(&self, merger: &Merger, format: Format, out: &mut dyn Write) -> io::Result<WrittenGames> {
        let (mut hits, mut writer) =
            (self.search(&Query::default()).map_err(io::Error::other)?, GameWriter::new(format, out));
        hits.retain(|hit| merger.dropped.binary_search(&hit.game).is_err());
        let places = self.places(&hits).map_err(io::Error::other)?;
        for (entry, hit) in self.entries(&places).map_err(io::Error::other)?.zip(&hits) {
            match merger.enriched.get(&hit.game) {
                Some((own, text)) => {
                    let (opening, _, closing) = own.frame();
                    let file = [opening, text, closing].concat();
                    Reader::new(file.as_bytes())?.flatten().try_for_each(|it| writer.add(&it))?;
                }
                None => writer.add(&entry.map_err(io::Error::other)?)?,
            }
        }
        writer.finish()
    }
}

/// The first of `entries` with all that the others add. None if they add nothing, and an error if text would be lost.
fn merged(entries: &[Entry]) -> Result<Option<(Format, String)>, ()> {
    let mut copies = Vec::from_iter(entries.iter().map(Entry::read));
    let mut best = copies.remove(0);
    let original = best.game.clone();
    copies.iter().for_each(|copy| best.game.absorb(&copy.game));
    if let Some(longest) = copies.iter().max_by_key(|copy| copy.game.moves().count())
        && longest.game.moves().count() > original.moves().count()
    {
        // These told of a game that ended sooner.
        ["PlyCount", "Termination"].into_iter().for_each(|name| best.game.tags.remove(name));
        best.game.fill_tags_from(&longest.game);
    }
    copies.iter().for_each(|copy| best.game.fill_tags_from(&copy.game));
    if best.game == original {
        return Ok(None);
    }
    if best.problem.is_some() || entries.iter().any(Entry::has_unreadable_text) {
        return Err(());
    }
    let format = if entries[0].format() == Format::Json { Format::Json } else { Format::Pgn };
    format.write_checked(&best.into_content()).map(|text| Some((format, text))).map_err(drop)
}
