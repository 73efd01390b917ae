//! Recognising words that a review wrote, wherever they now stand and however the lines were wrapped.

use std::ops::Range;

use crate::storage::fnv32;

/// The number of words and their FNV-1a hash.
pub(super) fn seal<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut count = 0;
    let hash = fnv32(words.into_iter().inspect(|_| count += 1).flat_map(|word| word.bytes().chain([b' '])));
    format!("{count}:{hash:08x}")
}

/// The bytes of `text` that bear the seal `wanted`.
pub(super) fn find_sealed(text: &str, wanted: &str) -> Option<Range<usize>> {
    const MOST_WORDS: usize = 200;
    let count = wanted.split_once(':')?.0.parse().ok().filter(|count| (1..=MOST_WORDS).contains(count))?;
    let words: Vec<&str> = text.split_whitespace().collect();
    let found = words.windows(count).rfind(|run| seal(run.iter().copied()) == wanted)?;
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    Some(offset(found[0])..offset(found[count - 1]) + found[count - 1].len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seal_keeps_the_value_that_users_files_hold() {
        assert_eq!(seal(["Nf6", "allows", "mate."]), "3:5d57ea94");
    }
}
