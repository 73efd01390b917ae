//! Writing one file of games from others.

use std::cell::Cell;
use std::io::{self, Write};

use super::export::text_of;
use crate::game::files::{Entry, Format};
use crate::notation::pgn::LineEnd;

#[derive(Clone, Copy, Default)]
pub(crate) struct WrittenGames {
    pub games: usize,
    /// Those of which only the sound part could be written.
    pub cut_short: usize,
}

/// Writes a file of games from other files. From PGN to PGN, each keeps its own bytes.
pub(crate) struct GameWriter<'a> {
    format: Format,
    out: &'a mut dyn Write,
    /// Of the last game.
    line_end: LineEnd,
    written: WrittenGames,
}

impl<'a> GameWriter<'a> {
    pub fn new(format: Format, out: &'a mut dyn Write) -> GameWriter<'a> {
        GameWriter { format, out, line_end: LineEnd::Lf, written: WrittenGames::default() }
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let ((opening, between, _), cut_short) = (self.format.frame(), Cell::new(0));
        self.write_frame(if self.written.games == 0 { opening } else { between })?;
        match entry {
            Entry::Pgn(game) if self.format == Format::Pgn && game.is_whole() => {
                self.line_end = LineEnd::of(&game.bytes).unwrap_or(self.line_end);
                // With no tags, a game would pass for more moves of one that has no result.
                if self.written.games > 0 && game.tags().next().is_none() {
                    self.write_frame("[Event \"?\"]\n\n")?;
                }
                self.out.write_all(&game.bytes)?;
            }
            _ => {
                self.line_end = LineEnd::Lf;
                self.out.write_all(text_of(entry, self.format, &cut_short)?.as_bytes())?;
            }
        }
        self.written.games += 1;
        self.written.cut_short += cut_short.get();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<WrittenGames> {
        if self.written.games > 0 {
            self.write_frame(self.format.frame().2)?;
        }
        Ok(self.written)
    }

    fn write_frame(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.replace('\n', self.line_end.as_str()).as_bytes())
    }
}
