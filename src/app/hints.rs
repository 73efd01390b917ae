//! The hint bar: the keys that matter most just now. Each can be clicked.

use super::commands::{self as table, Command};
use super::rich::{Row, Tone, key_hints};
use super::{Focus, Model, coach, library, net, training};

/// A command, with the word for it in the bar.
pub(crate) type Hint = (&'static Command, &'static str);

pub(crate) fn bar(model: &Model, width: usize) -> Row {
    if let Some(overlay) = model.overlays.last() {
        return overlay.dialog().hints();
    }
    if !model.entry.text().is_empty() && model.editor.is_none() {
        return key_hints(&[("⏎", "play"), ("Tab", "complete"), ("Esc", "clear")]);
    }
    let (lead, hints): ((&str, &str), Vec<Hint>) = match model.focus {
        _ if model.editor.is_some() => (
            ("KQRBNP kqrbnp", "place"),
            vec![
                (&table::EDITOR_REMOVE, "remove"),
                (&table::EDITOR_PLAY, "play"),
                (&table::UNDO, "undo"),
                (&table::EDITOR_LEAVE, "back"),
                (&table::EDITOR_CARRY, "move"),
            ],
        ),
        Focus::Moves => (
            ("←→↑↓", "step"),
            vec![
                (&table::COMMENT, "comment"),
                (&table::SYMBOL, "symbol"),
                (&table::PROMOTE, "promote"),
                (&table::NEXT_PANE, "pane"),
                (&table::DELETE_VARIATION, "delete"),
            ],
        ),
        Focus::Panel { .. } => (("↑↓", "choose"), vec![(&table::PANEL_CHOOSE, "select"), (&table::NEXT_PANE, "pane")]),
        Focus::Board if model.board.selected.is_some() => {
            (("←→↑↓", "choose a square"), vec![(&table::SELECT, "put down"), (&table::CANCEL, "cancel")])
        }
        Focus::Board => (
            ("a-h KQRBN", "type a move"),
            training::hints(model).or_else(|| net::hints(model)).unwrap_or_else(|| on_the_board(model)),
        ),
    };
    let item = |(command, word): Hint| {
        let (key, mut row) = (
            model.keymap.keys(command).next().map_or_else(|| model.keymap.label(command), |key| key.short()),
            Row::default(),
        );
        row.push(Tone::Accent, key, Some(command.action()));
        row.push(Tone::Dim, if word.is_empty() { "  ".into() } else { format!(" {word}  ") }, Some(command.action()));
        row
    };
    // These two lead to everything else, so they are never dropped.
    let tail = item((&table::MENU, "menu")).join(item((&table::HELP, "help")));
    let has_lead = width >= 50 && !(model.focus == Focus::Board && net::stops_clock(model));
    let mut row = if has_lead { key_hints(&[lead]) } else { Row::default() };
    for hint in hints.into_iter().filter(|hint| hint.0.name != table::MENU.name).map(item) {
        // The tail's last gap needs no room.
        if row.width() + hint.width() + tail.width() - 2 <= width {
            row = row.join(hint);
        }
    }
    row.join(tail).trim_end()
}

/// Those that do not fit are dropped from the end.
fn on_the_board(model: &Model) -> Vec<Hint> {
    let has_moves_ahead = model.document.game().is_some_and(|game| game.next(model.document.current()).is_some());
    let first: &[Hint] = if has_moves_ahead {
        &[(&table::BACK, "back"), (&table::FORWARD, "next")]
    } else {
        &[(&table::SELECT, "select"), (&table::UNDO, "undo")]
    };
    let rest: &[Hint] = &[
        (&table::SAVE, "save"),
        (&table::OPEN, "open"),
        (&table::NEW_GAME, "new"),
        (&table::LINES, "engine"),
        (&table::HINT, "hint"),
        (&table::QUIT, "quit"),
    ];
    let is_one_of_many = model.document.sheet().origin.as_ref().is_some_and(|origin| origin.count != Some(1));
    let browsing: &[Hint] =
        if is_one_of_many { &[(&library::GAMES, "list"), (&library::NEXT_GAME, "next game")] } else { &[] };
    let mut hints = [first, &coach::hints(model), browsing].concat();
    let unlisted: Vec<Hint> =
        rest.iter().copied().filter(|hint| hints.iter().all(|listed| listed.0.name != hint.0.name)).collect();
    hints.extend(unlisted);
    hints
}
