//! A name as a surname and given names, and whether two names can be one person's.

use super::word::NameWord;

/// More than any name has. It bounds the work on hostile text.
const MOST_WORDS: usize = 10;
const TITLES: [&str; 10] = ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "Dr"];
/// A surname is the same with or without these before it.
const PARTICLES: [&str; 8] = ["van", "von", "de", "der", "den", "del", "da", "dos"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// "Adams, Michael": the comma says which part is the surname.
    SurnameFirst,
    /// "Michael Adams" or "Ding Liren": the surname may be at either end.
    Unmarked,
    /// "Tartakower": a surname, or else a handle that looks like one.
    Single,
    /// "mossy_rook", or a team such as "Kasparov & Short": it has no surname.
    Opaque,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub form: Form,
    pub words: Vec<NameWord>,
    /// Each way in which its words can be a surname and given names.
    pub readings: Vec<NameParts>,
}

#[derive(Clone, Debug)]
pub(super) struct NameParts {
    surname: Vec<NameWord>,
    given: Vec<NameWord>,
    order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Comma,
    GivenFirst,
    SurnameFirst,
}

/// How much of two names agrees. The greater is the better evidence that they are one person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Agreement {
    whole_words: usize,
    /// The length of a first name that agrees only as a short form.
    shortened_letters: usize,
}

impl Agreement {
    pub fn is_unshortened(self) -> bool {
        self.shortened_letters == 0
    }
}

impl Name {
    /// A name in a file. There, one word that is not shaped like a surname is a handle.
    pub fn written(text: &str) -> Name {
        let name = Name::typed(text);
        let is_team = text.contains([':', '/', '&', '+']);
        if is_team || is_one_word(text) && !is_shaped_like_a_surname(text) {
            return Name { form: Form::Opaque, readings: Vec::new(), ..name };
        }
        name
    }

    /// A name that a user typed, in whatever case.
    pub fn typed(text: &str) -> Name {
        // Brackets hold a rating, a club or a country.
        let text = text.split(['(', '[']).next().filter(|name| !name.trim().is_empty()).unwrap_or(text).trim();
        let text = match text.split_once(' ') {
            Some((title, rest)) if TITLES.contains(&title.trim_end_matches('.')) => rest,
            _ => text,
        };
        if let Some((surname, given)) = text.split_once(',') {
            let (surname, given) = (words_of(surname), words_of(given));
            let (words, readings) =
                ([&surname[..], &given].concat(), vec![NameParts::new(&surname, &given, Order::Comma)]);
            return Name { form: Form::SurnameFirst, words, readings };
        }
        let words = words_of(text);
        if is_one_word(text) && text.contains(|symbol: char| symbol == '_' || symbol.is_ascii_digit()) {
            return Name { form: Form::Opaque, words, readings: Vec::new() };
        }
        let mut readings = vec![NameParts::new(&words, &[], Order::SurnameFirst)];
        if is_one_word(text) {
            return Name { form: Form::Single, words, readings };
        }
        for (start, end) in (1..words.len()).map(|at| words.split_at(at)) {
            readings.push(NameParts::new(end, start, Order::GivenFirst));
            // The A of "Michael A Smith" is a middle initial, and so Michael is no surname.
            if end[0].letters() > 1 || end.iter().all(|word| word.letters() == 1) {
                readings.push(NameParts::new(start, end, Order::SurnameFirst));
            }
        }
        readings
            .retain(|reading| reading.surname.first().is_some_and(|word| word.letters() > 1 || !word.plain.is_ascii()));
        Name { form: Form::Unmarked, words, readings }
    }

    /// How well `typed`, one reading of a typed name, agrees with this written name. `is_same` compares surnames.
    pub fn agreement(&self, typed: &NameParts, is_same: fn(&NameWord, &NameWord) -> bool) -> Option<Agreement> {
        // "MagnusCarlsen" is a handle, and not the surname of "Magnus Carlsen".
        let is_possible = |own: &&NameParts| self.form != Form::Unmarked || !own.given.is_empty();
        self.readings.iter().filter(is_possible).filter_map(|own| typed.agreement(own, is_same)).max()
    }

    pub fn has_surname(&self, word: &NameWord) -> bool {
        self.readings.iter().any(|reading| matches!(&reading.surname[..], [own] if word.is(own)))
    }
}

impl NameParts {
    fn new(surname: &[NameWord], given: &[NameWord], order: Order) -> NameParts {
        let initials = |word: &NameWord| word.plain.chars().map(|letter| NameWord::new(&letter.to_string())).collect();
        let given = match given {
            [only] if only.may_be_initials && order == Order::Comma => initials(only),
            _ => given.to_vec(),
        };
        NameParts { surname: surname.to_vec(), given, order }
    }

    pub fn has_given_name(&self) -> bool {
        !self.given.is_empty()
    }

