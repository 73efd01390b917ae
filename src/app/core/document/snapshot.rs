//! A document as recovery keeps it: its sheets, and enough of its history to undo.

use super::{Document, Edit, Revision, Seat, Sheet};
use crate::chess::ByColor;
use crate::engine::Level;
use crate::game::Spot;
use crate::storage::{DocumentSnapshot, EditSnapshot, SheetSnapshot};

/// Each change rewrites the recovery file, so it keeps only this many edits to undo, and as many to redo.
const EDITS_KEPT: usize = 500;

impl Document {
    /// The games and the steps are shared with the snapshot, so taking one copies little.
    pub fn snapshot(&self) -> DocumentSnapshot {
        // An older edit that laid a sheet is kept too, as undo is the only way to the sheet under it.
        let first_kept = self.done.len().saturating_sub(EDITS_KEPT);
        let older = self.done[..first_kept].iter().filter(|edit| edit.before.sheet != edit.after.sheet);
        let done: Vec<&Edit> = older.chain(&self.done[first_kept..]).collect();
        let undone: Vec<&Edit> = self.undone[self.undone.len().saturating_sub(EDITS_KEPT)..].iter().collect();

        let spots = done.iter().chain(&undone).flat_map(|edit| [edit.before, edit.after]);
        let mut reachable: Vec<usize> = spots.chain([self.at]).map(|spot| spot.sheet).collect();
        reachable.sort_unstable();
        reachable.dedup();
        let renumbered = |spot: Spot| Spot { sheet: reachable.partition_point(|&sheet| sheet < spot.sheet), ..spot };
        let kept = |edit: &Edit| EditSnapshot {
            kind: edit.kind,
            label: edit.label.clone(),
            steps: edit.steps.clone(),
            leads_to_saved: self.sheets[edit.after.sheet].saved == Some(edit.revision),
            before: renumbered(edit.before),
            after: renumbered(edit.after),
        };
        DocumentSnapshot {
            sheets: reachable.iter().map(|&index| self.sheets[index].snapshot()).collect(),
            at: renumbered(self.at),
            done: done.into_iter().map(kept).collect(),
            undone: undone.into_iter().map(kept).collect(),
        }
    }

    /// The reader of the recovery file has checked that every spot and step of `snapshot` fits its sheets.
    pub fn restored(snapshot: DocumentSnapshot) -> Document {
        let sheets: Vec<Sheet> = snapshot.sheets.into_iter().map(Sheet::restored).collect();
        let edit = |EditSnapshot { kind, label, steps, leads_to_saved, before, after }| {
            let revision = match sheets[after.sheet].saved {
                Some(saved) if leads_to_saved => saved,
                _ => Revision::fresh(),
            };
            Edit { kind, label, steps, revision, before, after }
        };
        Document {
            identity: Revision::fresh(),
            at: snapshot.at,
            done: snapshot.done.into_iter().map(edit).collect(),
            undone: snapshot.undone.into_iter().map(edit).collect(),
            sheets,
            orphans: Vec::new(),
            taken_back: Vec::new(),
            known_lineage: Default::default(),
        }
    }
}

impl Sheet {
    fn snapshot(&self) -> SheetSnapshot {
        SheetSnapshot {
            content: self.content.clone(),
            is_saved: !self.is_modified(),
            origin: self.origin.clone(),
            is_imported: self.is_imported,
            levels: ByColor::from_fn(|color| self.seats[color].level().map(Level::number)),
            clock: self.clock,
        }
    }

    /// A clock comes back paused, as nobody is ready to move.
    fn restored(SheetSnapshot { content, is_saved, origin, is_imported, levels, clock }: SheetSnapshot) -> Sheet {
        let saved = Revision::fresh();
        Sheet {
            content,
            revision: if is_saved { saved } else { Revision::fresh() },
            saved: Some(saved),
            origin,
            is_imported,
            seats: ByColor::from_fn(|color| levels[color].and_then(Level::new).map_or(Seat::Person, Seat::Computer)),
            is_paused: clock.is_some(),
            clock,
        }
    }
}
