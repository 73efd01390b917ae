//! Holding an opponent's games, or the game on the board, against the reference.

use std::path::Path;
use std::sync::Arc;

use super::service::IndexService;
use super::tasks::{IndexJob, NotYet, Rest};
use crate::app::features::library::{FindNovelty, MakeDossier};
use crate::coach::preparation::{Dossier, DossierSources};
use crate::coach::training::repertoire::{Repertoire, RepertoireFile};
use crate::coach::training::store;
use crate::library::Openings;

impl IndexJob for FindNovelty {
    // The explorer asks of its own accord, which must not start again what the user has stopped.
    const NEEDS_WHOLE_INDEX: bool = false;

    fn paths(&self) -> Vec<&Path> {
        vec![&self.reference]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let (index, positions) = (service.whole_index(&self.reference)?, self.positions.clone());
        Ok(Box::new(move |_| index.novelty(&positions)))
    }
}

impl IndexJob for MakeDossier {
    fn paths(&self) -> Vec<&Path> {
        vec![&self.games.path, &self.reference]
    }

    fn begin(&self, service: &mut IndexService) -> Result<Rest<Self>, NotYet> {
        let (games, reference) = (service.whole_index(&self.games.path)?, service.whole_index(&self.reference)?);
        let MakeDossier { games: listing, color, repertoire, profile, openings, .. } = self.clone();
        Ok(Box::new(move |worker| {
            let repertoires = match repertoire {
                Some(path) => vec![Repertoire::open(&RepertoireFile { path, color: !color })?],
                // One that has gone missing is no reason to go without the rest.
                None => {
                    let files = store::load(&*worker.disk, &worker.folders, &profile).unwrap_or_default().repertoires;
                    files.iter().filter(|file| file.color != color).flat_map(Repertoire::open).collect()
                }
            };
            let openings = openings.as_ref().unwrap_or_else(|| Openings::built_in());
            let sources = DossierSources {
                games: &games,
                query: &listing.query,
                subset: listing.subset_of(games.edition()),
                color,
                reference: &reference,
                repertoires: &repertoires,
                openings,
            };
            Dossier::new(&sources, &worker.stop).map(Arc::new)
        }))
    }
}
