//! One word of a name, and the ways in which it is written.

use unicode_normalization::UnicodeNormalization;

use crate::library::query::fold_into;

/// The short forms of given names that are not simply their start.
const FAMILIAR_NAMES: [(&str, &str); 16] = [
    ("andy", "andrew"),
    ("bill", "william"),
    ("bob", "robert"),
    ("bobby", "robert"),
    ("danny", "daniel"),
    ("dave", "david"),
    ("jim", "james"),
    ("joe", "joseph"),
    ("larry", "lawrence"),
    ("mickey", "michael"),
    ("mike", "michael"),
    ("misha", "mikhail"),
    ("sasha", "alexander"),
    ("steve", "stephen"),
    ("tony", "anthony"),
    ("vishy", "viswanathan"),
];

/// A word in lower case, with no accents.
#[derive(Clone, Debug, Default)]
pub(super) struct NameWord {
    /// "hubner" for Hübner.
    pub plain: String,
    /// "huebner" for Hübner.
    spelled_out: String,
    /// The number by which some collections tell namesakes apart, as in "Li Chao2".
    number: String,
    /// It is two capitals, which may be initials: "JM".
    pub may_be_initials: bool,
}

impl NameWord {
    /// `text` has no spaces or punctuation, but for apostrophes.
    pub fn new(text: &str) -> NameWord {
        let letters = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let letters = if letters.is_empty() { text } else { letters };
        let mut spelled_out = String::new();
        for letter in letters.nfc().flat_map(char::to_lowercase) {
            match letter {
                'ä' => spelled_out.push_str("ae"),
                'ö' | 'ø' => spelled_out.push_str("oe"),
                'ü' => spelled_out.push_str("ue"),
                'å' => spelled_out.push_str("aa"),
                'đ' => spelled_out.push_str("dj"),
                _ => spelled_out.push(letter),
            }
        }
        NameWord {
            plain: folded(letters),
            spelled_out: folded(&spelled_out),
            number: text[letters.len()..].into(),
            may_be_initials: letters.len() == 2 && letters.bytes().all(|byte| byte.is_ascii_uppercase()),
        }
    }

    /// The words written as one, so that "De Firmian" can be compared with "DeFirmian".
    pub fn joined(words: &[NameWord]) -> NameWord {
        NameWord {
            plain: words.iter().map(|word| word.plain.as_str()).collect(),
            spelled_out: words.iter().map(|word| word.spelled_out.as_str()).collect(),
            number: words.iter().map(|word| word.number.as_str()).collect(),
            may_be_initials: false,
        }
    }

    pub fn letters(&self) -> usize {
        self.plain.chars().count()
    }

    pub fn is_number(&self) -> bool {
        self.plain.starts_with(|symbol: char| symbol.is_ascii_digit())
    }

    /// A number that was typed must be there. One that only the file has is passed over.
    pub fn allows_number_of(&self, written: &NameWord) -> bool {
        self.number.is_empty() || self.number == written.number
    }

    /// Whether this typed word is `written`, but for accents and the way in which umlauts are spelled.
    pub fn is(&self, written: &NameWord) -> bool {
        self.allows_number_of(written)
            && (self.plain == written.plain
                || self.spelled_out == written.spelled_out
                || without_umlaut_e(&self.plain) == without_umlaut_e(&written.plain))
    }

    /// Whether the two are one name in two transliterations, as Mikhail and Mihail are.
    pub fn sounds_like(&self, written: &NameWord) -> bool {
        self.is(written) || self.allows_number_of(written) && !self.is_number() && self.sound() == written.sound()
    }

    pub fn is_start_of(&self, longer: &NameWord) -> bool {
        !self.is_number()
            && (longer.plain.starts_with(&self.plain)
                || longer.spelled_out.starts_with(&self.spelled_out)
                || self.letters() > 2 && longer.sound().starts_with(&self.sound()) && self.sound().len() > 2)
    }

