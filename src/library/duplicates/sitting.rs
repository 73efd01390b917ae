//! Telling apart the games that one pair played on one day, by the tags that the index does not keep.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use super::{Copies, MOST_RIVALS, PossibleCopy, hit_of};

use crate::game::files::Entry;
use crate::library::{Error, Index};
use crate::storage::fnv32;

const CLOCK_TAGS: [&str; 3] = ["UTCTime", "StartTime", "EndTime"];

/// The round, the game within it, and hashes of the times of day and of a broken game's text. 0 is unknown.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sitting([u32; 6]);

impl Sitting {
    fn of(entry: &Entry, is_broken: bool) -> Sitting {
        let tags = entry.tags();
        let mut round = tags.known("Round").unwrap_or_default().split('.').map(|part| part.trim().parse().unwrap_or(0));
        let [utc, start, end] = CLOCK_TAGS.map(|name| tags.known(name).map_or(0, |time| fnv32(time.bytes())));
        // Broken games are the same only word for word.
        let words = entry.bytes().iter().copied().filter(|byte| !byte.is_ascii_whitespace());
        let is_cut = matches!(entry, Entry::Pgn(game) if !game.is_whole());
        let place = if is_cut { entry.range().start } else { 0 };
        let text = if is_broken { fnv32(words.chain(place.to_le_bytes())) | 1 } else { 0 };
        Sitting([round.next().unwrap_or(0), round.next().unwrap_or(0), utc, start, end, text])
    }

    fn contradicts(self, other: Sitting) -> bool {
        self.0.into_iter().zip(other.0).any(|(own, other)| own != other && own != 0 && other != 0)
    }

    fn with(self, other: Sitting) -> Sitting {
        Sitting(std::array::from_fn(|at| if self.0[at] == 0 { other.0[at] } else { self.0[at] }))
    }
}

/// Parts each group into those of its games that do not contradict each other, the longest first.
pub(super) fn settle(index: &Index, groups: Vec<Vec<PossibleCopy>>, stop: &AtomicBool) -> Result<Vec<Copies>, Error> {
    let needs_text = |game: &PossibleCopy| game.is_doubtful || game.is_broken;
    let doubtful = groups.iter().filter(|group| group.iter().any(needs_text)).flatten();
    let is_broken: HashMap<u32, bool> = doubtful.map(|game| (game.game, game.is_broken)).collect();
    let mut sittings = HashMap::new();
    index.read_games(is_broken.keys().copied(), stop, |game, entry| {
        sittings.insert(game, Sitting::of(&entry, is_broken[&game]));
    })?;
    let sitting = |game: &PossibleCopy| sittings.get(&game.game).copied().unwrap_or_default();
    let mut settled = Vec::new();
    for mut group in groups {
        group.sort_by_key(|game| (Reverse((game.plies, sitting(game))), game.game));
        let mut parts: Vec<(Sitting, Copies)> = Vec::new();
        for game in &group {
            let fits = |part: &&mut (Sitting, Copies)| !needs_text(game) || !part.0.contradicts(sitting(game));
            match parts.iter_mut().rev().take(MOST_RIVALS).find(fits) {
                Some((known, copies)) => {
                    *known = known.with(sitting(game));
                    copies.push(hit_of(game.game));
                }
                None => parts.push((sitting(game), vec![hit_of(game.game)])),
            }
        }
        settled.extend(parts.into_iter().map(|part| part.1).filter(|copies| copies.len() > 1));
    }
    Ok(settled)
}
