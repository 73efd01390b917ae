//! Makes exercises of what was not written as one. Each becomes a game that starts at its question.

use super::Heading;
use crate::coach::review::Finding;
use crate::coach::training::Exercise;

use crate::game::{Game, NodeId};

/// A task that is taken from the middle of a game is answered by this many half-moves of it.
const ANSWER_PLIES: usize = 7;

/// Makes a game of the few moves after `start`, with their notes. The comment at `start` is left out, as it was written
/// for a reader who sees what comes next.
pub(super) fn excerpt(game: &Game, start: NodeId) -> Option<Game> {
    let mut excerpt = Game::of_variant(*game.position(start), game.variant());
    for name in ["Themes", "Rating"] {
        excerpt.set_tag(name, game.tag(name).unwrap_or_default());
    }
    excerpt.set_tag("Event", &Heading::of_tags(&game.tags).title);
    let mut end = NodeId::ROOT;
    for node in game.line_after(start).take(ANSWER_PLIES) {
        end = excerpt.add_move(end, game.mv(node)).ok()?;
        *excerpt.notes_mut(end) = game.notes(node).clone();
    }
    Some(excerpt)
}

/// The drill that is made of a mistake. On paper the better line comes first and whole, and then what was wrong with the
/// move that was played.
pub(super) fn correction(game: &Game, finding: &Finding) -> Option<Game> {
    let exercise = Exercise::of_finding(game, finding)?;
    let (answer, mut drill) = (exercise.first_answer()?, exercise.into_game());
    drill.detach(drill.next_sibling(answer)?);
    drill.notes_mut(answer).set_prose("");
    if !finding.explanation.is_empty() {
        let end = drill.line_end(answer);
        drill.notes_mut(end).set_prose(&format!("In the game: {}", finding.explanation));
    }
    drill.set_tag("Event", &Heading::of_tags(&game.tags).title);
    Some(drill)
}
