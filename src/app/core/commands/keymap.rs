//! Which key runs which command.

use super::{Command, CommandId, Commands, Scope};
use crate::app::widgets::Key;
use crate::chess::PieceKind;
use crate::settings::Binding;
use crate::text::excerpt;

/// The letters and signs, and the letters with Ctrl, that had a command in the first release. Users may have bound
/// any other since, so a later default gives way to their choice.
const FIRST_SYMBOLS: &str = " uUVptmy,./;!*>+-sfxciw1234e=l:?vIPYSMW}{L][XT";
const FIRST_CONTROLS: &str = "zynsokqcf";

#[derive(Clone, Copy)]
struct Bound {
    key: Key,
    scope: Scope,
    command: CommandId,
}

#[derive(Clone)]
pub(crate) struct Keymap {
    bindings: Vec<Bound>,
    is_spoken: bool,
}

pub(crate) fn starts_a_move(symbol: char) -> bool {
    matches!(symbol.to_ascii_lowercase(), 'a'..='h' | 'k' | 'q' | 'r' | 'n' | 'o' | '0'..='9' | '♔'..='♟')
}

fn is_later_default(key: Key) -> bool {
    match key {
        Key::Char(symbol) => !FIRST_SYMBOLS.contains(symbol),
        Key::Ctrl(letter) => !FIRST_CONTROLS.contains(letter),
        Key::F(number) => number != 1,
        Key::BackTab | Key::PageUp | Key::PageDown => true,
        _ => false,
    }
}

impl Keymap {
    pub fn of_defaults(commands: &Commands) -> Keymap {
        let keys_of = |command: &Command| {
            let (scope, id) = (command.scope, command.id);
            command.default_keys.iter().map(move |&key| Bound { key, scope, command: id })
        };
        Keymap { bindings: commands.all().flat_map(keys_of).collect(), is_spoken: false }
    }

    /// Returns the keymap of the line-by-line dialogue, which has names and no keys.
    pub fn of_names() -> Keymap {
        Keymap { bindings: Vec::new(), is_spoken: true }
    }

    /// Returns the default keys with the user's in their place; or the line of the first mistake, and what it is.
    pub fn with(commands: &Commands, chosen: &[Binding]) -> Result<Keymap, (usize, String)> {
        let mut keymap = Keymap::of_defaults(commands);
        let chosen_keys: Vec<Key> =
            chosen.iter().flat_map(|binding| &binding.keys).filter_map(|key| key.parse().ok()).collect();
        keymap.bindings.retain(|bound| {
            let is_rebound = chosen.iter().any(|binding| binding.command.eq_ignore_ascii_case(bound.command.name()));
            // Its key was in the first release, but not in the editor.
            let is_later = is_later_default(bound.key) || bound.command.name() == "editor-find";
            let gives_way = is_later && chosen_keys.contains(&bound.key);
            !is_rebound && !gives_way
        });
        for Binding { command, keys, line } in chosen {
            let unknown = || (*line, format!("There is no command \"{}\"", excerpt(command)));
            let command = commands.named(command).ok_or_else(unknown)?;
            for key in keys {
                key.parse().and_then(|key| keymap.bind(key, command)).map_err(|mistake| (*line, mistake))?;
            }
        }
        Ok(keymap)
    }

    /// Refuses a key that is needed for typing, or is taken wherever the command works.
    pub fn bind(&mut self, key: Key, command: &Command) -> Result<(), String> {
        let name = command.id.name();
        let all = [Scope::IN_EDITOR, Scope::ON_BOARD, Scope::IN_MOVES, Scope::IN_PANEL];
        let mut reached = all.into_iter().filter(|scopes| scopes.contains(&command.scope));
        let is_typed = |scopes: &[Scope]| match key {
            Key::Char(symbol) if scopes == Scope::IN_EDITOR => PieceKind::from_letter(symbol).is_some(),
            Key::Char(symbol) => starts_a_move(symbol),
            _ => false,
        };
        if reached.clone().any(is_typed) {
            return Err(format!("{key} is needed for typing moves and pieces, so it cannot be a key of {name}"));
        }
        if let Some(other) = reached.find_map(|scopes| self.command(key, scopes)) {
            return Err(format!("{key} cannot be a key of {name}: it belongs to {}", other.name()));
        }
        self.bindings.push(Bound { key, scope: command.scope, command: command.id });
        Ok(())
    }

    pub fn command(&self, key: Key, scopes: &[Scope]) -> Option<CommandId> {
        let found = self.bindings.iter().find(|bound| bound.key == key && scopes.contains(&bound.scope));
        found.map(|bound| bound.command)
    }

    pub fn keys(&self, command: CommandId) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |bound| bound.command == command).map(|bound| bound.key)
    }

    /// Returns whether this is the line-by-line dialogue, which has no cursor and no board to look at.
    pub fn is_spoken(&self) -> bool {
        self.is_spoken
    }

    /// Returns how to run the command: its first key, or else its name.
    pub fn label(&self, command: CommandId) -> String {
        match self.keys(command).next() {
            Some(key) => key.to_string(),
            None if self.is_spoken => format!("\"{}\"", command.name()),
            None => format!(":{}", command.name()),
        }
    }

    /// Like `label`, for a newcomer: a capital letter is written with its Shift.
    pub fn spelled_label(&self, command: CommandId) -> String {
        match self.keys(command).next() {
            Some(Key::Char(capital)) if capital.is_ascii_uppercase() => format!("Shift-{capital}"),
            _ => self.label(command),
        }
    }

    pub fn all_labels(&self, command: CommandId) -> String {
        let keys: Vec<String> = self.keys(command).map(|key| key.to_string()).collect();
        if keys.is_empty() { self.label(command) } else { keys.join("  ") }
    }
}
