//! Text coming in by paste, and going out by copy.

use crate::app::core::command::{COPY, LOGIN, PASTE, UNDO};
use crate::app::core::document::Sheet;
use crate::app::core::{Command, Core, Effect, Feature, Refused, Reply, Request, commands, need, play};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Item, Picker, TextBox, Tone, action};
use crate::chess::Setup;
use crate::game::files::{Format, Pasted, ReadGame, read_pasted};
use crate::game::{Content, EditKind, Game, GameResult, NodeId};
use crate::online::{Token, WebLink};
use crate::text::counted;

#[derive(Default)]
pub(crate) struct Clipboard;

impl Feature for Clipboard {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Files {
                COPY "Copy FEN or PGN" Controls Anywhere [Char('y')] need::nothing => copy;
                PASTE "Type or paste a FEN, PGN, link or moves" Replaces Anywhere [] need::nothing => ask;
            }
        }
    }
}

/// Is for terminals that send a paste as keystrokes.
fn ask(core: &mut Core) -> Reply {
    let submit = |text: String| action(move |core: &mut Core| core.post(Request::Pasted(text.clone())));
    core.open_for_typing(PASTE, TextBox::new("A FEN, PGN, diagram, link or moves", "", submit))
}

/// Recognises `text` and loads it, as one undoable edit.
pub(crate) fn load(core: &mut Core, text: &str) -> Reply {
    if let Some(link) = WebLink::read(text, &core.settings.sites()) {
        return core.post(Request::Follow(link));
    } else if Token::is_likely(text) {
        return Err(format!("That looks like a Lichess token. {} takes it", core.label(LOGIN)).into());
    }
    let pasted = read_pasted(text, &core.tab.document.position().copied().unwrap_or_default());
    let pasted =
        pasted.map_err(|problem| format!("Nothing was loaded. Line {}: {}", problem.line.max(1), problem.message))?;
    let (words, notes) = match pasted {
        Pasted::Setup { setup, notes } => (load_setup(core, setup), notes),
        Pasted::Continuation { line, notes } if core.tab.shown_game().is_some() => (continue_with(core, &line)?, notes),
        Pasted::Continuation { line, notes } => {
            return load_game(core, ReadGame { game: line, notes, ..ReadGame::default() }, 0);
        }
        Pasted::Game { read, others } => return load_game(core, read, others),
    };
    core.say([words].into_iter().chain(notes).collect::<Vec<_>>().join(". "))
}

fn load_setup(core: &mut Core, setup: Setup) -> String {
    core.tab.edit_setup(setup);
    setup.faults().first().map_or("Pasted a position".into(), |fault| format!("Pasted a position to mend: {fault}"))
}

fn continue_with(core: &mut Core, line: &Game) -> Result<String, Refused> {
    play::ensure_users_move(core)?;
    let (count, result) = (line.moves().count(), line.tags.result());
    let has_result = result != GameResult::Unfinished;
    if (count > 1 || has_result) && core.tab.activity.has_opponent() {
        return Err("Play one move at a time against an opponent".into());
    }
    core.tab.document.graft(line);
    let pasted = format!("Pasted {}", counted(count, "move"));
    if has_result && core.game()?.tags.result() != result {
        return Ok(format!("{pasted}. Their result, {result}, is not this game's and was left out"));
    }
    Ok(pasted)
}

fn load_game(core: &mut Core, read: ReadGame, others: usize) -> Reply {
    let (problem, notes, written_moves) = (read.problem.clone(), read.notes.clone(), read.written_moves.clone());
    let mut words = vec![match read.into_content() {
        Content::Free(board) if core.tab.activity.draft().is_some() => load_setup(core, board.setup),
        board @ Content::Free(_) => {
            core.tab.lay(EditKind::Cover, "the paste", Sheet::unsaved(board));
            "Pasted a free board".into()
        }
        Content::Game(game) if core.tab.activity.draft().is_some() && game.end() == NodeId::ROOT => {
            load_setup(core, game.end_position().to_setup())
        }
        Content::Game(game) => {
            let (end, mut sheet) = (game.end(), Sheet::unsaved(Content::Game(game)));
            sheet.is_imported = true;
            core.tab.shelve_draft();
            core.tab.lay(EditKind::Cover, "the paste", sheet);
            core.tab.document.go_to(end);
            core.tab.focus_moves_if_finished();
            let what = if end == NodeId::ROOT { "position" } else { "game" };
            format!("Pasted a {what}. {} goes back", core.label(UNDO))
        }
    }];
    words.extend(problem.iter().map(|problem| format!("It stops at line {}: {}", problem.line, problem.message)));
    words.extend((others > 0).then(|| format!("Left out {} after it: open a file for those", counted(others, "game"))));
    let tone = if words.len() > 1 { Tone::Warning } else { Tone::Plain };
    core.tell(tone, words.into_iter().chain(notes).collect::<Vec<_>>().join(". "));
    core.post(Request::OfferRepair(written_moves))
}

fn copy(core: &mut Core) -> Reply {
    let fen = Item::new("FEN of this position", |core: &mut Core| {
        // Not every terminal lets a program set the clipboard, so the text is shown as well.
        let fen = core.tab.shown_setup().to_string();
        core.emit(Effect::Copy(fen.clone()));
        core.say(format!("Copied {fen}"))
    });
    let pgn = Item::new("PGN of the whole game", |core: &mut Core| {
        core.game()?;
        core.emit(Effect::Copy(Format::Pgn.write(core.tab.document.content())));
        core.say("Copied the PGN, if this terminal lets programs set the clipboard")
    });
    core.open(Picker::new("Copy", [fen.shortcut('f'), pgn.shortcut('p')]))
}
