//! Key-level tests of two workbenches. The test carries their messages, so it decides what crosses and what is lost.

mod chance;
mod link;
mod other_tabs;
mod playing;
mod starting;

use std::time::Duration;

pub(crate) use self::chance::any_link_event;
use super::{Hosting, Joining, OpenLink, SendToPeer};
use crate::app::Effect;
use crate::app::core::{JobId, play};
use crate::app::tests::{App, progress};
use crate::chess::Color;
use crate::net::{Address, Invitation, LinkEvent, PeerMessage};

fn hear(app: &mut App, event: LinkEvent) {
    let (link, _) = app.last_job::<OpenLink>();
    app.send(progress::<OpenLink>(link, event));
}

/// Takes what `app` has put on the wire. Only the order for the link itself is left among its effects.
fn sent(app: &mut App) -> Vec<PeerMessage> {
    let link: JobId = app.last_job::<OpenLink>().0;
    let on_the_wire = |effect| match effect {
        Effect::Start(order) => order.job.downcast_ref::<SendToPeer>().map(|job| job.0.clone()),
        Effect::Stop(id) if id == link => Some(PeerMessage::Bye),
        _ => None,
    };
    let is_spent = |effect: &mut Effect| !matches!(effect, Effect::Start(order) if order.id == link);
    app.effects.extract_if(.., is_spent).filter_map(on_the_wire).collect()
}

/// No socket is opened.
fn host(app: &mut App, hosting: Hosting) {
    app.hold::<OpenLink>().hold::<SendToPeer>();
    app.model.features.remote.host(&mut app.model.core, hosting).unwrap();
    app.pass(Duration::ZERO);
}

const RESIGN: &str = "resign⏎ y";
const CHAT: &str = "T";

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
        host(&mut ann, hosting);
        hear(&mut ann, LinkEvent::Listening(Invitation::sample("127.0.0.1:1")));
        let mut pair = Pair { ann, bob: Pair::guest(guests_name) };
        pair.connect();
        pair
    }

    fn guest(name: &str) -> App {
        let (mut app, invitation) = (App::new(), Invitation::sample("127.0.0.1:1"));
        let joining = Joining { name: name.into(), invitation, via: Address::default() };
        app.model.features.remote.join(&mut app.model.core, joining).unwrap();
        app.hold::<OpenLink>().hold::<SendToPeer>().pass(Duration::ZERO);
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
            let is_anns = play::ensure_users_move(&pair.ann.model.core).is_ok();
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
