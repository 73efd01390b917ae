//! Turning bytes into text. UTF-16 is a whole file's encoding; a code page is decided per game, because files get
//! joined.

mod double_byte;
mod guess;
mod stream;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;
use std::sync::OnceLock;

pub(super) use double_byte::{has_punctuation_after_high_byte, hide_second_bytes};
pub(crate) use stream::Utf8Stream;

use super::lines::is_line_end;
use crate::text::capitalized;

/// Joined files have one wherever a part began.
pub(super) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What `--encoding` named. Like a locale, it holds for the whole run.
static NAMED: OnceLock<CodePage> = OnceLock::new();

/// The text that `bytes` stand for, without the byte order marks that start lines. They are UTF-8 or in a code page.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    let text = Encoding::of(bytes).decode(bytes);
    if !text.contains(BYTE_ORDER_MARK) {
        return text;
    }
    text.split_inclusive(['\n', '\r']).map(|line| line.trim_start_matches(BYTE_ORDER_MARK)).collect()
}

/// `decode` for a whole file, which may also be UTF-16.
pub(crate) fn read_text(source: impl Read) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    Utf8Stream::new(source)?.read_to_end(&mut bytes)?;
    Ok(decode(&bytes).into_owned())
}

/// An encoding in which ASCII stands for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage(&'static encoding_rs::Encoding);

impl CodePage {
    /// The one that text which is not UTF-8 is read in, if it is not to be guessed.
    pub fn named() -> Option<CodePage> {
        NAMED.get().copied()
    }

    /// Makes this the `named` one. It is called once, before anything is read.
    pub fn name_for_this_run(self) {
        let _ = NAMED.set(self);
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for CodePage {
    type Err = &'static str;

    /// Takes the Encoding Standard's labels, and the numbers and spellings that Windows and Python have for them.
    fn from_str(name: &str) -> Result<CodePage, &'static str> {
        let name = name.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        let number = name.trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
        let is_windows =
            ["", "cp", "cp-", "win", "win-", "windows", "windows-"].contains(&&name[..name.len() - number.len()]);
        let label = match number {
            "932" if is_windows => "shift-jis".into(),
            "936" if is_windows => "gbk".into(),
            "949" if is_windows => "euc-kr".into(),
            "950" if is_windows => "big5".into(),
            "866" if is_windows => "ibm866".into(),
            _ if is_windows => format!("windows-{number}"),
            _ => name.clone(),
        };
        let found =
            [label.replace('-', ""), label].iter().find_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
        match found {
            // UTF-16 is always recognised, and reaches the readers as UTF-8.
            Some(table) if table == encoding_rs::UTF_16LE || table == encoding_rs::UTF_16BE => {
                Ok(CodePage(encoding_rs::UTF_8))
            }
            Some(table) if table.is_ascii_compatible() => Ok(CodePage(table)),
            _ => {
                Err("name a code page such as windows-1250, windows-1251, latin1, iso-8859-2, koi8-r, shift_jis or gbk")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Fits UTF-8 and every code page, so it tells nothing about the file.
    Ascii,
    Utf8,
    Utf16Le,
    Utf16Be,
    Other(CodePage),
}

impl Encoding {
    /// Of bytes that are not UTF-16. Text in a code page is all but never valid UTF-8, so UTF-8 comes first even when
    /// a code page is named: Save writes it where a game does not fit.
    pub fn of(bytes: &[u8]) -> Encoding {
        if bytes.is_ascii() {
            Encoding::Ascii
        } else if str::from_utf8(bytes).is_ok() {
            Encoding::Utf8
        } else {
            Encoding::Other(CodePage::named().unwrap_or_else(|| CodePage(guess::code_page(bytes))))
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Encoding::Utf16Le | Encoding::Utf16Be)
    }

    pub fn name(self) -> String {
        match self {
            Encoding::Ascii => "ASCII".into(),
            Encoding::Utf8 => "UTF-8".into(),
            Encoding::Utf16Le | Encoding::Utf16Be => "UTF-16".into(),
            Encoding::Other(page) => capitalized(page.name()),
        }
    }

    /// Whether some of `bytes` stand for no character, so that writing their text would not give them back.
    pub fn loses_some_of(self, bytes: &[u8]) -> bool {
        matches!(self, Encoding::Other(_)) && self.decode(bytes).contains(char::REPLACEMENT_CHARACTER)
    }

    /// What to tell the user about reading `bytes` in this encoding: that it is a guess, or that they do not fit it.
    pub fn note(self, bytes: &[u8]) -> Option<String> {
        let Encoding::Other(page) = self else { return None };
        let name = self.name();
        if self.loses_some_of(bytes) {
            Some(format!("Some of the text is not {name}, and was replaced; --encoding names its code page"))
        } else if CodePage::named() == Some(page) {
            None
        } else {
            Some(format!("The text is not UTF-8, and was read as {name}; --encoding names another code page"))
        }
    }

    /// With no byte order mark. None if `text` does not fit, or would be read back as something else.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Encoding::Ascii => text.is_ascii().then(|| text.into()),
            Encoding::Utf8 => Some(text.into()),
            Encoding::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Other(CodePage(table)) => {
                let bytes = table.encode(text).0.into_owned();
                (Encoding::of(&bytes).decode(&bytes) == text).then_some(bytes)
            }
        }
    }

    /// `bytes` are a part of what this is the encoding of. They come from a [`Utf8Stream`], so UTF-16 is UTF-8 by now.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let Encoding::Other(page) = self else {
            return str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        };
        // An editor may have added UTF-8 lines to an older game. But a short Chinese or Korean name can pass for
        // UTF-8, so where such a code page is named, the name settles it.
        let may_be_mixed = page.0.is_single_byte() || CodePage::named() != Some(page);
        let decode_line = |line| match str::from_utf8(line) {
            Ok(text) if may_be_mixed => Cow::Borrowed(text),
            _ => page.0.decode_without_bom_handling(line).0,
        };
        lines(bytes).map(decode_line).collect::<String>().into()
    }
}

/// With their line ends.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| is_line_end(byte))
}
