//! Making an exercise of a position in a game.

use super::Exercise;
use crate::chess::Color;
use crate::coach::review::users_prose;
use crate::game::{Game, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solving {
    /// So many of the learner's moves of the line that follows.
    Line(usize),
    /// Against the engine, for one of `GOALS`.
    PlayOut(&'static str),
}

impl Solving {
    /// As the `Termination` tag has them.
    pub const GOALS: [&str; 4] = ["win", "mate", "draw", "promotion"];
}

/// The side to move after `node` solves it. A move that the game marks as a mistake is a wrong answer.
pub(crate) fn exercise_at(
    source: &Game,
    node: NodeId,
    solving: Solving,
    prompt: &str,
    themes: &str,
) -> Result<Exercise, String> {
    let (start, mut waiting) = (*source.position(node), Vec::new());
    let mut game = Game::of_variant(start, source.variant());
    match solving {
        Solving::Line(moves) => waiting.push((node, NodeId::ROOT, 2 * moves - 1)),
        Solving::PlayOut(goal) => game.set_tag("Termination", goal),
    }
    while let Some((original, copy, plies)) = waiting.pop() {
        for child in source.children(original) {
            let Ok(added) = game.add_move(copy, source.mv(child)) else { continue };
            let notes = game.notes_mut(added);
            notes.set_prose(&users_prose(source.notes(child)));
            notes.nags.clone_from(&source.notes(child).nags);
            waiting.extend((plies > 1).then_some((child, added, plies - 1)));
        }
    }
    // A comment cannot hold a closing brace.
    game.notes_mut(NodeId::ROOT).set_prose(&prompt.trim().replace('{', "(").replace('}', ")"));
    if let [Some(white), Some(black)] = Color::ALL.map(|color| source.tags.player(color)) {
        game.set_tag("Event", &format!("{white} - {black}"));
    }
    game.set_tag("Orientation", start.turn().adjective());
    if !themes.trim().is_empty() {
        game.set_tag("Themes", themes.trim());
    }
    Exercise::drill(game).map_err(|why| format!("{why}: play the answer first, and come back"))
}
