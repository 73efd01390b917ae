//! The cursor, the piece in hand, and the mouse on the board.

use super::{annotate, navigation, play};
use crate::app::document::Seat;
use crate::app::{Focus, Gesture, Model, Reply, engine};
use crate::chess::{Bitboard, Color, File, MovePattern, PieceKind, Square};
use crate::text::{capitalized, join_words};

pub(crate) struct BoardInput {
    pub cursor: Square,
    pub selected: Option<Square>,
    /// Where an arrow that is being drawn starts.
    pub arrow_from: Option<Square>,
    /// The pieces to blame for the last refusal.
    pub culprits: Bitboard,
    /// Where the button went down, while that may still become a drag.
    pub pressed: Option<Square>,
}

impl Default for BoardInput {
    fn default() -> BoardInput {
        BoardInput::at(Square::new(File::E, Color::White.rank(1)))
    }
}

impl BoardInput {
    pub fn at(cursor: Square) -> BoardInput {
        BoardInput { cursor, selected: None, arrow_from: None, culprits: Bitboard::EMPTY, pressed: None }
    }
}

/// Where the selected piece can go.
pub(crate) fn destinations(model: &Model) -> Bitboard {
    let (Some(from), Some(position), None) = (model.board.selected, model.document.position(), &model.editor) else {
        return Bitboard::EMPTY;
    };
    // In Chess960 the king's own step can reach its castling square, so there the rook is the target.
    let target = |mv: crate::chess::Move| if from.distance(mv.destination()) > 1 { mv.destination() } else { mv.to() };
    position.legal_moves().filter(|mv| mv.from() == from).map(target).collect()
}

pub(crate) fn position_changed(model: &mut Model) {
    if model.editor.is_none() {
        model.board = BoardInput::at(model.board.cursor);
    }
    let are_both_people = Color::ALL.iter().all(|&color| model.document.sheet().seats[color] == Seat::Person);
    if let Some(position) = model.document.position().filter(|_| model.settings.board.auto_flip && are_both_people) {
        model.bottom_side = position.turn();
    }
}

pub(crate) fn flip(model: &mut Model) -> Reply {
    model.bottom_side = !model.bottom_side;
    model.say(format!("{} is at the bottom", model.bottom_side))
}

/// `right` and `up` are as the user sees them.
pub(crate) fn move_cursor(model: &mut Model, right: i8, up: i8) -> Reply {
    let sign = model.bottom_side.pick(1, -1);
    model.board.cursor = model.board.cursor.offset(right * sign, up * sign).unwrap_or(model.board.cursor);
    describe_cursor(model)
}

fn describe_cursor(model: &mut Model) -> Reply {
    let (board, cursor) = (model.shown_setup().board, model.board.cursor);
    let content = board.piece_at(cursor).map_or("empty".into(), |piece| piece.to_string());
    let intent = match (model.board.arrow_from, model.board.selected) {
        (Some(from), _) => format!(". Drawing an arrow from {from}"),
        (_, Some(from)) if destinations(model).has(cursor) => {
            format!(". Enter moves {} here", board.describe(from.bit()))
        }
        (_, Some(from)) => format!(". Holding {}", board.describe(from.bit())),
        _ => String::new(),
    };
    model.say(format!("{cursor}: {content}{intent}"))
}

pub(crate) fn cancel(model: &mut Model) -> Reply {
    let was_busy = model.board.selected.or(model.board.arrow_from).is_some() | engine::dismiss(model);
    model.board = BoardInput::at(model.board.cursor);
    let had_other_focus = std::mem::take(&mut model.focus) != Focus::Board;
    model.say(if was_busy {
        "Cancelled"
    } else if had_other_focus {
        "Back on the board"
    } else {
        "Nothing to cancel"
    })
}

/// Picks up the piece under the cursor, or puts the one in hand down there.
pub(crate) fn select(model: &mut Model) -> Reply {
    let square = model.board.cursor;
    model.board.culprits = Bitboard::EMPTY;
    match model.board.selected {
        _ if model.board.arrow_from.is_some() => annotate::arrow(model),
        Some(from) if from == square => {
            model.board.selected = None;
            model.say("Put it back")
        }
        Some(from) if !is_another_pick(model, from, square) => play::between(model, from, square),
        _ => pick_up(model, square),
    }
}

/// Whether choosing `to` with a piece in hand means "that piece instead". The king onto its rook means castling.
pub(super) fn is_another_pick(model: &Model, from: Square, to: Square) -> bool {
    model.document.position().is_some_and(|position| {
        position.may_move_from(to) && position.find(&MovePattern::between(from, to, None)).is_none()
    })
}

pub(crate) fn pick_up(model: &mut Model, square: Square) -> Reply {
    model.board.cursor = square;
    let setup = model.document.setup();
    let piece = setup.board.piece_at(square).ok_or_else(|| format!("There is no piece on {square}"))?;
    let named = capitalized(&setup.board.describe(square.bit()));
    let Some(position) = model.document.position().copied() else {
        model.board.selected = Some(square);
        return model.say(format!("{named} can go anywhere: the rules are off"));
    };
    play::ensure_users_move(model)?;
    if piece.color != setup.turn {
        return Err(
            format!("It is {}'s move, and the {} on {square} is {}'s", setup.turn, piece.kind, piece.color).into()
        );
    }
    model.board.selected = Some(square);
    let targets = destinations(model);
    model.say(match targets.len() {
        0 if position.is_check() && piece.kind != PieceKind::King => format!("{named} cannot answer the check"),
        0 => format!("{named} has no legal move. Try a square to see why"),
        1..=8 => format!("{named} can go to {}", join_words(targets.into_iter().map(|to| to.to_string()), "or")),
        count => format!("{named} can go to {count} squares"),
    })
}

pub(crate) fn on_mouse(model: &mut Model, gesture: Gesture, square: Option<Square>) -> Reply {
    let Some(square) = square else {
        if gesture != Gesture::Drag && model.board.pressed.take().is_some() {
            model.board.arrow_from = None;
        }
        return Ok(());
    };
    match gesture {
        Gesture::Press => {
            model.entry.clear();
            (model.focus, model.board.cursor) = (Focus::Board, square);
            // Pressing on the piece in hand may start a drag, so it stays in hand.
            let reply = if model.board.selected == Some(square) { Ok(()) } else { select(model) };
            model.board.pressed = model.board.selected.filter(|&selected| selected == square);
            reply
        }
        Gesture::Drag if model.board.pressed.is_some() => {
            model.board.cursor = square;
            Ok(())
        }
        Gesture::Release => match model.board.pressed.take().filter(|&from| from != square) {
            Some(from) => {
                (model.board.cursor, model.board.selected) = (square, None);
                play::between(model, from, square)
            }
            None => Ok(()),
        },
        Gesture::RightPress => {
            model.board = BoardInput { arrow_from: Some(square), pressed: Some(square), ..BoardInput::at(square) };
            Ok(())
        }
        Gesture::RightRelease if model.board.pressed.take().is_some() => {
            model.board.cursor = square;
            let reply = crate::app::commands::ARROW.run(model);
            model.board.arrow_from = None;
            reply
        }
        Gesture::Scroll(rows) => navigation::scroll_through(model, rows),
        Gesture::Drag | Gesture::RightRelease => Ok(()),
    }
}
