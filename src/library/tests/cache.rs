use super::*;
use crate::storage::open_game;

fn assert_is_true_of(index: &Index, shelf: &Shelf) {
    let (hits, entries) = (index.search(&Query::default()).expect("hits"), shelf.entries());
    let places: Vec<_> =
        index.places(&hits).expect("places").into_iter().map(|place| (place.line, place.range)).collect();
    assert_eq!(places, entries.iter().map(|entry| (entry.line(), entry.range())).collect::<Vec<_>>());
    let ends: Vec<_> = index.rows(&hits).expect("rows").iter().map(|row| row.board.map(|end| end.board)).collect();
    assert_eq!(ends, entries.iter().map(|entry| Some(entry.summarize(false).end.board)).collect::<Vec<_>>());
}

#[test]
fn an_edit_reads_only_the_games_near_it() {
    let mut games = random_games(2, 300);
    let shelf = Shelf::of(as_file(&games));
    assert_eq!(shelf.index().reused, 0);
    assert!(shelf.library.cached(&shelf.source()).is_some());
    let edits: [fn(&mut Vec<Game>); 5] = [
        |games| games.push(Game::default()),
        |games| games[150].set_tag("Annotator", "A longer tag"),
        |games| drop(games.remove(0)),
        |games| [40, 260].into_iter().for_each(|at| games.insert(at, Game::default())),
        |games| games.truncate(280),
    ];
    for edit in edits {
        edit(&mut games);
        shelf.set(as_file(&games));
        let index = shelf.index();
        assert!(index.reused > 230, "{}", index.reused);
        assert_is_true_of(&index, &shelf);
        assert_is_true_of(&shelf.index(), &shelf);
    }
}

#[test]
fn a_change_of_the_same_length_is_seen() {
    let shelf = Shelf::of("1. e4 *");
    let (index, written) = (shelf.index(), fs::metadata(&shelf.path).and_then(|file| file.modified()).expect("a time"));
    // The system's clock for files moves in ticks.
    std::thread::sleep(std::time::Duration::from_millis(20));
    shelf.set("1. d4 *");
    if cfg!(unix) {
        fs::File::open(&shelf.path).and_then(|file| file.set_modified(written)).expect("a time");
    }
    assert!(!index.is_current() && index.open_game(Hit::whole_game(1), true).is_err());
    assert_eq!(shelf.find(at(after("d4"))), [1]);
}

#[test]
fn damage_anywhere_never_gives_a_wrong_answer() {
    let shelf = Shelf::of(as_file(&random_games(3, 20)));
    let rows = |index: Index| index.rows(&index.search(&at(Position::default()))?);
    let (right, path) = (rows(shelf.index()), shelf.cache_files().remove(0));
    let (whole, mut found) = (fs::read(&path).expect("an index"), 0);
    for at in (0..whole.len()).step_by(23) {
        let mut bytes = whole.clone();
        if at % 5 == 0 {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 0x10
        }
        fs::write(&path, bytes).expect("an index");
        let answer = rows(shelf.index());
        found += usize::from(answer == Err(Error::Damaged));
        assert!(answer == right || answer == Err(Error::Damaged), "at {at}");
    }
    shelf.library.discard(&shelf.source());
    assert!(found > 0 && rows(shelf.index()) == right);
}

#[test]
fn a_stopped_index_is_taken_up_again() {
    let shelf = Shelf::of(as_file(&random_games(4, 300)));
    let watch = |index: &Index, _| if index.games() > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(shelf.library.open(&shelf.source(), watch).err(), Some(Error::Cancelled));
    let index = shelf.index();
    assert!(index.reused > 100);
    assert_is_true_of(&index, &shelf);
}

#[test]
fn the_cache_keeps_within_its_cap_and_is_never_needed() {
    let mut shelf = Shelf::of("1. e4 *");
    shelf.index();
    let first = shelf.cache_files();
    fs::write(&first[0], vec![0; 1 << 20]).expect("an index");
    let with = |folder: &str, cap| Library::new(&shelf.folder.path().join(folder), cap, Openings::built_in().clone());
    let (small, none, unwritable) = (with("cache", 1), with("cache", 0), with("games.pgn/cache", 9));
    (shelf.library, shelf.path) = (small, shelf.path.with_extension("other"));
    shelf.set("1. d4 *");
    shelf.index();
    assert!(shelf.cache_files().len() == 1 && shelf.cache_files() != first);
    for library in [none, unwritable] {
        shelf.library = library;
        shelf.set("1. c4 *\n\n1. c4 e5 *");
        assert_eq!((shelf.find(at(after("c4 e5"))), shelf.cache_files()), (vec![2], vec![]));
    }
}

#[test]
fn programs_can_index_the_same_file_at_once() {
    let shelf = Shelf::of(as_file(&random_games(5, 60)));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| assert_is_true_of(&shelf.index(), &shelf)))));
    assert_eq!(shelf.cache_files().len(), 1);
}

#[test]
fn a_game_opens_from_the_index_as_from_the_file() {
    let text = as_file(&random_games(6, 40)) + "{Before}\n[Event \"Broken\"]\n\n1. e4 e5\n2. Ke3 *\n";
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.replace('\n', "\r\n").into_bytes(), wide, zstd::encode_all(text.as_bytes(), 1).expect("bytes")] {
        let shelf = Shelf::of(bytes);
        for number in [1, 33, 41, 42] {
            let by_scan = open_game(&shelf.path, number).map_err(Error::from);
            assert_eq!(shelf.index().open_game(Hit::whole_game(number), true), by_scan);
        }
    }
}

/// If this fails, the format has changed: give it a new version and a new fixture.
#[test]
fn the_format_is_that_of_version_2() {
    let mut shelf =
        Shelf::of("[White \"Tal\"]\n[Date \"1960\"]\n[BlackElo \"2600\"]\n\n1. e4 d5 2. exd5 1-0\n\n1. Ke2 *");
    let openings = Openings::parse("B01\tScandinavian\te4 d5").expect("a table");
    shelf.library = Library::new(&shelf.folder.path().join("cache"), 1, openings);
    shelf.index();
    let mut bytes = fs::read(&shelf.cache_files()[0]).expect("an index");
    // The stamp, the recipe and the checksum over them differ from one run or release to the next.
    let end = bytes.len() - 8;
    let directory = end - usize::from(u16::from_le_bytes([bytes[end], bytes[end + 1]]));
    bytes[directory..directory + 40].fill(0);
    bytes[end + 4..].fill(0);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stored/library-2.index");
    if std::env::var_os("TABIYA_BLESS").is_some() {
        fs::write(fixture, &bytes).expect("a fixture");
    }
    assert_eq!(bytes, fs::read(fixture).expect("a fixture"));
}

#[test]
fn an_index_of_another_version_is_made_again() {
    let shelf = Shelf::of("1. e4 *");
    shelf.index();
    let path = shelf.cache_files().remove(0);
    let ours = fs::read(&path).expect("an index");
    fs::write(&path, [b"tabiya index 1", &ours[14..]].concat()).expect("an index");
    assert!(shelf.library.cached(&shelf.source()).is_none());
    assert_eq!((shelf.find(at(after("e4"))), fs::read(&path).expect("an index")), (vec![1], ours));
}

#[test]
fn a_stored_index_of_version_1_is_made_again() {
    let shelf = Shelf::of("1. e4 *");
    shelf.index();
    fs::write(&shelf.cache_files()[0], include_bytes!("../../../tests/fixtures/stored/library-1.index"))
        .expect("an index");
    assert_eq!(shelf.find(at(after("e4"))), [1]);
}
