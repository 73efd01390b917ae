//! Choosing, among the names in a file, those that are one player's.

use std::cmp::Reverse;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::name::{Agreement, Form, Name, is_one_word};
use super::word::{NameWord, skeleton_into};
use super::{NameRules, PlayerMatch, Spelling};
use crate::chess::Color;
use crate::game::Tags;
use crate::text::printable;

const MOST_SIMILAR: usize = 5;

/// A player's name as a user typed it.
pub(crate) struct WantedPlayer {
    text: String,
    name: Name,
    /// Of its words, but for initials.
    skeletons: Vec<String>,
}

struct Candidate {
    text: String,
    name: Name,
    games: usize,
}

impl Candidate {
    /// Sorts the commonest first.
    fn rank(&self) -> (Reverse<usize>, &str) {
        (Reverse(self.games), &self.text)
    }
}

impl WantedPlayer {
    /// None if `text` is blank.
    pub fn new(text: &str) -> Option<WantedPlayer> {
        let (text, name) = (text.trim(), Name::typed(text));
        let is_telling = |word: &&NameWord| word.letters() > 1 || !word.plain.is_ascii();
        let skeletons = name.words.iter().filter(is_telling).map(NameWord::skeleton).collect();
        (!text.is_empty()).then(|| WantedPlayer { text: text.nfc().collect(), name, skeletons })
    }

    /// A quick test that rules out most names. `choose` needs to see only those that pass it.
    pub fn may_be(&self, name: &str, scratch: &mut String) -> bool {
        skeleton_into(name, scratch);
        self.skeletons.is_empty() || self.skeletons.iter().any(|skeleton| scratch.contains(skeleton))
    }

    /// For a caller that reads games one by one: adds a game's players to `names` if they may be the wanted one, and
    /// says whether either may.
    pub fn count_candidates(&self, tags: &Tags, names: &mut HashMap<String, usize>) -> bool {
        let mut players: Vec<&str> = Color::ALL.into_iter().filter_map(|color| tags.player(color)).collect();
        players.retain(|name| self.may_be(name, &mut String::new()));
        players.iter().for_each(|name| *names.entry(name.trim().into()).or_default() += 1);
        !players.is_empty()
    }

    /// Chooses among a file's names, each of which comes with its number of games.
    pub fn choose(&self, names: HashMap<String, usize>, rules: &NameRules) -> PlayerMatch {
        let candidate = |(text, games): (String, usize)| Candidate { name: Name::written(&text), text, games };
        let mut candidates: Vec<Candidate> = names.into_iter().map(candidate).collect();
        candidates.sort_by(|a, b| a.rank().cmp(&b.rank()));

        let mut chosen: Vec<&Candidate> = if rules.exact {
            candidates.iter().filter(|candidate| candidate.text.nfc().eq(self.text.chars())).collect()
        } else {
            self.own_spellings(&candidates)
        };
        let is_loose = chosen.is_empty() && !rules.exact;
        if is_loose {
            chosen = self.loose_matches(&candidates);
        }
        let spelling = |candidate: &&Candidate| Spelling {
            name: candidate.text.clone(),
            games: candidate.games,
            is_taken: !rules.without.iter().any(|left_out| left_out.trim() == candidate.text),
        };
        let mut similar = match chosen[..] {
            [] => self.suggestions(&candidates),
            _ if rules.exact || is_loose => Vec::new(),
            _ => self.same_person(&candidates, NameWord::sounds_like),
        };
        similar.retain(|it| chosen.binary_search_by(|own| own.rank().cmp(&it.rank())).is_err());
        let similar = similar.iter().take(MOST_SIMILAR).map(|it| printable(&it.text).into()).collect();
        PlayerMatch {
            wanted: printable(&self.text).into(),
            spellings: chosen.iter().map(spelling).collect(),
            is_loose,
            similar,
        }
    }

