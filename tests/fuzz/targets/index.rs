//! The library's index. The input is an index file, whose checksums are put right so that it gets to be decoded.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::scratch::{self, Scratch};
use super::{assert_printable, seeds};
use crate::chess::{Color, Position};
use crate::library::{Error, Index, Library, Openings, Order, Outcome, Query, SortKey, Source};

const GAMES: [&str; 5] = [
    "formats/game.pgn",
    "pgn/nested-variations.pgn",
    "pgn/style-lichess.pgn",
    "pgn/error-illegal-move.pgn",
    "pgn/en-passant-suffix.pgn",
];
const MARKER_BYTES: usize = 16;
/// The directory's layout, in numbers of eight bytes: what ties it to its file and release, all that precedes the
/// blocks, and a block's numbers before and for its sections.
const STAMP: usize = 5;
const HEAD: usize = STAMP;
const BLOCK_HEAD: usize = 8;
const SECTIONS: usize = 28;

struct Shelf {
    _folder: Scratch,
    source: Source,
    library: Library,
    index_path: PathBuf,
    sound_index: Vec<u8>,
    /// Handing each query to another thread would cost more than the query.
    pool: rayon::ThreadPool,
}

thread_local!(static SHELF: Shelf = Shelf::new());

impl Shelf {
    fn new() -> Shelf {
        let folder = Scratch::new();
        let games = GAMES.map(|name| fs::read(seeds::fixture(name)).expect("a fixture")).join(&b'\n');
        let source = Source::open(&scratch::write(&folder.0, "games.pgn", &games)).expect("a file");
        let library = Library::new(&folder.0, 1, Openings::built_in().clone());
        library.open(&source, |_, _| ControlFlow::Continue(())).expect("an index");
        let index_path = fs::read_dir(folder.0.join("library")).into_iter().flatten().flatten().next();
        let index_path = index_path.expect("an index file").path();
        let sound_index = fs::read(&index_path).expect("an index file");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
        Shelf { _folder: folder, source, library, index_path, sound_index, pool }
    }

    /// `input` with the file's stamp, true checksums, and a last section that fills the room that is left.
    fn sealed(&self, input: &[u8]) -> Option<Vec<u8>> {
        let (blocks, mut numbers) = split(input)?;
        numbers.get_mut(..STAMP)?.copy_from_slice(&split(&self.sound_index)?.1[..STAMP]);
        let directory = numbers.get_mut(HEAD..)?.chunks_exact_mut(BLOCK_HEAD + SECTIONS);
        let mut sections = directory.flat_map(|block| &mut block[BLOCK_HEAD..]).peekable();
        let mut rest = blocks.get(MARKER_BYTES..)?;
        while let Some(section) = sections.next() {
            let length = if sections.peek().is_some() { rest.len().min(*section as u32 as usize) } else { rest.len() };
            *section = length_and_checksum(rest.split_off(..length)?);
        }
        let directory: Vec<u8> = numbers.into_iter().flat_map(u64::to_le_bytes).collect();
        Some([blocks, &directory, &length_and_checksum(&directory).to_le_bytes()].concat())
    }
}

/// The marker and the blocks, and the directory's numbers.
fn split(index: &[u8]) -> Option<(&[u8], Vec<u64>)> {
    let (body, &trailer) = index.split_last_chunk()?;
    let (blocks, directory) = body.split_at(body.len().checked_sub(u64::from_le_bytes(trailer) as u32 as usize)?);
    Some((blocks, directory.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect()))
}

fn length_and_checksum(bytes: &[u8]) -> u64 {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    bytes.len() as u64 | u64::from(checksum.sum()) << 32
}

pub fn seeds() -> Vec<Vec<u8>> {
    SHELF.with(|shelf| {
        assert_eq!(shelf.sealed(&shelf.sound_index).as_ref(), Some(&shelf.sound_index), "the layout has changed");
        vec![shelf.sound_index.clone()]
    })
}

