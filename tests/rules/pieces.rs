//! How single pieces move.

use tabiya::{Position, Reason, Refusal, is_move_valid};

use crate::position;

fn squares() -> impl Iterator<Item = String> {
    ('a'..='h').flat_map(|file| ('1'..='8').map(move |rank| format!("{file}{rank}")))
}

/// In alphabetical order, parted by spaces.
fn targets(fen: &str, from: &str) -> String {
    let moves = position(fen).legal_moves().filter(|mv| mv.from().to_string() == from);
    let mut targets: Vec<_> = moves.map(|mv| mv.to().to_string()).collect();
    targets.sort();
    targets.join(" ")
}

#[test]
fn a_knight_has_two_moves_in_a_corner_and_eight_in_the_centre() {
    assert_eq!(targets("7k/8/8/8/8/8/8/N6K w", "a1"), "b3 c2");
    assert_eq!(targets("7k/8/8/8/3N4/8/8/7K w", "d4"), "b3 b5 c2 c6 e2 e6 f3 f5");
}

#[test]
fn a_knight_jumps_where_a_slider_is_stopped() {
    let start = Position::default().to_string();
    assert_eq!(targets(&start, "b1"), "a3 c3");
    assert_eq!(["a1", "c1", "d1"].map(|from| targets(&start, from)), ["", "", ""]);
}

#[test]
fn pawns_capture_only_diagonally() {
    assert_eq!(targets("7k/8/8/2ppp3/2pPp3/2p1p3/8/7K w", "d4"), "c5 e5");
    assert_eq!(targets("7k/8/2P1P3/2PpP3/2PPP3/8/8/7K b", "d5"), "c4 e4");
    assert_eq!(targets("7k/8/8/8/3P4/8/8/7K w", "d4"), "d5");
    let Err(Refusal::IllegalMove(refusal)) = position("7k/8/8/3p4/3P4/8/8/7K w").parse_move("d4d5") else {
        panic!("a pawn took straight ahead")
    };
    assert_eq!(refusal.reason(), Reason::Blocked);
}

#[test]
fn reach_on_an_empty_board_is_plain_geometry() {
    for (from, to) in squares().flat_map(|from| squares().map(move |to| (from.clone(), to))) {
        let ([from_file, from_rank], [to_file, to_rank]) =
            [&from, &to].map(|s| [s.as_bytes()[0], s.as_bytes()[1]]).into();
        let (files, ranks) = (from_file.abs_diff(to_file), from_rank.abs_diff(to_rank));
        let (straight, diagonal) = ((files == 0) != (ranks == 0), files == ranks && files > 0);
        let steps = to_rank == from_rank + 1 && from_rank > b'1' || (from_rank, to_rank) == (b'2', b'4');
        for (piece, expected) in [
            ("king", files.max(ranks) == 1),
            ("queen", straight || diagonal),
            ("rook", straight),
            ("bishop", diagonal),
            ("knight", files * ranks == 2),
            ("pawn", files == 0 && steps),
        ] {
            assert_eq!(is_move_valid(piece, &from, &to), expected, "{piece} {from} {to}");
        }
    }
}

#[test]
fn reach_takes_any_spelling_and_is_false_for_nonsense() {
    for (piece, from, to) in [("QUEEN", "7A", "a1"), ("Horse", "1b", "3C"), ("castle", "a8", "H8")] {
        assert!(is_move_valid(piece, from, to), "{piece} {from} {to}");
    }
    for (piece, from) in [("hammer", "a7"), ("", "a7"), ("rook", ""), ("rook", "a10"), ("rook", "aa"), ("rook", "é")] {
        assert!(!is_move_valid(piece, from, "a1"), "{piece} {from}");
    }
}
