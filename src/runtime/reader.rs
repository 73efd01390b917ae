//! Reads a Unix terminal's bytes as events and answers.
//!
//! crossterm's own reader cannot be used once the terminal has been asked about graphics: it drops some answers and
//! reports others as typing. Keys, clicks and pastes still go through its parser, which the `terminput` crate exposes.

use std::io::{self, BufRead};
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use filedescriptor::{POLLIN, poll, pollfd};

use super::graphics::{Answer, ParsedInput};

const ESCAPE: u8 = 0x1b;
/// While answers are due, an Esc waits this long for the rest of one, as a slow line may split it anywhere.
const LONGEST_GAP: Duration = Duration::from_millis(50);
/// After this, Esc no longer waits. An answer that comes later still is recognised, unless it is split just there.
const ANSWERS_DUE: Duration = Duration::from_secs(5);

#[derive(Debug, PartialEq)]
pub(super) enum Input {
    Event(Event),
    Answer(Answer),
}

/// Hands over each input as it comes, until the terminal has gone. A new size is not among them: it comes as a signal.
pub(super) fn read_all(mut deliver: impl FnMut(Input)) {
    let (mut terminal, mut decoder) = (io::stdin().lock(), Decoder::default());
    let mut due_until = Some(Instant::now() + ANSWERS_DUE);
    loop {
        let bytes = match terminal.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return,
            Ok(bytes) => bytes,
        };
        let count = bytes.len();
        bytes.iter().for_each(|&byte| decoder.push(byte));
        terminal.consume(count);
        if decoder.inputs.iter().any(|input| matches!(input, Input::Answer(Answer::Attributes { .. }))) {
            due_until = None;
        }
        decoder.inputs.drain(..).for_each(&mut deliver);
        let gap = if due_until.is_some_and(|end| Instant::now() < end) { LONGEST_GAP } else { Duration::ZERO };
        let mut more = [pollfd { fd: terminal.as_raw_fd(), events: POLLIN, revents: 0 }];
        if decoder.is_ambiguous() && !poll(&mut more, Some(gap)).is_ok_and(|ready| ready > 0) {
            decoder.take_as_keys();
            decoder.inputs.drain(..).for_each(&mut deliver);
        }
    }
}

#[derive(Default)]
struct Decoder {
    /// The start of a sequence that is not yet whole.
    pending: Vec<u8>,
    inputs: Vec<Input>,
}

impl Decoder {
    fn push(&mut self, byte: u8) {
        let was_ambiguous = self.is_ambiguous();
        self.pending.push(byte);
        match Answer::read(&self.pending) {
            ParsedInput::Ambiguous | ParsedInput::Unfinished => {}
            ParsedInput::Finished(answer) => {
                self.pending.clear();
                self.inputs.extend(answer.map(Input::Answer));
            }
            ParsedInput::NoAnswer if was_ambiguous && (byte == ESCAPE || matches!(self.pending[1], b'_' | b'P')) => {
                self.pending.pop();
                self.take_as_keys();
                // What is left is half a control sequence, which an Esc cuts short.
                self.pending.clear();
                self.push(byte);
            }
            ParsedInput::NoAnswer => self.parse(),
        }
    }

    fn is_ambiguous(&self) -> bool {
        !self.pending.is_empty() && Answer::read(&self.pending) == ParsedInput::Ambiguous
    }

    /// Decides that the pending bytes were typed, and are no answer.
    fn take_as_keys(&mut self) {
        if self.pending == [ESCAPE] {
            return self.parse();
        }
        for byte in std::mem::take(&mut self.pending) {
            self.pending.push(byte);
            if self.pending != [ESCAPE] {
                self.parse();
            }
        }
    }

    /// Takes the pending bytes as an event if they make one, and drops them if they never can.
    fn parse(&mut self) {
        let Some(parsed) = terminput::Event::parse_from(&self.pending).transpose() else { return };
        self.pending.clear();
        let event = parsed.ok().and_then(|event| terminput_crossterm::to_crossterm(event).ok());
        self.inputs.extend(event.map(Input::Event));
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    use super::*;
    use crate::settings::CellPixels;

    fn decoded(bytes: &str) -> Vec<Input> {
        let mut decoder = Decoder::default();
        bytes.bytes().for_each(|byte| decoder.push(byte));
        if decoder.is_ambiguous() {
            decoder.take_as_keys();
        }
        decoder.inputs
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Input {
        Input::Event(Event::Key(KeyEvent::new(code, modifiers)))
    }

    fn plain(code: KeyCode) -> Input {
        key(code, KeyModifiers::NONE)
    }

    #[test]
    fn answers_are_picked_out_from_among_the_keys() {
        let inputs =
            decoded("e\x1b_Gi=31;OK\x1b\\\x1bP>|foot(1.2)\x1b\\\x1b[A\x1b[?1;0;1024S\x1b[6;18;9t\x1b\x1b[?62;4;22c4");
        let expected = [
            plain(KeyCode::Char('e')),
            Input::Answer(Answer::HasKittyGraphics),
            Input::Answer(Answer::Name("foot(1.2)".into())),
            plain(KeyCode::Up),
            Input::Answer(Answer::SixelColors(1024)),
            Input::Answer(Answer::Cell(CellPixels { width: 9, height: 18 })),
            plain(KeyCode::Esc),
            Input::Answer(Answer::Attributes { has_sixel: true }),
            plain(KeyCode::Char('4')),
        ];
        assert_eq!(inputs, expected);
    }

    #[test]
    fn a_refusal_or_a_senseless_answer_is_neither_typed_nor_believed() {
        assert_eq!(decoded("\x1b_Gi=31;ENOTSUPPORTED:no\x1b\\\x1b[?1;3;0S\x1b[6;0;0t\x1b[6;99999;9t"), []);
    }

    #[test]
    fn keys_that_start_like_an_answer_are_still_keys() {
        assert_eq!(decoded("\x1b"), [plain(KeyCode::Esc)]);
        assert_eq!(decoded("\x1b\x1b"), [plain(KeyCode::Esc), plain(KeyCode::Esc)]);
        assert_eq!(decoded("\x1b_"), [key(KeyCode::Char('_'), KeyModifiers::ALT)]);
        let capital = key(KeyCode::Char('P'), KeyModifiers::ALT | KeyModifiers::SHIFT);
        assert_eq!(decoded("\x1bPé"), [capital, plain(KeyCode::Char('é'))]);
        assert_eq!(
            decoded("\x1b[6~\x1b[6;5~"),
            [plain(KeyCode::PageDown), key(KeyCode::PageDown, KeyModifiers::CONTROL)]
        );
    }

    #[test]
    fn shift_comes_through_with_tab_and_with_the_arrows() {
        let expected = [key(KeyCode::BackTab, KeyModifiers::SHIFT), key(KeyCode::Left, KeyModifiers::SHIFT)];
        assert_eq!(decoded("\x1b[Z\x1b[1;2D"), expected);
    }

    #[test]
    fn a_paste_that_holds_an_answer_stays_a_paste() {
        assert_eq!(decoded("\x1b[200~a\x1b[?62;4c\x1b[201~"), [Input::Event(Event::Paste("a\x1b[?62;4c".into()))]);
    }
}
