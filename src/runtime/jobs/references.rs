//! The jobs that read endgame tables and opening books.

use super::worker::{Answer, Worker};
use crate::app::features::endgames::{CheckTables, ProbeTables, TableFolder};
use crate::app::features::library::ReadBook;
use crate::app::features::opponent::CheckBook;
use crate::engine::book::Book;
use crate::engine::tablebases::Tablebases;

pub(super) fn check_tables(CheckTables(folder): CheckTables, worker: &Worker<CheckTables>) -> Answer<CheckTables> {
    let tables = Tablebases::open(&folder).map_err(|error| error.to_string())?;
    let faults = tables.check_each().take_while(|_| !worker.is_stopped()).filter_map(Result::err);
    let faults = faults.map(|fault| fault.to_string()).collect();
    Ok(TableFolder { files: tables.file_count(), most_pieces: tables.most_pieces(), faults })
}

pub(super) fn probe_tables(job: ProbeTables, worker: &Worker<ProbeTables>) -> Answer<ProbeTables> {
    let own = job.folder.map(|folder| Tablebases::open(&folder).and_then(|tables| tables.probe(&job.position)));
    match (own, job.lichess) {
        (Some(Ok(Ok(found))), _) => Ok(Ok(found)),
        (_, Some(sites)) => super::online::look_up_ending(sites, &job.position, worker),
        (own, None) => own.ok_or("There are no endgame tables")?.map_err(|error| error.to_string()),
    }
}

pub(super) fn check_book(CheckBook(path): CheckBook, _: &Worker<CheckBook>) -> Answer<CheckBook> {
    Book::open(&path).map(drop).map_err(|error| error.to_string())
}

pub(super) fn read_book(job: ReadBook, _: &Worker<ReadBook>) -> Answer<ReadBook> {
    Book::open(&job.path).and_then(|mut book| book.moves(&job.position)).map_err(|error| error.to_string())
}
