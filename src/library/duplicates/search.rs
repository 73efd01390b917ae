//! Finding, from the index alone, the games that may be the same.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::likeness::{Particulars, Roster};
use super::{MOST_RIVALS, PossibleCopy, hit_of};
use crate::chess::Move;
use crate::library::index::{Column, TextTable};
use crate::library::replay::PackedLine;
use crate::library::{Date, Error, Hit, Index};
use crate::storage::{fnv32, fnv64};

/// A newcomer must fit this many of a cluster's games, so that "Polgar" does not join Judit's game to Sofia's.
const WITNESSES: usize = 8;

/// Games with the very same moves that are one game.
type Cluster = Vec<Particulars>;

/// Each group has its longest game first.
pub(super) fn candidates(index: &Index, hits: &[Hit]) -> Result<Vec<Vec<PossibleCopy>>, Error> {
    let (mut games, roster) = particulars(index, hits)?;
    // Those that name nobody come last, to join the others.
    games.par_sort_unstable_by_key(|game| (game.line, Reverse((game.players, game.date)), game.game));
    let of_line = |same_moves: &[Particulars]| clusters_of(same_moves, &roster);
    let mut clusters: Vec<Cluster> = games.par_chunk_by(|a, b| a.line == b.line).flat_map_iter(of_line).collect();
    drop(games);
    let mut links = continuations(index, &clusters, &roster)?;
    links.sort_unstable_by_key(|&(short, long)| (Reverse(clusters[short][0].plies), short, long));
    let mut longest = Vec::from_iter(0..clusters.len());
    for links in links.chunk_by(|a, b| a.0 == b.0) {
        // The start of two different games is a copy of neither.
        let (short, long) = (links[0].0, longest[links[0].1]);
        if links.iter().all(|link| longest[link.1] == long) {
            longest[short] = long;
            let shortened = std::mem::take(&mut clusters[short]);
            clusters[long].extend(shortened);
        }
    }
    let group = |cluster: Cluster| {
        let candidate = |it: &Particulars| PossibleCopy {
            game: it.game,
            plies: it.plies,
            is_doubtful: it.may_be_repeated() || !it.is_telling(&cluster[0]),
            is_broken: it.is_broken,
        };
        cluster.iter().map(candidate).collect()
    };
    Ok(clusters.into_iter().filter(|cluster| cluster.len() > 1).map(group).collect())
}

fn hash_of_start(line: &PackedLine) -> u64 {
    line.start.codes().fold(line.start.turn().index() as u64, |hash, code| mixed(hash, code.into()))
}

fn hash_after(hash: u64, mv: Move) -> u64 {
    mixed(hash, mv.to_bits().into())
}

#[inline(always)]
fn mixed(hash: u64, value: u64) -> u64 {
    let product = (hash ^ (value + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

fn particulars(index: &Index, hits: &[Hit]) -> Result<(Vec<Particulars>, Roster), Error> {
    let roster = Mutex::new(Roster::new());
    let games = index.map_hits(hits, |block, hits| {
        let (players, result, lines) = (block.players()?, block.results()?, block.lines()?);
        let (names, events) = (block.table(TextTable::Players)?, block.table(TextTable::Events)?);
        let (event, date) = (block.column(Column::Event)?, block.column(Column::Date)?);
        let broken = block.column(Column::IsBroken)?;
        let numbers: Vec<[u32; 2]> = {
            let mut roster = roster.lock().unwrap_or_else(PoisonError::into_inner);
            let pair = |game| [&players.white, &players.black].map(|side| roster.number(names.get(side.get(game))));
            hits.iter().map(|hit| hit.0).map(pair).collect()
        };
        let of_game = |(&(game, hit), players): (&(usize, Hit), [u32; 2])| {
            let line = lines.get(game);
            Particulars {
                game: hit.game,
                line: line.map_or(fnv64(b"no start"), |line| line.moves().fold(hash_of_start(&line), hash_after)),
                plies: line.map_or(0, |line| line.moves.len() as u32),
                players,
                event: fnv32(events.get(event.get(game)).bytes().map(|byte| byte.to_ascii_lowercase())),
                date: Date(date.get(game) as u32),
                result: result(game),
                is_broken: broken.get(game) != 0,
            }
        };
        Ok(hits.iter().zip(numbers).map(of_game).collect())
    })?;
    Ok((games, roster.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

fn clusters_of(same_moves: &[Particulars], roster: &Roster) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for game in same_moves {
        let fits = |cluster: &&mut Cluster| cluster.iter().take(WITNESSES).all(|it| roster.is_same_game(game, it));
        match clusters.iter_mut().rev().take(MOST_RIVALS).find(fits) {
            Some(cluster) => cluster.push(*game),
            None => clusters.push(vec![*game]),
        }
    }
    clusters
}

/// The copies of a long game may differ in their dates, and it is enough to agree with one of those.
fn is_shortened(short: &Cluster, long: &Cluster, roster: &Roster) -> bool {
    let long = || long.iter().take(WITNESSES);
    short.iter().take(WITNESSES).all(|short| {
        long().any(|it| roster.is_same_game(short, it)) && long().all(|it| roster.has_same_players(short, it))
    })
}

/// Pairs of clusters, of which the first is a shortened copy of the second. `clusters` are in the order of their lines.
fn continuations(index: &Index, clusters: &[Cluster], roster: &Roster) -> Result<Vec<(usize, usize)>, Error> {
    // Few starts of a game are a whole game too, and one bit tells most of the others.
    let mut is_a_line = vec![0_u64; clusters.len().next_power_of_two()];
    let mask = is_a_line.len() - 1;
    let bit_of = |line: u64| ((line >> 6) as usize & mask, 1 << (line & 63));
    let lines = Vec::from_iter(clusters.iter().map(|cluster| cluster[0].line));
    lines.iter().map(|&line| bit_of(line)).for_each(|(word, bit)| is_a_line[word] |= bit);
    let mut heads = Vec::from_iter(clusters.iter().enumerate().map(|(at, cluster)| (cluster[0].game, at)));
    heads.par_sort_unstable();
    let links = Mutex::new(Vec::new());
    index.map_hits(&Vec::from_iter(heads.iter().map(|head| hit_of(head.0))), |block, hits| {
        let (moves, mut found) = (block.lines()?, Vec::new());
        let first = heads.partition_point(|head| (head.0 as usize) < block.anchor.game);
        for (&(game, _), &(_, long)) in hits.iter().zip(&heads[first..]) {
            let Some(line) = moves.get(game) else { continue };
            let (mut hash, own) = (hash_of_start(&line), &clusters[long][0]);
            for mv in line.moves().take(line.moves.len().saturating_sub(1)) {
                hash = hash_after(hash, mv);
                let (word, bit) = bit_of(hash);
                if is_a_line[word] & bit == 0 {
                    continue;
                }
                let (start, end) = (lines.partition_point(|&it| it < hash), lines.partition_point(|&it| it <= hash));
                let place =
                    clusters[start..end].partition_point(|it| (it[0].players, it[0].date) > (own.players, own.date));
                let nearest = (start + place.saturating_sub(MOST_RIVALS / 2)..end).take(MOST_RIVALS);
                let fits = |&short: &usize| is_shortened(&clusters[short], &clusters[long], roster);
                found.extend(nearest.filter(fits).take(WITNESSES).map(|short| (short, long)));
            }
        }
        links.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
        Ok(Vec::<()>::new())
    })?;
    Ok(links.into_inner().unwrap_or_else(PoisonError::into_inner))
}
