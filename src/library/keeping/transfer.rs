//! Copying and moving games to another file.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::Ordering;

use super::{Keeper, Proposal, name_of};
use crate::game::files::{Entry, Format};
use crate::library::{Error, Hit, games};
use crate::storage::{Fate, FileError, FilePlan};
use crate::text::counted;

impl Keeper<'_> {
    pub(super) fn transfer(&self, hits: &[Hit], to: &Path, format: Format, removes: bool) -> Result<Proposal, Error> {
        self.index.ensure_none_from(hits, to)?;
        let (places, cut_short, mut has_unreadable_text) = (self.index.places(hits)?, Cell::new(0), false);
        let texts = self.index.texts(&places, to, format, &cut_short)?;
        let remove = |entry: &Entry| {
            has_unreadable_text |= entry.has_unreadable_text();
            Fate::Remove
        };
        let removal = if removes { self.editing(hits, remove)? } else { Vec::new() };
        let addition =
            FilePlan::adding(self.disk, to, format, texts.take_while(|_| !self.stop.load(Ordering::Relaxed)))?;
        if addition.games_after != addition.games_before + hits.len() {
            return Err(Error::Cancelled);
        }
        if removes && (format.is_positions() || cut_short.get() > 0 || has_unreadable_text) {
            return Err(
                FileError::new(to, "Some of the games' text would be lost on the way: copy them instead").into()
            );
        }
        let from = if removes { self.place(&removal) } else { name_of(self.index.path()) };
        let (name, chosen) = (name_of(to), games(hits.len()));
        let place = match addition.games_before {
            0 => format!("{name}, which has no games yet"),
            count => format!("{name}, after its {}", games(count)),
        };
        let (verb, done) = if removes { ("Move", "Moved") } else { ("Copy", "Copied") };
        let mut preview = format!("{verb} {chosen} from {from} to {place}?\n{}", self.named(hits)?);
        if cut_short.get() > 0 {
            preview += &format!("{} can be written only up to the fault.\n", counted(cut_short.get(), "broken game"));
        }
        if removes {
            preview += &self.others(hits.len());
        }
        let title = format!("{done} {chosen} from {from} to {name}");
        Ok(self.proposal(preview, title, [addition].into_iter().chain(removal).collect()))
    }
}
