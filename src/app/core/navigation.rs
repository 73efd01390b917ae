//! Going to a move. It is not an edit.

use super::{Core, Reply, command};
use crate::game::NodeId;
use crate::text::join_words;

/// Puts `node` on the board, and names its move and the alternatives to it.
pub(crate) fn show(core: &mut Core, node: NodeId) -> Reply {
    core.tab.document.go_to(node);
    let game = core.game()?;
    let Some(parent) = game.parent(node) else { return core.say("The start position") };
    let mut words = format!("{}: {}", game.numbered_san(node), game.position(parent).describe_move(game.mv(node)));
    let others = game.children(parent).filter(|&other| other != node).take(5);
    let others: Vec<String> = others.map(|other| game.san(other)).collect();
    if !others.is_empty() {
        words += &format!(". Also {} ({} switches)", join_words(others, "and"), core.label(command::NEXT_LINE));
    }
    core.say(words)
}
