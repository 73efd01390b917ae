//! The jobs of a player's report.

use std::sync::Arc;

use super::engines::{Loan, Role};
use super::worker::{Answer, Worker};
use crate::app::features::report::{ListPlayers, MakeReport};
use crate::coach::players::players_in;
use crate::coach::report::{KeptReviews, PlayersGames, Wanted, review_selection};
use crate::coach::review::{Effort, all_cores};
use crate::coach::training::read_file;
use crate::game::files::Reader;

pub(super) fn list_players(ListPlayers(path): ListPlayers, worker: &Worker<ListPlayers>) -> Answer<ListPlayers> {
    read_file(&path, |source| players_in(Reader::new(source)?, &worker.stop)).map_err(|error| error.to_string())
}

pub(super) fn make(job: MakeReport, worker: &Worker<MakeReport>, loan: &mut Loan) -> Answer<MakeReport> {
    let select = |source| PlayersGames::of(Reader::new(source)?, &Wanted::player(job.player), &worker.stop);
    let selection = read_file(&job.path, select).map_err(|error| error.to_string())?;
    let engine = loan.engine_as(Role::Reviewer);
    let kept = KeptReviews::new(&*worker.disk, &worker.folders, engine.name(), Effort::Usual);
    review_selection(&selection, engine, (Effort::Usual, all_cores()), &kept, &worker.stop, |news| worker.report(news))
        .map(Arc::new)
        .map_err(|error| error.to_string())
}
