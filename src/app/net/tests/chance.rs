//! Random keys among random, late and unruly news of the link.

use std::time::Duration;

use fastrand::Rng;

use crate::app::library::any_input;
use crate::app::net::{self, Hosting, Joining, NetMsg};
use crate::app::tests::App;
use crate::app::{JobId, Model, Msg, update};
use crate::net::{Address, Invitation, LinkEvent, PeerMessage, Role, any_message};

/// Something that the worker might report now, or might have reported for an earlier meeting.
pub(crate) fn any_reply(model: &Model, dice: &mut Rng) -> Msg {
    let meeting = model.net.meeting.as_ref().filter(|_| dice.u8(..20) > 0);
    let (job, role) = meeting.map_or((JobId(u64::MAX), Role::Guest), |meeting| (meeting.job, meeting.role));
    let event = match dice.u8(..200) {
        0 => LinkEvent::Failed("\x1b[2J The link failed".into()),
        1 => LinkEvent::Received(PeerMessage::Bye),
        2..10 => LinkEvent::Lost { silence: Duration::from_millis(dice.u64(..20_000)) },
        10..20 => LinkEvent::Connected,
        20..100 if role == Role::Host && meeting.is_some_and(|meeting| meeting.invitation.is_none()) => {
            LinkEvent::Listening(Invitation::sample("127.0.0.1:1"))
        }
        _ => LinkEvent::Received(any_message(role, model.net.ledger(), model.net.is_linked(), dice)),
    };
    Msg::Net(NetMsg { job, event })
}

/// Effects are dropped, so no socket is opened.
#[test]
fn whatever_comes_the_board_shows_the_agreed_game() {
    let (mut dice, mut moves_seen) = (Rng::with_seed(5), 0);
    let words =
        ["accept", "decline", "rematch", "draw", "resign", "undo", "chat", "set-up", "comment", "new", "lessons"];
    for _ in 0..20 {
        let mut app = App::new();
        for step in 0..500 {
            let model = &mut app.model;
            if model.net.meeting.is_none() && dice.u8(..8) == 0 {
                let (name, invitation) = ("Bob".into(), Invitation::sample("127.0.0.1:1"));
                _ = match dice.bool() {
                    true => net::host(model, Hosting { clock: "0.1+1".parse().ok(), ..Hosting::default() }),
                    false => net::join(model, Joining { name, invitation, via: Address::default() }),
                };
            }
            let messages = if dice.u8(..3) == 0 {
                vec![net::any_reply(model, &mut dice)]
            } else {
                any_input(model, &words, &mut dice)
            };
            for msg in messages {
                update(model, msg);
                if let Some(table) = model.net.playing().map(|ledger| ledger.shown()) {
                    assert!(model.game().unwrap().moves().eq(table.game.moves()) && model.editor.is_none());
                    moves_seen = moves_seen.max(table.game.moves().count());
                }
            }
            if step % 10 == 0 {
                assert!(!app.screen().replace('\n', "").contains(char::is_control));
            }
        }
    }
    assert!(moves_seen > 8);
}
