//! The position editor. It works on a draft, so the game is untouched until play starts.

mod controls;
pub(crate) mod rows;

pub(crate) use controls::panel;

use super::game::{BoardInput, new_game};
use crate::app::document::Sheet;
use crate::app::overlays::Page;
use crate::app::rich::{Tone, paragraph};
use crate::app::{Gesture, Key, Model, Refused, Reply, commands};
use crate::chess::{CastlingSide, Color, Piece, Position, Setup, Square};
use crate::game::Content;
use crate::text::{capitalized, counted};

pub(crate) struct Editor {
    pub setup: Setup,
    /// What was on the board when the editor opened.
    started_from: Setup,
    /// What a click does.
    tool: Tool,
    earlier: Vec<Setup>,
    later: Vec<Setup>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Hand,
    Place(Piece),
    Erase,
}

impl Editor {
    /// The arrangement, if it differs from what the editor opened on.
    pub fn draft(&self) -> Option<Setup> {
        Some(self.setup).filter(|setup| *setup != self.started_from)
    }
}

/// The arrangement that is being set up or was left for later, if it holds any work.
pub(crate) fn draft(model: &Model) -> Option<Setup> {
    model.editor.as_ref().or(model.shelved_editor.as_ref()).and_then(Editor::draft)
}

/// Closes the editor, and keeps its draft.
pub(crate) fn shelve(model: &mut Model) {
    if let Some(editor) = model.editor.take() {
        model.shelved_editor = Some(editor).filter(|editor| editor.draft().is_some());
    }
}

pub(crate) fn open(model: &mut Model) -> Reply {
    let on_board = model.document.setup();
    let fresh =
        |earlier| Editor { setup: on_board, started_from: on_board, tool: Tool::Hand, earlier, later: Vec::new() };
    let (editor, words) = match model.shelved_editor.take() {
        Some(shelved) if shelved.started_from == on_board => (shelved, "Your draft is back".into()),
        Some(shelved) => (
            fresh(vec![shelved.setup]),
            format!("The board's position. Your draft lies under it ({})", model.keymap.label(&commands::UNDO)),
        ),
        None => (fresh(Vec::new()), "Place pieces by their letters, K Q R B N P: capitals are White".into()),
    };
    model.editor = Some(editor);
    model.board = BoardInput::at(model.board.cursor);
    model.entry.clear();
    model.say(words)
}

/// Opens the editor if need be, and puts `setup` in it as one undoable step.
pub(crate) fn open_with(model: &mut Model, setup: Setup) -> Reply {
    if model.editor.is_none() {
        open(model)?;
    }
    with_editor(model).map(|editor| editor.replace(setup))
}

fn with_editor(model: &mut Model) -> Result<&mut Editor, Refused> {
    Ok(model.editor.as_mut().ok_or("The position editor is closed")?)
}

impl Editor {
    fn replace(&mut self, setup: Setup) {
        if setup != self.setup {
            self.earlier.push(std::mem::replace(&mut self.setup, setup));
            self.later.clear();
        }
    }
}

/// Makes one undoable change, and says what `change` returns.
fn change(model: &mut Model, change: impl FnOnce(&mut Setup) -> Result<String, Refused>) -> Reply {
    let editor = with_editor(model)?;
    let mut setup = Setup { halfmove_clock: 0, move_number: 1, ..editor.setup };
    let (was_usual, words) = (setup.usual_castling(), change(&mut setup)?);
    // A king and rook that have just come home may castle until the user says otherwise.
    setup.castling |= setup.usual_castling() & !was_usual;
    setup.drop_stale_rights();
    editor.replace(setup);
    model.board.selected = None;
    model.say(words)
}

fn place(model: &mut Model, piece: Option<Piece>) -> Reply {
    let square = model.board.cursor;
    change(model, |setup| match (setup.board.set(square, piece), piece) {
        (_, Some(piece)) => Ok(format!("{} on {square}", capitalized(&piece.to_string()))),
        (Some(old), None) => Ok(format!("Removed the {old} from {square}")),
        (None, None) => Err(format!("There is no piece on {square}").into()),
    })
}

/// A piece's letter places it. None if the editor is closed, or the key is no such letter.
pub(crate) fn on_unbound_key(model: &mut Model, key: Key) -> Option<Reply> {
    let (Key::Char(letter), Some(_)) = (key, &model.editor) else { return None };
    Piece::from_letter(letter).map(|piece| place(model, Some(piece)))
}

/// `Ke1` places a white king and `ke8` a black one; `xe1` empties the square.
pub(crate) fn place_typed(model: &mut Model, text: &str) -> Reply {
    let mut symbols = text.chars();
    let piece =
        symbols.next().and_then(|letter| if letter == 'x' { Some(None) } else { Piece::from_letter(letter).map(Some) });
    let piece =
        piece.ok_or("Type a piece and its square: Ke1 is a white king, ke8 a black one, and xe1 empties the square")?;
    model.board.cursor = symbols.as_str().parse()?;
    place(model, piece)
}

pub(crate) fn remove(model: &mut Model) -> Reply {
    place(model, None)
}

pub(crate) fn carry(model: &mut Model) -> Reply {
    let (board, to) = (model.shown_setup().board, model.board.cursor);
    let Some(from) = model.board.selected else {
        board.piece_at(to).ok_or_else(|| format!("There is no piece on {to}"))?;
        model.board.selected = Some(to);
        return model.say(format!("Holding {}", board.describe(to.bit())));
    };
    change(model, |setup| Ok(setup.carry(from, to).map(|_| format!("Moved {} to {to}", board.describe(from.bit())))?))
}

