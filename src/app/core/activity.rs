//! Who owns a tab's board, and what it allows.

use super::document::Seat;
use super::{Command, CommandId, Core, Draft, HintBar, Permission, Refused, Reply, Scope, command, play};
use crate::app::widgets::{Action, Gesture, Key, Row, action};
use crate::chess::{Color, Move, Square};

/// What is being done in a tab. `model.rs` names the feature that owns the board during each.
pub(crate) enum Activity {
    /// Going through a game, or playing one between people at the keyboard.
    Studying,
    PlayingComputer,
    /// It lasts from hosting or joining until the game ends.
    PlayingRemotely(RemoteTurn),
    /// Setting up a position. The game stays as it is under the draft.
    Editing(Box<Draft>),
    /// Working through a lesson, drills or a retry.
    Exercising,
    /// Saying what one would play at the key moments of a game, before the review is shown.
    Thinking,
}

/// What a remote game is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RemoteTurn {
    /// The other player has not arrived yet.
    Start,
    /// The link is down, and the clocks stand still.
    Link,
    User,
    Opponent {
        name: String,
        takes_premove: bool,
    },
}

impl Activity {
    pub fn allows(&self, permission: Permission) -> bool {
        use Permission::{Assists, Controls, Edits, Reads, Replaces};
        let allowed: &[Permission] = match self {
            Activity::Studying | Activity::PlayingComputer => &[Controls, Reads, Edits, Assists, Replaces],
            Activity::PlayingRemotely(_) => &[Controls, Reads],
            Activity::Editing(_) | Activity::Exercising | Activity::Thinking => &[Controls],
        };
        allowed.contains(&permission)
    }

    /// Returns whether the game's moves, comments and marks may be seen.
    pub fn shows_moves(&self) -> bool {
        self.allows(Permission::Reads)
    }

    /// Returns whether a game that is opened must take another tab, even if this one has nothing to save.
    pub fn keeps_its_tab(&self) -> bool {
        match self {
            Activity::PlayingRemotely(_) | Activity::Exercising | Activity::Thinking => true,
            Activity::Studying | Activity::PlayingComputer | Activity::Editing(_) => false,
        }
    }

    pub fn has_opponent(&self) -> bool {
        matches!(self, Activity::PlayingComputer | Activity::PlayingRemotely(_))
    }

    /// Returns the arrangement that is on the board in place of the game.
    pub fn draft(&self) -> Option<&Draft> {
        if let Activity::Editing(draft) = self { Some(draft) } else { None }
    }

    pub fn draft_mut(&mut self) -> Option<&mut Draft> {
        if let Activity::Editing(draft) = self { Some(draft) } else { None }
    }

    fn has_scope(&self, scope: Scope) -> bool {
        match scope {
            Scope::Anywhere | Scope::Cursor | Scope::Panel => true,
            Scope::Editor => self.draft().is_some(),
            Scope::Game | Scope::Board | Scope::Moves => self.draft().is_none(),
        }
    }
}

/// The feature that answers for the board during an activity. The defaults are those of an ordinary game.
pub(crate) trait BoardOwner {
    /// Returns what a legal move of the user's does.
    fn on_move(&self, mv: Move) -> Action {
        action(move |core: &mut Core| {
            core.tab.document.sheet_mut().is_paused = false;
            play::make(core, mv)
        })
    }

    /// Returns what to run in place of a command that means something else now.
    fn instead_of(&self, _core: &Core, _command: CommandId) -> Option<Action> {
        None
    }

    /// Returns whether a command may run although the activity does not allow its permission.
    fn admits(&self, _command: &Command) -> bool {
        false
    }

    /// Returns what a key does, if it is not for the entry line and its command, `bound`, as usual.
    fn on_key(&self, _core: &Core, _key: Key, _bound: Option<CommandId>) -> Option<Action> {
        None
    }

    /// Returns what the mouse does on a square or off the board, if it does not move pieces as usual.
    fn on_mouse(&self, _gesture: Gesture, _square: Option<Square>) -> Option<Action> {
        None
    }

