//! The Network panel, and the hint bar of a network game.

use super::{ACCEPT, CHAT, DECLINE, LEAVE, Link, Meeting, REMATCH, acts, words};
use crate::app::commands as table;
use crate::app::hints::Hint;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{Model, coach};
use crate::net::{Ledger, Role};

/// On a lower terminal, the panels of a finished game would crowd out its review.
const ROOMY_HEIGHT: u16 = 30;

pub(in crate::app) fn panels(model: &Model) -> Vec<Panel> {
    let Some(meeting) = &model.net.meeting else { return Vec::new() };
    let has_room = model.net.holds_board() || model.size.height >= ROOMY_HEIGHT;
    if !has_room && model.net.is_linked() && model.net.ledger().is_some_and(|ledger| ledger.referee().offer.is_none()) {
        return Vec::new();
    }
    let chat = (has_room && !meeting.chat.is_empty()).then(|| Panel { title: "Chat".into(), rows: chat_rows });
    [Panel { title: "Network".into(), rows: link_rows }].into_iter().chain(chat).collect()
}

fn link_rows(model: &Model, width: usize) -> Vec<Row> {
    match (&model.net.meeting, model.net.ledger()) {
        (Some(meeting), Some(ledger)) => standing(model, meeting, ledger, width),
        (Some(meeting), None) => before_the_game(model, meeting, width),
        (None, _) => Vec::new(),
    }
}

/// No more rows than are sure to fit: a panel that is too tall loses its last ones, which are the newest.
fn chat_rows(model: &Model, width: usize) -> Vec<Row> {
    let room = usize::from(model.size.height.saturating_sub(12) / 3)
        .min(12)
        .saturating_sub(link_rows(model, width).len())
        .max(1);
    let mut rows = Vec::new();
    for (is_own, line) in model.net.chat().rev() {
        let mut said = paragraph(if is_own { Tone::Dim } else { Tone::Plain }, &line, width);
        if rows.len() + said.len() > room {
            // The end of a line would not say who spoke.
            if rows.is_empty() {
                let rest =
                    said.split_off(room - 1).into_iter().reduce(|rest, row| rest.add(Tone::Plain, " ").join(row));
                rows = said.into_iter().chain(rest.map(|rest| rest.fit(width))).collect();
            }
            break;
        }
        rows.splice(..0, said);
    }
    rows
}

/// Commands that can be clicked, each with a few words.
fn choices(model: &Model, commands: &[Hint]) -> Row {
    let mut row = Row::default();
    for (command, words) in commands {
        row.push(Tone::Accent, model.keymap.label(command), Some(command.action()));
        row.push(Tone::Plain, format!("{}  ", format!(" {words}").trim_end()), Some(command.action()));
    }
    row
}

fn before_the_game(model: &Model, meeting: &Meeting, width: usize) -> Vec<Row> {
    let Some(invitation) = meeting.invitation else {
        let doing = if meeting.role == Role::Host { "Opening a port" } else { "Connecting to the host" };
        return vec![Row::of(Tone::Plain, doing), choices(model, &[(&LEAVE, "gives up")])];
    };
    let reach = if invitation.address.ip().is_loopback() { "Local only:" } else { "Listening on" };
    let mut rows = paragraph(Tone::Strong, "Waiting for your opponent.", width);
    rows.extend(paragraph(Tone::Plain, "Send them the invitation line, to run in their own terminal.", width));
    rows.extend(Some(Row::of(Tone::Strong, invitation.command_line())).filter(|line| line.width() <= width));
    rows.push(choices(model, &[(&table::COPY, "copies the line")]));
    rows.extend(paragraph(Tone::Dim, &format!("{reach} {}", invitation.address), width));
    rows
}

fn standing(model: &Model, meeting: &Meeting, ledger: &Ledger, width: usize) -> Vec<Row> {
    let (table, own) = (ledger.shown(), ledger.role);
    if let Link::Down { .. } = meeting.link {
        let doing = match own {
            Role::Guest => "Trying to reach the host.".into(),
            Role::Host => format!("Waiting for {}, whose invitation still works.", table.name(!own)),
        };
        let mut rows = paragraph(Tone::Warning, "The link is down.", width);
        rows.extend(paragraph(Tone::Plain, &doing, width));
        rows.push(choices(model, &[(&LEAVE, "gives up")]));
        return rows;
    }
    match table.offer {
        Some(offer) if offer.0 != own => {
            let mut rows = paragraph(Tone::Warning, &words::offer(&table, own, offer), width);
            rows.push(choices(model, &[(&ACCEPT, ""), (&DECLINE, "")]));
            rows
        }
        Some(offer) => paragraph(Tone::Plain, &words::offer(&table, own, offer), width),
        None if table.is_over() => vec![choices(model, &[(&REMATCH, ""), (&CHAT, "chat"), (&LEAVE, "")])],
        None => {
            let tone = if table.is_turn_of(own) { Tone::Strong } else { Tone::Plain };
            paragraph(tone, &format!("You are {}. {}", table.color(own), words::turn(&table, own)), width)
        }
    }
}

/// In place of the usual hint bar.
pub(in crate::app) fn hints(model: &Model) -> Option<Vec<Hint>> {
    let is_at_the_end = model.document.game().is_some_and(|game| game.end() == model.document.current());
    let first: &[Hint] = match model.net.ledger() {
        _ if acts::open_offer(model).is_ok() && model.net.is_linked() => {
            &[(&ACCEPT, "yes"), (&DECLINE, "no"), (&CHAT, "chat")]
        }
        _ if !model.net.holds_board() && model.net.is_linked() && is_at_the_end => {
            &[(&REMATCH, ""), (&coach::REVIEW, "review"), (&table::SAVE, "save"), (&CHAT, "chat"), (&LEAVE, "")]
        }
        _ if !model.net.holds_board() => return None,
        None if model.net.open_invitation().is_some() => &[(&table::COPY, "copy line"), (&LEAVE, "give up")],
        None => &[(&LEAVE, "give up")],
        Some(_) if !model.net.is_linked() => &[(&LEAVE, "give up"), (&table::SAVE, "save")],
        Some(_) => &[(&CHAT, "chat"), (&table::UNDO, "take back"), (&table::DRAW, ""), (&table::RESIGN, "")],
    };
    Some([first, &[(&table::MENU, "menu"), (&table::QUIT, "quit")]].concat())
}
