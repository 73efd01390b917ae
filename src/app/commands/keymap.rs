//! Which key runs which command.

use super::{Command, Context, all};
use crate::app::{Focus, Key, Model};

pub(crate) struct Keymap {
    bindings: Vec<(Key, &'static Command)>,
}

impl Default for Keymap {
    fn default() -> Keymap {
        Keymap {
            bindings: all().flat_map(|command| command.default_keys.iter().map(move |&key| (key, command))).collect(),
        }
    }
}

impl Context {
    /// The contexts whose keys work together: in the editor, and with each kind of pane in focus.
    pub const STACKS: [&[Context]; 4] = [
        &[Context::Editor, Context::Cursor, Context::Anywhere],
        &[Context::Board, Context::Cursor, Context::Game, Context::Anywhere],
        &[Context::Moves, Context::Game, Context::Anywhere],
        &[Context::Panel, Context::Game, Context::Anywhere],
    ];
}

impl Keymap {
    pub fn command(&self, key: Key, model: &Model) -> Option<&'static Command> {
        let [editor, board, moves, panel] = Context::STACKS;
        let active = match model.focus {
            _ if model.editor.is_some() => editor,
            Focus::Board => board,
            Focus::Moves => moves,
            Focus::Panel { .. } => panel,
        };
        self.bindings
            .iter()
            .find(|(bound, command)| *bound == key && active.contains(&command.context))
            .map(|binding| binding.1)
    }

    pub fn keys(&self, command: &Command) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(|binding| binding.1.name == command.name).map(|binding| binding.0)
    }

    /// How to run the command: its first key, or else its name in the palette.
    pub fn label(&self, command: &Command) -> String {
        self.keys(command).next().map_or_else(|| format!(":{}", command.name), |key| key.to_string())
    }

    pub fn all_labels(&self, command: &Command) -> String {
        let keys: Vec<String> = self.keys(command).map(|key| key.to_string()).collect();
        if keys.is_empty() { self.label(command) } else { keys.join("  ") }
    }
}
