use super::*;
use crate::chess::{Color, PieceKind};
use crate::game::NodeId;

fn all() -> Query {
    Query::default()
}

fn pieces(text: &str) -> Query {
    Query { pieces: Some(text.parse().expect("a pattern")), ..all() }
}

fn material(text: &str) -> Query {
    Query { material: Some(text.parse().expect("material")), ..all() }
}

fn played(text: &str) -> Query {
    Query { played: Some(text.parse().expect("a move")), ..all() }
}

fn from_fens(fens: &[&str]) -> SampleLibrary {
    SampleLibrary::of(fens.iter().map(|fen| format!("[FEN \"{fen} w - - 0 1\"]\n\n*\n\n")).collect::<String>())
}

/// Random games, some with variations, as they are read back.
struct Forest {
    games: Vec<Game>,
    index: Index,
    _sample: SampleLibrary,
}

impl Forest {
    fn new() -> Forest {
        let (mut games, mut dice) = (random_games(7, 60), fastrand::Rng::with_seed(8));
        for game in games.iter_mut().step_by(2) {
            for _ in 0..8 {
                let mut node = dice.choice(game.all_nodes().collect::<Vec<_>>()).expect("a node");
                for _ in 0..dice.usize(..12) {
                    let Some(mv) = dice.choice(game.position(node).move_list()) else { break };
                    node = game.add_move(node, mv).expect("a legal move");
                }
            }
        }
        let sample = SampleLibrary::of(as_file(&games));
        let games = sample.entries().iter().map(|entry| entry.read().game).collect();
        Forest { games, index: sample.index(), _sample: sample }
    }

    /// `matched` says where a game matches, given the node at which that is first certain.
    fn assert_finds(&self, query: &Query, matched: impl Fn(&Game, NodeId) -> Option<NodeId>) -> usize {
        let first = |game: &Game| {
            let mut nodes = game.subtree(NodeId::ROOT).filter(|&node| query.in_variations || game.is_main_line(node));
            nodes.find_map(|node| matched(game, node))
        };
        let expected: Vec<_> =
            (1..).zip(&self.games).filter_map(|(number, game)| Some((number, first(game)?))).collect();
        let (hits, game_of) = (self.index.search(query).expect("hits"), |hit: Hit| &self.games[hit.game as usize]);
        let found: Vec<_> =
            hits.iter().map(|&hit| (hit.number(), hit.node_in(game_of(hit)).expect("a node"))).collect();
        assert_eq!(found, expected, "{query:?}");
        for (row, (_, node)) in self.index.rows(&hits).expect("rows").iter().zip(found) {
            assert_eq!(row.board.map(|setup| setup.board), Some(*game_of(row.hit).position(node).board()));
        }
        hits.len()
    }
}

#[test]
fn patterns_are_found_wherever_the_whole_tree_has_them() {
    let has = |position: &Position, letter: char, fits: &dyn Fn(&str) -> bool| {
        position.board().iter().any(|(square, piece)| piece.letter() == letter && fits(&square.to_string()))
    };
    let count = |position: &Position, color, kind| position.board().pieces(color, kind).len();
    let has_two_rooks = |position: &Position, color| {
        PieceKind::ALL[1..5].iter().map(|&kind| count(position, color, kind)).eq([0, 0, 2, 0])
    };
    type Holds<'a> = &'a dyn Fn(&Position) -> bool;
    let cases: [(Query, Holds); 4] = [
        (pieces("R*7 !q"), &|at| has(at, 'R', &|square| square.ends_with('7')) && !has(at, 'q', &|_| true)),
        (pieces("!Pc* pa5"), &|at| !has(at, 'P', &|square| square.starts_with('c')) && has(at, 'p', &|on| on == "a5")),
        (pieces("Ke4-f5"), &|at| has(at, 'K', &|square| ["e4", "e5", "f4", "f5"].contains(&square))),
        (material("KRR+ v KRR+"), &|at| Color::ALL.iter().all(|&color| has_two_rooks(at, color))),
    ];
    let forest = Forest::new();
    for (query, holds) in cases {
        for (plies, in_variations) in [(1, false), (1, true), (2, true), (7, false), (7, true)] {
            let query = Query { lasting: plies.to_string().parse().ok(), in_variations, ..query.clone() };
            let found = forest.assert_finds(&query, |game, node| {
                game.ancestry(node).take_while(|&node| holds(game.position(node))).nth(plies - 1)
            });
            assert!(found > 0 || plies > 1, "{query:?}");
        }
    }
}

