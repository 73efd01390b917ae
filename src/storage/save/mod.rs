//! Saving a game: back where it came from, to a new file, over a file, or after a file's other games.

pub(super) mod splice;
mod style;
pub(super) mod survey;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use self::splice::Splice;
pub(crate) use self::style::TextStyle;
use self::survey::ExistingGames;
use super::{Disk, FileError, Guard, Locator, Origin};
use crate::game::Content;
use crate::game::files::{Format, Problem};
use crate::text::{counted, join_words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SaveTarget {
    /// In place of the game that was opened. The rest of its file stays byte for byte.
    Back(Origin),
    /// Never overwrites.
    New { path: PathBuf, format: Format },
    /// Whatever the file held is gone.
    Replace { path: PathBuf, format: Format },
    /// After the file's games, which must be in the same format. A missing file is made.
    Append { path: PathBuf, format: Format },
}

impl SaveTarget {
    pub fn path(&self) -> &Path {
        self.parts().0
    }

    pub fn format(&self) -> Format {
        self.parts().1
    }

    fn parts(&self) -> (&Path, Format) {
        use SaveTarget::{Append, Back, New, Replace};
        let (Back(Origin { path, format, .. })
        | New { path, format }
        | Replace { path, format }
        | Append { path, format }) = self;
        (path, *format)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    /// For the next save.
    pub origin: Origin,
    /// To be told to the user.
    pub notes: Vec<String>,
}

/// All but `Failed` call for a question to the user, and have changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("The file already exists, and has {}", counted(*games, "game"))]
    Exists { games: usize, can_append: bool },
    /// The file is gone, or the game is no longer in it as it was read.
    #[error("The file has been changed by something else since this game was read")]
    Changed,
    #[error("The game was only partly read, and saving over it would lose the rest")]
    PartlyRead,
    /// Or its name says so. Offer to save under another name.
    #[error("Compressed files are read-only: save the game under another name")]
    Compressed,
    /// The file is whole: the old one or, if only the last sync failed, the new.
    #[error(transparent)]
    Failed(#[from] FileError),
}

/// `SaveError`, before the path is known.
pub(super) enum Stop {
    Ask(SaveError),
    Refuse(String),
    Fail(Problem),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Fail(error.into())
    }
}

/// Streams, so a huge file costs time but little memory. Ask `Format::losses` first: they are not refused here.
pub(crate) fn save(disk: &dyn Disk, content: &Content, target: &SaveTarget) -> Result<Saved, SaveError> {
    try_save(disk, content, target).map_err(|stop| match stop {
        Stop::Ask(question) => question,
        Stop::Refuse(message) => FileError::new(target.path(), message).into(),
        Stop::Fail(problem) => FileError::of_problem(target.path(), problem).into(),
    })
}

fn try_save(disk: &dyn Disk, content: &Content, target: &SaveTarget) -> Result<Saved, Stop> {
    let format = target.format();
    if !format.can_hold(content) {
        return Err(Stop::Refuse(format!("{format} cannot hold a position that is not valid: save it as .txt")));
    }
    let guard = Guard::locked(disk, target.path())?;
    if guard.is_compressed()? {
        return Err(Stop::Ask(SaveError::Compressed));
    }
    let file = guard.file().to_owned();
    let splice = plan(disk, &file, guard.exists(), content, target)?;
    let entry = guard.replace(|out| splice.write(disk, &file, out))?;

    let mut notes = Vec::from_iter(splice.note);
    let losses = format.losses(content);
    notes.extend((!losses.is_empty()).then(|| format!("Saving as {format} dropped {}", join_words(losses, "and"))));
    if let (Content::Game(_), Some(problem)) = (content, entry.summarize(false).problem) {
        notes.push(format!("Tabiya will not be able to read all of this game back: {problem}"));
    }
    let (path, locator) = (std::path::absolute(target.path())?, Locator::of(&entry, splice.number));
    Ok(Saved { origin: Origin { path, format, locator, count: Some(splice.count), is_partial: false }, notes })
}

fn plan(disk: &dyn Disk, file: &Path, exists: bool, content: &Content, target: &SaveTarget) -> Result<Splice, Stop> {
    let format = target.format();
    match target {
        SaveTarget::Back(origin) if origin.is_partial => Err(Stop::Ask(SaveError::PartlyRead)),
        SaveTarget::Back(_) if !exists => Err(Stop::Ask(SaveError::Changed)),
        SaveTarget::Back(origin) => {
            let text = format.write_entry(content);
            let survey = ExistingGames::of(disk, file, Some((origin.locator, &text)))?;
            let Some((number, old)) = survey.found.as_ref().filter(|_| survey.style.format.mixes_with(format)) else {
                return Err(Stop::Ask(SaveError::Changed));
            };
            Ok(Splice::over(disk, file, &survey, *number, old, &text)?)
        }
        SaveTarget::New { .. } if exists => {
            let survey = ExistingGames::of(disk, file, None)?;
            Err(Stop::Ask(SaveError::Exists { games: survey.games(), can_append: survey.ensure_takes(format).is_ok() }))
        }
        SaveTarget::Append { .. } if exists => {
            let survey = ExistingGames::of(disk, file, None)?;
            survey.ensure_takes(format)?;
            if survey.is_blank() {
                return Ok(Splice::whole_file(format, content));
            }
            Ok(Splice::after(disk, file, &survey, &format.write_entry(content))?)
        }
        _ => Ok(Splice::whole_file(format, content)),
    }
}