pub fn check(input: &[u8]) {
    SHELF.with(|shelf| {
        fs::write(&shelf.index_path, shelf.sealed(input).as_deref().unwrap_or(input)).expect("an index file");
        if let Some(index) = shelf.library.cached(&shelf.source) {
            shelf.pool.install(|| ask(&index)).unwrap_or_else(assert_printable);
        }
    });
}

pub fn typed_criteria() -> Vec<Vec<u8>> {
    ["Pd4 pe6 !Pc* !*d5 Ra7-h8", "KR+ v KRP+", "rook and any pawns against 2 knights", "...Bxh2+", "e8=Q#", "iqp"]
        .map(Vec::from)
        .into()
}

/// The input is what a user types for a pattern, a structure, material, a move or the words of a comment.
pub fn criteria(input: &[u8]) {
    fn read<T: std::str::FromStr<Err = String>>(text: &str) -> Option<T> {
        text.parse().inspect_err(|why| assert_printable(why)).ok()
    }
    let (text, all) = (String::from_utf8_lossy(input), || Query { in_variations: true, ..Query::default() });
    let queries = [
        Query { pieces: read(&text), structure: read(&text), ..all() },
        Query { material: read(&text), ..all() },
        Query { played: read(&text), ..all() },
        Query { comment: text.into(), ..all() },
    ];
    SHELF.with(|shelf| {
        fs::write(&shelf.index_path, &shelf.sound_index).expect("an index file");
        let index = shelf.library.cached(&shelf.source).expect("an index");
        shelf.pool.install(|| queries.iter().for_each(|query| drop(index.search(query).expect("an answer"))));
    });
}

/// A forged index may give wrong answers, but they are in order, within the index, and safe to show.
fn ask(index: &Index) -> Result<(), Error> {
    const SHOWN: usize = 8;
    let (start, all) = (Position::default(), Query::default);
    let after_e4 = start.after(start.parse_move("e4").expect("a move"));
    let player = || Query { player: "w".into(), ..all() };
    for query in [
        all(),
        Query { position: Some(after_e4), ..all() },
        Query { material: "KRR v KRR".parse().ok(), ..all() },
        Query { pieces: "Pe4 !pd*".parse().ok(), lasting: "2".parse().ok(), in_variations: true, ..all() },
        Query { played: "Nf3".parse().ok(), comment: "t".into(), in_variations: true, ..all() },
        Query { played: "Qf7#".parse().ok(), structure: "iqp".parse().ok(), ..all() },
        Query { color: Some(Color::White), outcome: Some(Outcome::Win), ..player() },
        Query { from: "1900".parse().ok(), ratings: "1000-3000".parse().ok(), opening: "C20".parse().ok(), ..all() },
        Query { words: "a 2".into(), is_broken: true, ..all() },
    ] {
        let mut hits = index.search(&query)?;
        assert!(hits.is_sorted_by(|a, b| a.game < b.game) && hits.iter().all(|hit| hit.number() <= index.games()));
        hits.truncate(SHOWN);
        for row in index.rows(&hits)? {
            assert_printable(format!("{} {} {} {}", row.pairing(), row.event, row.date, row.opening.name));
        }
    }
    for query in [all(), player()] {
        let statistics = index.statistics_within(&query, None)?;
        assert_printable(statistics.heading());
        statistics.groups.iter().for_each(|group| assert_printable(&group.key));
    }
    for position in [start, after_e4] {
        index.explore(&position, &all())?.moves.iter().for_each(|continuation| assert_printable(&continuation.san));
    }
    let hits: Vec<_> = index.search(&all())?.into_iter().take(SHOWN).collect();
    for key in [SortKey::White, SortKey::BlackRating, SortKey::Length, SortKey::Date, SortKey::Opening] {
        assert_eq!(index.sorted(hits.clone(), Order { key, is_descending: true })?.len(), hits.len());
    }
    hits.last().map_or(Ok(()), |&hit| index.open_game(hit, true).map(drop))
}
