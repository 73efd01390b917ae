//! Trying the mistakes of the game on the board again.

use super::Training;
use super::course::{Course, Sequel};
use crate::app::core::{Core, JudgeMove, Reply, command};
use crate::coach::review::{Effort, Finding, Verdict, finding_at, findings, is_reviewed, without_repeats};
use crate::coach::training::Exercise;
use crate::game::{Game, NodeId};

pub(super) fn need_mistakes(core: &Core) -> Reply {
    let game = core.game()?;
    if !is_reviewed(game) {
        return Err(format!("This game has not been reviewed. {} reviews it", core.label(command::REVIEW)).into());
    }
    let first =
        game.line_after(NodeId::ROOT).filter_map(|node| finding_at(game, node)).find(|it| core.follows(it.mover));
    first.map(drop).ok_or_else(|| match core.users_side() {
        Some(side) => format!("The review found no mistake by {side}").into(),
        None => "The review found no mistakes".into(),
    })
}

fn exercises<'a>(game: &Game, findings: impl Iterator<Item = &'a Finding>) -> Vec<Exercise> {
    findings.filter_map(|finding| Exercise::of_finding(game, finding)).collect()
}

/// A fault that lasted for several moves is there once.
fn users_mistakes(core: &Core, game: &Game) -> Vec<Finding> {
    let mut own = without_repeats(game, findings(game));
    own.retain(|finding| core.follows(finding.mover));
    own
}

impl Training {
    pub(super) fn drill_game(&mut self, core: &mut Core) -> Reply {
        let game = core.game()?;
        let all = exercises(game, users_mistakes(core, game).iter());
        self.begin(core, Course::Drills(Sequel::Nothing), all)
    }

    /// It keeps to the user's side. In a reviewed main line it takes this mistake, else the next, else the first of the
    /// side at the bottom; and then the same side's later ones. Anywhere else the engine is asked about the last move.
    pub(super) fn retry(&mut self, core: &mut Core) -> Reply {
        let (game, here) = (core.game()?, core.here());
        let own = users_mistakes(core, game);
        let ahead = || game.line_after(here).find_map(|node| own.iter().find(|it| it.node == node));
        let from_the_start = || own.iter().find(|it| it.mover == core.tab.view.bottom_side).or(own.first());
        let on_the_board = finding_at(game, here).filter(|finding| core.follows(finding.mover));
        if game.is_main_line(here)
            && let Some(first) = on_the_board.as_ref().or_else(ahead).or_else(from_the_start)
        {
            let later = game.line_after(first.node).filter_map(|node| own.iter().find(|it| it.node == node));
            let queue = exercises(game, [first].into_iter().chain(later.filter(|it| it.mover == first.mover)));
            return self.begin(core, Course::Retry, queue);
        }
        if is_reviewed(game) && game.is_main_line(here) && core.users_side().is_some() {
            return need_mistakes(core);
        }
        let (Some(node), false) = (game.parent(here), game.mv(here).is_null()) else {
            return Err("Go to the move that you want to retry".into());
        };
        let (words, asked) = (format!("Looking at {}", game.numbered_san(here)), (core.tab.document.revision(), here));
        let job =
            JudgeMove { engine: core.engine(), game: game.clone(), node, mv: game.mv(here), effort: Effort::Usual };
        self.errand.start(core, job, move |training, core, verdict| {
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
