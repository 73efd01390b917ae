use super::*;
use crate::storage::open_game;

fn assert_is_true_of(index: &Index, sample: &SampleLibrary) {
    let (hits, entries) = (index.search(&Query::default()).expect("hits"), sample.entries());
    let places: Vec<_> =
        index.places(&hits).expect("places").into_iter().map(|place| (place.line, place.range)).collect();
    assert_eq!(places, entries.iter().map(|entry| (entry.line(), entry.range())).collect::<Vec<_>>());
    let ends: Vec<_> = index.rows(&hits).expect("rows").iter().map(|row| row.board.map(|end| end.board)).collect();
    assert_eq!(ends, entries.iter().map(|entry| Some(entry.summarize(false).end.board)).collect::<Vec<_>>());
}

#[test]
fn an_edit_reads_only_the_games_near_it() {
    let mut games = random_games(2, 300);
    let sample = SampleLibrary::of(as_file(&games));
    assert_eq!(sample.index().reused, 0);
    assert!(sample.library.cached(&sample.source()).is_some());
    let edits: [fn(&mut Vec<Game>); 5] = [
        |games| games.push(Game::default()),
        |games| games[150].set_tag("Annotator", "A longer tag"),
        |games| drop(games.remove(0)),
        |games| [40, 260].into_iter().for_each(|at| games.insert(at, Game::default())),
        |games| games.truncate(280),
    ];
    for edit in edits {
        edit(&mut games);
        sample.set(as_file(&games));
        let index = sample.index();
        assert!(index.reused > 230, "{}", index.reused);
        assert_is_true_of(&index, &sample);
        assert_is_true_of(&sample.index(), &sample);
    }
}

#[test]
fn a_change_of_the_same_length_is_seen() {
    let sample = SampleLibrary::of("1. e4 *");
    let (index, written) =
        (sample.index(), fs::metadata(&sample.path).and_then(|file| file.modified()).expect("a time"));
    // The system's clock for files moves in ticks.
    std::thread::sleep(std::time::Duration::from_millis(20));
    sample.set("1. d4 *");
    if cfg!(unix) {
        fs::File::open(&sample.path).and_then(|file| file.set_modified(written)).expect("a time");
    }
    assert!(!index.is_current() && index.open_game(Hit::whole_game(1), true).is_err());
    assert_eq!(sample.find(at(after("d4"))), [1]);
}

#[test]
fn damage_anywhere_never_gives_a_wrong_answer() {
    let sample = SampleLibrary::of(as_file(&random_games(3, 20)));
    let rows = |index: Index| index.rows(&index.search(&at(Position::default()))?);
    let (right, path) = (rows(sample.index()), sample.cache_files().remove(0));
    let (whole, mut found) = (fs::read(&path).expect("an index"), 0);
    for at in (0..whole.len()).step_by(23) {
        let mut bytes = whole.clone();
        if at % 5 == 0 {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 0x10
        }
        fs::write(&path, bytes).expect("an index");
        let answer = rows(sample.index());
        found += usize::from(answer == Err(Error::Damaged));
        assert!(answer == right || answer == Err(Error::Damaged), "at {at}");
    }
    sample.library.discard(&sample.source());
    assert!(found > 0 && rows(sample.index()) == right);
}

#[test]
fn a_stopped_index_is_taken_up_again() {
    let sample = SampleLibrary::of(as_file(&random_games(4, 300)));
    let watch = |index: &Index, _| if index.games() > 100 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    assert_eq!(sample.library.open(&sample.source(), watch).err(), Some(Error::Cancelled));
    let index = sample.index();
    assert!(index.reused > 100);
    assert_is_true_of(&index, &sample);
}