pub(crate) fn clear(model: &mut Model) -> Reply {
    open_with(model, Setup::default())?;
    model.say(format!("Cleared the board. {} brings it back", model.keymap.label(&commands::UNDO)))
}

pub(crate) fn initial(model: &mut Model) -> Reply {
    open_with(model, Position::default().to_setup())?;
    model.say("The usual start")
}

pub(crate) fn switch_turn(model: &mut Model) -> Reply {
    change(model, |setup| {
        setup.turn = !setup.turn;
        Ok(format!("{} to move", setup.turn))
    })
}

fn castling_rook(setup: &Setup, color: Color, side: CastlingSide) -> Option<Square> {
    let king = setup.board.pieces(color, crate::chess::PieceKind::King).first()?;
    (setup.castling & side.wing(king) & color.rank(0).squares()).first()
}

pub(crate) fn toggle_castling(model: &mut Model, color: Color, side: CastlingSide) -> Reply {
    change(model, |setup| {
        let had = castling_rook(setup, color, side);
        let rook = had.or(side.outer_rook(&setup.board, color));
        let rook =
            rook.ok_or_else(|| format!("{color} needs the king and a {} rook on rank {}", side.name(), color.rank(0)))?;
        setup.castling ^= rook.bit();
        let variant = if had.is_none() && !setup.usual_castling().has(rook) { ", as in Chess960" } else { "" };
        Ok(format!("{color} may {}castle {}{variant}", if had.is_some() { "not " } else { "" }, side.name()))
    })
}

pub(crate) fn cycle_en_passant(model: &mut Model) -> Reply {
    change(model, |setup| {
        let possible: Vec<Square> = Square::all().filter(|&square| setup.allows_en_passant(square)).collect();
        if possible.is_empty() {
            return Err(format!("No {} pawn can just have made a double step", (!setup.turn).adjective()).into());
        }
        setup.en_passant = possible.into_iter().find(|&square| Some(square) > setup.en_passant);
        Ok(setup.en_passant.map_or("No en passant".into(), |square| format!("En passant on {square}")))
    })
}

pub(crate) fn undo(model: &mut Model) -> Reply {
    let editor = with_editor(model)?;
    let restored = editor.earlier.pop().map(|setup| editor.later.push(std::mem::replace(&mut editor.setup, setup)));
    model.board.selected = None;
    model.say(if restored.is_some() { "Undid the last change" } else { "Nothing to undo" })
}

pub(crate) fn redo(model: &mut Model) -> Reply {
    let editor = with_editor(model)?;
    let restored = editor.later.pop().map(|setup| editor.earlier.push(std::mem::replace(&mut editor.setup, setup)));
    model.board.selected = None;
    model.say(if restored.is_some() { "Redid the change" } else { "Nothing to redo" })
}

pub(crate) fn play(model: &mut Model) -> Reply {
    let setup = model.shown_setup();
    let faults = setup.faults();
    if draft(model).is_none() && model.document.game().is_some() {
        return leave(model);
    }
    if faults.is_empty() {
        model.editor = None;
        return new_game::play_from(model, &setup, setup.variant());
    }
    // The panel has room for a few; more get a page.
    if faults.len() > 2 {
        let rows = faults.iter().flat_map(|fault| paragraph(Tone::Bad, &fault.to_string(), Page::WIDTH));
        model.open(Page::new(counted(faults.len(), "fault"), rows.collect()))?;
    }
    Err(format!("Play cannot start: {}", faults[0]).into())
}

pub(crate) fn play_free(model: &mut Model) -> Reply {
    let setup = model.shown_setup();
    model.editor = None;
    new_game::free_board(model, Sheet::unsaved(Content::free(setup)))
}

pub(crate) fn leave(model: &mut Model) -> Reply {
    if model.board.selected.take().is_some() {
        return model.say("Put it back");
    }
    shelve(model);
    let key = model.keymap.label(&commands::SET_UP);
    model.say(if model.shelved_editor.is_some() {
        format!("Back to the game. {key} returns to your draft")
    } else {
        "Back to the game".into()
    })
}

pub(crate) fn on_mouse(model: &mut Model, gesture: Gesture, square: Option<Square>) -> Reply {
    let (tool, board) = (with_editor(model)?.tool, model.shown_setup().board);
    if gesture == Gesture::Release {
        let Some(from) = model.board.pressed.take().filter(|&from| Some(from) != square) else { return Ok(()) };
        // A piece that is dragged off the board is removed.
        model.board.cursor = square.unwrap_or(from);
        return if square.is_some() { carry(model) } else { remove(model) };
    }
    let Some(square) = square.filter(|_| matches!(gesture, Gesture::Press | Gesture::RightPress | Gesture::Drag))
    else {
        return Ok(());
    };
    model.board.cursor = square;
    match (gesture, tool) {
        (Gesture::Drag, _) => Ok(()),
        (Gesture::RightPress, _) | (_, Tool::Erase) => remove(model),
        (_, Tool::Place(piece)) => place(model, Some(piece).filter(|&piece| board.piece_at(square) != Some(piece))),
        (_, Tool::Hand) => {
            let reply = carry(model);
            model.board.pressed = model.board.selected;
            reply
        }
    }
}
