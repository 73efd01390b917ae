//! The one command table. Keys, menu, palette, hint bar, help and the keys page all read it.

mod keymap;
mod table;

pub(crate) use keymap::Keymap;
pub(crate) use table::*;

use super::{Action, Key, Model, Reply, coach, library, net, training};

/// Where a command's keys work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    Anywhere,
    /// On the game screen, whichever pane has the focus.
    Game,
    /// On the board, in the game or in the editor.
    Cursor,
    /// On the game's board.
    Board,
    Moves,
    Panel,
    Editor,
}

/// A command's place in the menu and the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// Keys that work a pane. They are in the help, but no menu needs them.
    Panes,
    Game,
    Files,
    Steps,
    Notes,
    Position,
    Engine,
    Coach,
    Library,
    Network,
    Program,
}

impl Group {
    pub const ALL: [(Group, &str); 11] = [
        (Group::Panes, "Cursor and panes"),
        (Group::Game, "Game"),
        (Group::Files, "Files"),
        (Group::Steps, "Step through the game"),
        (Group::Notes, "Notes and variations"),
        (Group::Position, "Position"),
        (Group::Engine, "Engine"),
        (Group::Coach, "Coach"),
        (Group::Library, "Library"),
        (Group::Network, "Network"),
        (Group::Program, "View and program"),
    ];

    pub fn commands(self) -> impl Iterator<Item = &'static Command> {
        all().filter(move |command| command.group == self)
    }
}

pub(crate) struct Command {
    /// What is typed after `:`, and what the settings call it.
    pub name: &'static str,
    pub title: &'static str,
    pub group: Group,
    pub context: Context,
    pub default_keys: &'static [Key],
    /// Says why the command is unavailable, if it is.
    pub need: fn(&Model) -> Reply,
    pub handler: fn(&mut Model) -> Reply,
}

/// Declares commands, one to a row, and a slice that lists them:
/// `NAME "name" "Title" Context [keys] need => handler;`
macro_rules! commands {
    ($list:ident; $($group:ident { $($id:ident $name:literal $title:literal $context:ident [$($key:expr),*] $need:expr => $handler:expr;)* })*) => {
        $($(pub(crate) static $id: $crate::app::commands::Command = $crate::app::commands::Command {
            name: $name,
            title: $title,
            group: $crate::app::commands::Group::$group,
            context: $crate::app::commands::Context::$context,
            default_keys: &[$($key),*],
            need: $need,
            handler: $handler,
        };)*)*
        pub(in crate::app) static $list: &[&$crate::app::commands::Command] = &[$($(&$id),*),*];
    };
}
pub(crate) use commands;

pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    [CORE, training::COMMANDS, coach::COMMANDS, library::COMMANDS, net::COMMANDS].into_iter().flatten().copied()
}

pub(crate) fn named(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name.eq_ignore_ascii_case(name))
}

impl Command {
    /// Ok, or why the command cannot run now.
    pub fn availability(&self, model: &Model) -> Reply {
        match (self.context, model.editor.is_some()) {
            (Context::Editor, false) => {
                Err(format!("That belongs to the position editor ({})", model.keymap.label(&SET_UP)).into())
            }
            (Context::Game | Context::Board | Context::Moves, true) => {
                let [play, leave] = [&EDITOR_PLAY, &EDITOR_LEAVE].map(|command| model.keymap.label(command));
                Err(format!("Leave the position editor first: {play} plays, {leave} goes back").into())
            }
            _ => training::permits(model, self)
                .and_then(|()| net::permits(model, self))
                .and_then(|()| (self.need)(model)),
        }
    }

    pub fn run(&self, model: &mut Model) -> Reply {
        self.availability(model)?;
        training::intercept(model, self)
            .or_else(|| net::intercept(model, self))
            .unwrap_or_else(|| (self.handler)(model))
    }

    pub fn action(&'static self) -> Action {
        Action::new(|model| self.run(model))
    }
}

/// What commands need before they can run.
pub(crate) mod need {
    use crate::app::{Model, Reply};
    use crate::game::NodeId;

    pub fn nothing(_: &Model) -> Reply {
        Ok(())
    }

    pub fn game(model: &Model) -> Reply {
        model.game().map(drop)
    }

    pub fn a_move(model: &Model) -> Reply {
        game(model)?;
        if model.document.current() == NodeId::ROOT {
            Err("Go to a move first: this is the start position".into())
        } else {
            Ok(())
        }
    }

    /// A position with a move left to play.
    pub fn play(model: &Model) -> Reply {
        Ok(model.game()?.ensure_in_play(model.document.current())?)
    }
}
