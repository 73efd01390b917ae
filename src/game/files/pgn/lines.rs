//! Filling lines of movetext.

use crate::notation::pgn::{LINE_WIDTH, limits, looks_wrapped, may_start_line, unbreakable_start};
use crate::text::unix_lines;

#[derive(Default)]
pub(super) struct LineWrapper {
    pub text: String,
    line_start: usize,
    /// Brackets that wait to be joined to the next word.
    opening: String,
}

impl LineWrapper {
    pub fn after(text: String) -> LineWrapper {
        LineWrapper { line_start: text.len(), text, opening: String::new() }
    }

    fn width(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    pub fn word(&mut self, word: &str) {
        match self.width() {
            0 => {}
            width if width + 1 + self.opening.len() + word.len() > LINE_WIDTH => self.break_line(),
            _ => self.text.push(' '),
        }
        self.text.extend(self.opening.drain(..));
        self.text.push_str(word);
    }

    pub fn open(&mut self) {
        self.opening.push('(');
    }

    pub fn close(&mut self) {
        if self.width() >= LINE_WIDTH {
            self.break_line();
        }
        self.text.push(')');
    }

    /// Several comments on one move are read as one, with a space between them. That one may be past the limit on a
    /// comment, so a long one is parted again at spaces, leaving room for the line ends that wrapping adds.
    pub fn comment(&mut self, mut comment: &str) {
        const PART: usize = limits::COMMENT_BYTES / 2;
        while comment.len() > PART {
            let (head, tail) = comment.split_at(comment.floor_char_boundary(PART));
            let Some(space) = head.rfind(' ').or_else(|| Some(head.len() + tail.find(' ')?)) else { break };
            self.braces(&comment[..space]);
            comment = comment[space..].trim_start();
        }
        self.braces(comment);
    }

    /// Wraps the comment so that reading it gives the same line breaks back.
    fn braces(&mut self, comment: &str) {
        let comment = format!("{{{}}}", unix_lines(comment.trim()).replace('}', ")"));
        for (index, line) in comment.split('\n').enumerate() {
            let mut rest = line.trim_matches([' ', '\t']);
            if index > 0 {
                let needs_indent = looks_wrapped(self.width(), rest) || !may_start_line(rest);
                self.break_line();
                self.text.extend(needs_indent.then_some(' '));
                let first = unbreakable_start(rest);
                self.text.push_str(first);
                rest = rest.get(first.len() + 1..).unwrap_or("");
            }
            while !rest.is_empty() {
                let word = unbreakable_start(rest);
                self.word(word);
                rest = rest.get(word.len() + 1..).unwrap_or("");
            }
        }
    }
}
