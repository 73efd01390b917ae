//! Running a query: block by block on all cores, reading only the columns that it needs.

use rayon::prelude::*;

use super::filter::{Filter, words_in};
use super::index::{Block, ByText, Column, Error, Index, TextTable};
use super::material::Counts;
use super::players::Spellings;
use super::query::Words;
use super::signature::Target;
use super::{Date, OpeningPattern, Query};
use crate::chess::{ByColor, Color, Move, cpu};

/// A game that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    /// From 0.
    pub game: u32,
    ply: u32,
}

impl Hit {
    /// Game `number`, counted from 1.
    pub fn whole_game(number: usize) -> Hit {
        Hit { game: u32::try_from(number.wrapping_sub(1)).unwrap_or(u32::MAX), ply: u32::MAX }
    }

    /// From 1.
    pub fn number(self) -> usize {
        self.game as usize + 1
    }

    /// After how many half-moves it has the position, or else the material, that was asked for.
    pub fn ply(self) -> Option<usize> {
        (self.ply != u32::MAX).then_some(self.ply as usize)
    }
}

/// A game of one block that matches so far.
#[derive(Clone, Copy)]
pub(super) struct BlockMatch {
    pub game: usize,
    /// The player's side, else White.
    pub side: Color,
    pub ply: Option<u32>,
    /// What was played from the position.
    pub next: Option<Move>,
}

impl BlockMatch {
    pub fn hit(&self, block: &Block) -> Hit {
        Hit { game: (block.anchor.game + self.game) as u32, ply: self.ply.unwrap_or(u32::MAX) }
    }
}

impl Index {
    /// In the file's order.
    pub fn search(&self, query: &Query) -> Result<Vec<Hit>, Error> {
        let hits =
            |block: &Block, found: Vec<BlockMatch>| Ok(found.iter().map(|found| found.hit(block)).collect::<Vec<_>>());
        Ok(self.scan(query, hits)?.concat())
    }

    /// What `gather` makes of each block that has a match.
    pub(super) fn scan<T: Send>(
        &self,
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
            target: query.position.as_ref().map(Target::new),
        };
        let of_block = |block| match search.run(block) {
            Ok(found) => (!found.is_empty()).then(|| gather(block, found)),
            Err(error) => Some(Err(error)),
        };
        self.blocks().par_iter().filter_map(of_block).collect()
    }
}

struct Search<'a> {
    query: &'a Query,
    player: Option<Spellings>,
    opponent: Option<Spellings>,
    sides: ByColor<Option<Spellings>>,
    filter: Filter,
    target: Option<Target>,
}

impl Search<'_> {
    fn run(&self, block: &Block) -> Result<Vec<BlockMatch>, Error> {
        let mut found: Vec<_> =
            (0..block.games()).map(|game| BlockMatch { game, side: Color::White, ply: None, next: None }).collect();
        for stage in [Self::by_numbers, Self::by_players, Self::by_texts, Self::by_words, Self::by_moves] {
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

    fn by_moves(&self, block: &Block, found: &mut Vec<BlockMatch>) -> Result<(), Error> {
        let (target, material) = (self.target.as_ref(), self.query.material.as_ref());
        if !self.query.reads_moves() {
            return Ok(());
        }
        let (departures, fewest) = (block.column(Column::Departures)?, block.column(Column::FewestMen)?);
        cpu::accelerated(
            #[inline(always)]
            || {
                let mut kept = 0;
                for at in 0..found.len() {
                    let (game, fewest) = (found[at].game, Counts(fewest.get(found[at].game)));
                    found[kept] = found[at];
                    kept += usize::from(
                        target.is_none_or(|target| target.may_be_in(departures.get(game), fewest))
                            && material.is_none_or(|material| material.may_be_in(fewest)),
                    );
                }
                let candidates = std::mem::take(found);
                let Some(lines) = (kept > 0).then(|| block.lines()).transpose()? else { return Ok(()) };
                for candidate in &candidates[..kept] {
                    let Some(line) = lines.get(candidate.game) else { continue };
                    let mut ply = Some(0);
                    if let Some(material) = material {
                        ply = material.ply_in(&line);
                    }
                    if let (Some(target), Some(_)) = (target, ply) {
                        ply = target.ply_in(&line);
                    }
                    if let Some(ply) = ply {
                        found.push(BlockMatch { ply: Some(ply as u32), next: line.move_at(ply), ..*candidate });
                    }
                }
                Ok(())
            },
        )
    }
}
