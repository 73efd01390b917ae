//! Following a game on the board until it shows a pattern, a move or a position.

use super::Spot;
use crate::chess::{Move, Position, Square};
use crate::library::index::{Tree, USUAL_START};
use crate::library::material::{Counts, unit};
use crate::library::query::PieceTerm;
use crate::library::replay::{Code, PackedLine, Replay, SquareChanges, code};
use crate::library::signature::Target;
use crate::library::{MaterialPattern, PiecePattern, Query, SoughtMove};

/// What one place in a game must show: a position that meets every condition, and perhaps a move from it.
#[derive(Default)]
pub(super) struct Motif {
    terms: Vec<PieceTerm>,
    /// The terms of either side's structure.
    structure: Option<[PiecePattern; 2]>,
    material: Option<MaterialPattern>,
    position: Option<Target>,
    /// In how many positions running, beyond the first, the conditions hold.
    further: u32,
    played: Option<SoughtMove>,
}

/// A board with the squares and the number of each kind of piece, by its code.
#[derive(Clone, Copy)]
struct Census {
    squares: [u64; 16],
    counts: Counts,
}

impl SquareChanges for Census {
    #[inline(always)]
    fn add(&mut self, code: Code, square: Square) {
        self.squares[usize::from(code & 15)] ^= square.bit().0;
        self.counts.0 = self.counts.0.wrapping_add(unit(code));
    }

    #[inline(always)]
    fn remove(&mut self, code: Code, square: Square) {
        self.squares[usize::from(code & 15)] ^= square.bit().0;
        self.counts.0 = self.counts.0.wrapping_sub(unit(code));
    }

    #[inline(always)]
    fn carry(&mut self, code: Code, from: Square, to: Square) {
        self.squares[usize::from(code & 15)] ^= from.bit().0 | to.bit().0;
    }
}

impl Census {
    fn of(board: &Replay) -> Census {
        let mut census = Census { squares: [0; 16], counts: Counts(0) };
        Square::all().zip(board.codes()).for_each(|(square, code)| census.add(code, square));
        census
    }

    #[inline(always)]
    fn meets(&self, terms: &[PieceTerm]) -> bool {
        for term in terms {
            if (self.squares[usize::from(code(term.piece) & 15)] & term.squares.0 == 0) != term.is_absent {
                return false;
            }
        }
        true
    }
}

/// How far a line has been followed.
#[derive(Clone, Copy)]
struct Trail {
    board: Replay,
    census: Census,
    /// In how many positions running the conditions have held, and where that began.
    held: u32,
    since: Spot,
}

impl Trail {
    #[inline(always)]
    fn at(board: Replay) -> Trail {
        static USUAL: std::sync::LazyLock<Census> = std::sync::LazyLock::new(|| Census::of(&USUAL_START));
        let census = if board == *USUAL_START { *USUAL } else { Census::of(&board) };
        Trail { board, census, held: 0, since: Spot::START }
    }
}

impl Motif {
    /// Each has to be somewhere in a game. The last one's place is where the game is said to match.
    pub fn all_of(query: &Query) -> Vec<Motif> {
        let pattern = query.has_pattern().then(|| Motif {
            terms: query.pieces.clone().map(|pattern| pattern.0).unwrap_or_default(),
            structure: query.structure.map(|structure| structure.patterns()),
            material: query.material,
            position: None,
            further: query.lasting.map_or(0, |lasting| u32::from(lasting.0.get()) - 1),
            played: query.played.filter(|_| query.is_played_there),
        });
        let of_move = (query.played.is_some() && !query.is_played_there)
            .then(|| Motif { played: query.played, ..Motif::default() });
        let of_position = |position: &Position| Motif { position: Some(Target::new(position)), ..Motif::default() };
        [pattern, of_move, query.position.as_ref().map(of_position)].into_iter().flatten().collect()
    }

    /// Whether a main line with this signature is worth replaying.
    #[inline(always)]
    pub fn may_be_in(&self, departures: u64, fewest: Counts) -> bool {
        self.position.as_ref().is_none_or(|target| target.may_be_in(departures, fewest))
            && self.material.as_ref().is_none_or(|material| material.may_be_in(fewest))
    }

    #[inline(always)]
    pub fn first_in_line(&self, line: &PackedLine) -> Option<Spot> {
        if let Some(target) = &self.position {
            return target.ply_in(line).map(Spot::on_main_line);
        }
        let length = match &self.played {
            Some(sought) => 1 + line.moves().rposition(|mv| sought.may_be(mv))?,
            None => line.moves.len(),
        };
        let (mut trail, men) = (Trail::at(line.start), self.material.map_or(0, |material| material.men));
        if let Some(spot) = self.arrive(&mut trail, Spot::START) {
            return Some(spot);
        }
        for (ply, mv) in line.moves().take(length).enumerate() {
            if let Some(spot) = self.follow(&mut trail, mv, Spot::on_main_line(ply + 1)) {
                return Some(spot);
            } else if trail.board.men() < men {
                break;
            }
        }
        None
    }

    /// The main line comes first in a tree, so a variation is the answer only if that has none.
    pub fn first_in_tree(&self, start: Replay, tree: &Tree) -> Option<Spot> {
        let mut trail = Trail::at(start);
        if let Some(spot) = self.arrive(&mut trail, Spot::START) {
            return Some(spot);
        }
        let mut by_ply = vec![trail];
        for (mv, spot) in tree.steps() {
            by_ply.truncate(spot.ply as usize);
            let mut trail = *by_ply.last()?;
            if let Some(spot) = self.follow(&mut trail, mv, spot) {
                return Some(spot);
            }
            by_ply.push(trail);
        }
        None
    }

    /// Plays `mv`, which leads to `spot`, and returns the match if that completes one.
    #[inline(always)]
    fn follow(&self, trail: &mut Trail, mv: Move, spot: Spot) -> Option<Spot> {
        let has_captured = trail.board.play_noting(mv, &mut trail.census) != 0;
        if let Some(sought) = &self.played
            && trail.held > self.further
            && sought.may_be(mv)
            && sought.is_borne_out(mv, has_captured, &trail.board)
        {
            return Some(spot);
        }
        self.arrive(trail, spot)
    }

    #[inline(always)]
    fn arrive(&self, trail: &mut Trail, spot: Spot) -> Option<Spot> {
        if !self.holds(trail) {
            trail.held = 0;
            return None;
        } else if trail.held == 0 {
            trail.since = spot;
        }
        trail.held += 1;
        (trail.held > self.further && self.played.is_none()).then_some(trail.since)
    }

    #[inline(always)]
    fn holds(&self, Trail { board, census, .. }: &Trail) -> bool {
        if let Some([whites, blacks]) = &self.structure
            && !census.meets(&whites.0)
            && !census.meets(&blacks.0)
        {
            return false;
        }
        census.meets(&self.terms)
            && self.material.as_ref().is_none_or(|material| material.fits(census.counts))
            && self.position.as_ref().is_none_or(|target| target.is(board))
    }
}
