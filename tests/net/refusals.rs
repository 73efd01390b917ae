//! Each way in which hosting or joining fails, and what the user is told.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::player::{Player, moves_of, play};

/// A server that takes one greeting and answers with `bytes`.
fn answering(bytes: &'static [u8]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
    let address = listener.local_addr().expect("its address").to_string();
    std::thread::spawn(move || {
        let (mut socket, _) = listener.accept()?;
        socket.read_exact(&mut [0; 8])?;
        socket.write_all(bytes)
    });
    address
}

#[test]
fn another_version_or_another_program() {
    let ann = Player::host(&[]);
    Player::guest(&ann, &answering(b"TABIYA\x00\x02"))
        .exits_saying("version 2 of the protocol, and this Tabiya version 1");
    Player::guest(&ann, &answering(b"SSH-2.0-")).exits_saying("not a Tabiya host");
    Player::guest(&ann, &answering(b"")).exits_saying("the other end closed it");
}

#[test]
fn a_wrong_secret_or_a_mistyped_invitation_leaves_the_invitation_open() {
    let (mut ann, other) = (Player::host(&[]), Player::host(&[]));
    Player::guest(&other, &ann.address()).exits_saying("its secret is wrong");
    Player::run("Bob", &["join", &ann.invitation()[1..]]).exits_saying("mistyped or cut short");
    let _bob = Player::guest(&ann, &ann.address());
    ann.program.until("against Bob");
}

#[test]
fn a_port_in_use() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    Player::run("Ann", &["host", "--listen", &address])
        .exits_saying(&format!("Cannot listen on {address}: the port is in use"));
}

#[test]
fn an_unreachable_host() {
    // The near end of a connection is a port on which nobody listens, and which no other test can be given.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = holder.local_addr().unwrap().to_string();
    Player::guest(&Player::host(&[]), &closed)
        .exits_saying(&format!("Cannot reach the host at {closed}: nothing is listening"));
}

#[test]
fn a_stranger_a_silent_caller_and_a_second_guest_do_not_disturb_the_game() {
    let mut ann = Player::host(&["--color", "white"]);
    let (invitation, address) = (ann.invitation(), ann.address());
    let _silent = TcpStream::connect(&address).unwrap();
    let mut bob = Player::guest(&ann, &address);
    play(&mut ann, &mut bob, "f3 e5");
    TcpStream::connect(&address).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    Player::run("Eve", &["join", &invitation]).exits_saying("That game has its two players already");
    assert!(ann.program.text().contains("Black pawn to e5"), "{}", ann.program.text());
    play(&mut ann, &mut bob, "g4 Qh4#");
    assert_eq!(moves_of(&ann.saved("game.pgn")), "f3 e5 g4 Qh4# 0-1");
}