#[test]
fn moves_and_positions_are_found_wherever_the_whole_tree_has_them() {
    let forest = Forest::new();
    for game in forest.games.iter().step_by(4) {
        let node = game.subtree(NodeId::ROOT).last().expect("a node");
        let (target, in_variations) = (game.position(node), true);
        forest.assert_finds(&Query { in_variations, ..at(*target) }, |game, node| {
            (game.position(node).placement_hash() == target.placement_hash()).then_some(node)
        });
    }
    // The last few letters of SAN, which leave out where the piece came from.
    for (typed, ending) in [("Rxa8+", "xa8+"), ("Nxe5", "xe5"), ("Bc4", "c4"), ("Qh4+", "h4+")] {
        for in_variations in [false, true] {
            forest.assert_finds(&Query { in_variations, ..played(typed) }, |game, node| {
                let san = game.parent(node).map(|_| game.san(node).replace('#', "+"))?;
                let written = if typed.ends_with('+') { &san } else { san.trim_end_matches('+') };
                let is_alike = san[..1] == typed[..1] && san.contains('x') == typed.contains('x');
                (is_alike && written.ends_with(ending)).then_some(node)
            });
        }
    }
}

#[test]
fn a_move_is_matched_as_far_as_it_is_written() {
    let sample = SampleLibrary::of(
        "1. e4 d5 2. exd5 Qxd5 *\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# *\n\n1. e4 e5 2. Qh5 Nc6 3. Qxf7+ *\n\n\
         1. d4 Nf6 2. d5 e5 3. dxe6 Bb4+ 4. Nd2 O-O 5. exf7+ Kh8 6. a3 Re8 7. fxe8=N *\n\n\
         [FEN \"8/8/4pp2/4pkp1/4p3/4P2P/6P1/K5R1 w - - 0 1\"]\n\n1. g4+ *",
    );
    for (typed, games) in [
        ("Qxf7", &[2, 3][..]),
        ("qxf7+", &[2, 3]),
        ("Qxf7#", &[2]),
        ("Qf7", &[]),
        ("d5", &[1, 4]),
        (".d5", &[4]),
        ("...d5", &[1]),
        ("ed5", &[1]),
        ("dxe6 e.p.", &[4]),
        ("0-0", &[4]),
        ("O-O-O", &[]),
        ("Nbd2", &[4]),
        ("Nfd2", &[]),
        ("h5f7", &[2, 3]),
        ("fxe8", &[4]),
        ("fxe8=Q", &[]),
        ("♘f6", &[2, 4]),
        ("g4#", &[]),
        ("bb4+", &[4]),
        ("bc4", &[]),
    ] {
        assert_eq!(sample.find(played(typed)), games, "{typed}");
    }
    for typed in ["", "e4 e5", "12. Bxh7+", "Bxh9", "castle", "axh7", "Nah3", "a1h7"] {
        assert!(typed.parse::<SoughtMove>().is_err(), "{typed}");
    }
}

#[test]
fn a_small_b_is_a_bishop_where_it_cannot_be_a_pawn() {
    assert_eq!(played("bxh7+"), played("Bxh7+"));
    assert_ne!(played("bxc3"), played("Bxc3"));
}

#[test]
fn a_move_can_be_tied_to_the_pattern() {
    let sample = SampleLibrary::of("1. e4 e6 2. Nf3 *\n\n1. Nf3 e6 2. e4 *");
    let both = Query { played: played("Nf3").played, ..pieces("Pe4") };
    assert_eq!(sample.find(both.clone()), [1, 2]);
    let tied = |plies: &str| Query { is_played_there: true, lasting: plies.parse().ok(), ..both.clone() };
    assert_eq!([sample.find(tied("2")), sample.find(tied("3"))], [vec![1], vec![]]);
}

#[test]
fn a_plus_at_the_end_is_any_number_of_pawns() {
    let sample = from_fens(&["r3k3/8/8/8/8/8/8/4K2R", "r3k3/pp6/8/8/8/8/P7/4K2R", "r3k3/p7/8/8/8/8/8/4K2R"]);
    for (typed, games) in [
        ("KR+ v KR+", &[1, 2, 3][..]),
        ("KR+KR+", &[1, 2, 3]),
        ("rook and any pawns against rook and any pawns", &[1, 2, 3]),
        ("KR v KR", &[1]),
        ("KR + v KR", &[1, 3]),
        ("KRP+ v KR+", &[2, 3]),
        ("rook and pawns against rook and pawns", &[2]),
        ("R+P v R", &[3]),
        ("K+R v K+R", &[1]),
    ] {
        assert_eq!(sample.find(material(typed)), games, "{typed}");
    }
}

