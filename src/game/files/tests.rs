use super::*;
use crate::chess::{Move, Position, Setup, Variant};
use crate::game::{Content, Game, Nag, NodeId};
use crate::notation::Fen;
use crate::notation::pgn::{Encoding, LineEnd, Splitter};

fn read_all(bytes: &[u8]) -> Vec<ReadGame> {
    Reader::new(bytes).into_iter().flatten().flatten().map(|entry| entry.read()).collect()
}

fn round_trip(format: Format, content: &Content) -> Content {
    let text = format.write(content);
    assert_eq!(Format::detect(text.as_bytes()), format, "{text}");
    let [read] = <[ReadGame; 1]>::try_from(read_all(text.as_bytes())).expect(&text);
    assert_eq!(read.problem, None, "{text}");
    read.into_content()
}

fn random_comment(random: &mut fastrand::Rng) -> String {
    let words =
        ["a", "plan", "%", "[%clk 0:01:02]", "ход", "(1-0", ";", "[A \"b\"]", "{", "considerably", &"w".repeat(90)];
    let word =
        |_| [words[random.usize(..words.len())], [" ", " ", " ", " ", "\n", "\n\n", "  "][random.usize(..7)]].concat();
    (0..30)
        .map(word)
        .collect::<String>()
        .split_inclusive(' ')
        .take(random.usize(1..30))
        .collect::<String>()
        .trim()
        .into()
}

fn random_game(seed: u64) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let start = Setup::chess960(if random.bool() { random.u16(..960) } else { Setup::STANDARD_NUMBER });
    let mut game = Game::of_variant(start.validate().expect("a start"), Variant::Standard);
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..200 {
        let parent = if random.u8(..10) == 0 { nodes[random.usize(..nodes.len())] } else { game.end() };
        let moves: Vec<Move> = game.position(parent).legal_moves().collect();
        let castling = moves.iter().copied().find(|mv| mv.is_castling());
        let mv = castling.or(random.choice(moves).filter(|_| random.u8(..40) > 0)).unwrap_or(Move::NULL);
        nodes.extend(game.add_move(parent, mv));
    }
    for node in nodes {
        match random.u8(..20) {
            0 | 1 => game.notes_mut(node).comment = random_comment(&mut random),
            2 if node != NodeId::ROOT => game.notes_mut(node).lead_in = random_comment(&mut random),
            3 => game.notes_mut(node).nags = vec![Nag(random.u8(..)), Nag(1)],
            _ => {}
        }
    }
    game
}

#[test]
fn random_games_survive_each_format_as_far_as_it_promises() {
    for seed in 0..150 {
        let game = random_game(seed);
        let content = Content::Game(game.clone());
        let back = |format| match round_trip(format, &content) {
            Content::Game(game) => game,
            Content::Free(_) => panic!("a game came back as a free board"),
        };
        assert_eq!(back(Format::Json), game);
        let mut from_pgn = back(Format::Pgn);
        from_pgn.tags = game.tags.clone();
        for (read, written) in from_pgn.subtree(NodeId::ROOT).zip(game.subtree(NodeId::ROOT)) {
            assert_eq!(from_pgn.notes(read), game.notes(written), "seed {seed}");
        }
        assert_eq!(from_pgn, game);
        assert!(!Format::Pgn.write(&content).contains("\n%"));
        assert!(back(Format::Txt).moves().eq(game.moves()));
        assert_eq!(back(Format::Fen).start_position(), game.end_position());
    }
}

#[test]
fn any_variant_tag_makes_a_game_chess960() {
    let start = Setup::chess960(0);
    for tags in [
        [("Variant", "Chess960"), ("Variant", "Standard")],
        [("Variant", "Standard"), ("Variant", "Chess960")],
        [("Variant", "Standard"), ("VARIANT", "Fischerandom")],
    ] {
        let section = String::from_iter(tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")));
        let read = read_all(format!("{section}[FEN \"{start}\"]\n\n*").as_bytes()).remove(0);
        assert_eq!((read.game.start_position().to_setup(), read.notes), (start, vec![]), "{section}");

        let mut game = Game::new(Position::default());
        tags.into_iter().for_each(|(name, value)| game.tags.push(name.into(), value.into()));
        assert_eq!(game.variant(), Variant::Chess960, "{section}");
    }
}

#[test]
fn a_free_board_stays_free() {
    for fen in ["8/8/8/8/8/8/8/8 b", "P6p/8/8/8/8/8/8/KKK5 w", "4k3/8/8/8/8/8/8/R3K2R w K"] {
        let content = Content::free(Fen::parse(fen, Variant::Standard).expect("a FEN").setup);
        assert_eq!(round_trip(Format::Txt, &content), content);
        assert_eq!(round_trip(Format::Json, &content), content);
        assert_eq!(StoredContent::from(&content).into_content().as_ref(), Ok(&content));
        let text = Format::Fen.write(&content);
        assert_eq!(Format::Fen.write(&read_all(text.as_bytes()).remove(0).into_content()), text);
    }
}

#[test]
fn ranges_are_exact_in_every_encoding() {
    let games = ["{first} [White \"Zoë\"]\r\n1. e4 1-0 {fin}", "[White \"𝄞\"]\r\n1. d4", "[White \"C\"]"];
    let text = format!(
        "\u{feff}% skipped\r\n{}\r\n\u{1a}",
        games.repeat(3000).join("\r\n\r\n").replace("\"C\"]\r", "\"C\"] *\r")
    );
    for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
        let bytes = encoding.encode(&text).expect("Unicode fits");
        let splitter = Splitter::new(&bytes[..]).expect("memory reads");
        assert_eq!(splitter.line_end(), LineEnd::CrLf);
        let found: Vec<_> = splitter.flatten().collect();
        assert_eq!((found.len(), found[0].encoding()), (9000, encoding));
        for (game, meant) in found.iter().zip(games.iter().cycle()) {
            let written = str::from_utf8(&game.bytes).expect("UTF-8");
            assert_eq!(written.trim_end_matches(" *"), *meant);
            assert_eq!(
                encoding.encode(written).as_deref(),
                Some(&bytes[game.range.start as usize..game.range.end as usize])
            );
        }
    }
}

