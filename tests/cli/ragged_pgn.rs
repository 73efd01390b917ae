//! More ways in which real PGN departs from the standard.

use crate::sandbox::{Run, Sandbox};

fn convert(pgn: impl AsRef<[u8]>) -> Run {
    Sandbox::new().pipe(pgn.as_ref(), &["convert", "-", "-"])
}

/// The movetext as it is written back, with `|` between games.
fn moves(run: &Run) -> String {
    run.out
        .split("\n\n")
        .skip(1)
        .step_by(2)
        .map(|moves| moves.trim().replace('\n', " "))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn other_spellings_are_read_with_nothing_to_say() {
    for (written, meant) in [
        ("1.e4 e5 2.Ng1-f3 nc6 3.Bf1–c4 Bc5 4.OO Nf6 1:0", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 1-0"),
        ("1. E2-E4 E7E5 2. ♘︎f3 ♟d6 1 - 0", "1. e4 e5 2. Nf3 d6 1-0"),
        ("1. e4 d5 2. e×d5 Qd5: 3. Nc3N Qe5† 1/2", "1. e4 d5 2. exd5 Qxd5 3. Nc3 $146 Qe5+ 1/2-1/2"),
        ("1. e4 f5 2. Qh5+!+- g6⩲ 3. Qe2+= a6−+ *", "1. e4 f5 2. Qh5+ $1 $18 g6 $14 3. Qe2 $14 a6 $19 *"),
        ("1. e4 0000 2. d4 @@@@ 3. c4 — 4. Z0 *", "1. e4 -- 2. d4 -- 3. c4 -- 4. -- *"),
        ("1. e4 a6 2. e5 d5 3. exd6 (e.p.) *", "1. e4 a6 2. e5 d5 3. exd6 *"),
        ("1. e4 d5 2. ed! c5 3. dxc e.p. bc: *", "1. e4 d5 2. exd5 $1 c5 3. dxc6 bxc6 *"),
        ("[FEN \"r3k3/1P6/8/8/8/8/8/K7 w - - 0 1\"] ba=Q+ *", "1. bxa8=Q+ *"),
        ("1. e4 (1. d4 1-0) () ({idea}) 1... e5 $250 *", "1. e4 {idea} (1. d4) 1... e5 $250 *"),
        ("1. e4 ; a } b\n1... e5 *", "1. e4 {a ) b} 1... e5 *"),
        ("[FEN \"8/PPP5/8/8/8/8/7k/K7 w - - 0 1\"] a8(R) Kg1 b8/N Kf1 c7c8q *", "1. a8=R Kg1 2. b8=N Kf1 3. c8=Q *"),
        ("1. e4 e5 1-0\n1. d4 d5 ½–½ 1. c4 *", "1. e4 e5 1-0 | 1. d4 d5 1/2-1/2 | 1. c4 *"),
        (
            "[A \"b\"] 1. e4 1-0\0\0[A \"c\"] 1. d4 * {last}\n\u{feff}[A \"d\"] *\n\n{end}",
            "1. e4 1-0 | 1. d4 {last} * | {end} *",
        ),
        ("[Event \"a\"]\n{no moves}\n[Event \"b\"]\n\n[Site \"c\"]\n1. e4 *", "{no moves} * | 1. e4 *"),
        ("[Event \"a\"][Site \"b\"][Event \"c\"][Site \"d\"] 1. e4 *", "* | 1. e4 *"),
        ("[Result\u{a0}\"0-0\"] 0-0 [Result \"+/-\"] +/-", "* | *"),
        ("1. e4 \u{200e}e5\u{202f}2.\u{2009}Nf3 -/= *", "1. e4 e5 2. Nf3 $15 *"),
        ("Round one\n-----\n[Event \"a\"]\n1. e4 *", "{Round one -----} 1. e4 *"),
    ] {
        let run = convert(written);
        assert_eq!((moves(&run).as_str(), run.status), (meant, 0), "{written}\n{}", run.err);
        assert!(!run.err.contains("standard input"), "{}", run.err);
    }
}

#[test]
fn piece_letters_are_decided_per_game_and_named() {
    let meant = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Ke2 Rb8 *";
    for (language, [king, queen, rook, bishop, knight]) in [
        ("German", ["K", "D", "T", "L", "S"]),
        ("French", ["R", "D", "T", "F", "C"]),
        ("Spanish", ["R", "D", "T", "A", "C"]),
        ("Portuguese", ["R", "D", "T", "B", "C"]),
        ("Dutch", ["K", "D", "T", "L", "P"]),
        ("Polish", ["K", "H", "W", "G", "S"]),
        ("Czech", ["K", "D", "V", "S", "J"]),
        ("Hungarian", ["K", "V", "B", "F", "H"]),
        ("Romanian", ["R", "D", "T", "N", "C"]),
        ("Finnish", ["K", "D", "T", "L", "R"]),
        ("Turkish", ["Ş", "V", "K", "F", "A"]),
        ("Russian", ["Кр", "Ф", "Л", "С", "К"]),
        ("Greek", ["Ρ", "Β", "Π", "Α", "Ι"]),
    ] {
        let run = convert(format!(
            "1. e4 e5 2. {knight}f3 {knight}c6 3. {bishop}c4 {queen}e7 4. {king}e2 {rook}b8 *\n{meant}"
        ));
        assert_eq!(moves(&run), format!("{meant} | {meant}"), "{language}: {}", run.err);
        assert!(run.err.contains(language), "{language}: {}", run.err);
    }
}

#[test]
fn what_is_assumed_is_said() {
    let cyrillic = b"[White \"\xc8\xe2\xe0\xed\"] 1. \xcaf3 {\xf5\xee\xe4} *";
    let cases: [(&[u8], &str, &str); 8] = [
        (b"1. e4 e5 2. Pf3 Pc6 *", "1. e4 e5 2. Nf3 Nc6 *", "Dutch"),
        (b"1. Pe4 Pe5 2. Pf3 Pc6 *", "1. e4 e5 2. f3 c6 *", "P for a pawn"),
        (b"[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"] 1. Rb1 Rh7 *", "1. Kb1 Kh7 *", "French"),
        (b"[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"] 1. a8=D+ *", "1. a8=Q+ *", "German"),
        (cyrillic, "1. Nf3 {ход} *", "Windows-1251"),
        (b"[Event \x93Cup\x94]\n1.\xa0e4 1\x85e5 \xbd\x96\xbd", "1. e4 e5 1/2-1/2", "quotes"),
        (b"[Event \"a\"] 1. e4 1-0 de facto", "1. e4 {de facto} 1-0", "after the result"),
        (b"[Result \"0-1\"] 1. e4 1-0", "1. e4 0-1", "Result tag"),
    ];
    for (written, meant, note) in cases {
        let run = convert(written);
        assert_eq!((moves(&run).as_str(), run.status), (meant, 0), "{}", run.err);
        assert!(run.err.contains(note), "{note}: {}", run.err);
    }
}

#[test]
fn a_broken_game_has_its_line_and_cause_and_spares_the_next() {
    for (broken, line, cause) in [
        ("1. e4 e5\n2. Re2 *", 3, "2.Re2"),
        ("1. e4 e5 2. Nf3\nSc6 3. Bb5 *", 3, "\"Sc6\" is not a move"),
        ("1. Sf3 Sf6\n2. Lc4 *", 3, "2.Lc4"),
        ("1. e4 e5\n2. e44 *", 3, "\"e44\""),
        ("1. e4 e5\n2. ed *", 3, "2.ed: No pawn on the e-file can take on the d-file"),
        ("[FEN \"4k3/8/3p4/4P3/3p4/4P3/8/K7 w - - 0 1\"]\n1. ed *", 3, "It could be exd4 or exd6"),
        ("1. e4 (1. d4\n(1. c4) e5 *", 2, "no closing )"),
        ("1. e4\n) e5 *", 3, "closes no variation"),
        ("1. e4\n{open e5 *", 3, "no closing }"),
        ("1. e4 f5 2. Qh5+\n-- *", 3, "cannot pass"),
        ("1. e4 e5\n\n1. d4 d5", 4, "Move 1 comes again"),
        ("1. e4 1-0\ne5 *", 3, "1.e5"),
        ("[Variant \"Crazyhouse\"]\n1. e4 *", 2, "game of Crazyhouse"),
        ("[Site \"cut\n1. e4 *", 2, "not a tag"),
    ] {
        let run = convert(format!("[Event \"a\"]\n{broken}\n\n[Event \"b\"]\n[Site \"c\"]\n\n1. h3 {{fine}} *"));
        assert!(run.status == 1 && moves(&run).ends_with("1. h3 {fine} *"), "{broken}\n{run:#?}");
        assert!(run.err.contains(&format!(":{line}: ")) && run.err.contains(cause), "{broken}\n{}", run.err);
    }
}

/// The search for a game's end must get past every mark, whatever result it may be part of.
#[test]
fn half_a_result_is_read_or_refused_and_never_hangs() {
    for result in ["1/2-", "1/2-x", "1/2--", "½-", "1-", "0-", "1/2-1/2-", "*-", "1/2 -"] {
        let run = convert(format!("[Event \"a\"]\n1. e4 {result}\n\n[Event \"b\"]\n1. h3 *"));
        assert!(run.status <= 1 && moves(&run).ends_with("1. h3 *"), "{result}\n{run:#?}");
    }
}