    fn own_spellings<'a>(&self, candidates: &'a [Candidate]) -> Vec<&'a Candidate> {
        let those = |fits: &dyn Fn(&Candidate) -> bool| candidates.iter().filter(|it| fits(it)).collect::<Vec<_>>();
        let mut chosen = self.same_person(candidates, NameWord::is);
        // "Judit" matches "Judit Polgar" as a possible surname. If nothing says it is one, it is also "Polgar, Judit".
        if self.name.form == Form::Single && chosen.iter().all(|it| it.name.form == Form::Unmarked) {
            let is_chosen = |it: &Candidate| self.agreements(it, NameWord::is).iter().any(Option::is_some);
            chosen = those(&|it| is_chosen(it) || self.has_each_word(it, NameWord::is));
        }
        // A whole given name shows that "Kortschnoj, Viktor" is Viktor Korchnoi. An initial alone would not.
        let is_chosen = |it: &Candidate| chosen.binary_search_by(|own| own.rank().cmp(&it.rank())).is_ok();
        let has_whole_given_name = |it: &Candidate| {
            let mut readings = self.name.readings.iter().filter(|reading| reading.has_given_name());
            readings
                .any(|reading| it.name.agreement(reading, NameWord::sounds_like).is_some_and(Agreement::is_unshortened))
        };
        let mut alike = self.same_person(candidates, NameWord::sounds_like);
        alike.retain(|it| !is_chosen(it));
        if chosen.is_empty() || alike.iter().any(|it| has_whole_given_name(it)) {
            chosen.extend(alike);
            chosen.sort_by_key(|it| it.rank());
        }
        chosen
    }

    /// For when nobody has the name: those that have its words, or else their starts, or else any parts.
    fn loose_matches<'a>(&self, candidates: &'a [Candidate]) -> Vec<&'a Candidate> {
        let those = |fits: &dyn Fn(&Candidate) -> bool| candidates.iter().filter(|it| fits(it)).collect::<Vec<_>>();
        let mut chosen = those(&|it| self.has_each_word(it, NameWord::is));
        let looser: [fn(&NameWord, &NameWord) -> bool; 2] = [
            |part, word| word.plain.starts_with(&part.plain) && !part.is_number() || part.is(word),
            |part, word| word.plain.contains(&part.plain) && !part.is_number() || part.is(word),
        ];
        for is_part in looser {
            if chosen.is_empty() {
                chosen = those(&|it| self.has_each_word(it, is_part) && !self.is_a_namesake(it));
            }
        }
        chosen
    }

    /// The names whose surname and given names agree with the wanted one, and a handle that is the same.
    fn same_person<'a>(
        &self,
        candidates: &'a [Candidate],
        is_same: fn(&NameWord, &NameWord) -> bool,
    ) -> Vec<&'a Candidate> {
        let agreements: Vec<_> = candidates.iter().map(|candidate| self.agreements(candidate, is_same)).collect();
        // "Michael Adams" might be Mr Michael, and so "Michael,A". The file settles it: an initial counts only under
        // the reading for which the names with a comma give the best evidence.
        let mut evidence = vec![None; self.name.readings.len()];
        for (candidate, agreements) in candidates.iter().zip(&agreements) {
            if candidate.name.form == Form::SurnameFirst {
                evidence.iter_mut().zip(agreements).for_each(|(best, agreement)| *best = *agreement.max(best));
            }
        }
        let best = evidence.iter().max().copied().flatten();
        let fits = |agreements: &[Option<Agreement>]| {
            let mut pairs = agreements.iter().zip(&evidence);
            pairs.any(|(agreement, &evidence)| agreement.is_some_and(|it| it.is_unshortened() || evidence == best))
        };
        let chosen =
            candidates.iter().zip(&agreements).filter(|(it, agreements)| self.is_itself(it) || fits(agreements));
        chosen.map(|(candidate, _)| candidate).collect()
    }

    /// One for each reading of the wanted name.
    fn agreements(&self, candidate: &Candidate, is_same: fn(&NameWord, &NameWord) -> bool) -> Vec<Option<Agreement>> {
        self.name.readings.iter().map(|reading| candidate.name.agreement(reading, is_same)).collect()
    }

    fn is_itself(&self, candidate: &Candidate) -> bool {
        candidate.text.nfc().flat_map(char::to_lowercase).eq(self.text.chars().flat_map(char::to_lowercase))
    }

    /// Whether each wanted word fits a word of its own in the candidate. A handle is never taken apart.
    fn has_each_word(&self, candidate: &Candidate, fits: fn(&NameWord, &NameWord) -> bool) -> bool {
        if self.name.form == Form::Opaque || is_handle(candidate) {
            return self.is_itself(candidate);
        }
        let mut unused: Vec<&NameWord> = candidate.name.words.iter().collect();
        let mut take = |wanted| unused.iter().position(|word| fits(wanted, word)).map(|at| unused.remove(at));
        !self.name.words.is_empty() && self.name.words.iter().all(|wanted| take(wanted).is_some())
    }

    /// Whether the candidate has the wanted surname. If it was not chosen for that, it is someone else: Jana for Jan.
    fn is_a_namesake(&self, candidate: &Candidate) -> bool {
        self.name.words.iter().any(|word| candidate.name.has_surname(word))
    }

    /// What to suggest when nobody has the name.
    fn suggestions<'a>(&self, candidates: &'a [Candidate]) -> Vec<&'a Candidate> {
        let mut similar = self.own_spellings(candidates);
        if similar.is_empty() {
            let wanted = NameWord::joined(&self.name.words).plain;
            let holds_it =
                |it: &Candidate| !wanted.is_empty() && NameWord::joined(&it.name.words).plain.contains(&wanted);
            similar.extend(candidates.iter().filter(|it| holds_it(it) || self.is_a_namesake(it)));
        }
        similar
    }
}

