//! Hosting and joining: the two forms, and what they set going.

use super::{Link, Meeting, NetEffect};
use crate::app::overlays::{Field, Form};
use crate::app::rich::Tone;
use crate::app::{Action, Effect, JobId, Model, Reply, commands, files, training};
use crate::chess::Color;
use crate::game::TimeControl;
use crate::net::{Address, Invitation, LONGEST_NAME, Role, tidy};

#[derive(Clone, Default)]
pub(crate) struct Hosting {
    pub name: String,
    pub address: Address,
    /// None to draw lots.
    pub color: Option<Color>,
    pub clock: Option<TimeControl>,
}

#[derive(Clone)]
pub(crate) struct Joining {
    pub name: String,
    pub invitation: Invitation,
    pub via: Address,
}

const COLORS: [(Option<Color>, &str); 3] =
    [(None, "Random"), (Some(Color::White), "White"), (Some(Color::Black), "Black")];

fn meet(model: &mut Model, role: Role) -> JobId {
    training::leave(model);
    let (job, given_up) = (model.new_job(), model.document.revision());
    let (invitation, ledger, sheet, chat) = Default::default();
    model.net.meeting = Some(Meeting { job, role, link: Link::NotYet, invitation, ledger, sheet, given_up, chat });
    model.net.failure = None;
    job
}

pub(crate) fn host(model: &mut Model, hosting: Hosting) -> Reply {
    let job = meet(model, Role::Host);
    model.emit(NetEffect::Host { job, address: hosting.address.clone() });
    model.net.hosting = Hosting { name: tidy(&hosting.name, LONGEST_NAME), ..hosting };
    model.say("")
}

pub(crate) fn rehost(model: &mut Model, address: Address) -> Reply {
    let job = meet(model, Role::Host);
    model.emit(NetEffect::Rehost { job, address });
    model.say("Looking for an interrupted game")
}

pub(super) fn ask_to_rehost(model: &mut Model) -> Reply {
    files::when_safe(model, Action::new(|model| rehost(model, Address::default())))
}

pub(crate) fn join(model: &mut Model, joining: Joining) -> Reply {
    let job = meet(model, Role::Guest);
    model.emit(NetEffect::Join { job, invitation: joining.invitation, via: joining.via.clone() });
    model.net.joining = Some(Joining { name: tidy(&joining.name, LONGEST_NAME), ..joining });
    model.say("Connecting to the host")
}

fn name_field(model: &Model) -> Field {
    let joined_as = model.net.joining.as_ref().map(|joining| &joining.name).filter(|name| !name.is_empty());
    Field::text("Your name", joined_as.unwrap_or(&model.net.hosting.name))
        .help("Your opponent sees it, and it is saved with the game.")
}

pub(super) fn ask_to_host(model: &mut Model) -> Reply {
    files::when_safe(model, Action::new(open_host_form))
}

fn open_host_form(model: &mut Model) -> Reply {
    let Hosting { address, color, clock, .. } = &model.net.hosting;
    let chosen = COLORS.iter().position(|option| option.0 == *color).unwrap_or(0);
    let fields = vec![
        name_field(model),
        Field::choice("You play", COLORS.map(|option| option.1), chosen).help("A rematch swaps the colours."),
        Field::text("Clock", &clock.map(|clock| clock.to_string()).unwrap_or_default())
            .help("Empty for none. 10+5 is 10 minutes, and 5 seconds more for each move."),
        Field::text("Listen on", &address.to_string())
            .help("Empty for this computer's network address and a free port. For an SSH tunnel: 127.0.0.1:7777"),
    ];
    model.open(Form::new("Host a game", fields, |model, fields| {
        let [name, color, clock, address] = fields else { return Ok(()) };
        let clock = Some(clock.value().trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()?;
        let (name, color) = (name.value().into(), COLORS[color.chosen()].0);
        host(model, Hosting { name, address: address.value().parse()?, color, clock })
    }))
}

pub(super) fn ask_to_join(model: &mut Model) -> Reply {
    files::when_safe(model, Action::new(open_join_form))
}

fn open_join_form(model: &mut Model) -> Reply {
    let last = model.net.joining.as_ref().map(|last| (last.invitation.to_string(), last.via.to_string()));
    let (invitation, via) = last.unwrap_or_default();
    let fields = vec![
        Field::text("Invitation", &invitation).help("Paste the line that the host sent you, or its last word."),
        name_field(model),
        Field::text("Connect via", &via)
            .help("Usually empty. The near end of a tunnel, in place of the invitation's address: 127.0.0.1:7777"),
    ];
    model.open(Form::new("Join a game", fields, |model, fields| {
        let [invitation, name, via] = fields else { return Ok(()) };
        let (invitation, via) = (invitation.value().parse()?, via.value().parse()?);
        join(model, Joining { name: name.value().into(), invitation, via })
    }))
}

pub(super) fn copy_invitation(model: &mut Model) -> Reply {
    if let Some(invitation) = model.net.open_invitation() {
        model.emit(Effect::Copy(invitation.command_line()));
    }
    model.say(match is_read_out(model) {
        true => "Send your opponent this line:",
        false => "Copied, if this terminal allows it. If not, hold Shift and select the line:",
    })
}

/// Only the line-by-line dialogue has no keys.
fn is_read_out(model: &Model) -> bool {
    commands::all().all(|command| model.keymap.keys(command).next().is_none())
}

/// The message line is the one place that is wide enough at 80 columns, so the invitation stays there, on a row of
/// its own under whatever else is being said. The dialogue reads it from the panel, and only once.
pub(super) fn keep_invitation_in_sight(model: &mut Model) {
    let Some(line) = model.net.open_invitation().filter(|_| !is_read_out(model)).map(|it| it.command_line()) else {
        return;
    };
    let other = model.message.text.replace(&line, "");
    let other = other.replace("\n. ", ". ");
    _ = match other.trim_start_matches(". ").trim_end() {
        "" => model.say_in(Tone::Strong, line),
        other => model.say_in(model.message.tone, format!("{other}\n{line}")),
    };
}
