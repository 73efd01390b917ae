use super::*;
use crate::chess::Color;
use crate::notation::Fen;

const DASHES: &str = "-----k--\n--------\n---n----\n--------\n--------\n----K---\n--------\n---Q----\n";
const ENDING: &str = "5K2/8/3N4/8/8/4k3/8/3q4 w - - 0 1";
const START: [&str; 8] =
    ["rnbqkbnr", "pppppppp", "........", "........", "........", "........", "PPPPPPPP", "RNBQKBNR"];

fn read(text: &str) -> PositionText {
    PositionText::read(text).expect(text).expect(text)
}

fn refusal(text: &str) -> (usize, String) {
    let refusal = PositionText::read(text).and_then(|read| read.expect(text).position()).expect_err(text);
    (refusal.line(), refusal.to_string())
}

/// The usual start, with each row dressed by `row(rank, squares)`.
fn diagram(row: impl Fn(usize, Vec<String>) -> String) -> String {
    START.iter().enumerate().map(|(i, text)| row(8 - i, text.chars().map(String::from).collect()) + "\n").collect()
}

#[test]
fn the_empty_square_decides_which_case_is_white() {
    let dashes = read(DASHES);
    assert_eq!(dashes.setup.to_string(), ENDING);
    assert!(dashes.notes[0].contains("lower case as White"));
    let dots = read(&DASHES.replace('-', "."));
    assert_eq!(dots.setup.to_string(), "5k2/8/3n4/8/8/4K3/8/3Q4 w - - 0 1");
    assert!(dots.notes[0].contains("upper case as White"));
    assert_eq!(read(&format!("LETTERS: White-Upper\n{DASHES}")).setup, dots.setup);
}

#[test]
fn diagrams_are_read_as_people_paste_them() {
    let rule = "+---+---+---+---+---+---+---+---+";
    let letter = |rank: usize| char::from(b'A' + 8 - rank as u8);
    let figurine = |cell: &String| cell.chars().map(|c| Piece::from_letter(c).map_or('·', Piece::figurine)).collect();
    for text in [
        diagram(|_, row| row.concat()).replace('\n', "\r"),
        diagram(|_, row| row.concat().replace("...", "…") + " # a comment"),
        diagram(|_, row| row.join("\t")),
        diagram(|rank, row| format!("{rank}{}", row.concat())),
        diagram(|rank, row| format!("{rank}: {}", row.join(" "))),
        diagram(|rank, row| format!("{rank}. {}", row.concat())),
        diagram(|rank, row| format!("{rank} {} {rank}", row.join(" "))) + "  a b c d e f g h",
        diagram(|rank, row| format!("{} {}", letter(rank), row.join(" "))),
        diagram(|rank, row| format!("{} {}", row.concat(), letter(rank))),
        diagram(|_, row| row.join("|")),
        diagram(|_, row| format!("[{}],", row.join(", "))),
        format!("```\n{}```", diagram(|_, row| row.join(" "))),
        format!("+--------+\n{}+--------+", diagram(|_, row| format!("|{}|", row.concat()))),
        format!("┌────────┐\n{}└────────┘", diagram(|rank, row| format!("{rank} │ {} │", row.join(" ")))),
        diagram(|rank, row| format!("{rule}\n| {} | {rank}", row.join(" | ").replace('.', " ")))
            + &format!("{rule}\n  a   b   c   d   e   f   g   h\n\nFen: {}\nKey: 8F\nCheckers:", Position::default()),
        diagram(|_, row| row.iter().map(figurine).collect::<Vec<String>>().join("\u{fe0e} ")),
    ] {
        let position = read(&text);
        assert_eq!(position.position(), Ok(Position::default()), "{text}");
        assert_eq!(position.rest_line, crate::text::unix_lines(&text).lines().count() + 1, "{text}");
    }
}

#[test]
fn files_labelled_backwards_turn_the_board() {
    let turned: String = DASHES.chars().rev().collect();
    assert_eq!(read(&format!("{turned}\nh g f e d c b a")).setup.to_string(), ENDING);
}

#[test]
fn the_rest_of_a_script_is_found() {
    let text = format!("\u{feff}# Title\r\n\r\n{DASHES}Black to move\n\nd1d6 f8f7\n");
    let position = read(&text);
    assert_eq!(position.rest_line, 12);
    assert_eq!(position.setup.turn, Color::Black);
}

