//! Running a query: block by block on all cores, reading only the columns that it needs.

mod hit;
mod motif;

use rayon::prelude::*;

pub(crate) use self::hit::Hit;
pub(super) use self::hit::{BlockMatch, Spot};
use self::motif::Motif;
use super::filter::{Filter, words_in};
use super::index::{Block, ByText, Column, Error, Index, TextTable};
use super::material::Counts;
use super::players::Spellings;
use super::query::Words;
use super::{Date, OpeningPattern, Query};
use crate::chess::{ByColor, Color, cpu};

/// A search through the moves takes some hundredths of a second for this many blocks.
const FIRST_BLOCKS: usize = 32;
/// What has been found is sorted again after each stretch, so they grow with the search.
const STRETCHES_PER_DOUBLING: usize = 8;

fn hits(block: &Block, found: Vec<BlockMatch>) -> Result<Vec<Hit>, Error> {
    Ok(found.iter().map(|found| found.hit(block)).collect())
}

impl Index {
    /// In the file's order.
    pub fn search(&self, query: &Query) -> Result<Vec<Hit>, Error> {
        Ok(self.scan(query, hits)?.concat())
    }

    /// Searches a short stretch of the games that follow the first `searched`, and moves that count on. The search is
    /// over when it reaches `games()`.
    pub fn search_on(&self, query: &Query, searched: &mut usize) -> Result<Vec<Hit>, Error> {
        let done = self.blocks_before(*searched);
        let length = if query.reads_moves() { FIRST_BLOCKS.max(done / STRETCHES_PER_DOUBLING) } else { usize::MAX };
        let rest = &self.blocks()[done..];
        let stretch = &rest[..length.min(rest.len())];
        let mut found = self.scan_blocks(stretch, query, hits)?.concat();
        found.retain(|hit| hit.game as usize >= *searched);
        *searched = stretch.last().map_or(*searched, |last| last.anchor.game + last.games());
        Ok(found)
    }

    /// What `gather` makes of each block that has a match.
    pub(super) fn scan<T: Send>(
        &self,
        query: &Query,
        gather: impl Fn(&Block, Vec<BlockMatch>) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        self.scan_blocks(self.blocks(), query, gather)
    }

    fn scan_blocks<T: Send>(
        &self,
        blocks: &[Block],
        query: &Query,
        gather: impl Fn(&Block, Vec<BlockMatch>) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let spellings = |name| self.spellings_of(name, &query.name_rules);
        let search = Search {
            query,
            player: spellings(&query.player)?,
            opponent: spellings(&query.opponent)?,
            sides: ByColor { white: spellings(&query.sides.white)?, black: spellings(&query.sides.black)? },
            filter: Filter::new(&query.words, self)?,
            comment: Words::in_prose(&query.comment),
            motifs: Motif::all_of(query),
        };
        let of_block = |block| match search.run(block) {
            Ok(found) => (!found.is_empty()).then(|| gather(block, found)),
            Err(error) => Some(Err(error)),
        };
        blocks.par_iter().filter_map(of_block).collect()
    }
}

struct Search<'a> {
    query: &'a Query,
    player: Option<Spellings>,
    opponent: Option<Spellings>,
    sides: ByColor<Option<Spellings>>,
    filter: Filter,
    comment: Words,
    motifs: Vec<Motif>,
}

