//! What a position with no moves asks for.

use std::fmt;

use crate::chess::Color;

use crate::game::{Game, GameResult, NodeId};
use crate::text::counted;

/// A draw with no number is held for so many moves.
const USUAL_DEFENCE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Within so many moves, if there is a limit.
    Mate(Option<usize>),
    /// Mate, or a gain that leaves no doubt.
    Win,
    Promotion,
    /// For so many moves.
    Draw(usize),
    /// The learner has these centipawns after so many moves.
    Advantage(i32, usize),
}

impl Goal {
    /// From the `Termination` tag, as in Lichess's practice; or else from the prompt, the result or the title.
    pub(super) fn of(game: &Game, learner: Color) -> Option<Goal> {
        let by_result = || match game.tags.result() {
            GameResult::Win(winner) => (winner == learner).then_some(Goal::Win),
            GameResult::Draw => Some(Goal::Draw(USUAL_DEFENCE)),
            GameResult::Unfinished => None,
        };
        // There a chapter that names no goal is played to mate.
        let is_practice =
            ["StudyName", "Event"].iter().any(|tag| game.tag(tag).is_some_and(|it| it.contains("Practice")));
        let in_tag = |name| Goal::in_words(game.tag(name)?, learner);
        in_tag("Termination")
            .or_else(|| Goal::in_words(&game.notes(NodeId::ROOT).prose(), learner))
            .or_else(by_result)
            .or_else(|| is_practice.then_some(Goal::Mate(None)))
            .or_else(|| in_tag("ChapterName").or_else(|| in_tag("Event")))
    }

    /// The first goal that `text` names: "mate in three", "White to play and win", "-300cp in 2".
    fn in_words(text: &str, learner: Color) -> Option<Goal> {
        let text = text.to_lowercase();
        let words =
            Vec::from_iter(text.split(|it: char| !it.is_alphanumeric() && it != '-').filter(|it| !it.is_empty()));
        (0..words.len()).find_map(|at| {
            let moves = match words[at + 1..] {
                ["in" | "for" | "within", count, ..] => number(count),
                _ => None,
            };
            match words[at] {
                "mate" | "mates" | "checkmate" => Some(Goal::Mate(moves)),
                "win" | "wins" => Some(Goal::Win),
                "promotion" | "promote" => Some(Goal::Promotion),
                "draw" | "draws" | "equal" | "equalize" | "equalise" => {
                    Some(Goal::Draw(moves.unwrap_or(USUAL_DEFENCE)))
                }
                word => {
                    let for_white: i16 = word.strip_suffix("cp")?.parse().ok()?;
                    Some(Goal::Advantage(i32::from(for_white) * learner.pick(1, -1), moves?))
                }
            }
        })
    }
}

fn number(word: &str) -> Option<usize> {
    let spelled = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    word.parse().ok().filter(|&count| count > 0).or_else(|| Some(spelled.iter().position(|it| *it == word)? + 1))
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Goal::Mate(Some(moves)) => write!(f, "Give checkmate within {}", counted(moves, "move")),
            Goal::Mate(None) => f.write_str("Give checkmate"),
            Goal::Win => f.write_str("Win"),
            Goal::Promotion => f.write_str("Promote a pawn, and keep the win"),
            Goal::Draw(moves) => write!(f, "Hold the draw for {}", counted(moves, "move")),
            Goal::Advantage(1.., moves) => write!(f, "Come out ahead after {}", counted(moves, "move")),
            Goal::Advantage(_, moves) => write!(f, "Stay in the game for {}", counted(moves, "move")),
        }
    }
}
