//! What must hold at every step of seeded random games, half of them Chess960.

use std::collections::BTreeSet;

use cozy_chess::{Board, GameStatus};
use tabiya::{Color, Game, Move, PieceKind, Position, Refusal, Square, State};

use crate::position;

const GAMES: u64 = 200;
const LONGEST_GAME: usize = 200;

/// A game so far, and the other library's board after the same moves.
struct Step<'a> {
    game: &'a Game,
    position: Position,
    peer: &'a Board,
    random: &'a mut fastrand::Rng,
}

/// Both libraries write castling as the king taking its rook.
fn spelled(mv: Move) -> String {
    let promotion = match mv.promotion() {
        Some(PieceKind::Knight) => "n".into(),
        other => other.map_or(String::new(), |kind| kind.to_string()[..1].into()),
    };
    format!("{}{}{promotion}", mv.from(), mv.to())
}

fn at_every_step(mut check: impl FnMut(Step)) {
    let (mut castlings, mut promotions) = (0, 0);
    for seed in 0..GAMES {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut peer = Board::chess960_startpos(if seed % 2 == 0 { 518 } else { random.u32(0..960) });
        let mut game = Game::new(position(&format!("{peer:#}")));
        for _ in 0..LONGEST_GAME {
            let position = game.end_position();
            check(Step { game: &game, position, peer: &peer, random: &mut random });
            if game.state().is_over() {
                break;
            }
            // Left to chance, few games would castle.
            let castling = position.legal_moves().find(|mv| mv.is_castling()).filter(|_| random.bool());
            let mv = castling.or_else(|| random.choice(position.legal_moves().collect::<Vec<_>>())).expect("a move");
            castlings += usize::from(mv.is_castling());
            promotions += usize::from(mv.promotion().is_some());
            game.push(mv).expect("a generated move is legal");
            peer.play(spelled(mv).parse().expect("a move that the peer reads"));
        }
    }
    assert!(castlings > 20 && promotions > 20, "too tame: {castlings} castlings, {promotions} promotions");
}

fn square(index: u8) -> Square {
    format!("{}{}", char::from(b'a' + index % 8), index / 8 + 1).parse().expect("a square")
}

#[test]
fn moves_and_endings_agree_with_cozy_chess() {
    at_every_step(|Step { game, position, peer, .. }| {
        let mut ours: Vec<_> = position.legal_moves().map(spelled).collect();
        let mut theirs = Vec::new();
        peer.generate_moves(|moves| {
            theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
            false
        });
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "{position}");
        assert_eq!(position.is_check(), !peer.checkers().is_empty(), "{position}");
        assert_eq!(game.state() == State::Checkmate, peer.status() == GameStatus::Won, "{position}");
        // The peer stops its half-move clock at 100.
        if peer.halfmove_clock() < 100 {
            assert_eq!(position, crate::position(&format!("{peer:#}")));
        }
    });
}

#[test]
fn each_side_keeps_exactly_one_king() {
    let squares: Vec<_> = (0..64).map(square).collect();
    at_every_step(|Step { position, .. }| {
        for color in [Color::White, Color::Black] {
            let is_king =
                |&at: &Square| position.piece_at(at).is_some_and(|p| (p.color, p.kind) == (color, PieceKind::King));
            assert_eq!(
                squares.iter().copied().filter(is_king).collect::<Vec<_>>(),
                [position.king(color)],
                "{position}"
            );
        }
    });
}

#[test]
fn moves_from_other_positions_are_judged_as_the_generator_judges_them() {
    let mut seen = Vec::new();
    at_every_step(|Step { position, random, .. }| {
        let legal: Vec<_> = position.legal_moves().collect();
        // The latest moves are the likeliest to be almost legal.
        let latest = seen.iter().rev().take(120).copied();
        let older: Vec<_> = (0..40).filter_map(|_| random.choice(&seen).copied()).collect();
        for mv in latest.chain(older).chain(legal.iter().copied()) {
            assert_eq!(position.is_legal(mv), legal.contains(&mv), "{mv:?} in {position}");
        }
        seen.extend(legal);
    });
}

#[test]
fn a_refusal_gives_a_reason_and_changes_nothing() {
    let mut seen = Vec::new();
    at_every_step(|Step { game, position, random, .. }| {
        if let Some(&mv) = random.choice(&seen).filter(|&&mv| !position.is_legal(mv)) {
            let mut tried = game.clone();
            assert!(tried.push(mv).is_err_and(|refusal| !refusal.to_string().is_empty()), "{mv:?} in {position}");
            assert!(tried == *game && tried.end_position() == position, "{mv:?} in {position}");
        }
        let typed = format!("{}{}", square(random.u8(0..64)), square(random.u8(0..64)));
        match position.parse_move(&typed) {
            Ok(mv) => assert!(position.is_legal(mv), "{typed} in {position}"),
            Err(refusal) => {
                assert!(matches!(refusal, Refusal::IllegalMove(_)), "{typed} in {position}: {refusal}");
                assert!(position.legal_moves().all(|mv| spelled(mv) != typed), "{typed} in {position}: {refusal}");
            }
        }
        seen.extend(position.legal_moves());
    });
}

#[test]
fn fen_and_san_are_read_back() {
    at_every_step(|Step { position, .. }| {
        assert_eq!(position.to_string().parse(), Ok(position));
        let mut written = BTreeSet::new();
        for mv in position.legal_moves() {
            let san = position.san(mv);
            assert_eq!(position.parse_move(&san), Ok(mv), "{san} in {position}");
            assert!(written.insert(san), "two moves share a name in {position}");
        }
    });
}
