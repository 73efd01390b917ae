//! The one command table. Keys, menu, palette, hint bar, help and the keys page all read it, and each feature adds
//! its own rows.

pub(crate) mod command;
mod keymap;
pub(crate) mod need;

use std::rc::Rc;

pub(crate) use keymap::{Keymap, starts_a_move};

use self::need::{IntoNeed, Need};
use super::{Core, Features, Refused};
use crate::app::widgets::{Action, IntoAction, Key};

/// Names a command by what is typed after `:`, which is also what the settings call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CommandId(&'static str);

impl CommandId {
    pub const fn new(name: &'static str) -> CommandId {
        CommandId(name)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl From<&'static str> for CommandId {
    fn from(name: &'static str) -> CommandId {
        CommandId(name)
    }
}

/// What a command does to the game. Each activity lists the permissions that it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Permission {
    /// It works the program, and needs nothing of the game beyond the board in sight.
    Controls,
    /// It goes through the game or saves it.
    Reads,
    /// It changes the moves, the notes, the tags or the clock.
    Edits,
    /// It shows what an engine, the coach or other games know.
    Assists,
    /// It puts another game or position on the board.
    Replaces,
}

/// Where a command's keys work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Anywhere,
    /// Anywhere but in the position editor.
    Game,
    /// On the board, in the game or in the editor.
    Cursor,
    /// On the game's board.
    Board,
    Moves,
    Panel,
    Editor,
}

/// The scopes whose keys work together.
impl Scope {
    pub const IN_EDITOR: &[Scope] = &[Scope::Editor, Scope::Cursor, Scope::Anywhere];
    pub const ON_BOARD: &[Scope] = &[Scope::Board, Scope::Cursor, Scope::Game, Scope::Anywhere];
    pub const IN_MOVES: &[Scope] = &[Scope::Moves, Scope::Game, Scope::Anywhere];
    pub const IN_PANEL: &[Scope] = &[Scope::Panel, Scope::Game, Scope::Anywhere];
}

macro_rules! groups {
    ($($group:ident $title:literal $key:expr;)*) => {
        /// A command's place in the menu and the help, by what a person came to do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Group {
            $($group),*
        }

        impl Group {
            pub const ALL: &[Group] = &[$(Group::$group),*];

            pub fn title(self) -> &'static str {
                match self {
                    $(Group::$group => $title),*
                }
            }

            /// Returns the key that opens it from the menu. A group with none is only in the help.
            pub fn menu_key(self) -> Option<char> {
                match self {
                    $(Group::$group => $key),*
                }
            }
        }
    };
}

groups! {
    Panes "Cursor and panes" None;
    Play "Play a game" Some('1');
    Files "Open, save and print" Some('2');
    Steps "Go through a game" Some('3');
    Notes "Annotate or correct a game" Some('4');
    Position "Set up a position" Some('5');
    Analysis "Find out what went wrong" Some('6');
    Learning "Learn and practise" Some('7');
    Library "Search games, prepare openings" Some('8');
    Network "Play a friend over the network" Some('9');
    Online "Lichess and Chess.com" Some('l');
    Program "Change the view and settings" Some('0');
    Tabs "Keep several games open" Some('t');
}

pub(crate) struct Command {
    pub id: CommandId,
    pub title: &'static str,
    pub group: Group,
    pub permission: Permission,
    pub scope: Scope,
    pub default_keys: &'static [Key],
    need: Need,
    handler: Action,
}

/// Lists commands by group, one to a row: `id "Title" Permission Scope [keys] need => handler;`
///
/// The id is the command's name in quotes or, if other code mentions the command, a `CommandId` constant.
macro_rules! commands {
    ($($group:ident { $($id:tt $title:literal $permission:ident $scope:ident [$($key:expr),*] $need:expr => $handler:expr;)* })*) => {{
        use $crate::app::core::{Command, Group, Permission, Scope};
        vec![$($(Command::new(
            ($id.into(), $title, Group::$group),
            (Permission::$permission, Scope::$scope, const { &[$($key),*] }),
            $need,
            $handler,
        )),*),*]
    }};
}
pub(crate) use commands;

impl Command {
    /// Makes one row of the table. Only the `commands!` macro calls it.
    pub fn new<N, H>(
        (id, title, group): (CommandId, &'static str, Group),
        (permission, scope, default_keys): (Permission, Scope, &'static [Key]),
        need: impl IntoNeed<N>,
        handler: impl IntoAction<H>,
    ) -> Command {
        let (need, handler) = (need.into_need(), handler.into_action());
        Command { id, title, group, permission, scope, default_keys, need, handler }
    }

    /// Returns what the command does now, or why it cannot run. Every way to run a command comes through here.
    pub fn resolve(&self, core: &Core, features: &dyn Features) -> Result<Action, Refused> {
        core.ensure_scope(self.scope)?;
        core.ensure_fair_play(self.permission)?;
        let owner = features.board_owner(&core.tab.activity);
        if let Some(other) = owner.instead_of(core, self.id) {
            return Ok(other);
        }
        if !core.tab.activity.allows(self.permission) && !owner.admits(self) {
            return Err(core.activity_refusal(self.permission));
        }
        (self.need)(core, features)?;
        Ok(self.handler.clone())
    }

    /// Returns whether the menu lists it now. The editor's own commands are listed only in the editor.
    pub fn is_offered(&self, core: &Core) -> bool {
        self.group.menu_key().is_some() && (self.scope != Scope::Editor || core.ensure_scope(self.scope).is_ok())
    }
}

/// The table, in the order of the groups.
#[derive(Clone)]
pub(crate) struct Commands(Rc<[Command]>);

impl Commands {
    pub fn new(commands: impl IntoIterator<Item = Command>) -> Commands {
        let mut all: Vec<Command> = commands.into_iter().collect();
        all.sort_by_key(|command| command.group as usize);
        Commands(all.into())
    }

    pub fn all(&self) -> impl Iterator<Item = &Command> {
        self.0.iter()
    }

    pub fn in_group(&self, group: Group) -> impl Iterator<Item = &Command> {
        self.all().filter(move |command| command.group == group)
    }

    pub fn get(&self, id: CommandId) -> Result<&Command, Refused> {
        self.named(id.name()).ok_or_else(|| format!("There is no command {}", id.name()).into())
    }

    pub fn named(&self, name: &str) -> Option<&Command> {
        self.all().find(|command| command.id.name().eq_ignore_ascii_case(name))
    }

    /// Returns the command that a whole typed line names, such as `resign`.
    pub fn typed(&self, line: &str) -> Option<&Command> {
        match line.trim() {
            "q" | "exit" | "Exit" => self.named(command::QUIT.name()),
            "0000" | "--" => self.named(command::NULL_MOVE.name()),
            name => self.named(name),
        }
    }
}
