//! A `.cbv` archive: a table of its members, and then each member in packed blocks.
//!
//! `cbvault` unpacks the blocks. Its own reader of the table is not used, as it refuses names that are not UTF-8, as
//! Windows writes them, and holds each member in memory. No member's name ever becomes a path here.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cbvault_format::archive::{Mode, huffman, lz};

use super::base::{NEEDED_PARTS, PARTS, records_in};
use super::{BaseKind, NEWER_FORMAT, unreadable};
use crate::storage::FileError;
use crate::storage::packed::{FREE_BYTES, LARGEST_RATIO};
use crate::text::excerpt;

const HEADER: usize = 8;
/// A row of the table has the name, and then the member's offset, packed size and size. Newer versions add to that.
const NAME: usize = 128;
const SHORTEST_ROW: usize = NAME + 12;
/// How far back a block may refer to what came before it.
const WINDOW: usize = 4200;

pub(super) struct Archive {
    path: PathBuf,
    /// In the order of their names.
    pub bases: Vec<PackedBase>,
}

/// Its members, by their endings in `PARTS`.
pub(super) struct PackedBase(HashMap<&'static str, Member>);

struct Member {
    name: String,
    offset: u64,
    packed: u64,
    size: u64,
}

fn damaged(path: &Path, what: impl std::fmt::Display) -> FileError {
    FileError::new(path, format!("The ChessBase archive is damaged: {what}"))
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive, FileError> {
        let (members, mut bases) = (read_table(path)?, BTreeMap::<_, HashMap<_, _>>::new());
        let has_newer = members.iter().any(|member| member.name.to_lowercase().ends_with(".2cbh"));
        for member in members {
            let name = member.name.to_lowercase();
            if let Some((stem, ending)) = name.rsplit_once('.')
                && let Some(part) = PARTS.into_iter().find(|&part| part == ending)
            {
                bases.entry(stem.to_owned()).or_default().insert(part, member);
            }
        }
        bases.retain(|_, parts| parts.contains_key("cbh"));
        if has_newer {
            return Err(FileError::new(path, NEWER_FORMAT));
        } else if bases.is_empty() {
            return Err(FileError::new(path, "The ChessBase archive holds no base of games"));
        }
        for (stem, parts) in &bases {
            if let Some(part) = NEEDED_PARTS.iter().find(|part| !parts.contains_key(*part)) {
                return Err(damaged(path, format_args!("it lacks {}.{part}", excerpt(stem))));
            }
        }
        Ok(Archive { path: path.to_owned(), bases: bases.into_values().map(PackedBase).collect() })
    }

    pub fn records(&self) -> usize {
        self.bases.iter().map(PackedBase::records).sum()
    }

    /// Writes the base's files into `folder`, and returns the path of its `.cbh` and whether all checksums held.
    /// `go_on` hears how much is unpacked, and of how much.
    pub fn unpack(
        &self,
        base: &PackedBase,
        folder: &Path,
        mut go_on: impl FnMut(u64, u64) -> io::Result<()>,
    ) -> io::Result<(PathBuf, bool)> {
        let failed = |path: &Path, error: io::Error| unreadable(FileError::io(path, &error));
        let mut source = BufReader::new(File::open(&self.path).map_err(|error| failed(&self.path, error))?);
        let (total, mut done, mut is_sound) = (base.0.values().map(|member| member.size).sum(), 0, true);
        for (part, member) in PARTS.iter().filter_map(|part| Some((part, base.0.get(part)?))) {
            let to = folder.join("base").with_extension(part);
            let mut out = BufWriter::new(File::create_new(&to).map_err(|error| failed(&to, error))?);
            source.seek(SeekFrom::Start(member.offset)).map_err(|error| failed(&self.path, error))?;
            let mut blocks = Blocks::new(source.by_ref().take(member.packed), member.size);
            let fault = |why| unreadable(damaged(&self.path, format_args!("{} {why}", excerpt(&member.name))));
            while let Some(bytes) = blocks.next().map_err(fault)? {
                out.write_all(bytes).map_err(|error| failed(&to, error))?;
                done += bytes.len() as u64;
                go_on(done, total)?;
            }
            out.flush().map_err(|error| failed(&to, error))?;
            is_sound &= blocks.checksums_hold;
        }
        Ok((folder.join("base.cbh"), is_sound))
    }
}

impl PackedBase {
    pub fn records(&self) -> usize {
        self.0.get("cbh").map_or(0, |headers| records_in(headers.size))
    }
}

fn read_table(path: &Path) -> Result<Vec<Member>, FileError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged(path, "it is cut off"),
        _ => FileError::io(path, &error),
    };
    let file = File::open(path).map_err(failed)?;
    let (length, mut source, mut header) = (file.metadata().map_err(failed)?.len(), BufReader::new(file), [0; HEADER]);
    source.read_exact(&mut header).map_err(failed)?;
    let (count, row_length) = (usize::from(u16::from_le_bytes([header[2], header[3]])), usize::from(header[4]));
    if BaseKind::of_start(&header) != Some(BaseKind::Archive) || row_length < SHORTEST_ROW {
        return Err(FileError::new(path, "This is not a ChessBase archive, or it is of a version that is not known"));
    }
    let (mut members, mut row, mut offset) = (Vec::new(), vec![0; row_length], (HEADER + count * row_length) as u64);
    for _ in 0..count {
        source.read_exact(&mut row).map_err(failed)?;
        let number = |at: usize| u64::from(u32::from_le_bytes([row[at], row[at + 1], row[at + 2], row[at + 3]]));
        let name = row[..NAME].split(|&byte| byte == 0).next().unwrap_or_default();
        let name = encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned();
        members.push(Member { name, offset, packed: number(NAME + 4), size: number(NAME + 8) });
        offset += number(NAME + 4);
    }
    if offset > length {
        return Err(damaged(path, "it is cut off"));
    } else if members.iter().map(|member| member.size).sum::<u64>() > FREE_BYTES + LARGEST_RATIO * length {
        let limit = format!("The archive unpacks to more than the limit of {LARGEST_RATIO} times its size");
        return Err(FileError::new(path, limit));
    }
    Ok(members)
}

