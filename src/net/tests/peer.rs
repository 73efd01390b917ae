//! The other program, as chance would play it.

use fastrand::Rng;

use crate::chess::{ByColor, Color};
use crate::net::message::{GuestRequest, LedgerEntry};
use crate::net::{Act, Ledger, MatchTerms, OfferKind, PeerMessage, Referee, Role, Rules};

const HOSTILE: &str = "\x1b[2J\u{9b}\x07好\n";

/// What the player `own` might hear next. Most are in order; some are repeated, early or against the rules.
pub(crate) fn any_message(own: Role, ledger: Option<&Ledger>, is_linked: bool, dice: &mut Rng) -> PeerMessage {
    let Some(ledger) = ledger.filter(|_| is_linked || own == Role::Guest) else {
        let (clock, host_color) = (dice.choice(["0.05", "3+2"]).filter(|_| dice.bool()), Color::ALL[dice.usize(..2)]);
        return match own {
            Role::Host => PeerMessage::hello(HOSTILE, 0),
            Role::Guest => PeerMessage::Terms(MatchTerms {
                host: HOSTILE.into(),
                guest: "Bob".into(),
                host_color,
                clock: clock.map(Into::into),
                rules: if dice.bool() { Rules::FIRST } else { Rules::NEWEST },
            }),
        };
    };
    let ((entries, requests, pending), referee) = (ledger.expects(), ledger.referee());
    let mut about = |number: usize| if dice.u8(..10) == 0 { dice.usize(..number + 3) } else { number };
    let (entries, requests, step) = (about(entries), about(requests), about(referee.step));
    if own == Role::Host {
        return PeerMessage::Request(GuestRequest { number: requests, step, act: any_act(referee, Role::Guest, dice) });
    } else if referee.step == 0 && dice.u8(..8) == 0 {
        return PeerMessage::Recap { entries: dice.usize(..4) };
    }
    let (by, act) = match pending {
        _ if !is_linked => (Role::Host, Act::Resume),
        Some(request) if dice.u8(..4) > 0 => {
            let is_timely =
                request.step == referee.step && referee.clone().apply(Role::Guest, &request.act, None).is_ok();
            (Role::Guest, if is_timely { request.act.clone() } else { Act::Void })
        }
        _ => (Role::Host, any_act(referee, Role::Host, dice)),
    };
    let times = Some(ByColor::from_fn(|_| [0, 900, 180_000, u32::MAX][dice.usize(..4)])).filter(|_| dice.u8(..20) > 0);
    PeerMessage::Entry(LedgerEntry { number: entries, by, act, times })
}

fn any_act(referee: &Referee, by: Role, dice: &mut Rng) -> Act {
    let position = referee.game.end_position();
    loop {
        let offer = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch][dice.usize(..3)];
        let act = match dice.u8(..60) {
            0..30 => Act::Move(dice.choice(position.move_list()).map_or("Ke9".into(), |mv| position.san(mv))),
            30..36 => Act::Offer(offer),
            36..50 => Act::Accept(offer),
            50..54 => Act::Decline(offer),
            54 => [Act::Resign, Act::Claim, Act::Flag][dice.usize(..3)].clone(),
            _ => Act::Chat(HOSTILE.into()),
        };
        if referee.clone().apply(by, &act, None).is_ok() || dice.u16(..500) == 0 {
            return act;
        }
    }
}
