//! Writing moves in standard algebraic notation.

use crate::chess::{Color, Move, MovePattern, Position};

impl Position {
    /// `mv` in standard algebraic notation; a move that is not legal here is given by its squares.
    ///
    /// ```
    /// let start = tabiya::Position::default();
    /// assert_eq!(start.san(start.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), tabiya::Refusal>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        if mv.is_null() {
            return "--".into();
        }
        if !self.is_legal(mv) {
            return format!("{mv:?}");
        }
        let (mut san, next) = (MovePattern::shortest(self, mv).to_string(), self.after(mv));
        if next.is_check() {
            san.push(if next.has_legal_move() { '+' } else { '#' });
        }
        san
    }

    /// "12.Nf3" or "12...Nf6".
    pub(crate) fn numbered_san(&self, mv: Move) -> String {
        format!("{}{}{}", self.move_number(), self.turn().pick(".", "..."), self.san(mv))
    }

    /// A legal move or a pass in words: "White queen takes pawn on f7, checkmate".
    pub(crate) fn describe_move(&self, mv: Move) -> String {
        let Some((mover, next)) = self.play(mv).ok().map(|next| (self.turn(), next)) else {
            return format!("{} passes", self.turn());
        };
        let deed = match (mv.castling_side(), self.captured(mv)) {
            (Some(side), _) => format!("castles {}", side.name()),
            _ if mv.is_en_passant() => format!("pawn takes en passant on {}", mv.to()),
            (_, Some(victim)) => format!("{} takes {victim} on {}", mv.kind(), mv.to()),
            (_, None) => format!("{} to {}", mv.kind(), mv.to()),
        };
        let promotion = mv.promotion().map(|kind| format!(", and becomes a {kind}")).unwrap_or_default();
        let check = if next.is_checkmate() {
            ", checkmate"
        } else if next.is_check() {
            ", check"
        } else {
            ""
        };
        format!("{mover} {deed}{promotion}{check}")
    }

    /// Each move of `line` with the position before it, as far as the line is legal.
    pub(crate) fn along<'a>(&self, line: &'a [Move]) -> impl Iterator<Item = (Position, Move)> + use<'a> {
        line.iter().scan(*self, |position, &mv| {
            let before = *position;
            *position =
                if mv.is_null() { before.after_null()? } else { before.is_legal(mv).then(|| before.after(mv))? };
            Some((before, mv))
        })
    }

    /// "12...Nf6 13.e5 Nd5".
    pub(crate) fn numbered_line(&self, line: &[Move]) -> String {
        let word = |(index, (position, mv)): (usize, (Position, Move))| {
            if index == 0 || position.turn() == Color::White { position.numbered_san(mv) } else { position.san(mv) }
        };
        self.along(line).enumerate().map(word).collect::<Vec<_>>().join(" ")
    }
}
