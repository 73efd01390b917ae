//! Going from one mistake to the next, and showing each on the board.

use super::Reviews;
use super::summary::Point;
use crate::app::core::{Core, Focus, Refused, Reply};
use crate::coach::review::{Finding, finding_at, named_squares};
use crate::game::{Ink, Mark, NodeId};

impl Reviews {
    pub(super) fn next_mistake(&mut self, core: &mut Core) -> Reply {
        let side = core.users_side();
        self.next_mistake_where(core, |point| side.is_none_or(|side| side == point.mover))
    }

    pub(super) fn previous_mistake(&mut self, core: &mut Core) -> Reply {
        let (all, passed) = self.survey(core, |point| core.follows(point.mover))?;
        let is_here = passed.checked_sub(1).is_some_and(|last| all[last].node == core.here());
        let earlier = (passed + all.len() - 1 - usize::from(is_here)) % all.len();
        self.show_marked(core, all[earlier].node, format!("{} of {}", earlier + 1, all.len()))
    }

    /// After the last, it starts again from the first.
    pub(super) fn next_mistake_where(&mut self, core: &mut Core, is_wanted: impl Fn(&Point) -> bool) -> Reply {
        let (all, passed) = self.survey(core, is_wanted)?;
        let later = passed % all.len();
        self.show_marked(core, all[later].node, format!("{} of {}", later + 1, all.len()))
    }

    /// Returns the wanted mistakes, of which there is at least one, and how many lie at or before the current move. In a
    /// variation, the move that it stands in place of counts as the current one.
    fn survey(&self, core: &Core, is_wanted: impl Fn(&Point) -> bool) -> Result<(Vec<&Point>, usize), Refused> {
        let (summary, here) =
            (self.summary(core).ok_or("The review found no mistakes in this game")?, main_line_twin(core));
        let ply = summary.points.iter().position(|point| point.node == here).unwrap_or(0);
        let passed =
            summary.points[..=ply].iter().filter(|point| point.judgement.is_some() && is_wanted(point)).count();
        match Vec::from_iter(summary.mistakes().filter(|point| is_wanted(point))) {
            all if all.is_empty() => {
                Err(format!("The review found no such mistakes{}", super::of_users_side(core)).into())
            }
            all => Ok((all, passed)),
        }
    }

    /// `place` says which of the mistakes it is.
    pub(super) fn show_marked(&mut self, core: &mut Core, node: NodeId, place: String) -> Reply {
        let game = core.game()?;
        let Finding { judgement, best, refutation, .. } = finding_at(game, node).ok_or("That move is not marked")?;
        let mut words = format!("{place}: {}", game.numbered_san(node));
        if !core.keymap.is_spoken() {
            words += &format!("{} Green is the better {}", judgement.nag(), game.position_before(node).san(best));
            words.extend(
                refutation.first().map(|&reply| format!(", red is the reply {}", game.position(node).san(reply))),
            );
        }
        if matches!(core.tab.view.focus, Focus::Board | Focus::Panel { id: super::story::SUMMARY_PANEL, .. }) {
            core.tab.view.focus = Focus::Moves;
        }
        core.tab.document.go_to(node);
        (self.is_report_hidden, self.summary_opened_at) = (false, None);
        core.say(words)
    }

    pub(super) fn mistake_marks(&self, core: &Core) -> Vec<Mark> {
        let finding = core.tab.document.game().and_then(|game| finding_at(game, core.here()));
        let (Some(finding), Some(game)) = (finding, core.tab.document.game()) else { return Vec::new() };
        if self.is_report_hidden || self.is_summary_shown(core) {
            return Vec::new();
        }
        let named =
            named_squares(game.notes(finding.node)).into_iter().map(|at| Mark { ink: Ink::Yellow, from: at, to: at });
        let reply = finding.refutation.first().map(|&reply| Mark::along(Ink::Red, reply));
        named.chain([Mark::along(Ink::Green, finding.best)]).chain(reply).collect()
    }
}

/// Returns the current node or, in a variation, the main-line move that the variation replaces.
pub(super) fn main_line_twin(core: &Core) -> NodeId {
    let twin = core.tab.document.game().and_then(|game| {
        let fork = core.tab.document.lineage().fork?;
        game.next(game.parent(fork)?)
    });
    twin.unwrap_or(core.here())
}
