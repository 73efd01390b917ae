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

#[track_caller]
fn assert_reads(written: &str, meant: &str) -> Run {
    let run = convert(written);
    assert_eq!((moves(&run).as_str(), run.status), (meant, 0), "{written}\n{}", run.err);
    run
}

const READY_TO_CASTLE: &str = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7";

#[test]
fn a_forfeit_is_a_result_and_never_a_move_or_a_symbol() {
    for result in ["0-0", "0 - 0", "0–0", "0:0", "1/2-0", "0-1/2", "½-0", "0-½", "+/-", "-/+", "+:-"] {
        let written = format!("[Result \"{result}\"]\n\n{READY_TO_CASTLE} {result} {{Both left}}\n");
        let run = assert_reads(&written, &format!("{READY_TO_CASTLE} {{Both left}} *"));
        assert!(run.out.contains(&format!("[Result \"{result}\"]")), "{}", run.out);
    }
    let castled = format!("{READY_TO_CASTLE} 4. O-O *");
    assert_reads(&format!("[Result \"0-0\"] {READY_TO_CASTLE} 4. 0-0 0-0"), &castled);
}

#[test]
fn with_no_tag_a_last_0_0_is_castling_unless_it_cannot_be() {
    assert_reads(&format!("{READY_TO_CASTLE} 4. 0-0"), &format!("{READY_TO_CASTLE} 4. O-O *"));
    assert_reads(&format!("{READY_TO_CASTLE} 4. 0-0 0-0"), &format!("{READY_TO_CASTLE} 4. O-O O-O *"));
    let run = assert_reads(&format!("{READY_TO_CASTLE} 0-0"), &format!("{READY_TO_CASTLE} *"));
    assert!(run.err.contains("not as castling") && run.out.contains("[Result \"0-0\"]"), "{run:#?}");
}

#[test]
fn a_result_tag_is_given_its_standard_form_and_loses_no_words() {
    for (tag, meant) in [("1:0", "1-0"), ("0 : 1", "0-1"), ("½:½", "1/2-1/2"), ("0,5-0,5", "1/2-1/2")] {
        assert_reads(&format!("[Result \"{tag}\"] 1. e4"), &format!("1. e4 {meant}"));
    }
    for tag in ["1-0 (forfeit)", "White wins"] {
        let run = assert_reads(&format!("[Result \"{tag}\"] 1. e4 1-0"), "1. e4 1-0");
        assert!(run.out.contains(&format!("[OriginalResult \"{tag}\"]")), "{}", run.out);
    }
    assert_reads("[Event \"a\"] 1. e4 1-0 (time)", "1. e4 {(time)} 1-0");
}

#[test]
fn each_opening_line_with_no_tags_is_a_game() {
    for between in ["\n", "\n\n", "\r\n", " "] {
        assert_reads(
            &["1. e4 e5", "1.d4", "1. Nf3 d5 2. g3"].join(between),
            "1. e4 e5 * | 1. d4 * | 1. Nf3 d5 2. g3 *",
        );
    }
}

#[test]
fn opening_lines_may_be_numbered_with_brackets() {
    assert_reads("1) e4 e5 2) Nf3\n1) d4 d5 2) c4\n", "1. e4 e5 2. Nf3 * | 1. d4 d5 2. c4 *");
}

#[test]
fn opening_lines_may_be_the_items_of_a_list() {
    for list in ["1) 1.e4 e5\n2) 1.d4 d5\n", "1. 1.e4 e5\n2. 1. d4 d5\n"] {
        assert_reads(list, "1. e4 e5 * | 1. d4 d5 *");
    }
    assert_reads("* 1.e4 e5\n* 1.d4 d5\n", "{*} 1. e4 e5 * | 1. d4 d5 *");
    for between in [" ", "\n"] {
        let list = format!("1. Open game:{between}1.e4 e5\n2. Closed game:{between}1.d4 d5\n");
        assert_reads(&list, "{1. Open game:} 1. e4 e5 * | {2. Closed game:} 1. d4 d5 *");
    }
}

#[test]
fn lines_with_no_numbers_that_could_each_be_a_game_are_noted() {
    let is_noted = |text: &str| {
        let runs = [convert(text), Sandbox::new().pipe(text.as_bytes(), &["check", "-"])];
        runs.map(|run| run.err.contains("start each with \"1.\""))
    };
    assert_eq!(is_noted("e4 e5 Nf3 Nc6\nd4 d5\n"), [true; 2]);
    assert_eq!(is_noted("e4 e5 Nf3\n\nd4 d5 c4\n"), [true; 2]);
    assert_eq!(is_noted("e4 e5\nNf3 Nc6\n"), [false; 2]);
    assert_eq!(is_noted("e4 e5 Nf3 Nc6\nd4 exd4\n"), [false; 2]);
}

#[test]
fn move_1_in_a_variation_or_a_comment_or_for_black_starts_no_game() {
    assert_reads("1. e4\n(\n1. d4)\n{or\n1. c4}\n1... e5", "1. e4 (1. d4) {or 1. c4} 1... e5 *");
    assert_reads("1. e4\n1. e5\n2. Nf3", "1. e4 e5 2. Nf3 *");
    assert_reads("# Better than\n# 1. d4\n1. e4 e5 # or 1. c4\n", "1. e4 e5 *");
}

