//! One sitting with a repertoire: which line comes next.

use std::sync::Arc;

use super::{Branch, Citation, Repertoire};
use crate::coach::training::sources::title_of;
use crate::coach::training::{Day, Exercise, ExerciseKind, Progress, Record};
use crate::engine::human::{Recent, surprises};
use crate::game::{Game, NodeId};

/// New moves, in a sitting and in one line.
const MOST_NEW: usize = 15;
const MOST_NEW_IN_LINE: usize = 5;
/// A line ends rather than go through more half-moves than this that are not wanted.
const LONGEST_STRETCH: usize = 5;
/// Added to the chance of each of the other side's moves, so that a rare one comes up too.
const LEAST_CHANCE: f32 = 0.02;

/// What a sitting covers.
#[derive(Clone, Debug)]
pub(crate) enum Syllabus {
    Due,
    /// What is due, and then some new moves.
    DueAndNew,
    /// Every move that has been learned, due or not.
    Known,
    /// All of one branch, due, paused or not.
    Branch(Branch),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    Nothing,
    Asking,
    Teaching,
}

#[derive(Clone)]
pub(crate) struct Rehearsal {
    pub repertoire: Arc<Repertoire>,
    /// For each link, as is `is_open`.
    wants: Vec<Want>,
    is_open: Vec<bool>,
    /// The links that every line starts with; none if it starts at any root.
    lead_in: Vec<usize>,
    new_left: usize,
    /// The line that was given last.
    path: Vec<usize>,
}

impl Rehearsal {
    pub fn new(repertoire: Arc<Repertoire>, syllabus: &Syllabus, progress: &Progress, today: Day) -> Rehearsal {
        let (mut is_open, mut lead_in) = (repertoire.live_links(progress), Vec::new());
        if let Syllabus::Branch(Branch { link, .. }) = *syllabus {
            is_open.fill(false);
            for (spot, _) in repertoire.spread(&[repertoire.links[link].to], |_| true) {
                repertoire.spots[spot].exits.iter().for_each(|&exit| is_open[exit] = true);
            }
            is_open[link] = true;
            lead_in = repertoire.shortest_path(link, |_| true);
        }
        let want = |(link, &is_open): (&super::RepertoireLink, &bool)| match (progress.move_due(&link.key), syllabus) {
            _ if !link.is_own || !is_open => Want::Nothing,
            (None, Syllabus::DueAndNew | Syllabus::Branch(_)) => Want::Teaching,
            (Some(_), Syllabus::Known | Syllabus::Branch(_)) => Want::Asking,
            (Some(day), _) if day <= today => Want::Asking,
            _ => Want::Nothing,
        };
        let wants = repertoire.links.iter().zip(&is_open).map(want).collect();
        Rehearsal { repertoire, wants, is_open, lead_in, new_left: MOST_NEW, path: Vec::new() }
    }

    /// How many moves are still to come, after those of the last line.
    pub fn moves_left(&self) -> usize {
        let count = |want| self.wants.iter().filter(|&&it| it == want).count();
        count(Want::Asking) + count(Want::Teaching).min(self.new_left)
    }

    /// The next line as an exercise, and before that as one that shows it, if any of its moves is new.
    pub fn next_line(&mut self, progress: &Progress, dice: &mut fastrand::Rng) -> Vec<Exercise> {
        let kinds = [Want::Asking, Want::Teaching].into_iter().take(1 + usize::from(self.new_left > 0));
        let Some((want, any)) =
            kinds.filter_map(|want| Some((want, self.wants.iter().position(|&it| it == want)?))).next()
        else {
            return Vec::new();
        };
        let mut path = self.walk(want, dice);
        if !path.iter().any(|&link| self.wants[link] == want) {
            // The walk has gone round in a circle.
            path = self.repertoire.shortest_path(any, |link| self.is_open[link] || self.lead_in.contains(&link));
        }
        let wanted = Vec::from_iter((0..path.len()).filter(|&at| self.wants[path[at]] == want));
        let run = 1 + wanted.windows(2).take_while(|pair| pair[1] - pair[0] <= LONGEST_STRETCH + 1).count();
        let most = if want == Want::Teaching { MOST_NEW_IN_LINE.min(self.new_left) } else { usize::MAX };
        path.truncate(wanted[run.min(most) - 1] + 1);
        let (first, links) = (wanted[0].saturating_sub(1), &self.repertoire.links);
        let is_new = |&at: &usize| links[path[at]].is_own && progress.move_due(&links[path[at]].key).is_none();
        let new = Vec::from_iter((first..path.len()).filter(is_new));
        self.new_left = self.new_left.saturating_sub(new.len());
        path[first..].iter().for_each(|&link| self.wants[link] = Want::Nothing);
        let shown = new.first().map(|at| self.repertoire.exercise(&path, at.saturating_sub(1), ExerciseKind::NewLine));
        let asked = self.repertoire.exercise(&path, first, ExerciseKind::Line);
        self.path = path;
        shown.into_iter().chain([asked]).collect()
    }

