//! `fetch puzzles`.

use crate::stand_in::Fault;
use crate::user::User;

const DATABASE: &str = ".cache/tabiya/puzzles/lichess_db_puzzle.csv.zst";

fn publish(ann: &User, count: usize) -> Vec<u8> {
    let row = |number| {
        format!(
            "own{number},6k1/p4ppp/8/8/8/8/8/3R2K1 b - - 0 1,a7a6 d1d8,1500,80,90,{},mateIn1,,\n",
            fastrand::Rng::with_seed(number as u64).u64(..)
        )
    };
    let table = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n".to_owned()
        + &(0..count).map(row).collect::<String>();
    ann.sites.world().puzzles = zstd::encode_all(table.as_bytes(), 1).expect("packed");
    ann.sites.world().puzzles.clone()
}

#[test]
fn a_cut_download_goes_on_where_it_stopped() {
    for fault in [Fault::CutAfter(500), Fault::EndAfter(500)] {
        let ann = User::with_games(0);
        let packed = publish(&ann, 100);
        ann.sites.fail("puzzle", fault);
        ann.run("fetch puzzles").says(1, "again to go on from there");
        assert!(!ann.path(DATABASE).exists());
        ann.run("fetch puzzles").says(0, "Downloaded 100 puzzles");
        assert_eq!(ann.sites.requests("")[1].header("range"), Some("bytes=500-"));
        assert_eq!(std::fs::read(ann.path(DATABASE)).expect("the database"), packed);
        ann.run("fetch puzzles").says(0, "up to date");
    }
}

#[test]
fn a_new_edition_is_not_joined_to_half_of_the_old() {
    let ann = User::with_games(0);
    publish(&ann, 100);
    ann.sites.fail("puzzle", Fault::CutAfter(500));
    ann.run("fetch puzzles");
    publish(&ann, 120);
    ann.run("fetch puzzles").says(0, "Downloaded 120 puzzles");
}

#[test]
fn what_is_not_the_database_leaves_the_old_one() {
    let ann = User::with_games(0);
    let packed = publish(&ann, 3);
    ann.run("fetch puzzles");
    ann.sites.fail("puzzle", Fault::Instead(200, "<html>A hotel's login page</html>".into()));
    ann.run("fetch puzzles").says(1, "not a table of puzzles");
    assert_eq!(std::fs::read(ann.path(DATABASE)).expect("the database"), packed);
}

#[test]
fn puzzles_then_draw_on_it() {
    let ann = User::with_games(0);
    publish(&ann, 3);
    ann.pipe("fetch-puzzles\npuzzles\nboard\n", "plain").says(0, "Downloaded 3 puzzles").says(0, "Puzzle own");
}
