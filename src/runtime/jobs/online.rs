//! The jobs that fetch from Lichess and Chess.com.

use std::path::Path;
use std::time::Duration;

use super::files::remember;
use super::worker::{Answer, Worker};
use crate::app::core::{FetchLink, FetchedLink, Job};
use crate::app::features::endgames::ProbeTables;
use crate::app::features::fetching::{FetchGames, FetchNews, FetchPuzzles};
use crate::app::features::library::AskExplorer;
use crate::chess::{PieceKind, Position};
use crate::engine::tablebases::{Beyond, Probe, TableMove, TableOutcome};
use crate::online::{self, Client, Collection, LinkedGames, OnlineError, Sites, TablebaseCategory};
use crate::storage::{self, FileError};

/// A position that the user only steps through is not asked about.
const GLANCE: Duration = Duration::from_millis(200);
const MOST_PIECES: usize = 7;

impl<J: Job> Worker<J> {
    pub(super) fn client(&self, sites: Sites) -> Client {
        Client::new(sites, self.folders.clone(), self.disk.clone(), self.stop.clone())
    }

    pub(super) fn make_folder_for(&self, file: &Path) -> Result<(), FileError> {
        file.parent()
            .map_or(Ok(()), |folder| self.disk.make_folder(folder).map_err(|error| FileError::io(folder, &error)))
    }
}

pub(super) fn fetch_games(job: FetchGames, worker: &Worker<FetchGames>) -> Answer<FetchGames> {
    let collection = worker.make_folder_for(&job.file).and_then(|()| Collection::open(&*worker.disk, &job.file));
    let (mut collection, mut is_first_shown) = (collection.map_err(|error| error.to_string())?, false);
    let tally = online::fetch_games(&worker.client(job.sites), &job.wanted, &mut collection, &mut |tally| {
        worker.report(FetchNews::Count(tally.added + tally.waiting));
        if let Some(number) = tally.first.filter(|_| !is_first_shown)
            && let Ok(mut opened) = storage::open_game(&job.file, number)
        {
            // More are on their way.
            opened.origin.iter_mut().for_each(|origin| origin.count = None);
            remember(worker, &job.file);
            worker.report(FetchNews::First(number, Box::new(opened)));
            is_first_shown = true;
        }
    });
    Ok(tally)
}

pub(super) fn fetch_link(FetchLink { sites, page, file }: FetchLink, worker: &Worker<FetchLink>) -> Answer<FetchLink> {
    let client = worker.client(sites);
    let fetch = || -> Result<FetchedLink, OnlineError> {
        let games = LinkedGames::fetch(&client, &page.whole())?;
        let (number, mut notes) = (games.number_of(&page), Vec::from_iter(games.note()));
        let opened = match &file {
            None => storage::open_game_in("The Lichess game", games.text().as_bytes(), 1)?,
            Some(file) => {
                worker.make_folder_for(file)?;
                notes.extend(online::keep_download(&client, file, &games.text())?);
                remember(worker, file);
                storage::open_game(file, number.unwrap_or(1))?
            }
        };
        Ok(FetchedLink { opened, number, notes })
    };
    fetch().map_err(|error| error.to_string())
}

pub(super) fn fetch_puzzles(FetchPuzzles(sites): FetchPuzzles, worker: &Worker<FetchPuzzles>) -> Answer<FetchPuzzles> {
    online::download_puzzles(&worker.client(sites), &mut |news| worker.report(news)).map_err(|error| error.to_string())
}

pub(super) fn ask_explorer(job: AskExplorer, worker: &Worker<AskExplorer>) -> Answer<AskExplorer> {
    let client = worker.client(job.sites);
    Ok(client.pause(GLANCE).and_then(|()| client.explore(job.games, &job.position)))
}

fn outcome_of(category: TablebaseCategory) -> Result<TableOutcome, OnlineError> {
    Ok(match category {
        TablebaseCategory::Win => TableOutcome::Win,
        TablebaseCategory::CursedWin => TableOutcome::CursedWin,
        TablebaseCategory::Draw => TableOutcome::Draw,
        TablebaseCategory::BlessedLoss => TableOutcome::BlessedLoss,
        TablebaseCategory::Loss => TableOutcome::Loss,
        TablebaseCategory::Unknown => {
            return Err(OnlineError::Other("Lichess's tables do not hold this position".into()));
        }
    })
}

pub(super) fn look_up_ending(sites: Sites, position: &Position, worker: &Worker<ProbeTables>) -> Answer<ProbeTables> {
    let (client, pieces) = (worker.client(sites), position.board().occupied().len() as usize);
    if pieces > MOST_PIECES {
        return Ok(Err(Beyond::Pieces { pieces, most: MOST_PIECES }));
    } else if !position.to_setup().castling.is_empty() {
        return Ok(Err(Beyond::Castling));
    }
    let probe = || -> Result<Probe, OnlineError> {
        let answer = client.pause(GLANCE).and_then(|()| client.look_up_ending(position))?;
        let mut moves = Vec::new();
        // Lichess speaks of the position after each move, and for the other side.
        for (mv, category, dtz) in answer.moves(position)? {
            let (outcome, mates) = (-outcome_of(category)?, position.after(mv).is_checkmate());
            let resets_clock = mv.kind() == PieceKind::Pawn || position.captured(mv).is_some();
            let distance = dtz.map(|dtz| if resets_clock || mates { 1 } else { i32::from(dtz).abs() + 1 });
            let dtz = distance.map(|distance| distance * (outcome as i32).signum());
            moves.push(TableMove { mv, outcome, dtz, mates, resets_clock });
        }
        // Its categories have taken the 50-move count into account already.
        Ok(Probe { outcome: outcome_of(answer.category)?, dtz: answer.dtz.map(i32::from), clock: 0, moves })
    };
    probe().map(Ok).map_err(|error| error.to_string())
}
