//! What a file's first bytes say about its encoding.

use std::io::{self, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::Encoding;

/// Drops the byte order mark, turns UTF-16 into UTF-8, and passes anything else through.
pub(crate) struct Utf8Stream<R> {
    source: R,
    declared: Option<Encoding>,
    mark_length: u64,
    utf16: Option<encoding_rs::Decoder>,
    ready: io::Cursor<Vec<u8>>,
    source_bytes: u64,
    has_ended: bool,
}

impl<R: Read> Utf8Stream<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        // With no mark, UTF-16 shows itself by the zero byte that it has for each ASCII character.
        let (table, mark_length) = match start[..] {
            [1..=127, 0, 1..=127, 0] => Some((UTF_16LE, 0)),
            [0, 1..=127, 0, 1..=127] => Some((UTF_16BE, 0)),
            _ => encoding_rs::Encoding::for_bom(&start),
        }
        .unzip();
        let declared = table.map(|table| match () {
            () if table == UTF_16LE => Encoding::Utf16Le,
            () if table == UTF_16BE => Encoding::Utf16Be,
            () => Encoding::Utf8,
        });
        let utf16 = table.filter(|&table| table != UTF_8).map(|table| table.new_decoder_without_bom_handling());
        let text = start.split_off(mark_length.unwrap_or(0));
        let (mark_length, ready) = (start.len() as u64, io::Cursor::default());
        let mut stream =
            Utf8Stream { source, declared, mark_length, utf16, ready, source_bytes: mark_length, has_ended: false };
        stream.accept(text);
        Ok(stream)
    }

    /// The encoding of the whole source, if its first bytes tell it.
    pub fn declared(&self) -> Option<Encoding> {
        self.declared
    }

    /// The offset in the source at which this stream begins.
    pub fn mark_length(&self) -> u64 {
        self.mark_length
    }

    /// The offset in the source that follows `bytes` of this stream, which began at `offset` there.
    pub fn offset_after(&self, offset: u64, bytes: &[u8]) -> u64 {
        if self.utf16.is_none() {
            return offset + bytes.len() as u64;
        }
        let width = |&byte: &u8| match byte {
            0x80..=0xbf => 0,
            0xf0.. => 4,
            _ => 2,
        };
        // A file that is cut off inside a character is shorter than its replacement says.
        (offset + bytes.iter().map(width).sum::<u64>()).min(self.source_bytes)
    }

    fn accept(&mut self, mut bytes: Vec<u8>) {
        self.source_bytes += bytes.len() as u64;
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let _ = decoder.decode_to_string(&bytes, &mut text, self.has_ended);
            bytes = text.into_bytes();
        }
        self.ready = io::Cursor::new(bytes);
    }
}

impl<R: Read> Read for Utf8Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.ready.read(buffer)?;
            if count > 0 || self.has_ended || buffer.is_empty() {
                return Ok(count);
            }
            if self.utf16.is_none() {
                return self.source.read(buffer);
            }
            let mut bytes = Vec::new();
            self.has_ended = self.source.by_ref().take(1 << 16).read_to_end(&mut bytes)? == 0;
            self.accept(bytes);
        }
    }
}
