//! How a file spells its text, so that what is written into it can do the same.

use std::io::{self, Read, Seek};
use std::path::Path;

use crate::game::files::{Entry, Format, Reader};
use crate::notation::pgn::{Encoding, LineEnd, Utf8Stream};
use crate::storage::Disk;

#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub format: Format,
    pub(in crate::storage) line_end: LineEnd,
    /// ASCII if nothing is known, and then any other text is written as UTF-8.
    pub(in crate::storage) encoding: Encoding,
    /// The byte order mark as the file has it, or nothing.
    pub mark: Vec<u8>,
}

impl TextStyle {
    pub fn of_new_file(format: Format) -> TextStyle {
        TextStyle { format, line_end: LineEnd::Lf, encoding: Encoding::Utf8, mark: Vec::new() }
    }

    /// As far as the start of the file tells.
    pub fn of_file(disk: &dyn Disk, path: &Path) -> io::Result<TextStyle> {
        let (mut file, mut mark) = (disk.open(path)?, Vec::new());
        let text = Utf8Stream::new(&mut file)?;
        let (encoding, mark_length) = (text.declared().unwrap_or(Encoding::Ascii), text.mark_length());
        file.rewind()?;
        file.by_ref().take(mark_length).read_to_end(&mut mark)?;
        file.rewind()?;
        let reader = Reader::new(file)?;
        Ok(TextStyle { format: reader.format(), line_end: reader.line_end(), encoding, mark })
    }

    /// For the text that replaces `old`. Files get joined, so a game's own style comes before the file's.
    pub fn of_game(&self, old: &Entry) -> TextStyle {
        let encoding = match Encoding::of(old.bytes()) {
            own if own != Encoding::Ascii && !self.encoding.is_utf16() => own,
            _ => self.encoding,
        };
        TextStyle { encoding, line_end: LineEnd::of(old.bytes()).unwrap_or(self.line_end), ..self.clone() }
    }

    /// The bytes, and a note if the encoding could not be kept.
    pub fn encode(&self, text: &str) -> (Vec<u8>, Option<String>) {
        let (text, encoding) = (text.replace('\n', self.line_end.as_str()), self.encoding);
        if encoding == Encoding::Ascii || self.format == Format::Json && !encoding.is_utf16() {
            return (text.into(), None);
        }
        let note =
            || format!("The game's text would not read back from {}, so it was written as UTF-8", encoding.name());
        encoding.encode(&text).map_or_else(|| (text.into(), Some(note())), |bytes| (bytes, None))
    }
}
