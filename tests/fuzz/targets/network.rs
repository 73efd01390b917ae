//! Network messages, and the two ledgers that they drive, in memory. A line's first byte says what happens:
//!
//! - `h`, `g`: the host or the guest does the act that follows, in JSON.
//! - `H`, `G`: the host or the guest gets the message that follows, which the other never sent.
//! - `<`, `>`: what the guest or the host has to send arrives.
//! - `x`: the link drops, and is made again.
//! - `T`: a new game starts, on the terms that follow.
//! - `i`: an invitation or an address is typed.

use super::assert_printable;
use super::positions::assert_valid;
use crate::chess::Color;
use crate::net::{Address, Invitation, Ledger, MatchTerms, News, PeerMessage, Role, Rules};

const HOST: usize = 0;
const GUEST: usize = 1;

struct Link {
    ends: [Ledger; 2],
    /// No message has been forged, so neither end may ever find fault with the other.
    is_honest: bool,
}

pub fn check(input: &[u8]) {
    let terms = MatchTerms::new("Ann", "Bob", Color::White, "1+2".parse().ok(), Rules::NEWEST);
    let mut link = Link::new(terms).expect("sound terms");
    for (&what, rest) in input.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first) {
        let end = usize::from(matches!(what, b'g' | b'G' | b'>'));
        match what {
            b'h' | b'g' => link.act(end, rest),
            b'H' | b'G' => link.forge(end, rest),
            b'<' | b'>' => link.deliver_to(end),
            b'x' => link.reconnect(),
            b'T' => link = serde_json::from_slice(rest).ok().and_then(Link::new).unwrap_or(link),
            b'i' => typed(&String::from_utf8_lossy(rest)),
            _ => {}
        }
    }
    link.reconnect();
    let [host, guest] = link.ends.each_ref().map(Ledger::shown);
    for referee in [&host, &guest] {
        assert_valid(&referee.game.end_position());
        assert_printable(format!("{} {}", referee.name(Role::Host), referee.name(Role::Guest)));
    }
    if link.is_honest {
        assert_eq!((host.game, host.ending, host.offer), (guest.game, guest.ending, guest.offer));
    }
}

impl Link {
    fn new(terms: MatchTerms) -> Option<Link> {
        let end = |role| Ledger::new(role, terms.clone()).map_err(assert_printable).ok();
        let mut link = Link { ends: [end(Role::Host)?, end(Role::Guest)?], is_honest: true };
        link.reconnect();
        Some(link)
    }

    fn reconnect(&mut self) {
        self.ends.iter_mut().for_each(|end| drop(end.take_outgoing()));
        self.ends[GUEST].greet();
        self.deliver_to(HOST);
        self.deliver_to(GUEST);
    }

    fn act(&mut self, end: usize, json: &[u8]) {
        let ledger = &mut self.ends[end];
        if let Ok(act) = serde_json::from_slice(json) {
            ledger.act(act, ledger.referee().clock()).map_or_else(assert_printable, drop);
        }
    }

    fn forge(&mut self, end: usize, json: &[u8]) {
        if let Ok(message) = serde_json::from_slice(json) {
            self.is_honest = false;
            self.receive(end, message);
        }
    }

    fn deliver_to(&mut self, end: usize) {
        self.ends[1 - end].take_outgoing().into_iter().for_each(|message| self.receive(end, message));
    }

    fn receive(&mut self, end: usize, message: PeerMessage) {
        let frame = serde_json::to_vec(&message).expect("a frame");
        assert_eq!(serde_json::from_slice(&frame).ok().as_ref(), Some(&message));
        let ledger = &mut self.ends[end];
        match ledger.receive(message, ledger.referee().clock()) {
            Ok(Some((_, News::Chat(text)))) => assert_printable(text),
            Ok(_) => {}
            Err(violation) => {
                assert!(!self.is_honest, "{violation}");
                assert_printable(violation);
            }
        }
    }
}

fn typed(text: &str) {
    match text.parse::<Invitation>() {
        Ok(invitation) => assert!(invitation.command_line().parse() == Ok(invitation)),
        Err(refusal) => assert_printable(refusal),
    }
    match text.parse::<Address>() {
        Ok(address) => assert_eq!(address.to_string().parse(), Ok(address)),
        Err(refusal) => assert_printable(refusal),
    }
}