    fn agreement(&self, written: &NameParts, is_same: fn(&NameWord, &NameWord) -> bool) -> Option<Agreement> {
        let whole_words = self.surname_agreement(written, is_same)?;
        let Some(own) = self.given.first() else { return Some(Agreement { whole_words, shortened_letters: 0 }) };
        let other = written.given.first()?;
        let (joined, other_joined) = (NameWord::joined(&self.given), NameWord::joined(&written.given));
        if joined.letters() > 2 && joined.sounds_like(&other_joined) {
            return Some(Agreement { whole_words: whole_words + self.given.len(), shortened_letters: 0 });
        }
        // A middle name may be missing on one side, but must not differ.
        let mut pairs = self.given.iter().zip(&written.given);
        if !joined.is(&other_joined) && !pairs.all(|(own, other)| self.is_same_given_name(own, written, other)) {
            return None;
        }
        Some(if own.letters() > 1 && own.sounds_like(other) {
            Agreement { whole_words: whole_words + 1, shortened_letters: 0 }
        } else {
            Agreement { whole_words, shortened_letters: own.letters().min(other.letters()) }
        })
    }

    /// How many words of the surnames agree, if the surnames are the same.
    fn surname_agreement(&self, written: &NameParts, is_same: fn(&NameWord, &NameWord) -> bool) -> Option<usize> {
        let (own, other) = (without_particles(&self.surname), without_particles(&written.surname));
        if is_same(&NameWord::joined(&self.surname), &NameWord::joined(&written.surname)) {
            return Some(own.len());
        }
        // Dominguez Perez is also known as Dominguez. But "Michael Adams", read as one surname, is not Michael.
        let may_differ =
            own.len() == other.len() || written.has_given_name() && (own.len() < other.len() || self.has_given_name());
        let shared = own.len().min(other.len());
        (may_differ && shared > 0 && own.iter().zip(other).all(|(own, other)| is_same(own, other))).then_some(shared)
    }

    fn is_same_given_name(&self, own: &NameWord, written: &NameParts, other: &NameWord) -> bool {
        let agree = |own: &NameWord, other: &NameWord| {
            own.sounds_like(other)
                || own.allows_number_of(other)
                    && (self.shortens(own, written, other) || written.shortens(other, self, own))
        };
        agree(own, other)
            || own.formal().is_some_and(|formal| agree(&formal, other))
            || other.formal().is_some_and(|formal| agree(own, &formal))
    }

    /// Whether this reading's given name `short` may stand for the given name `long` of `other`.
    fn shortens(&self, short: &NameWord, other: &NameParts, long: &NameWord) -> bool {
        // Without a comma, the Yu of "Wang Yu" is a whole name, and not the start of Yuhua.
        let is_known_as_given =
            self.order == Order::Comma || self.order == Order::GivenFirst && other.order == Order::Comma;
        // One more letter makes another name, as in Daniela.
        let is_much_shorter = short.letters() + 2 <= long.letters();
        let may_be_short = match short.letters() {
            1 => true,
            2 => is_known_as_given,
            3 => is_known_as_given && is_much_shorter,
            _ => is_much_shorter,
        };
        may_be_short && short.is_start_of(long)
    }
}

fn without_particles(surname: &[NameWord]) -> &[NameWord] {
    let first = surname.iter().position(|word| !PARTICLES.contains(&word.plain.as_str()));
    &surname[first.unwrap_or(0)..]
}

fn words_of(text: &str) -> Vec<NameWord> {
    let is_within_a_word = |symbol: char| {
        symbol.is_alphanumeric() || "'`’‘ʼ".contains(symbol) || unicode_normalization::char::is_combining_mark(symbol)
    };
    let words = text.split(|symbol| !is_within_a_word(symbol)).filter(|word| !word.is_empty()).map(NameWord::new);
    words.filter(|word| !word.plain.is_empty()).take(MOST_WORDS).collect()
}

pub(super) fn is_one_word(text: &str) -> bool {
    !text.trim().contains(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == '.')
}

/// "Réti", "O'Kelly", "McShane", "Vachier-Lagrave" and "huebner" are; "DrNykterstein" and "rook-mossy" are not.
fn is_shaped_like_a_surname(word: &str) -> bool {
    let is_in_one_case = |part: &str| !part.contains(char::is_uppercase) || !part.contains(char::is_lowercase);
    let is_capitalized = |part: &str| {
        let mut letters = part.strip_prefix("Mc").unwrap_or(part).chars();
        letters.next().is_some_and(char::is_uppercase) && !letters.any(char::is_uppercase)
    };
    !word.contains(|symbol: char| symbol == '_' || symbol.is_ascii_digit())
        && (is_in_one_case(word) && !word.contains('-') || word.trim().split(['-', '\'', '’']).all(is_capitalized))
}
