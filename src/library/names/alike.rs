//! Whether the names in two copies of a game can be one person's.

use super::name::{Form, Name};
use super::word::{NameWord, skeleton_into};

/// A bit for the ending of each word. Names that are `alike` always share one, so most pairs need no closer look.
pub(in crate::library) fn word_bits(name: &str) -> u64 {
    let (mut bits, mut skeleton) = (0, String::new());
    let is_gap = |symbol: char| symbol.is_ascii() && !symbol.is_alphanumeric() && !"'`".contains(symbol);
    for word in name.split(is_gap).filter(|word| word.len() > 1) {
        skeleton_into(word, &mut skeleton);
        bits |= 1 << (skeleton.chars().rev().take(2).fold(0, |sum, sound| sum * 11 + sound as u32) % 64);
    }
    if bits == 0 { u64::MAX } else { bits }
}

/// With `is_lenient`, for when the moves alone all but prove it, it is enough that the words of one name start those
/// of the other in any order, as with "Lasker Em" and "Lasker, Emanuel".
pub(in crate::library) fn alike(one: &str, other: &str, is_lenient: bool) -> bool {
    if one.to_lowercase() == other.to_lowercase() {
        return true;
    }
    let (one, other) = (Name::written(one), Name::written(other));
    if one.form == Form::Opaque || other.form == Form::Opaque {
        return false;
    }
    let is_covered = |short: &Name, long: &Name| {
        let agrees = |reading| long.agreement(reading, NameWord::sounds_like).is_some();
        short.readings.iter().any(agrees) || is_lenient && has_each_word(long, short)
    };
    is_covered(&one, &other) || is_covered(&other, &one)
}

fn has_each_word(long: &Name, short: &Name) -> bool {
    let (mut unused, mut has_whole_word) = (Vec::from_iter(&long.words), false);
    let has_all = short.words.iter().all(|word| {
        let whole = unused.iter().position(|own| word.sounds_like(own));
        has_whole_word |= whole.is_some() && word.letters() > 2;
        let shortened = || unused.iter().position(|own| word.is_start_of(own) || own.is_start_of(word));
        whole.or_else(shortened).map(|at| unused.remove(at)).is_some()
    });
    has_all && has_whole_word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_person_are_alike_and_share_a_bit() {
        for (one, other) in [
            ("Adams,Mi", "Michael Adams"),
            ("McShane, Luke J", "MCSHANE,L"),
            ("Hübner, Robert", "Huebner,R"),
            ("Kortschnoj, Viktor", "Korchnoi,V"),
            ("De Firmian, Nick", "DeFirmian,N"),
            ("Torre Repetto Carlos (MEX)", "Carlos Torre Repetto"),
            ("Tartakower", "Tartakower, Savielly"),
            ("Mossy_Rook", "mossy_rook"),
        ] {
            assert!(alike(one, other, false) && alike(other, one, false), "{one}");
            assert_ne!(word_bits(one) & word_bits(other), 0, "{one}");
        }
    }

    #[test]
    fn namesakes_are_not_alike_however_leniently() {
        for (one, other) in [
            ("Polgar, Judit", "Polgar, Sofia"),
            ("Anna Berg", "Anna Lind"),
            ("Player 1", "Player 12"),
            ("mossy_rook", "mossy_rook_77"),
        ] {
            assert!(!alike(one, other, true), "{one}");
        }
    }

    #[test]
    fn a_name_cut_short_needs_leniency() {
        assert_eq!([false, true].map(|is_lenient| alike("Lasker Em", "Emanuel Lasker", is_lenient)), [false, true]);
    }
}
