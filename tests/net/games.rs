//! Whole games, over good links and bad.

use crate::driver::{Program, eventually};
use crate::player::{Player, moves_of, play, play_one};
use crate::proxy::{Proxy, Towards};

const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 \
    O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

const CHAT: &str = "T";
const UNDO: &str = "u";
const RESIGN: &str = "resign\ry";
const QUIT: &str = "\x11";

fn through_a_proxy(options: &[&str]) -> (Player, Player, Proxy) {
    let mut ann = Player::host(options);
    let proxy = Proxy::to(ann.address());
    let mut bob = Player::guest(&ann, &proxy.address);
    ann.program.until("against Bob");
    bob.program.until("against Ann");
    (ann, bob, proxy)
}

/// Ann hosts, and has White.
fn on_a_direct_link() -> (Player, Player) {
    let mut ann = Player::host(&["--color", "white", "--clock", "30+5"]);
    let mut bob = Player::run("Bob", &["join", &ann.invitation()]);
    bob.program.until("You play Black against Ann, at 30+5");
    ann.program.until("against Bob");
    (ann, bob)
}

fn after_a_saved_game() -> (Player, Player) {
    let (mut ann, mut bob) = on_a_direct_link();
    play(&mut ann, &mut bob, "f3 e5 g4 Qh4#");
    assert_eq!(ann.saved("first.pgn"), bob.saved("first.pgn"));
    (ann, bob)
}

#[test]
fn both_players_save_the_same_game() {
    let (mut ann, mut bob) = on_a_direct_link();
    play(&mut ann, &mut bob, OPERA);
    let game = ann.saved("game.pgn");
    assert_eq!(moves_of(&game), format!("{OPERA} 1-0"));
    assert_eq!(bob.saved("game.pgn"), game);
}

#[test]
fn chat_reaches_the_other_player() {
    let (mut ann, mut bob) = on_a_direct_link();
    bob.program.keys(CHAT).keys("Good luck\r");
    ann.program.until("Bob: Good luck");
}

#[test]
fn a_move_is_taken_back_by_consent() {
    let (mut ann, mut bob) = on_a_direct_link();
    play(&mut ann, &mut bob, "e4 d5 Ke2");
    ann.program.keys(UNDO);
    bob.program.until("asks to take back 2.Ke2").keys("accept\r").until("Ann to move");
    play(&mut ann, &mut bob, "exd5");
}

#[test]
fn a_rematch_is_a_game_of_its_own_with_the_colours_swapped() {
    let (mut ann, mut bob) = after_a_saved_game();
    bob.program.keys("rematch\r");
    ann.program.until("Bob offers a rematch").keys("accept\r");
    play(&mut bob, &mut ann, "e4 d5 exd5 c6 dxc6 a6 cxb7 a5 bxa8=N");
    ann.program.keys(RESIGN);
    bob.program.until("Black resigned");
    assert_eq!(moves_of(&bob.saved("second.pgn")), "e4 d5 exd5 c6 dxc6 a6 cxb7 a5 bxa8=N 1-0");
}

#[test]
fn quitting_after_the_game_tells_the_other_player() {
    let (mut ann, mut bob) = after_a_saved_game();
    assert_eq!(bob.program.keys(QUIT).exit_code(), 0);
    ann.program.until("Bob left");
}

#[test]
fn a_game_survives_a_stream_that_is_split_delayed_and_cut() {
    let (mut ann, mut bob, proxy) = through_a_proxy(&["--color", "white"]);
    let (mut mover, mut other) = (&mut ann, &mut bob);
    for (ply, mv) in OPERA.split_whitespace().enumerate() {
        let lost = match ply {
            // A move of the host's, the confirmation of one of the guest's, and the mate.
            4 | 15 | 32 => Some(Towards::Guest),
            9 => Some(Towards::Host),
            _ => None,
        };
        lost.into_iter().for_each(|towards| proxy.swallow(towards));
        play_one(mover, other, mv, |mut both| {
            if lost.is_some() {
                proxy.wait_for_a_swallowed_message();
                proxy.cut();
                both.iter_mut().for_each(|program| _ = program.until("The link is down"));
                proxy.mend();
                assert!(eventually(|| both.iter().all(|program| !program.text().contains("The link is down"))));
            }
        });
        std::mem::swap(&mut mover, &mut other);
    }
    let game = ann.saved("game.pgn");
    assert_eq!(moves_of(&game), format!("{OPERA} 1-0"));
    assert_eq!(bob.saved("game.pgn"), game);
    assert!(proxy.has_carried("TABIYA") && !proxy.has_carried("Bxb5") && !proxy.has_carried("\"Bob\""));
}

