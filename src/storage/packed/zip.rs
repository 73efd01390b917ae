//! The text in a zip file, as one stream.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use flate2::{Crc, Decompress, FlushDecompress, Status};

struct Member {
    start: u64,
    packed_length: u64,
    is_deflated: bool,
    checksum: u32,
}

/// The PGN files of a zip, one after another; or its first file, if it has no PGN.
pub(super) struct ZipMembers<R> {
    /// It never reads ahead of its member, as what is read earns the right to unpack more.
    source: BufReader<io::Take<R>>,
    /// Those not yet finished, last first.
    members: Vec<Member>,
    inflater: Decompress,
    checksum: Crc,
    /// A blank line keeps one file's last game from the next file's first.
    gap: &'static [u8],
}

impl<R: Read + Seek> ZipMembers<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let members = list_members(&mut source)?;
        let (source, inflater) = (BufReader::with_capacity(1 << 16, source.take(0)), Decompress::new(false));
        let mut zip = ZipMembers { source, members, inflater, checksum: Crc::new(), gap: b"" };
        zip.enter_member()?;
        Ok(zip)
    }

    fn enter_member(&mut self) -> io::Result<()> {
        let Some(member) = self.members.last() else { return Ok(()) };
        self.source.consume(self.source.buffer().len());
        self.source.get_mut().get_mut().seek(SeekFrom::Start(member.start))?;
        self.source.get_mut().set_limit(member.packed_length);
        self.inflater.reset(false);
        self.checksum.reset();
        Ok(())
    }

    fn inflate(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, written) = (self.inflater.total_in(), self.inflater.total_out());
            let status = self.inflater.decompress(self.source.fill_buf()?, buffer, FlushDecompress::None)?;
            let (read, written) = (self.inflater.total_in() - read, self.inflater.total_out() - written);
            self.source.consume(read as usize);
            if written > 0 || read == 0 || status == Status::StreamEnd {
                return Ok(written as usize);
            }
        }
    }
}

impl<R: Read + Seek> Read for ZipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(&Member { is_deflated, checksum, .. }) = self.members.last()
            && !buffer.is_empty()
        {
            if !self.gap.is_empty() {
                return self.gap.read(buffer);
            }
            let length = if is_deflated { self.inflate(buffer)? } else { self.source.read(buffer)? };
            if length > 0 {
                self.checksum.update(&buffer[..length]);
                return Ok(length);
            } else if self.checksum.sum() != checksum {
                return Err(io::Error::other("its checksum is wrong"));
            }
            self.members.pop();
            self.gap = b"\n\n";
            self.enter_member()?;
        }
        Ok(0)
    }
}

fn list_members(mut source: impl Read + Seek) -> io::Result<Vec<Member>> {
    let is_split = super::first_bytes(&mut source)?.starts_with(b"PK\x07\x08");
    let advice = if is_split { ". If it has several parts, join or unpack them first" } else { "" };
    let damaged = |error| io::Error::other(format!("the zip file cannot be read: {error}{advice}"));
    let mut archive = zip::ZipArchive::new(BufReader::new(source)).map_err(damaged)?;
    let name = |index| archive.name_for_index(index).unwrap_or_default().to_lowercase();
    let is_content = |name: String| !name.ends_with('/') && !name.rsplit('/').any(|part| part.starts_with("._"));
    let files: Vec<_> = (0..archive.len()).filter(|&index| is_content(name(index))).collect();
    let mut chosen: Vec<_> = files.iter().copied().filter(|&index| name(index).ends_with(".pgn")).collect();
    if chosen.is_empty() {
        chosen.push(*files.first().ok_or_else(|| io::Error::other("the zip file is empty"))?);
    }
    let mut members = Vec::new();
    for index in chosen {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        let is_deflated = file.compression() == zip::CompressionMethod::DEFLATE;
        if file.encrypted() || !is_deflated && file.compression() != zip::CompressionMethod::STORE {
            return Err(io::Error::other("the zip file has a password or an unusual compression: unpack it first"));
        }
        let (start, packed_length) = (file.data_start(), file.compressed_size());
        members.push(Member { start, packed_length, is_deflated, checksum: file.crc32() });
    }
    // Members that share their bytes would multiply the limit on unpacking.
    members.sort_by_key(|member| std::cmp::Reverse(member.start));
    if members.windows(2).any(|pair| pair[1].start.saturating_add(pair[1].packed_length) > pair[0].start) {
        return Err(io::Error::other("the zip file cannot be read: its files overlap"));
    }
    Ok(members)
}
