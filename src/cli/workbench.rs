//! `tabiya [FILE]`: starting the workbench.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::failure::Failure;
use super::library::{ask, cached_index};
use crate::app::Model;
use crate::app::core::Request;
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{Core, Intent, Keymap, Reply, Reuse, dated};
use crate::app::features::files::Files;
use crate::app::features::recovery::FindWork;
use crate::app::widgets::Tone;
use crate::chess::Variant;
use crate::coach::training::{Profile, store};
use crate::engine::EngineChoice;
use crate::game::Content;
use crate::library::{Hit, Index, Query};
use crate::notation::Fen;
use crate::online::WebLink;
use crate::runtime::{self, Session};
use crate::settings;
use crate::storage::{self, FileError, Folders, OpenedPath, RealDisk};

#[derive(clap::Args, Default)]
pub(super) struct Options {
    /// A game, a file or folder of games (PGN, JSON, a move script, FEN, position text, ChessBase), or a Lichess link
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
    #[command(flatten)]
    learner: LearnerFlags,
    #[arg(skip)]
    is_plain: bool,
}

#[derive(clap::Args, Default)]
pub(super) struct LearnerFlags {
    /// A UCI engine and its arguments, in place of the one in the settings
    #[arg(long, value_name = "COMMAND")]
    engine: Option<EngineChoice>,
    /// Use this pupil's progress, in place of your own
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
}

impl LearnerFlags {
    pub fn profile(&self) -> Profile {
        self.profile.clone().unwrap_or_default()
    }
}

impl Options {
    pub fn of_learner(learner: LearnerFlags) -> Options {
        Options { learner, ..Options::default() }
    }
    pub fn plain_if(is_plain: bool) -> Options {
        Options { is_plain, ..Options::default() }
    }

    pub fn run(self) -> Result<(), Failure> {
        runtime::run(self.session(FindWork::TakeNewest, |_| Ok(()))?).map_err(Failure::from)
    }

    pub fn run_plain(self) -> Result<(), Failure> {
        Ok(runtime::plain::run(Options { is_plain: true, ..self }.session(FindWork::TakeNewest, |_| Ok(()))?)?)
    }

    /// A session with these options applied, and then `begin`.
    pub fn session(self, earlier: FindWork, begin: impl FnOnce(&mut Model) -> Reply) -> Result<Session, Failure> {
        let folders = Folders::of_user();
        let (mut settings, mut problems) = settings::load(&folders);
        if let Some(path) = &self.values {
            settings.values = settings::read_values_file(path).map_err(Failure::refused)?;
        }
        let (file, keys) = (folders.config.join(settings::FILE_NAME), settings.keys.clone());
        let is_new_pupil = store::is_new(&RealDisk, &folders, &self.learner.profile());
        let mut session = Session::new(folders, settings);
        let (model, mut notes) = (&mut session.model, Vec::new());
        match Keymap::with(&model.core.commands, &keys) {
            Ok(keymap) => model.core.keymap = keymap,
            Err((line, mistake)) => problems.push(FileError::new(&file, mistake).on_line(line)),
        }
        if self.is_plain {
            model.core.keymap = Keymap::of_names();
        }
        (model.core.profile, model.core.engine_by_flag) = (self.learner.profile(), self.learner.engine);
        if let Some(text) = &self.fen {
            let refuse = |error| Failure::refused(format_args!("--fen: {error}"));
            let fen = Fen::parse(text, Variant::Standard).map_err(refuse)?;
            let game = dated(fen.position().map_err(refuse)?, fen.variant, &model.core.today);
            model.core.tab.document = Document::new(Sheet::clean(Content::Game(game)));
            notes = fen.notes;
        }
        let link = self.file.as_ref().filter(|path| !path.exists()).and_then(|path| path.to_str());
        if let Some(link) = link.and_then(|text| WebLink::read(text, &model.core.settings.sites())) {
            model.carry_out(Request::Follow(link)).map_err(|refused| Failure::Refused(refused.0))?;
        } else if let Some(path) = &self.file {
            let number = self.game.map(usize::from);
            let indexed =
                self.game.and_then(|number| cached_index(path)?.open_game(Hit::whole_game(number.get()), true).ok());
            let opened = match (indexed, number) {
                (Some(opened), _) => OpenedPath::Game(Box::new(opened)),
                (None, Some(number)) if path.is_dir() => {
                    let open = |index: &Index| index.open_game(Hit::whole_game(number), true);
                    OpenedPath::Game(Box::new(ask(path, &Query::default(), open)?.1))
                }
                (None, _) => storage::open_path(path, number.unwrap_or(1)).map_err(Failure::refused)?,
            };
            let arrival = (path.clone(), number.map_or(Intent::Browse, Intent::Game), Reuse::IfBlank);
            let arrive = move |files: &mut Files, core: &mut Core| files.arrive(core, opened.clone(), arrival.clone());
            model.run(arrive).map_err(|refused| Failure::Refused(refused.0))?;
        }
        begin(model).map_err(|refused| Failure::Refused(refused.0))?;
        notes.extend(is_new_pupil.then(|| format!("{} is a new profile", model.core.profile)));
        notes.extend(problems.iter().map(ToString::to_string));
        if !notes.is_empty() {
            notes.extend(Some(model.core.message.text.clone()).filter(|text| !text.is_empty()));
            model.core.tell(Tone::Warning, notes.join(". "));
        }
        let has_own_game = self.file.is_some() || self.fen.is_some();
        let earlier = if has_own_game { FindWork::OnlyCount } else { earlier };
        model.features.recovery.look_for_work(&mut model.core, earlier);
        Ok(session)
    }
}
