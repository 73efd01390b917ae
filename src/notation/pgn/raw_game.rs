//! One game as it stands in its file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr, memchr2};

use super::boundary::Layout;
use super::lines::{count_line_ends, end_of_line, is_line_end, skip_blanks, tag_on_next_line};
use super::tag::{TagForm, TagPair, read_tag};
use super::wrapper::end_of_wrapper;
use super::{Encoding, limits};

#[derive(Clone, Debug)]
pub(crate) struct RawGame {
    /// As in the file, except that UTF-16 has become UTF-8.
    pub bytes: Vec<u8>,
    /// The game's bytes in the file: from its first tag, or a comment above that, to its result, with no line end.
    pub range: Range<u64>,
    pub(super) first_line: usize,
    /// Found when it is first asked for, on the thread that reads the game.
    pub(super) encoding: OnceLock<Encoding>,
    /// What to look for tags and comments in, if half of a character in `bytes` looks like punctuation.
    pub(super) syntax: Option<Vec<u8>>,
    pub(super) layout: Layout,
    pub(super) is_oversized: bool,
}

/// What stands among the tags.
enum HeadItem {
    Tag(TagPair),
    Comment(Range<usize>),
}

impl RawGame {
    /// The line of the first tag, or of the first move if there is none.
    pub fn line(&self) -> usize {
        self.line_at(self.layout.tags)
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.first_line + count_line_ends(&self.bytes[..offset])
    }

    pub fn encoding(&self) -> Encoding {
        *self.encoding.get_or_init(|| Encoding::of(&self.bytes))
    }

    /// Names and values as written, in order. No move is read, and plain values are not copied.
    pub fn tags(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        let (encoding, head) = (self.encoding(), &self.bytes[..self.layout.moves]);
        // Nearly all tags are their own text, and one look at them all is quicker than one at each.
        let is_verbatim = matches!(encoding, Encoding::Ascii | Encoding::Utf8) && memchr(b'\\', head).is_none();
        let verbatim = if is_verbatim { str::from_utf8(head).unwrap_or_default() } else { "" };
        self.tag_pairs().take(limits::TAGS).map(move |tag| {
            match (verbatim.get(tag.name.clone()), verbatim.get(tag.value.clone()), tag.form) {
                (Some(name), Some(value), TagForm::Sound) => (name.into(), value.into()),
                _ => self.decode_tag(&tag, encoding),
            }
        })
    }

    pub(super) fn decode_tag(&self, tag: &TagPair, encoding: Encoding) -> (Cow<'_, str>, Cow<'_, str>) {
        (encoding.decode(&self.bytes[tag.name.clone()]), tag.unquoted(encoding.decode(&self.bytes[tag.value.clone()])))
    }

    pub(super) fn tag_pairs(&self) -> impl Iterator<Item = TagPair> {
        self.head(self.layout.tags..self.layout.moves).filter_map(|item| match item {
            HeadItem::Tag(tag) => Some(tag),
            HeadItem::Comment(_) => None,
        })
    }

    /// The comments, and any stray text, above and among the tags, as one line.
    pub fn head_comment(&self) -> String {
        let (encoding, mut text) = (self.encoding(), String::new());
        for range in self.head_comments() {
            for word in encoding.decode(&self.bytes[range]).split_whitespace() {
                text.extend([if text.is_empty() { "" } else { " " }, word]);
            }
        }
        text
    }

    /// False if `head_comment` is sure to be empty. It is quick to ask.
    pub fn may_have_head_comment(&self) -> bool {
        self.layout.tags > 0 || memchr2(b'{', b';', &self.bytes[..self.layout.moves]).is_some()
    }

    pub(super) fn head_comments(&self) -> impl Iterator<Item = Range<usize>> {
        let items = self.head(0..self.layout.tags).chain(self.head(self.layout.tags..self.layout.moves));
        items.filter_map(|item| match item {
            HeadItem::Comment(range) => Some(range),
            HeadItem::Tag(_) => None,
        })
    }

    fn head(&self, part: Range<usize>) -> impl Iterator<Item = HeadItem> {
        let syntax = self.syntax.as_ref().unwrap_or(&self.bytes);
        let (bytes, mut at, has_tags) = (&syntax[..part.end], part.start, part.end > self.layout.tags);
        std::iter::from_fn(move || {
            let start = tag_on_next_line(bytes, at).unwrap_or_else(|| skip_blanks(bytes, at));
            let (item, end) = match bytes.get(start)? {
                b'[' if has_tags => {
                    let tag = read_tag(bytes, start);
                    let end = tag.end;
                    (HeadItem::Tag(tag), end)
                }
                b'{' => {
                    let close = memchr(b'}', &bytes[start..]).map_or(bytes.len(), |length| start + length);
                    (HeadItem::Comment(start + 1..close), bytes.len().min(close + 1))
                }
                b';' => {
                    let end = end_of_line(bytes, start);
                    (HeadItem::Comment(start + 1..end), end)
                }
                _ => {
                    let ends_words = |&at: &usize| is_line_end(bytes[at]) || end_of_wrapper(bytes, at).is_some();
                    let end = (start..bytes.len()).find(ends_words).unwrap_or(bytes.len());
                    let hashes = bytes[start..end].iter().take_while(|&&byte| byte == b'#').count();
                    (HeadItem::Comment(start + hashes..end), end)
                }
            };
            at = end;
            Some(item)
        })
    }

    /// The words that follow the moves and are no part of the movetext.
    pub(super) fn afterword(&self) -> Option<Cow<'_, str>> {
        let start = skip_blanks(&self.bytes, self.layout.afterword?);
        Some(self.encoding().decode(&self.bytes[start..]))
    }

    pub(super) fn movetext(&self) -> Cow<'_, str> {
        self.encoding().decode(&self.bytes[self.layout.moves..self.layout.afterword.unwrap_or(self.bytes.len())])
    }
}
