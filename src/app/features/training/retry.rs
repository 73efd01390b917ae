//! Trying the mistakes of the game on the board again.

use super::Training;
use super::run::Course;
use crate::app::core::{Core, JudgeMove, Reply};
use crate::coach::review::{Finding, Verdict, finding_at, findings, is_reviewed};
use crate::coach::training::Exercise;
use crate::game::{Game, NodeId};

pub(super) fn need_mistakes(core: &Core) -> Reply {
    let game = core.game()?;
    if !is_reviewed(game) {
        return Err("Review the game first, to find its mistakes".into());
    }
    let first = game.line_after(NodeId::ROOT).find_map(|node| finding_at(game, node));
    first.map(drop).ok_or_else(|| "The review found no mistakes".into())
}

fn exercises<'a>(game: &Game, findings: impl Iterator<Item = &'a Finding>) -> Vec<Exercise> {
    findings.filter_map(|finding| Exercise::of_finding(game, finding)).collect()
}

/// The computer's own mistakes are nothing to learn from, unless there are no others.
fn users_mistakes<'a>(core: &Core, all: &'a [Finding]) -> Vec<&'a Finding> {
    let seats = core.tab.document.sheet().seats;
    let (computers, users): (Vec<_>, Vec<_>) = all.iter().partition(|it| seats[it.mover].level().is_some());
    if users.is_empty() { computers } else { users }
}

impl Training {
    pub(super) fn drill_game(&mut self, core: &mut Core) -> Reply {
        let game = core.game()?;
        let all = exercises(game, users_mistakes(core, &findings(game)).into_iter());
        self.begin(core, Course::Drills(None), all)
    }

    /// In a reviewed main line it takes this mistake, else the next, else the first of the side at the bottom; and then
    /// the same side's later ones. Anywhere else the engine is asked about the move on the board.
    pub(super) fn retry(&mut self, core: &mut Core) -> Reply {
        let (game, here) = (core.game()?, core.here());
        let found = findings(game);
        let own = users_mistakes(core, &found);
        let ahead = || game.line_after(here).find_map(|node| own.iter().find(|it| it.node == node));
        let from_the_start = || own.iter().find(|it| it.mover == core.tab.view.bottom_side).or(own.first());
        let first = found.iter().find(|it| it.node == here).or_else(|| ahead().or_else(from_the_start).copied());
        if game.is_main_line(here)
            && let Some(first) = first
        {
            let later = found.iter().skip_while(|it| it.node != first.node).filter(|it| it.mover == first.mover);
            let queue = exercises(game, later);
            return self.begin(core, Course::Retry, queue);
        }
        let (Some(node), false) = (game.parent(here), game.mv(here).is_null()) else {
            return Err("Go to the move that you want to retry".into());
        };
        let (words, asked) = (format!("Looking at {}", game.numbered_san(here)), (core.tab.document.revision(), here));
        let job = JudgeMove {
            engine: core.engine(),
            game: game.clone(),
            node,
            mv: game.mv(here),
            time: JudgeMove::USUAL_TIME,
        };
        self.ask(core, job, move |training, core, verdict| {
            let is_still_there = asked == (core.tab.document.revision(), core.here());
            if is_still_there { training.retry_if_bad(core, &verdict?) } else { Ok(()) }
        });
        core.say(words)
    }

    fn retry_if_bad(&mut self, core: &mut Core, verdict: &Verdict) -> Reply {
        let (game, here) = (core.game()?, core.here());
        match Exercise::of_verdict(game, here, verdict) {
            Some(exercise) if !verdict.is_right() => self.begin(core, Course::Retry, vec![exercise]),
            _ => core.say(format!("{} is a good move: there is nothing to retry", game.numbered_san(here))),
        }
    }
}
