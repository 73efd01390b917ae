//! For each job, something that its worker might send.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;

use super::library;
use crate::app::Msg;
use crate::app::core::{Job, JobEvent, JobOrder, JobReply, JudgeMove, ReadAgenda, ReadProgress, Search, SearchNews};
use crate::app::features::analysis::{FindStockfish, ListOptions};
use crate::app::features::endgames::{CheckTables, ProbeTables, TableFolder};
use crate::app::features::files::{Found, LookUp, OpenGame, SaveGame};
use crate::app::features::library::ReadBook;
use crate::app::features::opponent::CheckBook;
use crate::app::features::recovery::{FindWork, KeepWork};
use crate::app::features::remote::{self, OpenLink};
use crate::app::features::repair::FindRepairs;
use crate::app::features::report::{ListPlayers, MakeReport};
use crate::app::features::review::{CompareMoves, ReviewGame};
use crate::app::features::training::tests::{PUZZLES, REVIEWED};
use crate::app::features::training::{ReadBatch, ReadPuzzlePool};
use crate::app::tests::{App, answer, progress};
use crate::chess::{Move, Position};
use crate::coach::report::ReportProgress;
use crate::coach::report::tests::any_report;
use crate::coach::review::ReviewNews;
use crate::coach::review::samples::{any_alternatives, any_review, any_verdict};
use crate::coach::training::repertoire::tests as repertoires;
use crate::coach::training::{Agenda, Day, Filter, Progress, read_batch};
use crate::engine::book::BookMove;
use crate::engine::tablebases::{Probe, TableMove, TableOutcome};
use crate::engine::{EngineOption, Line, Manner, OptionKind, Score, SearchResult};
use crate::game::NodeId;
use crate::storage::{self, Abandoned, FileError, RealDisk};

const PROGRESS: &str = include_str!("../../../../tests/fixtures/progress/training-1.json");

/// Answers `order` if it is a `J`.
pub(super) fn answering<J: Job>(order: &JobOrder, make: impl FnOnce(&J) -> Option<J::Answer>) -> Option<Msg> {
    Some(answer::<J>(order.id, Ok(make(order.job.downcast_ref()?)?)))
}

pub(super) fn any_reply(order: &JobOrder, app: &App, dice: &mut Rng) -> Option<Msg> {
    if order.job.is::<OpenLink>() {
        return Some(progress::<OpenLink>(order.id, remote::tests::any_link_event(&app.model.features.remote, dice)));
    }
    let event = |event| Some(Msg::Job(JobReply { id: order.id, event }));
    match dice.u8(..24) {
        0 | 1 => event(JobEvent::Done(Err("It \x1b[2Jbroke".into()))),
        2 if order.job.is::<Search>() => event(JobEvent::EngineLoading("Waiting for \x1b[2J".into())),
        3 if order.job.is::<Search>() => Some(progress::<Search>(order.id, SearchNews::Name("\x1b[2J".into()))),
        4 if order.job.is::<Search>() => event(JobEvent::EngineWarning("No \x1b[2J".into())),
        2..6 if order.job.is::<ReviewGame>() => {
            Some(progress::<ReviewGame>(order.id, any_news(order.job.downcast_ref()?, dice)))
        }
        2..12 if order.job.is::<MakeReport>() => {
            let so_far = dice.bool().then(any_report);
            Some(progress::<MakeReport>(order.id, ReportProgress { done: dice.usize(..4), total: 3, so_far }))
        }
        2 if order.job.is::<ReadProgress>() => Some(progress::<ReadProgress>(order.id, "Not \x1b[2Jread".into())),
        _ => of_files(order, app.home.path())
            .or_else(|| of_the_engine(order, dice))
            .or_else(|| of_tables_and_books(order, dice))
            .or_else(|| of_training(order, dice))
            .or_else(|| library::any_reply(order, dice)),
    }
}

fn any_news(ReviewGame { game, .. }: &ReviewGame, dice: &mut Rng) -> ReviewNews {
    let mut marked = game.line_after(NodeId::ROOT).zip(any_review(game, dice).verdicts);
    match marked.find(|(_, verdict)| verdict.judgement.is_some() && dice.bool()) {
        Some((node, verdict)) => ReviewNews::Mark(node, Box::new(verdict)),
        None => ReviewNews::Percent(dice.u8(..)),
    }
}