    pub fn skeleton(&self) -> String {
        let mut skeleton = String::new();
        skeleton_into(&self.plain, &mut skeleton);
        skeleton
    }

    /// Robert for Bobby.
    pub fn formal(&self) -> Option<NameWord> {
        FAMILIAR_NAMES.iter().find(|names| names.0 == self.plain).map(|names| NameWord::new(names.1))
    }

    /// The word with each sound written in one way.
    fn sound(&self) -> String {
        const ALIKE: [(&str, &str); 16] = [
            ("tsch", "ch"),
            ("tch", "ch"),
            ("sch", "sh"),
            ("kh", "h"),
            ("th", "t"),
            ("ph", "f"),
            ("ch", "C"),
            ("c", "k"),
            ("x", "ks"),
            ("w", "v"),
            ("y", "i"),
            ("j", "i"),
            ("ou", "u"),
            ("ei", "e"),
            ("der", "dr"),
            ("off", "ov"),
        ];
        // Short words that differ in a letter are different names: Yu and Ju, Wei and We.
        if self.letters() < 3 {
            return self.plain.clone();
        }
        let plain = without_umlaut_e(&self.plain);
        let mut sounds: Vec<char> =
            ALIKE.iter().fold(plain, |word, (from, to)| word.replace(from, to)).chars().collect();
        sounds.dedup();
        sounds.into_iter().collect()
    }
}

fn folded(text: &str) -> String {
    let mut folded = String::new();
    fold_into(text, &mut folded);
    folded.retain(|symbol| symbol != ' ');
    folded
}

/// "hubner" for "huebner". The `e` stays where it is seldom an umlaut's: in Bauer, Yue, Michael or Baer.
fn without_umlaut_e(word: &str) -> String {
    let is_umlaut_e = |at: usize| {
        let (before, after) = (&word[..at], &word[at + 1..]);
        word.len() > 4
            && before.ends_with(['a', 'o', 'u'])
            && !["au", "eu", "ou", "qu"].iter().any(|pair| before.ends_with(pair))
            && !["", "l", "la", "s", "z"].contains(&after)
    };
    word.char_indices().filter(|&(at, letter)| letter != 'e' || !is_umlaut_e(at)).map(|(_, letter)| letter).collect()
}

/// A folded word, then the other ways to write it if any of its vowels is an umlaut.
pub(in crate::library) fn umlaut_spellings(word: &str) -> Vec<String> {
    const MOST_VOWELS: usize = 4;
    let short = without_umlaut_e(word);
    let mut spellings = vec![short.clone()];
    // From the end, so that the places of the earlier vowels stay the same.
    for (at, _) in short.rmatch_indices(['a', 'o', 'u']).take(MOST_VOWELS) {
        let longer = spellings.iter().map(|spelling| format!("{}e{}", &spelling[..=at], &spelling[at + 1..]));
        let longer: Vec<String> = longer.filter(|spelling| without_umlaut_e(spelling) == short).collect();
        spellings.extend(longer);
    }
    spellings.retain(|spelling| spelling != word);
    spellings.insert(0, word.into());
    spellings
}

/// Replaces `skeleton` with the consonants of `text` that all its spellings share. It is quick to make, and two words
/// that this module takes for the same have the same skeleton.
pub(super) fn skeleton_into(text: &str, skeleton: &mut String) {
    let mut folded = String::new();
    if !text.is_ascii() {
        fold_into(text, &mut folded);
    }
    skeleton.clear();
    for symbol in if text.is_ascii() { text } else { &folded }.chars() {
        let sound = match symbol.to_ascii_lowercase() {
            'f' | 'p' | 'v' | 'w' => 'v',
            consonant @ ('b' | 'd' | 'g' | 'l' | 'm' | 'n' | 'r' | 'z') => consonant,
            other if other.is_ascii() => continue,
            other => other,
        };
        if !skeleton.ends_with(sound) {
            skeleton.push(sound);
        }
    }
}
