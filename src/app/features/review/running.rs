//! Running a review in the background, and writing it into the game as one edit.

use super::{NEXT_MISTAKE, ReviewGame, Reviews, is_attached, tone};
use crate::app::core::document::SheetId;
use crate::app::core::{Core, Focus, Pending, Reply, command, ending, navigation};
use crate::app::widgets::{Panel, Room, Row, Tone, ids, paragraph, progress_bar};
use crate::coach::review::{Review, ReviewNews, Verdict, annotate};
use crate::game::{Content, Game, NodeId};
use crate::text::counted;

ids!(PanelId: PROGRESS_PANEL);

pub(super) struct Run {
    job: Pending,
    sheet: SheetId,
    percent: u8,
    /// The moves that have been marked so far, in the order of the game.
    marks: Vec<(NodeId, Verdict)>,
    /// It waits here while a dialog is open, as the dialog may be about to write to the notes that it read.
    finished: Option<Review>,
}

impl Run {
    fn hear(&mut self, news: ReviewNews) {
        match news {
            ReviewNews::Percent(percent) => self.percent = percent,
            ReviewNews::Mark(node, verdict) => {
                self.marks.push((node, *verdict));
                self.marks
                    .sort_by_key(|(_, verdict)| (verdict.position.move_number(), verdict.position.turn().index()));
            }
        }
    }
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
            move |reviews: &mut Reviews, _, news| reviews.change_run(sheet, |run| run.hear(news)),
            move |reviews, core, outcome| match outcome {
                Ok(review) => reviews.change_run(sheet, |run| run.finished = Some(review)),
                Err(error) => {
                    reviews.runs.retain(|run| run.sheet != sheet);
                    let choose = core.label(command::CHOOSE_ENGINE);
                    Err(format!("{}. {choose} picks another engine", error.trim_end_matches('.')).into())
                }
            },
        );
        self.runs.push(Run { job, sheet, percent: 0, marks: Vec::new(), finished: None });
        Ok(())
    }

    /// A review goes on while another tab is in front, and stops when its game leaves its tab's board. One that a
    /// remote game has cut short starts again after that.
    pub(super) fn settle_runs(&mut self, core: &mut Core) {
        for run in std::mem::take(&mut self.runs) {
            let Some(tab) = core.tab_showing(run.sheet) else { continue };
            let is_free = core.dialogs.is_empty() && core.in_tab(tab, |core| core.may_assist()) == Some(true);
            // Questions take over the board, so they wait until the user is there and in the middle of nothing.
            let is_in_front = tab == core.tab.id;
            let is_at_ease =
                is_in_front && core.tab.view.hand.held().is_none() && core.tab.view.entry.text().is_empty();
            match &run.finished {
                Some(review) if is_free && (is_at_ease || !core.settings.review.think_first) => {
                    self.is_report_hidden = false;
                    core.in_tab(tab, |core| {
                        let (name, words) = (core.tab.name(), apply(core, review));
                        core.tell(Tone::Plain, if is_in_front { words } else { format!("{name} has been reviewed") });
                        self.summary_opened_at = Some((run.sheet, core.here()));
                        if core.settings.review.think_first && !is_being_played(core) {
                            _ = core.run(command::THINK);
                        }
                    });
                }
                None if is_free && !run.job.is_running() => _ = core.in_tab(tab, |core| self.start(core)),
                _ => self.runs.push(run),
            }
        }
    }

    pub(super) fn progress_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        let run = self.run_of(core)?;
        let percent = usize::from(run.percent.min(100));
        Some(Panel::new(PROGRESS_PANEL, "Reviewing", move |room| {
            let bar = progress_bar(percent, 100, room.width.saturating_sub(5));
            let stop = Row::default().link(Tone::Accent, core.label(command::CANCEL), command::REVIEW);
            let mut rows =
                vec![bar.add(Tone::Plain, format!(" {percent:>3}%")), stop.link(Tone::Dim, " stop", command::REVIEW)];
            if let Some(game) =
                core.tab.document.game().filter(|_| !core.settings.review.think_first && !core.keymap.is_spoken())
            {
                rows.extend(early_marks(core, game, run, room));
            }
            rows
        }))
    }
}

/// The explanation of the move on the board if it is marked already, and otherwise the list of those that are.
fn early_marks(core: &Core, game: &Game, run: &Run, Room { width, height, .. }: Room) -> Vec<Row> {
    const MOST_ROWS: usize = 8;
    // The game may have been edited since the review began.
    let is_there = |(node, verdict): &&(NodeId, Verdict)| {
        game.has_node(*node) && game.mv(*node) == verdict.played && *game.position_before(*node) == verdict.position
    };
    let marks =
        || run.marks.iter().filter(is_there).filter_map(|(node, verdict)| Some((*node, verdict, verdict.judgement?)));
    let row = |(node, verdict, judgement): (NodeId, &Verdict, _)| {
        let go =
            move |core: &mut Core| if is_attached(core.game()?, node) { navigation::show(core, node) } else { Ok(()) };
        super::story::marked_row(game, node, judgement, verdict.explanation.kind, width).on_click(go)
    };
    let mut rows: Vec<Row> = match marks().find(|mark| mark.0 == core.here()) {
        Some((_, verdict, judgement)) => paragraph(tone(judgement), &verdict.explanation.to_string(), width),
        None => marks().filter(|mark| core.follows(mark.1.position.turn())).map(row).collect(),
    };
    rows.truncate(height.saturating_sub(2).min(MOST_ROWS));
    rows
}

fn is_being_played(core: &Core) -> bool {
    core.tab.activity.has_opponent() && ending::need_unfinished(core).is_ok()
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
    if core.tab.view.is_idle() && !is_being_played(core) {
        core.tab.view.focus = Focus::Moves;
    }
    let is_marked = |verdict: &&Verdict| verdict.judgement.is_some() && core.follows(verdict.position.turn());
    let (marked, whose) = (review.verdicts[..placed].iter().filter(is_marked).count(), super::of_users_side(core));
    if marked == 0 {
        return format!("The review found no mistakes{whose}");
    }
    let ([next, retry], marked) = ([NEXT_MISTAKE, command::RETRY].map(|id| core.label(id)), counted(marked, "move"));
    format!("The review marked {marked}{whose}. {next} goes to each, {retry} tries them again")
}
