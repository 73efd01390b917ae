//! The jobs that read exercises, and read and write the learner's progress.

use super::worker::{Answer, Worker};
use crate::app::core::Job;
use crate::app::features::training::{ReadBatch, ReadProgress, StoreResult};
use crate::coach::training::{self, Progress, read_file, store};

/// Training goes on without the earlier progress if that cannot be read.
fn progress<J: Job<Progress = String>>(worker: &Worker<J>) -> Progress {
    let loaded = store::load(&*worker.disk, &worker.folders);
    loaded.inspect_err(|error| worker.report(format!("Progress was not read: {error}"))).unwrap_or_default()
}

pub(super) fn read_progress(_: ReadProgress, worker: &Worker<ReadProgress>) -> Answer<ReadProgress> {
    Ok(progress(worker))
}

pub(super) fn store_result(StoreResult(record): StoreResult, worker: &Worker<StoreResult>) -> Answer<StoreResult> {
    if let Some(copy) = store::record(&*worker.disk, &worker.folders, &record).map_err(|error| error.to_string())? {
        worker.report(format!("The progress file was damaged. It is kept as {copy}"));
    }
    Ok(())
}

pub(super) fn read_batch(
    ReadBatch { path, filter, today }: ReadBatch,
    worker: &Worker<ReadBatch>,
) -> Answer<ReadBatch> {
    read_file(&path, |source| training::read_batch(source, &filter, &progress(worker), today, &worker.stop))
        .map_err(|error| error.to_string())
}
