//! Trying the mistakes of the game on the board again.

use super::session::{self, Course};
use super::{Purpose, Question, ask, choosing};
use crate::app::document::{Revision, Seat};
use crate::app::{Model, Reply, engine};
use crate::coach::review::{Finding, Verdict, findings, is_reviewed};
use crate::coach::training::Exercise;
use crate::game::{Game, NodeId};

pub(super) fn need_a_game(model: &Model) -> Reply {
    choosing::need_board(model).and(model.game().map(drop))
}

pub(super) fn need_mistakes(model: &Model) -> Reply {
    need_a_game(model)?;
    match model.game()? {
        game if !is_reviewed(game) => Err("Review the game first, to find its mistakes".into()),
        game if findings(game).is_empty() => Err("The review found no mistakes".into()),
        _ => Ok(()),
    }
}

fn exercises<'a>(game: &Game, findings: impl Iterator<Item = &'a Finding>) -> Vec<Exercise> {
    findings.filter_map(|finding| Exercise::of_finding(game, finding)).collect()
}

/// The computer's own mistakes are nothing to learn from, unless there are no others.
fn users_mistakes(model: &Model, game: &Game) -> Vec<Finding> {
    let is_computers = |finding: &Finding| matches!(model.document.sheet().seats[finding.mover], Seat::Computer(_));
    let (computers, users): (Vec<_>, Vec<_>) = findings(game).into_iter().partition(is_computers);
    if users.is_empty() { computers } else { users }
}

pub(super) fn whole_game(model: &mut Model) -> Reply {
    let game = model.game()?;
    let all = exercises(game, users_mistakes(model, game).iter());
    session::begin(model, Course::Drills(None), all)
}

/// In a reviewed main line: this mistake, else the next, else the first of the side at the bottom; and then the same side's later ones.
/// Anywhere else the engine is asked about the move on the board.
pub(super) fn retry(model: &mut Model) -> Reply {
    let (game, here) = (model.game()?, model.document.current());
    let (found, own) = (findings(game), users_mistakes(model, game));
    let ahead = || game.line_after(here).find_map(|node| own.iter().find(|it| it.node == node));
    let from_the_start = || own.iter().find(|it| it.mover == model.bottom_side).or(own.first());
    let first = found.iter().find(|it| it.node == here).or_else(ahead).or_else(from_the_start);
    if let Some(first) = first.filter(|_| game.is_main_line(here)) {
        let later = found.iter().skip_while(|it| it.node != first.node).filter(|it| it.mover == first.mover);
        let queue = exercises(game, later);
        return session::begin(model, Course::Retry, queue);
    }
    let node = game.parent(here).filter(|_| !game.mv(here).is_null()).ok_or("Go to the move that you want to retry")?;
    let words = format!("Looking at {}", game.numbered_san(here));
    let question =
        Question::Judge { engine: engine::spec(model), game: Box::new(game.clone()), node, mv: game.mv(here) };
    ask(model, Purpose::Retry(model.document.revision(), here), question);
    model.say(words)
}

pub(super) fn judged(model: &mut Model, revision: Revision, node: NodeId, verdict: &Verdict) -> Reply {
    if (revision, node) != (model.document.revision(), model.document.current()) {
        return Ok(());
    }
    let game = model.game()?;
    match Exercise::of_verdict(game, node, verdict).filter(|_| !verdict.is_right()) {
        Some(exercise) => session::begin(model, Course::Retry, vec![exercise]),
        None => model.say(format!("{} is a good move: there is nothing to retry", game.numbered_san(node))),
    }
}
