//! The jobs that need an engine.

use super::engines::{Loan, Role};
use super::worker::{Answer, Worker};
use crate::app::core::{JudgeMove, Search, SearchNews};
use crate::app::features::analysis::{FindStockfish, ListOptions};
use crate::app::features::review::{CompareMoves, ReviewGame};
use crate::coach::review::{Effort, all_cores, alternatives, judge_move, review_game};
use crate::engine::{EngineChoice, Level, SearchResult, installed_stockfish};

pub(super) fn find_stockfish(_: FindStockfish, _: &Worker<FindStockfish>) -> Answer<FindStockfish> {
    Ok(installed_stockfish().as_deref().map(EngineChoice::program))
}

pub(super) fn list_options(_: ListOptions, _: &Worker<ListOptions>, loan: &mut Loan) -> Answer<ListOptions> {
    Ok((loan.engine().name().into(), loan.engine().options().into()))
}

pub(super) fn search(Search { request, .. }: Search, worker: &Worker<Search>, loan: &mut Loan) -> Answer<Search> {
    // Only a move for the computer is given a seed, and nobody watches that being found.
    let is_watched = request.seed.is_none();
    let role = if request.level == Level::FULL { Role::Analyst } else { Role::WeakOpponent };
    let engine = loan.engine_as(role);
    worker.report(SearchNews::Name(engine.name().into()));
    let on_progress = |result: &SearchResult| {
        if is_watched {
            worker.report(SearchNews::Deeper(result.clone()));
        }
    };
    engine.search(&request, &worker.stop, on_progress).map_err(|error| error.to_string())
}

pub(super) fn review(job: ReviewGame, worker: &Worker<ReviewGame>, loan: &mut Loan) -> Answer<ReviewGame> {
    let engine = loan.engine_as(Role::Reviewer);
    review_game(engine, &job.game, (Effort::Usual, all_cores()), &worker.stop, |news| worker.report(news))
        .map_err(|error| error.to_string())
}

pub(super) fn compare(job: CompareMoves, worker: &Worker<CompareMoves>, loan: &mut Loan) -> Answer<CompareMoves> {
    let CompareMoves { game, node, played, count, .. } = job;
    alternatives(loan.engine_as(Role::Analyst), &game, node, played, count, &worker.stop)
        .map_err(|error| error.to_string())
}

pub(super) fn judge(job: JudgeMove, worker: &Worker<JudgeMove>, loan: &mut Loan) -> Answer<JudgeMove> {
    judge_move(loan.engine_as(Role::Analyst), &job.game, job.node, job.mv, job.effort, &worker.stop)
        .map_err(|error| error.to_string())
}
