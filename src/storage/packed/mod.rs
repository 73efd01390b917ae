//! Reading through zstd, gzip and zip, which are recognised by their first bytes.

mod frames;
#[cfg(test)]
mod tests;
mod zip;

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::frames::Frames;
use self::zip::ZipMembers;
use super::chessbase::BaseKind;

/// Games pack to about a fifth. Beyond this allowance and ratio, a file is built to waste time and memory.
pub(super) const FREE_BYTES: u64 = 128 << 20;
pub(super) const LARGEST_RATIO: u64 = 200;
/// A zip's table of contents is at its end, so one that comes through a pipe is held in memory.
const LARGEST_PIPED_ZIP: u64 = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Zstd,
    Gzip,
    Zip,
}

impl Packing {
    /// Whether `path` ends as a compressed file's name does.
    pub fn is_named(path: &Path) -> bool {
        const ENDINGS: [&str; 7] = ["zst", "gz", "zip", "bz2", "xz", "7z", "rar"];
        path.extension().is_some_and(|found| ENDINGS.iter().any(|known| found.eq_ignore_ascii_case(known)))
    }

    /// Leaves `source` at its start.
    pub fn of(source: &mut (impl Read + Seek)) -> io::Result<Option<Packing>> {
        let (start, is_last_part) = (first_bytes(source)?, ends_split_zip(source)?);
        source.rewind()?;
        if is_last_part {
            return Err(io::Error::other("this is the last of a zip file's several parts: join or unpack them first"));
        }
        Packing::of_start(&start)
    }

    fn of_start(start: &[u8]) -> io::Result<Option<Packing>> {
        let unknown =
            |name| Err(io::Error::other(format!("only zstd, gzip and zip are read: unpack this {name} file")));
        match start {
            // The second is a skippable frame, with which Lichess's files open.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Ok(Some(Packing::Zstd)),
            [0x1f, 0x8b, ..] => Ok(Some(Packing::Gzip)),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(Some(Packing::Zip)),
            // A zip that was to be split starts with one of these, even if one part was enough.
            [b'P', b'K', 7, 8, ..] | [b'P', b'K', b'0', b'0', ..] => Ok(Some(Packing::Zip)),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => unknown("bzip2"),
            [0xfd, b'7', b'z', b'X', ..] => unknown("xz"),
            [b'7', b'z', 0xbc, 0xaf, ..] => unknown("7-Zip"),
            [b'R', b'a', b'r', b'!', ..] => unknown("RAR"),
            _ if BaseKind::of_start(start).is_some() => {
                Err(io::Error::other("this is a ChessBase file: open it, or run `tabiya convert`, to make PGN of it"))
            }
            _ => Ok(None),
        }
    }
}

fn first_bytes(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(8).read_to_end(&mut start)?;
    Ok(start)
}

/// The last part of a split zip starts anywhere. Its closing record gives it away, by a part number that is not 0.
fn ends_split_zip(source: &mut (impl Read + Seek)) -> io::Result<bool> {
    let mut record = [0; 22];
    let Some(start) = source.seek(SeekFrom::End(0))?.checked_sub(record.len() as u64) else { return Ok(false) };
    source.seek(SeekFrom::Start(start))?;
    source.read_exact(&mut record)?;
    // The highest number only says that the true one is in a Zip64 record.
    Ok(record.starts_with(b"PK\x05\x06") && !matches!(record[4..6], [0, 0] | [0xff, 0xff]))
}

/// The text of a file, compressed or not.
pub(crate) fn unpack<'a>(mut source: impl Read + Seek + 'a) -> io::Result<Box<dyn Read + 'a>> {
    match Packing::of(&mut source)? {
        Some(Packing::Zip) => guarded(source, |source| Ok(Box::new(ZipMembers::new(source)?))),
        _ => unpack_stream(source),
    }
}

/// `unpack`, for a pipe.
pub(crate) fn unpack_stream<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let start = first_bytes(&mut source)?;
    let packing = Packing::of_start(&start)?;
    let source = Cursor::new(start).chain(source);
    match packing {
        None => Ok(Box::new(source)),
        Some(Packing::Zstd) => guarded(source, |source| Ok(Box::new(Frames::zstd(source)?))),
        Some(Packing::Gzip) => guarded(source, |source| Ok(Box::new(Frames::gzip(source)))),
        Some(Packing::Zip) => {
            let mut bytes = Vec::new();
            if source.take(LARGEST_PIPED_ZIP + 1).read_to_end(&mut bytes)? as u64 > LARGEST_PIPED_ZIP {
                return Err(io::Error::other("this zip file is too large for a pipe: give its name instead"));
            }
            unpack(Cursor::new(bytes))
        }
    }
}

struct Counted<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Ordering::Relaxed))
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }
}

struct Guarded<'a> {
    decoder: Box<dyn Read + 'a>,
    packed: Arc<AtomicU64>,
    unpacked: u64,
}

fn guarded<'a, R>(
    source: R,
    decoder: impl FnOnce(Counted<R>) -> io::Result<Box<dyn Read + 'a>>,
) -> io::Result<Box<dyn Read + 'a>> {
    let packed = Arc::new(AtomicU64::new(0));
    let decoder = decoder(Counted { source, count: Arc::clone(&packed) })?;
    packed.store(0, Ordering::Relaxed);
    Ok(Box::new(Guarded { decoder, packed, unpacked: 0 }))
}

impl Read for Guarded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            io::ErrorKind::UnexpectedEof => io::Error::other("the compressed file is cut off"),
            _ => io::Error::other(format!("the compressed file cannot be unpacked: {error}")),
        })?;
        self.unpacked += length as u64;
        if self.unpacked > FREE_BYTES + LARGEST_RATIO * self.packed.load(Ordering::Relaxed) {
            let limit = format!("the file unpacks to more than the limit of {LARGEST_RATIO} times its size");
            return Err(io::Error::other(limit));
        }
        Ok(length)
    }
}
