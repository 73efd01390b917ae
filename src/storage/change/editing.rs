//! Planning to remove and rewrite games where they stand.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::retagging::{in_file, retagged_json, retagged_pgn};
use super::{CHANGED_SINCE, FilePlan};
use crate::game::files::{Entry, Format, Reader};
use crate::notation::pgn::Encoding;
use crate::storage::disk::Source;
use crate::storage::save::Stop;
use crate::storage::save::survey::ExistingGames;
use crate::storage::{Disk, FileError, FileStamp, TextStyle};

/// What becomes of one game.
pub(crate) enum Fate {
    Keep,
    Remove,
    /// Each tag gets its value, or is removed if that is empty. The rest of a PGN game's text stays as it is.
    Retag(Vec<(String, String)>),
    /// An entry in the file's format, with `\n` line ends.
    Replace(String),
}

impl FilePlan {
    /// Asks `fate_of` about each game, counted from 0. If the games were chosen by number, `seen` is how the file
    /// stood then.
    pub fn editing(
        disk: &dyn Disk,
        path: &Path,
        seen: Option<FileStamp>,
        stop: &AtomicBool,
        mut fate_of: impl FnMut(usize, &Entry) -> Fate,
    ) -> Result<FilePlan, FileError> {
        let mut plan = || {
            let metadata = disk.metadata(path)?;
            if metadata.is_file() && seen.is_some_and(|seen| seen != FileStamp::of(&metadata)) {
                return Err(Stop::Refuse(CHANGED_SINCE.into()));
            }
            let mut editor = FileEditor::new(disk, path)?;
            for (number, entry) in Reader::new(disk.open(path)?)?.enumerate() {
                let entry = entry.map_err(Stop::Fail)?;
                if stop.load(Ordering::Relaxed) {
                    return Err(Stop::Refuse("Cancelled".into()));
                }
                editor.take(&entry, fate_of(number, &entry)).map_err(|why| {
                    Stop::Refuse(format!("Nothing was changed, because of game {}: {why}", number + 1))
                })?;
            }
            Ok(editor.finish())
        };
        plan().map_err(|stop| stop.into_error(path))
    }
}

/// Where an entry stands in its file, which is not JSON in UTF-16.
pub(super) fn range_of(entry: &Entry, style: &TextStyle) -> Range<u64> {
    let mark = if style.format == Format::Pgn { 0 } else { style.mark.len() as u64 };
    mark + entry.range().start..mark + entry.range().end
}

struct FileEditor {
    plan: FilePlan,
    style: TextStyle,
    /// The file again, and how far it has been read, for the blanks between its games.
    blanks: (BufReader<Box<dyn Source>>, u64),
    /// Where the last game that stays ends, and the JSON games since then, which go with a comma.
    kept_end: Option<u64>,
    removed: Option<Range<u64>>,
}

impl FileEditor {
    fn new(disk: &dyn Disk, path: &Path) -> Result<FileEditor, Stop> {
        let (plan, survey) = (FilePlan::of(disk, path)?, ExistingGames::of(disk, path, None)?);
        let style = survey.style;
        if let Some(damage) = survey.damage {
            return Err(Stop::Fail(damage));
        } else if style.format != Format::Pgn && (style.format != Format::Json || style.encoding.is_utf16()) {
            let advice = "Export its games to a PGN file, and change that";
            return Err(Stop::Refuse(format!("Only PGN, and JSON in UTF-8, are changed in place. {advice}")));
        }
        Ok(FileEditor { plan, style, blanks: (BufReader::new(disk.open(path)?), 0), kept_end: None, removed: None })
    }

    fn take(&mut self, entry: &Entry, fate: Fate) -> io::Result<()> {
        let range = range_of(entry, &self.style);
        self.plan.games_before += 1;
        let new = match (fate, entry) {
            (Fate::Remove, Entry::Pgn(_)) => {
                let end = self.end_of_blanks(range.end)?;
                self.plan.cut(range.start..end);
                return Ok(());
            }
            (Fate::Remove, _) => {
                self.removed = Some(self.removed.take().unwrap_or(range.clone()).start..range.end);
                return Ok(());
            }
            (Fate::Keep, _) => None,
            (Fate::Replace(text), _) => Some(self.style.of_game(entry).encode(&text).0),
            (Fate::Retag(tags), Entry::Pgn(game)) => Some(retagged_pgn(game, &tags, &self.style.of_game(entry))?),
            (Fate::Retag(tags), _) => {
                retagged_json(entry, &tags)?.map(|text| self.style.of_game(entry).encode(&text).0)
            }
        };
        if let Some(removed) = self.removed.take() {
            self.plan.cut(removed.start..range.start);
        }
        (self.kept_end, self.plan.games_after) = (Some(range.end), self.plan.games_after + 1);
        new.map_or(Ok(()), |new| self.rewrite(range.start, &in_file(entry.bytes().into(), &self.style), &new))
    }

    /// Only what differs is patched, so that one tag of every game of a large file takes little room.
    fn rewrite(&mut self, start: u64, old: &[u8], new: &[u8]) -> io::Result<()> {
        if old == new {
            return Ok(());
        }
        let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[head..], &new[head..]);
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let start = start + head as u64;
        self.plan.rewritten += 1;
        self.plan.patch_with(start..start + (old.len() - tail) as u64, |out| out.write_all(&new[..new.len() - tail]))
    }

    fn end_of_blanks(&mut self, mut end: u64) -> io::Result<u64> {
        let (file, at) = &mut self.blanks;
        file.seek_relative(end as i64 - *at as i64)?;
        let mut unit = [0; 2];
        let unit = &mut unit[..if self.style.encoding.is_utf16() { 2 } else { 1 }];
        *at = end;
        while file.fill_buf()?.len() >= unit.len() {
            file.read_exact(unit)?;
            *at += unit.len() as u64;
            let is_blank = match (self.style.encoding, &*unit) {
                (Encoding::Utf16Be, [0, byte]) | (Encoding::Utf16Le, [byte, 0]) | (_, [byte]) => {
                    byte.is_ascii_whitespace()
                }
                _ => false,
            };
            if !is_blank {
                break;
            }
            end = *at;
        }
        Ok(end)
    }

    fn finish(mut self) -> FilePlan {
        if let Some(removed) = self.removed.take() {
            self.plan.cut(self.kept_end.unwrap_or(removed.start)..removed.end);
        }
        let is_plain_pgn = self.style.format == Format::Pgn && !self.style.encoding.is_utf16();
        let removes = self.plan.games_after < self.plan.games_before;
        FilePlan { removes_whole_games: is_plain_pgn && removes && self.plan.rewritten == 0, ..self.plan }
    }
}
