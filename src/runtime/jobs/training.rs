//! The jobs that read and write exercises, repertoires and the learner's progress.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::worker::{Answer, Worker};
use crate::app::core::{Job, ReadAgenda, ReadProgress, StoreResult};
use crate::app::features::homework::{AddExercise, SeekPuzzles};
use crate::app::features::pupils::ListPupils;
use crate::app::features::repertoire::{CompareGames, FindGaps, OpenChapter, OpenRepertoire, Studied};
use crate::app::features::training::{ReadBatch, ReadPuzzlePool};
use crate::coach::players::Career;
use crate::coach::puzzles::{puzzle_sources, puzzles_in};
use crate::coach::training::repertoire::{Gap, Repertoire};
use crate::coach::training::{self, Agenda, Exercise, Profile, Progress, PuzzlePool, read_file, store};
use crate::game::files::{Format, Reader};
use crate::library::{Library, NameRules, Openings, Source};
use crate::online::puzzle_database;
use crate::storage::{self, SaveTarget};
use crate::text::counted;

/// Training goes on without the earlier progress if that cannot be read.
fn progress<J: Job<Progress = String>>(worker: &Worker<J>, profile: &Profile) -> Progress {
    let loaded = store::load(&*worker.disk, &worker.folders, profile);
    loaded.inspect_err(|error| worker.report(format!("Progress was not read: {error}"))).unwrap_or_default()
}

pub(super) fn read_progress(job: ReadProgress, worker: &Worker<ReadProgress>) -> Answer<ReadProgress> {
    Ok(progress(worker, &job.0))
}

pub(super) fn read_agenda(job: ReadAgenda, worker: &Worker<ReadAgenda>) -> Answer<ReadAgenda> {
    Ok(Agenda::read(progress(worker, &job.0), job.1))
}

pub(super) fn store_result(job: StoreResult, worker: &Worker<StoreResult>) -> Answer<StoreResult> {
    match store::record(&*worker.disk, &worker.folders, &job.profile, &job.record, job.today) {
        Ok(None) => Ok(()),
        Ok(Some(copy)) => Err(format!("The progress file was damaged. It is kept as {copy}")),
        Err(error) => Err(format!("Progress was not saved: {error}")),
    }
}

pub(super) fn list_pupils(job: ListPupils, worker: &Worker<ListPupils>) -> Answer<ListPupils> {
    Ok(store::pupils(&*worker.disk, &worker.folders, job.0, |error| worker.report(error.to_string())))
}

pub(super) fn read_batch(job: ReadBatch, worker: &Worker<ReadBatch>) -> Answer<ReadBatch> {
    let read =
        |source| training::read_batch(source, &job.filter, &progress(worker, &job.profile), job.today, &worker.stop);
    read_file(&job.path, read).map_err(|error| error.to_string())
}

/// The built-in puzzles serve if the downloaded ones cannot be read.
pub(super) fn read_puzzle_pool(job: ReadPuzzlePool, worker: &Worker<ReadPuzzlePool>) -> Answer<ReadPuzzlePool> {
    let progress = progress(worker, &job.0);
    let pool = PuzzlePool::read(&puzzle_database(&worker.folders), &job.1, &progress, &worker.stop);
    Ok((
        progress,
        pool.inspect_err(|error| worker.report(format!("Lichess's puzzles were not read: {error}")))
            .unwrap_or_default(),
    ))
}

pub(super) fn open_repertoire(job: OpenRepertoire, worker: &Worker<OpenRepertoire>) -> Answer<OpenRepertoire> {
    let repertoire = Arc::new(Repertoire::open(&job.0).map_err(|error| error.to_string())?);
    Ok(Studied { repertoire, progress: progress(worker, &job.1) })
}

pub(super) fn open_chapter(job: OpenChapter, _: &Worker<OpenChapter>) -> Answer<OpenChapter> {
    storage::open_game(&job.0, job.1).map_err(|error| error.to_string())
}

pub(super) fn find_gaps(job: FindGaps, worker: &Worker<FindGaps>) -> Answer<FindGaps> {
    let library = Library::new(&worker.folders.cache, job.cache_megabytes, Openings::built_in().clone());
    let go_on = || if worker.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let index = Source::open(&job.reference).and_then(|source| library.open(&source, |_, _| go_on()));
    index
        .and_then(|index| job.repertoire.gaps(&index, Gap::USUAL_COUNT, &worker.stop))
        .map_err(|error| error.to_string())
}

pub(super) fn compare_games(job: CompareGames, worker: &Worker<CompareGames>) -> Answer<CompareGames> {
    let career = |source| Career::of(Reader::new(source)?, &job.player, &NameRules::default(), &worker.stop);
    Ok(job.repertoire.departures(&read_file(&job.games, career).map_err(|error| error.to_string())?))
}

pub(super) fn add_exercise(job: AddExercise, worker: &Worker<AddExercise>) -> Answer<AddExercise> {
    let target = SaveTarget::Append { path: job.set, format: Format::Pgn };
    Ok(storage::save(&*worker.disk, &job.exercise, &target).map_err(|error| error.to_string())?.origin.count)
}

pub(super) fn seek_puzzles(job: SeekPuzzles, worker: &Worker<SeekPuzzles>) -> Answer<SeekPuzzles> {
    let seek = |source| {
        let (sources, mut notes) =
            puzzle_sources(Reader::new(source)?, job.player.as_deref(), &NameRules::default(), &worker.stop)?;
        let (mut seen, mut broken) = (HashSet::new(), Vec::new());
        for source in sources {
            let source = source?;
            let read = source.entry.read();
            let Ok(mut puzzles) = puzzles_in(&read.game, source.side, &worker.stop) else { break };
            broken.extend(read.problem);
            puzzles.retain(|puzzle| seen.len() < job.most && seen.insert(puzzle.start_position().hash()));
            worker.report(puzzles.into_iter().filter_map(|puzzle| Exercise::drill(puzzle).ok()).collect());
            if seen.len() == job.most {
                break;
            }
        }
        let count = counted(broken.len(), "broken game");
        notes.extend(broken.first().map(|first| format!("Left out the rest of {count}. Line {}: {first}", first.line)));
        Ok(notes)
    };
    read_file(&job.path, seek).map_err(|error| error.to_string())
}
