//! A ChessBase file is opened by converting it. That goes on in the background, and ends at the new file's list.

use std::path::{Path, PathBuf};

use super::opening::OPEN_DIALOG;
use super::{ConvertBase, Files};
use crate::app::core::{Core, FileUse, Intent, Pending, Permission, Reply, Request, command, file_name};
use crate::app::widgets::{Confirm, Page, Panel, Row, Tone, action, ids, paragraph, progress_bar};
use crate::library::games;
use crate::storage::{BaseOffer, Conversion};
use crate::text::counted;

ids!(DialogId: TARGET_DIALOG);
ids!(PanelId: CONVERTING_PANEL);

pub(super) struct Converting {
    _job: Pending,
    name: String,
    /// None until the name of the new file has been accepted.
    percent: Option<usize>,
}

impl Converting {
    pub fn panel<'a>(&'a self, core: &'a Core) -> Panel<'a> {
        let percent = self.percent.unwrap_or(0);
        Panel::new(CONVERTING_PANEL, format!("Converting {}", self.name), move |room| {
            let bar = progress_bar(percent, 100, room.width.saturating_sub(5)).add(Tone::Plain, format!(" {percent}%"));
            vec![bar, Row::of(Tone::Dim, format!("{} stops it", core.label(command::CANCEL)))]
        })
    }
}

fn converting(from: &Path, to: PathBuf) -> impl Fn(&mut Files, &mut Core) -> Reply + use<> {
    let job = ConvertBase { from: from.to_owned(), to };
    move |files, core| files.convert(core, job.clone())
}

impl Files {
    pub(super) fn offer_conversion(&mut self, core: &mut Core, offer: BaseOffer) -> Reply {
        if let Some(running) = &self.converting {
            return Err(format!("{} is still being converted", running.name).into());
        }
        let BaseOffer { path, games: count, target, target_exists } = offer;
        let (name, target_name) = (file_name(&path), file_name(&target));
        self.remember_folder_of(&path);
        core.dialogs.close(OPEN_DIALOG);
        let question = format!(
            "{name} is a ChessBase file of {}. To open it, Tabiya makes a PGN file of them, and leaves it as it is.",
            games(count)
        );
        let confirm = Confirm::new("Convert from ChessBase", question);
        let confirm = if target_exists {
            let open = move |files: &mut Files, core: &mut Core| files.open(core, target.clone(), Intent::Browse);
            confirm.answer('o', format!("Open {target_name}, which is there already"), open)
        } else {
            confirm.answer('c', format!("Convert it to {target_name}"), converting(&path, target))
        };
        let ask_for_name = move |core: &mut Core| {
            let (from, purpose) =
                (path.clone(), FileUse::Exporting { suggestion: target_name.clone(), endings: ".pgn or .json" });
            core.choose_file(TARGET_DIALOG, "Convert to", purpose, move |to| action(converting(&from, to)))
        };
        core.open(confirm.answer('n', "Convert it under another name", ask_for_name))
    }

    fn convert(&mut self, core: &mut Core, job: ConvertBase) -> Reply {
        let (name, to) = (file_name(&job.from), job.to.clone());
        let finish = move |files: &mut Files, core: &mut Core, outcome: Result<_, String>| {
            files.converting = None;
            match outcome {
                Ok((converted, faults)) => conclude(core, to, &converted, faults),
                Err(why) if core.dialogs.refuse(TARGET_DIALOG, &why) => core.say("Nothing was converted"),
                Err(why) => Err(why.into()),
            }
        };
        let words = format!("Converting {name}");
        let job = core.start_watched(job, Files::advance_conversion, finish);
        self.converting = Some(Converting { _job: job, name, percent: None });
        core.say(words)
    }

    fn advance_conversion(&mut self, core: &mut Core, percent: usize) -> Reply {
        core.dialogs.close(TARGET_DIALOG);
        let before = self.converting.as_mut().and_then(|converting| converting.percent.replace(percent));
        // The dialogue has no bar, and is told of each quarter.
        if core.keymap.is_spoken() && percent < 100 && percent / 25 > before.unwrap_or(0) / 25 {
            return core.say(format!("{percent}% converted"));
        }
        Ok(())
    }

    pub(super) fn stop_converting(&mut self, core: &mut Core) -> Reply {
        self.converting = None;
        core.say("The conversion is stopped, and nothing was written")
    }
}

/// The list opens only if the user has not turned to something that it would cover.
fn conclude(core: &mut Core, path: PathBuf, converted: &Conversion, faults: Vec<String>) -> Reply {
    core.dialogs.close(TARGET_DIALOG);
    let written = format!("Converted {} to {}", games(converted.written), file_name(&path));
    let summary = [written].into_iter().chain(converted.shortfall()).collect::<Vec<_>>().join("; ");
    if core.dialogs.is_empty() && core.tab.activity.allows(Permission::Assists) && core.remote_turn().is_none() {
        core.post(Request::ListGames(path))?;
    }
    if faults.is_empty() {
        return core.run(move |core: &mut Core| core.say_in(Tone::Good, summary.clone()));
    }
    let unnamed = (converted.failed + converted.bare).saturating_sub(faults.len());
    let rest = (unnamed > 0).then(|| format!("and {}; `tabiya convert` names them all", counted(unnamed, "more game")));
    let mut rows = paragraph(Tone::Strong, &summary, Page::WIDTH);
    rows.extend(faults.iter().chain(&rest).flat_map(|fault| paragraph(Tone::Plain, fault, Page::WIDTH)));
    core.run(move |core: &mut Core| {
        core.open(Page::new("What could not be converted", rows.clone()))?;
        core.say_in(Tone::Warning, summary.clone())
    })
}
