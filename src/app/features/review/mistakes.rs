//! Going from one mistake to the next, and showing each on the board.

use super::Reviews;
use super::summary::Point;
use crate::app::core::{Core, Focus, Refused, Reply};
use crate::coach::review::{Finding, finding_at};
use crate::game::{Ink, Mark, NodeId};

impl Reviews {
    pub(super) fn next_mistake(&mut self, core: &mut Core) -> Reply {
        self.next_mistake_where(core, |_| true)
    }

    pub(super) fn previous_mistake(&mut self, core: &mut Core) -> Reply {
        let (all, passed) = self.survey(core)?;
        let is_here = passed.checked_sub(1).is_some_and(|last| all[last].node == core.here());
        let earlier = (passed + all.len() - 1 - usize::from(is_here)) % all.len();
        self.show_mistake(core, all[earlier].node, (earlier, all.len()))
    }

    /// After the last, it starts again from the first.
    pub(super) fn next_mistake_where(&mut self, core: &mut Core, is_wanted: impl Fn(&Point) -> bool) -> Reply {
        let (all, passed) = self.survey(core)?;
        let later = (passed..all.len()).chain(0..passed).find(|&index| is_wanted(all[index]));
        let later = later.ok_or("There is no such move in this game")?;
        self.show_mistake(core, all[later].node, (later, all.len()))
    }

    /// Returns the mistakes, of which there is at least one, and how many lie at or before the current move. In a
    /// variation, the move that it stands in place of counts as the current one.
    fn survey(&self, core: &Core) -> Result<(Vec<&Point>, usize), Refused> {
        let summary = self.summary(core).filter(|summary| summary.mistakes().next().is_some());
        let (summary, here) = (summary.ok_or("The review found no mistakes in this game")?, main_line_twin(core));
        let ply = summary.points.iter().position(|point| point.node == here).unwrap_or(0);
        let passed = summary.points[..=ply].iter().filter(|point| point.judgement.is_some()).count();
        Ok((summary.mistakes().collect(), passed))
    }

    fn show_mistake(&mut self, core: &mut Core, node: NodeId, (index, count): (usize, usize)) -> Reply {
        let game = core.game()?;
        let Finding { judgement, best, refutation, .. } = finding_at(game, node).ok_or("That move is not marked")?;
        let mut words = format!("{} of {count}: {}", index + 1, game.numbered_san(node));
        if !core.keymap.is_spoken() {
            words += &format!("{} Green is the better {}", judgement.nag(), game.position_before(node).san(best));
            words.extend(
                refutation.first().map(|&reply| format!(", red is the reply {}", game.position(node).san(reply))),
            );
        }
        if core.tab.view.focus == Focus::Board {
            core.tab.view.focus = Focus::Moves;
        }
        core.tab.document.go_to(node);
        self.is_report_hidden = false;
        core.say(words)
    }

    pub(super) fn mistake_marks(&self, core: &Core) -> Vec<Mark> {
        let finding = core.tab.document.game().and_then(|game| finding_at(game, core.here()));
        let (Some(finding), false) = (finding, self.is_report_hidden) else { return Vec::new() };
        let reply = finding.refutation.first().map(|&reply| Mark::along(Ink::Red, reply));
        std::iter::once(Mark::along(Ink::Green, finding.best)).chain(reply).collect()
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
