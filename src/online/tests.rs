//! What can be decided without connecting.

use std::time::Duration;

use serde_json::json;

use super::address::{BaseAddress, Service};
use super::login::{browser_command, challenge_of};
use super::route::proxy_variable;
use super::*;
use crate::chess::Color;

fn sites(lichess: &str) -> Sites {
    Sites { lichess: lichess.into(), chess_com: Sites::CHESS_COM.into(), patience: Duration::from_secs(1) }
}

fn address(text: &str) -> BaseAddress {
    BaseAddress::read(text).expect(text)
}

fn variables(set: &'static [(&str, &str)]) -> impl Fn(&str) -> Option<String> {
    move |name| set.iter().find(|it| it.0 == name).map(|it| it.1.into())
}

const OF_LICHESS: [Service; 4] = [Service::Lichess, Service::Explorer, Service::Tablebase, Service::Database];

#[test]
fn each_service_has_its_own_host_by_default() {
    let bases = OF_LICHESS.map(|service| sites(Sites::LICHESS).base(service).unwrap().to_string());
    assert_eq!(bases, ["", "explorer.", "tablebase.", "database."].map(|host| format!("https://{host}lichess.org")));
    assert_eq!(sites("").base(Service::ChessCom).unwrap().to_string(), "https://api.chess.com");
}

#[test]
fn a_loopback_address_replaces_all_of_lichesss_hosts() {
    for (given, read) in
        [(" localhost:8080/ ", "http://localhost:8080"), ("HTTP://[::1]:9/site/", "http://[::1]:9/site")]
    {
        assert_eq!(OF_LICHESS.map(|service| sites(given).base(service).unwrap().to_string()), [read; 4]);
    }
}

#[test]
fn a_mistaken_address_leads_nowhere() {
    for given in [
        "",
        "ftp://127.0.0.1",
        "http://127.0.0.1:99999",
        "http://127.0.0.1:x",
        "http://a b",
        "https://lichess.org@example.org",
    ] {
        assert!(
            OF_LICHESS.iter().all(|&service| matches!(sites(given).base(service), Err(OnlineError::Setting(..)))),
            "{given}"
        );
    }
}

#[test]
fn a_token_goes_only_to_lichess_over_tls_or_to_loopback() {
    for trusted in [
        "https://lichess.org",
        "LICHESS.org:443",
        "https://explorer.lichess.org",
        "http://127.0.0.9:1",
        "http://[::1]",
        "localhost",
    ] {
        assert!(address(trusted).may_get_token(), "{trusted}");
    }
    let others = "http://lichess.org https://lichess.org:8443 https://notlichess.org https://lichess.org.example https://api.chess.com \
                  http://localhost.example http://127.0.0.1.example http://192.0.2.1 http://0.0.0.0 https://example.org/.lichess.org";
    for other in others.split_whitespace() {
        assert!(!address(other).may_get_token(), "{other}");
    }
}

#[test]
fn the_proxy_follows_the_scheme_and_never_sees_a_bare_secret() {
    let all = || variables(&[("HTTPS_PROXY", "a"), ("http_proxy", "b"), ("ALL_PROXY", "c")]);
    let chosen = |base, is_secret| proxy_variable(&address(base), is_secret, all()).map(|it| it.0);
    assert_eq!(
        [chosen("lichess.org", true), chosen("localhost", false), chosen("localhost", true)],
        [Some("HTTPS_PROXY"), Some("http_proxy"), None]
    );
    assert_eq!(
        proxy_variable(&address("lichess.org"), false, variables(&[("https_proxy", ""), ("ALL_PROXY", "c")]))
            .unwrap()
            .1,
        "c"
    );
}

