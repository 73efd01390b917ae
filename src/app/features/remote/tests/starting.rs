//! The forms, the invitation, and what becomes of the work on the board.

use std::net::TcpListener;

use super::{Pair, hear, host};
use crate::app::Effect;
use crate::app::features::remote::Hosting;
use crate::app::tests::App;
use crate::chess::Color;
use crate::net::{Invitation, LinkEvent};

#[test]
fn two_workbenches_meet_through_the_forms() {
    let (mut ann, mut bob) = (App::new(), App::new());
    ann.keys("host⏎ Ann ⇥ w ⇥ soon ⇥ 127.0.0.1 ⏎").shows("\"soon\" is not a clock");
    ann.keys("⎋ host⏎ Ann ⇥ w ⇥ 3+2 ⇥ 127.0.0.1 ⏎").until("tabiya join").keys("y");
    let Some(Effect::Copy(line)) = ann.effects.last().cloned() else { panic!("nothing was copied") };
    bob.keys(":join⏎ oops⏎").shows("mistyped").keys("⌫⌫⌫⌫").paste(&line).keys("⇥ Bob⏎").until("Connected");
    ann.until("You play White against Bob, at 3+2").hides("tabiya join").keys("e4⏎");
    bob.until("White pawn to e4");
}

#[test]
fn a_port_in_use_costs_nothing() {
    let (mut app, taken) = (App::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    app.keys("e4⏎ host⏎ ↓↓↓").paste(&address).keys("⏎").until("the port is in use");
    app.play("e5").shows("e4").keys("host⏎").shows(&address);
}

#[test]
fn the_longest_invitation_stays_whole_whatever_else_is_said() {
    let (mut app, invitation) = (App::new(), Invitation::sample("[2001:db8::1]:7777"));
    host(&mut app, Hosting::default());
    hear(&mut app, LinkEvent::Listening(invitation));
    for keys in ["", "→", "e4⏎", "⎋", "y", "m", "⎋", "i"] {
        let screen = app.keys(keys).screen();
        assert_eq!(screen.lines().filter(|row| row.trim() == invitation.command_line()).count(), 1, "{screen}");
    }
    app.shows("has not started yet").keys(":leave⏎").hides("tabiya join").play("e4").shows("1.e4");
}

#[test]
fn work_that_was_not_given_up_stays_under_the_game() {
    let mut pair = Pair::new(Color::White, "");
    pair.play("e4").bob("resign⏎ y").ann("rematch⏎ d").ann(";worth␣keeping").bob("accept⏎ d");
    assert_eq!(pair.both().map(|app| app.model.core.tab.document.covered_work().count()), [1, 0]);
}
