//! What the sites send, and links that the user pastes.

use std::time::Duration;

use super::assert_printable;
use crate::chess::Position;
use crate::game::Game;
use crate::online::{
    BoardEvent, ExplorerAnswer, JsonLines, LobbyEvent, Pace, PgnStream, Site, Sites, TablebaseAnswer, WebLink,
};

pub fn check(input: &[u8]) {
    events(input);
    games(input);
    String::from_utf8_lossy(input).lines().take(8).for_each(typed);
}

fn events(input: &[u8]) {
    let mut start = Game::default();
    for line in JsonLines(input) {
        let Ok(value) = line.map_err(assert_printable) else { continue };
        match LobbyEvent::read(value.clone()).map_err(assert_printable) {
            Ok(Some(LobbyEvent::Challenged(it))) => {
                assert_printable([it.challenger, it.challenged, it.terms, it.obstacle.unwrap_or_default()].concat())
            }
            Ok(Some(LobbyEvent::GameStarted(game))) => {
                assert_printable(game.opponent() + &game.obstacle().unwrap_or_default())
            }
            Ok(Some(LobbyEvent::Declined(_, Some(reason)))) => assert_printable(reason),
            _ => {}
        }
        let position = Position::default();
        _ = serde_json::from_value(value.clone())
            .map(|answer: ExplorerAnswer| (answer.games(), answer.moves(&position)));
        _ = serde_json::from_value(value.clone())
            .map(|answer: TablebaseAnswer| answer.moves(&position).map_err(assert_printable));
        let state = match BoardEvent::read(value).map_err(assert_printable) {
            Ok(Some(BoardEvent::Full(facts, state))) => {
                start = facts.start;
                start.tags.iter().for_each(|(_, value)| assert_printable(value));
                state
            }
            Ok(Some(BoardEvent::State(state))) => state,
            _ => continue,
        };
        if let Ok(game) = state.replay(&start).map_err(assert_printable) {
            assert!(state.ending(&game).is_none() || state.is_over());
            state.time_left();
        }
    }
}

/// Wherever a stream is cut, the games that came before are the same games.
fn games(input: &[u8]) {
    let texts = |bytes| {
        Vec::from_iter(
            PgnStream::new(bytes, Site::Lichess)
                .map_while(|game| game.map_err(assert_printable).ok())
                .map(|game| game.text),
        )
    };
    let whole = texts(input);
    let line_end = input[..input.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    assert!(whole.starts_with(&texts(&input[..line_end])));
}

fn typed(line: &str) {
    let sites = Sites { lichess: "localhost:1/site".into(), chess_com: line.into(), patience: Duration::ZERO };
    let name = match WebLink::read(line, &sites) {
        Some(WebLink::Lichess(page)) => page.file_name(),
        Some(WebLink::Player(site, name)) => Some(name.file_name(site)),
        _ => None,
    };
    assert!(name.is_none_or(|name| !name.contains(['/', '\\']) && !name.contains("..")));
    if let Ok(pace) = line.parse::<Pace>().map_err(assert_printable) {
        assert_eq!(pace.to_string().parse(), Ok(pace));
    }
}
