//! Comments, and telling the line breaks that an author meant from those that only wrap a long line.

use memchr::{memchr2, memrchr2};

/// The longest line that is written, in bytes.
pub(crate) const LINE_WIDTH: usize = 79;

/// A comment in its place in the movetext. Nothing is copied until `text` is called.
#[derive(Clone, Copy)]
pub(crate) struct Comment<'a> {
    pub(super) before: &'a str,
    pub(super) body: &'a str,
}

impl Comment<'_> {
    /// Trimmed, with wrapped lines joined, `\n` for the other line breaks, and no markers of a course.
    pub fn text(self) -> String {
        super::course_markup::resolved(self.unwrapped())
    }

    /// False if it holds nothing but commands, such as the clock times of an online game. It is quick to ask.
    pub fn may_have_prose(self) -> bool {
        let mut rest = self.body.trim_ascii_start();
        while let Some((_, after)) = rest.strip_prefix("[%").and_then(|command| command.split_once(']')) {
            rest = after.trim_ascii_start();
        }
        !rest.is_empty()
    }

    fn unwrapped(self) -> String {
        if memchr2(b'\n', b'\r', self.body.as_bytes()).is_none() {
            return self.body.trim().into();
        }
        let indent = self.before.len() - memrchr2(b'\n', b'\r', self.before.as_bytes()).map_or(0, |end| end + 1);
        let body = format!("{}}}", self.body).replace("\r\n", "\n");
        let (mut text, mut previous) = (String::new(), None);
        for line in body.split(['\n', '\r']) {
            if let Some(width) = previous {
                text.push(if looks_wrapped(width, line) { ' ' } else { '\n' });
            }
            let width = line.len() + if previous.is_none() { indent } else { 0 };
            // A line far past the width was not wrapped, unless it is one word that could not be.
            previous = Some(if width <= LINE_WIDTH + 1 || unbreakable_start(line.trim_start()) == line.trim_start() {
                width
            } else {
                0
            });
            text.push_str(line.trim_matches([' ', '\t']));
        }
        text.pop();
        text.trim().into()
    }
}

/// Whether `next` starts a line only because its first word did not fit after `width` bytes. A writer that means
/// the break says so by indenting `next`.
pub(crate) fn looks_wrapped(width: usize, next: &str) -> bool {
    width > 0
        && !next.is_empty()
        && !next.starts_with([' ', '\t'])
        && width + 1 + unbreakable_start(next).len() > LINE_WIDTH
}

/// Whether a comment's line may start with `text` and no indent. It must look neither skipped nor like a tag.
pub(crate) fn may_start_line(text: &str) -> bool {
    !text.starts_with(['%', '[', ' ', '\t']) || text.starts_with("[%")
}

/// The start of `text` that stays on one line: a word or a short `[%command]`, and what follows it that may not
/// start a line.
pub(crate) fn unbreakable_start(text: &str) -> &str {
    let bytes = text.as_bytes();
    let command = if text.starts_with("[%") || text.starts_with("{[%") {
        bytes.iter().take(40).position(|&byte| byte == b']')
    } else {
        None
    };
    let is_break =
        |&at: &usize| bytes[at] == b' ' && !matches!(bytes[at - 1], b' ' | b'\t') && may_start_line(&text[at + 1..]);
    &text[..(command.unwrap_or(1)..bytes.len()).find(is_break).unwrap_or(bytes.len())]
}
