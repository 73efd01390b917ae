//! Every claim that the coach makes in many games is replayed on another crate's board, and every move and piece that a
//! sentence names has to have its claim.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use cozy_chess as cozy;
use fastrand::Rng;

use super::claim::{Claim, Fact};
use super::{Explanation, Prober};
use crate::chess::{Color, Move, Position, Square};
use crate::coach::review::Verdict;
use crate::coach::review::analyst::Analysis;
use crate::engine::{Engine, Limit, SearchRequest};
use crate::game::{Game, NodeId};

const GAMES: u64 = 24;
const LONGEST_GAME: usize = 110;

fn look(engine: &mut Engine, game: &Game, node: NodeId) -> Analysis {
    let result = engine.search(&SearchRequest::at(game, node, Limit::nodes(1_200)), &AtomicBool::new(false), |_| {});
    let result = result.unwrap();
    Analysis { score: result.score, line: result.lines.into_iter().next().map(|line| line.moves).unwrap_or_default() }
}

/// What is said of a game between two players who often make any move at all, though seldom when they are behind.
fn explanations(seed: u64) -> Vec<Explanation> {
    let (mut dice, mut engine, mut game) = (Rng::with_seed(seed), Engine::repeatable(), Game::default());
    let (mut said, mut before) = (Vec::new(), look(&mut engine, &game, NodeId::ROOT));
    while said.len() < LONGEST_GAME && !game.state_at(game.end()).is_over() {
        let is_careless = dice.u8(..10) < if before.score.centipawns() < -150 { 1 } else { 5 };
        let mv = if is_careless { dice.choice(game.position(game.end()).move_list()).unwrap() } else { before.line[0] };
        let node = game.add_move(game.end(), mv).unwrap();
        let after = look(&mut engine, &game, node);
        let verdict = Verdict::new(&game, node, &before.knowing(mv, &after), &after);
        said.push(verdict.explained(&game, node, &Prober::with_nodes(600)).explanation);
        before = after;
    }
    said
}

fn board(position: &Position) -> cozy::Board {
    position.to_string().parse().unwrap()
}

fn square(square: Square) -> cozy::Square {
    square.to_string().parse().unwrap()
}

fn side(color: Color) -> cozy::Color {
    color.pick(cozy::Color::White, cozy::Color::Black)
}

fn replayed(from: &Position, line: &[Move]) -> cozy::Board {
    let (mut ours, mut theirs) = (*from, board(from));
    for &mv in line {
        theirs.try_play(cozy::util::parse_san_move(&theirs, &ours.san(mv)).unwrap()).unwrap();
        ours = ours.after(mv);
    }
    theirs
}

fn is_mate(board: &cozy::Board) -> bool {
    !board.checkers().is_empty() && !board.generate_moves(|_| true)
}

fn lead(board: &cozy::Board, side: cozy::Color) -> i32 {
    let count = |side, piece| board.colored_pieces(side, piece).len() as i32;
    let values = cozy::Piece::ALL.into_iter().zip([100, 300, 300, 500, 900]);
    values.map(|(piece, value)| value * (count(side, piece) - count(!side, piece))).sum()
}

fn reach(board: &cozy::Board, from: cozy::Square, occupied: cozy::BitBoard) -> cozy::BitBoard {
    let (straight, slanted) = (cozy::get_rook_moves(from, occupied), cozy::get_bishop_moves(from, occupied));
    match board.piece_on(from).unwrap() {
        cozy::Piece::Pawn => cozy::get_pawn_attacks(from, board.color_on(from).unwrap()),
        cozy::Piece::Knight => cozy::get_knight_moves(from),
        cozy::Piece::Bishop => slanted,
        cozy::Piece::Rook => straight,
        cozy::Piece::Queen => straight | slanted,
        cozy::Piece::King => cozy::get_king_moves(from),
    }
}

/// None for a fact that only a count of exchanges can settle.
fn is_so(board: &cozy::Board, at: cozy::Square, fact: Fact) -> Option<bool> {
    let sees = |from, to| reach(board, from, board.occupied()).has(to);
    let seen_by = |side| board.colors(side).into_iter().filter(|&from| sees(from, at)).count() as u32;
    let pawns = |side| board.colored_pieces(side, cozy::Piece::Pawn).into_iter();
    let files_to = |other: cozy::Square| (other.file() as usize).abs_diff(at.file() as usize);
    let rank = |square: cozy::Square, side| square.rank().relative_to(side);
    let own = || board.color_on(at).unwrap();
    Some(match fact {
        Fact::Holds(kind) => board.piece_on(at).map(|it| it as usize) == kind.map(|it| it.index()),
        Fact::Reaches(target) => sees(at, square(target)),
        Fact::DoesNotReach(target) => !sees(at, square(target)),
        Fact::LooksThrough { front, rear } => {
            !sees(at, square(rear)) && reach(board, at, board.occupied() ^ square(front).bitboard()).has(square(rear))
        }
        Fact::Undefended => seen_by(own()) == 0,
        Fact::InDanger | Fact::Trapped => seen_by(!own()) > 0,
        Fact::Contested { attackers, defenders } => seen_by(!own()) <= attackers && seen_by(own()) <= defenders,
        Fact::Mobility(count) => {
            let is_open = |&to: &cozy::Square| !pawns(!own()).any(|pawn| sees(pawn, to));
            (reach(board, at, board.occupied()) & !board.colors(own())).into_iter().filter(is_open).count()
                == count as usize
        }
        Fact::Passed | Fact::OutrunsKing => {
            !pawns(!own()).any(|pawn| files_to(pawn) <= 1 && rank(pawn, own()) > rank(at, own()))
        }
        Fact::Doubled => pawns(own()).filter(|&pawn| files_to(pawn) == 0).count() > 1,
        Fact::Isolated => pawns(own()).all(|pawn| files_to(pawn) != 1),
        Fact::Hole(of) => !pawns(side(of)).any(|pawn| files_to(pawn) == 1 && rank(pawn, side(of)) < rank(at, side(of))),
        Fact::Safe => return None,
    })
}

