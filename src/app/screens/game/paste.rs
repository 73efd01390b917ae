//! Text coming in by paste, and going out by copy.

use super::new_game;
use crate::app::document::{EditKind, Seat, Sheet};
use crate::app::overlays::{Item, Picker, TextBox};
use crate::app::rich::Tone;
use crate::app::screens::editor;
use crate::app::{Effect, Model, Reply, commands, training};
use crate::chess::{Color, Setup};
use crate::game::files::{Format, Pasted, ReadGame, read_pasted};
use crate::game::{Content, Game, NodeId};
use crate::text::counted;

/// For terminals that send a paste as keystrokes.
pub(crate) fn ask(model: &mut Model) -> Reply {
    model.open(TextBox::new("A FEN, PGN, diagram or moves", "", paste))
}

/// Recognises `text` and loads it, as one undoable edit.
pub(crate) fn paste(model: &mut Model, text: &str) -> Reply {
    commands::ENTER_TEXT.availability(model)?;
    let pasted = read_pasted(text, &model.document.position().copied().unwrap_or_default());
    let pasted =
        pasted.map_err(|problem| format!("Nothing was loaded. Line {}: {}", problem.line.max(1), problem.message))?;
    let (words, notes) = match pasted {
        Pasted::Setup { setup, notes } => (load_setup(model, setup)?, notes),
        Pasted::Continuation { line, notes } if model.editor.is_none() && model.document.game().is_some() => {
            (continue_with(model, &line)?, notes)
        }
        Pasted::Continuation { line, notes } => {
            return load_game(model, ReadGame { game: line, notes, ..ReadGame::default() }, 0);
        }
        Pasted::Game { read, others } => return load_game(model, read, others),
    };
    model.say([words].into_iter().chain(notes).collect::<Vec<_>>().join(". "))
}

fn load_setup(model: &mut Model, setup: Setup) -> Result<String, crate::app::Refused> {
    editor::open_with(model, setup)?;
    Ok(setup.faults().first().map_or("Pasted a position".into(), |fault| format!("Pasted a position to mend: {fault}")))
}

fn continue_with(model: &mut Model, line: &Game) -> Result<String, crate::app::Refused> {
    super::play::ensure_users_move(model)?;
    let count = line.moves().count();
    if count > 1 && Color::ALL.iter().any(|&color| model.document.sheet().seats[color] != Seat::Person) {
        return Err("Play one move at a time against an opponent".into());
    }
    model.document.graft(line);
    Ok(format!("Pasted {}", counted(count, "move")))
}

fn load_game(model: &mut Model, read: ReadGame, others: usize) -> Reply {
    let (problem, notes, written_moves) = (read.problem.clone(), read.notes.clone(), read.written_moves.clone());
    let mut words = vec![match read.into_content() {
        Content::Free(board) if model.editor.is_some() => load_setup(model, board.setup)?,
        board @ Content::Free(_) => {
            new_game::lay(model, EditKind::Cover, "the paste", Sheet::unsaved(board));
            "Pasted a free board".into()
        }
        Content::Game(game) if model.editor.is_some() && game.end() == NodeId::ROOT => {
            load_setup(model, game.end_position().to_setup())?
        }
        Content::Game(game) => {
            let (end, mut sheet) = (game.end(), Sheet::unsaved(Content::Game(game)));
            sheet.is_imported = true;
            editor::shelve(model);
            new_game::lay(model, EditKind::Cover, "the paste", sheet);
            model.document.go_to(end);
            format!(
                "Pasted a {}. {} goes back",
                if end == NodeId::ROOT { "position" } else { "game" },
                model.keymap.label(&commands::UNDO)
            )
        }
    }];
    words.extend(problem.iter().map(|problem| format!("It stops at line {}: {}", problem.line, problem.message)));
    words.extend((others > 0).then(|| format!("Left out {} after it: open a file for those", counted(others, "game"))));
    model.say_in(
        if words.len() > 1 { Tone::Warning } else { Tone::Plain },
        words.into_iter().chain(notes).collect::<Vec<_>>().join(". "),
    )?;
    training::offer_repair(model, &written_moves);
    Ok(())
}

pub(crate) fn copy(model: &mut Model) -> Reply {
    let fen = Item::new("FEN of this position", |model| {
        // Not every terminal lets a program set the clipboard, so the text is shown as well.
        let fen = model.shown_setup().to_string();
        model.emit(Effect::Copy(fen.clone()));
        model.say(format!("Copied {fen}"))
    });
    let pgn = Item::new("PGN of the whole game", |model| {
        model.game()?;
        model.emit(Effect::Copy(Format::Pgn.write(model.document.content())));
        model.say("Copied the PGN, if this terminal lets programs set the clipboard")
    });
    model.open(Picker::new("Copy", [fen.shortcut('f'), pgn.shortcut('p')]))
}
