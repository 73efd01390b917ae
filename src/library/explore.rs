//! The moves that were played from a position, and how those games ended.

use std::cmp::Reverse;

use super::index::{Block, Error, Index};
use super::search::BlockMatch;
use super::subset::Sieve;
use super::{Date, GameRow, Hit, Query, SideFigures, Subset, Tally};
use crate::chess::{Color, Move, Position};

const TOP_GAMES: usize = 8;
/// Collections often hold a game twice, once for each player.
const CANDIDATES: usize = 2 * TOP_GAMES;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exploration {
    /// From White's side. Games that end in the position count too.
    pub total: Tally,
    /// Commonest first.
    pub moves: Vec<Continuation>,
    /// Those of the highest-rated players, with no copies.
    pub top_games: Vec<GameRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Continuation {
    /// Not always legal: the games need not have the same rights to castle or take en passant.
    pub mv: Move,
    pub san: String,
    /// From White's side.
    pub tally: Tally,
    /// This and the rest are of the side that played the move. The score is in percent.
    pub score: Option<usize>,
    pub rating: Option<u16>,
    pub performance: Option<u16>,
    pub last_played: Date,
}

impl Continuation {
    fn new(position: &Position, mv: Move, figures: &SideFigures) -> Continuation {
        Continuation {
            mv,
            san: san_with_rights(position, mv),
            tally: figures.tally.seen_by(position.turn()),
            score: figures.tally.score(),
            rating: figures.rating(),
            performance: figures.performance(),
            last_played: figures.last_played,
        }
    }
}

#[derive(Default)]
struct Gathered {
    by_move: Vec<(Option<Move>, SideFigures)>,
    /// With the sum of the ratings.
    top: Vec<(Reverse<u64>, Hit)>,
}

impl Gathered {
    fn of(block: &Block, found: Vec<BlockMatch>, mover: Color) -> Result<Gathered, Error> {
        let (facts_of, mut gathered) = (block.facts()?, Gathered::default());
        for found in found {
            let facts = facts_of(found.game);
            gathered.figures(found.next).add(facts, mover);
            gathered.rank(Reverse(u64::from(facts.ratings.white) + u64::from(facts.ratings.black)), found.hit(block));
        }
        Ok(gathered)
    }

    fn figures(&mut self, mv: Option<Move>) -> &mut SideFigures {
        let at = self.by_move.iter().position(|known| known.0 == mv).unwrap_or_else(|| {
            self.by_move.push((mv, SideFigures::default()));
            self.by_move.len() - 1
        });
        &mut self.by_move[at].1
    }

    fn rank(&mut self, strength: Reverse<u64>, hit: Hit) {
        if self.top.get(CANDIDATES - 1).is_none_or(|last| strength < last.0) {
            self.top.insert(self.top.partition_point(|other| other.0 <= strength), (strength, hit));
            self.top.truncate(CANDIDATES);
        }
    }
}

impl Index {
    /// Among the games that `query` finds. Each counts once, with the move played when it first had the position.
    pub fn explore(&self, position: &Position, query: &Query) -> Result<Exploration, Error> {
        self.explore_within(position, query, None)
    }

    /// `explore`, among only those games of the query that `subset` has.
    pub fn explore_within(
        &self,
        position: &Position,
        query: &Query,
        subset: Option<&Subset>,
    ) -> Result<Exploration, Error> {
        // A search has room for one position, so the query's own is looked for first.
        let sieve = match query.position {
            Some(own) if own != *position => {
                Sieve::of(Some(self.search_within(query, subset)?.into_iter().map(|hit| hit.game)), self)
            }
            _ => Sieve::of_subset(subset, self),
        };
        let gather = |block: &Block, mut found: Vec<BlockMatch>| {
            found.retain(|found| sieve.has(block.anchor.game + found.game));
            Gathered::of(block, found, position.turn())
        };
        let mut all = Gathered::default();
        for part in self.scan(&Query { position: Some(*position), ..query.clone() }, gather)? {
            part.by_move.into_iter().for_each(|(mv, figures)| *all.figures(mv) += figures);
            part.top.into_iter().for_each(|(strength, hit)| all.rank(strength, hit));
        }
        let mut exploration = Exploration::default();
        for (mv, figures) in all.by_move {
            exploration.total += figures.tally.seen_by(position.turn());
            exploration.moves.extend(mv.map(|mv| Continuation::new(position, mv, &figures)));
        }
        exploration.moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        for game in self.rows(&all.top.iter().map(|top| top.1).collect::<Vec<_>>())? {
            let is_copy = |other: &GameRow| game == GameRow { hit: game.hit, file: game.file.clone(), ..other.clone() };
            if exploration.top_games.len() < TOP_GAMES && !exploration.top_games.iter().any(is_copy) {
                exploration.top_games.push(game);
            }
        }
        Ok(exploration)
    }
}

/// Grants the right that `mv` needs, which its game had even if `position` has not.
fn san_with_rights(position: &Position, mv: Move) -> String {
    let mut setup = position.to_setup();
    if mv.is_castling() {
        setup.castling = mv.to().bit();
    } else if mv.is_en_passant() {
        setup.en_passant = Some(mv.to());
    }
    setup.validate().unwrap_or(*position).san(mv)
}