    /// Returns what a word of the dialogue does, in lower case, if it means something of the activity's own.
    fn on_word(&self, _word: &str) -> Option<Action> {
        None
    }

    /// Returns what any other line of the dialogue does, if it is not a move.
    fn on_line(&self, _line: &str) -> Option<Action> {
        None
    }

    /// Returns the hint bar, if it is not the usual one.
    fn hint_bar(&self, _core: &Core) -> Option<HintBar> {
        None
    }

    /// Returns the rows of the Status pane, if they are not about the game.
    fn status(&self, _core: &Core) -> Option<Vec<Row>> {
        None
    }

    /// Returns what the dialogue says in place of the panels.
    fn spoken(&self, _core: &Core) -> Option<Vec<String>> {
        None
    }

    /// Returns what closing the tab does, if the activity has to be ended first.
    fn leave(&self) -> Option<Action> {
        None
    }
}

impl Core {
    /// Studying and playing the computer follow the seats of the sheet on the board, which undo can change.
    pub(in crate::app) fn settle_activity(&mut self) {
        let seats = self.tab.document.sheet().seats;
        if let Activity::Studying | Activity::PlayingComputer = self.tab.activity {
            let has_computer = Color::ALL.into_iter().any(|color| seats[color] != Seat::Person);
            self.tab.activity = if has_computer { Activity::PlayingComputer } else { Activity::Studying };
        }
    }

    /// Returns how the remote game stands, in whichever tab it is.
    pub fn remote_turn(&self) -> Option<&RemoteTurn> {
        self.tabs().find_map(|tab| if let Activity::PlayingRemotely(turn) = &tab.activity { Some(turn) } else { None })
    }

    /// Returns whether the user may see what the engine, the coach or the library know.
    pub fn may_assist(&self) -> bool {
        self.tab.activity.allows(Permission::Assists) && self.remote_turn().is_none()
    }

    /// The fair-play guard. While a remote game runs, no tab may get help or bring in another game.
    pub fn ensure_fair_play(&self, permission: Permission) -> Reply {
        match (self.remote_turn(), permission) {
            (Some(turn), Permission::Assists | Permission::Replaces) => Err(self.remote_refusal(turn, permission)),
            _ => Ok(()),
        }
    }

    pub(super) fn ensure_scope(&self, scope: Scope) -> Reply {
        match scope {
            _ if self.tab.activity.has_scope(scope) => Ok(()),
            Scope::Editor => {
                Err(format!("That belongs to the position editor ({})", self.label(command::SET_UP)).into())
            }
            _ => Err(self.activity_refusal(Permission::Edits)),
        }
    }

    /// Says why the activity of the tab in front does not allow `permission`.
    pub fn activity_refusal(&self, permission: Permission) -> Refused {
        match &self.tab.activity {
            Activity::PlayingRemotely(turn) => self.remote_refusal(turn, permission),
            Activity::Editing(_) => {
                let [play, leave] = [command::EDITOR_PLAY, command::EDITOR_LEAVE].map(|command| self.label(command));
                format!("Leave the position editor first: {play} plays, {leave} goes back").into()
            }
            Activity::Exercising => {
                format!("Not during an exercise. {} goes back to your game", self.label(command::CANCEL)).into()
            }
            Activity::Thinking => {
                format!("Say what you would play first. {} shows the review", self.label(command::CANCEL)).into()
            }
            Activity::Studying | Activity::PlayingComputer => "That cannot be done now".into(),
        }
    }

    pub(super) fn remote_refusal(&self, turn: &RemoteTurn, permission: Permission) -> Refused {
        let leave = self.label(command::LEAVE);
        match (turn, permission) {
            (RemoteTurn::Start, _) => format!("The network game has not started yet. {leave} gives it up").into(),
            (_, Permission::Assists) => "Help is off until the network game ends".into(),
            _ => format!("That must wait until the network game ends. {leave} leaves it").into(),
        }
    }
}
