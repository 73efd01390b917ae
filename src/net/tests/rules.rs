//! Which edition of the rules a game is played under, and what that changes.

use crate::chess::Color;
use crate::net::{Act, MatchTerms, OfferKind, PeerMessage, Referee, Role, Rules, Violation};

const REPEATING: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1";
/// It leaves Black a bare king.
const STRIPPING: &str = "e4 d5 exd5 Qd6 Qh5 Qc6 dxc6 Bd7 cxb7 Nc6 bxa8=Q+ Nd8 Qxa7 Nf6 Qxh7 Ne4 Qxh8 Nd6 Qxg7 Nf5 Qxc7 \
    Ne3 dxe3 Bc6 Qxc6+ Nxc6 Bb5 e6 Bxc6+ Kd8 Qxf7 e5 Qxf8+ Kc7 Qf5 Kd6 Qxe5+ Kxc6";

/// The terms that a host gives to the guest who says `hello`.
fn terms_for(hello: &str, clock: &str) -> MatchTerms {
    let Ok(PeerMessage::Hello { name, rules, .. }) = serde_json::from_str(hello) else { panic!("not a hello") };
    MatchTerms::new("Ann", &name, Color::White, clock.parse().ok(), rules)
}

fn referee_after(rules: Rules, moves: &str) -> Referee {
    let mut referee = Referee::new(&MatchTerms::new("Ann", "Bob", Color::White, None, rules)).unwrap();
    for (san, by) in moves.split_whitespace().zip([Role::Host, Role::Guest].into_iter().cycle()) {
        referee.apply(by, &Act::Move(san.into()), None).unwrap();
    }
    referee
}

#[test]
fn a_guest_of_the_first_release_gets_the_first_rules_and_a_clock_that_it_can_read() {
    for (chosen, given) in [("40/90+30:30+30", "90+30"), ("0+2", "0.05+2"), ("10d5", "10d5")] {
        let terms = terms_for(r#"{"hello":{"name":"Bob","entries":0}}"#, chosen);
        assert_eq!((terms.rules, terms.clock.as_deref()), (Rules::FIRST, Some(given)));
    }
}

#[test]
fn a_host_of_the_first_release_lays_down_the_first_rules() {
    let terms = r#"{"host":"Ann","guest":"Bob","host_color":"black","clock":"10+5"}"#;
    assert_eq!(serde_json::from_str::<MatchTerms>(terms).unwrap().rules, Rules::FIRST);
}

#[test]
fn a_guest_of_a_later_release_gets_the_newest_rules_that_the_host_knows() {
    let terms = terms_for(r#"{"hello":{"name":"Bob","entries":0,"rules":99}}"#, "40/90+30");
    assert_eq!((terms.rules, terms.clock.as_deref()), (Rules::NEWEST, Some("40/90+30")));
}

#[test]
fn resigning_to_a_bare_king_is_a_draw_only_under_the_second_rules() {
    for (rules, result) in [(Rules::FIRST, "0-1"), (Rules::SECOND, "1/2-1/2")] {
        let mut referee = referee_after(rules, STRIPPING);
        referee.apply(Role::Host, &Act::Resign, None).unwrap();
        assert_eq!(referee.ending.unwrap().result.marker(), result);
    }
}

#[test]
fn under_the_first_rules_a_draw_cannot_be_claimed_by_the_intended_move() {
    let mut referee = referee_after(Rules::FIRST, REPEATING);
    assert_eq!(referee.draw_act(Role::Guest), Act::Offer(OfferKind::Draw));
    assert_eq!(referee.apply(Role::Guest, &Act::ClaimBy("Ng8".into()), None), Err(Violation::NoClaim));
}

#[test]
fn a_false_claim_by_a_move_changes_nothing() {
    let mut referee = referee_after(Rules::SECOND, REPEATING);
    assert_eq!(referee.apply(Role::Guest, &Act::ClaimBy("Nd5".into()), None), Err(Violation::NoClaim));
    assert_eq!(referee.apply(Role::Host, &Act::ClaimBy("Ng8".into()), None), Err(Violation::OutOfTurn));
    assert_eq!((referee.game.moves().count(), referee.is_over()), (7, false));
}
