//! Cuts a JSON file into its games, one at a time, however it is laid out.

use std::io::{BufRead, BufReader, Read};

use super::VERSION;
use crate::game::files::Problem;
use crate::game::files::reader::Excerpt;
use crate::notation::pgn::{count_line_ends, limits};
use crate::text::excerpt;

pub(in crate::game::files) struct JsonEntries<R> {
    source: BufReader<R>,
    offset: u64,
    line: usize,
    place: ParseState,
    has_version: bool,
    has_games: bool,
}

/// The flags say whether an item has been read, so that a comma must come before the next.
#[derive(Clone, Copy)]
enum ParseState {
    Start,
    Fields(bool),
    Games(bool),
    End,
}

impl<R: Read> JsonEntries<R> {
    pub fn new(source: R) -> Self {
        let source = BufReader::with_capacity(1 << 16, source);
        JsonEntries { source, offset: 0, line: 1, place: ParseState::Start, has_version: false, has_games: false }
    }

    fn next_game(&mut self) -> Result<Option<Excerpt>, Problem> {
        loop {
            let place = self.place;
            self.place = match place {
                ParseState::Start => {
                    self.take_while(|byte| byte != b'{')?;
                    self.expect(b'{')?;
                    ParseState::Fields(false)
                }
                ParseState::Fields(_) if self.accept(b'}')? => {
                    // The fence of a code block may close it.
                    self.take_while(|byte| byte <= b' ' || byte == b'`' || byte == b'~')?;
                    if !self.has_version || !self.has_games {
                        return Err(self.malformed("This is not Tabiya's JSON, which has \"version\" and \"games\""));
                    } else if self.peek()?.is_some() {
                        return Err(self.malformed("More text follows the end of the JSON"));
                    }
                    ParseState::End
                }
                ParseState::Fields(needs_comma) => self.field(needs_comma)?,
                ParseState::Games(_) if self.accept(b']')? => ParseState::Fields(true),
                ParseState::Games(needs_comma) => {
                    if needs_comma {
                        self.expect(b',')?;
                    }
                    self.place = ParseState::Games(true);
                    return self.value().map(Some);
                }
                ParseState::End => return Ok(None),
            };
        }
    }

    fn field(&mut self, needs_comma: bool) -> Result<ParseState, Problem> {
        if needs_comma {
            self.expect(b',')?;
        }
        let key = self.value()?.bytes;
        self.expect(b':')?;
        if key == b"\"games\"" {
            self.expect(b'[')?;
            self.has_games = true;
            return Ok(ParseState::Games(false));
        }
        let value = String::from_utf8_lossy(&self.value()?.bytes).into_owned();
        match (key.as_slice(), value.strip_suffix(".0").unwrap_or(&value).parse::<u64>()) {
            (b"\"version\"", Ok(1..=VERSION)) => self.has_version = true,
            (b"\"version\"", Ok(version @ 1..)) => return Err(Problem::too_new(self.line, "JSON", version, VERSION)),
            (b"\"format\"", _) if value == "\"tabiya\"" => {}
            (b"\"version\"" | b"\"format\"", _) => {
                let (key, value) = (String::from_utf8_lossy(&key), excerpt(&value));
                return Err(self.malformed(&format!("This is not Tabiya's JSON: its {key} is {value}")));
            }
            _ => {}
        }
        Ok(ParseState::Fields(true))
    }

    /// The bytes of the next value. Only strings and brackets are followed; the value's own reader checks the rest.
    fn value(&mut self) -> Result<Excerpt, Problem> {
        self.peek()?;
        let (start, line) = (self.offset, self.line);
        let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
        let bytes = self.take_while(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if in_string => is_escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'{' | b'[' => depth += 1,
                b'}' | b']' | b',' | b':' | 0..=b' ' if depth == 0 => return false,
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            true
        })?;
        if bytes.is_empty() && self.peek()?.is_some() {
            return Err(self.malformed("The JSON is damaged: a value is missing, or a comma is too many"));
        } else if depth > 0 || in_string || bytes.is_empty() {
            return Err(Problem::malformed(line, "The JSON is cut off"));
        }
        Ok(Excerpt { bytes, range: start..self.offset, line })
    }

    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> Result<Vec<u8>, Problem> {
        let mut taken = Vec::new();
        loop {
            let ready = self.source.fill_buf()?;
            let stop = ready.iter().position(|&byte| !belongs(byte));
            let count = stop.unwrap_or(ready.len());
            taken.extend_from_slice(&ready[..count]);
            self.source.consume(count);
            if taken.len() > limits::GAME_BYTES {
                return Err(Problem::past_limit(self.line, "The game", limits::GAME_BYTES, "bytes"));
            } else if stop.is_some() || count == 0 {
                self.offset += taken.len() as u64;
                self.line += count_line_ends(&taken);
                return Ok(taken);
            }
        }
    }

    /// The next byte that is not blank.
    fn peek(&mut self) -> Result<Option<u8>, Problem> {
        self.take_while(|byte| byte <= b' ')?;
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn accept(&mut self, byte: u8) -> Result<bool, Problem> {
        let is_next = self.peek()? == Some(byte);
        self.source.consume(usize::from(is_next));
        self.offset += u64::from(is_next);
        Ok(is_next)
    }

    fn expect(&mut self, byte: u8) -> Result<(), Problem> {
        match self.peek()? {
            None => Err(self.malformed("The JSON is cut off")),
            Some(_) if self.accept(byte)? => Ok(()),
            Some(_) => Err(self.malformed(&format!("The JSON is damaged: a {} is missing", char::from(byte)))),
        }
    }

    fn malformed(&self, message: &str) -> Problem {
        Problem::malformed(self.line, message)
    }
}

impl<R: Read> Iterator for JsonEntries<R> {
    type Item = Result<Excerpt, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}
