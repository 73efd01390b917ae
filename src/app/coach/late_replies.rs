//! Replies that the coach's worker could send, for tests of random input.

use fastrand::Rng;

use super::CoachMsg;
use crate::app::{JobId, Model, Msg};
use crate::coach::review::samples::{any_alternatives, any_review};
use crate::game::NodeId;

/// The answer to what is being waited for, or its failure, or either for a job that is long gone.
pub(crate) fn any_reply(model: &Model, dice: &mut Rng) -> Option<Msg> {
    let (game, stale) = (model.document.game()?, JobId(0));
    let (is_stale, fails) = (dice.u8(..4) == 0, dice.u8(..10) == 0);
    let review = model.coach.review.as_ref().map(|progress| progress.job).filter(|_| !is_stale);
    let question = model.coach.question.as_ref().filter(|question| question.answers.is_empty() && !is_stale);
    let status = if fails { Err("It \x1b[2Jbroke".to_owned()) } else { Ok(()) };
    Some(Msg::Coach(match (question, review) {
        (Some(question), _) if review.is_none() || dice.bool() => CoachMsg::Compared {
            job: question.job,
            outcome: status.map(|()| any_alternatives(game, question.fork, dice)),
        },
        (_, Some(job)) if dice.u8(..4) == 0 => CoachMsg::Progress { job, percent: dice.u8(..) },
        (_, Some(job)) => CoachMsg::Reviewed { job, outcome: status.map(|()| any_review(game, dice)) },
        _ if dice.u8(..8) == 0 => CoachMsg::Reviewed { job: stale, outcome: status.map(|()| any_review(game, dice)) },
        _ => CoachMsg::Compared { job: stale, outcome: status.map(|()| any_alternatives(game, NodeId::ROOT, dice)) },
    }))
}
