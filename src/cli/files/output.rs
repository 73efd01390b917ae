//! Standard output, for games.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use crate::text::printable_lines;

/// A pipe or a file gets the text as it is, and a terminal gets it without control codes. Each write must hold whole
/// characters, as those of `write!` do. It is buffered, so flush it.
pub(in crate::cli) struct Output {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

impl Output {
    pub fn new() -> Output {
        Output { out: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_terminal: io::stdout().is_terminal() }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let shown = self.is_terminal.then(|| printable_lines(&String::from_utf8_lossy(bytes)));
        self.out.write_all(shown.as_ref().map_or(bytes, String::as_bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
