//! Setting a tag of many games, and renaming a player.

use super::{Keeper, Proposal, rewritten};
use crate::game::Tags;
use crate::library::{Error, Hit, NameRules, Query, TagChange, games};
use crate::storage::Fate;

impl Keeper<'_> {
    pub(super) fn set_tag(
        &self,
        hits: &[Hit],
        TagChange { name, value, in_words }: &TagChange,
    ) -> Result<Proposal, Error> {
        // The seven tags that PGN requires are never left out.
        let unknown = Tags::ROSTER.into_iter().find(|tag| tag.0 == name && value.is_empty());
        let tags = vec![(name.clone(), unknown.map_or(value.as_str(), |tag| tag.1).to_owned())];
        let plans = self.editing(hits, |_| Fate::Retag(tags.clone()))?;
        let (place, changed) = (self.place(&plans), rewritten(&plans));
        let (asked, done) = match in_words.as_ref().unwrap_or(value) {
            _ if plans.is_empty() => return Ok(Proposal::of_nothing(format!("{name} is like that already"))),
            shown if shown.is_empty() => (format!("Clear {name}"), format!("Cleared {name}")),
            shown => (format!("Set {name} to \"{shown}\""), format!("Set {name} to \"{shown}\"")),
        };
        let named = if changed == hits.len() { self.named(hits)? } else { String::new() };
        let place = format!("{} of {place}", games(changed));
        let preview = format!("{asked} in {place}?\n{named}{}", self.others(changed));
        Ok(self.proposal(preview, format!("{done} in {place}"), plans))
    }

    pub(super) fn rename(&self, from: &str, rules: &NameRules, to: &str) -> Result<Proposal, Error> {
        let query = Query { player: from.into(), name_rules: rules.clone(), ..Query::default() };
        let Some(mut player) = self.index.players_of(&query)?.pop() else {
            return Ok(Proposal::of_nothing("No player is named"));
        };
        if player.spellings.is_empty() {
            return Ok(Proposal::of_nothing(player.to_string()));
        }
        player.spellings.retain(|spelling| spelling.name != to);
        let plans = self.editing(&self.index.search(&query)?, |entry| {
            let tags = entry.tags();
            let own = ["White", "Black"].into_iter().filter(|side| player.takes(tags.get(side)));
            Fate::Retag(own.map(|side| (side.into(), to.into())).collect())
        })?;
        if plans.is_empty() {
            return Ok(Proposal::of_nothing(format!("Every game has \"{to}\" already")));
        }
        let changed = rewritten(&plans);
        let place = format!("{} of {}", games(changed), self.place(&plans));
        let preview = format!("Write \"{to}\" in {place}? It replaces:\n{}\n{}", player.taken(), self.others(changed));
        Ok(self.proposal(preview, format!("Renamed {from} to \"{to}\" in {place}"), plans))
    }
}
