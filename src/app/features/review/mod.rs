//! The review of a game, and what else was possible.

mod answers;
mod counts;
mod graph;
mod jobs;
#[cfg(test)]
mod layout_tests;
mod mistakes;
mod report;
mod running;
mod spoken;
mod story;
mod summary;
#[cfg(test)]
mod tests;
mod what_else;

pub(crate) use jobs::{CompareMoves, ReviewGame};

use self::summary::Summary;
use crate::app::core::command::{LESSONS, RETRY, REVIEW, SUMMARY};
use crate::app::core::document::SheetId;
use crate::app::core::screen::judgement_tone;
use crate::app::core::{Command, CommandId, Core, Decorations, Feature, Hint, Rank, Reply, TabId, commands, need};
use crate::app::widgets::Key::Char;
use crate::app::widgets::{Action, Panel, Tone, action};
use crate::coach::review::{Judgement, finding_at, is_reviewed, starts_own_line};
use crate::coach::training::lesson_on;
use crate::game::{Game, GameResult, NodeId};

const NEXT_MISTAKE: CommandId = CommandId::new("next-mistake");
const PREVIOUS_MISTAKE: CommandId = CommandId::new("previous-mistake");
const SIDE: CommandId = CommandId::new("my-side");
const WHAT_ELSE: CommandId = CommandId::new("what-else");

#[derive(Default)]
pub(crate) struct Reviews {
    /// Each tab can have one under way.
    runs: Vec<running::Run>,
    /// There is one for each tab whose game is reviewed.
    summaries: Vec<(TabId, Summary)>,
    question: Option<what_else::Question>,
    is_report_hidden: bool,
    summary_opened_at: Option<(SheetId, NodeId)>,
}

impl Feature for Reviews {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Analysis {
                REVIEW "Review the game, or stop the review" Assists Game [Char('W')]
                    need::game => Reviews::start_or_stop;
                SUMMARY "The review's summary" Assists Game [Char('J')] need_review => Reviews::open_summary;
                NEXT_MISTAKE "Next mistake" Assists Game [Char('}')] need_review => Reviews::next_mistake;
                PREVIOUS_MISTAKE "Previous mistake" Assists Game [Char('{')] need_review => Reviews::previous_mistake;
                WHAT_ELSE "What else was possible?" Assists Game [Char('w')] need::game => Reviews::ask_or_close;
                SIDE "Say whose side you are on" Assists Game [] need::game => story::choose_side;
                "review-panel" "Show or hide the review" Assists Game [] need_review => Reviews::toggle_report;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.settle_runs(core);
        self.settle_question(core);
        self.settle_summaries(core);
        self.summary_opened_at
            .take_if(|&mut (sheet, node)| sheet == core.tab.document.sheet_id() && node != core.here());
        Ok(())
    }

    /// There is one at a time, as a small terminal has room for no more.
    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        match (self.question_panel(core).or_else(|| self.progress_panel(core)), self.shown_summary(core)) {
            (Some(panel), _) => vec![panel],
            (None, Some(summary)) if core.keymap.is_spoken() => {
                let story = story::panel(core, summary).filter(|_| self.is_summary_shown(core));
                spoken::panels(core, summary).into_iter().chain(story).collect()
            }
            (None, Some(summary)) if self.is_summary_shown(core) => Vec::from_iter(story::panel(core, summary)),
            (None, Some(summary)) => Vec::from_iter(report::panel(core, summary)),
            (None, None) => Vec::new(),
        }
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.marks.extend(self.question_marks(core).unwrap_or_else(|| self.mistake_marks(core)));
        if self.shown_summary(core).is_some() {
            decorations.untold_prose = Some(report::untold_prose);
            decorations.is_folded = Some(starts_own_line);
        }
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        match core.tab.document.game() {
            Some(game) if is_reviewed(game) => Rank::Suggested.of(&[
                (NEXT_MISTAKE, "mistake"),
                (WHAT_ELSE, "what else"),
                (RETRY, "retry"),
                match finding_at(game, core.here()).and_then(|finding| lesson_on(finding.kind)) {
                    Some(_) => (LESSONS, "lesson"),
                    None => (SUMMARY, "summary"),
                },
            ]),
            Some(game) if game.tags.result() != GameResult::Unfinished && game.next(NodeId::ROOT).is_some() => {
                Rank::Suggested.of(&[(REVIEW, "review")])
            }
            _ => Vec::new(),
        }
    }

    /// Esc first puts down a piece, and only then stops a review.
    fn cancel(&self, core: &Core) -> Option<Action> {
        if self.question.is_some() {
            return Some(action(Reviews::ask_or_close));
        }
        (core.tab.view.hand.held().is_none() && self.run_of(core).is_some()).then(|| action(Reviews::start_or_stop))
    }

    fn is_busy(&self, core: &Core) -> bool {
        self.is_asking() || self.run_of(core).is_some() && core.dialogs.is_empty() && core.may_assist()
    }
}

fn need_review(core: &Core) -> Reply {
    if is_reviewed(core.game()?) {
        return Ok(());
    }
    Err(format!("This game has not been reviewed. {} reviews it", core.label(REVIEW)).into())
}

/// " by Black", if the user keeps to a side.
fn of_users_side(core: &Core) -> String {
    core.users_side().map(|side| format!(" by {side}")).unwrap_or_default()
}

fn tone(judgement: Judgement) -> Tone {
    judgement_tone(judgement.nag())
}

/// Returns whether `node` is still part of the tree. It may come from a larger version of the game.
fn is_attached(game: &Game, node: NodeId) -> bool {
    game.subtree(NodeId::ROOT).any(|other| other == node)
}
