//! Everything that the workbench knows.

use std::time::Duration;

use ratatui::layout::Size;

use super::coach::Coach;
use super::commands::Keymap;
use super::document::{Document, Revision, Sheet};
use super::engine::Engines;
use super::files::Files;
use super::library::Library;
use super::move_list::Scroll;
use super::net::Net;
use super::overlays::Overlay;
use super::panel::Panel;
use super::rich::Tone;
use super::screens::editor::Editor;
use super::screens::game::{BoardInput, Entry, new_game};
use super::training::Training;
use super::{Effect, JobId, Refused, Reply, coach, engine, library, net, screens, training};
use crate::chess::{Color, Position, Setup, Variant};
use crate::game::{Content, Game, Mark, NodeId};
use crate::settings::Settings;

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
    /// As PGN writes it: `2026.03.09`.
    pub today: String,
    pub seed: u64,
    pub home: std::path::PathBuf,
    pub working_folder: std::path::PathBuf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Focus {
    #[default]
    Board,
    Moves,
    /// A panel, and which of its rows that can be chosen.
    Panel {
        index: usize,
        choice: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    pub tone: Tone,
    pub text: String,
}

pub(crate) struct Model {
    pub document: Document,
    /// The position editor, which takes the place of the game screen while it is open.
    pub editor: Option<Editor>,
    /// The editor as it was left by Esc, which never discards.
    pub shelved_editor: Option<Editor>,
    pub overlays: Vec<Overlay>,
    pub focus: Focus,
    pub board: BoardInput,
    pub entry: Entry,
    pub scroll: Option<Scroll>,
    pub message: Message,
    pub bottom_side: Color,

    pub files: Files,
    pub engines: Engines,
    pub coach: Coach,
    pub training: Training,
    pub library: Library,
    pub net: Net,

    pub settings: Settings,
    pub keymap: Keymap,
    pub colors: ColorDepth,
    pub size: Size,
    /// Monotonic time since the program started.
    pub now: Duration,
    pub today: String,
    pub dice: fastrand::Rng,

    /// What was on the board when the last update ended.
    pub(super) last_shown: (Revision, NodeId),
    pub(super) effects: Vec<Effect>,
    jobs_started: u64,
}

impl Model {
    pub fn new(environment: Environment) -> Model {
        let Environment { settings, size, colors, today, seed, home, working_folder } = environment;
        let game = new_game::dated(Position::default(), Variant::Standard, &today);
        let document = Document::new(Sheet::clean(Content::Game(game)));
        Model {
            last_shown: (document.revision(), document.current()),
            document,
            editor: None,
            shelved_editor: None,
            overlays: Vec::new(),
            focus: Focus::Board,
            board: BoardInput::default(),
            entry: Entry::default(),
            scroll: None,
            message: Message::default(),
            bottom_side: Color::White,
            files: Files::new(home, working_folder),
            engines: Engines::default(),
            coach: Coach::default(),
            training: Training::default(),
            library: Library::default(),
            net: Net::default(),
            keymap: Keymap::default(),
            settings,
            colors,
            size,
            now: Duration::ZERO,
            today,
            dice: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
            jobs_started: 0,
        }
    }

    /// Answers on the message line. It returns `Ok` so that a handler can end with it.
    pub fn say(&mut self, text: impl Into<String>) -> Reply {
        self.say_in(Tone::Plain, text)
    }

    pub fn say_in(&mut self, tone: Tone, text: impl Into<String>) -> Reply {
        self.message = Message { tone, text: text.into() };
        Ok(())
    }

    pub fn open(&mut self, overlay: impl Into<Overlay>) -> Reply {
        self.overlays.push(overlay.into());
        self.say("")
    }

    pub fn emit(&mut self, effect: impl Into<Effect>) {
        self.effects.push(effect.into());
    }

    pub fn new_job(&mut self) -> JobId {
        self.jobs_started += 1;
        JobId(self.jobs_started)
    }

    /// The game, or why a command that needs one cannot run.
    pub fn game(&self) -> Result<&Game, Refused> {
        self.document.game().ok_or_else(|| {
            format!("The rules are off. {} turns them on again", self.keymap.label(&super::commands::FREE)).into()
        })
    }

    /// The position on the board, or why there is none.
    pub fn position(&self) -> Result<Position, Refused> {
        Ok(*self.game()?.position(self.document.current()))
    }

    /// The arrangement that the board shows.
    pub fn shown_setup(&self) -> Setup {
        self.editor.as_ref().map_or_else(|| self.document.setup(), |editor| editor.setup)
    }

    pub fn shows_moves(&self) -> bool {
        self.editor.is_none() && !training::hides_moves(self)
    }

    /// The panels that take spare room on the right, most important first.
    pub fn panels(&self) -> Vec<Panel> {
        if self.editor.is_some() {
            return vec![screens::editor::panel()];
        }
        [training::panels(self), net::panels(self), coach::panels(self), engine::panels(self), library::panels(self)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The arrows and marked squares that the board shows.
    pub fn marks(&self) -> Vec<Mark> {
        let Some(game) = self.document.game().filter(|_| self.editor.is_none()) else { return Vec::new() };
        let written = game.notes(self.document.current()).marks().take(64).filter(|_| self.shows_moves());
        written.chain(coach::marks(self)).chain(training::marks(self)).chain(engine::marks(self)).collect()
    }

    /// Whether an answer to something that the user asked for is still to come.
    pub fn is_busy(&self) -> bool {
        self.files.is_busy()
            || super::files::is_listing(self)
            || engine::is_busy(self)
            || coach::is_busy(self)
            || training::is_busy(self)
            || library::is_busy(self)
    }

    /// When the model next needs to be told the time. With none, the program sleeps until something happens.
    pub fn deadline(&self) -> Option<Duration> {
        let clock = self.document.sheet().clock.and_then(|clock| clock.next_change(self.now));
        [clock, engine::deadline(self), training::deadline(self), net::deadline(self)].into_iter().flatten().min()
    }
}
