//! What a review says of the main line, read from the comments once instead of in every frame.

use std::cell::OnceCell;

use super::Reviews;
use crate::app::core::Core;
use crate::app::core::document::Revision;
use crate::chess::{ByColor, Color, Move};
use crate::coach::review::{
    Evaluation, Judgement, Story, accuracy_of, evaluation_at, finding_at, is_reviewed, praise_at,
};
use crate::game::{Game, NodeId};
use crate::library::Openings;

pub(super) struct Summary {
    revision: Revision,
    /// The start, and then each move of the main line.
    pub points: Vec<Point>,
    pub accuracy: ByColor<Option<f64>>,
    /// The places in `points` of the marked moves, in order.
    pub marked: Vec<usize>,
    /// It is worked out when it is first shown.
    story: OnceCell<Story>,
}

pub(super) struct Point {
    pub node: NodeId,
    pub mover: Color,
    pub evaluation: Option<Evaluation>,
    pub judgement: Option<Judgement>,
    pub is_praised: bool,
    /// What the point was read from. While they stay the same, an edit elsewhere need not read it again.
    source: (Move, String),
}

impl Point {
    fn of(game: &Game, node: NodeId) -> Point {
        Point {
            node,
            mover: game.position_before(node).turn(),
            evaluation: evaluation_at(game, node),
            judgement: finding_at(game, node).map(|finding| finding.judgement),
            is_praised: praise_at(game, node).is_some(),
            source: (game.mv(node), game.notes(node).comment.clone()),
        }
    }

    fn is_true_of(&self, game: &Game, node: NodeId) -> bool {
        self.node == node && self.source.0 == game.mv(node) && self.source.1 == game.notes(node).comment
    }
}

impl Summary {
    fn catch_up(&mut self, game: &Game, revision: Revision) {
        let (mut count, mut has_changed) = (0, false);
        for (index, node) in std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).enumerate() {
            count += 1;
            match self.points.get_mut(index) {
                Some(point) if point.is_true_of(game, node) => continue,
                Some(point) => *point = Point::of(game, node),
                None => self.points.push(Point::of(game, node)),
            }
            has_changed = true;
        }
        if has_changed || count < self.points.len() {
            self.points.truncate(count);
            self.story.take();
            self.marked = (1..count).filter(|&ply| self.points[ply].judgement.is_some()).collect();
            self.accuracy = accuracy_of(self.points.iter().map(|point| point.evaluation));
        }
        self.revision = revision;
    }

    pub fn story(&self, game: &Game) -> &Story {
        self.story.get_or_init(|| Story::of(game, Openings::built_in()))
    }

    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.mistakes().filter(|point| point.mover == side && point.judgement == Some(judgement)).count()
    }

    /// Returns the marked moves, in order.
    pub fn mistakes(&self) -> impl Iterator<Item = &Point> {
        self.marked.iter().map(|&ply| &self.points[ply])
    }
}

impl Reviews {
    /// Returns the summary of the game on the board, if it is reviewed.
    pub(super) fn summary(&self, core: &Core) -> Option<&Summary> {
        let (_, summary) = self.summaries.iter().find(|(tab, _)| *tab == core.tab.id)?;
        (summary.revision == core.tab.document.revision()).then_some(summary)
    }

    /// Like `summary`, unless the user has hidden the review.
    pub(super) fn shown_summary(&self, core: &Core) -> Option<&Summary> {
        if self.is_report_hidden { None } else { self.summary(core) }
    }

    pub(super) fn settle_summaries(&mut self, core: &Core) {
        self.summaries.retain(|&(tab, _)| core.find_tab(tab).is_some());
        let (tab, revision) = (core.tab.id, core.tab.document.revision());
        let Some(game) = core.tab.document.game().filter(|game| is_reviewed(game)) else { return };
        if self.summary(core).is_some() {
            return;
        }
        let earlier = self.summaries.extract_if(.., |(other, _)| *other == tab).next().map(|(_, summary)| summary);
        let mut summary = earlier.unwrap_or(Summary {
            revision,
            points: Vec::new(),
            marked: Vec::new(),
            story: OnceCell::new(),
            accuracy: ByColor::default(),
        });
        summary.catch_up(game, revision);
        self.summaries.push((tab, summary));
    }
}
