//! Each case gives the engine's lines, so that the sentences do not depend on a search.

use super::Prober;
use crate::coach::review::analyst::Analysis;
use crate::coach::review::{Effort, Explanation, Verdict, judge_move};
use crate::engine::Engine;
use crate::engine::Score::{self, Cp, Mate};
use crate::game::{Game, NodeId};

/// `moves` ends with the one to explain. Each score is for the side that starts its line.
fn explained(fen: &str, moves: &str, best: (Score, &str), refutation: (Score, &str)) -> Explanation {
    let mut game = if fen.is_empty() { Game::default() } else { Game::new(fen.parse().unwrap()) };
    let play = |node, san| game.add_move(node, game.position(node).parse_move(san).unwrap()).unwrap();
    let node = moves.split(' ').fold(NodeId::ROOT, play);
    let before = Analysis::of_text(game.position_before(node), best.0, best.1);
    let after = Analysis::of_text(game.position(node), refutation.0, refutation.1);
    Verdict::new(&game, node, &before, &after).explained(&game, node, &Prober::default()).explanation
}

#[track_caller]
fn check(explanation: Explanation, kind: &str, words: &str) {
    assert_eq!((explanation.kind.key().as_str(), explanation.to_string().as_str()), (kind, words));
}

#[test]
fn a_piece_that_is_simply_taken() {
    let fen = "3r2k1/5ppp/8/8/3B4/5N2/5PPP/6K1 w - -";
    check(
        explained(fen, "Nh4", (Cp(80), "Kf1"), (Cp(500), "Rxd4 Nf3 Ra4")),
        "defender-moved",
        "Nh4 moves the knight that was guarding the bishop on d4, and Rxd4 wins it. Kf1 was better.",
    );
    check(
        explained("6k1/5ppp/4p3/8/8/2N5/5PPP/6K1 w - -", "Nd5", (Cp(250), "Kf1"), (Cp(200), "exd5 Kf1 Kf8")),
        "hangingPiece",
        "Nd5 puts the knight on d5, where exd5 wins it. Kf1 would have kept White ahead.",
    );
    check(
        explained("", "e4 e5 Qg4 d5 a3", (Cp(-50), "Qg3"), (Cp(900), "Bxg4 d3 Nf6")),
        "ignored-threat",
        "a3 ignores the last move's threat to the queen on g4, and Bxg4 wins it. \
         Qg3 was better: it moves the queen on g4 to safety.",
    );
}

#[test]
fn a_fork_allowed_and_a_fork_missed() {
    let (fen, fork) = ("r3k3/5ppp/8/3N4/8/8/5PPP/6K1", "Nc7+ Kd7 Nxa8 Kc6 Kf1");
    check(
        explained(&format!("{fen} b - -"), "h6", (Cp(200), "Kd7"), (Cp(300), fork)),
        "fork",
        "h6 lets Nc7+ fork the king and the rook on a8. Kd7 would have kept Black ahead.",
    );
    let missed = explained(&format!("{fen} w - -"), "h3", (Cp(300), fork), (Cp(200), "Kd7 Nb6+ Kc6"));
    assert_eq!(missed.why, "h3 misses a fork.");
    assert_eq!(missed.better, "Instead, Nc7+ forks the king and the rook on a8.");
}

#[test]
fn a_pattern_that_wins_nothing_is_not_named() {
    let fen = "r3k3/5ppp/3b4/3N4/8/8/5PPP/2R3K1 b - -";
    let explanation = explained(fen, "h6", (Cp(60), "Kd7"), (Cp(20), "Nc7+ Bxc7 Rxc7 Kf8 g3"));
    assert_eq!((explanation.kind.key(), explanation.motifs), ("positional".into(), Vec::new()));
}

