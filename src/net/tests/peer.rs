//! The other program, as chance would play it.

use fastrand::Rng;

use crate::chess::{ByColor, Color};
use crate::net::message::{Entry, Request};
use crate::net::{Act, Ledger, Message, Offer, Role, Table, Terms};

const HOSTILE: &str = "\x1b[2J\u{9b}\x07好\n";

/// What the player `own` might hear next. Most are in order; some are repeated, early or against the rules.
pub(crate) fn any_message(own: Role, ledger: Option<&Ledger>, is_linked: bool, dice: &mut Rng) -> Message {
    let Some(ledger) = ledger.filter(|_| is_linked || own == Role::Guest) else {
        let (clock, host_color) = (dice.choice(["0.05", "3+2"]).filter(|_| dice.bool()), Color::ALL[dice.usize(..2)]);
        return match own {
            Role::Host => Message::Hello { name: HOSTILE.into(), entries: 0 },
            Role::Guest => Message::Terms(Terms {
                host: HOSTILE.into(),
                guest: "Bob".into(),
                host_color,
                clock: clock.map(Into::into),
            }),
        };
    };
    let ((entries, requests, pending), table) = (ledger.expects(), ledger.table());
    let mut about = |number: usize| if dice.u8(..10) == 0 { dice.usize(..number + 3) } else { number };
    let (entries, requests, step) = (about(entries), about(requests), about(table.step));
    if own == Role::Host {
        return Message::Request(Request { number: requests, step, act: any_act(table, Role::Guest, dice) });
    } else if table.step == 0 && dice.u8(..8) == 0 {
        return Message::Recap { entries: dice.usize(..4) };
    }
    let (by, act) = match pending {
        _ if !is_linked => (Role::Host, Act::Resume),
        Some(request) if dice.u8(..4) > 0 => {
            let is_timely = request.step == table.step && table.clone().apply(Role::Guest, &request.act, None).is_ok();
            (Role::Guest, if is_timely { request.act.clone() } else { Act::Void })
        }
        _ => (Role::Host, any_act(table, Role::Host, dice)),
    };
    let times = Some(ByColor::from_fn(|_| [0, 900, 180_000, u32::MAX][dice.usize(..4)])).filter(|_| dice.u8(..20) > 0);
    Message::Entry(Entry { number: entries, by, act, times })
}

fn any_act(table: &Table, by: Role, dice: &mut Rng) -> Act {
    let position = table.game.end_position();
    loop {
        let offer = [Offer::Draw, Offer::Takeback, Offer::Rematch][dice.usize(..3)];
        let act = match dice.u8(..60) {
            0..30 => Act::Move(dice.choice(position.move_list()).map_or("Ke9".into(), |mv| position.san(mv))),
            30..36 => Act::Offer(offer),
            36..50 => Act::Accept(offer),
            50..54 => Act::Decline(offer),
            54 => [Act::Resign, Act::Claim, Act::Flag][dice.usize(..3)].clone(),
            _ => Act::Chat(HOSTILE.into()),
        };
        if table.clone().apply(by, &act, None).is_ok() || dice.u16(..500) == 0 {
            return act;
        }
    }
}
