//! A move that is chosen while the opponent thinks, and played at once if their reply leaves it legal.

use super::{Activity, Core, RemoteTurn, Reply, command};
use crate::chess::{Bitboard, Move, MovePattern, PieceKind, Position, Square};
use crate::game::{Game, Ink, Mark};
use crate::text::excerpt;

#[derive(Clone, Debug)]
pub(crate) struct Premove {
    /// The position in which the opponent was to move.
    made_in: Position,
    pub mv: Move,
    pub san: String,
}

impl Premove {
    pub fn mark(&self) -> Mark {
        Mark { ink: Ink::Blue, from: self.mv.from(), to: self.mv.destination() }
    }

    pub fn is_waiting(&self, game: &Game) -> bool {
        game.end_position() == self.made_in
    }

    /// Returns whether the opponent has made the one move that it waited for, and it can follow that.
    pub fn fits(&self, game: &Game) -> bool {
        *game.position_before(game.end()) == self.made_in && game.end_position().legal_moves().any(|mv| mv == self.mv)
    }
}

/// Returns the position on the board, if a move of the user's would be a premove now.
pub(crate) fn position(core: &Core) -> Option<Position> {
    let game = core.tab.document.game().filter(|game| game.end() == core.here())?;
    matches!(core.tab.activity, Activity::PlayingRemotely(RemoteTurn::Opponent { takes_premove: true, .. }))
        .then(|| game.end_position())
}

fn after_each_reply(position: Position) -> impl Iterator<Item = Position> {
    Vec::from_iter(position.legal_moves()).into_iter().map(move |reply| position.after(reply))
}

/// Returns the moves of the piece on `from` that some reply allows.
pub(super) fn moves_from(position: Position, from: Square) -> Vec<Move> {
    after_each_reply(position)
        .flat_map(|next| Vec::from_iter(next.legal_moves().filter(|mv| mv.from() == from)))
        .collect()
}

/// Returns whether choosing `to` with a piece in hand means "that piece instead". A recapture comes first.
pub(crate) fn is_another_pick(position: Position, from: Square, to: Square) -> bool {
    let reach: Bitboard = moves_from(position, from).into_iter().map(Move::to).collect();
    position.board().side(!position.turn()).has(to) && !reach.has(to)
}

/// A pawn becomes a queen, as there is no time to ask.
pub(super) fn between(core: &mut Core, position: Position, from: Square, to: Square) -> Reply {
    let find = |next: &Position| {
        [None, Some(PieceKind::Queen)].into_iter().find_map(|kind| next.find(&MovePattern::between(from, to, kind)))
    };
    queue(core, position, &format!("{from}-{to}"), find)
}

pub(crate) fn typed(core: &mut Core, position: Position, text: &str) -> Reply {
    queue(core, position, &excerpt(text), |next| next.parse_move(text).ok())
}

fn queue(core: &mut Core, made_in: Position, name: &str, find: impl Fn(&Position) -> Option<Move>) -> Reply {
    let readings: Vec<(Position, Move)> =
        after_each_reply(made_in).filter_map(|next| Some((next, find(&next)?))).collect();
    let &(next, mv) =
        readings.first().ok_or_else(|| format!("It is not your move, and no reply would let you play {name}"))?;
    if readings.iter().any(|&(_, other)| other != mv) {
        return Err(format!("{name} could mean two moves. Name both squares, as in g1f3").into());
    }
    let san = next.san(mv).trim_end_matches(['+', '#']).to_owned();
    let words =
        format!("Premove: {san} follows the reply, if it is legal then. {} withdraws it", core.label(command::CANCEL));
    (core.tab.view.premove, core.tab.view.hand.selected) = (Some(Premove { made_in, mv, san }), None);
    core.say(words)
}
