//! ChessBase's text, which is in a Windows code page and has pieces and symbols where its own fonts draw them.
//!
//! `cbvault` would turn those, and ordinary quotation marks with them, into private characters that only ChessBase's
//! fonts have. So each comment is made plain UTF-8 before it sees it.

use cbvault_format::cbh::GameAnnotations;
use cbvault_format::cbh::annotations::HEAD;
use cbvault_format::game::Annotation;

use crate::notation::pgn::{CodePage, Encoding, decode};

/// Each figurine's byte in a code page, its private character in newer bases, and its letter.
const FIGURINES: [(u8, char, &str); 6] = [
    (0xa2, '\u{e024}', "K"),
    (0xa3, '\u{e025}', "Q"),
    (0xa4, '\u{e028}', "N"),
    (0xa5, '\u{e027}', "B"),
    (0xa6, '\u{e026}', "R"),
    (0xa7, '\u{e029}', "P"),
];
/// Likewise for the assessments, and the mark of a diagram.
const SYMBOLS: [(u8, char, &str); 5] = [
    (0xb1, '\u{e00a}', "+/-"),
    (0xb2, '\u{e02f}', "+="),
    (0xb3, '\u{e02e}', "=+"),
    (0xb5, '\u{e01a}', "-/+"),
    (0x9e, '\u{e005}', "[#]"),
];

/// An annotation starts with its move, its kind and its length. A text then has two bytes for its language.
const LENGTH_AT: usize = 4;
const TEXT_AT: usize = 8;
/// Where the head of a game's annotations has the length of them all.
const RECORD_LENGTH_AT: usize = HEAD - 4;

/// `cbvault` reads names as Western European, which is undone if `--encoding` names a code page.
pub(super) fn recoded_name(name: &str) -> String {
    match (CodePage::named(), encoding_rs::WINDOWS_1252.encode(name)) {
        (Some(_), (bytes, _, false)) => decode(&bytes).into_owned(),
        _ => name.to_owned(),
    }
}

/// `record`, which holds `annotations`, with each text made readable.
pub(super) fn readable_record(record: &[u8], annotations: &GameAnnotations) -> cbvault_format::Result<Vec<u8>> {
    let items = annotations.iter().collect::<Result<Vec<_>, _>>()?;
    let text_of = |annotation| match annotation {
        Annotation::Text { text, .. } => Some(without_font_bytes(text.split(|&byte| byte == 0).next()?)),
        _ => None,
    };
    let texts: Vec<_> = items.iter().map(|item| text_of(item.annotation)).collect();
    // One short comment says little of its code page.
    let encoding = Encoding::of(&texts.iter().flatten().map(Vec::as_slice).collect::<Vec<_>>().join(&b'\n'));
    let mut readable = record[..HEAD].to_vec();
    let ends = items.iter().skip(1).map(|item| item.offset as usize).chain([record.len()]);
    for ((item, text), end) in items.iter().zip(texts).zip(ends) {
        let stored = &record[item.offset as usize..end];
        let text = text.map(|text| without_private_characters(&encoding.decode(&text)));
        // A text that grows past what an annotation can hold is left for `cbvault` to read.
        match text.and_then(|text| Some((u16::try_from(TEXT_AT + text.len()).ok()?, text))) {
            Some((length, text)) => readable.extend(
                [&stored[..LENGTH_AT], &length.to_be_bytes(), &stored[LENGTH_AT + 2..TEXT_AT], text.as_bytes()]
                    .concat(),
            ),
            None => readable.extend(stored),
        }
    }
    let length = (readable.len() as u32).to_be_bytes();
    readable[RECORD_LENGTH_AT..HEAD].copy_from_slice(&length);
    Ok(readable)
}

/// The same bytes are letters in some code pages, so one is a figurine only before a square, and a symbol only
/// outside a word.
fn without_font_bytes(text: &[u8]) -> Vec<u8> {
    if str::from_utf8(text).is_ok() {
        return text.to_vec();
    }
    let is_in_word = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphabetic() || *byte >= 0x80);
    let mut plain = Vec::new();
    for (at, byte) in text.iter().enumerate() {
        let (before, after) = (text[..at].last(), &text[at + 1..]);
        let written = after.iter().take(5).take_while(|byte| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x')).count();
        let is_before_square = matches!(after[..written], [.., b'a'..=b'h', b'1'..=b'8']);
        let figurine = FIGURINES.iter().find(|known| known.0 == *byte && is_before_square);
        let symbol = SYMBOLS.iter().find(|known| known.0 == *byte && !is_in_word(before) && !is_in_word(after.first()));
        plain.extend(figurine.or(symbol).map_or(std::slice::from_ref(byte), |known| known.2.as_bytes()));
    }
    plain
}

fn without_private_characters(text: &str) -> String {
    FIGURINES.iter().chain(&SYMBOLS).fold(text.to_owned(), |text, &(_, private, plain)| text.replace(private, plain))
}
