//! `fetch lichess` and `fetch chess.com`.

use crate::stand_in::{Archived, Fault};
use crate::user::{Run, User};

const FETCH: &str = "fetch lichess ann -o my.pgn";
const BOTH: [&str; 2] = [FETCH, "fetch chess.com Ann -o my.pgn"];

fn length_of(count: usize) -> usize {
    count * Archived::numbered(1).on_lichess().len()
}

fn sorted(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.sort_unstable();
    numbers
}

#[test]
fn a_second_fetch_adds_only_new_games_and_leaves_the_notes() {
    for fetch in BOTH {
        let ann = User::with_games(3);
        ann.run(fetch).says(0, "Added 3 games to my.pgn");
        let annotated = ann.read("my.pgn").replace("Qh5", "Qh5 $6 {Too early} (2. Nf3)");
        ann.write("my.pgn", &annotated);
        ann.run(fetch).says(0, "No new games");
        ann.sites.world().archive.extend([4, 5].map(Archived::numbered));
        ann.run(fetch).says(0, "Added 2 games to my.pgn, which now has 5");
        assert!(ann.read("my.pgn").starts_with(&annotated));
        assert_eq!(ann.games_in("my.pgn"), [3, 2, 1, 5, 4]);
    }
}

#[test]
fn a_second_fetch_asks_lichess_only_for_the_two_ends() {
    let ann = User::with_games(9);
    ann.run(FETCH);
    ann.run(FETCH);
    let asked =
        Vec::from_iter(ann.sites.requests("").iter().map(|it| ["since", "until"].map(|name| it.field(name).is_some())));
    assert_eq!(asked, [[false, false], [true, false], [false, true]]);
}

#[test]
fn a_second_fetch_asks_chess_com_only_for_the_last_two_months() {
    let ann = User::with_games(120);
    ann.run(BOTH[1]).says(0, "Added 120 games");
    ann.run(BOTH[1]).says(0, "No new games");
    assert_eq!(["/01/", "/02/", "/03/", "/04/"].map(|month| ann.sites.requests(month).len()), [1, 1, 2, 2]);
}

#[test]
fn a_cut_stream_keeps_its_whole_games_and_the_next_fetch_fills_the_gap() {
    for fault in
        [Fault::CutAfter(length_of(2) + 250), Fault::EndAfter(length_of(2) + 250), Fault::CutAfter(length_of(2))]
    {
        let ann = User::with_games(6);
        ann.sites.fail("games", fault);
        ann.run(FETCH).says(1, "was cut. Added 2 games to my.pgn; fetch again for the rest");
        ann.run("check my.pgn").says(0, "");
        ann.run(FETCH).says(0, "Added 4 games");
        assert_eq!(ann.games_in("my.pgn"), [6, 5, 4, 3, 2, 1]);
    }
}

#[test]
fn no_run_of_cuts_limits_and_new_games_loses_or_doubles_one() {
    for seed in 0..8 {
        let (mut dice, mut count) = (fastrand::Rng::with_seed(seed), 3);
        let (ann, fetch) = (User::with_games(count), BOTH[usize::from(seed % 4 == 3)]);
        for _ in 0..6 {
            let more = dice.usize(..4);
            // Some games share their second, and some are a month apart.
            let archived = |number: usize| Archived {
                time: Archived::numbered(number / 2 * 9 + 4).time,
                ..Archived::numbered(number)
            };
            ann.sites.world().archive.extend((count + 1..=count + more).map(archived));
            count += more;
            let length = length_of(dice.usize(..4)) + [0, 100][dice.usize(..2)];
            dice.bool().then(|| {
                ann.sites.fail(
                    if fetch == FETCH { "games" } else { "pgn" },
                    [Fault::CutAfter, Fault::EndAfter][dice.usize(..2)](length),
                )
            });
            ann.run(&format!("{fetch}{}", ["", "", " --max 2", " --max 5", " --since 2025-01-20"][dice.usize(..5)]));
        }
        ann.sites.recover();
        ann.run(fetch).says(0, "");
        assert_eq!(sorted(ann.games_in("my.pgn")), Vec::from_iter(1..=count), "seed {seed}");
    }
}

