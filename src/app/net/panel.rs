//! The Network panel, and the hint bar of a network game.

use super::{ACCEPT, CHAT, DECLINE, LEAVE, Link, Meeting, REMATCH, acts, words};
use crate::app::Model;
use crate::app::commands::{self as table, Command};
use crate::app::hints::Hint;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::net::{Ledger, Role};

pub(in crate::app) fn panels(model: &Model) -> Vec<Panel> {
    model.net.meeting.iter().map(|_| Panel { title: "Network".into(), rows }).collect()
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let Some(meeting) = &model.net.meeting else { return Vec::new() };
    let Some(ledger) = &meeting.ledger else { return before_the_game(model, meeting, width) };
    let mut rows = standing(model, meeting, ledger, width);
    // A panel that is too tall loses its last rows, and those are the newest.
    let room = usize::from(model.size.height / 4).clamp(6, 14).saturating_sub(rows.len());
    let chat = meeting.chat.iter().flat_map(|(by, text)| {
        let tone = if *by == ledger.role { Tone::Dim } else { Tone::Plain };
        paragraph(tone, &format!("{}: {text}", ledger.table().name(*by)), width)
    });
    let chat: Vec<Row> = chat.collect();
    rows.extend_from_slice(&chat[chat.len().saturating_sub(room)..]);
    rows
}

fn choice(model: &Model, command: &'static Command, words: &str) -> Row {
    Row::of(Tone::Accent, model.keymap.label(command)).add(Tone::Plain, format!(" {words}")).on_click(command.action())
}

fn before_the_game(model: &Model, meeting: &Meeting, width: usize) -> Vec<Row> {
    let Some(invitation) = meeting.invitation else {
        let doing = if meeting.role == Role::Host { "Opening a port" } else { "Connecting to the host" };
        return vec![Row::of(Tone::Plain, doing), choice(model, &LEAVE, "gives up")];
    };
    let reach = if invitation.address.ip().is_loopback() { "Local only:" } else { "Listening on" };
    let mut rows = paragraph(Tone::Strong, "Waiting for your opponent.", width);
    rows.extend(paragraph(Tone::Plain, "Send them the line that starts with \"tabiya\", for their shell.", width));
    rows.push(choice(model, &table::COPY, "copies the line"));
    rows.extend(paragraph(Tone::Dim, &format!("{reach} {}", invitation.address), width));
    rows
}

fn standing(model: &Model, meeting: &Meeting, ledger: &Ledger, width: usize) -> Vec<Row> {
    let (table, own) = (ledger.shown(), ledger.role);
    if let Link::Down { .. } = meeting.link {
        let doing =
            if own == Role::Guest { "Reconnecting".into() } else { format!("Waiting for {}", table.name(!own)) };
        let mut rows = paragraph(Tone::Warning, &format!("The link is down. {doing}"), width);
        rows.push(choice(model, &LEAVE, "gives up"));
        return rows;
    }
    match table.offer {
        Some(offer) if offer.0 != own => {
            let mut rows = paragraph(Tone::Warning, &words::offer(&table, own, offer), width);
            rows.extend([choice(model, &ACCEPT, "agrees"), choice(model, &DECLINE, "says no")]);
            rows
        }
        Some(offer) => paragraph(Tone::Plain, &words::offer(&table, own, offer), width),
        None if table.is_over() => vec![choice(model, &REMATCH, "plays again"), choice(model, &LEAVE, "disconnects")],
        None => {
            let tone = if table.is_turn_of(own) { Tone::Strong } else { Tone::Plain };
            paragraph(tone, &format!("You are {}. {}", table.color(own), words::turn(&table, own)), width)
        }
    }
}

/// In place of the usual hint bar.
pub(in crate::app) fn hints(model: &Model) -> Option<Vec<Hint>> {
    let first: &[Hint] = match model.net.ledger() {
        _ if !model.net.holds_board() => return None,
        None if model.net.open_invitation().is_some() => &[(&table::COPY, "copy the line"), (&LEAVE, "give up")],
        None => &[(&LEAVE, "give up")],
        Some(_) if !model.net.is_linked() => &[(&LEAVE, "give up"), (&table::SAVE, "save")],
        Some(_) if acts::open_offer(model).is_ok() => &[(&ACCEPT, "yes"), (&DECLINE, "no"), (&CHAT, "chat")],
        Some(_) => &[(&CHAT, "chat"), (&table::UNDO, "take back"), (&table::DRAW, "offer"), (&table::RESIGN, "")],
    };
    Some([first, &[(&table::MENU, "menu"), (&table::QUIT, "quit")]].concat())
}
