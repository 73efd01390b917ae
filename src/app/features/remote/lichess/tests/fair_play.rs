//! While a game runs on Lichess, nothing gives help in any tab.

use super::{LichessTable, RAPID};
use crate::app::core::{CommandId, Permission, Request, Search, command};
use crate::app::tests::App;
use crate::app::tests::keys::*;
use crate::settings::OnlineExplorer;

/// Whatever job is not listed here counts as help, so a new one cannot slip through.
const HARMLESS: [&str; 6] = ["KeepWork", "SaveSettings", "LookUp", "SendAct", "ReadProgress", "ReadAgenda"];

/// Tab 1 has an ending with every kind of help turned on, and tab 2 the game.
fn with_help_turned_on() -> LichessTable {
    let (mut ann, sites) = App::logged_in();
    ann.write("games.pgn", "1. e4 e5 1-0\n\n1. d4 d5 0-1");
    let games = ann.path("games.pgn");
    let settings = &mut ann.model.core.settings;
    (settings.library.reference, settings.online.explorer, settings.play.coach) =
        (Some(games), OnlineExplorer::Masters, true);
    ann.resize(160, 50).paste("7k/8/6K1/8/8/8/8/R7 w - - 0 1").run("lichess-tables").run("explorer").run("lines");
    ann.until("Lichess masters:").until("Ra8#").run("lichess").until("Seek an opponent");
    sites.act("bob", &format!("/api/challenge/ann?color=black&{RAPID}"));
    ann.keys("⎋").until("challenges you").run("accept").until("You play White");
    LichessTable { ann, sites }
}

#[test]
fn no_command_gives_help_in_either_tab() {
    let LichessTable { mut ann, sites } = with_help_turned_on();
    let tabs = Vec::from_iter(ann.model.core.tabs().map(|tab| tab.id));
    let commands: Vec<(CommandId, Permission)> =
        ann.model.core.commands.all().map(|it| (it.id, it.permission)).collect();
    let (jobs, requests) = (ann.started().count(), sites.requests("").len());
    // These end the game or the tab with no question.
    let is_tried = |id: &CommandId| !["abort", "close-tab", "suspend"].contains(&id.name()) && *id != command::QUIT;
    for (&tab, &(id, permission)) in
        tabs.iter().flat_map(|tab| commands.iter().filter(|it| is_tried(&it.0)).map(move |it| (tab, it)))
    {
        assert!(ann.model.core.switch_to(tab));
        let reply = ann.model.carry_out(Request::Command(id));
        assert!(reply.is_err() || !matches!(permission, Permission::Assists | Permission::Replaces), "{id:?} ran");
        ann.pass(Default::default());
        let titles = Vec::from_iter(ann.model.screen().panels.iter().map(|panel| panel.title.clone()));
        assert!(titles.iter().all(|title| title == "Lichess"), "{id:?} shows {titles:?}");
        ann.model.core.close_dialogs(None);
        ann.model.core.tab.activity.draft().is_some().then(|| ann.keys("⎋"));
        assert!(ann.model.core.remote_turn().is_some(), "{id:?} ended the game");
    }
    let started = Vec::from_iter(ann.started().skip(jobs).map(|order| order.name));
    assert!(started.iter().all(|name| HARMLESS.iter().any(|harmless| name.ends_with(harmless))), "{started:#?}");
    assert!(sites.requests("")[requests..].iter().all(|request| request.path.starts_with("/api/board/")));
}

#[test]
fn the_engine_stops_when_the_game_begins_and_the_computer_in_another_tab_waits() {
    let LichessTable { mut ann, sites } = LichessTable::in_the_lobby();
    ann.hold::<Search>().keys("⎋").run("computer").keys("⏎").play("e4");
    assert!(!ann.has_stopped::<Search>());
    sites.act("bob", &format!("/api/challenge/ann?color=black&{RAPID}"));
    let search = ann.until("challenges you").run("accept").until("You play White against Bob").last_job::<Search>().0;
    assert!(ann.has_stopped::<Search>());
    assert_eq!(ann.keys(PREVIOUS_TAB).last_job::<Search>().0, search);
}

#[test]
fn the_help_comes_back_when_the_game_is_over() {
    let mut table = with_help_turned_on();
    table.ann.keys(PREVIOUS_TAB).hides("Ra8#").paste("lichess.org/game0001").shows("must wait");
    table.bob("resign").until("Ra8#");
}

#[test]
fn a_crash_does_not_bring_the_game_back_as_one_that_gets_help() {
    let mut table = LichessTable::new();
    table.play("e4 e7e5");
    assert!(table.ann.crash_and_restart().model.core.tab.is_blank());
}
