//! Planning a change to some games of a file, and saying what it would do.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::subset::Sieve;
use super::{Error, Hit, Index, Merger, NameRules, Query, Subset, TagChange, games, grouped};
use crate::game::files::{Entry, Format};
use crate::game::{Content, Tags};
use crate::storage::{Change, Disk, Fate, FileError, FilePlan, fnv64};
use crate::text::counted;

/// How many games a preview names.
const NAMED_GAMES: usize = 4;

/// What a user wants done to the chosen games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Chore {
    Delete,
    Copy(PathBuf, Format),
    Move(PathBuf, Format),
    SetTag(TagChange),
    /// In all the games of the file, whichever are chosen.
    Rename {
        from: String,
        rules: NameRules,
        to: String,
    },
    MergeCopies,
    /// Writes a new file of all the games with their copies merged.
    WriteDistinct(PathBuf, Format),
}

/// A change that has been worked out, and not yet made.
pub(crate) struct Proposal {
    /// What it would do, or why there is nothing to do.
    pub preview: String,
    pub change: Option<Change>,
    /// The games that have copies, each group together.
    pub copies: Option<Subset>,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => "The other game stays as it is.".into(),
        _ => format!("The other {} stay as they are.", games(count)),
    }
}

/// What a planner has to hand.
pub(crate) struct Keeper<'a> {
    pub index: &'a Index,
    pub disk: &'a dyn Disk,
    pub stop: &'a AtomicBool,
}

impl Keeper<'_> {
    /// `hits` are in the order in which they are listed.
    pub fn propose(&self, chore: &Chore, hits: &[Hit]) -> Result<Proposal, Error> {
        let (file, chosen) = (name_of(self.index.path()), games(hits.len()));
        match chore {
            Chore::Rename { from, rules, to } => self.rename(from, rules, to),
            _ if hits.is_empty() => Ok(Proposal::of_nothing("No game is chosen")),
            Chore::Delete => {
                let plan = self.editing(hits, |_| Fate::Remove)?;
                let preview =
                    format!("Delete {chosen} from {file}?\n{}{}", self.named(hits)?, others(plan.games_after));
                Ok(self.proposal(preview, format!("Deleted {chosen} from {file}"), vec![plan]))
            }
            Chore::Copy(to, format) => self.transfer(hits, to, *format, false),
            Chore::Move(to, format) => self.transfer(hits, to, *format, true),
            Chore::SetTag(change) => self.set_tag(hits, change),
            Chore::MergeCopies => self.merge_copies(hits),
            Chore::WriteDistinct(to, format) => self.write_distinct(hits, to, *format),
        }
    }

    fn proposal(&self, preview: String, title: String, files: Vec<FilePlan>) -> Proposal {
        Proposal { preview, change: Some(Change { title, listed: self.index.path().into(), files }), copies: None }
    }

    fn editing(&self, hits: &[Hit], mut fate_of: impl FnMut(&Entry) -> Fate) -> Result<FilePlan, FileError> {
        let chosen = Sieve::of(Some(hits.iter().map(|hit| hit.game)), self.index);
        let fate_of = |game, entry: &Entry| if chosen.has(game) { fate_of(entry) } else { Fate::Keep };
        FilePlan::editing(self.disk, self.index.path(), Some(self.index.edition().0), self.stop, fate_of)
    }

    /// A line for each of the first games.
    fn named(&self, hits: &[Hit]) -> Result<String, Error> {
        let mut lines = String::new();
        for game in self.index.rows(&hits[..hits.len().min(NAMED_GAMES)])? {
            lines += &format!("{}: {}\n", game.hit.number(), game.citation());
        }
        if hits.len() > NAMED_GAMES {
            lines += &format!("and {} more.\n", grouped(hits.len() - NAMED_GAMES));
        }
        Ok(lines)
    }

    fn ensure_other_file(&self, to: &Path) -> Result<(), FileError> {
        if same_file::is_same_file(to, self.index.path()).unwrap_or(false) {
            return Err(FileError::new(to, "The games come from this file: choose another name"));
        }
        Ok(())
    }

    fn transfer(&self, hits: &[Hit], to: &Path, format: Format, removes: bool) -> Result<Proposal, Error> {
        self.ensure_other_file(to)?;
        let (places, cut_short, mut has_unreadable_text) = (self.index.places(hits)?, Cell::new(0), false);
        let texts = self.index.texts(&places, to, format, &cut_short)?;
        let remove = |entry: &Entry| {
            has_unreadable_text |= entry.has_unreadable_text();
            Fate::Remove
        };
        let removal = removes.then(|| self.editing(hits, remove)).transpose()?;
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
        let (from, name, chosen) = (name_of(self.index.path()), name_of(to), games(hits.len()));
        let place = match addition.games_before {
            0 => format!("{name}, which has no games yet"),
            count => format!("{name}, after its {}", games(count)),
        };
        let (verb, done) = if removes { ("Move", "Moved") } else { ("Copy", "Copied") };
        let mut preview = format!("{verb} {chosen} from {from} to {place}?\n{}", self.named(hits)?);
        if cut_short.get() > 0 {
            preview += &format!("{} can be written only up to the fault.\n", counted(cut_short.get(), "broken game"));
        }
        preview += &removal.as_ref().map_or(String::new(), |plan| others(plan.games_after));
        let title = format!("{done} {chosen} from {from} to {name}");
        Ok(self.proposal(preview, title, [addition].into_iter().chain(removal).collect()))
    }

    fn set_tag(&self, hits: &[Hit], TagChange { name, value, in_words }: &TagChange) -> Result<Proposal, Error> {
        // The seven tags that PGN requires are never left out.
        let unknown = Tags::ROSTER.into_iter().find(|tag| tag.0 == name && value.is_empty());
        let tags = vec![(name.clone(), unknown.map_or(value.as_str(), |tag| tag.1).to_owned())];
        let plan = self.editing(hits, |_| Fate::Retag(tags.clone()))?;
        let (file, changed) = (name_of(self.index.path()), games(plan.rewritten));
        let (asked, done) = match in_words.as_ref().unwrap_or(value) {
            _ if plan.is_empty() => return Ok(Proposal::of_nothing(format!("{name} is like that already"))),
            shown if shown.is_empty() => (format!("Clear {name}"), format!("Cleared {name}")),
            shown => (format!("Set {name} to \"{shown}\""), format!("Set {name} to \"{shown}\"")),
        };
        let named = if plan.rewritten == hits.len() { self.named(hits)? } else { String::new() };
        let preview = format!("{asked} in {changed} of {file}?\n{named}{}", others(plan.games_after - plan.rewritten));
        Ok(self.proposal(preview, format!("{done} in {changed} of {file}"), vec![plan]))
    }

    fn rename(&self, from: &str, rules: &NameRules, to: &str) -> Result<Proposal, Error> {
        let query = Query { player: from.into(), name_rules: rules.clone(), ..Query::default() };
        let Some(mut player) = self.index.players_of(&query)?.pop() else {
            return Ok(Proposal::of_nothing("No player is named"));
        };
        if player.spellings.is_empty() {
            return Ok(Proposal::of_nothing(player.to_string()));
        }
        player.spellings.retain(|spelling| spelling.name != to);
        let plan = self.editing(&self.index.search(&query)?, |entry| {
            let tags = entry.tags();
            let own = ["White", "Black"].into_iter().filter(|side| player.takes(tags.get(side)));
            Fate::Retag(own.map(|side| (side.into(), to.into())).collect())
        })?;
        if plan.is_empty() {
            return Ok(Proposal::of_nothing(format!("Every game has \"{to}\" already")));
        }
        let (place, rest) =
            (format!("{} of {}", games(plan.rewritten), name_of(self.index.path())), plan.games_after - plan.rewritten);
        let preview = format!("Write \"{to}\" in {place}? It replaces:\n{}\n{}", player.taken(), others(rest));
        Ok(self.proposal(preview, format!("Renamed {from} to \"{to}\" in {place}"), vec![plan]))
    }

    fn merge_copies(&self, hits: &[Hit]) -> Result<Proposal, Error> {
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
        if let Some(reason) = FilePlan::why_read_only(self.disk, path).map_err(|error| FileError::io(path, &error))? {
            return Ok(Proposal { preview: format!("{found}\n{reason}."), change: None, copies });
        }
        let merger = self.index.merger(&groups, self.stop)?;
        let plan = self.index.plan_merger(self.disk, &merger, self.stop)?;
        let preview =
            format!("{found}\n{} {} would then have {}.", merger.outcome(), name_of(path), games(plan.games_after));
        let title = format!("Merged away {} in {}", duplicates(merger.dropped()), name_of(path));
        let change = (!plan.is_empty()).then(|| Change { title, listed: path.into(), files: vec![plan] });
        Ok(Proposal { preview, change, copies })
    }

    fn write_distinct(&self, hits: &[Hit], to: &Path, format: Format) -> Result<Proposal, Error> {
        if self.disk.metadata(to).is_ok() {
            return Err(FileError::new(to, "The file exists already: choose another name").into());
        }
        let merger = self.index.merger(&self.index.duplicates(hits, self.stop)?, self.stop)?;
        let plan = FilePlan::replacing(self.disk, to, |out| Ok(self.index.write_merged(&merger, format, out)?.games))?;
        let what = format!("{} to {}, without {}", games(plan.games_after), name_of(to), duplicates(merger.dropped()));
        Ok(self.proposal(format!("Write {what}?\n{}", merger.outcome()), format!("Wrote {what}"), vec![plan]))
    }
}