#[test]
fn a_game_with_an_illegal_move_keeps_its_written_moves() {
    let read = read_all(b"[A \"b\"] 1. Sf3 (1. e4) d5 2. Lb5+ {?} Zz 3. 0-0 1-0").remove(0);
    assert_eq!(read.game.moves().count(), 2);
    let words: Vec<&str> = read.written_moves.iter().map(|written| written.word.as_str()).collect();
    assert_eq!(words, ["Nf3", "d5", "Bb5+", "Zz", "O-O"]);
}

#[test]
fn a_paste_continues_the_game_where_it_can() {
    let current: Position = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2".parse().expect("a FEN");
    let outcome = |text| match read_pasted(text, &current) {
        Ok(Pasted::Continuation { line, .. }) => format!("{} more", line.moves().count()),
        Ok(Pasted::Game { read, others }) => format!("new with {}, {others} others", read.game.moves().count()),
        Ok(Pasted::Setup { setup, .. }) => format!("{} faults", setup.faults().len()),
        Err(problem) => format!("line {}", problem.line),
    };
    for (text, meant) in [
        ("2. Nf3 {main} Nc6 (2... d6) 3. Bb5", "3 more"),
        ("G1 F3, b8 c6", "2 more"),
        ("Sf3 Sc6", "2 more"),
        ("```pgn\n[A \"b\"]\n1. d4 *\n```\n", "new with 1, 0 others"),
        ("```Nf3 Nc6```", "2 more"),
        ("e4 c5", "new with 2, 0 others"),
        ("1. d4 d5", "new with 2, 0 others"),
        ("[A \"b\"] Nf3 * [A \"c\"] *", "new with 1, 1 others"),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "new with 0, 0 others"),
        ("White: Ke1\rBlack: Ke8\rKd1", "new with 1, 0 others"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "1 faults"),
        ("White: Qa1", "2 faults"),
        ("Nf3\nlunch", "line 2"),
        (" ", "line 1"),
    ] {
        assert_eq!(outcome(text), meant, "{text}");
    }
}

#[test]
fn a_loss_is_named_as_the_user_knows_it() {
    for (pgn, as_script, as_fen) in [
        ("[Date \"2026.03.01\"] *", "", ""),
        ("[Date \"2026.03.01\"] f3 e5 g4 Qh4 0-1", "", "moves"),
        ("[Date \"2026.03.01\"] [Black \"Level 3\"] 1-0", "the date", "the players, the date, the result"),
        (
            "[TimeControl \"60+1\"] [Termination \"Draw agreed\"] *",
            "the clock, how the game ended",
            "the clock, how the game ended",
        ),
        (
            "[Date \"2026.03.01\"] [Event \"Cup\"] e4! {Best} (d4) *",
            "variations, comments, symbols, tags",
            "moves, variations, comments, symbols, tags",
        ),
    ] {
        let content = Content::Game(pgn.parse().expect(pgn));
        assert_eq!([Format::Txt, Format::Fen].map(|format| format.losses(&content).join(", ")), [as_script, as_fen]);
    }
}

#[test]
fn a_paste_is_taken_out_of_the_code_block_of_a_message() {
    let game: Game = "[White \"A\"] 1. e4 e5 *".parse().expect("a game");
    for format in [Format::Json, Format::Pgn] {
        let text = format.write(&Content::Game(game.clone()));
        for message in [
            format!("Here it is:\r\n\r\n  ```{}\n{text}```\nEnjoy!", format.extension()),
            format!("~~~\n{text}~~~"),
            format!("```{}```", text.trim()),
        ] {
            let Ok(Pasted::Game { read, others: 0 }) = read_pasted(&message, &Position::default()) else {
                panic!("{message}")
            };
            assert_eq!((read.problem, read.game.end_position()), (None, game.end_position()), "{message}");
        }
    }
}

#[test]
fn wrapped_moves_that_are_pasted_continue_the_game() {
    let current = "1. e4 e5".parse::<Game>().expect("a game").end_position();
    let pasted = read_pasted("[pgn]2. Nf3 Nc6[/pgn]", &current);
    assert!(matches!(&pasted, Ok(Pasted::Continuation { line, .. }) if line.moves().count() == 2), "{pasted:?}");
}
