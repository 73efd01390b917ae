//! Writing all of a base's games in another format, on every core and in the base's order.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use cbvault::pgn::PgnWriter;
use rayon::prelude::*;

use super::archive::Archive;
use super::base::{BaseRecord, OpenBase};
use super::{BaseKind, ChessBase, unreadable};
use crate::game::files::Format;
use crate::storage::{FileError, no_such_game};
use crate::text::{counted, printable};

/// Between two reports, and at most in memory.
const BATCH: usize = 1024;
/// How much of the work on an archive is unpacking it, in percent.
const UNPACKING: u64 = 10;

pub(crate) enum ConversionNews {
    Percent(usize),
    /// A sentence, safe for a terminal, on a game that failed or on damage to the base.
    Fault(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conversion {
    pub written: usize,
    /// Games that were left out because they could not be read.
    pub failed: usize,
    /// Those of the written games whose annotations could not be read.
    pub bare: usize,
    pub texts: usize,
    pub deleted: usize,
    /// What the format has no room for.
    pub losses: Vec<&'static str>,
}

impl Conversion {
    /// What is not in the result, in a few words each.
    pub fn shortfall(&self) -> Vec<String> {
        let parts = [
            (self.failed, "game", "failed"),
            (self.bare, "game", "came without annotations"),
            (self.deleted, "game", "marked as deleted stayed behind"),
            (self.texts, "text", "stayed behind"),
        ];
        let some = parts.into_iter().filter(|part| part.0 > 0);
        some.map(|(count, noun, fate)| format!("{} {fate}", counted(count, noun))).collect()
    }
}

struct Converter<'a> {
    path: &'a Path,
    format: Format,
    /// The records to convert, numbered from 0 through all of an archive's bases.
    wanted: Range<usize>,
    /// How many records the earlier bases have, and how many they all do.
    before: usize,
    total: usize,
    out: &'a mut dyn Write,
    watch: &'a mut dyn FnMut(ConversionNews) -> ControlFlow<()>,
    tally: Conversion,
}

impl ChessBase {
    /// Writes every game to `out`, or only game `only`, counted from 1. It is an error if none can be written, or if
    /// `watch` breaks. An error that is not the output's holds a `FileError`.
    pub fn convert(
        &self,
        (format, only): (Format, Option<usize>),
        out: &mut dyn Write,
        watch: &mut dyn FnMut(ConversionNews) -> ControlFlow<()>,
    ) -> io::Result<Conversion> {
        let (path, total) = (&self.path, self.offer().map_err(unreadable)?.games);
        let refuse = |why: String| Err(unreadable(FileError::new(path, why)));
        let wanted = match only {
            Some(number) if !(1..=total).contains(&number) => return refuse(no_such_game(number, total)),
            Some(number) => number - 1..number,
            None if total > 1 && !format.holds_many() => {
                return refuse(format!("A {format} holds one game; choose it with --game"));
            }
            None => 0..total,
        };
        let mut converter =
            Converter { path, format, wanted, before: 0, total, out, watch, tally: Conversion::default() };
        match self.kind {
            BaseKind::Base => converter.write_base(&OpenBase::beside(path).map_err(unreadable)?, 0)?,
            BaseKind::Archive => converter.write_archive(&Archive::open(path).map_err(unreadable)?)?,
        }
        match converter.tally {
            Conversion { written: 0, failed: 0, .. } => refuse("There are no games to convert".into()),
            Conversion { written: 0, .. } => refuse("No game could be read, so nothing was written".into()),
            tally => out.write_all(format.frame().2.as_bytes()).map(|()| tally),
        }
    }
}

impl Converter<'_> {
    fn tell(&mut self, news: ConversionNews) -> io::Result<()> {
        match (self.watch)(news) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(unreadable(FileError::new(self.path, "The conversion was stopped"))),
        }
    }

    fn tell_fault(&mut self, words: &str) -> io::Result<()> {
        self.tell(ConversionNews::Fault(printable(words).into_owned()))
    }

    /// `percent` is of the work on the present base, which has `records`.
    fn tell_progress(&mut self, records: usize, percent: u64) -> io::Result<()> {
        self.tell(ConversionNews::Percent((100 * self.before + records * percent as usize) / self.total.max(1)))
    }

    fn write_archive(&mut self, archive: &Archive) -> io::Result<()> {
        for packed in &archive.bases {
            let scratch = tempfile::Builder::new().prefix("tabiya-").tempdir();
            let scratch = scratch.map_err(|error| unreadable(FileError::io(&std::env::temp_dir(), &error)))?;
            let report = |done, total: u64| self.tell_progress(packed.records(), UNPACKING * done / total.max(1));
            let (headers, checksums_hold) = archive.unpack(packed, scratch.path(), report)?;
            if !checksums_hold {
                self.tell_fault("The archive fails its checksum, so some names, moves or comments may be wrong")?;
            }
            let base = OpenBase::open(&headers).map_err(|why| unreadable(FileError::new(self.path, why)))?;
            // Unix keeps open files that have no name, so from here on not even a kill leaves them behind.
            let _kept_while_read = if cfg!(unix) { scratch.close().err().and(None) } else { Some(scratch) };
            self.write_base(&base, UNPACKING)?;
            drop(base);
        }
        Ok(())
    }

    /// `done` percent of the work on it has been done already.
    fn write_base(&mut self, base: &OpenBase, done: u64) -> io::Result<()> {
        let (format, records) = (self.format, base.records());
        let own =
            self.wanted.start.saturating_sub(self.before)..self.wanted.end.saturating_sub(self.before).min(records);
        for first in own.clone().step_by(BATCH) {
            let batch = first + 1..own.end.min(first + BATCH) + 1;
            let convert = |writer: &mut PgnWriter, number| RecordText::of(base.record(number, writer), format);
            let texts: Vec<_> = batch.clone().into_par_iter().map_init(PgnWriter::new, convert).collect();
            for (number, text) in batch.clone().zip(texts) {
                if let Some(fault) = self.write(text)? {
                    let players = base.players(number).map_or(String::new(), |players| format!(" ({players})"));
                    self.tell_fault(&format!("Game {}{players} {fault}", self.before + number))?;
                }
            }
            self.tell_progress(records, done + (100 - done) * (batch.end - 1) as u64 / records as u64)?;
        }
        if base.missing > 0 && self.wanted.len() == self.total {
            self.tally.failed += base.missing;
            self.tell_fault(&format!("The .cbh file is cut off: it lacks the last {}", counted(base.missing, "game")))?;
        }
        self.before += records;
        Ok(())
    }

    /// Returns what went wrong with the game, to follow its name.
    fn write(&mut self, record: RecordText) -> io::Result<Option<String>> {
        let ((opening, between, _), tally) = (self.format.frame(), &mut self.tally);
        match record {
            RecordText::Game { text, mut losses, bare } => {
                write!(self.out, "{}{text}", if tally.written == 0 { opening } else { between })?;
                losses.retain(|loss| !tally.losses.contains(loss));
                tally.losses.append(&mut losses);
                (tally.written, tally.bare) = (tally.written + 1, tally.bare + usize::from(bare.is_some()));
                return Ok(bare.map(|why| format!("has lost its annotations: {why}")));
            }
            RecordText::Failed(why) => {
                tally.failed += 1;
                return Ok(Some(format!("was left out: {why}")));
            }
            RecordText::Text => tally.texts += 1,
            RecordText::Deleted => tally.deleted += 1,
        }
        Ok(None)
    }
}

/// A `BaseRecord` whose game has been written.
enum RecordText {
    Game { text: String, losses: Vec<&'static str>, bare: Option<String> },
    Failed(String),
    Text,
    Deleted,
}

impl RecordText {
    fn of(record: BaseRecord, format: Format) -> RecordText {
        match record {
            BaseRecord::Game(game, bare) => match format.write_checked(&game) {
                Ok(text) => RecordText::Game { text, losses: format.losses(&game), bare },
                Err(why) => RecordText::Failed(why),
            },
            BaseRecord::Failed(why) => RecordText::Failed(why),
            BaseRecord::Text => RecordText::Text,
            BaseRecord::Deleted => RecordText::Deleted,
        }
    }
}
