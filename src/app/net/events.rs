//! What comes from the link, and what the passing of time does.

use std::time::Duration;

use super::{LEAVE, Link, NetEffect, NetMsg, REHOST, acts, guard, mirror, part, start, words};
use crate::app::rich::Tone;
use crate::app::{Model, Reply};
use crate::chess::Color;
use crate::net::{Act, Ledger, LinkEvent, MatchTerms, News, PeerMessage, Role, Violation};

/// How long a dropped link is tried once the game is over.
const LINGER: Duration = Duration::from_secs(60);
const CHAT_KEPT: usize = 50;

pub(in crate::app) fn update(model: &mut Model, NetMsg { job, event }: NetMsg) -> Reply {
    let Some(meeting) = model.net.meeting.as_mut().filter(|meeting| meeting.job == job) else { return Ok(()) };
    match event {
        LinkEvent::Listening(invitation) => meeting.invitation = Some(invitation),
        LinkEvent::InterruptedGameWaits => {
            let [leave, rehost] = [&LEAVE, &REHOST].map(|command| model.keymap.label(command));
            return model.say(format!("An interrupted game is waiting: {leave} and then {rehost} take it up"));
        }
        LinkEvent::Restored(messages) => return restore(model, &messages),
        LinkEvent::Connected if meeting.role == Role::Host => {}
        LinkEvent::Connected => match &mut meeting.ledger {
            Some(ledger) => ledger.greet(),
            None => {
                let name = model.net.joining.as_ref().map(|joining| joining.name.clone()).unwrap_or_default();
                model.emit(NetEffect::Send(PeerMessage::hello(&name, 0)));
                return model.say("Connected. Waiting for the host to start the game");
            }
        },
        LinkEvent::Lost { silence } => return lose_link(model, silence),
        LinkEvent::Failed(reason) => return break_off(model, reason),
        LinkEvent::Received(PeerMessage::Bye) => {
            let words = words::farewell(model);
            part(model);
            return model.say_in(Tone::Warning, words);
        }
        LinkEvent::Received(message) => {
            return match receive(model, message) {
                Ok(news) => news.map_or(Ok(()), |(by, news)| take_news(model, by, news)),
                Err(fault) => break_off(model, format!("The other program broke the rules. {fault}")),
            };
        }
    }
    Ok(())
}

/// Puts the game back as an earlier run left it.
fn restore(model: &mut Model, messages: &[PeerMessage]) -> Reply {
    let Some(meeting) = &mut model.net.meeting else { return Ok(()) };
    let ledger = match Ledger::restore(meeting.role, messages) {
        Ok(ledger) => ledger,
        Err(fault) => return break_off(model, format!("The record of this game is damaged. {fault}")),
    };
    meeting.chat = ledger.chat().collect();
    meeting.chat.drain(..meeting.chat.len().saturating_sub(CHAT_KEPT));
    meeting.ledger = Some(ledger);
    if meeting.role == Role::Host {
        meeting.link = Link::Down { since: model.now };
    }
    mirror::lay(model);
    mirror::follow(model)?;
    model.say("The game is as you left it. It goes on when the link is back")
}

fn break_off(model: &mut Model, reason: String) -> Reply {
    let sequel = if model.net.playing().is_some() { ". The game stays here, unfinished" } else { "" };
    part(model);
    model.net.failure = Some(reason.clone());
    Err(format!("{reason}{sequel}").into())
}

fn lose_link(model: &mut Model, silence: Duration) -> Reply {
    let Some(meeting) =
        model.net.meeting.as_mut().filter(|meeting| meeting.ledger.is_some() || meeting.role == Role::Guest)
    else {
        return Ok(());
    };
    let was = meeting.link;
    if !matches!(was, Link::Down { .. }) {
        meeting.link = Link::Down { since: model.now };
    }
    if was != Link::Up || model.net.playing().is_none() {
        return Ok(());
    }
    mirror::refund(model, silence);
    model.say_in(Tone::Warning, "The link dropped. The game is paused until it is back")
}

fn receive(model: &mut Model, message: PeerMessage) -> Result<Option<(Role, News)>, Violation> {
    // Each greeting has the whole ledger sent again.
    if model.net.is_linked() && matches!(message, PeerMessage::Hello { .. }) {
        return Err(Violation::Breach("It said hello twice"));
    }
    if model.net.ledger().is_none() {
        begin(model, &message)?;
    }
    let clock = mirror::stopped_clock(model);
    model.net.ledger_mut().map_or(Ok(None), |ledger| ledger.receive(message, clock))
}

/// Opens the ledger, if `message` is the one that does.
fn begin(model: &mut Model, message: &PeerMessage) -> Result<(), Violation> {
    let Some(meeting) = &mut model.net.meeting else { return Ok(()) };
    let hosting = &model.net.hosting;
    let terms = match (meeting.role, message) {
        (Role::Host, PeerMessage::Hello { name, rules, .. }) => {
            let color = hosting.color.unwrap_or_else(|| Color::ALL[model.dice.usize(..2)]);
            MatchTerms::new(&hosting.name, name, color, hosting.clock, *rules)
        }
        (Role::Guest, PeerMessage::Terms(terms)) => terms.clone(),
        _ => return Ok(()),
    };
    meeting.ledger = Some(Ledger::new(meeting.role, terms)?);
    mirror::lay(model);
    Ok(())
}

/// Shows and tells what an entry, or the guest's own move, came to.
pub(super) fn take_news(model: &mut Model, by: Role, news: News) -> Reply {
    let is_old = model.net.ledger().is_some_and(Ledger::is_recapping);
    let Some(meeting) = &mut model.net.meeting else { return Ok(()) };
    match &news {
        News::Chat(text) => {
            meeting.chat.push((by, text.clone()));
            meeting.chat.drain(..meeting.chat.len().saturating_sub(CHAT_KEPT));
        }
        News::Began | News::Resumed if is_old => {}
        News::Began | News::Resumed => meeting.link = Link::Up,
        News::Rematch => mirror::lay(model),
        News::Offered(_) | News::Declined(_) | News::Void => {}
        News::Moved | News::Confirmed | News::TookBack(_) | News::Ended => mirror::follow(model)?,
    }
    if news == News::Resumed && model.net.playing().is_some() {
        mirror::set_clock(model);
    }
    words::tell(model, by, &news).filter(|_| !is_old).map_or(Ok(()), |(tone, words)| model.say_in(tone, words))
}

pub(in crate::app) fn settle(model: &mut Model) {
    if model.net.playing().is_some() {
        mirror::hold(model);
    }
    if model.net.playing().is_some_and(|ledger| ledger.role == Role::Host) && guard::is_out_of_time(model) {
        _ = acts::perform(model, Act::Flag);
    }
    for message in model.net.ledger_mut().map(Ledger::take_outgoing).unwrap_or_default() {
        model.emit(NetEffect::Send(message));
    }
    if deadline(model).is_some_and(|deadline| deadline <= model.now) {
        part(model);
        _ = model.say_in(Tone::Warning, "The link to the other player did not come back");
    }
    start::keep_invitation_in_sight(model);
}

/// When to give up on a link that no game is waiting for.
pub(in crate::app) fn deadline(model: &Model) -> Option<Duration> {
    match model.net.meeting.as_ref()?.link {
        Link::Down { since } if model.net.playing().is_none() => Some(since + LINGER),
        _ => None,
    }
}
