//! The files of one `.cbh` base, and its games one by one.

use std::fs;
use std::path::{Path, PathBuf};

use cbvault::pgn::PgnWriter;
use cbvault_format::cbh::{Batch, Entities, GameAnnotations, GameHeader, Headers, RECORD_SIZE, Wide};
use cbvault_format::file::DbFile;
use cbvault_format::game::RecordKind;

use super::comments::{readable_record, recoded_name};
use crate::game::files::Reader;
use crate::game::{Content, Tags};
use crate::storage::FileError;
use crate::text::{describe, excerpt};

/// The endings of the files that are read: headers, moves, players, events, annotators, sources, annotations, and the
/// offsets of a base beyond 4 GB.
pub(super) const PARTS: [&str; 8] = ["cbh", "cbg", "cbp", "cbt", "cbc", "cbs", "cba", "cbj"];
pub(super) const NEEDED_PARTS: &[&str] = PARTS.split_at(6).0;
/// The only version of the headers that any release of ChessBase is known to write.
const VERSION: u8 = 1;

/// In a `.cbh` file of this many bytes.
pub(super) fn records_in(length: u64) -> usize {
    (length / RECORD_SIZE as u64).saturating_sub(1) as usize
}

/// The file of the same name as `path` with this ending, in small letters or in capitals.
pub(super) fn part_beside(path: &Path, ending: &str) -> Option<PathBuf> {
    [ending.to_owned(), ending.to_uppercase()]
        .map(|ending| path.with_extension(ending))
        .into_iter()
        .find(|p| p.is_file())
}

pub(super) struct OpenBase {
    headers: Headers,
    moves: DbFile,
    names: Entities,
    annotations: Option<DbFile>,
    wide: Option<Wide>,
    /// How many records its header counts beyond those that the file has.
    pub missing: usize,
}

/// What one place in a base holds.
pub(super) enum BaseRecord {
    /// With the reason, if its annotations could not be read and were left out.
    Game(Box<Content>, Option<String>),
    Failed(String),
    /// One of the pages of text that can stand between games.
    Text,
    Deleted,
}

/// The cause alone. The paths that `cbvault` names may be those of a scratch folder.
fn cause(error: &cbvault_format::Error) -> String {
    use cbvault_format::Error;
    let part = error.path().and_then(Path::extension).map(|ending| ending.to_string_lossy());
    let what = match error {
        Error::Io { source, .. } => describe(source),
        Error::Corrupt { detail, .. } => detail.clone(),
        Error::Truncated { .. } => "it is cut off".into(),
        Error::Move { ply, detail, .. } => format!("half-move {ply}: {detail}"),
        other => other.to_string(),
    };
    part.map_or_else(|| what.clone(), |part| format!("in the .{part} file, {what}"))
}

impl OpenBase {
    pub fn beside(path: &Path) -> Result<OpenBase, FileError> {
        OpenBase::open(path).map_err(|why| FileError::new(path, why))
    }

    pub fn open(path: &Path) -> Result<OpenBase, String> {
        let damaged = |error| format!("The ChessBase base is damaged: {}", cause(&error));
        let length = fs::metadata(path).map_err(|error| describe(&error))?.len();
        if length < RECORD_SIZE as u64 {
            return Err("This is not a ChessBase base: the file is too short".into());
        }
        let mut header = [0; 10];
        DbFile::open_unmapped(path.to_owned()).and_then(|file| file.read_into(0, &mut header)).map_err(damaged)?;
        let [.., high, low, version, a, b, c, d] = header;
        if usize::from(u16::from_be_bytes([high, low])) != RECORD_SIZE {
            return Err("This is not a ChessBase base, or it is of a version that is not known".into());
        } else if version > VERSION {
            return Err(format!("This ChessBase base is of version {version}, and only {VERSION} can be read"));
        } else if !length.is_multiple_of(RECORD_SIZE as u64) {
            return Err("The ChessBase base is damaged: its .cbh file is cut off".into());
        }
        let lacks = |part: &str| {
            let name = path.with_extension(part).file_name().unwrap_or_default().to_string_lossy().into_owned();
            format!("{name} is missing. A ChessBase base is all the files of its name, so copy them together")
        };
        let parts = NEEDED_PARTS[1..].iter().map(|part| part_beside(path, part).ok_or_else(|| lacks(part)));
        let moves = DbFile::open(parts.collect::<Result<Vec<_>, _>>()?.swap_remove(0)).map_err(damaged)?;
        // `cbvault` finds a file whose ending is in capitals only if the path names its folder.
        let stem = std::path::absolute(path).map_err(|error| describe(&error))?.with_extension("");
        let annotations = part_beside(path, "cba").map(DbFile::open).transpose().map_err(damaged)?;
        let headers = Headers::open_path(path.to_owned()).map_err(damaged)?;
        let missing = u32::from_be_bytes([a, b, c, d]).saturating_sub(1).saturating_sub(headers.records()) as usize;
        let is_wide = |file: &DbFile| file.size().is_ok_and(|size| size > u32::MAX.into());
        let wide = annotations.iter().chain([&moves]).any(is_wide).then(|| Wide::open(&stem)).transpose();
        let (names, wide) = (Entities::open(&stem).map_err(damaged)?, wide.map_err(damaged)?);
        Ok(OpenBase { headers, moves, names, annotations, wide, missing })
    }

