//! Hosting and joining: the two forms, and what they set going.

use super::OpenLink;
use crate::app::core::{Core, Reply};
use crate::app::features::remote::{HOST, JOIN, Remote};
use crate::app::widgets::{Field, Form, action};
use crate::chess::Color;
use crate::game::TimeControl;
use crate::net::{Address, Invitation, LONGEST_NAME, tidy};

#[derive(Clone, Default)]
pub(crate) struct Hosting {
    pub name: String,
    pub address: Address,
    /// With none, lots are drawn.
    pub color: Option<Color>,
    pub clock: Option<TimeControl>,
}

#[derive(Clone)]
pub(crate) struct Joining {
    pub name: String,
    pub invitation: Invitation,
    pub via: Address,
}

/// What the forms held last, so that a failure costs no typing.
#[derive(Default)]
pub(in crate::app::features::remote) struct Forms {
    hosting: Hosting,
    joining: Option<Joining>,
}

pub(in crate::app::features::remote) const COLORS: [(Option<Color>, &str); 3] =
    [(None, "Random"), (Some(Color::White), "White"), (Some(Color::Black), "Black")];

impl Forms {
    fn name_field(&self) -> Field<String> {
        let joined_as = self.joining.as_ref().map(|joining| &joining.name).filter(|name| !name.is_empty());
        Field::text("Your name", joined_as.unwrap_or(&self.hosting.name))
            .help("Your opponent sees it, and it is saved with the game.")
    }
}

impl Remote {
    pub fn host(&mut self, core: &mut Core, hosting: Hosting) -> Reply {
        self.forms.hosting = Hosting { name: tidy(&hosting.name, LONGEST_NAME), ..hosting };
        self.open_link(core, OpenLink::Host(self.forms.hosting.address.clone()), self.forms.hosting.clone());
        core.say("")
    }

    pub fn rehost(&mut self, core: &mut Core, address: Address) -> Reply {
        self.open_link(core, OpenLink::Rehost(address), Hosting::default());
        core.say("Looking for an interrupted game")
    }

    pub fn rehost_as_before(&mut self, core: &mut Core) -> Reply {
        self.rehost(core, Address::default())
    }

    pub fn join(&mut self, core: &mut Core, joining: Joining) -> Reply {
        let name = tidy(&joining.name, LONGEST_NAME);
        let job = OpenLink::Join { invitation: joining.invitation, via: joining.via.clone() };
        self.open_link(core, job, Hosting { name: name.clone(), ..Hosting::default() });
        self.forms.joining = Some(Joining { name, ..joining });
        core.say("Connecting to the host")
    }

    pub fn ask_to_host(&mut self, core: &mut Core) -> Reply {
        let (last, mut form) = (&self.forms.hosting, Form::new("Host a game"));
        let name = form.add(self.forms.name_field());
        let color = form.add(Field::choice("You play", COLORS, &last.color).help("A rematch swaps the colours."));
        let clock = form.add(
            Field::text("Clock", &last.clock.map(|clock| clock.to_string()).unwrap_or_default())
                .help("Empty for none. 10+5 is 10 minutes, and 5 seconds more for each move.")
                .optional(),
        );
        let address = form.add(
            Field::text("Listen on", &last.address.to_string())
                .help("Empty for this computer's network address and a free port. For an SSH tunnel: 127.0.0.1:7777")
                .parsed(),
        );
        let form = form.on_submit(move |answers| {
            let (name, color, clock) = (answers.get(&name)?, answers.get(&color)?, answers.get(&clock)?);
            let hosting = Hosting { name, color, clock, address: answers.get(&address)? };
            Ok(action(move |remote: &mut Remote, core: &mut Core| remote.host(core, hosting.clone())))
        });
        core.open_for_typing(HOST, form)
    }

    pub fn ask_to_join(&mut self, core: &mut Core) -> Reply {
        let last = self.forms.joining.as_ref().map(|last| (last.invitation.to_string(), last.via.to_string()));
        let ((last_invitation, last_via), mut form) = (last.unwrap_or_default(), Form::new("Join a game"));
        let invitation = form.add(
            Field::text("Invitation", &last_invitation)
                .help("Paste the line that the host sent you, or its last word.")
                .parsed(),
        );
        let name = form.add(self.forms.name_field());
        let via = form.add(
            Field::text("Connect via", &last_via)
                .help("Usually empty. The near end of a tunnel, in place of the invitation's address: 127.0.0.1:7777")
                .parsed(),
        );
        let form = form.on_submit(move |answers| {
            let joining =
                Joining { invitation: answers.get(&invitation)?, name: answers.get(&name)?, via: answers.get(&via)? };
            Ok(action(move |remote: &mut Remote, core: &mut Core| remote.join(core, joining.clone())))
        });
        core.open_for_typing(JOIN, form)
    }
}
