//! The mouse on the editor's board.

use super::Tool;
use super::changes::{carry, place, remove};
use crate::app::core::{Core, Reply};
use crate::app::widgets::Gesture;
use crate::chess::Square;

pub(super) fn on_board(core: &mut Core, tool: Tool, gesture: Gesture, square: Option<Square>) -> Reply {
    let (board, view) = (core.tab.shown_setup().board, &mut core.tab.view);
    if gesture == Gesture::Release {
        let Some(from) = view.hand.pressed.take().filter(|&from| Some(from) != square) else { return Ok(()) };
        // A piece that is dragged off the board is removed.
        view.cursor = square.unwrap_or(from);
        return if square.is_some() { carry(core) } else { remove(core) };
    }
    let (Some(square), Gesture::Press | Gesture::RightPress | Gesture::Drag) = (square, gesture) else { return Ok(()) };
    view.cursor = square;
    match (gesture, tool) {
        (Gesture::Drag, _) => Ok(()),
        (Gesture::RightPress, _) | (_, Tool::Erase) => remove(core),
        (_, Tool::Place(piece)) if board.piece_at(square) == Some(piece) => remove(core),
        (_, Tool::Place(piece)) => place(core, Some(piece)),
        (_, Tool::Hand) => {
            let reply = carry(core);
            core.tab.view.hand.pressed = core.tab.view.hand.selected;
            reply
        }
    }
}
