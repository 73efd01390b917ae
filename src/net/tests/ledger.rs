//! Two ledgers, and a wire between them that the test controls.

use std::collections::VecDeque;

use crate::chess::{ByColor, Color};
use crate::game::NodeId;
use crate::net::channel::LARGEST_FRAME;
use crate::net::message::{GuestRequest, LedgerEntry};
use crate::net::{
    Act, LONGEST_CHAT, Ledger, MatchTerms, News, OfferKind, PeerMessage, Referee, Role, Rules, Violation,
};

fn terms(host_color: Color) -> MatchTerms {
    MatchTerms { host: "Ann".into(), guest: "Bob".into(), host_color, clock: Some("10+5".into()), rules: Rules::NEWEST }
}

struct Wire {
    /// The host's, then the guest's.
    ends: [Ledger; 2],
    on_the_way_to: [VecDeque<PeerMessage>; 2],
    chat_heard: [Vec<String>; 2],
}

impl Wire {
    fn new(host_color: Color) -> Wire {
        let ends = [Role::Host, Role::Guest].map(|role| Ledger::new(role, terms(host_color)).unwrap());
        let mut wire = Wire { ends, on_the_way_to: Default::default(), chat_heard: Default::default() };
        wire.cut();
        wire.drain();
        wire
    }

    fn collect(&mut self) {
        for end in 0..2 {
            self.on_the_way_to[1 - end].extend(self.ends[end].take_outgoing());
        }
    }

    /// Loses all that is on the way, and connects again.
    fn cut(&mut self) {
        self.collect();
        self.on_the_way_to = Default::default();
        self.ends[1].greet();
    }

    fn deliver_to(&mut self, end: usize) -> bool {
        self.collect();
        let Some(message) = self.on_the_way_to[end].pop_front() else { return false };
        if let Some((by, News::Chat(text))) = self.ends[end].receive(message, None).unwrap()
            && by != self.ends[end].role
        {
            self.chat_heard[end].push(text);
        }
        true
    }

    fn drain(&mut self) {
        while self.deliver_to(0) || self.deliver_to(1) {}
    }
}

fn summary(referee: &Referee) -> String {
    let moves: Vec<String> = referee.game.line_after(NodeId::ROOT).map(|node| referee.game.san(node)).collect();
    format!("{moves:?} {:?} {:?} {:?} {} {}", referee.ending, referee.offer, referee.names, referee.round, referee.step)
}

#[test]
fn whatever_crosses_or_is_cut_off_both_sides_agree_and_nothing_is_lost_or_doubled() {
    let mut rounds = 0;
    for seed in 0..100 {
        let (mut dice, mut said) = (fastrand::Rng::with_seed(seed), [Vec::new(), Vec::new()]);
        let mut wire = Wire::new(Color::ALL[dice.usize(..2)]);
        for turn in 0..400 {
            let (end, offer) =
                (dice.usize(..2), [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch][dice.usize(..3)]);
            let position = wire.ends[end].shown().game.end_position();
            let act = match dice.u8(..100) {
                0..3 => {
                    wire.cut();
                    continue;
                }
                3..60 => {
                    wire.deliver_to(end);
                    continue;
                }
                60 => Act::Resign,
                61..68 => Act::Offer(offer),
                68..78 => Act::Accept(offer),
                78..80 => Act::Decline(offer),
                80..84 => {
                    said[1 - end].push(turn.to_string());
                    Act::Chat(turn.to_string())
                }
                _ => {
                    let moves: Vec<String> = position.legal_moves().map(|mv| position.san(mv)).collect();
                    dice.choice(moves).map_or(Act::Claim, Act::Move)
                }
            };
            _ = wire.ends[end].act(act, None);
        }
        wire.drain();
        assert_eq!(summary(wire.ends[0].referee()), summary(&wire.ends[1].shown()), "seed {seed}");
        assert_eq!(wire.chat_heard, said, "seed {seed}");
        rounds += wire.ends[0].referee().round;
    }
    assert!(rounds > 150, "the games hardly ever ended");
}

#[test]
fn the_host_checks_the_guest() {
    let request = |act| PeerMessage::Request(GuestRequest { number: 0, step: 1, act });
    for (host_color, message, violation) in [
        (Color::Black, request(Act::Move("e5".into())), "\"e5\" is not a legal move"),
        (Color::Black, request(Act::Move("--".into())), "\"--\" is not a legal move"),
        (Color::White, request(Act::Move("e4".into())), "It is the other player's move"),
        (Color::White, request(Act::Flag), "Only the host keeps the time"),
        (Color::White, PeerMessage::Terms(terms(Color::Black)), "It sent a message that is not its to send"),
        (Color::White, PeerMessage::hello("", 9), "It has entries that were never made"),
    ] {
        let [mut host, _] = Wire::new(host_color).ends;
        assert_eq!(host.receive(message, None).unwrap_err().to_string(), violation);
    }
    let [mut host, _] = Wire::new(Color::White).ends;
    assert_eq!(host.receive(request(Act::Accept(OfferKind::Draw)), None), Ok(Some((Role::Guest, News::Void))));
}

#[test]
fn the_guest_checks_the_host() {
    let times = Some(ByColor { white: 5, black: 5 });
    for (by, act, violation) in [
        (Role::Host, Act::Move("Qh5".into()), Violation::Illegal("Qh5".into())),
        (Role::Host, Act::Accept(OfferKind::Draw), Violation::NoOffer),
        (Role::Host, Act::Claim, Violation::NoClaim),
        (Role::Host, Act::Flag, Violation::Breach("No flag has fallen")),
        (Role::Guest, Act::Resign, Violation::Breach("It misreported what you did")),
    ] {
        let [_, mut guest] = Wire::new(Color::White).ends;
        assert_eq!(guest.receive(PeerMessage::Entry(LedgerEntry { number: 1, by, act, times }), None), Err(violation));
    }
    for act in [Act::Move("f3".into()), Act::Void] {
        let [_, mut guest] = Wire::new(Color::Black).ends;
        guest.act(Act::Move("e4".into()), None).unwrap();
        assert!(
            guest.receive(PeerMessage::Entry(LedgerEntry { number: 1, by: Role::Guest, act, times }), None).is_err()
        );
    }
}

#[test]
fn the_longest_chat_fits_a_frame() {
    const SEAL: usize = 16;
    let (act, times) = (Act::Chat("𝄞".repeat(LONGEST_CHAT)), Some(ByColor::from_fn(|_| u32::MAX)));
    let entry = PeerMessage::Entry(LedgerEntry { number: usize::MAX, by: Role::Guest, act, times });
    assert!(serde_json::to_vec(&entry).unwrap().len() + SEAL <= LARGEST_FRAME);
}

#[test]
fn the_manuals_transcript_is_what_the_programs_send() {
    let page = include_str!("../../../docs/network.md");
    let lines = page.lines().filter_map(|line| line.strip_prefix("guest  ").or(line.strip_prefix("host   ")));
    let lines: Vec<&str> = lines.collect();
    assert!(lines.len() >= 6);
    for line in lines {
        assert_eq!(serde_json::to_string(&serde_json::from_str::<PeerMessage>(line).unwrap()).unwrap(), line);
    }
}
