//! A move that is searched for, with no board to say which piece makes it.

use std::str::FromStr;

use crate::chess::{Bitboard, Color, Move, MovePattern, PieceKind, attacks};
use crate::library::replay::Replay;
use crate::notation::typed::TypedMove;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SoughtMove {
    pattern: MovePattern,
    /// Set by a leading `.` for White, or `...` for Black.
    mover: Option<Color>,
    sign: CheckSign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CheckSign {
    /// People leave it out, so its absence rules nothing out.
    Unwritten,
    Check,
    Mate,
}

impl SoughtMove {
    /// All that the move's own bits can tell.
    #[inline(always)]
    pub(in crate::library) fn may_be(&self, mv: Move) -> bool {
        match &self.pattern {
            MovePattern::Castle(side) => mv.castling_side() == Some(*side),
            MovePattern::Travel(travel) => {
                let kind = travel.kind.or(travel.origin().is_none().then_some(PieceKind::Pawn));
                (mv.to() == travel.to) & kind.is_none_or(|kind| kind == mv.kind())
                    && travel.origins(mv.kind()).has(mv.from())
                    && travel.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
                    && !mv.is_castling()
                    && !mv.is_null()
            }
        }
    }

    /// The rest, for a move that `may_be` this one and has led to `after`.
    pub(in crate::library) fn is_borne_out(&self, mv: Move, has_captured: bool, after: &Replay) -> bool {
        let fits_capture = match self.pattern {
            MovePattern::Travel(travel) if travel.captures => has_captured,
            // `ed5` and `g1f3` are ways of writing in which captures have no mark.
            MovePattern::Travel(travel) => !has_captured || mv.kind() == PieceKind::Pawn || travel.origin().is_some(),
            MovePattern::Castle(_) => true,
        };
        fits_capture && self.mover.is_none_or(|mover| mover != after.turn()) && self.fits_sign(mv, after)
    }

    fn fits_sign(&self, mv: Move, after: &Replay) -> bool {
        if self.sign == CheckSign::Unwritten {
            return true;
        }
        let mut setup = after.to_setup();
        let king = setup.board.pieces(setup.turn, PieceKind::King).first();
        let is_check = king.map_or(Bitboard::EMPTY, |king| setup.board.attackers(king, !setup.turn)).any();
        if self.sign == CheckSign::Check || !is_check {
            return is_check;
        }
        let is_double_step = mv.kind() == PieceKind::Pawn && mv.from().distance(mv.to()) == 2;
        setup.en_passant = mv.to().offset(0, setup.turn.pick(1, -1)).filter(|_| is_double_step);
        setup.validate().is_ok_and(|position| position.is_checkmate())
    }
}

/// Whether some board would allow it. No pawn can play `bxh7`, so that is a bishop's move.
fn is_possible(pattern: &MovePattern) -> bool {
    let MovePattern::Travel(travel) = pattern else { return true };
    let reaches = |kind| {
        let origins = match kind {
            PieceKind::Pawn => attacks::king(travel.to) | travel.to.file().squares(),
            _ => attacks::on_empty_board(kind, travel.to),
        };
        (origins & travel.origins(kind)).any()
    };
    match travel.kind {
        None if travel.origin().is_some() => PieceKind::ALL.into_iter().any(reaches),
        kind => reaches(kind.unwrap_or(PieceKind::Pawn)),
    }
}

impl FromStr for SoughtMove {
    type Err = String;

    fn from_str(text: &str) -> Result<SoughtMove, String> {
        let text = text.trim();
        let (lead, word) = text.split_at(
            text.rfind(['.', '…']).filter(|_| !text.contains("e.p")).map_or(0, |at| text.ceil_char_boundary(at + 1)),
        );
        if lead.contains(|symbol: char| symbol.is_ascii_digit()) {
            let (typed, word) = (excerpt(text), excerpt(word.trim()));
            return Err(format!("\"{typed}\" has a move number: write {word}, or .{word} for White's, or ...{word}"));
        }
        let mover = match lead.trim() {
            "" => None,
            "." => Some(Color::White),
            ".." | "..." | "…" => Some(Color::Black),
            _ => return Err(format!("\"{}\" is not one move, such as Bxh7+", excerpt(text))),
        };
        let sign = match word {
            _ if word.contains('#') => CheckSign::Mate,
            _ if word.contains('+') => CheckSign::Check,
            _ => CheckSign::Unwritten,
        };
        let pattern = TypedMove::parse(word).map_err(|refusal| refusal.to_string())?.readings().find(is_possible);
        let pattern = pattern.ok_or_else(|| format!("No piece can ever play \"{}\"", excerpt(text)))?;
        // Two short moves side by side, as in `e4 e5`, would be read as a pair of squares.
        if word.trim().contains(' ') && matches!(pattern, MovePattern::Travel(travel) if travel.origin().is_some()) {
            return Err(format!("\"{}\" is not one move, such as Bxh7+ or g1f3", excerpt(text)));
        }
        Ok(SoughtMove { pattern, mover, sign })
    }
}
