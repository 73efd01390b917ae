//! What the user does towards the opponent: moves, offers, answers, chat and leaving.

use super::{events, guard, mirror, part};
use crate::app::overlays::{Confirm, Field, Form};
use crate::app::{Action, Model, Refused, Reply, files};
use crate::net::{Act, LONGEST_CHAT, OfferKind, Violation, tidy};

pub(super) const CHAT_TITLE: &str = "Chat";

pub(super) fn perform(model: &mut Model, act: Act) -> Reply {
    guard::need_opponent(model)?;
    let clock = mirror::stopped_clock(model);
    let Some(ledger) = model.net.ledger_mut() else { return Ok(()) };
    let role = ledger.role;
    match ledger.act(act, clock)? {
        Some(news) => events::take_news(model, role, news),
        None => model.say("Sending"),
    }
}

/// What the opponent has offered.
pub(super) fn open_offer(model: &Model) -> Result<OfferKind, Refused> {
    let offer = model.net.ledger().and_then(|ledger| ledger.shown().offer.filter(|offer| offer.0 != ledger.role));
    Ok(offer.ok_or(Violation::NoOffer)?.1)
}

pub(super) fn accept(model: &mut Model) -> Reply {
    match open_offer(model)? {
        OfferKind::Rematch => rematch(model),
        offer => perform(model, Act::Accept(offer)),
    }
}

pub(super) fn decline(model: &mut Model) -> Reply {
    perform(model, Act::Decline(open_offer(model)?))
}

pub(super) fn draw(model: &mut Model) -> Reply {
    let Some(ledger) = model.net.ledger() else { return Ok(()) };
    perform(model, ledger.shown().draw_act(ledger.role))
}

pub(super) fn resign(model: &mut Model) -> Reply {
    guard::need_opponent(model)?;
    let confirm = Confirm::new("Resign", "Give up the game? This cannot be taken back.");
    model.open(confirm.answer('y', "Yes, resign", |model| perform(model, Act::Resign)).cautious())
}

/// Offers one, which accepts the opponent's own offer. The game on the board is about to go, so it is asked about.
pub(super) fn rematch(model: &mut Model) -> Reply {
    let offer = |model: &mut Model| {
        if let Some(meeting) = &mut model.net.meeting {
            meeting.given_up = model.document.revision();
        }
        perform(model, Act::Offer(OfferKind::Rematch))
    };
    files::when_safe(model, Action::new(offer))
}

pub(super) fn chat(model: &mut Model) -> Reply {
    let earlier: Vec<String> = model.net.chat().map(|(_, line)| line).collect();
    let form = Form::prompt(CHAT_TITLE, Field::text("Say", ""), |model, text| match tidy(text, usize::MAX) {
        text if text.is_empty() => model.say("Nothing was sent"),
        text if text.chars().count() > LONGEST_CHAT => {
            Err(format!("That is {} characters, and the most is {LONGEST_CHAT}", text.chars().count()).into())
        }
        text => perform(model, Act::Chat(text)),
    });
    model.open(form.intro(earlier.join("\n")))
}

pub(super) fn leave(model: &mut Model) -> Reply {
    let go = |model: &mut Model| {
        let words = if model.net.ledger().is_some() { "You left the network game" } else { "The network game is off" };
        part(model);
        model.say(words)
    };
    if model.net.playing().is_none() {
        return go(model);
    }
    let confirm = Confirm::new("Leave", "Leave the network game? It stays on both boards, unfinished.");
    model.open(confirm.answer('y', "Yes, leave", go).cautious())
}
