//! A game's text with other tags, in its file's own encoding.

use std::io;

use crate::game::files::{Entry, Format};
use crate::game::{Content, GameResult};
use crate::notation::pgn::{Encoding, RawGame, Splitter};
use crate::storage::TextStyle;

/// An entry's bytes as its file has them: a reader turns UTF-16 into UTF-8.
pub(super) fn in_file(bytes: Vec<u8>, style: &TextStyle) -> Vec<u8> {
    let wide = style.encoding.is_utf16().then(|| style.encoding.encode(&String::from_utf8_lossy(&bytes)));
    wide.flatten().unwrap_or(bytes)
}

pub(super) fn retagged_pgn(game: &RawGame, tags: &[(String, String)], style: &TextStyle) -> io::Result<Vec<u8>> {
    let with = |game: &RawGame, encoding: Encoding| {
        let pair = |name: &str, value: &str| {
            let text = format!("[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
            encoding.encode(&text).filter(|_| !encoding.is_utf16()).unwrap_or(text.into())
        };
        let pairs = tags.iter().map(|(name, value)| (name.as_str(), (!value.is_empty()).then(|| pair(name, value))));
        let mut bytes = game.with_tags(&Vec::from_iter(pairs), style.line_end);
        // The result stands after the moves too.
        let old = GameResult::ALL.into_iter().find(|result| bytes.ends_with(result.marker().as_bytes()));
        if let Some((old, (_, new))) = old.zip(tags.iter().find(|tag| tag.0 == "Result")) {
            bytes.splice(bytes.len() - old.marker().len().., new.bytes());
        }
        bytes
    };
    let bytes = with(game, style.encoding);
    let read = |bytes: &[u8]| Splitter::new(bytes).ok()?.next()?.ok();
    if style.encoding.is_utf16() || matches!(Encoding::of(&bytes), Encoding::Ascii | Encoding::Utf8) {
        return Ok(in_file(bytes, style));
    }
    // A code page is guessed from the game's text, so with other tags it may be guessed wrongly. UTF-8 never is.
    let text = game.encoding().decode(&game.bytes);
    let in_utf8 = read(text.as_bytes()).map(|game| with(&game, Encoding::Utf8));
    match in_utf8 {
        Some(wanted) if Encoding::of(&bytes).decode(&bytes).as_bytes() == wanted => Ok(bytes),
        Some(wanted) if game.is_whole() && !game.encoding().loses_some_of(&game.bytes) => Ok(wanted),
        _ => Err(io::Error::other("some of its text cannot be read; --encoding names its code page")),
    }
}

/// None if the game has these tags already.
pub(super) fn retagged_json(entry: &Entry, tags: &[(String, String)]) -> io::Result<Option<String>> {
    let mut read = entry.read();
    let old = read.game.tags.clone();
    for (name, value) in tags {
        if value.is_empty() { read.game.tags.remove(name) } else { read.game.tags.set(name, value) }
    }
    if read.game.tags == old {
        return Ok(None);
    } else if let Some(problem) = read.problem {
        return Err(io::Error::other(problem.message));
    }
    let content: Content = read.into_content();
    Format::Json.write_checked(&content).map(Some).map_err(io::Error::other)
}
