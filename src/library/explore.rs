//! The moves that were played from a position, and how those games ended.

use std::cmp::Reverse;

use super::index::{Block, Error, Index};
use super::search::BlockMatch;
use super::{GameRow, Hit, Query, Tally};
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
    pub tally: Tally,
}

#[derive(Default)]
struct Gathered {
    by_move: Vec<(Option<Move>, Tally)>,
    /// With the sum of the ratings.
    top: Vec<(Reverse<u64>, Hit)>,
}

impl Gathered {
    fn of(block: &Block, found: Vec<BlockMatch>) -> Result<Gathered, Error> {
        let (result, ratings, mut gathered) = (block.results()?, block.ratings()?, Gathered::default());
        for found in found {
            gathered.tally(found.next).add(result(found.game), Color::White);
            let strength = ratings.white.get(found.game).saturating_add(ratings.black.get(found.game));
            gathered.rank(Reverse(strength), found.hit(block));
        }
        Ok(gathered)
    }

    fn tally(&mut self, mv: Option<Move>) -> &mut Tally {
        let at = self.by_move.iter().position(|known| known.0 == mv).unwrap_or_else(|| {
            self.by_move.push((mv, Tally::default()));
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
        let mut all = Gathered::default();
        for part in self.scan(&Query { position: Some(*position), ..query.clone() }, Gathered::of)? {
            part.by_move.into_iter().for_each(|(mv, tally)| *all.tally(mv) += tally);
            part.top.into_iter().for_each(|(strength, hit)| all.rank(strength, hit));
        }
        let mut exploration = Exploration::default();
        for (mv, tally) in all.by_move {
            exploration.total += tally;
            exploration.moves.extend(mv.map(|mv| Continuation { mv, san: san_with_rights(position, mv), tally }));
        }
        exploration.moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
        for game in self.rows(&all.top.iter().map(|top| top.1).collect::<Vec<_>>())? {
            let is_copy = |other: &GameRow| game == GameRow { hit: game.hit, ..other.clone() };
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