#[test]
fn other_text_is_not_position_text() {
    for text in [
        "",
        "# nothing",
        "1. e4 e5",
        "Nb5 Rb8 Bb2",
        "O-O-O O-O",
        "1... -- 2. --",
        "lunch",
        ENDING,
        "FEN: 8/8/8/8/8/8/8/8 w",
        "[Event \"?\"]",
        "White: Ann\nBlack: Ben\ne4",
        "======\ne4",
    ] {
        assert_eq!(PositionText::read(text), Ok(None), "{text}");
    }
}

#[test]
fn lists_name_pieces_in_several_ways() {
    for text in [
        "White: Kb8 Rc1 b7\nBlack: Kd8 Ra2",
        "black:kd8,ra2\nWHITE: KB8, Rc1,\nwhite: Pb7.",
        "White: king b8, rook on c1, b7\nBlack: ♚d8; R a2",
    ] {
        assert_eq!(read(text).setup.to_string(), "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1", "{text}");
    }
    let castling = read("White: Ke1 rooks a1 h1\nBlack: Ke8 Ra8 bb7\ncastling: K q");
    assert_eq!(castling.setup.to_string(), "r3k3/1b6/8/8/8/8/8/R3K2R w Kq - 0 1");
}

#[test]
fn each_fault_names_its_line() {
    for (text, line, words) in [
        (DASHES.replace("---n----", "---n---"), 3, "7 squares"),
        (DASHES.replace("---n----", "b--n-----"), 3, "9 squares"),
        (DASHES.replace("---n----", "C ---n---"), 3, "7 squares"),
        (DASHES.replace("---n----", "a--n----"), 3, "'a' is neither"),
        (DASHES.replace("---n----", "...n...."), 3, "unclear"),
        (DASHES.replace("-----k--", "xyz"), 1, "'x' is neither"),
        (DASHES.replace("---Q----", "XXXXXXXX"), 8, "'X' is neither"),
        (DASHES.replace("---Q----", "k--Q----"), 8, "more than one king"),
        (DASHES.replace("---Q----", "---P----"), 8, "pawn on d1"),
        (DASHES.replace("---Q----", "e4 e5"), 7, "has 7"),
        (format!("{DASHES}--------"), 9, "ninth"),
        (format!("{DASHES}turn: green"), 9, "white or black"),
        (format!("turn: white\n{DASHES}turn: black"), 10, "line 1"),
        (format!("{DASHES}castling: yes"), 9, "KQkq"),
        (format!("{DASHES}\nen passant: e6"), 10, "no en passant"),
        (format!("{DASHES}White: a2"), 9, "not as both"),
        ("turn: black\ne5".into(), 1, "neither"),
        ("White: Kb8 Rc1\nBlack: Kd8 Ra9".into(), 2, "no square a9"),
        ("White: Kz8\nBlack: Kd8".into(), 1, "no square z8"),
        ("White: Kb8\nBlack: Kd8 Xa2".into(), 2, "not a piece"),
        ("White: Kb8\nBlack: Kd8 Rb8".into(), 2, "already a white king"),
        ("White: Kb8 rook\nBlack: Kd8".into(), 1, "no square"),
        ("White: Kb8\nBlack: Ra2".into(), 2, "Black has no king"),
    ] {
        let (found, message) = refusal(&text);
        assert!(found == line && message.contains(words), "{text}\n{found}: {message}");
    }
}

#[test]
fn what_is_written_is_read_back() {
    for fen in [
        ENDING,
        "8/8/8/8/8/8/8/8 b - - 0 1",
        "rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b Kq e3 0 1",
        "bbrkrnnq/pppppppp/8/8/8/8/PPPPPPPP/BBRKRNNQ w KQkq - 0 1",
    ] {
        let fen = Fen::parse(fen, Variant::Standard).expect(fen);
        let back = read(&write(&fen.setup));
        assert_eq!((back.setup, back.variant), (fen.setup, fen.variant));
    }
}

#[test]
fn a_typed_row_is_taken_or_explained() {
    let row = read_row("k - - - - - - Q").expect("a sound row");
    assert_eq!((row[0], row[1]), (Some(PieceKind::King.of(Color::White)), None));
    assert_eq!(row[7], Some(PieceKind::Queen.of(Color::Black)));
    for (text, words) in [("", "0 squares"), ("---", "3 squares"), ("---x----", "'x'"), ("........", "Type -")] {
        assert!(read_row(text).expect_err(text).to_string().contains(words), "{text}");
    }
}
