//! The cursor, the piece in hand, and the mouse on the board.

use super::{ARROW, annotate};
use crate::app::core::{Core, Features, Focus, Hand, Refused, Reply, command, play, premove};
use crate::app::widgets::Gesture;
use crate::chess::{Bitboard, MovePattern, Square};

/// The menu's Play: back to the board.
pub(super) fn resume(core: &mut Core) -> Reply {
    core.tab.view.focus = Focus::Board;
    core.tab.document.sheet_mut().is_paused = false;
    let turn = core.tab.document.setup().turn;
    match play::ensure_users_move(core) {
        Ok(()) => core.say(format!("{turn} to move: type a move, or pick a piece with the arrows and Enter")),
        Err(Refused(why)) => core.say(why),
    }
}

pub(super) fn take_focus(core: &mut Core) -> Reply {
    core.tab.view.focus = Focus::Board;
    describe_cursor(core)
}

/// Returns the handler that moves the cursor; `right` and `up` are as the user sees them.
pub(super) fn cursor_by(right: i8, up: i8) -> impl Fn(&mut Core) -> Reply {
    move |core| {
        let view = &mut core.tab.view;
        let sign = view.bottom_side.pick(1, -1);
        view.cursor = view.cursor.offset(right * sign, up * sign).unwrap_or(view.cursor);
        describe_cursor(core)
    }
}

fn describe_cursor(core: &mut Core) -> Reply {
    let (board, cursor, hand) = (core.tab.shown_setup().board, core.tab.view.cursor, core.tab.view.hand);
    let content = board.piece_at(cursor).map_or("empty".into(), |piece| piece.to_string());
    let intent = match (hand.arrow_from, hand.selected) {
        (Some(from), _) => format!(". Drawing an arrow from {from}"),
        (_, Some(from)) if play::destinations(core).has(cursor) => {
            format!(". Enter moves {} here", board.describe(from.bit()))
        }
        (_, Some(from)) => format!(". Holding {}", board.describe(from.bit())),
        _ => String::new(),
    };
    core.say(format!("{cursor}: {content}{intent}"))
}

/// Cancels one thing: the wait for an engine, else what a feature is doing, else the piece in hand or the focus.
pub(super) fn cancel(core: &mut Core, features: &dyn Features) -> Reply {
    if core.awaits_engine() {
        return core.stop_awaiting_engine();
    }
    if let Some(cancel) = features.all().into_iter().find_map(|feature| feature.cancel(core)) {
        return core.run(cancel);
    }
    let view = &mut core.tab.view;
    let (hand, focus) = (std::mem::take(&mut view.hand), std::mem::take(&mut view.focus));
    core.say(match (hand.held(), focus) {
        (Some(_), _) => "Cancelled",
        (None, Focus::Board) => "Nothing to cancel",
        (None, _) => "Back on the board",
    })
}

/// Picks up the piece under the cursor, or puts the one in hand down there.
pub(super) fn select(core: &mut Core) -> Reply {
    let (square, hand) = (core.tab.view.cursor, &mut core.tab.view.hand);
    hand.culprits = Bitboard::EMPTY;
    if hand.arrow_from.is_some() {
        return core.run(ARROW);
    }
    if hand.selected.take_if(|from| *from == square).is_some() {
        return core.say("Put it back");
    }
    match core.tab.view.hand.selected {
        Some(from) if !is_another_pick(core, from, square) => play::between(core, from, square),
        _ => play::pick_up(core, square),
    }
}

/// Returns whether choosing `to` with a piece in hand means "that piece instead". The king onto its rook castles.
pub(super) fn is_another_pick(core: &Core, from: Square, to: Square) -> bool {
    if let Some(position) = premove::position(core) {
        return premove::is_another_pick(position, from, to);
    }
    core.tab.document.position().is_some_and(|position| {
        position.may_move_from(to) && position.find(&MovePattern::between(from, to, None)).is_none()
    })
}

pub(crate) fn on_mouse(core: &mut Core, gesture: Gesture, square: Option<Square>) -> Reply {
    let view = &mut core.tab.view;
    let Some(square) = square else {
        if gesture != Gesture::Drag && view.hand.pressed.take().is_some() {
            view.hand.arrow_from = None;
        }
        return Ok(());
    };
    match gesture {
        Gesture::Press => press(core, square),
        Gesture::Drag if view.hand.pressed.is_some() => {
            view.cursor = square;
            Ok(())
        }
        Gesture::Release => match view.hand.pressed.take().filter(|&from| from != square) {
            Some(from) => {
                (view.cursor, view.hand.selected) = (square, None);
                play::between(core, from, square)
            }
            None => Ok(()),
        },
        Gesture::RightPress => {
            view.cursor = square;
            view.hand = Hand { arrow_from: Some(square), pressed: Some(square), ..Hand::default() };
            Ok(())
        }
        Gesture::RightRelease if view.hand.pressed.take().is_some() => {
            view.cursor = square;
            annotate::finish_dragged_arrow(core)
        }
        Gesture::Scroll(rows) => core.run(if rows < 0 { command::BACK } else { command::FORWARD }),
        Gesture::Drag | Gesture::RightRelease => Ok(()),
    }
}

fn press(core: &mut Core, square: Square) -> Reply {
    let view = &mut core.tab.view;
    view.entry.clear();
    (view.focus, view.cursor) = (Focus::Board, square);
    // Pressing on the piece in hand may start a drag, so it stays in hand.
    let reply = if view.hand.selected == Some(square) { Ok(()) } else { select(core) };
    let hand = &mut core.tab.view.hand;
    hand.pressed = hand.selected.filter(|&selected| selected == square);
    reply
}
