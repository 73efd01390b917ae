//! Preparing for an opponent: their openings on the board beside the reference, and a page of findings.

mod page;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::explorer::ExploredGames;
use super::list::View;
use super::{DOSSIER, Library, Listing};
use crate::app::core::document::{Document, Sheet};
use crate::app::core::{Core, Job, Reply, Reuse, Tab, TabId};
use crate::app::widgets::{Action, Field, Form, action, ids};
use crate::chess::Color;
use crate::coach::preparation::Dossier;
use crate::coach::training::Profile;
use crate::game::Content;
use crate::library::Openings;
use crate::settings::OnlineExplorer;
use crate::storage::is_named_as_book;

ids!(DialogId: OPPONENT_FORM);

#[derive(Clone)]
pub(crate) struct MakeDossier {
    /// Its query names the opponent.
    pub games: Listing,
    pub color: Color,
    pub reference: PathBuf,
    /// With none, those that `profile` drills are taken.
    pub repertoire: Option<PathBuf>,
    pub profile: Profile,
    pub openings: Option<Openings>,
}

impl Job for MakeDossier {
    type Progress = ();
    type Answer = Arc<Dossier>;
}

/// What the user has said of the opponent. The files are as they were typed.
#[derive(Clone)]
pub(super) struct Brief {
    /// Its search names the opponent, and may narrow their games.
    view: View,
    color: Color,
    games: String,
    reference: String,
    repertoire: String,
}

/// The last preparation, and the tab that has its tree.
pub(super) struct Preparation {
    brief: Brief,
    dossier: Arc<Dossier>,
    tab: Option<TabId>,
}

