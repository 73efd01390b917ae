use super::*;
use crate::chess::{Color, PieceKind};
use crate::game::NodeId;

fn main_line(game: &Game) -> Vec<Position> {
    std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).map(|node| *game.position(node)).collect()
}

fn material(position: &Position, color: Color) -> String {
    let men = |kind: PieceKind| kind.letter().to_string().repeat(position.board().pieces(color, kind).len() as usize);
    PieceKind::ALL.map(men).concat()
}

#[test]
fn positions_and_material_are_found_wherever_a_replay_finds_them() {
    let sample = SampleLibrary::of(as_file(&random_games(1, 150)));
    let lines: Vec<_> = sample.entries().iter().map(|entry| main_line(&entry.read().game)).collect();
    let index = sample.index();
    let assert_finds = |query: Query, fits: &dyn Fn(&Position) -> bool| {
        let first = |(game, line): (usize, &Vec<Position>)| Some((game + 1, Some(line.iter().position(fits)?)));
        let found: Vec<_> = index.search(&query).expect("hits").iter().map(|hit| (hit.number(), hit.ply())).collect();
        assert_eq!(found, lines.iter().enumerate().filter_map(first).collect::<Vec<_>>(), "{query:?}");
    };
    for (number, line) in lines.iter().enumerate() {
        let (middle, last) = (&line[number % line.len()], &line[line.len() - 1]);
        for target in [&line[number % 7 % line.len()], middle, last] {
            assert_finds(at(*target), &|other| (other.board(), other.turn()) == (target.board(), target.turn()));
        }
        if number % 6 == 1 {
            let sides = |position: &Position| Color::ALL.map(|color| material(position, color));
            let [white, black] = sides(middle);
            let query = Query { material: format!("{black} v {white}").parse().ok(), ..Query::default() };
            assert_finds(query, &|other| sides(other) == [&*white, &*black] || sides(other) == [&*black, &*white]);
        }
    }
}

#[test]
fn transpositions_count_and_variations_and_repeats_do_not() {
    let sample = SampleLibrary::of(
        "1. d4 Nf6 2. Nf3 d5 1-0\n\n1. Nf3 Nf6 2. d4 Ng8 3. Ng1 Nf6 4. Nf3 g6 0-1\n\n1. d4 Nf6 2. c4 (2. Nf3) *\n\n\
         1. d4 Nf6 2. Nf3 1/2-1/2\n\n1. d4 Nf6 2. Nf3 d5 3. Ke3 *\n\n1. d4 -- 2. Nf3 Nf6 3. -- d5 *",
    );
    assert_eq!(sample.find(at(after("d4 Nf6 Nf3"))), [1, 2, 4, 5, 6]);
    let found = sample.index().explore(&after("d4 Nf6 Nf3"), &Query::default()).expect("moves");
    let moves: Vec<_> = found.moves.iter().map(|row| (row.san.as_str(), row.tally.games, row.tally.wins)).collect();
    assert_eq!(moves, [("d5", 3, 1), ("Ng8", 1, 0)]);
    assert_eq!(found.total, Tally { games: 5, wins: 1, draws: 1, losses: 1 });
    assert_eq!(sample.find(Query { is_broken: true, ..Query::default() }), [5]);
}

#[test]
fn a_move_is_named_even_where_the_position_lacks_the_right() {
    let index = SampleLibrary::of("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O *").index();
    let position = "4k3/8/8/8/8/8/8/4K2R w - - 0 1".parse().expect("a position");
    assert_eq!(index.explore(&position, &Query::default()).expect("moves").moves[0].san, "O-O");
}

#[test]
fn a_game_with_no_start_is_listed_but_reaches_nothing() {
    let sample = SampleLibrary::of("[FEN \"nonsense\"]\n\n1. e4 *\n\n[Event \"Fine\"]\n\n1. e4 *");
    assert_eq!((sample.find(Query::default()), sample.find(at(Position::default()))), (vec![1, 2], vec![2]));
}

#[test]
fn every_format_is_indexed() {
    let game =
        Content::Game(Reader::new(&b"1. e4 c5 *"[..]).expect("text").flatten().next().expect("a game").read().game);
    for format in Format::ALL {
        let sample = SampleLibrary::of(format.write(&game));
        assert_eq!(sample.find(at(after("e4 c5"))), [1], "{format}");
        assert_eq!(
            sample.index().open_game(Hit::whole_game(1), true),
            Ok(crate::storage::open_game(&sample.path, 1).expect("a game"))
        );
    }
}

#[test]
fn openings_are_named_by_position() {
    let table = Openings::built_in();
    let name = |moves| table.at(&after(moves)).map(Opening::to_string);
    assert_eq!(name("Nf3 Nc6 e4 e5 Bb5").as_deref(), Some("C60 Ruy Lopez"));
    assert_eq!((name(""), name("a3 h6 h3")), (None, None));
    let lines: Vec<_> = include_str!("../../../assets/openings.tsv").lines().skip(1).collect();
    assert!(lines.len() >= 300);
    for line in lines {
        let fields: Vec<_> = line.split('\t').collect();
        let moves: Vec<_> = fields[2].split(' ').filter(|word| !word.ends_with('.')).collect();
        assert_eq!(table.at(&after(&moves.join(" "))).map(|opening| opening.name.as_str()), Some(fields[1]));
    }
    let reordered = Openings::parse("pgn\tECO\tname\r1.e4\tB00\tMine\r").expect("a table");
    assert_eq!(reordered.at(&after("e4")).map(Opening::to_string).as_deref(), Some("B00 Mine"));
    let refusal = Openings::parse("eco\tname\tpgn\nA00\tOdd\t1. e5").expect_err("an illegal move");
    assert!(refusal.0 == 2 && refusal.1.starts_with("e5: "), "{refusal:?}");
}

#[test]
fn a_game_that_is_in_the_file_twice_is_one_of_the_top_games_once() {
    let games: String = (0..24).map(|at| format!("[WhiteElo \"{}\"]\n\n1. e4 *\n\n", 2000 + at % 12)).collect();
    let found = SampleLibrary::of(games).index().explore(&Position::default(), &Query::default()).expect("an answer");
    let numbers: Vec<_> = found.top_games.iter().map(|game| game.hit.number()).collect();
    assert_eq!((found.total.games, numbers), (24, vec![12, 11, 10, 9, 8, 7, 6, 5]));
}
