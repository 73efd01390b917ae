//! Programs that are killed in a game, and start again from their journals.

use tempfile::TempDir;

use crate::chess::Color;
use crate::net::journal::{Journal, JournalLine};
use crate::net::{Act, Ledger, MatchTerms, OfferKind, PeerMessage, Role, Rules, Violation};

/// A ledger and its journal, fed as an endpoint feeds it.
struct Player {
    ledger: Ledger,
    journal: Journal,
    _folder: TempDir,
}

impl Player {
    fn new(role: Role) -> Player {
        let (folder, terms) =
            (TempDir::new().unwrap(), MatchTerms::new("Ann", "Bob", Color::White, None, Rules::NEWEST));
        // A file in the folder's place keeps the journal in memory, and the test quick.
        std::fs::write(folder.path().join("file"), "").unwrap();
        let journal = Journal::open(&folder.path().join("file"), &[0; 16], role);
        Player { ledger: Ledger::new(role, terms).unwrap(), journal, _folder: folder }
    }

    fn sent(&mut self) -> Vec<PeerMessage> {
        let messages = self.ledger.take_outgoing();
        messages.iter().for_each(|message| self.journal.record(JournalLine::Message(message.clone())));
        messages
    }

    fn hear(&mut self, messages: Vec<PeerMessage>) -> Result<(), Violation> {
        for message in messages {
            self.journal.record_received(&message);
            self.ledger.receive(message, None)?;
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.sent();
        self.ledger = Ledger::restore(self.ledger.role, &self.journal.messages).unwrap();
    }

    fn moves(&self) -> Vec<crate::chess::Move> {
        self.ledger.shown().game.moves().collect()
    }
}

fn exchange(host: &mut Player, guest: &mut Player) -> Result<(), Violation> {
    host.hear(guest.sent())?;
    guest.hear(host.sent())
}

/// Whatever was on its way is lost.
fn reconnect(host: &mut Player, guest: &mut Player) -> Result<(), Violation> {
    host.sent();
    guest.sent();
    guest.ledger.greet();
    exchange(host, guest)
}

/// The host and the guest after `moves`.
fn after(moves: &str) -> (Player, Player) {
    let (mut host, mut guest) = (Player::new(Role::Host), Player::new(Role::Guest));
    reconnect(&mut host, &mut guest).unwrap();
    for (ply, san) in moves.split(' ').enumerate() {
        let mover = if ply % 2 == 0 { &mut host } else { &mut guest };
        mover.ledger.act(Act::Move(san.into()), None).unwrap();
        exchange(&mut host, &mut guest).unwrap();
    }
    (host, guest)
}

/// What a guest who has played `known` and started again says of a host whose record is `told`.
fn objection(known: &str, told: &str) -> String {
    let (mut host, mut guest) = (after(told).0, after(known).1);
    guest.restart();
    let violation = reconnect(&mut host, &mut guest).unwrap_err();
    assert_eq!(guest.moves(), after(known).1.moves());
    violation.to_string()
}

#[test]
fn a_guest_refuses_a_recap_with_a_changed_move() {
    assert_eq!(objection("e4 e5 Nf3", "e4 f6 Nf3"), "Its record of the game differs from yours");
    assert_eq!(objection("e4 e5 Nf3", "e4 e5 Qh5"), "Its record of the game differs from yours");
}

#[test]
fn a_guest_refuses_a_recap_that_leaves_a_move_out() {
    assert_eq!(objection("e4 e5 Nf3", "e4 e5"), "Its record of the game lacks moves that were played");
}

#[test]
fn a_guest_refuses_a_recap_that_adds_a_move_in_its_name() {
    assert_eq!(objection("e4", "e4 f6"), "It misreported what you did");
}

#[test]
fn a_guest_refuses_changed_terms() {
    let terms = MatchTerms::new("Ann", "Bob", Color::Black, None, Rules::NEWEST);
    let violation = after("e4").1.hear(vec![PeerMessage::Terms(terms)]).unwrap_err();
    assert_eq!(violation.to_string(), "It has changed the terms of the game");
}

#[test]
fn a_guest_with_no_journal_takes_the_recap_on_trust_and_keeps_it() {
    let (mut host, mut guest) = (after("e4 e5 Nf3").0, Player::new(Role::Guest));
    reconnect(&mut host, &mut guest).unwrap();
    guest.ledger.act(Act::Move("Nc6".into()), None).unwrap();
    guest.restart();
    reconnect(&mut host, &mut guest).unwrap();
    assert_eq!((host.moves().len(), host.moves()), (4, guest.moves()));
}

#[test]
fn whenever_either_is_killed_both_agree_and_nothing_is_lost_or_doubled() {
    for seed in 0..30 {
        let (mut dice, (mut host, mut guest), mut said) = (fastrand::Rng::with_seed(seed), after("e4"), 0);
        for _ in 0..150 {
            let player = if dice.bool() { &mut host } else { &mut guest };
            let (position, offer) = (player.ledger.shown().game.end_position(), OfferKind::Takeback);
            match dice.u8(..10) {
                0 => {
                    player.restart();
                    reconnect(&mut host, &mut guest).unwrap();
                }
                1 => host.hear(guest.sent()).unwrap(),
                2 => guest.hear(host.sent()).unwrap(),
                3 => said += usize::from(player.ledger.act(Act::Chat("Hello".into()), None).is_ok()),
                4 => _ = player.ledger.act(Act::Offer(offer), None),
                5 => _ = player.ledger.act(Act::Accept(offer), None),
                _ => {
                    let act = dice.choice(position.move_list()).map_or(Act::Claim, |mv| Act::Move(position.san(mv)));
                    _ = player.ledger.act(act, None);
                }
            }
        }
        exchange(&mut host, &mut guest).unwrap();
        assert_eq!(host.moves(), guest.moves(), "seed {seed}");
        assert_eq!([host, guest].map(|player| player.ledger.chat().count()), [said; 2], "seed {seed}");
    }
}
