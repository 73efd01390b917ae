//! Merging duplicates, in their own file or into a new one.

use std::path::Path;

use super::{Keeper, Proposal, name_of};
use crate::game::files::Format;
use crate::library::{Error, Hit, Merger, games, grouped};
use crate::storage::{Change, FileError, FilePlan};
use crate::text::counted;

impl Keeper<'_> {
    pub(super) fn merge_copies(&self, hits: &[Hit]) -> Result<Proposal, Error> {
        let groups = self.index.duplicates(hits, self.stop)?;
        if groups.is_empty() {
            return Ok(Proposal::of_nothing(format!("There are no duplicates among {}", games(hits.len()))));
        }
        let (path, copies) = (self.index.path(), Some(self.index.subset(groups.iter().flatten().copied())));
        let spare = groups.iter().map(|group| group.len() - 1).sum::<usize>();
        let found = format!(
            "{} of {} only repeat{} another.",
            grouped(spare),
            games(hits.len()),
            if spare == 1 { "s" } else { "" }
        );
        let refusal = match self.index.is_folder() {
            // A comment would be in neither file between the write of the one that it leaves and that of the other.
            true => Some("They are not merged across the files of a folder. List them to delete some"),
            false => FilePlan::why_read_only(self.disk, path).map_err(|error| FileError::io(path, &error))?,
        };
        if let Some(reason) = refusal {
            return Ok(Proposal { preview: format!("{found}\n{reason}."), change: None, copies });
        }
        let merger = self.index.merger(&groups, self.stop)?;
        let plan = self.index.plan_merger(self.disk, &merger, self.stop)?;
        let preview =
            format!("{found}\n{} {} would then have {}.", merger.outcome(), name_of(path), games(plan.games_after));
        let title = format!("Merged away {} in {}", merger.dropped_in_words(), name_of(path));
        let change = (!plan.is_empty()).then(|| Change { title, listed: path.into(), files: vec![plan] });
        Ok(Proposal { preview, change, copies })
    }

    pub(super) fn write_distinct(&self, hits: &[Hit], to: &Path, format: Format) -> Result<Proposal, Error> {
        if self.disk.metadata(to).is_ok() {
            return Err(FileError::new(to, "The file exists already: choose another name").into());
        }
        let merger = self.index.merger(&self.index.duplicates(hits, self.stop)?, self.stop)?;
        let plan = FilePlan::replacing(self.disk, to, |out| Ok(self.index.write_merged(&merger, format, out)?.games))?;
        let what = format!("{} to {}, without {}", games(plan.games_after), name_of(to), merger.dropped_in_words());
        Ok(self.proposal(format!("Write {what}?\n{}", merger.outcome()), format!("Wrote {what}"), vec![plan]))
    }
}

impl Merger {
    pub fn dropped_in_words(&self) -> String {
        format!("{} duplicate{}", grouped(self.dropped()), if self.dropped() == 1 { "" } else { "s" })
    }

    fn outcome(&self) -> String {
        let mut words = "Merging keeps the best annotated copy of each".to_owned();
        words += &match self.enriched() {
            0 => ", and the others have no comment that it lacks.".into(),
            count => format!(", and {} will take in comments or moves from the others.", games(count)),
        };
        if self.left_alone > 0 {
            words += &format!(" {} cannot be joined without loss, and will stay.", counted(self.left_alone, "group"));
        }
        words
    }
}