#[test]
fn a_link_that_goes_silent_is_noticed_and_resumed() {
    let (mut ann, mut bob, proxy) = through_a_proxy(&["--color", "black"]);
    play(&mut bob, &mut ann, "d4 d5");
    proxy.swallow(Towards::Host);
    proxy.swallow(Towards::Guest);
    bob.moves("c4").until("The link is down");
    ann.program.until("The link is down");
    proxy.cut();
    proxy.mend();
    bob.program.until("Reconnected");
    play(&mut ann, &mut bob, "e6");
    assert_eq!(moves_of(&bob.saved("game.pgn")), "d4 d5 c4 e6 *");
}

#[test]
fn the_host_calls_the_flag() {
    let (mut ann, mut bob, _) = through_a_proxy(&["--color", "white", "--clock", "0.02"]);
    ann.moves("e4").until("Black ran out of time");
    bob.program.until("Black ran out of time");
}

#[test]
fn either_killed_program_recovers_the_game_and_the_other_keeps_it() {
    for is_host_killed in [true, false] {
        let (mut ann, mut bob, _) = through_a_proxy(&["--color", "white"]);
        play(&mut ann, &mut bob, "e4 c5 Nf3");
        let (mut killed, mut other) = if is_host_killed { (ann, bob) } else { (bob, ann) };
        assert!(eventually(|| is_kept(killed.home.path(), "Nf3")));
        killed.program.signal("KILL").exit_code();
        killed.program = Program::start(killed.home.path(), &[]);
        killed.program.until("Recovered");
        other.program.until("The link is down");
        for player in [&mut killed, &mut other] {
            assert_eq!(moves_of(&player.saved("game.pgn")), "e4 c5 Nf3 *");
        }
    }
}

/// Whether a file under `path` holds `words`.
fn is_kept(path: &std::path::Path, words: &str) -> bool {
    let is_in_folder =
        std::fs::read_dir(path).is_ok_and(|all| all.flatten().any(|entry| is_kept(&entry.path(), words)));
    let is_temporary = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    is_in_folder || !is_temporary && std::fs::read_to_string(path).is_ok_and(|text| text.contains(words))
}

#[test]
fn a_killed_guest_joins_again_with_the_same_invitation() {
    let mut ann = Player::host(&["--color", "white", "--clock", "30"]);
    let invitation = ann.invitation();
    let mut bob = Player::run("Bob", &["join", &invitation]);
    play(&mut ann, &mut bob, "f3 e5 g4");
    let mut second = Program::spawn(bob.home.path(), &["join", &invitation]);
    assert_eq!(second.exit_code(), 1);
    bob.program.signal("KILL").exit_code();
    ann.program.until("The link is down");
    Player::run("Eve", &["join", &invitation]).exits_saying("has its two players");
    bob.program = Program::start(bob.home.path(), &["join", &invitation]);
    play(&mut bob, &mut ann, "Qh4#");
    assert_eq!(bob.saved("game.pgn"), ann.saved("game.pgn"));
}

#[test]
#[ignore = "needs the IPv6 loopback address, which many containers lack"]
fn a_game_is_played_over_ipv6() {
    let mut ann = Player::run("Ann", &["host", "--listen", "[::1]:0", "--color", "white"]);
    ann.program.until("Local only: [::1]:").until("copy line");
    let mut bob = Player::run("Bob", &["join", &ann.invitation()]);
    play(&mut ann, &mut bob, "f3 e5 g4 Qh4#");
}
