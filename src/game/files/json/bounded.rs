//! Lists that stop growing at a limit, as an item can take ten times the room in memory that it takes in the file.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};

/// Keeps one item more than `LIMIT`, by which the caller knows to refuse the list.
pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const LIMIT: usize>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    json.deserialize_seq(Bounded(LIMIT, PhantomData))
}

struct Bounded<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut kept = Vec::new();
        while kept.len() <= self.0 {
            let Some(item) = items.next_element()? else { return Ok(kept) };
            kept.push(item);
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(kept)
    }
}
