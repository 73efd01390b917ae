//! What the message line says of a network game.

use super::{ACCEPT, DECLINE, REMATCH};
use crate::app::rich::Tone;
use crate::app::screens::game::ending;
use crate::app::{Model, commands};
use crate::game::{Ending, GameResult, NodeId};
use crate::net::{News, OfferKind, Referee, Role};
use crate::text::join_words;

/// "Ann offers a draw", or "You offer a draw", for the player `own`.
pub(super) fn offer(table: &Referee, own: Role, (by, offer): (Role, OfferKind)) -> String {
    let (who, s) = if by == own { ("You", "") } else { (table.name(by), "s") };
    match offer {
        OfferKind::Draw => format!("{who} offer{s} a draw"),
        OfferKind::Rematch => format!("{who} offer{s} a rematch"),
        OfferKind::Takeback => {
            let moves = table.to_take_back(by).into_iter().map(|node| table.game.numbered_san(node));
            format!("{who} ask{s} to take back {}", join_words(moves, "and"))
        }
    }
}

pub(super) fn turn(table: &Referee, own: Role) -> String {
    if table.is_turn_of(own) { "Your move".into() } else { format!("{} to move", table.name(!own)) }
}

fn last_move(table: &Referee) -> Option<String> {
    let (game, end) = (&table.game, Some(table.game.end()).filter(|&end| end != NodeId::ROOT)?);
    Some(format!("{}: {}", game.numbered_san(end), game.position_before(end).describe_move(game.mv(end))))
}

/// None while the game goes on.
fn outcome(table: &Referee) -> Option<String> {
    match (&table.ending, table.game.forced_result(table.game.end())) {
        (Some(Ending { result, cause, .. }), _) => Some(format!("{cause}. {}: {result}", ending::verdict(*result))),
        (None, GameResult::Unfinished) => None,
        (None, GameResult::Draw) => Some(format!("Drawn by {}", table.game.state().words())),
        (None, result) => Some(ending::verdict(result)),
    }
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

/// None if the line is better left as it is.
pub(super) fn tell(model: &Model, by: Role, news: &News) -> Option<(Tone, String)> {
    let ledger = model.net.ledger()?;
    let (table, own, key) = (ledger.shown(), ledger.role, |command| model.keymap.label(command));
    let who = if by == own { "You" } else { table.name(by) };
    let question = table
        .offer
        .filter(|open| open.0 != own)
        .map(|open| format!("{}. Type {} or {}", offer(&table, own, open), key(&ACCEPT), key(&DECLINE)));
    Some(match news {
        News::Confirmed => return None,
        News::Moved | News::Ended if table.is_over() => {
            let mv = last_move(&table).filter(|_| *news == News::Moved);
            (Tone::Strong, sentences([mv, outcome(&table), Some(format!("{} plays again", key(&REMATCH)))]))
        }
        News::Moved | News::Ended => {
            let state = Some(table.game.state()).filter(|state| state.is_claimable());
            let claim =
                state.map(|state| format!("A draw can be claimed by {} ({})", state.words(), key(&commands::DRAW)));
            let by_move = || Some(format!("{} claims a draw with {}", key(&commands::DRAW), table.claiming_move(own)?));
            (Tone::Plain, sentences([last_move(&table), claim.or_else(by_move), question]))
        }
        News::Offered(kind) if by == own => (Tone::Plain, offer(ledger.referee(), own, (by, *kind))),
        News::Offered(_) => (Tone::Warning, question?),
        News::Declined(OfferKind::Draw) => (Tone::Plain, format!("{who} declined the draw")),
        News::Declined(OfferKind::Takeback) => (Tone::Plain, format!("{who} declined the takeback")),
        News::Declined(OfferKind::Rematch) => (Tone::Plain, format!("{who} declined the rematch")),
        News::TookBack(moves) => {
            (Tone::Plain, format!("Took back {}. {}", join_words(moves, "and"), turn(&table, own)))
        }
        News::Began | News::Rematch => {
            let mut clock = table.control.map(|control| format!(", at {control}")).unwrap_or_default();
            if *news == News::Began && own == Role::Host && table.control != model.net.hosting.clock {
                clock += " (their older Tabiya cannot keep the clock that you chose)";
            }
            let (color, opponent) = (table.color(own), table.name(!own));
            (Tone::Good, format!("You play {color} against {opponent}{clock}. {}", turn(&table, own)))
        }
        News::Chat(text) if by == own => (Tone::Plain, format!("You said: {text}")),
        News::Chat(text) => (Tone::Accent, format!("{who} says: {text}")),
        News::Resumed => {
            let standing = outcome(&table).unwrap_or_else(|| turn(&table, own));
            (Tone::Good, sentences([Some("Reconnected".into()), last_move(&table), Some(standing), question]))
        }
        News::Void if by != own => return None,
        News::Void => {
            let standing = outcome(&table).or(question).or_else(|| last_move(&table));
            (Tone::Warning, sentences([Some("That came too late".into()), standing]))
        }
    })
}

/// For when the other side has said goodbye.
pub(super) fn farewell(model: &Model) -> String {
    let Some(ledger) = model.net.ledger() else { return "The other player left before the game began".into() };
    let sequel = outcome(ledger.referee()).unwrap_or_else(|| "The game stays here, unfinished".into());
    format!("{} left. {sequel}", ledger.referee().name(!ledger.role))
}
