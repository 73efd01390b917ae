//! Against the tables of three pieces in `tests/fixtures/syzygy`.

use super::*;
use crate::chess::{Color, PieceKind, Setup, Square};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/syzygy");

fn tables() -> Tablebases {
    Tablebases::open(Path::new(FOLDER)).unwrap()
}

/// A copy of the tables, in which `change` has been made to one file.
fn changed(name: &str, change: impl FnOnce(&mut Vec<u8>)) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(FOLDER).unwrap().flatten() {
        fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    let mut bytes = fs::read(folder.path().join(name)).unwrap();
    change(&mut bytes);
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn probe_in(folder: &Path, fen: &str) -> Result<Lookup, TableError> {
    Tablebases::open(folder)?.probe(&fen.parse().unwrap())
}

fn random_positions(kind: PieceKind, count: usize) -> impl Iterator<Item = Position> {
    let mut dice = fastrand::Rng::with_seed(1);
    let attempt = move || {
        let mut setup = Setup { turn: Color::ALL[dice.usize(..2)], ..Setup::default() };
        for piece in
            [kind.of(Color::ALL[dice.usize(..2)]), PieceKind::King.of(Color::White), PieceKind::King.of(Color::Black)]
        {
            setup.board.set(Square::at(dice.u8(..64)), Some(piece));
        }
        setup.validate().ok().filter(|position| position.board().occupied().len() == 3)
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}

#[test]
fn the_answers_are_those_of_another_reader() {
    let tables = tables();
    for line in include_str!("../../../tests/fixtures/syzygy/answers.txt").lines() {
        let (fen, answer) = line.split_once("; ").unwrap();
        let probe = tables.probe(&fen.parse().unwrap()).unwrap().unwrap();
        assert_eq!(format!("{} {}", probe.outcome as i8, probe.dtz.unwrap()), answer, "{fen}");
    }
}

#[test]
fn a_pawn_wins_just_where_our_own_solution_says() {
    let tables = tables();
    for position in random_positions(PieceKind::Pawn, 2_000) {
        let is_decisive = tables.outcome(&position).unwrap() != TableOutcome::Draw;
        assert_eq!(is_decisive, crate::engine::eval::evaluate(&position) != 0, "{position}");
    }
}

#[test]
fn a_position_is_as_good_as_its_best_move() {
    let tables = tables();
    for position in
        [PieceKind::Pawn, PieceKind::Rook, PieceKind::Queen].into_iter().flat_map(|it| random_positions(it, 40))
    {
        let Probe { outcome, dtz, moves, .. } = tables.probe(&position).unwrap().unwrap();
        let Some(best) = moves.first() else { continue };
        assert_eq!(best.outcome, outcome, "{position}");
        // A table may round a distance up by one.
        assert!(best.dtz.unwrap().abs_diff(dtz.unwrap()) <= 1, "{position}");
    }
}

#[test]
fn a_cut_short_or_foreign_file_is_named() {
    let rook = fs::read(Path::new(FOLDER).join("KRvK.rtbw")).unwrap();
    type Damage<'a> = &'a dyn Fn(&mut Vec<u8>);
    let cases: [(Damage, TableFault); 5] = [
        (&|bytes| bytes.truncate(bytes.len() - 64), TableFault::CutShort),
        (&|bytes| bytes.truncate(20), TableFault::CutShort),
        (&|bytes| bytes.clear(), TableFault::CutShort),
        (&|bytes| *bytes = b"<html>Not found</html>".into(), TableFault::Foreign),
        (&|bytes| bytes.clone_from(&rook), TableFault::Foreign),
    ];
    for (change, fault) in cases {
        let folder = changed("KQvK.rtbw", change);
        let error = probe_in(folder.path(), "8/8/8/3k4/8/8/8/Q3K3 w").unwrap_err();
        assert!(error.fault == fault && error.to_string().contains("KQvK.rtbw"), "{error}");
        assert_eq!(
            Tablebases::open(folder.path()).unwrap().check_each().filter_map(Result::err).collect::<Vec<_>>(),
            [error]
        );
    }
}

#[test]
fn without_its_table_of_distances_a_position_still_has_its_outcome() {
    let folder = changed("KRvK.rtbz", |_| {});
    fs::remove_file(folder.path().join("KRvK.rtbz")).unwrap();
    let probe = probe_in(folder.path(), "8/8/8/3k4/8/8/8/R3K3 w").unwrap().unwrap();
    assert_eq!((probe.outcome, probe.dtz), (TableOutcome::Win, None));
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let mut dice = fastrand::Rng::with_seed(1);
    for (name, kind) in
        [("KPvK.rtbw", PieceKind::Pawn), ("KPvK.rtbz", PieceKind::Pawn), ("KQvK.rtbw", PieceKind::Queen)]
    {
        let (folder, mut errors) = (changed(name, |_| {}), 0);
        let whole = fs::read(folder.path().join(name)).unwrap();
        for round in 0..150 {
            let mut bytes = whole.clone();
            // The heading is at the start, and has most to go wrong.
            bytes[dice.usize(..if round % 2 == 0 { 80 } else { whole.len() })] = dice.u8(..);
            fs::write(folder.path().join(name), bytes).unwrap();
            let tables = Tablebases::open(folder.path()).unwrap();
            errors += random_positions(kind, 6).filter(|position| tables.probe(position).is_err()).count();
        }
        assert!(errors > 0, "{name}");
    }
}

#[test]
fn a_win_that_would_take_too_long_is_called_a_draw() {
    let verdict = |clock| {
        let probe = probe_in(Path::new(FOLDER), &format!("8/8/8/3k4/8/8/8/R3K3 w - - {clock} 90")).unwrap().unwrap();
        probe.verdict(Color::White)
    };
    assert_eq!([verdict(60), verdict(90)], ["White wins", "A draw by the 50-move rule"]);
}
