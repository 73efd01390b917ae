//! Which key runs which command.

use super::{Command, Context, all, named};
use crate::app::screens::game::entry::starts_a_move;
use crate::app::{Focus, Key, Model};
use crate::chess::PieceKind;
use crate::settings::Binding;
use crate::text::excerpt;

#[derive(Clone)]
pub(crate) struct Keymap {
    bindings: Vec<(Key, &'static Command)>,
    /// What stands round a command's name in a message.
    quotes: [&'static str; 2],
}

impl Default for Keymap {
    fn default() -> Keymap {
        Keymap {
            bindings: all().flat_map(|command| command.default_keys.iter().map(move |&key| (key, command))).collect(),
            quotes: [":", ""],
        }
    }
}

/// The contexts whose keys work together: in the editor, and with each kind of pane in focus.
const STACKS: [&[Context]; 4] = [
    &[Context::Editor, Context::Cursor, Context::Anywhere],
    &[Context::Board, Context::Cursor, Context::Game, Context::Anywhere],
    &[Context::Moves, Context::Game, Context::Anywhere],
    &[Context::Panel, Context::Game, Context::Anywhere],
];

impl Keymap {
    /// For the dialogue, which has names and no keys.
    pub fn of_names() -> Keymap {
        Keymap { bindings: Vec::new(), quotes: ["\"", "\""] }
    }

    /// The default keys with the user's in their place; or the line of the first mistake, and what it is.
    pub fn with(chosen: &[Binding]) -> Result<Keymap, (usize, String)> {
        let mut keymap = Keymap::default();
        keymap
            .bindings
            .retain(|(_, command)| !chosen.iter().any(|binding| binding.command.eq_ignore_ascii_case(command.name)));
        for Binding { command, keys, line } in chosen {
            let command =
                named(command).ok_or_else(|| (*line, format!("There is no command \"{}\"", excerpt(command))))?;
            for key in keys {
                key.parse().and_then(|key| keymap.bind(key, command)).map_err(|mistake| (*line, mistake))?;
            }
        }
        Ok(keymap)
    }

    /// Refuses a key that is needed for typing, or is taken wherever the command works.
    pub fn bind(&mut self, key: Key, command: &'static Command) -> Result<(), String> {
        let mut stacks = STACKS.into_iter().filter(|stack| stack.contains(&command.context));
        let is_typed = |stack: &[Context]| match key {
            Key::Char(symbol) if stack.contains(&Context::Editor) => PieceKind::from_letter(symbol).is_some(),
            Key::Char(symbol) => starts_a_move(symbol),
            _ => false,
        };
        if stacks.clone().any(is_typed) {
            return Err(format!(
                "{key} is needed for typing moves and pieces, so it cannot be a key of {}",
                command.name
            ));
        }
        if let Some(other) = stacks.find_map(|stack| self.find(key, stack)) {
            return Err(format!("{key} cannot be a key of {}: it belongs to {}", command.name, other.name));
        }
        self.bindings.push((key, command));
        Ok(())
    }

    fn find(&self, key: Key, stack: &[Context]) -> Option<&'static Command> {
        self.bindings
            .iter()
            .find(|(bound, command)| *bound == key && stack.contains(&command.context))
            .map(|binding| binding.1)
    }

    pub fn command(&self, key: Key, model: &Model) -> Option<&'static Command> {
        let [editor, board, moves, panel] = STACKS;
        let stack = match model.focus {
            _ if model.editor.is_some() => editor,
            Focus::Board => board,
            Focus::Moves => moves,
            Focus::Panel { .. } => panel,
        };
        self.find(key, stack)
    }

    /// What `key` would do on the game's board.
    pub fn on_the_board(&self, key: Key) -> Option<&'static Command> {
        self.find(key, STACKS[1])
    }

    pub fn keys(&self, command: &Command) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(|binding| binding.1.name == command.name).map(|binding| binding.0)
    }

    /// How to run the command: its first key, or else its name.
    pub fn label(&self, command: &Command) -> String {
        self.keys(command).next().map_or_else(|| self.quotes.join(command.name), |key| key.to_string())
    }

    pub fn all_labels(&self, command: &Command) -> String {
        let keys: Vec<String> = self.keys(command).map(|key| key.to_string()).collect();
        if keys.is_empty() { self.label(command) } else { keys.join("  ") }
    }
}
