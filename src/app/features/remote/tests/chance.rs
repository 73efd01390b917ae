//! Random keys among random, late and unruly news of the link.

use std::any::Any;
use std::time::Duration;

use fastrand::Rng;

use crate::app::features::remote::peer::PeerTransport;
use crate::app::features::remote::{Hosting, Joining, Meeting, Remote};
use crate::app::tests::random::RandomRun;
use crate::net::{Address, Invitation, LinkEvent, PeerMessage, Role, any_message};

/// Returns something that the link might report now.
pub(crate) fn any_link_event(remote: &Remote, dice: &mut Rng) -> LinkEvent {
    let transport = remote.meeting.as_ref().map(|meeting| &*meeting.transport as &dyn Any);
    let Some(peer) = transport.and_then(<dyn Any>::downcast_ref::<PeerTransport>) else { return LinkEvent::Connected };
    match dice.u8(..200) {
        0 => LinkEvent::Failed("\x1b[2J The link failed".into()),
        1 => LinkEvent::Received(PeerMessage::Bye),
        2..10 => LinkEvent::Lost { silence: Duration::from_millis(dice.u64(..20_000)) },
        10..20 => LinkEvent::Connected,
        20..100 if peer.role == Role::Host && peer.ledger.is_none() && remote.invitation().is_none() => {
            LinkEvent::Listening(Invitation::sample("127.0.0.1:1"))
        }
        _ => LinkEvent::Received(any_message(peer.role, peer.ledger.as_ref(), peer.is_linked, dice)),
    }
}

#[test]
fn whatever_comes_the_tab_shows_the_agreed_game() {
    let commands =
        ["accept", "decline", "rematch", "draw", "resign", "undo", "chat", "set-up", "comment", "new", "lessons"];
    let mut moves_seen = 0;
    for seed in 0..20 {
        let mut run = RandomRun::new(seed);
        for step in 0..500 {
            let (remote, core) = (&mut run.app.model.features.remote, &mut run.app.model.core);
            if remote.meeting.is_none() && run.dice.u8(..8) == 0 {
                let (name, invitation) = ("Bob".into(), Invitation::sample("127.0.0.1:1"));
                _ = match run.dice.bool() {
                    true => remote.host(core, Hosting { clock: "0.1+1".parse().ok(), ..Hosting::default() }),
                    false => remote.join(core, Joining { name, invitation, via: Address::default() }),
                };
            }
            for msg in if run.dice.bool() { run.any_reply() } else { run.any_input(&commands) } {
                run.send(msg);
                let (meeting, core) = (run.app.model.features.remote.meeting.as_ref(), &run.app.model.core);
                assert_eq!(meeting.is_some_and(Meeting::holds_board), core.remote_turn().is_some(), "seed {seed}");
                if let Some((meeting, standing)) = meeting.and_then(|meeting| Some((meeting, meeting.playing()?))) {
                    let shown = core.find_tab(meeting.tab).and_then(|tab| tab.shown_game()).unwrap();
                    assert!(shown.moves().eq(standing.game.moves()), "seed {seed}");
                    moves_seen = moves_seen.max(shown.moves().count());
                }
            }
            if step % 10 == 0 {
                run.check_the_screen(seed);
            }
        }
    }
    assert!(moves_seen > 4, "{moves_seen}");
}
