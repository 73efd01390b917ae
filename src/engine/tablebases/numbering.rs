//! How a table numbers its positions.
//!
//! The pieces stand in groups of like ones. The board is first turned so that the leading group is in a standard place.
//! Each group's squares then give a number, and those are the digits of the position's.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::material::{MOST_PIECES, Material};
use crate::chess::Piece;

pub type Pieces = ArrayVec<Piece, MOST_PIECES>;

/// The placements of three different pieces, and of two kings, once mirror images are left out.
const THREE_PIECES: u64 = 31_332;
const TWO_KINGS: u64 = 462;

/// The ways to choose `count` things of `total`.
fn ways(total: usize, count: usize) -> u64 {
    (0..count).fold(1, |product, taken| product * total.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

/// Positive above the diagonal from a1 to h8, and negative below it.
fn off_diagonal(square: usize) -> isize {
    (square / 8) as isize - (square % 8) as isize
}

/// The place of a square among the 28 below that diagonal.
fn below_diagonal(square: usize) -> u64 {
    (0..square).filter(|&earlier| off_diagonal(earlier) < 0).count() as u64
}

/// The triangle a1-d1-d4, with the squares of the diagonal last.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

/// Each placement of two kings, in order. Those with both on the diagonal come last.
static KING_PAIRS: LazyLock<Vec<[usize; 2]>> = LazyLock::new(|| {
    let is_possible = |&[first, second]: &[usize; 2]| {
        let are_apart = (first / 8).abs_diff(second / 8) > 1 || (first % 8).abs_diff(second % 8) > 1;
        are_apart && (off_diagonal(first) != 0 || off_diagonal(second) <= 0)
    };
    let all = TRIANGLE.into_iter().flat_map(|first| (0..64).map(move |second| [first, second]));
    let mut pairs: Vec<[usize; 2]> = all.filter(is_possible).collect();
    pairs.sort_by_key(|pair| pair.map(off_diagonal) == [0, 0]);
    pairs
});

/// From 47 for a2 down to 0 for e7. Of several pawns, the one with the highest leads.
pub fn pawn_precedence(square: usize) -> usize {
    let (file, rank) = (square % 8, square / 8);
    47 - 12 * file.min(7 - file) - 2 * rank.clamp(1, 6).saturating_sub(1) - usize::from(file > 3)
}

/// The placements of `count` pawns whose leader is on `file` and below `rank`.
fn pawn_placements(count: usize, file: usize, rank: usize) -> u64 {
    (1..rank).map(|rank| ways(pawn_precedence(rank * 8 + file), count - 1)).sum()
}

/// The numbering for one side to move and, if there are pawns, one file of the leading pawn.
pub struct Numbering {
    /// In the order in which their squares are taken.
    pub pieces: Pieces,
    material: Material,
    /// Each group's length, and what its number is multiplied by.
    groups: Vec<(usize, u64)>,
    pub positions: u64,
}

impl Numbering {
    /// `order` says which digit is the leading group's, and which the other side's pawns'. None if it cannot be so.
    pub fn new(pieces: Pieces, order: [usize; 2], file: usize) -> Option<Numbering> {
        let material = Material::of_pieces(pieces.iter().copied());
        let sides_with_pawns = material.sides_with_pawns();
        let leaders = match sides_with_pawns {
            0 if material.has_lone_piece() => 3,
            0 => 2,
            _ => material.count(*pieces.first()?),
        };
        let others = pieces.get(leaders..)?.chunk_by(|one, next| one == next).map(<[Piece]>::len);
        let lengths: Vec<usize> = std::iter::once(leaders).chain(others).collect();
        let pawn_groups = sides_with_pawns.max(1);
        let mut digits: Vec<usize> = (pawn_groups..lengths.len()).collect();
        let mut placed: Vec<(usize, usize)> = order.into_iter().zip(0..pawn_groups).collect();
        placed.sort_unstable();
        for (digit, group) in placed {
            digits.insert((digit <= digits.len() && group < lengths.len()).then_some(digit)?, group);
        }
        let (mut groups, mut positions): (Vec<(usize, u64)>, u64) =
            (lengths.iter().map(|&length| (length, 0)).collect(), 1);
        for group in digits {
            let taken: usize = lengths[..group].iter().sum();
            groups[group].1 = positions;
            positions = positions.checked_mul(match (group, sides_with_pawns) {
                (0, 0) if leaders == 3 => THREE_PIECES,
                (0, 0) => TWO_KINGS,
                (0, _) => pawn_placements(leaders, file, 7),
                (1, 2) => ways(48 - taken, lengths[group]),
                _ => ways(64 - taken, lengths[group]),
            })?;
        }
        Some(Numbering { pieces, material, groups, positions })
    }

    /// `squares` are those of `pieces`, in their order. None if the table's pieces make no sense.
    pub fn number(&self, squares: &mut [usize]) -> Option<u64> {
        let (leaders, sides_with_pawns) = (self.groups[0].0, self.material.sides_with_pawns());
        let mut turn = |is_needed: fn(&[usize]) -> bool, change: fn(usize) -> usize| {
            if is_needed(&squares[..leaders]) {
                squares.iter_mut().for_each(|square| *square = change(*square));
            }
        };
        let first = if sides_with_pawns > 0 {
            turn(
                |pawns| pawns.iter().max_by_key(|&&pawn| pawn_precedence(pawn)).is_some_and(|pawn| pawn % 8 > 3),
                |it| it ^ 7,
            );
            number_of_pawns(&mut squares[..leaders])?
        } else {
            turn(|leaders| leaders[0] % 8 > 3, |square| square ^ 7);
            turn(|leaders| leaders[0] / 8 > 3, |square| square ^ 56);
            let is_above =
                |leaders: &[usize]| leaders.iter().map(|&it| off_diagonal(it)).find(|&off| off != 0) > Some(0);
            turn(is_above, |square| square % 8 * 8 + square / 8);
            match squares[..leaders] {
                [one, two, three] => number_of_three(one, two, three)?,
                _ => KING_PAIRS.iter().position(|pair| pair[..] == squares[..2])? as u64,
            }
        };
        let (mut number, mut start) = (first * self.groups[0].1, leaders);
        for (index, &(length, factor)) in self.groups.iter().enumerate().skip(1) {
            let (earlier, group) = squares[..start + length].split_at_mut(start);
            group.sort_unstable();
            let first_rank = if index == 1 && sides_with_pawns == 2 { 8 } else { 0 };
            for (place, &square) in group.iter().enumerate() {
                let skipped = first_rank + earlier.iter().filter(|&&taken| taken < square).count();
                number += factor * ways(square.checked_sub(skipped)?, place + 1);
            }
            start += length;
        }
        Some(number)
    }
}

fn number_of_pawns(pawns: &mut [usize]) -> Option<u64> {
    pawns.sort_unstable_by_key(|&pawn| pawn_precedence(pawn));
    let (&leader, others) = pawns.split_last()?;
    let of_others = others.iter().zip(1..).map(|(&pawn, place)| ways(pawn_precedence(pawn), place));
    Some(pawn_placements(pawns.len(), leader % 8, leader / 8) + of_others.sum::<u64>())
}

/// The placements come in four runs, by how many of the first pieces are on the diagonal.
fn number_of_three(one: usize, two: usize, three: usize) -> Option<u64> {
    let (before_two, before_three) = (u64::from(one < two), u64::from(one < three) + u64::from(two < three));
    let [rank_one, rank_two, rank_three] = [one, two, three].map(|square| (square / 8) as u64);
    let runs = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28];
    Some(match [one, two, three].map(|square| off_diagonal(square) == 0) {
        [false, ..] => {
            let place = TRIANGLE.iter().position(|&square| square == one)? as u64;
            (place * 63 + two as u64 - before_two) * 62 + three as u64 - before_three
        }
        [_, false, _] => runs[0] + (rank_one * 28 + below_diagonal(two)) * 62 + three as u64 - before_three,
        [.., false] => runs[0] + runs[1] + (rank_one * 7 + rank_two - before_two) * 28 + below_diagonal(three),
        _ => runs.iter().sum::<u64>() + (rank_one * 7 + rank_two - before_two) * 6 + rank_three - before_three,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_kings_have_462_placements() {
        assert_eq!(KING_PAIRS.len() as u64, TWO_KINGS);
    }
}
