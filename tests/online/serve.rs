//! The stand-in for both sites, for trying the program by hand. It prints the settings that point at it.
//!
//!     cargo run --example stand-in [GAMES.pgn [PUZZLES.csv]]
//!
//! Ann's games are then those of the file, and the puzzle database is the table. Each line of standard input is
//! something that Bob does, such as `/api/board/game/live0001/move/e7e5`.

mod stand_in;

use std::{env, fs, io};

use stand_in::{Archived, StandIn, TOKEN_START};

const STUDY: &str = "[Event \"Caro-Kann: Advance\"]\n\n1. e4 c6 2. d4 d5 3. e5 Bf5 *\n\n\
                     [Event \"Caro-Kann: Exchange\"]\n\n1. e4 c6 2. d4 d5 3. exd5 cxd5 *\n\n";

/// The moves of each game in a file that has them on one line, as Lichess writes it.
fn games_of(text: &'static str) -> Vec<Archived> {
    let lines = text.lines().filter(|line| line.starts_with("1."));
    lines.zip(1..).map(|(moves, number)| Archived { moves, ..Archived::numbered(number) }).collect()
}

fn main() -> io::Result<()> {
    let (sites, mut files) = (StandIn::start(), env::args().skip(1));
    let mut world = sites.world();
    world.archive = match files.next() {
        Some(file) => games_of(fs::read_to_string(file)?.leak()),
        None => (1..=40).map(Archived::numbered).collect(),
    };
    if let Some(file) = files.next() {
        world.puzzles = zstd::encode_all(fs::File::open(file)?, 1)?;
    }
    let games = Vec::from_iter(world.archive.iter().take(8).map(Archived::on_lichess));
    world.pages.extend(
        [
            ("/game/export/game0001", games.first().cloned().unwrap_or_default()),
            ("/api/study/study001.pgn", STUDY.into()),
            ("/api/broadcast/round/round001.pgn", games.concat()),
        ]
        .map(|(path, text)| (path.into(), (text, false))),
    );
    drop(world);
    println!("[online]\nlichess = \"{0}\"\nchess_com = \"{0}\"", sites.address);
    println!("# The users are ann and bob, with the tokens {TOKEN_START}ann and {TOKEN_START}bob.");
    println!("# Links: lichess.org/game0001, lichess.org/study/study001, lichess.org/broadcast/open/one/round001");
    for line in io::stdin().lines() {
        println!("# {}", sites.act("bob", line?.trim()));
    }
    loop {
        std::thread::park();
    }
}
