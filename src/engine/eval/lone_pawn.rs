//! King and pawn against king, solved exactly the first time that it is needed.

use std::sync::LazyLock;

use crate::chess::{Bitboard, Color, File, PieceKind, Position, Square, attacks};

/// By the side to move (the pawn's first), the square of a white pawn and that of its king: the squares on which the
/// black king loses.
type Solution = [[[Bitboard; 64]; 64]; 2];

static LOST: LazyLock<Box<Solution>> = LazyLock::new(solve);

/// Whether the pawn wins; none in any other ending.
#[inline(always)]
pub fn wins(position: &Position) -> Option<bool> {
    let board = position.board();
    if board.occupied().len() != 3 {
        return None;
    }
    let pawn = board.kind(PieceKind::Pawn).first()?;
    let owner = board.piece_at(pawn)?.color;
    let [pawn, king, defender] =
        [pawn, position.king(owner), position.king(!owner)].map(|square| square.index() ^ owner.pick(0, 56));
    Some(LOST[usize::from(position.turn() != owner)][pawn][king].has(Square::at(defender as u8)))
}

/// The squares a king's step from any of `squares`.
fn around(squares: Bitboard) -> Bitboard {
    let sideways = (squares & !File::A.squares()).shifted(-1) | (squares & !File::H.squares()).shifted(1);
    sideways | (sideways | squares).shifted(8) | (sideways | squares).shifted(-8)
}

/// The squares on which the black king, to move, loses: it has a move or is in check, and all its moves lose.
fn without_escape(losing: Bitboard, guarded: Bitboard, checked: Bitboard) -> Bitboard {
    !around(!guarded & !losing) & (around(!guarded) | checked)
}

fn solve() -> Box<Solution> {
    let mut lost = Box::new([[[Bitboard::EMPTY; 64]; 64]; 2]);
    // A pawn never goes back, so each of its squares needs only those ahead of it.
    for pawn in (8..56).rev().map(Square::at) {
        let (at, step, checked) = (pawn.index(), pawn.shifted(8), attacks::pawn(Color::White, pawn));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for king in Square::all().filter(|&king| king != pawn) {
                let near = attacks::king(king) | king.bit();
                let mut won = Bitboard::EMPTY;
                for to in attacks::king(king) & !pawn.bit() {
                    won |= lost[1][at][to.index()];
                }
                if step != king && step.index() >= 56 {
                    for reach in [attacks::queen(step, king.bit()), attacks::rook(step, king.bit())] {
                        won |= without_escape(!step.bit(), near | reach, reach) & !step.bit();
                    }
                } else if step != king {
                    won |= lost[1][step.index()][king.index()];
                    if at < 16 {
                        won |= lost[1][at + 16][king.index()] & !step.bit();
                    }
                }
                won &= !(near | checked | pawn.bit());
                let doomed = without_escape(won, near | checked, checked) & !(near | pawn.bit());
                has_changed |= [lost[0][at][king.index()], lost[1][at][king.index()]] != [won, doomed];
                (lost[0][at][king.index()], lost[1][at][king.index()]) = (won, doomed);
            }
        }
    }
    lost
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wins_number_what_tablebases_count() {
        assert_eq!(LOST.map(|turn| turn.iter().flatten().map(|set| set.len()).sum::<u32>()), [124_960, 97_604]);
    }

    #[test]
    fn the_textbook_cases_come_out_right() {
        for (fen, is_won) in [
            ("8/4k3/8/4K3/4P3/8/8/8 w", false),
            ("8/4k3/8/4K3/4P3/8/8/8 b", true),
            ("4k3/8/4K3/4P3/8/8/8/8 w", true),
            ("k7/8/K7/P7/8/8/8/8 w", false),
            ("8/8/8/8/8/8/P6k/K7 b", true),
            ("8/8/8/8/8/8/P5k1/K7 b", false),
            ("8/k1P5/2K5/8/8/8/8/8 w", true),
            ("8/8/8/4p3/4k3/8/4K3/8 w", true),
            ("8/8/8/4p3/4k3/8/4K3/8 b", false),
        ] {
            assert_eq!(wins(&fen.parse().unwrap()), Some(is_won), "{fen}");
        }
    }
}
