//! What the message line says of a remote game.

use super::transport::{Player, Standing};
use super::{ACCEPT, DECLINE, REMATCH};
use crate::app::core::{Core, command, ending};
use crate::app::widgets::Tone;
use crate::game::{Ending, GameResult, NodeId};
use crate::net::{News, OfferKind};
use crate::text::join_words;

/// Returns "Ann offers a draw", or "You offer a draw".
pub(super) fn offer(standing: &Standing, by: Player, offer: OfferKind) -> String {
    let (who, s) = if by == Player::User { ("You", "") } else { (standing.name(by), "s") };
    match offer {
        OfferKind::Draw => format!("{who} offer{s} a draw"),
        OfferKind::Rematch => format!("{who} offer{s} a rematch"),
        OfferKind::Takeback => {
            let (game, count) = (&standing.game, if standing.is_turn_of(by) { 2 } else { 1 });
            let mut moves: Vec<NodeId> = game.ancestry(game.end()).take(count).collect();
            moves.retain(|&node| node != NodeId::ROOT);
            let moves = moves.into_iter().rev().map(|node| game.numbered_san(node));
            format!("{who} ask{s} to take back {}", join_words(moves, "and"))
        }
    }
}

pub(super) fn turn(standing: &Standing) -> String {
    if standing.is_turn_of(Player::User) {
        "Your move".into()
    } else {
        format!("{} to move", standing.name(Player::Opponent))
    }
}

fn last_move(Standing { game, .. }: &Standing) -> Option<String> {
    let (end, before) = (game.end(), game.parent(game.end())?);
    Some(format!("{}: {}", game.numbered_san(end), game.position(before).describe_move(game.mv(end))))
}

/// Returns none while the game goes on.
fn outcome(Standing { game, ending, is_finished, .. }: &Standing) -> Option<String> {
    match (ending, game.forced_result(game.end())) {
        (Some(Ending { result, cause, .. }), _) => Some(format!("{cause}. {}: {result}", ending::verdict(*result))),
        (None, GameResult::Unfinished) => is_finished.then(|| "The game was aborted".into()),
        (None, GameResult::Draw) => Some(format!("Drawn by {}", game.state().words())),
        (None, result) => Some(ending::verdict(result)),
    }
}

fn claim(core: &Core, standing: &Standing) -> Option<String> {
    let (state, key) = (standing.game.state(), core.label(command::DRAW));
    if state.is_claimable() {
        return Some(format!("A draw can be claimed by {} ({key})", state.words()));
    }
    Some(format!("{key} claims a draw with {}", standing.claiming_move.as_ref()?))
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

/// Returns none if the line is better left as it is.
pub(super) fn tell(core: &Core, standing: &Standing, by: Player, news: &News) -> Option<(Tone, String)> {
    let who = if by == Player::User { "You" } else { standing.name(by) };
    let question = standing.open_offer().map(|open| {
        format!("{}. Type {} or {}", offer(standing, Player::Opponent, open), core.label(ACCEPT), core.label(DECLINE))
    });
    let (last_move, outcome) = (last_move(standing), outcome(standing));
    Some(match news {
        News::Confirmed => return None,
        News::Moved | News::Ended if outcome.is_some() => {
            let last_move = if *news == News::Moved { last_move } else { None };
            (Tone::Strong, sentences([last_move, outcome, Some(format!("{} plays again", core.label(REMATCH)))]))
        }
        News::Moved | News::Ended => (Tone::Plain, sentences([last_move, claim(core, standing), question])),
        News::Offered(kind) if by == Player::User => (Tone::Plain, offer(standing, by, *kind)),
        News::Offered(_) => (Tone::Warning, question?),
        News::Declined(OfferKind::Draw) => (Tone::Plain, format!("{who} declined the draw")),
        News::Declined(OfferKind::Takeback) => (Tone::Plain, format!("{who} declined the takeback")),
        News::Declined(OfferKind::Rematch) => (Tone::Plain, format!("{who} declined the rematch")),
        News::TookBack(moves) => (Tone::Plain, format!("Took back {}. {}", join_words(moves, "and"), turn(standing))),
        News::Began | News::Rematch => {
            let clock = standing.control.map(|control| format!(", at {control}")).unwrap_or_default();
            let (color, opponent) = (standing.own_color, standing.name(Player::Opponent));
            (Tone::Good, format!("You play {color} against {opponent}{clock}. {}", turn(standing)))
        }
        News::Chat(text) if by == Player::User => (Tone::Plain, format!("You said: {text}")),
        News::Chat(text) => (Tone::Accent, format!("{who} says: {text}")),
        News::Resumed => {
            let state = outcome.unwrap_or_else(|| turn(standing));
            (Tone::Good, sentences([Some("Reconnected".into()), last_move, Some(state), question]))
        }
        News::Void if by == Player::Opponent => return None,
        News::Void => {
            (Tone::Warning, sentences([Some("That came too late".into()), outcome.or(question).or(last_move)]))
        }
    })
}

/// Is for when the other side has said goodbye.
pub(super) fn farewell(standing: Option<&Standing>) -> String {
    let Some(standing) = standing else { return "The other player left before the game began".into() };
    let agreed = if standing.is_finished { outcome(standing) } else { None };
    let sequel = agreed.unwrap_or_else(|| "The game stays here, unfinished".into());
    format!("{} left. {sequel}", standing.name(Player::Opponent))
}
