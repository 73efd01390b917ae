//! Comparing words with case, accents and punctuation ignored.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::library::names::umlaut_spellings;
use crate::library::opening_names::{OtherName, other_names};

/// Replaces `folded` with `text` in plain lower case, with spaces for its punctuation and no apostrophes.
pub(in crate::library) fn fold_into(text: &str, folded: &mut String) {
    folded.clear();
    let push_ascii = |folded: &mut String, symbol: char| match symbol {
        '\'' | '`' => {}
        _ if symbol.is_ascii_alphanumeric() => folded.push(symbol.to_ascii_lowercase()),
        _ => folded.push(' '),
    };
    for symbol in text.chars() {
        if symbol.is_ascii() {
            push_ascii(folded, symbol);
            continue;
        }
        decompose_compatible(symbol, |part| {
            for part in part.to_lowercase().filter(|&part| !is_combining_mark(part)) {
                match plain_spelling(part) {
                    Some(spelling) => folded.push_str(spelling),
                    None if part.is_ascii() => push_ascii(folded, part),
                    None => folded.push(if part.is_alphanumeric() { part } else { ' ' }),
                }
            }
        });
    }
}

/// For letters whose stroke or ligature Unicode does not count as an accent.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ħ' => "h",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ς' => "σ",
        '’' | '‘' | 'ʼ' => "",
        _ => return None,
    })
}

/// Words to look for in a text.
#[derive(Clone, Debug)]
pub(in crate::library) struct Words {
    words: Vec<QueryWord>,
    /// A bit for each that counts only at the start of a word. The others may be any part of one.
    pub at_a_start: u64,
}

#[derive(Clone, Debug)]
struct QueryWord {
    /// As it was typed, then with its umlauts written the other way.
    spellings: Vec<String>,
    /// The names that stand for it in the name of an opening.
    other_names: Vec<OtherName>,
}

impl Words {
    /// Each has a bit in a mask.
    const MOST: usize = 32;

    pub fn new(text: &str) -> Words {
        let mut folded = String::new();
        fold_into(text, &mut folded);
        if folded.trim().is_empty() && !text.trim().is_empty() {
            // Punctuation alone is in no folded text, and must not stand for "anything".
            return Words {
                words: vec![QueryWord { spellings: vec![text.into()], other_names: Vec::new() }],
                at_a_start: 0,
            };
        }
        // Tables spell "Defence" and "Centre" in two ways.
        let stem = |word| match word {
            "defence" | "defense" => "defen",
            "centre" | "center" => "cent",
            word => word,
        };
        let typed: Vec<&str> = folded.split_whitespace().take(Words::MOST).collect();
        let words = typed.iter().zip(other_names(&typed));
        let words = words.map(|(word, other_names)| QueryWord { spellings: umlaut_spellings(stem(word)), other_names });
        Words { words: words.collect(), at_a_start: 0 }
    }

    /// For running text, where "pin" is not in "stopping". Scripts that have no spaces have no starts of words either.
    pub fn in_prose(text: &str) -> Words {
        let is_unspaced = |symbol| matches!(symbol, '\u{e00}'..='\u{11ff}' | '\u{2e80}'..);
        let mut words = Words::new(text);
        for (word, bit) in words.words.iter().zip(0..) {
            words.at_a_start |= u64::from(!word.spellings.iter().any(|word| word.starts_with(is_unspaced))) << bit;
        }
        words
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn all(&self) -> u64 {
        (1 << self.words.len()) - 1
    }

    /// A bit for each word that is in `text`.
    pub fn found_in(&self, text: &str, scratch: &mut String) -> u64 {
        fold_into(text, scratch);
        self.found_in_folded(scratch)
    }

    /// Like `found_in`, for what `fold_into` has made.
    pub fn found_in_folded(&self, folded: &str) -> u64 {
        let starts_a_word = |word| folded.match_indices(word).any(|(at, _)| at == 0 || folded[..at].ends_with(' '));
        self.words.iter().zip(0..).fold(0, |found, (word, bit)| {
            let is_anywhere = self.at_a_start >> bit & 1 == 0;
            let is_there =
                word.spellings.iter().any(|word| folded.contains(word) && (is_anywhere || starts_a_word(word)));
            found | u64::from(is_there) << bit
        })
    }

    /// Like `found_in`, for the name of an opening, which also answers to its other names.
    pub fn found_in_opening(&self, name: &str, scratch: &mut String) -> u64 {
        let found = self.found_in(name, scratch);
        self.words.iter().zip(0..).fold(found, |found, (word, bit)| {
            found | u64::from(word.other_names.iter().any(|other| other.is_in(scratch))) << bit
        })
    }
}
