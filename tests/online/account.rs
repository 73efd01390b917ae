//! `login` and `logout`, and where the token goes.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use crate::stand_in::{Fault, StandIn, TOKEN_START};
use crate::user::{Run, User};

const ACCOUNT: &str = ".local/state/tabiya/lichess.json";

/// Returns the whole reply.
fn visit(address: &str) -> String {
    let (server, path) = address.trim().trim_start_matches("http://").split_once('/').expect("a path");
    let (mut connection, mut reply) = (TcpStream::connect(server).expect("a server"), String::new());
    write!(connection, "GET /{path} HTTP/1.1\r\n\r\n")
        .and_then(|()| connection.shutdown(std::net::Shutdown::Write))
        .expect("a request");
    connection.read_to_string(&mut reply).expect("a reply");
    reply
}

/// Starts a login, and returns it with the address to which the site sends the browser back.
fn log_in_by_browser(ann: &mut User) -> (std::process::Child, String) {
    ann.variables.push(("BROWSER", "/bin/sh -c 'echo \"$0\" > page'".into()));
    let child = ann.start("login");
    ann.sites.until(|_| ann.read("page").ends_with('\n'));
    let reply = visit(&ann.read("page"));
    (child, reply.lines().find_map(|line| line.strip_prefix("Location: ")).expect("a redirect").into())
}

#[test]
fn the_browser_logs_in_and_a_visit_with_another_state_does_not() {
    let mut ann = User::with_games(0);
    let (child, way_back) = log_in_by_browser(&mut ann);
    assert!(visit(&way_back.replace("state=", "state=x")).contains("400"));
    assert!(visit(&way_back).contains("go back to Tabiya"));
    Run::of(child).says(0, "Logged in to Lichess as Ann");
    assert_eq!(ann.sites.requests("oauth")[0].field("scope"), Some("board:play study:read"));
}

#[test]
fn a_login_that_is_denied_in_the_browser_says_so() {
    let mut ann = User::with_games(0);
    let (child, way_back) = log_in_by_browser(&mut ann);
    visit(&way_back.replace("code=liu_code", "error=access_denied"));
    Run::of(child).says(1, "cancelled in the browser");
    assert!(!ann.path(ACCOUNT).exists());
}

#[test]
fn the_token_is_in_a_private_file_until_logout_revokes_it() {
    let ann = User::logged_in();
    assert_eq!(ann.path(ACCOUNT).metadata().expect("a file").permissions().mode() & 0o777, 0o600);
    ann.run("logout").says(0, "revoked");
    assert!(!ann.path(ACCOUNT).exists() && ann.sites.world().revoked == ["ann"]);
    ann.run("logout").says(0, "not logged in");
}

#[test]
fn the_first_form_of_the_account_file_is_still_read() {
    let ann = User::with_games(0);
    ann.write(ACCOUNT, include_str!("../fixtures/stored/lichess-1.json"));
    ann.run("logout").says(0, "Ann is logged out");
}

#[test]
fn a_token_that_could_not_be_revoked_is_kept_for_another_try() {
    let ann = User::logged_in();
    ann.sites.fail("token", Fault::Instead(500, String::new()));
    ann.run("logout").says(1, "was not revoked");
    ann.run("logout").says(0, "revoked");
}

#[test]
fn a_bad_token_is_neither_kept_nor_repeated() {
    let ann = User::with_games(0);
    ann.sites.world().revoked.push("ann".into());
    ann.pipe(&format!("{TOKEN_START}ann\r\n"), "login").says(1, "does not accept that token");
    ann.pipe(&format!("{TOKEN_START}ann and more"), "login").says(1, "not a token");
    ann.run(&format!("login --token {TOKEN_START}ann")).says(2, "no token as an argument");
    ann.run("login --paste").says(1, "No token was given");
    ann.sites.fail("account", Fault::Instead(403, format!("{{\"error\": \"Bad: {TOKEN_START}bob\"}}")));
    ann.pipe(&format!("{TOKEN_START}bob"), "login").says(1, "Bad: (your token)");
    assert!(!ann.path(ACCOUNT).exists());
}

#[test]
fn the_token_goes_to_neither_chess_com_nor_a_redirect_nor_a_proxy() {
    let (mut ann, other) = (User::logged_in(), StandIn::start());
    ann.run("fetch chess.com ann -o my.pgn").says(0, "Added 3");
    ann.sites.fail("games/user", Fault::Redirect(format!("{}/api/games/user/ann", other.address)));
    ann.run("fetch lichess ann -o my.pgn").says(0, "No new games");
    ann.variables.push(("ALL_PROXY", other.address.clone()));
    ann.run("logout").says(0, "revoked");
    let others = [ann.sites.requests("/pub/"), other.requests("")].concat();
    assert!(others.len() == 3 && others.iter().all(|request| request.header("authorization").is_none()), "{others:?}");
}

#[test]
fn an_expired_token_does_not_stand_in_the_way_of_public_games() {
    let ann = User::logged_in();
    ann.sites.world().revoked.push("ann".into());
    ann.sites.world().pages.insert("/api/study/abcd1234.pgn".into(), (String::new(), true));
    ann.run("fetch lichess ann -o my.pgn").says(0, "Added 3");
    ann.run("fetch lichess.org/study/abcd1234").says(1, "token has expired or been revoked");
}

#[test]
fn a_token_with_no_permissions_still_gets_a_public_study_and_is_named_for_a_private_one() {
    let ann = User::logged_in();
    ann.sites.world().unpermitted.push("ann".into());
    crate::links::publish(&ann, "/api/study/public01.pgn", &["1. e4"], false);
    crate::links::publish(&ann, "/api/study/private1.pgn", &["1. e4"], true);
    ann.run("fetch lichess.org/study/public01").says(0, "1. e4");
    ann.run("fetch lichess.org/study/private1").says(1, "needs board:play and study:read");
}

#[test]
fn a_token_that_is_given_as_a_name_is_sent_nowhere() {
    let ann = User::with_games(0);
    ann.run(&format!("fetch chess.com {TOKEN_START}ann -o my.pgn")).says(2, "looks like a Lichess token");
    ann.run(&format!("fetch {TOKEN_START}ann")).says(2, "looks like a Lichess token");
    assert!(ann.sites.requests("").is_empty());
}

#[test]
fn a_token_is_read_from_a_file_as_powershell_writes_it() {
    let ann = User::with_games(0);
    let mut login = ann.start("login --paste");
    let text = Vec::from_iter(format!("\u{feff}{TOKEN_START}ann\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    login.stdin.take().expect("a pipe").write_all(&text).expect("the token");
    Run::of(login).says(0, "Logged in to Lichess as Ann");
}

#[test]
fn a_token_of_the_real_site_is_not_given_up_to_another_address() {
    let ann = User::with_games(0);
    let stored = include_str!("../fixtures/stored/lichess-1.json").replace("true", "false");
    ann.write(ACCOUNT, &stored);
    ann.run("logout");
    assert!(ann.path(ACCOUNT).exists());
}