/// Random typing can name any path, so only those in the run's own folder are touched.
fn of_files(order: &JobOrder, home: &Path) -> Option<Msg> {
    let is_ours = |path: &Path| path.parent().is_some_and(|folder| folder.starts_with(home));
    let refusal = |path: &Path| FileError::new(path, "Permission denied");
    let look_up = |job: &LookUp| match job {
        LookUp::Folder(path) if path.starts_with(home) => Some(Found::Folder(path.clone(), storage::list_folder(path))),
        LookUp::Folder(path) => Some(Found::Folder(path.clone(), Err(refusal(path)))),
        LookUp::Recent => Some(Found::Recent(vec![home.join("a.pgn")])),
        LookUp::Preview(path) => {
            is_ours(path).then(|| Found::Preview(path.clone(), storage::preview(path).map(Box::new)))
        }
    };
    let save = |job: &SaveGame| match job.target.path() {
        path if is_ours(path) => Some(storage::save(&RealDisk, &job.content, &job.target)),
        path => Some(Err(refusal(path).into())),
    };
    let open = |job: &OpenGame| is_ours(&job.path).then(|| storage::open_path(&job.path, job.number).ok())?;
    answering(order, look_up)
        .or_else(|| answering(order, save))
        .or_else(|| answering(order, open))
        .or_else(|| answering(order, |_: &KeepWork| Some(())))
        .or_else(|| answering(order, |_: &FindWork| Some(Abandoned::default())))
}

fn any_result(Search { request, .. }: &Search, dice: &mut Rng) -> Option<SearchResult> {
    let step =
        |position: Position, &mv: &Move| if mv.is_null() { position.after_null() } else { Some(position.after(mv)) };
    let mv = dice.choice(request.moves.iter().try_fold(request.start, step)?.move_list())?;
    let line = Line { score: Score::Cp(dice.i32(-500..500)), depth: 1, moves: vec![mv] };
    let manner = dice.bool().then(|| Manner { thought_percent: dice.u16(..300), resigns: dice.u8(..8) == 0 });
    Some(SearchResult { score: line.score, lines: vec![line], nodes: 1, elapsed: Duration::from_secs(1), manner })
}

fn of_the_engine(order: &JobOrder, dice: &mut Rng) -> Option<Msg> {
    answering(order, |job: &Search| any_result(job, dice))
        .or_else(|| answering(order, |_: &FindStockfish| Some(None)))
        .or_else(|| answering(order, |job: &ReviewGame| Some(any_review(&job.game, dice))))
        .or_else(|| answering(order, |job: &CompareMoves| Some(any_alternatives(&job.game, job.node, dice))))
        .or_else(|| answering(order, |job: &JudgeMove| any_verdict(&job.game, job.node, job.mv, dice)))
        .or_else(|| {
            answering(order, |job: &FindRepairs| Some((0..dice.u8(..3)).map(|_| job.0.any_repair(dice)).collect()))
        })
}

fn of_tables_and_books(order: &JobOrder, dice: &mut Rng) -> Option<Msg> {
    let (outcome, weight) =
        ([TableOutcome::Loss, TableOutcome::CursedWin, TableOutcome::Win][dice.usize(..3)], dice.u32(1..));
    let known = |mv| TableMove { mv, outcome, dtz: Some(9), mates: false, resets_clock: false };
    let probe = |job: &ProbeTables| Probe {
        outcome,
        dtz: None,
        clock: 95,
        moves: job.position.legal_moves().map(known).collect(),
    };
    let option = EngineOption { name: "Odd \x1b[2J".into(), kind: OptionKind::Number(0..=9), default: "x".into() };
    answering(order, |job| Some(Ok(probe(job))))
        .or_else(|| {
            answering(order, |_: &CheckTables| Some(TableFolder { files: 2, most_pieces: 3, faults: Vec::new() }))
        })
        .or_else(|| answering(order, |_: &CheckBook| Some(())))
        .or_else(|| {
            answering(order, |job: &ReadBook| {
                Some(job.position.legal_moves().map(|mv| BookMove { mv, weight }).collect())
            })
        })
        .or_else(|| answering(order, |_: &ListOptions| Some(("Odd".into(), vec![option]))))
}

fn of_training(order: &JobOrder, dice: &mut Rng) -> Option<Msg> {
    let (stop, is_first) = (AtomicBool::new(false), dice.bool());
    let progress =
        |_: &ReadProgress| if is_first { Some(Progress::default()) } else { serde_json::from_str(PROGRESS).ok() };
    let text = if is_first { PUZZLES } else { REVIEWED };
    let batch = |_: &ReadBatch| {
        read_batch(text.as_bytes(), &Filter::default(), &Progress::default(), Day::default(), &stop).ok()
    };
    let agenda = |ReadAgenda(profile, today): &ReadAgenda| {
        let (progress, repertoire) = (progress(&ReadProgress(profile.clone()))?, repertoires::of(repertoires::CARO));
        let repertoires = vec![(repertoire.clone(), repertoire.standing(&progress, *today))];
        Some(Agenda { progress, today: *today, repertoires, lost: Vec::new() })
    };
    answering(order, progress)
        .or_else(|| {
            answering(order, |job: &ReadPuzzlePool| Some((progress(&ReadProgress(job.0.clone()))?, Default::default())))
        })
        .or_else(|| answering(order, agenda))
        .or_else(|| answering(order, batch))
        .or_else(|| answering(order, |_: &ListPlayers| Some(vec![("Odd \x1b[2J".into(), 3)])))
        .or_else(|| answering(order, |_: &MakeReport| Some(any_report().into())))
}
