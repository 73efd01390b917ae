//! What each format leaves out.

use super::{Format, script};
use crate::chess::{Color, Variant};
use crate::game::{Content, FreeBoard, Game, NodeId, Notes};
use crate::notation::pgn::is_diagram;

impl Format {
    /// Whether what is written reads back at all. PGN holds a valid position, or a diagram with no kings.
    pub fn can_hold(self, content: &Content) -> bool {
        match (self, content) {
            (Format::Pgn, Content::Free(board)) => is_diagram(&board.setup) || board.setup.validate().is_ok(),
            (Format::Puzzles, _) => false,
            _ => true,
        }
    }

    /// What saving `content` in this format would drop, in words that follow "drops".
    pub fn losses(self, content: &Content) -> Vec<&'static str> {
        let losses = match content {
            Content::Game(game) => self.game_losses(game),
            Content::Free(board) => self.free_board_losses(board),
        };
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }

    fn free_board_losses(self, board: &FreeBoard) -> Vec<(bool, &'static str)> {
        let (FreeBoard { setup, tags, notes }, keeps_words) = (board, matches!(self, Format::Pgn | Format::Json));
        let is_kept = |name| matches!((name, self), ("FEN" | "SetUp", _) | ("Event", Format::Epd));
        let has_tags = tags.iter().any(|(name, value)| !is_kept(name) && says_something(value));
        let has_counters = (setup.halfmove_clock, setup.move_number) != (0, 1);
        vec![
            (self.is_positions() || self == Format::Pgn && !is_diagram(setup), "free-move mode"),
            (!keeps_words && self != Format::Epd && *notes != Notes::default(), "comments"),
            (!keeps_words && has_tags, "tags"),
            (self == Format::Txt && has_counters, "move counters"),
        ]
    }

    fn game_losses(self, game: &Game) -> Vec<(bool, &'static str)> {
        let any_notes = |has: fn(&Notes) -> bool| game.subtree(NodeId::ROOT).any(|node| has(game.notes(node)));
        let kept_tags: &[&str] = match self {
            Format::Json => return Vec::new(),
            Format::Pgn | Format::Puzzles => {
                let has_brace = any_notes(|notes| notes.comment.contains('}') || notes.lead_in.contains('}'));
                return vec![(has_brace, "the } in comments")];
            }
            Format::Txt => &script::KEPT_TAGS,
            Format::Fen => &[],
            Format::Epd => &["Event"],
        };
        let end = game.end();
        // Every new game is given the date, and the board shows its variant and a result that the rules impose.
        let is_anonymous = Color::ALL.into_iter().all(|color| game.tags.player(color).is_none());
        let is_lost = |&(name, value): &(&str, &str)| match name {
            _ if kept_tags.contains(&name) || !says_something(value) => false,
            "FEN" | "SetUp" => false,
            "Date" => !is_anonymous,
            "Result" => game.tags.result() != game.forced_result(end),
            "Variant" => Variant::from_name(value) != Some(game.end_position().to_setup().variant()),
            _ => true,
        };
        let lost: Vec<&str> = game.tags.iter().filter(is_lost).map(|(name, _)| name).collect();
        // Nobody typed these as tags, so they go by their own names.
        let filled_in = [
            (&["White", "Black"][..], "the players"),
            (&["Date"], "the date"),
            (&["TimeControl", "TimeControlDetails"], "the clock"),
            (&["Result"], "the result"),
            (&["Termination", "TerminationDetails"], "how the game ended"),
        ];
        let has_others = lost.iter().any(|name| filled_in.iter().all(|(names, _)| !names.contains(name)));
        let named = filled_in.map(|(names, what)| (!has_others && names.iter().any(|name| lost.contains(name)), what));
        let loses_comment = |node| {
            let (notes, is_kept) = (game.notes(node), self == Format::Epd && node == end);
            !notes.lead_in.is_empty() || !notes.comment.is_empty() && !is_kept
        };
        let parts = [
            (self.is_positions() && game.next(NodeId::ROOT).is_some(), "moves"),
            (game.subtree(NodeId::ROOT).any(|node| game.starts_variation(node)), "variations"),
            (game.subtree(NodeId::ROOT).any(loses_comment), "comments"),
            (any_notes(|notes| !notes.nags.is_empty()), "symbols"),
            (has_others, "tags"),
        ];
        [parts, named].concat()
    }
}

/// Whether a tag's value is more than a way to write "unknown".
fn says_something(value: &str) -> bool {
    value.contains(|symbol| !"?.-* ".contains(symbol))
}
