//! One pass over the file that is about to be saved into.

use std::io::{self, Seek};
use std::path::Path;

use super::{Stop, TextStyle};
use crate::game::files::{Entry, Format, Problem, ProblemKind, Reader};
use crate::notation::pgn::{Encoding, decode};
use crate::storage::origin::text_of;
use crate::storage::{Disk, Locator};
use crate::text::unix_lines;

pub(in crate::storage) struct ExistingGames {
    /// Unless the file's first bytes declare an encoding, it has that of the first game that is not ASCII.
    pub style: TextStyle,
    pub length: u64,
    pub count: usize,
    /// The game that was looked for, and its number now.
    pub found: Option<(usize, Entry)>,
    pub last: Option<Entry>,
    /// What ended the reading early.
    pub damage: Option<Problem>,
}

impl ExistingGames {
    /// `wanted` is a game as it was read, and as it is now. The second is in the file already if the last save
    /// failed, or the process died, just after the rename.
    pub fn of(disk: &dyn Disk, path: &Path, wanted: Option<(Locator, &str)>) -> Result<ExistingGames, Stop> {
        let (style, mut file) = (TextStyle::of_file(disk, path)?, disk.open(path)?);
        let length = file.seek(io::SeekFrom::End(0))?;
        file.rewind()?;
        let reader = Reader::new(file)?;
        let mut survey = ExistingGames { style, length, count: 0, found: None, last: None, damage: None };
        let mut best = None;
        for entry in reader {
            let entry = match entry {
                Ok(entry) => entry,
                Err(problem) if problem.kind == ProblemKind::Io => return Err(Stop::Fail(problem)),
                Err(damage) => return Ok(ExistingGames { damage: Some(damage), ..survey }),
            };
            survey.count += 1;
            if survey.style.encoding == Encoding::Ascii {
                survey.style.encoding = Encoding::of(entry.bytes());
            }
            let rank = wanted.and_then(|(locator, text)| rank(&entry, survey.count, locator, text));
            if rank.is_some() && (best.is_none() || rank < best) {
                (best, survey.found) = (rank, Some((survey.count, entry.clone())));
            }
            survey.last = Some(entry);
        }
        Ok(survey)
    }

    /// Any text passes for a script, so one counts as a game only if something of it can be read.
    pub fn games(&self) -> usize {
        match self.last.as_ref().filter(|_| self.style.format == Format::Txt).map(|script| script.summarize(false)) {
            Some(script) if script.problem.is_some() && script.plies == 0 => 0,
            _ => self.count,
        }
    }

    /// Whether the file has nothing to keep.
    pub fn is_blank(&self) -> bool {
        self.length == 0 || self.style.format == Format::Json && self.count == 0 && self.damage.is_none()
    }

    /// Refuses unless a game in `format` can be added.
    pub fn ensure_takes(&self, format: Format) -> Result<(), Stop> {
        match &self.damage {
            Some(damage) => Err(Stop::Fail(damage.clone())),
            None if self.length == 0 => Ok(()),
            None if !self.style.format.mixes_with(format) => {
                Err(Stop::Refuse(format!("The file is not {format}, so nothing was added")))
            }
            None if !format.holds_many() => Err(Stop::Refuse(format!("A {format} holds only one game"))),
            None => Ok(()),
        }
    }
}

/// Lower is better: of identical games, the one nearest to the number that it had. None for another game.
fn rank(entry: &Entry, number: usize, locator: Locator, new_text: &str) -> Option<usize> {
    let is_saved_already = || unix_lines(&decode(text_of(entry))) == new_text;
    (locator.fingerprint.fits(entry) || number == locator.number && is_saved_already())
        .then(|| number.abs_diff(locator.number))
}