/// One word that does not start with a capital, or is not shaped like a surname at all.
fn is_handle(candidate: &Candidate) -> bool {
    let is_lower_case = candidate.text.starts_with(char::is_lowercase);
    is_one_word(&candidate.text) && (candidate.name.form == Form::Opaque || is_lower_case)
}

/// For each of `names`, the fullest spelling of the same person among them. A spelling that could be either of two
/// people, as "Polgar,S" could be Sofia or Susan, stays apart from both.
pub(crate) fn fullest_spellings(names: &[&str]) -> Vec<String> {
    let parsed: Vec<Name> = names.iter().map(|name| Name::written(name)).collect();
    let is_same = |one: usize, other: usize| {
        let mut readings = parsed[one].readings.iter().filter(|reading| reading.has_given_name());
        names[one].to_lowercase() == names[other].to_lowercase()
            || readings.any(|reading| parsed[other].agreement(reading, NameWord::is).is_some())
    };
    let keys =
        |name: &Name| name.words.iter().filter(|word| word.letters() > 1).map(NameWord::skeleton).collect::<Vec<_>>();
    let mut by_word: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, name) in parsed.iter().enumerate() {
        keys(name).into_iter().for_each(|key| by_word.entry(key).or_default().push(index));
    }
    let fullest = |index: usize| {
        // A word that hundreds of names share, as in "Player 1", tells nothing, and comparing them all would be slow.
        const COMMONEST_WORD: usize = 200;
        let sharing = keys(&parsed[index]).into_iter().map(|key| &by_word[&key]);
        let sharing = sharing.filter(|names| names.len() <= COMMONEST_WORD).flatten().copied();
        let same: Vec<usize> = sharing.filter(|&other| is_same(index, other)).chain([index]).collect();
        let is_one_person = same.iter().all(|&one| same.iter().all(|&other| is_same(one, other)));
        let letters = |&other: &usize| (NameWord::joined(&parsed[other].words).letters(), Reverse(other));
        if is_one_person { same.into_iter().max_by_key(letters).unwrap_or(index) } else { index }
    };
    (0..names.len()).map(|index| names[fullest(index)].to_owned()).collect()
}