impl Search<'_> {
    fn run(&self, block: &Block) -> Result<Vec<BlockMatch>, Error> {
        let mut found: Vec<_> =
            (0..block.games()).map(|game| BlockMatch { game, side: Color::White, spot: None, next: None }).collect();
        let stages =
            [Self::by_numbers, Self::by_players, Self::by_texts, Self::by_words, Self::by_comments, Self::by_moves];
        for stage in stages {
            if !found.is_empty() {
                stage(self, block, &mut found)?;
            }
        }
        Ok(found)
    }

    fn by_numbers(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        let mut keep = |column, fits: &dyn Fn(u64) -> bool| {
            block.column(column).map(|numbers| found.retain(|found| fits(numbers.get(found.game))))
        };
        let Query { from, to, ratings, is_broken, .. } = self.query;
        if from.is_some() || to.is_some() {
            let (from, to) = (from.unwrap_or_default(), to.map_or(u64::MAX, |to| to.latest().0.into()));
            keep(Column::Date, &|date| date != 0 && date <= to && Date(date as u32).latest() >= from)?;
        }
        if let Some(ratings) = ratings {
            keep(Column::WhiteRating, &|rating| ratings.0.contains(&rating))?;
            keep(Column::BlackRating, &|rating| ratings.0.contains(&rating))?;
        }
        if *is_broken { keep(Column::IsBroken, &|is_broken| is_broken != 0) } else { Ok(()) }
    }

    fn by_players(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        let names = [&self.player, &self.opponent, &self.sides.white, &self.sides.black];
        if names.iter().all(|name| name.is_none()) && self.query.outcome.is_none() {
            return Ok(());
        }
        let [player, opponent, white, black] =
            names.map(|name| name.as_ref().map_or(Ok(ByText(vec![true])), |name| name.among_players(block)));
        let (player, opponent, white, black) = (player?, opponent?, white?, black?);
        let (players, result) = (block.players()?, block.results()?);
        found.retain_mut(|found| {
            let players = ByColor::from_fn(|color| players[color].get(found.game));
            let side = Color::ALL.into_iter().find(|&side| {
                player.get(players[side])
                    && opponent.get(players[!side])
                    && self.query.color.is_none_or(|color| color == side)
                    && self.query.outcome.is_none_or(|outcome| outcome.fits(result(found.game), side))
            });
            found.side = side.unwrap_or(Color::White);
            side.is_some() && white.get(players.white) && black.get(players.black)
        });
        Ok(())
    }

    fn by_texts(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        let mut keep_with_words = |columns: &[Column], table, text: &str| {
            let words = Words::new(text);
            if !words.is_empty() {
                let texts = words_in(block, table, &words)?;
                let columns = columns.iter().map(|&column| block.column(column)).collect::<Result<Vec<_>, _>>()?;
                found.retain(|found| columns.iter().any(|numbers| texts.get(numbers.get(found.game)) == words.all()));
            }
            Ok::<(), Error>(())
        };
        keep_with_words(&[Column::Event], TextTable::Events, &self.query.event)?;
        match &self.query.opening {
            Some(OpeningPattern::Name(name)) => {
                keep_with_words(&[Column::Opening, Column::OpeningTag], TextTable::Openings, name)?
            }
            Some(OpeningPattern::Codes(codes)) => {
                let is_within = |eco: &str| eco.as_bytes().first_chunk().is_some_and(|eco| codes.contains(eco));
                let (fits, numbers) = (block.table(TextTable::Openings)?.map(is_within), block.column(Column::Eco)?);
                found.retain(|found| fits.get(numbers.get(found.game)));
            }
            None => {}
        }
        Ok(())
    }

    fn by_words(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        self.filter.narrow(block, found)
    }

    fn by_comments(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        if self.comment.is_empty() {
            return Ok(());
        }
        let (comments, mut first) = (block.comments()?, vec![None; block.games()]);
        for (game, spot, folded) in comments.iter() {
            if let Some(first @ None) = first.get_mut(game)
                && self.comment.found_in_folded(folded) == self.comment.all()
            {
                *first = Some(spot);
            }
        }
        found.iter_mut().for_each(|found| found.spot = first[found.game]);
        found.retain(|found| found.spot.is_some());
        Ok(())
    }

    fn by_moves(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        if self.motifs.is_empty() {
            return Ok(());
        }
        let (departures, fewest) = (block.column(Column::Departures)?, block.column(Column::FewestMen)?);
        let trees = self.query.in_variations.then(|| block.trees()).transpose()?;
        let tree_of = |game| trees.as_ref().and_then(|trees| trees.get(game));
        cpu::accelerated(
            #[inline(always)]
            || {
                for motif in &self.motifs {
                    let mut kept = 0;
                    for at in 0..found.len() {
                        let game = found[at].game;
                        let may_match = motif.may_be_in(departures.get(game), Counts(fewest.get(game)));
                        found[kept] = found[at];
                        kept += usize::from(may_match | tree_of(game).is_some());
                    }
                    found.truncate(kept);
                }
                let Some(lines) = (!found.is_empty()).then(|| block.lines()).transpose()? else { return Ok(()) };
                for motif in &self.motifs {
                    for candidate in std::mem::take(found) {
                        let Some(line) = lines.get(candidate.game) else { continue };
                        let (spot, next) = if let Some(tree) = tree_of(candidate.game) {
                            let Some(spot) = motif.first_in_tree(line.start, &tree) else { continue };
                            (spot, tree.move_from(spot))
                        } else {
                            let Some(spot) = motif.first_in_line(&line) else { continue };
                            (spot, line.move_at(spot.ply as usize))
                        };
                        found.push(BlockMatch { spot: Some(spot), next, ..candidate });
                    }
                }
                Ok(())
            },
        )
    }
}
