//! The new file as the old one with one range of bytes replaced, in the file's own line ends and encoding.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use super::Stop;
use super::survey::ExistingGames;
use crate::game::Content;
use crate::game::files::{Entry, Format, ProblemKind, Reader};
use crate::notation::pgn::{Utf8Stream, count_line_ends};
use crate::storage::Disk;

const DOS_END_OF_FILE: u8 = 0x1a;

pub(super) struct Splice {
    /// The bytes of the old file that go. None if all of it does.
    cut: Option<Range<u64>>,
    bytes: Vec<u8>,
    format: Format,
    /// Which game of how many the new file must hold it as.
    pub number: usize,
    pub count: usize,
    pub note: Option<String>,
}

impl Splice {
    pub fn whole_file(format: Format, content: &Content) -> Splice {
        Splice { cut: None, bytes: format.write(content).into(), format, number: 1, count: 1, note: None }
    }

    /// `text` in place of `old`, which is game `number`.
    pub fn over(
        disk: &dyn Disk,
        file: &Path,
        survey: &ExistingGames,
        number: usize,
        old: &Entry,
        text: &str,
    ) -> io::Result<Splice> {
        let (bytes, note) = survey.style.of_game(old).encode(text);
        let cut = Some(range_in_file(disk, file, survey, old)?);
        Ok(Splice { cut, bytes, format: survey.style.format, number, count: survey.count, note })
    }

    /// `text` after the last game.
    pub fn after(disk: &dyn Disk, file: &Path, survey: &ExistingGames, text: &str) -> io::Result<Splice> {
        let (at, lead, closing) = place_for_more(disk, file, survey)?;
        let (bytes, note) = survey.style.encode(&format!("{lead}{text}{closing}"));
        let count = survey.count + 1;
        Ok(Splice { cut: Some(at..at), bytes, format: survey.style.format, number: count, count, note })
    }

    /// Writes the new file, reading it back as it passes. Returns the saved game as a reader finds it.
    pub fn write(&self, disk: &dyn Disk, file: &Path, out: &mut dyn Write) -> Result<Entry, Stop> {
        let source: Box<dyn Read> = match &self.cut {
            Some(cut) => {
                let (head, mut tail) = (disk.open(file)?.take(cut.start), disk.open(file)?);
                tail.seek(SeekFrom::Start(cut.end))?;
                Box::new(head.chain(self.bytes.as_slice()).chain(tail))
            }
            None => Box::new(self.bytes.as_slice()),
        };
        let mut copying = Copying { source, out };
        let reader = Reader::new(&mut copying)?;
        let (format, mut count, mut saved) = (reader.format(), 0, None);
        for entry in reader {
            match entry {
                Ok(entry) => {
                    count += 1;
                    saved = saved.or((count == self.number).then_some(entry));
                }
                Err(problem) if problem.kind == ProblemKind::Io || saved.is_none() => return Err(Stop::Fail(problem)),
                Err(_) => {}
            }
        }
        io::copy(&mut copying, &mut io::sink())?;
        saved.filter(|_| format.mixes_with(self.format) && count == self.count).ok_or_else(|| {
            Stop::Refuse("The game would not read back as one game of this file: save it elsewhere, or as JSON".into())
        })
    }
}

/// Where games are added, and what must stand before and after them.
pub(in crate::storage) fn place_for_more(
    disk: &dyn Disk,
    file: &Path,
    survey: &ExistingGames,
) -> io::Result<(u64, &'static str, &'static str)> {
    let (_, between, closing) = survey.style.format.frame();
    if let Some(last @ Entry::Json(_)) = &survey.last {
        return Ok((range_in_file(disk, file, survey, last)?.end, between, ""));
    }
    let (end, line_ends) = end_of_text(disk, file, survey)?;
    Ok((end, &between[line_ends.min(between.len())..], closing))
}

fn range_in_file(disk: &dyn Disk, file: &Path, survey: &ExistingGames, entry: &Entry) -> io::Result<Range<u64>> {
    let range = entry.range();
    if survey.style.format == Format::Pgn {
        return Ok(range);
    }
    let mark_length = survey.style.mark.len() as u64;
    if !survey.style.encoding.is_utf16() {
        return Ok(mark_length + range.start..mark_length + range.end);
    }
    let mut text = BufReader::new(Utf8Stream::new(disk.open(file)?)?);
    let start = mark_length + utf16_length(text.by_ref().take(range.start))?;
    Ok(start..start + utf16_length(text.take(range.end - range.start))?)
}

/// How many bytes this UTF-8 takes as UTF-16: two for each first byte, and two more beyond the basic plane.
fn utf16_length(text: impl BufRead) -> io::Result<u64> {
    text.bytes().map(|byte| byte.map(|byte| 2 * (u64::from(byte & 0xc0 != 0x80) + u64::from(byte >= 0xf0)))).sum()
}

/// Where text can be added, and how many line ends stand just before that. Old programs read nothing past a Ctrl-Z.
fn end_of_text(disk: &dyn Disk, file: &Path, survey: &ExistingGames) -> io::Result<(u64, usize)> {
    let (mut file, mut tail) = (disk.open(file)?, Vec::new());
    file.seek(SeekFrom::Start(survey.length.saturating_sub(8)))?;
    file.take(8).read_to_end(&mut tail)?;
    let mark = tail.pop_if(|last| *last == DOS_END_OF_FILE && !survey.style.encoding.is_utf16());
    tail.retain(|&byte| byte != 0);
    let text_length = tail.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1);
    Ok((survey.length - u64::from(mark.is_some()), count_line_ends(&tail[text_length..])))
}

/// Writes to `out` whatever is read from it.
pub(in crate::storage) struct Copying<'a, R> {
    pub source: R,
    pub out: &'a mut dyn Write,
}

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.out.write_all(&buffer[..count])?;
        Ok(count)
    }
}
