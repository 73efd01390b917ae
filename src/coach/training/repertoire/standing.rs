//! How much of a repertoire is due, new, known or paused.

use super::Repertoire;
use crate::coach::training::sources::title_of;
use crate::coach::training::{Day, Progress, Record};

/// Of the learner's own moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RepertoireStanding {
    pub due: usize,
    pub new: usize,
    pub known: usize,
    pub paused: usize,
    /// When the first of the known ones is due.
    pub next: Option<Day>,
}

/// One of several moves in a position, with all that follows it.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(super) link: usize,
    /// The numbered moves that lead into it.
    pub line: String,
    pub chapter: String,
    pub standing: RepertoireStanding,
    pub is_paused: bool,
    pause_key: String,
}

impl RepertoireStanding {
    fn add(&mut self, other: RepertoireStanding) {
        (self.due, self.new) = (self.due + other.due, self.new + other.new);
        (self.known, self.paused) = (self.known + other.known, self.paused + other.paused);
        self.next = self.next.into_iter().chain(other.next).min();
    }

    /// "3 due, 12 new".
    pub fn words(&self) -> String {
        let parts = [(self.due, "due"), (self.new, "new"), (self.known, "known"), (self.paused, "paused")];
        Vec::from_iter(parts.iter().filter(|part| part.0 > 0).map(|(count, word)| format!("{count} {word}"))).join(", ")
    }
}

impl Branch {
    /// Pauses it, or takes it up again.
    pub fn switch(&self) -> Record {
        if self.is_paused { Record::Resumed(self.pause_key.clone()) } else { Record::Paused(self.pause_key.clone()) }
    }
}

impl Repertoire {
    /// For each link, whether some line reaches and plays it without passing a pause.
    pub(super) fn live_links(&self, progress: &Progress) -> Vec<bool> {
        let is_open: Vec<bool> = (0..self.links.len()).map(|link| !progress.is_paused(&self.pause_key(link))).collect();
        let mut is_live = vec![false; self.links.len()];
        for (spot, _) in self.spread(&self.roots, |link| is_open[link]) {
            self.spots[spot].exits.iter().for_each(|&link| is_live[link] = is_open[link]);
        }
        is_live
    }

    fn standings(&self, progress: &Progress, today: Day) -> Vec<RepertoireStanding> {
        let none = RepertoireStanding::default();
        let of_link =
            |(link, is_live): (&super::RepertoireLink, bool)| match link.is_own.then(|| progress.move_due(&link.key)) {
                None => none,
                Some(_) if !is_live => RepertoireStanding { paused: 1, ..none },
                Some(None) => RepertoireStanding { new: 1, ..none },
                Some(Some(day)) if day <= today => RepertoireStanding { due: 1, ..none },
                Some(next) => RepertoireStanding { known: 1, next, ..none },
            };
        self.links.iter().zip(self.live_links(progress)).map(of_link).collect()
    }

    pub fn standing(&self, progress: &Progress, today: Day) -> RepertoireStanding {
        let mut total = RepertoireStanding::default();
        self.standings(progress, today).into_iter().for_each(|one| total.add(one));
        total
    }

    /// The first `most`, the earliest in the game first, and all that are paused.
    pub fn branches(&self, progress: &Progress, today: Day, most: usize) -> Vec<Branch> {
        let (order, standings) = (self.spread(&self.roots, |_| true), self.standings(progress, today));
        // The last branch in which each spot was counted.
        let mut counted_in = vec![None; self.spots.len()];
        let mut total_of = |first: usize| {
            let (mut total, mut waiting) = (RepertoireStanding::default(), vec![first]);
            counted_in[self.links[first].from] = Some(first);
            while let Some(link) = waiting.pop() {
                total.add(standings[link]);
                if counted_in[self.links[link].to].replace(first) != Some(first) {
                    waiting.extend(&self.spots[self.links[link].to].exits);
                }
            }
            total
        };
        let exits = |&(spot, entry): &(usize, Option<usize>)| {
            let exits = &self.spots[spot].exits;
            exits.iter().map(move |&link| (link, exits.len() > 1 || entry.is_none()))
        };
        let mut listed = 0;
        let branch = |(link, is_fork): (usize, bool)| {
            let pause_key = self.pause_key(link);
            let is_paused = progress.is_paused(&pause_key);
            let standing = (is_paused || is_fork && listed < most).then(|| total_of(link))?;
            if !is_paused && standing == RepertoireStanding::default() {
                return None;
            }
            listed += 1;
            let chapter = title_of(&self.chapters[self.links[link].source.chapter]).unwrap_or_default().into();
            Some(Branch { link, line: self.line_through(link), chapter, standing, is_paused, pause_key })
        };
        order.iter().flat_map(exits).filter_map(branch).collect()
    }

    pub(super) fn line_through(&self, link: usize) -> String {
        let (start, mut moves) = self.way_to(self.links[link].from);
        moves.push(self.links[link].mv);
        start.numbered_line(&moves)
    }
}
