//! The forms, the invitation, and what becomes of the work on the board.

use std::net::TcpListener;

use super::{Pair, RESIGN, hear, host};
use crate::app::Effect;
use crate::app::features::remote::Hosting;
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::chess::Color;
use crate::net::{Invitation, LinkEvent};

#[test]
fn two_workbenches_meet_through_the_forms() {
    let (mut ann, mut bob) = (App::new(), App::new());
    ann.enter("host").fill("Your name", "Ann").choose("You play", "White").fill("Clock", "3+2");
    ann.fill("Listen on", "127.0.0.1").keys("⏎").until("tabiya join").keys(COPY);
    let Some(Effect::Copy(line)) = ann.effects.last().cloned() else { panic!("nothing was copied") };
    bob.run("join").paste(&line).fill("Your name", "Bob").keys("⏎").until("Connected");
    ann.until("You play White against Bob, at 3+2").hides("tabiya join").enter("e4");
    bob.until("White pawn to e4");
}

#[test]
fn the_hosts_form_refuses_a_clock_that_cannot_be_read() {
    let mut app = App::new();
    app.enter("host").fill("Clock", "soon").fill("Listen on", "127.0.0.1").keys("⏎").shows("\"soon\" is not a clock");
}

#[test]
fn the_guests_form_refuses_a_mistyped_invitation() {
    App::new().run("join").enter("oops").shows("mistyped");
}

#[test]
fn a_port_in_use_costs_nothing() {
    let (mut app, taken) = (App::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    app.play("e4").enter("host").field("Listen on").paste(&address).keys("⏎").until("the port is in use");
    app.play("e5").shows("e4").enter("host").shows(&address);
}

#[test]
fn the_longest_invitation_stays_whole_whatever_else_is_said() {
    let (mut app, invitation) = (App::new(), Invitation::sample("[2001:db8::1]:7777"));
    host(&mut app, Hosting::default());
    hear(&mut app, LinkEvent::Listening(invitation));
    for keys in ["", "→", "e4⏎", "⎋", COPY, MENU, "⎋", HINT] {
        let screen = app.keys(keys).screen();
        assert_eq!(screen.lines().filter(|row| row.trim() == invitation.command_line()).count(), 1, "{screen}");
    }
    app.shows("has not started yet").run("leave").hides("tabiya join").play("e4").shows("1.e4");
}

#[test]
fn work_that_was_not_given_up_stays_under_the_game() {
    let mut pair = Pair::new(Color::White, "");
    pair.play("e4").bob(RESIGN).ann("rematch⏎").ann(DISCARD).ann(COMMENT).ann("worth␣keeping");
    pair.bob("accept⏎").bob(DISCARD);
    assert_eq!(pair.both().map(|app| app.model.core.tab.document.covered_work().count()), [1, 0]);
}
