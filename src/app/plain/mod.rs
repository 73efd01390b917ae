//! The workbench as a line-by-line dialogue, for screen readers, braille displays and pipes. It drives the same
//! model, commands and dialogs as the keys do.

mod questions;

use super::core::screen::panes;
use super::core::{Core, Decorations, Features, Group, Reply, Request, command, play};
use super::widgets::{Confirm, Field, Form, Input, Key, Page, Panel, Room, action, frame_of, inside};
use crate::chess::Square;

const INSTRUCTIONS: &str =
    "Tabiya. Type a move such as e4, Nf3 or g1f3, a number from the menu, or a command such as undo.
Type board to hear the position, or help for more.";
const MENU: [&str; 6] = ["Play", "Move", "Restart", "Save", "Open", "Exit"];
/// Nothing has to be cut to fit.
const PANEL_ROOM: Room = Room { width: 200, height: 14, is_own_column: false };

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

    /// Returns the message and any warning from the engine, once.
    pub fn news(&mut self, core: &mut Core) -> Vec<String> {
        let (warning, message) = (core.engine_warning.take(), std::mem::take(&mut core.message).text);
        let news: Vec<String> = warning.as_deref().into_iter().chain(message.lines()).filter_map(spoken).collect();
        self.told.extend(news.iter().cloned());
        news
    }

    /// Returns what to say before the next line is read: panels that have changed, and the open question.
    pub fn prompt(&mut self, core: &mut Core, features: &dyn Features) -> Vec<String> {
        let panels = panels(core, features);
        let mut lines: Vec<String> =
            panels.iter().filter(|panel| !self.panels.contains(panel)).flatten().cloned().collect();
        self.panels = panels;
        // An error stands both on the message line and in the dialog that it keeps open.
        let told = std::mem::take(&mut self.told);
        let is_new = |line: &String| !told.iter().any(|said| said.ends_with(&format!(": {line}")));
        while let Some(dialog) = core.dialogs.top() {
            let size = inside(frame_of(dialog, core.size)).as_size();
            lines.extend(dialog.question(size).iter().filter_map(|line| spoken(line)).filter(is_new));
            // A page has been read out whole, and may ask nothing.
            if core.dialogs.top_as::<Page>().is_none_or(Page::has_offers) {
                break;
            }
            core.dialogs.close_top();
        }
        lines
    }
}

fn menu() -> String {
    let items: Vec<String> = MENU.iter().zip(1..).map(|(item, number)| format!("{number} {item}")).collect();
    format!("Menu: {}.", items.join(", "))
}

fn panels(core: &Core, features: &dyn Features) -> Vec<Vec<String>> {
    if let Some(lines) = features.board_owner(&core.tab.activity).spoken(core) {
        return if core.dialogs.is_empty() { vec![lines] } else { Vec::new() };
    }
    let read = |panel: Panel<'_>| {
        let title = panel.title.clone();
        let mut lines: Vec<String> = panel.into_rows(PANEL_ROOM).iter().filter_map(|row| spoken(&row.text())).collect();
        lines.insert(0, if lines.is_empty() { title } else { format!("{title}:") });
        lines
    };
    let prose = match core.tab.document.game() {
        Some(game) => Decorations::of(core, features).prose(game, core.here()),
        None => core.tab.document.prose(),
    };
    let mut all = Vec::new();
    if core.tab.activity.shows_moves()
        && let Some(prose) = spoken(&prose)
    {
        all.push(vec![format!("Comment: {prose}")]);
    }
    all.extend(panes::wanted(core, features).into_iter().map(read));
    all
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
pub(super) fn on_line(core: &mut Core, features: &dyn Features, line: &str) -> Reply {
    let line = line.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '"');
    let word = line.trim_start_matches(':').trim_end_matches('.').to_lowercase();
    if !core.dialogs.is_empty() {
        return match word.as_str() {
            "exit" | "quit" if core.dialogs.top_as::<Confirm>().is_none() => core.run(command::QUIT),
            "cancel" => core.send_to_dialog(Input::Key(Key::Esc)),
            _ => core.send_line_to_dialog(line),
        };
    }
    let chosen = word.parse::<usize>().ok().and_then(|number| MENU.get(number.checked_sub(1)?));
    let word = chosen.map_or(word, |item| item.to_lowercase());
    if let Some(action) = features.board_owner(&core.tab.activity).on_word(&word) {
        return core.run(action);
    }
    match word.as_str() {
        "" | "menu" => core.say(menu()),
        "help" | "?" => core.say(help()),
        "commands" => core.say(command_list(core)),
        "panels" => {
            let lines = panels(core, features).concat();
            core.say(if lines.is_empty() { "No panel is open".into() } else { lines.join("\n") })
        }
        "play" => {
            core.run(command::PLAY)?;
            core.run(|core: &mut Core| core.say(questions::overview(core)))
        }
        "move" if core.tab.activity.draft().is_none() => ask_for_piece(core),
        _ => on_other_line(core, features, line, &word),
    }
}

/// Takes a question, a command, a position or a move.
fn on_other_line(core: &mut Core, features: &dyn Features, line: &str, word: &str) -> Reply {
    if let Some(answer) = questions::answer(core, features, word) {
        return core.say(answer?);
    }
    if let Some(command) = core.commands.typed(word) {
        return core.run(command.id);
    }
    if line.matches('/').count() >= 7 {
        return core.post(Request::Pasted(line.into()));
    }
    if let Some(action) = features.board_owner(&core.tab.activity).on_line(line) {
        return core.run(action);
    }
    if word.parse::<usize>().is_ok() && !word.starts_with('0') {
        return Err(format!("There is no choice {word}. {}", menu()).into());
    }
    core.post(Request::Typed(line.into()))
}

fn ask_for_piece(core: &mut Core) -> Reply {
    play::ensure_users_move(core)?;
    let submit = |from: Square| action(move |core: &mut Core| ask_for_destination(core, from));
    core.open(Form::prompt("Move", Field::text("The square of the piece", "").parsed(), submit))
}

/// The message that says where the piece can go stays, to be read out before the question.
fn ask_for_destination(core: &mut Core, from: Square) -> Reply {
    play::pick_up(core, from)?;
    core.tab.view.hand.selected = None;
    let where_to = core.message.clone();
    let submit = move |to: Square| action(move |core: &mut Core| play::between(core, from, to));
    core.open(Form::prompt("Move", Field::text("Its destination", "").parsed(), submit))?;
    core.message = where_to;
    Ok(())
}

fn help() -> String {
    let questions = questions::HELP.map(|(form, meaning)| format!("{form}: {meaning}.")).join("\n");
    format!(
        "{INSTRUCTIONS}\n{}\nA move can also be typed in words, such as knight to f3.\n{questions}\n\
         computer: plays a game against the computer.\nnew: starts any other game.\nlessons: teaches the rules.\n\
         review: finds the mistakes of a game, and next-mistake goes to each.\n\
         undo, redo, back, forward, go-to, hint, rows, free, resign, draw: more of the commands.\n\
         commands: all of them.\ncancel: leaves any question.",
        menu()
    )
}

fn command_list(core: &Core) -> String {
    let listed = core.commands.all().filter(|command| command.group != Group::Panes);
    listed.map(|command| format!("{}: {}.", command.id.name(), command.title)).collect::<Vec<_>>().join("\n")
}