#[test]
fn tactics_along_a_line() {
    let why = |fen, mv, line| explained(fen, mv, (Cp(0), ""), (Cp(600), line)).why;
    assert_eq!(
        why("8/r7/4k3/8/8/8/8/1K5R b - -", "Kd7", "Rh7+ Kd6 Rxa7 Kc6"),
        "Kd7 lets White's Rh7+ skewer the king and the rook on a7 behind it, winning a rook."
    );
    let unguarded_pinner = why("3qk3/pp6/8/8/8/8/5PPP/R4BK1 b - -", "Qd7", "Bb5 Qxb5 h3 a5");
    assert!(!unguarded_pinner.contains("pin"), "{unguarded_pinner}");
    assert_eq!(
        why("3qk3/pp6/8/8/P7/8/5PPP/R4BK1 b - -", "Qd7", "Bb5 Qxb5 axb5 Kd7 h3"),
        "Qd7 lets White's Bb5 pin the queen on d7 to the king, winning the queen for a bishop."
    );
    assert_eq!(
        why("6k1/5ppp/1q6/8/3P4/3B4/5PPP/3R2K1 b - -", "Qxd4", "Bxh7+ Kxh7 Rxd4 Kg6 h3"),
        "Qxd4 lets White's Bxh7+ uncover an attack on the queen on d4 by the rook on d1, \
         winning the queen for a bishop."
    );
    assert_eq!(
        why("6k1/5ppp/4b3/8/8/8/PPP5/2K5 b - -", "Bxa2", "b3 Kf8 Kb2 Bxb3 cxb3 Ke7 Kc3"),
        "Bxa2 lets b3 threaten Kb2, which would trap the bishop on a2."
    );
    assert_eq!(
        why("8/2k5/P7/8/8/8/8/6K1 b - -", "Kd6", "a7 Kc7 a8=Q Kb6"),
        "Kd6 allows a promotion. After a7 Kc7, a8=Q makes a new queen."
    );
}

#[test]
fn mates_allowed_and_missed() {
    let fen = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1";
    check(
        explained(&format!("{fen} b - -"), "Ra2", (Cp(0), "Kf8"), (Mate(1), "Rd8")),
        "backRankMate",
        "Ra2 allows a back-rank mate: after Rd8# the king on g8 is shut in by its own men. \
         Kf8 would have kept the game level.",
    );
    check(
        explained("", "f3 e5 g4 d6", (Mate(1), "Qh4"), (Cp(-100), "h4")),
        "missed-mate",
        "d6 misses mate in 1. Qh4# was checkmate.",
    );
    let long = explained(&format!("{fen} b - -"), "Ra2", (Cp(0), "Kf8"), (Mate(5), "h3 Ra3"));
    assert!(long.why.starts_with("Ra2 allows a forced mate."), "{long}");
}

#[test]
fn draws_are_told_as_draws() {
    let stalemate = explained("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", (Mate(1), "Qf8"), (Cp(0), ""));
    check(
        stalemate,
        "draw",
        "Qf7 is stalemate: Black has no move and is not in check, so it is a draw. Qf8# was checkmate.",
    );
    let checks = "Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7";
    let perpetual = explained("6k1/6p1/8/7Q/8/8/qr4PP/7K b - -", "Qa3", (Cp(500), "Qf7"), (Cp(0), checks));
    assert_eq!(perpetual.why, "Qa3 lets White draw by checking again and again, starting with Qe8+.");
}