    pub fn records(&self) -> usize {
        self.headers.records() as usize
    }

    /// Who played game `number`, which counts from 1, as far as that can be read.
    pub fn players(&self, number: usize) -> Option<String> {
        let header = self.headers.record(number as u32).ok()?;
        let name = |id| {
            let name = self.names.player(id).ok().flatten().map(|player| recoded_name(&player.pgn()));
            excerpt(name.as_deref().filter(|name| !name.is_empty()).unwrap_or("?"))
        };
        Some(format!("{} - {}", name(header.white()), name(header.black())))
    }

    /// `number` counts from 1.
    pub fn record(&self, number: usize, writer: &mut PgnWriter) -> BaseRecord {
        let header = match self.headers.record(number as u32) {
            Ok(header) => header,
            Err(error) => return BaseRecord::Failed(cause(&error)),
        };
        match header.kind() {
            _ if header.is_deleted() => return BaseRecord::Deleted,
            RecordKind::Text => return BaseRecord::Text,
            RecordKind::Game => {}
            _ => return BaseRecord::Failed("its record in the .cbh file is damaged".into()),
        }
        let annotated = self.annotations_of(&header).and_then(|record| self.game(&header, record.as_deref(), writer));
        match annotated {
            Ok(game) => BaseRecord::Game(game, None),
            Err(why) => match self.game(&header, None, writer) {
                Ok(game) => BaseRecord::Game(game, Some(why)),
                Err(why) => BaseRecord::Failed(why),
            },
        }
    }

    fn annotations_of(&self, header: &GameHeader) -> Result<Option<Vec<u8>>, String> {
        use cbvault_format::cbh::annotations::{HEAD, MAX_ANNOTATION_RECORD, record_size};
        let short = (header.moves_offset(), header.annotations_offset());
        if short.1 == 0 {
            return Ok(None);
        }
        let file = self.annotations.as_ref().ok_or("the .cba file is missing")?;
        let read = || {
            let at =
                self.wide.as_ref().map_or(Ok(short.1.into()), |wide| wide.offsets(header.id(), short).map(|o| o.1))?;
            let record = file.read(at, record_size(&file.read(at, HEAD)?).min(MAX_ANNOTATION_RECORD))?;
            readable_record(&record, &GameAnnotations::parse(file.path(), &record, header.id())?)
        };
        read().map(Some).map_err(|error| cause(&error))
    }

    fn game(&self, header: &GameHeader, notes: Option<&[u8]>, writer: &mut PgnWriter) -> Result<Box<Content>, String> {
        let (id, failed) = (header.id(), |error| cause(&error));
        let batch = Batch::open(&self.headers, &self.moves, self.wide.as_ref(), id, id).map_err(failed)?;
        let (mut scratch, mut text) = (Vec::new(), Vec::new());
        let moves = batch.moves_of(header, &mut scratch).map_err(failed)?;
        let notes = notes.map(|record| GameAnnotations::parse(Path::new("base.cba"), record, id));
        let notes = notes.transpose().map_err(failed)?;
        writer
            .write_game(&mut text, header, &self.names, &moves, notes.as_ref())
            .map_err(|error| error.downcast().map_or_else(|error| describe(&error), failed))?;

        let mut entries = Reader::new(text.as_slice()).map_err(|error| describe(&error))?;
        let (Some(Ok(entry)), None) = (entries.next(), entries.next()) else {
            return Err("it does not make one game of PGN".into());
        };
        let mut read = entry.read();
        if let Some(problem) = read.problem.take() {
            return Err(problem.message);
        }
        self.complete_tags(header, &mut read.game.tags);
        Ok(Box::new(read.into_content()))
    }

    fn complete_tags(&self, header: &GameHeader, tags: &mut Tags) {
        if let Ok(Some(annotator)) = self.names.annotator(header.annotator())
            && !annotator.is_empty()
        {
            tags.set("Annotator", annotator);
        }
        for name in ["White", "Black", "Event", "Site", "Annotator"] {
            if let Some(value) = tags.get(name).filter(|value| !value.is_ascii()).map(recoded_name) {
                tags.set(name, value);
            }
        }
    }
}