#[test]
fn the_cache_keeps_within_its_cap_and_is_never_needed() {
    let mut sample = SampleLibrary::of("1. e4 *");
    sample.index();
    let first = sample.cache_files();
    fs::write(&first[0], vec![0; 1 << 20]).expect("an index");
    let with = |folder: &str, cap| Library::new(&sample.folder.path().join(folder), cap, Openings::built_in().clone());
    let (small, none, unwritable) = (with("cache", 1), with("cache", 0), with("games.pgn/cache", 9));
    (sample.library, sample.path) = (small, sample.path.with_extension("other"));
    sample.set("1. d4 *");
    sample.index();
    assert!(sample.cache_files().len() == 1 && sample.cache_files() != first);
    for library in [none, unwritable] {
        sample.library = library;
        sample.set("1. c4 *\n\n1. c4 e5 *");
        assert_eq!((sample.find(at(after("c4 e5"))), sample.cache_files()), (vec![2], vec![]));
    }
}

#[test]
fn programs_can_index_the_same_file_at_once() {
    let sample = SampleLibrary::of(as_file(&random_games(5, 60)));
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| assert_is_true_of(&sample.index(), &sample)))));
    assert_eq!(sample.cache_files().len(), 1);
}

#[test]
fn a_game_opens_from_the_index_as_from_the_file() {
    let text = as_file(&random_games(6, 40)) + "{Before}\n[Event \"Broken\"]\n\n1. e4 e5\n2. Ke3 *\n";
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.replace('\n', "\r\n").into_bytes(), wide, zstd::encode_all(text.as_bytes(), 1).expect("bytes")] {
        let sample = SampleLibrary::of(bytes);
        for number in [1, 33, 41, 42] {
            let by_scan = open_game(&sample.path, number).map_err(Error::from);
            assert_eq!(sample.index().open_game(Hit::whole_game(number), true), by_scan);
        }
    }
}

/// If this fails, the format has changed: give it a new version and a new fixture.
#[test]
fn the_format_is_that_of_version_3() {
    let mut sample = SampleLibrary::of(
        "[White \"Tal\"]\n[Date \"1960\"]\n[BlackElo \"2600\"]\n\n1. e4 d5 (1... c5 {Sharp}) 2. exd5 1-0\n\n1. Ke2 *",
    );
    let openings = Openings::parse("B01\tScandinavian\te4 d5").expect("a table");
    sample.library = Library::new(&sample.folder.path().join("cache"), 1, openings);
    sample.index();
    let mut bytes = fs::read(&sample.cache_files()[0]).expect("an index");
    // The stamp, the recipe and the checksum over them differ from one run or release to the next.
    let end = bytes.len() - 8;
    let directory = end - usize::from(u16::from_le_bytes([bytes[end], bytes[end + 1]]));
    bytes[directory..directory + 40].fill(0);
    bytes[end + 4..].fill(0);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stored/library-3.index");
    if std::env::var_os("TABIYA_BLESS").is_some() {
        fs::write(fixture, &bytes).expect("a fixture");
    }
    assert_eq!(bytes, fs::read(fixture).expect("a fixture"));
}

#[test]
fn an_index_of_another_version_is_made_again() {
    let sample = SampleLibrary::of("1. e4 *");
    sample.index();
    let path = sample.cache_files().remove(0);
    let ours = fs::read(&path).expect("an index");
    fs::write(&path, [b"tabiya index 1", &ours[14..]].concat()).expect("an index");
    assert!(sample.library.cached(&sample.source()).is_none());
    assert_eq!((sample.find(at(after("e4"))), fs::read(&path).expect("an index")), (vec![1], ours));
}

#[test]
fn a_stored_index_of_an_earlier_version_is_made_again() {
    let sample = SampleLibrary::of("1. e4 *");
    sample.index();
    for version in [1, 2] {
        let fixture = format!("{}/tests/fixtures/stored/library-{version}.index", env!("CARGO_MANIFEST_DIR"));
        fs::write(&sample.cache_files()[0], fs::read(fixture).expect("a fixture")).expect("an index");
        assert_eq!((sample.find(at(after("e4"))), sample.cache_files().len()), (vec![1], 1));
        assert!(sample.library.cached(&sample.source()).is_some());
    }
}