#[test]
fn the_challenge_is_that_of_rfc_7636() {
    assert_eq!(
        challenge_of("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
        "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
    );
}

#[test]
fn there_is_no_browser_over_ssh_unless_one_is_named() {
    assert_eq!(browser_command("page", variables(&[("SSH_CONNECTION", "x"), ("DISPLAY", ":0")])), None);
    assert_eq!(
        browser_command("a&b", variables(&[("SSH_CONNECTION", "x"), ("BROWSER", "show --new")])).unwrap(),
        ["show", "--new", "a&b"]
    );
}

#[test]
fn links_are_read_as_people_paste_them() {
    let id = |text: &str| text.parse::<LichessId>().unwrap();
    let game = |side, ply| LichessPage::Game { id: id("abcdEFG1"), side, ply };
    for (text, page) in [
        ("lichess.org/abcdEFG1", game(None, None)),
        ("<HTTPS://www.Lichess.org/abcdEFG1/black?ref=x#12>,\r\n", game(Some(Color::Black), Some(12))),
        ("https://lichess.org/abcdEFG1wxyz", game(None, None)),
        ("https://lichess.org/game/export/abcdEFG1.pgn", game(None, None)),
        ("http://127.0.0.1:9/site/embed/game/abcdEFG1", game(None, None)),
        (
            "https://lichess.org/study/abcdEFG1/chapter1#last",
            LichessPage::Study { id: id("abcdEFG1"), chapter: Some(id("chapter1")) },
        ),
        ("https://lichess.org/api/study/abcdEFG1.pgn", LichessPage::Study { id: id("abcdEFG1"), chapter: None }),
        (
            "https://lichess.org/broadcast/open/round-1/abcdEFG1#boards",
            LichessPage::Round { id: id("abcdEFG1"), game: None },
        ),
        ("https://lichess.org/broadcast/open/abcdEFG1", LichessPage::Broadcast(id("abcdEFG1"))),
    ] {
        assert_eq!(WebLink::read(text, &sites("127.0.0.1:9/site")), Some(WebLink::Lichess(page)), "{text}");
    }
}

#[test]
fn other_pages_get_advice_and_chess_is_no_link() {
    let read = |text| WebLink::read(text, &sites(Sites::LICHESS));
    for page in [
        "lichess.org/training",
        "https://lichess.org/",
        "lichess.org/study/../x",
        "chess.com/game/1",
        "https://lichess.org.example/abcdEFG1",
    ] {
        assert!(matches!(read(page), Some(WebLink::Advice(_))), "{page}");
    }
    for chess in
        ["e4", "1.e4", "8/8/8/8/8/8/8/K1k5", "1/2-1/2", "games.pgn", "[Site \"https://lichess.org/abcdEFG1\"]", ""]
    {
        assert_eq!(read(chess), None, "{chess}");
    }
    assert_eq!(read("https://www.chess.com/member/Ann"), Some(WebLink::Player(Site::ChessCom, "Ann".parse().unwrap())));
}

#[test]
fn a_clock_is_read_as_people_write_it() {
    let ten_five = Pace::Clock { start: 600, increment: 5 };
    for (text, pace) in [
        ("10 + 5", ten_five),
        ("10|5", ten_five),
        ("1,5+3", Pace::Clock { start: 90, increment: 3 }),
        ("3 Days", Pace::Days(3)),
    ] {
        assert_eq!((text.parse(), pace.to_string().parse()), (Ok(pace), Ok(pace)));
    }
    assert!(["soon", "-5+0", "inf", "10+x"].iter().all(|text| text.parse::<Pace>().is_err()));
}

#[test]
fn every_way_in_which_lichess_ends_a_game_has_its_result() {
    for (status, winner, wanted) in [
        ("resign", json!("black"), Some("0-1 White resigned")),
        ("outoftime", json!(null), Some("1/2-1/2 White ran out of time, but Black cannot mate")),
        ("timeout", json!("white"), Some("1-0 Black left the game")),
        ("noStart", json!("black"), Some("0-1 White left the game")),
        ("insufficientMaterialClaim", json!(null), Some("1/2-1/2 Draw agreed")),
        ("somethingNew", json!("white"), Some("1-0 Lichess ended the game")),
        ("aborted", json!(null), None),
    ] {
        let event = json!({"type": "gameState", "moves": "", "wtime": -5, "btime": 0, "status": status, "winner": winner, "new": []});
        let Ok(Some(BoardEvent::State(state))) = BoardEvent::read(event) else { panic!("{status}") };
        let ending =
            state.ending(&crate::game::Game::default()).map(|it| format!("{} {}", it.result.marker(), it.cause));
        assert_eq!((state.is_over(), ending.as_deref()), (true, wanted));
    }
}
