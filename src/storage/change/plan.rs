//! What is to become of one file, worked out before anything is written.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::SpooledTempFile;

use super::patch::Patch;
use crate::game::files::Format;
use crate::storage::draft::ensure_writable;
use crate::storage::save::Stop;
use crate::storage::save::splice::place_for_more;
use crate::storage::save::survey::ExistingGames;
use crate::storage::{Disk, FileError, FileStamp, Guard, TextStyle, if_present};

/// More new text than this waits on disk.
const TEXT_IN_MEMORY: usize = 16 << 20;

pub(crate) struct FilePlan {
    pub path: PathBuf,
    /// How the file stood when it was read. None if there was none.
    pub(super) stamp: Option<FileStamp>,
    pub(super) patches: Vec<Patch>,
    pub(super) text: Mutex<SpooledTempFile>,
    /// What it takes out of the file is PGN games, and can be read without the rest.
    pub(super) removes_whole_games: bool,
    /// It takes in games from other files, and loses none.
    pub(super) only_adds: bool,
    pub games_before: usize,
    pub games_after: usize,
    /// How many games stay with another text.
    pub rewritten: usize,
}

impl FilePlan {
    /// A plan that changes nothing yet. It is refused if the file may not be written.
    pub(super) fn of(disk: &dyn Disk, path: &Path) -> Result<FilePlan, Stop> {
        if let Some(reason) = FilePlan::why_read_only(disk, path)? {
            return Err(Stop::Refuse(format!("{reason}. Export its games to a PGN file, and change that")));
        }
        Ok(FilePlan {
            path: path.to_owned(),
            stamp: Guard::new(disk, path)?.stamp(),
            patches: Vec::new(),
            text: Mutex::new(SpooledTempFile::new(TEXT_IN_MEMORY)),
            removes_whole_games: false,
            only_adds: false,
            games_before: 0,
            games_after: 0,
            rewritten: 0,
        })
    }

    /// Returns a sentence if `path` is of a kind that is never changed.
    pub fn why_read_only(disk: &dyn Disk, path: &Path) -> io::Result<Option<&'static str>> {
        let metadata = if_present(disk.metadata(path))?;
        Ok(match metadata {
            Some(metadata) if metadata.is_dir() => Some("A folder cannot be changed as one file"),
            _ if Guard::new(disk, path)?.is_compressed()? => Some("A compressed file is read-only"),
            Some(metadata) if ensure_writable(path, &metadata).is_err() => Some("The file is read-only"),
            _ => None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    /// Puts `texts`, which are entries in `format` with `\n` line ends, after the file's games. A missing file is made.
    pub fn adding(
        disk: &dyn Disk,
        path: &Path,
        format: Format,
        texts: impl Iterator<Item = io::Result<String>>,
    ) -> Result<FilePlan, FileError> {
        let plan = || {
            if let Some(reason) = FilePlan::why_read_only(disk, path)? {
                return Err(Stop::Refuse(format!("{reason}: choose another name")));
            }
            let (mut plan, (opening, between, closing)) = (FilePlan::of(disk, path)?, format.frame());
            let survey = plan.stamp.map(|_| ExistingGames::of(disk, path, None)).transpose()?;
            survey.iter().try_for_each(|survey| survey.ensure_takes(format))?;
            let (old, lead, closing, style) = match survey {
                Some(survey) if !survey.is_blank() => {
                    let (at, lead, closing) = place_for_more(disk, path, &survey)?;
                    plan.games_before = survey.count;
                    (at..at, lead, closing, survey.style)
                }
                blank => (0..blank.map_or(0, |it| it.length), opening, closing, TextStyle::of_new_file(format)),
            };
            plan.games_after = plan.games_before;
            let added = plan.patch_with(old, |out| {
                let mut added = 0;
                for text in texts {
                    out.write_all(&style.encode(&[if added == 0 { lead } else { between }, &text?].concat()).0)?;
                    added += 1;
                }
                out.write_all(&style.encode(closing).0).map(|()| added)
            })?;
            (plan.games_after, plan.only_adds) = (plan.games_after + added, true);
            Ok(plan)
        };
        plan().map_err(|stop| stop.into_error(path))
    }

    /// Puts what `fill` writes in place of the whole file. `fill` returns the number of games.
    pub fn replacing(
        disk: &dyn Disk,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<usize>,
    ) -> Result<FilePlan, FileError> {
        let plan = || {
            let mut plan = FilePlan::of(disk, path)?;
            plan.games_after = plan.patch_with(0..plan.stamp.map_or(0, |stamp| stamp.0[0]), fill)?;
            Ok(plan)
        };
        plan().map_err(|stop: Stop| stop.into_error(path))
    }

    /// Has what `fill` writes take the place of `old`, which lies after every earlier patch.
    pub(super) fn patch_with<T>(
        &mut self,
        old: std::ops::Range<u64>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        let text = self.text.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        let start = io::Seek::stream_position(text)?;
        let mut out = BufWriter::new(&mut *text);
        let value = fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.patches.push(Patch { old, new_length: io::Seek::stream_position(text)? - start });
        Ok(value)
    }

    /// Removals that touch are one patch.
    pub(super) fn cut(&mut self, old: std::ops::Range<u64>) {
        match self.patches.last_mut() {
            Some(last) if last.new_length == 0 && last.old.end >= old.start && self.rewritten == 0 => {
                last.old = last.old.start.min(old.start)..old.end;
            }
            _ => self.patches.push(Patch { old, new_length: 0 }),
        }
    }
}

impl Stop {
    pub(super) fn into_error(self, path: &Path) -> FileError {
        match self {
            Stop::Ask(question) => FileError::new(path, question.to_string()),
            Stop::Refuse(message) => FileError::new(path, message),
            Stop::Fail(problem) => FileError::of_problem(path, problem),
        }
    }
}
