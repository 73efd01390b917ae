//! A player's report. It opens at once, fills as the games are reviewed, and goes on in the background if it is closed.

mod jobs;
mod page;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use jobs::{ListPlayers, MakeReport};

use crate::app::core::command::{CANCEL, NEW_REPORT, REPORT};
use crate::app::core::{
    Command, Core, Decorations, Feature, FileUse, Pending, Permission, Reply, commands, file_name, need,
};
use crate::app::widgets::{Action, Item, Page, Picker, Tone, action, ids};
use crate::coach::report::{Report, ReportProgress};
use crate::text::{counted, excerpt};

ids!(DialogId: FILE_DIALOG, REPORT_DIALOG);

/// A list of all the players of a large file would be slow to filter, and those with most games are wanted most.
const MOST_PLAYERS: usize = 5_000;

#[derive(Default)]
pub(crate) struct Reports {
    listing: Option<Pending>,
    /// The last one asked for.
    study: Option<Study>,
}

struct Study {
    path: PathBuf,
    player: String,
    job: Option<Pending>,
    /// How many games are reviewed, and how many are to be; none before the file has been read and once all are.
    progress: Option<(usize, usize)>,
    report: Option<Arc<Report>>,
}

impl Study {
    fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Pending::is_running)
    }
}

impl Feature for Reports {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Learning {
                REPORT "A player's report: what to work on" Assists Game [] need::nothing => Reports::reopen;
                NEW_REPORT "A report on another file or player" Assists Game [] need::nothing => choose_file;
            }
        }
    }

    /// A remote game stops the engine, and hides what it found.
    fn settle(&mut self, core: &mut Core) -> Reply {
        if core.remote_turn().is_some() {
            self.listing = None;
            core.dialogs.close(REPORT_DIALOG);
        }
        Ok(())
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        if let Some((done, total)) =
            self.study.as_ref().filter(|study| study.is_running()).and_then(|study| study.progress)
            && core.dialogs.is_empty()
        {
            let [open, stop] = [REPORT, CANCEL].map(|command| core.label(command));
            let notice = format!("Report: {done} of {total} games reviewed. {open} opens it, {stop} stops it");
            decorations.standing_notice.get_or_insert(notice);
        }
    }

    fn cancel(&self, core: &Core) -> Option<Action> {
        (self.is_busy(core) && core.tab.view.hand.held().is_none()).then(|| action(Reports::stop))
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.listing.as_ref().is_some_and(Pending::is_running) || self.study.as_ref().is_some_and(Study::is_running)
    }
}

fn choose_file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "The games to report on", FileUse::Reading, |path| {
        action(move |reports: &mut Reports, core: &mut Core| reports.begin(core, path.clone(), None))
    })
}

impl Reports {
    fn reopen(&mut self, core: &mut Core) -> Reply {
        match &self.study {
            Some(study) => core.open_as(REPORT_DIALOG, page::of(core, study)),
            None => choose_file(core),
        }
    }

    pub fn begin(&mut self, core: &mut Core, path: PathBuf, player: Option<String>) -> Reply {
        core.ensure_fair_play(Permission::Assists)?;
        if let Some(player) = player {
            self.study = Some(Study { path, player, job: None, progress: None, report: None });
            return self.resume(core);
        }
        let words = format!("Reading {}", file_name(&path));
        self.listing = Some(core.start(ListPlayers(path.clone()), move |_: &mut Reports, core, players| {
            let players = players.inspect_err(|why| _ = core.dialogs.refuse(FILE_DIALOG, why))?;
            core.dialogs.close(FILE_DIALOG);
            let item = |(name, games): (String, usize)| {
                let (path, player) = (path.clone(), Some(name.clone()));
                let begin =
                    move |reports: &mut Reports, core: &mut Core| reports.begin(core, path.clone(), player.clone());
                Item::new(name, begin).detail(counted(games, "game"))
            };
            core.open(Picker::new("Whose report?", players.into_iter().take(MOST_PLAYERS).map(item)).with_filter())
        }));
        core.say(words)
    }

    /// The games that were reviewed before a stop are not reviewed again.
    fn resume(&mut self, core: &mut Core) -> Reply {
        let study = self.study.as_mut().ok_or("No report has been begun")?;
        let job = MakeReport { engine: core.engine(), path: study.path.clone(), player: study.player.clone() };
        study.job = Some(core.start_watched(job, Reports::advance, Reports::finish));
        core.dialogs.close(REPORT_DIALOG);
        // The dialogue would read the page out each time that it changes.
        if core.keymap.is_spoken() {
            return core.say(format!("Reviewing the games of {}", excerpt(&study.player)));
        }
        self.reopen(core)
    }

    fn stop(&mut self, core: &mut Core) -> Reply {
        self.listing = None;
        if let Some(study) = &mut self.study {
            study.job = None;
        }
        self.refresh(core);
        core.say(format!(
            "Stopped, and nothing is lost. {} opens the report, and goes on from there",
            core.label(REPORT)
        ))
    }

    fn advance(&mut self, core: &mut Core, news: ReportProgress) -> Reply {
        if let Some(study) = &mut self.study {
            (study.progress, study.report) = (Some((news.done, news.total)), news.so_far.map(Arc::new));
        }
        self.refresh(core);
        Ok(())
    }

    fn finish(&mut self, core: &mut Core, outcome: Result<Arc<Report>, String>) -> Reply {
        let Some(study) = &mut self.study else { return Ok(()) };
        study.job = None;
        let report = match outcome {
            Ok(report) => report,
            Err(why) => {
                self.study.take_if(|study| study.report.is_none());
                core.dialogs.close(REPORT_DIALOG);
                return Err(why.into());
            }
        };
        let words = format!("The report on {} is ready. {} opens it", excerpt(&report.player), core.label(REPORT));
        (study.progress, study.report) = (None, Some(report));
        self.refresh(core);
        match core.dialogs.is_open(REPORT_DIALOG) {
            true => Ok(()),
            false if core.keymap.is_spoken() && core.dialogs.is_empty() => self.reopen(core),
            false => core.say_in(Tone::Good, words),
        }
    }

    fn refresh(&self, core: &mut Core) {
        if let Some(study) = self.study.as_ref().filter(|_| core.dialogs.is_open(REPORT_DIALOG)) {
            let newer = page::of(core, study);
            if let Some(page) = core.dialogs.find_by_id::<Page>(REPORT_DIALOG) {
                page.refresh(newer);
            }
        }
    }
}
