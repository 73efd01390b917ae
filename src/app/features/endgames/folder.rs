//! Asking for the folder of tables, and checking it before it is kept.

use std::path::PathBuf;

use super::Endgames;
use crate::app::core::{Core, Job, Reply};
use crate::app::widgets::{Field, Form, Tone, action, ids};
use crate::text::counted;

ids!(DialogId: FOLDER_DIALOG);

/// Reads the heading of every table in a folder.
#[derive(Clone)]
pub(crate) struct CheckTables(pub PathBuf);

pub(crate) struct TableFolder {
    pub files: usize,
    pub most_pieces: usize,
    /// A sentence on each file that cannot be used.
    pub faults: Vec<String>,
}

impl Job for CheckTables {
    type Progress = ();
    type Answer = TableFolder;
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let current = core.settings.engine.tablebases.as_ref().map(|folder| folder.to_string_lossy()).unwrap_or_default();
    ask_again(core, &String::from(current))
}

fn ask_again(core: &mut Core, typed: &str) -> Reply {
    let field = Field::text("Folder", typed).help("It holds files such as KQvK.rtbw. Empty for no tables.");
    let check =
        |typed: String| action(move |endgames: &mut Endgames, core: &mut Core| endgames.check(core, typed.trim()));
    let intro = "Syzygy tables know the outcome of every position with few pieces. The engine and the review use them \
                 too. Those for up to five pieces take 1 GB, and are free at tablebase.lichess.ovh/tables/standard.";
    let intro = format!("{intro} With {}, the panel asks Lichess instead.", core.label(super::LICHESS_TABLES));
    core.open_as(FOLDER_DIALOG, Form::prompt("Endgame tables", field, check).intro(intro))
}

impl Endgames {
    fn check(&mut self, core: &mut Core, typed: &str) -> Reply {
        if typed.is_empty() {
            core.change_settings(|settings| settings.engine.tablebases = None);
            return core.say("No endgame tables are used");
        }
        let folder = core.path_of(typed);
        let (job, typed) = (CheckTables(folder.clone()), typed.to_owned());
        self.checking = Some(core.start(job, move |endgames: &mut Endgames, core, found| match found {
            Ok(found) => endgames.adopt(core, folder, &found),
            Err(why) if core.dialogs.is_empty() => ask_again(core, &typed).and(Err(why.into())),
            Err(why) => Err(why.into()),
        }));
        core.say("Checking the tables")
    }

    fn adopt(&mut self, core: &mut Core, folder: PathBuf, found: &TableFolder) -> Reply {
        core.change_settings(|settings| settings.engine.tablebases = Some(folder));
        (self.is_shown, self.asked, self.answer, core.engine_warning) = (true, None, None, None);
        let words = format!("Found {}, of up to {} pieces", counted(found.files, "table"), found.most_pieces);
        match &found.faults[..] {
            [] => core.say(words),
            [first, ..] => {
                core.say_in(Tone::Warning, format!("{words}, but {} cannot be used. {first}", found.faults.len()))
            }
        }
    }
}
