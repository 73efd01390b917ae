//! The Network and Chat panels, and the hint bar of a remote game.

use super::lichess::ABORT;
use super::transport::{Player, Standing, Venue};
use super::{ACCEPT, CHAT, DECLINE, Link, Meeting, REMATCH, words};
use crate::app::core::command::{COPY, DRAW, LEAVE, LICHESS, QUIT, RESIGN, REVIEW, SAVE, UNDO};
use crate::app::core::{CommandId, Core, Hint, HintBar, Rank};
use crate::app::widgets::{Panel, Row, Tone, ids, paragraph};

ids!(PanelId: LINK_PANEL, CHAT_PANEL);

/// On a lower terminal, the panels of a finished game would crowd out its review.
const ROOMY_HEIGHT: u16 = 30;
const ANSWERS: [(CommandId, &str); 3] = [(ACCEPT, "yes"), (DECLINE, "no"), (CHAT, "chat")];

pub(super) fn panels<'a>(core: &'a Core, meeting: &'a Meeting) -> Vec<Panel<'a>> {
    let has_room = meeting.holds_board() || core.size.height >= ROOMY_HEIGHT;
    let has_offer = meeting.standing.as_ref().is_some_and(|standing| standing.offer.is_some());
    let title = if meeting.venue() == Venue::Lichess { "Lichess" } else { "Network" };
    // The dialogue has told of each move, offer and line of chat as it came.
    if core.keymap.is_spoken() && meeting.standing.is_some() && meeting.link == Link::Up {
        let rows = move |width| meeting.transport.own_rows(core, width);
        let has_rows = !rows(core.size.width.into()).is_empty();
        return Vec::from_iter(has_rows.then(|| Panel::new(LINK_PANEL, title, move |room| rows(room.width))));
    }
    let mut panels = Vec::new();
    if has_room || has_offer || meeting.link != Link::Up {
        panels.push(Panel::new(LINK_PANEL, title, move |room| link_rows(core, meeting, room.width)));
    }
    if has_room && !meeting.chat.is_empty() {
        panels.push(Panel::new(CHAT_PANEL, "Chat", move |room| chat_rows(core, meeting, room.width)));
    }
    panels
}

fn link_rows(core: &Core, meeting: &Meeting, width: usize) -> Vec<Row> {
    match (&meeting.standing, meeting.link) {
        (None, _) => meeting.transport.waiting_rows(core, width),
        (Some(_), Link::Down { .. }) => {
            let mut rows = paragraph(Tone::Warning, "The link is down.", width);
            rows.extend(paragraph(Tone::Plain, &meeting.transport.reconnecting(), width));
            rows.push(choices(core, &[(LEAVE, "gives up")]));
            rows
        }
        (Some(standing), _) => [standing_rows(core, standing, width), meeting.transport.own_rows(core, width)].concat(),
    }
}

fn standing_rows(core: &Core, standing: &Standing, width: usize) -> Vec<Row> {
    match standing.offer {
        Some((by @ Player::Opponent, offer)) => {
            let mut rows = paragraph(Tone::Warning, &words::offer(standing, by, offer), width);
            rows.push(choices(core, &[(ACCEPT, ""), (DECLINE, "")]));
            rows
        }
        Some((by, offer)) => paragraph(Tone::Plain, &words::offer(standing, by, offer), width),
        None if standing.is_finished => vec![choices(core, &[(REMATCH, ""), (CHAT, "chat"), (LEAVE, "")])],
        None => {
            let tone = if standing.is_turn_of(Player::User) { Tone::Strong } else { Tone::Plain };
            paragraph(tone, &format!("You are {}. {}", standing.own_color, words::turn(standing)), width)
        }
    }
}

/// Returns no more rows than are sure to fit: a panel that is too tall loses its last ones, which are the newest.
fn chat_rows(core: &Core, meeting: &Meeting, width: usize) -> Vec<Row> {
    let for_both = usize::from(core.size.height.saturating_sub(12) / 3).min(12);
    let room = for_both.saturating_sub(link_rows(core, meeting, width).len()).max(1);
    let mut rows = Vec::new();
    for (by, line) in meeting.chat().rev() {
        let mut said = paragraph(if by == Player::User { Tone::Dim } else { Tone::Plain }, &line, width);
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

/// Returns commands that can be clicked, each with a few words.
pub(super) fn choices(core: &Core, commands: &[(CommandId, &str)]) -> Row {
    commands.iter().fold(Row::default(), |row, &(command, words)| {
        let words = if words.is_empty() { "  ".into() } else { format!(" {words}  ") };
        row.link(Tone::Accent, core.label(command), command).link(Tone::Plain, words, command)
    })
}

pub(super) fn hint_bar(meeting: &Meeting) -> HintBar {
    let hints: &[_] = match (&meeting.standing, meeting.link) {
        (None, _) if meeting.transport.invitation().is_some() => &[(COPY, "copy line"), (LEAVE, "give up")],
        (None, _) => &[(LEAVE, "give up")],
        (Some(standing), Link::Up) if standing.open_offer().is_some() => &ANSWERS,
        (Some(_), _) if meeting.is_correspondence() => &[(LEAVE, ""), (CHAT, "chat"), (DRAW, ""), (RESIGN, "")],
        (Some(standing), Link::Up) if standing.is_clock_held => &[(CHAT, "chat"), (ABORT, "")],
        (Some(_), Link::Up) => &[(CHAT, "chat"), (UNDO, "take back"), (DRAW, ""), (RESIGN, "")],
        (Some(_), _) => &[(LEAVE, "give up"), (SAVE, "save")],
    };
    let lead = if meeting.standing.is_none() || meeting.is_cut_off() { None } else { HintBar::TYPE_A_MOVE };
    HintBar { lead, hints: [Rank::Urgent.of(hints), Rank::Spare.of(&[(QUIT, "quit")])].concat() }
}

pub(super) fn hints_after_the_game(core: &Core, meeting: &Meeting) -> Vec<Hint> {
    let is_at_the_end = core.tab.document.game().is_some_and(|game| game.end() == core.here());
    match (&meeting.standing, meeting.link) {
        (Some(standing), Link::Up) if standing.open_offer().is_some() => Rank::Urgent.of(&ANSWERS),
        (Some(_), _) if is_at_the_end && meeting.venue() == Venue::Lichess => {
            Rank::Urgent.of(&[(REVIEW, "review"), (REMATCH, ""), (LICHESS, "")])
        }
        (Some(_), Link::Up) if is_at_the_end => {
            Rank::Urgent.of(&[(REMATCH, ""), (REVIEW, "review"), (SAVE, "save"), (CHAT, "chat"), (LEAVE, "")])
        }
        _ => Vec::new(),
    }
}
