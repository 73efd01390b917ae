//! The lobby's lists, and its panel.

use super::commands::{CHALLENGE, CHALLENGES, COMPUTER, LOGOUT, OFFLINE, ONGOING, SEEK};
use super::jobs::ListOngoing;
use super::lobby::{Connection, Health};
use crate::app::core::command::{CANCEL, LICHESS};
use crate::app::core::{Core, Refused, Reply};
use crate::app::features::remote::panel::choices;
use crate::app::features::remote::{ACCEPT, DECLINE, Remote};
use crate::app::widgets::{Action, Confirm, Item, Panel, Picker, Row, Tone, action, ids, paragraph};
use crate::online::{Challenge, ChallengeAnswer, OngoingGame};
use crate::text::counted;

ids!(PanelId: LOBBY_PANEL);

pub(super) fn lobby(remote: &mut Remote, core: &mut Core) -> Reply {
    let Some(Connection { user: Some(user), games, challenges, .. }) = &remote.lobby.connection else { return Ok(()) };
    let item = |(key, id)| -> Result<Item, Refused> {
        let detail = match id {
            ONGOING if !games.is_empty() => counted(games.len(), "game"),
            CHALLENGES if !challenges.is_empty() => format!("{} waiting", challenges.len()),
            _ => String::new(),
        };
        Ok(Item::new(core.commands.get(id)?.title, id).named(id.name()).shortcut(key).detail(detail))
    };
    let commands = [
        ('s', SEEK),
        ('f', CHALLENGE),
        ('c', COMPUTER),
        ('a', CHALLENGES),
        ('g', ONGOING),
        ('d', OFFLINE),
        ('x', LOGOUT),
    ];
    let items: Result<Vec<Item>, Refused> = commands.into_iter().map(item).collect();
    core.open(Picker::new(format!("Lichess: {user}"), items?))
}

pub(super) fn challenges(remote: &mut Remote, core: &mut Core) -> Reply {
    let Some(Connection { challenges, own_challenges, .. }) = &remote.lobby.connection else { return Ok(()) };
    let item = |name: String, challenge: &Challenge, ask: fn(&mut Core, &Challenge) -> Reply| {
        let asked = challenge.clone();
        Item::new(name, move |core: &mut Core| ask(core, &asked)).detail(&challenge.terms)
    };
    let theirs = challenges.iter().rev().map(|it| item(format!("From {}", it.challenger), it, ask_to_answer));
    let own = own_challenges.iter().rev().map(|it| item(format!("To {}", it.challenged), it, ask_to_withdraw));
    match (&challenges[..], &own_challenges[..]) {
        ([], []) => core.say("Nobody has challenged you. A challenge shows here as soon as it comes"),
        ([only], []) => ask_to_answer(core, only),
        _ => core.open(Picker::new("Challenges", theirs.chain(own))),
    }
}

fn answering(challenge: &Challenge, answer: ChallengeAnswer) -> Action {
    let challenge = challenge.clone();
    action(move |remote: &mut Remote, core: &mut Core| remote.answer_challenge(core, challenge.clone(), answer))
}

fn ask_to_answer(core: &mut Core, challenge: &Challenge) -> Reply {
    let confirm = Confirm::new("Challenge", format!("{} challenges you: {}.", challenge.challenger, challenge.terms))
        .answer('y', "Accept", answering(challenge, ChallengeAnswer::Accept))
        .answer('d', "Decline", answering(challenge, ChallengeAnswer::Decline));
    core.open(confirm)
}

fn ask_to_withdraw(core: &mut Core, challenge: &Challenge) -> Reply {
    let confirm = Confirm::new("Challenge", format!("You challenge {}: {}.", challenge.challenged, challenge.terms));
    core.open(confirm.answer('y', "Withdraw it", answering(challenge, ChallengeAnswer::Cancel)))
}

fn game_item(game: &OngoingGame) -> Item {
    let (id, obstacle) = (game.id.clone(), game.obstacle());
    let turn = if game.is_my_turn == Some(true) { "your move" } else { "their move" };
    let detail = format!("{turn}, {}", if game.is_live() { "on the clock" } else { "correspondence" });
    let take_up = move |remote: &mut Remote, core: &mut Core| match &obstacle {
        Some(obstacle) => Err(format!("That game cannot be played here: {obstacle}").into()),
        None => remote.take_up(core, id.clone()),
    };
    Item::new(game.opponent(), take_up).detail(detail).dim_if(game.obstacle().is_some())
}

impl Remote {
    /// It asks afresh, as the stream does not say when a game's turn changes.
    pub(super) fn list_ongoing(&mut self, core: &mut Core) -> Reply {
        self.lobby.await_errand(core.start(ListOngoing(core.settings.sites()), |remote: &mut Remote, core, games| {
            match games? {
                games if games.is_empty() => core.say("You have no game in progress on Lichess"),
                _ if !core.dialogs.is_empty() || remote.need_freedom(core).is_err() => Ok(()),
                games => core.open(Picker::new("Games in progress", games.iter().map(game_item))),
            }
        }));
        core.say("Asking Lichess for your games")
    }

    /// It stays out of the way of other work unless something waits for the user.
    pub(in crate::app::features::remote) fn lobby_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        let connection = self.lobby.connection.as_ref().filter(|_| self.need_freedom(core).is_ok())?;
        let has_news = connection.request.is_some() || !connection.challenges.is_empty();
        let title = format!("Lichess: {}", connection.user.as_ref()?);
        // The dialogue has told of a request or a challenge already.
        let is_shown = match core.keymap.is_spoken() {
            true => matches!(connection.health, Health::Lost(_)),
            false => has_news || core.tab.is_blank() && core.may_assist(),
        };
        is_shown.then(|| Panel::new(LOBBY_PANEL, title, move |room| lobby_rows(core, connection, room.width)))
    }
}

fn lobby_rows(core: &Core, connection: &Connection, width: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Health::Lost(error) = &connection.health {
        rows.extend(paragraph(Tone::Warning, &format!("Reconnecting. {error}."), width));
    }
    if let Some(request) = &connection.request {
        rows.extend(paragraph(Tone::Strong, &request.words(), width));
        rows.push(choices(core, &[(CANCEL, "withdraws")]));
    }
    if let [earlier @ .., newest] = &connection.challenges[..] {
        rows.extend(paragraph(
            Tone::Warning,
            &format!("{} challenges you: {}", newest.challenger, newest.terms),
            width,
        ));
        rows.push(choices(core, &[(ACCEPT, ""), (DECLINE, "")]));
        rows.extend((!earlier.is_empty()).then(|| choices(core, &[(CHALLENGES, &format!("{} more", earlier.len()))])));
    }
    if rows.is_empty() {
        rows.push(choices(core, &[(LICHESS, "finds a game")]));
    }
    rows
}