#[test]
fn each_structure_is_found_for_either_side() {
    let pawns = [
        "pp3ppp/4p3/8/3P4/8/PP3PPP",
        "pp3ppp/2p5/3p4/3P4/4P3/PP3PPP",
        "p4ppp/1p2p3/8/2PP4/8/P4PPP",
        "pp2pp1p/3p2p1/8/2P1P3/8/PP3PPP",
        "ppp2ppp/4p3/3p4/3P1P2/2P1P3/PP4PP",
    ];
    let swap =
        |symbol: char| if symbol.is_lowercase() { symbol.to_ascii_uppercase() } else { symbol.to_ascii_lowercase() };
    let mirrored = |ranks: &str| ranks.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap).collect::<String>();
    let fens: Vec<_> =
        pawns.iter().flat_map(|&own| [own.into(), mirrored(own)]).map(|all| format!("6k1/{all}/6K1")).collect();
    let sample = from_fens(&fens.iter().map(String::as_str).collect::<Vec<_>>());
    for (at, name) in ["IQP", "carlsbad", "hanging pawns", "Maróczy", "stonewall"].into_iter().enumerate() {
        assert_eq!(sample.find(Query { structure: name.parse().ok(), ..all() }), [2 * at + 1, 2 * at + 2], "{name}");
    }
}

#[test]
fn a_pattern_is_the_same_however_it_is_typed_and_a_slip_is_named() {
    for typed in ["Pd4,pe6, ! Pc*", " ♙d4\u{a0}♟e6; !PC* ", "“Pd4 pe6 !Pc1–c8”"] {
        assert_eq!(pieces(typed), pieces("Pd4 pe6 !Pc*"), "{typed}");
    }
    for slip in ["d4", "b5", "Pd9", "Xd4", "*d4", "Pd4pe6", "Pa1-*4"] {
        let refusal = format!("Pe4 {slip}").parse::<PiecePattern>().expect_err("a refusal");
        assert!(refusal.starts_with(&format!("\"{slip}\"")), "{refusal}");
    }
}

#[test]
fn the_words_of_one_comment_are_found_and_its_commands_are_not() {
    let sample = SampleLibrary::of(
        "1. e4 {A Minority\nattack!} e5 *\n\n1. e4 {minority} e5 {attack} *\n\n1. d4 d5 ({Or the Grünfeld} 1... Nf6) *\n\n\
         1. c4 {[%clk 0:01:00]} e5 {[%eval 0.2] stopping} *\n\n{A pin} 1. f4 *\n\n{Above} [Event \"Minority\"]\n\n1. b3 {好棋} *",
    );
    let comment = |words: &str| Query { comment: words.into(), ..all() };
    for (words, games) in [
        ("attack minority", &[1][..]),
        ("minor", &[1, 2]),
        ("gruenfeld", &[3]),
        ("clk", &[]),
        ("pin", &[5]),
        ("stopping", &[4]),
        ("above", &[6]),
        ("棋", &[6]),
    ] {
        assert_eq!(sample.find(comment(words)), games, "{words}");
    }
    let hit = sample.index().search(&comment("grunfeld")).expect("a hit")[0];
    assert_eq!((hit.ply(), hit.is_in_variation()), (Some(2), true));
}

#[test]
fn the_explorer_counts_variations_when_asked_to() {
    let index = SampleLibrary::of("1. e4 (1. d4 d5 (1... f5)) e5 *\n\n1. e4 (1. d4) (1. c4) *").index();
    let found = index.explore(&after("d4"), &Query { in_variations: true, ..all() }).expect("moves");
    assert_eq!((found.total.games, found.moves.len(), found.moves[0].san.as_str()), (2, 1, "d5"));
}

#[test]
fn a_search_in_stretches_finds_the_same_games() {
    let game =
        |number: usize| format!("[Event \"{}\"]\n\n1. {} *\n\n", "x".repeat(4000), ["e4", "d4", "c4"][number % 3]);
    let (index, query) = (SampleLibrary::of((0..250).map(game).collect::<String>()).index(), pieces("Pd4"));
    let (mut searched, mut stretches) = (0, Vec::new());
    while searched < index.games() {
        stretches.push(index.search_on(&query, &mut searched).expect("hits"));
    }
    assert!(stretches.len() > 2);
    assert_eq!(Ok(stretches.concat()), index.search(&query));
}
