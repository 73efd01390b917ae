//! What each format leaves out.

use super::{Format, script};
use crate::chess::{Color, Setup, Variant};
use crate::game::{Content, Game, NodeId, Notes};

impl Format {
    /// Whether what is written reads back at all. PGN has no way to hold an arrangement that is not valid.
    pub fn can_hold(self, content: &Content) -> bool {
        !matches!((self, content), (Format::Pgn, Content::Free(setup)) if setup.validate().is_err())
    }

    /// What saving `content` in this format would drop, in words that follow "drops".
    pub fn losses(self, content: &Content) -> Vec<&'static str> {
        let losses = match content {
            Content::Game(game) => self.game_losses(game),
            Content::Free(setup) => self.setup_losses(setup),
        };
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }

    fn setup_losses(self, setup: &Setup) -> Vec<(bool, &'static str)> {
        let has_counters = (setup.halfmove_clock, setup.move_number) != (0, 1);
        vec![
            (matches!(self, Format::Pgn | Format::Fen), "free-move mode"),
            (self == Format::Txt && has_counters, "move counters"),
        ]
    }

    fn game_losses(self, game: &Game) -> Vec<(bool, &'static str)> {
        let any_notes = |has: fn(&Notes) -> bool| game.subtree(NodeId::ROOT).any(|node| has(game.notes(node)));
        let kept_tags: &[&str] = match self {
            Format::Json => return Vec::new(),
            Format::Pgn => {
                let has_brace = any_notes(|notes| notes.comment.contains('}') || notes.lead_in.contains('}'));
                return vec![(has_brace, "the } in comments")];
            }
            Format::Txt => &script::KEPT_TAGS,
            Format::Fen => &[],
        };
        // Every new game is given the date, and the board shows its variant and a result that the rules impose.
        let is_anonymous = Color::ALL.into_iter().all(|color| game.tags.player(color).is_none());
        let is_lost = |&(name, value): &(&str, &str)| match name {
            _ if kept_tags.contains(&name) || !value.contains(|symbol| !"?.-* ".contains(symbol)) => false,
            "FEN" | "SetUp" => false,
            "Date" => !is_anonymous,
            "Result" => game.tags.result() != game.forced_result(game.end()),
            "Variant" => Variant::from_name(value) != Some(game.end_position().to_setup().variant()),
            _ => true,
        };
        let lost: Vec<&str> = game.tags.iter().filter(is_lost).map(|(name, _)| name).collect();
        // Nobody typed these as tags, so they go by their own names.
        let filled_in = [
            (&["White", "Black"][..], "the players"),
            (&["Date"], "the date"),
            (&["TimeControl"], "the clock"),
            (&["Result"], "the result"),
            (&["Termination"], "how the game ended"),
        ];
        let has_others = lost.iter().any(|name| filled_in.iter().all(|(names, _)| !names.contains(name)));
        let named = filled_in.map(|(names, what)| (!has_others && names.iter().any(|name| lost.contains(name)), what));
        let parts = [
            (self == Format::Fen && game.next(NodeId::ROOT).is_some(), "moves"),
            (game.subtree(NodeId::ROOT).any(|node| game.starts_variation(node)), "variations"),
            (any_notes(|notes| !notes.comment.is_empty() || !notes.lead_in.is_empty()), "comments"),
            (any_notes(|notes| !notes.nags.is_empty()), "symbols"),
            (has_others, "tags"),
        ];
        [parts, named].concat()
    }
}