#[test]
fn the_name_of_an_opening_line_becomes_its_comment() {
    for (first, second) in [("Open\n", "French\n"), ("# Open\n\n", "\n## French\n\n"), ("{Open}\n", "{French}\n")] {
        assert_reads(&format!("{first}1. e4 e5\n{second}1. e4 e6\n"), "{Open} 1. e4 e5 * | {French} 1. e4 e6 *");
    }
    assert_reads("C20 Open: 1. e4 e5\nFrench: 1. e4 e6", "{C20 Open:} 1. e4 e5 * | {French:} 1. e4 e6 *");
}

#[test]
fn the_name_of_an_opening_line_may_follow_it() {
    assert_reads("1. e4 e5 - Open game\n1. e4 e6 (French)\n", "1. e4 e5 {Open game} * | 1. e4 e6 {(French)} *");
    assert_reads("1. e4 e5 {Open - or not} (1... c5)", "1. e4 e5 {Open - or not} (1... c5) *");
}

#[test]
fn a_gap_in_the_move_numbers_is_noted() {
    for (written, note) in [
        ("[A \"b\"] 1. e4 e5 3. Bc4 Nf6 *", "2 half-moves may be missing before 3.Bc4"),
        ("e4 e5 2. nf3 nc6 4. bb5", "2 half-moves may be missing before 4.Bb5"),
        ("[A \"b\"] 1. e4 2. Nf3 Nc6 *", "1 half-move may be missing before 2.Nf3"),
        ("[A \"b\"] 1. e4 e5 2. Nf3 Nc6 2. Bb5 a6 3. Ba4 *", "2 half-moves too many before 2.Bb5"),
    ] {
        let run = Sandbox::new().pipe(written.as_bytes(), &["check", "-"]);
        assert!(run.err.contains(note), "{written}\n{}", run.err);
    }
}

#[test]
fn numbers_that_hide_no_move_are_passed_over() {
    for written in [
        "[FEN \"7k/8/8/8/8/8/8/KR6 b - - 0 1\"] 40... Kg7 41. Ka2 {a} 41. Kg6 42. Ka3 *",
        "[A \"b\"] 1. e4 e5 7. Nf3 Nc6 3. Bb5 (9. Bc4) *",
    ] {
        assert_eq!(convert(written).err, "", "{written}");
    }
}

#[test]
fn the_wrappers_of_forums_and_chats_are_passed_over() {
    let wrappers = [
        ("[pgn]", "[/pgn]"),
        ("[PGN height=\"300\"]\n", "\n[/PGN]"),
        ("[code]", "[/code]"),
        ("[quote=\"A\"][pgn]", "[/pgn][/quote]"),
        ("<pre>", "</pre>"),
        ("```pgn\n", "\n```"),
    ];
    for (opening, closing) in wrappers {
        let written = format!("{opening}1. e4 e5{closing}\n{opening}[Event \"a\"]\n\n1. d4 1-0{closing}\n");
        assert_eq!(assert_reads(&written, "1. e4 e5 * | 1. d4 1-0").err, "");
    }
}

#[test]
fn the_words_of_a_post_stay_as_comments() {
    for game in ["1. e4 e5", "[Event \"a\"]\n1. e4 e5 *"] {
        let post = format!("I tried 1. e4 today.\nLook: [pgn]{game}[/pgn] Was e5 good?");
        assert_reads(&post, "{I tried 1. e4 today. Look:} 1. e4 e5 {Was e5 good?} *");
    }
}

#[test]
fn the_markers_of_a_course_become_plain_text() {
    let comment = "Good @@StartBracket@@like @@SANStart@@d4@@SANEnd@@@@EndBracket@@ @@StartFEN@@8/8 w@@EndFEN@@ a@@b";
    assert_reads(&format!("1. e4 {{{comment}}} *"), "1. e4 {Good (like d4) [%fen 8/8 w] a@@b} *");
}

const SKELETON: &str = "[Event \"Chains\"]\n[FEN \"8/pp6/8/8/8/8/PP6/8 w - - 0 1\"]\n\n";

#[test]
fn a_diagram_with_no_kings_keeps_its_tags_and_words_in_pgn_and_json() {
    let sandbox = Sandbox::with("in.pgn", format!("{SKELETON}{{Two pawns}} 1. -- {{each}} *"));
    assert_eq!(sandbox.run(&["convert", "in.pgn", "out.json"]).status, 0);
    let run = assert_reads(&sandbox.read("out.json"), "{Two pawns each} *");
    assert!(run.out.contains("[Event \"Chains\"]") && run.out.contains("8/pp6/8"), "{}", run.out);
}

#[test]
fn a_move_in_a_diagram_with_no_kings_is_refused_by_its_cause() {
    let run = convert(format!("{SKELETON}1. a4 *"));
    assert!(run.status == 1 && run.err.contains(":4: The position has no kings"), "{run:#?}");
}
