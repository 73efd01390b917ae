//! Opening a game of the list, counting its results and exporting it.

use std::fs;
use std::path::Path;

use super::file_index::FileIndex;
use super::service::IndexService;
use super::tasks::{IndexJob, NotYet, Rest, known, listed};
use crate::app::features::library::{
    Among, CountResults, ExportGames, Exported, FetchGame, Fetched, FindGames, Indexing, Listing, LocateGames, Pick,
};
use crate::library::{Error, FoundGames, Hit, Order};
use crate::runtime::jobs::files;
use crate::storage::FileError;

impl IndexJob for FetchGame {
    const NEEDS_WHOLE_INDEX: bool = false;

    fn paths(&self) -> Vec<&Path> {
        vec![&self.listing.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let found = service.ask_for_job(&self.listing.path, |file| {
            let (hit, place) = match picked(file, &self.listing, self.pick)? {
                Ok(found) => found,
                Err(_) if file.is_running() => return Ok(None),
                Err(why) => return Ok(Some(Err(why))),
            };
            // Damage that shows here is mended without a word.
            file.index.places(&[hit])?;
            Ok(Some(Ok((hit, place, file.index.clone(), matches!(file.indexing, Indexing::Done(_))))))
        });
        let (hit, place, index, is_whole) = found??;
        Ok(Box::new(move |worker| {
            let opened = index.open_game(hit, is_whole)?;
            files::remember(worker, index.path());
            Ok(Fetched { opened, hit, place })
        }))
    }
}

impl IndexJob for CountResults {
    fn paths(&self) -> Vec<&Path> {
        vec![&self.0.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let (Listing { path, query, subset, .. }, (index, hits)) = (&self.0, service.all_listed(&self.0)?);
        let mut statistics = service.ask_whole(path, |file| file.index.statistics_within(query, subset.as_ref()))?;
        Ok(Box::new(move |worker| {
            statistics.copies = index.copies_at_a_glance(&hits, &worker.stop)?;
            Ok(statistics)
        }))
    }
}

impl IndexJob for FindGames {
    fn paths(&self) -> Vec<&Path> {
        vec![&self.listing.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let (Listing { path, query, .. }, (index, hits)) = (&self.listing, service.all_listed(&self.listing)?);
        match &self.among {
            Among::All => known(index.subset(hits)),
            Among::Group(by, key) => {
                let group = service.ask_whole(path, |file| file.index.games_of_group(query, *by, key))?;
                known(index.subset(index.subset(group).narrow(&hits, true)))
            }
            Among::Distinct => Ok(Box::new(move |worker| Ok(index.subset(index.distinct(&hits, &worker.stop)?)))),
        }
    }
}

impl IndexJob for LocateGames {
    fn paths(&self) -> Vec<&Path> {
        vec![&self.0.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let (index, hits) = service.all_listed(&self.0)?;
        if hits.is_empty() {
            return Err("No game matches".into());
        }
        Ok(Box::new(move |_| FoundGames::new(index.clone(), index.places(&hits)?)))
    }
}

impl IndexJob for ExportGames {
    const MAY_BE_CANCELLED: bool = false;

    fn paths(&self) -> Vec<&Path> {
        vec![&self.listing.path]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let ExportGames { listing, to, format, may_replace } = self.clone();
        // A name that will not do is refused while the dialog that gave it is still open.
        if same_file::is_same_file(&to, &listing.path).unwrap_or(false) {
            return Err(FileError::new(&to, "The games come from this file: choose another name").into());
        }
        if !may_replace && fs::symlink_metadata(&to).is_ok() {
            return known(Exported::FileExists);
        }
        let (index, hits) = service.all_listed(&listing)?;
        index.ensure_none_from(&hits, &to)?;
        if hits.is_empty() {
            return Err(FileError::new(&to, "No game matches, so nothing was written").into());
        }
        Ok(Box::new(move |_| {
            Ok(Exported::Games { count: hits.len(), cut_short: index.export(&index.places(&hits)?, &to, format)? })
        }))
    }
}

/// A game with its row among the matches and their number; or why there is none.
type Picked = Result<(Hit, Option<(usize, usize)>), &'static str>;

fn picked(file: &mut FileIndex, listing: &Listing, pick: Pick) -> Result<Picked, Error> {
    let (games, is_running, is_stopped) = (file.index.games(), file.is_running(), file.indexing == Indexing::Stopped);
    let at_row = |hits: &[Hit], row: usize| Some((*hits.get(row)?, Some((row, hits.len()))));
    let (number, rows) = match pick {
        Pick::Hit(hit) if hit.number() > games => return Ok(Err("The file no longer has this game")),
        Pick::Hit(hit) => return Ok(Ok((hit, None))),
        Pick::Row(row) => {
            // Any order but the file's is not known until all the games are.
            let is_order_known = !is_running || listing.order == Order::default();
            let found = if is_order_known { at_row(&listed(file, listing)?, row) } else { None };
            return Ok(found.ok_or("No game matches"));
        }
        Pick::Step { number, rows } => (number, rows),
    };
    let hits = &*listed(file, listing)?;
    // A step that would overshoot ends at the first or the last.
    let stepped = |from: usize, count: usize| {
        let to = from.saturating_add_signed(rows);
        Some(to.min(count.checked_sub(1)?))
            .filter(|&end| from < count && (end != from || rows == 0) && (end == to || !is_running))
    };
    let found = match hits.iter().position(|hit| hit.number() == number) {
        Some(row) => stepped(row, hits.len()).and_then(|row| at_row(hits, row)),
        None => stepped(number.saturating_sub(1), games).map(|game| (Hit::whole_game(game + 1), None)),
    };
    Ok(found.ok_or(match rows {
        _ if is_stopped => "Indexing was stopped before it got that far",
        ..0 => "This is the first game of the list",
        _ => "This is the last game of the list",
    }))
}
