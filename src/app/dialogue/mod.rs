//! The workbench as a line-by-line dialogue, for screen readers, braille displays and pipes. It drives the same
//! model, commands and dialogs as the keys do.

mod questions;

use super::commands::{self, Group};
use super::layout::inside;
use super::overlays::{self, Field, Form, Input};
use super::screens::game::{board, entry, paste, play};
use super::{Key, Model, Reply};
use crate::chess::Square;

const INSTRUCTIONS: &str =
    "Tabiya. Type a move such as e4, Nf3 or g1f3, a number from the menu, or a command such as undo.
Type board to hear the position, or help for more.";
const MENU: [&str; 6] = ["Play", "Move", "Restart", "Save", "Open", "Exit"];
const PANEL_WIDTH: usize = 200;

/// Remembers what has been said, so that only news is told.
#[derive(Default)]
pub(crate) struct Narrator {
    panels: Vec<Vec<String>>,
    /// The news since the last prompt.
    told: Vec<String>,
}

impl Narrator {
    pub fn greeting() -> Vec<String> {
        INSTRUCTIONS.lines().map(String::from).chain([menu()]).collect()
    }

    /// The message, once.
    pub fn news(&mut self, model: &mut Model) -> Vec<String> {
        let news: Vec<String> = std::mem::take(&mut model.message).text.lines().filter_map(spoken).collect();
        self.told.extend(news.iter().cloned());
        news
    }

    /// What to say before the next line is read: panels that have changed, and the open question.
    pub fn prompt(&mut self, model: &mut Model) -> Vec<String> {
        let panels = panels(model);
        let mut lines: Vec<String> =
            panels.iter().filter(|panel| !self.panels.contains(panel)).flatten().cloned().collect();
        self.panels = panels;
        // An error stands both on the message line and in the dialog that it keeps open.
        let told = std::mem::take(&mut self.told);
        let is_new = |line: &String| !told.iter().any(|said| said.ends_with(&format!(": {line}")));
        while let Some(overlay) = model.overlays.last() {
            let size = inside(overlay.frame(model.size)).as_size();
            lines.extend(overlay.dialog().question(size).iter().filter_map(|line| spoken(line)).filter(is_new));
            // A page has been read out whole, and asks nothing.
            if !matches!(overlay, overlays::Overlay::Page(_)) {
                break;
            }
            model.overlays.pop();
        }
        lines
    }
}

fn menu() -> String {
    let items: Vec<String> = MENU.iter().zip(1..).map(|(item, number)| format!("{number} {item}")).collect();
    format!("Menu: {}.", items.join(", "))
}

fn panels(model: &Model) -> Vec<Vec<String>> {
    if let Some(editor) = model.editor.as_ref().filter(|_| model.overlays.is_empty()) {
        let faults = editor.setup.faults().into_iter().map(|fault| format!("{fault}."));
        let head = format!(
            "Setting up, {} to move. Type play, free, rows, cancel, or a piece and its square such as Ke1.",
            editor.setup.turn
        );
        return vec![[head].into_iter().chain(faults).collect()];
    }
    let read = |panel: super::panel::Panel| {
        let rows = (panel.rows)(model, PANEL_WIDTH);
        [format!("{}:", panel.title)].into_iter().chain(rows.iter().filter_map(|row| spoken(&row.text()))).collect()
    };
    let prose = if model.shows_moves() { spoken(&model.document.prose()) } else { None };
    let comment = prose.map(|prose| vec![format!("Comment: {prose}")]);
    comment.into_iter().chain(model.panels().into_iter().filter(|_| model.editor.is_none()).map(read)).collect()
}

/// `text` without what is only drawn: boxes, bars and padding. None if nothing is left.
fn spoken(text: &str) -> Option<String> {
    let text = crate::text::printable(text).replace('…', "...").replace('⏎', "Enter");
    let words: Vec<&str> = text
        .split(|symbol| matches!(symbol, ' ' | '•' | '\u{2190}'..='\u{21ff}' | '\u{2500}'..='\u{25ff}'))
        .filter(|word| !word.is_empty())
        .collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Carries out one line from the user.
pub(super) fn on_line(model: &mut Model, line: &str) -> Reply {
    let line = line.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '"');
    let word = line.trim_start_matches(':').trim_end_matches('.').to_lowercase();
    if let Some(top) = model.overlays.last() {
        if matches!(word.as_str(), "exit" | "quit") && !matches!(top, overlays::Overlay::Confirm(_)) {
            return commands::QUIT.run(model);
        }
        return overlays::update(model, if word == "cancel" { Input::Key(Key::Esc) } else { Input::Line(line) });
    }
    let chosen = word.parse::<usize>().ok().and_then(|number| MENU.get(number.checked_sub(1)?));
    let word = chosen.map_or(word, |item| item.to_lowercase());
    match (word.as_str(), model.editor.is_some()) {
        ("" | "menu", _) => model.say(menu()),
        ("help" | "?", _) => model.say(help()),
        ("commands", _) => model.say(command_list()),
        ("panels", _) => model.say(
            Some(panels(model).concat().join("\n"))
                .filter(|text| !text.is_empty())
                .unwrap_or("No panel is open".into()),
        ),
        ("play", true) => commands::EDITOR_PLAY.run(model),
        ("free", true) => commands::EDITOR_FREE.run(model),
        ("cancel", true) => commands::EDITOR_LEAVE.run(model),
        ("play", false) => commands::PLAY.run(model).and_then(|()| model.say(questions::overview(model))),
        ("move", false) => ask_for_piece(model),
        (_, is_editing) => match (questions::answer(model, &word), entry::command_in(&word)) {
            (Some(answer), _) => model.say(answer?),
            (_, Some(command)) => command.run(model),
            _ if line.matches('/').count() >= 7 => paste::paste(model, line),
            _ if is_editing => super::screens::editor::place_typed(model, line),
            _ if word.parse::<usize>().is_ok() && !word.starts_with('0') => {
                Err(format!("There is no choice {word}. {}", menu()).into())
            }
            _ => entry::submit(model, line),
        },
    }
}

fn ask_for_piece(model: &mut Model) -> Reply {
    play::ensure_users_move(model)?;
    model.open(Form::prompt("Move", Field::text("The square of the piece", ""), |model, text| {
        let from: Square = text.parse()?;
        board::pick_up(model, from)?;
        model.board.selected = None;
        let destination = Form::prompt("Move", Field::text("Its destination", ""), move |model, text| {
            play::between(model, from, text.parse()?)
        });
        model.overlays.push(destination.into());
        Ok(())
    }))
}

fn help() -> String {
    let questions = questions::HELP.map(|(form, meaning)| format!("{form}: {meaning}.")).join("\n");
    format!(
        "{INSTRUCTIONS}\n{}\n{questions}\nundo, redo, back, forward, new, hint, review, lessons, rows, free, resign, draw: some of the commands.\n\
         commands: all of them.\ncancel: leaves any question.",
        menu()
    )
}

fn command_list() -> String {
    let listed = commands::all().filter(|command| command.group != Group::Panes);
    listed.map(|command| format!("{}: {}.", command.name, command.title)).collect::<Vec<_>>().join("\n")
}