fn replay(claim: &Claim) -> bool {
    match claim {
        Claim::Plays { from, line } => replayed(from, line) != board(from),
        Claim::Mates { from, line } => is_mate(&replayed(from, line)),
        Claim::Wins { from, line, winner, value } => {
            let (end, winner) = (replayed(from, line), side(*winner));
            (end.side_to_move() == winner || is_mate(&end)) && lead(&end, winner) - lead(&board(from), winner) >= *value
        }
        Claim::About { at, square: place, fact } => {
            is_so(&board(at), square(*place), *fact).unwrap_or_else(|| claim.holds())
        }
        Claim::Opposition { at } => {
            let [white, black] = cozy::Color::ALL.map(|side| board(at).king(side) as usize);
            [2, 16].contains(&white.abs_diff(black))
        }
        Claim::Cause { lost, mended } => 2 * mended >= *lost,
    }
}

/// Each piece that `sentence` names is claimed to stand there, and each move to be playable. Returns how many moves.
#[track_caller]
fn check_names(sentence: &str, claims: &[Claim]) -> usize {
    let sans = |claim: &Claim| match claim {
        Claim::Plays { from, line } => from.along(line).map(|(before, mv)| before.san(mv)).collect(),
        _ => Vec::new(),
    };
    let (played, mut moves): (HashSet<String>, _) = (claims.iter().flat_map(sans).collect(), 0);
    let words: Vec<&str> = ["", ""].into_iter().chain(sentence.split([' ', ',', ':', '.'])).collect();
    for window in words.windows(3) {
        let is_move = |word: &str| word.starts_with("O-O") || word.len() > 1 && word.contains(char::is_numeric);
        match (window[1], window[2].parse::<Square>()) {
            ("on" | "to" | "guarding" | "guards", Ok(named)) if !played.contains(window[2]) || window[1] == "on" => {
                let stands = |claim: &Claim| match claim {
                    Claim::About { square, fact: Fact::Holds(kind), .. } if *square == named => {
                        let is_kind = ["pawn", "knight", "bishop", "rook", "queen"].contains(&window[0]);
                        !is_kind || window[1] != "on" || kind.is_some_and(|kind| kind.name() == window[0])
                    }
                    _ => false,
                };
                assert!(claims.iter().any(stands), "{named} has no claim in: {sentence}");
            }
            _ if is_move(window[2]) && !window[2].starts_with(char::is_numeric) => {
                assert!(played.contains(window[2]), "{} has no claim in: {sentence}", window[2]);
                moves += 1;
            }
            _ => {}
        }
    }
    moves
}

#[test]
fn all_that_is_said_in_many_games_holds() {
    let (mut kinds, mut count) = (HashSet::new(), 0);
    for (seed, explanation) in (0..GAMES).flat_map(|seed| explanations(seed).into_iter().map(move |it| (seed, it))) {
        for claim in &explanation.claims {
            assert!(claim.holds() && replay(claim), "seed {seed}: {explanation}\n{claim:?}");
        }
        for sentence in explanation.to_string().split_inclusive(". ") {
            assert!(check_names(sentence, &explanation.claims) <= 3, "seed {seed}: {sentence}");
        }
        kinds.insert(explanation.kind.key());
        count += explanation.claims.len();
    }
    assert!(count > 5_000 && kinds.len() >= 20, "{count} claims, of the kinds {kinds:?}");
}

#[test]
fn a_false_claim_does_not_pass() {
    let from: Position = "4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1".parse().unwrap();
    let take = from.parse_move("Rxd5").unwrap();
    let line = vec![take, from.after(take).parse_move("exd5").unwrap()];
    let false_claims = [
        Claim::Wins { from, line: vec![take], winner: Color::White, value: 100 },
        Claim::Wins { from, line: line.clone(), winner: Color::White, value: 100 },
        Claim::Mates { from, line },
        Claim::About { at: from, square: take.to(), fact: Fact::Undefended },
        Claim::About { at: from, square: take.to(), fact: Fact::Isolated },
    ];
    for claim in false_claims {
        assert!(!claim.holds() && !replay(&claim), "{claim:?}");
    }
}
