//! Which kinds of mistake cost each player of a file most.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Exercise;
use super::sources::may_be_reviewed;
use crate::chess::Color;
use crate::coach::review::{Judgement, Kind, findings, is_reviewed};
use crate::game::Game;
use crate::game::files::{Problem, Reader};
use crate::library::fullest_spellings;

/// For each player and kind: the costliest are drilled.
const MOST_DRILLS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayerMistakes {
    pub name: String,
    /// Those that are reviewed.
    pub games: usize,
    /// The costliest first.
    pub kinds: Vec<Recurring>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recurring {
    pub kind: Kind,
    /// In how many games it happened.
    pub games: usize,
    /// Points of win% in all.
    pub cost: f64,
    /// Each with its cost, the costliest first.
    drills: Vec<(f64, Exercise)>,
}

impl Recurring {
    pub fn drills(&self) -> Vec<Exercise> {
        self.drills.iter().map(|drill| drill.1.clone()).collect()
    }
}

impl PlayerMistakes {
    /// Inaccuracies are left out: they are many, and seldom have a lesson in them.
    fn add(&mut self, game: &Game, color: Color) {
        self.games += 1;
        let mut seen = BTreeSet::new();
        for finding in findings(game).iter().filter(|it| it.mover == color && it.judgement >= Judgement::Mistake) {
            let kind = finding.kind;
            let drills = Vec::from_iter(Exercise::of_finding(game, finding).map(|drill| (finding.loss, drill)));
            self.count(Recurring { kind, games: usize::from(seen.insert(kind)), cost: finding.loss, drills });
        }
    }

    /// Takes in the mistakes that were made under another spelling of the name.
    fn absorb(&mut self, other: PlayerMistakes) {
        self.games += other.games;
        other.kinds.into_iter().for_each(|recurring| self.count(recurring));
    }

    fn count(&mut self, more: Recurring) {
        match self.kinds.iter_mut().find(|known| known.kind == more.kind) {
            Some(known) => {
                known.games += more.games;
                known.cost += more.cost;
                known.drills.extend(more.drills);
                known.drills.sort_by(|a, b| b.0.total_cmp(&a.0));
                known.drills.truncate(MOST_DRILLS);
            }
            None => self.kinds.push(more),
        }
        self.kinds.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    }
}

/// The players of the reviewed games, the one with most games first. Spellings that can only be one
/// person's are one player, under the fullest of them.
pub(crate) fn recurring_mistakes(source: impl Read, stop: &AtomicBool) -> Result<Vec<PlayerMistakes>, Problem> {
    let mut players: BTreeMap<String, PlayerMistakes> = BTreeMap::new();
    for entry in Reader::new(source)?.take_while(|_| !stop.load(Relaxed)) {
        let entry = entry?;
        let Some(game) = may_be_reviewed(&entry).then(|| entry.read().game).filter(is_reviewed) else { continue };
        for color in Color::ALL {
            let name = game.tags.player(color).map_or(color.to_string(), |name| name.trim().into());
            players.entry(name.clone()).or_insert(PlayerMistakes { name, ..Default::default() }).add(&game, color);
        }
    }
    if players.is_empty() {
        return Err(Problem::malformed(0, super::sources::NOT_REVIEWED));
    }
    let fullest = fullest_spellings(&players.keys().map(String::as_str).collect::<Vec<_>>());
    let mut people: BTreeMap<String, PlayerMistakes> = BTreeMap::new();
    for (player, name) in players.into_values().zip(fullest) {
        people.entry(name.clone()).or_insert(PlayerMistakes { name, ..Default::default() }).absorb(player);
    }
    let mut players: Vec<PlayerMistakes> = people.into_values().collect();
    players.sort_by_key(|player| std::cmp::Reverse(player.games));
    Ok(players)
}
