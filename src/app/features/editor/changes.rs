//! The changes that can be made to a draft. Each is one step of its undo.

use crate::app::core::{Core, Draft, Refused, Reply, command};
use crate::chess::{CastlingSide, Color, Piece, PieceKind, Position, Setup, Square};
use crate::text::capitalized;

fn draft(core: &mut Core) -> Result<&mut Draft, Refused> {
    Ok(core.tab.activity.draft_mut().ok_or("The position editor is closed")?)
}

/// Makes one undoable change, and says what `change` returns.
fn change(core: &mut Core, change: impl FnOnce(&mut Setup) -> Result<String, Refused>) -> Reply {
    let draft = draft(core)?;
    let mut setup = Setup { halfmove_clock: 0, move_number: 1, ..draft.setup() };
    let (was_usual, words) = (setup.usual_castling(), change(&mut setup)?);
    // A king and rook that have just come home may castle until the user says otherwise.
    setup.castling |= setup.usual_castling() & !was_usual;
    setup.drop_stale_rights();
    draft.replace(setup);
    core.tab.view.hand.selected = None;
    core.say(words)
}

pub(super) fn place(core: &mut Core, piece: Option<Piece>) -> Reply {
    let square = core.tab.view.cursor;
    change(core, |setup| match (setup.board.set(square, piece), piece) {
        (_, Some(piece)) => Ok(format!("{} on {square}", capitalized(&piece.to_string()))),
        (Some(old), None) => Ok(format!("Removed the {old} from {square}")),
        (None, None) => Err(format!("There is no piece on {square}").into()),
    })
}

/// `Ke1` places a white king and `ke8` a black one; `xe1` empties the square.
pub(super) fn place_typed(core: &mut Core, text: &str) -> Reply {
    let mut symbols = text.chars();
    let piece =
        symbols.next().and_then(|letter| if letter == 'x' { Some(None) } else { Piece::from_letter(letter).map(Some) });
    let piece =
        piece.ok_or("Type a piece and its square: Ke1 is a white king, ke8 a black one, and xe1 empties the square")?;
    core.tab.view.cursor = symbols.as_str().parse()?;
    place(core, piece)
}

pub(super) fn remove(core: &mut Core) -> Reply {
    place(core, None)
}

pub(super) fn carry(core: &mut Core) -> Reply {
    let (board, to) = (core.tab.shown_setup().board, core.tab.view.cursor);
    let Some(from) = core.tab.view.hand.selected else {
        board.piece_at(to).ok_or_else(|| format!("There is no piece on {to}"))?;
        core.tab.view.hand.selected = Some(to);
        return core.say(format!("Holding {}", board.describe(to.bit())));
    };
    change(core, |setup| Ok(setup.carry(from, to).map(|_| format!("Moved {} to {to}", board.describe(from.bit())))?))
}

pub(super) fn clear(core: &mut Core) -> Reply {
    core.tab.edit_setup(Setup::default());
    core.say(format!("Cleared the board. {} brings it back", core.label(command::UNDO)))
}

pub(super) fn initial(core: &mut Core) -> Reply {
    core.tab.edit_setup(Position::default().to_setup());
    core.say("The usual start")
}

pub(super) fn switch_turn(core: &mut Core) -> Reply {
    change(core, |setup| {
        setup.turn = !setup.turn;
        Ok(format!("{} to move", setup.turn))
    })
}

/// Returns the rook with which `color` may castle on that side.
pub(super) fn castling_rook(setup: &Setup, color: Color, side: CastlingSide) -> Option<Square> {
    let king = setup.board.pieces(color, PieceKind::King).first()?;
    (setup.castling & side.wing(king) & color.rank(0).squares()).first()
}

pub(super) fn toggle_castling(color: Color, side: CastlingSide) -> impl Fn(&mut Core) -> Reply {
    let toggle = move |setup: &mut Setup| {
        let had = castling_rook(setup, color, side);
        let rook = had.or(side.outer_rook(&setup.board, color));
        let rook =
            rook.ok_or_else(|| format!("{color} needs the king and a {} rook on rank {}", side.name(), color.rank(0)))?;
        setup.castling ^= rook.bit();
        let variant = if had.is_none() && !setup.usual_castling().has(rook) { ", as in Chess960" } else { "" };
        Ok(format!("{color} may {}castle {}{variant}", if had.is_some() { "not " } else { "" }, side.name()))
    };
    move |core| change(core, toggle)
}

pub(super) fn cycle_en_passant(core: &mut Core) -> Reply {
    change(core, |setup| {
        let possible: Vec<Square> = Square::all().filter(|&square| setup.allows_en_passant(square)).collect();
        if possible.is_empty() {
            return Err(format!("No {} pawn can just have made a double step", (!setup.turn).adjective()).into());
        }
        setup.en_passant = possible.into_iter().find(|&square| Some(square) > setup.en_passant);
        Ok(setup.en_passant.map_or("No en passant".into(), |square| format!("En passant on {square}")))
    })
}

pub(super) fn undo(core: &mut Core) -> Reply {
    let has_changed = draft(core)?.undo();
    core.tab.view.hand.selected = None;
    core.say(if has_changed { "Undid the last change" } else { "Nothing to undo" })
}

pub(super) fn redo(core: &mut Core) -> Reply {
    let has_changed = draft(core)?.redo();
    core.tab.view.hand.selected = None;
    core.say(if has_changed { "Redid the change" } else { "Nothing to redo" })
}