#[test]
fn taking_back_is_not_winning_material() {
    check(
        explained("", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 h6", (Cp(-10), "dxc6 O-O f6"), (Cp(400), "Ba4 b5 Bb3")),
        "missed-capture",
        "h6 does not take back on c6, where a knight has just been lost. Instead, dxc6 takes back on c6 with the pawn.",
    );
}

#[test]
fn a_late_recapture_does_not_hide_what_was_thrown_in_first() {
    let line = (Cp(250), "Kxf2 dxc6 Rf1 Nf6");
    let why = explained("", "e4 e5 Nf3 Nc6 Bb5 Bc5 Bxc6 Bxf2", (Cp(-10), "dxc6 O-O f6"), line).why;
    assert_eq!(why, "Bxf2+ loses a bishop for a pawn: the pawn on f2 was guarded, and Kxf2 takes back.");
}

#[test]
fn without_a_tactic_only_what_is_seen_is_said() {
    check(
        explained("", "e4 e5 Ke2", (Cp(30), "Nc3"), (Cp(90), "Nf6 d3 d5")),
        "king-in-centre",
        "Ke2 gives up the right to castle, with the king on e2. Nc3 was better: it develops the knight.",
    );
    assert_eq!(
        explained("", "Nf3", (Cp(20), "Nf3"), (Cp(-20), "d5")).to_string(),
        "Nf3 is the best move: it develops the knight."
    );
}

#[test]
fn a_lost_cause_is_not_offered_a_cure() {
    let explanation = explained("7k/8/6K1/8/8/8/p7/1R6 b - -", "a1=Q", (Mate(-9), "Kg8 Ra1"), (Mate(1), "Rb8"));
    assert_eq!(
        explanation.to_string(),
        "a1=Q does not stop mate in 1: after Rb8# the king on h8 has no escape. No other move would have saved the game."
    );
}

#[test]
fn a_repetition_that_the_loser_passes_up_is_named() {
    let (fen, moves) = ("6k1/5pp1/7p/8/8/7P/5PP1/2R3K1 w - -", "Rc8+ Kh7 Rc1 Kg8 Rc8+ Kh7 Rc1 g6");
    let missed = explained(fen, moves, (Cp(0), "Kg8"), (Cp(600), "Rc7"));
    assert_eq!(missed.better, "Instead, Kg8 draws by threefold repetition.");
}

/// With the built-in engine's own lines.
fn searched(fen: &str, san: &str) -> String {
    let game = Game::new(fen.parse().unwrap());
    let (mv, stop) = (game.start_position().parse_move(san).unwrap(), Default::default());
    let verdict = judge_move(&mut Engine::repeatable(), &game, NodeId::ROOT, mv, Effort::Usual, &stop).unwrap();
    verdict.explanation.to_string()
}

#[test]
fn what_was_once_said_wrongly_of_real_games_is_not_said() {
    for (fen, san, wrong) in [
        ("2kr1bnr/ppp3pp/2n2q2/4p3/3pP3/2NP4/PPP3PP/R1BQ1RK1 w - - 0 11", "Nd5", "a knight"),
        ("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "Nf3", "wins the pawn on d5"),
        ("r4rk1/pp2b1pp/3nq3/2np4/5P2/PP1PP3/1BQ1N1PP/R4RK1 w - - 1 18", "Qxc5", "was better"),
        ("r5rk/ppp2p1p/5p2/2b1p3/2BqP1Q1/2NP3P/PPP3P1/R1BK4 w - - 4 17", "Qf5", "White ahead"),
        ("r1bqk2r/ppp1bppp/2np1n2/4p3/P3P2P/2P2P2/1P1P2P1/RNBQKBNR w KQkq - 0 6", "g4", "level"),
        ("2q1kbnr/6pp/8/5PB1/Q7/8/P4P1P/5RK1 b k - 0 21", "Kf7", "castle"),
        ("r1b1kbnr/pppp1ppp/8/4N1q1/2BnP3/8/PPPP1PPP/RNBQK2R w KQkq - 1 5", "Nxf7", "skewer"),
        ("rnb1kbnr/pppp1ppp/8/8/4Pp1q/3P4/PPP1K1PP/RNBQ1BNR b kq - 2 4", "d6", "Nf3 chase"),
        ("r1br4/p1p4p/2p1kp2/4pNp1/6P1/2P1P3/PP5P/R3K2R b KQ - 0 17", "Kf7", "passed pawn"),
        ("r1bqkbnr/p1p2ppp/8/2p1p3/3pP3/2P2N2/PP1PNPPP/R1BQ1RK1 b kq - 0 8", "Nf6", "guards the pawn on d4"),
        ("r1bqk2r/pp1pnpbp/2n1p1p1/8/2PNP3/2N1B3/PP3PPP/R2QKB1R w KQkq - 2 8", "Rc1", "discovered"),
        ("r2qk2r/p1pn2p1/1p2p2p/nQb1P3/2PN4/3B1b2/PP4PP/R1B2RK1 w kq - 0 18", "gxf3", "ignores"),
        ("2kr3r/ppp3pp/2n1p1b1/5pP1/3Pn2P/1P3N2/P1PB1P2/R2QK2R b KQ - 0 17", "h6", "gives up the pawn"),
        ("4kb1r/N1r2ppp/5n2/4n3/8/4P3/1P3PPP/R1B1K1NR w KQk - 1 15", "Nb5", "get at the king"),
        ("2r2r1k/p4p1B/1p2p2P/6p1/2np4/P2QPq2/1P3P1R/1K5R w - - 4 25", "Be4", "pin"),
        ("2r2r1k/p1q5/1p2p2P/6p1/3PQ3/P4P2/2R5/1K2R3 b - - 0 32", "Qg3", "Rxc8 threaten"),
        ("1r1k4/4n1Q1/3p4/1b1PpP1B/p1p1P3/PqN5/1P6/1K1R4 b - - 0 32", "Bd7", "double attack"),
        ("8/8/2pk4/1r3n1R/8/3P1K2/2P5/8 b - - 0 40", "Ke6", "and a pawn"),
        ("r6r/ppkbq1pR/2p1p3/4P1N1/5Q2/2P1P1P1/PP4P1/2KR4 w - - 5 26", "Rxh8", "fork"),
        ("3qr1k1/p1p2pnp/1p2pn2/6Q1/3P4/2N3P1/PP4BP/3R2K1 w - - 0 24", "Ne4", "in the way"),
        ("2b3k1/pp5p/2p1p1p1/4PnP1/2B1NP2/1P5Q/q1PK4/8 b - - 1 28", "b5", "chance to attack"),
    ] {
        let words = searched(fen, san);
        assert!(!words.contains(wrong), "{words}");
    }
}

#[test]
fn what_was_once_left_out_is_said() {
    for (fen, san, point) in [
        ("r4rk1/pp2b1pp/3nq3/2Qp4/5P2/PP1PP3/1B2N1PP/R4RK1 b - - 0 18", "Rac8", "the queen on c5"),
        ("r3r1k1/6p1/1p1p1B1p/p1pP1b2/P1P1p1q1/1P6/2Q2R2/5K1R w - - 0 31", "Bxg7", "bishop"),
        ("8/8/1p3k2/2p2p2/2P5/1P6/P3r1R1/5K2 b - - 1 49", "Re5", "the pawn ending is won"),
        ("2b2k1r/3rb1pp/2p1Bp2/1p6/p7/P3R3/1PP2PPP/2K1R3 b - - 1 25", "Rc7", "Rxe7"),
        ("r2qk2r/ppp2ppp/2nbbn2/4p3/8/2PP1Q1P/PP3PP1/RNB1KBNR w KQkq - 1 8", "g4", "skewer"),
        ("r2q1rk1/ppp2ppb/3b3p/2p1p3/4P1P1/3PBN1P/PPP2PK1/R2Q3R b - - 4 15", "g6", "the pawn on h6"),
        ("r2q1rk1/ppp2ppp/2n1p3/b2P4/3P1Bb1/2P1PN2/P1Q1BPPP/R4RK1 b - - 0 11", "exd5", "mate on h7"),
        ("2r4k/p7/1p2p2P/6p1/3PQ3/P4Pq1/8/1K2R3 w - - 0 34", "Qg6", "the rook on e1"),
        ("r2k4/pp1n1Q1p/2b1B3/5p2/8/8/PPP2PPP/3R1RK1 w - - 3 21", "Qg8+", "leads to mate"),
        ("4r3/p2kr3/3p4/1P1pppp1/P2P4/2P4P/4R1P1/4R1K1 b - - 0 26", "exd4", "the pawn ending is lost"),
        ("rnb1kb1r/pp2pppp/5n2/3q4/2Bp4/5N2/PPPN1PPP/R1BQK2R b KQkq - 3 6", "Qc6", "forks it and the queen"),
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR b KQkq - 1 2", "Ke7", "the right to castle"),
    ] {
        let words = searched(fen, san);
        assert!(words.contains(point), "{words}");
    }
}

#[test]
fn a_move_that_gets_nothing_done() {
    let fen = "r1bqk2r/p4ppp/2p2n2/3p4/1b6/P1N5/1PPB1PPP/R2QKB1R b KQkq - 0 10";
    let detour = explained(fen, "Bc5", (Cp(137), "Bd6 Be2 O-O O-O Re8"), (Cp(-41), "Bd3 O-O O-O Bd6 h3 Bc7"));
    assert_eq!(detour.why, "Bc5 loses time: with best play the bishop soon moves again.");
    assert!(detour.better.ends_with("it takes the bishop to d6 in one move, not two."), "{detour}");
    let fen = "rn1qkb1r/pbp1npp1/1p2p2p/4P3/2PP4/3B1N2/PP1N2PP/R1BQK2R w KQkq - 1 10";
    let check = explained(fen, "Qa4+", (Cp(171), "b4 Nf5 Bb2 Be7"), (Cp(1), "Qd7 Qxd7+ Nxd7 Be4 O-O-O"));
    assert_eq!(check.why, "Qa4+ gives a check that Qd7 easily meets, and so lets White's advantage slip.");
}