fn duplicates(count: usize) -> String {
    format!("{} duplicate{}", grouped(count), if count == 1 { "" } else { "s" })
}

impl Merger {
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

impl Proposal {
    fn of_nothing(reason: impl Into<String>) -> Proposal {
        Proposal { preview: reason.into(), change: None, copies: None }
    }
}

/// New versions of games. Each finds its place by the text that it was made from, so the file may change meanwhile.
#[derive(Default)]
pub(crate) struct NewVersions(HashMap<u64, String>);

impl NewVersions {
    pub fn has(&self, old: &Entry) -> bool {
        self.0.contains_key(&fnv64(old.bytes()))
    }

    pub fn add(&mut self, old: &Entry, new: &Content) -> Result<(), String> {
        self.0.insert(fnv64(old.bytes()), old.format().write_checked(new)?);
        Ok(())
    }

    /// `verb` says in the past tense what was done to the games. None if the file has none of them.
    pub fn change(&self, disk: &dyn Disk, path: &Path, verb: &str) -> Result<Option<Change>, FileError> {
        let fate = |_, old: &Entry| self.0.get(&fnv64(old.bytes())).cloned().map_or(Fate::Keep, Fate::Replace);
        let plan = FilePlan::editing(disk, path, None, &AtomicBool::new(false), fate)?;
        let title = format!("{verb} {} of {}", games(plan.rewritten), name_of(path));
        Ok((!plan.is_empty()).then(|| Change { title, listed: path.into(), files: vec![plan] }))
    }
}
