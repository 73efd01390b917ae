//! Comparing names with case, accents and punctuation ignored.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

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
    words: Vec<String>,
    /// A bit for each that counts only at the start of a word. The others may be any part of one.
    pub at_a_start: u64,
}

impl Words {
    /// Each has a bit in a mask.
    const MOST: usize = 32;

    pub fn new(text: &str) -> Words {
        let mut folded = String::new();
        fold_into(text, &mut folded);
        if folded.trim().is_empty() && !text.trim().is_empty() {
            // Punctuation alone is in no folded text, and must not stand for "anything".
            return Words { words: vec![text.into()], at_a_start: 0 };
        }
        // Tables spell "Defence" and "Centre" in two ways.
        let stem = |word| match word {
            "defence" | "defense" => "defen",
            "centre" | "center" => "cent",
            word => word,
        };
        Words {
            words: folded.split_whitespace().map(stem).map(String::from).take(Words::MOST).collect(),
            at_a_start: 0,
        }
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
        let starts_a_word = |word| scratch.match_indices(word).any(|(at, _)| at == 0 || scratch[..at].ends_with(' '));
        self.words.iter().zip(0..).fold(0, |found, (word, bit)| {
            let is_there = scratch.contains(word) && (self.at_a_start >> bit & 1 == 0 || starts_a_word(word));
            found | u64::from(is_there) << bit
        })
    }
}

/// A player's name, in any order of its words.
#[derive(Clone, Debug)]
pub(in crate::library) struct Name {
    words: Words,
    /// "Tal" is not "Vitaly", unless nobody is called Tal.
    pub takes_parts: bool,
}

impl Name {
    pub fn new(text: &str) -> Option<Name> {
        Some(Name { words: Words::new(text), takes_parts: false }).filter(|name| !name.words.is_empty())
    }

    /// A first name and its initial count as the same, once another word agrees in full.
    pub fn fits(&self, name: &str, scratch: &mut String) -> bool {
        let found = self.words.found_in(name, scratch);
        if self.takes_parts || found == 0 {
            return found == self.words.all();
        }
        let is_initial = |short: &str, long: &str| {
            short.len() == 1 && long.starts_with(short) && !short.starts_with(|c: char| c.is_ascii_digit())
        };
        let mut parts: Vec<_> = scratch.split_whitespace().collect();
        let mut take =
            |fits: &dyn Fn(&str) -> bool| parts.iter().position(|part| fits(part)).map(|at| parts.remove(at));
        let others: Vec<_> = self.words.words.iter().filter(|word| take(&|part| part == *word).is_none()).collect();
        others.len() < self.words.words.len()
            && others.iter().all(|word| take(&|part| is_initial(part, word) || is_initial(word, part)).is_some())
    }
}
