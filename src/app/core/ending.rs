//! Ending a game by resignation, agreement, claim or time.

use super::document::Seat;
use super::{Core, Reply, play};
use crate::app::widgets::Tone;
use crate::game::{EditKind, Ending, GameResult};

pub(crate) fn need_unfinished(core: &Core) -> Reply {
    let game = core.game()?;
    game.ensure_in_play(game.end())?;
    match game.tags.result() {
        GameResult::Unfinished => Ok(()),
        result => Err(format!("The game is over already: {result}").into()),
    }
}

/// Returns "White wins" or "Draw".
pub(crate) fn verdict(result: GameResult) -> String {
    if let GameResult::Win(winner) = result { format!("{winner} wins") } else { "Draw".into() }
}

/// Returns how a game can have ended if the board does not show it and the tags do not say.
pub(crate) fn likely_cause(result: GameResult) -> &'static str {
    if result == GameResult::Draw { "by agreement or a claim" } else { "by resignation or on time" }
}

/// Records the result at the end of the main line, as one edit.
pub(crate) fn finish(core: &mut Core, ending: &Ending) -> Reply {
    let Ending { result, cause, .. } = ending;
    need_unfinished(core)?;
    core.tab.document.edit(EditKind::Ending, format!("the result ({cause})"), |edit| {
        edit.change_tags(|tags| tags.set_ending(ending));
        edit.game().end()
    });
    core.say_in(Tone::Strong, format!("{cause}. {}: {result}", verdict(*result)))
}

/// Claims a draw as the game stands, or by the move that a person is about to make. Returns none if there is no claim.
pub(crate) fn claim_draw(core: &mut Core) -> Option<Reply> {
    let game = core.tab.document.game()?;
    if let Some(ending) = Ending::claim(game.state()) {
        return Some(finish(core, &ending));
    }
    if core.tab.document.sheet().seats[game.end_position().turn()] != Seat::Person {
        return None;
    }
    let (mv, ending) = game.claiming_move()?;
    let san = game.end_position().numbered_san(mv);
    core.tab.document.go_to_end();
    let claimed = play::make(core, mv).and_then(|()| finish(core, &ending));
    Some(claimed.and_then(|()| core.say_in(Tone::Strong, format!("{san}. {}", core.message.text))))
}

pub(crate) fn agree_draw(core: &mut Core) -> Reply {
    finish(core, &Ending::agreement())
}
