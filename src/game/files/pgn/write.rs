//! Writing a game in PGN's export form.

use super::lines::LineWrapper;
use crate::chess::{Color, Position, Variant};
use crate::game::{FreeBoard, Game, NodeId, Tags};
use crate::notation::Fen;

pub(in crate::game::files) fn write(game: &Game) -> String {
    write_with_tags(game, &full_tags(game))
}

pub(in crate::game::files) fn write_free(board: &FreeBoard) -> String {
    let mut tags = Tags::default();
    let others = board.tags.iter().filter(|(name, _)| *name == "FEN" || !name.eq_ignore_ascii_case("FEN"));
    others.for_each(|(name, value)| tags.push(name.into(), value.into()));
    tags.set("SetUp", "1");
    tags.set("FEN", board.setup.to_string());
    // A game with no moves writes the notes in the usual way.
    let mut carrier = Game::default();
    *carrier.notes_mut(NodeId::ROOT) = board.notes.clone();
    write_with_tags(&carrier, &tags)
}

fn write_with_tags(game: &Game, tags: &Tags) -> String {
    let mut writer = MoveWriter { game, lines: LineWrapper::after(tag_section(tags)), needs_number: true };
    writer.tree();
    writer.lines.word(tags.result().marker());
    writer.lines.text
}

/// The game's tags, with those that describe its start made to agree with it.
fn full_tags(game: &Game) -> Tags {
    let (mut tags, start, variant) = (Tags::default(), game.start_position(), game.variant());
    let is_exact = |text: &str| {
        let is_same = |fen: Fen| fen.notes.is_empty() && fen.position() == Ok(start);
        text.is_ascii() && text.split(' ').count() == 6 && Fen::parse(text, variant).is_ok_and(is_same)
    };
    let is_fen = |name: &str| name.eq_ignore_ascii_case("FEN");
    let written_fen = game.tags.iter().find(|tag| is_fen(tag.0)).map(|tag| tag.1);
    for (name, value) in game.tags.iter() {
        if !is_fen(name) {
            tags.push(name.into(), value.into());
        } else {
            tags.set("FEN", "");
        }
    }
    if variant == Variant::Chess960 && tags.get("Variant").and_then(Variant::from_name) != Some(variant) {
        tags.set("Variant", "Chess960");
    }
    if start != Position::default() || variant == Variant::Chess960 || written_fen.is_some() {
        tags.set("SetUp", "1");
        tags.set("FEN", written_fen.filter(|text| is_exact(text)).map_or_else(|| start.to_string(), String::from));
    }
    tags
}

/// The roster first, then the others in their order, then a blank line. Any further `Event` goes last, as before
/// another tag of the roster it would start a new game.
fn tag_section(tags: &Tags) -> String {
    let roster = Tags::ROSTER.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)));
    let mut unwritten: Vec<&str> = roster.iter().map(|tag| tag.0).collect();
    let mut text = String::new();
    let mut others = Vec::from_iter(tags.iter().filter(|(name, _)| {
        let place = unwritten.iter().position(|first| first == name);
        place.map(|place| unwritten.swap_remove(place)).is_none()
    }));
    others.sort_by_key(|(name, _)| *name == "Event");
    for (name, value) in roster.into_iter().chain(others) {
        text.push('[');
        text.extend((!name.starts_with(|first: char| first.is_ascii_alphabetic())).then_some('X'));
        text.extend(name.chars().map(|symbol| if symbol <= '"' || "[]\u{a0}".contains(symbol) { '_' } else { symbol }));
        text.push_str(" \"");
        for symbol in value.chars() {
            text.extend(matches!(symbol, '"' | '\\').then_some('\\'));
            text.push(if matches!(symbol, '\n' | '\r') { ' ' } else { symbol });
        }
        text.push_str("\"]\n");
    }
    text + "\n"
}

struct MoveWriter<'a> {
    game: &'a Game,
    lines: LineWrapper,
    /// Black's move is numbered at the start, and after a comment or a variation.
    needs_number: bool,
}

enum PendingText {
    /// The main continuation after this node, its alternatives, and so on to the end of the line.
    After(NodeId),
    /// This alternative, then the later ones.
    Variation(NodeId),
    Close,
}

impl MoveWriter<'_> {
    fn tree(&mut self) {
        self.comment(&self.game.notes(NodeId::ROOT).lead_in);
        self.notes(NodeId::ROOT);
        let mut steps = vec![PendingText::After(NodeId::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                PendingText::After(node) => {
                    if let Some(next) = self.game.next(node) {
                        self.node(next, false);
                        steps.push(PendingText::After(next));
                        steps.extend(self.game.next_sibling(next).map(PendingText::Variation));
                    }
                }
                PendingText::Variation(node) => {
                    self.lines.open();
                    self.needs_number = true;
                    self.node(node, true);
                    steps.extend(self.game.next_sibling(node).map(PendingText::Variation));
                    steps.extend([PendingText::Close, PendingText::After(node)]);
                }
                PendingText::Close => {
                    self.lines.close();
                    self.needs_number = true;
                }
            }
        }
    }

    /// A lead-in follows a bracket or else the move's number, so that it is not taken for the last move's comment.
    fn node(&mut self, node: NodeId, opens_variation: bool) {
        let (before, lead_in) = (self.game.position_before(node), &self.game.notes(node).lead_in);
        let number = || format!("{}{}", before.move_number(), before.turn().pick(".", "..."));
        if !lead_in.trim().is_empty() && !opens_variation && !self.lines.text.ends_with(')') {
            self.lines.word(&number());
            self.comment(lead_in);
            self.needs_number = false;
        } else {
            self.comment(lead_in);
            self.needs_number |= before.turn() == Color::White;
        }
        let san = self.game.san(node);
        self.lines.word(&if std::mem::take(&mut self.needs_number) { number() + " " + &san } else { san });
        self.notes(node);
    }

    fn notes(&mut self, node: NodeId) {
        let notes = self.game.notes(node);
        notes.nags.iter().for_each(|nag| self.lines.word(&format!("${}", nag.0)));
        self.comment(&notes.comment);
    }

    fn comment(&mut self, comment: &str) {
        if !comment.trim().is_empty() {
            self.lines.comment(comment);
            self.needs_number = true;
        }
    }
}