#[test]
fn max_means_the_latest_games_however_often_it_is_run() {
    for fetch in BOTH {
        let ann = User::with_games(35);
        ann.sites.world().archive[33].variant = "Atomic";
        ann.run(&format!("{fetch} --max 6")).says(0, "Added 5 games to my.pgn. Left out 1 variant game");
        ann.run(&format!("{fetch} --max 6")).says(0, "No new games");
        ann.run(&format!("{fetch} --max 8 --json")).says(0, "\"added\":2");
        assert_eq!(ann.games_in("my.pgn"), [35, 33, 32, 31, 30, 29, 28]);
    }
}

#[test]
fn since_takes_that_day_and_later_ones() {
    for fetch in BOTH {
        let ann = User::with_games(34);
        ann.run(&format!("{fetch} --since 2025-01-31"));
        assert_eq!(ann.games_in("my.pgn"), [34, 33, 32, 31]);
        ann.run(&format!("{fetch} --since 1999")).says(0, "Added 30 games");
    }
}

#[test]
fn an_old_game_that_ends_after_a_fetch_comes_with_the_next() {
    let ann = User::with_games(5);
    ann.sites.world().archive[1].is_finished = false;
    ann.run(FETCH).says(0, "Left out 1 unfinished game");
    ann.sites.world().archive[1].is_finished = true;
    ann.run(FETCH).says(0, "Added 1 game");
    assert_eq!(ann.games_in("my.pgn"), [5, 4, 3, 1, 2]);
}

#[test]
fn a_game_that_the_file_has_lost_comes_again() {
    let ann = User::with_games(3);
    ann.run(FETCH);
    ann.write("my.pgn", [3, 1].map(|number| Archived::numbered(number).on_lichess()).concat());
    ann.run(FETCH).says(0, "Added 1 game");
}

#[test]
fn the_first_form_of_the_record_of_a_fetch_is_still_read() {
    let ann = User::with_games(3);
    ann.run(FETCH);
    let record =
        std::fs::read_dir(ann.path(".cache/tabiya/fetched")).expect("a folder").flatten().next().expect("a record");
    std::fs::write(record.path(), include_str!("../fixtures/stored/fetched-1.json")).expect("the old record");
    ann.run(FETCH).says(0, "No new games");
    assert_eq!(ann.sites.requests("")[1].field("since"), Some("1735732799999"));
}

#[test]
fn games_are_added_in_the_files_own_line_ends_and_encoding() {
    let ann = User::with_games(1);
    let utf16 = |text: &str| Vec::from_iter(text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    ann.write("my.pgn", utf16("\u{feff}[White \"Zoë\"]\n\n1. d4 *"));
    ann.run(FETCH).says(0, "now has 2");
    let wanted = format!("\u{feff}[White \"Zoë\"]\n\n1. d4 *\n\n{}\n\n", Archived::numbered(1).on_lichess().trim_end());
    assert_eq!(std::fs::read(ann.path("my.pgn")).expect("the file"), utf16(&wanted));
}

#[test]
fn a_file_that_cannot_take_pgn_is_refused_before_any_request() {
    let ann = User::with_games(1);
    ann.write("saved", "{\"version\": 1, \"games\": []}");
    for (name, words) in
        [("my.json", "as PGN"), ("saved", "as PGN"), ("my.pgn.zst", "read-only"), ("no/my.pgn", "no such folder")]
    {
        ann.run(&format!("fetch lichess ann -o {name}")).says(1, words);
    }
    assert!(ann.sites.requests("").is_empty());
}

#[test]
fn an_interrupt_keeps_what_has_come() {
    let ann = User::with_games(5);
    ann.sites.fail("games", Fault::StallAfter(length_of(3) + 9));
    let child = ann.start(FETCH);
    ann.sites.until(|_| !ann.games_in("my.pgn").is_empty());
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().expect("a signal");
    Run::of(child).says(1, "Stopped. Added");
    ann.run(FETCH);
    assert_eq!(ann.games_in("my.pgn"), [5, 4, 3, 2, 1]);
}

#[test]
fn two_fetches_at_once_add_each_game_once() {
    let ann = User::with_games(30);
    [ann.start(FETCH), ann.start(FETCH)].into_iter().for_each(|child| _ = Run::of(child).says(0, ""));
    assert_eq!(sorted(ann.games_in("my.pgn")), Vec::from_iter(1..=30));
}
