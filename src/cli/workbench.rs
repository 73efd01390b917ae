//! `tabiya [FILE]`: starting the workbench.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::failure::Failure;
use super::library::cached_index;
use crate::app::commands::Keymap;
use crate::app::document::{Document, Sheet};
use crate::app::files::{self, Intent};
use crate::app::rich::Tone;
use crate::app::screens::game::new_game;
use crate::app::{Model, Reply, training};
use crate::chess::Variant;
use crate::coach::training::{Day, Filter, read_batch, read_file, store};
use crate::engine::EngineChoice;
use crate::game::Content;
use crate::library::Hit;
use crate::notation::Fen;
use crate::runtime::{self, Session};
use crate::settings;
use crate::storage::{self, FileError, Folders, RealDisk};

#[derive(clap::Args, Default)]
pub(super) struct Options {
    /// A game or a file of games: PGN, JSON, a move script, FEN or position text
    file: Option<PathBuf>,
    /// Start from this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Open this game of the file, counted from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// Piece values as JSON, such as {"queen": 9, "knight": 3}
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// A UCI engine and its arguments, in place of the one in the settings
    #[arg(long, value_name = "COMMAND")]
    engine: Option<EngineChoice>,
    #[arg(skip)]
    is_plain: bool,
}

/// Whether unsaved work from an earlier run goes back on the board, or is left waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EarlierWork {
    Restore,
    Mention,
}

impl Options {
    pub fn plain_if(is_plain: bool) -> Options {
        Options { is_plain, ..Options::default() }
    }

    pub fn run(self) -> Result<(), Failure> {
        runtime::run(self.session(EarlierWork::Restore, |_| Ok(()))?).map_err(Failure::refused)
    }

    pub fn run_plain(self) -> Result<(), Failure> {
        Ok(runtime::plain::run(Options { is_plain: true, ..self }.session(EarlierWork::Restore, |_| Ok(()))?)?)
    }

    /// A session with these options applied, and then `begin`.
    pub fn session(self, earlier: EarlierWork, begin: impl FnOnce(&mut Model) -> Reply) -> Result<Session, Failure> {
        let folders = Folders::of_user();
        let (mut settings, mut problems) = settings::load(&folders);
        if let Some(path) = &self.values {
            settings.values = settings::read_values_file(path).map_err(Failure::refused)?;
        }
        let keymap = Keymap::with(&settings.keys).unwrap_or_else(|(line, mistake)| {
            problems.push(FileError::new(&folders.config.join(settings::FILE_NAME), mistake).on_line(line));
            Keymap::default()
        });
        let mut session = Session::new(folders, settings);
        session.model.keymap = if self.is_plain { Keymap::of_names() } else { keymap };
        let (model, mut notes) = (&mut session.model, Vec::new());
        model.engines.chosen_by_flag = self.engine;
        if let Some(text) = &self.fen {
            let refuse = |error| Failure::refused(format_args!("--fen: {error}"));
            let fen = Fen::parse(text, Variant::Standard).map_err(refuse)?;
            let game = new_game::dated(fen.position().map_err(refuse)?, fen.variant, &model.today);
            model.document = Document::new(Sheet::clean(Content::Game(game)));
            notes = fen.notes;
        }
        if let Some(path) = &self.file {
            let number = self.game.map(usize::from);
            let indexed =
                self.game.and_then(|number| cached_index(path)?.open_game(Hit::whole_game(number.get()), true).ok());
            let scanned = || storage::open_game(path, number.unwrap_or(1));
            let opened = indexed.map_or_else(scanned, Ok).map_err(Failure::refused)?;
            files::start_with(model, path, opened, number.map_or(Intent::Browse, Intent::Game))
                .map_err(|refused| Failure::Refused(refused.0))?;
        }
        begin(model).map_err(|refused| Failure::Refused(refused.0))?;
        notes.extend(problems.iter().map(ToString::to_string));
        if !notes.is_empty() {
            notes.extend(Some(model.message.text.clone()).filter(|text| !text.is_empty()));
            _ = model.say_in(Tone::Warning, notes.join(". "));
        }
        files::look_for_work(model, earlier == EarlierWork::Restore && self.file.is_none() && self.fen.is_none());
        Ok(session)
    }
}

#[derive(clap::Args)]
pub(super) struct Training {
    /// Reviewed games, exercises, a lesson, or puzzles
    file: PathBuf,
    #[command(flatten)]
    filter: Filter,
    /// A UCI engine and its arguments, in place of the one in the settings
    #[arg(long, value_name = "COMMAND")]
    engine: Option<EngineChoice>,
}

impl Training {
    pub fn run(self) -> Result<(), Failure> {
        let Training { file, filter, engine } = self;
        filter.check().map_err(Failure::refused)?;
        // The file is read before the screen opens, so that a refusal is an error like any other.
        let begin = |model: &mut Model| {
            let (progress, today) = (store::load(&RealDisk, &Folders::of_user()), Day::of(&model.today));
            let (known, stop) = (progress.clone().unwrap_or_default(), AtomicBool::new(false));
            let batch = read_file(&file, |source| read_batch(source, &filter, &known, today, &stop));
            training::begin_batch(model, file, filter, batch.map_err(|error| error.to_string())?)?;
            progress.map(drop).or_else(|error| model.say_in(Tone::Warning, format!("Progress was not read: {error}")))
        };
        runtime::run(Options { engine, ..Options::default() }.session(EarlierWork::Mention, begin)?)
            .map_err(Failure::refused)
    }
}
