//! Replies that the training worker could send, for tests of random input.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::{Answer, Purpose, TrainingMsg};
use crate::app::{JobId, Model, Msg};
use crate::coach::review::samples::any_verdict;
use crate::coach::training::{Batch, Day, Filter, Progress, lessons, read_batch, recurring_mistakes};

pub(super) const REVIEWED: &str = include_str!("../../../tests/fixtures/progress/reviewed.pgn");
pub(super) const PUZZLES: &str = "m1,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,600,80,90,10,mate mateIn1,,\n\
    f1,r4k2/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1,f8e8 d5c7 e8d7 c7a8,1100,80,90,10,fork short,,\n";
const PROGRESS: &str = include_str!("../../../tests/fixtures/progress/training-1.json");

/// The answer to what is being waited for, or its failure, or either for a job that is long gone.
pub(crate) fn any_reply(model: &Model, dice: &mut Rng) -> Option<Msg> {
    let failure = || "It \x1b[2Jbroke".to_owned();
    let offer = model.training.offer.as_ref().filter(|offer| offer.repairs.is_none());
    Some(Msg::Training(match (&model.training.awaited, offer, dice.u8(..12)) {
        (.., 0) => TrainingMsg::Warning(failure()),
        (Some(awaited), _, 1) => TrainingMsg::Answered(awaited.job, Err(failure())),
        (Some(awaited), _, 3..) => TrainingMsg::Answered(awaited.job, Ok(any_answer(model, &awaited.purpose, dice)?)),
        (_, Some(offer), 1) => TrainingMsg::Mended(offer.job, Err(failure())),
        (_, Some(offer), 3..) => {
            TrainingMsg::Mended(offer.job, Ok((0..dice.u8(..3)).map(|_| offer.sheet.any_repair(dice)).collect()))
        }
        (.., 1) => TrainingMsg::Mended(JobId(0), Ok(Vec::new())),
        _ => TrainingMsg::Answered(JobId(0), Ok(Answer::Batch(Batch::Lesson(dice.choice(lessons())?.clone())))),
    }))
}

fn any_answer(model: &Model, purpose: &Purpose, dice: &mut Rng) -> Option<Answer> {
    let (game, stop) = (model.document.game(), AtomicBool::new(false));
    Some(match *purpose {
        Purpose::LessonList | Purpose::PracticeMenu | Purpose::DueDrills => {
            Answer::Progress(if dice.bool() { serde_json::from_str(PROGRESS).ok()? } else { Progress::default() })
        }
        Purpose::File(..) => {
            let text = if dice.bool() { PUZZLES } else { REVIEWED };
            Answer::Batch(
                read_batch(text.as_bytes(), &Filter::default(), &Progress::default(), Day::default(), &stop).ok()?,
            )
        }
        Purpose::Recurring => Answer::Recurring(recurring_mistakes(REVIEWED.as_bytes(), &stop).ok()?),
        Purpose::Retry(revision, node) => {
            let game = game.filter(|_| revision == model.document.revision())?;
            Answer::Verdict(Box::new(any_verdict(game, game.parent(node)?, game.mv(node), dice)?))
        }
        Purpose::Try(mv) => {
            let game = model.training.session.as_ref()?.task.attempt.played(&[]);
            Answer::Verdict(Box::new(any_verdict(&game, game.end(), mv, dice)?))
        }
    })
}
