//! Running a review in the background, and writing it into the game as one edit.

use super::{NEXT_MISTAKE, ReviewGame, Reviews};
use crate::app::core::document::SheetId;
use crate::app::core::{Core, Focus, Pending, Reply, command, ending};
use crate::app::widgets::{Panel, Row, Tone, ids};
use crate::coach::review::{Review, annotate};
use crate::game::Content;
use crate::text::counted;

ids!(PanelId: PROGRESS_PANEL);

pub(super) struct Run {
    job: Pending,
    sheet: SheetId,
    percent: u8,
    /// It waits here while a dialog is open, as the dialog may be about to write to the notes that it read.
    finished: Option<Review>,
}

impl Reviews {
    pub(super) fn run_of(&self, core: &Core) -> Option<&Run> {
        self.runs.iter().find(|run| run.sheet == core.tab.document.sheet_id())
    }

    fn change_run(&mut self, sheet: SheetId, change: impl FnOnce(&mut Run)) -> Reply {
        if let Some(run) = self.runs.iter_mut().find(|run| run.sheet == sheet) {
            change(run);
        }
        Ok(())
    }

    pub(super) fn start_or_stop(&mut self, core: &mut Core) -> Reply {
        let sheet = core.tab.document.sheet_id();
        if self.run_of(core).is_some() {
            self.runs.retain(|run| run.sheet != sheet);
            return core.say("The review was stopped, and the game is as it was");
        }
        self.start(core)?;
        core.say(format!("Reviewing the game; you can carry on. {} stops it", core.label(command::CANCEL)))
    }

    fn start(&mut self, core: &mut Core) -> Reply {
        let (sheet, game) = (core.tab.document.sheet_id(), core.game()?.clone());
        if game.moves().next().is_none() {
            return Err("There are no moves to review yet".into());
        }
        let job = core.start_watched(
            ReviewGame { engine: core.engine(), game },
            move |reviews: &mut Reviews, _, percent| reviews.change_run(sheet, |run| run.percent = percent),
            move |reviews, core, outcome| match outcome {
                Ok(review) => reviews.change_run(sheet, |run| run.finished = Some(review)),
                Err(error) => {
                    reviews.runs.retain(|run| run.sheet != sheet);
                    let choose = core.label(command::CHOOSE_ENGINE);
                    Err(format!("{}. {choose} picks another engine", error.trim_end_matches('.')).into())
                }
            },
        );
        self.runs.push(Run { job, sheet, percent: 0, finished: None });
        Ok(())
    }

    /// A review goes on while another tab is in front, and stops when its game leaves its tab's board. One that a
    /// remote game has cut short starts again after that.
    pub(super) fn settle_runs(&mut self, core: &mut Core) {
        for run in std::mem::take(&mut self.runs) {
            let Some(tab) = core.tab_showing(run.sheet) else { continue };
            let is_free = core.dialogs.is_empty() && core.in_tab(tab, |core| core.may_assist()) == Some(true);
            match &run.finished {
                Some(review) if is_free => {
                    let is_in_front = tab == core.tab.id;
                    self.is_report_hidden = false;
                    core.in_tab(tab, |core| {
                        let (name, words) = (core.tab.name(), apply(core, review));
                        core.tell(Tone::Plain, if is_in_front { words } else { format!("{name} has been reviewed") });
                    });
                }
                None if is_free && !run.job.is_running() => _ = core.in_tab(tab, |core| self.start(core)),
                _ => self.runs.push(run),
            }
        }
    }

    pub(super) fn progress_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        let percent = usize::from(self.run_of(core)?.percent.min(100));
        Some(Panel::new(PROGRESS_PANEL, "Reviewing", move |room| {
            let length = room.width.saturating_sub(5);
            let done = length * percent / 100;
            let bar = Row::of(Tone::Accent, "█".repeat(done)).add(Tone::Dim, "░".repeat(length - done));
            let stop = Row::default().link(Tone::Accent, core.label(command::CANCEL), command::REVIEW);
            vec![bar.add(Tone::Plain, format!(" {percent:>3}%")), stop.link(Tone::Dim, " stop", command::REVIEW)]
        }))
    }
}

/// Returns what to tell the user.
fn apply(core: &mut Core, review: &Review) -> String {
    let mut game = core.tab.document.game().cloned().unwrap_or_default();
    let placed = annotate(&mut game, review);
    if placed == 0 {
        return "The moves that were reviewed are no longer in the game".into();
    }
    // The user may be standing in a better line that this review has replaced.
    let standing = game.nearest_attached(core.here());
    core.tab.document.rewrite_at("the review", Content::Game(game), standing);
    // A piece in hand, or a game that is still being played, keeps the arrows for the board.
    let is_playing = core.tab.activity.has_opponent() && ending::need_unfinished(core).is_ok();
    if core.tab.view.is_idle() && !is_playing {
        core.tab.view.focus = Focus::Moves;
    }
    let marked = review.verdicts[..placed].iter().filter(|verdict| verdict.judgement.is_some()).count();
    if marked == 0 {
        return "The review found no mistakes".into();
    }
    let ([next, retry], marked) = ([NEXT_MISTAKE, command::RETRY].map(|id| core.label(id)), counted(marked, "move"));
    format!("The review marked {marked}. {next} goes to each in turn, {retry} lets you try them again")
}