/// Returns a short way to type `path`.
fn typed(core: &Core, path: &Path) -> String {
    let from_home = || path.strip_prefix(&core.home).map(|rest| Path::new("~").join(rest));
    let short = path.strip_prefix(&core.working_folder).map(PathBuf::from).or_else(|_| from_home());
    short.ok().filter(|short| !short.as_os_str().is_empty()).as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

impl Brief {
    fn of(core: &Core, view: &View) -> Brief {
        let reference = core.settings.library.reference.as_ref().filter(|path| !is_named_as_book(path));
        Brief {
            view: view.clone(),
            color: view.criteria.query.color.unwrap_or(Color::White),
            games: typed(core, &view.path),
            reference: reference.map(|path| typed(core, path)).unwrap_or_default(),
            repertoire: String::new(),
        }
    }

    /// A name that is not text does not survive being typed, so the one that was offered stands for its own file.
    fn games_path(&self, core: &Core) -> PathBuf {
        if self.games == typed(core, &self.view.path) { self.view.path.clone() } else { core.path_of(&self.games) }
    }

    fn reference_path(&self, core: &Core) -> PathBuf {
        if self.reference.is_empty() { self.games_path(core) } else { core.path_of(&self.reference) }
    }

    fn form(&self) -> Form {
        let (brief, mut others) = (self.clone(), self.view.clone());
        (others.criteria.query.player, others.criteria.query.color) = Default::default();
        let mut form = match others.narrowing() {
            narrowing if narrowing.is_empty() => Form::new("Prepare for an opponent"),
            narrowing => {
                Form::new("Prepare for an opponent").intro(format!("Only the games of the search: {narrowing}."))
            }
        };
        let required =
            |what: &'static str| move |text: &str| if text.is_empty() { Err(what) } else { Ok(text.to_owned()) };
        let file = |label, old: &str, help| Field::text(label, old).help(help);
        let name = Field::text("Opponent", &self.view.criteria.query.player).help("Such as Adams, or Michael Adams.");
        let name = form.add(name.read_by(required("Name the opponent")));
        let color =
            form.add(Field::choice("They have", Color::ALL.map(|color| (color, color.to_string())), &self.color));
        let games = form
            .add(file("Their games", &self.games, "A file that has them.").read_by(required("Name a file of games")));
        let reference = form.add(
            file("Reference", &self.reference, "Master games to compare with. With none, the same file.").parsed(),
        );
        let repertoire = form.add(
            file("Repertoire", &self.repertoire, "Your file for the other side. With none, those that you drill.")
                .parsed(),
        );
        form.on_submit(move |answers| {
            let mut view = brief.view.clone();
            view.criteria.query.player = answers.get(&name)?;
            let (color, games) = (answers.get(&color)?, answers.get(&games)?);
            let brief = Brief {
                view,
                color,
                games,
                reference: answers.get(&reference)?,
                repertoire: answers.get(&repertoire)?,
            };
            Ok(action(move |library: &mut Library, core: &mut Core| library.prepare(core, brief.clone())))
        })
    }
}

pub(super) fn ask_in_list(core: &mut Core, view: &View) -> Reply {
    core.open_as(OPPONENT_FORM, Brief::of(core, view).form())
}

pub(super) fn for_player(path: &Path, name: &str, color: Color) -> Action {
    let mut view = View::of(path.to_owned());
    view.criteria.query.player = name.into();
    action(move |library: &mut Library, core: &mut Core| {
        library.prepare(core, Brief { color, ..Brief::of(core, &view) })
    })
}

impl Library {
    /// The files of the last preparation are offered again.
    pub(super) fn ask_for_opponent(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, |library, core, path| {
            let mut brief = Brief::of(core, &View::of(path));
            if let Some(Preparation { brief: last, .. }) = &library.preparation {
                (brief.reference, brief.repertoire) = (last.reference.clone(), last.repertoire.clone());
            }
            core.open_as(OPPONENT_FORM, brief.form())
        })
    }

    fn prepare(&mut self, core: &mut Core, mut brief: Brief) -> Reply {
        let (games, reference) = (brief.games_path(core), brief.reference_path(core));
        if is_named_as_book(&reference) {
            return Err("A book has no games to compare with: name a file of games as the reference".into());
        }
        let job = MakeDossier {
            games: Listing { path: games.clone(), ..brief.view.listing() },
            color: brief.color,
            repertoire: (!brief.repertoire.is_empty()).then(|| core.path_of(&brief.repertoire)),
            profile: core.profile.clone(),
            openings: self.own_openings.clone(),
            reference: reference.clone(),
        };
        self.wait_for(core, "Going through the games", job, move |library, core, dossier| {
            let dossier = match dossier {
                Ok(dossier) => dossier,
                Err(why) => {
                    core.open_as(OPPONENT_FORM, brief.form())?;
                    core.dialogs.refuse(OPPONENT_FORM, &why);
                    return Ok(());
                }
            };
            if core.settings.library.reference.is_none() && !brief.reference.is_empty() {
                core.change_settings(|settings| settings.library.reference = Some(reference));
            }
            (brief.view.path, brief.view.criteria.query.color) = (games, Some(brief.color));
            let words =
                format!("{}: {} {} shows what stands out", dossier.title(), dossier.summary, core.label(DOSSIER));
            library.preparation = Some(Preparation { brief, dossier, tab: None });
            library.show_tree(core)?;
            core.say(words)
        })
    }

    /// Brings the tab with the opponent's tree to the front, with their games in the explorer.
    fn show_tree(&mut self, core: &mut Core) -> Reply {
        let Preparation { brief, dossier, tab } = self.preparation.as_mut().ok_or("Prepare for an opponent first")?;
        core.close_dialogs(None);
        let has_tree = |core: &Core| core.tab.caption == Some(dossier.title());
        if !tab.is_some_and(|tab| core.switch_to(tab) && has_tree(core)) {
            let mut tree = Tab::new(Document::new(Sheet::clean(Content::Game(dossier.tree.clone()))));
            tree.view.face(!dossier.color);
            (tree.caption, *tab) = (Some(dossier.title()), Some(tree.id));
            core.open_tab(tree, Reuse::IfBlank);
        }
        let view = brief.view.each_game_once(dossier.games.clone());
        let leaves_it_to_lichess = brief.reference.is_empty() && core.settings.online.explorer != OnlineExplorer::Off;
        let reference = (!leaves_it_to_lichess).then(|| brief.reference_path(core));
        let title = dossier.player.split(',').next().unwrap_or_default().into();
        let subject = ExploredGames { title, view, player_side: Some(dossier.color) };
        self.explore(core, subject, reference);
        Ok(())
    }
}
