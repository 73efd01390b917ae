//! Going from one mistake to the next, and showing each on the board.

use crate::app::{Model, Reply};
use crate::coach::review::{Finding, finding_at, findings};
use crate::game::{Ink, Mark, NodeId};

pub(super) fn next(model: &mut Model) -> Reply {
    next_where(model, |_| true)
}

pub(super) fn previous(model: &mut Model) -> Reply {
    let (all, passed) = survey(model)?;
    let is_here = passed.checked_sub(1).is_some_and(|last| all[last].node == model.document.current());
    let earlier = (passed + all.len() - 1 - usize::from(is_here)) % all.len();
    show(model, &all, earlier)
}

/// After the last, it starts again from the first.
pub(super) fn next_where(model: &mut Model, is_wanted: impl Fn(&Finding) -> bool) -> Reply {
    let (all, passed) = survey(model)?;
    let later = (passed..all.len()).chain(0..passed).find(|&index| is_wanted(&all[index]));
    show(model, &all, later.ok_or("There is no such move in this game")?)
}

/// The mistakes, of which there is at least one, and how many lie at or before the current move. In a variation,
/// the move that it stands in place of counts as the current one.
fn survey(model: &Model) -> Result<(Vec<Finding>, usize), crate::app::Refused> {
    let game = model.game()?;
    let all = findings(game);
    if all.is_empty() {
        return Err("The review found no mistakes in this game".into());
    }
    let here = main_line_twin(model);
    let passed = game.ancestry(here).filter(|&node| all.iter().any(|finding| finding.node == node)).count();
    Ok((all, passed))
}

/// The current node or, in a variation, the main-line move that the variation replaces.
pub(super) fn main_line_twin(model: &Model) -> NodeId {
    let here = model.document.current();
    let twin = model.document.game().and_then(|game| {
        let fork = game.ancestry(here).filter(|&node| game.starts_variation(node)).last()?;
        game.next(game.parent(fork)?)
    });
    twin.unwrap_or(here)
}

fn show(model: &mut Model, all: &[Finding], index: usize) -> Reply {
    let (game, Finding { node, judgement, best, refutation, .. }) = (model.game()?, &all[index]);
    let reply = refutation.first().map(|&reply| format!(", red is the reply {}", game.position(*node).san(reply)));
    let message = format!(
        "{} of {}: {}{} Green is the better {}{}",
        index + 1,
        all.len(),
        game.numbered_san(*node),
        judgement.nag(),
        game.position_before(*node).san(*best),
        reply.unwrap_or_default(),
    );
    model.document.go_to(*node);
    model.coach.is_report_hidden = false;
    model.say(message)
}

pub(super) fn marks(model: &Model) -> Vec<Mark> {
    let game = model.document.game().filter(|_| !model.coach.is_report_hidden);
    let Some(finding) = game.and_then(|game| finding_at(game, model.document.current())) else { return Vec::new() };
    let reply = finding.refutation.first().map(|&reply| Mark::along(Ink::Red, reply));
    std::iter::once(Mark::along(Ink::Green, finding.best)).chain(reply).collect()
}
