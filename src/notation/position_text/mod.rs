//! Position text: a diagram of eight rows or a list of pieces, with option lines above or below.

mod line;
mod options;
mod piece_list;
mod rows;
#[cfg(test)]
mod tests;

use self::line::{LineKind, TextLine};
use self::options::SetupOptions;
pub(crate) use self::rows::read_row;
use super::MalformedPosition;
use crate::chess::{Bitboard, Board, Fault, File, Piece, PieceKind, Position, Rank, Setup, Square, Variant};

/// Position text as it was read. The arrangement need not be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PositionText {
    pub setup: Setup,
    pub variant: Variant,
    /// For the user: first the reading that was used, then whatever was assumed or dropped.
    pub notes: Vec<String>,
    /// The line on which the rest of a move script starts, counted from 1.
    pub rest_line: usize,
    placement: Placement,
    turn_line: Option<usize>,
    en_passant_line: Option<usize>,
}

/// The pieces, and the lines that they were written on.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Placement {
    board: Board,
    square_lines: [usize; 64],
    /// Where a missing king of each side would be added.
    side_lines: [usize; 2],
}

impl Placement {
    fn starting_on(line: usize) -> Placement {
        Placement { board: Board::default(), square_lines: [line; 64], side_lines: [line; 2] }
    }

    fn put(&mut self, square: Square, piece: Option<Piece>, line: usize) -> Option<Piece> {
        self.square_lines[square.index()] = line;
        self.board.set(square, piece)
    }

    /// The line of the first piece in `squares` beyond the `allowed` number.
    fn line_of_surplus(&self, squares: Bitboard, allowed: usize) -> usize {
        let mut lines: Vec<usize> = squares.into_iter().map(|square| self.square_lines[square.index()]).collect();
        lines.sort_unstable();
        lines.get(allowed).copied().unwrap_or(self.side_lines[0])
    }
}

impl PositionText {
    /// None if `text` does not start with position text, comments and blank lines aside.
    pub fn read(text: &str) -> Result<Option<PositionText>, MalformedPosition> {
        let lines = line::leading_position_lines(text);
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Ok(None) };
        let options = SetupOptions::read(&lines)?;
        let first_of = |wanted: fn(&LineKind) -> bool| lines.iter().find(|line| wanted(&line.kind));
        let row = first_of(|kind| matches!(kind, LineKind::Row));
        let (placement, mut notes) = match (row, first_of(|kind| matches!(kind, LineKind::Pieces(_)))) {
            (Some(_), None) => rows::read(&lines, options.letters)?,
            (None, Some(list)) => (piece_list::read(&lines, list.number)?, vec!["Read as a list of pieces".into()]),
            (Some(row), Some(list)) => {
                return Err(MalformedPosition::new("Give a position as rows or as a list of pieces, not as both")
                    .on_line(row.number.max(list.number)));
            }
            (None, None) => return Err(first.refuse("The position has neither eight rows nor a list of pieces")),
        };
        let fen = options.apply_to(placement.board)?;
        notes.extend(fen.notes);
        Ok(Some(PositionText {
            setup: fen.setup,
            variant: fen.variant,
            notes,
            rest_line: last.number + 1,
            placement,
            turn_line: options.turn.map(|(line, _)| line),
            en_passant_line: options.en_passant.map(|(line, _)| line),
        }))
    }

    /// The position, or a refusal on the earliest line at fault that lists every fault.
    pub fn position(&self) -> Result<Position, MalformedPosition> {
        self.setup.validate().map_err(|faults| {
            let mut faults: Vec<_> = faults.into_iter().map(|fault| (self.line_of(fault), fault)).collect();
            // A missing king has no line of its own, so any other fault makes a better place to point at.
            faults.sort_by_key(|&(line, fault)| (matches!(fault, Fault::NoKing(_)), line));
            let first = faults.first().map_or(1, |&(line, _)| line);
            let sentence = |&(line, fault): &(usize, Fault)| {
                if line == first { fault.to_string() } else { format!("{fault} (line {line})") }
            };
            MalformedPosition::new(faults.iter().map(sentence).collect::<Vec<_>>().join(". ")).on_line(first)
        })
    }

    fn line_of(&self, fault: Fault) -> usize {
        let (placement, board) = (&self.placement, &self.setup.board);
        let king_line = |color| placement.line_of_surplus(board.pieces(color, PieceKind::King), 0);
        match fault {
            Fault::NoKing(color) => placement.side_lines[color.index()],
            Fault::ExtraKing(color) => placement.line_of_surplus(board.pieces(color, PieceKind::King), 1),
            Fault::TooManyPawns(color) => placement.line_of_surplus(board.pieces(color, PieceKind::Pawn), 8),
            Fault::TooManyPieces(color) => placement.line_of_surplus(board.side(color), 16),
            Fault::WaitingSideInCheck(color) => self.turn_line.unwrap_or_else(|| king_line(color)),
            Fault::TooManyCheckers(color) => king_line(color),
            Fault::PawnOnBackRank(square) | Fault::Castling(square) => placement.square_lines[square.index()],
            Fault::EnPassant(square) => self.en_passant_line.unwrap_or(placement.square_lines[square.index()]),
        }
    }
}

/// Rows with `.` for an empty square and upper case for White, then the options. Move counters are not written.
pub(crate) fn write(setup: &Setup) -> String {
    let mut text = String::new();
    for rank in Rank::all().rev() {
        for file in File::all() {
            text.push(setup.board.piece_at(Square::new(file, rank)).map_or('.', Piece::letter));
            text.push(if file == File::H { '\n' } else { ' ' });
        }
    }
    text += &format!("turn: {}\n", setup.turn.adjective());
    if setup.castling != setup.usual_castling() {
        text += &format!("castling: {}\n", setup.castling_letters());
    }
    if let Some(square) = setup.en_passant {
        text += &format!("en passant: {square}\n");
    }
    text
}

impl TextLine {
    fn refuse(&self, message: impl Into<String>) -> MalformedPosition {
        MalformedPosition::new(message).on_line(self.number)
    }
}
