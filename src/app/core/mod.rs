//! What the features share: the tabs and their documents, the dialogs, the commands, the jobs and the message line.

mod activity;
pub(crate) mod clocks;
mod commands;
mod dialogs;
pub(crate) mod document;
mod draft;
pub(crate) mod ending;
mod errand;
mod feature;
mod handler;
mod jobs;
mod links;
pub(crate) mod navigation;
mod notices;
pub(crate) mod play;
mod preferences;
pub(crate) mod premove;
mod progress;
mod request;
pub(crate) mod screen;
mod search;
mod side;
mod tab;
mod tabs;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use activity::{Activity, BoardOwner, RemoteTurn};
pub(crate) use commands::{
    Command, CommandId, Commands, Group, Keymap, Permission, Scope, command, commands, need, starts_a_move,
};
pub(crate) use draft::Draft;
pub(crate) use errand::Errand;
pub(crate) use feature::{Decorations, Feature, Features, Hint, HintBar, Rank};
pub(crate) use handler::{Refused, Reply, run_action};
pub(crate) use jobs::{Job, JobEvent, JobId, JobOrder, JobReply, Pending};
pub(crate) use links::{FetchLink, FetchedLink};
pub(crate) use notices::Message;
pub(crate) use preferences::SaveSettings;
pub(crate) use progress::{ReadAgenda, ReadProgress, StoreResult, rating_field};
use ratatui::layout::Size;
pub(crate) use request::{Arrival, FileChoice, FileUse, Intent, Request, UnsavedWork};
pub(crate) use search::{JudgeMove, Place, Search, SearchNews};
pub(crate) use side::Followed;
pub(crate) use tab::{EntryLine, Focus, Hand, Scroll, Tab, TabId, dated, file_name};
pub(crate) use tabs::Reuse;

use self::dialogs::Dialogs;
use self::document::{Document, Sheet};
use self::jobs::Jobs;
use self::tabs::OtherTabs;
use crate::chess::{Position, Variant};
use crate::coach::training::Profile;
use crate::engine::EngineChoice;
use crate::game::{Content, Game, NodeId};
use crate::settings::{Abilities, Settings};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ColorDepth {
    #[default]
    True,
    Indexed,
    Sixteen,
    /// The Linux console, which has sixteen colours for text and only the first eight for backgrounds.
    Console,
    None,
}

/// What the outside world tells the model before its first message.
#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    pub settings: Settings,
    pub size: Size,
    pub colors: ColorDepth,
    /// The date as PGN writes it: `2026.03.09`.
    pub today: String,
    pub seed: u64,
    pub home: PathBuf,
    pub working_folder: PathBuf,
}

/// Work for the runtime, as plain data.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Quit,
    Suspend,
    Copy(String),
    Start(JobOrder),
    /// Ends a job as soon as it can. It may still answer.
    Stop(JobId),
}

pub(crate) struct Core {
    /// The tab in front. Commands act on this one.
    pub tab: Tab,
    other_tabs: OtherTabs,
    pub dialogs: Dialogs,
    pub message: Message,
    /// The last write of the recovery file failed.
    pub is_unprotected: bool,
    /// What an engine has had to do without. It stays in sight until it is dismissed, as the engine goes on working.
    pub engine_warning: Option<String>,

    pub commands: Commands,
    pub keymap: Keymap,
    pub settings: Settings,
    /// It comes from `--engine`, and outranks the settings until the user chooses another.
    pub engine_by_flag: Option<EngineChoice>,
    /// Whose progress is used.
    pub profile: Profile,

    pub colors: ColorDepth,
    pub terminal: Abilities,
    pub size: Size,
    /// Monotonic time since the program started.
    pub now: Duration,
    pub today: String,
    pub home: PathBuf,
    pub working_folder: PathBuf,
    pub dice: fastrand::Rng,

    jobs: Jobs,
    requests: Vec<Request>,
    effects: Vec<Effect>,
}

impl Core {
    pub fn new(environment: Environment, commands: Commands) -> Core {
        let Environment { settings, size, colors, today, seed, home, working_folder } = environment;
        Core {
            tab: Tab::new(blank_document(&today)),
            other_tabs: OtherTabs::default(),
            dialogs: Dialogs::default(),
            message: Message::default(),
            is_unprotected: false,
            engine_warning: None,
            keymap: Keymap::of_defaults(&commands),
            commands,
            settings,
            engine_by_flag: None,
            profile: Profile::default(),
            colors,
            terminal: Abilities::default(),
            size,
            now: Duration::ZERO,
            today,
            home,
            working_folder,
            dice: fastrand::Rng::with_seed(seed),
            jobs: Jobs::default(),
            requests: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// Returns the game of the tab in front, or why a command that needs one cannot run.
    pub fn game(&self) -> Result<&Game, Refused> {
        let refusal = || format!("The rules are off. {} turns them on again", self.label(command::FREE)).into();
        self.tab.document.game().ok_or_else(refusal)
    }

    /// Returns the node whose position is on the board.
    pub fn here(&self) -> NodeId {
        self.tab.document.current()
    }

    /// Returns the position on the board, or why there is none.
    pub fn position(&self) -> Result<Position, Refused> {
        Ok(*self.game()?.position(self.here()))
    }

    /// Returns how the user runs a command, for use in a message: its first key, or else its name.
    pub fn label(&self, command: CommandId) -> String {
        self.keymap.label(command)
    }

    /// Returns the path that a user means by `typed`, in which `~` is the home folder.
    pub fn path_of(&self, typed: &str) -> PathBuf {
        let typed = Path::new(typed);
        typed.strip_prefix("~").map_or_else(|_| self.working_folder.join(typed), |rest| self.home.join(rest))
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        self.stop_unwanted_jobs();
        std::mem::take(&mut self.effects)
    }

    /// The core's own part of settling, which follows the features'.
    pub(super) fn settle(&mut self, features: &dyn Features) {
        self.settle_activity();
        clocks::settle(self);
        self.tab.follow_position(self.settings.board.auto_flip);
        screen::keep_focus_in_sight(self, features);
    }
}

/// Returns a new game from the usual start, in which there is nothing to save yet.
pub(crate) fn blank_document(today: &str) -> Document {
    Document::new(Sheet::clean(Content::Game(dated(Position::default(), Variant::Standard, today))))
}
