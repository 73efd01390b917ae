//! Building a game from its PGN.

use crate::chess::{Move, Position, Variant};
use crate::game::files::{ReadGame, Summary};
use crate::game::{Game, GameResult, Nag, NodeId, Tags};
use crate::notation::pgn::{Comment, RawGame, Visitor, Walked, leading_result};
use crate::text::excerpt;

pub(in crate::game::files) fn read(raw: &RawGame) -> ReadGame {
    let mut builder = Builder::new(Position::default(), Variant::Standard);
    let mut walked = raw.walk(&mut builder);
    builder.settle();
    let mut game = builder.game;
    game.tags = tags_of(raw, &mut walked);
    if builder.variant == Variant::Chess960 && game.tag("Variant").and_then(Variant::from_name) != Some(builder.variant)
    {
        game.tags.set("Variant", "Chess960");
    }
    let mut opening = raw.head_comment();
    if !opening.is_empty() {
        let comment = &mut game.notes_mut(NodeId::ROOT).comment;
        append(&mut opening, comment);
        *comment = opening;
    }
    let Walked { diagram, problem, notes, written_moves, .. } = walked;
    ReadGame { game, setup: diagram, problem, notes, written_moves }
}

pub(in crate::game::files) fn summarize(raw: &RawGame, with_tags: bool) -> Summary {
    let mut walked = raw.walk(&mut ());
    let tags = if with_tags { tags_of(raw, &mut walked) } else { Tags::default() };
    let Walked { end, diagram, plies, nodes, problem, notes, .. } = walked;
    Summary { end: diagram.unwrap_or(end.to_setup()), plies, nodes, tags, problem, notes }
}

/// The tags, with the closing marker as the result where they give none.
fn tags_of(raw: &RawGame, walked: &mut Walked) -> Tags {
    let mut tags = Tags::default();
    raw.tags().for_each(|(name, value)| tags.push(name.into_owned(), value.into_owned()));
    settle_result(&mut tags, walked);
    tags
}

/// Gives the `Result` tag its standard form. Words that the form has no room for move to `OriginalResult`.
fn settle_result(tags: &mut Tags, walked: &mut Walked) {
    let written = tags.known("Result").map(String::from);
    let tag = written.as_deref().and_then(leading_result);
    let marker = walked.marker.filter(|&marker| marker != "*");
    let result = match (tag.as_ref().map(|tag| tag.0), marker) {
        (Some(tag), Some(marker)) if tag != marker && tag != "*" => {
            walked.notes.push(format!("The moves end in {marker}, but the Result tag differs; the tag was kept"));
            Some(tag)
        }
        // A forfeit is kept as the tag spells it.
        (None, Some(marker)) if written.is_some() && GameResult::parse(marker).is_none() => None,
        (None, None) if written.is_none() => walked.marker,
        (tag, marker) => marker.or(tag),
    };
    let Some(result) = result else { return };
    tags.set("Result", result);
    if let Some(written) = written
        && tag.is_none_or(|(_, remark)| !remark.is_empty())
    {
        walked.notes.push(format!("Read the result \"{}\" as {result}", excerpt(&written)));
        tags.push("OriginalResult".into(), written);
    }
}

struct Builder {
    game: Game,
    variant: Variant,
    node: NodeId,
    /// The nodes whose alternatives are being read.
    forks: Vec<NodeId>,
    /// Set where a comment leads in to the next move: after a bracket or a move number.
    lead_in: Option<String>,
    /// A variation has opened and has no move yet, so symbols wait for one.
    early_nags: Option<Vec<Nag>>,
}

impl Builder {
    fn new(start: Position, variant: Variant) -> Builder {
        Builder {
            game: Game::new(start),
            variant,
            node: NodeId::ROOT,
            forks: Vec::new(),
            lead_in: None,
            early_nags: None,
        }
    }

    /// Gives what waited in vain for a move to the last move instead.
    fn settle(&mut self) {
        let early_nags = self.early_nags.take();
        let node = self.forks.last().copied().filter(|_| early_nags.is_some()).unwrap_or(self.node);
        if let Some(text) = self.lead_in.take().filter(|text| !text.is_empty()) {
            append(&mut self.game.notes_mut(node).comment, &text);
        }
        early_nags.into_iter().flatten().for_each(|nag| self.game.notes_mut(node).nags.push(nag));
    }
}

impl Visitor for Builder {
    fn start(&mut self, position: &Position, variant: Variant) {
        *self = Builder::new(*position, variant);
    }

    fn play(&mut self, mv: Move, _: &Position, _: bool) {
        self.node = self.game.add_move(self.node, mv).expect("the walk found the move legal in the same position");
        if let Some(text) = self.lead_in.take().filter(|text| !text.is_empty()) {
            self.game.notes_mut(self.node).lead_in = text;
        }
        if let Some(nags) = self.early_nags.take().filter(|nags| !nags.is_empty()) {
            self.game.notes_mut(self.node).nags = nags;
        }
    }

    fn open(&mut self) {
        self.lead_in.get_or_insert_default();
        self.early_nags = Some(Vec::new());
        self.forks.push(self.node);
        self.node = self.game.parent(self.node).unwrap_or(self.node);
    }

    fn close(&mut self) {
        self.settle();
        self.node = self.forks.pop().unwrap_or(self.node);
        self.lead_in = Some(String::new());
    }

    fn number(&mut self) {
        self.lead_in.get_or_insert_default();
    }

    fn comment(&mut self, comment: Comment<'_>) {
        match &mut self.lead_in {
            Some(lead_in) => append(lead_in, &comment.text()),
            None => append(&mut self.game.notes_mut(self.node).comment, &comment.text()),
        }
    }

    fn nag(&mut self, nag: u8) {
        match &mut self.early_nags {
            Some(nags) => nags.push(Nag(nag)),
            None => self.game.notes_mut(self.node).nags.push(Nag(nag)),
        }
    }
}

fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() {
        comment.push(' ');
    }
    comment.push_str(more);
}
