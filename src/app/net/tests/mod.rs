//! Key-level tests of two workbenches. The test carries their messages, so it decides what crosses and what is lost.

mod chance;
mod link;
mod playing;
mod starting;

use std::time::Duration;

pub(crate) use self::chance::any_reply;
use super::{Hosting, Joining, NetEffect, NetMsg};
use crate::app::Effect;
use crate::app::tests::App;
use crate::chess::Color;
use crate::net::{Address, Invitation, LinkEvent, PeerMessage};

fn hear(app: &mut App, event: LinkEvent) {
    if let Some(job) = app.model.net.meeting.as_ref().map(|meeting| meeting.job) {
        app.send(NetMsg { job, event });
    }
}

/// Takes what `app` has put on the wire.
fn sent(app: &mut App) -> Vec<PeerMessage> {
    let on_the_wire = |effect| match effect {
        Effect::Net(NetEffect::Send(message)) => Some(message),
        Effect::Net(NetEffect::Close) => Some(PeerMessage::Bye),
        _ => None,
    };
    std::mem::take(&mut app.effects).into_iter().filter_map(on_the_wire).collect()
}

/// Ann hosts and Bob is her guest.
struct Pair {
    ann: App,
    bob: App,
}

impl Pair {
    fn new(color: Color, clock: &str) -> Pair {
        Pair::of(App::new(), color, clock, "Bob")
    }

    fn of(mut ann: App, color: Color, clock: &str, guests_name: &str) -> Pair {
        let hosting =
            Hosting { name: "Ann".into(), color: Some(color), clock: clock.parse().ok(), ..Hosting::default() };
        super::host(&mut ann.model, hosting).unwrap();
        // No socket is opened.
        ann.model.effects.clear();
        hear(&mut ann, LinkEvent::Listening(Invitation::sample("127.0.0.1:1")));
        let mut pair = Pair { ann, bob: Pair::guest(guests_name) };
        pair.connect();
        pair
    }

    fn guest(name: &str) -> App {
        let (mut app, invitation) = (App::new(), Invitation::sample("127.0.0.1:1"));
        super::join(&mut app.model, Joining { name: name.into(), invitation, via: Address::default() }).unwrap();
        app.model.effects.clear();
        app
    }

    fn both(&mut self) -> [&mut App; 2] {
        [&mut self.ann, &mut self.bob]
    }

    fn connect(&mut self) -> &mut Pair {
        self.both().into_iter().for_each(|app| hear(app, LinkEvent::Connected));
        self.deliver()
    }

    /// Loses what is on the way.
    fn cut(&mut self, silence: Duration) -> &mut Pair {
        for app in self.both() {
            sent(app);
            hear(app, LinkEvent::Lost { silence });
        }
        self
    }

    fn deliver(&mut self) -> &mut Pair {
        loop {
            let (to_bob, to_ann) = (sent(&mut self.ann), sent(&mut self.bob));
            if to_bob.is_empty() && to_ann.is_empty() {
                return self;
            }
            to_bob.into_iter().for_each(|message| hear(&mut self.bob, LinkEvent::Received(message)));
            to_ann.into_iter().for_each(|message| hear(&mut self.ann, LinkEvent::Received(message)));
        }
    }

    fn ann(&mut self, keys: &str) -> &mut Pair {
        self.ann.keys(keys);
        self.deliver()
    }

    fn bob(&mut self, keys: &str) -> &mut Pair {
        self.bob.keys(keys);
        self.deliver()
    }

    /// Each move is typed by the one whose turn it is.
    fn play(&mut self, moves: &str) -> &mut Pair {
        moves.split(' ').fold(self, |pair, mv| {
            let is_anns = super::ensure_users_move(&pair.ann.model).is_ok();
            if is_anns { pair.ann(&format!("{mv}⏎")) } else { pair.bob(&format!("{mv}⏎")) }
        })
    }

    fn pass(&mut self, seconds: u64) -> &mut Pair {
        self.both().into_iter().for_each(|app| _ = app.pass(Duration::from_secs(seconds)));
        self.deliver()
    }

    #[track_caller]
    fn show(&mut self, words: &str) -> &mut Pair {
        self.ann.shows(words);
        self.bob.shows(words);
        self
    }

    #[track_caller]
    fn have(&mut self, movetext: &str) -> &mut Pair {
        assert_eq!([self.ann.movetext(), self.bob.movetext()], [movetext; 2]);
        self
    }
}
