//! Each way in which a site can fail has its own message, and leaves no file.

use crate::stand_in::{Fault, StandIn};
use crate::user::{Run, User};

const FETCHES: [&str; 3] =
    ["fetch lichess ann -o my.pgn", "fetch chess.com ann -o my.pgn", "fetch lichess.org/study/abcd1234 -o my.pgn"];

#[test]
fn each_fault_is_named_and_is_not_retried() {
    let instead = |status, body: &str| Fault::Instead(status, body.into());
    for (fault, words) in [
        (instead(429, ""), "too many requests (429). Wait 60 seconds"),
        (instead(503, "<html>"), "is having trouble (error 503)"),
        (instead(404, ""), "has no "),
        (instead(400, r#"{"error": "No \u001b[2Jway"}"#), "refused: No "),
        (instead(200, "<html>A hotel's login page</html>\n"), "is malformed"),
        (Fault::Endless("[x"), "is too large"),
        (Fault::Endless("\n"), "is too large"),
        (Fault::LoseRequest, "was cut"),
    ] {
        for fetch in FETCHES {
            let ann = User::with_games(1);
            ann.sites.fail("", fault.clone());
            ann.run(fetch).says(1, words);
            assert!(!ann.path("my.pgn").exists() && ann.sites.requests("").len() == 1, "{fault:?}");
        }
    }
}

#[test]
fn a_stall_ends_when_the_patience_does() {
    let runs = [Fault::Stall, Fault::StallAfter(30)].map(|fault| {
        let ann = User::with_games(1);
        ann.set("patience = 1");
        ann.sites.fail("", fault);
        (ann.start(FETCHES[0]), ann)
    });
    runs.into_iter().for_each(|(child, _ann)| _ = Run::of(child).says(1, "Lichess has not answered for 1 second"));
}

#[test]
fn a_wrong_name_is_named() {
    let ann = User::with_games(1);
    ann.run("fetch lichess nobody -o my.pgn").says(1, "Lichess has no user named nobody");
    ann.run("fetch chess.com nobody -o my.pgn").says(1, "Chess.com has no user named nobody");
    ann.run("fetch lichess ../account -o my.pgn").says(2, "is not a user name");
}

#[test]
fn a_site_that_is_not_there_cannot_be_reached() {
    let ann = User::with_games(1);
    // A socket that is bound for a connection of its own takes no others, and no other test can have its port.
    let unheard = std::net::TcpStream::connect(ann.sites.address.trim_start_matches("http://")).expect("a connection");
    ann.write(
        ".config/tabiya/config.toml",
        format!("[online]\nlichess = \"{0}\"\nchess_com = \"{0}\"", unheard.local_addr().expect("a port")),
    );
    ann.run(FETCHES[0]).says(1, "Lichess cannot be reached: ").says(1, "Check your network");
}

#[test]
fn a_proxy_is_used_unless_the_host_is_excepted() {
    let (mut ann, proxy) = (User::with_games(1), StandIn::start());
    ann.variables.push(("http_proxy", proxy.address.clone()));
    ann.run(FETCHES[0]).says(0, "no games");
    assert!(proxy.requests("")[0].target.starts_with(&ann.sites.address) && ann.sites.requests("").is_empty());
    ann.variables.push(("NO_PROXY", "127.0.0.1".into()));
    ann.run(FETCHES[0]).says(0, "Added 1 game");
}

#[test]
fn nothing_is_asked_of_a_site_by_work_that_is_not_online() {
    let ann = User::logged_in();
    ann.set("explorer = \"lichess\"\ntablebase = true\nplayer = \"Ann\"");
    let before = ann.sites.requests("").len();
    ann.pipe("e4\ne5\npuzzles\ncancel\n", "plain").says(0, "e5");
    assert_eq!(ann.sites.requests("").len(), before);
}
