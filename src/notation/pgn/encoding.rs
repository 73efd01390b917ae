//! Text encodings. UTF-16 is a whole file's; the others are decided per game, because files get joined.

use std::borrow::Cow;
use std::io::{self, Read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Fits UTF-8 and both Windows encodings, so it tells nothing about the file.
    Ascii,
    Utf8,
    /// Includes Latin-1.
    Windows1252,
    Windows1251,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Of bytes that are not UTF-16.
    pub fn of(bytes: &[u8]) -> Encoding {
        match () {
            () if bytes.is_ascii() => Encoding::Ascii,
            () if str::from_utf8(bytes).is_ok() => Encoding::Utf8,
            () if looks_cyrillic(bytes) => Encoding::Windows1251,
            () => Encoding::Windows1252,
        }
    }

    /// From a byte order mark, or else from the zero bytes that ASCII has in UTF-16.
    fn utf16_of(start: &[u8]) -> Option<Encoding> {
        match start {
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(Encoding::Utf16Le),
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(Encoding::Utf16Be),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Ascii => "ASCII",
            Encoding::Utf8 => "UTF-8",
            Encoding::Windows1252 => "Windows-1252",
            Encoding::Windows1251 => "Windows-1251",
            Encoding::Utf16Le | Encoding::Utf16Be => "UTF-16",
        }
    }

    /// What to tell the user, if this encoding can only have been a guess.
    pub fn note(self) -> Option<String> {
        matches!(self, Encoding::Windows1252 | Encoding::Windows1251)
            .then(|| format!("The text is not UTF-8, and was read as {}", self.name()))
    }

    /// With no byte order mark. None if `text` does not fit, or would be read back as something else.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let table = match self {
            Encoding::Ascii => return text.is_ascii().then(|| text.into()),
            Encoding::Utf8 => return Some(text.into()),
            Encoding::Utf16Le => return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Be => return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Windows1252 => encoding_rs::WINDOWS_1252,
            Encoding::Windows1251 => encoding_rs::WINDOWS_1251,
        };
        let bytes = table.encode(text).0.into_owned();
        (Encoding::of(&bytes).decode(&bytes) == text).then_some(bytes)
    }

    /// `bytes` come from a [`Utf8Stream`], so UTF-16 is UTF-8 by now.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) if self == Encoding::Windows1251 => encoding_rs::WINDOWS_1251.decode_without_bom_handling(bytes).0,
            // An editor may have added UTF-8 lines to an older game.
            Err(_) => (bytes.split_inclusive(|&byte| super::lines::is_line_end(byte)))
                .map(|line| match str::from_utf8(line) {
                    Ok(text) => Cow::Borrowed(text),
                    Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0,
                })
                .collect::<String>()
                .into(),
        }
    }
}

/// Western words have an accent here and there. Cyrillic ones are high bytes throughout, as is a piece letter.
fn looks_cyrillic(bytes: &[u8]) -> bool {
    let (mut cyrillic, mut western) = (0, 0);
    for word in bytes.split(|&byte| byte < 0xc0 && !byte.is_ascii_alphanumeric()) {
        let high = word.iter().filter(|byte| !byte.is_ascii()).count();
        let is_piece_move = matches!(word, [0xc0..=0xd6, .., b'1'..=b'8']);
        if is_piece_move || high >= 3 && high == word.len() {
            cyrillic += high;
        } else if high < word.len() {
            western += high;
        }
    }
    cyrillic > western
}

/// Turns UTF-16 into UTF-8, byte order mark included, and passes anything else through.
pub(crate) struct Utf8Stream<R> {
    source: R,
    utf16: Option<(Encoding, encoding_rs::Decoder)>,
    ready: io::Cursor<Vec<u8>>,
    source_bytes: u64,
    has_ended: bool,
}

impl<R: Read> Utf8Stream<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let utf16 = Encoding::utf16_of(&start).map(|encoding| {
            let table = if encoding == Encoding::Utf16Le { encoding_rs::UTF_16LE } else { encoding_rs::UTF_16BE };
            (encoding, table.new_decoder_without_bom_handling())
        });
        let mut stream = Utf8Stream { source, utf16, ready: io::Cursor::default(), source_bytes: 0, has_ended: false };
        stream.accept(start);
        Ok(stream)
    }

    pub fn utf16(&self) -> Option<Encoding> {
        self.utf16.as_ref().map(|utf16| utf16.0)
    }

    /// The offset in the source that follows `bytes` of this stream, which began at `offset` there.
    pub(super) fn offset_after(&self, offset: u64, bytes: &[u8]) -> u64 {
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
        self.has_ended = bytes.is_empty();
        if let Some((_, decoder)) = &mut self.utf16 {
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
            self.source.by_ref().take(1 << 16).read_to_end(&mut bytes)?;
            self.accept(bytes);
        }
    }
}
