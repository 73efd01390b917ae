//! The other names by which openings are known.

/// Each row names one opening, in folded words. These names stand at the start of a full name, so "Ruy Lopez" does not
/// find the Spanish Variation of the Four Knights.
const OPENINGS: &[&[&str]] = &[
    &["ruy lopez", "spanish", "spanisch"],
    &["petrov", "petrovs", "petroff", "petroffs", "russian", "russisch"],
    &["scandinavian", "centre counter", "center counter"],
    &["benko", "volga", "wolga", "volga benko"],
    &["pirc", "ufimtsev", "pirc ufimtsev"],
    &["modern defen", "robatsch"],
    &["polish opening", "sokolsky", "sokolskys", "orangutan", "orang utan"],
    &["nimzo larsen", "larsens opening", "larsen opening", "nimzowitsch larsen"],
    &["van geet", "dunst", "sleipner"],
    &["hungarian opening", "benkos opening", "kings fianchetto"],
    &["latvian", "greco countergambit", "greco counter gambit"],
    &["elephant gambit", "queens pawn countergambit"],
    &["owen", "owens", "queens fianchetto"],
    &["horwitz", "franco indian"],
    &["keres defen", "kangaroo"],
    &["barnes opening", "gedult"],
    &["sodium", "durkin"],
    &["trompowsky", "trompovsky", "tromp"],
    &["nimzo indian", "nimzoindian", "nid"],
    &["bogo indian", "bogoindian", "bogoljubov"],
    &["caro kann", "carokann"],
    &["kings indian defen", "kid"],
    &["kings indian attack", "kia"],
    &["queens indian", "qid"],
    &["queens gambit declined", "qgd"],
    &["queens gambit accepted", "qga"],
    &["kings gambit accepted", "kga"],
    &["blackmar diemer", "bdg"],
];

/// The same for the names that may stand anywhere in a full name.
const VARIATIONS: &[&[&str]] = &[
    &["sveshnikov", "pelikan", "lasker pelikan", "chelyabinsk"],
    &["schliemann", "jaenisch", "janisch"],
    &["traxler", "wilkes barre"],
    &["fried liver", "fegatello"],
    &["arkhangelsk", "archangel", "archangelsk"],
    &["maccutcheon", "mccutcheon"],
    &["noteboom", "abrahams"],
    &["chebanenko", "chameleon"],
    &["schara", "hennig schara", "schara hennig", "von hennig schara"],
    &["smith morra", "morra"],
    &["wayward queen", "parham"],
    &["giuoco piano", "guioco piano", "gioco piano"],
    &["black knights tango", "mexican"],
    &["nimzowitsch", "nimzovich", "nimzovitch", "nimzowich"],
    &["chigorin", "tchigorin", "tschigorin"],
    &["countergambit", "counter gambit"],
];

/// Words that say only what kind of thing an opening is. After another name they need not be in the table's name.
const KINDS: [&str; 8] = ["game", "opening", "defence", "defense", "gambit", "attack", "system", "variation"];

/// A name that stands for some typed words.
#[derive(Clone, Copy, Debug)]
pub(super) struct OtherName {
    words: &'static str,
    is_at_the_start: bool,
}

impl OtherName {
    /// `folded` is the folded name of an opening.
    pub fn is_in(self, folded: &str) -> bool {
        let is_whole = |(at, _): (usize, &str)| {
            let (before, after) = (&folded[..at], &folded[at + self.words.len()..]);
            let starts = if self.is_at_the_start { before.trim().is_empty() } else { at == 0 || before.ends_with(' ') };
            starts && (after.is_empty() || after.starts_with(' ') || self.words.ends_with("defen"))
        };
        folded.match_indices(self.words).any(is_whole)
    }
}

/// For each of the folded words that a user typed, the names that may stand for it.
pub(super) fn other_names(typed: &[&str]) -> Vec<Vec<OtherName>> {
    let mut others = vec![Vec::new(); typed.len()];
    let rows = OPENINGS.iter().map(|row| (row, true)).chain(VARIATIONS.iter().map(|row| (row, false)));
    for (row, is_at_the_start) in rows {
        for (name, start) in row.iter().flat_map(|name| (0..typed.len()).map(move |start| (name, start))) {
            let Some(length) = length_at_start(name, &typed[start..]) else { continue };
            let has_kind = typed.get(start + length).is_some_and(|word| KINDS.contains(word));
            let names = row.iter().filter(|other| *other != name).map(|&words| OtherName { words, is_at_the_start });
            for word in &mut others[start..start + length + usize::from(has_kind)] {
                word.extend(names.clone());
            }
        }
    }
    for (word, others) in typed.iter().zip(&mut others) {
        // "Italian Opening" is the Italian Game.
        match *word {
            "opening" => others.push(OtherName { words: "game", is_at_the_start: false }),
            "game" => others.push(OtherName { words: "opening", is_at_the_start: false }),
            _ => {}
        }
    }
    others
}

/// How many words `name` has, if `typed` starts with it.
fn length_at_start(name: &str, typed: &[&str]) -> Option<usize> {
    let length = name.split(' ').count();
    let agrees = |(own, typed): (&str, &&str)| own == *typed || own == "defen" && typed.starts_with(own);
    (length <= typed.len() && name.split(' ').zip(typed).all(agrees)).then_some(length)
}
