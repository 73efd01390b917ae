//! Setting a tag of many games, and renaming a player.

use super::{Keeper, Proposal, name_of, others};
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
        let plan = self.editing(hits, |_| Fate::Retag(tags.clone()))?;
        let (file, changed) = (name_of(self.index.path()), games(plan.rewritten));
        let (asked, done) = match in_words.as_ref().unwrap_or(value) {
            _ if plan.is_empty() => return Ok(Proposal::of_nothing(format!("{name} is like that already"))),
            shown if shown.is_empty() => (format!("Clear {name}"), format!("Cleared {name}")),
            shown => (format!("Set {name} to \"{shown}\""), format!("Set {name} to \"{shown}\"")),
        };
        let named = if plan.rewritten == hits.len() { self.named(hits)? } else { String::new() };
        let preview = format!("{asked} in {changed} of {file}?\n{named}{}", others(plan.games_after - plan.rewritten));
        Ok(self.proposal(preview, format!("{done} in {changed} of {file}"), vec![plan]))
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
        let plan = self.editing(&self.index.search(&query)?, |entry| {
            let tags = entry.tags();
            let own = ["White", "Black"].into_iter().filter(|side| player.takes(tags.get(side)));
            Fate::Retag(own.map(|side| (side.into(), to.into())).collect())
        })?;
        if plan.is_empty() {
            return Ok(Proposal::of_nothing(format!("Every game has \"{to}\" already")));
        }
        let (place, rest) =
            (format!("{} of {}", games(plan.rewritten), name_of(self.index.path())), plan.games_after - plan.rewritten);
        let preview = format!("Write \"{to}\" in {place}? It replaces:\n{}\n{}", player.taken(), others(rest));
        Ok(self.proposal(preview, format!("Renamed {from} to \"{to}\" in {place}"), vec![plan]))
    }
}
