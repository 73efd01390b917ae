use super::*;
use crate::storage::open_game;

/// The library's path is a folder that has these files.
fn folder_of(files: &[(&str, &[u8])]) -> SampleLibrary {
    let mut sample = SampleLibrary::of("");
    sample.path = sample.folder.path().join("club");
    files.iter().for_each(|(name, bytes)| put(&sample, name, bytes));
    sample
}

fn put(sample: &SampleLibrary, name: &str, bytes: &[u8]) {
    let path = sample.path.join(name);
    fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| fs::write(path, bytes)).expect("a file");
}

fn packed(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).expect("bytes")
}

#[test]
fn each_game_of_a_folder_opens_as_a_game_of_its_own_file() {
    let many = as_file(&random_games(9, 30));
    let sample = folder_of(&[
        ("round10.pgn", b"1. c4 *"),
        ("round2.pgn", many.as_bytes()),
        ("2019/old.pgn.zst", &packed("1. f4 *\n\n1. g3 *")),
        ("empty.pgn", b""),
        ("README.txt", b"The club meets on Mondays."),
        ("script.txt", b"e2 e4\ne7 e5\n"),
        (".hidden/x.pgn", b"1. h4 *"),
    ]);
    let index = sample.index();
    assert_eq!((index.games(), index.broken_games()), (34, 0));
    let homes = [(1, "round2.pgn", 1), (30, "round2.pgn", 30), (31, "round10.pgn", 1), (32, "script.txt", 1)];
    for (number, file, own) in homes.into_iter().chain([(34, "2019/old.pgn.zst", 2)]) {
        assert_eq!(index.open_game(Hit::whole_game(number), true).ok(), open_game(&sample.path.join(file), own).ok());
    }
    let places = index.places(&[34, 33, 31, 34].map(Hit::whole_game)).expect("places");
    let texts: Vec<_> = index.entries(&places).expect("games").flatten().map(|entry| as_pgn(&entry)).collect();
    assert_eq!(texts, ["1. g3 *", "1. f4 *", "1. c4 *", "1. g3 *"]);
}

#[test]
fn only_the_files_that_have_changed_are_read_again() {
    let sample = folder_of(&[("b.pgn.zst", &packed("1. e4 *\n\n1. d4 *")), ("c.pgn", b"1. c4 *")]);
    let first = sample.index();
    assert!(first.is_current() && sample.library.cached(&sample.source()).is_some());
    put(&sample, "a.pgn", b"1. f4 *");
    assert!(!first.is_current());
    assert_eq!((sample.index().reused, sample.find(at(after("d4")))), (3, vec![3]));
    put(&sample, "c.pgn", b"1. d4 d5 *");
    assert!(first.open_game(Hit::whole_game(3), true).is_err());
    fs::remove_file(sample.path.join("a.pgn")).expect("a file");
    assert_eq!((sample.index().reused, sample.find(at(after("d4")))), (2, vec![2, 3]));
    assert_eq!(sample.cache_files().len(), 1);
}

#[test]
fn a_damaged_file_is_named_and_keeps_no_other_out() {
    let sample = folder_of(&[("a.pgn.zst", &packed("1. e4 *")[..9]), ("b.pgn", b"1. d4 *")]);
    for _ in 0..2 {
        let index = sample.index();
        assert_eq!((index.games(), index.damage.map(|damage| damage.path)), (1, Some(sample.path.join("a.pgn.zst"))));
    }
}

#[test]
fn a_folder_that_was_stopped_in_a_file_is_whole_the_next_time() {
    let games = as_file(&random_games(10, 100));
    let sample = folder_of(&[("a.pgn", b"1. e4 *"), ("b.pgn", games.as_bytes()), ("c.pgn", b"1. d4 *")]);
    for stop in [20, 90] {
        let watch =
            |index: &Index, _| if index.games() > stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(sample.library.open(&sample.source(), watch).err(), Some(Error::Cancelled));
    }
    assert_eq!(sample.index().games(), 102);
}

#[test]
fn a_folder_with_no_games_says_so() {
    for name in ["photo.png", "notes.txt"] {
        let sample = folder_of(&[(name, b"Not a game.")]);
        let outcome = Source::open(&sample.path)
            .and_then(|source| sample.library.open(&source, |_, _| ControlFlow::Continue(())));
        assert!(outcome.is_err_and(|error| error.to_string().ends_with("no files of games")));
    }
}
