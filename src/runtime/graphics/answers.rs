//! The questions that the terminal is asked about its graphics, and the answers that come back among the keys.
#![cfg_attr(not(unix), allow(dead_code, reason = "a Windows console gives keys as records, and is asked nothing"))]

use crate::settings::CellPixels;

/// Asks for the size of a cell in pixels.
pub(super) const CELL_QUESTION: &str = "\x1b[16t";

/// A terminal passes over a question that it does not know. Every terminal answers the last, and so ends the answers.
pub(super) const QUESTIONS: [&str; 5] = [
    // Would you take this picture of one pixel, by kitty's protocol?
    "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\",
    // What are your name and version?
    "\x1b[>0q",
    // How many colours may a sixel picture have?
    "\x1b[?1;1;0S",
    CELL_QUESTION,
    // What are your device attributes?
    "\x1b[c",
];

const KITTY: &[u8] = b"\x1b_Gi=";
const NAME: &[u8] = b"\x1bP>|";
const PRIVATE: &[u8] = b"\x1b[?";
const CELL: &[u8] = b"\x1b[6;";
const STRING_END: &[u8] = b"\x1b\\";
/// No answer is this long, so one that has lost its end cannot swallow keys for ever.
const LONGEST: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    HasKittyGraphics,
    /// Such as `iTerm2 3.5.4` or `VTE(7600)`.
    Name(String),
    SixelColors(usize),
    Cell(CellPixels),
    /// The last of the answers.
    Attributes {
        has_sixel: bool,
    },
}

/// What the bytes that have come so far amount to.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::runtime) enum ParsedInput {
    NoAnswer,
    /// They could be the start of an answer, or keys.
    Ambiguous,
    /// They are the start of an answer.
    Unfinished,
    /// They are a whole answer. It is none if it tells nothing of use.
    Finished(Option<Answer>),
}

impl Answer {
    pub(in crate::runtime) fn read(bytes: &[u8]) -> ParsedInput {
        let starts = [KITTY, NAME, PRIVATE, CELL];
        let Some(start) = starts.into_iter().find(|start| bytes.starts_with(start)) else {
            let is_ambiguous = starts.iter().any(|start| start.starts_with(bytes));
            return if is_ambiguous { ParsedInput::Ambiguous } else { ParsedInput::NoAnswer };
        };
        let rest = &bytes[start.len()..];
        match (start, rest.strip_suffix(STRING_END), rest) {
            _ if bytes.len() > LONGEST => ParsedInput::Finished(None),
            (KITTY, Some(text), _) => ParsedInput::Finished(text.ends_with(b";OK").then_some(Answer::HasKittyGraphics)),
            (NAME, Some(text), _) => ParsedInput::Finished(Some(Answer::Name(String::from_utf8_lossy(text).into()))),
            (PRIVATE | CELL, _, [parameters @ .., last @ b'@'..=b'~']) => {
                let parameters = String::from_utf8_lossy(parameters);
                let numbers: Vec<u16> = parameters.split(';').map(|number| number.parse().unwrap_or(0)).collect();
                ParsedInput::Finished(match (start, &numbers[..], last) {
                    (PRIVATE, [_, features @ ..], b'c') => {
                        Some(Answer::Attributes { has_sixel: features.contains(&4) })
                    }
                    (PRIVATE, &[1, 0, colors], b'S') => Some(Answer::SixelColors(colors.into())),
                    (CELL, &[height, width], b't') => CellPixels::new(width, height).map(Answer::Cell),
                    // Page Down with Shift or Ctrl starts in the same way.
                    (CELL, _, b'~') => return ParsedInput::NoAnswer,
                    _ => None,
                })
            }
            _ => ParsedInput::Unfinished,
        }
    }
}
