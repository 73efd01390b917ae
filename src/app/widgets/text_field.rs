//! One line of editable text.

use tui_input::InputRequest;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Input, Key, Row, Tone};
use crate::text::printable;

/// Far more than a name, a path or a pasted line of moves needs.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct TextField {
    input: tui_input::Input,
    /// The text was offered, and typing replaces it.
    is_suggestion: bool,
}

impl TextField {
    pub fn new(text: impl Into<String>) -> TextField {
        TextField { input: tui_input::Input::new(text.into()), is_suggestion: false }
    }

    pub fn suggesting(text: impl Into<String>) -> TextField {
        TextField { is_suggestion: true, ..TextField::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The text, unless it is still only a suggestion.
    pub fn typed(&self) -> &str {
        if self.is_suggestion { "" } else { self.text() }
    }

    /// False if `input` means nothing to a text field.
    pub fn update(&mut self, input: Input<'_>) -> bool {
        let request = match input {
            Input::Key(Key::Char(symbol)) => return self.insert(&symbol.to_string()),
            Input::Paste(text) => return self.insert(text.trim_end_matches(['\r', '\n'])),
            Input::Key(Key::Backspace | Key::Delete) if self.is_suggestion => InputRequest::DeleteLine,
            Input::Key(Key::Backspace) => InputRequest::DeletePrevChar,
            Input::Key(Key::Delete) => InputRequest::DeleteNextChar,
            Input::Key(Key::Left) => InputRequest::GoToPrevChar,
            Input::Key(Key::Right) => InputRequest::GoToNextChar,
            Input::Key(Key::Home | Key::Ctrl('a')) => InputRequest::GoToStart,
            Input::Key(Key::End | Key::Ctrl('e')) => InputRequest::GoToEnd,
            Input::Key(Key::Ctrl('w')) => InputRequest::DeletePrevWord,
            Input::Key(Key::Ctrl('u')) => InputRequest::DeleteLine,
            Input::Key(Key::Ctrl('k')) => InputRequest::DeleteTillEnd,
            _ => return false,
        };
        self.is_suggestion = false;
        self.input.handle(request);
        true
    }

    fn insert(&mut self, text: &str) -> bool {
        if self.is_suggestion {
            *self = TextField::default();
        }
        for symbol in printable(text).chars().take(LONGEST.saturating_sub(self.text().len())) {
            self.input.handle(InputRequest::InsertChar(symbol));
        }
        true
    }

    /// The text with its caret, scrolled so that the caret is within `width` cells.
    pub fn row(&self, width: usize) -> Row {
        let text = self.text();
        if self.is_suggestion && !text.is_empty() {
            return Row::of(Tone::Caret, text);
        }
        let caret = text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(offset, _)| offset);
        let (before, rest) = text.split_at(caret);
        let (mut used, under) = (0, rest.graphemes(true).next().unwrap_or(""));
        let hidden = before.grapheme_indices(true).rev().find(|(_, grapheme)| {
            used += grapheme.width();
            used + 2 > width
        });
        let shown = hidden.map_or(before, |(offset, grapheme)| &before[offset + grapheme.len()..]);
        Row::of(Tone::Plain, shown)
            .add(Tone::Caret, if under.is_empty() { " " } else { under })
            .add(Tone::Plain, &rest[under.len()..])
    }
}