    /// From the start, for as long as a move that is wanted lies ahead.
    fn walk(&self, want: Want, dice: &mut fastrand::Rng) -> Vec<usize> {
        let Repertoire { spots, links, roots, .. } = &*self.repertoire;
        let mut has_ahead = vec![false; spots.len()];
        let mut waiting = Vec::from_iter((0..links.len()).filter(|&link| self.wants[link] == want));
        while let Some(link) = waiting.pop() {
            if !std::mem::replace(&mut has_ahead[links[link].from], true) {
                waiting.extend(spots[links[link].from].entries.iter().filter(|&&entry| self.is_open[entry]));
            }
        }
        let (mut path, root) = (self.lead_in.clone(), roots.iter().copied().find(|&root| has_ahead[root]));
        while let Some(spot) = path.last().map_or(root, |&last| Some(links[last].to)) {
            has_ahead[spot] = false;
            let leads_on =
                |&link: &usize| self.is_open[link] && (self.wants[link] == want || has_ahead[links[link].to]);
            let choices = Vec::from_iter(spots[spot].exits.iter().copied().filter(leads_on));
            path.push(match choices[..] {
                [] => break,
                [first, ..] if links[first].is_own || choices.len() == 1 => first,
                _ => self.repertoire.likely_reply(&path, &choices, dice),
            });
        }
        path
    }

    /// Pauses the last line from its last fork within `plies` half-moves, and returns the moves that lead there.
    pub fn pause(&mut self, plies: usize) -> Option<(Record, String)> {
        let (all, seen) =
            (&*self.repertoire, &self.path[..plies.clamp(1, self.path.len().max(1)).min(self.path.len())]);
        let is_fork = |&&link: &&usize| all.spots[all.links[link].from].exits.len() > 1;
        let link = *seen.iter().rfind(is_fork).or(seen.last())?;
        self.is_open[link] = false;
        let mut is_reached = vec![false; all.spots.len()];
        let starts = self.lead_in.last().map_or(all.roots.clone(), |&last| vec![all.links[last].from]);
        all.spread(&starts, |link| self.is_open[link]).into_iter().for_each(|(spot, _)| is_reached[spot] = true);
        for (at, want) in self.wants.iter_mut().enumerate() {
            if !self.is_open[at] || !is_reached[all.links[at].from] {
                *want = Want::Nothing;
            }
        }
        Some((Record::Paused(all.pause_key(link)), all.line_through(link)))
    }
}

impl Repertoire {
    /// From a root, with `link` last.
    fn shortest_path(&self, link: usize, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut entries = vec![None; self.spots.len()];
        self.spread(&self.roots, is_open).into_iter().for_each(|(spot, entry)| entries[spot] = entry);
        let mut path = Vec::from_iter(std::iter::successors(Some(link), |&link| entries[self.links[link].from]));
        path.reverse();
        path
    }

    /// By lot: each counts as often as the file has it, times the chance that a club player chooses it.
    fn likely_reply(&self, path: &[usize], choices: &[usize], dice: &mut fastrand::Rng) -> usize {
        let recent = path.iter().fold(Recent::NONE, |recent, &link| recent.then(self.links[link].mv));
        let surprises = Vec::from_iter(surprises(self.position(self.links[choices[0]].from), recent));
        let weight = |&link: &usize| {
            let chance = surprises.iter().find(|it| it.0 == self.links[link].mv).map_or(0.0, |it| (-it.1).exp());
            self.links[link].count as f32 * (chance + LEAST_CHANCE)
        };
        let mut rest = dice.f32() * choices.iter().map(weight).sum::<f32>();
        let is_drawn = |link: &usize| {
            rest -= weight(link);
            rest < 0.0
        };
        choices.iter().copied().find(is_drawn).unwrap_or(choices[0])
    }

    /// The first `played` moves are on the board already. A line that is asked has no comments until its end, as they
    /// may name the next move.
    fn exercise(&self, path: &[usize], played: usize, kind: ExerciseKind) -> Exercise {
        let (root, last) = (self.links[path[0]].from, self.links[path[path.len() - 1]].source);
        let Citation { chapter, node } = self.spots[root].first;
        let mut game = Game::of_variant(*self.position(root), self.chapters[chapter].variant());
        // A chapter's name may give the line away, and is no name for another order of its moves.
        let is_chapters_own =
            path.iter().map(|&link| self.links[link].mv).eq(self.chapters[last.chapter].moves_to(last.node));
        let title = title_of(&self.chapters[last.chapter]).filter(|_| kind == ExerciseKind::NewLine && is_chapters_own);
        game.set_tag("Event", title.unwrap_or(&self.title()));
        if kind == ExerciseKind::NewLine {
            *game.notes_mut(NodeId::ROOT) = self.chapters[chapter].notes(node).without_machine_commands();
        }
        let mut nodes = vec![NodeId::ROOT];
        for (at, link) in path.iter().map(|&link| &self.links[link]).enumerate() {
            let Ok(added) = game.add_move(nodes[at], link.mv) else { break };
            if kind == ExerciseKind::NewLine || at + 1 == path.len() {
                let mut notes = self.chapters[link.source.chapter].notes(link.source.node).without_machine_commands();
                notes.comment = format!("{} {}", std::mem::take(&mut notes.lead_in), notes.comment);
                notes.nags.clear();
                *game.notes_mut(added) = notes;
            }
            let others = self.spots[link.from].exits.iter().map(|&other| self.links[other].mv);
            others.filter(|&mv| link.is_own && mv != link.mv).for_each(|mv| _ = game.add_move(nodes[at], mv));
            nodes.push(added);
        }
        Exercise { game, learner: self.file.color, kind, goal: None, start: nodes[played.min(nodes.len() - 1)] }
    }
}