/// One member, unpacked a block at a time.
struct Blocks<R> {
    source: io::Take<R>,
    /// How much the member has yet to give.
    left: u64,
    /// The end of the earlier blocks, and then the last one.
    unpacked: Vec<u8>,
    codes: Box<huffman::Table>,
    checksums_hold: bool,
}

impl<R: Read> Blocks<R> {
    fn new(source: io::Take<R>, size: u64) -> Blocks<R> {
        Blocks { source, left: size, unpacked: Vec::new(), codes: Box::default(), checksums_hold: true }
    }

    /// An error ends a sentence that starts with the member's name.
    fn next(&mut self) -> Result<Option<&[u8]>, &'static str> {
        if self.source.limit() == 0 {
            return if self.left == 0 { Ok(None) } else { Err("is shorter than the table says") };
        }
        let mut head = [0; 4];
        self.source.read_exact(&mut head).map_err(|_| "is cut off")?;
        let mut block = vec![0; usize::from(u16::from_le_bytes([head[0], head[1]]))];
        self.source.read_exact(&mut block).map_err(|_| "is cut off")?;
        self.checksums_hold &= checksum(&block) == u16::from_le_bytes([head[2], head[3]]);

        self.unpacked.drain(..self.unpacked.len().saturating_sub(WINDOW));
        let (start, out, mut between) = (self.unpacked.len(), &mut self.unpacked, Vec::new());
        let outcome = match block.split_first() {
            Some((&Mode::STORED, body)) => {
                out.extend_from_slice(body);
                Ok(())
            }
            Some((&Mode::LZ, body)) => lz::decode("", body, out, 0),
            Some((&Mode::HUFFMAN, body)) => huffman::decode("", body, out, &mut self.codes, 0),
            Some((&Mode::HUFFMAN_LZ, body)) => huffman::decode("", body, &mut between, &mut self.codes, 0)
                .and_then(|()| lz::decode("", &between, out, 0)),
            _ => return Err("is packed in a way that is not known"),
        };
        outcome.map_err(|_| "cannot be unpacked")?;
        self.left = self.left.checked_sub((out.len() - start) as u64).ok_or("is longer than the table says")?;
        Ok(Some(&out[start..]))
    }
}

/// The sum of the block's 16-bit words. An odd byte at the end is left out.
pub(super) fn checksum(block: &[u8]) -> u16 {
    block.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).fold(0, u16::wrapping_add)
}
